//! What one tenant's tasks and views share: its newest snapshot, the state of its index, and its caches.

use std::sync::Arc;

use gazetteer_graph::{Placement, Snapshot};
use gazetteer_model::{Caller, Error, ErrorCode, Fault, Guid, Position, Result, TenantId, say};
use gazetteer_search::Searcher;
use gazetteer_store::{Rows, Store, TenantRow};
use tokio::sync::{Mutex, watch};
use tokio_util::sync::CancellationToken;

use crate::catch_up;
use crate::past::Past;
use crate::plan::Rules;
use crate::sight::{Sight, Sights};
use crate::vitals::Tally;

#[derive(Clone)]
pub(crate) struct Head {
    pub snapshot: Arc<Snapshot>,
    /// The last write that a search must see.
    pub promised: Position,
}

#[derive(Clone, Default)]
pub(crate) struct IndexState {
    pub published: Option<Published>,
    /// How far the log has been read, committed or not.
    pub taken: Position,
    /// Why indexing stopped, until it has caught up again.
    pub trouble: Option<Error>,
}

/// The last commit, and what else a search needs of its position.
#[derive(Clone)]
pub(crate) struct Published {
    pub searcher: Searcher,
    pub snapshot: Arc<Snapshot>,
    pub placement: Placement,
}

pub(crate) struct Shared {
    pub id: TenantId,
    pub epoch: Guid,
    pub store: Store,
    pub head: watch::Sender<Head>,
    pub index: watch::Sender<IndexState>,
    /// The furthest position that a search has waited for.
    pub demand: watch::Sender<Position>,
    pub closing: CancellationToken,
    pub rules: Arc<dyn Rules>,
    past: Past,
    pub sights: Sights,
    pub tally: Arc<Tally>,
    catching_up: Mutex<()>,
}

impl Shared {
    pub fn new(store: Store, id: TenantId, epoch: Guid, head: Head, rules: Arc<dyn Rules>, tally: Arc<Tally>) -> Self {
        Self {
            id,
            epoch,
            store,
            head: watch::Sender::new(head),
            index: watch::Sender::default(),
            demand: watch::Sender::default(),
            closing: CancellationToken::new(),
            rules,
            past: Past::default(),
            sights: Sights::default(),
            tally,
            catching_up: Mutex::default(),
        }
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.head.borrow().snapshot.clone()
    }

    pub fn rows(&self, position: Position) -> Rows<'_> {
        self.store.rows(self.id, position)
    }

    pub async fn snapshot_at(&self, position: Position) -> Result<Arc<Snapshot>> {
        self.past.snapshot_at(&self.store, self.id, self.snapshot(), position).await
    }

    pub async fn sight(&self, caller: &Caller, whole: Arc<Snapshot>) -> Result<Sight> {
        self.sights.of(&self.store, self.id, caller, whole).await
    }

    /// Neither ever moves back.
    pub fn publish(&self, snapshot: Arc<Snapshot>, promised: Position) {
        self.head.send_if_modified(|head| {
            let moved = snapshot.position > head.snapshot.position || promised > head.promised;
            if snapshot.position > head.snapshot.position {
                head.snapshot = snapshot;
            }
            head.promised = head.promised.max(promised);
            moved
        });
    }

    /// Nothing may be read from, or written on top of, a history that the database has lost.
    pub async fn check_history(&self, snapshot: &Snapshot, rows: &Rows<'_>, row: &TenantRow) -> Result<()> {
        if row.epoch == self.epoch && catch_up::continues(snapshot, rows, row).await? {
            return Ok(());
        }
        self.tally.diverged.cancel();
        let message =
            say!("the database was put back to an earlier state, and the server is reading it anew; try again shortly");
        Err(Fault::new(ErrorCode::Unavailable, message).into())
    }

    /// Holds every write that any replica has acknowledged.
    pub async fn current_head(&self) -> Result<Head> {
        if self.store.is_shared() {
            let mut snapshot = self.snapshot();
            let row = self.store.tenant(self.id).await?;
            self.check_history(&snapshot, &self.rows(row.head), &row).await?;
            if snapshot.position < row.head {
                let _one_at_a_time = self.catching_up.lock().await;
                snapshot = catch_up::advance(self.snapshot(), &self.rows(row.head), &row).await?;
                self.publish(snapshot.clone(), Position(0));
            }
            self.publish(snapshot, row.promised);
        }
        Ok(self.head.borrow().clone())
    }
}
