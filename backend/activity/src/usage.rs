//! When data was last written and read, and what profiling found in it.

use std::collections::HashMap;

use gazetteer_model::{ColumnStatistics, EntityKey, Millis, Result, TenantId, now};
use gazetteer_store::Usage;

use crate::Activity;

/// What one look at a source says of a table's use.
#[derive(Default)]
pub struct Sighting {
    pub written_at: Option<Millis>,
    /// Counters that the source raises. They may start again from zero.
    pub writes: Option<i64>,
    pub reads: Option<i64>,
    /// Those that the look itself added, after it took the counters.
    pub own_reads: i64,
}

/// What a run says of a data set.
#[derive(Default)]
pub struct Use {
    pub written_at: Option<Millis>,
    pub read_at: Option<Millis>,
}

impl Sighting {
    fn after(&self, old: &Usage, time: Millis) -> Usage {
        let has_moved = |old: Option<i64>, new: Option<i64>| old.zip(new).is_some_and(|(old, new)| new > old);
        Usage {
            written_at: old.written_at.max(self.written_at).max(has_moved(old.writes, self.writes).then_some(time)),
            read_at: old.read_at.max(has_moved(old.reads, self.reads).then_some(time)),
            watched_since: self.writes.map(|new| old.watched_since.filter(|_| old.writes <= Some(new)).unwrap_or(time)),
            writes: self.writes,
            reads: self.reads.map(|reads| reads.saturating_add(self.own_reads)),
        }
    }
}

impl Activity {
    pub async fn usage(&self, tenant: TenantId, entities: &[EntityKey]) -> Result<HashMap<EntityKey, Usage>> {
        Ok(self.store.usage(tenant, entities).await?.into_iter().collect())
    }

    pub async fn record_sightings(&self, tenant: TenantId, all: HashMap<EntityKey, Sighting>) -> Result<()> {
        let time = now();
        self.update_usage(tenant, all, |sighting, old| sighting.after(old, time)).await
    }

    pub async fn record_uses(&self, tenant: TenantId, all: HashMap<EntityKey, Use>) -> Result<()> {
        let after = |new: Use, old: &Usage| Usage {
            written_at: old.written_at.max(new.written_at),
            read_at: old.read_at.max(new.read_at),
            ..*old
        };
        self.update_usage(tenant, all, after).await
    }

    /// It writes only what is new.
    async fn update_usage<T>(
        &self,
        tenant: TenantId,
        all: HashMap<EntityKey, T>,
        after: impl Fn(T, &Usage) -> Usage,
    ) -> Result<()> {
        let mut known = self.usage(tenant, &Vec::from_iter(all.keys().copied())).await?;
        let changed = all.into_iter().filter_map(|(key, news)| {
            let old = known.remove(&key).unwrap_or_default();
            Some((key, after(news, &old))).filter(|(_, new)| *new != old)
        });
        self.store.put_usage(tenant, changed.collect()).await
    }

    /// Each with the time at which it was measured.
    pub async fn statistics(
        &self,
        tenant: TenantId,
        columns: &[EntityKey],
    ) -> Result<HashMap<EntityKey, (Millis, ColumnStatistics)>> {
        Ok(self.store.statistics(tenant, columns).await?.into_iter().collect())
    }

    pub async fn record_statistics(&self, tenant: TenantId, all: HashMap<EntityKey, &ColumnStatistics>) -> Result<()> {
        self.store.put_statistics(tenant, now(), all.into_iter().collect()).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_that_rose_dates_a_use_and_neither_a_reset_nor_our_own_sample_does() {
        let seen =
            |writes, reads| Sighting { writes: Some(writes), reads: Some(reads), own_reads: 1, written_at: None };
        let times = |usage: &Usage| (usage.written_at, usage.read_at, usage.watched_since);
        let first = seen(5, 5).after(&Usage::default(), 1);
        assert_eq!(times(&first), (None, None, Some(1)));
        let written = seen(6, 6).after(&first, 2);
        assert_eq!(times(&written), (Some(2), None, Some(1)));
        let read = seen(6, 8).after(&written, 3);
        assert_eq!(times(&read), (Some(2), Some(3), Some(1)));
        assert_eq!(times(&seen(0, 0).after(&read, 4)), (Some(2), Some(3), Some(4)));
    }
}
