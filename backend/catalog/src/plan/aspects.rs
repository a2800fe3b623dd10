//! Writes the groups of values that are versioned apart from their entity.

use gazetteer_model::types::{Category, Type, TypeSystem};
use gazetteer_model::value::{self, Checker};
use gazetteer_model::{Aspect, AspectWrite, EntityKey, ErrorCode, Fault, Provenance, Values, excerpt, limits, say};
use serde_json::Value;

use super::draft::{Draft, check_key};
use super::masked;

impl Draft<'_, '_> {
    pub fn save_aspect(&mut self, aspect: Aspect) {
        self.next.graph.put_aspect(&aspect);
        self.planner.aspects.set(aspect.entity, aspect.name.clone(), Some(aspect));
    }

    pub fn write_aspect(
        &mut self,
        types: &TypeSystem,
        entity: EntityKey,
        of_type: &Type,
        write: AspectWrite,
    ) -> Result<Vec<Fault>, Fault> {
        let AspectWrite { name, mut values, mode, expected_version } = write;
        let before = self.planner.aspects.before_batch(entity, &name);
        let version = before.map_or(0, |before| before.version);
        if let Some(expected) = expected_version.filter(|expected| *expected != version) {
            let message =
                say!("{} is at version {version}, not {expected}; read it again, then redo the change", excerpt(&name));
            return Err(Fault::new(ErrorCode::VersionConflict, message));
        }
        let mut faults = Vec::new();
        let is_masked = |key: &str| !self.is_following && self.access.masks.covers_in_aspect(entity, &name, key);
        masked::screen(&mut values, is_masked, &mut faults);
        let (mut changes, holder) = match name.as_str() {
            Aspect::LABELS => {
                (free_values(values, |key| check_key(say!("a label"), key), Value::is_boolean, &mut faults), None)
            }
            Aspect::PROPERTIES => {
                (free_values(values, |key| check_key(say!("a property's key"), key), is_text, &mut faults), None)
            }
            Aspect::NAMES | Aspect::DESCRIPTIONS => (free_values(values, check_language, is_text, &mut faults), None),
            name => {
                let holder = types.require(name, Category::BusinessMetadata)?;
                let changes = Checker::new(types).changes(holder, values, &mut faults);
                faults.extend(changes.keys().filter_map(|name| check_applies(types, holder, name, of_type).err()));
                (changes, Some(holder))
            }
        };
        let old = self.planner.aspects.get(entity, &name);
        let blank = || Aspect {
            entity,
            name: name.clone(),
            version: 0,
            values: Values::new(),
            provenance: Provenance::new(&self.origin),
        };
        let mut aspect = old.map_or_else(blank, |old| Aspect::clone(old));
        masked::restate(&mut changes, (&self.origin, mode), (&aspect.provenance, &aspect.values), is_masked);
        aspect.provenance.write(&mut aspect.values, &self.origin, changes, mode);
        if let Some(holder) = holder.filter(|_| !aspect.values.is_empty() && faults.is_empty()) {
            let applies = |fault: &Fault| check_applies(types, holder, &fault.path[0], of_type).is_ok();
            faults.extend(value::missing(holder, &aspect.values).filter(applies));
        }
        if aspect.values.len() > limits::ATTRIBUTES_PER_TYPE {
            faults.push(Fault::over_limit(
                say!("the number of values"),
                aspect.values.len(),
                limits::ATTRIBUTES_PER_TYPE,
            ));
        }
        if old.is_some() || !aspect.values.is_empty() {
            aspect.version = version + u32::from(before.is_none_or(|before| before.values != aspect.values));
            self.save_aspect(aspect);
        }
        Ok(faults)
    }
}

fn is_text(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.len() <= limits::TEXT_BYTES)
}

fn check_language(tag: &str) -> Result<(), Fault> {
    gazetteer_model::language_tag(tag).map(drop)
}

fn free_values(
    values: Values,
    check: impl Fn(&str) -> Result<(), Fault>,
    fits: fn(&Value) -> bool,
    faults: &mut Vec<Fault>,
) -> Values {
    for (key, value) in &values {
        faults.extend(check(key).and_then(|()| value::check_not_reserved(key)).err());
        if !value.is_null() && !fits(value) {
            let message =
                say!("the value of \"{}\" must be text of at most {} bytes", excerpt(key), limits::TEXT_BYTES);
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
    let message = say!("{}.{attribute} is for {}, and not for {}", holder.name(), allowed.join(", "), of_type.name());
    Err(Fault::new(ErrorCode::InvalidValue, message).under(attribute))
}
