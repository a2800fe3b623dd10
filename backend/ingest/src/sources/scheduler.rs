//! Starts the runs that are due. Every server does so, and the database decides which one gets each.

use std::sync::Arc;
use std::time::Duration;

use gazetteer_activity::Activity;
use gazetteer_model::{Caller, Error, ErrorCode, Fault, Millis, Result, now, say};
use gazetteer_sources::{Listing, Scope};
use gazetteer_store::{RunRow, RunState};
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::runs::{KEPT_RUNS, RunReport, waiting};
use super::{Source, Sources};
use crate::jobs::Job;
use crate::{Options, Report, Stage};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A run whose server is silent for so long goes to another.
const LEASE: Millis = 15_000;
const AT_ONCE: usize = 2;
/// Before the second attempt, the third and the last.
const BACK_OFF: [Millis; 3] = [60_000, 5 * 60_000, 25 * 60_000];
/// A run that keeps killing its server must not do so for ever.
const CLAIMS: u32 = 3;

impl Sources {
    /// It never ends. Dropping it stops this server's runs, which are taken up again when their leases end.
    pub async fn keep_crawling(self: Arc<Self>) {
        let mut running = JoinSet::new();
        loop {
            while running.try_join_next().is_some() {}
            if let Err(error) = self.start_due(&mut running).await {
                tracing::warn!(%error, "the sources that are due could not be looked up");
            }
            drop(tokio::time::timeout(LOOK_EVERY, self.wake.notified()).await);
        }
    }

    async fn start_due(self: &Arc<Self>, running: &mut JoinSet<()>) -> Result<()> {
        // However many times have passed while no server ran, one run makes up for them.
        for row in self.store.due_sources(now()).await? {
            let Source { row, definition } = row.try_into()?;
            self.store.add_run(&waiting(&row, row.next_at.unwrap_or_default()), KEPT_RUNS as i64).await?;
            self.store
                .advance_source(&row, definition.schedule.and_then(|schedule| schedule.next_after(now()).ok()))
                .await?;
        }
        for run in self.store.due_runs(now()).await? {
            if running.len() < AT_ONCE && self.store.claim_run(&run, now(), now() + LEASE).await? {
                let (sources, run) = (self.clone(), RunRow { state: RunState::Running, claims: run.claims + 1, ..run });
                running.spawn(async move {
                    if let Err(error) = sources.carry_out(run).await {
                        tracing::warn!(%error, "a run could not be recorded, and will be taken up again");
                    }
                });
            }
        }
        Ok(())
    }

    async fn carry_out(&self, mut run: RunRow) -> Result<()> {
        let Some(source) = self.store.source(run.tenant, run.source).await?.map(Source::try_from).transpose()? else {
            return Ok(());
        };
        let (progress, report) = watch::channel(Report::default());
        let job = Job {
            tenant: self.catalog.tenant(run.tenant).await?,
            activity: Activity::new(self.store.clone()),
            caller: Caller { name: run.started_by.clone().unwrap_or(Caller::server().name), ..Caller::server() },
            file_name: source.row.name.clone(),
            options: Options { allow_deletes: run.allow_deletes, ..Options::default() },
            progress,
        };
        let stored = || serde_json::to_string(&RunReport::from(&*report.borrow())).expect("it has only text keys");
        let holding = async {
            loop {
                tokio::time::sleep(LOOK_EVERY).await;
                // A database that is away for a moment does not end the run.
                if let Ok(false) =
                    self.store.update_run(&RunRow { report: stored(), ..run.clone() }, now() + LEASE).await
                {
                    return;
                }
            }
        };
        let failure = tokio::select! {
            failure = source.definition.language.speak(async { self.crawl(&source, &job, run.claims).await.err().map(told) }) => failure,
            () = holding => return job.tenant.settle().await,
        };

        let got_to_write = report.borrow().stage == Stage::Writing;
        run.state = match &failure {
            None => RunState::Done,
            Some(fault) if fault.code == ErrorCode::ConfirmationNeeded => RunState::NeedsConfirmation,
            Some(_) if got_to_write && report.borrow().invalid > 0 => RunState::PartlyFailed,
            Some(_) => RunState::Failed,
        };
        // A wrong password is not tried again, which might lock the account.
        let may_pass =
            run.state == RunState::Failed && failure.as_ref().is_some_and(|fault| fault.code == ErrorCode::Unavailable);
        job.progress.send_modify(|report| report.failure = failure);
        (run.ended_at, run.report) = (Some(now()), stored());
        if self.store.update_run(&run, 0).await?
            && let Some(wait) = BACK_OFF.get(run.attempt as usize - 1).filter(|_| may_pass)
        {
            let again =
                RunRow { attempt: run.attempt + 1, started_by: run.started_by, ..waiting(&source.row, now() + wait) };
            self.store.add_run(&again, KEPT_RUNS as i64).await?;
        }
        Ok(())
    }

    async fn crawl(&self, source: &Source, job: &Job, claims: u32) -> Result<()> {
        if claims > CLAIMS {
            return Err(Fault::new(
                ErrorCode::Internal,
                say!("the server stopped {CLAIMS} times during this run; see its log"),
            )
            .into());
        }
        let scope = Scope::Schemas { names: source.definition.schemas.clone(), profile: source.definition.profile };
        let listing = gazetteer_sources::list(&self.address_of(source)?, &scope).await?;
        job.take_listing(&Listing { system: source.row.name.clone(), ..listing }).await
    }
}

fn told(error: Error) -> Fault {
    if matches!(error, Error::Failed { .. }) {
        tracing::error!(%error, "a crawl failed");
    }
    error.into_faults().swap_remove(0)
}
