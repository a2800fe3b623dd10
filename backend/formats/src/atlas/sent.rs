//! Entities as clients and hooks send them. Unlike those of an archive, they bring no identity, status or stamps.

use std::collections::HashSet;

use gazetteer_model::types::{Category, Type, TypeSystem};
use gazetteer_model::{
    Aspect, AspectWrite, EndMode, EndWrite, EntityRef, EntityWrite, ErrorCode, Fault, Identity, Target, Values,
    excerpt, say, value,
};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::entity::{guid_text, is_deleted, target, unique_reference};
use super::values::{Attributes, convert_values};
use super::{AtlasEntity, null_as_default};
use crate::json::Exact;

/// One entity or several, with those that they refer to.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entities {
    entity: Option<AtlasEntity>,
    #[serde(deserialize_with = "null_as_default")]
    entities: Vec<AtlasEntity>,
    #[serde(deserialize_with = "null_as_default")]
    referred_entities: IndexMap<String, AtlasEntity>,
}

fn guids_in(value: &Value, take: &mut impl FnMut(&str)) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| guids_in(item, take)),
        Value::Object(fields) => match fields.get("guid").and_then(guid_text) {
            Some(guid) => take(&guid),
            None => fields.values().for_each(|field| guids_in(field, take)),
        },
        _ => {}
    }
}

impl Entities {
    /// Those at the top, and then those that they lead to.
    pub fn reachable(mut self) -> Vec<AtlasEntity> {
        let mut found = Vec::from_iter(self.entity.into_iter().chain(self.entities));
        found.iter().for_each(|top| drop(self.referred_entities.swap_remove(&top.guid)));
        let mut done = 0;
        while let Some(entity) = found.get(done).filter(|_| !self.referred_entities.is_empty()) {
            let mut next = Vec::new();
            for value in entity.attributes.values().chain(entity.relationship_attributes.values()) {
                guids_in(&value.0, &mut |guid| next.extend(self.referred_entities.swap_remove_entry(guid)));
            }
            found.extend(next.into_iter().map(|(guid, entity)| AtlasEntity { guid, ..entity }));
            done += 1;
        }
        found
    }
}

/// How the entities of one request are read.
pub struct Sending<'a> {
    types: &'a TypeSystem,
    /// Of the entities in the request.
    guids: HashSet<String>,
    /// What a tag that does not say does.
    propagates: bool,
}

impl AtlasEntity {
    /// One that a server gave it, rather than a placeholder.
    pub fn assigned_guid(&self) -> Option<EntityRef> {
        (!self.guid.is_empty() && !self.guid.starts_with('-')).then(|| EntityRef::Id(self.guid()))
    }

    pub fn unique_name(&self, of_type: &Type) -> Option<EntityRef> {
        let (attribute, value) = of_type
            .unique
            .iter()
            .find_map(|name| Some((name, &self.attributes.get(name)?.0)).filter(|(_, value)| !value.is_null()))?;
        Some(EntityRef::Unique {
            type_name: Some(self.type_name.clone()),
            attribute: attribute.clone(),
            value: value.clone(),
        })
    }

    /// Whether it has what counts only if it is new.
    pub fn has_marks(&self) -> bool {
        self.classifications.as_ref().is_some_and(|all| !all.is_empty())
            || self.labels.as_ref().is_some_and(|all| !all.is_empty())
            || self.business_attributes.as_ref().is_some_and(|all| !all.is_empty())
    }

    pub fn clear_marks(&mut self) {
        (self.classifications, self.labels, self.business_attributes) = (None, None, None);
    }
}

impl<'a> Sending<'a> {
    pub fn new(types: &'a TypeSystem, entities: &[AtlasEntity], propagates: bool) -> Self {
        Self { types, guids: entities.iter().map(|entity| entity.guid.clone()).collect(), propagates }
    }

    /// A whole entity must send all that is required, even if it is there already. `partial` names one that need not.
    pub fn write(&self, mut entity: AtlasEntity, partial: Option<EntityRef>) -> Result<EntityWrite, Fault> {
        let (types, unheard) = (self.types, &mut Vec::new());
        let of_type = types.require(&entity.type_name, Category::Entity).map_err(|fault| fault.under("type"))?;
        let ends = self.ends(of_type, &mut entity)?;
        let properties = entity.custom_attributes.take().map(|all| {
            AspectWrite::replace(Aspect::PROPERTIES, all.into_iter().map(|(key, text)| (key, text.into())).collect())
        });
        let aspects = entity.take_aspects(types, unheard)?.into_iter().chain(properties).collect();
        let is_own = |tag: &super::Classification| tag.entity_guid.as_ref().is_none_or(|source| *source == entity.guid);
        let tags = entity
            .classifications
            .into_iter()
            .flatten()
            .filter(is_own)
            .map(|tag| tag.new_tag(types, self.propagates, unheard));
        let tags = tags.collect::<Result<_, _>>().map_err(|fault| fault.under("classifications"))?;
        let values = convert_values(types, of_type, entity.attributes, unheard);
        if let Some(fault) = partial.is_none().then(|| value::missing(of_type, &values).next()).flatten() {
            return Err(fault);
        }
        let identity = partial.map_or(Identity::Upsert { type_name: entity.type_name, guid: None }, Identity::Existing);
        let placeholder = Some(entity.guid).filter(|guid| !guid.is_empty());
        Ok(EntityWrite { placeholder, ends, tags, aspects, ..EntityWrite::new(identity, values) })
    }

    /// An end may come among the attributes, where a null says nothing.
    fn ends(&self, of_type: &Type, entity: &mut AtlasEntity) -> Result<Vec<EndWrite>, Fault> {
        let is_end =
            |name: &String, _: &mut Exact| !of_type.attributes.contains_key(name) && of_type.ends.contains_key(name);
        let mut sent: Attributes =
            entity.attributes.extract_if(.., is_end).filter(|(_, value)| !value.0.is_null()).collect();
        for (name, value) in std::mem::take(&mut entity.relationship_attributes) {
            if of_type.ends.contains_key(&name) && !(value.0.is_null() && sent.contains_key(&name)) {
                sent.insert(name, value);
            }
        }
        let end = |(name, Exact(value)): (String, Exact)| {
            let references = if let Value::Array(items) = value { items } else { vec![value] };
            // A client that writes back what it read sends the links that have ended too.
            let stands = |one: &&Value| {
                !one.is_null()
                    && !["relationshipStatus", "entityStatus"].iter().any(|key| is_deleted(one[key].as_str()))
            };
            let targets =
                references.iter().filter(stands).map(|reference| self.target(reference)).collect::<Result<_, _>>();
            Ok(EndWrite { targets: targets.map_err(|fault: Fault| fault.about(&name))?, name, mode: EndMode::Replace })
        };
        sent.into_iter().map(end).collect()
    }

    fn target(&self, reference: &Value) -> Result<Target, Fault> {
        let found = Target { link_guid: None, ..target(self.types, reference, false)? };
        let entity = match guid_text(&reference["guid"]).as_deref() {
            Some(guid) if self.guids.contains(guid) => EntityRef::Placeholder(guid.to_owned()),
            Some(guid) if guid.starts_with('-') => unique_reference(reference).ok_or_else(|| {
                Fault::new(ErrorCode::NotFound, say!("no entity here has the guid {}; send it too", excerpt(guid)))
            })?,
            _ => return Ok(found),
        };
        Ok(Target { entity, ..found })
    }
}

/// A write for each entity that the writes refer to by name. It makes a shell of one that is not there.
pub fn shells(writes: &[EntityWrite]) -> Vec<EntityWrite> {
    let mut named = HashSet::new();
    let shell = |target: &Target| match &target.entity {
        EntityRef::Unique { type_name: Some(type_name), attribute, value }
            if named.insert((type_name.clone(), value.to_string())) =>
        {
            Some(EntityWrite {
                shell: true,
                ..EntityWrite::upsert(type_name, Values::from_iter([(attribute.clone(), value.clone())]))
            })
        }
        _ => None,
    };
    writes.iter().flat_map(|write| &write.ends).flat_map(|end| &end.targets).filter_map(shell).collect()
}
