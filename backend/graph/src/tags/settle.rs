//! Once for each batch, brings every flow that it touched up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gazetteer_model::types::{TypeSystem, Way};
use gazetteer_model::{EntityKey, TypeId};
use roaring::{MultiOps, RoaringBitmap};

use super::spread::{Hop, Paths, Rewiring};
use super::{Flow, FlowKey, Flows, Tags};
use crate::{Edge, Graph, Snapshot};

/// What has changed in a graph since its tags were last settled.
#[derive(Debug, Clone, Default)]
pub(crate) struct Unsettled {
    /// Those that were there before, and whose status has changed.
    pub entities: RoaringBitmap,
    pub links: Vec<(EntityKey, Way, EntityKey)>,
}

/// The holders that one type of tag gained and lost.
#[derive(Debug, Clone, PartialEq)]
pub struct Move {
    pub tag: TypeId,
    pub gained: RoaringBitmap,
    pub lost: RoaringBitmap,
}

/// By type of tag.
pub fn moves_between(before: &Graph, after: &Graph) -> Vec<Move> {
    let (old, new) = (&before.tags().holders, &after.tags().holders);
    let tags: BTreeSet<TypeId> = old.iter().chain(new.iter()).map(|(tag, _)| *tag).collect();
    let changed = tags.into_iter().filter(|tag| !std::ptr::eq(old.get(tag), new.get(tag)));
    let moves =
        changed.map(|tag| Move { tag, gained: new.get(&tag) - old.get(&tag), lost: old.get(&tag) - new.get(&tag) });
    moves.filter(|moved| !moved.gained.is_empty() || !moved.lost.is_empty()).collect()
}

/// The holders of one type of tag that differ between two snapshots.
pub struct Retagged {
    pub gained: RoaringBitmap,
    /// They have it in both, with other values, periods or options.
    pub changed: RoaringBitmap,
    pub lost: RoaringBitmap,
}

pub fn retagged_between(before: &Snapshot, after: &Snapshot) -> Vec<Retagged> {
    let (old, new) = (before.graph.tags(), after.graph.tags());
    let one = |tag: &TypeId| {
        let (had, has) = (old.holders.get(tag), new.holders.get(tag));
        let mut by_look = BTreeMap::<_, [RoaringBitmap; 2]>::new();
        for (side, tags) in [old, new].into_iter().enumerate() {
            for (key, flow) in tags.flows.get(tag).into_iter().flat_map(|flows| flows.iter()) {
                by_look.entry((&key.values, &key.options)).or_default()[side] |= &*flow.tagged | &*flow.reach;
            }
        }
        let changed = by_look.into_values().map(|[old, new]| old ^ new).union() & had & has;
        Retagged { gained: has - had, changed, lost: had - has }
    };
    let differs = |tag: &&TypeId| old.flows.get(*tag).map(Arc::as_ptr) != new.flows.get(*tag).map(Arc::as_ptr);
    BTreeSet::from_iter(old.flows.keys().chain(new.flows.keys()).filter(differs)).into_iter().map(one).collect()
}

impl Tags {
    pub(crate) fn is_spreading(&self) -> bool {
        self.spreading
    }
}

struct Settling<'a> {
    snapshot: &'a Snapshot,
    changed: &'a RoaringBitmap,
    /// For ordinary flows, and for those that outlive a delete. Absent when the types' directions changed.
    rewirings: Option<[Rewiring; 2]>,
}

impl Snapshot {
    /// Spreads and retracts tags, after this snapshot was made from `before`. Until then its holders are stale.
    pub fn settle(&mut self, before: &Snapshot) {
        let unsettled = self.graph.take_unsettled();
        let same_types = Arc::ptr_eq(&self.types, &before.types);
        let rewirings = (same_types || same_directions(&before.types, &self.types))
            .then(|| [false, true].map(|keep| rewiring(before, self, &unsettled, keep)));
        let settling = Settling { snapshot: self, changed: &unsettled.entities, rewirings };

        let mut tags = self.graph.tags().clone();
        for (tag, flows) in self.graph.tags().flows.iter() {
            let old = before.graph.tags().flows.get(tag);
            let retagged = !old.is_some_and(|old| Arc::ptr_eq(old, flows));
            let updates = settling.updates(flows, old.map(Arc::as_ref), retagged);
            if updates.is_empty() && !retagged && same_types {
                continue;
            }
            let flows = tags.flows_mut(*tag);
            flows.extend(updates);
            flows.retain(|_, flow| !flow.tagged.is_empty());
            let reached = flows.values().map(|flow| flow.reach.as_ref()).union();
            if flows.is_empty() {
                Arc::make_mut(&mut tags.flows).remove(tag);
            }
            let holders = self.allowed_among(*tag, reached) | tags.direct.get(tag);
            tags.holders.replace(*tag, holders);
        }
        if !Arc::ptr_eq(&tags.flows, &before.graph.tags().flows) {
            tags.spreading = tags.flows.values().flat_map(|flows| flows.keys()).any(|key| key.options.propagate);
        }
        *self.graph.tags_mut() = tags;
    }

    /// The others get no copy, but pass the tag on.
    fn allowed_among(&self, tag: TypeId, reached: RoaringBitmap) -> RoaringBitmap {
        match self.types.get(tag).and_then(|found| found.allowed_on.as_ref()) {
            Some(allowed) => allowed.iter().map(|id| &reached & self.graph.by_type().get(id)).union(),
            None => reached,
        }
    }
}

fn same_directions(old: &TypeSystem, new: &TypeSystem) -> bool {
    let propagating =
        |types: &TypeSystem, id| types.get(id)?.definition.relationship.as_ref().map(|found| found.propagation);
    old.link_types()
        .filter_map(|found| found.relationship)
        .all(|id| propagating(new, id).is_none_or(|direction| Some(direction) == propagating(old, id)))
}

fn rewiring(before: &Snapshot, after: &Snapshot, unsettled: &Unsettled, keep: bool) -> Rewiring {
    let mut rewiring = Rewiring::default();
    if !before.graph.tags().spreading {
        return rewiring;
    }
    let [old, new] = [before, after].map(|at| Paths { graph: &at.graph, types: &at.types, keep, blocked: &[] });
    let mut compare = |near: EntityKey, far: EntityKey, edges: [Option<Edge>; 2]| {
        let Some(any) = edges[0].or(edges[1]) else { return };
        for (side, from, to) in [(any.way().side, near, far), (any.way().side.other(), far, near)] {
            let is_open = |paths: &Paths, edge: Option<Edge>| {
                edge.is_some_and(|edge| paths.crosses(&edge, side)) && paths.passes(from) && paths.passes(to)
            };
            let hops = match (is_open(&old, edges[0]), is_open(&new, edges[1])) {
                (true, false) => &mut rewiring.closed,
                (false, true) => &mut rewiring.opened,
                _ => continue,
            };
            hops.push(Hop { from, to, link: any.link });
            rewiring.starts.insert(from.0);
        }
    };
    for &(from, way, to) in &unsettled.links {
        compare(from, to, [old, new].map(|paths| paths.graph.edge_between(from, way, to)));
    }
    for entity in unsettled.entities.iter().map(EntityKey).filter(|entity| old.passes(*entity) != new.passes(*entity)) {
        // Whatever its links are on the other side of the change, none is open there.
        for edge in old.graph.edges(entity).iter().filter(|_| old.passes(entity)) {
            compare(entity, edge.other, [Some(*edge), None]);
        }
        for edge in new.graph.edges(entity).iter().filter(|_| new.passes(entity)) {
            compare(entity, edge.other, [None, Some(*edge)]);
        }
    }
    rewiring
}

impl Settling<'_> {
    fn updates(&self, flows: &Flows, old: Option<&Flows>, retagged: bool) -> Vec<(Arc<FlowKey>, Flow)> {
        let is_quiet = |rewirings: &[Rewiring; 2]| rewirings.iter().all(|rewiring| rewiring.starts.is_empty());
        if !retagged && self.changed.is_empty() && self.rewirings.as_ref().is_some_and(is_quiet) {
            return Vec::new();
        }
        let is_retagged = |key: &FlowKey, flow: &Flow| {
            retagged && !old.and_then(|old| old.get(key)).is_some_and(|old| Arc::ptr_eq(&old.tagged, &flow.tagged))
        };
        flows
            .iter()
            .filter_map(|(key, flow)| Some((key.clone(), self.update(key, flow, is_retagged(key, flow))?)))
            .collect()
    }

    /// `None` when the batch did not touch the flow.
    fn update(&self, key: &FlowKey, flow: &Flow, retagged: bool) -> Option<Flow> {
        let (graph, keep) = (&self.snapshot.graph, key.options.keep);
        let rewiring = self.rewirings.as_ref().map(|rewirings| &rewirings[usize::from(keep)]);
        let rewired =
            key.options.propagate && rewiring.is_none_or(|rewiring| !rewiring.starts.is_disjoint(&flow.reach));
        if !retagged && !rewired && self.changed.is_disjoint(&flow.tagged) {
            return None;
        }
        let sources = match keep {
            true => flow.tagged.clone(),
            false => Arc::new((&*flow.tagged & graph.live()) | (&*flow.tagged & graph.carrying())),
        };
        if !key.options.propagate || sources.is_empty() {
            return Some(Flow { tagged: flow.tagged.clone(), reach: sources.clone(), sources });
        }
        let paths = Paths { graph, types: &self.snapshot.types, keep, blocked: &key.blocked };
        let mut reach = RoaringBitmap::clone(&flow.reach);
        if rewiring.and_then(|rewiring| paths.mend(&mut reach, (&flow.sources, &sources), rewiring)).is_none() {
            reach.clear();
            paths.extend(&mut reach, sources.iter());
        }
        Some(Flow { tagged: flow.tagged.clone(), sources, reach: Arc::new(reach) })
    }
}
