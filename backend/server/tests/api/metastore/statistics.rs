//! Statistics of a partitioned table, which Spark keeps for the whole and the others for each partition.

use super::*;

on_both_databases!(the_partitions_figures_are_summed_while_all_have_them);

fn with_partitions(hive: &mut Thrift, count: usize, parameters: &[(&str, &str)]) -> Table {
    let table = create(hive, "fleet.trip", "id bigint", "h int");
    let one = |h: usize| Partition { parameters: context(parameters).only, ..new_partition(&table, &[&h.to_string()]) };
    hive.ask::<i32>("add_partitions", fields![Vec::from_iter((0..count).map(one))]);
    table
}

/// Rows, bytes, the range, nulls and distinct values.
fn for_spark(hive: &mut Thrift) -> String {
    let parameters = hive.table("fleet", "trip").parameters;
    let names = "numRows totalSize colStats.id.min colStats.id.max colStats.id.nullCount colStats.id.distinctCount";
    let known = names.split(' ').filter_map(|name| parameters.get(&format!("spark.sql.statistics.{name}")));
    Vec::from_iter(known.cloned()).join(" ")
}

fn the_partitions_figures_are_summed_while_all_have_them(database: Database) {
    let Served { server, mut hive, .. } = serve(database);
    let table = with_partitions(&mut hive, 2, &[]);
    analyze_partition(&mut hive, &table, "h=0", 10, [5, 90, 1, 7]);
    assert_eq!(for_spark(&mut hive), "");
    analyze_partition(&mut hive, &table, "h=1", 30, [-2, 100, 3, 20]);
    assert_eq!(for_spark(&mut hive), "40 200 -2 100 4 20");
    assert_eq!(
        server.read("fleet.trip.id@primary", "statistics { rowCount nullShare maximum }")["statistics"],
        json!({ "rowCount": 40, "nullShare": 0.1, "maximum": "100" })
    );

    let echoed = hive.table("fleet", "trip");
    hive.run("alter_table", fields!["fleet", "trip", echoed]);
    hive.run("drop_partition_by_name", fields!["fleet", "trip", "h=1", false]);
    assert_eq!(for_spark(&mut hive), "10 100 5 90 1 7");
    hive.run("add_partition", fields![new_partition(&table, &["2"])]);
    assert_eq!(for_spark(&mut hive), "");
    assert_eq!(server.read("fleet.trip.id@primary", "statistics { maximum }")["statistics"], Value::Null);

    analyze_partition(&mut hive, &table, "h=2", 1, [1, 1, 0, 1]);
    let mut retyped = hive.table("fleet", "trip");
    assert_eq!(for_spark(&mut hive), "11 200 1 90 1 7");
    retyped.sd.cols[0].type_name = "string".into();
    hive.run("alter_table", fields!["fleet", "trip", retyped]);
    assert_eq!(for_spark(&mut hive), "");
}

#[test]
fn a_large_table_is_summed_after_a_pause() {
    let Served { mut hive, server: _server, .. } = serve(Database::Sqlite);
    let table = with_partitions(&mut hive, 450, &[("numRows", "0"), ("totalSize", "1")]);
    analyze_partition(&mut hive, &table, "h=0", 10, [5, 90, 1, 7]);
    analyze_partition(&mut hive, &table, "h=99", 10, [1, 9, 1, 8]);
    eventually(|| Some(()).filter(|()| for_spark(&mut hive) == "20 648 1 90 2 8"));
}

#[test]
fn a_partition_with_only_rows_takes_its_share_of_sparks_figures() {
    let Served { mut hive, server: _server, .. } = serve(Database::Sqlite);
    let mut table = with_partitions(&mut hive, 2, &[("spark.sql.statistics.numRows", "10")]);
    let whole = [("min", "1"), ("max", "50"), ("nullCount", "4"), ("distinctCount", "15"), ("version", "2")];
    for (name, value) in whole.map(|(name, value)| (format!("colStats.id.{name}"), value)) {
        table = with_parameter(table, &format!("spark.sql.statistics.{name}"), value);
    }
    hive.run(
        "alter_table",
        fields!["fleet", "trip", with_parameter(table.clone(), "spark.sql.statistics.numRows", "20")],
    );
    analyze_partition(&mut hive, &table, "h=1", 10, [7, 8, 0, 2]);
    for (name, expected) in [("h=0", [1, 50, 2, 8]), ("h=1", [7, 8, 0, 2])] {
        let found: ColumnStatistics = hive.ask("get_partition_column_statistics", fields!["fleet", "trip", name, "id"]);
        assert_eq!(found.columns, long_figures(&table, "id", expected).columns);
    }
    assert!(hive.ask::<bool>("delete_partition_column_statistics", fields!["fleet", "trip", "h=0", "id"]));
}
