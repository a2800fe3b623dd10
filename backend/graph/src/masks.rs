//! The values that one caller may not learn, each with the entities on which it is masked.

use std::collections::BTreeMap;

use gazetteer_model::{Aspect, Entity, EntityKey, Provenance, Values};
use roaring::RoaringBitmap;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Masked {
    Attribute(String),
    /// One of its values, or all.
    Aspect(String, Option<String>),
    Statistics,
}

#[derive(Debug, Default)]
pub struct Masks(BTreeMap<Masked, RoaringBitmap>);

impl Masks {
    pub fn add(&mut self, masked: Masked, entities: RoaringBitmap) {
        if !entities.is_empty() {
            *self.0.entry(masked).or_default() |= entities;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Masked, &RoaringBitmap)> {
        self.0.iter()
    }

    pub fn get(&self, masked: &Masked) -> Option<&RoaringBitmap> {
        self.0.get(masked)
    }

    pub fn on(&self, entity: EntityKey) -> impl Iterator<Item = &Masked> {
        self.iter().filter(move |(_, entities)| entities.contains(entity.0)).map(|(masked, _)| masked)
    }

    pub fn covers_attribute(&self, entity: EntityKey, name: &str) -> bool {
        self.on(entity).any(|masked| matches!(masked, Masked::Attribute(own) if own == name))
    }

    pub fn covers_in_aspect(&self, entity: EntityKey, aspect: &str, name: &str) -> bool {
        self.on(entity).any(|masked| matches!(masked, Masked::Aspect(group, own) if group == aspect && own.as_ref().is_none_or(|own| own == name)))
    }

    pub fn apply(&self, entity: &mut Entity) {
        let key = entity.key;
        if self.on(key).next().is_some() {
            strip(&mut entity.values, &mut entity.provenance, |name| self.covers_attribute(key, name));
        }
    }

    pub fn apply_to_aspect(&self, Aspect { entity, name: group, values, provenance, .. }: &mut Aspect) {
        strip(values, provenance, |name| self.covers_in_aspect(*entity, group, name));
    }
}

fn strip(shown: &mut Values, provenance: &mut Provenance, is_masked: impl Fn(&str) -> bool) {
    for values in provenance.said.iter_mut().map(|said| &mut said.values).chain([shown]) {
        values.retain(|name, _| !is_masked(name));
    }
}
