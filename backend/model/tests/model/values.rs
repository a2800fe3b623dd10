//! Values are checked against their types and take one canonical form.

use std::sync::Arc;

use gazetteer_model::types::TypeSystem;
use gazetteer_model::value::{Checker, fill_defaults, missing};
use gazetteer_model::{Guid, Values};
use serde_json::{Value, json};

use crate::support::*;

fn system() -> Arc<TypeSystem> {
    let paint = [
        flagged("colour", "Colour", json!({"required": true})),
        flagged("coats", "int", json!({"default": "2"})),
        plain("maker", "Asset"),
    ];
    let room = [
        flagged("code", "string", json!({"required": true, "unique": true, "max_length": 3})),
        flagged("colour", "Colour", json!({"default": "blue"})),
        flagged("list", "array<int>", json!({"cardinality": "list"})),
        flagged("set", "array<int>", json!({"cardinality": "set", "min_count": 2, "max_count": 3})),
        flagged("areas", "map<Colour,double>", json!({"max_count": 1})),
        plain("floors", "map<int,array<date>>"),
        plain("paints", "array<Paint>"),
        plain("float", "float"),
        plain("whole", "biginteger"),
        plain("exact", "bigdecimal"),
    ];
    system_of(&[enumeration("Colour", &["RED", "BLUE"]), structure("Paint", &paint), entity("Room", &[], &room)])
}

fn object(value: Value) -> Values {
    serde_json::from_value(value).unwrap()
}

#[test]
fn the_canonical_form_is_accepted_unchanged() {
    let system = system();
    let long = "-123456789012345678901234567890.000000000000000000010";
    for (attribute, given, canonical) in [
        ("code", json!("厨房一"), json!("厨房一")),
        ("colour", json!("red"), json!("RED")),
        ("list", json!([2, "1", null, 2]), json!([2, 1, 2])),
        ("set", json!([3, "3", 1, 2, 1]), json!([3, 1, 2])),
        ("set", json!(null), json!(null)),
        ("areas", json!({"red": "1.5", "blue": null}), json!({"RED": 1.5})),
        ("floors", json!({"01": ["1970-01-02"]}), json!({"1": [86_400_000]})),
        ("paints", json!([{"colour": "red", "maker": null}]), json!([{"colour": "RED", "coats": 2}])),
        // The greatest float as Java prints it, which is a little more than its exact value.
        ("float", json!("3.4028235E38"), json!(3.402_823_5e38)),
        ("whole", json!("+123456789012345678901234567890.0"), json!("123456789012345678901234567890")),
        ("exact", json!(long), json!(long)),
        ("exact", json!("1.5e-7"), json!("0.00000015")),
        ("exact", json!("0e3"), json!("0")),
    ] {
        assert_eq!(check(&system, "Room", attribute, given), Ok(canonical.clone()));
        assert_eq!(check(&system, "Room", attribute, canonical.clone()), Ok(canonical));
    }
}

#[test]
fn a_wrong_value_is_told_with_its_place() {
    let system = system();
    let not_int = "\"x\" is not a whole number from -2147483648 to 2147483647";
    let not_whole = "is not a whole number of at most 1000 digits; send a long one as a string";
    let not_exact = "is not a decimal of at most 1000 digits; send one of more than 15 as a string";
    for (attribute, given, path, message) in [
        ("code", json!(" "), "", "a unique value cannot be blank"),
        ("code", json!("abcd"), "", "it has 4 characters, and takes at most 3"),
        ("colour", json!("green"), "", "\"green\" is not one of RED, BLUE"),
        ("list", json!(1), "", "1 is not an array"),
        ("list", json!([1, null, "x"]), "2", not_int),
        ("set", json!([1, 1]), "", "it has 1 item, and needs at least 2"),
        ("set", json!([1, 2, 3, 4]), "", "it has 4 items, and takes at most 3"),
        ("areas", json!([]), "", "[] is not an object"),
        ("areas", json!({"RED": 1, "BLUE": 2}), "", "it has 2 items, and takes at most 1"),
        ("areas", json!({"RED": 1, "red": 2}), "red", "the key RED is given in two spellings; keep one"),
        ("floors", json!({"x": []}), "x", not_int),
        ("paints", json!([{}]), "0/colour", "Paint.colour is required; give it a value"),
        ("paints", json!([{"coats": "x"}]), "0/coats", &format!("coats: {not_int}")),
        ("paints", json!([{"color": "red"}]), "0/color", "Paint has no attribute \"color\"; did you mean colour?"),
        ("whole", json!("1_000"), "", &format!("\"1_000\" {not_whole}")),
        ("exact", json!(".-5"), "", &format!("\".-5\" {not_exact}")),
        ("exact", json!("NaN"), "", &format!("\"NaN\" {not_exact}")),
        ("exact", json!(0.1 + 0.2), "", &format!("0.30000000000000004 {not_exact}")),
    ] {
        let fault = check(&system, "Room", attribute, given).unwrap_err();
        assert_eq!((&*fault.path.join("/"), &*fault.message), (path, message));
    }
}

#[test]
fn changes_keep_what_is_right_and_report_the_rest() {
    let (system, mut found) = (system(), Vec::new());
    let given = object(json!({"code": 7, "colour": 7, "list": null, "zzz": 7}));
    let kept = Checker::new(&system).changes(named(&system, "Room"), given, &mut found);
    assert_eq!(kept, object(json!({"code": "7", "list": null})));
    assert_eq!(
        Vec::from_iter(found.iter().map(ToString::to_string)),
        ["INVALID_VALUE: Room.colour: 7 is not one of RED, BLUE", "UNKNOWN_ATTRIBUTE: Room has no attribute \"zzz\""]
    );
}

#[test]
fn defaults_fill_what_is_cleared_or_left_out_of_a_whole() {
    let system = system();
    for (given, whole, expected) in [
        (json!({}), true, json!({"colour": "BLUE"})),
        (json!({}), false, json!({})),
        (json!({"colour": null}), false, json!({"colour": "BLUE"})),
        (json!({"colour": "RED"}), true, json!({"colour": "RED"})),
    ] {
        let mut values = object(given);
        fill_defaults(named(&system, "Room"), &mut values, whole);
        assert_eq!(values, object(expected));
    }
}

#[test]
fn required_attributes_of_supertypes_are_missed_too() {
    let (system, values) = (system(), object(json!({"name": "id"})));
    let found = missing(named(&system, "hive_column"), &values).map(|fault| fault.path.join("/"));
    assert_eq!(Vec::from_iter(found), ["qualifiedName", "type"]);
}

#[test]
fn a_reference_in_a_value_is_an_id_or_a_placeholder() {
    let (system, guid) = (system(), Guid::from_u128(0xabc));
    let placeholders = |name: &str| (name == "-1").then_some(guid);
    let maker = named(&system, "Paint").attribute("maker").unwrap();
    let checked = |text: &str| Checker::with_placeholders(&system, &placeholders).value(maker, text.into());
    assert_eq!(checked("-1"), Ok(json!(guid)));
    assert_eq!(checked(&guid.to_string().to_uppercase()), Ok(json!(guid)));
    assert_eq!(checked("-2").unwrap_err().message, "\"-2\" is not an entity's id, or a placeholder of this batch");
}
