//! The pages that users open. A user counts once a day for each.

use gazetteer_model::{DAY, EntityKey, Guid, Millis, Result, TenantId, now};

use crate::Activity;

pub const KEPT_DAYS: usize = 90;
/// Enough that a list is still full without those that have been deleted since.
const LISTED: i64 = 1_000;

impl Activity {
    pub async fn record_visit(&self, tenant: TenantId, visitor: Guid, entity: EntityKey) -> Result<()> {
        let time = now();
        self.store.put_visit(tenant, visitor, entity, time / DAY, time).await?;
        self.store.remove_visits_before(tenant, time / DAY - KEPT_DAYS as i64).await
    }

    /// Latest first.
    pub async fn last_visits(&self, tenant: TenantId, visitor: Guid) -> Result<Vec<(EntityKey, Millis)>> {
        self.store.last_visits(tenant, visitor, LISTED).await
    }

    /// All that anyone opened over so many days in UTC, today included.
    pub async fn visited(&self, tenant: TenantId, days: usize) -> Result<Vec<EntityKey>> {
        self.store.visited_since(tenant, now() / DAY + 1 - days as i64).await
    }

    /// Over so many days in UTC, today included, greatest count first.
    pub async fn most_visited(&self, tenant: TenantId, days: usize) -> Result<Vec<(EntityKey, i64)>> {
        self.store.visit_counts(tenant, now() / DAY + 1 - days as i64, LISTED).await
    }
}
