//! The few keys that an object cannot have, since it would not be read back as it was written.

use serde_json::Value;

use crate::{ErrorCode, Fault, excerpt, say};

/// The one key of an object that stands for a number with more digits than a [`Value`] holds.
pub const DIGITS: &str = "\0digits";
/// `serde_json` takes an object whose first key starts so for one of its own.
const OF_THE_LIBRARY: &str = "$serde_json::";

pub fn check_not_reserved(key: &str) -> Result<(), Fault> {
    if key == DIGITS || key.starts_with(OF_THE_LIBRARY) {
        let message = say!("the key \"{}\" is reserved; give it another name", excerpt(key));
        return Err(Fault::new(ErrorCode::InvalidValue, message));
    }
    Ok(())
}

/// At every depth.
pub fn check_keys(value: &Value) -> Result<(), Fault> {
    match value {
        Value::Array(items) => items.iter().try_for_each(check_keys),
        Value::Object(fields) => {
            fields.iter().try_for_each(|(key, field)| check_not_reserved(key).and_then(|()| check_keys(field)))
        }
        _ => Ok(()),
    }
}
