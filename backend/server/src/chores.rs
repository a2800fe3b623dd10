//! What a server does by itself from time to time.

use std::time::Duration;

use gazetteer_ingest::Imports;
use gazetteer_operations::forget_history;
use gazetteer_store::Store;

const RELEASE_EVERY: Duration = Duration::from_secs(3);
const FORGET_EVERY: Duration = Duration::from_secs(60 * 60);

pub async fn keep_releasing_memory(store: Store) {
    let mut written = 0;
    loop {
        tokio::time::sleep(RELEASE_EVERY).await;
        match store.release_idle_cache(written).await {
            Ok(so_far) => written = so_far,
            Err(error) => tracing::warn!(%error, "the database's cache could not be emptied"),
        }
        gazetteer_allocator::release_free_memory();
    }
}

pub async fn keep_forgetting(store: Store, imports: Imports, history_days: Option<u32>) {
    loop {
        if let Err(error) = imports.forget_old().await {
            tracing::warn!(%error, "the reports of old imports were not cleared");
        }
        if let Some(days) = history_days
            && let Err(error) = forget_history(&store, days).await
        {
            tracing::warn!(%error, "old history was not cleared");
        }
        tokio::time::sleep(FORGET_EVERY).await;
    }
}
