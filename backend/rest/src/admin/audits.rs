//! The history of the catalog as a whole, as Atlas's audits of administration.

use axum::body::Bytes;
use gazetteer_catalog::history::{ChangeKind, Changed, HistoryFilter};
use serde_json::{Value, json};

use crate::ask::{Ask, body};
use crate::reply::{DONE, Result, answer, ensure};

const AUDITS: usize = 1_000;

/// Purges and changes to types, newest first.
pub(super) async fn audits(ask: Ask, bytes: Bytes) -> Result {
    use ChangeKind::*;
    let (asked, operations): (Value, _) = (
        body(&bytes)?,
        [
            (Purged, "PURGE"),
            (TypeDefined, "TYPE_DEF_CREATE"),
            (TypeChanged, "TYPE_DEF_UPDATE"),
            (TypeDeleted, "TYPE_DEF_DELETE"),
        ],
    );
    // Its filters are a tree, in which only the operations that it names count here.
    let filters = asked["auditFilters"].to_string();
    let named = Vec::from_iter(
        operations
            .iter()
            .filter(|(_, name)| !filters.contains("\"operation\"") || filters.contains(&format!("\"{name}\""))),
    );
    let filter = HistoryFilter { kinds: named.iter().map(|(kind, _)| *kind).collect(), ..HistoryFilter::default() };
    let [offset, limit] = [("offset", 0), ("limit", AUDITS)].map(|(name, otherwise)| {
        asked[name].as_u64().filter(|given| *given > 0).map_or(otherwise, |given| given as usize)
    });
    let (mut found, mut cursor, mut has_more) = (Vec::new(), None, !named.is_empty());
    while has_more && found.len() < offset.saturating_add(limit.min(AUDITS)) {
        let page = ask.view.changes(&filter, true, cursor, AUDITS).await?;
        found.extend(page.changes.iter().filter_map(|change| {
            let result = match &change.changed {
                Changed::Type(name) => name.clone(),
                Changed::Purged(purged) => purged.guid.to_string(),
                Changed::Entity(_) => return None,
            };
            let (operation, time) = (operations.iter().find(|(kind, _)| *kind == change.details[0].kind)?.1, change.stamp.time);
            Some(json!({ "userName": change.stamp.author.actor, "operation": operation, "startTime": time, "endTime": time, "result": result, "resultCount": 1 }))
        }));
        (cursor, has_more) = (Some(page.end), page.has_more);
    }
    answer(found.into_iter().skip(offset).take(limit.min(AUDITS)).collect::<Value>())
}

/// Audit events are the catalog's own history, so only a call that would age nothing in Atlas succeeds.
pub(super) async fn age_out(ask: Ask, bytes: Bytes) -> Result {
    ask.view.caller().administers()?;
    let is_asked = !ask.flag("useAuditConfig") && body::<Value>(&bytes)?["auditAgingEnabled"] == true;
    ensure(!is_asked, "400-00-029", || {
        "audit events are the catalog's history, and are not aged by type or count; purge an entity to erase its own"
            .into()
    })?;
    DONE
}
