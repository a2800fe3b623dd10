//! Reads the versions that are valid at one position of one tenant's log.

use std::ops::Range;

use gazetteer_model::types::Definitions;
use gazetteer_model::{
    Aspect, Entity, EntityKey, Guid, Kind, Link, LinkKey, Name, Policies, Position, Result, Status, Tag, TenantId,
    TypeId,
};

use crate::Store;
use crate::cell::{Cell, Row};
use crate::codec::{NameRow, PolicyRow, Stored, TypeRow, json, status};
use crate::sql::Sql;

const VALID: &str = "tenant = $1 AND ended > $2 AND began <= $2";

/// Look-ups leave out what is not there, and promise no order unless they say so.
pub struct Rows<'a> {
    pub(crate) sql: Sql<'a>,
    pub(crate) tenant: TenantId,
    pub(crate) position: Position,
}

impl Store {
    pub fn rows(&self, tenant: TenantId, position: Position) -> Rows<'_> {
        Rows { sql: self.read(), tenant, position }
    }
}

pub(crate) fn cells(keys: &[impl Into<i64> + Copy]) -> Vec<Cell> {
    keys.iter().copied().map(Cell::int).collect()
}

/// It stops at the version that is valid, however many came later.
fn valid_by_key() -> String {
    format!("key = wanted.c0 AND {VALID} ORDER BY ended LIMIT 1")
}

impl Rows<'_> {
    pub fn position(&self) -> Position {
        self.position
    }

    pub(crate) fn place(&self) -> [Cell; 2] {
        [Cell::int(self.tenant), Cell::int(self.position)]
    }

    async fn by<T: Stored>(&self, column: &str, wanted: Vec<Cell>) -> Result<Vec<T>> {
        let condition = format!("{column} = wanted.c0 AND {VALID}");
        self.sql.look_up((T::TABLE.columns, T::TABLE.name, &condition), &self.place(), wanted, T::read).await
    }

    async fn by_key<T: Stored>(&self, keys: Vec<Cell>) -> Result<Vec<T>> {
        self.sql.look_up((T::TABLE.columns, T::TABLE.name, &valid_by_key()), &self.place(), keys, T::read).await
    }

    /// Those of the entities that more than one origin has written to.
    pub async fn contested_entities(&self, keys: &[EntityKey]) -> Result<Vec<Entity>> {
        self.by("said <> '' AND key", cells(keys)).await
    }

    async fn between<T>(
        &self,
        (columns, table, key): (&str, &str, &str),
        keys: Range<u32>,
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let sql = format!("SELECT {columns} FROM {table} WHERE {VALID} AND {key} >= $3 AND {key} < $4 ORDER BY {key}");
        self.sql.query(&sql, self.place().into_iter().chain([Cell::int(keys.start), Cell::int(keys.end)]), read).await
    }

    pub(crate) async fn page<T: Stored>(&self, keys: Range<u32>) -> Result<Vec<T>> {
        self.between((T::TABLE.columns, T::TABLE.name, T::TABLE.key[0]), keys, T::read).await
    }

    pub async fn types(&self) -> Result<Definitions> {
        Ok(self.page::<TypeRow>(0..u32::MAX).await?.into_iter().collect())
    }

    pub async fn policies(&self) -> Result<Policies> {
        Ok(self.page::<PolicyRow>(0..u32::MAX).await?.into_iter().collect())
    }

    pub async fn entities(&self, keys: &[EntityKey]) -> Result<Vec<Entity>> {
        self.by_key(cells(keys)).await
    }

    pub async fn entities_by_guid(&self, guids: impl IntoIterator<Item = Guid>) -> Result<Vec<Entity>> {
        self.by("guid", guids.into_iter().map(Cell::from).collect()).await
    }

    pub async fn entities_merged_into(&self, keys: &[EntityKey]) -> Result<Vec<Entity>> {
        self.by("merged_into > 0 AND merged_into", cells(keys)).await
    }

    /// Who holds each name, oldest first. Entities of different types may hold the same.
    pub async fn holders(&self, names: &[Name]) -> Result<Vec<(EntityKey, Name)>> {
        let hashes = names.iter().map(|name| Cell::Bytes(name.hash().to_vec())).collect();
        let mut holders: Vec<NameRow> = self.by("hash", hashes).await?;
        holders.sort_by_key(|(entity, _)| *entity);
        Ok(holders)
    }

    pub async fn links(&self, keys: &[LinkKey]) -> Result<Vec<Link>> {
        self.by_key(cells(keys)).await
    }

    pub async fn link_guids(&self, keys: &[LinkKey]) -> Result<Vec<(LinkKey, Guid)>> {
        let from = ("key, guid", Link::TABLE.name, &*valid_by_key());
        self.sql.look_up(from, &self.place(), cells(keys), |row| Ok((LinkKey(row.u32()?), row.guid()?))).await
    }

    pub async fn link_by_guid(&self, guid: Guid) -> Result<Option<Link>> {
        Ok(self.by("guid", vec![guid.into()]).await?.pop())
    }

    pub async fn tags(&self, entities: &[EntityKey]) -> Result<Vec<Tag>> {
        self.by("entity", cells(entities)).await
    }

    /// By entity and name.
    pub async fn aspects(&self, entities: &[EntityKey]) -> Result<Vec<Aspect>> {
        let mut aspects: Vec<Aspect> = self.by("entity", cells(entities)).await?;
        aspects.sort_by(|a, b| (a.entity, &a.name).cmp(&(b.entity, &b.name)));
        Ok(aspects)
    }

    /// All that a snapshot keeps of the entities in a range of keys, with their last tags.
    pub async fn entity_kinds(&self, keys: Range<u32>) -> Result<Vec<(EntityKey, Option<Kind>, Vec<TypeId>)>> {
        let read = |row: &mut Row| {
            let (key, kind) = (
                EntityKey(row.u32()?),
                Kind {
                    type_id: TypeId(row.u32()?),
                    status: status(row)?,
                    carrying: row.flag()?,
                    is_merged: row.flag()?,
                },
            );
            let is_a_second_id = kind.is_merged && kind.status == Status::Active;
            Ok((key, (!is_a_second_id).then_some(kind), json(row)?))
        };
        self.between(("key, type, deleted_pos, carrying, merged_into, last_tags", "entity", "key"), keys, read).await
    }

    pub async fn link_page(&self, keys: Range<u32>) -> Result<Vec<Link>> {
        self.page(keys).await
    }

    pub async fn tag_page(&self, entities: Range<u32>) -> Result<Vec<Tag>> {
        self.page(entities).await
    }

    pub async fn aspect_page(&self, entities: Range<u32>) -> Result<Vec<Aspect>> {
        self.page(entities).await
    }
}
