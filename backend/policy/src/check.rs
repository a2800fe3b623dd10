//! Refuses a policy that would not do what its author means. One with a misspelt name would protect nothing.

use std::collections::BTreeSet;

use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::{DOMAIN, PARTY, TERM};
use gazetteer_model::types::{Category, Type, TypeSystem};
use gazetteer_model::{
    Action, Aspect, Effect, EntityKey, ErrorCode, Fault, Policy, Selection, TypeId, check_description, check_listed,
    check_title, excerpt, nearest, say,
};

use crate::masking::in_group;

const OF_ANY_TYPE: [&str; 4] = [Policy::CODE, Policy::DESCRIPTION, Policy::STATISTICS, Aspect::PROPERTIES];

pub fn check(policy: &Policy, snapshot: &Snapshot) -> Result<(), Fault> {
    check_title(&policy.name)?;
    check_description(&policy.description)?;
    check_listed("attributes", policy.attributes.len())?;
    let invalid = |field: &str, message: &str| Err(Fault::new(ErrorCode::InvalidValue, message).under(field));
    let weighs_actions = matches!(policy.effect, Effect::Allow | Effect::Deny);
    if policy.actions.is_empty() == weighs_actions {
        return invalid(
            "actions",
            say!("a policy that allows or denies names at least one action, and no other policy names any"),
        );
    }
    if policy.attributes.is_empty() == (policy.effect == Effect::Mask) {
        return invalid(
            "attributes",
            say!("a policy that masks names at least one attribute, and no other policy names any"),
        );
    }
    if policy.actions.contains(&Action::Administer) {
        return invalid("actions", say!("only a role makes an administrator; leave that action out"));
    }
    if policy.actions.contains(&Action::ManageTypes) && !policy.selection.is_everything() {
        return invalid(
            "actions",
            say!("types belong to the whole catalog; give that action a policy that selects nothing in particular"),
        );
    }
    policy
        .attributes
        .iter()
        .try_for_each(|name| check_masked(&snapshot.types, name))
        .map_err(|fault| fault.under("attributes"))?;
    check_selection(&policy.selection, snapshot).map_err(|fault| fault.under("selection"))
}

fn check_masked(types: &TypeSystem, name: &str) -> Result<(), Fault> {
    if let Some((group, attribute)) = in_group(types, name) {
        return types.require(group, Category::BusinessMetadata)?.attribute(attribute).map(drop);
    }
    let of_entities = || types.iter().filter(|found| found.category() == Category::Entity);
    let is_a_name_of = |found: &Type| found.unique.iter().chain(&found.presentation.name).any(|own| own == name);
    if ["displayName", "abbreviation"].contains(&name) || of_entities().any(is_a_name_of) {
        return Err(Fault::new(
            ErrorCode::InvalidValue,
            say!("{} names entities, so it cannot be masked; hide them instead", excerpt(name)),
        ));
    }
    let known = || of_entities().flat_map(|found| found.attributes.keys()).map(String::as_str).chain(OF_ANY_TYPE);
    match known().any(|own| own == name) {
        true => Ok(()),
        false => Err(Fault::unknown_name(ErrorCode::UnknownAttribute, say!("attribute"), name, nearest(name, known()))),
    }
}

fn check_selection(selection: &Selection, snapshot: &Snapshot) -> Result<(), Fault> {
    for (field, names, category) in
        [("types", &selection.types, Category::Entity), ("classifications", &selection.tags, Category::Classification)]
    {
        check_listed(field, names.len())?;
        names
            .iter()
            .try_for_each(|name| snapshot.types.require(name, category).map(drop))
            .map_err(|fault| fault.under(field))?;
    }
    check_listed("containers", selection.containers.len())?;
    let all_are = |field: &str, entities: &BTreeSet<EntityKey>, wanted: TypeId| {
        check_listed(field, entities.len())?;
        match entities.iter().filter_map(|key| snapshot.type_of(*key)).find(|found| !found.is_a(wanted)) {
            Some(found) => Err(Fault::new(
                ErrorCode::InvalidValue,
                say!("{field} takes the type {}, and not {}", snapshot.types[wanted].name(), found.name()),
            )
            .under(field)),
            None => Ok(()),
        }
    };
    all_are("domains", &selection.domains, DOMAIN)?;
    all_are("owners", &selection.owners, PARTY)?;
    all_are("terms", &selection.terms, TERM)
}
