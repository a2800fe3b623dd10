//! Atlas's entities, turned into writes.

use std::collections::{BTreeMap, HashMap, HashSet};

use gazetteer_model::types::{Category, Type, TypeSystem};
use gazetteer_model::{
    Aspect, AspectWrite, EndMode, EndWrite, EntityRef, EntityWrite, ErrorCode, Fault, Guid, Identity, Millis, Stamps,
    Status, Target, Values, excerpt, say, value,
};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::null_as_default;
use super::tag::Classification;
use super::values::{Attributes, convert_values, guid};
use crate::json::Exact;

/// Ends that Atlas renamed in its version 1.0.
const OLD_END_NAMES: [(&str, &str); 2] =
    [("sourceToProcesses", "inputToProcesses"), ("sinkFromProcesses", "outputFromProcesses")];

/// Atlas writes milliseconds, and some of its versions wrote ISO 8601.
fn time<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Millis>, D::Error> {
    let read = |value: Value| value::millis(&value).ok_or_else(|| serde::de::Error::custom("it is not a time"));
    Option::deserialize(deserializer)?.map(read).transpose()
}

/// Some clients write one as a number.
fn placeholder<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(guid_text(&Value::deserialize(deserializer)?).unwrap_or_default())
}

pub(super) fn guid_text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_i64().map(|number| number.to_string()))
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityWithReferred {
    pub entity: AtlasEntity,
    #[serde(default, deserialize_with = "null_as_default")]
    pub referred_entities: IndexMap<String, AtlasEntity>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AtlasEntity {
    #[serde(default, deserialize_with = "null_as_default")]
    pub type_name: String,
    /// A placeholder if it starts with a minus. A client may send none.
    #[serde(default, deserialize_with = "placeholder")]
    pub guid: String,
    pub status: Option<String>,
    pub(super) created_by: Option<String>,
    pub(super) updated_by: Option<String>,
    #[serde(default, deserialize_with = "time")]
    pub(super) create_time: Option<Millis>,
    #[serde(default, deserialize_with = "time")]
    pub(super) update_time: Option<Millis>,
    pub(super) is_incomplete: Option<bool>,
    #[serde(default, deserialize_with = "null_as_default")]
    pub attributes: Attributes,
    #[serde(default, deserialize_with = "null_as_default")]
    pub relationship_attributes: Attributes,
    pub classifications: Option<Vec<Classification>>,
    pub labels: Option<Vec<String>>,
    pub custom_attributes: Option<BTreeMap<String, String>>,
    pub business_attributes: Option<BTreeMap<String, Attributes>>,
    /// Only our own exports have these two. Translations are by aspect.
    pub(super) aliases: Option<Vec<String>>,
    pub(super) translations: Option<BTreeMap<String, Values>>,
}

#[derive(Debug)]
pub struct Converted {
    pub write: EntityWrite,
    /// What was left out, as Atlas leaves it out, because the types do not declare it.
    pub warnings: Vec<String>,
}

pub(super) fn is_deleted(status: Option<&str>) -> bool {
    matches!(status, Some("DELETED" | "PURGED"))
}

impl EntityWithReferred {
    /// Atlas shuffles a table's columns, and only their `position` tells the order, so lists are sorted by it.
    pub fn into_entities(self) -> Vec<AtlasEntity> {
        let mut entities: Vec<AtlasEntity> =
            [self.entity].into_iter().chain(self.referred_entities.into_values()).collect();
        let position =
            |entity: &AtlasEntity| Some((entity.guid.clone(), entity.attributes.get("position")?.0.as_i64()?));
        let positions: HashMap<String, i64> = entities.iter().filter_map(position).collect();
        let position_of = |reference: &Value| positions.get(reference["guid"].as_str()?).copied();
        for entity in &mut entities {
            let values = entity.attributes.values_mut().chain(entity.relationship_attributes.values_mut());
            let lists = values.filter_map(|value| value.0.as_array_mut());
            for list in lists.filter(|list| list.iter().all(|item| position_of(item).is_some())) {
                list.sort_by_cached_key(position_of);
            }
        }
        entities
    }
}

impl AtlasEntity {
    pub fn guid(&self) -> Guid {
        guid(&self.guid)
    }

    pub fn text(&self, attribute: &str) -> Option<&str> {
        self.attributes.get(attribute)?.0.as_str()
    }

    /// How to tell it from the others in its file.
    pub fn label(&self) -> String {
        let name = ["qualifiedName", "name"].into_iter().find_map(|name| self.text(name));
        format!("{} \"{}\"", excerpt(&self.type_name), excerpt(name.unwrap_or(&self.guid)))
    }

    /// Keeps its GUID, status and stamps. `fallback` supplies the stamps that it lacks.
    pub fn convert(mut self, types: &TypeSystem, fallback: &Stamps) -> Result<Converted, Fault> {
        let of_type = types.require(&self.type_name, Category::Entity)?;
        if self.guid.is_empty() {
            return Err(Fault::new(ErrorCode::InvalidFile, say!("it has no guid; export it again")));
        }
        let (own_guid, deleted) = (self.guid(), is_deleted(self.status.as_deref()));
        let mut warnings = Vec::new();
        let ends = self.take_ends(types, of_type, deleted, &mut warnings)?;
        let aspects = self.take_aspects(types, &mut warnings)?;
        // Propagated copies follow from their sources.
        let is_direct = |tag: &Classification| tag.entity_guid.as_deref().is_none_or(|source| guid(source) == own_guid);
        let tags = self
            .classifications
            .into_iter()
            .flatten()
            .filter(is_direct)
            .map(|tag| tag.new_tag(types, false, &mut warnings));
        let tags = tags.collect::<Result<_, _>>()?;
        let stamps = Stamps {
            created_at: self.create_time.unwrap_or(fallback.created_at),
            updated_at: self.update_time.or(self.create_time).unwrap_or(fallback.updated_at),
            updated_by: self
                .updated_by
                .or_else(|| self.created_by.clone())
                .unwrap_or_else(|| fallback.updated_by.clone()),
            created_by: self.created_by.unwrap_or_else(|| fallback.created_by.clone()),
        };
        let identity = Identity::Upsert { type_name: self.type_name, guid: Some(own_guid) };
        let write = EntityWrite {
            ends,
            tags,
            aspects,
            aliases: self.aliases.unwrap_or_default(),
            shell: self.is_incomplete.unwrap_or(false),
            status: Some(if deleted { Status::Deleted } else { Status::Active }),
            stamps: Some(stamps),
            ..EntityWrite::new(identity, convert_values(types, of_type, self.attributes, &mut warnings))
        };
        Ok(Converted { write, warnings })
    }

    /// References among `attributes` are whole and in order. Those in `relationshipAttributes` are neither, since an
    /// export may hold only a part of the catalog, but only they tell a link's GUID, status and values.
    fn take_ends(
        &mut self,
        types: &TypeSystem,
        of_type: &Type,
        deleted: bool,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<EndWrite>, Fault> {
        let is_end =
            |name: &String, _: &mut Exact| !of_type.attributes.contains_key(name) && of_type.ends.contains_key(name);
        let mut ends = Vec::new();
        for (name, Exact(value)) in self.attributes.extract_if(.., is_end).filter(|(_, value)| !value.0.is_null()) {
            let targets = targets(types, value, deleted).map_err(|fault| fault.about(&name))?;
            ends.push(EndWrite { name, mode: EndMode::Replace, targets });
        }
        for (name, Exact(value)) in std::mem::take(&mut self.relationship_attributes) {
            let mut related = targets(types, value, deleted).map_err(|fault| fault.about(&name))?;
            let name = OLD_END_NAMES.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| (*new).to_owned());
            if !related.is_empty() && !of_type.ends.contains_key(&name) {
                warnings.push(say!(
                    "{} has no link named \"{}\", so those links were left out",
                    of_type.name(),
                    excerpt(&name)
                ));
                continue;
            }
            let listed = ends.iter_mut().find(|end| end.name == name).map_or(&mut [][..], |end| &mut end.targets);
            // Atlas keeps a link that has ended beside the one that was made again.
            let standing =
                HashSet::<_>::from_iter(listed.iter().chain(&related).filter(|one| !one.deleted).filter_map(id_of));
            related.retain(|one| !one.deleted || id_of(one).is_none_or(|id| !standing.contains(&id)));
            let related = fill_in(listed, related);
            if !related.is_empty() {
                ends.push(EndWrite { name, mode: EndMode::Add, targets: related });
            }
        }
        Ok(ends)
    }

    pub(super) fn take_aspects(
        &mut self,
        types: &TypeSystem,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<AspectWrite>, Fault> {
        let labels = self.labels.take().into_iter().flatten().map(|label| (label, Value::Bool(true)));
        let properties = self.custom_attributes.take().into_iter().flatten().map(|(key, value)| (key, value.into()));
        let mut groups =
            vec![(Aspect::LABELS.to_owned(), labels.collect()), (Aspect::PROPERTIES.to_owned(), properties.collect())];
        let is_known = |(name, _): &(String, Values)| [Aspect::NAMES, Aspect::DESCRIPTIONS].contains(&name.as_str());
        groups.extend(self.translations.take().into_iter().flatten().filter(is_known));
        for (name, attributes) in self.business_attributes.take().into_iter().flatten() {
            let values = convert_values(types, types.require(&name, Category::BusinessMetadata)?, attributes, warnings);
            groups.push((name, values));
        }
        groups.retain(|(_, values): &(String, Values)| !values.is_empty());
        Ok(groups.into_iter().map(|(name, values)| AspectWrite::merge(&name, values)).collect())
    }
}

fn id_of(target: &Target) -> Option<Guid> {
    if let EntityRef::Id(guid) = target.entity { Some(guid) } else { None }
}

/// Gives the listed targets the details that `related` has of them, and returns the rest of `related`.
fn fill_in(listed: &mut [Target], related: Vec<Target>) -> Vec<Target> {
    let places: HashMap<Guid, usize> =
        listed.iter().enumerate().filter_map(|(at, target)| Some((id_of(target)?, at))).collect();
    let mut rest = Vec::new();
    for target in related {
        match id_of(&target).and_then(|guid| places.get(&guid)).filter(|_| !target.deleted) {
            Some(place) => listed[*place] = target,
            None => rest.push(target),
        }
    }
    rest
}

fn targets(types: &TypeSystem, value: Value, holder_deleted: bool) -> Result<Vec<Target>, Fault> {
    let references = if let Value::Array(items) = value { items } else { vec![value] };
    references
        .iter()
        .filter(|reference| !reference.is_null())
        .map(|reference| target(types, reference, holder_deleted))
        .collect()
}

pub fn unique_reference(id: &Value) -> Option<EntityRef> {
    let (attribute, value) = id["uniqueAttributes"].as_object()?.iter().find(|(_, value)| !value.is_null())?;
    Some(EntityRef::Unique {
        type_name: id["typeName"].as_str().map(str::to_owned),
        attribute: attribute.clone(),
        value: value.clone(),
    })
}

/// By its GUID, unless that is a placeholder and it has a name too.
pub fn object_id(id: &Value) -> Result<EntityRef, Fault> {
    let (given, by_name) = (guid_text(&id["guid"]).filter(|text| !text.is_empty()), unique_reference(id));
    let by_guid =
        given.filter(|text| !text.starts_with('-') || by_name.is_none()).map(|text| EntityRef::Id(guid(&text)));
    by_guid.or(by_name).ok_or_else(|| {
        let message = say!("{} is no reference; it needs a guid or uniqueAttributes", excerpt(&id.to_string()));
        Fault::new(ErrorCode::InvalidRequest, message)
    })
}

pub(super) fn target(types: &TypeSystem, reference: &Value, holder_deleted: bool) -> Result<Target, Fault> {
    let text = |name: &str| reference[name].as_str();
    let entity = object_id(reference)?;
    let details = &reference["relationshipAttributes"];
    let relationship = text("relationshipType").or(details["typeName"].as_str());
    let values = relationship.and_then(|name| types.by_name(name)).zip(details["attributes"].as_object()).map(
        |(holder, values)| {
            let attributes = values.iter().map(|(name, value)| (name.clone(), Exact(value.clone()))).collect();
            convert_values(types, holder, attributes, &mut Vec::new())
        },
    );
    // Atlas marks a deleted entity's links as deleted. We leave them be, so that it can be restored whole. Only our own
    // archives tell which of them had ended before.
    let has_ended = is_deleted(text("relationshipStatus")) && !holder_deleted && !is_deleted(text("entityStatus"));
    Ok(Target {
        entity,
        relationship: relationship.map(str::to_owned),
        link_guid: text("relationshipGuid").map(guid),
        values: values.unwrap_or_default(),
        deleted: has_ended || reference["ended"] == true,
    })
}
