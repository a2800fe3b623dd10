//! The runs of jobs and the checks on data that feeds report, and what is kept of their subjects.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use gazetteer_model::{Check, DAY, EntityKey, JobRun, JobRunState, Result, TenantId, now};
use gazetteer_store::{FeedChange, SubjectRow};

use crate::{Activity, Use};

const EXPIRE_EVERY: Duration = Duration::from_secs(60 * 60);

#[derive(Default)]
pub struct FeedNews {
    pub subjects: Vec<SubjectRow>,
    pub runs: Vec<(EntityKey, JobRun)>,
    pub checks: Vec<(EntityKey, Check)>,
    /// Of these, a check that is not stated is gone if its id starts with one of `complete`.
    pub all_checks_of: HashSet<EntityKey>,
    pub complete: BTreeSet<String>,
    pub uses: HashMap<EntityKey, Use>,
}

/// Of each check, the latest result stays.
fn merged(old: Vec<Check>, new: Vec<Check>, is_complete: impl Fn(&Check) -> bool) -> Vec<Check> {
    let stated = HashSet::<_>::from_iter(new.iter().map(|check| check.id.clone()));
    Check::latest(old.into_iter().filter(|old| !is_complete(old) || stated.contains(&old.id)).chain(new).collect())
}

impl Activity {
    pub async fn feed_subjects(&self, tenant: TenantId, names: Vec<String>) -> Result<Vec<SubjectRow>> {
        self.store.feed_subjects(tenant, names).await
    }

    pub async fn feed_subjects_of(&self, tenant: TenantId, entities: &[EntityKey]) -> Result<Vec<SubjectRow>> {
        self.store.feed_subjects_of(tenant, entities).await
    }

    /// So many of each entity, the latest first.
    pub async fn last_runs(
        &self,
        tenant: TenantId,
        entities: &[EntityKey],
        count: usize,
    ) -> Result<Vec<(EntityKey, JobRun)>> {
        let mut runs = self.store.last_job_runs(tenant, entities, count).await?;
        runs.sort_by(|(_, a), (_, b)| (b.first_at, &b.id).cmp(&(a.first_at, &a.id)));
        Ok(runs)
    }

    /// The worst first.
    pub async fn checks(&self, tenant: TenantId, entities: &[EntityKey]) -> Result<HashMap<EntityKey, Vec<Check>>> {
        Ok(self.store.checks(tenant, entities).await?.into_iter().collect())
    }

    pub async fn record_feed(&self, tenant: TenantId, mut news: FeedNews) -> Result<()> {
        let known = self.store.job_runs(tenant, news.runs.iter().map(|(_, run)| run.id.as_str()).collect()).await?;
        let mut runs = HashMap::<String, (EntityKey, JobRun)>::new();
        for (entity, run) in news.runs {
            match runs.entry(run.id.clone()) {
                Entry::Occupied(mut same) => same.get_mut().1.absorb(run),
                Entry::Vacant(free) => drop(free.insert((entity, run))),
            }
        }
        for old in known {
            runs.entry(old.id.clone()).and_modify(|(_, run)| run.absorb(old));
        }
        for (_, run) in runs.values().filter(|(_, run)| run.state == JobRunState::Succeeded) {
            for output in &run.outputs {
                let known = news.uses.entry(*output).or_default();
                known.written_at = known.written_at.max(run.ended_at);
            }
        }
        let mut new = HashMap::<_, _>::from_iter(news.all_checks_of.iter().map(|entity| (*entity, Vec::new())));
        news.checks.into_iter().for_each(|(entity, check)| new.entry(entity).or_default().push(check));
        let mut known = self.checks(tenant, &Vec::from_iter(new.keys().copied())).await?;
        let checks = new.into_iter().filter_map(|(entity, new)| {
            let old = known.remove(&entity).unwrap_or_default();
            let all = merged(old.clone(), new, |check| {
                news.all_checks_of.contains(&entity) && news.complete.iter().any(|start| check.id.starts_with(start))
            });
            (all != old).then_some((entity, all))
        });
        let change =
            FeedChange { subjects: news.subjects, runs: runs.into_values().collect(), checks: checks.collect() };
        tokio::try_join!(self.store.put_feed_change(tenant, change), self.record_uses(tenant, news.uses)).map(drop)
    }

    /// The days count from when the last news of a run came, so that an old file can still be imported.
    pub async fn keep_expiring_runs(self, kept_days: u32) {
        loop {
            if let Err(error) = self.store.remove_job_runs_before(now() - i64::from(kept_days) * DAY).await {
                tracing::warn!(%error, "old runs were not cleared");
            }
            tokio::time::sleep(EXPIRE_EVERY).await;
        }
    }
}
