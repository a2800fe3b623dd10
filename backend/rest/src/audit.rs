//! An entity's history, as Atlas's audit events.

use axum::routing::get;
use gazetteer_atlas::shown::Shown;
use gazetteer_catalog::history::{Change, ChangeKind, Changed, Detail, HistoryFilter};
use gazetteer_formats::atlas::{guid, to_bytes};
use gazetteer_model::{Aspect, Door, EntityRef};
use serde_json::{Value, json};

use crate::Routes;
use crate::ask::Ask;
use crate::reply::{Result, answer, ensure};

const EVENTS: usize = 10_000;
const CHANGES_AT_ONCE: usize = 200;

pub(crate) fn routes() -> Routes {
    Routes::new().route("/{guid}/audit", get(audit))
}

fn text(value: &Value) -> String {
    String::from_utf8_lossy(&to_bytes(value)).into_owned()
}

/// Its action, and its details. Those of the entity itself end where its JSON goes.
fn told(shown: &Shown, detail: &Detail, is_imported: bool) -> Option<(&'static str, String)> {
    let name = detail.name.as_deref().unwrap_or_default();
    let tag = || text(&json!({ "typeName": name, "attributes": detail.new.get("values").unwrap_or(&json!({})) }));
    let term = || {
        let row = detail.other.and_then(|key| shown.row(key));
        text(
            &json!({ "guid": row.map(|row| row.guid), "name": row.and_then(|row| row.text("name")), "qualifiedName": row.and_then(|row| row.qualified_name()) }),
        )
    };
    let (aspect, key) = name.split_once('.').unwrap_or_default();
    Some(match detail.kind {
        ChangeKind::Created if is_imported => ("ENTITY_IMPORT_CREATE", "Created by import: ".into()),
        ChangeKind::Created => ("ENTITY_CREATE", "Created: ".into()),
        ChangeKind::Deleted => {
            (if is_imported { "ENTITY_IMPORT_DELETE" } else { "ENTITY_DELETE" }, "Deleted entity".into())
        }
        ChangeKind::Purged => ("ENTITY_PURGE", "Purged: ".into()),
        ChangeKind::TagAdded => ("CLASSIFICATION_ADD", format!("Added classification: {}", tag())),
        ChangeKind::TagChanged => ("CLASSIFICATION_UPDATE", format!("Updated classification: {}", tag())),
        ChangeKind::TagRemoved => ("CLASSIFICATION_DELETE", format!("Deleted classification: {name}")),
        ChangeKind::TagGained => {
            ("PROPAGATED_CLASSIFICATION_ADD", format!("Added propagated classification: {}", tag()))
        }
        ChangeKind::TagLost => {
            ("PROPAGATED_CLASSIFICATION_DELETE", format!("Deleted propagated classification: {name}"))
        }
        ChangeKind::TermAssigned if name == "meanings" => ("TERM_ADD", format!("Added term: {}", term())),
        ChangeKind::TermUnassigned if name == "meanings" => ("TERM_DELETE", format!("Deleted term: {}", term())),
        ChangeKind::AspectChanged => match aspect {
            Aspect::LABELS if detail.new.is_null() => ("LABEL_DELETE", format!("Deleted labels: {key}")),
            Aspect::LABELS => ("LABEL_ADD", format!("Added labels: {key}")),
            Aspect::PROPERTIES => ("CUSTOM_ATTRIBUTE_UPDATE", "Updated custom attribute: ".into()),
            Aspect::NAMES | Aspect::DESCRIPTIONS => return None,
            group => (
                "BUSINESS_ATTRIBUTE_UPDATE",
                format!(
                    "Updated business attributes: {}",
                    text(&json!({ "typeName": group, "attributes": { key: detail.new } }))
                ),
            ),
        },
        _ if detail.other.is_some_and(|other| !gazetteer_atlas::is_shown(shown.snapshot(), other)) => return None,
        _ if is_imported => ("ENTITY_IMPORT_UPDATE", "Updated by import: ".into()),
        _ => ("ENTITY_UPDATE", "Updated: ".into()),
    })
}

/// Newest first.
fn events(shown: &Shown, change: &Change) -> Vec<Value> {
    let (id, entity) = match &change.changed {
        Changed::Entity(row) => (row.guid, json!(shown.entity(row, gazetteer_atlas::shown::Detail::NoLinks))),
        Changed::Purged(purged) => (purged.guid, json!({ "guid": purged.guid, "typeName": purged.type_name })),
        Changed::Type(_) => return Vec::new(),
    };
    let is_new = change.details.iter().any(|detail| detail.kind == ChangeKind::Created);
    let mut all = Vec::<(&str, String)>::new();
    for (action, details) in
        change.details.iter().filter_map(|detail| told(shown, detail, change.stamp.author.door == Door::Import))
    {
        match all.iter_mut().find(|(known, _)| *known == action) {
            _ if is_new && action.starts_with("ENTITY") && action.ends_with("UPDATE") => {}
            Some((_, known)) if action.starts_with("LABEL") => {
                *known += &details[details.find(": ").unwrap_or_default() + 1..]
            }
            Some((_, known)) if *known == details => {}
            _ => all.push((action, details)),
        }
    }
    let event = |(place, (action, details)): (usize, (&str, String))| {
        let (is_whole, time) = (details.ends_with(": "), change.stamp.time);
        let mut event = json!({
            "entityId": id,
            "timestamp": time,
            "user": change.stamp.author.actor,
            "action": action,
            "details": if is_whole { details + &text(&entity) } else { details },
            "eventKey": format!("{id}:{time}:{}:{place}", change.cursor.position()),
            "type": "ENTITY_AUDIT_V2",
        });
        if is_whole {
            event["entity"] = entity.clone();
        }
        event
    };
    all.into_iter().enumerate().rev().map(event).collect()
}

async fn audit(ask: Ask) -> Result {
    let (id, count, offset) = (
        guid(ask.part("guid")),
        ask.number("count")?.unwrap_or(100),
        ask.number::<i64>("offset")?.unwrap_or(0).max(0) as usize,
    );
    ensure(count <= EVENTS, "400-00-01A", || format!("count is {count}; ask for {EVENTS} or fewer"))?;
    let known = ask.find(&EntityRef::Id(id)).await?;
    let is_known = known.is_some();
    let filter = HistoryFilter { entity: Some(known.map_or(id, |entity| entity.guid)), ..HistoryFilter::default() };
    let newest_first = !ask.text("sortOrder").is_some_and(|order| order.to_lowercase().starts_with("asc"));
    let (mut found, mut start, mut cursor, mut has_more) = (Vec::new(), ask.text("startKey"), None, true);
    while has_more && found.len() < offset.saturating_add(count) {
        let (page, mut shown) =
            (ask.view.changes(&filter, newest_first, cursor, CHANGES_AT_ONCE).await?, Shown::new(&ask.view));
        let terms = page
            .changes
            .iter()
            .flat_map(|change| &change.details)
            .filter(|detail| detail.name.as_deref() == Some("meanings"));
        shown.load_rows(terms.filter_map(|detail| detail.other).collect()).await?;
        for event in page.changes.iter().flat_map(|change| events(&shown, change)) {
            start = start.filter(|key| event["eventKey"] != *key);
            found.extend(
                (start.is_none() && ask.all("auditAction").all(|action| event["action"] == action)).then_some(event),
            );
        }
        (cursor, has_more) = (Some(page.end), page.has_more);
    }
    ensure(is_known || !found.is_empty(), "404-00-005", || EntityRef::Id(id).not_found().message)?;
    answer(found.into_iter().skip(offset).take(count).collect::<Value>())
}
