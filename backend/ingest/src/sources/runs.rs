//! The runs of sources: asking for one, cancelling it, and what it reports.

use gazetteer_model::{Caller, Error, ErrorCode, Fault, Guid, Millis, Result, SchemaChange, TenantId, now, say};
use gazetteer_sources::Holding;
use gazetteer_store::{RunRow, RunState, SourceRow};
use serde::{Deserialize, Serialize};

use super::{Source, Sources};
use crate::Report;
use crate::crawl::type_name;

pub const KEPT_RUNS: usize = 100;

/// It is stored as JSON.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RunReport {
    pub progress: f64,
    pub tables: u64,
    pub created: u64,
    pub updated: u64,
    pub unchanged: u64,
    pub removed: u64,
    /// Each schema that could not be listed, and why.
    pub problems: Vec<(String, String)>,
    pub warnings: Vec<String>,
    pub failure: Option<String>,
    pub changes: Vec<SchemaChange>,
    pub change_count: u64,
}

impl From<&Report> for RunReport {
    fn from(report: &Report) -> Self {
        Self {
            progress: report.progress,
            tables: [Holding::Tables, Holding::Topics, Holding::Files]
                .into_iter()
                .filter_map(|holds| report.counts.by_type.get(type_name(holds)))
                .sum(),
            created: report.counts.created,
            updated: report.counts.updated,
            unchanged: report.counts.unchanged,
            removed: report.counts.removed,
            problems: report.problems.iter().map(|problem| (problem.place.clone(), problem.message.clone())).collect(),
            warnings: report.warnings.keys().cloned().collect(),
            failure: report.failure.as_ref().map(|fault| fault.message.clone()),
            changes: report.schema_changes.clone(),
            change_count: report.schema_change_count,
        }
    }
}

pub struct Run {
    pub row: RunRow,
    pub report: RunReport,
}

pub(super) fn waiting(source: &SourceRow, due_at: Millis) -> RunRow {
    RunRow {
        tenant: source.tenant,
        id: Guid::now_v7(),
        source: source.id,
        due_at,
        attempt: 1,
        started_by: None,
        allow_deletes: false,
        state: RunState::Waiting,
        claims: 0,
        started_at: None,
        ended_at: None,
        report: String::new(),
    }
}

impl Sources {
    /// Latest first.
    pub async fn runs(&self, source: &Source, most: usize) -> Result<Vec<Run>> {
        let run = |row: RunRow| {
            Ok(Run {
                report: serde_json::from_str(&row.report).map_err(|cause| Error::failed("reading a run", cause))?,
                row,
            })
        };
        self.store.runs(source.row.tenant, source.row.id, most as i64).await?.into_iter().map(run).collect()
    }

    /// It takes the place of a run that is waiting to try again.
    pub async fn run_now(&self, tenant: TenantId, caller: &Caller, id: Guid, allow_deletes: bool) -> Result<Source> {
        let source = self.require(tenant, caller, id).await?;
        self.store.cancel_run(tenant, id, now(), true).await?;
        let run = RunRow { started_by: Some(caller.name.clone()), allow_deletes, ..waiting(&source.row, now()) };
        if !self.store.add_run(&run, KEPT_RUNS as i64).await? {
            return Err(Fault::new(
                ErrorCode::WrongStatus,
                say!("it is running; wait for that run to end, or cancel it"),
            )
            .into());
        }
        self.wake.notify_one();
        Ok(source)
    }

    /// What the run has written stays.
    pub async fn cancel(&self, tenant: TenantId, caller: &Caller, id: Guid) -> Result<Source> {
        let source = self.require(tenant, caller, id).await?;
        if !self.store.cancel_run(tenant, id, now(), false).await? {
            return Err(Fault::new(ErrorCode::WrongStatus, say!("it has no run that is waiting or running")).into());
        }
        Ok(source)
    }
}
