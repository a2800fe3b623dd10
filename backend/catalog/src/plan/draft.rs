//! One batch while it is being planned.

use std::collections::HashMap;
use std::sync::Arc;

use gazetteer_graph::Snapshot;
use gazetteer_model::types::{Type, TypeChange};
use gazetteer_model::{
    Batch, Caller, DefineMode, Entity, EntityKey, EntityRef, Error, ErrorCode, Fault, LinkKey, Millis, Name, Operation,
    Origin, Result, Stamps, excerpt, limits, now, say,
};
use gazetteer_policy::Access;
use gazetteer_store::{Change, Counters, Purged};
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::{Pending, Planner};
use crate::{Receipt, Written};

pub(super) struct Draft<'d, 'a> {
    pub planner: &'d mut Planner<'a>,
    pub caller: &'d Caller,
    /// As it was before the batch.
    pub access: Access,
    /// The batch's own operations are done, and rules are at work, which see all.
    pub is_following: bool,
    pub batch: &'d Batch,
    /// The batch's, except while a rule writes.
    pub origin: Origin,
    pub time: Millis,
    /// The catalog with all that the batch has done so far.
    pub next: Snapshot,
    pub counters: Counters,
    pub faults: Vec<Fault>,
    pub placeholders: HashMap<String, EntityKey>,
    pub written: Vec<Written>,
    /// Links that were changed through an entity's own write, which counts as a change to that entity.
    pub relinked: Vec<(EntityKey, LinkKey)>,
    /// Owners that let go of a child, which counts likewise.
    pub lost_children: RoaringBitmap,
    pub brought_stamps: FxHashMap<EntityKey, Stamps>,
    pub purged: Vec<Purged>,
    pub purged_links: RoaringBitmap,
}

impl<'d, 'a> Draft<'d, 'a> {
    pub fn new(planner: &'d mut Planner<'a>, caller: &'d Caller, access: Access, batch: &'d Batch) -> Self {
        Self {
            next: Snapshot { position: planner.snapshot.position.next(), ..Snapshot::clone(&planner.snapshot) },
            time: batch.time.unwrap_or_else(now).max(planner.counters.time),
            counters: planner.counters,
            planner,
            caller,
            access,
            is_following: false,
            batch,
            origin: batch.origin.clone(),
            faults: Vec::new(),
            placeholders: HashMap::new(),
            written: Vec::new(),
            relinked: Vec::new(),
            lost_children: RoaringBitmap::new(),
            brought_stamps: FxHashMap::default(),
            purged: Vec::new(),
            purged_links: RoaringBitmap::new(),
        }
    }

    pub async fn apply(mut self, operations: Vec<Operation>) -> Result<(Receipt, Option<Change>)> {
        self.check_may_write()?;
        self.check_header()?;
        for operation in operations {
            let (snapshot, types) = (&self.next, self.next.types.clone());
            let usage = |used: &Type| snapshot.uses(used);
            match operation {
                Operation::DefineTypes(definitions, mode) => {
                    let change = types.define(definitions, mode, &mut self.counters.next_type, &usage)?;
                    self.take_types(change)?;
                }
                Operation::DeleteTypes(names) => self.take_types(types.delete(&names, &usage)?)?,
                Operation::SetPropagation(relationship, propagation) => {
                    let definition = self.with_propagation(&relationship, propagation)?;
                    let change =
                        types.define(vec![definition], DefineMode::Update, &mut self.counters.next_type, &usage)?;
                    self.take_types(change)?;
                }
                Operation::PutPolicy(id, policy) => self.put_policy(id, *policy)?,
                Operation::DeletePolicy(id) => self.delete_policy(id)?,
                Operation::Steer(steering) => self.steer(steering).await?,
                Operation::Put(writes) => self.put(writes).await?,
                Operation::Rename(rename) => self.rename(rename).await?,
                Operation::Merge(merge) => self.merge(merge).await?,
                Operation::Delete(subjects) => self.delete(&subjects).await?,
                Operation::Restore(subjects) => self.restore(&subjects).await?,
                Operation::Purge(subjects) => self.purge(&subjects).await?,
            }
            self.stop_at_faults()?;
        }
        let deeds = self.deeds();
        self.is_following = true;
        let rules = self.planner.rules;
        let mut pending = Pending(self);
        rules.follow(&mut pending).await?;
        let mut draft = pending.0;
        draft.next.settle(&draft.planner.snapshot);
        draft.check_deeds(deeds).await?;
        draft.check_entity_limit()?;
        Ok(draft.finish())
    }

    fn check_header(&self) -> Result<(), Fault> {
        if let Origin::Source(name) = &self.origin {
            check_key(say!("a source's name"), name)?;
        }
        match self.batch.author.reason.as_ref().map_or(0, |reason| reason.chars().count()) {
            length if length > limits::REASON_LENGTH => {
                Err(Fault::over_limit(say!("the reason's length"), length, limits::REASON_LENGTH))
            }
            _ => Ok(()),
        }
    }

    fn check_entity_limit(&self) -> Result<(), Fault> {
        let (before, after) = (self.planner.snapshot.graph.live().len(), self.next.graph.live().len());
        match self.planner.entity_limit.filter(|limit| after > before.max(*limit)) {
            Some(limit) => Err(Fault::new(
                ErrorCode::LimitExceeded,
                say!(
                    "the catalog would hold {after} entities, and its limit is {limit}; delete some, or ask for a higher limit"
                ),
            )),
            None => Ok(()),
        }
    }

    fn take_types(&mut self, change: TypeChange) -> Result<()> {
        if !change.touched.is_empty() {
            self.check_may_change_types(change.touched.iter().any(|id| self.next.types.get(*id).is_some()))?;
        }
        self.next.types = change.system;
        Ok(())
    }

    pub fn stop_at_faults(&mut self) -> Result<()> {
        Error::check(std::mem::take(&mut self.faults))
    }

    pub fn stamps(&self) -> Stamps {
        Stamps::new(&self.batch.author.actor, self.time)
    }

    /// The entity must have been found or read.
    pub fn entity(&self, key: EntityKey) -> &Arc<Entity> {
        self.planner.known.entities.get(&key).expect("an entity is read before it is used")
    }

    pub async fn read_entities(&mut self, keys: Vec<EntityKey>) -> Result<()> {
        self.planner.known.read_entities(&self.planner.rows, keys).await
    }

    pub fn save(&mut self, mut entity: Entity) {
        entity.carrying &= entity.deleted_at.is_some();
        let before = &self.planner.snapshot.graph;
        if entity.deleted_at.is_none() {
            entity.last_tags.clear();
        } else if before.is_live(entity.key) {
            entity.last_tags = before.tags().holders().keys_holding(entity.key).copied().collect();
            entity.last_tags.sort_unstable();
        }
        self.next.graph.put_entity(&entity);
        self.planner.known.put(entity, &self.next.types);
    }

    pub fn find(&self, reference: &EntityRef) -> Result<Option<EntityKey>, Fault> {
        match reference {
            EntityRef::Placeholder(name) => Ok(self.placeholders.get(name).copied()),
            other => Ok(self.planner.known.find(&self.next, other)?.filter(|key| !self.hides(*key))),
        }
    }

    pub fn require(&self, reference: &EntityRef) -> Result<EntityKey, Fault> {
        self.find(reference)?.ok_or_else(|| reference.not_found())
    }

    /// Versions are raised when the batch ends, so this is the one that the caller could have seen.
    pub fn check_version(&self, key: Option<EntityKey>, expected: Option<u32>) -> Result<(), Fault> {
        let version =
            key.and_then(|key| self.planner.known.entities.before_batch(&key)).map_or(0, |found| found.version);
        match expected {
            Some(expected) if expected != version => {
                let subject = key.map_or_else(|| say!("the entity is new, so it").to_owned(), |key| self.describe(key));
                let message =
                    say!("{subject} is at version {version}, not {expected}; read it again, then redo the change");
                Err(Fault::new(ErrorCode::VersionConflict, message))
            }
            _ => Ok(()),
        }
    }

    pub fn describe(&self, key: EntityKey) -> String {
        if self.access.hidden.contains(key.0) {
            return say!("an entity that you may not see").into();
        }
        let entity = self.entity(key);
        let of_type = &self.next.types[entity.type_id];
        format!("{} \"{}\"", of_type.name(), excerpt(entity.qualified_name().unwrap_or_else(|| entity.name(of_type))))
    }

    /// A fault for each of these entities that now shares a name. Checking last lets a batch swap two names.
    pub async fn check_names(&mut self, entities: &[(usize, EntityKey)]) -> Result<()> {
        let names_of = |(index, key): &(usize, EntityKey)| {
            let entity = self.entity(*key);
            let (index, key) = (*index, *key);
            Name::all_of(entity, &self.next.types[entity.type_id]).into_iter().map(move |name| (index, key, name))
        };
        let held: Vec<(usize, EntityKey, Name)> = entities.iter().flat_map(names_of).collect();
        self.planner
            .known
            .read_names(&self.planner.rows, held.iter().map(|(_, _, name)| name.clone()).collect())
            .await?;
        for (index, key, name) in held {
            let type_id = self.entity(key).type_id;
            let mut others = self.planner.known.holders(&self.next, &name).filter(|other| other.key != key);
            if let Some(other) = others.find(|other| name.is_alias() || other.type_id == type_id) {
                let holder = match self.access.hidden.contains(other.key.0) {
                    true => self.describe(other.key),
                    false => say!("the {} with id {}", self.next.types[other.type_id].name(), other.guid),
                };
                let message = say!("{holder} has {name} already; choose another name, or rename or delete that one");
                self.faults.push(Fault::new(ErrorCode::AlreadyExists, message).under(index));
            }
        }
        Ok(())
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
