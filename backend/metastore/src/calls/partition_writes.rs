//! Adding, altering and dropping partitions.

use gazetteer_formats::hive::{FieldSchema, Partition};
use gazetteer_formats::thrift::Nothing;
use gazetteer_formats::thrift_structs;
use gazetteer_hive::{ServedTable, partition_spec};
use gazetteer_model::{ErrorCode, Fault, Result};

use super::{Catalog, Names, wrapped};
use crate::call::calls;
use crate::session::{Session, Within};

thrift_structs! {
    /// A union, whose other member holds Hive's own serialized expressions.
    Chosen { 1 names: Option<Names> }
}

/// To the table that the first names.
async fn add(session: &Session, new: Vec<Partition>) -> Result<Vec<Partition>> {
    let Some(first) = new.first() else { return Ok(new) };
    let served = session.table(&first.catalog, &first.db_name, &first.table_name).await?;
    Ok(served.shown_partitions(served.add_partitions(new, false).await?))
}

async fn append(served: &Within<ServedTable>, values: Names) -> Result<Option<Partition>> {
    Ok(served
        .shown_partitions(served.add_partitions(vec![Partition { values, ..Partition::default() }], false).await?)
        .pop())
}

/// A client of Hive 4 may send the columns once, for all.
fn with_columns(mut partitions: Vec<Partition>, columns: Option<Vec<FieldSchema>>) -> Vec<Partition> {
    if let Some(columns) = columns {
        partitions.iter_mut().filter_map(|partition| partition.sd.as_mut()).for_each(|sd| sd.cols.clone_from(&columns));
    }
    partitions
}

calls! { session;
    "add_partition" | "add_partition_with_environment_context" (1 new: Partition)
    [InvalidObject, AlreadyExists, Meta] =>
        add(session, vec![new]).await?.pop();
    "add_partitions" (1 new: Vec<Partition>) [InvalidObject, AlreadyExists, Meta] =>
        add(session, new).await?.len() as i32;
    "add_partitions_req" request (
        1 database: String, 2 table: String, 3 new: Vec<Partition>, 4 skips_existing: bool, 5 wants_them: Option<bool>,
        6 catalog: Catalog, 9 columns: Option<Vec<FieldSchema>>
    ) [InvalidObject, AlreadyExists, Meta] => {
        let served = session.table(&catalog, &database, &table).await?;
        let added = served.add_partitions(with_columns(new, columns), skips_existing).await?;
        wrapped(wants_them.unwrap_or(true).then(|| served.shown_partitions(added)))
    };
    "append_partition" | "append_partition_with_environment_context"
    (1 database: String, 2 table: String, 3 values: Names)
    [InvalidObject, AlreadyExists, Meta] =>
        append(&session.table(&None, &database, &table).await?, values).await?;
    "append_partition_req"
    request (1 catalog: Catalog, 2 database: String, 3 table: String, 4 name: Option<String>, 5 values: Names)
    [InvalidObject, AlreadyExists, Meta] => {
        let named = name.as_deref().map(partition_spec).transpose()?;
        let values = named.map_or(values, |spec| spec.into_iter().map(|(_, value)| value).collect());
        append(&session.table(&catalog, &database, &table).await?, values).await?
    };
    "alter_partition" | "alter_partition_with_environment_context"
    (1 database: String, 2 table: String, 3 new: Partition)
    [InvalidOperation, Meta] =>
        session.table(&new.catalog, &database, &table).await?.alter_partitions(vec![new]).await?;
    "alter_partitions" | "alter_partitions_with_environment_context"
    (1 database: String, 2 table: String, 3 new: Vec<Partition>)
    [InvalidOperation, Meta] => session.table(&None, &database, &table).await?.alter_partitions(new).await?;
    "alter_partitions_req"
    request (
        1 catalog: Catalog, 2 database: String, 3 table: String,
        4 new: Vec<Partition>, 9 columns: Option<Vec<FieldSchema>>
    )
    [InvalidOperation, Meta] => {
        session.table(&catalog, &database, &table).await?.alter_partitions(with_columns(new, columns)).await?;
        Nothing {}
    };
    "rename_partition" (1 database: String, 2 table: String, 3 values: Names, 4 new: Partition)
    [InvalidOperation, Meta] =>
        session.table(&new.catalog, &database, &table).await?.rename_partition(&values, new).await?;
    "rename_partition_req"
    request (1 catalog: Catalog, 2 database: String, 3 table: String, 4 values: Names, 5 new: Partition)
    [InvalidOperation, Meta] => {
        session.table(&catalog, &database, &table).await?.rename_partition(&values, new).await?;
        Nothing {}
    };
    "drop_partition" | "drop_partition_with_environment_context"
    (1 database: String, 2 table: String, 3 values: Names, 4 deletes_data: bool)
    [NoSuchObject, Meta] => {
        let served = session.table(&None, &database, &table).await?;
        served.drop_partitions(&[served.partition_name(&values)?], deletes_data, false).await.map(|_| true)?
    };
    "drop_partition_by_name" | "drop_partition_by_name_with_environment_context"
    (1 database: String, 2 table: String, 3 name: String, 4 deletes_data: bool) [NoSuchObject, Meta] => {
        let served = session.table(&None, &database, &table).await?;
        served.drop_partitions(&[name], deletes_data, false).await.map(|_| true)?
    };
    "drop_partition_req"
    request (
        1 catalog: Catalog, 2 database: String, 3 table: String,
        4 name: Option<String>, 5 values: Names, 6 deletes_data: bool
    )
    [NoSuchObject, Meta] => {
        let served = session.table(&catalog, &database, &table).await?;
        let name = name.map_or_else(|| served.partition_name(&values), Ok)?;
        served.drop_partitions(&[name], deletes_data, false).await.map(|_| true)?
    };
    "drop_partitions_req" request (
        1 database: String, 2 table: String, 3 chosen: Chosen, 4 deletes_data: bool, 5 skips_missing: Option<bool>,
        8 wants_them: Option<bool>, 9 catalog: Catalog
    ) [NoSuchObject, Meta] => {
        let unread = || Fault::new(ErrorCode::InvalidRequest, "Hive's expressions cannot be read; name the partitions");
        let (served, names) = (session.table(&catalog, &database, &table).await?, chosen.names.ok_or_else(unread)?);
        let dropped = served.drop_partitions(&names, deletes_data, skips_missing.unwrap_or(true)).await?;
        wrapped(wants_them.unwrap_or(true).then(|| served.shown_partitions(dropped)))
    };
}
