//! Atlas's values of attributes, turned into ours.

use std::collections::BTreeMap;

use gazetteer_model::types::{DataType, Primitive, Type, TypeSystem};
use gazetteer_model::{Guid, Values, excerpt, say};
use serde_json::Value;

use crate::json::Exact;

pub(super) type Attributes = BTreeMap<String, Exact>;

/// Atlas lets an import bring any text as a GUID. One that is no UUID is given one, always the same.
pub fn guid(text: &str) -> Guid {
    text.parse().unwrap_or_else(|_| Guid::new_v5(&Guid::NAMESPACE_OID, text.as_bytes()))
}

pub fn convert_values(types: &TypeSystem, holder: &Type, attributes: Attributes, warnings: &mut Vec<String>) -> Values {
    let mut values = Values::new();
    for (name, Exact(value)) in attributes {
        match holder.attributes.get(&name) {
            Some(attribute) => drop(values.insert(name, unwrap(types, &attribute.data_type, value, warnings))),
            None if value.is_null() => {}
            None => warnings.push(say!(
                "{} has no attribute \"{}\", so its values were left out",
                holder.name(),
                excerpt(&name)
            )),
        }
    }
    values
}

/// Takes structs and references out of their `{typeName, …}` wrappers. What is wrong is left for the checker to name.
fn unwrap(types: &TypeSystem, data_type: &DataType, value: Value, warnings: &mut Vec<String>) -> Value {
    match (data_type, value) {
        (DataType::Array(element), Value::Array(items)) => {
            items.into_iter().map(|item| unwrap(types, element, item, warnings)).collect()
        }
        (DataType::Map(_, element), Value::Object(entries)) => {
            entries.into_iter().map(|(key, value)| (key, unwrap(types, element, value, warnings))).collect()
        }
        (DataType::Struct(id), Value::Object(mut fields)) => {
            if fields.contains_key("typeName") && !types[*id].attributes.contains_key("typeName") || is_wrapper(&fields)
            {
                fields =
                    if let Some(Value::Object(inner)) = fields.remove("attributes") { inner } else { Values::new() };
            }
            let attributes = fields.into_iter().map(|(name, value)| (name, Exact(value))).collect();
            convert_values(types, &types[*id], attributes, warnings).into()
        }
        (DataType::Reference(_), value) => {
            let named = |found: &str| if found.starts_with('-') { found.to_owned() } else { guid(found).to_string() };
            value["guid"].as_str().map_or_else(|| value.clone(), |found| named(found).into())
        }
        (DataType::Primitive(Primitive::String), value @ (Value::Array(_) | Value::Object(_))) => {
            value.to_string().into()
        }
        (DataType::Primitive(Primitive::Date), value) if value == "" => Value::Null,
        (
            DataType::Primitive(
                Primitive::Byte | Primitive::Short | Primitive::Int | Primitive::Long | Primitive::BigInteger,
            ),
            value,
        ) if value.is_f64() => value.as_f64().map(f64::trunc).into(),
        (_, value) => value,
    }
}

fn is_wrapper(fields: &Values) -> bool {
    fields.len() == 2 && fields.contains_key("typeName") && fields.get("attributes").is_some_and(Value::is_object)
}
