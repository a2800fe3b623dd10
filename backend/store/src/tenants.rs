//! A tenant's own row: where its log stands, and the next key of each kind.

use gazetteer_model::{
    EntityKey, ErrorCode, Fault, Guid, LinkKey, Millis, PolicyId, Position, Result, TenantId, TypeId,
};

use crate::Store;
use crate::cell::{Cell, Row};
use crate::sql::Sql;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counters {
    pub next_entity: EntityKey,
    pub next_link: LinkKey,
    pub next_type: TypeId,
    pub next_policy: PolicyId,
    /// That of the last record. Clocks can be set back, and the log's times must not fall.
    pub time: Millis,
}

#[derive(Debug, Clone, Copy)]
pub struct TenantRow {
    pub head: Position,
    /// The last write that a search must see.
    pub promised: Position,
    /// The earliest that can still be read.
    pub oldest: Position,
    pub epoch: Guid,
    pub counters: Counters,
    /// The most live entities that it may hold: the lower of its own limit and its account's.
    pub entity_limit: Option<u64>,
}

impl TenantRow {
    pub(crate) async fn load(sql: &Sql<'_>, tenant: TenantId, suffix: &str) -> Result<Self> {
        let query = format!(
            "SELECT head, promised, oldest, epoch, next_entity, next_link, next_type, next_policy, time, entity_limit, \
             (SELECT entity_limit FROM account WHERE account.id = tenant.account) \
             FROM tenant WHERE id = $1 AND deleted = 0{suffix}"
        );
        let found = sql.query(&query, [Cell::int(tenant)], Self::read).await?.pop();
        found.ok_or_else(|| Fault::new(ErrorCode::NotFound, format!("there is no catalog {tenant}")).into())
    }

    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            head: Position(row.get()?),
            promised: Position(row.get()?),
            oldest: Position(row.get()?),
            epoch: row.guid()?,
            counters: Counters {
                next_entity: EntityKey(row.u32()?),
                next_link: LinkKey(row.u32()?),
                next_type: TypeId(row.u32()?),
                next_policy: PolicyId(row.u32()?),
                time: row.get()?,
            },
            entity_limit: [row.u32()?, row.u32()?].into_iter().filter(|limit| *limit > 0).min().map(u64::from),
        })
    }
}

impl Store {
    pub async fn tenant(&self, tenant: TenantId) -> Result<TenantRow> {
        TenantRow::load(&self.read(), tenant, "").await
    }
}
