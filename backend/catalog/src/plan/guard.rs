//! Holds a batch to its caller's rights. It goes by what the batch changes, whatever door or operation did that.

use std::collections::BTreeSet;

use gazetteer_graph::Snapshot;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::{ASSIGNED_ENTITIES, INFLUENCED_BY, INPUTS, NAME_RULE, SCRIPT_SYSTEM};
use gazetteer_model::{
    Action, Caller, Entity, EntityKey, ErrorCode, Fault, Link, Millis, Name, Purpose, QUALIFIED_NAME, Result, limits,
    now, say,
};
use gazetteer_policy::{Access, Profile};

use super::Planner;
use super::draft::Draft;
use super::rename::split;
use crate::sight::roots_of;

const WRITES: [Action; 5] = [Action::Edit, Action::Tag, Action::Delete, Action::ManageGlossary, Action::ManageTypes];

/// So many of the times at which a tag's validity changes are looked at, the last being the far future.
const TURNS: usize = 32;

/// What was done to which entity.
type Deeds = BTreeSet<(Action, EntityKey)>;

/// What a qualified name is built on, the nearest first. Hive's all end in their cluster's name.
fn outer_names(name: &str) -> Vec<Name> {
    let (path, cluster) = split(name);
    let outer = path.rmatch_indices('.').take(limits::NESTING).map(|(end, _)| format!("{}{cluster}", &path[..end]));
    outer.map(|name| Name::unique(QUALIFIED_NAME, &name.into())).collect()
}

impl Planner<'_> {
    pub(super) async fn access(&mut self, caller: &Caller, snapshot: &Snapshot) -> Result<Access> {
        self.access_at(caller, snapshot, now()).await
    }

    async fn access_at(&mut self, caller: &Caller, snapshot: &Snapshot, time: Millis) -> Result<Access> {
        let roots = roots_of(&mut self.known, &self.rows, snapshot, caller.reach.as_ref()).await?;
        Ok(Access::new(Profile::for_writing(caller, snapshot), snapshot, roots.as_ref(), time))
    }
}

fn touches_what_is_hidden() -> Fault {
    Fault::new(ErrorCode::Forbidden, say!("it would change an entity that you may not see; ask an administrator"))
}

impl Draft<'_, '_> {
    pub fn hides(&self, entity: EntityKey) -> bool {
        !self.is_following && self.access.hidden.contains(entity.0)
    }

    /// For an entity that a write meets without having found it, as by taking its name.
    pub fn check_not_hidden(&self, entity: EntityKey) -> Result<(), Fault> {
        if self.hides(entity) { Err(touches_what_is_hidden()) } else { Ok(()) }
    }

    pub fn check_may_write(&self) -> Result<(), Fault> {
        let any: &[Action] = if self.caller.purpose == Purpose::Ingest { &[Action::Ingest] } else { &WRITES };
        match self.caller.is_excused
            || self.caller.administers().is_ok()
            || any.iter().any(|action| self.access.may(*action))
        {
            true => Ok(()),
            false => Err(self.caller.refusal(any[0])),
        }
    }

    /// A type that is there is every department's, and decides where tags go in all of their data.
    pub fn check_may_change_types(&self, are_in_use: bool) -> Result<(), Fault> {
        if are_in_use && self.access.is_confined() && !self.caller.is_excused {
            let message = say!(
                "types belong to the whole catalog, and your workspace has only a part of it; ask an administrator"
            );
            return Err(Fault::new(ErrorCode::Forbidden, message));
        }
        (self.caller.is_excused || self.access.may(Action::ManageTypes))
            .then_some(())
            .ok_or_else(|| self.caller.refusal(Action::ManageTypes))
    }

    pub fn deeds(&self) -> Deeds {
        let (planner, mut deeds) = (&*self.planner, Deeds::new());
        if self.caller.is_excused
            || WRITES.iter().chain([&Action::Ingest]).all(|action| self.access.may_everywhere(*action))
        {
            return deeds;
        }
        let on = |action: Action, entity: EntityKey| {
            if self.has_role(entity, Role::is_of_a_glossary) {
                (Action::ManageGlossary, entity)
            } else {
                (action, entity)
            }
        };
        // What a source states under people's values is not shown now, but may be later.
        let stated = |entity: &Entity| {
            entity.provenance.statement_of(&self.origin, &entity.values).map(|said| said.values).unwrap_or_default()
        };
        for (key, old, new) in planner.known.entities.changes() {
            let Some(new) = new else { continue };
            if old.is_some_and(|old| old.status() != new.status()) {
                deeds.insert(on(Action::Delete, *key));
            }
            if old.is_none_or(|old| {
                (&old.values, &old.aliases, old.merged_into) != (&new.values, &new.aliases, new.merged_into)
                    || stated(old) != stated(new)
            }) {
                deeds.insert(on(Action::Edit, new.merged_into.unwrap_or(*key)));
            }
        }
        deeds.extend(planner.aspects.journal.changes().map(|((entity, _), ..)| on(Action::Edit, *entity)));
        deeds.extend(planner.tags.journal.changes().map(|((entity, _), ..)| (Action::Tag, *entity)));
        for (old, new) in planner.links.changes().filter_map(|(_, old, new)| Some((old, new?))) {
            let is_steered = old.is_some_and(|old| (old.propagation, &old.blocks) != (new.propagation, &new.blocks));
            match () {
                () if is_steered => deeds.extend([(Action::Tag, new.from), (Action::Tag, new.to)]),
                () if new.link_type == ASSIGNED_ENTITIES.link_type => deeds.extend([(Action::Tag, new.to)]),
                () => deeds.extend(self.changed_by(new).into_iter().map(|entity| on(Action::Edit, entity))),
            }
        }
        deeds
    }

    fn has_role(&self, entity: EntityKey, wanted: fn(Role) -> bool) -> bool {
        self.next.role_of(entity).is_some_and(wanted)
    }

    /// Reading a table does not change it, nor does being given to a table change an owner or a domain.
    fn changed_by(&self, link: &Link) -> Vec<EntityKey> {
        if [INPUTS, INFLUENCED_BY, SCRIPT_SYSTEM].map(|way| way.link_type).contains(&link.link_type) {
            return vec![link.from];
        }
        let ends = [link.from, link.to];
        let of_glossary = Vec::from_iter(ends.into_iter().filter(|end| self.has_role(*end, Role::is_of_a_glossary)));
        let of_data = Vec::from_iter(ends.into_iter().filter(|end| !self.has_role(*end, Role::is_vocabulary)));
        [of_glossary, of_data].into_iter().find(|ends| !ends.is_empty()).unwrap_or(ends.into())
    }

    /// The tags of `self.next` have spread. What is new is judged by where it has come to lie.
    pub async fn check_deeds(&mut self, deeds: Deeds) -> Result<()> {
        if self.caller.is_excused {
            return Ok(());
        }
        let is_new = |planner: &Planner, entity: EntityKey| entity >= planner.counters.next_entity;
        let needs_after = self.access.restricts() || deeds.iter().any(|(_, entity)| is_new(self.planner, *entity));
        let after = if needs_after { Some(self.planner.access(self.caller, &self.next).await?) } else { None };
        let edited = Vec::from_iter(deeds.iter().filter(|(deed, _)| *deed == Action::Edit).map(|(_, entity)| *entity));
        for (deed, entity) in deeds {
            let access = after.as_ref().filter(|_| is_new(self.planner, entity)).unwrap_or(&self.access);
            let is_ingested = self.caller.purpose == Purpose::Ingest && deed != Action::ManageGlossary;
            let needed = if is_ingested && !access.denies(deed, entity) { Action::Ingest } else { deed };
            if !access.may(needed) {
                return Err(self.caller.refusal(needed).into());
            }
            if self.access.hidden.contains(entity.0) {
                return Err(touches_what_is_hidden().into());
            }
            let is_a_rule = self.next.is_a(entity, NAME_RULE);
            if is_a_rule && !self.access.may_everywhere(Action::Edit) {
                let message = say!(
                    "a rule on names reaches every table, so only one who may edit everything may write it; leave it out, or ask an administrator"
                );
                return Err(Fault::new(ErrorCode::Forbidden, message).into());
            }
            if !is_a_rule && !access.grants(needed, entity) {
                self.read_entities(vec![entity]).await?;
                let message = say!(
                    "{} may not {} at {}; ask an administrator",
                    self.caller.name,
                    needed.phrase(),
                    self.describe(entity)
                );
                return Err(Fault::new(ErrorCode::Forbidden, message).into());
            }
        }
        self.check_names_are_theirs(edited, after.as_ref()).await?;
        match after {
            Some(after) if self.access.restricts() && self.frees_its_author(&after).await? => {
                let message = say!(
                    "it would show or allow you what a policy keeps from you; ask someone whom that does not bind"
                );
                Err(Fault::new(ErrorCode::Forbidden, message).into())
            }
            _ => Ok(()),
        }
    }

    /// Now, or once some tag has run out or begun.
    async fn frees_its_author(&mut self, after: &Access) -> Result<bool> {
        let (before, mut turn) = (self.planner.snapshot.clone(), self.access.good_until.min(after.good_until));
        let mut is_freed = self.access.is_undone_by(after);
        for count in 1..=TURNS {
            if is_freed || turn == Millis::MAX {
                break;
            }
            let time = if count == TURNS { Millis::MAX - 1 } else { turn };
            let old = self.planner.access_at(self.caller, &before, time).await?;
            let new = self.planner.access_at(self.caller, &self.next, time).await?;
            (is_freed, turn) = (old.is_undone_by(&new), old.good_until.min(new.good_until));
        }
        Ok(is_freed)
    }

    /// Sources find a table by its qualified name. So one who could take a name out of another's database, for a table
    /// of their own, would be given whatever is later made under it.
    async fn check_names_are_theirs(&mut self, edited: Vec<EntityKey>, after: Option<&Access>) -> Result<()> {
        let action = if self.caller.purpose == Purpose::Ingest { Action::Ingest } else { Action::Edit };
        if self.access.may_everywhere(action) {
            return Ok(());
        }
        let is_data = |role: Role| role.holds_data() || matches!(role, Role::Database | Role::Schema | Role::Column);
        let entities = &self.planner.known.entities;
        let new_name = |key: EntityKey| {
            let name = entities.get(&key)?.qualified_name().filter(|_| self.has_role(key, is_data))?;
            (entities.before_batch(&key).and_then(|old| old.qualified_name()) != Some(name))
                .then(|| (key, outer_names(name)))
        };
        let named = Vec::from_iter(edited.into_iter().filter_map(new_name));
        let planner = &mut *self.planner;
        planner.known.read_names(&planner.rows, named.iter().flat_map(|(_, names)| names.clone()).collect()).await?;
        for (entity, names) in named {
            let holders =
                |name| Some(Vec::from_iter(self.planner.known.holders(&self.next, name).map(|holder| holder.key)));
            let nearest = names.iter().filter_map(holders).find(|holders| !holders.is_empty()).unwrap_or_default();
            let is_theirs = |holder: &EntityKey| {
                self.next.parent(entity) == Some(*holder) || after.unwrap_or(&self.access).grants(action, *holder)
            };
            if !nearest.is_empty() && !nearest.iter().any(is_theirs) {
                let message = say!(
                    "the qualified name of {} lies outside what you may change; build it on that of its container",
                    self.describe(entity)
                );
                return Err(Fault::new(ErrorCode::Forbidden, message).into());
            }
        }
        Ok(())
    }
}
