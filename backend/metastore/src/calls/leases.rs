//! Locks and transactions. No client names a catalog in these, so they are of the listener's or the token's.

use std::collections::BTreeSet;

use gazetteer_formats::hive::LockRequest;
use gazetteer_formats::thrift_structs;
use gazetteer_hive::Lock;
use gazetteer_model::{ErrorCode, Fault, Result};

use super::wrapped;
use crate::call::calls;
use crate::session::Session;

const ACQUIRED: i32 = 1;
const WAITING: i32 = 2;
const RENEWED_AT_ONCE: i64 = 1_000;

thrift_structs! {
    LockResponse { 1 id: i64, 2 state: i32 }
    ShownLock {
        1 id: i64,
        2 database: String,
        3 table: Option<String>,
        4 partition: Option<String>,
        5 state: i32,
        6 lock_type: i32,
        7 transaction: Option<i64>,
        8 beat_at: i64,
        10 user: String,
        11 host: String,
        13 agent: Option<String>,
    }
    NotRenewed { 1 aborted: BTreeSet<i64>, 2 missing: BTreeSet<i64> }
}

fn response(lock: &Lock) -> LockResponse {
    LockResponse { id: lock.id, state: if lock.is_acquired { ACQUIRED } else { WAITING } }
}

fn shown(lock: &Lock) -> impl Iterator<Item = ShownLock> {
    lock.request.components.iter().cloned().map(|component| ShownLock {
        id: lock.id,
        database: component.db_name,
        table: component.table_name,
        partition: component.partition_name,
        state: response(lock).state,
        lock_type: component.lock_type,
        transaction: Some(lock.request.transaction).filter(|id| *id != 0),
        beat_at: lock.beat_at,
        user: lock.request.user.clone(),
        host: lock.request.host.clone(),
        agent: lock.request.agent.clone(),
    })
}

async fn renew_range(session: &Session, first: i64, last: i64) -> Result<NotRenewed> {
    if last.saturating_sub(first) >= RENEWED_AT_ONCE {
        return Err(Fault::over_limit(
            "the number of transactions",
            last.abs_diff(first).saturating_add(1) as usize,
            RENEWED_AT_ONCE as usize,
        )
        .into());
    }
    let (engine, mut failed) = (session.engine(None).await?, NotRenewed::default());
    for id in first..=last {
        match engine.renew_transaction(id).await {
            Err(error) if error.is(ErrorCode::WrongStatus) => drop(failed.aborted.insert(id)),
            Err(error) if error.is(ErrorCode::NotFound) => drop(failed.missing.insert(id)),
            renewed => renewed?,
        }
    }
    Ok(failed)
}

calls! { session;
    "lock" (1 request: LockRequest) [NoSuchTxn, TxnAborted] =>
        response(&session.engine(None).await?.lock(request).await?);
    "check_lock" request (1 id: i64) [NoSuchTxn, TxnAborted, NoSuchLock] =>
        response(&session.engine(None).await?.check_lock(id).await?);
    "unlock" request (1 id: i64) [NoSuchLock, TxnOpen] => session.engine(None).await?.unlock(id).await?;
    "heartbeat" request (1 lock: i64, 2 transaction: i64) [NoSuchLock, NoSuchTxn, TxnAborted] => {
        let engine = session.engine(None).await?;
        if transaction != 0 {
            engine.renew_transaction(transaction).await?;
        }
        if lock != 0 {
            engine.check_lock(lock).await?;
        }
    };
    "show_locks" request (1 database: String, 2 table: String, 3 partition: String, 5 transaction: Option<i64>) [] => {
        let locks = session.engine(None).await?.locks().await?;
        let fits = |wanted: &str, own: Option<&String>| {
            wanted.is_empty() || own.is_some_and(|own| own.eq_ignore_ascii_case(wanted))
        };
        wrapped(Vec::from_iter(locks.iter().flat_map(shown).filter(|lock| {
            fits(&database, Some(&lock.database))
                && fits(&table, lock.table.as_ref())
                && fits(&partition, lock.partition.as_ref())
                && (transaction.is_none() || transaction == lock.transaction)
        })))
    };
    "open_txns" request (1 count: i32) [] =>
        wrapped(session.engine(None).await?.open_transactions(count.try_into().unwrap_or(0)).await?);
    "commit_txn" request (1 id: i64) [NoSuchTxn, TxnAborted] =>
        session.engine(None).await?.commit_transaction(id).await?;
    "abort_txn" request (1 id: i64) [NoSuchTxn] => session.engine(None).await?.abort_transaction(id).await?;
    "heartbeat_txn_range" request (1 first: i64, 2 last: i64) [] => renew_range(session, first, last).await?;
}
