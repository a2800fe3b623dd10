//! Atlas's type definitions.

use std::collections::BTreeMap;

use gazetteer_model::types::{
    AttributeDefinition, Cardinality, Category, EndDefinition, EnumElement, Propagation, RelationshipDefinition,
    RelationshipKind, TypeDefinition,
};
use serde::Deserialize;
use serde_json::Value;

use super::{IN_NOTIFICATION, null_as_default};

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TypesDef {
    enum_defs: Option<Vec<TypeDef>>,
    struct_defs: Option<Vec<TypeDef>>,
    classification_defs: Option<Vec<TypeDef>>,
    entity_defs: Option<Vec<TypeDef>>,
    relationship_defs: Option<Vec<TypeDef>>,
    business_metadata_defs: Option<Vec<TypeDef>>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct TypeDef {
    name: String,
    description: Option<String>,
    service_type: Option<String>,
    super_types: Option<Vec<String>>,
    attribute_defs: Option<Vec<AttributeDef>>,
    element_defs: Option<Vec<ElementDef>>,
    entity_types: Option<Vec<String>>,
    relationship_category: Option<RelationshipCategory>,
    propagate_tags: Option<PropagateTags>,
    end_def1: Option<EndDef>,
    end_def2: Option<EndDef>,
    options: Option<BTreeMap<String, Value>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AttributeDef {
    name: String,
    type_name: String,
    description: Option<String>,
    #[serde(deserialize_with = "null_as_default")]
    is_optional: bool,
    #[serde(deserialize_with = "null_as_default")]
    is_unique: bool,
    #[serde(deserialize_with = "null_as_default")]
    is_indexable: bool,
    include_in_notification: Option<bool>,
    cardinality: Option<AtlasCardinality>,
    values_min_count: Option<i32>,
    values_max_count: Option<i32>,
    default_value: Option<Value>,
    constraints: Option<Vec<Constraint>>,
    options: Option<BTreeMap<String, Value>>,
}

#[derive(Debug, Deserialize)]
struct Constraint {
    #[serde(rename = "type")]
    kind: String,
    params: Option<BTreeMap<String, Value>>,
}

#[derive(Debug, Deserialize)]
struct ElementDef {
    value: String,
    ordinal: Option<i32>,
    description: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct EndDef {
    #[serde(rename = "type")]
    type_name: String,
    name: String,
    cardinality: Option<AtlasCardinality>,
    is_container: Option<bool>,
    is_legacy_attribute: Option<bool>,
    description: Option<String>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum AtlasCardinality {
    Single,
    List,
    Set,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum RelationshipCategory {
    Association,
    Aggregation,
    Composition,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum PropagateTags {
    None,
    OneToTwo,
    TwoToOne,
    Both,
}

impl TypesDef {
    pub fn into_definitions(self) -> Vec<TypeDefinition> {
        let groups = [
            (Category::Enum, self.enum_defs),
            (Category::Struct, self.struct_defs),
            (Category::Classification, self.classification_defs),
            (Category::Entity, self.entity_defs),
            (Category::Relationship, self.relationship_defs),
            (Category::BusinessMetadata, self.business_metadata_defs),
        ];
        groups
            .into_iter()
            .flat_map(|(category, defs)| defs.into_iter().flatten().map(move |def| def.convert(category)))
            .collect()
    }
}

fn text(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

fn texts(options: Option<BTreeMap<String, Value>>) -> BTreeMap<String, String> {
    options.into_iter().flatten().filter_map(|(key, value)| Some((key, text(value)?))).collect()
}

fn cardinality(atlas: Option<AtlasCardinality>) -> Cardinality {
    match atlas {
        None | Some(AtlasCardinality::Single) => Cardinality::Single,
        Some(AtlasCardinality::List) => Cardinality::List,
        Some(AtlasCardinality::Set) => Cardinality::Set,
    }
}

impl TypeDef {
    fn convert(self, category: Category) -> TypeDefinition {
        // Atlas's Flink model lists a relationship among its entity types. Atlas ignores the ends, and so its exports
        // hold an entity type of that name.
        let ends = self.end_def1.zip(self.end_def2).filter(|_| category == Category::Relationship);
        let relationship = ends.map(|(one, two)| RelationshipDefinition {
            kind: match self.relationship_category {
                None | Some(RelationshipCategory::Association) => RelationshipKind::Association,
                Some(RelationshipCategory::Aggregation) => RelationshipKind::Aggregation,
                Some(RelationshipCategory::Composition) => RelationshipKind::Composition,
            },
            propagation: match self.propagate_tags {
                None | Some(PropagateTags::None) => Propagation::None,
                Some(PropagateTags::OneToTwo) => Propagation::OneToTwo,
                Some(PropagateTags::TwoToOne) => Propagation::TwoToOne,
                Some(PropagateTags::Both) => Propagation::Both,
            },
            ends: [one, two].map(EndDef::convert),
        });
        let element = |(def, place): (ElementDef, i32)| EnumElement {
            value: def.value,
            ordinal: def.ordinal.unwrap_or(place),
            description: def.description,
        };
        TypeDefinition {
            // Atlas repeats the name where no description was given.
            description: self.description.filter(|text| !text.is_empty() && *text != self.name),
            name: self.name,
            category,
            service: self.service_type,
            super_types: self.super_types.unwrap_or_default(),
            attributes: self.attribute_defs.into_iter().flatten().map(AttributeDef::convert).collect(),
            elements: self.element_defs.into_iter().flatten().zip(0..).map(element).collect(),
            entity_types: self.entity_types.unwrap_or_default(),
            relationship,
            presentation: Default::default(),
            options: texts(self.options),
        }
    }
}

impl EndDef {
    fn convert(self) -> EndDefinition {
        EndDefinition {
            type_name: self.type_name,
            name: self.name,
            cardinality: cardinality(self.cardinality),
            container: self.is_container.unwrap_or_default(),
            legacy: self.is_legacy_attribute.unwrap_or_default(),
            description: self.description,
        }
    }
}

impl AttributeDef {
    fn convert(self) -> AttributeDefinition {
        let mut options = texts(self.options);
        options.extend((self.include_in_notification == Some(true)).then(|| (IN_NOTIFICATION.into(), "true".into())));
        let constraint = |kind: &str| self.constraints.iter().flatten().find(|constraint| constraint.kind == kind);
        let cardinality = cardinality(self.cardinality);
        // Atlas fills in counts of its own, and accepts flags that mean nothing for a collection.
        let count = |count: Option<i32>, least: i32| {
            count
                .filter(|count| cardinality != Cardinality::Single && (least..i32::MAX).contains(count))
                .map(i32::unsigned_abs)
        };
        let is_collection = self.type_name.contains('<');
        let applicable = options.remove("applicableEntityTypes").and_then(|json| serde_json::from_str(&json).ok());
        AttributeDefinition {
            required: !self.is_optional,
            unique: self.is_unique && !is_collection,
            indexable: self.is_indexable,
            cardinality,
            min_count: count(self.values_min_count, 1),
            max_count: count(self.values_max_count, 2),
            max_length: options
                .remove("maxStrLength")
                .and_then(|length| length.parse().ok())
                .filter(|_| self.type_name.contains("string")),
            default: self.default_value.and_then(text).filter(|default| !default.is_empty() && !is_collection),
            owned: constraint("ownedRef").is_some(),
            inverse: constraint("inverseRef").and_then(|found| text(found.params.as_ref()?.get("attribute")?.clone())),
            soft: options.remove("isSoftReference").is_some_and(|flag| flag == "true"),
            entity_types: applicable.unwrap_or_default(),
            options,
            name: self.name,
            type_name: self.type_name,
            description: self.description,
        }
    }
}
