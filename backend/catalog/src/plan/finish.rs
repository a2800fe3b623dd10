//! Compares a batch's work with what was there before, and keeps only the differences.

use std::collections::BTreeSet;
use std::sync::Arc;

use gazetteer_graph::tags::{Move, moves_between};
use gazetteer_model::types::TypeDefinition;
use gazetteer_model::{Entity, EntityKey, Link, LinkKey, Name, Status, TypeId};
use gazetteer_store::{Change, Counters};
use roaring::RoaringBitmap;

use super::draft::Draft;
use crate::{Outcome, Receipt};

/// Whoever states them.
fn look_alike(old: &Link, new: &Link) -> bool {
    (old.status, old.order, old.propagation, &old.blocks, &old.values)
        == (new.status, new.order, new.propagation, &new.blocks, &new.values)
}

impl Draft<'_, '_> {
    pub fn finish(mut self) -> (Receipt, Option<Change>) {
        let relinked = self.stamp_links();
        let updated = self.stamp_entities(relinked) | self.remarked();
        self.next.time = self.time;

        let change = self.change();
        let changed = change.touched() != Default::default();
        if changed {
            self.planner.snapshot = Arc::new(self.next);
            self.planner.counters = Counters { time: self.time, ..self.counters };
        }

        let entities = &self.planner.known.entities;
        let created = entities.changes().filter(|(_, old, new)| old.is_none() && new.is_some()).map(|(key, ..)| key.0);
        let links = self.planner.links.changes().filter_map(|(_, old, new)| Some((old, new?)));
        let links = links.filter(|(old, new)| old.is_none_or(|old| !look_alike(old, new)));
        let mut all_touched = updated.clone();
        all_touched.extend(created.chain(links.flat_map(|(_, link)| [link.from.0, link.to.0])));
        for written in &mut self.written {
            written.outcome = match entities.before_batch(&written.key) {
                None => Outcome::Created,
                Some(_) if updated.contains(written.key.0) => Outcome::Updated,
                Some(_) => Outcome::Unchanged,
            };
        }
        let became = |status: Status| {
            let unmerged = entities.changes().filter(|(.., new)| new.is_some_and(|new| new.merged_into.is_none()));
            let moved = unmerged.filter_map(|(key, old, new)| Some((*key, old?.status(), new?.status())));
            moved.filter(|(_, old, new)| old != new && *new == status).map(|(key, ..)| key).collect()
        };
        let hidden = &self.access.hidden;
        let receipt = Receipt {
            snapshot: self.planner.snapshot.clone(),
            changed,
            written: self.written,
            deleted: became(Status::Deleted),
            restored: became(Status::Active),
            purged: self.purged.len() as u64,
            merged: change.merges().count() as u64,
            touched: all_touched - hidden,
            moves: change
                .moves
                .iter()
                .map(|moved| Move { tag: moved.tag, gained: &moved.gained - hidden, lost: &moved.lost - hidden })
                .collect(),
            types: change.types.iter().map(|(id, _)| *id).collect(),
        };
        (receipt, changed.then_some(change))
    }

    /// Those whose tags or aspects show a change.
    fn remarked(&self) -> RoaringBitmap {
        let tagged = self.planner.tags.journal.changes().filter(|(_, old, new)| {
            let [old, new] = [old, new].map(|tag| tag.map(|tag| (tag.status, &tag.values, &tag.options)));
            old != new
        });
        let aspects = self.planner.aspects.journal.changes();
        let aspected = aspects.filter(|(_, old, new)| old.map(|old| &old.values) != new.map(|new| &new.values));
        tagged.map(|((entity, _), ..)| entity.0).chain(aspected.map(|((entity, _), ..)| entity.0)).collect()
    }

    /// Stamps the links that show a change, and returns the entities through whose writes that came.
    fn stamp_links(&mut self) -> RoaringBitmap {
        let mut changed = RoaringBitmap::new();
        let mut restamped: Vec<(LinkKey, Link)> = Vec::new();
        for (key, old, new) in self.planner.links.changes() {
            match old.zip(new) {
                Some((old, new)) if look_alike(old, new) => continue,
                Some((_, new)) => restamped.push((*key, Link::clone(new))),
                None => {}
            }
            changed.insert(key.0);
        }
        for (key, mut link) in restamped {
            link.stamps.touch(&self.batch.author.actor, self.time);
            self.planner.links.set(key, Some(link));
        }
        let through_links =
            self.relinked.iter().filter(|(_, link)| changed.contains(link.0)).map(|(entity, _)| entity.0);
        through_links.collect::<RoaringBitmap>() | &self.lost_children
    }

    /// Raises the version of each stored entity that shows a change, and returns those. A change in who states a value,
    /// and none in the value, is stored but not counted.
    fn stamp_entities(&mut self, mut changed: RoaringBitmap) -> RoaringBitmap {
        let entities = &mut self.planner.known.entities;
        let shows_change = |old: &Entity, new: &Entity| {
            (&old.values, &old.aliases, old.status(), old.type_id)
                != (&new.values, &new.aliases, new.status(), new.type_id)
        };
        let stored = entities.changes().filter_map(|(_, old, new)| old.zip(new));
        changed.extend(stored.filter(|(old, new)| shows_change(old, new)).map(|(old, _)| old.key.0));
        for key in changed.iter().map(EntityKey) {
            let (Some(_), Some(new)) = (entities.before_batch(&key), entities.get(&key)) else { continue };
            let mut entity = Entity::clone(new);
            entity.version += 1;
            match self.brought_stamps.get(&key) {
                Some(brought) => entity.stamps.touch(&brought.updated_by, brought.updated_at),
                None => entity.stamps.touch(&self.batch.author.actor, self.time),
            }
            entities.set(key, Some(entity));
        }
        changed
    }

    fn change(&self) -> Change {
        let planner = &*self.planner;
        let (before, after) = (&planner.snapshot.types, &self.next.types);
        let purged: RoaringBitmap = self.purged.iter().map(|purged| purged.key.0).collect();
        let mut entities = Vec::new();
        let mut names = Vec::new();
        for (key, old, new) in planner.known.entities.changes() {
            // A purge in the same batch may have taken the entity's type with it.
            let Some(new) = new.filter(|_| !purged.contains(key.0)) else { continue };
            let held = Name::all_of(new, &after[new.type_id]);
            if held != old.map_or_else(Vec::new, |old| Name::all_of(old, &before[old.type_id])) {
                names.push((*key, held));
            }
            entities.push(new.clone());
        }
        Change {
            position: self.next.position,
            time: self.time,
            author: self.batch.author.clone(),
            types: self.changed_types(),
            policies: self.changed_policies(),
            entities,
            names,
            links: planner.links.changes().filter_map(|(_, _, new)| new.cloned()).collect(),
            tags: planner.tags.journal.changes().map(|((entity, tag), _, new)| (*entity, *tag, new.cloned())).collect(),
            aspects: planner.aspects.journal.changes().filter_map(|(_, _, new)| new.cloned()).collect(),
            moves: moves_between(&planner.snapshot.graph, &self.next.graph),
            purged: self.purged.clone(),
            purged_links: self.purged_links.clone(),
        }
    }

    fn changed_types(&self) -> Vec<(TypeId, Option<Arc<TypeDefinition>>)> {
        if Arc::ptr_eq(&self.planner.snapshot.types, &self.next.types) {
            return Vec::new();
        }
        let (before, after) = (self.planner.snapshot.types.stored(), self.next.types.stored());
        let ids: BTreeSet<&TypeId> = before.keys().chain(after.keys()).collect();
        ids.into_iter().filter(|id| before.get(id) != after.get(id)).map(|id| (*id, after.get(id).cloned())).collect()
    }
}
