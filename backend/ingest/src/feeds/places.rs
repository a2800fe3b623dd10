//! The entities that some statements are about or refer to, and what holds them.

use std::collections::{BTreeMap, HashMap};

use gazetteer_catalog::View;
use gazetteer_formats::feed::Name;
use gazetteer_model::{Entity, EntityKey};
use serde_json::{Value, json};

use crate::plan::{Applied, Placed};

/// An entity that is there, or that must be made.
pub(super) struct Spot {
    pub placed: Placed,
    pub entity: Option<Entity>,
    pub name: String,
    /// The end that leads to what holds a new one, and that one's spot.
    pub outer: Option<(&'static str, usize)>,
    /// What it takes beside what is stated of it.
    pub values: Value,
    pub aliases: Vec<String>,
    /// A new one that is only referred to is a shell.
    pub is_named: bool,
    pub new_name: Option<String>,
}

#[derive(Default)]
pub(super) struct Places {
    /// Each after what holds it.
    pub spots: Vec<Spot>,
    pub by_subject: HashMap<String, usize>,
    by_key: HashMap<EntityKey, usize>,
    /// Those that have given their entity to a new name.
    pub renamed: Vec<String>,
    /// Files that turn out to be tables, each with that table.
    pub folders: BTreeMap<EntityKey, EntityKey>,
}

impl Places {
    pub fn of(&self, name: &Name) -> Option<usize> {
        self.by_subject.get(&name.subject).copied()
    }

    /// What each subject stands for, now that the plan is written.
    pub fn entities<'a>(&'a self, applied: &'a Applied) -> impl Iterator<Item = (&'a String, Option<EntityKey>)> {
        let key = |spot: &Spot| spot.placed.key.or_else(|| applied.key_of(spot.placed.clone()));
        let bound = self.by_subject.iter().map(move |(subject, spot)| (subject, key(&self.spots[*spot])));
        bound.chain(self.renamed.iter().map(|subject| (subject, None)))
    }

    pub fn add(&mut self, placed: Placed, name: &str, outer: Option<(&'static str, usize)>, values: Value) -> usize {
        self.spots.push(Spot {
            placed,
            entity: None,
            name: name.to_owned(),
            outer,
            values,
            aliases: Vec::new(),
            is_named: false,
            new_name: None,
        });
        self.spots.len() - 1
    }

    pub fn existing(&mut self, view: &View, entity: &Entity) -> usize {
        if !self.by_key.contains_key(&entity.key) {
            let spot = self.add(
                Placed::of(view, entity),
                entity.name(&view.snapshot().types[entity.type_id]),
                None,
                json!({}),
            );
            self.spots[spot].entity = Some(entity.clone());
            self.by_key.insert(entity.key, spot);
        }
        self.by_key[&entity.key]
    }
}
