//! The short form of an entity, which lists and replies hold.

use std::borrow::Cow;

use gazetteer_formats::atlas::{Unset, lend_value};
use gazetteer_graph::Edge;
use gazetteer_model::types::Type;
use gazetteer_model::types::well_known::ASSIGNED_ENTITIES;
use gazetteer_model::{Entity, EntityKey, Guid, Result};
use serde::Serialize;
use serde_json::Value;

use super::{Attributes, Object, Shown, shown_edges, status_name};

/// Those that a header has beside the unique ones, if its type declares them.
pub(crate) const HEADER_ATTRIBUTES: [&str; 4] = ["name", "description", "owner", "createTime"];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Header<'a> {
    type_name: &'a str,
    guid: Guid,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    display_text: Option<&'a str>,
    pub attributes: Attributes<'a>,
    classification_names: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    classifications: Option<Vec<Value>>,
    meaning_names: Vec<Value>,
    meanings: Vec<Value>,
    is_incomplete: bool,
    labels: Vec<&'a str>,
}

impl Shown<'_> {
    fn meanings(&self, key: EntityKey) -> Vec<Edge> {
        shown_edges(self.snapshot(), key, &[ASSIGNED_ENTITIES.back()])
    }

    /// Without `with_tags` they name their tags and leave the details out, which saves a walk to each source.
    pub async fn load_headers(&mut self, keys: &[EntityKey], with_tags: bool) -> Result<()> {
        let meanings = Vec::from_iter(keys.iter().flat_map(|key| self.meanings(*key)));
        let sources = if with_tags { self.trace_tags(keys) } else { Vec::new() };
        self.load_rows(keys.iter().copied().chain(sources).chain(meanings.iter().map(|edge| edge.other)).collect())
            .await?;
        self.load_links(meanings.iter().map(|edge| edge.link).collect()).await?;
        self.load_aspects(keys).await
    }

    pub fn type_of(&self, row: &Entity) -> &Type {
        &self.snapshot().types[row.type_id]
    }

    /// A type's option, its own or inherited.
    pub(crate) fn option(&self, row: &Entity, name: &str) -> Option<&String> {
        self.type_of(row).lineage.iter().find_map(|id| self.snapshot().types[*id].definition.options.get(name))
    }

    pub fn display_text<'r>(&self, row: &'r Entity) -> Option<&'r str> {
        let chosen = self.option(row, "displayTextAttribute").map(String::as_str);
        chosen.into_iter().chain(["name", "displayName", "qualifiedName"]).find_map(|name| row.text(name))
    }

    /// The unique ones, and those of `names` that its type declares.
    pub fn some_attributes<'a, 'n>(
        &'a self,
        row: &'a Entity,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Attributes<'a> {
        let of_type = self.type_of(row);
        let declared = names.into_iter().filter_map(|name| of_type.attributes.get_key_value(name));
        let all = declared.chain(of_type.unique.iter().map(|name| (name, &of_type.attributes[name])));
        let shown = |name, data_type| lend_value(&self.snapshot().types, data_type, row.values.get(name), Unset::Zero);
        all.map(|(name, attribute)| (name.as_str(), shown(name, &attribute.data_type))).collect()
    }

    pub fn header(&self, key: EntityKey) -> Option<Header<'_>> {
        let row = self.row(key)?;
        let mut attributes = self.some_attributes(row, HEADER_ATTRIBUTES);
        attributes.values_mut().filter(|value| value.is_null()).for_each(|unset| *unset = Cow::Owned("".into()));
        let meanings = Vec::from_iter(self.meanings(key).iter().map(|edge| {
            let mut meaning = self.glossary_header(edge);
            meaning["confidence"] = meaning["confidence"].as_i64().unwrap_or_default().into();
            meaning
        }));
        Some(Header {
            type_name: self.type_of(row).name(),
            guid: row.guid,
            status: status_name(row.status()),
            display_text: self.display_text(row),
            attributes,
            classification_names: self.tag_names(key),
            classifications: self.tags.contains_key(&key).then(|| self.tags(key)),
            meaning_names: meanings.iter().map(|meaning| meaning["displayText"].clone()).collect(),
            meanings,
            is_incomplete: row.shell,
            labels: self.labels(key),
        })
    }

    pub fn headers(&self, keys: impl IntoIterator<Item = EntityKey>) -> Vec<Header<'_>> {
        keys.into_iter().filter_map(|key| self.header(key)).collect()
    }

    pub fn headers_by_guid(&self, keys: impl IntoIterator<Item = EntityKey>) -> Object<Guid, Header<'_>> {
        keys.into_iter().filter_map(|key| self.header(key)).map(|header| (header.guid, header)).collect()
    }
}
