//! Works out how each entity type is shown, from what it and its supertypes declare.

use super::system::{invalid, located};
use super::{Category, DataType, Presentation, PresentationDefinition, Type, TypeSystem, Way};
use crate::{Fault, QUALIFIED_NAME, say};

/// As Atlas's types name them.
const CODE_COPIES: [&str; 5] = ["viewExpandedText", "queryPlan", "queryGraph", "recentQueries", "sparkPlanDescription"];
/// The pieces of SQL that our own jobs keep.
const CODE_PIECES: [&str; 2] = ["filters", "steps"];

pub(super) fn attach(system: &mut TypeSystem, faults: &mut Vec<Fault>) {
    let entity_types = system.iter().filter(|found| found.category() == Category::Entity);
    let resolved: Vec<_> = entity_types.map(|found| (found.id, present(system, found, faults))).collect();
    for (id, presentation) in resolved {
        system.types.entry(id).and_modify(|found| found.presentation = presentation);
    }
}

fn present(system: &TypeSystem, shown: &Type, faults: &mut Vec<Fault>) -> Presentation {
    check_declared(shown, faults);
    let declared = || shown.lineage.iter().map(|id| &system[*id].definition.presentation);
    // The usual names stand in for a declaration, so that a type which makes none is still shown well.
    let texts = |before: &[&str], pick: fn(&PresentationDefinition) -> &Vec<String>, after: &[&str]| {
        let declared: Vec<&str> = declared().flat_map(pick).map(String::as_str).collect();
        let mut names = Vec::new();
        for name in [before, &declared, after].concat() {
            if is_text(shown, name) && !names.iter().any(|known| known == name) {
                names.push(name.to_owned());
            }
        }
        names
    };
    let declared_parents = declared().flat_map(|found| &found.parent).filter_map(|name| shown.ends.get(name));
    let all_ways = shown.ends.values().flat_map(|end| &end.ways);
    let mut parent: Vec<Way> = declared_parents.flat_map(|end| end.ways.clone()).collect();
    let owners: Vec<Way> = all_ways.filter(|way| system.owns(way.back()) && !parent.contains(way)).copied().collect();
    parent.extend(owners);
    let last_names: Vec<&str> =
        ["name", "displayName", QUALIFIED_NAME].into_iter().chain(shown.unique.iter().map(String::as_str)).collect();
    Presentation {
        role: declared().find_map(|found| found.role),
        parent,
        name: texts(&[], |found| &found.name, &last_names),
        // What people write comes before what a source's own attribute says.
        description: texts(&["userDescription", "description"], |found| &found.description, &["comment"]),
        data_type: texts(&[], |found| &found.data_type, &["dataType"]),
        code: texts(&[], |found| &found.code, &["queryText"]),
        code_copies: CODE_COPIES
            .into_iter()
            .chain(CODE_PIECES.into_iter().filter(|_| shown.name().starts_with("generic_sql_")))
            .filter(|name| shown.attributes.contains_key(*name))
            .map(str::to_owned)
            .collect(),
    }
}

fn is_text(holder: &Type, name: &str) -> bool {
    holder.attributes.get(name).is_some_and(|attribute| attribute.data_type == DataType::TEXT)
}

fn check_declared(shown: &Type, faults: &mut Vec<Fault>) {
    let own = &shown.definition.presentation;
    for name in &own.parent {
        faults.extend(shown.end(name).err().map(|fault| located(fault, shown.name(), Some(name))));
    }
    for name in [&own.name, &own.description, &own.data_type, &own.code].into_iter().flatten() {
        if !is_text(shown, name) {
            faults.push(invalid(
                shown.name(),
                Some(name),
                say!("the presentation names it, so it must be a string attribute"),
            ));
        }
    }
}
