//! The tenants of one server.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use gazetteer_model::{Result, TenantId};
use gazetteer_store::Store;
use tokio::sync::Mutex;

use crate::{Rules, Tenant};

const DEFAULT_TENANT: TenantId = TenantId(1);

pub struct Catalog {
    store: Store,
    /// Holds what can be rebuilt from the database: indexes and saved snapshots.
    folder: PathBuf,
    rules: Arc<dyn Rules>,
    open: Mutex<HashMap<TenantId, Arc<Tenant>>>,
}

impl Catalog {
    pub async fn open(store: Store, folder: PathBuf, rules: Arc<dyn Rules>) -> Result<Self> {
        store.ensure_tenant(DEFAULT_TENANT, "default").await?;
        Ok(Self { store, folder, rules, open: Mutex::default() })
    }

    pub async fn default_tenant(&self) -> Result<Arc<Tenant>> {
        self.tenant(DEFAULT_TENANT).await
    }

    /// Loads the tenant on first use.
    pub async fn tenant(&self, id: TenantId) -> Result<Arc<Tenant>> {
        let mut open = self.open.lock().await;
        if let Some(tenant) = open.get(&id) {
            return Ok(tenant.clone());
        }
        let tenant = Tenant::open(self.store.clone(), id, &self.folder, self.rules.clone()).await?;
        open.insert(id, tenant.clone());
        Ok(tenant)
    }

    /// Finishes the waiting writes, and saves what makes the next start quick.
    pub async fn close(&self) {
        for (_, tenant) in self.open.lock().await.drain() {
            tenant.close().await;
        }
    }
}
