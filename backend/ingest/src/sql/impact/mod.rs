//! What scripts would break if they ran, and which tags they would carry to new places. Nothing is written.

mod changes;
mod spread;

use std::collections::{BTreeMap, BTreeSet};

use gazetteer_catalog::{Tenant, View, off_thread};
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::{INPUTS, OUTPUTS};
use gazetteer_model::{Batch, Door, EntityKey, MissingTargets, Result, TypeId, say};
use gazetteer_sql_lineage::Table;

pub use self::changes::{Change, ChangeKind};
pub use self::spread::Affected;
use self::spread::Spread;
use super::BATCH_WRITES;
use super::held::{Held, Holdings};
use super::job_code::JobCode;
use super::parsing;
use super::{Reading, origin};
use crate::plan::{Plan, Step};

pub struct Impact {
    pub changes: Vec<Change>,
    /// What surely breaks comes first, and then the nearest.
    pub affected: Vec<Affected>,
    pub exposures: Vec<Exposure>,
}

/// A tag that something would hold and does not now.
pub struct Exposure {
    pub tag: TypeId,
    /// None for what the scripts create.
    pub entity: Option<EntityKey>,
    pub new_name: Option<String>,
}

impl Impact {
    pub async fn of(tenant: &Tenant, view: &View, reading: &Reading, names_its_system: bool) -> Result<Self> {
        // Against a misspelt system, nothing would ever break.
        if names_its_system {
            reading.homes.require(&reading.home)?;
        }
        let plan = reading.plan(view, &[], false).await?;
        let altered = Vec::from_iter(
            reading.summary.tables.iter().filter_map(|table| Some((reading.held_as(&table.name)?, &**table))),
        );
        let mut changes = Vec::from_iter(reading.dropped().into_iter().map(Change::dropping));
        changes.extend(altered.iter().flat_map(|(held, table)| changes::between(reading, held, table)));

        let replaced = replaced_jobs(view, reading, &plan);
        let failing = failing_jobs(view, &altered, &changes, &replaced).await?;
        let (snapshot, all_changes) = (view.snapshot().clone(), changes.clone());
        let affected = off_thread(move || Ok(Spread::new(&snapshot, replaced).of(&all_changes, failing))).await?;
        Ok(Self { changes, affected, exposures: exposures(tenant, view, &plan).await? })
    }
}

/// The jobs that the scripts take the place of: their own, and a table's only one if they fill that table.
fn replaced_jobs(view: &View, reading: &Reading, plan: &Plan) -> BTreeSet<EntityKey> {
    let graph = &view.snapshot().graph;
    let filled = reading.summary.loads.iter().filter_map(|load| load.target.as_ref());
    let views = reading
        .summary
        .created
        .keys()
        .filter(|name| reading.held_as(name).is_some_and(|held| held.table.definition.is_some()));
    let mut replaced = &plan.restated | &plan.deletes;
    for name in filled.chain(views) {
        let writers = Vec::from_iter(
            reading.table_entity(name).into_iter().flat_map(|table| graph.neighbours(table.key, OUTPUTS.back())),
        );
        let is_remade = reading.summary.created.contains_key(name)
            && reading.held_as(name).is_some_and(|held| held.table.definition.is_some());
        replaced.extend(
            writers
                .iter()
                .filter(|job| (is_remade || writers.len() == 1) && graph.neighbours(**job, OUTPUTS).count() == 1),
        );
    }
    // A rewrite that is not understood may be just as broken.
    let doubtful = reading
        .summary
        .loads
        .iter()
        .filter_map(|load| reading.table_entity(load.target.as_ref()?))
        .filter(|table| reading.is_in_doubt(table));
    &replaced - &doubtful.flat_map(|table| graph.neighbours(table.key, OUTPUTS.back())).collect()
}

/// Reads the SQL of the jobs around each changed table again, as that table would be. This finds what lineage does not
/// show: a column that only filters, a name that becomes ambiguous, values that no longer match by place.
async fn failing_jobs(
    view: &View,
    altered: &[(&Held, &Table)],
    changes: &[Change],
    replaced: &BTreeSet<EntityKey>,
) -> Result<Vec<(EntityKey, usize, String)>> {
    let graph = &view.snapshot().graph;
    let causes = BTreeMap::from_iter(changes.iter().enumerate().rev().map(|(place, change)| (change.table, place)));
    let future = altered.iter().filter(|(held, _)| causes.contains_key(&held.entity.key));
    let future = BTreeMap::from_iter(future.map(|(held, table)| (held.entity.key, table.columns.clone())));
    let around = future
        .keys()
        .flat_map(|table| [INPUTS, OUTPUTS].into_iter().flat_map(|way| graph.neighbours(*table, way.back())));
    let codes = JobCode::read(view, around.filter(|job| !replaced.contains(job)).collect()).await?;
    let reordered = BTreeSet::from_iter(
        changes.iter().filter(|change| change.kind == ChangeKind::Reordered).map(|change| change.table),
    );
    parsing(move || {
        let failing = |code: JobCode| {
            let (dialect, mut tables) = (code.dialect(), code.tables.clone());
            let before = code.analyse(dialect, &Holdings::by_endings(&tables)).problems;
            for held in &mut tables {
                future.get(&held.entity.key).into_iter().for_each(|columns| held.table.columns.clone_from(columns));
            }
            let after = code.analyse(dialect, &Holdings::by_endings(&tables)).problems;
            let is_shuffled = || {
                let sources = |tables: &[Held]| {
                    let columns = code
                        .flows(dialect, &Holdings::by_endings(tables))
                        .into_iter()
                        .flat_map(|(_, flow)| flow.columns);
                    BTreeSet::from_iter(columns.map(|column| (column.column, column.direct)))
                };
                tables.iter().any(|held| reordered.contains(&held.entity.key))
                    && sources(&code.tables) != sources(&tables)
            };
            let problem = after.into_iter().find(|problem| !before.contains(problem)).map(|problem| problem.message);
            let failure =
                problem.or_else(|| is_shuffled().then(|| say!("its values would go to other columns").into()))?;
            let cause = tables.iter().find_map(|held| causes.get(&held.entity.key))?;
            Some((code.job.key, *cause, failure))
        };
        Ok(codes.into_iter().filter_map(failing).collect())
    })
    .await
}

async fn exposures(tenant: &Tenant, view: &View, plan: &Plan) -> Result<Vec<Exposure>> {
    // A rehearsal writes nothing, so whoever may read may have one.
    let caller = view.caller().excused();
    let mut exposures = Vec::new();
    for Step { operations, subjects, .. } in plan.steps(BATCH_WRITES) {
        let batch = Batch::new(caller.author(Door::Import, None), origin(), operations);
        let receipt = tenant.rehearse(&caller, Batch { missing_targets: MissingTargets::Skip, ..batch }).await?;
        let names =
            BTreeMap::from_iter(receipt.written.iter().rev().map(|written| written.key).zip(subjects.iter().rev()));
        let is_data = |key: &EntityKey| !matches!(receipt.snapshot.role_of(*key), Some(Role::Job | Role::ColumnJob));
        for moved in &receipt.moves {
            exposures.extend(moved.gained.iter().map(EntityKey).filter(is_data).map(|key| {
                let entity = Some(key).filter(|key| view.snapshot().graph.is_live(*key));
                let new_name = names.get(&key).filter(|_| entity.is_none()).map(|placed| placed.qualified_name.clone());
                Exposure { tag: moved.tag, entity, new_name }
            }));
        }
    }
    Ok(exposures)
}
