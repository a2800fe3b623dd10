//! Creates and updates entities: first who each write is about, then their values, then all that hangs on them.

use std::sync::Arc;

use gazetteer_model::types::{Category, Type, TypeSystem};
use gazetteer_model::value::{self, Checker};
use gazetteer_model::{
    Entity, EntityKey, EntityWrite, ErrorCode, Fault, Guid, Identity, Name, Origin, Provenance, Result, Returning,
    Status, Values, WriteMode, excerpt, limits, say,
};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::draft::Draft;
use super::masked;
use crate::{Outcome, Written};

/// A write, with the entity that it is about.
pub(super) struct Placed {
    /// Its place among the operation's writes, for faults.
    pub index: usize,
    /// Its place in the receipt.
    pub receipt: usize,
    pub key: EntityKey,
    pub is_new: bool,
    pub write: EntityWrite,
}

/// How a write came by its entity.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    Stored,
    /// It was deleted, and its name has returned.
    Revived,
    New,
    /// It is new, and has the name of this deleted one.
    Heir(EntityKey),
}

/// The canonical form of the unique values among `values`. Wrong ones are reported with the other values.
pub(super) fn unique_values(types: &TypeSystem, of_type: &Type, values: &Values) -> Values {
    let checked = |name: &String| {
        let value = values.get(name).filter(|value| !value.is_null())?;
        Some((name.clone(), Checker::new(types).value(&of_type.attributes[name], value.clone()).ok()?))
    };
    of_type.unique.iter().filter_map(checked).collect()
}

/// Checked, and with their defaults.
pub(super) fn checked_changes(
    checker: &Checker,
    holder: &Type,
    changes: Values,
    whole: bool,
    faults: &mut Vec<Fault>,
) -> Values {
    let mut changes = checker.changes(holder, changes, faults);
    value::fill_defaults(holder, &mut changes, whole);
    changes
}

impl Draft<'_, '_> {
    pub async fn put(&mut self, writes: Vec<EntityWrite>) -> Result<()> {
        let types = self.next.types.clone();
        self.planner.read_named_in(&types, writes.iter().collect()).await?;

        let mut placed = Vec::with_capacity(writes.len());
        let (mut heirs, mut revived) = (FxHashMap::default(), Vec::new());
        for (index, mut write) in writes.into_iter().enumerate() {
            match self.identify(&types, &write) {
                Ok((key, found)) => {
                    match found {
                        Found::Heir(forerunner) => drop(heirs.insert(forerunner, key)),
                        Found::Revived => revived.push((index, key)),
                        Found::Stored => self.keep_in_place(key, &mut write),
                        Found::New => {}
                    }
                    // What its source said of the dropped one no longer holds.
                    if found == Found::Revived && self.origin != Origin::People {
                        write.mode = WriteMode::Replace;
                        let had =
                            self.next.graph.tags().direct().keys_holding(key).map(|tag| types[*tag].name().to_owned());
                        write.untags.extend(had.filter(|name| !write.tags.iter().any(|tag| tag.type_name == *name)));
                    }
                    let is_new = matches!(found, Found::New | Found::Heir(_));
                    placed.push(Placed { index, receipt: self.written.len(), key, is_new, write });
                    let guid = self.entity(key).guid;
                    self.written.push(Written { key, guid, outcome: Outcome::Unchanged, skipped: Vec::new() });
                }
                Err(fault) => self.faults.push(fault.under(index)),
            }
        }
        let all_identified = self.faults.is_empty();
        self.inherit(&heirs).await?;
        placed.iter_mut().for_each(|one| self.write_values(&types, one));
        // Links to a write that was refused would only repeat its fault.
        if all_identified {
            self.write_ends(&placed).await?;
            for &(index, key) in &revived {
                self.check_has_live_owner(index, key).await?;
            }
            self.yield_to_successors(&revived).await?;
        }
        self.write_marks(&mut placed).await?;
        let changed = |one: &&Placed| {
            !self
                .planner
                .known
                .entities
                .before_batch(&one.key)
                .is_some_and(|old| Arc::ptr_eq(old, self.entity(one.key)))
        };
        let changed: Vec<_> = placed.iter().filter(changed).map(|one| (one.index, one.key)).collect();
        self.check_names(&changed).await
    }

    /// Finds the entity, or makes one that has only its unique values so far.
    fn identify(&mut self, types: &TypeSystem, write: &EntityWrite) -> Result<(EntityKey, Found), Fault> {
        let (key, found) = match &write.identity {
            Identity::Existing(reference) => (self.require(reference)?, Found::Stored),
            Identity::New(type_name) => {
                let of_type = types.require(type_name, Category::Entity)?;
                (self.create(of_type, None, Values::new(), None)?, Found::New)
            }
            Identity::Upsert { type_name, guid } => {
                let of_type = types.require(type_name, Category::Entity).map_err(|fault| fault.under("type"))?;
                let unique = unique_values(types, of_type, &write.values);
                match self.match_upsert(of_type, *guid, &unique, write.status)? {
                    Some(found) => found,
                    None => {
                        self.check_version(None, write.expected_version)?;
                        self.create_or_revive(of_type, *guid, unique, write.status)?
                    }
                }
            }
        };
        self.check_not_hidden(if let Found::Heir(forerunner) = found { forerunner } else { key })?;
        if found != Found::Revived {
            self.check_version(Some(key), write.expected_version)?;
        }
        if write.status.is_none() && !self.next.graph.is_live(key) {
            return Err(Fault::new(
                ErrorCode::WrongStatus,
                say!("{} is deleted; restore it first", self.describe(key)),
            ));
        }
        if let Some(placeholder) = &write.placeholder
            && self.placeholders.insert(placeholder.clone(), key).is_some_and(|other| other != key)
        {
            let message = say!("two entities have the placeholder \"{}\"; give each its own", excerpt(placeholder));
            return Err(Fault::new(ErrorCode::InvalidValue, message).under("placeholder"));
        }
        Ok((key, found))
    }

    fn create_or_revive(
        &mut self,
        of_type: &Type,
        guid: Option<Guid>,
        unique: Values,
        status: Option<Status>,
    ) -> Result<(EntityKey, Found), Fault> {
        match self.last_bearer(of_type, &unique).filter(|_| status != Some(Status::Deleted)) {
            Some(bearer) if self.batch.returning == Returning::Same && guid.is_none() => {
                self.save(Entity { deleted_at: None, ..Entity::clone(self.entity(bearer)) });
                Ok((bearer, Found::Revived))
            }
            bearer => {
                let forerunner = bearer
                    .or_else(|| self.deleted_survivor(of_type, &unique).filter(|_| status != Some(Status::Deleted)));
                Ok((self.create(of_type, guid, unique, status)?, forerunner.map_or(Found::New, Found::Heir)))
            }
        }
    }

    fn match_upsert(
        &mut self,
        of_type: &Type,
        guid: Option<Guid>,
        unique: &Values,
        status: Option<Status>,
    ) -> Result<Option<(EntityKey, Found)>, Fault> {
        if let Some((key, found)) = guid.and_then(|guid| self.by_guid_parting(guid, unique, status)) {
            self.check_not_hidden(key)?;
            if !self.next.is_a(key, of_type.id) {
                let message =
                    say!("that id is of {}, and an entity cannot become a {}", self.describe(key), of_type.name());
                return Err(Fault::new(ErrorCode::InvalidValue, message).under("type"));
            }
            return Ok(Some((key, found)));
        }
        let known = &self.planner.known;
        // One that arrives deleted is an earlier bearer of its name, not the live one.
        if status == Some(Status::Deleted) {
            return Ok(None);
        }
        let mut names = of_type.unique.iter().filter_map(|name| Some(Name::unique(name, unique.get(name)?)));
        let found = names.find_map(|name| known.by_name(&self.next, &name, Some(of_type)).transpose()).transpose()?;
        if let (Some(survivor), Some(guid)) = (found, guid) {
            // The entity keeps its id, and answers to this one too.
            let second = self.blank(of_type, guid)?;
            self.save(Entity { merged_into: Some(survivor), ..second });
        }
        Ok(found.map(|key| (key, Found::Stored)))
    }

    /// Two GUIDs that were taken for one entity part again when a source says that only one of them is deleted.
    fn by_guid_parting(&mut self, guid: Guid, unique: &Values, status: Option<Status>) -> Option<(EntityKey, Found)> {
        let key = self.planner.known.by_guid(&self.next, guid)?;
        let disagrees = status.is_some() && status != self.next.graph.status(key);
        let Some(second) = self.planner.known.second_name_of(key, guid).filter(|_| disagrees) else {
            return Some((key, Found::Stored));
        };
        // What people merged stays so.
        if !self.entity(second).is_a_second_id() {
            return Some((if status == Some(Status::Deleted) { second } else { key }, Found::Stored));
        }
        let deleted_at = (status == Some(Status::Deleted)).then_some(self.next.position);
        self.save(Entity {
            merged_into: None,
            values: unique.clone(),
            deleted_at,
            ..Entity::clone(self.entity(second))
        });
        Some((second, if deleted_at.is_none() { Found::Heir(key) } else { Found::Stored }))
    }

    fn create(
        &mut self,
        of_type: &Type,
        guid: Option<Guid>,
        unique: Values,
        status: Option<Status>,
    ) -> Result<EntityKey, Fault> {
        let blank = self.blank(of_type, guid.unwrap_or_else(Guid::now_v7))?;
        let (key, deleted_at) = (blank.key, (status == Some(Status::Deleted)).then_some(self.next.position));
        self.save(Entity { values: unique, deleted_at, ..blank });
        Ok(key)
    }

    fn blank(&mut self, of_type: &Type, guid: Guid) -> Result<Entity, Fault> {
        Ok(Entity {
            key: self.take_entity_key()?,
            guid,
            type_id: of_type.id,
            deleted_at: None,
            carrying: false,
            last_tags: Vec::new(),
            version: 1,
            shell: false,
            values: Values::new(),
            aliases: Vec::new(),
            merged_into: None,
            stamps: self.stamps(),
            provenance: Provenance::new(&self.origin),
        })
    }

    fn write_values(&mut self, types: &TypeSystem, placed: &mut Placed) {
        let write = &mut placed.write;
        let mut entity = Entity::clone(self.entity(placed.key));
        let of_type = &types[entity.type_id];
        let mut faults = Vec::new();
        let placeholders = |name: &str| self.placeholders.get(name).map(|key| self.entity(*key).guid);
        let checker = Checker::with_placeholders(types, &placeholders);
        let is_masked = |name: &str| !self.is_following && self.access.masks.covers_attribute(placed.key, name);
        if let Some(text) = write.description.take() {
            // A right guess at a masked text must not pass for no change.
            let (nothing, is_guess) =
                (Values::new(), of_type.presentation.description.iter().any(|name| is_masked(name)));
            faults.extend(
                describe(of_type, if is_guess { &nothing } else { &entity.values }, text, &mut write.values).err(),
            );
        }
        masked::screen(&mut write.values, is_masked, &mut faults);
        faults.extend(write.reverts.iter().filter(|name| is_masked(name)).map(|name| masked::refusal(name)));
        let whole = placed.is_new || write.mode == WriteMode::Replace;
        let mut changes = checked_changes(&checker, of_type, std::mem::take(&mut write.values), whole, &mut faults);

        masked::restate(&mut changes, (&self.origin, write.mode), (&entity.provenance, &entity.values), is_masked);
        // Unique values are the entity's identity, not a matter of opinion: the latest write has them, whoever made it.
        let mut unique = Values::new();
        for name in &of_type.unique {
            let old = entity.values.remove(name);
            unique.extend(
                changes.remove(name).or(old).filter(|value| !value.is_null()).map(|value| (name.clone(), value)),
            );
        }
        entity.provenance.write(&mut entity.values, &self.origin, changes, write.mode);
        entity.provenance.revert(&mut entity.values, &write.reverts);
        faults.extend(write.reverts.iter().filter_map(|name| Some(of_type.attribute(name).err()?.under(name))));
        entity.values.extend(unique);
        let mut lacking: Vec<Fault> = value::missing(of_type, &entity.values).collect();
        entity.shell = if placed.is_new { write.shell } else { entity.shell && (write.shell || !lacking.is_empty()) };
        // A value that was refused is not reported again as missing.
        lacking.retain(|lack| !entity.shell && !faults.iter().any(|fault| fault.path[..1] == lack.path));
        faults.extend(lacking);
        self.faults.extend(faults.into_iter().map(|fault| fault.under("attributes").under(placed.index)));

        if let Err(fault) = add_aliases(&mut entity.aliases, std::mem::take(&mut write.aliases)) {
            self.faults.push(fault.under("aliases").under(placed.index));
        }
        match write.status {
            Some(Status::Active) => entity.deleted_at = None,
            Some(Status::Deleted) => entity.deleted_at = entity.deleted_at.or(Some(self.next.position)),
            None => {}
        }
        match write.stamps.take() {
            Some(stamps) if placed.is_new => entity.stamps = stamps,
            Some(stamps) => drop(self.brought_stamps.insert(placed.key, stamps)),
            None => {}
        }
        if entity != **self.entity(placed.key) {
            self.save(entity);
        }
    }
}

/// Text goes to the first attribute that describes the type. Blank text clears them all, or the next would show.
fn describe(of_type: &Type, shown: &Values, text: String, changes: &mut Values) -> Result<(), Fault> {
    let attributes = &of_type.presentation.description;
    let Some(first) = attributes.first() else {
        let message = say!("{} has no attribute for a description; add one named description", of_type.name());
        return Err(Fault::new(ErrorCode::UnknownAttribute, message).under("description"));
    };
    if text.trim().is_empty() {
        changes.extend(attributes.iter().map(|name| (name.clone(), Value::Null)));
    } else if attributes.iter().find_map(|name| shown.get(name)).is_none_or(|current| *current != text) {
        changes.insert(first.clone(), text.into());
    }
    Ok(())
}

fn add_aliases(aliases: &mut Vec<String>, added: Vec<String>) -> Result<(), Fault> {
    for alias in added {
        if alias.trim().is_empty() {
            return Err(Fault::new(ErrorCode::InvalidValue, say!("an alias cannot be blank")));
        }
        if alias.len() > limits::UNIQUE_VALUE_BYTES {
            return Err(Fault::over_limit(say!("an alias's size in bytes"), alias.len(), limits::UNIQUE_VALUE_BYTES));
        }
        if !aliases.contains(&alias) {
            aliases.push(alias);
        }
        if aliases.len() > limits::ALIASES_PER_ENTITY {
            return Err(Fault::over_limit(say!("the number of aliases"), aliases.len(), limits::ALIASES_PER_ENTITY));
        }
    }
    Ok(())
}
