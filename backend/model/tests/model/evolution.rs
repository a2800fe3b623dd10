//! Types change only in ways that keep what is stored valid.

use std::slice::from_ref;

use gazetteer_model::types::TypeSystem;
use gazetteer_model::{DefineMode, ErrorCode};
use serde_json::{Value, json};

use crate::support::*;

/// The refusals of an update while `used` is in use. With nothing in use, the same update must be accepted.
#[track_caller]
fn update(before: &[Value], after: &Value, used: &str) -> Vec<String> {
    let system = system_of(before);
    assert_eq!(messages(change(&system, DefineMode::Update, from_ref(after), &[])), [""; 0]);
    messages(change(&system, DefineMode::Update, from_ref(after), &[used]))
}

#[test]
fn an_attribute_in_use_may_be_loosened_and_not_tightened() {
    for (type_name, loose, tight, why) in [
        ("int", json!({}), json!({"required": true}), "it cannot become required"),
        ("Asset", json!({}), json!({"required": true}), "it cannot become required"),
        ("int", json!({}), json!({"unique": true}), "it cannot become unique"),
        ("array<int>", json!({"cardinality": "list"}), json!({"cardinality": "set"}), "it cannot become a SET"),
        ("array<int>", json!({}), json!({"min_count": 1}), "its counts may only be widened"),
        ("array<int>", json!({"max_count": 3}), json!({"max_count": 2}), "its counts may only be widened"),
        ("string", json!({}), json!({"max_length": 9}), "its greatest length may only be raised"),
    ] {
        let [loose, tight] = [loose, tight].map(|flags| entity("T", &[], &[flagged("a", type_name, flags)]));
        assert_eq!(update(from_ref(&loose), &tight, "T"), [format!("T.a: the type is in use, so {why}")]);
        assert_eq!(update(&[tight], &loose, "T"), [""; 0]);
    }
}

#[test]
fn an_attribute_in_use_keeps_its_type() {
    let retyped = Some("T.a: the type is in use, so its type cannot change; add another attribute");
    let softened = Some("T.a: the type is in use, so the kind of its reference cannot change");
    for (before, after, expected) in [
        ("int", plain("a", "long"), retyped),
        ("My Enum", plain("a", "MyEnum"), retyped),
        ("Asset", flagged("a", "Asset", json!({"soft": true})), softened),
        ("map<string,int>", plain("a", "map< string, int >"), None),
        ("array<int>", flagged("a", "array<int>", json!({"min_count": 0})), None),
        ("int", flagged("a", "int", json!({"default": "1", "indexable": true, "description": "A number."})), None),
    ] {
        let set =
            [entity("T", &[], &[plain("a", before)]), enumeration("My Enum", &["A"]), enumeration("MyEnum", &["B"])];
        assert_eq!(update(&set, &entity("T", &[], &[after]), "T"), expected.as_slice());
    }
}

#[test]
fn use_is_followed_through_subtypes_structs_and_enums() {
    let before = [
        enumeration("Colour", &["RED", "BLUE"]),
        structure("Paint", &[plain("colour", "Colour")]),
        entity("Place", &[], &[]),
        entity("Room", &["Place"], &[plain("paints", "array<Paint>")]),
        entity("Kitchen", &["Room"], &[]),
        entity("Numbered", &[], &[flagged("number", "int", json!({"required": true}))]),
    ];
    let required = |type_name| flagged("a", type_name, json!({"required": true}));
    for (after, expected) in [
        (enumeration("Colour", &["RED", "BLUE", "GREEN"]), None),
        (enumeration("Colour", &["RED"]), Some("Colour.BLUE: stored values may hold this element; keep it")),
        (structure("Paint", &[]), Some("Paint.colour: the type is in use, so it cannot be dropped")),
        (entity("Place", &[], &[plain("a", "int")]), None),
        (entity("Place", &[], &[required("int")]), Some("Place.a: what is stored lacks it; make it optional")),
        (entity("Place", &[], &[required("Asset")]), Some("Place.a: what is stored lacks it; make it optional")),
        (entity("Kitchen", &["Room", "__internal"], &[]), None),
        (
            entity("Kitchen", &["Room", "Numbered"], &[]),
            Some("Kitchen.number: what is stored lacks it; make it optional"),
        ),
        (entity("Kitchen", &[], &[]), Some("Kitchen: it is in use, so it must keep its supertype Room")),
    ] {
        assert_eq!(update(&before, &after, "Kitchen"), expected.as_slice());
    }
}

#[test]
fn all_refusals_of_an_update_come_together() {
    let after = entity("T", &[], &[flagged("new", "int", json!({"required": true}))]);
    assert_eq!(
        update(&[entity("T", &[], &[plain("old", "int")])], &after, "T"),
        ["T.old: the type is in use, so it cannot be dropped", "T.new: what is stored lacks it; make it optional"]
    );
}

#[test]
fn entity_types_in_use_may_only_be_widened() {
    let tag = |allowed: &[&str]| classification("T", &[], allowed);
    let group = |allowed: &[&str]| business_metadata("T", &[flagged("a", "int", json!({"entity_types": allowed}))]);
    let of_tag = "T: it is in use, so its entity types may only be widened";
    let of_group = "T.a: the type is in use, so its entity types may only be widened";
    for (wide, narrow, message) in [
        (tag(&[]), tag(&["Asset"]), of_tag),
        (tag(&["DataSet"]), tag(&["hive_table"]), of_tag),
        (group(&[]), group(&["Asset"]), of_group),
        (group(&["hive_db", "hive_table"]), group(&["hive_db"]), of_group),
    ] {
        assert_eq!(update(from_ref(&wide), &narrow, "T"), [message]);
        assert_eq!(update(&[narrow], &wide, "T"), [""; 0]);
    }
}

#[test]
fn a_relationship_in_use_keeps_its_kind_and_ends() {
    let of =
        |kind, name| relationship("R", kind, [end("Asset", name, "set", true), end("Asset", "whole", "single", false)]);
    let mut propagating = of("aggregation", "parts");
    propagating["relationship"]["propagation"] = json!("both");
    let renamed = "R.parts: it is in use, so an end keeps its type, name, cardinality and container flag";
    for (after, expected) in [
        (propagating, None),
        (of("composition", "parts"), Some("R: it is in use, so it must stay AGGREGATION")),
        (of("aggregation", "pieces"), Some(renamed)),
    ] {
        assert_eq!(update(&[of("aggregation", "parts")], &after, "R"), expected.as_slice());
    }
}

#[test]
fn a_built_in_type_counts_as_used() {
    let data_set = |supers: &[&str], flags| entity("DataSet", supers, &[flagged("tier", "int", flags)]);
    for (after, expected) in [
        (data_set(&["Asset"], json!({})), None),
        (
            data_set(&["Asset"], json!({"required": true})),
            Some("DataSet.tier: what is stored lacks it; make it optional"),
        ),
        (entity("hive_db_ddl", &[], &[]), Some("hive_db_ddl: it is in use, so it must keep its supertype ddl")),
    ] {
        let outcome = change(&TypeSystem::built_in(), DefineMode::Update, &[after], &[]);
        assert_eq!(messages(outcome), expected.as_slice());
    }
}

#[test]
fn a_category_never_changes() {
    let found = faults(change(&system_of(&[entity("T", &[], &[])]), DefineMode::Update, &[structure("T", &[])], &[]));
    assert_eq!(
        found[0].to_string(),
        "INCOMPATIBLE_CHANGE: T: its category is entity, and cannot change; choose another name"
    );
}

#[test]
fn a_type_that_is_used_or_referred_to_cannot_be_deleted() {
    let system = system_of(&[
        enumeration("Colour", &["RED"]),
        entity("Room", &[], &[plain("colours", "map<string, Colour>")]),
        entity("Kitchen", &["Room"], &[]),
        entity("Door", &[], &[]),
        relationship("opens", "association", [end("Door", "to", "set", false), end("Asset", "doors", "set", false)]),
        entity("Safe", &[], &[]),
        classification("Locked", &[], &["Safe"]),
    ]);
    let delete = |doomed: &[&str], used: &[&str]| {
        system
            .delete(&Vec::from_iter(doomed.iter().map(|name| name.to_string())), &|asked| used.contains(&asked.name()))
    };
    for (doomed, why) in [
        ("hive_table", "it is built in, and cannot be deleted"),
        ("Kitchen", "it is in use; delete and purge the entities that have it first"),
        ("Locked", "it is in use; take it off the entities that have it first, deleted ones too"),
        ("Colour", "Room refers to it; delete them together"),
        ("Room", "Kitchen refers to it; delete them together"),
        ("Door", "opens refers to it; delete them together"),
        ("Safe", "Locked refers to it; delete them together"),
    ] {
        let found = faults(delete(&[doomed], &["Kitchen", "Locked"]));
        assert_eq!(Vec::from_iter(found.iter().map(ToString::to_string)), [format!("TYPE_IN_USE: {doomed}: {why}")]);
    }
    assert_eq!(faults(delete(&["Zzz"], &[]))[0].code, ErrorCode::UnknownType);

    let deleted = delete(&["Colour", "Room", "Kitchen", "Door", "opens"], &["Locked"]).unwrap();
    assert_eq!((deleted.touched.len(), deleted.system.stored().len()), (5, 2));
    assert!(deleted.system.by_name("Room").is_none() && !named(&deleted.system, "Asset").ends.contains_key("doors"));
}
