//! Accounts and their users, roles, groups, workspaces and catalogs; signing in; and who may enter which catalog.

mod accounts;
mod catalogs;
mod credentials;
mod directory;
mod entry;
mod header;
mod listings;
mod passwords;
mod providers;
mod security_log;
mod sessions;
mod sign_in;
mod tokens;
mod trust;
mod users;

use std::collections::BTreeSet;
use std::sync::Arc;

use gazetteer_model::{AccountId, Actions, Caller, Error, Guid, Millis, Result, TenantId};
pub use gazetteer_store::{AccountRow, CatalogRow, DEFAULT_CATALOG, Limits, Provider, SecurityFilter};
use gazetteer_store::{Store, UserRow};
use jsonwebtoken::{DecodingKey, EncodingKey};

pub use directory::{ADMINISTRATOR, Directory, Group, Mapping, Role, Workspace};
pub use header::{CATALOG_HEADER, COOKIE, OWN_PAGE, PEER_HEADER, address_of, catalog_of};
pub use providers::{Departure, Providers};
pub use sessions::Session;
pub use tokens::{ApiToken, NewToken};
pub use users::{FIRST_USER, UserChange};

pub struct Accounts {
    store: Store,
    passwords: passwords::Passwords,
    providers: Providers,
    throttle: sign_in::Throttle,
    directories: directory::Directories,
    rates: entry::Rates,
    repeats: security_log::Repeats,
    signing_key: EncodingKey,
    checking_key: DecodingKey,
}

#[derive(Debug, Clone)]
pub struct User {
    pub id: Guid,
    pub account: AccountId,
    pub name: String,
    pub roles: BTreeSet<String>,
    pub groups: BTreeSet<String>,
    pub provided_groups: BTreeSet<String>,
    pub provider: Provider,
    pub disabled: bool,
    pub created_at: Millis,
}

/// What a request showed to say who sends it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Proof {
    Password,
    Session(Guid),
    /// Ours, or a provider's.
    Token {
        scopes: Option<Actions>,
        catalog: Option<TenantId>,
    },
}

/// Someone whose credentials have just been checked.
#[derive(Clone)]
pub struct SignedIn {
    pub user: User,
    pub proof: Proof,
    pub directory: Arc<Directory>,
    /// As they are in their account, outside any catalog.
    caller: Caller,
}

impl Accounts {
    pub async fn open(store: Store, providers: Providers) -> Result<Self> {
        let secret = store.secret("session_key", rand::random::<[u8; 32]>().to_vec()).await?;
        Ok(Self {
            store,
            passwords: passwords::Passwords::new(),
            providers,
            throttle: Default::default(),
            directories: Default::default(),
            rates: Default::default(),
            repeats: Default::default(),
            signing_key: EncodingKey::from_secret(&secret).map_err(signing_failed)?,
            checking_key: DecodingKey::from_secret(&secret).map_err(signing_failed)?,
        })
    }
}

fn signing_failed(cause: jsonwebtoken::errors::Error) -> Error {
    Error::failed("signing a session", cause)
}

impl From<UserRow> for User {
    fn from(
        UserRow { id, account, name, roles, groups, provided_groups, provider, disabled, created_at, .. }: UserRow,
    ) -> Self {
        Self { id, account, name, roles, groups, provided_groups, provider, disabled, created_at }
    }
}
