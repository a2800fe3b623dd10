//! Creates, changes and deletes types, in ways that keep what is stored valid.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::data_type::words;
use super::system::{located, unknown_type};
use super::{AttributeDefinition, Cardinality, Category, Definitions, Type, TypeDefinition, TypeSystem};
use crate::{DefineMode, Error, ErrorCode, Fault, Result, TypeId, limits, say};

/// Tells whether anything stored, deleted entities included, is of exactly this type.
pub type Usage<'a> = &'a dyn Fn(&Type) -> bool;

#[derive(Debug)]
pub struct TypeChange {
    pub system: Arc<TypeSystem>,
    /// The types that were created, changed or deleted.
    pub touched: Vec<TypeId>,
}

impl TypeSystem {
    /// New types take their ids from `next_id`. All faults are reported together.
    pub fn define(
        self: &Arc<Self>,
        mut definitions: Vec<TypeDefinition>,
        mode: DefineMode,
        next_id: &mut TypeId,
        usage: Usage,
    ) -> Result<TypeChange> {
        if mode == DefineMode::Extend {
            definitions = definitions.into_iter().filter_map(|theirs| self.extension(theirs)).collect();
        }
        let created = definitions.iter().filter(|new| self.by_name(&new.name).is_none()).count();
        self.check_room(created, *next_id)?;
        let mut stored = self.stored.clone();
        let (mut faults, mut touched, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for mut definition in definitions {
            let name = definition.name.clone();
            let mut refuse = |fault: Fault| faults.push(located(fault, &name, None));
            if !seen.insert(name.clone()) {
                refuse(Fault::new(ErrorCode::InvalidDefinition, say!("it is defined twice; keep one")));
                continue;
            }
            let id = match (self.by_name(&name), mode) {
                (Some(_), DefineMode::Create) => {
                    refuse(Fault::new(
                        ErrorCode::AlreadyExists,
                        say!("a type has that name; update it, or choose another"),
                    ));
                    continue;
                }
                (None, DefineMode::Update) => {
                    refuse(unknown_type(&name, self.iter().map(Type::name)));
                    continue;
                }
                (None, _) => std::mem::replace(next_id, TypeId(next_id.0 + 1)),
                (Some(old), _) => {
                    keep_attribute_order(&old.definition, &mut definition);
                    if *old.definition == definition {
                        continue;
                    }
                    faults.extend(check_update(old, &definition, self.is_used(old, usage)));
                    old.id
                }
            };
            stored.insert(id, Arc::new(definition));
            touched.push(id);
        }
        self.changed_to(stored, touched, faults, usage)
    }

    pub fn delete(self: &Arc<Self>, names: &[String], usage: Usage) -> Result<TypeChange> {
        let (mut stored, mut touched, mut faults) = (self.stored.clone(), Vec::new(), Vec::new());
        let leaving: HashSet<&str> = names.iter().map(String::as_str).collect();
        for name in names {
            let in_use = |why: String| located(Fault::new(ErrorCode::TypeInUse, why), name, None);
            let Some(doomed) = self.by_name(name) else {
                faults.push(unknown_type(name, self.iter().map(Type::name)).under(name));
                continue;
            };
            let mut others = self.iter().filter(|other| !leaving.contains(other.name()));
            if doomed.is_built_in() {
                faults.push(in_use(say!("it is built in, and cannot be deleted").into()));
            } else if usage(doomed) {
                let way_out = match doomed.category() {
                    Category::Entity | Category::Relationship => {
                        say!("delete and purge the entities that have it first")
                    }
                    _ => say!("take it off the entities that have it first, deleted ones too"),
                };
                faults.push(in_use(say!("it is in use; {way_out}")));
            } else if let Some(other) = others.find(|other| refers_to(&other.definition, name)) {
                faults.push(in_use(say!("{} refers to it; delete them together", other.name())));
            } else if stored.remove(&doomed.id).is_some() {
                touched.push(doomed.id);
            }
        }
        Error::check(faults)?;
        self.changed_to(stored, touched, Vec::new(), usage)
    }

    fn check_room(&self, created: usize, next_id: TypeId) -> Result<(), Fault> {
        let total = self.stored.range(TypeId::FIRST_CUSTOM..).count() + created;
        if total > limits::TYPES {
            return Err(Fault::over_limit(say!("the number of types"), total, limits::TYPES));
        }
        let ever = next_id.0.saturating_sub(TypeId::FIRST_CUSTOM.0) as usize + created;
        let ids = (TypeId::LAST.0 - TypeId::FIRST_CUSTOM.0) as usize + 1;
        if ever > ids {
            return Err(Fault::over_limit(say!("the number of types ever defined, deleted ones too,"), ever, ids));
        }
        Ok(())
    }

    fn changed_to(
        self: &Arc<Self>,
        stored: Definitions,
        touched: Vec<TypeId>,
        mut faults: Vec<Fault>,
        usage: Usage,
    ) -> Result<TypeChange> {
        let system = if touched.is_empty() { Ok(self.clone()) } else { Self::with_stored(stored) };
        match &system {
            Ok(next) => {
                let mut consequences = self.check_consequences(next, usage);
                consequences.retain(|consequence| !faults.iter().any(|cause| cause.path == consequence.path));
                faults.extend(consequences);
            }
            Err(error) => faults.extend(error.clone().into_faults()),
        }
        Error::check(faults)?;
        Ok(TypeChange { system: system?, touched })
    }

    /// Whether a stored value may depend on it: its own, a subtype's, or one that holds it as an enum or struct.
    /// A built-in type always counts as used, since hooks and crawlers rely on it.
    fn is_used(&self, start: &Type, usage: Usage) -> bool {
        let mut seen = HashSet::from([start.id]);
        let mut waiting = vec![start];
        while let Some(current) = waiting.pop() {
            if current.family.iter().map(|id| &self[*id]).any(|member| member.is_built_in() || usage(member)) {
                return true;
            }
            if matches!(current.category(), Category::Enum | Category::Struct) {
                let holds = |holder: &&Type| {
                    holder.attributes.values().any(|attribute| attribute.data_type.named_types().contains(&current.id))
                };
                waiting.extend(self.iter().filter(holds).filter(|holder| seen.insert(holder.id)));
            }
        }
        false
    }

    /// The faults that show only once inheritance is worked out, in the changed types or in their subtypes.
    fn check_consequences(&self, next: &Self, usage: Usage) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (old, new) in self.iter().filter_map(|old| Some((old, next.get(old.id)?))) {
            let mut refuse = |attribute: Option<&str>, why: &str| faults.push(incompatible(old, attribute, why));
            // What a supertype newly requires is reported there, not again in each of its subtypes.
            let supertypes = || old.lineage[1..].iter().filter_map(|id| Some((&self[*id], next.get(*id)?)));
            let is_inherited =
                |name: &str| supertypes().any(|(old, new)| newly_required(old, new).any(|above| above == name));
            let mut demanded = newly_required(old, new).filter(|name| !is_inherited(name)).peekable();
            if demanded.peek().is_some() && self.is_used(old, usage) {
                demanded.for_each(|name| refuse(Some(name), say!("what is stored lacks it; make it optional")));
            }
            let narrowed = new.allowed_on.as_ref().is_some_and(|now| {
                old.allowed_on.as_ref().is_none_or(|before| before.iter().any(|id| !now.contains(id)))
            });
            if narrowed && usage(old) {
                refuse(None, say!("it is in use, so its entity types may only be widened"));
            }
        }
        faults
    }
}

/// The attributes and ends that `new` requires, and that an instance of `old` may lack.
fn newly_required<'a>(old: &'a Type, new: &'a Type) -> impl Iterator<Item = &'a str> {
    let attributes =
        new.attributes.iter().filter(|(name, found)| found.definition.required && !old.attributes.contains_key(*name));
    let ends =
        new.ends.iter().filter(|(name, end)| end.required && !old.ends.get(*name).is_some_and(|old| old.required));
    attributes.map(|(name, _)| name.as_str()).chain(ends.map(|(name, _)| name.as_str()))
}

/// Links of plain references are typed by the attribute's place, so old attributes stay where they are.
fn keep_attribute_order(old: &TypeDefinition, new: &mut TypeDefinition) {
    let places: HashMap<&str, usize> =
        old.attributes.iter().enumerate().map(|(at, found)| (&*found.name, at)).collect();
    new.attributes.sort_by_key(|attribute| places.get(attribute.name.as_str()).copied().unwrap_or(usize::MAX));
}

fn incompatible(changed: &Type, attribute: Option<&str>, why: &str) -> Fault {
    located(Fault::new(ErrorCode::IncompatibleChange, why), changed.name(), attribute)
}

/// A type that nothing uses may change freely, within its category.
fn check_update(old: &Type, new: &TypeDefinition, used: bool) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut refuse = |attribute: Option<&str>, why: &str| faults.push(incompatible(old, attribute, why));
    let before = &old.definition;
    if before.category != new.category {
        refuse(None, &say!("its category is {}, and cannot change; choose another name", before.category));
        return faults;
    }
    if !used {
        return faults;
    }
    for dropped in before.super_types.iter().filter(|name| !new.super_types.contains(name)) {
        refuse(None, &say!("it is in use, so it must keep its supertype {dropped}"));
    }
    for dropped in before.elements.iter().filter(|old| !new.elements.iter().any(|kept| kept.value == old.value)) {
        refuse(Some(&dropped.value), say!("stored values may hold this element; keep it"));
    }
    for attribute in &before.attributes {
        let kept = new.attributes.iter().find(|kept| kept.name == attribute.name);
        let why = kept.map_or(Some(say!("it cannot be dropped")), |kept| tightening(attribute, kept));
        why.into_iter().for_each(|why| refuse(Some(&attribute.name), &say!("the type is in use, so {why}")));
    }
    if let (Some(before), Some(after)) = (&before.relationship, &new.relationship) {
        if before.kind != after.kind {
            refuse(None, &say!("it is in use, so it must stay {}", before.kind));
        }
        for (old, new) in before.ends.iter().zip(&after.ends) {
            let fixed = |end: &'_ super::EndDefinition| {
                (end.type_name.clone(), end.name.clone(), end.cardinality, end.container)
            };
            if fixed(old) != fixed(new) {
                refuse(
                    Some(&old.name),
                    say!("it is in use, so an end keeps its type, name, cardinality and container flag"),
                );
            }
        }
    }
    faults
}

/// How `new` would refuse or misread a value that `old` allowed.
fn tightening(old: &AttributeDefinition, new: &AttributeDefinition) -> Option<&'static str> {
    let raised = |old: Option<u32>, new: Option<u32>| new.unwrap_or(0) > old.unwrap_or(0);
    let lowered = |old: Option<u32>, new: Option<u32>| new.unwrap_or(u32::MAX) < old.unwrap_or(u32::MAX);
    let narrowed = !new.entity_types.is_empty()
        && (old.entity_types.is_empty() || old.entity_types.iter().any(|name| !new.entity_types.contains(name)));
    let rules = [
        (words(&old.type_name).ne(words(&new.type_name)), say!("its type cannot change; add another attribute")),
        (new.required && !old.required, say!("it cannot become required")),
        (new.unique && !old.unique, say!("it cannot become unique")),
        (new.cardinality == Cardinality::Set && old.cardinality != Cardinality::Set, say!("it cannot become a SET")),
        (
            raised(old.min_count, new.min_count) || lowered(old.max_count, new.max_count),
            say!("its counts may only be widened"),
        ),
        (lowered(old.max_length, new.max_length), say!("its greatest length may only be raised")),
        (old.inverse != new.inverse || old.soft != new.soft, say!("the kind of its reference cannot change")),
        (narrowed, say!("its entity types may only be widened")),
    ];
    rules.into_iter().find_map(|(broken, why)| broken.then_some(why))
}

fn refers_to(definition: &TypeDefinition, name: &str) -> bool {
    let in_attribute = |attribute: &AttributeDefinition| {
        words(&attribute.type_name).any(|word| word == name) || attribute.entity_types.iter().any(|named| named == name)
    };
    definition.super_types.iter().chain(&definition.entity_types).any(|named| named == name)
        || definition.attributes.iter().any(in_attribute)
        || definition.relationship.iter().flat_map(|found| &found.ends).any(|end| end.type_name == name)
}
