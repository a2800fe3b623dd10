//! The parts of a type's definition. Each is read in the same shape as it is written.

use std::collections::BTreeMap;

use async_graphql::{InputObject, SimpleObject};
use gazetteer_model::types as model;

use super::enums::{Cardinality, EntityRole, Propagation, RelationshipKind, TypeCategory};

/// Declares an object and its input, with the conversions to and from the model's struct that has the same fields.
macro_rules! mirrored {
    ($(#[$($attribute:tt)*])* $name:ident { $($(#[$($field_attribute:tt)*])* $field:ident: $kind:ty,)* }) => {
        #[derive(SimpleObject, InputObject)]
        $(#[$($attribute)*])*
        pub(crate) struct $name {
            $($(#[$($field_attribute)*])* $field: $kind,)*
        }

        impl From<model::$name> for $name {
            fn from(part: model::$name) -> Self {
                Self { $($field: part.$field.into(),)* }
            }
        }

        impl From<$name> for model::$name {
            fn from(part: $name) -> Self {
                Self { $($field: part.$field.into(),)* }
            }
        }
    };
}

mirrored! {
    /// An attribute, as its type declares it.
    #[graphql(input_name = "AttributeDefinitionInput")]
    AttributeDefinition {
        /// Its name.
        name: String,
        /// `boolean`, `byte`, `short`, `int`, `long`, `float`, `double`, `biginteger`, `bigdecimal`, `date`, `string`,
        /// an enum, struct or entity type, `array<T>` or `map<K,V>`. A reference to entities is a link.
        type_name: String,
        /// What it means.
        description: Option<String>,
        /// Whether it must have a value.
        #[graphql(default)]
        required: bool,
        /// Whether it identifies an entity among the live ones of its type.
        #[graphql(default)]
        unique: bool,
        /// Kept for Atlas's clients, which ask for it.
        #[graphql(default)]
        indexable: bool,
        /// Whether an array is a list or a set.
        #[graphql(default)]
        cardinality: Cardinality,
        /// The fewest items in an array.
        min_count: Option<u32>,
        /// The most items in an array.
        max_count: Option<u32>,
        /// The most characters in a text.
        max_length: Option<u32>,
        /// The value to use when none is given, as text.
        default: Option<String>,
        /// The entities that it refers to are deleted with this one (Atlas's `ownedRef`).
        #[graphql(default)]
        owned: bool,
        /// The other type's attribute that is the same link seen from there (Atlas's `inverseRef`).
        inverse: Option<String>,
        /// A reference that is kept as an id in the value, with no link.
        #[graphql(default)]
        soft: bool,
        /// In business metadata, the entity types that may have it. Empty means any.
        #[graphql(default)]
        entity_types: Vec<String>,
        /// Free text by key, for other programs.
        #[graphql(default)]
        options: BTreeMap<String, String>,
    }
}

mirrored! {
    /// One value of an enum.
    #[graphql(input_name = "EnumElementInput")]
    EnumElement {
        /// Its spelling. Values match it in any letter case.
        value: String,
        /// Its number.
        #[graphql(default)]
        ordinal: i32,
        /// What it means.
        description: Option<String>,
    }
}

mirrored! {
    /// One end of a relationship.
    #[graphql(input_name = "EndDefinitionInput")]
    EndDefinition {
        /// The entity type at this end.
        type_name: String,
        /// What an entity of that type calls those at the other end.
        name: String,
        /// How many it may be linked to: `SINGLE` or `SET`.
        #[graphql(default)]
        cardinality: Cardinality,
        /// Whether it holds those at the other end.
        #[graphql(default)]
        container: bool,
        /// Whether Atlas's clients also see it among the attributes.
        #[graphql(default)]
        legacy: bool,
        /// What it means.
        description: Option<String>,
    }
}

/// What a relationship type joins.
#[derive(SimpleObject, InputObject)]
#[graphql(input_name = "RelationshipDefinitionInput")]
pub(crate) struct RelationshipDefinition {
    /// How closely it binds its ends.
    #[graphql(default)]
    kind: RelationshipKind,
    /// How tags travel over its links, unless a link says otherwise.
    #[graphql(default)]
    propagation: Propagation,
    /// Its first end.
    one: EndDefinition,
    /// Its second end.
    two: EndDefinition,
}

impl From<model::RelationshipDefinition> for RelationshipDefinition {
    fn from(
        model::RelationshipDefinition { kind, propagation, ends: [one, two] }: model::RelationshipDefinition,
    ) -> Self {
        Self { kind: kind.into(), propagation: propagation.into(), one: one.into(), two: two.into() }
    }
}

impl From<RelationshipDefinition> for model::RelationshipDefinition {
    fn from(RelationshipDefinition { kind, propagation, one, two }: RelationshipDefinition) -> Self {
        Self { kind: kind.into(), propagation: propagation.into(), ends: [one.into(), two.into()] }
    }
}

/// How pages show an entity type. What is left out is inherited. In each list, the first that is set counts.
#[derive(SimpleObject, InputObject, Default)]
#[graphql(input_name = "PresentationInput")]
pub(crate) struct Presentation {
    /// What its entities are to people.
    role: Option<EntityRole>,
    /// The links that lead to an entity's parent.
    #[graphql(default)]
    parent: Vec<String>,
    /// The attributes that hold its name.
    #[graphql(default)]
    name: Vec<String>,
    /// The attributes that describe it.
    #[graphql(default)]
    description: Vec<String>,
    /// The attributes that hold a column's type.
    #[graphql(default)]
    data_type: Vec<String>,
    /// The attributes that hold its SQL or other code.
    #[graphql(default)]
    code: Vec<String>,
}

impl From<model::PresentationDefinition> for Presentation {
    fn from(declared: model::PresentationDefinition) -> Self {
        let model::PresentationDefinition { role, parent, name, description, data_type, code } = declared;
        Self { role: role.map(Into::into), parent, name, description, data_type, code }
    }
}

impl From<Presentation> for model::PresentationDefinition {
    fn from(Presentation { role, parent, name, description, data_type, code }: Presentation) -> Self {
        Self { role: role.map(Into::into), parent, name, description, data_type, code }
    }
}

/// The whole definition of a type.
#[derive(InputObject)]
pub(crate) struct TypeInput {
    /// No two types have the same, whatever their categories.
    name: String,
    /// What it defines.
    category: TypeCategory,
    /// What it is for.
    description: Option<String>,
    /// The family that it belongs to.
    service: Option<String>,
    /// For entity types and classifications: the types whose attributes it inherits.
    #[graphql(default)]
    super_types: Vec<String>,
    /// Its own attributes.
    #[graphql(default)]
    attributes: Vec<AttributeDefinition>,
    /// For an enum: its values.
    #[graphql(default)]
    elements: Vec<EnumElement>,
    /// For a classification: the entity types that may carry it. Empty means whatever its supertypes allow.
    #[graphql(default)]
    entity_types: Vec<String>,
    /// For a relationship type: what it joins.
    relationship: Option<RelationshipDefinition>,
    /// For an entity type: how pages show it.
    presentation: Option<Presentation>,
    /// Free text by key, for other programs.
    #[graphql(default)]
    options: BTreeMap<String, String>,
}

impl From<TypeInput> for model::TypeDefinition {
    fn from(input: TypeInput) -> Self {
        Self {
            name: input.name,
            category: input.category.into(),
            description: input.description,
            service: input.service,
            super_types: input.super_types,
            attributes: input.attributes.into_iter().map(Into::into).collect(),
            elements: input.elements.into_iter().map(Into::into).collect(),
            entity_types: input.entity_types,
            relationship: input.relationship.map(Into::into),
            presentation: input.presentation.unwrap_or_default().into(),
            options: input.options,
        }
    }
}
