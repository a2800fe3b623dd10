//! Follows a break downstream: by columns where lineage has them, and by whole tables where it does not.

use std::collections::{BTreeMap, BTreeSet};

use gazetteer_graph::Snapshot;
use gazetteer_model::EntityKey;
use gazetteer_model::types::well_known::{AUTHORITY_FOR, INFLUENCED_BY, INPUTS, OUTPUTS, SQL_QUERY};
use gazetteer_model::types::{Role, Way};

use super::{Change, ChangeKind};

#[derive(Debug, Clone)]
pub struct Affected {
    pub entity: EntityKey,
    /// Otherwise only a type changes, or a job on the way does not say which columns it reads.
    pub is_sure: bool,
    /// The jobs on the way from the change.
    pub distance: usize,
    /// The place of that change.
    pub cause: usize,
    /// What a job's SQL would fail with.
    pub failure: Option<String>,
}

/// Sorted so that the sure and near are followed first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Break {
    is_doubtful: bool,
    distance: usize,
    cause: usize,
    entity: EntityKey,
    /// A table of which only some columns break.
    is_partial: bool,
}

pub(super) struct Spread<'a> {
    snapshot: &'a Snapshot,
    /// Jobs that the change removes or rewrites.
    replaced: BTreeSet<EntityKey>,
    waiting: BTreeSet<Break>,
}

impl<'a> Spread<'a> {
    pub fn new(snapshot: &'a Snapshot, replaced: BTreeSet<EntityKey>) -> Self {
        Self { snapshot, replaced, waiting: BTreeSet::new() }
    }

    /// `failing` are jobs, each with its cause and its failure.
    pub fn of(mut self, changes: &[Change], failing: Vec<(EntityKey, usize, String)>) -> Vec<Affected> {
        let start = |entity, cause| Break { is_doubtful: false, distance: 0, cause, entity, is_partial: false };
        for (cause, change) in changes
            .iter()
            .enumerate()
            .filter(|(_, change)| ![ChangeKind::ColumnAdded, ChangeKind::Reordered].contains(&change.kind))
        {
            let gone = [change.entity].into_iter().chain(self.snapshot.all_columns(change.entity));
            self.waiting.extend(
                gone.map(|entity| Break { is_doubtful: change.kind == ChangeKind::Retyped, ..start(entity, cause) }),
            );
            if change.kind != ChangeKind::Retyped {
                let writers = Vec::from_iter(self.jobs(change.entity, OUTPUTS).map(|job| self.whole_job(job)));
                // A dropped table takes its own job along, and a view's query follows the view's new name.
                let fails = |job: &EntityKey| {
                    change.entity != change.table || (change.kind == ChangeKind::Renamed && !self.is_definition(*job))
                };
                let failing = Vec::from_iter(writers.into_iter().filter(fails));
                self.waiting.extend(failing.into_iter().map(|job| Break {
                    distance: 1,
                    is_partial: true,
                    ..start(job, cause)
                }));
            }
        }
        // A job that fails for a column is followed by that column, if lineage knows of it.
        let by_columns = BTreeSet::from_iter(
            self.waiting.iter().flat_map(|one| self.readers(one.entity)).map(|job| self.whole_job(job)),
        );
        let is_partial = |job: &EntityKey| {
            by_columns.contains(job)
                || self
                    .snapshot
                    .graph
                    .neighbours(*job, OUTPUTS)
                    .any(|table| changes.iter().any(|change| change.table == table))
        };
        let failed = Vec::from_iter(failing.iter().map(|(job, cause, _)| Break {
            distance: 1,
            is_partial: is_partial(job),
            ..start(*job, *cause)
        }));
        self.waiting.extend(failed);
        // A job that fails for one column writes none, and so leaves its table stale.
        let stopped = Vec::from_iter(
            self.waiting.iter().filter(|one| one.is_partial && !by_columns.contains(&one.entity)).copied(),
        );
        self.waiting.extend(stopped.into_iter().map(|job| Break { is_doubtful: true, is_partial: false, ..job }));

        let mut failures = BTreeMap::from_iter(failing.into_iter().map(|(job, _, failure)| (job, failure)));
        let (mut followed, mut listed, mut affected) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        while let Some(one) = self.waiting.pop_first() {
            if !followed.insert((one.entity, one.is_partial)) {
                continue;
            }
            self.follow(one);
            let is_shown = match self.snapshot.role_of(one.entity) {
                Some(Role::ColumnJob) => false,
                Some(Role::Job) => one.distance == 1,
                _ => one.distance > 0,
            };
            if is_shown && listed.insert(one.entity) {
                let Break { entity, distance, cause, .. } = one;
                affected.push(Affected {
                    entity,
                    is_sure: !one.is_doubtful,
                    distance,
                    cause,
                    failure: failures.remove(&entity),
                });
            }
        }
        affected
    }

    fn is_definition(&self, job: EntityKey) -> bool {
        self.snapshot.is_a(job, SQL_QUERY)
            && self
                .snapshot
                .graph
                .neighbours(job, OUTPUTS)
                .any(|table| self.snapshot.graph.neighbours(table, OUTPUTS.back()).count() == 1)
    }

    fn whole_job(&self, job: EntityKey) -> EntityKey {
        self.snapshot.parent(job).filter(|_| self.snapshot.role_of(job) == Some(Role::ColumnJob)).unwrap_or(job)
    }

    /// Those that lead to the entity by `way`, and will still run.
    fn jobs(&self, entity: EntityKey, way: Way) -> impl Iterator<Item = EntityKey> {
        let graph = &self.snapshot.graph;
        graph.neighbours(entity, way.back()).filter(move |job| {
            let outputs = graph.edges_along(*job, OUTPUTS).iter().filter(|edge| edge.live);
            let is_gone = |table: EntityKey| !graph.carries(table) || self.replaced.contains(&table);
            let fills_nothing = outputs.clone().next().is_some() && outputs.clone().all(|edge| is_gone(edge.other));
            let whole = self.whole_job(*job);
            !self.replaced.contains(&whole)
                && (way == OUTPUTS
                    || !(fills_nothing || (whole != *job && graph.neighbours(whole, OUTPUTS).all(is_gone))))
        })
    }

    fn readers(&self, entity: EntityKey) -> impl Iterator<Item = EntityKey> {
        self.jobs(entity, INPUTS).chain(self.jobs(entity, INFLUENCED_BY))
    }

    fn says_its_columns(&self, job: EntityKey) -> bool {
        let (snapshot, graph) = (self.snapshot, &self.snapshot.graph);
        let mut columns = graph.neighbours(job, OUTPUTS).flat_map(|table| snapshot.all_columns(table));
        graph.neighbours(job, INFLUENCED_BY).next().is_some() && graph.neighbours(job, OUTPUTS).next().is_none()
            || columns.any(|column| {
                graph.neighbours(column, OUTPUTS.back()).any(|by| [job, by].contains(&self.whole_job(by)))
            })
    }

    fn follow(&mut self, one: Break) {
        let (snapshot, graph) = (self.snapshot, &self.snapshot.graph);
        let (whole, next) = (|entity| Break { entity, is_partial: false, ..one }, one.distance + 1);
        let mut found = Vec::new();
        match snapshot.role_of(one.entity) {
            Some(Role::Job | Role::ColumnJob) if one.is_partial => {}
            Some(Role::Job | Role::ColumnJob) => {
                found.extend(graph.neighbours(one.entity, OUTPUTS).map(whole));
                found.push(Break { entity: self.whole_job(one.entity), is_partial: true, ..one });
            }
            role if one.is_partial => {
                // A dashboard shows all of a chart.
                let is_doubtful = one.is_doubtful || role != Some(Role::Chart);
                let readers = self.jobs(one.entity, INPUTS).filter(|job| !self.says_its_columns(*job));
                found.extend(readers.map(|job| Break { is_doubtful, distance: next, ..whole(job) }));
            }
            role => {
                found.extend(self.readers(one.entity).map(|job| Break { distance: next, ..whole(job) }));
                found.extend(
                    graph
                        .neighbours(one.entity, AUTHORITY_FOR)
                        .map(|metric| Break { distance: one.distance.max(1), ..whole(metric) }),
                );
                match role {
                    Some(Role::Column) => {
                        let table = snapshot
                            .ancestors(one.entity)
                            .into_iter()
                            .find(|outer| snapshot.role_of(*outer) != Some(Role::Column));
                        found.extend(table.map(|entity| Break { entity, is_partial: true, ..one }));
                    }
                    _ => {
                        let metrics = snapshot
                            .all_columns(one.entity)
                            .into_iter()
                            .flat_map(|column| graph.neighbours(column, AUTHORITY_FOR));
                        found.extend(metrics.map(|metric| Break { distance: one.distance.max(1), ..whole(metric) }));
                    }
                }
            }
        }
        self.waiting.extend(found);
    }
}
