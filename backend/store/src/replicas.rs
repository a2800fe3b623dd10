//! The servers that share the database, and what is true of the database as a whole.

use gazetteer_model::{Guid, Millis, Result, TenantId};

use crate::Store;
use crate::cell::{Cell, Row};

const REPLICA: &str = "id, host, version, key_mark, ready, started_at, heard_at";

#[derive(Debug, Clone)]
pub struct ReplicaRow {
    pub id: Guid,
    pub host: String,
    pub version: String,
    pub key_mark: String,
    pub is_ready: bool,
    pub started_at: Millis,
    pub heard_at: Millis,
}

impl Store {
    pub async fn put_replica(&self, row: &ReplicaRow) -> Result<()> {
        let sql = format!(
            "INSERT INTO replica ({REPLICA}) VALUES ($1, $2, $3, $4, $5, $6, $7) \
             ON CONFLICT (id) DO UPDATE SET ready = $5, heard_at = $7"
        );
        let texts = [&row.host, &row.version, &row.key_mark].map(|text| text.as_str().into());
        let numbers = [row.is_ready.into(), row.started_at, row.heard_at].map(Cell::Int);
        self.write().execute(&sql, [row.id.into()].into_iter().chain(texts).chain(numbers)).await.map(drop)
    }

    /// That one, and those that have been silent since `before`.
    pub async fn remove_replicas(&self, id: Guid, before: Millis) -> Result<()> {
        self.write()
            .execute("DELETE FROM replica WHERE id = $1 OR heard_at < $2", [id.into(), before.into()])
            .await
            .map(drop)
    }

    /// Oldest first.
    pub async fn replicas(&self, heard_since: Millis) -> Result<Vec<ReplicaRow>> {
        let read = |row: &mut Row| {
            Ok(ReplicaRow {
                id: row.guid()?,
                host: row.get()?,
                version: row.get()?,
                key_mark: row.get()?,
                is_ready: row.flag()?,
                started_at: row.get()?,
                heard_at: row.get()?,
            })
        };
        self.read()
            .query(
                &format!("SELECT {REPLICA} FROM replica WHERE heard_at >= $1 ORDER BY id"),
                [heard_since.into()],
                read,
            )
            .await
    }

    pub async fn bytes(&self) -> Result<i64> {
        let sql = match self.is_shared() {
            true => "SELECT pg_database_size(current_database())",
            false => "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
        };
        Ok(self.read().query(sql, [], Row::get).await?[0])
    }

    /// Of all accounts, each as `account/catalog`.
    pub async fn all_tenants(&self) -> Result<Vec<(TenantId, String)>> {
        let sql = "SELECT t.id, a.name || '/' || t.name FROM tenant t JOIN account a ON a.id = t.account WHERE deleted = 0 ORDER BY t.id";
        self.read().query(sql, [], |row| Ok((TenantId(row.u32()?), row.get()?))).await
    }

    /// Of all tenants, the topics and webhooks whose last delivery failed.
    pub async fn troubled_streams(&self) -> Result<u32> {
        Ok(self.read().query("SELECT COUNT(*) FROM stream WHERE trouble <> ''", [], Row::u32).await?[0])
    }
}
