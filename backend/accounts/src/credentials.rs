//! The row behind a session or an API token. It is checked on every use, so ending one takes effect at once.

use futures_util::future::BoxFuture;
use gazetteer_model::{Error, ErrorCode, Fault, Guid, Millis, Result, now, say};
use gazetteer_store::{CredentialKind, CredentialRow};
use jsonwebtoken::{Algorithm, Header, Validation};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Accounts, Proof, SignedIn, signing_failed};

/// Lets people and secret scanners tell an API token when they see one.
pub(crate) const TOKEN_PREFIX: &str = "gzt_";

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: Guid,
    jti: Guid,
    exp: i64,
}

/// Its id, and the hash of its secret.
fn read_api_token(token: &str) -> Option<(Guid, Vec<u8>)> {
    let (id, secret) = token.strip_prefix(TOKEN_PREFIX)?.split_once('_')?;
    Some((id.parse().ok()?, Sha256::digest(secret).to_vec()))
}

pub(crate) fn not_accepted() -> Error {
    Fault::new(ErrorCode::Unauthenticated, say!("the token is wrong, expired or revoked; sign in again")).into()
}

pub(crate) fn new_credential(
    holder: Guid,
    kind: CredentialKind,
    name: &str,
    expires_at: Option<Millis>,
) -> CredentialRow {
    CredentialRow {
        id: Guid::now_v7(),
        holder,
        kind,
        name: name.to_owned(),
        secret_hash: Vec::new(),
        created_at: now(),
        expires_at,
        scopes: None,
        tenant: None,
    }
}

impl Accounts {
    /// The JWT of a new session.
    pub(crate) async fn issue(&self, holder: Guid, name: &str, expires_at: Millis) -> Result<String> {
        let row = new_credential(holder, CredentialKind::Session, name, Some(expires_at));
        self.store.add_credential(&row).await?;
        let claims = Claims { sub: holder, jti: row.id, exp: expires_at / 1_000 };
        jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.signing_key).map_err(signing_failed)
    }

    /// Takes a session's JWT, an API token, or a JWT of the OpenID provider.
    pub fn check_token<'a>(&'a self, token: &'a str, address: &'a str) -> BoxFuture<'a, Result<SignedIn>> {
        Box::pin(async move {
            let is_a_providers =
                || jsonwebtoken::decode_header(token).is_ok_and(|header| header.alg != Algorithm::HS256);
            match self.providers.oidc.as_ref().filter(|_| is_a_providers()) {
                Some(oidc) => self.check_provided_token(oidc, token, address).await,
                None => Ok(self.check_credential(token, address).await?.1),
            }
        })
    }

    pub(crate) async fn check_credential(&self, token: &str, address: &str) -> Result<(CredentialRow, SignedIn)> {
        let session = || {
            let decoded =
                jsonwebtoken::decode::<Claims>(token, &self.checking_key, &Validation::new(Algorithm::HS256)).ok()?;
            Some((decoded.claims.jti, CredentialKind::Session, Vec::new()))
        };
        let api_token = read_api_token(token).map(|(id, hash)| (id, CredentialKind::ApiToken, hash));
        let (id, kind, secret_hash) = api_token.or_else(session).ok_or_else(not_accepted)?;
        let (credential, holder, account) = self.store.credential_with_holder(id).await?.ok_or_else(not_accepted)?;
        let expired = credential.expires_at.is_some_and(|time| time <= now());
        if credential.kind != kind
            || credential.secret_hash != secret_hash
            || expired
            || holder.disabled
            || account.disabled
        {
            return Err(not_accepted());
        }
        let proof = match kind {
            CredentialKind::Session => Proof::Session(id),
            CredentialKind::ApiToken => Proof::Token { scopes: credential.scopes.clone(), catalog: credential.tenant },
        };
        Ok((credential, self.signed_in((holder, account), proof, address).await?))
    }
}
