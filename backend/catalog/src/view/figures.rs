//! What a view's caller sees of the runs, checks and statistics that are kept beside the log.

use gazetteer_graph::Masked;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::OUTPUTS;
use gazetteer_model::{Check, ColumnStatistics, EntityKey, JobRun};

use super::View;

/// The runs of a data set come from so many of the jobs that write it.
const WRITERS: usize = 100;

impl View {
    /// Those whose runs count as the entity's. dbt's runs are kept with the data set that they build.
    pub fn holders_of_runs(&self, entity: EntityKey) -> Vec<EntityKey> {
        let snapshot = self.snapshot();
        let writers = snapshot.graph.neighbours(entity, OUTPUTS.back());
        let jobs = writers.filter(|job| snapshot.role_of(*job) == Some(Role::Job)).take(WRITERS);
        let is_of_its_output = snapshot.type_of(entity).is_some_and(|found| found.name() == "generic_transformation");
        let built = snapshot.graph.neighbours(entity, OUTPUTS).filter(|_| is_of_its_output);
        jobs.chain(built).chain([entity]).collect()
    }

    /// An error's message may quote anything.
    pub fn screen_run(&self, run: JobRun) -> JobRun {
        JobRun { error: run.error.filter(|_| self.sees_everything()), ..run }
    }

    /// A check's name often holds its column's, so none is shown of a table that has hidden columns.
    pub fn screen_checks(&self, table: EntityKey, checks: Vec<Check>) -> Vec<Check> {
        if checks.is_empty() || self.unveiled().all_columns(table).into_iter().any(|column| self.hides(column)) {
            return Vec::new();
        }
        let shown = checks.into_iter().filter(|check| !check.reads_others || self.hidden().is_empty());
        shown.map(|check| Check { message: check.message.filter(|_| self.sees_everything()), ..check }).collect()
    }

    pub fn screen_statistics(&self, column: EntityKey, figures: ColumnStatistics) -> ColumnStatistics {
        match self.masks().on(column).any(|masked| *masked == Masked::Statistics) {
            true => ColumnStatistics { minimum: None, maximum: None, ..figures },
            false => figures,
        }
    }
}
