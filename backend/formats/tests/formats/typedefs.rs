//! Atlas's ways of writing an attribute become ours.

use gazetteer_formats::atlas::TypesDef;
use serde_json::json;

#[test]
fn constraints_options_and_counts_are_read() {
    let inverse = json!({"type": "inverseRef", "params": {"attribute": "shelf"}});
    for (type_name, mut theirs, mut ours) in [
        ("int", json!({"isOptional": false, "isUnique": null}), json!({"required": true})),
        ("int", json!({"defaultValue": 7, "valuesMinCount": 1, "valuesMaxCount": 1}), json!({"default": "7"})),
        ("int", json!({"defaultValue": "", "options": {"maxStrLength": "50"}}), json!({})),
        ("string", json!({"options": {"maxStrLength": "50"}}), json!({"max_length": 50})),
        ("int", json!({"options": {"applicableEntityTypes": "[\"Asset\"]"}}), json!({"entity_types": ["Asset"]})),
        ("Book", json!({"options": {"isSoftReference": "true", "x": 1}}), json!({"soft": true, "options": {"x": "1"}})),
        ("Book", json!({"constraints": [{"type": "ownedRef"}, inverse]}), json!({"owned": true, "inverse": "shelf"})),
        ("array<int>", json!({"isUnique": true, "valuesMinCount": -1, "valuesMaxCount": 1}), json!({})),
        ("array<int>", json!({"cardinality": "SET", "valuesMaxCount": i32::MAX}), json!({"cardinality": "set"})),
        (
            "array<int>",
            json!({"cardinality": "LIST", "valuesMinCount": 1, "valuesMaxCount": 2}),
            json!({"cardinality": "list", "min_count": 1, "max_count": 2}),
        ),
    ] {
        theirs.as_object_mut().unwrap().entry("isOptional").or_insert(json!(true));
        (theirs["name"], theirs["typeName"]) = (json!("a"), json!(type_name));
        (ours["name"], ours["type"]) = (json!("a"), json!(type_name));
        let types: TypesDef =
            serde_json::from_value(json!({"entityDefs": [{"name": "T", "attributeDefs": [theirs]}]})).unwrap();
        assert_eq!(json!(types.into_definitions()[0].attributes), json!([ours]));
    }
}
