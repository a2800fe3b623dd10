//! Links, as Atlas's related ids and relationships.

use gazetteer_formats::atlas::{Unset, propagation_name, show_values, without_nulls};
use gazetteer_graph::{Edge, Snapshot};
use gazetteer_model::types::well_known::{CATEGORY, GLOSSARY, INPUTS, OUTPUTS, SUBCATEGORIES};
use gazetteer_model::types::{Propagation, Side, Way};
use gazetteer_model::{Block, EntityKey, Guid, Link, Result, Status, Values};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Attributes, Shown, status_name};
use crate::{is_of_a_glossary, is_shown};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ObjectId<'a> {
    guid: Guid,
    type_name: &'a str,
    unique_attributes: Attributes<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RelatedId<'a> {
    guid: Guid,
    type_name: &'a str,
    entity_status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    display_text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    qualified_name: Option<&'a str>,
    relationship_type: &'a str,
    relationship_guid: Guid,
    relationship_status: &'static str,
    relationship_attributes: LinkValues<'a>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ended: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LinkValues<'a> {
    type_name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    attributes: Option<Values>,
}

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

    /// Atlas's status cannot tell a link that has ended from one that waits for a restore, so our archives mark it.
    pub(super) fn is_marked_as_ended(&self, edge: &Edge) -> bool {
        self.is_for_an_archive && !edge.live && self.snapshot().types.link_type(edge.way().link_type).owner.is_none()
    }

    pub(super) fn object_id(&self, key: EntityKey) -> Option<ObjectId<'_>> {
        let row = self.row(key)?;
        let (type_name, unique_attributes) = (self.type_of(row).name(), self.some_attributes(row, []));
        Some(ObjectId { guid: row.guid, type_name, unique_attributes })
    }

    fn link_values(&self, link: &Link) -> LinkValues<'_> {
        let (types, link_type) = (&self.snapshot().types, self.snapshot().types.link_type(link.link_type));
        let with_attributes = link_type.relationship.map(|id| &types[id]).filter(|found| !found.attributes.is_empty());
        LinkValues {
            type_name: link_type.relationship.map_or(&link_type.name, |id| types[id].name()),
            attributes: with_attributes.map(|found| show_values(types, found, &link.values, self.unset(Unset::Null))),
        }
    }

    pub fn related_id(&self, edge: &Edge) -> Option<RelatedId<'_>> {
        let (far, link) = (self.row(edge.other)?, self.link(edge.link)?);
        Some(RelatedId {
            guid: far.guid,
            type_name: self.type_of(far).name(),
            entity_status: status_name(far.status()),
            display_text: self.display_text(far),
            qualified_name: far.qualified_name(),
            relationship_type: &self.snapshot().types.link_type(link.link_type).name,
            relationship_guid: link.guid,
            relationship_status: status_name(self.link_status(link)),
            relationship_attributes: self.link_values(link),
            ended: self.is_marked_as_ended(edge),
        })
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
        let LinkValues { type_name, attributes } = self.link_values(link);
        let mut shown = json!({
            "typeName": type_name,
            "guid": link.guid,
            "end1": self.object_id(link.from),
            "end2": self.object_id(link.to),
            "label": format!("r:{type_name}"),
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
        attributes.into_iter().for_each(|values| shown["attributes"] = values.into());
        Ok(shown)
    }
}
