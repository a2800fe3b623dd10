//! How a column gets its values: one hop of lineage, with the expressions and filters on the way.

use gazetteer_catalog::View;
use gazetteer_model::types::well_known::{INFLUENCED_BY, INPUTS, OUTPUTS, SCRIPT_QUERIES, SQL_COLUMN_JOB, SQL_QUERY};
use gazetteer_model::{Entity, EntityKey, Result};

use super::held::{Holdings, rows};
use super::job_code::JobCode;
use super::{Clause, parsing};

pub struct Derivation {
    pub job: Option<EntityKey>,
    pub expression: Option<String>,
    pub steps: Vec<Clause>,
    pub filters: Vec<Clause>,
    pub sources: Vec<EntityKey>,
    pub influences: Vec<EntityKey>,
    /// Lines count in this script, and without one in the job's code.
    pub file: Option<String>,
    pub line: Option<u64>,
}

/// One for each job that fills the column.
pub async fn derivations(view: &View, column: EntityKey) -> Result<Vec<Derivation>> {
    let snapshot = view.snapshot().clone();
    let along = |from: EntityKey, way| Vec::from_iter(snapshot.graph.neighbours(from, way));
    let column_jobs = along(column, OUTPUTS.back());
    let jobs = Vec::from_iter(column_jobs.iter().filter_map(|column_job| snapshot.parent(*column_job)));
    let scripts = Vec::from_iter(jobs.iter().flat_map(|job| along(*job, SCRIPT_QUERIES.back())));
    let rows = rows(view, [&column_jobs[..], &jobs, &scripts].concat()).await?;
    let stored = |column_job: &Entity| {
        let job = snapshot.parent(column_job.key).and_then(|job| rows.get(&job));
        let script = job.and_then(|job| rows.get(along(job.key, SCRIPT_QUERIES.back()).first()?));
        let steps = if snapshot.is_a(column_job.key, SQL_COLUMN_JOB) {
            Clause::stored(column_job, "steps")
        } else {
            Vec::new()
        };
        let query = job.filter(|job| snapshot.is_a(job.key, SQL_QUERY));
        Derivation {
            job: job.map(|job| job.key),
            expression: column_job.code(&snapshot.types[column_job.type_id]).map(str::to_owned),
            filters: query.map(|query| Clause::stored(query, "filters")).unwrap_or_default(),
            sources: along(column_job.key, INPUTS),
            influences: along(column_job.key, INFLUENCED_BY),
            file: script.and_then(|script| script.text("path")).map(str::to_owned),
            line: steps.first().map(|step| step.line).or_else(|| query?.values.get("line")?.as_u64()),
            steps,
        }
    };
    let mut derivations = Vec::from_iter(column_jobs.iter().filter_map(|key| rows.get(key)).map(stored));

    // Other sources state no filters, so those are read from their SQL now.
    let codes = JobCode::read(view, jobs.into_iter().filter(|job| !snapshot.is_a(*job, SQL_QUERY)).collect()).await?;
    parsing(move || {
        for code in codes {
            let flows = code.flows(code.dialect(), &Holdings::by_endings(&code.tables));
            let Some((held, flow)) = flows.iter().find(|(held, _)| held.columns.iter().any(|own| own.key == column))
            else {
                continue;
            };
            let own = flow.columns.iter().find(|own| held.column(&own.column).is_some_and(|own| own.key == column));
            for derivation in derivations.iter_mut().filter(|derivation| derivation.job == Some(code.job.key)) {
                derivation.filters = Clause::filters_of(flow);
                derivation.steps = own.map(Clause::steps_of).unwrap_or_default();
                derivation.line = derivation.steps.first().map(|step| step.line);
            }
        }
        Ok(derivations)
    })
    .await
}
