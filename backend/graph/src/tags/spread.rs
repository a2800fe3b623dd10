//! Works out what one flow reaches: from scratch, or by mending what it reached before.

use fixedbitset::FixedBitSet;
use gazetteer_model::types::{Propagation, Side, TypeSystem};
use gazetteer_model::{EntityKey, LinkKey};
use roaring::RoaringBitmap;
use rustc_hash::FxHashSet;

use crate::{Edge, Graph};

/// Edges that mending may look at. Past that, starting again from the sources is as quick.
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
        let mut effort = Effort(MENDING_EFFORT);
        let suspects = (old_sources - sources).into_iter().chain(began_in(reach, &rewiring.closed));
        let cut_off = self.without_source(suspects, reach, sources, &mut effort)?;
        let cleared = self.with_all_beyond(cut_off, reach, &mut effort)?;
        *reach -= &cleared;

        let is_fed = |entity: &u32| self.inward(EntityKey(*entity)).any(|edge| reach.contains(edge.other.0));
        let mut seeds = began_in(reach, &rewiring.opened);
        seeds.extend(cleared.iter().filter(is_fed).chain(sources - &*reach));
        self.extend(reach, seeds);
        Some(())
    }

    /// The suspects from which a walk back meets no source.
    fn without_source(
        &self,
        suspects: impl Iterator<Item = u32>,
        reach: &RoaringBitmap,
        sources: &RoaringBitmap,
        effort: &mut Effort,
    ) -> Option<RoaringBitmap> {
        let mut cut_off = RoaringBitmap::new();
        for suspect in suspects.filter(|suspect| !sources.contains(*suspect)) {
            let (mut waiting, mut seen) = (vec![suspect], FxHashSet::from_iter([suspect]));
            let mut met_source = false;
            while !met_source && let Some(entity) = waiting.pop() {
                effort.spend(self.graph.edges(EntityKey(entity)).len())?;
                for before in self.inward(EntityKey(entity)).map(|edge| edge.other.0) {
                    met_source |= sources.contains(before);
                    if reach.contains(before) && !cut_off.contains(before) && seen.insert(before) {
                        waiting.push(before);
                    }
                }
            }
            if !met_source {
                cut_off.extend(seen);
            }
        }
        Some(cut_off)
    }

    /// All of it is cleared, even what may still be fed, so that no cycle keeps itself alive.
    fn with_all_beyond(
        &self,
        mut found: RoaringBitmap,
        reach: &RoaringBitmap,
        effort: &mut Effort,
    ) -> Option<RoaringBitmap> {
        let mut waiting = Vec::from_iter(&found);
        while let Some(entity) = waiting.pop().map(EntityKey) {
            effort.spend(self.graph.edges(entity).len())?;
            // What lay beyond an entity that no longer passes tags was a suspect itself.
            let beyond = self.onward(entity).take_while(|_| self.passes(entity)).map(|edge| edge.other.0);
            waiting.extend(beyond.filter(|other| reach.contains(*other) && found.insert(*other)));
        }
        Some(found)
    }
}
