//! How far streams of messages have come, and the webhooks that some go to.

use gazetteer_model::{Guid, Millis, Result, TenantId};

use crate::cell::{Cell, Row};
use crate::codec::{json, to_json};
use crate::sql::Sql;
use crate::{Store, TenantLock};

pub struct StreamRow {
    pub mark: String,
    /// Why the last try failed. Empty if it did not.
    pub trouble: String,
}

#[derive(Clone, PartialEq, Eq)]
pub struct WebhookRow {
    pub tenant: TenantId,
    pub id: Guid,
    pub url: String,
    pub operations: Vec<String>,
}

async fn stream(sql: Sql<'_>, tenant: TenantId, name: &str) -> Result<Option<StreamRow>> {
    let query = "SELECT mark, trouble FROM stream WHERE tenant = $1 AND name = $2";
    let read = |row: &mut Row| Ok(StreamRow { mark: row.get()?, trouble: row.get()? });
    Ok(sql.query(query, [Cell::int(tenant), name.into()], read).await?.pop())
}

impl TenantLock {
    /// Empty for a stream that has not begun.
    pub async fn mark(&self, name: &str) -> Result<String> {
        Ok(stream(self.sql(), self.tenant, name).await?.map(|row| row.mark).unwrap_or_default())
    }

    pub async fn set_mark(&self, name: &str, mark: &str) -> Result<()> {
        self.sql().upsert(self.tenant, "stream", ("name, mark", 1), vec![vec![name.into(), mark.into()]]).await
    }
}

impl Store {
    pub async fn stream(&self, tenant: TenantId, name: &str) -> Result<Option<StreamRow>> {
        stream(self.read(), tenant, name).await
    }

    /// Does nothing if it has begun.
    pub async fn begin_stream(&self, tenant: TenantId, name: &str, mark: &str) -> Result<()> {
        let sql = "INSERT INTO stream (tenant, name, mark) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        self.write().execute(sql, [Cell::int(tenant), name.into(), mark.into()]).await.map(drop)
    }

    /// False if another holds it. Only one server can use a SQLite file, so there an earlier holder is gone.
    pub async fn lease_stream(
        &self,
        tenant: TenantId,
        name: &str,
        holder: &str,
        (now, until): (Millis, Millis),
    ) -> Result<bool> {
        let sql = "UPDATE stream SET holder = $3, lease_until = $5 \
                   WHERE tenant = $1 AND name = $2 AND (holder = $3 OR lease_until < $4)";
        let now = if self.is_shared() { now } else { Millis::MAX };
        Ok(self.write().execute(sql, [Cell::int(tenant), name.into(), holder.into(), now.into(), until.into()]).await?
            == 1)
    }

    pub async fn release_streams(&self, holder: &str) -> Result<()> {
        self.write().execute("UPDATE stream SET lease_until = 0 WHERE holder = $1", [holder.into()]).await.map(drop)
    }

    /// Does nothing if another holds it.
    pub async fn move_stream(&self, tenant: TenantId, name: &str, holder: &str, to: &StreamRow) -> Result<()> {
        let sql = "UPDATE stream SET mark = $4, trouble = $5 WHERE tenant = $1 AND name = $2 AND holder = $3";
        let texts = [name, holder, &to.mark, &to.trouble].map(Cell::from);
        self.write().execute(sql, [Cell::int(tenant)].into_iter().chain(texts)).await.map(drop)
    }

    /// Of all tenants, oldest first.
    pub async fn webhooks(&self) -> Result<Vec<WebhookRow>> {
        let read = |row: &mut Row| {
            Ok(WebhookRow { tenant: TenantId(row.u32()?), id: row.guid()?, url: row.get()?, operations: json(row)? })
        };
        self.read().query("SELECT tenant, id, url, operations FROM webhook ORDER BY id", [], read).await
    }

    /// Of all tenants, the names of the streams whose mark is not the head of their log.
    pub async fn streams_behind(&self, prefix: &str) -> Result<Vec<String>> {
        let sql = "SELECT s.name FROM stream s JOIN tenant t ON t.id = s.tenant WHERE s.name LIKE $1 AND s.mark <> CAST(t.head AS TEXT)";
        self.read().query(sql, [format!("{prefix}%").as_str().into()], Row::get).await
    }

    pub async fn add_webhook(&self, new: &WebhookRow) -> Result<()> {
        let sql = "INSERT INTO webhook (tenant, id, url, operations) VALUES ($1, $2, $3, $4)";
        let cells = [Cell::int(new.tenant), new.id.into(), new.url.as_str().into(), to_json(&new.operations)];
        self.write().execute(sql, cells).await.map(drop)
    }

    /// With its stream. False if there is none.
    pub async fn remove_webhook(&self, tenant: TenantId, id: Guid, stream: &str) -> Result<bool> {
        let removed = self
            .write()
            .execute("DELETE FROM webhook WHERE tenant = $1 AND id = $2", [Cell::int(tenant), id.into()])
            .await?;
        self.write()
            .execute("DELETE FROM stream WHERE tenant = $1 AND name = $2", [Cell::int(tenant), stream.into()])
            .await?;
        Ok(removed == 1)
    }
}
