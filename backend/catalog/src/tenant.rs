//! One open tenant: its newest snapshot, and the tasks that write, index and save it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use gazetteer_graph::Snapshot;
use gazetteer_model::{
    Action, Actions, Batch, Caller, Door, Error, ErrorCode, Fault, Language, Operation, Origin, Position, Purpose,
    Result, SecurityEventKind, TenantId, say,
};
use gazetteer_store::Store;
use tokio::sync::{mpsc, oneshot};
use tokio_util::task::TaskTracker;

use crate::plan::Planner;
use crate::shared::{Head, Published, Shared};
use crate::vitals::{Tally, Vitals};
use crate::writer::{self, Job, Order, Rider};
use crate::{Receipt, Rules, SearchView, View, catch_up, indexer, off_thread, saved};

const WAITING_BATCHES: usize = 1_024;
const SEARCH_WAIT: Duration = Duration::from_secs(30);
const POLL_EVERY: Duration = Duration::from_secs(1);
/// Positions by which the index may trail before bulk writes wait for it.
const INDEX_LAG: i64 = 16;

pub struct Tenant {
    shared: Arc<Shared>,
    queue: mpsc::Sender<Job>,
    tasks: TaskTracker,
}

impl Tenant {
    /// Its saved snapshot, and the folder of its index.
    pub(crate) fn files(folder: &Path, id: TenantId) -> (PathBuf, PathBuf) {
        (folder.join("snapshots").join(id.to_string()), folder.join("index").join(id.to_string()))
    }

    pub(crate) async fn open(
        store: Store,
        id: TenantId,
        folder: &Path,
        rules: Arc<dyn Rules>,
        tally: Arc<Tally>,
    ) -> Result<Arc<Self>> {
        let row = store.tenant(id).await?;
        let (snapshot_file, index_folder) = Self::files(folder, id);
        let start = saved::load(&snapshot_file, &store, id, &row).await?;
        let saved_at = start.position;
        let snapshot = catch_up::advance(Arc::new(start), &store.rows(id, row.head), &row).await?;
        // An import that was cut short promised nothing, but what it wrote should be found all the same.
        let head = Head { snapshot, promised: row.head };
        let shared = Arc::new(Shared::new(store, id, row.epoch, head, rules, tally));
        let (queue, jobs) = mpsc::channel(WAITING_BATCHES);
        let tasks = TaskTracker::new();
        tasks.spawn(writer::run(shared.clone(), jobs));
        tasks.spawn(indexer::run(shared.clone(), index_folder));
        tasks.spawn(saved::keep_saving(shared.clone(), snapshot_file, saved_at));
        Ok(Arc::new(Self { shared, queue, tasks }))
    }

    pub fn id(&self) -> TenantId {
        self.shared.id
    }

    /// Sees every acknowledged write, and never changes. It is refused to a caller who may see nothing.
    pub fn view<'a>(&'a self, caller: &'a Caller) -> BoxFuture<'a, Result<View>> {
        Box::pin(async move { self.checked_view(caller, self.shared.current_head().await?.snapshot).await })
    }

    async fn checked_view(&self, caller: &Caller, snapshot: Arc<Snapshot>) -> Result<View> {
        let view = View::new(self.shared.clone(), caller, snapshot).await?;
        view.may(if caller.purpose == Purpose::Ingest { Action::Ingest } else { Action::See })?;
        Ok(view)
    }

    /// The catalog just as a commit left it, to answer from. One who may only write sees nothing in it.
    pub fn view_after<'a>(&'a self, caller: &'a Caller, receipt: &'a Receipt) -> BoxFuture<'a, Result<View>> {
        Box::pin(async move {
            View::new(self.shared.clone(), &caller.with_purpose(Purpose::Ordinary), receipt.snapshot.clone()).await
        })
    }

    /// As [`Tenant::view`], but one who may only write gets a view with nothing in it.
    pub fn view_to_answer<'a>(&'a self, caller: &'a Caller) -> BoxFuture<'a, Result<View>> {
        Box::pin(
            async move { View::new(self.shared.clone(), caller, self.shared.current_head().await?.snapshot).await },
        )
    }

    /// What they may do to anything at all.
    pub async fn allowed_actions(&self, caller: &Caller) -> Result<Actions> {
        Ok(self.view_to_answer(caller).await?.allowed_actions())
    }

    /// The refusal names the first.
    pub async fn may_any(&self, caller: &Caller, actions: &[Action]) -> Result<()> {
        Ok(self.view_to_answer(caller).await?.may_any(actions)?)
    }

    /// Commits a change to a policy, and says in the security log what it became.
    pub async fn change_policy(&self, caller: &Caller, door: Door, operation: Operation) -> Result<Receipt> {
        caller.administers()?;
        let before = self.shared.current_head().await?.snapshot;
        let detail = match &operation {
            Operation::PutPolicy(_, policy) => format!("saved {}", serde_json::json!(policy)),
            Operation::DeletePolicy(id) => format!("deleted {}", serde_json::json!(before.policies.get(id))),
            _ => String::new(),
        };
        let receipt =
            self.commit(caller, Batch::new(caller.author(door, None), Origin::People, vec![operation])).await?;
        if receipt.changed {
            self.shared.store.log_security(&[caller.event(SecurityEventKind::PolicyChanged, detail)]).await?;
        }
        Ok(receipt)
    }

    /// Waits until the index holds every acknowledged write.
    pub fn search_view<'a>(&'a self, caller: &'a Caller) -> BoxFuture<'a, Result<SearchView>> {
        Box::pin(async move {
            let promised = self.shared.current_head().await?.promised;
            self.shared.demand.send_if_modified(|demand| std::mem::replace(demand, promised.max(*demand)) < promised);
            let mut index = self.shared.index.subscribe();
            let ready =
                index.wait_for(|state| state.published.as_ref().is_some_and(|at| at.snapshot.position >= promised));
            let published =
                tokio::time::timeout(SEARCH_WAIT, ready).await.ok().and_then(|state| state.ok()?.published.clone());
            let Published { searcher, snapshot, placement } = published.ok_or_else(|| {
                let building =
                    || Fault::new(ErrorCode::Unavailable, say!("the search index is being built; try again shortly"));
                self.shared.index.borrow().trouble.clone().unwrap_or_else(|| building().into())
            })?;
            Ok(SearchView { view: self.checked_view(caller, snapshot).await?, searcher, placement })
        })
    }

    /// Returns when the log may have gone past `position`. Other processes give no notice, so they are polled.
    pub async fn changed_since(&self, position: Position) {
        let mut head = self.shared.head.subscribe();
        drop(tokio::time::timeout(POLL_EVERY, head.wait_for(|head| head.snapshot.position > position)).await);
    }

    /// Whether the index has been brought up to date since the tenant was opened.
    pub fn is_searchable(&self) -> bool {
        self.shared.index.borrow().published.is_some()
    }

    pub(crate) fn add_to(&self, vitals: &mut Vitals) {
        let searchable = self.shared.index.borrow().published.as_ref().map_or(0, |at| at.snapshot.position.0);
        vitals.loaded_catalogs += 1;
        vitals.waiting_writes += (WAITING_BATCHES - self.queue.capacity()) as u64;
        vitals.index_lag += (self.shared.snapshot().position.0 - searchable).unsigned_abs();
    }

    /// Durable on return, and all or nothing. Sending the same again changes nothing. Once it is queued, dropping the
    /// future does not stop it.
    pub async fn commit(&self, caller: &Caller, batch: Batch) -> Result<Receipt> {
        self.commit_each(caller, vec![batch]).await.remove(0)
    }

    /// As [`Tenant::commit`]. The batch and its rider stand or fall together.
    pub async fn commit_with(&self, caller: &Caller, batch: Batch, rider: impl Rider + 'static) -> Result<Receipt> {
        let order =
            Order { caller: caller.clone(), language: Language::current(), batch, rider: Some(Box::new(rider)) };
        self.send(vec![order]).await.remove(0)
    }

    /// Each stands or falls by itself. They are applied in order, and share commits.
    pub fn commit_each<'a>(&'a self, caller: &'a Caller, batches: Vec<Batch>) -> BoxFuture<'a, Vec<Result<Receipt>>> {
        Box::pin(async move {
            if batches.iter().any(|batch| batch.bulk) {
                let wanted = Position(self.shared.snapshot().position.0 - INDEX_LAG * batches.len() as i64);
                let mut index = self.shared.index.subscribe();
                // A broken index slows bulk writes down, but does not stop them.
                drop(tokio::time::timeout(SEARCH_WAIT, index.wait_for(|state| state.taken >= wanted)).await);
            }
            let order = |batch| Order { caller: caller.clone(), language: Language::current(), batch, rider: None };
            self.send(Vec::from_iter(batches.into_iter().map(order))).await
        })
    }

    async fn send(&self, orders: Vec<Order>) -> Vec<Result<Receipt>> {
        let mut answers = Vec::new();
        for order in orders {
            let (reply, answer) = oneshot::channel();
            let queued = self.queue.send(Job { order, reply }).await;
            answers.push(queued.is_ok().then_some(answer));
        }
        let mut receipts = Vec::new();
        for answer in answers {
            receipts.push(match answer {
                Some(answer) => answer.await.unwrap_or_else(|cause| Err(Error::failed("the writer", cause))),
                None => {
                    Err(Fault::new(ErrorCode::Unavailable, say!("the server is shutting down; send it again")).into())
                }
            });
        }
        receipts
    }

    /// Checks the batch and says what it would do, without the lock and without writing.
    pub fn rehearse<'a>(&'a self, caller: &'a Caller, batch: Batch) -> BoxFuture<'a, Result<Receipt>> {
        Box::pin(async move {
            let (shared, caller) = (self.shared.clone(), caller.clone());
            let snapshot = shared.current_head().await?.snapshot;
            let row = shared.store.tenant(shared.id).await?;
            off_thread(move || {
                let mut planner = Planner::new(shared.rows(snapshot.position), snapshot, &row, &*shared.rules);
                Ok(tokio::runtime::Handle::current().block_on(planner.plan(&caller, batch))?.0)
            })
            .await
        })
    }

    /// Ends a run of bulk batches: searches see all of them from now on.
    pub async fn settle(&self) -> Result<()> {
        let server = Caller::server();
        self.commit(&server, Batch::new(server.author(Door::Server, None), Origin::People, Vec::new())).await.map(drop)
    }

    pub(crate) async fn close(&self) {
        self.shared.closing.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }
}
