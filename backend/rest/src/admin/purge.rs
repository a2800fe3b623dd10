//! Erases deleted entities for good.

use axum::body::Bytes;
use gazetteer_atlas::shown::Shown;
use gazetteer_formats::atlas::guid;
use gazetteer_model::{EntityRef, Operation};
use serde_json::{Value, json};

use crate::ask::{Ask, body};
use crate::reply::{Result, answer, ensure};

const PURGED_AT_ONCE: usize = 1_000;

pub(super) async fn purge(ask: Ask, bytes: Bytes) -> Result {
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
