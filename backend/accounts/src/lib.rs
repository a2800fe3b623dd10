//! Users, sign-in, sessions and API tokens.

mod credentials;
mod header;
mod passwords;
mod users;

use gazetteer_model::{Caller, Error, Guid, Millis, Result, UserRole};
use gazetteer_store::{Store, UserRow};
use jsonwebtoken::{DecodingKey, EncodingKey};

pub use credentials::{ApiToken, Session};
pub use header::{COOKIE, OWN_PAGE};
pub use users::{FIRST_USER, UserChange};

pub struct Accounts {
    store: Store,
    passwords: passwords::Passwords,
    signing_key: EncodingKey,
    checking_key: DecodingKey,
}

#[derive(Debug, Clone)]
pub struct User {
    pub id: Guid,
    pub name: String,
    pub role: UserRole,
    pub disabled: bool,
    pub created_at: Millis,
}

/// Someone whose credentials have just been checked.
#[derive(Debug, Clone)]
pub struct SignedIn {
    pub user: User,
    /// Absent for a password or an API token.
    pub session: Option<Guid>,
}

impl Accounts {
    pub async fn open(store: Store) -> Result<Self> {
        let secret = store.secret("session_key", rand::random::<[u8; 32]>().to_vec()).await?;
        Ok(Self {
            store,
            passwords: passwords::Passwords::new(),
            signing_key: EncodingKey::from_secret(&secret).map_err(signing_failed)?,
            checking_key: DecodingKey::from_secret(&secret).map_err(signing_failed)?,
        })
    }
}

fn signing_failed(cause: jsonwebtoken::errors::Error) -> Error {
    Error::failed("signing a session", cause)
}

impl User {
    pub fn caller(&self) -> Caller {
        Caller { name: self.name.clone(), role: self.role }
    }

    fn from_row(row: &UserRow) -> Result<Self> {
        let role = row.role.parse().map_err(|cause| Error::failed("reading a user's role", cause))?;
        Ok(Self { id: row.id, name: row.name.clone(), role, disabled: row.disabled, created_at: row.created_at })
    }
}
