//! Saved searches, and the pages that users have opened.

use gazetteer_model::{EntityKey, Guid, Millis, Result, TenantId};

use crate::Store;
use crate::cell::{Cell, Row};

#[derive(Debug, Clone)]
pub struct SavedSearchRow {
    pub id: Guid,
    pub holder: Guid,
    pub holder_name: String,
    pub name: String,
    pub shared: bool,
    pub definition: String,
    pub updated_at: Millis,
}

fn saved_search(row: &mut Row) -> Result<SavedSearchRow> {
    Ok(SavedSearchRow {
        id: row.guid()?,
        holder: row.guid()?,
        holder_name: row.get()?,
        name: row.get()?,
        shared: row.flag()?,
        definition: row.get()?,
        updated_at: row.get()?,
    })
}

impl Store {
    /// The user's own, and those that others share.
    pub async fn saved_searches(&self, tenant: TenantId, reader: Guid) -> Result<Vec<SavedSearchRow>> {
        let sql = "SELECT s.id, s.holder, u.name, s.name, s.shared, s.definition, s.updated_at FROM saved_search s \
                   JOIN account_user u ON u.id = s.holder WHERE s.tenant = $1 AND (s.holder = $2 OR s.shared = 1)";
        self.read().query(sql, [Cell::int(tenant), reader.into()], saved_search).await
    }

    /// Adds it, or replaces the one with its id. False if its holder has another of that name.
    pub async fn put_saved_search(&self, tenant: TenantId, new: &SavedSearchRow, is_new: bool) -> Result<bool> {
        let sql = match is_new {
            true => {
                "INSERT INTO saved_search (tenant, id, holder, name, shared, definition, updated_at) \
                 VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING"
            }
            false => {
                "UPDATE saved_search SET name = $4, shared = $5, definition = $6, updated_at = $7 \
                 WHERE tenant = $1 AND id = $2 AND NOT EXISTS \
                 (SELECT 1 FROM saved_search WHERE tenant = $1 AND holder = $3 AND name = $4 AND id <> $2)"
            }
        };
        let cells = [
            Cell::int(tenant),
            new.id.into(),
            new.holder.into(),
            new.name.as_str().into(),
            Cell::int(new.shared),
            new.definition.as_str().into(),
            new.updated_at.into(),
        ];
        Ok(self.write().execute(sql, cells).await? == 1)
    }

    pub async fn remove_saved_search(&self, tenant: TenantId, id: Guid) -> Result<()> {
        let sql = "DELETE FROM saved_search WHERE tenant = $1 AND id = $2";
        self.write().execute(sql, [Cell::int(tenant), id.into()]).await.map(drop)
    }

    pub async fn put_visit(
        &self,
        tenant: TenantId,
        visitor: Guid,
        entity: EntityKey,
        day: i64,
        at: Millis,
    ) -> Result<()> {
        let sql = "INSERT INTO visit (tenant, visitor, day, entity, last_at) VALUES ($1, $2, $3, $4, $5) \
                   ON CONFLICT (tenant, visitor, day, entity) DO UPDATE SET last_at = $5";
        self.write()
            .execute(sql, [Cell::int(tenant), visitor.into(), day.into(), Cell::int(entity), at.into()])
            .await
            .map(drop)
    }

    pub async fn remove_visits_before(&self, tenant: TenantId, day: i64) -> Result<()> {
        self.write()
            .execute("DELETE FROM visit WHERE tenant = $1 AND day < $2", [Cell::int(tenant), day.into()])
            .await
            .map(drop)
    }

    /// Latest first, each with its time.
    pub async fn last_visits(&self, tenant: TenantId, visitor: Guid, most: i64) -> Result<Vec<(EntityKey, Millis)>> {
        let sql = "SELECT entity, MAX(last_at) AS latest FROM visit WHERE tenant = $1 AND visitor = $2 \
                   GROUP BY entity ORDER BY latest DESC, entity LIMIT $3";
        self.read()
            .query(sql, [Cell::int(tenant), visitor.into(), most.into()], |row| Ok((EntityKey(row.u32()?), row.get()?)))
            .await
    }

    pub async fn visited_since(&self, tenant: TenantId, first_day: i64) -> Result<Vec<EntityKey>> {
        let sql = "SELECT DISTINCT entity FROM visit WHERE tenant = $1 AND day >= $2";
        self.read().query(sql, [Cell::int(tenant), first_day.into()], |row| row.u32().map(EntityKey)).await
    }

    /// Greatest count first.
    pub async fn visit_counts(&self, tenant: TenantId, first_day: i64, most: i64) -> Result<Vec<(EntityKey, i64)>> {
        let sql = "SELECT entity, COUNT(*) AS visits FROM visit WHERE tenant = $1 AND day >= $2 \
                   GROUP BY entity ORDER BY visits DESC, MAX(last_at) DESC, entity LIMIT $3";
        self.read()
            .query(sql, [Cell::int(tenant), first_day.into(), most.into()], |row| {
                Ok((EntityKey(row.u32()?), row.get()?))
            })
            .await
    }
}
