//! The catalog as a Hive Metastore: Hive's rules, for whichever door asks.

mod altering;
mod claims;
mod databases;
mod edit;
mod entities;
mod filter;
mod functions;
mod leases;
mod names;
mod partitions;
mod sight;
mod statistics;
mod tables;
pub mod values;
mod warehouse;

use std::sync::Arc;
use std::time::Duration;

use gazetteer_catalog::{Tenant, View};
use gazetteer_model::{Author, Caller, Door, EntityKey, Error, ErrorCode, Fault, Millis, Result, now};
use gazetteer_store::Store;
use gazetteer_store::hive::{HiveRows, Listed};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::altering::Alteration;
pub use self::leases::{LEASE_OF_LOCK, Lock};
pub use self::names::{Pattern, partition_spec};
pub use self::partitions::Wanted;
pub use self::statistics::{DueSums, Figures};
pub use self::tables::{Constraints, ServedTable};
pub use self::warehouse::Warehouse;

/// How often a call starts again because another changed what it had read.
const TRIES: u64 = 100;

pub struct Metastore {
    pub store: Store,
    pub warehouse: Warehouse,
    /// What follows the @ in the qualified names of new databases.
    pub cluster: String,
    /// How long a lock or a transaction outlives its last heartbeat.
    pub lease: Duration,
    pub due_sums: DueSums,
}

/// One try at one call, by one caller in one catalog.
#[derive(Clone)]
pub struct Engine {
    metastore: Arc<Metastore>,
    tenant: Arc<Tenant>,
    view: View,
    door: Door,
}

impl Metastore {
    /// For reading. What writes goes through [`retried`].
    pub async fn engine(self: &Arc<Self>, tenant: Arc<Tenant>, caller: &Caller, door: Door) -> Result<Engine> {
        Ok(Engine { metastore: self.clone(), view: tenant.view(caller).await?, tenant, door })
    }
}

/// A write reads, decides, and commits only if what it read still stands. Each try must take a new [`Engine`].
pub async fn retried<T, F: Future<Output = Result<T>>>(call: impl Fn() -> F) -> Result<T> {
    for tried in 1..TRIES {
        // A write's future is large, and each caller's would hold it.
        match Box::pin(call()).await {
            Err(error) if error.is(ErrorCode::VersionConflict) => {}
            outcome => return outcome,
        }
        tokio::time::sleep(Duration::from_millis(tried)).await;
    }
    Box::pin(call()).await
}

impl Engine {
    pub fn tenant(&self) -> &Tenant {
        &self.tenant
    }

    pub fn caller(&self) -> &Caller {
        self.view.caller()
    }

    pub fn author(&self) -> Author {
        self.caller().author(self.door, None)
    }

    fn lapsed_before(&self) -> Millis {
        now() - self.metastore.lease.as_millis() as Millis
    }

    fn rows(&self) -> HiveRows<'_> {
        self.metastore.store.hive(self.view.tenant())
    }

    fn directories(&self) -> warehouse::Directories<'_> {
        self.metastore.warehouse.of(self.view.tenant())
    }

    /// What was made after the call began is not there yet, since the view cannot judge it.
    fn sees(&self, entity: EntityKey) -> bool {
        self.view.unveiled().graph.is_live(entity) && !self.view.hides(entity)
    }

    /// By name.
    fn visible(&self, mut listed: Vec<Listed>, pattern: &Pattern) -> Vec<Listed> {
        listed.retain(|one| self.sees(one.entity) && pattern.fits(&one.name));
        listed.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        listed
    }
}

fn refusal(code: ErrorCode, message: impl Into<String>) -> Error {
    Fault::new(code, message).into()
}

/// The same refusal, for a call at which Hive tells a missing thing by another exception.
fn missing_as(code: ErrorCode) -> impl Fn(Error) -> Error {
    move |error| {
        error.map_faults(|fault| if fault.code == ErrorCode::NotFound { Fault { code, ..fault } } else { fault })
    }
}

fn seconds_now() -> i32 {
    (now() / 1_000) as i32
}

fn to_json(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("it has only text keys")
}

fn from_json<T: DeserializeOwned>(object: &str) -> Result<T> {
    serde_json::from_str(object).map_err(|cause| Error::failed("reading a stored row", cause))
}
