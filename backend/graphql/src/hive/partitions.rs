//! Partitions.

use async_graphql::{Context, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_formats::hive::{Parameters, Partition};
use gazetteer_hive::ServedTable;
use gazetteer_model as model;

use super::objects::{HiveStorage, HiveTableName};
use super::{change, recast};
use crate::errors::{Result, payload};
use crate::paging::{Window, connection};
use crate::scalars::{Long, time};

/// A partition of a table of the metastore.
#[derive(Clone, SimpleObject)]
pub(crate) struct HivePartition {
    /// Such as `day=2026-03-01/hour=8`.
    name: String,
    /// One for each partition key. Null is `__HIVE_DEFAULT_PARTITION__`.
    values: Vec<String>,
    /// When it was added.
    created_at: DateTime<Utc>,
    /// As an engine last counted them.
    row_count: Option<Long>,
    /// Of its files in bytes, as an engine last measured them.
    size: Option<Long>,
    /// Its columns and files.
    storage: HiveStorage,
    /// What engines note on it.
    parameters: Parameters,
}

/// A partition to add, or all that one should become.
#[derive(InputObject)]
struct HivePartitionInput {
    /// One for each partition key.
    values: Vec<String>,
    /// Left out, it is as the table's.
    storage: Option<HiveStorage>,
    /// What engines note on it.
    #[graphql(default)]
    parameters: Parameters,
}

connection! {
    /// Partitions of one table.
    HivePartitionConnection, HivePartitionEdge, HivePartition
}

payload! {
    /// The answer to changing partitions.
    HivePartitionsPayload {
        /// How many were added, altered or dropped.
        count: usize
    }
}

fn stored(all: Vec<HivePartitionInput>) -> model::Result<Vec<Partition>> {
    let one = |HivePartitionInput { values, storage, parameters }| {
        Ok(Partition { values, sd: recast(&storage)?, parameters, ..Partition::default() })
    };
    all.into_iter().map(one).collect()
}

pub(super) async fn page_of(
    table: &ServedTable,
    filter: &str,
    first: Option<i32>,
    after: Option<String>,
) -> Result<HivePartitionConnection> {
    let window = Window::<String>::new(first, after)?;
    let found = table.page_of_partitions(filter, window.after.clone(), window.size + 1).await?;
    let (has_next, mut items) = (found.len() > window.size, Vec::new());
    for Partition { values, create_time, sd, parameters, .. } in found.into_iter().take(window.size) {
        let (name, count) = (table.partition_name(&values)?, |name: &str| parameters.get(name)?.parse::<u64>().ok());
        let (row_count, size, created_at) = (
            count("numRows").map(Long::from),
            count("totalSize").map(Long::from),
            time(i64::from(create_time) * 1_000),
        );
        items.push((
            name.clone(),
            HivePartition {
                name,
                values,
                created_at,
                row_count,
                size,
                storage: recast(&sd.unwrap_or_default())?,
                parameters,
            },
        ));
    }
    Ok(HivePartitionConnection::new(table.partition_count(filter).await? as usize, window.page_of(items, has_next)))
}

#[derive(Default)]
pub(crate) struct PartitionMutation;

#[Object]
impl PartitionMutation {
    /// Adds partitions, and makes their directories.
    async fn hive_partitions_add(
        &self,
        ctx: &Context<'_>,
        table: HiveTableName,
        partitions: Vec<HivePartitionInput>,
        #[graphql(default, desc = "Leaves out those that are there, and does not refuse them.")] if_not_exists: bool,
    ) -> Result<HivePartitionsPayload> {
        let (table, new) = (&table, &stored(partitions)?);
        let added = change(ctx, |engine| async move {
            engine.table(&table.database, &table.name).await?.add_partitions(new.clone(), if_not_exists).await
        });
        HivePartitionsPayload::of(added.await.map(|added| added.len()))
    }

    /// Replaces the partitions that have those values.
    async fn hive_partitions_alter(
        &self,
        ctx: &Context<'_>,
        table: HiveTableName,
        partitions: Vec<HivePartitionInput>,
    ) -> Result<HivePartitionsPayload> {
        let (table, new) = (&table, &stored(partitions)?);
        let altered = change(ctx, |engine| async move {
            engine.table(&table.database, &table.name).await?.alter_partitions(new.clone()).await
        });
        HivePartitionsPayload::of(altered.await.map(|()| new.len()))
    }

    /// Gives a partition other values, and moves its directory if the table is managed.
    async fn hive_partition_rename(
        &self,
        ctx: &Context<'_>,
        table: HiveTableName,
        name: String,
        values: Vec<String>,
    ) -> Result<HivePartitionsPayload> {
        let (table, name, values) = (&table, &name, &values);
        let renamed = change(ctx, |engine| async move {
            let served = engine.table(&table.database, &table.name).await?;
            let old = served.partition(name).await?;
            served.rename_partition(&old.values, Partition { values: values.clone(), ..old.clone() }).await
        });
        HivePartitionsPayload::of(renamed.await.map(|()| 1))
    }

    /// Drops partitions by name.
    async fn hive_partitions_drop(
        &self,
        ctx: &Context<'_>,
        table: HiveTableName,
        names: Vec<String>,
        #[graphql(default, desc = "Removes their files, if the table is managed.")] delete_data: bool,
        #[graphql(default, desc = "Leaves out those that are not there, and does not refuse them.")] if_exists: bool,
    ) -> Result<HivePartitionsPayload> {
        let (table, names) = (&table, &names);
        let dropped = change(ctx, |engine| async move {
            engine.table(&table.database, &table.name).await?.drop_partitions(names, delete_data, if_exists).await
        });
        HivePartitionsPayload::of(dropped.await.map(|dropped| dropped.len()))
    }
}
