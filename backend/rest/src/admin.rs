//! Status, figures and purges.

use crate::Shared;
use axum::body::Bytes;
use axum::extract::State;
use axum::routing::{get, post, put};
use gazetteer_atlas::all_shown;
use gazetteer_atlas::replication::server_named;
use gazetteer_atlas::shown::Shown;
use gazetteer_catalog::history::{ChangeKind, Changed, HistoryFilter};
use gazetteer_formats::atlas::guid;
use gazetteer_model::types::Category;
use gazetteer_model::{Caller, TenantId};
use gazetteer_model::{EntityRef, Operation, TypeId, Values, now};
use gazetteer_search::{AttributeFilter, Filter, Test};
use roaring::RoaringBitmap;
use serde_json::{Value, json};
use std::sync::Arc;

use crate::Routes;
use crate::ask::{Ask, body};
use crate::reply::{DONE, Refusal, Result, answer, ensure};

const PURGED_AT_ONCE: usize = 1_000;
const AUDITS: usize = 1_000;

pub(crate) fn routes() -> Routes {
    let version = json!({
        "Name": "gazetteer",
        "Version": env!("CARGO_PKG_VERSION"),
        "Revision": "release",
        "Description": "Gazetteer, which serves the API of Apache Atlas 2.5",
    });
    Routes::new()
        // Load balancers ask without a password.
        .route("/status", get(async || answer(json!({ "Status": "ACTIVE" }))))
        .route("/liveness", get("Service is live"))
        .route("/readiness", get(readiness))
        // A write is whole when it answers, and built-in types need no patches.
        .route("/tasks", get(async |_: Ask| answer(json!([]))))
        .route("/patches", get(async |_: Ask| answer(json!({ "patches": [] }))))
        .route("/version", get(async move |_: Ask| answer(version)))
        .route(
            "/session",
            get(async |ask: Ask| answer(json!({ "userName": ask.user.name, "groups": [], "_csrfToken": "any" }))),
        )
        .route("/metrics", get(metrics))
        .route("/purge", put(purge))
        .route("/audits", post(audits))
        .route("/audits/ageout", post(age_out))
        .route("/server/{name}", get(server))
}

/// Our index follows the log by itself, so there is never anything to recover.
pub(crate) fn index_routes() -> Routes {
    let start = async |ask: Ask| ask.index().await.and(DONE);
    Routes::new()
        .route("/indexrecovery", get(async |_: Ask| answer(json!({}))))
        .route("/indexrecovery/start", post(start))
}

async fn readiness(State(shared): State<Arc<Shared>>) -> Result<&'static str> {
    let tenant = shared.services.catalog.tenant(TenantId::FIRST).await?;
    tenant.view(&Caller::server()).await?;
    ensure(tenant.is_searchable(), "503-00-001", || "the search index is being built".into())?;
    Ok("Service is ready to accept client requests")
}

async fn metrics(ask: Ask) -> Result {
    let index = ask.index().await?;
    let (snapshot, all) = (index.view.snapshot(), all_shown(index.view.snapshot()));
    let is_a_shell =
        AttributeFilter { path: "__isIncomplete".into(), test: Test::OneOf(vec![true.into()]), wanted: true };
    let shells = Filter { attributes: vec![is_a_shell], ..Filter::default() };
    let shells =
        index.find(move |finder| finder.find(&finder.condition_of(&shells)?, &finder.everything(false))).await?;
    let (live, types) = (&all & snapshot.graph.live(), &snapshot.types);
    let counted = |groups: &mut dyn Iterator<Item = (TypeId, RoaringBitmap)>, among: &RoaringBitmap| -> Values {
        let counts = groups.map(|(id, members)| (types[id].name().to_owned(), members.intersection_len(among)));
        counts.filter(|(_, count)| *count > 0).map(|(name, count)| (name, count.into())).collect()
    };
    let of = |category| types.iter().filter(move |one| one.category() == category);
    let mut entity = Values::new();
    for (name, among) in [("entityActive", &live), ("entityDeleted", &(&all - &live)), ("entityShell", &shells)] {
        let exact = counted(&mut snapshot.graph.by_type().iter().map(|(id, members)| (*id, members.clone())), among);
        let with_subtypes = counted(&mut of(Category::Entity).map(|one| (one.id, snapshot.instances(one))), among);
        entity.extend([(name.into(), exact.into()), (format!("{name}-typeAndSubTypes"), with_subtypes.into())]);
    }
    let tags = counted(&mut snapshot.graph.tags().holders().iter().map(|(id, holders)| (*id, holders.clone())), &live);
    let general = json!({
        "collectionTime": now(),
        "entityCount": all.len(),
        "tagCount": of(Category::Classification).count(),
        "typeCount": types.iter().count(),
        "typeUnusedCount": of(Category::Entity).filter(|one| !snapshot.uses(one)).count(),
        "stats": {},
    });
    answer(json!({ "data": { "general": general, "entity": entity, "tag": { "tagEntities": tags }, "system": {} } }))
}

async fn purge(ask: Ask, bytes: Bytes) -> Result {
    ask.view.caller().administers()?;
    let (guids, snapshot) = (body::<Vec<String>>(&bytes)?, ask.view.snapshot());
    ensure((1..=PURGED_AT_ONCE).contains(&guids.len()), "400-00-01A", || {
        format!("give from 1 to {PURGED_AT_ONCE} guids")
    })?;
    let found = ask.find_each(&Vec::from_iter(guids.iter().map(|text| EntityRef::Id(guid(text))))).await?;
    let (mut roots, mut failed) = (Vec::new(), Vec::new());
    for (given, entity) in guids.iter().zip(found) {
        match entity.filter(|entity| entity.deleted_at.is_some()) {
            Some(entity) => roots.push(entity.key),
            None => failed.push(json!({ "guid": given, "errorCode": "ATLAS-404-00-005", "errorMessage": "it is unknown, or not deleted" })),
        }
    }
    let (mut doomed, mut shown) =
        (snapshot.with_owned(roots.clone(), |owned| !snapshot.graph.is_live(owned)), Shown::new(&ask.view));
    doomed.retain(|key| gazetteer_atlas::is_shown(snapshot, *key));
    shown.load_headers(&doomed, true).await?;
    ask.commit(vec![Operation::Purge(roots.into_iter().map(|key| EntityRef::Key(key).into()).collect())]).await?;
    let purged = (!doomed.is_empty()).then(|| ("mutatedEntities", json!({ "PURGE": shown.headers(doomed) })));
    answer(Value::from_iter(purged.into_iter().chain((!failed.is_empty()).then(|| ("failedEntities", failed.into())))))
}

/// Purges and changes to types, newest first.
async fn audits(ask: Ask, bytes: Bytes) -> Result {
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
async fn age_out(ask: Ask, bytes: Bytes) -> Result {
    ask.view.caller().administers()?;
    let is_asked = !ask.flag("useAuditConfig") && body::<Value>(&bytes)?["auditAgingEnabled"] == true;
    ensure(!is_asked, "400-00-029", || {
        "audit events are the catalog's history, and are not aged by type or count; purge an entity to erase its own"
            .into()
    })?;
    DONE
}

async fn server(ask: Ask) -> Result {
    let named = server_named(ask.part("name"));
    let found = ask.find(&named).await?.ok_or_else(|| Refusal::new("404-00-009", named.not_found().message))?;
    answer(Values::from_iter(found.values.clone().into_iter().chain([("guid".into(), json!(found.guid))])))
}
