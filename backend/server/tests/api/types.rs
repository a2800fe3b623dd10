use crate::support::*;

on_both_databases!(
    types_defined_at_run_time_hold_every_kind_of_value,
    all_faults_of_a_set_come_at_once_and_nothing_is_defined,
    types_evolve_only_while_entities_stay_valid,
    owned_and_inverse_references_are_links,
);

fn attribute(name: &str, type_name: &str) -> Value {
    json!({ "name": name, "typeName": type_name })
}

fn types_defined_at_run_time_hold_every_kind_of_value(database: Database) {
    let mut server = start(database);
    let kinds = [
        ("boolean", json!(true)),
        ("byte", json!(-128)),
        ("short", json!(300)),
        ("int", json!(70_000)),
        ("long", json!("9223372036854775807")),
        ("float", json!(1.5)),
        ("double", json!(0.1)),
        ("biginteger", json!("123456789012345678901234567890")),
        ("bigdecimal", json!("0.12345678901234567890123456789000")),
        ("date", json!("2026-03-01T08:30:00Z")),
        ("string", json!("运单 \u{0} '; DROP TABLE entity; --")),
        ("Size", json!("LARGE")),
        ("array<date>", json!(["1969-12-31T23:59:59.999Z"])),
        ("map<string,Stop>", json!({ "first": { "place": "quay", "minutes": 5 } })),
    ];
    let attributes: Value =
        kinds.iter().enumerate().map(|(index, (kind, _))| attribute(&format!("a{index}"), kind)).collect();
    server.define(json!([
        { "name": "Parcel", "category": "#ENTITY", "superTypes": ["DataSet", "Infrastructure"], "attributes": attributes },
        { "name": "Stop", "category": "#STRUCT", "attributes": [
            attribute("place", "string"), { "name": "minutes", "typeName": "int", "default": "5" }] },
        { "name": "Size", "category": "#ENUM", "elements": [{ "value": "SMALL" }, { "value": "LARGE", "ordinal": 1 }] },
    ]));
    let values = kinds.iter().enumerate();
    let parcel = values
        .fold(asset("Parcel", "p"), |parcel, (index, (_, value))| parcel.with(&format!("a{index}"), value.clone()));
    server.upsert([parcel.with("a11", "large").with("a13", json!({ "first": { "place": "quay" } }))]);
    server.kill();
    server.start_again();

    for (index, (kind, value)) in kinds.iter().enumerate() {
        assert_eq!(server.read("p", &format!("value(name: \"a{index}\")"))["value"], *value, "{kind}");
    }
    let typed = server.read(
        "p",
        "attributes { value { ... on NumberValue { digits } ... on MapValue { entries { key value { __typename } } } } }",
    );
    let typed = each(&typed["attributes"], "value");
    assert!(typed.contains(&r#"{"digits":"123456789012345678901234567890"}"#.into()), "{typed:?}");
    assert_eq!(typed.last().unwrap(), r#"{"entries":[{"key":"first","value":{"__typename":"StructValue"}}]}"#);
    let described = server.query("type", json!({ "name": "Parcel" }), "isBuiltIn entityCount superTypes { name }");
    assert_eq!(
        described,
        json!({ "isBuiltIn": false, "entityCount": 1, "superTypes": [{ "name": "DataSet" }, { "name": "Infrastructure" }] })
    );

    let bare_digits = r#"{"query": "mutation ($a: JSON) { entityUpdate(entity: {qualifiedName: \"p\"}, change: {attributes: $a}) { entity { value(name: \"a8\") } } }",
        "variables": {"a": {"a8": 98765432109876543210.0123456789}}}"#;
    let reply: Value =
        server.post().header("content-type", "application/json").body(bare_digits).send().unwrap().json().unwrap();
    assert_eq!(reply["data"]["entityUpdate"]["entity"]["value"], "98765432109876543210.0123456789");
}

fn all_faults_of_a_set_come_at_once_and_nothing_is_defined(database: Database) {
    let server = start(database);
    let faults = server.refused(
        "typesCreate",
        json!({ "types": [
        { "name": "Good", "category": "#ENTITY" },
        { "name": "Typo", "category": "#ENTITY", "attributes": [attribute("size", "strnig")] },
        { "name": "Clash", "category": "#ENTITY", "superTypes": ["Asset"], "attributes": [attribute("name", "int")] },
    ] }),
    );
    let places: Vec<String> = faults.iter().map(|fault| fault.split(':').next().unwrap().to_owned()).collect();
    assert_eq!(sorted(places), ["INVALID_DEFINITION types.Clash.name", "UNKNOWN_TYPE types.Typo.size"]);
    assert_eq!(server.query("type", json!({ "name": "Good" }), "name"), Value::Null);
}

fn types_evolve_only_while_entities_stay_valid(database: Database) {
    let server = start(database);
    let van = |attributes: Value| json!({ "types": [{ "name": "Van", "category": "#ENTITY", "superTypes": ["Asset"], "attributes": attributes }] });
    server.mutate("typesCreate", van(json!([])), "");
    server.upsert([asset("Van", "v1")]);
    let required = json!([{ "name": "seats", "typeName": "int", "required": true }]);
    assert!(server.refused("typesUpdate", van(required))[0].starts_with("INCOMPATIBLE_CHANGE types.Van.seats"));
    server.mutate("typesUpdate", van(json!([attribute("seats", "int")])), "");
    server.edit("v1", json!({ "attributes": { "seats": 3 } }));

    let id = server.delete("v1");
    assert!(server.refused("typesDelete", json!({ "names": ["Van"] }))[0].starts_with("TYPE_IN_USE"));
    server.mutate("entitiesPurge", json!({ "entities": [{ "id": id }] }), "");
    assert_eq!(
        server.mutate("typesDelete", json!({ "names": ["Van"] }), "deletedNames")["deletedNames"],
        json!(["Van"])
    );
}

fn owned_and_inverse_references_are_links(database: Database) {
    let server = start(database);
    server.define(json!([
        { "name": "Fleet", "category": "#ENTITY", "superTypes": ["Asset"], "attributes": [
            { "name": "vans", "typeName": "array<Van>", "cardinality": "#LIST", "owned": true, "maxCount": 2 }] },
        { "name": "Van", "category": "#ENTITY", "superTypes": ["Asset"], "attributes": [
            { "name": "fleet", "typeName": "Fleet", "inverse": "vans" }] },
    ]));
    server.upsert([asset("Fleet", "f").linked("vans", &["v2", "v1"]), asset("Van", "v1"), asset("Van", "v2")]);
    assert_eq!(
        server.read("v1", "parent { name } related(name: \"fleet\") { totalCount }"),
        json!({ "parent": { "name": "f" }, "related": { "totalCount": 1 } })
    );
    assert_eq!(each(&server.read("f", "children { nodes { name } }")["children"]["nodes"], "name"), ["v2", "v1"]);
    let third = server.try_upsert(None, [asset("Fleet", "f").linked("vans", &["v1", "v2", "v3"]), asset("Van", "v3")]);
    assert_eq!(mistakes(&third), ["INVALID_VALUE entities.0.links.vans: Fleet.vans has 3 items, and takes at most 2"]);
    server.delete("f");
    assert_eq!(server.read("v1", "id"), Value::Null);
}
