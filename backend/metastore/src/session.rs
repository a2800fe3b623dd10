//! Who is at the other end of a connection, and which catalog a call means.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard};

use gazetteer_accounts::SignedIn;
use gazetteer_formats::hive::{Partition, Table};
use gazetteer_hive::{Engine, ServedTable};
use gazetteer_model::{Caller, Door, ErrorCode, Fault, Result, excerpt};

use crate::Listener;

/// What clients call the catalog when they are not told another.
const USUAL_CATALOG: &str = "hive";

#[derive(Default)]
struct State {
    /// What the client has said that its user is called.
    claimed_name: String,
    last_caller: Option<Caller>,
}

pub(crate) struct Session {
    listener: Arc<Listener>,
    address: String,
    /// It is checked at each call, so revoking it takes effect at once.
    token: Option<String>,
    state: Mutex<State>,
}

/// A thing, and what the client calls its catalog.
pub(crate) struct Within<T> {
    inner: T,
    pub catalog: Option<String>,
}

impl<T> Deref for Within<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.inner
    }
}

impl<T> Within<T> {
    pub fn shown(&self, served: &ServedTable) -> Table {
        Table { catalog: self.catalog.clone(), ..served.table() }
    }

    pub fn shown_partition(&self, partition: Partition) -> Partition {
        Partition { catalog: self.catalog.clone(), ..partition }
    }

    pub fn shown_partitions(&self, all: Vec<Partition>) -> Vec<Partition> {
        all.into_iter().map(|partition| self.shown_partition(partition)).collect()
    }
}

/// From Hive 3 on a database comes as `@catalog#name`, where no name is null, and `!` is the empty one.
pub(crate) fn split(database: &str) -> (Option<&str>, Option<&str>) {
    match database.strip_prefix('@').and_then(|rest| rest.split_once('#')) {
        Some((catalog, "")) => (Some(catalog), None),
        Some((catalog, "!")) => (Some(catalog), Some("")),
        Some((catalog, name)) => (Some(catalog), Some(name)),
        None => (None, Some(database)),
    }
}

impl Session {
    pub fn new(listener: Arc<Listener>, address: String, token: Option<String>) -> Self {
        Self { listener, address, token, state: Mutex::default() }
    }

    pub fn stranger() -> Fault {
        Fault::new(
            ErrorCode::Unauthenticated,
            "sign in with SASL PLAIN and an API token, or have the server started with --metastore-trust network",
        )
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while it holds the state")
    }

    pub fn claim(&self, name: String) {
        self.state().claimed_name = name;
    }

    async fn who(&self) -> Result<SignedIn> {
        let (accounts, claimed) = (&self.listener.accounts, self.state().claimed_name.clone());
        let who = match &self.token {
            Some(token) => accounts.check_bearer(token, &self.address).await?,
            None => {
                accounts.take_on_trust(if claimed.is_empty() { "anonymous" } else { &claimed }, &self.address).await?
            }
        };
        self.state().last_caller = Some(who.in_account().clone());
        Ok(who)
    }

    pub async fn catalog_names(&self) -> Result<Vec<String>> {
        let only = &self.listener.only_catalog;
        let open = self.listener.accounts.catalogs(&self.who().await?).await?.into_iter().map(|catalog| catalog.name);
        let others = open.filter(|name| name != USUAL_CATALOG && only.as_ref().is_none_or(|only| only == name));
        Ok([USUAL_CATALOG.to_owned()].into_iter().chain(others).collect())
    }

    pub async fn engine(&self, catalog: Option<&str>) -> Result<Within<Engine>> {
        let Listener { metastore, accounts, only_catalog, .. } = &*self.listener;
        let named = catalog.map(str::to_lowercase).filter(|name| !name.is_empty() && name != USUAL_CATALOG);
        if let Some((named, only)) = named.as_ref().zip(only_catalog.as_ref()).filter(|(named, only)| named != only) {
            let message = format!("this address serves only the catalog {only}; use another for {}", excerpt(named));
            return Err(Fault::new(ErrorCode::Forbidden, message).into());
        }
        let (_, caller) = accounts.enter(&self.who().await?, named.as_deref().or(only_catalog.as_deref())).await?;
        self.state().last_caller = Some(caller.clone());
        let inner =
            metastore.engine(self.listener.catalog.tenant(caller.tenant).await?, &caller, Door::Metastore).await?;
        Ok(Within { inner, catalog: named.or_else(|| Some(USUAL_CATALOG.into())) })
    }

    /// With the database's own name. The catalog may be named in either.
    pub async fn open<'d>(&self, catalog: &Option<String>, database: &'d str) -> Result<(Within<Engine>, &'d str)> {
        let (inside, name) = split(database);
        Ok((self.engine(inside.or(catalog.as_deref())).await?, name.unwrap_or_default()))
    }

    pub async fn table(&self, catalog: &Option<String>, database: &str, name: &str) -> Result<Within<ServedTable>> {
        let (engine, database) = self.open(catalog, database).await?;
        Ok(Within { inner: engine.table(database, name).await?, catalog: engine.catalog })
    }

    pub async fn log_denial(&self, call: &str) {
        let caller = self.state().last_caller.clone();
        if let Some(caller) = caller {
            self.listener.accounts.log_denial(&caller, format!("metastore {call}")).await;
        }
    }
}
