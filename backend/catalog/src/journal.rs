//! What a group of batches has read and written, kept so that a refused batch can be taken back.

use std::hash::Hash;
use std::sync::Arc;

use gazetteer_model::EntityKey;
use indexmap::IndexMap;
use roaring::RoaringBitmap;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Things that were read or written, and what the written ones were before the batch in hand.
pub(crate) struct Journal<K, V> {
    now: FxHashMap<K, Arc<V>>,
    before: IndexMap<K, Option<Arc<V>>, FxBuildHasher>,
}

impl<K, V> Default for Journal<K, V> {
    fn default() -> Self {
        Self { now: FxHashMap::default(), before: IndexMap::default() }
    }
}

impl<K: Eq + Hash + Clone, V: PartialEq> Journal<K, V> {
    pub fn get(&self, key: &K) -> Option<&Arc<V>> {
        self.now.get(key)
    }

    /// In no order.
    pub fn values(&self) -> impl Iterator<Item = &Arc<V>> {
        self.now.values()
    }

    /// Takes in a stored version, unless a newer one is here.
    pub fn learn(&mut self, key: K, stored: V) {
        self.now.entry(key).or_insert_with(|| Arc::new(stored));
    }

    pub fn set(&mut self, key: K, value: Option<V>) {
        let old = match value {
            Some(value) => self.now.insert(key.clone(), Arc::new(value)),
            None => self.now.remove(&key),
        };
        self.before.entry(key).or_insert(old);
    }

    pub fn before_batch(&self, key: &K) -> Option<&Arc<V>> {
        self.before.get(key).map_or_else(|| self.now.get(key), Option::as_ref)
    }

    /// What the batch has changed so far, in the order first touched, each as it was and as it is.
    pub fn changes(&self) -> impl Iterator<Item = (&K, Option<&Arc<V>>, Option<&Arc<V>>)> {
        self.before.iter().map(|(key, old)| (key, old.as_ref(), self.now.get(key))).filter(|(_, old, new)| old != new)
    }

    pub fn end_batch(&mut self, keep: bool) {
        for (key, old) in self.before.drain(..).filter(|_| !keep) {
            match old {
                Some(old) => self.now.insert(key, old),
                None => self.now.remove(&key),
            };
        }
    }
}

/// The tags, or the aspects, of the entities that a group of batches has met.
pub(crate) struct Marks<K, V> {
    pub journal: Journal<(EntityKey, K), V>,
    /// Every name under which an entity has, or has had, one.
    names: FxHashMap<EntityKey, Vec<K>>,
    read: RoaringBitmap,
}

impl<K, V> Default for Marks<K, V> {
    fn default() -> Self {
        Self { journal: Journal::default(), names: FxHashMap::default(), read: RoaringBitmap::new() }
    }
}

impl<K: Eq + Hash + Clone, V: PartialEq> Marks<K, V> {
    pub fn get(&self, entity: EntityKey, name: &K) -> Option<&Arc<V>> {
        self.journal.get(&(entity, name.clone()))
    }

    pub fn before_batch(&self, entity: EntityKey, name: &K) -> Option<&Arc<V>> {
        self.journal.before_batch(&(entity, name.clone()))
    }

    pub fn of(&self, entity: EntityKey) -> Vec<Arc<V>> {
        self.names.get(&entity).into_iter().flatten().filter_map(|name| self.get(entity, name).cloned()).collect()
    }

    pub fn set(&mut self, entity: EntityKey, name: K, value: Option<V>) {
        self.note(entity, &name);
        self.journal.set((entity, name), value);
    }

    pub fn learn(&mut self, entity: EntityKey, name: K, stored: V) {
        self.note(entity, &name);
        self.journal.learn((entity, name), stored);
    }

    fn note(&mut self, entity: EntityKey, name: &K) {
        let names = self.names.entry(entity).or_default();
        if !names.contains(name) {
            names.push(name.clone());
        }
    }

    pub fn unread(&mut self, entities: &[EntityKey], first_new: EntityKey) -> Vec<EntityKey> {
        entities.iter().copied().filter(|key| *key < first_new && self.read.insert(key.0)).collect()
    }
}
