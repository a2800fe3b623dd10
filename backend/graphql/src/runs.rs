//! An entity's runs and checks, and what other catalogs say of it.

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_model::{self as model, EntityKey, Fault, say};

use crate::context::RequestContext;
use crate::errors::Result;
use crate::figures::{ChecksOf, RunsOf};
use crate::limits;
use crate::scalars::time;
use crate::scope::Entity;

const RUNS: usize = 100;

/// How far a job's run has come.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::JobRunState")]
enum JobRunState {
    /// Its source has told of neither its start nor its end.
    Unknown,
    /// It has begun, and no end is known.
    Running,
    /// It ended well.
    Succeeded,
    /// It was left out, as when what it needs failed.
    Skipped,
    /// It was stopped.
    Aborted,
    /// It ended with an error.
    Failed,
}

/// One run of a job, as dbt or OpenLineage reported it.
#[derive(SimpleObject)]
struct JobRun {
    /// As its source calls it.
    run_id: ID,
    /// That of the run which started it.
    parent_run_id: Option<ID>,
    /// What ran. For dbt it is the data set that was built.
    job: Option<Entity>,
    /// How far it has come.
    state: JobRunState,
    /// Null if no start was reported.
    started_at: Option<DateTime<Utc>>,
    /// Null while it runs.
    ended_at: Option<DateTime<Utc>>,
    /// From its start to its end.
    seconds: Option<f64>,
    /// The start of its error's message. It is null for those from whom anything is hidden or masked.
    failure: Option<String>,
}

/// What a check last found.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::CheckState")]
enum CheckState {
    /// It is declared, and no result has come.
    NotRun,
    /// The data is as it should be.
    Passed,
    /// It is not, but the check only warns.
    Warned,
    /// It is not, or the check could not be made.
    Failed,
}

/// A test of a data set, with its latest result.
#[derive(SimpleObject)]
struct DataCheck {
    /// As its source calls it.
    name: String,
    /// What reported it, such as `dbt`.
    source: String,
    /// The name of the column that it tests.
    column: Option<String>,
    /// What it last found.
    state: CheckState,
    /// When.
    checked_at: Option<DateTime<Utc>>,
    /// In its source's words. It is null for those from whom anything is hidden or masked.
    message: Option<String>,
}

/// One of DataHub's aspects or OpenLineage's facets that the model has no place for.
#[derive(SimpleObject)]
struct ForeignAspect {
    /// `datahub` or `openlineage`.
    source: String,
    /// As its source calls it.
    name: String,
    /// As it came. It is a text that holds JSON, so that a number keeps all of its digits.
    json: String,
}

pub(crate) struct RunFields<'a>(pub &'a Entity);

impl RunFields<'_> {
    /// So many of each job, the latest first.
    async fn last_runs(&self, ctx: &Context<'_>, count: usize) -> Result<Vec<(EntityKey, model::JobRun)>> {
        let Entity { scope, row } = self.0;
        let wanted = scope.view().holders_of_runs(row.key).into_iter().map(|key| RunsOf(key, count));
        let found = ctx.request().figures(scope).load_many(wanted).await?;
        let all = found.into_iter().flat_map(|(of, runs)| runs.into_iter().map(move |run| (of.0, run)));
        let mut runs = Vec::from_iter(all.map(|(job, run)| (job, scope.view().screen_run(run))));
        runs.sort_by(|(_, a), (_, b)| (b.first_at, &b.id).cmp(&(a.first_at, &a.id)));
        Ok(runs)
    }

    async fn visible_checks(&self, ctx: &Context<'_>) -> Result<Vec<model::Check>> {
        let Entity { scope, row } = self.0;
        let checks = ctx.request().figures(scope).load_one(ChecksOf(row.key)).await?.unwrap_or_default();
        Ok(scope.view().screen_checks(row.key, checks))
    }
}

#[Object]
impl RunFields<'_> {
    /// A job's last runs, or those of the jobs that write a data set, the latest first. They are as of now, whatever
    /// `asOf` says.
    async fn runs(
        &self,
        ctx: &Context<'_>,
        #[graphql(default = 10, desc = "How many, at most 100.")] first: usize,
    ) -> Result<Vec<JobRun>> {
        if first > RUNS {
            return Err(Fault::over_limit(say!("the number of runs"), first, RUNS).into());
        }
        let mut shown = Vec::new();
        for (job, run) in self.last_runs(ctx, first).await?.into_iter().take(first) {
            shown.push(JobRun {
                job: self.0.scope.entity(Some(job)).await?,
                state: run.state.into(),
                started_at: run.started_at.map(time),
                ended_at: run.ended_at.map(time),
                seconds: run.started_at.zip(run.ended_at).map(|(start, end)| (end - start).max(0) as f64 / 1_000.0),
                failure: run.error,
                run_id: run.id.into(),
                parent_run_id: run.parent.map(ID),
            });
        }
        ctx.listed(shown)
    }

    /// The tests of a data set, the worst result first. They are as of now, whatever `asOf` says.
    async fn checks(&self, ctx: &Context<'_>) -> Result<Vec<DataCheck>> {
        let shown = |check: model::Check| DataCheck {
            name: check.name,
            source: check.source,
            column: check.column,
            state: check.state.into(),
            checked_at: check.at.map(time),
            message: check.message,
        };
        ctx.listed(self.visible_checks(ctx).await?.into_iter().map(shown))
    }

    /// Whether a check on it fails, or the last run of it or of a job that writes it failed.
    async fn is_failing(&self, ctx: &Context<'_>) -> Result<bool> {
        let (runs, checks) = tokio::join!(self.last_runs(ctx, 1), self.visible_checks(ctx));
        Ok(runs?.iter().any(|(_, run)| run.state == model::JobRunState::Failed)
            || checks?.iter().any(|check| check.state == model::CheckState::Failed))
    }

    /// What DataHub and OpenLineage say of it beyond the model. It is empty for those from whom anything is hidden or
    /// masked.
    async fn foreign_aspects(&self, ctx: &Context<'_>) -> Result<Vec<ForeignAspect>> {
        ctx.spend(limits::QUERY_COST)?;
        let mut shown = Vec::new();
        for aspect in ctx.request().services.feeds.foreign_aspects(self.0.scope.view(), self.0.row.key).await? {
            let json = aspect.value.to_string();
            ctx.priced(Some(json.as_str()))?;
            shown.push(ForeignAspect { source: aspect.source, name: aspect.name, json });
        }
        Ok(shown)
    }
}
