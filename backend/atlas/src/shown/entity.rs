//! Whole entities, with what they own.

use std::borrow::Cow;

use gazetteer_formats::atlas::{Unset, is_ours, lend_value, show_value};
use gazetteer_graph::Edge;
use gazetteer_model::types::End;
use gazetteer_model::{Aspect, Entity, EntityKey, Guid, Millis, Result, Values};
use serde::Serialize;
use serde_json::Value;

use super::header::HEADER_ATTRIBUTES;
use super::links::{ObjectId, RelatedId};
use super::{Object, Shown, shown_edges, status_name};
use crate::is_shown;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Whole,
    /// What it owns has only its main attributes.
    BriefParts,
    NoLinks,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Whole<'a> {
    type_name: &'a str,
    guid: Guid,
    is_incomplete: bool,
    status: &'static str,
    created_by: &'a str,
    updated_by: &'a str,
    create_time: Millis,
    update_time: Millis,
    version: u32,
    labels: Vec<&'a str>,
    attributes: Object<&'a str, Attribute<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    relationship_attributes: Option<Object<&'a str, AtEnd<RelatedId<'a>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    custom_attributes: Option<&'a Values>,
    #[serde(skip_serializing_if = "Values::is_empty")]
    business_attributes: Values,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    classifications: Vec<Value>,
    /// Only our archives have these two.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub(crate) aliases: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) translations: Option<Value>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Attribute<'a> {
    Value(Cow<'a, Value>),
    End(AtEnd<ObjectId<'a>>),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum AtEnd<T> {
    One(Option<Box<T>>),
    Many(Vec<T>),
}

impl Shown<'_> {
    fn edges(&self, key: EntityKey) -> Vec<Edge> {
        let ends = self.snapshot().type_of(key).into_iter().flat_map(|of_type| of_type.ends.values());
        ends.flat_map(|end| self.edges_at(key, end)).collect()
    }

    fn edges_at(&self, key: EntityKey, end: &End) -> Vec<Edge> {
        if !self.is_of_changes {
            return shown_edges(self.snapshot(), key, &end.ways);
        }
        let all = end.ways.iter().flat_map(|way| self.snapshot().graph.edges_along(key, *way));
        all.filter(|edge| is_shown(self.snapshot(), edge.other)).copied().collect()
    }

    /// Returns what they own.
    pub async fn load_entities(&mut self, keys: &[EntityKey], detail: Detail) -> Result<Vec<EntityKey>> {
        let parts = if detail == Detail::NoLinks { Vec::new() } else { self.owned(keys) };
        let all = [keys, &parts].concat();
        let linked: &[EntityKey] = match detail {
            Detail::Whole => &all,
            Detail::BriefParts => keys,
            Detail::NoLinks => &[],
        };
        self.load_with_links(&all, linked).await.map(|()| parts)
    }

    /// With their links, and without what they own.
    pub async fn load_alone(&mut self, keys: &[EntityKey]) -> Result<()> {
        self.load_with_links(keys, keys).await
    }

    async fn load_with_links(&mut self, all: &[EntityKey], linked: &[EntityKey]) -> Result<()> {
        let (edges, sources) = (Vec::from_iter(linked.iter().flat_map(|key| self.edges(*key))), self.trace_tags(all));
        self.load_rows(all.iter().copied().chain(sources).chain(edges.iter().map(|edge| edge.other)).collect()).await?;
        self.load_links(edges.iter().map(|edge| edge.link).collect()).await?;
        self.load_aspects(all).await
    }

    /// As the `referredEntities` of entities that are shown in that detail.
    pub fn referred(&self, parts: &[EntityKey], detail: Detail) -> Object<Guid, Whole<'_>> {
        let one = |row| if detail == Detail::BriefParts { self.brief(row) } else { self.entity(row, detail) };
        parts.iter().filter_map(|key| self.row(*key)).map(|row| (row.guid, one(row))).collect()
    }

    fn brief<'a>(&'a self, row: &'a Entity) -> Whole<'a> {
        let schema: Vec<String> =
            self.option(row, "schemaAttributes").and_then(|list| serde_json::from_str(list).ok()).unwrap_or_default();
        let main = self.some_attributes(row, schema.iter().map(|name| name.trim()).chain(HEADER_ATTRIBUTES));
        self.around(row, main.into_iter().filter(|(_, value)| !value.is_null()))
    }

    pub fn entity<'a>(&'a self, row: &'a Entity, detail: Detail) -> Whole<'a> {
        let (types, of_type) = (&self.snapshot().types, self.type_of(row));
        let shown = |name, data_type| lend_value(types, data_type, row.values.get(name), self.unset(Unset::Zero));
        let declared = of_type.attributes.iter();
        let mut entity =
            self.around(row, declared.map(|(name, declared)| (name.as_str(), shown(name, &declared.data_type))));
        if detail == Detail::NoLinks {
            return entity;
        }
        let related = entity.relationship_attributes.insert(Object::default());
        for end in of_type.ends.values() {
            let edges = self.edges_at(row.key, end);
            let relationships = || end.ways.iter().filter_map(|way| types.link_type(way.link_type).relationship);
            let is_only_ours = || !is_ours(of_type) && relationships().all(|id| is_ours(&types[id]));
            if relationships().next().is_some() && !(edges.is_empty() && is_only_ours()) {
                related.insert(&end.name, self.at_end(end, &edges, |edge| self.related_id(edge)));
            }
            if end.ways.iter().any(|way| self.is_attribute(*way)) {
                entity.attributes.insert(&end.name, Attribute::End(self.end_as_attribute(row.key, end)));
            }
        }
        entity
    }

    /// Object ids, without ended links to live entities.
    pub fn end_as_attribute(&self, key: EntityKey, end: &End) -> AtEnd<ObjectId<'_>> {
        let mut edges = shown_edges(self.snapshot(), key, &end.ways);
        edges.retain(|edge| edge.live || !(self.snapshot().graph.is_live(edge.other) || self.is_marked_as_ended(edge)));
        self.at_end(end, &edges, |edge| self.object_id(edge.other))
    }

    /// An end that takes one shows its standing link, or else its last.
    fn at_end<T>(&self, end: &End, edges: &[Edge], show: impl Fn(&Edge) -> Option<T>) -> AtEnd<T> {
        let snapshot = self.snapshot();
        let rank = |edge: &&Edge| (edge.live, snapshot.graph.is_live(edge.other), edge.link);
        match snapshot.types.is_many(end) {
            true => AtEnd::Many(edges.iter().filter_map(show).collect()),
            false => AtEnd::One(edges.iter().max_by_key(rank).and_then(show).map(Box::new)),
        }
    }

    /// By group, with only what is set.
    pub fn business_attributes(&self, key: EntityKey) -> Values {
        let (types, unset) = (&self.snapshot().types, self.unset(Unset::Null));
        let group = |aspect: &Aspect| {
            let declared = &types.by_name(&aspect.name)?.attributes;
            let set = aspect.values.iter().filter_map(|(name, value)| {
                Some((name.clone(), show_value(types, &declared.get(name)?.data_type, Some(value), unset)))
            });
            Some((aspect.name.clone(), set.collect()))
        };
        self.aspects_of(key).iter().filter_map(group).collect()
    }

    /// All of an entity but its links.
    fn around<'a>(&'a self, row: &'a Entity, attributes: impl Iterator<Item = (&'a str, Cow<'a, Value>)>) -> Whole<'a> {
        let properties = self.aspects_of(row.key).iter().find(|aspect| aspect.name == Aspect::PROPERTIES);
        Whole {
            type_name: self.type_of(row).name(),
            guid: row.guid,
            is_incomplete: row.shell,
            status: status_name(row.status()),
            created_by: &row.stamps.created_by,
            updated_by: &row.stamps.updated_by,
            create_time: row.stamps.created_at,
            update_time: row.stamps.updated_at,
            version: 0,
            labels: self.labels(row.key),
            attributes: attributes.map(|(name, value)| (name, Attribute::Value(value))).collect(),
            relationship_attributes: None,
            custom_attributes: properties.map(|aspect| &aspect.values),
            business_attributes: self.business_attributes(row.key),
            classifications: self.tags(row.key),
            aliases: &[],
            translations: None,
        }
    }
}
