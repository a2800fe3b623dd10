//! Links, as Atlas's related ids and relationships.

use gazetteer_formats::atlas::{Unset, propagation_name, show_typed, without_nulls};
use gazetteer_graph::{Edge, Snapshot};
use gazetteer_model::types::well_known::{CATEGORY, GLOSSARY, INPUTS, OUTPUTS, SUBCATEGORIES};
use gazetteer_model::types::{Propagation, Side, Way};
use gazetteer_model::{Block, EntityKey, Link, Result, Status};
use serde_json::{Value, json};

use super::{Shown, status_name};
use crate::{is_of_a_glossary, is_shown};

/// Ended links too, but for those of a glossary's, which Atlas removes for good.
pub fn shown_edges(snapshot: &Snapshot, key: EntityKey, ways: &[Way]) -> Vec<Edge> {
    let is_gone = |edge: &Edge| !edge.live && [key, edge.other].iter().any(|end| is_of_a_glossary(snapshot, *end));
    let all = ways.iter().flat_map(|way| snapshot.graph.edges_along(key, *way));
    all.filter(|edge| is_shown(snapshot, edge.other) && !is_gone(edge)).copied().collect()
}

impl Shown<'_> {
    /// Atlas ends the links into a deleted entity, and those that were its attributes. We leave them for a restore.
    pub fn link_status(&self, link: &Link) -> Status {
        let (graph, link_type) = (&self.snapshot().graph, self.snapshot().types.link_type(link.link_type));
        let was_an_attribute = link_type.relationship.is_none()
            || link_type.owner == Some(Side::One)
            || [INPUTS, OUTPUTS].iter().any(|way| way.link_type == link.link_type);
        let has_ended = !graph.is_live(link.to) || (was_an_attribute && !graph.is_live(link.from));
        if has_ended { Status::Deleted } else { link.status }
    }

    pub fn object_id(&self, key: EntityKey) -> Value {
        let Some(row) = self.row(key) else { return Value::Null };
        json!({ "guid": row.guid, "typeName": self.type_of(row).name(), "uniqueAttributes": self.some_attributes(row, []) })
    }

    fn link_values(&self, link: &Link) -> Value {
        let (types, link_type) = (&self.snapshot().types, self.snapshot().types.link_type(link.link_type));
        link_type.relationship.map_or_else(
            || json!({ "typeName": link_type.name }),
            |id| show_typed(types, &types[id], &link.values, Unset::Null),
        )
    }

    pub fn related_id(&self, edge: &Edge) -> Value {
        let (Some(far), Some(link)) = (self.row(edge.other), self.link(edge.link)) else { return Value::Null };
        without_nulls(json!({
            "guid": far.guid,
            "typeName": self.type_of(far).name(),
            "entityStatus": status_name(far.status()),
            "displayText": self.display_text(far),
            "qualifiedName": far.qualified_name(),
            "relationshipType": self.snapshot().types.link_type(link.link_type).name,
            "relationshipGuid": link.guid,
            "relationshipStatus": status_name(self.link_status(link)),
            "relationshipAttributes": self.link_values(link),
        }))
    }

    /// A glossary, a term or a category at the far end. A category names its parent if that has been loaded.
    pub fn glossary_header(&self, edge: &Edge) -> Value {
        let (Some(far), Some(link)) = (self.row(edge.other), self.link(edge.link)) else { return json!({}) };
        let (snapshot, mut header) = (self.snapshot(), Value::Object(link.values.clone()));
        (header["relationGuid"], header["displayText"]) = (json!(link.guid), json!(self.display_text(far)));
        if snapshot.is_a(far.key, GLOSSARY) {
            header["glossaryGuid"] = json!(far.guid);
        } else if snapshot.is_a(far.key, CATEGORY) {
            let parent = snapshot.graph.neighbours(far.key, SUBCATEGORIES.back()).find_map(|parent| self.row(parent));
            (header["categoryGuid"], header["parentCategoryGuid"]) =
                (json!(far.guid), json!(parent.map(|parent| parent.guid)));
        } else {
            (header["termGuid"], header["qualifiedName"]) = (json!(far.guid), json!(far.qualified_name()));
        }
        without_nulls(header)
    }

    pub async fn relationship(&mut self, link: &Link) -> Result<Value> {
        self.load_headers(&[link.from, link.to], true).await?;
        let propagation = link.propagation.unwrap_or(self.snapshot().types.link_type(link.link_type).propagation);
        let givers: &[EntityKey] = match propagation {
            Propagation::None => &[],
            Propagation::OneToTwo => &[link.from],
            Propagation::TwoToOne => &[link.to],
            Propagation::Both => &[link.from, link.to],
        };
        let mut coming = Vec::from_iter(
            givers.iter().flat_map(|giver| self.copies(*giver)).filter(|(flow, _)| flow.options.propagate),
        );
        coming.sort_by_key(|(flow, source)| (flow.tag, *source));
        coming.dedup_by_key(|(flow, source)| (flow.tag, *source));
        let tags = |blocked: bool| {
            let chosen = coming
                .iter()
                .filter(|(flow, source)| link.blocks.contains(&Block { source: *source, tag: flow.tag }) == blocked);
            chosen.map(|(flow, source)| self.tag(flow, *source)).collect::<Value>()
        };
        let mut shown = self.link_values(link);
        let label = format!("r:{}", shown["typeName"].as_str().unwrap_or_default());
        let rest = json!({
            "guid": link.guid,
            "end1": self.object_id(link.from),
            "end2": self.object_id(link.to),
            "label": label,
            "propagateTags": propagation_name(propagation),
            "status": status_name(self.link_status(link)),
            "createdBy": link.stamps.created_by,
            "updatedBy": link.stamps.updated_by,
            "createTime": link.stamps.created_at,
            "updateTime": link.stamps.updated_at,
            "version": 0,
            "provenanceType": 0,
            "propagatedClassifications": tags(false),
            "blockedPropagatedClassifications": tags(true),
        });
        shown.as_object_mut().into_iter().zip(rest.as_object()).for_each(|(shown, rest)| shown.extend(rest.clone()));
        Ok(shown)
    }
}
