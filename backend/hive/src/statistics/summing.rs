//! Keeps a partitioned table's own statistics in step with those of its partitions.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

use gazetteer_model::{EntityKey, Result, TenantId};
use gazetteer_store::hive::Selection;

use super::parts::Sum;
use super::{ROWS, SIZE, columns_by_name, fitting, spark};
use crate::partitions::StoredPartition;
use crate::{ServedTable, from_json, retried};

/// A table with more partitions is summed after a pause, since an `ANALYZE` makes a call for each.
const PAGE: usize = 200;
/// Hive writes 0 rows for files that it has not read, so only a small partition is believed to have none.
const EMPTY_BYTES: u64 = 64 << 10;
const PAUSE: Duration = Duration::from_secs(5);

/// The tables that wait for their pause to end.
#[derive(Default)]
pub struct DueSums(Mutex<HashSet<(TenantId, EntityKey)>>);

impl DueSums {
    fn tables(&self) -> std::sync::MutexGuard<'_, HashSet<(TenantId, EntityKey)>> {
        self.0.lock().expect("nothing that holds it can panic")
    }
}

impl ServedTable {
    /// Follows a change of partitions that is committed, so it does not fail. `is_measured` says that one of them has figures.
    pub(crate) async fn partitions_changed(&self, is_measured: bool) {
        if !is_measured && !self.held.stored.statistics.values().any(|figures| figures.is_a_sum) {
            return;
        }
        let (table, key) = (self.clone(), (self.engine.view.tenant(), self.entity()));
        if self.engine.metastore.due_sums.tables().contains(&key) {
            return;
        }
        let first = Selection { condition: None, after: None, limit: Some(PAGE) };
        if self.engine.rows().partition_names(self.entity(), &first).await.is_ok_and(|names| names.len() < PAGE) {
            self.renew_sum(true).await;
        } else if self.engine.metastore.due_sums.tables().insert(key) {
            // A server that stops in the pause then leaves no sum, and not a wrong one.
            self.renew_sum(false).await;
            tokio::spawn(async move {
                tokio::time::sleep(PAUSE).await;
                table.engine.metastore.due_sums.tables().remove(&key);
                table.renew_sum(true).await;
            });
        }
    }

    async fn renew_sum(&self, works_it_out: bool) {
        let (old, caller) = (&self.engine, self.engine.caller().served());
        let summed = retried(|| async {
            let engine = old.metastore.engine(old.tenant.clone(), &caller, old.door).await?;
            match engine.table_of(self.entity()).await? {
                Some(table) => table.keep(if works_it_out { table.sum().await? } else { Sum::default() }).await,
                None => Ok(()),
            }
        });
        if let Err(error) = summed.await {
            tracing::warn!(%error, table = self.stored().table_name, "the statistics of its partitions were not summed");
        }
    }

    /// Empty unless the rows and bytes of every partition are known.
    async fn sum(&self) -> Result<Sum> {
        let (mut sum, types) = (Sum::default(), columns_by_name(self.stored()));
        let mut next = Selection { condition: None, after: None, limit: Some(PAGE) };
        loop {
            let page = self.engine.rows().partitions(self.entity(), &next).await?;
            for row in &page {
                let StoredPartition { parameters, statistics, .. } = from_json(&row.object)?;
                let counted = spark::count(&parameters, ROWS).zip(spark::count(&parameters, SIZE));
                match counted.filter(|(rows, bytes)| *rows > 0 || *bytes <= EMPTY_BYTES) {
                    Some((rows, bytes)) if !sum.has_no_column_left() => {
                        sum.add(rows, bytes, fitting(statistics, &types))
                    }
                    _ => return Ok(Sum::default()),
                }
            }
            match page.into_iter().nth(PAGE - 1) {
                Some(last) => next.after = Some(last.name),
                None => return Ok(sum),
            }
        }
    }

    async fn keep(&self, sum: Sum) -> Result<()> {
        let old = &self.held.stored;
        let (mut new, totals) = (old.clone(), (sum.rows, sum.bytes));
        new.statistics.retain(|_, figures| !figures.is_a_sum);
        let had_sums = new.statistics.len() < old.statistics.len();
        let mut summed = sum.statistics();
        // Hive's times are whole seconds.
        summed.retain(|name, sum| {
            new.statistics.get(name).is_none_or(|own| own.measured_at / 1_000 <= sum.measured_at / 1_000)
        });
        if had_sums || !summed.is_empty() {
            spark::set_totals(&mut new.table.parameters, (!summed.is_empty()).then_some(totals));
        }
        new.statistics.extend(summed);
        if new.statistics == old.statistics && new.table == old.table {
            return Ok(());
        }
        let (operations, edit) = self.replacement(&new, None).await?;
        self.engine.commit(operations, edit).await.map(drop)
    }
}
