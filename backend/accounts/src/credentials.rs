//! Sessions, and the checking of any token. Each is checked against its row on every use, so ending one takes effect at
//! once.

use gazetteer_model::{DAY, Error, ErrorCode, Fault, Guid, Millis, Result, SecurityEventKind, now, say};
use gazetteer_store::{CredentialKind, CredentialRow};
use jsonwebtoken::{Algorithm, Header, Validation};
use serde::{Deserialize, Serialize};

use crate::{Accounts, FIRST_USER, Proof, Provider, SignedIn, signing_failed, tokens};

const SESSION_LIFE: Millis = 7 * DAY;
/// For a link, and for users whose provider should soon be asked about them again.
const SHORT_LIFE: Millis = DAY;
/// The name of a session that may be exchanged for another.
const LINK: &str = "link";

pub struct Session {
    /// A JWT.
    pub token: String,
    pub expires_at: Millis,
    pub holder: SignedIn,
}

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: Guid,
    jti: Guid,
    exp: i64,
}

fn not_accepted() -> Error {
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
    pub async fn sign_in(&self, name: &str, password: &str, address: &str) -> Result<Session> {
        self.open_session(self.check_password(name, password, address).await?, "password").await
    }

    /// A token that signs the first administrator in for a day, for the link that the demo prints.
    pub async fn link_token(&self) -> Result<String> {
        let (user, _) = self.store.user_by_name(FIRST_USER).await?.ok_or_else(not_accepted)?;
        self.issue(user.id, LINK, now() + SHORT_LIFE).await
    }

    pub async fn sign_in_with_link(&self, token: &str, address: &str) -> Result<Session> {
        match self.check_credential(token, address).await {
            Ok((link, holder)) if link.kind == CredentialKind::Session && link.name == LINK => {
                self.open_session(holder, LINK).await
            }
            Err(failure @ Error::Failed { .. }) => Err(failure),
            _ => Err(Fault::new(
                ErrorCode::SignInFailed,
                say!("the link is wrong or has expired; sign in with a password"),
            )
            .into()),
        }
    }

    /// False if they came without a session.
    pub async fn sign_out(&self, who: &SignedIn) -> Result<bool> {
        let Proof::Session(session) = who.proof else { return Ok(false) };
        self.store.remove_credential(session).await?;
        self.log(who, SecurityEventKind::SignOut, "").await.map(|()| true)
    }

    pub(crate) async fn open_session(&self, holder: SignedIn, way: &str) -> Result<Session> {
        let expires_at = now() + if holder.user.provider == Provider::Local { SESSION_LIFE } else { SHORT_LIFE };
        self.log(&holder, SecurityEventKind::SignIn, way).await?;
        Ok(Session { token: self.issue(holder.user.id, "", expires_at).await?, expires_at, holder })
    }

    async fn issue(&self, holder: Guid, name: &str, expires_at: Millis) -> Result<String> {
        let row = new_credential(holder, CredentialKind::Session, name, Some(expires_at));
        self.store.add_credential(&row).await?;
        let claims = Claims { sub: holder, jti: row.id, exp: expires_at / 1_000 };
        jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.signing_key).map_err(signing_failed)
    }

    /// Takes a session's JWT, an API token, or a JWT of the OpenID provider.
    pub async fn check_token(&self, token: &str, address: &str) -> Result<SignedIn> {
        let is_a_providers = || jsonwebtoken::decode_header(token).is_ok_and(|header| header.alg != Algorithm::HS256);
        match self.providers.oidc.as_ref().filter(|_| is_a_providers()) {
            Some(oidc) => self.check_provided_token(oidc, token, address).await,
            None => Ok(self.check_credential(token, address).await?.1),
        }
    }

    async fn check_credential(&self, token: &str, address: &str) -> Result<(CredentialRow, SignedIn)> {
        let session = || {
            let decoded =
                jsonwebtoken::decode::<Claims>(token, &self.checking_key, &Validation::new(Algorithm::HS256)).ok()?;
            Some((decoded.claims.jti, CredentialKind::Session, Vec::new()))
        };
        let api_token = tokens::read(token).map(|(id, hash)| (id, CredentialKind::ApiToken, hash));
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
