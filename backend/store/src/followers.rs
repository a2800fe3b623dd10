//! What users follow, and what they have been told.

use gazetteer_model::{EntityKey, Guid, Position, Result, TenantId};

use crate::Store;
use crate::cell::{Cell, Row};

/// One user of one tenant.
#[derive(Clone, Copy)]
pub struct Follower(pub TenantId, pub Guid);

pub struct NoticeRow {
    pub position: Position,
    pub subject: EntityKey,
    pub details: String,
}

impl Follower {
    fn and<const N: usize>(self, numbers: [i64; N]) -> Vec<Cell> {
        [Cell::int(self.0), self.1.into()].into_iter().chain(numbers.map(Cell::Int)).collect()
    }
}

impl Store {
    /// How far they have been told, and how far they have seen. None if they never followed anything.
    pub async fn follower_marks(&self, follower: Follower) -> Result<Option<(Position, Position)>> {
        let sql = "SELECT told_to, seen_to FROM follower WHERE tenant = $1 AND id = $2";
        Ok(self
            .read()
            .query(sql, follower.and([]), |row| Ok((Position(row.get()?), Position(row.get()?))))
            .await?
            .pop())
    }

    pub async fn followed(&self, follower: Follower) -> Result<Vec<EntityKey>> {
        let sql = "SELECT entity FROM follow WHERE tenant = $1 AND follower = $2 ORDER BY entity";
        self.read().query(sql, follower.and([]), |row| row.u32().map(EntityKey)).await
    }

    /// A new follower is told of what comes after `head`.
    pub async fn follow(&self, follower: Follower, entity: EntityKey, head: Position) -> Result<()> {
        let sql = "INSERT INTO follower (tenant, id, told_to, seen_to) VALUES ($1, $2, $3, $3) ON CONFLICT DO NOTHING";
        self.write().execute(sql, follower.and([head.0])).await?;
        let sql = "INSERT INTO follow (tenant, follower, entity) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        self.write().execute(sql, follower.and([entity.into()])).await.map(drop)
    }

    pub async fn unfollow(&self, follower: Follower, entity: EntityKey) -> Result<()> {
        let sql = "DELETE FROM follow WHERE tenant = $1 AND follower = $2 AND entity = $3";
        self.write().execute(sql, follower.and([entity.into()])).await.map(drop)
    }

    /// Latest first.
    pub async fn notices(&self, follower: Follower) -> Result<Vec<NoticeRow>> {
        let sql =
            "SELECT pos, entity, details FROM notice WHERE tenant = $1 AND follower = $2 ORDER BY pos DESC, entity";
        let read = |row: &mut Row| {
            Ok(NoticeRow { position: Position(row.get()?), subject: EntityKey(row.u32()?), details: row.get()? })
        };
        self.read().query(sql, follower.and([]), read).await
    }

    /// The mark moves last, and a notice is added once, so two servers may do this at once and either may die.
    pub async fn tell(&self, follower: Follower, notices: &[NoticeRow], told_to: Position, kept: i64) -> Result<()> {
        if !notices.is_empty() {
            let row = |notice: &NoticeRow| {
                vec![
                    follower.1.into(),
                    Cell::int(notice.position),
                    Cell::int(notice.subject),
                    notice.details.as_str().into(),
                ]
            };
            let rows = notices.iter().map(row).collect();
            self.write().upsert(follower.0, "notice", ("follower, pos, entity, details", 3), rows).await?;
            let sql = "DELETE FROM notice WHERE tenant = $1 AND follower = $2 AND (pos, entity) NOT IN \
                       (SELECT pos, entity FROM notice WHERE tenant = $1 AND follower = $2 ORDER BY pos DESC, entity LIMIT $3)";
            self.write().execute(sql, follower.and([kept])).await?;
        }
        let sql = "UPDATE follower SET told_to = $3 WHERE tenant = $1 AND id = $2 AND told_to < $3";
        self.write().execute(sql, follower.and([told_to.0])).await.map(drop)
    }

    pub async fn mark_notices_seen(&self, follower: Follower) -> Result<()> {
        let sql = "UPDATE follower SET seen_to = told_to WHERE tenant = $1 AND id = $2";
        self.write().execute(sql, follower.and([])).await.map(drop)
    }
}
