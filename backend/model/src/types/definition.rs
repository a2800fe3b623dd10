//! A type as users write it and as it is stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Category {
    Enum,
    Struct,
    #[default]
    Entity,
    Classification,
    Relationship,
    #[strum(serialize = "business metadata")]
    BusinessMetadata,
}

/// What an entity is to people. Pages, ranking and policies use this, never a type's name.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Role {
    System,
    Database,
    Schema,
    Table,
    Column,
    Topic,
    File,
    Job,
    ColumnJob,
    Run,
    Dashboard,
    Chart,
    MlModel,
    Domain,
    Layer,
    Person,
    Team,
    Glossary,
    Category,
    Term,
    Detail,
}

impl Role {
    /// What a source holds rows or messages in.
    pub fn holds_data(self) -> bool {
        matches!(self, Self::Table | Self::Topic | Self::File)
    }

    /// Sources disagree on what is a database and what a schema, and on whether a table is its files.
    pub fn is_like(self, other: Self) -> bool {
        let is_a_namespace = |role| matches!(role, Self::Database | Self::Schema);
        self == other || (is_a_namespace(self) && is_a_namespace(other)) || (self.holds_data() && other.holds_data())
    }

    pub fn is_of_a_glossary(self) -> bool {
        matches!(self, Self::Glossary | Self::Category | Self::Term)
    }

    /// What data is described with, rather than data.
    pub fn is_vocabulary(self) -> bool {
        self.is_of_a_glossary() || matches!(self, Self::Domain | Self::Layer | Self::Person | Self::Team)
    }

    /// Parts that systems need and people seldom look for.
    pub fn is_plumbing(self) -> bool {
        matches!(self, Self::ColumnJob | Self::Run | Self::Detail)
    }

    /// Columns and plumbing, which people take for parts of what holds them.
    pub fn is_part(self) -> bool {
        self == Self::Column || self.is_plumbing()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Cardinality {
    #[default]
    Single,
    List,
    Set,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "UPPERCASE")]
pub enum RelationshipKind {
    #[default]
    Association,
    Aggregation,
    /// The container owns its children, which cannot be without it.
    Composition,
}

/// The way in which tags travel over a link.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Propagation {
    #[default]
    None,
    OneToTwo,
    TwoToOne,
    Both,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TypeDefinition {
    pub name: String,
    pub category: Category,
    pub description: Option<String>,
    /// The family that it belongs to, such as `hive`.
    pub service: Option<String>,
    pub super_types: Vec<String>,
    pub attributes: Vec<AttributeDefinition>,
    pub elements: Vec<EnumElement>,
    /// The entity types that a classification may be put on. Empty means whatever its supertypes allow.
    pub entity_types: Vec<String>,
    pub relationship: Option<RelationshipDefinition>,
    pub presentation: PresentationDefinition,
    pub options: BTreeMap<String, String>,
}

impl TypeDefinition {
    /// Of the types that it stands on. The words of primitives and collections are among them.
    pub fn named_types(&self) -> impl Iterator<Item = &str> {
        let of_attributes = self.attributes.iter().flat_map(|one| one.entity_types.iter().chain([&one.type_name]));
        let of_ends = self.relationship.iter().flat_map(|joins| &joins.ends).map(|end| &end.type_name);
        let all = self.super_types.iter().chain(&self.entity_types).chain(of_attributes).chain(of_ends);
        all.flat_map(|name| name.split(['<', '>', ','])).map(str::trim).filter(|name| !name.is_empty())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AttributeDefinition {
    pub name: String,
    #[serde(rename = "type")]
    pub type_name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub required: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub unique: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub indexable: bool,
    /// An array that says `Single` is a list.
    #[serde(skip_serializing_if = "is_default")]
    pub cardinality: Cardinality,
    #[serde(skip_serializing_if = "is_default")]
    pub min_count: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub max_count: Option<u32>,
    /// The most characters in a text value.
    #[serde(skip_serializing_if = "is_default")]
    pub max_length: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub default: Option<String>,
    /// The entities that it refers to are deleted with this one (Atlas's `ownedRef`).
    #[serde(skip_serializing_if = "is_default")]
    pub owned: bool,
    /// The attribute of the other type that is the same link seen from there (Atlas's `inverseRef`).
    #[serde(skip_serializing_if = "is_default")]
    pub inverse: Option<String>,
    /// A reference that is kept as a GUID in the value, with no link.
    #[serde(skip_serializing_if = "is_default")]
    pub soft: bool,
    /// In business metadata, the entity types that may have it. Empty means any.
    #[serde(skip_serializing_if = "is_default")]
    pub entity_types: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub options: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EnumElement {
    pub value: String,
    pub ordinal: i32,
    pub description: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RelationshipDefinition {
    pub kind: RelationshipKind,
    pub propagation: Propagation,
    pub ends: [EndDefinition; 2],
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EndDefinition {
    #[serde(rename = "type")]
    pub type_name: String,
    /// What an entity of `type_name` calls the entities at the other end.
    pub name: String,
    pub cardinality: Cardinality,
    pub container: bool,
    /// Atlas's clients also see it among the attributes.
    pub legacy: bool,
    pub description: Option<String>,
}

/// How pages show an entity type. What is left out is inherited.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PresentationDefinition {
    pub role: Option<Role>,
    /// Ends that lead to its parent; the first that holds an entity counts.
    pub parent: Vec<String>,
    /// Each of these lists text attributes, of which the first that is set counts.
    pub name: Vec<String>,
    pub description: Vec<String>,
    pub data_type: Vec<String>,
    pub code: Vec<String>,
}
