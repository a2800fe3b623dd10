//! Whole entities, with what they own.

use gazetteer_formats::atlas::{Unset, is_ours, show_value, show_values};
use gazetteer_graph::{Edge, Snapshot};
use gazetteer_model::types::{End, Way};
use gazetteer_model::{Aspect, Entity, EntityKey, Result, Values};
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::header::HEADER_ATTRIBUTES;
use super::{Shown, shown_edges, status_name};

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Whole,
    /// What it owns has only its main attributes.
    BriefParts,
    NoLinks,
}

impl Shown<'_> {
    fn edges(&self, key: EntityKey) -> Vec<Edge> {
        let ends = self.snapshot().type_of(key).into_iter().flat_map(|of_type| of_type.ends.values());
        ends.flat_map(|end| shown_edges(self.snapshot(), key, &end.ways)).collect()
    }

    /// What lies in the entities' records of an archive. A glossary's terms and a table's history stand by themselves.
    pub(crate) fn parts(&self, keys: &[EntityKey]) -> Vec<EntityKey> {
        self.reached(keys, |edge| edge.live && self.leads_to_a_part(edge.way()))
    }

    /// All that the entities own, or did until it was deleted.
    fn owned(&self, keys: &[EntityKey]) -> Vec<EntityKey> {
        let Snapshot { types, graph, .. } = self.snapshot();
        let is_atlases = |way: Way| types.link_type(way.link_type).relationship.is_some_and(|id| !is_ours(&types[id]));
        let owns = |way: Way| self.leads_to_a_part(way) || (types.owns(way) && is_atlases(way));
        self.reached(keys, |edge| owns(edge.way()) && (edge.live || !graph.is_live(edge.other)))
    }

    /// At any depth.
    fn reached(&self, keys: &[EntityKey], follows: impl Fn(&Edge) -> bool) -> Vec<EntityKey> {
        let (snapshot, mut found) = (self.snapshot(), IndexSet::<EntityKey>::from_iter(keys.iter().copied()));
        let (tops, mut done) = (found.len(), 0);
        while let Some(&owner) = found.get_index(done) {
            done += 1;
            let ends = snapshot.type_of(owner).into_iter().flat_map(|found| found.ends.values());
            let ways = Vec::from_iter(ends.flat_map(|end| &end.ways).copied().filter(|way| snapshot.types.owns(*way)));
            found.extend(shown_edges(snapshot, owner, &ways).into_iter().filter(&follows).map(|edge| edge.other));
        }
        found.into_iter().skip(tops).collect()
    }

    pub(crate) fn leads_to_a_part(&self, way: Way) -> bool {
        let types = &self.snapshot().types;
        types.owns(way) && (self.is_attribute(way) || types.near_end(way).name == "columns")
    }

    /// Whether Atlas shows it among the attributes: a plain reference, or an end that once was one.
    fn is_attribute(&self, way: Way) -> bool {
        let types = &self.snapshot().types;
        match types.link_type(way.link_type).relationship.and_then(|id| types[id].definition.relationship.as_ref()) {
            Some(joins) => joins.ends[way.side as usize].legacy,
            None => types.near_end(way).name != types.link_type(way.link_type).name,
        }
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

    /// By GUID, as the `referredEntities` of entities that are shown in that detail.
    pub fn referred(&self, parts: &[EntityKey], detail: Detail) -> Value {
        let one = |row: &Entity| match detail {
            Detail::BriefParts => {
                let schema: Vec<String> = self
                    .option(row, "schemaAttributes")
                    .and_then(|list| serde_json::from_str(list).ok())
                    .unwrap_or_default();
                let mut attributes =
                    self.some_attributes(row, schema.iter().map(|name| name.trim()).chain(HEADER_ATTRIBUTES));
                attributes.retain(|_, value| !value.is_null());
                self.around(row, attributes)
            }
            _ => self.entity(row.key, detail),
        };
        parts.iter().filter_map(|key| self.row(*key)).map(|row| (row.guid.to_string(), one(row))).collect()
    }

    pub fn entity(&self, key: EntityKey, detail: Detail) -> Value {
        let Some(row) = self.row(key) else { return Value::Null };
        let (types, of_type) = (&self.snapshot().types, self.type_of(row));
        let (mut attributes, mut related) = (show_values(types, of_type, &row.values, Unset::Zero), Values::new());
        if detail == Detail::NoLinks {
            return self.around(row, attributes);
        }
        for end in of_type.ends.values() {
            let edges = shown_edges(self.snapshot(), key, &end.ways);
            let relationships =
                Vec::from_iter(end.ways.iter().filter_map(|way| types.link_type(way.link_type).relationship));
            let is_only_ours = !is_ours(of_type) && relationships.iter().all(|id| is_ours(&types[*id]));
            let is_hidden = relationships.is_empty() || (is_only_ours && edges.is_empty());
            if !is_hidden {
                related.insert(end.name.clone(), self.at_end(end, &edges, |edge| self.related_id(edge)));
            }
            if end.ways.iter().any(|way| self.is_attribute(*way)) {
                attributes.insert(end.name.clone(), self.end_as_attribute(key, end));
            }
        }
        let mut entity = self.around(row, attributes);
        entity["relationshipAttributes"] = related.into();
        entity
    }

    /// Object ids, without ended links to live entities.
    pub fn end_as_attribute(&self, key: EntityKey, end: &End) -> Value {
        let mut edges = shown_edges(self.snapshot(), key, &end.ways);
        edges.retain(|edge| edge.live || !self.snapshot().graph.is_live(edge.other));
        self.at_end(end, &edges, |edge| self.object_id(edge.other))
    }

    /// An end that takes one shows its standing link, or else its last.
    fn at_end(&self, end: &End, edges: &[Edge], show: impl Fn(&Edge) -> Value) -> Value {
        let snapshot = self.snapshot();
        match snapshot.types.is_many(end) {
            true => edges.iter().map(show).filter(|shown| !shown.is_null()).collect(),
            false => edges
                .iter()
                .max_by_key(|edge| (edge.live, snapshot.graph.is_live(edge.other), edge.link))
                .map_or(Value::Null, show),
        }
    }

    /// By group, with only what is set.
    pub fn business_attributes(&self, key: EntityKey) -> Values {
        let types = &self.snapshot().types;
        let group = |aspect: &Aspect| {
            let declared = &types.by_name(&aspect.name)?.attributes;
            let set = aspect.values.iter().filter_map(|(name, value)| {
                Some((name.clone(), show_value(types, &declared.get(name)?.data_type, Some(value), Unset::Null)))
            });
            Some((aspect.name.clone(), set.collect()))
        };
        self.aspects_of(key).iter().filter_map(group).collect()
    }

    /// All of an entity but its links.
    pub fn around(&self, row: &Entity, attributes: Values) -> Value {
        let mut entity = json!({
            "typeName": self.type_of(row).name(),
            "guid": row.guid,
            "isIncomplete": row.shell,
            "status": status_name(row.status()),
            "createdBy": row.stamps.created_by,
            "updatedBy": row.stamps.updated_by,
            "createTime": row.stamps.created_at,
            "updateTime": row.stamps.updated_at,
            "version": 0,
            "labels": self.labels(row.key),
        });
        entity["attributes"] = attributes.into();
        if let Some(properties) = self.aspects_of(row.key).iter().find(|aspect| aspect.name == Aspect::PROPERTIES) {
            entity["customAttributes"] = properties.values.clone().into();
        }
        let (business, tags) = (self.business_attributes(row.key), self.tags(row.key));
        if !business.is_empty() {
            entity["businessAttributes"] = business.into();
        }
        if !tags.is_empty() {
            entity["classifications"] = tags.into();
        }
        entity
    }
}
