//! Snapshots of earlier positions. Each is made by rewinding the present one, so every read works on it unchanged.

use std::sync::Arc;
use std::time::Duration;

use gazetteer_graph::Snapshot;
use gazetteer_model::{Position, Result, TenantId};
use gazetteer_store::Store;
use moka::sync::Cache;
use tokio::sync::Mutex;

use crate::{catch_up, off_thread};

const KEPT: u64 = 4;
const KEPT_FOR: Duration = Duration::from_secs(300);

pub(crate) struct Past {
    /// By position, and by the number of purges since: a purge changes the past too.
    kept: Cache<(Position, u64), Arc<Snapshot>>,
    /// A rewind may take as much memory as the present snapshot does.
    one_at_a_time: Arc<Mutex<()>>,
}

impl Default for Past {
    fn default() -> Self {
        Self { kept: Cache::builder().max_capacity(KEPT).time_to_idle(KEPT_FOR).build(), one_at_a_time: Arc::default() }
    }
}

impl Past {
    pub async fn snapshot_at(
        &self,
        store: &Store,
        id: TenantId,
        present: Arc<Snapshot>,
        position: Position,
    ) -> Result<Arc<Snapshot>> {
        if position >= present.position {
            return Ok(present);
        }
        let key = (position, present.graph.purges());
        if let Some(kept) = self.kept.get(&key) {
            return Ok(kept);
        }
        let turn = self.one_at_a_time.clone().lock_owned().await;
        let (cache, store) = (self.kept.clone(), store.clone());
        let rewind = async move {
            let _turn = turn;
            if let Some(kept) = cache.get(&key) {
                return Ok(kept);
            }
            let touched = store.rows(id, present.position).touched_since(position).await?;
            let counters = store.tenant(id).await?.counters;
            let snapshot = catch_up::rewind(&present, &store.rows(id, position), &touched, counters).await?;
            cache.insert(key, snapshot.clone());
            Ok(snapshot)
        };
        off_thread(move || tokio::runtime::Handle::current().block_on(rewind)).await
    }
}
