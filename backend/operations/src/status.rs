//! How this server stands, and which others share its database.

use std::sync::Arc;
use std::time::Duration;

use gazetteer_catalog::{Catalog, Tenant, Vitals};
use gazetteer_model::{Guid, Millis, Result, now};
use gazetteer_store::Store;
use sha2::{Digest, Sha256};

use crate::Replica;

const ANNOUNCE_EVERY: Duration = Duration::from_secs(5);
const GONE_AFTER: Millis = 20_000;
/// A balancer gives up on its probe sooner than the pool does on a connection.
const PROBE_WAIT: Duration = Duration::from_secs(3);

pub struct Status {
    store: Store,
    catalog: Arc<Catalog>,
    /// Held here, it is never unloaded.
    first: Arc<Tenant>,
    own: Replica,
    /// None if all is kept.
    pub history_days: Option<u32>,
}

pub fn resident_bytes() -> Option<u64> {
    memory_stats::memory_stats().map(|memory| memory.physical_mem as u64)
}

impl Status {
    pub fn new(
        store: Store,
        catalog: Arc<Catalog>,
        first: Arc<Tenant>,
        secret_key: &str,
        history_days: Option<u32>,
    ) -> Self {
        let own = Replica {
            id: Guid::now_v7(),
            host: gethostname::gethostname().to_string_lossy().into_owned(),
            version: env!("CARGO_PKG_VERSION").into(),
            key_mark: hex::encode(&Sha256::digest(format!("replica {}", secret_key.trim()))[..4]),
            is_ready: false,
            started_at: now(),
            heard_at: 0,
        };
        Self { store, catalog, first, own, history_days }
    }

    pub fn own(&self) -> Replica {
        Replica { is_ready: self.first.is_searchable(), heard_at: now(), ..self.own.clone() }
    }

    pub fn is_shared(&self) -> bool {
        self.store.is_shared()
    }

    pub fn vitals(&self) -> Vitals {
        self.catalog.vitals()
    }

    pub async fn database_bytes(&self) -> Result<i64> {
        self.store.bytes().await
    }

    /// None if the database does not answer soon.
    pub async fn troubled_streams(&self) -> Option<u32> {
        tokio::time::timeout(PROBE_WAIT, self.store.troubled_streams()).await.ok()?.ok()
    }

    /// Why it should be sent no requests, if so.
    pub async fn hindrance(&self) -> Option<&'static str> {
        match tokio::time::timeout(PROBE_WAIT, self.store.ping()).await {
            Ok(Ok(())) => (!self.first.is_searchable()).then_some("the search index is being built"),
            _ => Some("the database cannot be reached"),
        }
    }

    /// This one first.
    pub async fn replicas(&self) -> Result<Vec<Replica>> {
        let mut all = if self.is_shared() { self.store.replicas(now() - GONE_AFTER).await? } else { Vec::new() };
        all.retain(|replica| replica.id != self.own.id);
        all.insert(0, self.own());
        Ok(all)
    }

    /// On PostgreSQL it never ends.
    pub async fn keep_announcing(self: Arc<Self>) {
        let mut has_greeted = false;
        while self.is_shared() {
            match self.store.put_replica(&self.own()).await {
                Ok(()) if !has_greeted => has_greeted = self.greet().await.is_ok(),
                Ok(()) => {}
                Err(error) => tracing::warn!(%error, "this replica could not announce itself"),
            }
            tokio::time::sleep(ANNOUNCE_EVERY).await;
        }
    }

    async fn greet(&self) -> Result<()> {
        self.store.remove_replicas(Guid::nil(), now() - GONE_AFTER).await?;
        if let Some(other) = self.replicas().await?.iter().find(|other| other.key_mark != self.own.key_mark) {
            tracing::warn!(
                other.host,
                "another replica has another secret key, so sources' passwords and webhooks' secrets will not work on both; give all the same --secret-key"
            );
        }
        Ok(())
    }

    pub async fn leave(&self) -> Result<()> {
        if self.is_shared() { self.store.remove_replicas(self.own.id, 0).await } else { Ok(()) }
    }
}
