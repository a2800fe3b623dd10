//! Serves the schema as the GraphQL-over-HTTP specification asks.

mod body;
mod credentials;
mod size;
mod socket;
mod sso;

use std::sync::Arc;

use async_graphql::parser::types::OperationType;
use async_graphql::{PathSegment, Pos, Value};
use axum::Router;
use axum::extract::{DefaultBodyLimit, FromRequestParts, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use gazetteer_model::{ErrorCode, Fault, Language, say};
use serde_json::json;
use tokio::sync::Semaphore;

use crate::context::Request;
use crate::errors::Failure;
use crate::schema::{Schema, schema};
use crate::services::Services;
use crate::{limits, typed};

const JSON: &str = "application/json; charset=utf-8";
const GRAPHQL_JSON: &str = "application/graphql-response+json; charset=utf-8";

struct Api {
    schema: Schema,
    services: Arc<Services>,
    subscriptions: Arc<Semaphore>,
    typed: typed::Schemas,
}

#[derive(Clone, Copy)]
enum Endpoint {
    Main,
    Typed,
}

pub fn router(services: Services) -> Router {
    let api = Arc::new(Api {
        schema: schema(),
        services: Arc::new(services),
        subscriptions: Arc::new(Semaphore::new(limits::SUBSCRIPTIONS)),
        typed: typed::Schemas::default(),
    });
    Router::new()
        .route("/graphql", get(serve).post(serve))
        .route("/graphql/typed", get(serve_typed).post(serve_typed))
        .merge(sso::routes())
        .layer(DefaultBodyLimit::max(limits::UPLOAD_BYTES))
        .with_state(api)
}

/// A request that was turned away before it ran.
struct Refusal(StatusCode, Fault);

impl<T: Into<Failure>> From<T> for Refusal {
    fn from(failure: T) -> Self {
        let Failure(fault) = failure.into();
        Self(StatusCode::from_u16(fault.code.http_status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), fault)
    }
}

fn malformed(status: StatusCode, message: impl Into<String>) -> Refusal {
    Refusal(status, Fault::new(ErrorCode::InvalidRequest, message))
}

fn only_errors(errors: &[async_graphql::ServerError]) -> Vec<u8> {
    json!({ "errors": errors }).to_string().into_bytes()
}

fn server_error(fault: Fault) -> async_graphql::ServerError {
    let mut error = async_graphql::Error::from(Failure(fault)).into_server_error(Pos::default());
    error.locations.clear();
    error
}

async fn serve(State(api): State<Arc<Api>>, request: axum::extract::Request) -> Response {
    let (mut parts, body) = request.into_parts();
    if let Ok(socket) = WebSocketUpgrade::from_request_parts(&mut parts, &()).await {
        return socket::upgrade(api, socket, parts.headers);
    }
    reply(&api, Endpoint::Main, axum::extract::Request::from_parts(parts, body)).await
}

async fn serve_typed(State(api): State<Arc<Api>>, request: axum::extract::Request) -> Response {
    reply(&api, Endpoint::Typed, request).await
}

pub fn language_of(headers: &HeaderMap) -> Language {
    let wishes = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    accept_language::parse(wishes).iter().find_map(|tag| Language::of_tag(tag)).unwrap_or_default()
}

async fn reply(api: &Api, endpoint: Endpoint, request: axum::extract::Request) -> Response {
    let language = language_of(request.headers());
    let accepted = request.headers().get_all(header::ACCEPT).iter().filter_map(|value| value.to_str().ok());
    let modern = accepted.into_iter().any(|accepted| accepted.contains("application/graphql-response+json"));
    let mut headers = HeaderMap::new();
    let (status, body) = match language.speak(answer(api, endpoint, request, modern, &mut headers)).await {
        Ok(answer) => answer,
        Err(Refusal(status, fault)) => (status, only_errors(&[server_error(fault)])),
    };
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(if modern { GRAPHQL_JSON } else { JSON }));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    match status {
        // Not Basic: a browser would show its own dialog, and then send the password with other sites' requests.
        StatusCode::UNAUTHORIZED => headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
        StatusCode::METHOD_NOT_ALLOWED => headers.insert(header::ALLOW, HeaderValue::from_static("POST")),
        _ => None,
    };
    (status, headers, body).into_response()
}

async fn answer(
    api: &Api,
    endpoint: Endpoint,
    http: axum::extract::Request,
    modern: bool,
    headers: &mut HeaderMap,
) -> Result<(StatusCode, Vec<u8>), Refusal> {
    let context = Arc::new(Request::enter(api.services.clone(), http.headers().clone()).await?);
    let answered = run(api, endpoint, &context, http, modern, headers).await;
    if let Err(Refusal(StatusCode::FORBIDDEN, fault)) = &answered {
        context.log_denial(fault.message.clone()).await;
    }
    answered
}

async fn log_denials(context: &Request, response: &async_graphql::Response) {
    let forbidden = Value::from(<&str>::from(ErrorCode::Forbidden));
    if let Some(error) = response
        .errors
        .iter()
        .find(|error| error.extensions.as_ref().and_then(|more| more.get("code")) == Some(&forbidden))
    {
        let step = |step: &PathSegment| match step {
            PathSegment::Field(name) => name.clone(),
            PathSegment::Index(place) => place.to_string(),
        };
        context
            .log_denial(format!("{}: {}", Vec::from_iter(error.path.iter().map(step)).join("."), error.message))
            .await;
    }
}

async fn run(
    api: &Api,
    endpoint: Endpoint,
    context: &Arc<Request>,
    http: axum::extract::Request,
    modern: bool,
    headers: &mut HeaderMap,
) -> Result<(StatusCode, Vec<u8>), Refusal> {
    let (is_get, is_secure) = (http.method() != Method::POST, credentials::is_secure(&api.services, http.headers()));
    let mut request = body::read(http, context).await?;

    // Older clients read errors only from a reply with status 200.
    let not_run = if modern { StatusCode::BAD_REQUEST } else { StatusCode::OK };
    let unrunnable = |fault: Fault| match fault.code {
        ErrorCode::Unauthenticated => Refusal::from(fault),
        _ => Refusal(not_run, fault),
    };
    size::check_text(&request.query).map_err(unrunnable)?;
    let wanted = request.operation_name.clone();
    if let Ok(document) = request.parsed_query() {
        size::check_document(document, context.signed_in.is_some()).map_err(unrunnable)?;
        let mut chosen = document
            .operations
            .iter()
            .filter(|(name, _)| wanted.is_none() || name.map(|name| name.as_str()) == wanted.as_deref());
        if is_get && chosen.any(|(_, operation)| operation.node.ty != OperationType::Query) {
            return Err(malformed(StatusCode::METHOD_NOT_ALLOWED, say!("GET is only for queries; use POST")));
        }
    }

    let request = request.data(context.clone());
    let mut response = match endpoint {
        Endpoint::Main => api.schema.execute(request).await,
        Endpoint::Typed => {
            let index = context.search_view().await?;
            let schema = api.typed.of(&index.view.snapshot().types).await?;
            schema.execute(request.data(typed::Reading::new(index))).await
        }
    };
    if let Some(change) = context.cookie.lock().expect("nothing panics while it holds the cookie").take() {
        headers
            .extend(credentials::cookie(&api.services, change, is_secure).map(|cookie| (header::SET_COOKIE, cookie)));
    }
    log_denials(context, &response).await;
    let never_ran = response.data == Value::Null
        && response.errors.iter().all(|error| error.path.is_empty() && error.extensions.is_none());
    if context.is_overspent() {
        // Every field that was still waiting has said the same.
        response = async_graphql::Response::from_errors(vec![server_error(limits::too_costly())]);
    }
    for error in &mut response.errors {
        if error.extensions.is_none() {
            error.extensions.get_or_insert_default().set("code", <&str>::from(ErrorCode::InvalidRequest));
        }
        if context.has_written() {
            error.message += say!(" (this request has changed the catalog all the same)");
        }
    }
    if never_ran {
        return Ok((not_run, only_errors(&response.errors)));
    }
    let unauthenticated = Value::from(<&str>::from(ErrorCode::Unauthenticated));
    let mut codes = response.errors.iter().filter_map(|error| error.extensions.as_ref()?.get("code"));
    let status = if codes.any(|code| *code == unauthenticated) { StatusCode::UNAUTHORIZED } else { StatusCode::OK };
    Ok((status, serde_json::to_vec(&response).expect("an answer has only text keys")))
}
