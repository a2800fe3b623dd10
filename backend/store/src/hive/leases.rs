//! Locks, transactions and claims on directories, which last as long as their heartbeats.

use gazetteer_model::{Millis, Result};

use super::HiveRows;
use crate::cell::{Cell, Row};

const LEASE: &str = "id, txn, aborted, heard_at, object";

#[derive(Debug, Clone)]
pub struct LeaseRow {
    pub id: i64,
    /// A transaction is its own, and a lock outside any has zero.
    pub transaction: i64,
    pub is_aborted: bool,
    pub beat_at: Millis,
    pub object: String,
}

impl HiveRows<'_> {
    /// Takes so many ids, and returns the last. Until the transaction ends, no other can change a lease.
    pub async fn take_lease_ids(&self, count: i64) -> Result<i64> {
        let sql = "INSERT INTO hive_lease_counter (tenant, last_id) VALUES ($1, $2) ON CONFLICT (tenant) \
                   DO UPDATE SET last_id = hive_lease_counter.last_id + $2 RETURNING last_id";
        Ok(self.sql.query(sql, self.with([count.into()]), Row::get).await?.pop().unwrap_or(count))
    }

    pub async fn expire_leases(&self, before: Millis) -> Result<()> {
        self.sql
            .execute("DELETE FROM hive_lease WHERE tenant = $1 AND heard_at < $2", self.with([before.into()]))
            .await
            .map(drop)
    }

    /// Oldest first.
    pub async fn leases(&self) -> Result<Vec<LeaseRow>> {
        let read = |row: &mut Row| {
            Ok(LeaseRow {
                id: row.get()?,
                transaction: row.get()?,
                is_aborted: row.flag()?,
                beat_at: row.get()?,
                object: row.get()?,
            })
        };
        self.sql
            .query(&format!("SELECT {LEASE} FROM hive_lease WHERE tenant = $1 ORDER BY id"), self.with([]), read)
            .await
    }

    pub async fn put_leases(&self, leases: &[LeaseRow]) -> Result<()> {
        let row = |lease: &LeaseRow| {
            vec![
                lease.id.into(),
                lease.transaction.into(),
                Cell::int(lease.is_aborted),
                lease.beat_at.into(),
                lease.object.as_str().into(),
            ]
        };
        let rows = leases.iter().map(row).collect();
        self.sql.upsert(self.tenant, "hive_lease", (LEASE, 1), rows).await
    }

    /// For a transaction, its locks too.
    pub async fn renew_lease(&self, id: i64, at: Millis) -> Result<()> {
        let sql = "UPDATE hive_lease SET heard_at = $3 WHERE tenant = $1 AND (id = $2 OR txn = $2)";
        self.sql.execute(sql, self.with([id.into(), at.into()])).await.map(drop)
    }

    /// For a transaction, its locks too.
    pub async fn end_lease(&self, id: i64) -> Result<()> {
        self.sql
            .execute("DELETE FROM hive_lease WHERE tenant = $1 AND (id = $2 OR txn = $2)", self.with([id.into()]))
            .await
            .map(drop)
    }

    /// The paths of each.
    pub async fn claims(&self, since: Millis) -> Result<Vec<String>> {
        self.sql
            .query(
                "SELECT paths FROM hive_claim WHERE tenant = $1 AND heard_at >= $2",
                self.with([since.into()]),
                Row::get,
            )
            .await
    }

    pub async fn put_claim(&self, id: i64, at: Millis, paths: &str) -> Result<()> {
        self.sql
            .upsert(
                self.tenant,
                "hive_claim",
                ("id, heard_at, paths", 1),
                vec![vec![id.into(), at.into(), paths.into()]],
            )
            .await
    }

    /// And those that have had no heartbeat since then.
    pub async fn end_claim(&self, id: i64, since: Millis) -> Result<()> {
        let sql = "DELETE FROM hive_claim WHERE tenant = $1 AND (id = $2 OR heard_at < $3)";
        self.sql.execute(sql, self.with([id.into(), since.into()])).await.map(drop)
    }
}
