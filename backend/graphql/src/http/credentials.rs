//! The web app's cookie.

use axum::http::{HeaderMap, HeaderValue, header};
use axum_extra::extract::cookie::{Cookie, SameSite};
use gazetteer_accounts::{COOKIE, OWN_PAGE};
use gazetteer_model::now;

use crate::context::CookieChange;
use crate::services::Services;

/// A socket cannot send our header, but its browser says truly which site opened it.
pub(super) fn of_socket(services: &Services, mut headers: HeaderMap) -> HeaderMap {
    let text = |name| headers.get(name).and_then(|value: &HeaderValue| value.to_str().ok());
    let opener = text(header::ORIGIN).and_then(|origin| origin.split_once("://")).map(|(_, host)| host);
    // A proxy may have rewritten the host.
    let is_public =
        text(header::ORIGIN).is_some_and(|origin| origin.to_owned() + &services.base_path == services.public_url);
    if is_public || (opener.is_some() && opener == text(header::HOST)) {
        headers.insert(OWN_PAGE.0, HeaderValue::from_static(OWN_PAGE.1));
    }
    headers
}

/// Whether browsers reach us over TLS, ours or a proxy's.
pub(super) fn is_secure(services: &Services, headers: &HeaderMap) -> bool {
    services.public_url.starts_with("https:")
        || headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https")
}

pub(super) fn cookie(services: &Services, change: CookieChange, secure: bool) -> Option<HeaderValue> {
    let (token, millis) = match change {
        CookieChange::Set { token, expires_at } => (token, expires_at - now()),
        CookieChange::Clear => (String::new(), 0),
    };
    let life = std::time::Duration::from_millis(millis.try_into().ok()?).try_into().ok()?;
    let path = format!("{}/", services.base_path);
    let cookie = Cookie::build((COOKIE, token)).path(path).http_only(true).same_site(SameSite::Strict);
    cookie.secure(secure).max_age(life).to_string().try_into().ok()
}
