//! Entities as Atlas shows them. Rows are loaded first, in few statements, and then shown without waiting.

mod entity;
mod header;
mod links;
mod parts;
mod tags;

use std::borrow::Cow;
use std::sync::Arc;

use gazetteer_catalog::View;
use gazetteer_formats::atlas::Unset;
use gazetteer_graph::Snapshot;
use gazetteer_graph::tags::FlowKey;
use gazetteer_model::{Aspect, Entity, EntityKey, Link, LinkKey, Result, Status};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::Value;

pub use self::entity::{Detail, Whole};
pub(crate) use self::header::HEADER_ATTRIBUTES;
pub use self::header::Header;
pub use self::links::shown_edges;

pub type Object<K, V> = IndexMap<K, V, FxBuildHasher>;
pub type Attributes<'a> = Object<&'a str, Cow<'a, Value>>;

/// What was purged since its view was taken is left out. The forms of which a reply holds many borrow from the rows,
/// since building them as JSON values took as long as reading them.
pub struct Shown<'a> {
    view: &'a View,
    is_for_an_archive: bool,
    /// An archive of changes tells of the ended links of glossaries too.
    is_of_changes: bool,
    rows: FxHashMap<EntityKey, Entity>,
    links: FxHashMap<LinkKey, Link>,
    aspects: FxHashMap<EntityKey, Vec<Aspect>>,
    /// For each holder, its tags, each with its source.
    tags: FxHashMap<EntityKey, Vec<(Arc<FlowKey>, EntityKey)>>,
}

pub fn status_name(status: Status) -> &'static str {
    if status == Status::Active { "ACTIVE" } else { "DELETED" }
}

impl<'a> Shown<'a> {
    pub fn new(view: &'a View) -> Self {
        Self {
            view,
            is_for_an_archive: false,
            is_of_changes: false,
            rows: Default::default(),
            links: Default::default(),
            aspects: Default::default(),
            tags: Default::default(),
        }
    }

    pub(crate) fn for_an_archive(view: &'a View, is_of_changes: bool) -> Self {
        Self { is_for_an_archive: true, is_of_changes, ..Self::new(view) }
    }

    fn unset(&self, as_in_atlas: Unset) -> Unset {
        if self.is_for_an_archive { Unset::AlwaysNull } else { as_in_atlas }
    }

    pub fn snapshot(&self) -> &'a Snapshot {
        self.view.snapshot()
    }

    pub fn row(&self, key: EntityKey) -> Option<&Entity> {
        self.rows.get(&key)
    }

    pub fn link(&self, key: LinkKey) -> Option<&Link> {
        self.links.get(&key)
    }

    pub async fn load_rows(&mut self, mut keys: Vec<EntityKey>) -> Result<()> {
        keys.retain(|key| !self.rows.contains_key(key));
        self.rows.extend(self.view.entities(&keys).await?.into_iter().map(|row| (row.key, row)));
        Ok(())
    }

    pub async fn load_links(&mut self, mut keys: Vec<LinkKey>) -> Result<()> {
        keys.retain(|key| !self.links.contains_key(key));
        self.links.extend(self.view.links(&keys).await?.into_iter().map(|row| (row.key, row)));
        Ok(())
    }

    async fn load_aspects(&mut self, keys: &[EntityKey]) -> Result<()> {
        let has_some = |key: &EntityKey| self.snapshot().graph.with_aspect().keys_holding(*key).next().is_some();
        let keys = Vec::from_iter(keys.iter().copied().filter(|key| !self.aspects.contains_key(key)).filter(has_some));
        for aspect in self.view.aspects(&keys).await?.into_iter().filter(|aspect| !aspect.values.is_empty()) {
            self.aspects.entry(aspect.entity).or_default().push(aspect);
        }
        Ok(())
    }

    fn aspects_of(&self, key: EntityKey) -> &[Aspect] {
        self.aspects.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Its names and descriptions in other languages, for which Atlas has no place.
    pub(crate) fn translations(&self, key: EntityKey) -> Option<Value> {
        let held = self
            .aspects_of(key)
            .iter()
            .filter(|aspect| [Aspect::NAMES, Aspect::DESCRIPTIONS].contains(&aspect.name.as_str()));
        let all =
            gazetteer_model::Values::from_iter(held.map(|aspect| (aspect.name.clone(), aspect.values.clone().into())));
        (!all.is_empty()).then(|| all.into())
    }

    pub fn labels(&self, key: EntityKey) -> Vec<&str> {
        let labels = self.aspects_of(key).iter().filter(|aspect| aspect.name == Aspect::LABELS);
        labels.flat_map(|aspect| aspect.values.keys()).map(String::as_str).collect()
    }
}
