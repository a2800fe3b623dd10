//! The tenants of one server. Each is loaded on first use, and unloaded when it has been idle.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use gazetteer_model::{Error, Result, TenantId};
use gazetteer_store::Store;
use tokio::sync::Notify;

use crate::vitals::{Tally, Vitals};
use crate::{Rules, Tenant, off_thread};

/// Beyond these, those that are not in use go at once, the longest idle first.
const LOADED: usize = 32;
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// It is locked while its tenant loads or unloads, since only one may have the index open.
type Slot = Arc<tokio::sync::Mutex<Option<Arc<Tenant>>>>;

pub struct Catalog {
    store: Store,
    /// Holds what can be rebuilt from the database: indexes and saved snapshots.
    folder: PathBuf,
    rules: Arc<dyn Rules>,
    /// Each with the time of its last use.
    slots: Mutex<HashMap<TenantId, (Slot, Instant)>>,
    crowded: Notify,
    tally: Arc<Tally>,
}

impl Catalog {
    pub fn new(store: Store, folder: PathBuf, rules: Arc<dyn Rules>) -> Self {
        Self { store, folder, rules, slots: Mutex::default(), crowded: Notify::new(), tally: Arc::default() }
    }

    /// Returns if the database is found to have lost writes that are in memory here. It must then be opened anew.
    pub async fn diverged(&self) {
        self.tally.diverged.cancelled().await;
    }

    /// One that is loading or unloading is left out.
    pub fn vitals(&self) -> Vitals {
        let mut vitals = self.tally.vitals();
        for held in self.slots().values().filter_map(|(slot, _)| slot.try_lock().ok()) {
            held.iter().for_each(|tenant| tenant.add_to(&mut vitals));
        }
        vitals
    }

    fn slots(&self) -> MutexGuard<'_, HashMap<TenantId, (Slot, Instant)>> {
        self.slots.lock().expect("nothing panics while it holds the slots")
    }

    fn slot(&self, id: TenantId) -> Slot {
        let mut slots = self.slots();
        if slots.len() > LOADED {
            self.crowded.notify_one();
        }
        let (slot, used) = slots.entry(id).or_insert_with(|| (Slot::default(), Instant::now()));
        *used = Instant::now();
        slot.clone()
    }

    /// It stays loaded for as long as this is held.
    pub fn tenant(&self, id: TenantId) -> BoxFuture<'_, Result<Arc<Tenant>>> {
        Box::pin(async move {
            let mut slot = self.slot(id).lock_owned().await;
            if let Some(tenant) = &*slot {
                return Ok(tenant.clone());
            }
            Ok(slot
                .insert(
                    Tenant::open(self.store.clone(), id, &self.folder, self.rules.clone(), self.tally.clone()).await?,
                )
                .clone())
        })
    }

    /// It never ends.
    pub async fn keep_unloading(self: Arc<Self>, after: Duration) {
        loop {
            drop(tokio::time::timeout(LOOK_EVERY, self.crowded.notified()).await);
            let mut by_use = Vec::from_iter(self.slots().iter().map(|(id, (slot, used))| (*used, *id, slot.clone())));
            by_use.sort_unstable_by_key(|(used, ..)| *used);
            let surplus = by_use.len().saturating_sub(LOADED);
            let idle = by_use
                .into_iter()
                .enumerate()
                .filter(|(place, (used, ..))| *place < surplus || used.elapsed() >= after);
            futures_util::future::join_all(idle.map(|(_, (_, id, slot))| self.unload(id, slot))).await;
        }
    }

    async fn unload(&self, id: TenantId, slot: Slot) {
        let Ok(mut held) = slot.try_lock_owned() else { return };
        if let Some(tenant) = held.take_if(|tenant| Arc::strong_count(tenant) == 1) {
            tenant.close().await;
        }
        // The map and this guard hold the slot. A third holder is about to load it again.
        let mut slots = self.slots();
        if held.is_none() && slots.get(&id).is_some_and(|(slot, _)| Arc::strong_count(slot) == 2) {
            slots.remove(&id);
        }
    }

    /// Removes this server's files of a tenant that has been deleted.
    pub async fn discard(&self, id: TenantId) -> Result<()> {
        if let Some(tenant) = self.slot(id).lock().await.take() {
            tenant.close().await;
        }
        let (snapshot, index) = Tenant::files(&self.folder, id);
        off_thread(move || {
            let removed = [std::fs::remove_file(snapshot), std::fs::remove_dir_all(index)];
            let failure =
                removed.into_iter().filter_map(Result::err).find(|cause| cause.kind() != std::io::ErrorKind::NotFound);
            failure.map_or(Ok(()), |cause| Err(Error::failed("removing the catalog's files", cause)))
        })
        .await
    }

    /// Finishes the waiting writes, and saves what makes the next start quick.
    pub async fn close(&self) {
        let slots = Vec::from_iter(self.slots().values().map(|(slot, _)| slot.clone()));
        for slot in slots {
            if let Some(tenant) = &*slot.lock().await {
                tenant.close().await;
            }
        }
    }
}
