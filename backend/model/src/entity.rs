//! The things that a catalog stores, as one version of each.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::types::{Propagation, Type};
use crate::{EntityKey, Guid, LinkKey, LinkTypeId, Origin, Position, Provenance, TypeId, Values};

/// Milliseconds since 1970, in UTC.
pub type Millis = i64;

pub const DAY: Millis = 24 * 60 * 60 * 1_000;

pub fn now() -> Millis {
    chrono::Utc::now().timestamp_millis()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Active,
    Deleted,
}

/// Who made and last changed a thing, and when. Imports bring their own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stamps {
    pub created_at: Millis,
    pub created_by: String,
    pub updated_at: Millis,
    pub updated_by: String,
}

impl Stamps {
    pub fn new(actor: &str, at: Millis) -> Self {
        Self { created_at: at, created_by: actor.to_owned(), updated_at: at, updated_by: actor.to_owned() }
    }

    pub fn touch(&mut self, actor: &str, at: Millis) {
        self.updated_at = at;
        actor.clone_into(&mut self.updated_by);
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Entity {
    pub key: EntityKey,
    pub guid: Guid,
    pub type_id: TypeId,
    /// Where in the log it was deleted. What was deleted together is restored together.
    pub deleted_at: Option<Position>,
    /// It is deleted, but lineage and tags still pass through it: a dropped staging table, or what went with one.
    pub carrying: bool,
    /// The tags that it held when it was deleted. Policies go by them, or deleting it would unmask it.
    pub last_tags: Vec<TypeId>,
    /// Counts the changes to its own values, status and stated links, from 1.
    pub version: u32,
    /// Known only by a reference to it, so it may lack mandatory attributes.
    pub shell: bool,
    pub values: Values,
    pub aliases: Vec<String>,
    /// Its GUID leads to that entity. If it was once one of its own, it is deleted, and its names lead there too.
    pub merged_into: Option<EntityKey>,
    pub stamps: Stamps,
    pub provenance: Provenance,
}

impl Entity {
    pub fn status(&self) -> Status {
        if self.deleted_at.is_some() { Status::Deleted } else { Status::Active }
    }

    /// The row only keeps a second GUID of another entity alive.
    pub fn is_a_second_id(&self) -> bool {
        self.merged_into.is_some() && self.deleted_at.is_none()
    }

    pub fn is_crawled(&self) -> bool {
        self.provenance.origins().any(Origin::is_a_crawl)
    }

    /// Engines have written it, with this catalog as their metastore.
    pub fn is_an_engines(&self) -> bool {
        self.provenance.is_stated_by(&Origin::metastore())
    }

    /// The value of a text attribute, unless it is blank.
    pub fn text(&self, attribute: &str) -> Option<&str> {
        self.values.get(attribute).and_then(Value::as_str).filter(|text| !text.trim().is_empty())
    }

    fn first_text(&self, attributes: &[String]) -> Option<&str> {
        attributes.iter().find_map(|attribute| self.text(attribute))
    }

    pub fn qualified_name(&self) -> Option<&str> {
        self.text(crate::QUALIFIED_NAME)
    }

    /// What to call it. An entity with no name of any kind goes by its type's.
    pub fn name<'a>(&'a self, of_type: &'a Type) -> &'a str {
        self.first_text(&of_type.presentation.name).unwrap_or(of_type.name())
    }

    pub fn description(&self, of_type: &Type) -> Option<&str> {
        self.first_text(&of_type.presentation.description)
    }

    pub fn data_type(&self, of_type: &Type) -> Option<&str> {
        self.first_text(&of_type.presentation.data_type)
    }

    pub fn code(&self, of_type: &Type) -> Option<&str> {
        self.first_text(&of_type.presentation.code)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub key: LinkKey,
    pub guid: Guid,
    pub link_type: LinkTypeId,
    /// The entity at the link type's first end.
    pub from: EntityKey,
    pub to: EntityKey,
    /// Its place in the list at the link type's ordered end.
    pub order: u32,
    pub status: Status,
    /// Overrides the link type's way for tags.
    pub propagation: Option<Propagation>,
    /// In rising order.
    pub blocks: Vec<Block>,
    pub values: Values,
    pub stamps: Stamps,
    pub provenance: Provenance,
}

/// One direct tag, which a link does not let through.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Block {
    pub source: EntityKey,
    pub tag: TypeId,
}

/// All that a snapshot keeps of an entity itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kind {
    pub type_id: TypeId,
    pub status: Status,
    pub carrying: bool,
    pub is_merged: bool,
}

impl Link {
    /// The order of a link that no list has placed. Such links come last, oldest first.
    pub const UNPLACED: u32 = i32::MAX as u32;
}

/// A classification put directly on an entity.
#[derive(Debug, Clone, PartialEq)]
pub struct Tag {
    pub entity: EntityKey,
    pub type_id: TypeId,
    /// Deleted when people removed it while a source still states it.
    pub status: Status,
    pub values: Values,
    pub options: TagOptions,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TagOptions {
    pub propagate: bool,
    /// Goes on propagating from and through deleted entities, until they are purged.
    pub keep: bool,
    /// When it holds. Empty means always.
    pub validity: Vec<Period>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Period {
    pub start: Option<Millis>,
    pub end: Option<Millis>,
    /// The zone in which its author stated the times.
    pub time_zone: Option<String>,
}

impl TagOptions {
    pub fn is_valid_at(&self, time: Millis) -> bool {
        let holds =
            |period: &Period| period.start.is_none_or(|start| start <= time) && period.end.is_none_or(|end| time < end);
        self.validity.is_empty() || self.validity.iter().any(holds)
    }
}

/// A group of values that is written and versioned apart from its entity.
#[derive(Debug, Clone, PartialEq)]
pub struct Aspect {
    pub entity: EntityKey,
    /// A business-metadata type's name, or one of the names below, which no type can have.
    pub name: String,
    pub version: u32,
    pub values: Values,
    pub provenance: Provenance,
}

impl Aspect {
    /// Each label is a key whose value is `true`.
    pub const LABELS: &str = "$labels";
    /// Free keys with text values.
    pub const PROPERTIES: &str = "$properties";
    /// Display names, by language tag.
    pub const NAMES: &str = "$translatedNames";
    /// Descriptions, by language tag.
    pub const DESCRIPTIONS: &str = "$translatedDescriptions";
    /// Three that are built-in business metadata.
    pub const LIFECYCLE: &str = "generic_lifecycle";
    pub const RETENTION: &str = "generic_retention";
    pub const TERM_DETAILS: &str = "generic_term_details";
}
