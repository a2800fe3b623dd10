//! Walks `DataSet -> Process -> DataSet`, for tables and columns alike.

use gazetteer_model::EntityKey;
use gazetteer_model::types::well_known::{INPUTS, OUTPUTS, PROCESS};
use indexmap::{IndexMap, IndexSet};
use roaring::RoaringBitmap;
use rustc_hash::FxBuildHasher;

use crate::Snapshot;

/// Edges allowed for each node allowed. With processes left out, one job can join every input to every output.
const EDGES_PER_NODE: usize = 20;

type Set<T> = IndexSet<T, FxBuildHasher>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Upstream,
    Downstream,
}

#[derive(Debug, Clone)]
pub struct Request {
    pub starts: Vec<EntityKey>,
    /// Each is a walk of its own, so siblings are not reached.
    pub directions: Vec<Direction>,
    /// The processes to cross. A process to start from is the first.
    pub depth: usize,
    pub include_processes: bool,
    pub include_deleted: bool,
    pub node_limit: usize,
}

#[derive(Debug, Default)]
pub struct Lineage {
    /// Nearest first, each once.
    pub nodes: Set<EntityKey>,
    /// The way data flows, each with the processes that were left out between its ends.
    pub edges: IndexMap<(EntityKey, EntityKey), Vec<EntityKey>, FxBuildHasher>,
    pub cuts: Vec<Cut>,
}

/// A node that has neighbours to which no edge is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cut {
    pub node: EntityKey,
    pub direction: Direction,
    pub hidden: usize,
    pub reason: CutReason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CutReason {
    Depth,
    Limit,
}

struct Walk {
    direction: Direction,
    reached: Set<EntityKey>,
    /// The data sets at the edge of the walk.
    frontier: Set<EntityKey>,
}

struct Walker<'a> {
    snapshot: &'a Snapshot,
    request: &'a Request,
    found: Lineage,
}

pub fn walk(snapshot: &Snapshot, request: &Request) -> Lineage {
    let mut walker = Walker { snapshot, request, found: Lineage::default() };
    let starts: Set<EntityKey> = request.starts.iter().copied().collect();
    walker.found.nodes.clone_from(&starts);
    let walk_from_starts =
        |direction: &Direction| Walk { direction: *direction, reached: starts.clone(), frontier: starts.clone() };
    let mut walks: Vec<Walk> = request.directions.iter().map(walk_from_starts).collect();
    // Level by level and side by side, so that the limit leaves both directions their nearest nodes.
    for _ in 0..request.depth {
        for walk in &mut walks {
            for node in std::mem::take(&mut walk.frontier) {
                walker.expand(walk, node);
            }
        }
    }
    walks.iter().for_each(|walk| walker.note_cuts(walk));
    walker.found
}

/// The data sets that lie one process away.
pub fn next_data_sets(snapshot: &Snapshot, from: EntityKey, direction: Direction) -> Set<EntityKey> {
    hops(snapshot, from, direction, false).map(|(_, to)| to).collect()
}

/// What lies at one distance.
pub struct Ring {
    pub processes: RoaringBitmap,
    pub data_sets: RoaringBitmap,
}

/// All that lies that way, nearest first and each once. The starts are left out, even where a cycle leads back.
pub fn rings(snapshot: &Snapshot, starts: RoaringBitmap, direction: Direction) -> impl Iterator<Item = Ring> {
    let (mut met, mut frontier) = (starts.clone(), starts);
    std::iter::from_fn(move || {
        let mut step = |from: &RoaringBitmap| -> RoaringBitmap {
            let next = from.iter().flat_map(|key| adjacent(snapshot, EntityKey(key), direction, false));
            next.map(|key| key.0).filter(|key| met.insert(*key)).collect()
        };
        let next = step(&frontier);
        let processes: RoaringBitmap = next.iter().filter(|key| snapshot.is_a(EntityKey(*key), PROCESS)).collect();
        frontier = step(&processes) | (&next - &processes);
        (!next.is_empty()).then(|| Ring { processes, data_sets: frontier.clone() })
    })
}

/// The next nodes in the raw graph, where data sets and processes alternate.
pub fn adjacent(
    snapshot: &Snapshot,
    from: EntityKey,
    direction: Direction,
    deleted: bool,
) -> impl Iterator<Item = EntityKey> {
    let ways = match direction {
        Direction::Downstream => [INPUTS.back(), OUTPUTS],
        Direction::Upstream => [OUTPUTS.back(), INPUTS],
    };
    let edges = ways.into_iter().flat_map(move |way| snapshot.graph.edges_along(from, way));
    edges.filter(move |edge| edge.live && (deleted || snapshot.graph.carries(edge.other))).map(|edge| edge.other)
}

/// Each next data set, with the process that is crossed to reach it.
fn hops(
    snapshot: &Snapshot,
    from: EntityKey,
    direction: Direction,
    deleted: bool,
) -> impl Iterator<Item = (Option<EntityKey>, EntityKey)> {
    let from_process = snapshot.is_a(from, PROCESS);
    adjacent(snapshot, from, direction, deleted).flat_map(move |next| {
        let direct = from_process.then_some((None, next));
        let beyond = adjacent(snapshot, next, direction, deleted).take_while(move |_| !from_process);
        direct.into_iter().chain(beyond.map(move |to| (Some(next), to)))
    })
}

fn oriented(from: EntityKey, to: EntityKey, direction: Direction) -> (EntityKey, EntityKey) {
    match direction {
        Direction::Downstream => (from, to),
        Direction::Upstream => (to, from),
    }
}

impl Walker<'_> {
    fn expand(&mut self, walk: &mut Walk, node: EntityKey) {
        let (snapshot, direction, deleted) = (self.snapshot, walk.direction, self.request.include_deleted);
        if self.request.include_processes && !snapshot.is_a(node, PROCESS) {
            for process in adjacent(snapshot, node, direction, deleted) {
                if self.connect(node, process, None, direction) && walk.reached.insert(process) {
                    self.reach_data_sets(walk, process);
                }
            }
        } else {
            self.reach_data_sets(walk, node);
        }
    }

    fn reach_data_sets(&mut self, walk: &mut Walk, from: EntityKey) {
        for (via, to) in hops(self.snapshot, from, walk.direction, self.request.include_deleted) {
            if self.connect(from, to, via, walk.direction) && walk.reached.insert(to) {
                walk.frontier.insert(to);
            }
        }
    }

    /// Whether there was room for the edge.
    fn connect(&mut self, from: EntityKey, to: EntityKey, via: Option<EntityKey>, direction: Direction) -> bool {
        let Lineage { nodes, edges, .. } = &mut self.found;
        let (edge, limit) = (oriented(from, to, direction), self.request.node_limit);
        let no_room_for_node = nodes.len() >= limit && !nodes.contains(&to);
        if no_room_for_node || (edges.len() >= limit * EDGES_PER_NODE && !edges.contains_key(&edge)) {
            return false;
        }
        nodes.insert(to);
        let processes = edges.entry(edge).or_default();
        processes.extend(via.filter(|process| !processes.contains(process)));
        true
    }

    fn note_cuts(&mut self, walk: &Walk) {
        let (snapshot, direction, deleted) = (self.snapshot, walk.direction, self.request.include_deleted);
        for &node in &walk.reached {
            let is_hidden = |to: &EntityKey| !self.found.edges.contains_key(&oriented(node, *to, direction));
            let hidden = match self.request.include_processes {
                true => adjacent(snapshot, node, direction, deleted).filter(is_hidden).count(),
                false => hops(snapshot, node, direction, deleted)
                    .map(|(_, to)| to)
                    .filter(is_hidden)
                    .collect::<Set<_>>()
                    .len(),
            };
            if hidden > 0 {
                let reason = if walk.frontier.contains(&node) { CutReason::Depth } else { CutReason::Limit };
                self.found.cuts.push(Cut { node, direction, hidden, reason });
            }
        }
    }
}
