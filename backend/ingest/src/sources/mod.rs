//! The sources that the server crawls by itself.

mod guard;
mod look_up;
mod runs;
mod schedule;
mod scheduler;
mod secrets;

use std::sync::Arc;

use gazetteer_catalog::Catalog;
use gazetteer_model::{Caller, Error, ErrorCode, Fault, Guid, Language, Result, TenantId, excerpt, now, say};
use gazetteer_sources::{Address, Listing, Place, Scope};
pub use gazetteer_store::RunState;
use gazetteer_store::{SourceRow, Store};
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

pub use self::guard::{Guard, is_among_hosts};
pub use self::look_up::LiveTable;
pub use self::runs::{KEPT_RUNS, Run, RunReport};
pub use self::schedule::Schedule;
pub use self::secrets::Secrets;
use crate::crawl::check_name;

const SOURCES: usize = 1_000;
const CHOSEN_SCHEMAS: usize = 10_000;
const PASSWORD_BYTES: usize = 16 << 10;

pub struct Sources {
    store: Store,
    catalog: Arc<Catalog>,
    guard: Guard,
    secrets: Secrets,
    wake: Notify,
}

/// All of a source but its password. It is stored as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Definition {
    pub address: String,
    /// One of the operator's secrets.
    pub password_from: Option<String>,
    /// All, if it is empty.
    pub schemas: Vec<String>,
    pub profile: bool,
    pub schedule: Option<Schedule>,
    /// That of whoever saved it last, for the messages of its runs.
    pub language: Language,
}

pub struct Source {
    pub row: SourceRow,
    pub definition: Definition,
}

impl TryFrom<SourceRow> for Source {
    type Error = Error;

    fn try_from(row: SourceRow) -> Result<Self> {
        Ok(Self {
            definition: serde_json::from_str(&row.definition)
                .map_err(|cause| Error::failed("reading a source", cause))?,
            row,
        })
    }
}

fn invalid(field: &str, message: impl Into<String>) -> Fault {
    Fault::new(ErrorCode::InvalidValue, message).under(field)
}

impl Sources {
    pub fn new(store: Store, catalog: Arc<Catalog>, guard: Guard, secrets: Secrets) -> Self {
        Self { store, catalog, guard, secrets, wake: Notify::new() }
    }

    /// The names that a source's `password_from` may have.
    pub fn secret_names(&self, caller: &Caller) -> Result<&[String]> {
        caller.administers()?;
        Ok(if caller.operates().is_ok() { &self.secrets.allowed } else { &[] })
    }

    /// By name.
    pub async fn all(&self, tenant: TenantId, caller: &Caller) -> Result<Vec<Source>> {
        caller.administers()?;
        self.store.sources(tenant).await?.into_iter().map(Source::try_from).collect()
    }

    pub async fn find(&self, tenant: TenantId, caller: &Caller, id: Guid) -> Result<Option<Source>> {
        caller.administers()?;
        self.store.source(tenant, id).await?.map(Source::try_from).transpose()
    }

    pub async fn require(&self, tenant: TenantId, caller: &Caller, id: Guid) -> Result<Source> {
        let found = self.find(tenant, caller, id).await?;
        Ok(found.ok_or_else(|| Fault::new(ErrorCode::NotFound, say!("there is no source with id {id}")).under("id"))?)
    }

    /// The address with its password, if the operator allows it.
    fn address_of(&self, source: &Source) -> Result<Address> {
        let mut address = Address::parse(&source.definition.address)?;
        self.guard.check(&address)?;
        address.password = match &source.definition.password_from {
            Some(name) => Some(self.secrets.named(name)?),
            None => self.secrets.open(&source.row.secret, &address)?,
        };
        Ok(address)
    }

    /// The address with the password that was given, or else with the one that `old` has for the same place.
    fn checked(
        &self,
        caller: &Caller,
        definition: &mut Definition,
        password: Option<String>,
        old: Option<&Source>,
    ) -> Result<Address> {
        let mut address = Address::parse(&definition.address).map_err(|fault| fault.under("address"))?;
        // The server's own files, secrets and network are not every account's.
        let is_unguarded = |place: &Place| !matches!(place, Place::Host { .. }) || self.guard.hosts.is_empty();
        if definition.password_from.is_some() || address.places.iter().any(is_unguarded) {
            let message = say!(
                "this account's sources may name only the hosts in the server's --source-hosts, with a password of their own; ask its operator"
            );
            caller.operates().map_err(|_| invalid("address", message))?;
        }
        self.guard.check(&address).map_err(|fault| fault.under("address"))?;
        if definition.schemas.len() > CHOSEN_SCHEMAS {
            return Err(Fault::over_limit(say!("the number of schemas"), definition.schemas.len(), CHOSEN_SCHEMAS)
                .under("schemas")
                .into());
        }
        address.check_choice(&definition.schemas).map_err(|fault| fault.under("schemas"))?;
        (definition.address, definition.language) = (address.to_string(), Language::current());
        let stored = old.filter(|old| !old.row.secret.is_empty());
        address.password = match (password.or(address.password.take()), &definition.password_from, stored) {
            (Some(_), Some(_), _) => {
                return Err(invalid("password", say!("give a password or the name of a secret, and not both")).into());
            }
            (Some(given), None, _) if given.len() > PASSWORD_BYTES => {
                return Err(Fault::over_limit(say!("the password's size in bytes"), given.len(), PASSWORD_BYTES)
                    .under("password")
                    .into());
            }
            (Some(given), None, _) => Some(given).filter(|given| !given.is_empty()),
            (None, Some(name), _) => Some(self.secrets.named(name).map_err(|fault| fault.under("passwordFrom"))?),
            // Or an administrator could learn it by pointing the source at a server of their own.
            (None, None, Some(old)) if Address::parse(&old.definition.address)?.places != address.places => {
                return Err(invalid("password", say!("the host has changed, so give the password again")).into());
            }
            (None, None, Some(old)) => self.secrets.open(&old.row.secret, &address)?,
            (None, None, None) => None,
        };
        Ok(address)
    }

    /// Connects, and lists the schemas. `id` lends a stored source's password.
    pub async fn test(
        &self,
        tenant: TenantId,
        caller: &Caller,
        id: Option<Guid>,
        mut definition: Definition,
        password: Option<String>,
    ) -> Result<Listing> {
        caller.administers()?;
        let old = match id {
            Some(id) => Some(self.require(tenant, caller, id).await?),
            None => None,
        };
        let address = self.checked(caller, &mut definition, password, old.as_ref())?;
        // Whatever the cause, it is for the caller to mend.
        Ok(gazetteer_sources::list(&address, &Scope::Names).await.map_err(|fault| invalid("address", fault.message))?)
    }

    pub async fn create(
        &self,
        tenant: TenantId,
        caller: &Caller,
        name: String,
        definition: Definition,
        password: Option<String>,
    ) -> Result<Source> {
        let count = self.all(tenant, caller).await?.len() + 1;
        if count > SOURCES {
            return Err(Fault::over_limit(say!("the number of sources"), count, SOURCES).into());
        }
        check_name(&name).map_err(|fault| fault.under("name"))?;
        let row = SourceRow {
            tenant,
            id: Guid::now_v7(),
            name,
            definition: String::new(),
            secret: Vec::new(),
            next_at: None,
        };
        self.save(caller, row, definition, password, None).await
    }

    pub async fn update(
        &self,
        tenant: TenantId,
        caller: &Caller,
        id: Guid,
        definition: Definition,
        password: Option<String>,
    ) -> Result<Source> {
        let old = self.require(tenant, caller, id).await?;
        self.save(caller, old.row.clone(), definition, password, Some(&old)).await
    }

    async fn save(
        &self,
        caller: &Caller,
        mut row: SourceRow,
        mut definition: Definition,
        password: Option<String>,
        old: Option<&Source>,
    ) -> Result<Source> {
        let address = self.checked(caller, &mut definition, password, old).map_err(|error| error.under("source"))?;
        let next = definition.schedule.as_ref().map(|schedule| schedule.next_after(now())).transpose();
        row.next_at = next.map_err(|fault| fault.under("schedule").under("source"))?;
        row.secret = if definition.password_from.is_some() { Vec::new() } else { self.secrets.seal(&address)? };
        row.definition = serde_json::to_string(&definition).expect("it has only text keys");
        if !self.store.put_source(&row, old.is_none()).await? {
            let message = say!("there is a source \"{}\"; choose another name", excerpt(&row.name));
            return Err(Fault::new(ErrorCode::AlreadyExists, message).under("name").into());
        }
        Ok(Source { row, definition })
    }

    /// What it found stays in the catalog.
    pub async fn delete(&self, tenant: TenantId, caller: &Caller, id: Guid) -> Result<()> {
        self.require(tenant, caller, id).await?;
        self.store.remove_source(tenant, id).await
    }
}
