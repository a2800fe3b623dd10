//! Loads what is kept beside the log: usage, statistics, checks and runs. Many resolvers' reads share few statements.

use std::collections::HashMap;

use async_graphql::dataloader::Loader;
use gazetteer_activity::{self as activity, Activity};
use gazetteer_model::{self as model, EntityKey, Millis, TenantId};

pub(crate) struct Figures(pub Activity, pub TenantId);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct StatisticsOf(pub EntityKey);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ChecksOf(pub EntityKey);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct RunsOf(pub EntityKey, pub usize);

impl Loader<EntityKey> for Figures {
    type Value = activity::Usage;
    type Error = model::Error;

    async fn load(&self, keys: &[EntityKey]) -> model::Result<HashMap<EntityKey, Self::Value>> {
        self.0.usage(self.1, keys).await
    }
}

impl Loader<StatisticsOf> for Figures {
    type Value = (Millis, model::ColumnStatistics);
    type Error = model::Error;

    async fn load(&self, keys: &[StatisticsOf]) -> model::Result<HashMap<StatisticsOf, Self::Value>> {
        let found = self.0.statistics(self.1, &Vec::from_iter(keys.iter().map(|key| key.0))).await?;
        Ok(found.into_iter().map(|(key, figures)| (StatisticsOf(key), figures)).collect())
    }
}

impl Loader<ChecksOf> for Figures {
    type Value = Vec<model::Check>;
    type Error = model::Error;

    async fn load(&self, keys: &[ChecksOf]) -> model::Result<HashMap<ChecksOf, Self::Value>> {
        let found = self.0.checks(self.1, &Vec::from_iter(keys.iter().map(|key| key.0))).await?;
        Ok(found.into_iter().map(|(key, checks)| (ChecksOf(key), checks)).collect())
    }
}

impl Loader<RunsOf> for Figures {
    type Value = Vec<model::JobRun>;
    type Error = model::Error;

    async fn load(&self, keys: &[RunsOf]) -> model::Result<HashMap<RunsOf, Self::Value>> {
        let (mut by_count, mut found) = (HashMap::<usize, Vec<EntityKey>>::new(), HashMap::<_, Vec<_>>::new());
        keys.iter().for_each(|RunsOf(key, count)| by_count.entry(*count).or_default().push(*key));
        for (count, keys) in by_count {
            for (key, run) in self.0.last_runs(self.1, &keys, count).await? {
                found.entry(RunsOf(key, count)).or_default().push(run);
            }
        }
        Ok(found)
    }
}
