//! Tables and views, and their statistics.

use async_graphql::{Context, ID, InputObject, Object};
use gazetteer_formats::hive::Table;
use gazetteer_hive::{Alteration, Constraints, Figures, Pattern, ServedTable};
use gazetteer_ingest::served;
use gazetteer_model::{self as model, EntityRef, ErrorCode, Fault, say};

use super::objects::{HiveColumnStatistics, HiveTableDefinition, HiveTableName};
use super::partitions::{HivePartitionConnection, page_of};
use super::{HiveDonePayload, change, engine, found, recast};
use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::limits;
use crate::scope::Entity;

/// A parameter, and the value that it must still have.
#[derive(InputObject)]
struct HiveExpectation {
    /// Such as `metadata_location`.
    parameter: String,
    /// What it was when the table was read.
    value: String,
}

pub(crate) struct HiveTable(ServedTable);

/// A table or a view as engines see it, whatever people have edited in the catalog.
#[Object]
impl HiveTable {
    /// What an engine wrote.
    async fn definition(&self, ctx: &Context<'_>) -> Result<HiveTableDefinition> {
        let table = self.0.table();
        ctx.spend(
            table.sd.cols.len() + table.parameters.values().map(String::len).sum::<usize>() / limits::BYTES_PER_COST,
        )?;
        Ok(recast(&table)?)
    }

    /// The same table in the catalog.
    async fn entity(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        Ok(ctx.request().fresh_scope().await?.entity(Some(self.0.entity())).await?)
    }

    /// In the order of their names.
    async fn partitions(
        &self,
        ctx: &Context<'_>,
        #[graphql(default, desc = "As engines write it, such as `day >= \"2026-03-01\" and (hour) in (8, 9)`.")] filter: String,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<HivePartitionConnection> {
        ctx.spend(limits::SCAN_COST)?;
        page_of(&self.0, &filter, first, after).await
    }

    /// Of the columns that some engine has analyzed.
    async fn statistics(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The name of a partition, for its own.")] partition: Option<String>,
    ) -> Result<Vec<HiveColumnStatistics>> {
        ctx.spend(limits::QUERY_COST)?;
        let all = match partition {
            Some(name) => self.0.statistics_of_partitions(&[name], None).await?.into_values().flatten().collect(),
            None => self.0.statistics(None),
        };
        ctx.listed(recast::<Vec<_>>(&all)?)
    }
}

payload! {
    /// The answer to writing a table of the metastore.
    HiveTablePayload {
        /// As it now is.
        table: HiveTable
    }
}

async fn answer(ctx: &Context<'_>, table: &Table, written: model::Result<()>) -> Result<HiveTablePayload> {
    HiveTablePayload::of(match written {
        Ok(()) => engine(ctx).await?.table(&table.db_name, &table.table_name).await.map(HiveTable),
        Err(error) => Err(error),
    })
}

/// Hive goes by the parameter alone, and would take a table that lacks it for one whose files it may remove.
fn marked(mut table: Table) -> Table {
    if table.table_type == "EXTERNAL_TABLE" {
        table.parameters.insert("EXTERNAL".into(), "TRUE".into());
    }
    table
}

/// `new`, with what engines have written and the schema does not show.
fn with_the_rest(mut new: Table, old: Table) -> Table {
    (new.sd.skewed_info, new.sd.stored_as_sub_directories) = (old.sd.skewed_info, old.sd.stored_as_sub_directories);
    let Table { last_access_time, retention, rewrite_enabled, creation_metadata, owner_type, .. } = old;
    let table_type = if new.table_type.is_empty() { old.table_type } else { new.table_type };
    Table { last_access_time, retention, rewrite_enabled, creation_metadata, owner_type, table_type, ..new }
}

#[derive(Default)]
pub(crate) struct TableQuery;

#[Object]
impl TableQuery {
    /// The names of a database's tables and views in the metastore, in order.
    async fn hive_table_names(
        &self,
        ctx: &Context<'_>,
        database: String,
        #[graphql(desc = "Such as `dim_*|fact_*`.")] pattern: Option<String>,
    ) -> Result<Vec<String>> {
        let listed = engine(ctx).await?.table_names(&database, &Pattern::new(pattern.as_deref())?, &[]).await?;
        ctx.listed(listed.into_iter().map(|(name, _)| name))
    }

    /// A table of the metastore, by its name or by its entity's id. Only those who see all of it can read it.
    async fn hive_table(
        &self,
        ctx: &Context<'_>,
        table: Option<HiveTableName>,
        id: Option<ID>,
    ) -> Result<Option<HiveTable>> {
        let engine = engine(ctx).await?;
        let served = match (table, id) {
            (Some(table), None) => found(engine.table(&table.database, &table.name).await)?,
            (None, Some(id)) => match ctx.request().scope().await?.view().find(&EntityRef::Id(guid(&id)?)).await? {
                Some(entity) => engine.table_of(entity.key).await?,
                None => None,
            },
            _ => return Err(Fault::new(ErrorCode::InvalidValue, say!("give either table or id")).into()),
        };
        Ok(served.map(HiveTable))
    }
}

#[derive(Default)]
pub(crate) struct TableMutation;

#[Object]
impl TableMutation {
    /// Makes a table or a view for engines to use, with its directory and its entities.
    async fn hive_table_create(&self, ctx: &Context<'_>, definition: HiveTableDefinition) -> Result<HiveTablePayload> {
        let new = &recast::<Table>(&definition)?;
        let create = |engine| async move {
            served::create_table(&engine, marked(new.clone()), Constraints::default()).await.map(drop)
        };
        answer(ctx, new, change(ctx, create).await).await
    }

    /// Replaces a table's whole definition. Another name renames it, and moves a managed table's directory.
    async fn hive_table_alter(
        &self,
        ctx: &Context<'_>,
        table: HiveTableName,
        definition: HiveTableDefinition,
        #[graphql(default, desc = "Gives its partitions the new columns too.")] cascade: bool,
        #[graphql(desc = "Refuses the change if another has come between.")] expected: Option<HiveExpectation>,
    ) -> Result<HiveTablePayload> {
        let (table, new) = (&table, &recast::<Table>(&definition)?);
        let how = &Alteration {
            cascades: cascade,
            expected: expected.map(|one| (one.parameter, one.value)),
            recounts: false,
        };
        let altered = change(ctx, |engine| async move {
            let old = engine.table(&table.database, &table.name).await?;
            served::alter_table(&old, marked(with_the_rest(new.clone(), old.table())), how).await
        });
        answer(ctx, new, altered.await).await
    }

    /// Drops a table or a view from the metastore, and marks its entities as deleted.
    async fn hive_table_drop(
        &self,
        ctx: &Context<'_>,
        table: HiveTableName,
        #[graphql(default, desc = "Removes its files, if it is managed.")] delete_data: bool,
    ) -> Result<HiveDonePayload> {
        let table = &table;
        let dropped = change(ctx, |engine| async move {
            engine.table(&table.database, &table.name).await?.drop_table(delete_data).await
        });
        HiveDonePayload::of(dropped.await.map(|()| true))
    }

    /// Sets the statistics of some columns, for all engines. Other columns keep theirs.
    async fn hive_statistics_set(
        &self,
        ctx: &Context<'_>,
        table: HiveTableName,
        #[graphql(desc = "The name of a partition, for its own.")] partition: Option<String>,
        columns: Vec<HiveColumnStatistics>,
    ) -> Result<HiveDonePayload> {
        let (table, partition, all) = (&table, partition.as_deref(), &recast::<Vec<Figures>>(&columns)?);
        let set = change(ctx, |engine| async move {
            engine.table(&table.database, &table.name).await?.put_statistics(partition, all.clone()).await
        });
        HiveDonePayload::of(set.await.map(|()| true))
    }

    /// Forgets the statistics of some columns.
    async fn hive_statistics_delete(
        &self,
        ctx: &Context<'_>,
        table: HiveTableName,
        #[graphql(desc = "The name of a partition, for its own.")] partition: Option<String>,
        #[graphql(desc = "Without them, all.")] columns: Option<Vec<String>>,
    ) -> Result<HiveDonePayload> {
        let (table, partition, columns) = (&table, partition.as_deref(), columns.as_deref());
        let deleted = change(ctx, |engine| async move {
            engine.table(&table.database, &table.name).await?.delete_statistics(partition, columns).await
        });
        HiveDonePayload::of(deleted.await.map(|()| true))
    }
}
