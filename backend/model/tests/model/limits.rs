//! Each limit is met exactly, then passed by one.

use gazetteer_model::types::{TypeDefinition, TypeSystem};
use gazetteer_model::{DefineMode, TypeId, limits};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn definitions_stop_at_their_limits() {
    let attributes =
        |count| vec![entity("T", &[], &Vec::from_iter((0..count).map(|n| plain(&format!("a{n}"), "Path"))))];
    let nesting = |depth| vec![entity("T", &[], &[plain("a", &("array<".repeat(depth) + "int" + &">".repeat(depth)))])];
    let ancestors = |count| {
        let below = (1..=count).map(|n| entity(&format!("T{n}"), &[&format!("T{}", n - 1)], &[]));
        below.chain([entity("T0", &[], &[])]).collect()
    };
    let types = |count| (0..count).map(|n| entity(&format!("T{n}"), &[], &[])).collect();
    let name = |length| vec![entity(&"表".repeat(length), &[], &[])];
    type SetOfSize = fn(usize) -> Vec<Value>;
    let cases: [(SetOfSize, usize, &str); 5] = [
        (attributes, limits::ATTRIBUTES_PER_TYPE, "T: its number of attributes is 1001; keep it to 1000 or less"),
        (nesting, limits::NESTING, "T.a: the nesting of its type is 33; keep it to 32 or less"),
        (ancestors, limits::ANCESTORS_PER_TYPE, "T65: its number of supertypes is 65; keep it to 64 or less"),
        (types, limits::TYPES, "the number of types is 10001; keep it to 10000 or less"),
        (name, limits::NAME_LENGTH, &format!("{}…: a name has from 1 to 255 characters", "表".repeat(120))),
    ];
    for (set_of_size, limit, message) in cases {
        assert_eq!(messages(create(&set_of_size(limit))), [""; 0]);
        assert_eq!(messages(create(&set_of_size(limit + 1))), [message]);
    }
}

#[test]
fn the_last_type_id_is_given_out_and_no_other() {
    let mut next_id = TypeId::LAST;
    let mut define = || {
        let definition = TypeDefinition { name: "T".into(), ..TypeDefinition::default() };
        TypeSystem::built_in().define(vec![definition], DefineMode::Create, &mut next_id, &|_| false)
    };
    assert_eq!(define().unwrap().touched, [TypeId::LAST]);
    let message = "the number of types ever defined, deleted ones too, is 1038577; keep it to 1038576 or less";
    assert_eq!(messages(define()), [message]);
}

#[test]
fn a_refusal_lists_no_more_faults_than_the_limit() {
    let empty_enums = Vec::from_iter((0..=limits::FAULTS).map(|n| enumeration(&format!("E{n}"), &[])));
    assert_eq!(faults(create(&empty_enums)).len(), limits::FAULTS);
}

#[test]
fn values_stop_at_their_limits() {
    let attributes = [
        plain("text", "string"),
        flagged("key", "string", json!({"unique": true})),
        plain("whole", "biginteger"),
        plain("exact", "bigdecimal"),
        plain("next", "Node"),
    ];
    let system = system_of(&[structure("Node", &attributes)]);
    let nines = |count| json!("9".repeat(count));
    let power = |digits: usize| json!(format!("1e{}", digits - 1));
    let fraction = |digits| json!(format!("1e-{digits}"));
    let chain = |depth| (0..depth).fold(json!({}), |inner, _| json!({"next": inner}));
    type ValueOfSize = fn(usize) -> Value;
    let cases: [(&str, ValueOfSize, usize, &str); 7] = [
        ("text", nines, limits::TEXT_BYTES, "its size in bytes is 8388609; keep it to 8388608 or less"),
        ("key", nines, limits::UNIQUE_VALUE_BYTES, "its size in bytes is 1048577; keep it to 1048576 or less"),
        ("whole", nines, limits::DIGITS, "is not a whole number of at most 1000 digits"),
        ("whole", power, limits::DIGITS, "is not a whole number of at most 1000 digits"),
        ("exact", power, limits::DIGITS, "is not a decimal of at most 1000 digits"),
        ("exact", fraction, limits::DIGITS, "is not a decimal of at most 1000 digits"),
        ("next", chain, limits::NESTING, "the nesting of the value is 33; keep it to 32 or less"),
    ];
    for (attribute, value_of_size, limit, why) in cases {
        let canonical = check(&system, "Node", attribute, value_of_size(limit)).unwrap();
        assert!(check(&system, "Node", attribute, canonical.clone()) == Ok(canonical), "{attribute}");
        let message = check(&system, "Node", attribute, value_of_size(limit + 1)).unwrap_err().message;
        assert!(message.contains(why), "{message}");
    }
}
