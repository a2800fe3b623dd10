//! Values as the outside sees them. Every write takes this form back.

use chrono::{DateTime, SecondsFormat};
use serde_json::Value;

use crate::types::{DataType, Primitive, Type, TypeSystem};
use crate::{Millis, Values};

/// The greatest whole number that every JSON reader keeps exactly.
const EXACT_INTEGER: u64 = (1 << 53) - 1;

pub fn rfc3339(time: Millis) -> String {
    DateTime::from_timestamp_millis(time).unwrap_or_default().to_rfc3339_opts(SecondsFormat::AutoSi, true)
}

/// Dates, and longs that a float would round, become text.
pub fn shown(types: &TypeSystem, data_type: &DataType, value: &Value) -> Value {
    match (data_type, value) {
        (DataType::Primitive(Primitive::Date), Value::Number(millis)) => {
            rfc3339(millis.as_i64().unwrap_or_default()).into()
        }
        (_, Value::Number(long)) if long.as_i64().is_some_and(|long| long.unsigned_abs() > EXACT_INTEGER) => {
            long.to_string().into()
        }
        (DataType::Array(element), Value::Array(items)) => {
            items.iter().map(|item| shown(types, element, item)).collect()
        }
        (DataType::Map(_, element), Value::Object(entries)) => {
            entries.iter().map(|(key, item)| (key.clone(), shown(types, element, item))).collect()
        }
        (DataType::Struct(holder), Value::Object(fields)) => shown_values(types, &types[*holder], fields).into(),
        _ => value.clone(),
    }
}

pub fn shown_values(types: &TypeSystem, holder: &Type, values: &Values) -> Values {
    let show = |name: &str, value: &Value| {
        holder.attributes.get(name).map_or_else(|| value.clone(), |declared| shown(types, &declared.data_type, value))
    };
    values.iter().map(|(name, value)| (name.clone(), show(name, value))).collect()
}
