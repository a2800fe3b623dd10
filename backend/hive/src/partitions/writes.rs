//! Adding, altering, renaming and dropping partitions. Each call is all or nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use gazetteer_formats::hive::{Parameters, Partition, StorageDescriptor};
use gazetteer_model::{Action, ErrorCode, Fault, Result, excerpt, say};
use gazetteer_store::hive::{HiveRows, PartitionRow};

use super::{PARTITIONS, StoredPartition, check_count, values_of};
use crate::edit::{check_size, outdated};
use crate::statistics::{self, Statistics};
use crate::tables::{is_managed, is_view, stamp};
use crate::warehouse::is_same;
use crate::{ServedTable, filter, from_json, missing_as, names, refusal, seconds_now, to_json};

/// PostgreSQL's indexes take no more than 2,700.
const NAME_BYTES: usize = 2_000;

fn location(partition: &Partition) -> Option<String> {
    partition.sd.as_ref()?.location.clone()
}

fn exists(name: &str) -> gazetteer_model::Error {
    refusal(ErrorCode::AlreadyExists, say!("the partition {} already exists", excerpt(name)))
}

impl ServedTable {
    /// Gives it what it lacks, and returns its name. `old` is where it lay.
    fn complete(&self, partition: &mut Partition, old: Option<String>) -> Result<String> {
        let (table, name) = (self.stored(), self.partition_name(&partition.values)?);
        if name.len() > NAME_BYTES {
            return Err(
                Fault::over_limit(say!("the size of a partition's name in bytes"), name.len(), NAME_BYTES).into()
            );
        }
        let is_own = |given: &str, own: &str| given.is_empty() || given.eq_ignore_ascii_case(own);
        if !is_own(&partition.db_name, &table.db_name) || !is_own(&partition.table_name, &table.table_name) {
            return Err(refusal(ErrorCode::InvalidRequest, say!("the partitions of one call must be of one table")));
        }
        (partition.db_name, partition.table_name) = (table.db_name.clone(), table.table_name.clone());
        let sd = partition.sd.get_or_insert_with(|| StorageDescriptor { location: None, ..table.sd.clone() });
        if sd.cols != table.sd.cols {
            names::check_columns(&mut sd.cols)?;
        }
        let by_default =
            || table.sd.location.as_ref().filter(|_| !is_view(table)).map(|location| format!("{location}/{name}"));
        sd.location = self.engine.directories().qualified(&sd.location).or(old).or_else(by_default);
        stamp(&mut partition.parameters);
        Ok(name)
    }

    fn sortable_values(&self, name: &str) -> Result<Vec<String>> {
        Ok(self
            .stored()
            .partition_keys
            .iter()
            .zip(values_of(name)?)
            .map(|(key, value)| filter::sortable(key, &value))
            .collect())
    }

    async fn insert(&self, rows: &HiveRows<'_>, new: Vec<(String, Partition, Statistics)>) -> Result<()> {
        let (mut last, mut added) = (None::<(StorageDescriptor, i64)>, Vec::with_capacity(new.len()));
        for (name, Partition { create_time, last_access_time, sd, parameters, .. }, statistics) in new {
            let mut sd = sd.unwrap_or_default();
            let location = sd.location.take().unwrap_or_default();
            let descriptor = match &last {
                Some((shared, id)) if *shared == sd => *id,
                _ => {
                    let object = to_json(&sd);
                    check_size(&object)?;
                    last.insert((sd, rows.put_descriptor(self.entity(), &object).await?)).1
                }
            };
            let object = to_json(&StoredPartition { create_time, last_access_time, parameters, statistics });
            check_size(&object)?;
            let keys = self.sortable_values(&name)?;
            added.push((PartitionRow { name, descriptor, location, object }, keys));
        }
        rows.add_partitions(self.entity(), added).await
    }

    /// Returns those that were added. With `skips_existing`, one that is there is no fault.
    pub async fn add_partitions(&self, partitions: Vec<Partition>, skips_existing: bool) -> Result<Vec<Partition>> {
        self.may(Action::Edit)?;
        check_count(partitions.len(), PARTITIONS)?;
        let (mut new, mut seen) = (Vec::new(), HashSet::new());
        for mut partition in partitions {
            let name = self.complete(&mut partition, None)?;
            if !seen.insert(name.clone()) {
                return Err(refusal(ErrorCode::InvalidRequest, say!("the partition {} comes twice", excerpt(&name))));
            }
            statistics::share_basic(&mut partition.parameters, &Parameters::new());
            new.push((name, Partition { create_time: seconds_now(), ..partition }, Statistics::new()));
        }
        let names = |new: &[(String, Partition, Statistics)]| Vec::from_iter(new.iter().map(|(name, ..)| name.clone()));
        let there = self.engine.rows().partitions_named(self.entity(), &names(&new)).await?;
        if let Some(row) = there.first().filter(|_| !skips_existing) {
            return Err(exists(&row.name));
        }
        let there = HashSet::<String>::from_iter(there.into_iter().map(|row| row.name));
        new.retain(|(name, ..)| !there.contains(name));

        let added = Vec::from_iter(new.iter().map(|(_, partition, _)| partition.clone()));
        let commit = async {
            let change = self.engine.begin(&[self.held.as_read()]).await?;
            if !change.rows().partitions_named(self.entity(), &names(&new)).await?.is_empty() {
                return Err(outdated());
            }
            self.insert(&change.rows(), new).await?;
            change.commit().await
        };
        self.engine.creating(&Vec::from_iter(added.iter().filter_map(location)), commit).await?;
        self.partitions_changed(false).await;
        Ok(added)
    }

    /// Each takes the place of the partition whose name it comes with.
    async fn replace(&self, new: BTreeMap<String, Partition>) -> Result<()> {
        let change = self.engine.begin(&[self.held.as_read()]).await?;
        let (rows, old_names) = (change.rows(), Vec::from_iter(new.keys().cloned()));
        let mut old = HashMap::<_, _>::from_iter(
            rows.partitions_named(self.entity(), &old_names).await?.into_iter().map(|row| (row.name.clone(), row)),
        );
        let mut replacements = Vec::new();
        for (old_name, mut partition) in new {
            let row = old
                .remove(&old_name)
                .ok_or_else(|| missing_as(ErrorCode::IncompatibleChange)(self.no_partition(&old_name)))?;
            let stored: StoredPartition = from_json(&row.object)?;
            let name = self.complete(&mut partition, Some(row.location).filter(|location| !location.is_empty()))?;
            if name != old_name && !rows.partitions_named(self.entity(), std::slice::from_ref(&name)).await?.is_empty()
            {
                return Err(exists(&name));
            }
            statistics::share_basic(&mut partition.parameters, &stored.parameters);
            replacements.push((name, Partition { create_time: stored.create_time, ..partition }, stored.statistics));
        }
        rows.remove_partitions(self.entity(), &old_names).await?;
        let is_measured = replacements.iter().any(|(.., statistics)| !statistics.is_empty());
        self.insert(&rows, replacements).await?;
        change.commit().await?;
        self.partitions_changed(is_measured).await;
        Ok(())
    }

    pub async fn alter_partitions(&self, partitions: Vec<Partition>) -> Result<()> {
        self.may(Action::Edit)?;
        check_count(partitions.len(), PARTITIONS)?;
        let named = partitions
            .into_iter()
            .map(|partition| Ok((self.partition_name(&partition.values)?, partition)))
            .collect::<Result<_>>()?;
        self.replace(named).await
    }

    /// A managed table's partition takes its directory along.
    pub async fn rename_partition(&self, values: &[String], mut new: Partition) -> Result<()> {
        self.may(Action::Edit)?;
        let (old_name, name) = (self.partition_name(values)?, self.partition_name(&new.values)?);
        let old = self.partition(&old_name).await.map_err(missing_as(ErrorCode::IncompatibleChange))?;
        if !self.partitions_named(std::slice::from_ref(&name)).await?.is_empty() {
            return Err(exists(&name));
        }
        let table = self.stored();
        let to = table.sd.location.as_ref().filter(|_| is_managed(table)).map(|location| format!("{location}/{name}"));
        let moved = location(&old).zip(to).filter(|(from, to)| !is_same(from, to));
        let mut sd = new.sd.take().or(old.sd.clone()).unwrap_or_default();
        sd.location = moved.as_ref().map(|(_, to)| to.clone()).or(location(&old));
        let commit = self.replace([(old_name, Partition { sd: Some(sd), ..new })].into());
        match moved {
            Some((from, to)) => self.engine.moving([from, to], self.held.as_read(), commit).await,
            None => commit.await,
        }
    }

    /// Returns those that were dropped.
    pub async fn drop_partitions(
        &self,
        names: &[String],
        deletes_data: bool,
        skips_missing: bool,
    ) -> Result<Vec<Partition>> {
        self.may(Action::Delete)?;
        let dropped = self.partitions_named(names).await?;
        let locations = BTreeSet::from_iter(dropped.iter().filter_map(location));
        let commit = async {
            let change = self.engine.begin(&[self.held.as_read()]).await?;
            let there = change.rows().partitions_named(self.entity(), names).await?;
            let found = HashSet::<&String>::from_iter(there.iter().map(|row| &row.name));
            if let Some(name) = names.iter().find(|name| !skips_missing && !found.contains(name)) {
                return Err(self.no_partition(name));
            }
            if locations != there.into_iter().map(|row| row.location).filter(|location| !location.is_empty()).collect()
            {
                return Err(outdated());
            }
            change.rows().remove_partitions(self.entity(), names).await?;
            change.commit().await
        };
        let doomed =
            if deletes_data && is_managed(self.stored()) { Vec::from_iter(locations.clone()) } else { Vec::new() };
        let parents = self.stored().partition_keys.len().saturating_sub(1);
        self.engine.removing(&doomed, parents, self.held.as_read(), commit).await?;
        // The last that had no figures may have gone.
        self.partitions_changed(true).await;
        Ok(dropped)
    }

    pub(crate) async fn change_statistics_of(
        &self,
        name: &str,
        change_them: impl FnOnce(&mut Statistics, &mut Parameters) -> Result<()>,
    ) -> Result<()> {
        let (change, names) = (self.engine.begin(&[self.held.as_read()]).await?, [name.to_owned()]);
        let row = change
            .rows()
            .partitions_named(self.entity(), &names)
            .await?
            .pop()
            .ok_or_else(|| self.no_partition(name))?;
        let mut stored: StoredPartition = from_json(&row.object)?;
        change_them(&mut stored.statistics, &mut stored.parameters)?;
        let row = PartitionRow { object: to_json(&stored), ..row };
        check_size(&row.object)?;
        change.rows().remove_partitions(self.entity(), &names).await?;
        change.rows().add_partitions(self.entity(), vec![(row, self.sortable_values(name)?)]).await?;
        change.commit().await
    }
}
