//! Keeps history to the length that the operator chose.

use gazetteer_model::{DAY, Millis, Result, now};
use gazetteer_store::Store;

/// In all catalogs, without loading any. Replicas may do it at once, since each step takes its catalog's lock.
pub async fn forget_history(store: &Store, kept_days: u32) -> Result<()> {
    let start = now() - Millis::from(kept_days) * DAY;
    for tenant in store.tenants_with_history_before(start).await? {
        while store.forget_history_before(tenant, start).await? {}
    }
    Ok(())
}
