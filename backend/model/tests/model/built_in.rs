//! The types that every catalog starts with.

use gazetteer_model::types::{Category, Role, TypeSystem, well_known};

use crate::support::*;

#[test]
fn well_known_ids_lead_to_what_they_name() {
    let system = TypeSystem::built_in();
    assert_eq!(names(&system, &[well_known::DATA_SET, well_known::PROCESS]), ["DataSet", "Process"]);
    for (way, holder, end) in [
        (well_known::INPUTS, "Process", "inputs"),
        (well_known::OUTPUTS, "Process", "outputs"),
        (well_known::ASSIGNED_ENTITIES, "AtlasGlossaryTerm", "assignedEntities"),
        (well_known::OWNS, "generic_party", "owns"),
    ] {
        assert_eq!(named(&system, holder).end(end).unwrap().ways, [way], "{holder}.{end}");
    }
}

#[test]
fn each_is_described_and_leaves_short_names_to_users() {
    let system = TypeSystem::built_in();
    for found in system.iter() {
        assert!(found.is_built_in() && found.definition.description.is_some(), "{}", found.name());
    }
    assert!(["Table", "Column", "DB", "View"].iter().all(|name| system.by_name(name).is_none()));
}

#[test]
fn a_hive_column_is_shown_by_its_comment_type_and_table() {
    let system = TypeSystem::built_in();
    let column = named(&system, "hive_column");
    assert_eq!(column.presentation.role, Some(Role::Column));
    assert_eq!(column.presentation.name, ["name", "displayName", "qualifiedName"]);
    assert_eq!(column.presentation.description, ["userDescription", "description", "comment"]);
    assert_eq!(column.presentation.data_type, ["type"]);
    assert_eq!(column.presentation.parent, column.end("table").unwrap().ways);
}

#[test]
fn a_wrong_name_gets_a_hint() {
    let system = TypeSystem::built_in();
    let table = named(&system, "hive_table");
    for (fault, message) in [
        (
            system.require("hive_tabel", Category::Entity).err(),
            "there is no type \"hive_tabel\"; did you mean hive_table?",
        ),
        (
            system.require("hive_serde", Category::Entity).err(),
            "hive_serde is of the category struct, and entity is needed here",
        ),
        (table.attribute("coment").err(), "hive_table has no attribute \"coment\"; did you mean comment?"),
        (table.attribute("db").err(), "hive_table has no attribute \"db\"; it is a link, so send it among the links"),
        (table.end("colums").err(), "hive_table has no link named \"colums\"; did you mean columns?"),
    ] {
        assert_eq!(fault.unwrap().message, message);
    }
}
