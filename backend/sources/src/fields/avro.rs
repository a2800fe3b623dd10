//! Avro's schemas.

use std::collections::HashMap;

use gazetteer_model::Fault;
use serde_json::Value;

use super::{Allowance, LEVELS, Typed};

#[derive(Default)]
struct Named<'a> {
    /// By full name, each with its namespace.
    types: HashMap<String, (&'a Value, String)>,
    allowance: Allowance,
}

/// `others` are the schemas whose types it may name.
pub(crate) fn read<'a>(schema: &'a Value, others: impl Iterator<Item = &'a Value>) -> Result<Typed, Fault> {
    let mut named = Named::default();
    others.chain([schema]).for_each(|schema| named.gather(schema, ""));
    named.typed(schema, "", &[])
}

fn in_full(name: &str, namespace: &str) -> String {
    if name.contains('.') || namespace.is_empty() { name.to_owned() } else { format!("{namespace}.{name}") }
}

/// The full name of a type that has one, and the namespace of what it holds.
fn names_of(schema: &Value, outer: &str) -> Option<(String, String)> {
    let full = in_full(schema["name"].as_str()?, schema["namespace"].as_str().unwrap_or(outer));
    Some((full.clone(), full.rsplit_once('.').unwrap_or_default().0.to_owned()))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl<'a> Named<'a> {
    fn gather(&mut self, schema: &'a Value, outer: &str) {
        let mut namespace = outer.to_owned();
        if let Some((full, own)) = names_of(schema, outer) {
            self.types.insert(full, (schema, outer.to_owned()));
            namespace = own;
        }
        let held = ["type", "items", "values"].into_iter().filter_map(|key| schema.get(key));
        for inner in items(schema).iter().chain(held).chain(items(&schema["fields"]).iter().map(|field| &field["type"]))
        {
            self.gather(inner, &namespace);
        }
    }

    /// `open` are the records that it lies in. One that holds itself is not opened again.
    fn typed(&self, schema: &Value, namespace: &str, open: &[&str]) -> Result<Typed, Fault> {
        self.allowance.spend()?;
        let inner = |schema| self.typed(schema, namespace, open);
        Ok(match (schema, schema["type"].as_str(), schema["logicalType"].as_str()) {
            (Value::String(name), ..) => match self.types.get(&in_full(name, namespace)).or(self.types.get(name)) {
                Some((named, outer)) if named["fields"].is_array() || named["logicalType"].is_string() => {
                    self.typed(named, outer, open)?
                }
                Some((named, _)) => Typed::plain(named["type"].as_str().unwrap_or(name)),
                None => Typed::plain(name),
            },
            (Value::Array(members), ..) => Typed::union(members.iter().map(inner).collect::<Result<_, _>>()?),
            _ if schema["fields"].is_array() => self.record(schema, namespace, open)?,
            (_, _, Some("decimal")) => {
                Typed::plain(format!("decimal({},{})", schema["precision"], schema["scale"].as_u64().unwrap_or(0)))
            }
            (_, Some("array"), _) => inner(&schema["items"])?.in_array(),
            (_, Some("map"), _) => inner(&schema["values"])?.in_map("string"),
            (_, _, Some(logical)) => Typed::plain(logical),
            (Value::Object(parts), ..) if parts.contains_key("type") => inner(&schema["type"])?,
            _ => Typed::plain("unknown"),
        })
    }

    fn record(&self, schema: &Value, outer: &str, open: &[&str]) -> Result<Typed, Fault> {
        let (full, namespace) = names_of(schema, outer).unwrap_or_default();
        let mut record = Typed::plain(full.rsplit('.').next().unwrap_or_default());
        if open.len() < LEVELS && !open.contains(&full.as_str()) {
            for field in items(&schema["fields"]) {
                let typed = self.typed(&field["type"], &namespace, &[open, &[&full]].concat())?;
                let mut column = typed.column(field["name"].as_str().unwrap_or_default(), field["doc"].as_str());
                column.default = field.get("default").filter(|value| !value.is_null()).map(Value::to_string);
                record.fields.push(column);
            }
        }
        Ok(record)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::fields::outline;

    #[test]
    fn unions_logical_types_and_named_types_are_followed_and_a_record_may_hold_itself() {
        let place = json!({ "type": "record", "name": "geo.Place", "fields": [{ "name": "city", "type": "string" }] });
        let order = json!({ "type": "record", "name": "Order", "namespace": "shop", "fields": [
            { "name": "total", "type": { "type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2 } },
            { "name": "at", "type": ["null", { "type": "long", "logicalType": "timestamp-millis" }] },
            { "name": "state", "type": { "type": "enum", "name": "State", "symbols": ["NEW"] } },
            { "name": "was", "type": ["State", "int"] },
            { "name": "stops", "type": { "type": "array", "items": "geo.Place" } },
            { "name": "parent", "type": ["null", "Order"] },
        ] });
        assert_eq!(
            outline(&read(&order, [&place].into_iter()).unwrap().fields),
            "total decimal(9,2), at? timestamp-millis, state enum, was union<enum,int>, \
             stops array<Place> (city string), parent? Order"
        );
    }

    #[test]
    fn a_small_schema_that_stands_for_millions_of_fields_is_refused() {
        let level = |depth: usize| {
            let field = |place| json!({ "name": format!("f{place}"), "type": format!("L{}", depth + 1) });
            json!({ "type": "record", "name": format!("L{depth}"), "fields": Vec::from_iter((0..20).map(field)) })
        };
        let levels = Vec::from_iter((0..8).map(level));
        assert!(read(&levels[0], levels.iter()).is_err());
    }
}
