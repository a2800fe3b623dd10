//! The other sites whose pages may call the API.

use std::time::Duration;

use axum::http::{HeaderName, HeaderValue, Method, header};
use reqwest::Url;
use tower_http::cors::{AllowOrigin, CorsLayer};

const ANY: &str = "*";

/// As a browser would send it.
pub fn parse(given: &str) -> Result<String, String> {
    let is_site = |url: &Url| {
        ["http", "https"].contains(&url.scheme()) && url.path() == "/" && url.query().is_none() && !given.contains('*')
    };
    match given.trim() {
        ANY => Ok(ANY.to_owned()),
        given => (Url::parse(given).ok().filter(is_site).map(|url| url.origin().ascii_serialization()))
            .ok_or_else(|| "write each as https://HOST or https://HOST:PORT, with no path, or * for all".to_owned()),
    }
}

/// Those pages send a token. They get neither the web app's cookie, nor the header beside which it counts.
pub fn layer(origins: &[String]) -> CorsLayer {
    let allowed = match origins.iter().any(|origin| origin == ANY) {
        true => AllowOrigin::any(),
        false => AllowOrigin::list(origins.iter().filter_map(|origin| HeaderValue::from_str(origin).ok())),
    };
    let named = [gazetteer_accounts::CATALOG_HEADER, "mcp-protocol-version", "mcp-method", "mcp-name"]
        .map(HeaderName::from_static);
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(Vec::from_iter([header::AUTHORIZATION, header::CONTENT_TYPE].into_iter().chain(named)))
        .max_age(Duration::from_secs(600))
}
