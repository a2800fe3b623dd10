//! The routes for supervisors, balancers and Prometheus. They answer while the server starts, and when it is full.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::Gate;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// None for another route.
pub async fn answer(gate: &Gate, path: &str) -> Option<Response> {
    Some(match path {
        "/healthz" => "alive\n".into_response(),
        "/readyz" => match hindrance(gate).await {
            Some(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")).into_response(),
            None => "ready\n".into_response(),
        },
        "/metrics" => {
            let text = gate.metrics.text(gate.status(), hindrance(gate).await.is_none(), gate.in_flight()).await;
            ([(header::CONTENT_TYPE, OPEN_METRICS)], text).into_response()
        }
        _ => return None,
    })
}

async fn hindrance(gate: &Gate) -> Option<&'static str> {
    match gate.status() {
        Some(status) => status.hindrance().await,
        None => Some("the server is starting"),
    }
}
