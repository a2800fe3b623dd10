//! Reading partitions.

use gazetteer_formats::hive::{Parameters, Partition};
use gazetteer_formats::thrift::Only;
use gazetteer_formats::thrift_structs;
use gazetteer_hive::Wanted::{self, Filter, Values};
use gazetteer_hive::partition_spec;
use gazetteer_model::Result;

use super::{Catalog, Names, limit, wrapped};
use crate::call::calls;
use crate::session::Session;

const ALL: Wanted = Filter("");

thrift_structs! {
    PartitionSpec { 1 database: String, 2 table: String, 3 root: String, 5 partitions: Only<Vec<Partition>> }
}

/// The catalog, the database and the table.
type Place = (Catalog, String, String);

async fn one(session: &Session, (catalog, database, table): Place, values: &[String]) -> Result<Partition> {
    let served = session.table(&catalog, &database, &table).await?;
    Ok(served.shown_partition(served.partition(&served.partition_name(values)?).await?))
}

async fn some(
    session: &Session,
    (catalog, database, table): Place,
    wanted: Wanted<'_>,
    most: Option<usize>,
) -> Result<Vec<Partition>> {
    let served = session.table(&catalog, &database, &table).await?;
    Ok(served.shown_partitions(served.partitions(wanted, most).await?))
}

async fn named(session: &Session, (catalog, database, table): Place, names: &[String]) -> Result<Vec<Partition>> {
    let served = session.table(&catalog, &database, &table).await?;
    Ok(served.shown_partitions(served.partitions_named(names).await?))
}

async fn names(
    session: &Session,
    (catalog, database, table): Place,
    wanted: Wanted<'_>,
    most: Option<i16>,
) -> Result<Names> {
    session.table(&catalog, &database, &table).await?.partition_names(wanted, limit(most)).await
}

calls! { session;
    "get_partition" | "get_partition_with_auth" (1 database: String, 2 table: String, 3 values: Names)
    [Meta, NoSuchObject] =>
        one(session, (None, database, table), &values).await?;
    "get_partition_req" request (1 catalog: Catalog, 2 database: String, 3 table: String, 4 values: Names)
    [Meta, NoSuchObject] =>
        wrapped(one(session, (catalog, database, table), &values).await?);
    "get_partition_by_name" (1 database: String, 2 table: String, 3 name: String) [Meta, NoSuchObject] => {
        let served = session.table(&None, &database, &table).await?;
        served.shown_partition(served.partition(&name).await?)
    };
    "get_partitions" | "get_partitions_with_auth" (1 database: String, 2 table: String, 3 most: Option<i16>)
    [NoSuchObject, Meta] =>
        some(session, (None, database, table), ALL, limit(most)).await?;
    "get_partitions_req" request (1 catalog: Catalog, 2 database: String, 3 table: String, 4 most: Option<i16>)
    [NoSuchObject, Meta] =>
        wrapped(some(session, (catalog, database, table), ALL, limit(most)).await?);
    "get_partitions_ps" (1 database: String, 2 table: String, 3 values: Names, 4 most: Option<i16>)
    [Meta, NoSuchObject] =>
        some(session, (None, database, table), Values(&values), limit(most)).await?;
    "get_partitions_ps_with_auth" (1 database: String, 2 table: String, 3 values: Names, 4 most: Option<i16>)
    [NoSuchObject, Meta] =>
        some(session, (None, database, table), Values(&values), limit(most)).await?;
    "get_partitions_ps_with_auth_req"
    request (
        1 catalog: Catalog, 2 database: String, 3 table: String,
        4 values: Names, 5 most: Option<i16>, 13 wanted: Option<Names>
    )
    [Meta, NoSuchObject] => wrapped(match wanted {
        Some(wanted) => named(session, (catalog, database, table), &wanted).await?,
        None => some(session, (catalog, database, table), Values(&values), limit(most)).await?,
    });
    "get_partitions_by_filter" (1 database: String, 2 table: String, 3 filter: String, 4 most: Option<i16>)
    [Meta, NoSuchObject] =>
        some(session, (None, database, table), Filter(&filter), limit(most)).await?;
    "get_partitions_by_filter_req"
    request (1 catalog: Catalog, 2 database: String, 3 table: String, 4 filter: String, 5 most: Option<i16>)
    [Meta, NoSuchObject] => some(session, (catalog, database, table), Filter(&filter), limit(most)).await?;
    "get_part_specs_by_filter" (1 database: String, 2 table: String, 3 filter: String, 4 most: Option<i32>)
    [Meta, NoSuchObject] => {
        let served = session.table(&None, &database, &table).await?;
        let (own, partitions) =
            (served.table(), served.shown_partitions(served.partitions(Filter(&filter), limit(most)).await?));
        let root = own.sd.location.unwrap_or_default();
        vec![PartitionSpec { database: own.db_name, table: own.table_name, root, partitions: wrapped(partitions) }]
    };
    "get_num_partitions_by_filter" (1 database: String, 2 table: String, 3 filter: String) [Meta, NoSuchObject] =>
        session.table(&None, &database, &table).await?.partition_count(&filter).await?.cast_signed();
    "get_partitions_by_names" (1 database: String, 2 table: String, 3 wanted: Names) [Meta, NoSuchObject] =>
        named(session, (None, database, table), &wanted).await?;
    "get_partitions_by_names_req" request (1 database: String, 2 table: String, 3 wanted: Names) [Meta, NoSuchObject] =>
        wrapped(named(session, (None, database, table), &wanted).await?);
    // Hive 2.3 reads the first exception as its only one, MetaException.
    "get_partition_names" (1 database: String, 2 table: String, 3 most: Option<i16>) [NoSuchObject, Meta] =>
        names(session, (None, database, table), ALL, most).await?;
    "fetch_partition_names_req" request (1 catalog: Catalog, 2 database: String, 3 table: String, 4 most: Option<i16>)
    [NoSuchObject, Meta] =>
        names(session, (catalog, database, table), ALL, most).await?;
    "get_partition_names_ps" (1 database: String, 2 table: String, 3 values: Names, 4 most: Option<i16>)
    [Meta, NoSuchObject] =>
        names(session, (None, database, table), Values(&values), most).await?;
    "get_partition_names_ps_req"
    request (1 catalog: Catalog, 2 database: String, 3 table: String, 4 values: Names, 5 most: Option<i16>)
    [Meta, NoSuchObject] => wrapped(names(session, (catalog, database, table), Values(&values), most).await?);
    "partition_name_to_vals" (1 name: String) [Meta] =>
        Names::from_iter(partition_spec(&name)?.into_iter().map(|(_, value)| value));
    "partition_name_to_spec" (1 name: String) [Meta] => Parameters::from_iter(partition_spec(&name)?);
    // Any character may be in a value, since names escape them.
    "partition_name_has_valid_characters" () [Meta] => true;
}
