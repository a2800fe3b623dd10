//! Finds out who is asking, from a header or the web app's cookie.

use axum::http::{HeaderMap, HeaderValue, header};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use gazetteer_accounts::{Accounts, SignedIn};
use gazetteer_model::{Error, Result, now};

use crate::context::CookieChange;

const COOKIE: &str = "gazetteer_session";
/// Another site cannot make a browser send this header, so the cookie counts only beside it.
const OWN_PAGE: (&str, &str) = ("x-requested-with", "gazetteer");

/// Wrong credentials in the header are refused. A stale cookie counts as none, so that its browser can sign in again.
pub(super) async fn check(accounts: &Accounts, headers: &HeaderMap) -> Result<Option<SignedIn>> {
    if let Some(signed_in) = accounts.check_header(headers).await? {
        return Ok(Some(signed_in));
    }
    let from_own_page = headers.get(OWN_PAGE.0).is_some_and(|value| value == OWN_PAGE.1);
    let jar = CookieJar::from_headers(headers);
    let Some(cookie) = jar.get(COOKIE).filter(|_| from_own_page) else { return Ok(None) };
    match accounts.check_token(cookie.value()).await {
        Err(Error::Refused(_)) => Ok(None),
        checked => checked.map(Some),
    }
}

/// A socket cannot send our header, but its browser says truly which site opened it.
pub(super) fn of_socket(mut headers: HeaderMap) -> HeaderMap {
    let text = |name| headers.get(name).and_then(|value: &HeaderValue| value.to_str().ok());
    let opener = text(header::ORIGIN).and_then(|origin| origin.split_once("://")).map(|(_, host)| host);
    if opener.is_some() && opener == text(header::HOST) {
        headers.insert(OWN_PAGE.0, HeaderValue::from_static(OWN_PAGE.1));
    }
    headers
}

/// Whether a proxy in front took the request over TLS.
pub(super) fn is_secure(headers: &HeaderMap) -> bool {
    headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https")
}

pub(super) fn cookie(change: CookieChange, secure: bool) -> Option<HeaderValue> {
    let (token, millis) = match change {
        CookieChange::Set { token, expires_at } => (token, expires_at - now()),
        CookieChange::Clear => (String::new(), 0),
    };
    let life = std::time::Duration::from_millis(millis.try_into().ok()?).try_into().ok()?;
    let cookie = Cookie::build((COOKIE, token)).path("/").http_only(true).same_site(SameSite::Strict);
    cookie.secure(secure).max_age(life).to_string().try_into().ok()
}
