//! A set of types that has been checked as a whole. It never changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{AttributeDefinition, Category, DataType, Propagation, Role, TypeDefinition};
use crate::{ErrorCode, Fault, LinkTypeId, TypeId, did_you_mean, excerpt, say};

pub type Definitions = BTreeMap<TypeId, Arc<TypeDefinition>>;

#[derive(Debug, Default)]
pub struct TypeSystem {
    pub(super) types: FxHashMap<TypeId, Type>,
    pub(super) by_name: BTreeMap<String, TypeId>,
    pub(super) link_types: FxHashMap<LinkTypeId, LinkType>,
    /// The tenant's own types and its changes to built-in ones.
    pub(super) stored: Definitions,
}

#[derive(Debug)]
pub struct Type {
    pub id: TypeId,
    pub definition: Arc<TypeDefinition>,
    /// Itself, then all of its supertypes, nearest first.
    pub lineage: Vec<TypeId>,
    /// Itself and all of its subtypes.
    pub family: Vec<TypeId>,
    /// Those that hold values, inherited ones first. References that are links are in `ends`.
    pub attributes: IndexMap<String, Arc<Attribute>>,
    pub unique: Vec<String>,
    pub ends: IndexMap<String, End>,
    pub presentation: Presentation,
    /// For a classification, every entity type that may carry it. `None` allows all.
    pub allowed_on: Option<Vec<TypeId>>,
}

#[derive(Debug)]
pub struct Attribute {
    pub definition: AttributeDefinition,
    pub data_type: DataType,
    pub declared_by: TypeId,
    pub default: Option<Value>,
}

/// A name under which an entity reaches others. Several link types may share it.
#[derive(Debug, Clone, Default)]
pub struct End {
    pub name: String,
    pub ways: Vec<Way>,
    pub required: bool,
    /// The fewest and the most entities in a list that is not empty.
    pub counts: (Option<u32>, Option<u32>),
}

/// A link type, seen from one of its ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Way {
    pub link_type: LinkTypeId,
    pub side: Side,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Side {
    One,
    Two,
}

#[derive(Debug, Clone)]
pub struct LinkType {
    pub id: LinkTypeId,
    pub name: String,
    /// Absent for a plain reference attribute.
    pub relationship: Option<TypeId>,
    pub ends: [LinkEnd; 2],
    /// The side whose list the links' order belongs to.
    pub ordered: Side,
    /// The side that takes the other with it when it is deleted.
    pub owner: Option<Side>,
    pub propagation: Propagation,
}

#[derive(Debug, Clone)]
pub struct LinkEnd {
    pub entity_type: TypeId,
    pub name: String,
    /// An entity at this end may have many such links.
    pub many: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Presentation {
    pub role: Option<Role>,
    pub parent: Vec<Way>,
    pub name: Vec<String>,
    pub description: Vec<String>,
    pub data_type: Vec<String>,
    pub code: Vec<String>,
    /// Those that repeat its code in other forms, such as a plan.
    pub code_copies: Vec<String>,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

impl Way {
    /// The same link type, seen from its other end.
    #[must_use]
    pub const fn back(self) -> Self {
        let side = match self.side {
            Side::One => Side::Two,
            Side::Two => Side::One,
        };
        Self { link_type: self.link_type, side }
    }
}

impl LinkType {
    pub fn end(&self, side: Side) -> &LinkEnd {
        &self.ends[side as usize]
    }
}

impl Type {
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// One of ours, for what has no type of its own.
    pub fn is_generic(&self) -> bool {
        self.definition.service.as_deref() == Some("generic")
    }

    pub fn category(&self) -> Category {
        self.definition.category
    }

    pub fn is_a(&self, other: TypeId) -> bool {
        self.lineage.contains(&other)
    }

    pub fn is_built_in(&self) -> bool {
        self.id < TypeId::FIRST_CUSTOM
    }

    pub fn attribute(&self, name: &str) -> Result<&Attribute, Fault> {
        self.attributes.get(name).map(Arc::as_ref).ok_or_else(|| {
            let hint = match self.ends.contains_key(name) {
                true => say!("; it is a link, so send it among the links").to_owned(),
                false => did_you_mean(name, self.attributes.keys().map(String::as_str)),
            };
            let message = say!("{} has no attribute \"{}\"{hint}", self.name(), excerpt(name));
            Fault::new(ErrorCode::UnknownAttribute, message)
        })
    }

    pub fn end(&self, name: &str) -> Result<&End, Fault> {
        self.ends.get(name).ok_or_else(|| {
            let hint = did_you_mean(name, self.ends.keys().map(String::as_str));
            let message = say!("{} has no link named \"{}\"{hint}", self.name(), excerpt(name));
            Fault::new(ErrorCode::UnknownAttribute, message)
        })
    }
}

impl TypeSystem {
    pub fn get(&self, id: TypeId) -> Option<&Type> {
        self.types.get(&id)
    }

    pub fn by_name(&self, name: &str) -> Option<&Type> {
        self.by_name.get(name).map(|id| &self.types[id])
    }

    /// The type of that name and category, or a fault that says what is wrong.
    pub fn require(&self, name: &str, category: Category) -> Result<&Type, Fault> {
        match self.by_name(name) {
            Some(found) if found.category() == category => Ok(found),
            Some(found) => Err(Fault::new(
                ErrorCode::UnknownType,
                say!("{name} is of the category {}, and {category} is needed here", found.category()),
            )),
            None => Err(unknown_type(name, self.iter().filter(|known| known.category() == category).map(Type::name))),
        }
    }

    /// In the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = &Type> {
        self.by_name.values().map(|id| &self.types[id])
    }

    pub fn link_type(&self, id: LinkTypeId) -> &LinkType {
        &self.link_types[&id]
    }

    pub fn link_types(&self) -> impl Iterator<Item = &LinkType> {
        self.link_types.values()
    }

    /// The end at which an entity stands when it looks along `way`.
    pub fn near_end(&self, way: Way) -> &LinkEnd {
        self.link_type(way.link_type).end(way.side)
    }

    /// Whether `way` leads from an owner to what it owns.
    pub fn owns(&self, way: Way) -> bool {
        self.link_type(way.link_type).owner == Some(way.side)
    }

    /// Whether the end leads to a container without which the entity cannot be.
    pub fn is_composed_by(&self, end: &End) -> bool {
        end.ways.iter().any(|way| self.owns(way.back()) && self.link_type(way.link_type).relationship.is_some())
    }

    pub fn is_many(&self, end: &End) -> bool {
        end.ways.iter().any(|way| self.near_end(*way).many)
    }

    pub fn stored(&self) -> &Definitions {
        &self.stored
    }
}

/// Every id that a stored row holds is in the type system of that row's position.
impl std::ops::Index<TypeId> for TypeSystem {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.types[&id]
    }
}

pub(super) fn unknown_type<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Fault {
    let hint = Some(did_you_mean(name, known)).filter(|hint| !hint.is_empty());
    let hint = hint.unwrap_or_else(|| say!("; define it first").to_owned());
    Fault::new(ErrorCode::UnknownType, say!("there is no type \"{}\"{hint}", excerpt(name)))
}

/// Places a fault in a type, or in one of its attributes.
pub(super) fn located(fault: Fault, type_name: &str, attribute: Option<&str>) -> Fault {
    let type_name = excerpt(type_name);
    match attribute.map(excerpt) {
        Some(attribute) => fault.about(format!("{type_name}.{attribute}")).under(attribute).under(type_name),
        None => fault.about(&type_name).under(type_name),
    }
}

pub(super) fn invalid(type_name: &str, attribute: Option<&str>, message: impl Into<String>) -> Fault {
    located(Fault::new(ErrorCode::InvalidDefinition, message), type_name, attribute)
}
