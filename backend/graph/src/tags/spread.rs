//! Works out what one flow reaches: from scratch, or by mending what it reached before.

use std::collections::hash_map::Entry;

use fixedbitset::FixedBitSet;
use gazetteer_model::types::{Propagation, Side, TypeSystem};
use gazetteer_model::{EntityKey, LinkKey};
use roaring::RoaringBitmap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Edge, Graph};

/// Edges that mending may look at, or one for every four entities reached if that is more. Past that,
/// starting again from the sources is as quick.
const MENDING_EFFORT: usize = 60_000;

/// The links that are open to one flow.
#[derive(Clone, Copy)]
pub(super) struct Paths<'a> {
    pub graph: &'a Graph,
    pub types: &'a TypeSystem,
    pub keep: bool,
    pub blocked: &'a [LinkKey],
}

/// One way over a link.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hop {
    pub from: EntityKey,
    pub to: EntityKey,
    pub link: LinkKey,
}

/// The hops that a batch closed and opened, blocks aside.
#[derive(Debug, Default)]
pub(super) struct Rewiring {
    pub closed: Vec<Hop>,
    pub opened: Vec<Hop>,
    /// Where they all begin. A flow that reaches none of these is not concerned.
    pub starts: RoaringBitmap,
}

/// What is left of the effort that mending may take.
struct Effort(usize);

impl Effort {
    fn spend(&mut self, edges: usize) -> Option<()> {
        self.0 = self.0.checked_sub(edges + 1)?;
        Some(())
    }
}

impl Paths<'_> {
    pub fn passes(&self, entity: EntityKey) -> bool {
        if self.keep { self.graph.type_of(entity).is_some() } else { self.graph.carries(entity) }
    }

    /// Whether tags cross the link, starting at the end on `side`. Its entities are not looked at.
    pub fn crosses(&self, edge: &Edge, side: Side) -> bool {
        let crosses = match edge.propagation.unwrap_or_else(|| self.types.link_type(edge.way().link_type).propagation) {
            Propagation::None => false,
            Propagation::OneToTwo => side == Side::One,
            Propagation::TwoToOne => side == Side::Two,
            Propagation::Both => true,
        };
        crosses && edge.live && self.blocked.binary_search(&edge.link).is_err()
    }

    fn onward(&self, entity: EntityKey) -> impl Iterator<Item = &Edge> {
        self.graph.edges(entity).iter().filter(|edge| self.crosses(edge, edge.way().side))
    }

    /// The edges by which tags come to an entity.
    pub fn inward(&self, entity: EntityKey) -> impl Iterator<Item = &Edge> {
        let edges = if self.passes(entity) { self.graph.edges(entity) } else { &[] };
        edges.iter().filter(|edge| self.crosses(edge, edge.way().side.other()) && self.passes(edge.other))
    }

    /// Adds the seeds to `reach`, with all that lies beyond them.
    pub fn extend(&self, reach: &mut RoaringBitmap, seeds: impl IntoIterator<Item = u32>) {
        let mut found: Vec<u32> = seeds.into_iter().filter(|seed| !reach.contains(*seed)).collect();
        if found.is_empty() {
            return;
        }
        // A plain bit set is several times quicker to mark than the bitmap is.
        let mut seen = FixedBitSet::with_capacity(self.graph.key_bound());
        found.retain(|seed| !seen.put(*seed as usize));
        let mut next = 0;
        while let Some(&entity) = found.get(next) {
            next += 1;
            let beyond = self.onward(EntityKey(entity)).map(|edge| edge.other);
            found.extend(
                beyond
                    .filter(|other| !seen.put(other.0 as usize) && !reach.contains(other.0) && self.passes(*other))
                    .map(|other| other.0),
            );
        }
        found.sort_unstable();
        *reach |= RoaringBitmap::from_sorted_iter(found).expect("they are sorted, and each is there once");
    }

    /// Brings `reach` up to date with the sources and the links. `None` says that it gave up, and changed nothing.
    pub fn mend(
        &self,
        reach: &mut RoaringBitmap,
        (old_sources, sources): (&RoaringBitmap, &RoaringBitmap),
        rewiring: &Rewiring,
    ) -> Option<()> {
        let began_in = |reach: &RoaringBitmap, hops: &[Hop]| -> Vec<u32> {
            let counts = |hop: &&Hop| reach.contains(hop.from.0) && self.blocked.binary_search(&hop.link).is_err();
            hops.iter().filter(counts).map(|hop| hop.to.0).collect()
        };
        let suspects = (old_sources - sources).into_iter().chain(began_in(reach, &rewiring.closed)).collect();
        *reach -= self.cut_off(suspects, reach, sources)?;
        let seeds = began_in(reach, &rewiring.opened).into_iter().chain(sources - &*reach);
        self.extend(reach, seeds);
        Some(())
    }

    /// What has lost every path from a source. A walk back from a suspect either meets a source, or has met only what
    /// is cut off, so no cycle keeps itself alive. Whatever those feed is suspect in turn.
    fn cut_off(&self, mut suspects: Vec<u32>, reach: &RoaringBitmap, sources: &RoaringBitmap) -> Option<RoaringBitmap> {
        let mut effort = Effort(MENDING_EFFORT.max(reach.len() as usize / 4));
        let (mut fed, mut cut_off) = (FxHashSet::default(), RoaringBitmap::new());
        while let Some(suspect) = suspects.pop() {
            if sources.contains(suspect)
                || fed.contains(&suspect)
                || cut_off.contains(suspect)
                || !reach.contains(suspect)
            {
                continue;
            }
            // Each entity that the walk has met, and the one that it came from.
            let (mut met, mut waiting) = (FxHashMap::from_iter([(suspect, None)]), vec![suspect]);
            let mut next_to_source = None;
            while next_to_source.is_none()
                && let Some(entity) = waiting.pop()
            {
                effort.spend(self.graph.edges(EntityKey(entity)).len())?;
                for before in self.inward(EntityKey(entity)).map(|edge| edge.other.0) {
                    if sources.contains(before) || fed.contains(&before) {
                        next_to_source = Some(entity);
                    } else if reach.contains(before)
                        && !cut_off.contains(before)
                        && let Entry::Vacant(unmet) = met.entry(before)
                    {
                        unmet.insert(Some(entity));
                        waiting.push(before);
                    }
                }
            }
            fed.extend(std::iter::successors(next_to_source, |entity| met[entity]));
            for entity in met.into_keys().filter(|_| next_to_source.is_none()).map(EntityKey) {
                cut_off.insert(entity.0);
                suspects.extend(self.onward(entity).map(|edge| edge.other.0));
            }
        }
        Some(cut_off)
    }
}
