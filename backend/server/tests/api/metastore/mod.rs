//! The catalog as a Hive Metastore.

mod access;
mod beside_hive;
mod commits;
mod directories;
mod engines;
mod graphql;
mod model;
mod partitions;
mod statistics;
mod wire;

use std::path::PathBuf;

use gazetteer_formats::hive::*;
use gazetteer_formats::thrift::Only;
use gazetteer_testing::fields;
use gazetteer_testing::thrift::*;

use crate::support::{Database, *};

const ALL: i16 = -1;

/// With the database `fleet`.
struct Served {
    server: Server,
    address: String,
    hive: Thrift,
}

fn serve(database: Database) -> Served {
    serve_with(database, &[])
}

fn serve_with(database: Database, flags: &[&str]) -> Served {
    let mut server = Server::start(BINARY, database, &[&["--metastore-listen", "0"], flags].concat());
    let address = server.next_metastore();
    server.mutate("hiveDatabaseCreate", json!({ "database": { "name": "fleet" } }), "");
    Served { server, hive: Thrift::connect(&address), address }
}

fn create(hive: &mut Thrift, name: &str, own: &str, keys: &str) -> Table {
    let new = new_table(name, own, keys);
    hive.run("create_table", fields![new]);
    hive.table(&new.db_name, &new.table_name)
}

fn with_parameter(mut table: Table, name: &str, value: &str) -> Table {
    table.parameters.insert(name.into(), value.into());
    table
}

fn context(settings: &[(&str, &str)]) -> Only<Parameters> {
    Only { only: settings.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect() }
}

fn directory(sd: &StorageDescriptor) -> PathBuf {
    sd.location.as_ref().unwrap().trim_start_matches("file:").into()
}

fn long_figures(table: &Table, column: &str, [low, high, nulls, distinct]: [i64; 4]) -> ColumnStatistics {
    let long = Some(RangeFigures { low: Some(low), high: Some(high), nulls, distinct, sketch: None });
    ColumnStatistics {
        subject: StatisticsSubject {
            is_of_table: true,
            db_name: table.db_name.clone(),
            table_name: table.table_name.clone(),
            ..Default::default()
        },
        columns: vec![ColumnFigures {
            name: column.into(),
            type_name: "bigint".into(),
            data: StatisticsData { long, ..Default::default() },
        }],
        engine: None,
    }
}

/// As Trino's `ANALYZE` does.
fn analyze_partition(hive: &mut Thrift, table: &Table, name: &str, rows: u32, figures: [i64; 4]) {
    let mut partition: Partition = hive.ask("get_partition_by_name", fields![table.db_name, table.table_name, name]);
    partition.parameters.extend([("numRows".into(), rows.to_string()), ("totalSize".into(), "100".into())]);
    hive.run("alter_partition", fields![table.db_name, table.table_name, partition]);
    let mut new = long_figures(table, "id", figures);
    (new.subject.is_of_table, new.subject.partition_name) = (false, Some(name.into()));
    hive.run("update_partition_column_statistics", fields![new]);
}

/// On `fleet`, or a table in it. The types are 1 to read, 2 to write and 3 for all to oneself.
fn lock_request(lock_type: i32, table: Option<&str>, transaction: i64) -> Fields {
    let level = if table.is_some() { 2 } else { 1 };
    fields![fields![vec![fields![lock_type, level, "fleet", table.map(str::to_owned)]], transaction, "me", "here"]]
}

gazetteer_formats::thrift_structs! {
    LockState { 1 id: i64, 2 state: i32 }
}

impl LockState {
    fn is_held(&self) -> bool {
        self.state == 1
    }
}
