//! Checks values against their types and gives them one canonical form.
//!
//! That form is JSON: dates are milliseconds since 1970, big numbers are text, an enum is its declared spelling, a
//! struct is a plain object, and a reference inside a value is a GUID.

mod keys;
mod primitive;
mod shown;

use std::collections::HashSet;

use serde_json::Value;

use crate::types::{Attribute, AttributeDefinition, Cardinality, DataType, Type, TypeSystem};
use crate::{ErrorCode, Fault, Guid, Values, excerpt, limits, say};

pub use keys::{DIGITS, check_keys, check_not_reserved};
pub use primitive::millis;
pub use shown::{rfc3339, shown, shown_values};

pub struct Checker<'a> {
    types: &'a TypeSystem,
    placeholders: &'a dyn Fn(&str) -> Option<Guid>,
}

impl<'a> Checker<'a> {
    pub fn new(types: &'a TypeSystem) -> Self {
        Self { types, placeholders: &|_| None }
    }

    /// Lets references inside values name the placeholders of a batch.
    pub fn with_placeholders(types: &'a TypeSystem, placeholders: &'a dyn Fn(&str) -> Option<Guid>) -> Self {
        Self { types, placeholders }
    }

    /// The canonical form of the values that are right, and a fault for each of the others. Nulls stay, to clear.
    pub fn changes(&self, holder: &Type, mut values: Values, faults: &mut Vec<Fault>) -> Values {
        values.retain(|name, value| {
            let checked = holder.attribute(name).and_then(|attribute| {
                self.value(attribute, value.take())
                    .map_err(|fault| fault.about(format_args!("{}.{name}", holder.name())))
            });
            checked.map(|checked| *value = checked).map_err(|fault| faults.push(fault.under(name))).is_ok()
        });
        values
    }

    pub fn value(&self, attribute: &Attribute, value: Value) -> Result<Value, Fault> {
        self.attribute_value(attribute, value, 0)
    }

    fn attribute_value(&self, attribute: &Attribute, value: Value, depth: usize) -> Result<Value, Fault> {
        let definition = &attribute.definition;
        let mut value = self.typed(&attribute.data_type, value, depth)?;
        if let (Value::Array(items), Cardinality::Set) = (&mut value, definition.cardinality) {
            let mut seen = HashSet::new();
            items.retain(|item| seen.insert(item.clone()));
        }
        match (&attribute.data_type, &value) {
            (DataType::Array(_), Value::Array(items)) => check_count(definition, items.len())?,
            (DataType::Map(..), Value::Object(entries)) => check_count(definition, entries.len())?,
            _ => {}
        }
        if let Some(max) = definition.max_length {
            let items = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
            let longest = items.iter().filter_map(Value::as_str).map(|text| text.chars().count()).max().unwrap_or(0);
            if longest > max as usize {
                return Err(invalid(say!("it has {longest} characters, and takes at most {max}")));
            }
        }
        match value.as_str().filter(|_| definition.unique) {
            Some(text) if text.trim().is_empty() => Err(invalid(say!("a unique value cannot be blank").into())),
            Some(text) if text.len() > limits::UNIQUE_VALUE_BYTES => {
                Err(Fault::over_limit(say!("its size in bytes"), text.len(), limits::UNIQUE_VALUE_BYTES))
            }
            _ => Ok(value),
        }
    }

    fn typed(&self, data_type: &DataType, value: Value, depth: usize) -> Result<Value, Fault> {
        if depth > limits::NESTING {
            return Err(Fault::over_limit(say!("the nesting of the value"), depth, limits::NESTING));
        }
        match (data_type, value) {
            (_, Value::Null) => Ok(Value::Null),
            (DataType::Primitive(kind), value) => primitive::check(*kind, value),
            (DataType::Enum(id), value) => element(&self.types[*id], &value),
            (DataType::Reference(_), Value::String(text)) => (text.parse().ok().or_else(|| (self.placeholders)(&text)))
                .map(|guid: Guid| guid.to_string().into())
                .ok_or_else(|| mismatch(&text.into(), say!("an entity's id, or a placeholder of this batch"))),
            (DataType::Reference(_), other) => Err(mismatch(&other, say!("an entity's id"))),
            (DataType::Array(element), Value::Array(items)) => (items.into_iter().enumerate())
                .filter(|(_, item)| !item.is_null())
                .map(|(index, item)| self.typed(element, item, depth + 1).map_err(|fault| fault.under(index)))
                .collect(),
            (DataType::Array(_), other) => Err(mismatch(&other, say!("an array"))),
            (DataType::Map(key_type, value_type), Value::Object(entries)) => {
                self.map(key_type, value_type, entries, depth)
            }
            (DataType::Struct(id), Value::Object(fields)) => self.structure(&self.types[*id], fields, depth),
            (DataType::Map(..) | DataType::Struct(_), other) => Err(mismatch(&other, say!("an object"))),
        }
    }

    fn map(&self, key_type: &DataType, value_type: &DataType, entries: Values, depth: usize) -> Result<Value, Fault> {
        let mut checked = Values::new();
        for (given, value) in entries.into_iter().filter(|(_, value)| !value.is_null()) {
            let place = |fault: Fault| fault.under(excerpt(&given));
            let key = match self.typed(key_type, given.as_str().into(), depth + 1).map_err(place)? {
                Value::String(key) => key,
                other => other.to_string(),
            };
            check_not_reserved(&key).map_err(place)?;
            if checked.contains_key(&key) {
                return Err(place(invalid(say!("the key {} is given in two spellings; keep one", excerpt(&key)))));
            }
            checked.insert(key, self.typed(value_type, value, depth + 1).map_err(place)?);
        }
        Ok(checked.into())
    }

    fn structure(&self, holder: &Type, fields: Values, depth: usize) -> Result<Value, Fault> {
        let mut checked = Values::new();
        for (name, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
            let value = holder.attribute(&name).and_then(|attribute| {
                self.attribute_value(attribute, value, depth + 1).map_err(|fault| fault.about(&name))
            });
            checked.insert(name.clone(), value.map_err(|fault| fault.under(&name))?);
        }
        fill_defaults(holder, &mut checked, true);
        let missing = missing(holder, &checked).next();
        missing.map_or(Ok(checked.into()), Err)
    }
}

/// Gives defaults to what `values` clear and, if they are the `whole` of a thing, to what they leave out.
pub fn fill_defaults(holder: &Type, values: &mut Values, whole: bool) {
    for (name, attribute) in &holder.attributes {
        if let Some(default) = attribute.default.as_ref().filter(|_| values.get(name).map_or(whole, Value::is_null)) {
            values.insert(name.clone(), default.clone());
        }
    }
}

/// A fault for each required attribute that `values` lacks.
pub fn missing<'a>(holder: &'a Type, values: &'a Values) -> impl Iterator<Item = Fault> + 'a {
    let lacking =
        holder.attributes.iter().filter(|(name, found)| found.definition.required && !values.contains_key(*name));
    lacking.map(|(name, _)| {
        Fault::new(ErrorCode::MissingValue, say!("{}.{name} is required; give it a value", holder.name())).under(name)
    })
}

fn check_count(definition: &AttributeDefinition, count: usize) -> Result<(), Fault> {
    let has = || if count == 1 { say!("it has 1 item").to_owned() } else { say!("it has {count} items") };
    match (definition.min_count, definition.max_count) {
        (Some(min), _) if count < min as usize => Err(invalid(say!("{}, and needs at least {min}", has()))),
        (_, Some(max)) if count > max as usize => Err(invalid(say!("{}, and takes at most {max}", has()))),
        _ => Ok(()),
    }
}

fn element(enumeration: &Type, value: &Value) -> Result<Value, Fault> {
    let elements = || enumeration.definition.elements.iter().map(|element| element.value.as_str());
    let wanted = value.as_str().map(str::to_lowercase);
    elements()
        .find(|element| Some(element.to_lowercase()) == wanted)
        .map(Value::from)
        .ok_or_else(|| mismatch(value, &say!("one of {}", excerpt(&elements().collect::<Vec<_>>().join(", ")))))
}

fn invalid(message: String) -> Fault {
    Fault::new(ErrorCode::InvalidValue, message)
}

fn mismatch(value: &Value, expected: &str) -> Fault {
    invalid(say!("{} is not {expected}", excerpt(&value.to_string())))
}
