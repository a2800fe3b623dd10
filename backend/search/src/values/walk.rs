//! Goes through all the values of an entity, each with its address. The index and the reading of rows both rest on it.

use gazetteer_model::types::{DataType, Primitive, Type, TypeSystem};
use gazetteer_model::value::shown;
use gazetteer_model::{Aspect, Entity, Status, TypeId, Values};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::encoded::KEPT;
use super::{Encoded, Kind};
use crate::Record;

type Read = fn(&Entity, &Type) -> Value;

/// Every entity has these. The names are Atlas's.
pub(crate) const SYSTEM_ATTRIBUTES: [(&str, Primitive, Read); 8] = [
    ("__guid", Primitive::String, |entity, _| entity.guid.to_string().into()),
    ("__typeName", Primitive::String, |_, of_type| of_type.name().into()),
    ("__state", Primitive::String, |entity, _| {
        if entity.status() == Status::Active { "ACTIVE" } else { "DELETED" }.into()
    }),
    ("__timestamp", Primitive::Date, |entity, _| entity.stamps.created_at.into()),
    ("__modificationTimestamp", Primitive::Date, |entity, _| entity.stamps.updated_at.into()),
    ("__createdBy", Primitive::String, |entity, _| entity.stamps.created_by.as_str().into()),
    ("__modifiedBy", Primitive::String, |entity, _| entity.stamps.updated_by.as_str().into()),
    ("__isIncomplete", Primitive::Boolean, |entity, _| entity.shell.into()),
];

/// A hash of the names that lead to a value. The items of an array share its address.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Address {
    hash: u64,
    /// The hashes at its root and after its first two names, by which masks know it.
    start: [u64; 3],
    depth: usize,
}

impl Address {
    pub const ATTRIBUTES: Self = Self::root(0);
    pub const ASPECTS: Self = Self::root(1);
    pub const LABELS: Self = Self::root(2);
    pub const PROPERTIES: Self = Self::root(3);
    /// Set where the entity has a description, or code, in whichever attribute its type keeps that.
    pub const DESCRIBED: Self = Self::root(4);
    pub const HAS_CODE: Self = Self::root(5);
    pub const NOWHERE: Self = Self::root(6);

    const fn root(hash: u64) -> Self {
        Self { hash, start: [hash, 0, 0], depth: 0 }
    }

    pub fn system(place: usize) -> Self {
        Self::root(16 + place as u64)
    }

    pub fn is_always_set(self) -> bool {
        (16..16 + SYSTEM_ATTRIBUTES.len() as u64).contains(&self.hash)
    }

    #[must_use]
    pub fn then(mut self, name: &str) -> Self {
        (self.hash, self.depth) = (xxh3_64_with_seed(name.as_bytes(), self.hash), self.depth + 1);
        if let Some(step) = self.start.get_mut(self.depth) {
            *step = self.hash;
        }
        self
    }

    /// Whether one lies within the other. This one has at most two names.
    pub fn overlaps(self, other: Self) -> bool {
        let depth = self.depth.min(other.depth);
        self.start[depth] == other.start[depth]
    }

    pub fn term(self, rest: &[u8]) -> Vec<u8> {
        [&self.hash.to_be_bytes(), rest].concat()
    }
}

/// Where values lie, and the kinds that types declare them to be.
#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub(crate) address: Address,
    pub(crate) kinds: Vec<Kind>,
}

/// A value that was read from a row.
pub(crate) struct Whole {
    pub encoded: Encoded,
    pub shown: Value,
    /// About what it takes in memory.
    pub bytes: usize,
}

struct Walk<'a, Take> {
    types: &'a TypeSystem,
    take: Take,
}

impl<Take: FnMut(Address, &DataType, &Value)> Walk<'_, Take> {
    fn value(&mut self, address: Address, data_type: &DataType, value: &Value) {
        match (data_type, value) {
            (DataType::Array(element), Value::Array(items)) => {
                return items.iter().for_each(|item| self.value(address, element, item));
            }
            (_, Value::Object(entries)) if entries.is_empty() => return,
            (DataType::Struct(holder), Value::Object(fields)) => self.values(address, &self.types[*holder], fields),
            (DataType::Map(_, element), Value::Object(entries)) => {
                entries.iter().for_each(|(key, item)| self.value(address.then(key), element, item));
            }
            _ => {}
        }
        (self.take)(address, data_type, value);
    }

    fn values(&mut self, address: Address, holder: &Type, values: &Values) {
        for (name, value) in values {
            if let Some(declared) = holder.attributes.get(name) {
                self.value(address.then(name), &declared.data_type, value);
            }
        }
    }

    fn record(&mut self, Record { entity, aspects }: &Record) {
        let (types, of_type) = (self.types, &self.types[entity.type_id]);
        self.values(Address::ATTRIBUTES, of_type, &entity.values);
        for (place, (_, primitive, read)) in SYSTEM_ATTRIBUTES.iter().enumerate() {
            self.value(Address::system(place), &DataType::Primitive(*primitive), &read(entity, of_type));
        }
        let shown = [(Address::DESCRIBED, entity.description(of_type)), (Address::HAS_CODE, entity.code(of_type))];
        for (address, _) in shown.into_iter().filter(|(_, text)| text.is_some()) {
            self.value(address, &DataType::Primitive(Primitive::Boolean), &true.into());
        }
        let texts = || DataType::Map(Box::new(DataType::TEXT), Box::new(DataType::TEXT));
        for Aspect { name, values, .. } in aspects {
            match (name.as_str(), types.by_name(name)) {
                (Aspect::LABELS, _) => {
                    values
                        .keys()
                        .for_each(|label| self.value(Address::LABELS, &DataType::TEXT, &label.as_str().into()));
                }
                (Aspect::PROPERTIES, _) => self.value(Address::PROPERTIES, &texts(), &values.clone().into()),
                (_, Some(holder)) => {
                    self.value(Address::ASPECTS.then(name), &DataType::Struct(holder.id), &values.clone().into());
                }
                _ => {}
            }
        }
    }
}

/// Gives each term of the entity's document.
pub(crate) fn each_term(types: &TypeSystem, record: &Record, mut take: impl FnMut(&[u8])) {
    let take = |address: Address, data_type: &DataType, value: &Value| {
        if !address.is_always_set() {
            take(&address.term(&[0]));
        }
        Encoded::new(Kind::of(data_type), value, KEPT).iter().for_each(|encoded| take(&address.term(&encoded.0)));
    };
    Walk { types, take }.record(record);
}

impl Field {
    pub(crate) fn new(address: Address, kind: Kind) -> Self {
        Self { address, kinds: vec![kind] }
    }

    fn keep<'a>(&'a self, types: &'a TypeSystem, found: &'a mut Vec<Whole>) -> impl FnMut(Address, &DataType, &Value) {
        move |address, data_type, value| {
            let encoded = (address == self.address).then(|| Encoded::new(Kind::of(data_type), value, usize::MAX));
            found.extend(encoded.flatten().map(|encoded| Whole {
                bytes: encoded.0.len() + if value.is_object() { value.to_string().len() } else { 0 },
                encoded,
                shown: shown(types, data_type, value),
            }));
        }
    }

    pub(crate) fn in_record(&self, types: &TypeSystem, record: &Record) -> Vec<Whole> {
        let mut found = Vec::new();
        Walk { types, take: self.keep(types, &mut found) }.record(record);
        found
    }

    pub(crate) fn in_tag(&self, types: &TypeSystem, tag: TypeId, values: &Values) -> Vec<Whole> {
        let mut found = Vec::new();
        Walk { types, take: self.keep(types, &mut found) }.values(Address::ATTRIBUTES, &types[tag], values);
        found
    }
}
