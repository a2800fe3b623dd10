//! What a type takes from its supertypes, of which it may have several.

use gazetteer_model::types::Role;
use serde_json::json;

use crate::support::*;

#[test]
fn a_diamond_inherits_each_attribute_once() {
    let system = system_of(&[
        entity("Top", &[], &[flagged("id", "int", json!({"unique": true}))]),
        entity("Left", &["Top"], &[plain("left", "int")]),
        entity("Right", &["Top"], &[plain("right", "int"), plain("next", "Top")]),
        entity("Bottom", &["Left", "Right"], &[plain("bottom", "int")]),
    ]);
    let bottom = named(&system, "Bottom");
    assert_eq!(names(&system, &bottom.lineage), ["Bottom", "Left", "Right", "Top"]);
    assert_eq!(names(&system, &named(&system, "Top").family), ["Top", "Left", "Right", "Bottom"]);
    assert_eq!(Vec::from_iter(bottom.attributes.keys()), ["id", "right", "left", "bottom"]);
    assert_eq!(bottom.unique, ["id"]);
    assert_eq!(bottom.ends["next"].ways, named(&system, "Right").ends["next"].ways);
}

#[test]
fn a_clash_between_supertypes_is_told_once_where_they_meet() {
    let found = messages(create(&[
        entity("Left", &[], &[plain("size", "int")]),
        entity("Right", &[], &[plain("size", "int")]),
        entity("Both", &["Left", "Right"], &[]),
        entity("Below", &["Both"], &[]),
    ]));
    assert_eq!(found, ["Both.size: both Right and Left declare it; rename one"]);
}

#[test]
fn presentation_is_inherited() {
    let system = system_of(&[entity("Mine", &["hive_table"], &[])]);
    let shown = &named(&system, "Mine").presentation;
    assert_eq!(shown.role, Some(Role::Table));
    assert_eq!(shown.parent, named(&system, "hive_table").ends["db"].ways);
}

#[test]
fn a_classification_is_allowed_where_all_of_its_supertypes_are() {
    let parents = [
        classification("Any", &[], &[]),
        classification("Stored", &[], &["fs_path", "hive_table"]),
        classification("Hive", &[], &["hive_db", "hive_table"]),
        classification("Streamed", &[], &["kafka_topic"]),
    ];
    let with_child = |supers: &[&str], own: &[&str]| [&parents[..], &[classification("C", supers, own)]].concat();
    for (child, expected) in [
        (with_child(&["Any"], &[]), None),
        (with_child(&["Any", "Stored"], &[]), Some(vec!["fs_path", "hdfs_path", "hive_table"])),
        (with_child(&["Stored", "Hive"], &[]), Some(vec!["hive_table"])),
        (with_child(&["Stored"], &["hdfs_path"]), Some(vec!["hdfs_path"])),
    ] {
        let system = system_of(&child);
        assert_eq!(named(&system, "C").allowed_on.as_ref().map(|ids| names(&system, ids)), expected);
    }
    for (child, message) in [
        (
            with_child(&["Stored", "Hive"], &["hive_db"]),
            "C: its supertypes do not allow hive_db; a subtype may only narrow them",
        ),
        (with_child(&["Hive", "Streamed"], &[]), "C: its supertypes have no entity type in common"),
    ] {
        assert_eq!(messages(create(&child)), [message]);
    }
}
