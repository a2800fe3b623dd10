//! Values, tags and periods, as Atlas writes them.

use std::borrow::Cow;

use chrono::{DateTime, FixedOffset};
use gazetteer_model::types::{DataType, Primitive, Type, TypeSystem};
use gazetteer_model::value::DIGITS;
use gazetteer_model::{Period, Values};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::tag::TIME_FORM;

/// How an object with the key [`DIGITS`] begins when it is written. Inside a text, the quotes would be escaped.
const BEFORE_DIGITS: &str = r#"{"\u0000digits":""#;

/// What an attribute that is not set shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Unset {
    /// As on entities.
    Zero,
    /// But zero in a struct.
    Null,
    /// For an archive, whose zeros would be imported as values.
    AlwaysNull,
}

/// Writes long numbers in full.
pub fn to_bytes(shown: &impl Serialize) -> Vec<u8> {
    let text = serde_json::to_string(shown).expect("what is shown has only text keys");
    if !text.contains(BEFORE_DIGITS) {
        return text.into_bytes();
    }
    let is_a_number = |digits: &str| digits.parse::<f64>().is_ok() && serde_json::from_str::<&RawValue>(digits).is_ok();
    let mut pieces = text.split(BEFORE_DIGITS);
    let mut whole = String::from_iter(pieces.next());
    for piece in pieces {
        whole.extend(match piece.split_once("\"}") {
            Some((digits, rest)) if is_a_number(digits) => [digits, rest],
            _ => [BEFORE_DIGITS, piece],
        });
    }
    whole.into_bytes()
}

/// As [`show_value`], without a copy of what is shown as it is stored.
pub fn lend_value<'v>(
    types: &TypeSystem,
    data_type: &DataType,
    value: Option<&'v Value>,
    unset: Unset,
) -> Cow<'v, Value> {
    match (data_type, value) {
        (DataType::Primitive(Primitive::String), Some(text)) => Cow::Borrowed(text),
        _ => Cow::Owned(show_value(types, data_type, value, unset)),
    }
}

pub fn show_value(types: &TypeSystem, data_type: &DataType, value: Option<&Value>, unset: Unset) -> Value {
    let inner = |data_type, value| show_value(types, data_type, Some(value), unset);
    match (data_type, value) {
        (_, None) if unset != Unset::Zero => Value::Null,
        (DataType::Primitive(Primitive::String), None) => Value::Null,
        (DataType::Primitive(Primitive::Boolean), None) => false.into(),
        (DataType::Primitive(Primitive::Float | Primitive::Double), None) => 0.0.into(),
        (DataType::Primitive(_), None) => 0.into(),
        (DataType::Array(element), None) if matches!(**element, DataType::Struct(_)) => json!([]),
        (_, None) => Value::Null,
        (DataType::Primitive(Primitive::BigInteger | Primitive::BigDecimal), Some(digits @ Value::String(_))) => {
            json!({ DIGITS: digits })
        }
        (DataType::Array(element), Some(Value::Array(items))) => {
            items.iter().map(|item| inner(element, item)).collect()
        }
        (DataType::Map(_, element), Some(Value::Object(entries))) => {
            entries.iter().map(|(key, item)| (key.clone(), inner(element, item))).collect()
        }
        (DataType::Struct(id), Some(Value::Object(fields))) => {
            show_typed(types, &types[*id], fields, if unset == Unset::Null { Unset::Zero } else { unset })
        }
        (DataType::Reference(id), Some(guid)) => json!({ "guid": guid, "typeName": types[*id].name() }),
        (_, Some(plain)) => plain.clone(),
    }
}

/// Every attribute that the type declares.
pub fn show_values(types: &TypeSystem, holder: &Type, values: &Values, unset: Unset) -> Values {
    let declared = holder.attributes.iter();
    declared
        .map(|(name, attribute)| (name.clone(), show_value(types, &attribute.data_type, values.get(name), unset)))
        .collect()
}

/// A struct, a tag or a link's attributes.
pub fn show_typed(types: &TypeSystem, holder: &Type, values: &Values, unset: Unset) -> Value {
    let mut shown = json!({ "typeName": holder.name() });
    if !holder.attributes.is_empty() {
        shown["attributes"] = show_values(types, holder, values, unset).into();
    }
    shown
}

pub fn show_period(period: &Period) -> Value {
    let zone = period.time_zone.as_deref().unwrap_or("UTC");
    let written = |millis: Option<i64>| {
        let time = DateTime::from_timestamp_millis(millis?)?;
        Some(match zone.parse::<chrono_tz::Tz>() {
            Ok(place) => time.with_timezone(&place).format(TIME_FORM).to_string(),
            Err(_) => time
                .with_timezone(&zone.strip_prefix("GMT")?.parse::<FixedOffset>().ok()?)
                .format(TIME_FORM)
                .to_string(),
        })
    };
    without_nulls(json!({ "startTime": written(period.start), "endTime": written(period.end), "timeZone": zone }))
}

/// Atlas leaves out a field that is null, though not an attribute.
pub fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    object
}
