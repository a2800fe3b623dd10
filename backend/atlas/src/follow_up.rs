//! What follows a write by a client or a hook: column lineage, and the uses of data sets.

use std::collections::HashMap;

use gazetteer_activity::{Activity, Use};
use gazetteer_catalog::{Tenant, View};
use gazetteer_ingest::sql::derive_column_lineage;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::{INPUTS, OUTPUTS, PROCESS};
use gazetteer_model::{Author, EntityKey, Millis, Result};
use serde_json::Value;

/// Works out column lineage from the SQL that was written, and takes runs for uses of their jobs' data sets. The
/// write stands whatever comes of it, so only an error that may pass is returned.
pub async fn follow_up(
    tenant: &Tenant,
    activity: &Activity,
    view: &View,
    author: Author,
    written: &[EntityKey],
) -> Result<()> {
    let derived = derive_column_lineage(tenant, view.caller(), author, written).await;
    match record_runs(activity, &view.served(), written).await.and(derived) {
        Err(error) if crate::is_passing(&error) => return Err(error),
        Err(error) => tracing::warn!(%error, "a write's column lineage or runs were not recorded"),
        Ok(_) => {}
    }
    Ok(())
}

async fn record_runs(activity: &Activity, view: &View, written: &[EntityKey]) -> Result<()> {
    let snapshot = view.snapshot();
    let runs = Vec::from_iter(written.iter().copied().filter(|key| snapshot.role_of(*key) == Some(Role::Run)));
    let mut uses = HashMap::<EntityKey, Use>::new();
    for run in view.entities(&runs).await? {
        let time = |name: &str| run.values.get(name).and_then(Value::as_i64).filter(|time: &Millis| *time > 0);
        let (began, ended) = (time("startTime"), time("endTime").or(time("startTime")).or(Some(run.stamps.created_at)));
        let linked = snapshot.graph.edges(run.key).iter().filter(|edge| edge.live).map(|edge| edge.other);
        for job in linked.filter(|other| snapshot.is_a(*other, PROCESS)) {
            for output in snapshot.graph.neighbours(job, OUTPUTS) {
                let known = uses.entry(output).or_default();
                known.written_at = known.written_at.max(ended);
            }
            for input in snapshot.graph.neighbours(job, INPUTS) {
                let known = uses.entry(input).or_default();
                known.read_at = known.read_at.max(began.or(ended));
            }
        }
    }
    activity.record_uses(view.tenant(), uses).await
}
