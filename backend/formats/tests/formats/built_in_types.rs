//! Our built-in types have the names and shapes of Atlas's, so that its clients and its exports fit.

use std::collections::BTreeSet;

use gazetteer_model::types::{Cardinality, TypeDefinition, TypeSystem};
use gazetteer_model::{DefineMode, TypeId};

use crate::atlas_models::{self, Model};

const MODELS: &str = "data/atlas/models";

/// The types in which Atlas keeps its own audits, profiles and saved searches.
fn is_internal(name: &str) -> bool {
    name.starts_with("__Atlas") || ["__ExportImportAuditEntry", "atlas_operation", "audit_row_kind"].contains(&name)
}

/// One line for each thing that must agree, so that a difference reads well.
fn facts(definition: &TypeDefinition) -> Vec<String> {
    let mut facts = vec![format!("is of the category {}", definition.category)];
    facts.extend(definition.super_types.iter().map(|name| format!("extends {name}")));
    facts.extend(definition.elements.iter().map(|element| format!("lists {} = {}", element.value, element.ordinal)));
    facts.extend(definition.attributes.iter().map(|found| {
        let (unique, set) = (found.unique, found.cardinality == Cardinality::Set);
        format!("has {}: {}, required {}, unique {unique}, set {set}", found.name, found.type_name, found.required)
    }));
    if let Some(relationship) = &definition.relationship {
        facts.push(format!("is {} and propagates {:?}", relationship.kind, relationship.propagation));
        facts.extend(relationship.ends.iter().zip(1..).map(|(end, side)| {
            let flags = format!("{}, container {}, legacy {}", end.cardinality, end.container, end.legacy);
            format!("has end {side} {}.{}: {flags}", end.type_name, end.name)
        }));
    }
    facts.into_iter().map(|fact| format!("{} {fact}", definition.name)).collect()
}

/// Leaves out the reference attributes for which we have an end that leads to the same type, as `Process.inputs`.
fn without_our_ends(system: &TypeSystem, mut theirs: TypeDefinition) -> TypeDefinition {
    let Some(ours) = system.by_name(&theirs.name) else { return theirs };
    theirs.attributes.retain(|attribute| {
        let mut ways = ours.ends.get(&attribute.name).into_iter().flat_map(|end| &end.ways);
        let is_end = ways.any(|way| {
            let target = system[system.near_end(way.back()).entity_type].name();
            attribute.type_name == if system.near_end(*way).many { format!("array<{target}>") } else { target.into() }
        });
        !is_end || ours.definition.attributes.iter().any(|own| own.name == attribute.name)
    });
    theirs
}

#[test]
fn they_agree_with_atlas() {
    let Some(folder) = gazetteer_testing::shared(MODELS) else { return };
    let system = TypeSystem::built_in();
    let models = atlas_models::patched(&folder);
    assert_eq!(models.len(), 23);
    let theirs = models.iter().flat_map(Model::definitions).filter(|found| !is_internal(&found.name));
    let theirs: BTreeSet<String> = theirs.flat_map(|found| facts(&without_our_ends(&system, found))).collect();
    let ours = system.iter().filter(|found| found.definition.service.as_deref() != Some("generic"));
    let ours: BTreeSet<String> = ours.flat_map(|found| facts(&found.definition)).collect();
    let (only_ours, only_theirs) = (Vec::from_iter(&ours - &theirs), Vec::from_iter(&theirs - &ours));
    assert!(ours == theirs, "only ours: {only_ours:#?}\nonly Atlas's: {only_theirs:#?}");
}

#[test]
fn taking_in_their_originals_adds_only_the_internal_types() {
    let Some(folder) = gazetteer_testing::shared(MODELS) else { return };
    for models in [atlas_models::unpatched(&folder), atlas_models::patched(&folder)] {
        let (mut system, mut next_id) = (TypeSystem::built_in(), TypeId::FIRST_CUSTOM);
        for model in &models {
            let change = system.define(model.definitions(), DefineMode::Extend, &mut next_id, &|_| true);
            system = change.unwrap_or_else(|faults| panic!("{}: {faults}", model.name)).system;
        }
        let added: BTreeSet<String> = system.stored().values().map(|found| found.name.clone()).collect();
        let names = models.iter().flat_map(Model::definitions).map(|found| found.name);
        assert_eq!(added, names.filter(|name| is_internal(name)).collect::<BTreeSet<_>>());
    }
}
