//! How each versioned thing is laid out in its table.

use std::sync::Arc;

use gazetteer_model::types::TypeDefinition;
use gazetteer_model::{
    Aspect, Entity, EntityKey, Link, LinkKey, LinkTypeId, Name, Policy, PolicyId, Position, Provenance, Result, Stamps,
    Status, Tag, TagOptions, TypeId,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cell::{Cell, Row, damaged};

pub(crate) struct Table {
    pub name: &'static str,
    /// The columns that say which thing a version is of. They come first in `columns`.
    pub key: &'static [&'static str],
    pub columns: &'static str,
}

pub(crate) trait Stored: Sized {
    const TABLE: Table;

    fn cells(&self) -> Vec<Cell>;
    fn read(row: &mut Row) -> Result<Self>;
}

/// Most lists and maps are empty, and take no room.
pub(crate) fn to_json<T: Serialize + Default + PartialEq>(value: &T) -> Cell {
    match *value == T::default() {
        true => Cell::Text(String::new()),
        false => Cell::Text(serde_json::to_string(value).expect("stored types have only text keys")),
    }
}

pub(crate) fn json<T: DeserializeOwned + Default>(row: &mut Row) -> Result<T> {
    let text: String = row.get()?;
    if text.is_empty() { Ok(T::default()) } else { serde_json::from_str(&text).map_err(damaged) }
}

fn status_cell(status: Status) -> Cell {
    Cell::int(status == Status::Deleted)
}

pub(crate) fn status(row: &mut Row) -> Result<Status> {
    Ok(if row.flag()? { Status::Deleted } else { Status::Active })
}

fn stamp_cells(stamps: &Stamps) -> [Cell; 4] {
    let Stamps { created_at, created_by, updated_at, updated_by } = stamps;
    [Cell::Int(*created_at), created_by.as_str().into(), Cell::Int(*updated_at), updated_by.as_str().into()]
}

fn stamps(row: &mut Row) -> Result<Stamps> {
    Ok(Stamps { created_at: row.get()?, created_by: row.get()?, updated_at: row.get()?, updated_by: row.get()? })
}

fn provenance_cells(provenance: &Provenance) -> [Cell; 2] {
    [String::from(provenance.origin.clone()).as_str().into(), to_json(&provenance.said)]
}

fn provenance(row: &mut Row) -> Result<Provenance> {
    Ok(Provenance { origin: row.get::<String>()?.into(), said: json(row)? })
}

impl Stored for Entity {
    const TABLE: Table = Table {
        name: "entity",
        key: &["key"],
        columns: "key, guid, type, deleted_pos, carrying, version, shell, merged_into, aliases, attributes, last_tags, \
                  created_at, created_by, updated_at, updated_by, origin, said",
    };

    fn cells(&self) -> Vec<Cell> {
        let own = [
            Cell::int(self.key),
            self.guid.into(),
            Cell::int(self.type_id),
            Cell::int(self.deleted_at.unwrap_or_default()),
            Cell::int(self.carrying),
            Cell::int(self.version),
            Cell::int(self.shell),
            Cell::int(self.merged_into.unwrap_or_default()),
            to_json(&self.aliases),
            to_json(&self.values),
            to_json(&self.last_tags),
        ];
        own.into_iter().chain(stamp_cells(&self.stamps)).chain(provenance_cells(&self.provenance)).collect()
    }

    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            key: EntityKey(row.u32()?),
            guid: row.guid()?,
            type_id: TypeId(row.u32()?),
            deleted_at: Some(Position(row.get()?)).filter(|position| position.0 > 0),
            carrying: row.flag()?,
            version: row.u32()?,
            shell: row.flag()?,
            merged_into: Some(EntityKey(row.u32()?)).filter(|survivor| survivor.0 > 0),
            aliases: json(row)?,
            values: json(row)?,
            last_tags: json(row)?,
            stamps: stamps(row)?,
            provenance: provenance(row)?,
        })
    }
}

impl Stored for Link {
    const TABLE: Table = Table {
        name: "link",
        key: &["key"],
        columns: "key, guid, type, from_entity, to_entity, place, deleted, direction, blocks, attributes, \
                  created_at, created_by, updated_at, updated_by, origin, said",
    };

    fn cells(&self) -> Vec<Cell> {
        let own = [
            Cell::int(self.key),
            self.guid.into(),
            Cell::int(self.link_type),
            Cell::int(self.from),
            Cell::int(self.to),
            Cell::int(self.order),
            status_cell(self.status),
            to_json(&self.propagation),
            to_json(&self.blocks),
            to_json(&self.values),
        ];
        own.into_iter().chain(stamp_cells(&self.stamps)).chain(provenance_cells(&self.provenance)).collect()
    }

    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            key: LinkKey(row.u32()?),
            guid: row.guid()?,
            link_type: LinkTypeId(row.u32()?),
            from: EntityKey(row.u32()?),
            to: EntityKey(row.u32()?),
            order: row.u32()?,
            status: status(row)?,
            propagation: json(row)?,
            blocks: json(row)?,
            values: json(row)?,
            stamps: stamps(row)?,
            provenance: provenance(row)?,
        })
    }
}

impl Stored for Tag {
    const TABLE: Table = Table {
        name: "tag",
        key: &["entity", "type"],
        columns: "entity, type, deleted, propagate, keep, validity, attributes, origin, said",
    };

    fn cells(&self) -> Vec<Cell> {
        let own = [
            Cell::int(self.entity),
            Cell::int(self.type_id),
            status_cell(self.status),
            Cell::int(self.options.propagate),
            Cell::int(self.options.keep),
            to_json(&self.options.validity),
            to_json(&self.values),
        ];
        own.into_iter().chain(provenance_cells(&self.provenance)).collect()
    }

    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            entity: EntityKey(row.u32()?),
            type_id: TypeId(row.u32()?),
            status: status(row)?,
            options: TagOptions { propagate: row.flag()?, keep: row.flag()?, validity: json(row)? },
            values: json(row)?,
            provenance: provenance(row)?,
        })
    }
}

impl Stored for Aspect {
    const TABLE: Table =
        Table { name: "aspect", key: &["entity", "name"], columns: "entity, name, version, attributes, origin, said" };

    fn cells(&self) -> Vec<Cell> {
        let own = [Cell::int(self.entity), self.name.as_str().into(), Cell::int(self.version), to_json(&self.values)];
        own.into_iter().chain(provenance_cells(&self.provenance)).collect()
    }

    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            entity: EntityKey(row.u32()?),
            name: row.get()?,
            version: row.u32()?,
            values: json(row)?,
            provenance: provenance(row)?,
        })
    }
}

pub(crate) type TypeRow = (TypeId, Arc<TypeDefinition>);

impl Stored for TypeRow {
    const TABLE: Table = Table { name: "type", key: &["id"], columns: "id, definition, name" };

    fn cells(&self) -> Vec<Cell> {
        vec![Cell::int(self.0), to_json(&self.1), self.1.name.as_str().into()]
    }

    fn read(row: &mut Row) -> Result<Self> {
        Ok((TypeId(row.u32()?), json(row)?))
    }
}

/// All of an entity's names end and begin together, so the entity is their key.
pub(crate) type NameRow = (EntityKey, Name);

impl Stored for NameRow {
    const TABLE: Table = Table { name: "name", key: &["entity"], columns: "entity, scope, text, hash" };

    fn cells(&self) -> Vec<Cell> {
        let (entity, name) = self;
        let text = Cell::Bytes(name.text.clone().into_bytes());
        vec![Cell::int(*entity), name.scope.as_str().into(), text, Cell::Bytes(name.hash().to_vec())]
    }

    fn read(row: &mut Row) -> Result<Self> {
        let (entity, scope) = (EntityKey(row.u32()?), row.get()?);
        Ok((entity, Name { scope, text: String::from_utf8(row.get()?).map_err(damaged)? }))
    }
}

pub(crate) type PolicyRow = (PolicyId, Arc<Policy>);

impl Stored for PolicyRow {
    const TABLE: Table = Table { name: "policy", key: &["id"], columns: "id, definition" };

    fn cells(&self) -> Vec<Cell> {
        vec![Cell::int(self.0), to_json(&self.1)]
    }

    fn read(row: &mut Row) -> Result<Self> {
        Ok((PolicyId(row.u32()?), json(row)?))
    }
}
