//! Puts direct tags on entities, and takes them off.

use gazetteer_model::types::{Category, Type, TypeSystem};
use gazetteer_model::value::{self, Checker};
use gazetteer_model::{
    EntityKey, ErrorCode, Fault, Period, Provenance, Status, Tag, TagOptions, TagWrite, Values, WriteMode, limits, say,
};

use super::draft::Draft;
use super::put::checked_changes;

/// No attribute can have this name. Under it a tag's options are weighed between origins, as its values are.
pub(super) const OPTIONS: &str = "$options";

fn check_validity(periods: &[Period]) -> Result<(), Fault> {
    if periods.len() > limits::PERIODS_PER_TAG {
        return Err(Fault::over_limit(say!("the number of validity periods"), periods.len(), limits::PERIODS_PER_TAG));
    }
    match periods.iter().any(|period| period.start.zip(period.end).is_some_and(|(start, end)| start >= end)) {
        true => Err(Fault::new(ErrorCode::InvalidValue, say!("a validity period must end after it starts"))),
        false => Ok(()),
    }
}

/// Lets `change` see the tag's options as one of its values.
pub(super) fn with_options<T>(tag: &mut Tag, change: impl FnOnce(&mut Provenance, &mut Values) -> T) -> T {
    tag.values.insert(OPTIONS.into(), serde_json::json!(tag.options));
    let result = change(&mut tag.provenance, &mut tag.values);
    if let Some(options) = tag.values.remove(OPTIONS).and_then(|options| serde_json::from_value(options).ok()) {
        tag.options = options;
    }
    tag.status = if tag.provenance.is_denied() { Status::Deleted } else { Status::Active };
    result
}

impl Draft<'_, '_> {
    pub fn save_tag(&mut self, tag: Tag) {
        if self.planner.tags.get(tag.entity, &tag.type_id).is_none_or(|old| **old != tag) {
            self.next.graph.tags_mut().put(&tag);
            self.planner.tags.set(tag.entity, tag.type_id, Some(tag));
        }
    }

    pub fn write_tag(&mut self, types: &TypeSystem, entity: EntityKey, of_type: &Type, write: TagWrite) -> Vec<Fault> {
        let tag_type = match types.require(&write.type_name, Category::Classification) {
            Ok(found) => found,
            Err(fault) => return vec![fault],
        };
        let mut faults = Vec::from_iter(check_validity(write.validity.as_deref().unwrap_or_default()).err());
        if tag_type.allowed_on.as_ref().is_some_and(|allowed| !allowed.contains(&of_type.id)) {
            let message =
                say!("{} is not for {}; widen its entity types first", tag_type.name(), self.describe(entity));
            faults.push(Fault::new(ErrorCode::InvalidValue, message));
        }
        let old = self.planner.tags.get(entity, &tag_type.id);
        let mut changes = checked_changes(&Checker::new(types), tag_type, write.values, old.is_none(), &mut faults);
        let mut tag = old.map(|old| Tag::clone(old)).unwrap_or_else(|| Tag {
            entity,
            type_id: tag_type.id,
            status: Status::Active,
            values: Values::new(),
            options: TagOptions { propagate: true, keep: false, validity: Vec::new() },
            provenance: Provenance::new(&self.origin),
        });
        let options = TagOptions {
            propagate: write.propagate.unwrap_or(tag.options.propagate),
            keep: write.keep.unwrap_or(tag.options.keep),
            validity: write.validity.unwrap_or_else(|| tag.options.validity.clone()),
        };
        changes.insert(OPTIONS.into(), serde_json::json!(options));
        with_options(&mut tag, |provenance, values| provenance.write(values, &self.origin, changes, WriteMode::Merge));
        if faults.is_empty() {
            faults.extend(value::missing(tag_type, &tag.values));
        }
        self.save_tag(tag);
        faults
    }

    /// A tag that people take off, and a source still states, keeps its row, so that the source cannot bring it back.
    pub fn withdraw_tag(&mut self, types: &TypeSystem, entity: EntityKey, name: &str) -> Result<(), Fault> {
        let type_id = types.require(name, Category::Classification)?.id;
        let Some(mut tag) = self.planner.tags.get(entity, &type_id).map(|old| Tag::clone(old)) else { return Ok(()) };
        if with_options(&mut tag, |provenance, values| provenance.withdraw(values, &self.origin))
            || tag.provenance.is_denied()
        {
            self.save_tag(tag);
        } else {
            self.next.graph.tags_mut().remove(entity, type_id);
            self.planner.tags.set(entity, type_id, None);
        }
        Ok(())
    }
}
