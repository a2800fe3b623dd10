//! Forgets the start of a tenant's history.

use gazetteer_model::{Millis, Position, Result, TenantId};
use roaring::RoaringBitmap;

use crate::Store;
use crate::cell::{Cell, Row};

const RECORDS_AT_ONCE: usize = 500;
/// One step holds the tenant's lock, so it ends with the record that brings it past so many keys.
const KEYS_AT_ONCE: u64 = 5_000;

impl Store {
    /// Those whose history begins earlier.
    pub async fn tenants_with_history_before(&self, time: Millis) -> Result<Vec<TenantId>> {
        // Given a join, SQLite scans the log.
        let sql = "SELECT id FROM tenant WHERE oldest + 1 < head \
                   AND (SELECT log.time FROM log WHERE log.tenant = id AND pos = oldest + 1) <= $1";
        self.read().query(sql, [time.into()], |row| row.u32().map(TenantId)).await
    }

    /// Takes one step towards a history that begins at that time. False if there was none to take.
    pub async fn forget_history_before(&self, tenant: TenantId, time: Millis) -> Result<bool> {
        let lock = self.lock_tenant(tenant).await?;
        let (sql, rows, mut oldest) = (lock.sql(), lock.rows(), lock.row.oldest);
        // The last record stays, or a follower of a quiet catalog would be refused though it has missed nothing.
        let span = oldest.next()..=rows.position_at(time).await?.min(Position(lock.row.head.0 - 1));
        let [mut entities, mut links, mut moved]: [RoaringBitmap; 3] = Default::default();
        for record in rows.records(span, &Default::default(), RECORDS_AT_ONCE).await? {
            if entities.len() + links.len() < KEYS_AT_ONCE {
                entities |= record.touched.entities | record.touched.tagged | record.touched.aspected;
                (links, moved, oldest) = (links | record.touched.links, moved | record.moved, record.position);
            }
        }
        if oldest == lock.row.oldest {
            return Ok(false);
        }
        let place = [Cell::int(tenant), Cell::int(oldest)];
        // A deleted entity is found again by the names that it had.
        let is_live = format!(
            "AND EXISTS (SELECT 1 FROM entity e WHERE e.tenant = $1 AND e.key = name.entity AND e.ended = {} AND e.deleted_pos = 0)",
            Position::OPEN
        );
        let blocks = RoaringBitmap::from_iter(moved.iter().map(|key| key / crate::log::BLOCK));
        let doomed = [
            ("entity", "ended <= $2 AND key", &entities, ""),
            ("tag", "ended <= $2 AND entity", &entities, ""),
            ("aspect", "ended <= $2 AND entity", &entities, ""),
            ("name", "ended <= $2 AND entity", &entities, &is_live),
            ("link", "ended <= $2 AND key", &links, ""),
            ("tag_move", "pos <= $2 AND block", &blocks, ""),
        ];
        for (table, which, keys, more) in doomed {
            let condition = format!("tenant = $1 AND {which} = wanted.c0 {more}");
            sql.delete((table, &condition), &place, keys.iter().map(Cell::int).collect()).await?;
        }
        // The record at `oldest` dates the start, and those of types say who wrote each.
        let records = "DELETE FROM log WHERE tenant = $1 AND pos < $2 AND pos >= $3 AND length(types) = 0";
        sql.execute(records, place.iter().cloned().chain([Cell::int(lock.row.oldest)])).await?;
        sql.execute("UPDATE follower SET told_to = $2 WHERE tenant = $1 AND told_to < $2", place.clone()).await?;
        sql.execute("UPDATE tenant SET oldest = $2 WHERE id = $1", place).await?;
        lock.finish().await.map(|()| true)
    }
}

impl crate::Rows<'_> {
    /// The earliest position that can still be read, and its time. Both are zero while nothing is forgotten.
    pub async fn oldest(&self) -> Result<(Position, Millis)> {
        let sql = "SELECT pos, log.time FROM tenant JOIN log ON log.tenant = id AND pos = oldest WHERE id = $1";
        let read = |row: &mut Row| Ok((Position(row.get()?), row.get()?));
        Ok(self.sql.query(sql, [Cell::int(self.tenant)], read).await?.pop().unwrap_or_default())
    }
}
