//! The routes of administration, and what the server says of itself.

mod audits;
mod metrics;
mod purge;

use std::sync::Arc;

use axum::extract::State;
use axum::routing::{get, post, put};
use gazetteer_atlas::replication::server_named;
use gazetteer_model::{Caller, TenantId, Values};
use serde_json::json;

use crate::ask::Ask;
use crate::reply::{DONE, Refusal, Result, answer, ensure};
use crate::{Routes, Shared};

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
        .route("/metrics", get(metrics::metrics))
        .route("/purge", put(purge::purge))
        .route("/audits", post(audits::audits))
        .route("/audits/ageout", post(audits::age_out))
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

async fn server(ask: Ask) -> Result {
    let named = server_named(ask.part("name"));
    let found = ask.find(&named).await?.ok_or_else(|| Refusal::new("404-00-009", named.not_found().message))?;
    answer(Values::from_iter(found.values.clone().into_iter().chain([("guid".into(), json!(found.guid))])))
}
