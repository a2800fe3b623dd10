//! Locks and transactions.

use async_graphql::{Context, Enum, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_formats::hive::{LockComponent, LockRequest};
use gazetteer_hive::Lock;

use super::{HiveDonePayload, engine};
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::scalars::{Long, time};

/// What a lock keeps others from.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum HiveLockType {
    /// Only from an exclusive lock.
    SharedRead = 1,
    /// From all but reading.
    SharedWrite,
    /// From everything.
    Exclusive,
    /// As SHARED_WRITE.
    ExclusiveWrite,
}

/// One thing that a lock is on, with all that lies in it.
#[derive(SimpleObject, InputObject)]
#[graphql(input_name = "HiveLockTargetInput")]
struct HiveLockTarget {
    /// What it keeps others from.
    lock_type: HiveLockType,
    /// The name of a database.
    database: String,
    /// The name of a table in it.
    table: Option<String>,
    /// The name of a partition of that.
    partition: Option<String>,
}

/// A lock of the metastore. It binds only those who ask for one.
#[derive(SimpleObject)]
pub(crate) struct HiveLock {
    /// Its number.
    number: Long,
    /// False while it waits for an earlier one.
    is_acquired: bool,
    /// What it is on.
    targets: Vec<HiveLockTarget>,
    /// The number of the transaction that it lives and ends with.
    transaction: Option<Long>,
    /// Who asked for it, as their client says.
    user: String,
    /// Its last heartbeat.
    renewed_at: DateTime<Utc>,
}

impl From<Lock> for HiveLock {
    fn from(Lock { id, is_acquired, beat_at, request }: Lock) -> Self {
        use HiveLockType::*;
        let target = |one: LockComponent| HiveLockTarget {
            lock_type: [SharedRead, SharedWrite, ExclusiveWrite]
                .into_iter()
                .find(|known| *known as i32 == one.lock_type)
                .unwrap_or(Exclusive),
            database: one.db_name,
            table: one.table_name,
            partition: one.partition_name,
        };
        let (targets, transaction) = (
            request.components.into_iter().map(target).collect(),
            Some(request.transaction).filter(|id| *id != 0).map(Long),
        );
        Self { number: Long(id), is_acquired, targets, transaction, user: request.user, renewed_at: time(beat_at) }
    }
}

payload! {
    /// The answer to asking for a lock.
    HiveLockPayload {
        /// It may still be waiting.
        lock: HiveLock
    }
}

payload! {
    /// The answer to opening a transaction.
    HiveTransactionPayload {
        /// Its number.
        transaction: Long
    }
}

#[derive(Default)]
pub(crate) struct LockQuery;

#[Object]
impl LockQuery {
    /// The metastore's locks, held or waiting, oldest first.
    async fn hive_locks(&self, ctx: &Context<'_>) -> Result<Vec<HiveLock>> {
        ctx.listed(engine(ctx).await?.locks().await?.into_iter().map(HiveLock::from))
    }
}

#[derive(Default)]
pub(crate) struct LeaseMutation;

#[Object]
impl LeaseMutation {
    /// Asks for a lock, and answers at once. Renew one that waits until it is acquired.
    async fn hive_lock_request(
        &self,
        ctx: &Context<'_>,
        targets: Vec<HiveLockTarget>,
        transaction: Option<Long>,
    ) -> Result<HiveLockPayload> {
        let component = |one: HiveLockTarget| LockComponent {
            lock_type: one.lock_type as i32,
            db_name: one.database,
            table_name: one.table,
            partition_name: one.partition,
        };
        let (engine, components) = (engine(ctx).await?, targets.into_iter().map(component).collect());
        let (user, host) = (engine.caller().name.clone(), String::new());
        let request =
            LockRequest { components, transaction: transaction.map_or(0, |number| number.0), user, host, agent: None };
        HiveLockPayload::of(engine.lock(request).await.map(HiveLock::from))
    }

    /// Keeps a lock from lapsing, and says whether it is acquired.
    async fn hive_lock_renew(&self, ctx: &Context<'_>, number: Long) -> Result<HiveLockPayload> {
        HiveLockPayload::of(engine(ctx).await?.check_lock(number.0).await.map(HiveLock::from))
    }

    /// Ends a lock that belongs to no transaction.
    async fn hive_lock_release(&self, ctx: &Context<'_>, number: Long) -> Result<HiveDonePayload> {
        HiveDonePayload::of(engine(ctx).await?.unlock(number.0).await.map(|()| true))
    }

    /// Opens a transaction, which holds locks together. It does not group writes.
    async fn hive_transaction_open(&self, ctx: &Context<'_>) -> Result<HiveTransactionPayload> {
        HiveTransactionPayload::of(engine(ctx).await?.open_transactions(1).await.map(|ids| Long(ids[0])))
    }

    /// Keeps a transaction and its locks from lapsing.
    async fn hive_transaction_renew(&self, ctx: &Context<'_>, number: Long) -> Result<HiveDonePayload> {
        HiveDonePayload::of(engine(ctx).await?.renew_transaction(number.0).await.map(|()| true))
    }

    /// Ends a transaction and its locks. It is refused if the transaction was aborted or has lapsed.
    async fn hive_transaction_commit(&self, ctx: &Context<'_>, number: Long) -> Result<HiveDonePayload> {
        HiveDonePayload::of(engine(ctx).await?.commit_transaction(number.0).await.map(|()| true))
    }

    /// Ends a transaction's locks, and keeps it from being committed.
    async fn hive_transaction_abort(&self, ctx: &Context<'_>, number: Long) -> Result<HiveDonePayload> {
        HiveDonePayload::of(engine(ctx).await?.abort_transaction(number.0).await.map(|()| true))
    }
}
