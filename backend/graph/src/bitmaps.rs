//! Sets of entities by some key, which copies share until one is changed.

use std::hash::Hash;
use std::sync::{Arc, LazyLock};

use gazetteer_model::EntityKey;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

static EMPTY: LazyLock<RoaringBitmap> = LazyLock::new(RoaringBitmap::new);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Bitmaps<K: Eq + Hash>(Arc<FxHashMap<K, Arc<RoaringBitmap>>>);

impl<K: Eq + Hash + Clone> Bitmaps<K> {
    pub fn get(&self, key: &K) -> &RoaringBitmap {
        self.0.get(key).map_or(&EMPTY, Arc::as_ref)
    }

    /// Only the sets that are not empty, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &RoaringBitmap)> {
        self.0.iter().map(|(key, members)| (key, members.as_ref()))
    }

    pub fn keys_holding(&self, entity: EntityKey) -> impl Iterator<Item = &K> {
        self.iter().filter(move |(_, members)| members.contains(entity.0)).map(|(key, _)| key)
    }

    pub(crate) fn set(&mut self, key: &K, entity: EntityKey, member: bool) {
        if self.get(key).contains(entity.0) == member {
            return;
        }
        let sets = Arc::make_mut(&mut self.0);
        let members = Arc::make_mut(sets.entry(key.clone()).or_default());
        if member {
            members.insert(entity.0);
        } else if members.remove(entity.0) && members.is_empty() {
            sets.remove(key);
        }
    }

    pub(crate) fn replace(&mut self, key: K, members: RoaringBitmap) {
        if *self.get(&key) != members {
            let sets = Arc::make_mut(&mut self.0);
            drop(if members.is_empty() { sets.remove(&key) } else { sets.insert(key, Arc::new(members)) });
        }
    }

    pub(crate) fn remove_everywhere(&mut self, entities: &RoaringBitmap) {
        if self.0.values().all(|members| members.is_disjoint(entities)) {
            return;
        }
        Arc::make_mut(&mut self.0).retain(|_, members| {
            if !members.is_disjoint(entities) {
                *Arc::make_mut(members) -= entities;
            }
            !members.is_empty()
        });
    }
}
