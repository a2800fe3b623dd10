//! Serves the web app from inside the binary.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "$GAZETTEER_WEB_FILES"]
struct Files;

pub fn router(base_path: &str) -> Router {
    let editor = async |State(base_path): State<Arc<str>>| page("graphiql.html", &base_path);
    Router::new().route("/graphiql", get(editor)).fallback(get(file_or_app)).with_state(base_path.into())
}

pub(super) fn wants_a_page(headers: &HeaderMap) -> bool {
    headers.get(header::ACCEPT).and_then(|value| value.to_str().ok()).is_some_and(|kinds| kinds.contains("text/html"))
}

async fn file_or_app(State(base_path): State<Arc<str>>, uri: Uri, headers: HeaderMap) -> Response {
    let path = uri.path().trim_start_matches('/');
    if let Some(file) = Files::get(path).filter(|_| !path.ends_with(".html")) {
        // An asset's name holds a hash of its content.
        let keep = if path.starts_with("assets/") { "public, max-age=31536000, immutable" } else { "no-cache" };
        let headers = [(header::CONTENT_TYPE, file.metadata.mimetype()), (header::CACHE_CONTROL, keep)];
        return (headers, file.data).into_response();
    }
    // The app knows its own routes. A program that asks for a wrong one should not be handed a page.
    match path.is_empty() || wants_a_page(&headers) {
        true => page("index.html", &base_path),
        false => (StatusCode::NOT_FOUND, "there is nothing here; the API is at /graphql\n").into_response(),
    }
}

fn page(name: &str, base_path: &str) -> Response {
    let Some(file) = Files::get(name) else {
        return (StatusCode::NOT_FOUND, "this binary was built without the web app\n").into_response();
    };
    // The component library writes style elements, each of which must carry this.
    let nonce = hex::encode(rand::random::<[u8; 16]>());
    let policy = format!(
        "default-src 'self'; style-src 'self' 'nonce-{nonce}'; style-src-attr 'unsafe-inline'; img-src 'self' data:; \
         font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    );
    let headers = [
        (header::CONTENT_SECURITY_POLICY, policy.as_str()),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    let html = String::from_utf8_lossy(&file.data).replace("__CSP_NONCE__", &nonce).replace("__BASE_PATH__", base_path);
    (headers, Html(html)).into_response()
}
