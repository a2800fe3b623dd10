//! What is measured of entities: when their data was written and read, and the statistics of columns.

use gazetteer_model::{ColumnStatistics, EntityKey, Millis, Result, TenantId, ValueKind};

use crate::Store;
use crate::cell::{Cell, Row, damaged};
use crate::feeds::OF_ENTITY;
use crate::rows::cells;
use crate::sql::Sql;

const USAGE: &str = "entity, written_at, read_at, watched_since, writes, reads";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Usage {
    pub written_at: Option<Millis>,
    pub read_at: Option<Millis>,
    /// Any write since then would have been noticed.
    pub watched_since: Option<Millis>,
    /// A source's own counters, as last seen.
    pub writes: Option<i64>,
    pub reads: Option<i64>,
}

impl Usage {
    /// The time after which it is known not to have been written.
    pub fn unwritten_since(&self) -> Option<Millis> {
        self.written_at.max(self.watched_since)
    }
}

fn usage(row: &mut Row) -> Result<(EntityKey, Usage)> {
    let key = EntityKey(row.u32()?);
    let mut above = |none: i64| row.get::<i64>().map(|number| (number > none).then_some(number));
    Ok((
        key,
        Usage {
            written_at: above(0)?,
            read_at: above(0)?,
            watched_since: above(0)?,
            writes: above(-1)?,
            reads: above(-1)?,
        },
    ))
}

pub(crate) async fn put_statistics(
    sql: &Sql<'_>,
    tenant: TenantId,
    all: Vec<(EntityKey, Millis, &ColumnStatistics)>,
) -> Result<()> {
    let row = |(key, at, figures): (EntityKey, Millis, &ColumnStatistics)| {
        let json = serde_json::to_string(figures).expect("it has only text keys");
        vec![Cell::int(key), at.into(), figures.looks_like.map_or("", <&str>::from).into(), json.as_str().into()]
    };
    let rows = all.into_iter().map(row).collect();
    sql.upsert(tenant, "column_statistics", ("entity, measured_at, looks_like, figures", 1), rows).await
}

impl Store {
    pub async fn usage(&self, tenant: TenantId, entities: &[EntityKey]) -> Result<Vec<(EntityKey, Usage)>> {
        self.read().look_up((USAGE, "usage", OF_ENTITY), &[Cell::int(tenant)], cells(entities), usage).await
    }

    /// At most one for each entity.
    pub async fn put_usage(&self, tenant: TenantId, all: Vec<(EntityKey, Usage)>) -> Result<()> {
        let row = |(key, Usage { written_at, read_at, watched_since, writes, reads })| {
            let times = [written_at, read_at, watched_since].map(Option::unwrap_or_default);
            [i64::from(key)]
                .into_iter()
                .chain(times)
                .chain([writes, reads].map(|count| count.unwrap_or(-1)))
                .map(Cell::Int)
                .collect()
        };
        self.write().upsert(tenant, "usage", (USAGE, 1), all.into_iter().map(row).collect()).await
    }

    /// Each with the time at which it was measured.
    pub async fn statistics(
        &self,
        tenant: TenantId,
        columns: &[EntityKey],
    ) -> Result<Vec<(EntityKey, (Millis, ColumnStatistics))>> {
        let read = |row: &mut Row| {
            Ok((EntityKey(row.u32()?), (row.get()?, serde_json::from_str(&row.get::<String>()?).map_err(damaged)?)))
        };
        let query = ("entity, measured_at, figures", "column_statistics", OF_ENTITY);
        self.read().look_up(query, &[Cell::int(tenant)], cells(columns), read).await
    }

    /// At most one for each column.
    pub async fn put_statistics(
        &self,
        tenant: TenantId,
        at: Millis,
        all: Vec<(EntityKey, &ColumnStatistics)>,
    ) -> Result<()> {
        put_statistics(&self.write(), tenant, all.into_iter().map(|(key, figures)| (key, at, figures)).collect()).await
    }

    pub async fn personal_columns(&self, tenant: TenantId) -> Result<Vec<(EntityKey, ValueKind)>> {
        let sql = "SELECT entity, looks_like FROM column_statistics WHERE tenant = $1 AND looks_like <> ''";
        let read = |row: &mut Row| Ok((EntityKey(row.u32()?), row.get::<String>()?.parse().map_err(damaged)?));
        self.read().query(sql, [Cell::int(tenant)], read).await
    }
}
