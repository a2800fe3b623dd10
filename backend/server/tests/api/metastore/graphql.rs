//! The same operations over GraphQL.

use super::*;

#[test]
fn what_an_app_writes_an_engine_reads() {
    let Served { server, mut hive, .. } = serve(Database::Sqlite);
    let mut definition = json!({
        "database": "fleet",
        "name": "trip",
        "storage": { "columns": [{ "name": "ID", "dataType": "bigint" }] },
        "partitionKeys": [{ "name": "h", "dataType": "int" }],
        "parameters": { "metadata_location": "1" },
    });
    let made = server.mutate(
        "hiveTableCreate",
        json!({ "definition": definition }),
        "table { entity { id } definition { tableType } }",
    )["table"]
        .take();
    assert_eq!(made["definition"]["tableType"], "MANAGED_TABLE");
    assert_eq!(hive.table("fleet", "trip").sd.cols, columns("id bigint"));
    assert!(server.refused("hiveTableCreate", json!({ "definition": definition }))[0].starts_with("ALREADY_EXISTS"));

    let table = json!({ "database": "fleet", "name": "trip" });
    let partitions =
        Value::from_iter((1..=4).map(|hour| json!({ "values": [hour.to_string()], "parameters": { "numRows": "7" } })));
    assert_eq!(
        server.mutate("hivePartitionsAdd", json!({ "table": table, "partitions": partitions }), "count")["count"],
        4
    );
    server.mutate("hivePartitionRename", json!({ "table": table, "name": "h=4", "values": ["5"] }), "");
    server.mutate("hivePartitionsDrop", json!({ "table": table, "names": ["h=2"] }), "");
    let page = |after: &Value| {
        let selection = format!(
            "partitions(filter: \"h > 1\", first: 1, after: {after}) {{ totalCount nodes {{ name rowCount }} pageInfo {{ endCursor }} }}"
        );
        server.query("hiveTable", json!({ "id": made["entity"]["id"] }), &selection)["partitions"].take()
    };
    let second = page(&page(&Value::Null)["pageInfo"]["endCursor"]);
    assert_eq!([&second["totalCount"], &second["nodes"]], [&json!(2), &json!([{ "name": "h=5", "rowCount": 7 }])]);

    let figures = json!([{ "column": "id", "minimum": "3", "maximum": "many" }]);
    server.mutate("hiveStatisticsSet", json!({ "table": table, "partition": "h=5", "columns": figures }), "");
    let read: ColumnStatistics = hive.ask("get_partition_column_statistics", fields!["fleet", "trip", "h=5", "id"]);
    assert_eq!(
        read.columns[0].data.long,
        Some(RangeFigures { low: Some(3), high: None, nulls: -1, distinct: -1, sketch: None })
    );

    definition["name"] = "ride".into();
    let alteration = |value: &str| json!({ "table": table, "definition": definition, "expected": { "parameter": "metadata_location", "value": value } });
    assert!(server.refused("hiveTableAlter", alteration("0"))[0].contains("has been modified"));
    server.mutate("hiveTableAlter", alteration("1"), "");
    assert_eq!(server.ask("{ hiveTableNames(database: \"fleet\") }", json!({})), json!(["ride"]));

    let resources = json!([{ "resourceType": "#JAR", "uri": "file:///up.jar" }]);
    let made = server.mutate(
        "hiveFunctionCreate",
        json!({ "function": { "database": "fleet", "name": "Up", "className": "Up", "resources": resources } }),
        "function { resources { resourceType } }",
    );
    assert_eq!(each(&made["function"]["resources"], "resourceType"), ["JAR"]);
    assert_eq!(hive.ask::<Vec<String>>("get_functions", fields!["fleet", "*"]), ["up"]);
    server.mutate("hiveLockRequest", json!({ "targets": [{ "lockType": "#EXCLUSIVE", "database": "fleet" }] }), "");
    assert!(!hive.ask::<LockState>("lock", lock_request(1, Some("ride"), 0)).is_held());
    assert_eq!(each(&server.query("hiveLocks", json!({}), "isAcquired"), "isAcquired"), ["true", "false"]);
    server.mutate("hiveDatabaseDrop", json!({ "name": "fleet", "cascade": true }), "");
    assert_eq!(server.query("hiveDatabase", json!({ "name": "fleet" }), "name"), Value::Null);
}
