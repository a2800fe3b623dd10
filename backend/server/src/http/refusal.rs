//! What a client is told when its request reaches no door.

use axum::Json;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use gazetteer_model::{ErrorCode, Language, say};
use serde_json::json;

use super::web;

pub const REQUESTS: u32 = 1_000;

#[derive(Clone, Copy)]
pub enum Refusal {
    Starting,
    NoPlace,
    NoRoom,
    Stalled,
    Failed,
}

/// How a client wants to be told.
pub struct Wishes {
    language: Language,
    is_for_a_page: bool,
}

impl Wishes {
    pub fn of(headers: &HeaderMap) -> Self {
        Self { language: gazetteer_graphql::language_of(headers), is_for_a_page: web::wants_a_page(headers) }
    }
}

impl Refusal {
    fn message(self) -> String {
        match self {
            Self::Starting => say!("the server is starting; try again shortly").into(),
            Self::NoPlace => say!("the server is at work on {REQUESTS} requests; try again shortly"),
            Self::NoRoom => say!("the server is taking in too many large requests; try again shortly").into(),
            Self::Stalled => say!("the request's body stalled, and nothing of it was taken; send it again").into(),
            Self::Failed => say!("the server failed; see its log").into(),
        }
    }

    pub fn told(self, wishes: &Wishes) -> Response {
        let (status, code) = match self {
            Self::Stalled => (StatusCode::REQUEST_TIMEOUT, ErrorCode::Unavailable),
            Self::Failed => (StatusCode::INTERNAL_SERVER_ERROR, ErrorCode::Internal),
            _ => (StatusCode::SERVICE_UNAVAILABLE, ErrorCode::Unavailable),
        };
        let message = wishes.language.speak_now(|| self.message());
        match self {
            // A browser tries again by itself.
            Self::Starting | Self::NoPlace if wishes.is_for_a_page => {
                (status, [(header::REFRESH, "2")], message + "\n").into_response()
            }
            _ => (status, Json(json!({ "errors": [{ "message": message, "extensions": { "code": code } }] })))
                .into_response(),
        }
    }
}
