//! Who sends a request over HTTP, from its headers.

use futures_util::future::BoxFuture;
use gazetteer_model::{AccountId, ErrorCode, Fault, Result, SecurityEventKind, say};
use headers::authorization::{Basic, Bearer};
use headers::{Authorization, HeaderMapExt};
use http::{HeaderMap, header};

use crate::security_log::event;
use crate::{Accounts, SignedIn};

pub const COOKIE: &str = "gazetteer_session";
/// Another site cannot make a browser send this header, so the cookie counts only beside it.
pub const OWN_PAGE: (&str, &str) = ("x-requested-with", "gazetteer");

/// Names the catalog. The server sets it from a path that starts with `/catalogs/NAME`.
pub const CATALOG_HEADER: &str = "gazetteer-catalog";
/// The server sets it on every request, whatever the client sent.
pub const PEER_HEADER: &str = "gazetteer-peer";

pub fn address_of(headers: &HeaderMap) -> &str {
    headers.get(PEER_HEADER).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// One that is not text names no catalog, and is not taken for none.
pub fn catalog_of(headers: &HeaderMap) -> Option<&str> {
    headers.get(CATALOG_HEADER).map(|value| value.to_str().unwrap_or("?"))
}

impl Accounts {
    /// By the header, or else by the web app's cookie. A stale cookie counts as none, so that its browser can sign in
    /// again.
    pub async fn check_request(&self, headers: &HeaderMap) -> Result<Option<SignedIn>> {
        if let Some(signed_in) = self.check_header(headers).await? {
            return Ok(Some(signed_in));
        }
        let from_own_page = headers.get(OWN_PAGE.0).is_some_and(|value| value == OWN_PAGE.1);
        let cookies = headers.typed_get::<headers::Cookie>().filter(|_| from_own_page);
        let Some(token) = cookies.as_ref().and_then(|cookies| cookies.get(COOKIE)) else { return Ok(None) };
        match self.check_token(token, address_of(headers)).await {
            Err(gazetteer_model::Error::Refused(_)) => Ok(None),
            checked => checked.map(Some),
        }
    }

    /// As [`Accounts::check_token`], and a refusal goes to the security log.
    pub async fn check_bearer(&self, token: &str, address: &str) -> Result<SignedIn> {
        let checked = self.check_token(token, address).await;
        if let Err(error @ gazetteer_model::Error::Refused(_)) = &checked {
            let detail = format!("token: {error}");
            self.log_unless_repeated(event(AccountId::FIRST, SecurityEventKind::SignInFailed, "", address, &detail))
                .await;
        }
        checked
    }

    /// For the doors that only programs use. They take no cookie, and answer in English.
    pub async fn require_header(&self, headers: &HeaderMap) -> Result<SignedIn> {
        let message = "send an API token in the header Authorization: Bearer";
        self.check_header(headers).await?.ok_or_else(|| Fault::new(ErrorCode::Unauthenticated, message).into())
    }

    /// `None` when there is no such header. Wrong credentials are refused.
    fn check_header<'a>(&'a self, headers: &'a HeaderMap) -> BoxFuture<'a, Result<Option<SignedIn>>> {
        Box::pin(async move {
            let address = address_of(headers);
            if let Some(Authorization(bearer)) = headers.typed_get::<Authorization<Bearer>>() {
                return self.check_bearer(bearer.token(), address).await.map(Some);
            }
            if let Some(Authorization(basic)) = headers.typed_get::<Authorization<Basic>>() {
                return self.check_password(basic.username(), basic.password(), address).await.map(Some);
            }
            match headers.contains_key(header::AUTHORIZATION) {
                true => Err(Fault::new(
                    ErrorCode::Unauthenticated,
                    say!("the Authorization header is neither Bearer nor Basic"),
                )
                .into()),
                false => Ok(None),
            }
        })
    }
}
