//! The `Authorization` header, which every door over HTTP takes.

use gazetteer_model::{ErrorCode, Fault, Result, say};
use headers::authorization::{Basic, Bearer};
use headers::{Authorization, HeaderMapExt};
use http::{HeaderMap, header};

use crate::{Accounts, SignedIn};

impl Accounts {
    /// `None` when there is no such header. Wrong credentials are refused.
    pub async fn check_header(&self, headers: &HeaderMap) -> Result<Option<SignedIn>> {
        if let Some(Authorization(bearer)) = headers.typed_get::<Authorization<Bearer>>() {
            return self.check_token(bearer.token()).await.map(Some);
        }
        if let Some(Authorization(basic)) = headers.typed_get::<Authorization<Basic>>() {
            return Ok(Some(SignedIn {
                user: self.check_password(basic.username(), basic.password()).await?,
                session: None,
            }));
        }
        match headers.contains_key(header::AUTHORIZATION) {
            true => Err(Fault::new(
                ErrorCode::Unauthenticated,
                say!("the Authorization header is neither Bearer nor Basic"),
            )
            .into()),
            false => Ok(None),
        }
    }
}
