//! A tenant's own row: where its log stands, and the next key of each kind.

use gazetteer_model::{EntityKey, ErrorCode, Fault, Guid, LinkKey, Millis, Position, Result, TenantId, TypeId};

use crate::Store;
use crate::sql::{Cell, Row, Sql};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counters {
    pub next_entity: EntityKey,
    pub next_link: LinkKey,
    pub next_type: TypeId,
    /// That of the last record. Clocks can be set back, and the log's times must not fall.
    pub time: Millis,
}

#[derive(Debug, Clone, Copy)]
pub struct TenantRow {
    pub head: Position,
    /// The last write that a search must see.
    pub promised: Position,
    pub epoch: Guid,
    pub counters: Counters,
}

impl TenantRow {
    pub(crate) async fn load(sql: &Sql<'_>, tenant: TenantId, suffix: &str) -> Result<Self> {
        let query = format!(
            "SELECT head, promised, epoch, next_entity, next_link, next_type, time FROM tenant WHERE id = $1{suffix}"
        );
        let found = sql.query(&query, [Cell::int(tenant)], Self::read).await?.pop();
        found.ok_or_else(|| Fault::new(ErrorCode::NotFound, format!("there is no catalog {tenant}")).into())
    }

    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            head: Position(row.get()?),
            promised: Position(row.get()?),
            epoch: row.guid()?,
            counters: Counters {
                next_entity: EntityKey(row.u32()?),
                next_link: LinkKey(row.u32()?),
                next_type: TypeId(row.u32()?),
                time: row.get()?,
            },
        })
    }
}

impl Store {
    /// Makes the tenant, empty, unless it is there.
    pub async fn ensure_tenant(&self, tenant: TenantId, name: &str) -> Result<()> {
        let sql = "INSERT INTO tenant (id, account, name, head, promised, oldest, epoch, next_entity, next_link, next_type, time) \
                   VALUES ($1, 1, $2, 0, 0, 0, $3, 1, 1, $4, 0) ON CONFLICT DO NOTHING";
        let cells = [Cell::int(tenant), name.into(), Guid::now_v7().into(), Cell::int(TypeId::FIRST_CUSTOM)];
        self.write().execute(sql, cells).await.map(drop)
    }

    pub async fn tenant(&self, tenant: TenantId) -> Result<TenantRow> {
        TenantRow::load(&self.read(), tenant, "").await
    }
}
