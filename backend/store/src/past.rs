//! Reads across versions: when an entity changed, who bore a name before, and what was purged.

use gazetteer_model::Millis;
use std::collections::BTreeSet;

use gazetteer_model::{EntityKey, Guid, LinkKey, Name, Position, Result, TypeId};
use roaring::RoaringBitmap;

use crate::Rows;
use crate::cell::{Cell, Row};
use crate::codec::{NameRow, Stored};
use crate::rows::cells;

pub(crate) const PURGED_COLUMNS: &str = "entity, guid, type_name, pos";

/// All that is kept of a purged entity.
#[derive(Debug, Clone)]
pub struct Purged {
    pub key: EntityKey,
    pub guid: Guid,
    /// Its type may have been deleted since.
    pub type_name: String,
    pub position: Position,
}

impl Purged {
    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            key: EntityKey(row.u32()?),
            guid: row.guid()?,
            type_name: row.get()?,
            position: Position(row.get()?),
        })
    }

    pub(crate) fn cells(&self) -> Vec<Cell> {
        vec![Cell::int(self.key), self.guid.into(), self.type_name.as_str().into(), Cell::int(self.position)]
    }
}

impl Rows<'_> {
    /// Every position, up to the one being read, at which the entities, their tags, their aspects or these links changed.
    pub async fn positions_of(&self, entities: &RoaringBitmap, links: &[LinkKey]) -> Result<BTreeSet<Position>> {
        let own = Vec::from_iter(entities.iter().map(Cell::int));
        let holders = [
            ("entity", "key", own.clone()),
            ("tag", "entity", own.clone()),
            ("aspect", "entity", own),
            ("link", "key", cells(links)),
        ];
        let mut positions = BTreeSet::new();
        for (table, column, keys) in holders {
            let condition = format!("tenant = $1 AND {column} = wanted.c0");
            let span = |row: &mut Row| Ok([Position(row.get()?), Position(row.get()?)]);
            let spans =
                self.sql.look_up(("began, ended", table, &condition), &[Cell::int(self.tenant)], keys, span).await?;
            positions.extend(spans.into_iter().flatten().filter(|position| *position <= self.position));
        }
        if let Some(&created) = positions.first() {
            positions.extend(self.move_positions(entities, created).await?);
        }
        Ok(positions)
    }

    /// The entities that held each name and let it go, each with the position at which it did.
    pub async fn past_holders(&self, names: &[Name]) -> Result<Vec<(EntityKey, Name, Position)>> {
        let columns = format!("{}, ended", NameRow::TABLE.columns.trim_end_matches(", hash"));
        let hashes = names.iter().map(|name| Cell::Bytes(name.hash().to_vec())).collect();
        let read =
            |row: &mut Row| NameRow::read(row).and_then(|(entity, name)| Ok((entity, name, Position(row.get()?))));
        self.sql
            .look_up(
                (&columns, "name", "hash = wanted.c0 AND tenant = $1 AND ended <= $2"),
                &self.place(),
                hashes,
                read,
            )
            .await
    }

    /// Even of a type that has been deleted.
    pub async fn type_name(&self, id: TypeId) -> Result<Option<String>> {
        let sql = "SELECT name FROM type WHERE tenant = $1 AND id = $2 LIMIT 1";
        Ok(self.sql.query(sql, [Cell::int(self.tenant), Cell::int(id)], Row::get).await?.pop())
    }

    /// When each version of each stored type was written, and by whom. Oldest first.
    pub async fn type_writes(&self) -> Result<Vec<(TypeId, Millis, String)>> {
        // Left to choose, SQLite walks the log and scans the types for each record.
        let sql = "SELECT id, time, actor FROM type CROSS JOIN log \
                   WHERE type.tenant = $1 AND began <= $2 AND log.tenant = $1 AND pos = began ORDER BY began";
        self.sql.query(sql, self.place(), |row| Ok((TypeId(row.u32()?), row.get()?, row.get()?))).await
    }

    pub async fn purged(&self, keys: &[EntityKey]) -> Result<Vec<Purged>> {
        let from = (PURGED_COLUMNS, "purged", "tenant = $1 AND entity = wanted.c0");
        self.sql.look_up(from, &[Cell::int(self.tenant)], cells(keys), Purged::read).await
    }

    /// An import may bring a GUID back, to be purged again.
    pub async fn purged_with_guid(&self, guid: Guid) -> Result<Vec<Purged>> {
        let sql = format!("SELECT {PURGED_COLUMNS} FROM purged WHERE tenant = $1 AND pos <= $2 AND guid = $3");
        self.sql.query(&sql, self.place().into_iter().chain([guid.into()]), Purged::read).await
    }
}
