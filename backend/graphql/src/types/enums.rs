//! The fixed choices in a type's definition.

use async_graphql::Enum;
use gazetteer_model::types as model;

/// What a type defines.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::Category")]
pub(crate) enum TypeCategory {
    /// A fixed list of values.
    Enum,
    /// A group of values inside an attribute.
    Struct,
    /// Things that have an identity.
    Entity,
    /// A tag.
    Classification,
    /// Links between entities of two types.
    Relationship,
    /// An aspect: a group of attributes that entities of many types can have.
    BusinessMetadata,
}

/// What an entity is to people, whatever its type is called.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::Role")]
pub(crate) enum EntityRole {
    /// A server, warehouse, broker or tool.
    System,
    /// A database.
    Database,
    /// A schema, namespace or folder.
    Schema,
    /// A table or view.
    Table,
    /// A column, or a field inside one.
    Column,
    /// A stream of messages.
    Topic,
    /// A file, or a folder that is read as one.
    File,
    /// Something that moves or transforms data.
    Job,
    /// How a job derives one column.
    ColumnJob,
    /// One run of a job.
    Run,
    /// A report or dashboard.
    Dashboard,
    /// A chart.
    Chart,
    /// A trained model.
    MlModel,
    /// An area of the business.
    Domain,
    /// A stage of the warehouse.
    Layer,
    /// A person.
    Person,
    /// A team.
    Team,
    /// A vocabulary.
    Glossary,
    /// A heading in a glossary.
    Category,
    /// A word of the business.
    Term,
    /// A part that systems need and people seldom look for.
    Detail,
}

/// How many values an attribute or an end holds.
#[derive(Enum, Clone, Copy, Default, PartialEq, Eq)]
#[graphql(remote = "model::Cardinality")]
pub(crate) enum Cardinality {
    /// One. On an array it means `LIST`.
    #[default]
    Single,
    /// Many, in order. Not for the end of a relationship.
    List,
    /// Many, each once.
    Set,
}

/// How closely a relationship binds its ends.
#[derive(Enum, Clone, Copy, Default, PartialEq, Eq)]
#[graphql(remote = "model::RelationshipKind")]
pub(crate) enum RelationshipKind {
    /// Neither end is a container.
    #[default]
    Association,
    /// One end is a container, and its members outlive it.
    Aggregation,
    /// One end is a container, and its members cannot be without it.
    Composition,
}

/// The way in which tags travel over a link.
#[derive(Enum, Clone, Copy, Default, PartialEq, Eq)]
#[graphql(remote = "model::Propagation")]
pub(crate) enum Propagation {
    /// They do not.
    #[default]
    None,
    /// From the first end to the second.
    OneToTwo,
    /// From the second end to the first.
    TwoToOne,
    /// Both ways.
    Both,
}
