//! The catalogs of accounts: their names and settings, and making and deleting them.

use gazetteer_model::{AccountId, Guid, Result, TenantId, TypeId};

use crate::Store;
use crate::cell::{Cell, Row};
use crate::sql::Sql;

/// Every account has it.
pub const DEFAULT_CATALOG: &str = "default";
const CATALOG: &str = "id, name, description, open, entity_limit, request_limit";
/// Every table with rows of one tenant but the security log, each before those that it refers to.
const TABLES: [&str; 36] = [
    "log",
    "type",
    "entity",
    "name",
    "link",
    "tag",
    "aspect",
    "policy",
    "tag_move",
    "purged",
    "saved_search",
    "visit",
    "source_run",
    "source",
    "usage",
    "feed_subject",
    "job_run",
    "data_check",
    "column_statistics",
    "tag_rules",
    "dismissed_suggestion",
    "follow",
    "notice",
    "follower",
    "stream",
    "dead_letter",
    "webhook",
    "import",
    "hive_object",
    "hive_function",
    "hive_descriptor",
    "hive_partition",
    "hive_claim",
    "hive_lease",
    "hive_lease_counter",
    "credential",
];

/// `None` is no limit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Limits {
    pub entities: Option<u32>,
    /// In a second, to each server.
    pub requests: Option<u32>,
}

impl Limits {
    pub(crate) fn cells(self) -> [Cell; 2] {
        [self.entities, self.requests].map(|limit| Cell::int(limit.unwrap_or(0)))
    }

    pub(crate) fn read(row: &mut Row) -> Result<Self> {
        Ok(Self { entities: row.limit()?, requests: row.limit()? })
    }
}

#[derive(Debug, Clone)]
pub struct CatalogRow {
    pub id: TenantId,
    pub name: String,
    pub description: String,
    pub is_open: bool,
    pub limits: Limits,
}

fn catalog(row: &mut Row) -> Result<CatalogRow> {
    Ok(CatalogRow {
        id: TenantId(row.u32()?),
        name: row.get()?,
        description: row.get()?,
        is_open: row.flag()?,
        limits: Limits::read(row)?,
    })
}

/// None if the name is taken. The row's own id is not used.
pub(crate) async fn insert(sql: &Sql<'_>, account: AccountId, new: &CatalogRow) -> Result<Option<TenantId>> {
    // The first account's row is the lock under which ids are given.
    sql.execute("UPDATE account SET version = version WHERE id = 1", []).await?;
    let insert = "INSERT INTO tenant (id, account, name, description, open, epoch, next_type, entity_limit, request_limit, \
                  head, promised, oldest, next_entity, next_link, time) \
                  VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM tenant), $1, $2, $3, $4, $5, $6, $7, $8, 0, 0, 0, 1, 1, 0) \
                  ON CONFLICT DO NOTHING RETURNING id";
    let cells = [
        Cell::int(account),
        new.name.as_str().into(),
        new.description.as_str().into(),
        Cell::int(new.is_open),
        Guid::now_v7().into(),
        Cell::int(TypeId::FIRST_CUSTOM),
    ];
    Ok(sql.query(insert, cells.into_iter().chain(new.limits.cells()), |row| row.u32().map(TenantId)).await?.pop())
}

impl CatalogRow {
    pub(crate) fn first() -> Self {
        Self {
            id: TenantId::FIRST,
            name: DEFAULT_CATALOG.into(),
            description: String::new(),
            is_open: true,
            limits: Limits::default(),
        }
    }
}

impl Store {
    /// None if the name is taken. The row's own id is not used.
    pub async fn add_catalog(&self, account: AccountId, new: &CatalogRow) -> Result<Option<TenantId>> {
        let change = self.change_account(account).await?;
        let id = insert(&change.sql(), account, new).await?;
        change.commit().await.map(|()| id)
    }

    pub async fn update_catalog(&self, account: AccountId, row: &CatalogRow) -> Result<()> {
        let change = self.change_account(account).await?;
        let sql = "UPDATE tenant SET description = $2, open = $3, entity_limit = $4, request_limit = $5 WHERE id = $1";
        let cells = [Cell::int(row.id), row.description.as_str().into(), Cell::int(row.is_open)];
        change.sql().execute(sql, cells.into_iter().chain(row.limits.cells())).await?;
        change.commit().await
    }

    /// Erases all that it holds, and the tokens that are only for it. Its name becomes free.
    pub async fn remove_catalog(&self, account: AccountId, id: TenantId) -> Result<()> {
        let change = self.change_account(account).await?;
        let tombstone = "UPDATE tenant SET deleted = 1, description = '', name = $2 WHERE id = $1";
        change.sql().execute(tombstone, [Cell::int(id), format!("#{id}").as_str().into()]).await?;
        for table in TABLES {
            change.sql().execute(&format!("DELETE FROM {table} WHERE tenant = $1"), [Cell::int(id)]).await?;
        }
        change.commit().await
    }

    /// Oldest first.
    pub async fn catalogs(&self, account: AccountId) -> Result<Vec<CatalogRow>> {
        self.read()
            .query(
                &format!("SELECT {CATALOG} FROM tenant WHERE account = $1 AND deleted = 0 ORDER BY id"),
                [Cell::int(account)],
                catalog,
            )
            .await
    }

    pub async fn catalog_count(&self, account: AccountId) -> Result<u32> {
        let sql = "SELECT COUNT(*) FROM tenant WHERE account = $1 AND deleted = 0";
        Ok(self.read().query(sql, [Cell::int(account)], Row::u32).await?.pop().unwrap_or(0))
    }

    pub async fn catalog_named(&self, account: AccountId, name: &str) -> Result<Option<CatalogRow>> {
        let sql = format!("SELECT {CATALOG} FROM tenant WHERE account = $1 AND name = $2 AND deleted = 0");
        Ok(self.read().query(&sql, [Cell::int(account), name.into()], catalog).await?.pop())
    }

    pub async fn catalog(&self, id: TenantId) -> Result<Option<CatalogRow>> {
        Ok(self
            .read()
            .query(&format!("SELECT {CATALOG} FROM tenant WHERE id = $1 AND deleted = 0"), [Cell::int(id)], catalog)
            .await?
            .pop())
    }
}
