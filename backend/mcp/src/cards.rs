//! Entities as short JSON for a model to read. What is not set is left out.

use std::collections::HashMap;

use gazetteer_graph::Assignment;
use gazetteer_model::types::well_known::ASSIGNED_ENTITIES;
use gazetteer_model::{Aspect, EntityKey, Result};
use gazetteer_search::{Finder, Record};
use roaring::RoaringBitmap;
use serde_json::{Value, json};

/// Characters of a text in a list, and on its own.
pub(crate) const BRIEF: usize = 300;
pub(crate) const FULL: usize = 20_000;

pub(crate) fn cut(text: Option<&str>, length: usize) -> Option<String> {
    text.map(|text| {
        text.char_indices().nth(length).map_or_else(|| text.to_owned(), |(end, _)| format!("{}… (cut)", &text[..end]))
    })
}

/// A value whose JSON is too long becomes the start of that, as a text.
pub(crate) fn shortened(value: &mut Value) {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    if text.chars().nth(FULL).is_some() {
        *value = cut(Some(&text), FULL).into();
    }
}

pub(crate) fn tidy(mut card: Value) -> Value {
    let is_said = |value: &Value| !value.is_null() && *value != json!([]) && *value != json!({}) && *value != false;
    card.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| is_said(value)));
    card
}

/// The rows of some entities, and of their terms, owners, domains and layers.
pub(crate) struct Cards<'a> {
    finder: &'a Finder<'a>,
    records: HashMap<EntityKey, Record>,
}

impl<'a> Cards<'a> {
    pub fn read(finder: &'a Finder<'a>, entities: impl IntoIterator<Item = EntityKey>) -> Result<Self> {
        let (mut cards, mut wanted) = (Self { finder, records: HashMap::new() }, RoaringBitmap::new());
        for entity in entities {
            let assigned = Assignment::ALL.into_iter().flat_map(|one| finder.placement.setting(entity).assigned(one));
            wanted.extend(assigned.copied().chain(cards.terms(entity)).chain([entity]).map(|key| key.0));
        }
        finder.each_record(&wanted, |record| drop(cards.records.insert(record.entity.key, record)))?;
        Ok(cards)
    }

    fn terms(&self, entity: EntityKey) -> impl Iterator<Item = EntityKey> {
        self.finder.snapshot.graph.neighbours(entity, ASSIGNED_ENTITIES.back())
    }

    pub fn record(&self, entity: EntityKey) -> Option<&Record> {
        self.records.get(&entity)
    }

    pub fn name(&self, entity: EntityKey) -> Option<&str> {
        self.record(entity).map(|Record { entity, .. }| entity.name(&self.finder.snapshot.types[entity.type_id]))
    }

    pub fn names(&self, entities: impl IntoIterator<Item = EntityKey>) -> Vec<&str> {
        entities.into_iter().filter_map(|entity| self.name(entity)).collect()
    }

    pub fn aspect(&self, entity: EntityKey, name: &str) -> Option<&gazetteer_model::Values> {
        Some(&self.record(entity)?.aspects.iter().find(|aspect| aspect.name == name)?.values)
    }

    /// What it says of itself, with a description of at most `length` characters.
    pub fn own(&self, key: EntityKey, length: usize) -> Value {
        let (snapshot, Some(Record { entity, .. })) = (self.finder.snapshot, self.record(key)) else {
            return json!({});
        };
        let of_type = &snapshot.types[entity.type_id];

        tidy(json!({
            "id": entity.guid,
            "name": entity.name(of_type),
            "displayName": entity.text("displayName"),
            "translatedNames": self.aspect(key, Aspect::NAMES),
            "dataType": cut(entity.data_type(of_type), length),
            "description": cut(entity.description(of_type), length),
            "lifecycle": self.aspect(key, Aspect::LIFECYCLE),
            "deleted": !snapshot.graph.is_live(key),
            "tags": snapshot.tag_names(key),
            "terms": self.names(self.terms(key)),
        }))
    }

    /// With where it stands, and whatever `more` holds.
    pub fn placed(&self, key: EntityKey, length: usize, more: Value) -> Value {
        let (mut card, Some(Record { entity, .. })) = (self.own(key, length), self.record(key)) else {
            return json!({});
        };
        let of_type = &self.finder.snapshot.types[entity.type_id];
        let assigned = |one| self.names(self.finder.placement.setting(key).assigned(one).iter().copied());
        let place = json!({
            "qualifiedName": cut(entity.qualified_name(), length),
            "type": of_type.name(),
            "kind": of_type.presentation.role.map(|role| role.to_string().to_lowercase()),
            "owners": assigned(Assignment::Owners),
            "ownerAtSource": entity.text("owner"),
            "domain": assigned(Assignment::Domain).first(),
            "layer": assigned(Assignment::Layer).first(),
        });
        for (name, value) in [place, more].iter().filter_map(Value::as_object).flatten() {
            card[name] = value.clone();
        }
        tidy(card)
    }
}
