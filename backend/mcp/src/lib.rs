//! The door for assistants: the Model Context Protocol over Streamable HTTP. Its tools only read.

mod cards;
mod tools;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use gazetteer_accounts::{Accounts, catalog_of};
use gazetteer_catalog::Catalog;
use gazetteer_model::{Error, ErrorCode, Fault};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

const BODY_BYTES: usize = 1 << 20;

/// A browser's request is refused unless it comes from one of `origins`, or those hold `*`.
pub fn router(catalog: Arc<Catalog>, accounts: Arc<Accounts>, origins: &[String]) -> Router {
    // With no sessions, any replica answers any request. A page that rebinds a host name to us has no credentials to
    // send, so the name is not checked.
    let settings = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(BODY_BYTES)
        .disable_allowed_hosts();
    let settings = match origins.iter().any(|origin| origin == "*") {
        true => settings,
        false => {
            settings.with_allowed_origins(origins.iter().map(|origin| with_port(origin))).enforce_origin_validation()
        }
    };
    let tools = tools::Tools::new(catalog, accounts.clone());
    let service =
        StreamableHttpService::new(move || Ok(tools.clone()), Arc::new(NeverSessionManager::default()), settings);
    Router::new().route_service("/mcp", service).route_layer(from_fn_with_state(accounts, sign_in))
}

/// The library takes an origin without a port to mean any port.
fn with_port(origin: &str) -> String {
    match origin.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok()) {
        true => origin.to_owned(),
        false => format!("{origin}:{}", if origin.starts_with("https:") { 443 } else { 80 }),
    }
}

async fn sign_in(State(accounts): State<Arc<Accounts>>, mut request: Request, next: Next) -> Response {
    let headers = request.headers().clone();
    let enter = async {
        let who = accounts.require_header(&headers).await?;
        let entered = accounts.enter(&who, catalog_of(&headers)).await;
        if let Err(error) = &entered
            && error.is(ErrorCode::Forbidden)
        {
            accounts.log_denial(who.in_account(), format!("MCP: {error}")).await;
        }
        entered
    };
    let fault = match enter.await {
        Ok((_, caller)) => {
            request.extensions_mut().insert(caller);
            return next.run(request).await;
        }
        Err(error) => told(error),
    };
    let status = StatusCode::from_u16(fault.code.http_status()).unwrap_or(StatusCode::UNAUTHORIZED);
    let advice = (status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
    (status, advice, format!("{fault}\n")).into_response()
}

fn told(error: Error) -> Fault {
    if matches!(error, Error::Failed { .. }) {
        tracing::error!(%error, "a request failed");
    }
    error.into_faults().swap_remove(0)
}
