//! What is put on an entity beside its own values: direct tags and aspects.

use gazetteer_model::types::{Category, Type, TypeSystem};
use gazetteer_model::value::{self, Checker};
use gazetteer_model::{
    Aspect, AspectWrite, EntityKey, ErrorCode, Fault, Provenance, Result, Status, Tag, TagWrite, Values, WriteMode,
    excerpt, limits,
};
use roaring::RoaringBitmap;
use serde_json::Value;

use super::draft::Draft;
use super::put::{Placed, checked_changes};

/// No attribute can have this name. Under it a tag's options are weighed between origins, as its values are.
const OPTIONS: &str = "$options";

/// For labels, property keys and the names of sources.
pub(super) fn check_key(what: &str, key: &str) -> Result<(), Fault> {
    if key.trim().is_empty() || key.chars().count() > limits::NAME_LENGTH || key.contains(char::is_control) {
        let rule = format!("from 1 to {} characters, and no control characters", limits::NAME_LENGTH);
        return Err(Fault::new(
            ErrorCode::InvalidValue,
            format!("{what} has {rule}; \"{}\" will not do", excerpt(key)),
        ));
    }
    Ok(())
}

impl Draft<'_, '_> {
    pub async fn write_marks(&mut self, placed: &mut [Placed]) -> Result<()> {
        let planner = &mut *self.planner;
        let first_new = planner.first_new;
        let unread = |read: &mut RoaringBitmap, has_some: fn(&Placed) -> bool| -> Vec<EntityKey> {
            let stored = placed.iter().filter(|one| has_some(one) && one.key < first_new);
            stored.map(|one| one.key).filter(|key| read.insert(key.0)).collect()
        };
        let tagged = unread(&mut planner.tags_read, |one| !one.write.tags.is_empty());
        let aspected = unread(&mut planner.aspects_read, |one| !one.write.aspects.is_empty());
        for tag in planner.rows.tags(&tagged).await? {
            planner.tags.learn((tag.entity, tag.type_id), tag);
        }
        for aspect in planner.rows.aspects(&aspected).await? {
            planner.aspects.learn((aspect.entity, aspect.name.clone()), aspect);
        }

        let types = self.next.types.clone();
        for one in placed {
            let of_type = &types[self.entity(one.key).type_id];
            for tag in std::mem::take(&mut one.write.tags) {
                let name = excerpt(&tag.type_name);
                let faults = self.write_tag(&types, one.key, of_type, tag).err().into_iter().flatten();
                self.faults.extend(faults.map(|fault| fault.under(&name).under("classifications").under(one.index)));
            }
            for aspect in std::mem::take(&mut one.write.aspects) {
                let name = excerpt(aspect.name.trim_start_matches('$'));
                let faults = self.write_aspect(&types, one.key, of_type, aspect).err().into_iter().flatten();
                self.faults.extend(faults.map(|fault| fault.under(&name).under(one.index)));
            }
        }
        Ok(())
    }

    fn write_tag(
        &mut self,
        types: &TypeSystem,
        entity: EntityKey,
        of_type: &Type,
        write: TagWrite,
    ) -> Result<(), Vec<Fault>> {
        let tag_type = types.require(&write.type_name, Category::Classification).map_err(|fault| vec![fault])?;
        let mut faults = Vec::new();
        if tag_type.allowed_on.as_ref().is_some_and(|allowed| !allowed.contains(&of_type.id)) {
            let message = format!("{} is not for a {}; widen its entity types first", tag_type.name(), of_type.name());
            faults.push(Fault::new(ErrorCode::InvalidValue, message));
        }
        if write
            .options
            .validity
            .iter()
            .any(|period| period.start.zip(period.end).is_some_and(|(start, end)| start >= end))
        {
            faults.push(Fault::new(ErrorCode::InvalidValue, "a validity period must end after it starts"));
        }
        let old = self.planner.tags.get(&(entity, tag_type.id));
        let mut changes = checked_changes(&Checker::new(types), tag_type, write.values, old.is_none(), &mut faults);
        let origin = &self.batch.origin;
        let mut tag = old.map(|old| Tag::clone(old)).unwrap_or_else(|| Tag {
            entity,
            type_id: tag_type.id,
            status: Status::Active,
            values: Values::new(),
            options: write.options.clone(),
            provenance: Provenance::new(origin),
        });
        tag.values.insert(OPTIONS.into(), serde_json::json!(tag.options));
        changes.insert(OPTIONS.into(), serde_json::json!(write.options));
        tag.provenance.write(&mut tag.values, origin, changes, WriteMode::Merge);
        tag.options =
            tag.values.remove(OPTIONS).and_then(|options| serde_json::from_value(options).ok()).unwrap_or(tag.options);
        tag.status = if tag.provenance.is_denied() { Status::Deleted } else { Status::Active };
        if faults.is_empty() {
            faults.extend(value::missing(tag_type, &tag.values));
        }
        self.next.graph.put_tag(&tag);
        self.planner.tags.set((entity, tag_type.id), Some(tag));
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    fn write_aspect(
        &mut self,
        types: &TypeSystem,
        entity: EntityKey,
        of_type: &Type,
        write: AspectWrite,
    ) -> Result<(), Vec<Fault>> {
        let AspectWrite { name, values, mode } = write;
        let key = (entity, name);
        let old = self.planner.aspects.get(&key);
        let mut faults = Vec::new();
        let (changes, holder) = match key.1.as_str() {
            Aspect::LABELS => (free_values(values, "a label", Value::is_boolean, &mut faults), None),
            Aspect::PROPERTIES => (free_values(values, "a property's key", Value::is_string, &mut faults), None),
            name => {
                let holder = types.require(name, Category::BusinessMetadata).map_err(|fault| vec![fault])?;
                let changes = Checker::new(types).changes(holder, values, &mut faults);
                faults.extend(changes.keys().filter_map(|name| check_applies(types, holder, name, of_type).err()));
                (changes, Some(holder))
            }
        };
        let origin = &self.batch.origin;
        let blank = || Aspect {
            entity,
            name: key.1.clone(),
            version: 0,
            values: Values::new(),
            provenance: Provenance::new(origin),
        };
        let mut aspect = old.map_or_else(blank, |old| Aspect::clone(old));
        aspect.provenance.write(&mut aspect.values, origin, changes, mode);
        if let Some(holder) = holder.filter(|_| !aspect.values.is_empty() && faults.is_empty()) {
            let applies = |fault: &Fault| check_applies(types, holder, &fault.path[0], of_type).is_ok();
            faults.extend(value::missing(holder, &aspect.values).filter(applies));
        }
        if aspect.values.len() > limits::ATTRIBUTES_PER_TYPE {
            faults.push(Fault::over_limit("the number of values", aspect.values.len(), limits::ATTRIBUTES_PER_TYPE));
        }
        if old.is_some() || !aspect.values.is_empty() {
            let before = self.planner.aspects.before_batch(&key);
            let changed = before.is_none_or(|before| before.values != aspect.values);
            aspect.version = before.map_or(0, |before| before.version) + u32::from(changed);
            self.next.graph.put_aspect(&aspect);
            self.planner.aspects.set(key, Some(aspect));
        }
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }
}

fn free_values(values: Values, what: &str, fits: fn(&Value) -> bool, faults: &mut Vec<Fault>) -> Values {
    for (key, value) in &values {
        faults.extend(check_key(what, key).err());
        if !value.is_null() && !fits(value) {
            let message = format!("the value of \"{}\" must be text", excerpt(key));
            faults.push(Fault::new(ErrorCode::InvalidValue, message).under(excerpt(key)));
        }
    }
    values
}

fn check_applies(types: &TypeSystem, holder: &Type, attribute: &str, of_type: &Type) -> Result<(), Fault> {
    let allowed = &holder.attributes[attribute].definition.entity_types;
    if allowed.is_empty() || allowed.iter().filter_map(|name| types.by_name(name)).any(|named| of_type.is_a(named.id)) {
        return Ok(());
    }
    let message =
        format!("{}.{attribute} is for {}, and not for a {}", holder.name(), allowed.join(", "), of_type.name());
    Err(Fault::new(ErrorCode::InvalidValue, message).under(attribute))
}
