//! The short form of an entity, which lists and replies hold.

use gazetteer_formats::atlas::{Unset, show_value};
use gazetteer_graph::Edge;
use gazetteer_model::types::Type;
use gazetteer_model::types::well_known::ASSIGNED_ENTITIES;
use gazetteer_model::{Entity, EntityKey, Result, Values};
use serde_json::{Value, json};

use super::{Shown, shown_edges, status_name};

/// Those that a header has beside the unique ones, if its type declares them.
pub(crate) const HEADER_ATTRIBUTES: [&str; 4] = ["name", "description", "owner", "createTime"];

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
    pub fn some_attributes<'n>(&self, row: &Entity, names: impl IntoIterator<Item = &'n str>) -> Values {
        let of_type = self.type_of(row);
        let declared = names.into_iter().filter_map(|name| of_type.attributes.get_key_value(name));
        let all = declared.chain(of_type.unique.iter().map(|name| (name, &of_type.attributes[name])));
        let shown = |name, data_type| show_value(&self.snapshot().types, data_type, row.values.get(name), Unset::Zero);
        all.map(|(name, attribute)| (name.clone(), shown(name, &attribute.data_type))).collect()
    }

    pub fn header(&self, key: EntityKey) -> Value {
        let Some(row) = self.row(key) else { return Value::Null };
        let mut attributes = self.some_attributes(row, HEADER_ATTRIBUTES);
        attributes.values_mut().filter(|value| value.is_null()).for_each(|unset| *unset = "".into());
        let meanings = Vec::from_iter(self.meanings(key).iter().map(|edge| {
            let mut meaning = self.glossary_header(edge);
            meaning["confidence"] = meaning["confidence"].as_i64().unwrap_or_default().into();
            meaning
        }));
        let mut header = json!({
            "typeName": self.type_of(row).name(),
            "guid": row.guid,
            "status": status_name(row.status()),
            "classificationNames": self.tag_names(key),
            "meaningNames": Vec::from_iter(meanings.iter().map(|meaning| &meaning["displayText"])),
            "isIncomplete": row.shell,
            "labels": self.labels(key),
        });
        (header["attributes"], header["meanings"]) = (attributes.into(), meanings.into());
        if let Some(text) = self.display_text(row) {
            header["displayText"] = text.into();
        }
        if self.tags.contains_key(&key) {
            header["classifications"] = self.tags(key).into();
        }
        header
    }

    /// Without those that have been purged.
    pub fn headers(&self, keys: impl IntoIterator<Item = EntityKey>) -> Vec<Value> {
        keys.into_iter().map(|key| self.header(key)).filter(|header| !header.is_null()).collect()
    }

    pub fn headers_by_guid(&self, keys: impl IntoIterator<Item = EntityKey>) -> Value {
        keys.into_iter().filter_map(|key| Some((self.row(key)?.guid.to_string(), self.header(key)))).collect()
    }
}
