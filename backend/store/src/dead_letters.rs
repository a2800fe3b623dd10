//! Hook messages that could not be applied.

use gazetteer_model::{Guid, Millis, Result, TenantId};

use crate::Store;
use crate::cell::{Cell, Row};

#[derive(Debug, Clone)]
pub struct DeadLetter {
    pub id: Guid,
    pub failed_at: Millis,
    /// Where it came from.
    pub place: String,
    pub reason: String,
    pub message: String,
}

fn dead_letter(row: &mut Row) -> Result<DeadLetter> {
    Ok(DeadLetter {
        id: row.guid()?,
        failed_at: row.get()?,
        place: row.get()?,
        reason: row.get()?,
        message: row.get()?,
    })
}

impl Store {
    /// One with the same id keeps its place in the list, and takes the new reason.
    pub async fn put_dead_letter(&self, tenant: TenantId, new: &DeadLetter) -> Result<()> {
        let sql = "INSERT INTO dead_letter (tenant, id, failed_at, place, reason, message) VALUES ($1, $2, $3, $4, $5, $6) \
                   ON CONFLICT (tenant, id) DO UPDATE SET reason = $5";
        let texts = [&new.place, &new.reason, &new.message].map(|text| text.as_str().into());
        self.write()
            .execute(sql, [Cell::int(tenant), new.id.into(), new.failed_at.into()].into_iter().chain(texts))
            .await
            .map(drop)
    }

    /// Oldest first, each with only the start of its message.
    pub async fn dead_letters(&self, tenant: TenantId, after: (Millis, Guid), most: usize) -> Result<Vec<DeadLetter>> {
        let sql = "SELECT id, failed_at, place, reason, substr(message, 1, 300) FROM dead_letter \
                   WHERE tenant = $1 AND (failed_at, id) > ($2, $3) ORDER BY failed_at, id LIMIT $4";
        self.read()
            .query(sql, [Cell::int(tenant), after.0.into(), after.1.into(), (most as i64).into()], dead_letter)
            .await
    }

    pub async fn dead_letter_count(&self, tenant: TenantId) -> Result<usize> {
        let sql = "SELECT COUNT(*) FROM dead_letter WHERE tenant = $1";
        Ok(self.read().query(sql, [Cell::int(tenant)], |row| row.get::<i64>()).await?.pop().unwrap_or_default()
            as usize)
    }

    pub async fn dead_letter(&self, tenant: TenantId, id: Guid) -> Result<Option<DeadLetter>> {
        let sql = "SELECT id, failed_at, place, reason, message FROM dead_letter WHERE tenant = $1 AND id = $2";
        Ok(self.read().query(sql, [Cell::int(tenant), id.into()], dead_letter).await?.pop())
    }

    /// False if there is none.
    pub async fn remove_dead_letter(&self, tenant: TenantId, id: Guid) -> Result<bool> {
        let sql = "DELETE FROM dead_letter WHERE tenant = $1 AND id = $2";
        Ok(self.write().execute(sql, [Cell::int(tenant), id.into()]).await? == 1)
    }
}
