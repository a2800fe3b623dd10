//! Atlas's rules for a write that depend on what is stored.

use std::collections::{HashMap, HashSet};

use gazetteer_catalog::View;
use gazetteer_formats::atlas::{AtlasEntity, Sending, Unset, show_value};
use gazetteer_model::types::{DataType, Type, TypeSystem};
use gazetteer_model::{
    Author, Batch, EndMode, Entity, EntityRef, EntityWrite, Identity, Operation, Origin, Result, Returning, Status,
    Values,
};
use serde_json::Value;

const APPENDS: &str = "isAppendOnPartialUpdate";

/// A deleted name that is sent again is a new entity.
pub fn batch(author: Author, operations: Vec<Operation>) -> Batch {
    Batch { returning: Returning::New, ..Batch::new(author, Origin::atlas(), operations) }
}

/// The entities of one request or message.
pub struct Sent {
    pub entities: Vec<AtlasEntity>,
    /// The entity of which the first is only a part.
    pub partial: Option<EntityRef>,
    /// A hook's tags do not propagate unless they say so, and its structs replace the stored ones.
    pub is_of_a_hook: bool,
}

impl Sent {
    fn depends_on_stored(&self, types: &TypeSystem, place: usize) -> bool {
        let entity = &self.entities[place];
        let Some(of_type) = types.by_name(&entity.type_name) else { return false };
        let mut sent = entity
            .attributes
            .iter()
            .filter(|(_, value)| !value.0.is_null())
            .filter_map(|(name, _)| of_type.attributes.get(name));
        entity.has_marks()
            || entity.assigned_guid().is_some()
            || sent.any(|attribute| match attribute.data_type {
                DataType::Struct(_) => !self.is_of_a_hook,
                _ => self.partial.is_some() && attribute.definition.options.contains_key(APPENDS),
            })
    }

    /// If not, any view with the same types will do for [`Sent::writes`].
    pub fn needs_a_fresh_view(&self, types: &TypeSystem) -> bool {
        (0..self.entities.len()).any(|place| self.depends_on_stored(types, place))
    }

    /// One for each entity, in order. That of a deleted one changes nothing.
    pub async fn writes(mut self, view: &View) -> Result<Vec<EntityWrite>> {
        let types = &view.snapshot().types;
        let (mut places, mut references) = (Vec::new(), Vec::new());
        for (place, entity) in
            self.entities.iter().enumerate().filter(|(place, _)| self.depends_on_stored(types, *place))
        {
            let by_name = types.by_name(&entity.type_name).and_then(|of_type| entity.unique_name(of_type));
            for reference in
                [self.partial.clone().filter(|_| place == 0), entity.assigned_guid(), by_name].into_iter().flatten()
            {
                places.push(place);
                references.push(reference);
            }
        }
        let mut stored = HashMap::new();
        for (place, found) in places.into_iter().zip(view.find_each(&references).await?) {
            found?.into_iter().for_each(|found| _ = stored.entry(place).or_insert(found));
        }
        let (sending, mut writes) = (Sending::new(types, &self.entities, !self.is_of_a_hook), Vec::new());
        let mut deleted = HashSet::new();
        for (place, mut entity) in self.entities.into_iter().enumerate() {
            let (old, partial, assigned) = (stored.get(&place), self.partial.take(), entity.assigned_guid());
            if let Some(unknown) = assigned.as_ref().filter(|_| old.is_none() && partial.is_none()) {
                return Err(unknown.not_found().under(place).into());
            }
            if let Some(old) = old.filter(|old| old.deleted_at.is_some()) {
                deleted.insert(entity.guid);
                writes.push(EntityWrite {
                    status: Some(Status::Deleted),
                    ..EntityWrite::existing(EntityRef::Key(old.key))
                });
                continue;
            }
            if old.is_some() || partial.is_some() {
                entity.clear_marks();
            }
            let (is_partial, of_type) = (partial.is_some(), types.by_name(&entity.type_name));
            let mut write = sending.write(entity, partial).map_err(|fault| fault.under(place))?;
            if let Some(old) = old {
                write.identity = Identity::Existing(EntityRef::Key(old.key));
                merge(types, old, &mut write.values, is_partial);
            }
            of_type.filter(|_| is_partial).into_iter().for_each(|of_type| append_at_ends(of_type, &mut write));
            writes.push(write);
        }
        leave_out_deleted(view, &mut writes, &deleted).await?;
        Ok(writes)
    }
}

/// A client that writes back what it read names what is deleted too. `sent` has the GUIDs of those that came whole.
async fn leave_out_deleted(view: &View, writes: &mut [EntityWrite], sent: &HashSet<String>) -> Result<()> {
    let targets = writes.iter().flat_map(|write| &write.ends).flat_map(|end| &end.targets);
    let guids = Vec::from_iter(
        targets.filter_map(|target| if let EntityRef::Id(guid) = target.entity { Some(guid) } else { None }),
    );
    let found = guids.iter().zip(view.find_all(&guids).await?);
    let gone = HashSet::<_>::from_iter(
        found.filter(|(_, row)| row.as_ref().is_some_and(|row| row.deleted_at.is_some())).map(|(guid, _)| guid),
    );
    for end in writes.iter_mut().flat_map(|write| &mut write.ends) {
        end.targets.retain(|target| match &target.entity {
            EntityRef::Id(guid) => !gone.contains(guid),
            EntityRef::Placeholder(name) => !sent.contains(name),
            _ => true,
        });
    }
    Ok(())
}

fn merge(types: &TypeSystem, old: &Entity, sent: &mut Values, is_partial: bool) {
    sent.retain(|name, value| {
        let Some(attribute) = types[old.type_id].attributes.get(name) else { return true };
        let appends = is_partial && attribute.definition.options.contains_key(APPENDS);
        match (old.values.get(name), value) {
            // A client that writes back what it read sends the zeros that we showed for nothing.
            (None, value) => {
                return attribute.definition.required
                    || *value != show_value(types, &attribute.data_type, None, Unset::Zero);
            }
            (Some(Value::Object(stored)), Value::Object(fields))
                if appends || matches!(attribute.data_type, DataType::Struct(_)) =>
            {
                stored.iter().for_each(|(key, field)| _ = fields.entry(key).or_insert_with(|| field.clone()));
            }
            (Some(Value::Array(stored)), Value::Array(items)) if appends => {
                drop(items.splice(0..0, stored.iter().cloned()))
            }
            _ => {}
        }
        true
    });
}

fn append_at_ends(of_type: &Type, write: &mut EntityWrite) {
    let listed = of_type.definition.options.get("appendRelationshipsOnPartialUpdate");
    let names: Vec<String> = listed.and_then(|list| serde_json::from_str(list).ok()).unwrap_or_default();
    write.ends.iter_mut().filter(|end| names.contains(&end.name)).for_each(|end| end.mode = EndMode::Add);
}
