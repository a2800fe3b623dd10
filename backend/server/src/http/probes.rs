//! The routes for supervisors, balancers and Prometheus. They answer while the server starts, and when it is full.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use gazetteer_operations::Status;

use super::metrics::{Load, Metrics};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// None for another route. There is no status while the server starts.
pub async fn answer(path: &str, status: Option<&Status>, metrics: &Metrics, load: Load) -> Option<Response> {
    Some(match path {
        "/healthz" => "alive\n".into_response(),
        "/readyz" => match hindrance(status).await {
            Some(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")).into_response(),
            None => "ready\n".into_response(),
        },
        "/metrics" => {
            let text = metrics.text(status, hindrance(status).await.is_none(), load).await;
            ([(header::CONTENT_TYPE, OPEN_METRICS)], text).into_response()
        }
        _ => return None,
    })
}

async fn hindrance(status: Option<&Status>) -> Option<&'static str> {
    match status {
        Some(status) => status.hindrance().await,
        None => Some("the server is starting"),
    }
}
