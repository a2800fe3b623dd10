//! Finds what the steps of a path mean.

use gazetteer_model::types::{Category, DataType, Type, TypeSystem, Way};
use gazetteer_model::{ErrorCode, Fault, TypeId, excerpt, nearest, say};

use super::{Path, Route, Target};
use crate::Held;
use crate::values::{Address, Field, Kind, SYSTEM_ATTRIBUTES};

const STEPS: usize = 32;
/// Atlas's names for what is not among an entity's own values.
const OTHER_SYSTEM_ATTRIBUTES: [&str; 7] = [
    "__labels",
    "__customAttributes",
    "__classificationNames",
    "__propagatedClassificationNames",
    "__classificationsText",
    "__historicalGuids",
    "__pendingTasks",
];

/// As an entity's fields in GraphQL are called.
const OUR_NAMES: [(&str, &str); 4] = [
    ("createdAt", "__timestamp"),
    ("createdBy", "__createdBy"),
    ("updatedAt", "__modificationTimestamp"),
    ("updatedBy", "__modifiedBy"),
];

/// A step that means nothing.
pub(crate) struct Unknown {
    pub step: usize,
    pub fault: Fault,
    pub suggestion: Option<String>,
}

/// Tries every meaning, and remembers the dead end that lay furthest on.
struct Resolver<'a> {
    types: &'a TypeSystem,
    steps: &'a [&'a str],
    dead_end: (usize, Vec<&'a str>),
}

impl Path {
    pub(crate) fn resolve(types: &TypeSystem, holders: &[&Type], steps: &[&str]) -> Result<Self, Unknown> {
        if steps.len() > STEPS {
            let fault = Fault::over_limit(say!("the number of steps in a path"), steps.len(), STEPS);
            return Err(Unknown { step: STEPS, fault, suggestion: None });
        }
        let mut resolver = Resolver { types, steps, dead_end: (0, Vec::new()) };
        let routes = resolver.on_entities(&Vec::from_iter(holders.iter().map(|holder| holder.id)), 0);
        if !routes.is_empty() {
            return Ok(Self { name: steps.join("."), routes });
        }
        let (step, known) = resolver.dead_end;
        let holder = match holders {
            _ if step > 0 => say!("{} has no", excerpt(&steps[..step].join("."))),
            [first, ..] if first.family.len() == holders.len() => say!("{} has no", first.name()),
            _ => say!("there is no").to_owned(),
        };
        let suggestion = nearest(steps[step], known).map(str::to_owned);
        let hint = suggestion
            .as_ref()
            .map_or(say!("; the type's page lists them").to_owned(), |name| say!("; did you mean {name}?"));
        let message = say!("{holder} attribute or link \"{}\"{hint}", excerpt(steps[step]));
        Err(Unknown { step, fault: Fault::new(ErrorCode::UnknownAttribute, message), suggestion })
    }
}

fn own(target: Target, is_list: bool) -> Route {
    Route { links: Vec::new(), target, fans_out: false, is_list }
}

impl<'a> Resolver<'a> {
    /// The names that start at this step, each with the step after it. A name may hold dots.
    fn names(&self, at: usize) -> Vec<(String, usize)> {
        (at + 1..=self.steps.len()).map(|next| (self.steps[at..next].join("."), next)).collect()
    }

    fn note_dead_end(&mut self, at: usize, known: impl IntoIterator<Item = &'a str>) {
        if at > self.dead_end.0 {
            self.dead_end = (at, Vec::new());
        }
        if at == self.dead_end.0 {
            self.dead_end.1.extend(known);
        }
    }

    fn on_entities(&mut self, holders: &[TypeId], at: usize) -> Vec<Route> {
        if at == self.steps.len() {
            return vec![own(Target::Entity(holders.to_vec()), false)];
        }
        let types = self.types;
        let holders = Vec::from_iter(holders.iter().map(|id| &types[*id]));
        let mut routes = Vec::from_iter(
            self.on_holders(&holders, Address::ATTRIBUTES, at).map(|(field, is_list)| own(Target::Own(field), is_list)),
        );
        for (name, next) in self.names(at) {
            routes.extend(self.through_link(&holders, &name, next));
            if routes.is_empty() {
                routes.extend(self.on_named_type(&name, next));
                routes.extend(self.on_system(&name, next));
            }
        }
        let ends = holders.iter().flat_map(|holder| holder.ends.keys().map(String::as_str));
        let groups = types
            .iter()
            .filter(|found| matches!(found.category(), Category::Classification | Category::BusinessMetadata));
        let system = SYSTEM_ATTRIBUTES.map(|(name, ..)| name).into_iter().chain(OTHER_SYSTEM_ATTRIBUTES);
        if routes.is_empty() {
            self.note_dead_end(at, ends.chain(groups.map(Type::name)).chain(system));
        }
        routes
    }

    fn through_link(&mut self, holders: &[&Type], name: &str, next: usize) -> Vec<Route> {
        let types = self.types;
        let mut ways: Vec<Way> =
            holders.iter().filter_map(|holder| holder.ends.get(name)).flat_map(|end| end.ways.clone()).collect();
        ways.sort_unstable();
        ways.dedup();
        let mut far: Vec<TypeId> =
            ways.iter().flat_map(|way| types[types.near_end(way.back()).entity_type].family.clone()).collect();
        far.sort_unstable();
        far.dedup();
        let mut routes = if ways.is_empty() { Vec::new() } else { self.on_entities(&far, next) };
        for route in &mut routes {
            route.links.insert(0, ways.clone());
            route.fans_out |= ways.iter().any(|way| types.near_end(*way).many);
        }
        routes
    }

    fn on_named_type(&mut self, name: &str, next: usize) -> Option<Route> {
        let named = self.types.by_name(name)?;
        match named.category() {
            Category::BusinessMetadata => {
                let (field, is_list) = self.in_value(&DataType::Struct(named.id), Address::ASPECTS.then(name), next)?;
                Some(own(Target::Own(field), is_list))
            }
            Category::Classification if next < self.steps.len() => {
                let (field, _) = self.on_holders(&[named], Address::ATTRIBUTES, next)?;
                Some(own(Target::OfTag(named.family.clone(), field), true))
            }
            _ => None,
        }
    }

    fn on_system(&mut self, name: &str, next: usize) -> Option<Route> {
        let texts = DataType::Array(Box::new(DataType::TEXT));
        let name = OUR_NAMES.iter().find(|(ours, _)| *ours == name).map_or(name, |(_, atlas)| atlas);
        let (data_type, address) = match (name, SYSTEM_ATTRIBUTES.iter().position(|(known, ..)| *known == name)) {
            (_, Some(place)) => (DataType::Primitive(SYSTEM_ATTRIBUTES[place].1), Address::system(place)),
            ("__labels", _) => (texts, Address::LABELS),
            ("__customAttributes", _) => {
                (DataType::Map(Box::new(DataType::TEXT), Box::new(DataType::TEXT)), Address::PROPERTIES)
            }
            // Tags spread within the write, and an entity keeps its GUID.
            ("__historicalGuids" | "__pendingTasks", _) => (texts, Address::NOWHERE),
            _ if next < self.steps.len() => return None,
            ("__classificationNames", _) => return Some(own(Target::TagNames(Held::Direct), true)),
            ("__propagatedClassificationNames", _) => return Some(own(Target::TagNames(Held::Propagated), true)),
            ("__classificationsText", _) => return Some(own(Target::TagNames(Held::Either), true)),
            _ => return None,
        };
        self.in_value(&data_type, address, next).map(|(field, is_list)| own(Target::Own(field), is_list))
    }

    /// The field that an attribute of any of these leads to, and whether it is a list.
    fn on_holders(&mut self, holders: &[&'a Type], address: Address, at: usize) -> Option<(Field, bool)> {
        for (name, next) in self.names(at) {
            let declared = holders.iter().filter_map(|holder| holder.attributes.get(&name));
            let found = declared.filter_map(|attribute| self.in_value(&attribute.data_type, address.then(&name), next));
            let merged = found.reduce(|(mut field, is_list), (other, other_is_list)| {
                field
                    .kinds
                    .extend(other.kinds.into_iter().filter(|kind| !field.kinds.contains(kind)).collect::<Vec<_>>());
                (field, is_list || other_is_list)
            });
            if merged.is_some() {
                return merged;
            }
        }
        self.note_dead_end(at, holders.iter().flat_map(|holder| holder.attributes.keys().map(String::as_str)));
        None
    }

    fn in_value(&mut self, data_type: &DataType, address: Address, at: usize) -> Option<(Field, bool)> {
        match data_type {
            DataType::Array(element) => self.in_value(element, address, at).map(|(field, _)| (field, true)),
            _ if at == self.steps.len() => Some((Field::new(address, Kind::of(data_type)), false)),
            DataType::Struct(holder) => self.on_holders(&[&self.types[*holder]], address, at),
            DataType::Map(_, element) if Kind::of(element) == Kind::Object => {
                self.in_value(element, address.then(self.steps[at]), at + 1)
            }
            // Keys such as spark.sql.sources.provider are common.
            DataType::Map(_, element) => {
                self.in_value(element, address.then(&self.steps[at..].join(".")), self.steps.len())
            }
            _ => {
                self.note_dead_end(at, []);
                None
            }
        }
    }
}
