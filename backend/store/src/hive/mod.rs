//! The metastore's rows. What their objects hold is not known here.

mod leases;
mod objects;
mod partitions;

use gazetteer_model::{EntityKey, Result, TenantId};

pub use self::leases::LeaseRow;
pub use self::objects::{Listed, ObjectRow};
pub use self::partitions::{Condition, PARTITION_KEYS, PartitionRow, Selection, Test};
use crate::cell::Cell;
use crate::database::Transaction;
use crate::sql::Sql;
use crate::{Rows, Store, TenantLock};

/// Only those of a transaction or of a tenant's lock can be written.
pub struct HiveRows<'a> {
    sql: Sql<'a>,
    tenant: TenantId,
}

/// Dropping it writes nothing.
pub struct HiveTransaction {
    transaction: Transaction,
    tenant: TenantId,
}

impl Store {
    pub fn hive(&self, tenant: TenantId) -> HiveRows<'_> {
        HiveRows { sql: self.read(), tenant }
    }

    pub async fn change_hive(&self, tenant: TenantId) -> Result<HiveTransaction> {
        Ok(HiveTransaction { transaction: self.writers.begin().await?, tenant })
    }
}

impl TenantLock {
    pub fn hive(&self) -> HiveRows<'_> {
        HiveRows { sql: self.sql(), tenant: self.tenant }
    }
}

impl Rows<'_> {
    /// Those of the entities that the metastore serves now.
    pub async fn served(&self, entities: &[EntityKey]) -> Result<Vec<EntityKey>> {
        let from = ("entity", "hive_object", crate::feeds::OF_ENTITY);
        self.sql
            .look_up(from, &[Cell::int(self.tenant)], crate::rows::cells(entities), |row| row.u32().map(EntityKey))
            .await
    }
}

impl HiveTransaction {
    pub fn rows(&self) -> HiveRows<'_> {
        HiveRows { sql: self.transaction.sql(), tenant: self.tenant }
    }

    pub async fn commit(self) -> Result<()> {
        self.transaction.commit().await
    }
}

impl HiveRows<'_> {
    /// `$1` is the tenant, and these follow it.
    fn with<const N: usize>(&self, cells: [Cell; N]) -> Vec<Cell> {
        [Cell::int(self.tenant)].into_iter().chain(cells).collect()
    }

    async fn delete_of(&self, table: &str, entities: &[EntityKey]) -> Result<()> {
        self.sql.delete((table, crate::feeds::OF_ENTITY), &self.with([]), crate::rows::cells(entities)).await
    }
}
