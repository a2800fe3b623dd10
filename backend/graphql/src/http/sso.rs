//! Sends a browser to the OpenID provider, and signs it in when it comes back.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use gazetteer_accounts::{Departure, Session, address_of};
use gazetteer_model::Error;
use serde::Deserialize;

use super::{Api, credentials};
use crate::context::CookieChange;
use crate::errors::Failure;
use crate::services::{SSO_PATH, Services};

const CALLBACK: &str = "/sign-in/oidc/callback";
const TICKET: &str = "gazetteer_sign_in";
const NEXT_BYTES: usize = 2_000;

#[derive(Deserialize, Default)]
#[serde(default)]
struct Parameters {
    next: String,
    state: String,
    code: String,
}

pub(super) fn routes() -> Router<Arc<Api>> {
    Router::new().route(SSO_PATH, get(begin)).route(CALLBACK, get(finish))
}

/// It is `Lax`, since the way back starts at another site.
fn ticket(services: &Services, value: String, seconds: i64, is_secure: bool) -> Option<HeaderValue> {
    let life = std::time::Duration::from_secs(seconds.try_into().ok()?).try_into().ok()?;
    Cookie::build((TICKET, value))
        .path(format!("{}{SSO_PATH}", services.base_path))
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(is_secure)
        .max_age(life)
        .to_string()
        .try_into()
        .ok()
}

fn go(to: &str, cookies: [Option<HeaderValue>; 2]) -> Response {
    let cookies = AppendHeaders(cookies.into_iter().flatten().map(|cookie| (header::SET_COOKIE, cookie)));
    (cookies, [(header::CACHE_CONTROL, "no-store")], Redirect::to(to)).into_response()
}

fn back_to_sign_in(services: &Services, error: Error) -> Response {
    go(&format!("{}/sign-in?error={}", services.base_path, Failure::from(error).0.code), [None, None])
}

/// Only a page of our own: a browser takes `//host` and `/\host` for another site.
fn own_page(services: &Services, next: String) -> String {
    let is_plain = next.len() <= NEXT_BYTES && next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    let home = format!("{}/", services.base_path);
    if is_plain && next.starts_with(&home) && !next.starts_with("//") { next } else { home }
}

async fn begin(State(api): State<Arc<Api>>, headers: HeaderMap, Query(given): Query<Parameters>) -> Response {
    let services = &api.services;
    match services
        .accounts
        .begin_oidc(&format!("{}{CALLBACK}", services.public_url), own_page(services, given.next))
        .await
    {
        Ok(departure) => go(
            &departure.url,
            [ticket(services, departure.ticket, Departure::SECONDS, credentials::is_secure(services, &headers)), None],
        ),
        Err(error) => back_to_sign_in(services, error),
    }
}

async fn finish(
    State(api): State<Arc<Api>>,
    headers: HeaderMap,
    jar: CookieJar,
    Query(given): Query<Parameters>,
) -> Response {
    let (services, is_secure) = (&api.services, credentials::is_secure(&api.services, &headers));
    // A provider that refuses sends no code.
    let brought = jar.get(TICKET).filter(|_| !given.code.is_empty()).map_or("", Cookie::value);
    match services
        .accounts
        .finish_oidc(
            &format!("{}{CALLBACK}", services.public_url),
            brought,
            (&given.state, &given.code),
            address_of(&headers),
        )
        .await
    {
        Ok((Session { token, expires_at, .. }, next)) => go(
            &next,
            [
                credentials::cookie(services, CookieChange::Set { token, expires_at }, is_secure),
                ticket(services, String::new(), 0, is_secure),
            ],
        ),
        Err(error) => back_to_sign_in(services, error),
    }
}
