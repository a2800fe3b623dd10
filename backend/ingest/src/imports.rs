//! Starts imports, and says how they stand. That is kept in the database, so any server can be asked.

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use gazetteer_activity::Activity;
use gazetteer_catalog::Tenant;
use gazetteer_model::{
    Action, Caller, DAY, Error, ErrorCode, Fault, Guid, Language, Millis, Purpose, Result, TenantId, now, say,
};
use gazetteer_store::{ImportRow, Store};
use moka::sync::Cache;
use tokio::sync::{Semaphore, watch};

use crate::jobs::{Job, sheet_format};
use crate::{Feeds, Options, Report, Stage};

const AT_ONCE: usize = 4;
const NAME_BYTES: usize = 255;
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// One that is silent for so long has gone with its server.
const LOST_AFTER: Millis = 60_000;
const REMEMBERED_FOR: Millis = DAY;

#[derive(Clone)]
pub struct Import {
    pub id: Guid,
    pub file_name: String,
    pub started_by: String,
    pub dry_run: bool,
    tenant: TenantId,
    report: watch::Sender<Report>,
    is_here: bool,
}

impl Import {
    fn is_seen_by(&self, caller: &Caller) -> bool {
        self.tenant == caller.tenant && (self.started_by == caller.name || caller.administers().is_ok())
    }

    pub fn report(&self) -> Report {
        self.report.borrow().clone()
    }

    /// For one that this server runs.
    pub async fn finished(&mut self) {
        drop(self.report.subscribe().wait_for(Report::is_finished).await);
    }

    /// False once it has begun to write, and on another server than its own.
    pub fn abort(&self) -> bool {
        self.report.send_if_modified(|report| {
            report.is_aborted |= self.is_here && report.stage == Stage::Checking;
            report.is_aborted
        })
    }

    fn row(&self, report: &Report) -> ImportRow {
        let Self { id, file_name, started_by, dry_run, .. } = self.clone();
        let report = serde_json::to_string(report).expect("it has only text keys");
        ImportRow { id, file_name, started_by, dry_run, heard_at: now(), report }
    }

    fn of_row(tenant: TenantId, row: ImportRow, lost_before: Millis) -> Result<Self> {
        let ImportRow { id, file_name, started_by, dry_run, heard_at, report } = row;
        let mut report: Report =
            serde_json::from_str(&report).map_err(|cause| Error::failed("reading an import", cause))?;
        if !report.is_finished() && heard_at < lost_before {
            let message =
                say!("its server stopped before it ended; import the file again, which adds only what is missing");
            (report.stage, report.failure) =
                (Stage::Failed, Some(Fault::new(ErrorCode::Unavailable, message).about(&file_name)));
        }
        Ok(Self { id, file_name, started_by, dry_run, tenant, report: watch::Sender::new(report), is_here: false })
    }
}

#[derive(Clone)]
pub struct Imports {
    store: Store,
    feeds: Feeds,
    /// Those that run here, or whose end the database has not taken.
    unsaved: Cache<Guid, Import>,
    turns: Arc<Semaphore>,
    started_at: Millis,
}

impl Imports {
    pub fn new(store: Store, feeds: Feeds) -> Self {
        let unsaved = Cache::builder().time_to_idle(Duration::from_millis(REMEMBERED_FOR as u64)).build();
        Self { store, feeds, unsaved, turns: Arc::new(Semaphore::new(AT_ONCE)), started_at: now() }
    }

    /// It goes on by itself, whether or not anyone waits for it.
    pub async fn start(
        &self,
        tenant: Arc<Tenant>,
        caller: Caller,
        file_name: &str,
        file: File,
        options: Options,
    ) -> Result<Import> {
        // A sheet is people's work, and its preview shows what the catalog has.
        let caller = if sheet_format(file_name).is_some() { caller } else { caller.with_purpose(Purpose::Ingest) };
        let needed: &[Action] =
            if caller.purpose == Purpose::Ingest { &[Action::Ingest] } else { &[Action::Edit, Action::ManageGlossary] };
        tenant.may_any(&caller, needed).await?;
        let busy = |_| Fault::new(ErrorCode::LimitExceeded, say!("{AT_ONCE} imports are running; wait for one to end"));
        let turn = self.turns.clone().try_acquire_owned().map_err(busy)?;
        // Its end says what it is.
        let file_name =
            file_name[file_name.ceil_char_boundary(file_name.len().saturating_sub(NAME_BYTES))..].to_owned();
        let import = Import {
            id: Guid::now_v7(),
            file_name: file_name.clone(),
            started_by: caller.name.clone(),
            dry_run: options.dry_run,
            tenant: tenant.id(),
            report: watch::Sender::default(),
            is_here: true,
        };
        self.store.put_import(import.tenant, import.row(&import.report())).await?;
        self.unsaved.insert(import.id, import.clone());

        let (activity, progress) = (Activity::new(self.store.clone()), import.report.clone());
        let job = Job { tenant, activity, caller, file_name, options, progress };
        let (language, imports, running) = (Language::current(), self.clone(), import.clone());
        tokio::spawn(language.speak(async move {
            let mut work = tokio::spawn(language.speak(job.run(file, imports.feeds.clone())));
            let outcome = loop {
                match tokio::time::timeout(SAVE_EVERY, &mut work).await {
                    Ok(ended) => break ended.unwrap_or_else(|panic| Err(Error::failed("the import", panic))),
                    // The cells of a sheet are many, and wanted only at the end.
                    Err(_) => drop(imports.save(&running, &Report { cells: Vec::new(), ..running.report() }).await),
                }
            };
            let report = imports.end(&running, outcome).await;
            drop(turn);
            running.report.send_replace(report);
        }));
        Ok(import)
    }

    async fn save(&self, import: &Import, report: &Report) -> Result<()> {
        self.store.put_import(import.tenant, import.row(report)).await
    }

    async fn end(&self, import: &Import, outcome: Result<()>) -> Report {
        if let Err(error @ Error::Failed { .. }) = &outcome {
            tracing::error!(%error, import.file_name, "an import failed");
        }
        let failure =
            outcome.err().and_then(|error| error.into_faults().pop()).map(|fault| fault.about(&import.file_name));
        let report =
            Report { stage: if failure.is_some() { Stage::Failed } else { Stage::Done }, failure, ..import.report() };
        match self.save(import, &report).await {
            Ok(()) => self.unsaved.invalidate(&import.id),
            Err(error) => tracing::warn!(%error, import.file_name, "only this server knows how an import ended"),
        }
        report
    }

    /// Returns when none is running here. None can start while the answer is held.
    pub async fn idle(&self) -> impl Sized {
        self.turns.acquire_many(AT_ONCE as u32).await
    }

    pub async fn forget_old(&self) -> Result<()> {
        self.store.forget_imports_before(now() - REMEMBERED_FOR).await
    }

    /// Only whoever started it, and administrators, see it.
    pub async fn get(&self, caller: &Caller, id: Guid) -> Result<Option<Import>> {
        let found = match self.unsaved.get(&id) {
            Some(running) => Some(running),
            None => self.store.import(caller.tenant, id).await?.map(|row| self.known(caller, row)).transpose()?,
        };
        Ok(found.filter(|import| import.is_seen_by(caller)))
    }

    fn known(&self, caller: &Caller, row: ImportRow) -> Result<Import> {
        let lost_before = if self.store.is_shared() { now() - LOST_AFTER } else { self.started_at };
        self.unsaved.get(&row.id).map_or_else(|| Import::of_row(caller.tenant, row, lost_before), Ok)
    }

    /// Those of the latest that the caller sees, oldest first.
    pub async fn all(&self, caller: &Caller) -> Result<Vec<Import>> {
        let rows = self.store.imports(caller.tenant).await?.into_iter().rev();
        let mut all = rows.map(|row| self.known(caller, row)).collect::<Result<Vec<_>>>()?;
        all.retain(|import| import.is_seen_by(caller));
        Ok(all)
    }
}
