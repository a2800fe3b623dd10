//! Shorthand for the demo's writes.

use gazetteer_model::{EntityWrite, QUALIFIED_NAME, Values};
use serde_json::Value;

/// `values` is an object, whose nulls are left out.
pub fn entity(type_name: &str, qualified_name: &str, name: &str, values: Value) -> EntityWrite {
    let mut values = if let Value::Object(values) = values { values } else { Values::new() };
    values.retain(|_, value| !value.is_null());
    values.extend([(QUALIFIED_NAME.into(), qualified_name.into()), ("name".into(), name.into())]);
    EntityWrite::upsert(type_name, values)
}
