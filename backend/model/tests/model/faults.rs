//! All that is wrong with a set is told at once, each fault naming its type and attribute.

use gazetteer_model::ErrorCode::{InvalidDefinition, UnknownType};
use serde_json::json;

use crate::support::*;

#[test]
fn faults_of_every_kind_come_together() {
    let found = faults(create(&[
        entity("Report", &["Asset"], &[plain("pages", "array<strng>"), plain("owner", "string")]),
        entity("Egg", &["Hen"], &[]),
        entity("Hen", &["Egg", "Zzz"], &[]),
        relationship(
            "reads",
            "association",
            [end("Report", "sources", "list", false), end("Qqq", "reports", "set", false)],
        ),
        classification("Tabular", &[], &["hive_table"]),
        classification("Wide", &["Tabular"], &["DataSet"]),
    ]));
    let found: Vec<_> = found.iter().map(|fault| (fault.code, fault.path.join("/"), fault.message.as_str())).collect();
    let expected = [
        (InvalidDefinition, "reads/sources", "reads.sources: an end is SINGLE or SET, not LIST; a SET keeps its order"),
        (UnknownType, "Hen", "Hen: there is no type \"Zzz\"; define it first"),
        (InvalidDefinition, "Egg", "Egg: it is its own supertype, through Hen; break the cycle"),
        (InvalidDefinition, "Hen", "Hen: it is its own supertype, through Egg; break the cycle"),
        (UnknownType, "Report/pages", "Report.pages: there is no type \"strng\"; did you mean string?"),
        (InvalidDefinition, "Report/owner", "Report.owner: both Asset and Report declare it; rename one"),
        (UnknownType, "reads/reports", "reads.reports: there is no type \"Qqq\"; define it first"),
        (InvalidDefinition, "Wide", "Wide: its supertypes do not allow DataSet; a subtype may only narrow them"),
    ];
    assert_eq!(found, expected.map(|(code, path, message)| (code, path.to_owned(), message)));
}

#[test]
fn a_faulty_type_is_named() {
    let bad_name = "a type's name starts with a letter and goes on with letters, digits, _ and spaces";
    for (definition, message) in [
        (entity("1st", &[], &[]), &*format!("1st: {bad_name}")),
        (entity("a.b", &[], &[]), &format!("a.b: {bad_name}")),
        (entity("int", &[], &[]), "int: that is the name of a primitive type; choose another"),
        (entity("T", &["T"], &[]), "T: it is its own supertype, through T; break the cycle"),
        (entity("T", &["hive_serde"], &[]), "T: hive_serde is of the category struct, and entity is needed here"),
        (entity("T", &[], &[plain("a", "int"), plain("a", "int")]), "T.a: the attribute is declared twice; keep one"),
        (entity("T", &[], &[plain("$a", "int")]), "T.$a: a name cannot start with $ or hold control characters"),
        (enumeration("T", &[]), "T: an enum needs at least one element"),
        (enumeration("T", &["a", "A"]), "T.A: the element is listed twice; letter case does not tell them apart"),
        (json!({"name": "T", "category": "relationship"}), "T: a relationship needs two ends"),
        (
            json!({"name": "T", "entity_types": ["Asset"]}),
            "T: a type of the category entity has no entity types; leave that out",
        ),
        (
            json!({"name": "T", "presentation": {"code": ["sql"]}}),
            "T.sql: the presentation names it, so it must be a string attribute",
        ),
        (
            business_metadata("T", &[plain("a", "array<Asset>")]),
            "T.a: business metadata holds primitives and enums, or arrays and maps of them, and this is array<Asset>",
        ),
    ] {
        assert_eq!(messages(create(&[definition])), [message]);
    }
}

#[test]
fn a_faulty_attribute_is_named() {
    for (type_name, flags, why) in [
        ("array<int", json!({}), "\"array<int\" is not a type; write array<T> or map<K,V>"),
        ("map<int>", json!({}), "\"map<int>\" is not a type; write array<T> or map<K,V>"),
        ("map<Asset,int>", json!({}), "the keys of map<Asset,int> must be of a primitive or enum type"),
        ("Tag", json!({}), "Tag is a classification type; use a primitive, enum, struct or entity type"),
        ("int", json!({"cardinality": "set"}), "only an array is a LIST or a SET, and this is int"),
        ("array<int>", json!({"unique": true}), "only a primitive or an enum can be unique, and this is array<int>"),
        ("Asset", json!({"default": "x"}), "only a primitive or an enum has a default, and this is Asset"),
        ("byte", json!({"default": "128"}), "its default: \"128\" is not a whole number from -128 to 127"),
        (
            "int",
            json!({"owned": true}),
            "only a reference to entities can own them or have an inverse, and this is int",
        ),
        ("Asset", json!({"inverse": "name"}), "its inverse, Asset.name, must be a reference back to T"),
        ("array<int>", json!({"min_count": 2, "max_count": 1}), "its least count is above its greatest"),
        ("int", json!({"entity_types": ["Asset"]}), "only an attribute of business metadata names entity types"),
    ] {
        let set = [entity("T", &[], &[flagged("a", type_name, flags)]), classification("Tag", &[], &[])];
        assert_eq!(messages(create(&set)), [format!("T.a: {why}")]);
    }
}

#[test]
fn ends_follow_the_rules_of_their_category() {
    let no_container = "R: an ASSOCIATION has no container end; make it an AGGREGATION or a COMPOSITION";
    for (kind, containers, child, expected) in [
        ("association", [false, false], "set", None),
        ("association", [true, false], "set", Some(no_container)),
        ("aggregation", [true, false], "set", None),
        ("aggregation", [false, false], "set", Some("R: AGGREGATION needs exactly one container end, and it has 0")),
        ("composition", [true, false], "single", None),
        ("composition", [true, true], "single", Some("R: COMPOSITION needs exactly one container end, and it has 2")),
        (
            "composition",
            [true, false],
            "set",
            Some("R.whole: a COMPOSITION's child has one parent; make this end SINGLE"),
        ),
    ] {
        let ends = [end("Asset", "parts", "set", containers[0]), end("Asset", "whole", child, containers[1])];
        assert_eq!(messages(create(&[relationship("R", kind, ends)])), expected.as_slice());
    }
    let ends = [end("Asset", "a", "set", false), end("hive_serde", "b", "set", false)];
    let found = messages(create(&[relationship("R", "association", ends)]));
    assert_eq!(found, ["R.b: hive_serde is of the category struct, and entity is needed here"]);
}
