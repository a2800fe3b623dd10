//! Finds the entities that a policy selects, and what goes with them.

use std::cell::Cell;
use std::collections::BTreeSet;

use gazetteer_graph::{Assignment, Edge, Snapshot};
use gazetteer_model::types::well_known::{ASSIGNED_ENTITIES, INFLUENCED_BY, INPUTS, OUTPUTS, PROCESS, SUBDOMAINS};
use gazetteer_model::types::{Role, Side, Type, Way};
use gazetteer_model::{EntityKey, Millis, Selection};
use roaring::{MultiOps, RoaringBitmap};
use rustc_hash::FxHashSet;

/// From a job to the data that it touches.
const TOUCHES: [Way; 3] = [INPUTS, OUTPUTS, INFLUENCED_BY];

/// Deleted entities count throughout, since they can still be read.
pub(crate) struct Selector<'a> {
    pub snapshot: &'a Snapshot,
    now: Millis,
    /// From a container to what lies in it, and from an owner to what it owns.
    inward: FxHashSet<Way>,
    /// When a tag that was looked at next begins or ceases to be valid.
    pub good_until: Cell<Millis>,
}

pub(crate) fn keys(set: &RoaringBitmap) -> impl Iterator<Item = EntityKey> {
    set.iter().map(EntityKey)
}

impl<'a> Selector<'a> {
    pub fn new(snapshot: &'a Snapshot, now: Millis) -> Self {
        let types = &snapshot.types;
        let to_children =
            snapshot.graph.by_type().iter().flat_map(|(id, _)| &types[*id].presentation.parent).map(|way| way.back());
        let all_ways = types.link_types().flat_map(|link| Side::BOTH.map(|side| Way { link_type: link.id, side }));
        let inward = to_children.chain(all_ways.filter(|way| types.owns(*way))).collect();
        Self { snapshot, now, inward, good_until: Cell::new(Millis::MAX) }
    }

    pub fn select(&self, selection: &Selection) -> RoaringBitmap {
        let Selection { types, tags, containers, domains, owners, terms } = selection;
        let subdomains = || self.snapshot.all_along(domains.iter().copied(), SUBDOMAINS);
        let criteria = [
            (!tags.is_empty()).then(|| self.with_contents(self.holders(tags))),
            (!containers.is_empty()).then(|| self.with_contents(containers.iter().map(|key| key.0).collect())),
            (!domains.is_empty()).then(|| self.assigned(Assignment::Domain, subdomains())),
            (!owners.is_empty()).then(|| self.assigned(Assignment::Owners, owners.iter().copied())),
            (!terms.is_empty()).then(|| self.with_contents(self.linked(terms.iter().copied(), ASSIGNED_ENTITIES))),
        ];
        let of_types =
            (!types.is_empty()).then(|| self.named(types).map(|named| self.snapshot.instances(named)).union());
        match (criteria.into_iter().flatten().reduce(|a, b| a & b), of_types) {
            (None, None) => self.snapshot.graph.all(),
            (Some(met), None) => met,
            (None, Some(of_types)) => self.with_contents(of_types),
            // A type has many more entities than the other criteria leave.
            (Some(met), Some(of_types)) => {
                let around = self.with_containers(met.clone());
                met & self.spread(of_types & &around, |edge| {
                    self.inward.contains(&edge.way()) && around.contains(edge.other.0)
                })
            }
        }
    }

    fn named<'s>(&'s self, names: &'s BTreeSet<String>) -> impl Iterator<Item = &'s Type> {
        names.iter().filter_map(|name| self.snapshot.types.by_name(name))
    }

    fn holders(&self, tags: &BTreeSet<String>) -> RoaringBitmap {
        let (graph, mut holders) = (&self.snapshot.graph, RoaringBitmap::new());
        for tag in self.named(tags).flat_map(|named| &named.family) {
            holders |= graph.last_tags().get(tag);
            for (flow, direct, propagated) in graph.tags().flows_of(*tag) {
                let turns = flow.options.validity.iter().flat_map(|period| [period.start, period.end]).flatten();
                self.good_until.set(turns.filter(|time| *time > self.now).fold(self.good_until.get(), Millis::min));
                if flow.options.is_valid_at(self.now) {
                    holders |= propagated | direct;
                }
            }
        }
        holders
    }

    pub fn linked(&self, from: impl IntoIterator<Item = EntityKey>, way: Way) -> RoaringBitmap {
        from.into_iter()
            .flat_map(|key| self.snapshot.graph.edges_along(key, way))
            .filter(|edge| edge.live)
            .map(|edge| edge.other.0)
            .collect()
    }

    /// A container passes it down to whatever has none of its own.
    fn assigned(&self, assignment: Assignment, groups: impl IntoIterator<Item = EntityKey>) -> RoaringBitmap {
        self.spread(self.linked(groups, assignment.way().back()), |edge| {
            self.inward.contains(&edge.way()) && !assignment.is_on(self.snapshot, edge.other)
        })
    }

    fn spread(&self, mut found: RoaringBitmap, follows: impl Fn(&Edge) -> bool) -> RoaringBitmap {
        let mut level = found.clone();
        while !level.is_empty() {
            let edges = keys(&level).flat_map(|key| self.snapshot.graph.edges(key));
            level = gathered(edges.filter(|edge| edge.live && follows(edge)).map(|edge| edge.other.0)) - &found;
            found |= &level;
        }
        found
    }

    pub fn with_contents(&self, roots: RoaringBitmap) -> RoaringBitmap {
        self.spread(roots, |edge| self.inward.contains(&edge.way()))
    }

    /// The tables in the databases and schemas that these lie in.
    pub fn tables_beside(&self, entities: RoaringBitmap) -> RoaringBitmap {
        let holders = self.with_containers(entities)
            & self.snapshot.with_role(|role| matches!(role, Role::Database | Role::Schema));
        let columns = self.snapshot.with_role(|role| role == Role::Column);
        self.spread(holders, |edge| self.inward.contains(&edge.way()) && !columns.contains(edge.other.0))
    }

    pub fn with_containers(&self, roots: RoaringBitmap) -> RoaringBitmap {
        self.spread(roots, |edge| self.inward.contains(&edge.way().back()))
    }

    /// With their runs and column jobs. Links that have ended count, because a job's history still names their data.
    pub fn jobs_touching(&self, data: &RoaringBitmap) -> RoaringBitmap {
        let (graph, jobs) = (&self.snapshot.graph, self.snapshot.instances(&self.snapshot.types[PROCESS]));
        let along = |key: EntityKey, ways: [Way; 3]| {
            ways.into_iter().flat_map(move |way| graph.edges_along(key, way)).map(|edge| edge.other.0)
        };
        self.with_contents(match data.len() < jobs.len() {
            true => gathered(keys(data).flat_map(|key| along(key, TOUCHES.map(Way::back)))),
            false => jobs.iter().filter(|job| along(EntityKey(*job), TOUCHES).any(|key| data.contains(key))).collect(),
        })
    }

    /// All that is hidden when these are.
    pub fn hidden_with(&self, selected: RoaringBitmap) -> RoaringBitmap {
        let hidden = self.with_contents(selected);
        self.jobs_touching(&hidden) | hidden
    }
}

/// Sorting first is several times quicker than inserting in any order.
fn gathered(keys: impl Iterator<Item = u32>) -> RoaringBitmap {
    let mut keys = Vec::from_iter(keys);
    keys.sort_unstable();
    keys.dedup();
    RoaringBitmap::from_sorted_iter(keys).expect("they are sorted, and each is there once")
}
