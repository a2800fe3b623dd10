//! Atlas's rules for definitions where they are stricter than ours, and its code for each rule that both have.

use std::collections::HashSet;

use gazetteer_model::types::{Cardinality, Category, RelationshipKind, TypeDefinition, TypeSystem};
use gazetteer_model::{ErrorCode, Fault, excerpt};

use crate::reply::{Result, ensure};

const RESERVED: [&str; 5] = ["description", "version", "options", "name", "servicetype"];

pub(super) fn check(new: &TypeDefinition) -> Result<()> {
    ensure(!RESERVED.contains(&new.name.to_lowercase().as_str()), "400-00-102", || {
        format!("{} is reserved; choose another name", new.name)
    })?;
    let mut texts = new.attributes.iter().filter(|one| {
        new.category == Category::BusinessMetadata && ["string", "array<string>"].contains(&one.type_name.as_str())
    });
    texts.try_for_each(|one| {
        ensure(one.max_length.is_some(), "400-00-02B", || {
            format!("{} needs the option maxStrLength", excerpt(&one.name))
        })
    })
}

/// We let a type that nothing uses change freely.
pub(super) fn check_update(old: &TypeDefinition, new: &TypeDefinition) -> Result<()> {
    let rule = |holds: bool, code, what: &str| ensure(holds, code, || format!("{}: {what}", old.name));
    let keeps = |old: &[String], new: &[String]| new.is_empty() || old.iter().all(|name| new.contains(name));
    for attribute in &old.attributes {
        let kept = new.attributes.iter().find(|one| one.name == attribute.name);
        rule(
            kept.is_some(),
            "400-00-00D",
            &format!("the attribute {} cannot be dropped; send it too", attribute.name),
        )?;
        rule(
            kept.is_some_and(|kept| kept.type_name == attribute.type_name),
            "400-00-029",
            &format!("{} must keep its type", attribute.name),
        )?;
        rule(
            kept.is_some_and(|kept| keeps(&attribute.entity_types, &kept.entity_types)),
            "400-00-093",
            "applicableEntityTypes may only grow",
        )?;
    }
    let mut added = new.attributes.iter().filter(|one| old.attributes.iter().all(|known| known.name != one.name));
    rule(added.all(|one| !one.required), "400-00-00C", "a new attribute must be optional")?;
    rule(
        old.super_types.iter().all(|name| new.super_types.contains(name)),
        "400-00-00E",
        "a supertype cannot be dropped",
    )?;
    rule(keeps(&old.entity_types, &new.entity_types), "400-00-051", "its entityTypes may only grow, or be cleared")?;
    let Some((old, new)) = old.relationship.as_ref().zip(new.relationship.as_ref()) else { return Ok(()) };
    rule(old.kind == new.kind, "400-00-039", "its category cannot change")?;
    old.ends.iter().zip(&new.ends).zip(["400-00-037", "400-00-038"]).try_for_each(|((old, new), code)| {
        let is_same = (&old.type_name, &old.name, old.container, old.cardinality)
            == (&new.type_name, &new.name, new.container, new.cardinality);
        rule(is_same, code, "an end keeps its type, name, cardinality and container flag")
    })
}

/// Our faults name the type, and Atlas's codes the rule, so the type is looked at again.
pub(super) fn code_of(fault: &Fault, types: &TypeSystem, sent: &[TypeDefinition]) -> &'static str {
    let find =
        |name: &str| sent.iter().find(|one| one.name == name).or_else(|| Some(&*types.by_name(name)?.definition));
    let faulty = fault.path.first().and_then(|name| sent.iter().find(|one| one.name == *name));
    match (fault.code, faulty) {
        (ErrorCode::AlreadyExists, _) => "409-00-001",
        (ErrorCode::UnknownType, Some(one))
            if fault.path.len() == 1
                && one.named_types().all(|name| find(name).is_some() || is_built_of_primitives(name)) =>
        {
            "404-00-001"
        }
        (ErrorCode::InvalidDefinition, Some(one)) => broken_rule(one, &find).unwrap_or("400-00-029"),
        _ => "400-00-029",
    }
}

fn is_built_of_primitives(word: &str) -> bool {
    ["array", "map"].contains(&word) || word.parse::<gazetteer_model::types::Primitive>().is_ok()
}

fn broken_rule<'a>(one: &'a TypeDefinition, find: &dyn Fn(&str) -> Option<&'a TypeDefinition>) -> Option<&'static str> {
    let (mut above, mut seen) = (Vec::new(), HashSet::new());
    let mut waiting = Vec::from_iter(&one.super_types);
    while let Some(name) = waiting.pop() {
        if let Some(found) = find(name).filter(|_| seen.insert(name)) {
            above.push(found);
            waiting.extend(&found.super_types);
        }
    }
    let mut attribute_types = one
        .attributes
        .iter()
        .flat_map(|attribute| attribute.type_name.split(['<', '>', ',']))
        .filter_map(|name| find(name.trim()));
    let mut name = one.name.trim_start_matches('_').chars();
    let is_well_named = name.next().is_some_and(char::is_alphabetic)
        && name.all(|letter| {
            letter.is_alphanumeric()
                || "_ ".contains(letter)
                || (letter == '.' && one.category == Category::Classification)
        });
    let is_inherited =
        |name: &String| above.iter().flat_map(|found| &found.attributes).any(|attribute| attribute.name == *name);
    let (kind, ends) = one.relationship.as_ref().map_or((None, &[][..]), |joins| (Some(joins.kind), &joins.ends));
    let containers = ends.iter().filter(|end| end.container).count();
    let rules = [
        (!is_well_named, "400-00-019"),
        (seen.contains(&one.name), "400-00-002"),
        (above.iter().any(|found| found.category != one.category), "400-00-003"),
        (one.attributes.iter().any(|attribute| is_inherited(&attribute.name)), "400-00-09E"),
        (
            one.attributes.iter().any(|attribute| {
                attribute.cardinality != Cardinality::Single && !attribute.type_name.starts_with("array<")
            }),
            "400-00-012",
        ),
        (
            attribute_types
                .clone()
                .any(|found| matches!(found.category, Category::Classification | Category::BusinessMetadata)),
            "400-00-081",
        ),
        (
            one.category == Category::BusinessMetadata && attribute_types.any(|found| found.category != Category::Enum),
            "400-00-094",
        ),
        (one.category == Category::Enum && one.elements.is_empty(), "400-00-02B"),
        (containers == 2, "400-00-02D"),
        (kind == Some(RelationshipKind::Association) && containers > 0, "400-00-030"),
        (kind == Some(RelationshipKind::Composition) && containers == 0, "400-00-031"),
        (kind == Some(RelationshipKind::Aggregation) && containers == 0, "400-00-032"),
        (
            kind == Some(RelationshipKind::Composition)
                && ends.iter().any(|end| !end.container && end.cardinality == Cardinality::Set),
            "400-00-033",
        ),
        (ends.iter().any(|end| end.cardinality == Cardinality::List), "400-00-034"),
        (
            one.category == Category::Classification
                && above.iter().filter(|found| !found.entity_types.is_empty()).count() > 1,
            "400-00-053",
        ),
        (one.category == Category::Classification && !one.entity_types.is_empty() && !above.is_empty(), "400-00-054"),
    ];
    rules.into_iter().find_map(|(is_broken, code)| is_broken.then_some(code))
}
