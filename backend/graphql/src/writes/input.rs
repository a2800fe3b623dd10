//! The inputs that name and change entities, and their translation into batches.

use async_graphql::{Enum, ID, InputObject, Json};
use gazetteer_model::{
    Aspect, AspectWrite, EndMode, EndWrite, EntityRef, EntityWrite, Fault, Identity, Target, Values, WriteMode,
    language_tag,
};

use crate::arguments::{EntityReference, guid};
use crate::tags::ClassificationInput;

/// What to do with the entities that a `LinkInput` lists.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "EndMode")]
enum LinkMode {
    /// They are the whole list, in this order. Owned entities that are left out are deleted.
    Replace,
    /// Link them too.
    Add,
    /// Unlink them. Owned ones are deleted.
    Remove,
}

/// A change to an entity's links of one name.
#[derive(InputObject)]
struct LinkInput {
    /// Such as `columns`, `db` or `inputs`. A type's `links` lists the names.
    name: String,
    /// What to do with the entities listed.
    #[graphql(default_with = "LinkMode::Replace")]
    mode: LinkMode,
    /// The entities at the other end.
    to: Vec<LinkTarget>,
}

/// The entity at the other end of a link, named as in `EntityReference`, and the link's own facts.
#[derive(InputObject)]
struct LinkTarget {
    #[graphql(flatten)]
    entity: EntityReference,
    /// Chooses among relationship types that share the link's name.
    relationship: Option<String>,
    /// The link's attributes by name.
    values: Option<Json<Values>>,
}

/// What to change in an entity. What is left out stays.
#[derive(InputObject)]
pub(crate) struct EntityChange {
    /// Values by attribute name. A null clears one.
    attributes: Option<Json<Values>>,
    /// If true, the attributes given are all that this source states, and its others are cleared.
    replace: Option<bool>,
    /// Changes to its links.
    links: Option<Vec<LinkInput>>,
    /// Other names to find it by, added to those that it has.
    aliases: Option<Vec<String>>,
    /// Its description, whichever attribute its type keeps that in. An empty text takes it away.
    description: Option<String>,
    /// Attributes whose sources' values should show again, in place of people's.
    revert: Option<Vec<String>>,
    /// Tags to put on it, or edits to those that it has.
    classifications: Option<Vec<ClassificationInput>>,
    /// Changes to its business metadata.
    aspects: Option<Vec<AspectInput>>,
    /// Free texts by key. A null takes one off.
    properties: Option<Json<Values>>,
    /// Its names and descriptions in other languages.
    translations: Option<Vec<TranslationInput>>,
}

/// A change to one group of business metadata. It is checked and written as a whole.
#[derive(InputObject)]
struct AspectInput {
    /// The name of its type.
    #[graphql(name = "type")]
    type_name: String,
    /// Values by attribute name. A null clears one.
    values: Json<Values>,
    /// If true, the others are cleared.
    replace: Option<bool>,
    /// Refuses the mutation unless the aspect is at this version. Zero asks that the entity never had it.
    expected_version: Option<u32>,
}

/// A name and a description in one language. What is left out stays, and an empty text clears.
#[derive(InputObject)]
pub(crate) struct TranslationInput {
    /// A tag such as `en` or `zh-CN`.
    language: String,
    /// What to call it.
    name: Option<String>,
    /// What it means.
    description: Option<String>,
}

pub(crate) fn translation_writes(translations: Option<Vec<TranslationInput>>) -> Result<Vec<AspectWrite>, Fault> {
    let mut writes = [Aspect::NAMES, Aspect::DESCRIPTIONS].map(|name| AspectWrite::merge(name, Values::new()));
    for TranslationInput { language, name, description } in translations.into_iter().flatten() {
        let tag = language_tag(&language).map_err(|fault| fault.under("translations"))?;
        for (write, text) in writes.iter_mut().zip([name, description]) {
            write
                .values
                .extend(text.map(|text| (tag.clone(), Some(text).filter(|text| !text.trim().is_empty()).into())));
        }
    }
    Ok(writes.into_iter().filter(|write| !write.values.is_empty()).collect())
}

fn mode(replace: Option<bool>) -> WriteMode {
    if replace == Some(true) { WriteMode::Replace } else { WriteMode::Merge }
}

/// An entity to create, or to update if one has its id or a unique value of it.
#[derive(InputObject)]
pub(crate) struct EntityInput {
    /// The name of its type.
    #[graphql(name = "type")]
    type_name: String,
    /// Its GUID. A new entity is given one unless it brings its own.
    id: Option<ID>,
    /// Any text, by which others in the same mutation can link to it.
    placeholder: Option<String>,
    /// Refuses the mutation unless the entity is at this version. Zero asks that it be new.
    expected_version: Option<u32>,
    #[graphql(flatten)]
    change: EntityChange,
}

pub(crate) fn values(given: Option<Json<Values>>) -> Values {
    given.map(|values| values.0).unwrap_or_default()
}

impl LinkInput {
    fn into_write(self) -> Result<EndWrite, Fault> {
        let target = |(index, target): (usize, LinkTarget)| {
            let placed = |fault: Fault| fault.under(index).under(&self.name).under("links");
            let entity = EntityRef::try_from(target.entity).map_err(placed)?;
            Ok(Target { relationship: target.relationship, values: values(target.values), ..entity.into() })
        };
        let targets = self.to.into_iter().enumerate().map(target).collect::<Result<_, Fault>>()?;
        Ok(EndWrite { name: self.name, mode: self.mode.into(), targets })
    }
}

impl EntityChange {
    pub fn into_write(self, identity: Identity, expected_version: Option<u32>) -> Result<EntityWrite, Fault> {
        let aspect = |AspectInput { type_name, values, replace, expected_version }| AspectWrite {
            name: type_name,
            values: values.0,
            mode: mode(replace),
            expected_version,
        };
        let mut aspects: Vec<AspectWrite> = self.aspects.into_iter().flatten().map(aspect).collect();
        aspects.extend(self.properties.map(|properties| AspectWrite::merge(Aspect::PROPERTIES, properties.0)));
        aspects.extend(translation_writes(self.translations)?);
        Ok(EntityWrite {
            expected_version,
            aspects,
            description: self.description,
            reverts: self.revert.unwrap_or_default(),
            tags: self.classifications.into_iter().flatten().map(Into::into).collect(),
            mode: mode(self.replace),
            ends: self.links.into_iter().flatten().map(LinkInput::into_write).collect::<Result<_, _>>()?,
            aliases: self.aliases.unwrap_or_default(),
            ..EntityWrite::new(identity, values(self.attributes))
        })
    }
}

impl EntityInput {
    pub fn into_write(self) -> Result<EntityWrite, Fault> {
        let guid = self.id.as_ref().map(guid).transpose().map_err(|fault| fault.under("id"))?;
        let write =
            self.change.into_write(Identity::Upsert { type_name: self.type_name, guid }, self.expected_version)?;
        Ok(EntityWrite { placeholder: self.placeholder, ..write })
    }
}
