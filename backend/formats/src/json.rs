//! JSON whose numbers keep every digit, and whose nesting is bounded.

use std::collections::BTreeMap;

use gazetteer_model::value::check_keys;
use gazetteer_model::{ErrorCode, Fault, limits, say};
use serde::de::{Deserialize, Deserializer, Error};
use serde_json::Value;
use serde_json::value::RawValue;

/// Room for a value at the model's limit, inside whatever carries it.
const NESTING: usize = 2 * limits::NESTING;
/// The longest number, sign and point included, that a float is sure to hold.
const SHORT_NUMBER: usize = 16;

/// A value in which a number that a float would round or respell is kept as a string. Numeric types take both.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Exact(pub Value);

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?;
        // The exact way reads the text once for each level.
        let plain = serde_json::from_str(raw.get()).ok().filter(|value| is_exact(value, 0));
        plain.map_or_else(|| exact(raw, 0), Ok).map(Self).map_err(D::Error::custom)
    }
}

fn is_exact(value: &Value, depth: usize) -> bool {
    let is_inner_exact = |inner| depth < NESTING && is_exact(inner, depth + 1);
    match value {
        Value::Array(items) => items.iter().all(is_inner_exact),
        Value::Object(fields) => fields.values().all(is_inner_exact),
        plain => !plain.is_f64(),
    }
}

fn exact(raw: &RawValue, depth: usize) -> serde_json::Result<Value> {
    let text = raw.get();
    if depth > NESTING {
        return Err(Error::custom(say!("it is nested more than {NESTING} deep")));
    }
    match text.as_bytes().first() {
        Some(b'[') => {
            serde_json::from_str::<Vec<&RawValue>>(text)?.into_iter().map(|item| exact(item, depth + 1)).collect()
        }
        Some(b'{') => (serde_json::from_str::<BTreeMap<String, &RawValue>>(text)?.into_iter())
            .map(|(key, value)| Ok((key, exact(value, depth + 1)?)))
            .collect(),
        Some(b'-' | b'0'..=b'9') => {
            let respelled = |number: &Value| number.to_string();
            let whole = |number: &Value| !number.is_f64() || (text.len() <= SHORT_NUMBER && respelled(number) == text);
            Ok(serde_json::from_str(text).ok().filter(whole).unwrap_or_else(|| text.into()))
        }
        _ => serde_json::from_str(text),
    }
}

/// For what is kept as a feed's fact. That is saved inside more JSON, and could not be read again from 128 levels on.
pub(crate) fn check_keepable(value: &Value) -> Result<(), Fault> {
    fn levels(value: &Value) -> usize {
        match value {
            Value::Array(items) => 1 + items.iter().map(levels).max().unwrap_or(0),
            Value::Object(fields) => 1 + fields.values().map(levels).max().unwrap_or(0),
            _ => 0,
        }
    }
    match levels(value) {
        ..=NESTING => check_keys(value),
        _ => Err(Fault::new(ErrorCode::LimitExceeded, say!("it is nested more than {NESTING} deep"))),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn numbers_that_a_float_would_change_become_strings() {
        let text = r#"{"a": [1, -2.5, 9223372036854775807, 123456789012345678901234567890], "b": 12.50, "c": 1e400}"#;
        let expected = json!({"a": [1, -2.5, i64::MAX, "123456789012345678901234567890"], "b": "12.50", "c": "1e400"});
        assert_eq!(serde_json::from_str::<Exact>(text).unwrap().0, expected);
    }

    #[test]
    fn deep_nesting_is_refused() {
        let text = "[".repeat(100_000) + &"]".repeat(100_000);
        assert!(serde_json::from_str::<Exact>(&text).unwrap_err().to_string().contains("nested more than 64 deep"));
    }
}
