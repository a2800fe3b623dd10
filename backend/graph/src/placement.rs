//! Where each entity stands: in which container, under which domain, layer, owners and system, and how much it is read.
//!
//! Searches need these for a million hits, which leaves no time to look at the links of each. So they are kept side by
//! side for all entities, and mended from what a change touched.

use std::sync::Arc;

use gazetteer_model::EntityKey;
use gazetteer_model::types::well_known::{DOMAIN_ASSETS, INPUTS, LAYER_ASSETS, OWNS};
use gazetteer_model::types::{Role, Way};
use indexmap::IndexSet;
use roaring::RoaringBitmap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Snapshot;
use crate::paged::Paged;

/// What a container passes down to whatever in it has none of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Assignment {
    Domain,
    Layer,
    Owners,
}

impl Assignment {
    pub const ALL: [Self; 3] = [Self::Domain, Self::Layer, Self::Owners];

    /// From an asset to its domain, layer or owners.
    pub fn way(self) -> Way {
        match self {
            Self::Domain => DOMAIN_ASSETS.back(),
            Self::Layer => LAYER_ASSETS.back(),
            Self::Owners => OWNS.back(),
        }
    }

    pub fn end_name(self) -> &'static str {
        match self {
            Self::Domain => "domain",
            Self::Layer => "layer",
            Self::Owners => "owners",
        }
    }

    pub fn is_on(self, snapshot: &Snapshot, entity: EntityKey) -> bool {
        snapshot.graph.neighbours(entity, self.way()).next().is_some()
    }

    /// The entity itself, or the nearest container that has one.
    pub fn giver(self, snapshot: &Snapshot, entity: EntityKey) -> Option<EntityKey> {
        let above = || snapshot.ancestors(entity).into_iter().find(|container| self.is_on(snapshot, *container));
        self.is_on(snapshot, entity).then_some(entity).or_else(above)
    }

    pub fn of(self, snapshot: &Snapshot, entity: EntityKey) -> Vec<EntityKey> {
        self.giver(snapshot, entity)
            .into_iter()
            .flat_map(|giver| snapshot.graph.neighbours(giver, self.way()))
            .collect()
    }
}

/// What many entities have in common.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Setting {
    assigned: [Vec<EntityKey>; 3],
    /// The outermost system or database that it lies in, or is.
    pub system: Option<EntityKey>,
}

impl Setting {
    pub fn assigned(&self, assignment: Assignment) -> &[EntityKey] {
        &self.assigned[assignment as usize]
    }
}

/// A copy is cheap, and changing it leaves the original as it was.
#[derive(Debug, Clone)]
pub struct Placement {
    /// The first is the empty one.
    settings: Arc<IndexSet<Setting, FxBuildHasher>>,
    /// In large chunks, so that the way to each stays in the processor's cache.
    places: Paged<Place, 4096>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Place {
    setting: u32,
    /// The entity itself, if it has none.
    parent: EntityKey,
    readers: u32,
}

impl Placement {
    pub fn of(snapshot: &Snapshot) -> Self {
        let settings = Arc::new(IndexSet::from_iter([Setting::default()]));
        let mut placement = Self { settings, places: Paged::default() };
        let mut parents = FxHashMap::default();
        for entity in snapshot.graph.all().iter().map(EntityKey) {
            placement.place(snapshot, entity, &mut parents);
        }
        placement
    }

    /// Brings it from `before` to `after`. `touched` holds the entities whose rows or links differ between them.
    pub fn mend(&mut self, before: &Snapshot, after: &Snapshot, touched: &RoaringBitmap) {
        let mut waiting = touched.clone();
        for entity in touched.iter().map(EntityKey) {
            let kind = |snapshot: &Snapshot| snapshot.graph.status(entity).zip(snapshot.graph.type_of(entity));
            if kind(before).is_some_and(|was| Some(was) != kind(after)) {
                waiting.extend(before.graph.edges(entity).iter().map(|edge| edge.other.0));
            }
        }
        let mut parents = FxHashMap::default();
        while !waiting.is_empty() {
            for entity in std::mem::take(&mut waiting).iter().map(EntityKey) {
                if self.place(after, entity, &mut parents) {
                    let is_child = |other: &EntityKey| after.parent(*other) == Some(entity);
                    let others = after.graph.edges(entity).iter().map(|edge| edge.other);
                    waiting.extend(others.filter(|other| !touched.contains(other.0)).filter(is_child).map(|key| key.0));
                }
            }
        }
    }

    /// Whether that changed its setting. It never relies on stored settings, so the order of entities does not matter.
    fn place(&mut self, snapshot: &Snapshot, entity: EntityKey, parents: &mut FxHashMap<EntityKey, u32>) -> bool {
        let parent = snapshot.parent(entity);
        let inherited = parent.map_or(0, |parent| {
            *parents.entry(parent).or_insert_with(|| {
                let outermost_first = snapshot.ancestors(parent).into_iter().rev().chain([parent]);
                outermost_first.fold(0, |outer, container| self.with_own(snapshot, container, outer))
            })
        });
        let readers = snapshot.graph.edges_along(entity, INPUTS.back()).iter().filter(|edge| edge.live).count() as u32;
        let (old, new) = (
            self.get(entity),
            Place { setting: self.with_own(snapshot, entity, inherited), parent: parent.unwrap_or(entity), readers },
        );
        if old != new {
            *self.places.get_mut(entity.0) = new;
        }
        old.setting != new.setting
    }

    fn with_own(&mut self, snapshot: &Snapshot, entity: EntityKey, inherited: u32) -> u32 {
        let is_system = matches!(snapshot.role_of(entity), Some(Role::System | Role::Database));
        let mut own = Assignment::ALL.into_iter().filter(|assignment| assignment.is_on(snapshot, entity)).peekable();
        if !is_system && own.peek().is_none() {
            return inherited;
        }
        let mut setting = self.settings[inherited as usize].clone();
        setting.system = setting.system.or(is_system.then_some(entity));
        for assignment in own {
            setting.assigned[assignment as usize] = snapshot.graph.neighbours(entity, assignment.way()).collect();
        }
        let known = self.settings.get_index_of(&setting);
        known.unwrap_or_else(|| Arc::make_mut(&mut self.settings).insert_full(setting).0) as u32
    }

    #[inline]
    fn get(&self, entity: EntityKey) -> Place {
        self.places.get(entity.0).copied().unwrap_or(Place { parent: entity, ..Place::default() })
    }

    /// As [`Snapshot::parent`] gives it.
    pub fn parent(&self, entity: EntityKey) -> Option<EntityKey> {
        Some(self.get(entity).parent).filter(|parent| *parent != entity)
    }

    /// The jobs that read it.
    #[inline]
    pub fn readers(&self, entity: EntityKey) -> u32 {
        self.get(entity).readers
    }

    pub fn setting(&self, entity: EntityKey) -> &Setting {
        &self.settings[self.get(entity).setting as usize]
    }

    /// Each setting that some of the entities have, and how many have it.
    pub fn count(&self, entities: &RoaringBitmap) -> Vec<(&Setting, u64)> {
        let mut counts = vec![0; self.settings.len()];
        entities.iter().for_each(|entity| counts[self.get(EntityKey(entity)).setting as usize] += 1);
        self.settings.iter().zip(counts).filter(|(_, count)| *count > 0).collect()
    }

    /// In rising order.
    pub fn select<'a>(
        &'a self,
        entities: &'a RoaringBitmap,
        wanted: impl Fn(&Setting) -> bool,
    ) -> impl Iterator<Item = EntityKey> + 'a {
        let wanted: Vec<bool> = self.settings.iter().map(wanted).collect();
        entities.iter().map(EntityKey).filter(move |entity| wanted[self.get(*entity).setting as usize])
    }
}
