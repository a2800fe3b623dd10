//! A set of definitions is resolved together, and may come from another catalog.

use gazetteer_model::DefineMode;
use gazetteer_model::types::{DataType, TypeSystem};
use serde_json::json;

use crate::support::*;

#[test]
fn the_order_of_a_set_does_not_matter() {
    let mut set = vec![
        enumeration("Colour", &["RED"]),
        structure("Paint", &[flagged("colour", "Colour", json!({"default": "red"}))]),
        entity("Room", &["Asset"], &[plain("paints", "map<Colour, array<Paint>>"), plain("house", "House")]),
        entity("Kitchen", &["Room"], &[]),
        entity("House", &[], &[plain("kitchen", "Kitchen")]),
        relationship("doors", "association", [end("Room", "to", "set", false), end("Room", "from", "set", false)]),
        classification("Private", &[], &["Room"]),
    ];
    for _ in 0..2 {
        set.reverse();
        for _ in 0..set.len() {
            set.rotate_left(1);
            let system = system_of(&set);
            let (kitchen, id) = (named(&system, "Kitchen"), |name| named(&system, name).id);
            let paints = DataType::Array(DataType::Struct(id("Paint")).into());
            assert_eq!(names(&system, &kitchen.lineage), ["Kitchen", "Room", "Asset", "Referenceable"]);
            assert_eq!(
                kitchen.attributes["paints"].data_type,
                DataType::Map(DataType::Enum(id("Colour")).into(), paints.into())
            );
            assert!(["house", "to", "from", "House.kitchen"].iter().all(|name| kitchen.ends.contains_key(*name)));
            assert!(named(&system, "Private").allowed_on.as_ref().unwrap().contains(&kitchen.id));
            assert_eq!(named(&system, "Paint").attributes["colour"].default, Some(json!("RED")));
        }
    }
}

#[test]
fn what_is_stored_resolves_to_the_same_types_again() {
    let theirs = [entity("hive_table", &[], &[plain("tier", "Tier")]), enumeration("Tier", &["GOLD"])];
    let system = change(&TypeSystem::built_in(), DefineMode::Extend, &theirs, &[]).unwrap().system;
    let stored = serde_json::to_string(system.stored()).unwrap();
    let again = TypeSystem::with_stored(serde_json::from_str(&stored).unwrap()).unwrap();
    assert_eq!(system.stored().len(), 2);
    assert!(
        system
            .iter()
            .map(|found| (found.id, &found.definition))
            .eq(again.iter().map(|found| (found.id, &found.definition)))
    );
}

#[test]
fn extending_adds_what_is_missing_and_changes_nothing_else() {
    let attributes = [
        flagged("tier", "int", json!({"required": true})),
        plain("comment", "int"),
        plain("name", "string"),
        plain("columns", "array<hive_column>"),
        plain("domain", "string"),
    ];
    let ends = [end("hive_db", "tables", "set", true), end("hive_table", "db", "single", false)];
    let theirs = [
        entity("hive_table", &[], &attributes),
        enumeration("hive_principal_type", &["user", "ROBOT"]),
        relationship("hive_db_tables", "composition", ends),
    ];
    let ours = TypeSystem::built_in();
    let system = change(&ours, DefineMode::Extend, &theirs, &["hive_table"]).unwrap().system;
    let (before, after) = (&named(&ours, "hive_table").definition, &named(&system, "hive_table").definition);
    let (kept, added) = after.attributes.split_at(before.attributes.len());
    assert_eq!((kept, &after.super_types), (&before.attributes[..], &before.super_types));
    assert_eq!(json!(added), json!([plain("tier", "int"), plain("domain", "string")]));
    let elements = named(&system, "hive_principal_type").definition.elements.iter().map(|element| &element.value);
    assert_eq!(Vec::from_iter(elements), ["USER", "ROLE", "GROUP", "ROBOT"]);
    assert!(system.by_name("hive_db_tables").is_none(), "it is hive_table_db under an older name");
    assert_eq!(change(&system, DefineMode::Extend, &theirs, &[]).unwrap().touched, []);
}

#[test]
fn names_must_be_new_to_create_and_known_to_update() {
    let set = [entity("Asset", &[], &[]), entity("Zoo", &[], &[]), entity("Zoo", &[], &[])];
    let twice = "Zoo: it is defined twice; keep one";
    assert_eq!(messages(create(&set)), ["Asset: a type has that name; update it, or choose another", twice]);
    let updated = change(&TypeSystem::built_in(), DefineMode::Update, &set[1..], &[]);
    assert_eq!(messages(updated), ["Zoo: there is no type \"Zoo\"; define it first", twice]);
}

#[test]
fn names_may_be_in_any_script() {
    let set = [entity("数据表", &[], &[]), entity("__my type_2", &[], &[]), classification("pii.email", &[], &[])];
    assert_eq!(create(&set).unwrap().touched.len(), 3);
}
