//! Short ways to write definitions, and to read what became of them.

use std::sync::Arc;

use gazetteer_model::types::{Type, TypeChange, TypeSystem};
use gazetteer_model::value::Checker;
use gazetteer_model::{DefineMode, Fault, Result, TypeId};
use serde_json::{Value, json};

pub fn entity(name: &str, super_types: &[&str], attributes: &[Value]) -> Value {
    json!({"name": name, "super_types": super_types, "attributes": attributes})
}

pub fn structure(name: &str, attributes: &[Value]) -> Value {
    json!({"name": name, "category": "struct", "attributes": attributes})
}

pub fn enumeration(name: &str, values: &[&str]) -> Value {
    let elements: Vec<Value> = values.iter().map(|value| json!({"value": value})).collect();
    json!({"name": name, "category": "enum", "elements": elements})
}

pub fn classification(name: &str, super_types: &[&str], entity_types: &[&str]) -> Value {
    json!({"name": name, "category": "classification", "super_types": super_types, "entity_types": entity_types})
}

pub fn business_metadata(name: &str, attributes: &[Value]) -> Value {
    json!({"name": name, "category": "business_metadata", "attributes": attributes})
}

pub fn relationship(name: &str, kind: &str, ends: [Value; 2]) -> Value {
    json!({"name": name, "category": "relationship", "relationship": {"kind": kind, "ends": ends}})
}

pub fn end(type_name: &str, name: &str, cardinality: &str, container: bool) -> Value {
    json!({"type": type_name, "name": name, "cardinality": cardinality, "container": container})
}

pub fn plain(name: &str, type_name: &str) -> Value {
    json!({"name": name, "type": type_name})
}

pub fn flagged(name: &str, type_name: &str, mut flags: Value) -> Value {
    (flags["name"], flags["type"]) = (name.into(), type_name.into());
    flags
}

/// Applies `definitions` as if something were stored of each of the types in `used`.
pub fn change(system: &Arc<TypeSystem>, mode: DefineMode, definitions: &[Value], used: &[&str]) -> Result<TypeChange> {
    let definitions = definitions.iter().map(|json| serde_json::from_value(json.clone()).unwrap()).collect();
    let mut next_id = system.iter().map(|known| TypeId(known.id.0 + 1)).fold(TypeId::FIRST_CUSTOM, TypeId::max);
    system.define(definitions, mode, &mut next_id, &|asked| used.contains(&asked.name()))
}

pub fn create(definitions: &[Value]) -> Result<TypeChange> {
    change(&TypeSystem::built_in(), DefineMode::Create, definitions, &[])
}

#[track_caller]
pub fn system_of(definitions: &[Value]) -> Arc<TypeSystem> {
    create(definitions).unwrap().system
}

/// Empty when the change was accepted.
pub fn faults(outcome: Result<TypeChange>) -> Vec<Fault> {
    outcome.err().map(|error| error.into_faults()).unwrap_or_default()
}

pub fn messages(outcome: Result<TypeChange>) -> Vec<String> {
    faults(outcome).into_iter().map(|fault| fault.message).collect()
}

#[track_caller]
pub fn named<'a>(system: &'a TypeSystem, name: &str) -> &'a Type {
    system.by_name(name).unwrap()
}

pub fn names<'a>(system: &'a TypeSystem, ids: &[TypeId]) -> Vec<&'a str> {
    ids.iter().map(|id| system[*id].name()).collect()
}

pub fn check(system: &TypeSystem, holder: &str, attribute: &str, value: Value) -> Result<Value, Fault> {
    Checker::new(system).value(named(system, holder).attribute(attribute).unwrap(), value)
}
