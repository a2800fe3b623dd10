//! The faults that show in one definition, without looking at any other.

use std::collections::HashSet;

use super::system::{invalid, located};
use super::{Cardinality, Category, Primitive, RelationshipDefinition, RelationshipKind, TypeDefinition};
use crate::{Fault, limits, say};

pub(super) fn check(definition: &TypeDefinition, faults: &mut Vec<Fault>) {
    let name = &definition.name;
    let category = definition.category;
    let mut refuse = |attribute: Option<&str>, message: String| faults.push(invalid(name, attribute, message));

    if let Err(why) = check_type_name(name, category) {
        refuse(None, why);
    }
    let inherits = matches!(category, Category::Entity | Category::Classification);
    let parts = [
        (say!("supertypes"), !definition.super_types.is_empty(), inherits),
        (say!("attributes"), !definition.attributes.is_empty(), category != Category::Enum),
        (say!("elements"), !definition.elements.is_empty(), category == Category::Enum),
        (say!("entity types"), !definition.entity_types.is_empty(), category == Category::Classification),
        (say!("ends"), definition.relationship.is_some(), category == Category::Relationship),
        (say!("presentation"), definition.presentation != Default::default(), category == Category::Entity),
    ];
    for (part, _, _) in parts.iter().filter(|(_, present, allowed)| *present && !allowed) {
        refuse(None, say!("a type of the category {category} has no {part}; leave that out"));
    }

    if category == Category::Enum && definition.elements.is_empty() {
        refuse(None, say!("an enum needs at least one element").into());
    }
    let mut seen = HashSet::new();
    for element in &definition.elements {
        if let Err(why) = check_member_name(&element.value) {
            refuse(Some(&element.value), why);
        } else if !seen.insert(element.value.to_lowercase()) {
            refuse(
                Some(&element.value),
                say!("the element is listed twice; letter case does not tell them apart").into(),
            );
        }
    }

    let mut seen = HashSet::new();
    for attribute in &definition.attributes {
        let mut refuse = |message: &str| refuse(Some(&attribute.name), message.to_owned());
        if let Err(why) = check_member_name(&attribute.name) {
            refuse(&why);
        } else if !seen.insert(&attribute.name) {
            refuse(say!("the attribute is declared twice; keep one"));
        }
        if attribute.min_count.zip(attribute.max_count).is_some_and(|(min, max)| min > max) {
            refuse(say!("its least count is above its greatest"));
        }
        if !attribute.entity_types.is_empty() && category != Category::BusinessMetadata {
            refuse(say!("only an attribute of business metadata names entity types"));
        }
    }

    match &definition.relationship {
        Some(relationship) => check_ends(relationship).into_iter().for_each(|(end, why)| refuse(end, why)),
        None if category == Category::Relationship => refuse(None, say!("a relationship needs two ends").into()),
        None => {}
    }
    if definition.attributes.len() > limits::ATTRIBUTES_PER_TYPE {
        let count = definition.attributes.len();
        faults.push(located(
            Fault::over_limit(say!("its number of attributes"), count, limits::ATTRIBUTES_PER_TYPE),
            name,
            None,
        ));
    }
}

/// Letters of any script count, since types are often named in Chinese.
fn check_type_name(name: &str, category: Category) -> Result<(), String> {
    check_member_name(name)?;
    let dots = category == Category::Classification;
    let mut characters = name.strip_prefix("__").unwrap_or(name).chars();
    let well_formed = characters.next().is_some_and(char::is_alphabetic)
        && characters.all(|c| c.is_alphanumeric() || c == '_' || c == ' ' || (dots && c == '.'))
        && !name.ends_with(' ');
    if !well_formed {
        let dots = if dots { say!(", dots") } else { "" };
        return Err(say!("a type's name starts with a letter and goes on with letters, digits{dots}, _ and spaces"));
    }
    if name.parse::<Primitive>().is_ok() {
        return Err(say!("that is the name of a primitive type; choose another").into());
    }
    Ok(())
}

fn check_member_name(name: &str) -> Result<(), String> {
    if name.trim().is_empty() || name.chars().count() > limits::NAME_LENGTH {
        return Err(say!("a name has from 1 to {} characters", limits::NAME_LENGTH));
    }
    if name.starts_with('$') || name.contains(char::is_control) {
        return Err(say!("a name cannot start with $ or hold control characters").into());
    }
    Ok(())
}

fn check_ends(relationship: &RelationshipDefinition) -> Vec<(Option<&str>, String)> {
    let mut faults = Vec::new();
    for end in &relationship.ends {
        if let Err(why) = check_member_name(&end.name) {
            faults.push((Some(end.name.as_str()), why));
        }
        if end.cardinality == Cardinality::List {
            faults.push((
                Some(end.name.as_str()),
                say!("an end is SINGLE or SET, not LIST; a SET keeps its order").into(),
            ));
        }
    }
    let kind = relationship.kind;
    let containers = relationship.ends.iter().filter(|end| end.container).count();
    match (kind, containers) {
        (RelationshipKind::Association, 0) => {}
        (RelationshipKind::Association, _) => {
            faults.push((
                None,
                say!("an ASSOCIATION has no container end; make it an AGGREGATION or a COMPOSITION").into(),
            ));
        }
        (_, 1) => {}
        _ => faults.push((None, say!("{kind} needs exactly one container end, and it has {containers}"))),
    }
    if kind == RelationshipKind::Composition && containers == 1 {
        let children = relationship.ends.iter().filter(|end| !end.container && end.cardinality == Cardinality::Set);
        for end in children {
            faults.push((
                Some(end.name.as_str()),
                say!("a COMPOSITION's child has one parent; make this end SINGLE").into(),
            ));
        }
    }
    faults
}
