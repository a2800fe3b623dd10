//! A request to change a catalog. Every door translates into this.

use serde_json::Value;

use crate::types::{Propagation, TypeDefinition};
use crate::{
    EntityKey, ErrorCode, Fault, Guid, Millis, Origin, Period, Policy, PolicyId, Stamps, Status, Values, WriteMode,
    excerpt, say,
};

/// The way by which a change came in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Door {
    Graphql,
    Import,
    /// Atlas's REST API.
    Atlas,
    /// A message of one of Atlas's hooks.
    Hook,
    /// The Hive Metastore's protocol.
    Metastore,
    /// The server's own work, such as loading the demo.
    Server,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Author {
    pub actor: String,
    pub door: Door,
    pub reason: Option<String>,
}

/// Applied in order, and all or nothing.
#[derive(Debug, Clone)]
pub struct Batch {
    pub author: Author,
    pub origin: Origin,
    pub operations: Vec<Operation>,
    pub missing_targets: MissingTargets,
    /// One of many. Searches do not wait for it until its job settles.
    pub bulk: bool,
    pub returning: Returning,
    /// For the server's own loads, which tell a past. It is never taken as earlier than the log's last record.
    pub time: Option<Millis>,
    pub turn: Option<Turn>,
    /// Only such a batch may delete or rename what the metastore serves. An origin would not do, since callers name theirs.
    pub is_the_metastores: bool,
}

/// Moves a stream's mark in the batch's own commit. The batch is refused unless the mark stands at `from`, so a
/// message is applied once, and in order.
#[derive(Debug, Clone)]
pub struct Turn {
    pub stream: String,
    pub from: String,
    pub to: String,
}

impl Batch {
    pub fn new(author: Author, origin: Origin, operations: Vec<Operation>) -> Self {
        Self {
            author,
            origin,
            operations,
            missing_targets: MissingTargets::Refuse,
            bulk: false,
            returning: Returning::Same,
            time: None,
            turn: None,
            is_the_metastores: false,
        }
    }
}

/// What a deleted name is when it is written again. Either way, people's work comes back with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Returning {
    /// The deleted entity, with its GUID.
    Same,
    New,
}

/// What to do with a link to an entity that is not there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MissingTargets {
    Refuse,
    /// Leave the link out, and say so in the receipt.
    Skip,
}

#[derive(Debug, Clone)]
pub enum Operation {
    DefineTypes(Vec<TypeDefinition>, DefineMode),
    DeleteTypes(Vec<String>),
    /// The writes may refer to each other in any order.
    Put(Vec<EntityWrite>),
    Rename(Rename),
    Merge(Merge),
    /// Sets the way in which tags cross the links of a relationship type.
    SetPropagation(String, Propagation),
    Steer(Steering),
    /// Marks the entities, and all that they own, as deleted.
    Delete(Vec<Subject>),
    /// Undoes a delete, for the entities and all that was deleted with them.
    Restore(Vec<Subject>),
    /// Erases deleted entities and their history.
    Purge(Vec<Subject>),
    /// Replaces the policy with that id, or adds one.
    PutPolicy(Option<PolicyId>, Box<Policy>),
    DeletePolicy(PolicyId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DefineMode {
    /// Every name must be new.
    Create,
    /// Every name must exist; each definition replaces the stored one.
    Update,
    /// Creates what is missing and adds missing attributes and enum elements; changes nothing else.
    Extend,
}

#[derive(Debug, Clone, PartialEq)]
pub enum EntityRef {
    Id(Guid),
    /// For an entity that the server has found itself.
    Key(EntityKey),
    /// A write in the same batch.
    Placeholder(String),
    /// The live entity of that type, or else of a subtype, with this unique value.
    Unique {
        type_name: Option<String>,
        attribute: String,
        value: Value,
    },
    Alias(String),
}

impl EntityRef {
    pub fn not_found(&self) -> Fault {
        Fault::new(ErrorCode::NotFound, say!("there is no {self}; check the spelling, or create it first"))
    }

    /// The ways to name what holds all that a source has crawled. The first still works after people rename it.
    pub fn system_of(source: &str) -> [Self; 2] {
        [Self::Alias(Origin::crawl(source).into()), Self::named("generic_system", source)]
    }

    pub fn named(type_name: &str, qualified_name: &str) -> Self {
        Self::Unique {
            type_name: Some(type_name.to_owned()),
            attribute: crate::QUALIFIED_NAME.to_owned(),
            value: qualified_name.into(),
        }
    }
}

impl std::fmt::Display for EntityRef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Id(guid) => f.write_str(&say!("entity with id {guid}")),
            Self::Key(_) => f.write_str(say!("such entity any more")),
            Self::Placeholder(name) => {
                f.write_str(&say!("entity with placeholder \"{}\" in this batch", excerpt(name)))
            }
            Self::Unique { type_name, attribute, value } => {
                let name = crate::Name::unique(attribute, value);
                f.write_str(&say!("{} with {name}", type_name.as_deref().unwrap_or("entity")))
            }
            Self::Alias(alias) => f.write_str(&say!("entity with alias \"{}\"", excerpt(alias))),
        }
    }
}

/// An entity to act on.
#[derive(Debug, Clone)]
pub struct Subject {
    pub entity: EntityRef,
    pub expected_version: Option<u32>,
}

impl From<EntityRef> for Subject {
    fn from(entity: EntityRef) -> Self {
        Self { entity, expected_version: None }
    }
}

/// Keeps the entity's GUID and links. Qualified names that were built on the old one follow.
#[derive(Debug, Clone)]
pub struct Rename {
    pub subject: Subject,
    pub name: Option<String>,
    /// Without it, the new name takes the old one's place if that is its last step.
    pub qualified_name: Option<String>,
}

/// Makes one entity of two, and likewise of their namesakes within. The duplicate's GUID and names lead to the original.
#[derive(Debug, Clone)]
pub struct Merge {
    pub duplicate: Subject,
    pub original: Subject,
}

/// The live link between two entities, whichever way it points.
#[derive(Debug, Clone)]
pub struct LinkRef {
    pub from: EntityRef,
    pub to: EntityRef,
    /// Needed when several join the two.
    pub link_type: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Steering {
    pub link: LinkRef,
    pub steer: Steer,
}

#[derive(Debug, Clone)]
pub enum Steer {
    /// `None` goes back to the direction of the link's type.
    Direct(Option<Propagation>),
    Block {
        source: EntityRef,
        tag: String,
        blocked: bool,
    },
}

#[derive(Debug, Clone)]
pub enum Identity {
    /// The entity with this GUID, or else with the unique values sent, or else a new one.
    Upsert { type_name: String, guid: Option<Guid> },
    /// Always a new entity, with nothing from an earlier bearer of its name.
    New(String),
    /// Only an entity that exists.
    Existing(EntityRef),
}

#[derive(Debug, Clone)]
pub struct EntityWrite {
    pub identity: Identity,
    pub placeholder: Option<String>,
    /// Zero asks that the entity be new.
    pub expected_version: Option<u32>,
    pub values: Values,
    pub mode: WriteMode,
    pub ends: Vec<EndWrite>,
    pub tags: Vec<TagWrite>,
    /// The names of direct tags to take off.
    pub untags: Vec<String>,
    /// Attributes whose sources' values should show again, in place of people's.
    pub reverts: Vec<String>,
    /// Written to whichever attribute describes the type. Blank text takes the description away.
    pub description: Option<String>,
    pub aspects: Vec<AspectWrite>,
    /// Added to those that it has.
    pub aliases: Vec<String>,
    /// Lets a new entity lack what is required, until a later write completes it.
    pub shell: bool,
    /// Taken as it is, with no cascade. Without it, a deleted entity cannot be written.
    pub status: Option<Status>,
    pub stamps: Option<Stamps>,
}

impl EntityWrite {
    pub fn new(identity: Identity, values: Values) -> Self {
        Self {
            identity,
            placeholder: None,
            expected_version: None,
            values,
            mode: WriteMode::Merge,
            ends: Vec::new(),
            tags: Vec::new(),
            untags: Vec::new(),
            reverts: Vec::new(),
            description: None,
            aspects: Vec::new(),
            aliases: Vec::new(),
            shell: false,
            status: None,
            stamps: None,
        }
    }

    pub fn upsert(type_name: &str, values: Values) -> Self {
        Self::new(Identity::Upsert { type_name: type_name.to_owned(), guid: None }, values)
    }

    pub fn existing(entity: EntityRef) -> Self {
        Self::new(Identity::Existing(entity), Values::new())
    }

    #[must_use]
    pub fn with_end(mut self, name: &str, mode: EndMode, targets: impl IntoIterator<Item = EntityRef>) -> Self {
        self.ends.push(EndWrite::new(name, mode, targets));
        self
    }
}

/// A change to the links at one named end of an entity.
#[derive(Debug, Clone)]
pub struct EndWrite {
    pub name: String,
    pub mode: EndMode,
    pub targets: Vec<Target>,
}

impl EndWrite {
    pub fn new(name: &str, mode: EndMode, targets: impl IntoIterator<Item = EntityRef>) -> Self {
        Self { name: name.to_owned(), mode, targets: targets.into_iter().map(Target::from).collect() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EndMode {
    /// The targets, in this order, are all that the origin states. Owned entities that are left out are deleted.
    Replace,
    Add,
    Remove,
}

#[derive(Debug, Clone)]
pub struct Target {
    pub entity: EntityRef,
    /// Chooses among relationship types that share the end's name. Ignored when it is none of them.
    pub relationship: Option<String>,
    /// The GUID to give the link if it is new.
    pub link_guid: Option<Guid>,
    pub values: Values,
    /// Records a link that once was, unless the two are linked already.
    pub deleted: bool,
}

impl From<EntityRef> for Target {
    fn from(entity: EntityRef) -> Self {
        Self { entity, relationship: None, link_guid: None, values: Values::new(), deleted: false }
    }
}

/// Adds the tag, or edits it. What is left out stays; a new tag propagates, and is not kept after a delete.
#[derive(Debug, Clone, Default)]
pub struct TagWrite {
    pub type_name: String,
    pub values: Values,
    pub propagate: Option<bool>,
    pub keep: Option<bool>,
    pub validity: Option<Vec<Period>>,
}

#[derive(Debug, Clone)]
pub struct AspectWrite {
    pub name: String,
    pub values: Values,
    pub mode: WriteMode,
    /// Zero asks that the entity never had it.
    pub expected_version: Option<u32>,
}

impl AspectWrite {
    pub fn merge(name: &str, values: Values) -> Self {
        Self { name: name.to_owned(), values, mode: WriteMode::Merge, expected_version: None }
    }

    pub fn replace(name: &str, values: Values) -> Self {
        Self { mode: WriteMode::Replace, ..Self::merge(name, values) }
    }
}
