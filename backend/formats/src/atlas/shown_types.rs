//! Our types, as Atlas writes its definitions.

use gazetteer_model::types::{
    AttributeDefinition, Cardinality, Category, EndDefinition, Propagation, Type, TypeSystem, Way,
};
use gazetteer_model::{Guid, Stamps, Values};
use serde_json::{Value, json};

use super::{IN_NOTIFICATION, without_nulls};

/// Each with its name, and the list of a set of definitions that holds it.
pub const CATEGORIES: [(Category, &str, &str); 6] = [
    (Category::Enum, "ENUM", "enumDefs"),
    (Category::Struct, "STRUCT", "structDefs"),
    (Category::Classification, "CLASSIFICATION", "classificationDefs"),
    (Category::Entity, "ENTITY", "entityDefs"),
    (Category::Relationship, "RELATIONSHIP", "relationshipDefs"),
    (Category::BusinessMetadata, "BUSINESS_METADATA", "businessMetadataDefs"),
];

pub fn category_name(category: Category) -> &'static str {
    CATEGORIES.iter().find(|(own, ..)| *own == category).map_or("", |(_, name, _)| name)
}

pub fn propagation_name(propagation: Propagation) -> &'static str {
    match propagation {
        Propagation::None => "NONE",
        Propagation::OneToTwo => "ONE_TO_TWO",
        Propagation::TwoToOne => "TWO_TO_ONE",
        Propagation::Both => "BOTH",
    }
}

pub fn type_guid(of_type: &Type) -> Guid {
    Guid::new_v5(&Guid::NAMESPACE_OID, format!("type {} {}", of_type.id, of_type.name()).as_bytes())
}

/// Of the built-in types that Atlas does not have.
pub fn is_ours(of_type: &Type) -> bool {
    of_type.is_built_in() && of_type.definition.service.as_deref() == Some("generic")
}

pub fn show_types<'a>(
    types: &TypeSystem,
    chosen: impl IntoIterator<Item = &'a Type>,
    stamps: impl Fn(&Type) -> Stamps,
) -> Value {
    let mut chosen = Vec::from_iter(chosen);
    chosen.sort_by_key(|one| one.id);
    let of = |category| {
        chosen
            .iter()
            .filter(|one| one.category() == category)
            .map(|one| show_type(types, one, &stamps(one)))
            .collect::<Value>()
    };
    CATEGORIES.iter().map(|(category, _, list)| (*list, of(*category))).collect()
}

pub fn show_type(types: &TypeSystem, shown: &Type, stamps: &Stamps) -> Value {
    let (definition, category) = (&shown.definition, shown.category());
    let inherits = matches!(category, Category::Entity | Category::Classification);
    let below =
        shown.family.iter().map(|id| &types[*id]).filter(|one| one.definition.super_types.contains(&definition.name));
    let elements = definition.elements.iter().map(|element| {
        without_nulls(json!({ "value": element.value, "ordinal": element.ordinal, "description": element.description }))
    });
    let joins = definition.relationship.as_ref();
    without_nulls(json!({
        "category": category_name(category),
        "guid": type_guid(shown),
        "name": definition.name,
        "description": definition.description.as_ref().unwrap_or(&definition.name),
        "serviceType": definition.service,
        "createdBy": stamps.created_by,
        "updatedBy": stamps.updated_by,
        "createTime": stamps.created_at,
        "updateTime": stamps.updated_at,
        "version": 1,
        "typeVersion": "1.0",
        "options": (!definition.options.is_empty()).then_some(&definition.options),
        "elementDefs": (category == Category::Enum).then(|| elements.collect::<Value>()),
        "attributeDefs": (category != Category::Enum).then(|| definition.attributes.iter().map(attribute).collect::<Value>()),
        "superTypes": inherits.then_some(&definition.super_types),
        "subTypes": inherits.then(|| below.map(Type::name).collect::<Value>()),
        "entityTypes": (category == Category::Classification).then_some(&definition.entity_types),
        "relationshipAttributeDefs": (category == Category::Entity).then(|| ends(types, shown)),
        "businessAttributeDefs": (category == Category::Entity).then(|| business_attributes(types, shown)),
        "relationshipCategory": joins.map(|joins| joins.kind.to_string()),
        "propagateTags": joins.map(|joins| propagation_name(joins.propagation)),
        "endDef1": joins.map(|joins| end(&joins.ends[0])),
        "endDef2": joins.map(|joins| end(&joins.ends[1])),
    }))
}

fn end(end: &EndDefinition) -> Value {
    without_nulls(json!({
        "type": end.type_name,
        "name": end.name,
        "isContainer": end.container,
        "cardinality": end.cardinality.to_string(),
        "isLegacyAttribute": end.legacy,
        "description": end.description,
    }))
}

fn attribute(attribute: &AttributeDefinition) -> Value {
    let (mut options, is_single) = (attribute.options.clone(), attribute.cardinality == Cardinality::Single);
    let in_notification = options.remove(IN_NOTIFICATION).is_some();
    let stated = [
        (
            "applicableEntityTypes",
            (!attribute.entity_types.is_empty()).then(|| json!(attribute.entity_types).to_string()),
        ),
        ("maxStrLength", attribute.max_length.map(|length| length.to_string())),
        ("isSoftReference", attribute.soft.then(|| "true".to_owned())),
    ];
    options.extend(stated.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
    let owned = attribute.owned.then(|| json!({ "type": "ownedRef" }));
    let inverse = attribute.inverse.iter().map(|name| json!({ "type": "inverseRef", "params": { "attribute": name } }));
    without_nulls(json!({
        "name": attribute.name,
        "typeName": attribute.type_name,
        "description": attribute.description,
        "isOptional": !attribute.required,
        "cardinality": attribute.cardinality.to_string(),
        "valuesMinCount": attribute.min_count.unwrap_or(attribute.required.into()),
        "valuesMaxCount": attribute.max_count.unwrap_or(if is_single { 1 } else { i32::MAX as u32 }),
        "isUnique": attribute.unique,
        "isIndexable": attribute.indexable,
        "includeInNotification": in_notification,
        "searchWeight": -1,
        "defaultValue": attribute.default,
        "constraints": Some(Vec::from_iter(owned.into_iter().chain(inverse))).filter(|all| !all.is_empty()),
        "options": (!options.is_empty()).then_some(options),
    }))
}

fn ends(types: &TypeSystem, holder: &Type) -> Value {
    let one = |way: &Way| {
        let link_type = types.link_type(way.link_type);
        let relationship = Some(&types[link_type.relationship?]).filter(|found| !is_ours(found) || is_ours(holder))?;
        let (near, far) =
            (&relationship.definition.relationship.as_ref()?.ends[way.side as usize], link_type.end(way.side.other()));
        let far = types[far.entity_type].name();
        let mut shown = attribute(&AttributeDefinition {
            name: near.name.clone(),
            type_name: if near.cardinality == Cardinality::Single { far.to_owned() } else { format!("array<{far}>") },
            required: types.owns(way.back()),
            cardinality: near.cardinality,
            owned: types.owns(*way),
            ..AttributeDefinition::default()
        });
        (shown["relationshipTypeName"], shown["isLegacyAttribute"]) = (relationship.name().into(), near.legacy.into());
        (shown["valuesMinCount"], shown["valuesMaxCount"]) = ((-1).into(), (-1).into());
        Some(shown)
    };
    holder.ends.values().flat_map(|end| &end.ways).filter_map(one).collect()
}

fn business_attributes(types: &TypeSystem, holder: &Type) -> Values {
    let applies = |one: &&AttributeDefinition| {
        one.entity_types.is_empty()
            || one.entity_types.iter().filter_map(|name| types.by_name(name)).any(|named| holder.is_a(named.id))
    };
    let groups = types.iter().filter(|group| group.category() == Category::BusinessMetadata && !group.is_built_in());
    let listed = groups.map(|group| {
        (group.name().to_owned(), Vec::from_iter(group.definition.attributes.iter().filter(applies).map(attribute)))
    });
    listed
        .filter(|(_, attributes)| !attributes.is_empty())
        .map(|(name, attributes)| (name, attributes.into()))
        .collect()
}
