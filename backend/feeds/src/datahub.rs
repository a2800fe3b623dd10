//! What DataHub's Python emitter and REST sink call. Every write is applied before its reply, whatever `async` says.

use std::collections::HashMap;

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::Method;
use axum::routing::{delete, get, post};
use gazetteer_formats::datahub::Proposal;
use gazetteer_model::{ErrorCode, Fault, excerpt};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::Routes;
use crate::sender::{Body, Refusal, Result, Sender, bytes_of, listed, parsed};

type Reply = Result<Json<Value>>;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .route("/config", get(config))
        .route("/aspects", post(act))
        .route("/entities", post(act))
        .route("/usageStats", post(act))
        .route("/openapi/v3/entity/{type}", post(put_entities).patch(put_entities))
        .route("/openapi/v3/entity/{type}/{*urn}", delete(delete_entity))
        .fallback(async || {
            let message = "only what DataHub's REST sink writes with is served here; in the recipe, switch off stateful_ingestion and what else reads from the server";
            Refusal(Fault::new(ErrorCode::NotFound, message))
        })
}

/// It names no version, so that clients assume none of the later features.
async fn config(_: Sender) -> Json<Value> {
    Json(json!({ "noCode": "true", "statefulIngestionCapable": false, "patchCapable": true }))
}

fn of_all(
    records: Vec<Value>,
    read: impl Fn(Value) -> std::result::Result<Vec<Proposal>, Fault>,
) -> Result<Vec<Proposal>> {
    let each = records
        .into_iter()
        .enumerate()
        .map(|(place, record)| read(record).map_err(|fault| fault.about(format_args!("record {}", place + 1))));
    Ok(each.collect::<std::result::Result<Vec<_>, _>>()?.concat())
}

/// The form in which usage came before it was an aspect.
fn of_bucket(bucket: Value) -> std::result::Result<Vec<Proposal>, Fault> {
    let usage = json!({ "timestampMillis": bucket["bucket"], "totalSqlQueries": bucket["metrics"]["totalSqlQueries"], "uniqueUserCount": bucket["metrics"]["uniqueUserCount"] });
    Proposal::of_record(
        json!({ "entityUrn": bucket["resource"], "aspectName": "datasetUsageStatistics", "aspect": { "json": usage } }),
    )
}

async fn act(sender: Sender, Query(query): Query<HashMap<String, String>>, body: Body) -> Reply {
    let body = bytes_of(body)?;
    let parts: HashMap<String, &RawValue> = serde_json::from_str(parsed::<&RawValue>(&body)?.get()).unwrap_or_default();
    let part = |name: &str| parts.get(name).map_or("null", |part| part.get()).as_bytes();
    let proposals = match query.get("action").map_or("", String::as_str) {
        "ingestProposal" => Proposal::of_record(parsed(part("proposal"))?)?,
        "ingestProposalBatch" => of_all(listed(part("proposals"), "proposals")?, Proposal::of_record)?,
        "ingest" => Proposal::of_snapshot(&parsed::<Value>(part("entity"))?["value"])?,
        "batchIngest" => of_all(listed(part("buckets"), "buckets")?, of_bucket)?,
        "delete" => vec![Proposal::delete(&parsed(part("urn"))?)?],
        other => {
            let served = "ingestProposal, ingestProposalBatch, ingest, batchIngest and delete";
            return Err(Refusal::invalid(format!(
                "there is no action \"{}\"; those served are {served}",
                excerpt(other)
            )));
        }
    };
    sender.send(proposals).await.map(|()| Json(json!({})))
}

async fn put_entities(sender: Sender, method: Method, body: Body) -> Reply {
    let proposals =
        of_all(listed(&bytes_of(body)?, "entities")?, |entity| Proposal::of_entity(&entity, method == Method::PATCH))?;
    sender.send(proposals).await.map(|()| Json(json!([])))
}

async fn delete_entity(sender: Sender, Path((_, urn)): Path<(String, String)>) -> Reply {
    sender.send(vec![Proposal::delete(&urn.into())?]).await.map(|()| Json(json!({})))
}
