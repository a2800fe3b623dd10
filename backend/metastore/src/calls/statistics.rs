//! Statistics of columns. Which engine a request names is not looked at: all share one set.

use std::collections::BTreeMap;
use std::slice::from_ref;

use gazetteer_formats::hive::{ColumnFigures, ColumnStatistics, StatisticsSubject};
use gazetteer_hive::Figures;
use gazetteer_model::{ErrorCode, Fault, Result, excerpt};

use super::{Catalog, Names, wrapped};
use crate::call::calls;
use crate::session::Session;

fn shown(all: &[Figures]) -> Vec<ColumnFigures> {
    let one = |figures: &Figures| ColumnFigures {
        name: figures.column.to_lowercase(),
        type_name: figures.type_name.clone(),
        data: figures.to_hive(),
    };
    all.iter().filter(|figures| figures.suit_hive()).map(one).collect()
}

async fn put(session: &Session, all: Vec<ColumnStatistics>, merges: bool) -> Result<bool> {
    for ColumnStatistics { subject, columns, .. } in all {
        let served = session.table(&subject.catalog, &subject.db_name, &subject.table_name).await?;
        let partition = subject.partition_name.filter(|_| !subject.is_of_table);
        // Figures of only the new rows are wrong for the whole, and Hive's sketches cannot be merged here.
        if merges {
            let names = Names::from_iter(columns.into_iter().map(|column| column.name));
            match served.delete_statistics(partition.as_deref(), Some(&names)).await {
                Err(error) if error.is(ErrorCode::NotFound) => continue,
                deleted => deleted?,
            }
            continue;
        }
        let measured_at = subject.analyzed_at.unwrap_or_default().saturating_mul(1_000);
        let read = |ColumnFigures { name, data, .. }| {
            let unknown = || {
                Fault::new(
                    ErrorCode::InvalidValue,
                    format!("the statistics of {} are of no known kind", excerpt(&name)),
                )
            };
            Figures::from_hive(&name, data).map(|figures| figures.measured(measured_at)).ok_or_else(unknown)
        };
        let figures = columns.into_iter().map(read).collect::<Result<_, _>>()?;
        served.put_statistics(partition.as_deref(), figures).await?;
    }
    Ok(true)
}

async fn of_column(
    session: &Session,
    database: &str,
    table: &str,
    partition: Option<String>,
    column: String,
) -> Result<ColumnStatistics> {
    let (served, column) = (session.table(&None, database, table).await?, Some(from_ref(&column)));
    let found = match &partition {
        Some(name) => served.statistics_of_partitions(from_ref(name), column).await?.remove(name).unwrap_or_default(),
        None => served.statistics(column),
    };
    let measured_at = found
        .first()
        .ok_or_else(|| Fault::new(ErrorCode::NotFound, "there are no statistics of that column"))?
        .measured_at;
    let own = served.table();
    let subject = StatisticsSubject {
        is_of_table: partition.is_none(),
        db_name: own.db_name,
        table_name: own.table_name,
        partition_name: partition,
        analyzed_at: Some(measured_at / 1_000),
        catalog: served.catalog.clone(),
    };
    Ok(ColumnStatistics { subject, columns: shown(&found), engine: Some("hive".into()) })
}

async fn delete(
    session: &Session,
    database: &str,
    table: &str,
    partition: Option<&str>,
    column: Option<String>,
) -> Result<bool> {
    session
        .table(&None, database, table)
        .await?
        .delete_statistics(partition, column.as_ref().map(from_ref))
        .await
        .map(|()| true)
}

calls! { session;
    "update_table_column_statistics" | "update_partition_column_statistics" (1 new: ColumnStatistics)
    [NoSuchObject, InvalidObject, Meta, InvalidInput] => put(session, vec![new], false).await?;
    "update_table_column_statistics_req" | "update_partition_column_statistics_req"
    request (1 new: Vec<ColumnStatistics>, 2 merges: bool)
    [NoSuchObject, InvalidObject, Meta, InvalidInput] => wrapped(put(session, new, merges).await?);
    "set_aggr_stats_for" request (1 new: Vec<ColumnStatistics>, 2 merges: bool)
    [NoSuchObject, InvalidObject, Meta, InvalidInput] =>
        put(session, new, merges).await?;
    "get_table_column_statistics" (1 database: String, 2 table: String, 3 column: String)
    [NoSuchObject, Meta, InvalidInput, InvalidObject] =>
        of_column(session, &database, &table, None, column).await?;
    "get_partition_column_statistics" (1 database: String, 2 table: String, 3 partition: String, 4 column: String)
    [NoSuchObject, Meta, InvalidInput, InvalidObject] =>
        of_column(session, &database, &table, Some(partition), column).await?;
    "get_table_statistics_req" request (1 database: String, 2 table: String, 3 columns: Names, 4 catalog: Catalog)
    [NoSuchObject, Meta] =>
        wrapped(shown(&session.table(&catalog, &database, &table).await?.statistics(Some(&columns))));
    "get_partitions_statistics_req"
    request (1 database: String, 2 table: String, 3 columns: Names, 4 partitions: Names, 5 catalog: Catalog)
    [NoSuchObject, Meta] => {
        let served = session.table(&catalog, &database, &table).await?;
        let found = served.statistics_of_partitions(&partitions, Some(&columns)).await?;
        wrapped(BTreeMap::from_iter(found.into_iter().map(|(name, figures)| (name, shown(&figures)))))
    };
    "delete_table_column_statistics" (1 database: String, 2 table: String, 3 column: Option<String>)
    [NoSuchObject, Meta, InvalidObject, InvalidInput] => delete(session, &database, &table, None, column).await?;
    "delete_partition_column_statistics"
    (1 database: String, 2 table: String, 3 partition: String, 4 column: Option<String>)
    [NoSuchObject, Meta, InvalidObject, InvalidInput] =>
        delete(session, &database, &table, Some(&partition), column).await?;
    "delete_column_statistics_req"
    request (1 catalog: Catalog, 2 database: String, 3 table: String, 4 partitions: Names, 5 columns: Names)
    [NoSuchObject, Meta, InvalidObject, InvalidInput] => {
        let (served, columns) =
            (session.table(&catalog, &database, &table).await?, Some(&columns[..]).filter(|all| !all.is_empty()));
        if partitions.is_empty() {
            served.delete_statistics(None, columns).await?;
        }
        for partition in &partitions {
            served.delete_statistics(Some(partition), columns).await?;
        }
        true
    };
}
