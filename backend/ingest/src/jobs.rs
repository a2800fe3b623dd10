//! The imports that this server is running or has lately run.

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use gazetteer_catalog::Tenant;
use gazetteer_model::{Action, Caller, Error, ErrorCode, Fault, Guid, Result, excerpt};
use moka::sync::Cache;
use tokio::sync::{Semaphore, watch};

use crate::{Report, Stage, archive};

const AT_ONCE: usize = 4;
const REMEMBERED_FOR: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// Check and count, and write nothing.
    pub dry_run: bool,
    /// Take the good entities of a file that also has bad ones.
    pub skip_invalid: bool,
}

#[derive(Clone)]
pub struct Import {
    pub id: Guid,
    pub file_name: String,
    pub started_by: String,
    pub options: Options,
    report: watch::Receiver<Report>,
}

impl Import {
    pub fn report(&self) -> Report {
        self.report.borrow().clone()
    }

    pub async fn finished(&mut self) {
        // The sender goes only after its last report.
        drop(self.report.wait_for(Report::is_finished).await);
    }
}

pub struct Imports {
    known: Cache<Guid, Import>,
    turns: Arc<Semaphore>,
}

impl Default for Imports {
    fn default() -> Self {
        Self { known: Cache::builder().time_to_idle(REMEMBERED_FOR).build(), turns: Arc::new(Semaphore::new(AT_ONCE)) }
    }
}

impl Imports {
    /// It goes on by itself, whether or not anyone waits for it.
    pub fn start(
        &self,
        tenant: Arc<Tenant>,
        caller: Caller,
        file_name: &str,
        file: File,
        options: Options,
    ) -> Result<Import> {
        caller.may(Action::Edit)?;
        let busy =
            |_| Fault::new(ErrorCode::LimitExceeded, format!("{AT_ONCE} imports are running; wait for one to end"));
        let turn = self.turns.clone().try_acquire_owned().map_err(busy)?;
        let (progress, report) = watch::channel(Report::default());
        let file_name = excerpt(file_name);
        let import = Import {
            id: Guid::now_v7(),
            file_name: file_name.clone(),
            started_by: caller.name.clone(),
            options,
            report,
        };
        self.known.insert(import.id, import.clone());

        let job = archive::Job { tenant, caller, file_name: file_name.clone(), options, progress: progress.clone() };
        tokio::spawn(async move {
            let outcome =
                tokio::spawn(job.run(file)).await.unwrap_or_else(|panic| Err(Error::failed("the import", panic)));
            if let Err(error @ Error::Failed { .. }) = &outcome {
                tracing::error!(%error, file_name, "an import failed");
            }
            drop(turn);
            progress.send_modify(|report| {
                report.failure =
                    outcome.err().and_then(|error| error.into_faults().pop()).map(|fault| fault.about(&file_name));
                report.stage = if report.failure.is_some() { Stage::Failed } else { Stage::Done };
            });
        });
        Ok(import)
    }

    /// Only whoever started it, and administrators, see it.
    pub fn get(&self, caller: &Caller, id: Guid) -> Option<Import> {
        self.known.get(&id).filter(|import| import.started_by == caller.name || caller.may(Action::ManageUsers).is_ok())
    }
}
