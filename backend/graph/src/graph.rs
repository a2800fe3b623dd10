//! Adjacency and bitmaps. A copy is cheap, and changing it leaves the original as it was.

use std::sync::Arc;

use gazetteer_model::types::{Propagation, Side, TypeSystem, Way};
use gazetteer_model::{Aspect, Entity, EntityKey, Kind, Link, LinkKey, LinkTypeId, Status, TypeId};
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::bitmaps::Bitmaps;
use crate::paged::Paged;
use crate::tags::{Tags, Unsettled};

/// A link as one of its two entities sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edge {
    // A `Way` in two fields, which saves the four bytes of its padding.
    link_type: LinkTypeId,
    side: Side,
    /// Whether `order` belongs to the list at this side.
    ordered: bool,
    pub order: u32,
    pub link: LinkKey,
    pub other: EntityKey,
    /// The link's own status; its entities may be deleted all the same.
    pub live: bool,
    pub propagation: Option<Propagation>,
}

impl Edge {
    pub fn way(&self) -> Way {
        Way { link_type: self.link_type, side: self.side }
    }

    /// Its place among an entity's edges, which is also the order in which lists are shown.
    pub fn rank(&self) -> (Way, u32, LinkKey) {
        (self.way(), if self.ordered { self.order } else { Link::UNPLACED }, self.link)
    }

    /// The same link as `self.other` sees it, when this edge is `holder`'s.
    fn mirrored(&self, holder: EntityKey) -> Self {
        Self { side: self.side.other(), ordered: !self.ordered, other: holder, ..*self }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Node {
    /// Absent for a key that was purged, or is only a second id.
    kind: Option<Kind>,
    /// By rank. Most entities are columns, with one.
    edges: SmallVec<[Edge; 1]>,
}

/// Lies over the nodes, so that hiding copies none of them.
#[derive(Debug)]
struct Veil {
    hidden: RoaringBitmap,
    /// What is left of the edges of those that are linked to a hidden one.
    border: FxHashMap<EntityKey, Vec<Edge>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Graph {
    nodes: Paged<Node>,
    live: Arc<RoaringBitmap>,
    deleted: Arc<RoaringBitmap>,
    by_type: Bitmaps<TypeId>,
    carrying: Arc<RoaringBitmap>,
    merged: Arc<RoaringBitmap>,
    tags: Tags,
    with_aspect: Bitmaps<String>,
    last_tags: Bitmaps<TypeId>,
    link_counts: Arc<FxHashMap<LinkTypeId, u32>>,
    purges: u64,
    #[serde(skip)]
    unsettled: Unsettled,
    #[serde(skip)]
    veil: Option<Arc<Veil>>,
}

impl Graph {
    fn kind(&self, entity: EntityKey) -> Option<Kind> {
        if self.veil.as_ref().is_some_and(|veil| veil.hidden.contains(entity.0)) {
            return None;
        }
        self.nodes.get(entity.0)?.kind
    }

    /// Live and deleted.
    pub fn all(&self) -> RoaringBitmap {
        self.live() | self.deleted()
    }

    pub fn is_veiled(&self) -> bool {
        self.veil.is_some()
    }

    pub(crate) fn without(&self, hidden: &RoaringBitmap) -> Self {
        let mut near = self.all() - hidden;
        if hidden.len() < near.len() {
            near &= RoaringBitmap::from_iter(
                hidden.iter().flat_map(|key| self.edges(EntityKey(key))).map(|edge| edge.other.0),
            );
        }
        let is_shown = |edge: &Edge| !hidden.contains(edge.other.0);
        let bordering = near.iter().map(EntityKey).filter(|key| !self.edges(*key).iter().all(is_shown));
        let border = bordering.map(|key| (key, self.edges(key).iter().copied().filter(is_shown).collect())).collect();
        let mut graph = Self { veil: Some(Arc::new(Veil { hidden: hidden.clone(), border })), ..self.clone() };
        for set in [&mut graph.live, &mut graph.deleted, &mut graph.carrying, &mut graph.merged] {
            *set = Arc::new(&**set - hidden);
        }
        graph.by_type.remove_everywhere(hidden);
        graph.with_aspect.remove_everywhere(hidden);
        graph.last_tags.remove_everywhere(hidden);
        graph.tags.hide(hidden);
        graph
    }

    /// The deleted entities that held a tag when they were deleted, by its exact type.
    pub fn last_tags(&self) -> &Bitmaps<TypeId> {
        &self.last_tags
    }

    pub fn set_last_tags(&mut self, entity: EntityKey, tags: &[TypeId]) {
        for old in Vec::from_iter(self.last_tags.keys_holding(entity).copied()) {
            self.last_tags.set(&old, entity, tags.contains(&old));
        }
        tags.iter().for_each(|tag| self.last_tags.set(tag, entity, true));
    }

    pub fn type_of(&self, entity: EntityKey) -> Option<TypeId> {
        Some(self.kind(entity)?.type_id)
    }

    pub fn status(&self, entity: EntityKey) -> Option<Status> {
        Some(self.kind(entity)?.status)
    }

    pub fn is_live(&self, entity: EntityKey) -> bool {
        self.status(entity) == Some(Status::Active)
    }

    /// Whether lineage and tags pass through it: it is live, or a dropped staging table.
    pub fn carries(&self, entity: EntityKey) -> bool {
        self.kind(entity).is_some_and(|kind| kind.status == Status::Active || kind.carrying)
    }

    /// The deleted entities that still carry.
    pub fn carrying(&self) -> &RoaringBitmap {
        &self.carrying
    }

    /// The deleted entities that went into others.
    pub fn merged(&self) -> &RoaringBitmap {
        &self.merged
    }

    /// Greater than every key.
    pub(crate) fn key_bound(&self) -> usize {
        self.nodes.bound()
    }

    /// Rises with each purge.
    pub fn purges(&self) -> u64 {
        self.purges
    }

    pub(crate) fn take_unsettled(&mut self) -> Unsettled {
        std::mem::take(&mut self.unsettled)
    }

    pub fn live(&self) -> &RoaringBitmap {
        &self.live
    }

    pub fn deleted(&self) -> &RoaringBitmap {
        &self.deleted
    }

    /// Live and deleted entities, by their exact type.
    pub fn by_type(&self) -> &Bitmaps<TypeId> {
        &self.by_type
    }

    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    pub fn with_aspect(&self) -> &Bitmaps<String> {
        &self.with_aspect
    }

    pub fn has_aspects(&self, entity: EntityKey) -> bool {
        self.with_aspect.keys_holding(entity).next().is_some()
    }

    pub fn has_links_of(&self, link_type: LinkTypeId) -> bool {
        self.link_counts.get(&link_type).is_some_and(|count| *count > 0)
    }

    /// By rank, deleted links included.
    pub fn edges(&self, entity: EntityKey) -> &[Edge] {
        if let Some(veil) = &self.veil {
            if veil.hidden.contains(entity.0) {
                return &[];
            }
            if let Some(edges) = veil.border.get(&entity) {
                return edges;
            }
        }
        self.nodes.get(entity.0).map_or(&[], |node| &node.edges)
    }

    /// In list order, deleted links included.
    pub fn edges_along(&self, entity: EntityKey, way: Way) -> &[Edge] {
        let edges = self.edges(entity);
        let edges = &edges[edges.partition_point(|edge| edge.way() < way)..];
        &edges[..edges.partition_point(|edge| edge.way() == way)]
    }

    /// The live entities that live links lead to, in list order.
    pub fn neighbours(&self, entity: EntityKey, way: Way) -> impl Iterator<Item = EntityKey> {
        self.edges_along(entity, way).iter().filter(|edge| edge.live && self.is_live(edge.other)).map(|edge| edge.other)
    }

    /// The link between the two, live or not. There is at most one of a type.
    pub fn edge_between(&self, entity: EntityKey, way: Way, other: EntityKey) -> Option<Edge> {
        let (near, far) = (self.edges_along(entity, way), self.edges_along(other, way.back()));
        if near.len() <= far.len() {
            near.iter().find(|edge| edge.other == other).copied()
        } else {
            far.iter().find(|edge| edge.other == entity).map(|edge| edge.mirrored(other))
        }
    }

    pub fn put_entity(&mut self, entity: &Entity) {
        let kind = Kind {
            type_id: entity.type_id,
            status: entity.status(),
            carrying: entity.carrying,
            is_merged: entity.merged_into.is_some(),
        };
        self.set_kind(entity.key, (!entity.is_a_second_id()).then_some(kind));
        self.set_last_tags(entity.key, &entity.last_tags);
    }

    pub fn set_kind(&mut self, entity: EntityKey, kind: Option<Kind>) {
        let before = self.kind(entity);
        if before == kind {
            return;
        }
        self.nodes.get_mut(entity.0).kind = kind;
        if let Some(Kind { type_id, status, .. }) = before {
            self.by_type.set(&type_id, entity, false);
            self.with_status(status).remove(entity.0);
            self.unsettled.entities.insert(entity.0);
        }
        if let Some(Kind { type_id, status, .. }) = kind {
            self.by_type.set(&type_id, entity, true);
            self.with_status(status).insert(entity.0);
        }
        let [carries, is_merged] = kind.map_or([false; 2], |kind| [kind.carrying, kind.is_merged]);
        for (set, belongs) in [(&mut self.carrying, carries), (&mut self.merged, is_merged)] {
            match (set.contains(entity.0), belongs) {
                (false, true) => Arc::make_mut(set).insert(entity.0),
                (true, false) => Arc::make_mut(set).remove(entity.0),
                _ => false,
            };
        }
    }

    fn with_status(&mut self, status: Status) -> &mut RoaringBitmap {
        Arc::make_mut(match status {
            Status::Active => &mut self.live,
            Status::Deleted => &mut self.deleted,
        })
    }

    /// Adds the link, or replaces the version that is there.
    pub fn put_link(&mut self, link: &Link, types: &TypeSystem) {
        let edge = Edge {
            link_type: link.link_type,
            side: Side::One,
            ordered: types.link_type(link.link_type).ordered == Side::One,
            order: link.order,
            link: link.key,
            other: link.to,
            live: link.status == Status::Active,
            propagation: link.propagation,
        };
        self.tags.put_blocks_of(link);
        match self.edge_between(link.from, edge.way(), link.to) {
            Some(same) if same == edge => return,
            Some(old) => self.remove_edges(link.from, old),
            None => {}
        }
        for (holder, edge) in [(link.from, edge), (link.to, edge.mirrored(link.from))] {
            let edges = &mut self.nodes.get_mut(holder.0).edges;
            edges.insert(edges.partition_point(|other| other.rank() < edge.rank()), edge);
        }
        *Arc::make_mut(&mut self.link_counts).entry(link.link_type).or_default() += 1;
        self.unsettle(link.from, edge);
    }

    fn unsettle(&mut self, holder: EntityKey, edge: Edge) {
        if self.tags.is_spreading() {
            self.unsettled.links.push((holder, edge.way(), edge.other));
        }
    }

    /// Forgets the links, each of which has an end among `holders`.
    pub fn remove_links(&mut self, links: &RoaringBitmap, holders: &RoaringBitmap) {
        for holder in holders.iter().map(EntityKey).take_while(|_| !links.is_empty()) {
            self.forget_edges(holder, |edge| links.contains(edge.link.0));
        }
    }

    fn forget_edges(&mut self, holder: EntityKey, doomed: impl Fn(&Edge) -> bool) {
        for edge in self.edges(holder).iter().rev().copied().filter(doomed).collect::<Vec<_>>() {
            // A link from an entity to itself is here twice.
            if self.edges(holder).binary_search_by_key(&edge.rank(), Edge::rank).is_ok() {
                self.remove_edges(holder, edge);
                self.tags.set_blocks(edge.link, &[]);
                self.unsettle(holder, edge);
            }
        }
    }

    fn remove_edges(&mut self, holder: EntityKey, edge: Edge) {
        for (holder, edge) in [(holder, edge), (edge.other, edge.mirrored(holder))] {
            let edges = &mut self.nodes.get_mut(holder.0).edges;
            if let Ok(index) = edges.binary_search_by_key(&edge.rank(), Edge::rank) {
                edges.remove(index);
            }
        }
        Arc::make_mut(&mut self.link_counts).entry(edge.link_type).and_modify(|count| *count -= 1);
    }

    pub fn put_aspect(&mut self, aspect: &Aspect) {
        self.with_aspect.set(&aspect.name, aspect.entity, !aspect.values.is_empty());
    }

    pub fn clear_aspects(&mut self, entities: &RoaringBitmap) {
        self.with_aspect.remove_everywhere(entities);
    }

    /// Forgets the entities, with their links, tags and aspects.
    pub fn purge(&mut self, entities: &RoaringBitmap) {
        for entity in entities.iter().map(EntityKey) {
            self.forget_edges(entity, |_| true);
            self.set_kind(entity, None);
        }
        self.purges += u64::from(!entities.is_empty());
        self.tags.clear(entities);
        self.last_tags.remove_everywhere(entities);
        self.clear_aspects(entities);
    }
}
