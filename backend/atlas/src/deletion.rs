//! What goes with an entity that a client or a hook deletes.

use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::OUTPUTS;
use gazetteer_model::{EntityKey, EntityRef, Operation};
use indexmap::IndexSet;

use crate::is_shown;

/// As in Atlas 2.5, a data set takes along each process that has no other live output, and that its column lineage.
pub fn deletion(snapshot: &Snapshot, roots: Vec<EntityKey>) -> Operation {
    let graph = &snapshot.graph;
    let mut doomed = IndexSet::<EntityKey>::from_iter(snapshot.with_owned(roots, |owned| graph.is_live(owned)));
    let is_plain_data_set = |key: &&EntityKey| {
        snapshot.type_of(**key).is_some_and(|found| found.definition.super_types.iter().any(|name| name == "DataSet"))
    };
    let makers = doomed.iter().filter(is_plain_data_set).flat_map(|key| graph.neighbours(*key, OUTPUTS.back()));
    let idle = Vec::from_iter(makers.filter(|job| {
        is_shown(snapshot, *job) && graph.neighbours(*job, OUTPUTS).all(|output| doomed.contains(&output))
    }));
    doomed.extend(idle);
    let column_lineage = |job: &EntityKey| {
        let ways = snapshot
            .type_of(*job)
            .and_then(|found| found.ends.get("columnLineages"))
            .into_iter()
            .flat_map(|end| &end.ways);
        Vec::from_iter(ways.flat_map(|way| graph.neighbours(*job, *way)))
    };
    doomed.extend(Vec::from_iter(doomed.iter().flat_map(column_lineage)));
    let is_taken_along = |key: &EntityKey| {
        graph
            .edges(*key)
            .iter()
            .any(|edge| edge.live && snapshot.types.owns(edge.way().back()) && doomed.contains(&edge.other))
    };
    let tops = doomed.iter().enumerate().filter(|(place, key)| *place == 0 || !is_taken_along(key));
    Operation::Delete(tops.map(|(_, key)| EntityRef::Key(*key).into()).collect())
}
