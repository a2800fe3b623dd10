//! OpenLineage's two routes.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::post;
use gazetteer_formats::openlineage::Event;
use serde_json::json;

use crate::Routes;
use crate::sender::{Body, Refusal, Result, Sender, bytes_of, listed, parsed};

pub(crate) fn routes() -> Routes {
    Routes::new().route("/api/v1/lineage", post(one)).route("/api/v1/lineage/batch", post(batch))
}

async fn one(sender: Sender, body: Body) -> Result<()> {
    sender.send(vec![Event::read(parsed(&bytes_of(body)?)?)?]).await
}

/// The good events are taken, whatever the others are.
async fn batch(sender: Sender, body: Body) -> Result {
    let (sent, mut events, mut failures) = (listed(&bytes_of(body)?, "events")?, Vec::new(), Vec::new());
    let received = sent.len();
    for (index, event) in sent.into_iter().enumerate() {
        match Event::read(event) {
            Ok(event) => events.push((index, event)),
            Err(fault) => failures.push((index, fault)),
        }
    }
    let is_for_its_content =
        |refusal: &Refusal| refusal.status().is_client_error() && refusal.status() != StatusCode::TOO_MANY_REQUESTS;
    match sender.send(events.iter().map(|(_, event)| event.clone()).collect()).await {
        Err(refusal) if is_for_its_content(&refusal) => {
            for (index, event) in events {
                match sender.send(vec![event]).await {
                    Err(refusal) if is_for_its_content(&refusal) => failures.push((index, refusal.0)),
                    outcome => outcome?,
                }
            }
        }
        outcome => outcome?,
    }
    if failures.is_empty() {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    failures.sort_by_key(|(index, _)| *index);
    let failed = failures.len();
    let reply = json!({
        "status": "partial_success",
        "summary": { "received": received, "successful": received - failed, "failed": failed, "retriable": 0, "non_retriable": failed },
        "failed_events": Vec::from_iter(failures.into_iter().map(|(index, fault)| json!({ "index": index, "reason": fault.message, "retriable": false }))),
    });
    Ok(Json(reply).into_response())
}
