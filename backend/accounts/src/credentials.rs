//! Sessions and API tokens. Each is checked against its row on every use, so ending one takes effect at once.

use gazetteer_model::{Error, ErrorCode, Fault, Guid, Millis, Result, limits, now, say};
use gazetteer_store::{CredentialKind, CredentialRow};
use jsonwebtoken::{Algorithm, Header, Validation};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Accounts, FIRST_USER, SignedIn, User, signing_failed};

const DAY: Millis = 24 * 60 * 60 * 1_000;
const SESSION_LIFE: Millis = 7 * DAY;
const LINK_LIFE: Millis = DAY;
/// The name of a session that may be exchanged for another.
const LINK: &str = "link";
/// Lets people and secret scanners tell an API token when they see one.
const TOKEN_PREFIX: &str = "gzt_";
const TOKENS_PER_USER: usize = 100;

pub struct Session {
    /// A JWT.
    pub token: String,
    pub expires_at: Millis,
    pub user: User,
}

#[derive(Debug, Clone)]
pub struct ApiToken {
    pub id: Guid,
    pub name: String,
    pub created_at: Millis,
    pub expires_at: Option<Millis>,
}

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: Guid,
    jti: Guid,
    exp: i64,
}

impl From<CredentialRow> for ApiToken {
    fn from(row: CredentialRow) -> Self {
        Self { id: row.id, name: row.name, created_at: row.created_at, expires_at: row.expires_at }
    }
}

fn not_accepted() -> Error {
    Fault::new(ErrorCode::Unauthenticated, say!("the token is wrong, expired or revoked; sign in again")).into()
}

impl Accounts {
    pub async fn check_password(&self, name: &str, password: &str) -> Result<User> {
        let row = self.store.user_by_name(name).await?.filter(|row| !row.disabled);
        let right = self.passwords.verify(password, row.as_ref().map(|row| row.password_hash.as_str())).await?;
        let wrong = || Fault::new(ErrorCode::SignInFailed, say!("the name or the password is wrong"));
        User::from_row(&row.filter(|_| right).ok_or_else(wrong)?)
    }

    pub async fn sign_in(&self, name: &str, password: &str) -> Result<Session> {
        self.open_session(self.check_password(name, password).await?, "", SESSION_LIFE).await
    }

    /// A token that signs the first administrator in for a day, for the link that the demo prints.
    pub async fn link_token(&self) -> Result<String> {
        let user = self.store.user_by_name(FIRST_USER).await?.ok_or_else(not_accepted)?;
        Ok(self.open_session(User::from_row(&user)?, LINK, LINK_LIFE).await?.token)
    }

    pub async fn sign_in_with_link(&self, token: &str) -> Result<Session> {
        match self.check_credential(token).await {
            Ok((link, user)) if link.kind == CredentialKind::Session && link.name == LINK => {
                self.open_session(user, "", SESSION_LIFE).await
            }
            Err(failure @ Error::Failed { .. }) => Err(failure),
            _ => Err(Fault::new(
                ErrorCode::SignInFailed,
                say!("the link is wrong or has expired; sign in with a password"),
            )
            .into()),
        }
    }

    pub async fn sign_out(&self, session: Guid) -> Result<()> {
        self.store.remove_credential(session).await.map(drop)
    }

    async fn open_session(&self, user: User, name: &str, life: Millis) -> Result<Session> {
        let expires_at = now() + life;
        let row = new_credential(&user, CredentialKind::Session, name, Vec::new(), Some(expires_at));
        self.store.add_credential(&row).await?;
        let claims = Claims { sub: user.id, jti: row.id, exp: expires_at / 1_000 };
        let token =
            jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.signing_key).map_err(signing_failed)?;
        Ok(Session { token, expires_at, user })
    }

    /// Takes a session's JWT or an API token.
    pub async fn check_token(&self, token: &str) -> Result<SignedIn> {
        let (credential, user) = self.check_credential(token).await?;
        Ok(SignedIn { user, session: (credential.kind == CredentialKind::Session).then_some(credential.id) })
    }

    async fn check_credential(&self, token: &str) -> Result<(CredentialRow, User)> {
        let (id, kind, secret_hash) = self.read_token(token).ok_or_else(not_accepted)?;
        let (credential, holder) = self.store.credential_with_holder(id).await?.ok_or_else(not_accepted)?;
        let expired = credential.expires_at.is_some_and(|time| time <= now());
        if credential.kind != kind || credential.secret_hash != secret_hash || expired || holder.disabled {
            return Err(not_accepted());
        }
        Ok((credential, User::from_row(&holder)?))
    }

    fn read_token(&self, token: &str) -> Option<(Guid, CredentialKind, Vec<u8>)> {
        if let Some(rest) = token.strip_prefix(TOKEN_PREFIX) {
            let (id, secret) = rest.split_once('_')?;
            return Some((id.parse().ok()?, CredentialKind::ApiToken, Sha256::digest(secret).to_vec()));
        }
        let decoded =
            jsonwebtoken::decode::<Claims>(token, &self.checking_key, &Validation::new(Algorithm::HS256)).ok()?;
        Some((decoded.claims.jti, CredentialKind::Session, Vec::new()))
    }

    /// The token acts as `user`. Its text is returned this once; only a hash is kept.
    pub async fn create_api_token(
        &self,
        user: &User,
        name: &str,
        expires_at: Option<Millis>,
    ) -> Result<(ApiToken, String)> {
        let invalid = |field: &str, why: String| Err(Fault::new(ErrorCode::InvalidValue, why).under(field).into());
        if name.trim().is_empty() || name.chars().count() > limits::NAME_LENGTH {
            return invalid("name", say!("a token's name has from 1 to {} characters", limits::NAME_LENGTH));
        }
        if expires_at.is_some_and(|time| time <= now()) {
            return invalid("expiresAt", say!("that time has passed; choose a later one, or none").into());
        }
        let count = self.api_tokens(user).await?.len() + 1;
        if count > TOKENS_PER_USER {
            return Err(Fault::over_limit(say!("the number of your tokens"), count, TOKENS_PER_USER).into());
        }
        let secret = hex::encode(rand::random::<[u8; 24]>());
        let row = new_credential(user, CredentialKind::ApiToken, name, Sha256::digest(&secret).to_vec(), expires_at);
        self.store.add_credential(&row).await?;
        let text = format!("{TOKEN_PREFIX}{}_{secret}", row.id.simple());
        Ok((row.into(), text))
    }

    pub async fn api_tokens(&self, user: &User) -> Result<Vec<ApiToken>> {
        Ok(self
            .store
            .credentials_of(user.id, CredentialKind::ApiToken)
            .await?
            .into_iter()
            .map(ApiToken::from)
            .collect())
    }

    pub async fn revoke_api_token(&self, user: &User, id: Guid) -> Result<()> {
        if !self.api_tokens(user).await?.iter().any(|token| token.id == id) {
            return Err(Fault::new(ErrorCode::NotFound, say!("you have no token with id {id}")).under("id").into());
        }
        self.store.remove_credential(id).await.map(drop)
    }
}

fn new_credential(
    user: &User,
    kind: CredentialKind,
    name: &str,
    secret_hash: Vec<u8>,
    expires_at: Option<Millis>,
) -> CredentialRow {
    CredentialRow {
        id: Guid::now_v7(),
        holder: user.id,
        kind,
        name: name.to_owned(),
        secret_hash,
        created_at: now(),
        expires_at,
    }
}
