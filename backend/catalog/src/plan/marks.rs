//! What is put on an entity beside its own values: direct tags and aspects.

use std::hash::Hash;
use std::sync::Arc;

use gazetteer_model::{EntityKey, ErrorCode, Fault, Result, excerpt, limits, say};
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::put::Placed;
use crate::lookup::Journal;

/// The tags, or the aspects, of the entities that a group of batches has met.
pub(super) struct Marks<K, V> {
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

    fn learn(&mut self, entity: EntityKey, name: K, stored: V) {
        self.note(entity, &name);
        self.journal.learn((entity, name), stored);
    }

    fn note(&mut self, entity: EntityKey, name: &K) {
        let names = self.names.entry(entity).or_default();
        if !names.contains(name) {
            names.push(name.clone());
        }
    }

    fn unread(&mut self, entities: &[EntityKey], first_new: EntityKey) -> Vec<EntityKey> {
        entities.iter().copied().filter(|key| *key < first_new && self.read.insert(key.0)).collect()
    }
}

/// For labels, property keys and the names of sources.
pub(super) fn check_key(what: &str, key: &str) -> Result<(), Fault> {
    if key.trim().is_empty() || key.chars().count() > limits::NAME_LENGTH || key.contains(char::is_control) {
        let rule = say!("from 1 to {} characters, and no control characters", limits::NAME_LENGTH);
        return Err(Fault::new(ErrorCode::InvalidValue, say!("{what} has {rule}; \"{}\" will not do", excerpt(key))));
    }
    Ok(())
}

impl Draft<'_, '_> {
    pub async fn read_marks(&mut self, tagged: &[EntityKey], aspected: &[EntityKey]) -> Result<()> {
        let planner = &mut *self.planner;
        for tag in planner.rows.tags(&planner.tags.unread(tagged, planner.first_new)).await? {
            planner.tags.learn(tag.entity, tag.type_id, tag);
        }
        for aspect in planner.rows.aspects(&planner.aspects.unread(aspected, planner.first_new)).await? {
            planner.aspects.learn(aspect.entity, aspect.name.clone(), aspect);
        }
        Ok(())
    }

    pub async fn write_marks(&mut self, placed: &mut [Placed]) -> Result<()> {
        let having =
            |some: fn(&Placed) -> bool| placed.iter().filter(|one| some(one)).map(|one| one.key).collect::<Vec<_>>();
        let tagged = having(|one| !one.write.tags.is_empty() || !one.write.untags.is_empty());
        self.read_marks(&tagged, &having(|one| !one.write.aspects.is_empty())).await?;

        let types = self.next.types.clone();
        for one in placed {
            let of_type = &types[self.entity(one.key).type_id];
            let in_tag =
                |name: &str, fault: Fault| fault.under(excerpt(name)).under("classifications").under(one.index);
            for name in &one.write.untags {
                let fault = self.withdraw_tag(&types, one.key, name).err();
                self.faults.extend(fault.map(|fault| in_tag(name, fault)));
            }
            for tag in std::mem::take(&mut one.write.tags) {
                let name = tag.type_name.clone();
                let faults = self.write_tag(&types, one.key, of_type, tag);
                self.faults.extend(faults.into_iter().map(|fault| in_tag(&name, fault)));
            }
            for aspect in std::mem::take(&mut one.write.aspects) {
                let name = excerpt(aspect.name.trim_start_matches('$'));
                let faults = self.write_aspect(&types, one.key, of_type, aspect).unwrap_or_else(|fault| vec![fault]);
                self.faults.extend(faults.into_iter().map(|fault| fault.under(&name).under(one.index)));
            }
        }
        Ok(())
    }
}
