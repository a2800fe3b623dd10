//! A staging table is dropped every night, and lineage and tags should not break until it is back. So a dropped one
//! goes on carrying them, with its columns and the jobs that were deleted with it.

use std::collections::HashMap;
use std::sync::Arc;

use gazetteer_catalog::Pending;
use gazetteer_graph::Snapshot;
use gazetteer_graph::lineage::{Direction, adjacent};
use gazetteer_model::types::well_known::PROCESS;
use gazetteer_model::{Entity, EntityKey, Name, QUALIFIED_NAME, Result};
use indexmap::IndexSet;

pub(crate) async fn mark(
    batch: &mut Pending<'_, '_>,
    mut dropped: Vec<Arc<Entity>>,
    is_staging: impl Fn(&Snapshot, &Entity) -> bool,
) -> Result<()> {
    let snapshot = batch.snapshot().clone();
    let is_staging = |table: &Entity| is_staging(&snapshot, table);
    dropped.retain(|table| !snapshot.is_a(table.key, PROCESS) && (table.carrying || is_staging(table)));
    if dropped.is_empty() {
        return Ok(());
    }

    // Only the last bearer of a name carries, or each night would add a table to the lineage.
    let names =
        dropped.iter().filter_map(|table| Some(Name::unique(QUALIFIED_NAME, table.values.get(QUALIFIED_NAME)?)));
    let mut earlier = batch.past_holders(names.collect()).await?;
    earlier.retain(|key| snapshot.graph.carrying().contains(key.0));
    dropped.extend(batch.entities(&earlier).await?);
    dropped.sort_unstable_by_key(|table| (table.deleted_at, table.key));
    dropped.dedup_by_key(|table| table.key);
    let last: HashMap<_, _> =
        dropped.iter().map(|table| ((table.type_id, table.qualified_name()), table.key)).collect();

    let is_deleted = |key: EntityKey| snapshot.graph.deleted().contains(key.0);
    let neighbours = |key: EntityKey| {
        [Direction::Upstream, Direction::Downstream].into_iter().flat_map({
            let snapshot = &snapshot;
            move |direction| adjacent(snapshot, key, direction, true)
        })
    };
    let mut jobs = IndexSet::new();
    for table in &dropped {
        let carries = is_staging(table)
            && (table.qualified_name().is_none() || last[&(table.type_id, table.qualified_name())] == table.key);
        for part in batch.entities(&snapshot.with_owned([table.key], is_deleted)).await? {
            batch.set_carrying(part.key, carries && part.deleted_at == table.deleted_at);
            jobs.extend(neighbours(part.key).filter(|job| is_deleted(*job)));
        }
    }
    for job in batch.entities(&Vec::from_iter(jobs)).await? {
        let carriers: Vec<EntityKey> =
            neighbours(job.key).filter(|key| batch.snapshot().graph.carrying().contains(key.0)).collect();
        let went_with_one = batch.entities(&carriers).await?.iter().any(|carrier| carrier.deleted_at == job.deleted_at);
        batch.set_carrying(job.key, went_with_one);
    }
    Ok(())
}
