//! What engines write is the catalog's entities, and comes back as they wrote it.

use super::*;
use crate::governed::*;

on_both_databases!(a_table_is_an_entity_and_comes_back_verbatim, statistics_are_shared_and_shown);

fn a_table_is_an_entity_and_comes_back_verbatim(database: Database) {
    let Served { mut server, mut hive, .. } = serve(database);
    server.define(json!([{ "name": "PII", "category": "#CLASSIFICATION" }]));
    let new =
        with_parameter(new_table("Fleet.Trip", "Phone string, fare decimal(9,2)", "day date"), "comment", "行程\0");
    hive.run("create_table", fields![new]);
    let written = hive.table("fleet", "TRIP");
    assert_eq!(server.find("行程"), ["fleet.trip@primary"]);
    let id = server.id("fleet.trip@primary");
    server.tag("fleet.trip.phone@primary", "PII");
    server.edit("fleet.trip@primary", json!({ "description": "Rides", "attributes": { "tableType": "mine" } }));
    assert_eq!(hive.table("fleet", "trip"), written);
    assert!(
        server.refused("entitiesDelete", json!({ "entities": [{ "id": id }] }))[0].contains("through the metastore")
    );

    let sql = Some("select phone as who from fleet.trip".to_owned());
    let view = Table {
        table_type: "VIRTUAL_VIEW".into(),
        view_original_text: sql.clone(),
        view_expanded_text: sql,
        ..new_table("fleet.riders", "who string", "")
    };
    hive.run("create_table", fields![view]);
    let tags = |server: &Server, name: &str| {
        each(&server.read(name, "classifications { typeName }")["classifications"], "typeName")
    };
    assert_eq!(tags(&server, "fleet.riders.who@primary"), ["PII"]);

    let later = Table { table_name: "callers".into(), ..hive.table("fleet", "riders") };
    hive.run("alter_table", fields!["fleet", "riders", later]);
    hive.run("create_table", fields![view]);
    assert_eq!(["fleet.riders.who@primary", "fleet.callers.who@primary"].map(|name| tags(&server, name)), [["PII"]; 2]);
    hive.run("drop_table", fields!["fleet", "riders"]);
    assert_eq!(server.read("fleet.trip@primary", "downstreamCount")["downstreamCount"], 1);
    assert_eq!(server.query("entities", json!({ "type": "generic_sql_query" }), "totalCount")["totalCount"], 1);

    let mut renamed = Table { db_name: "default".into(), table_name: "ride".into(), ..written };
    renamed.sd.cols[0].name = "mobile".into();
    hive.run("alter_table", fields!["fleet", "trip", renamed]);
    let entity = server.read("default.ride@primary", "id description parent { name } columns { nodes { name } }");
    assert_eq!(
        [&entity["id"], &entity["description"], &entity["parent"]["name"]],
        [&id, &json!("Rides"), &json!("default")]
    );
    assert_eq!(each(&entity["columns"]["nodes"], "name"), ["mobile", "fare", "day"]);
    assert_eq!(tags(&server, "default.ride.mobile@primary"), ["PII"]);
    let doors = server.query("history", json!({ "filter": { "entity": id } }), "nodes { door }");
    assert_eq!(each(&doors["nodes"], "door")[0], "METASTORE");

    let before = hive.table("default", "ride");
    server.kill();
    server.start_again();
    let mut hive = Thrift::connect(&server.next_metastore());
    assert_eq!(hive.table("default", "ride"), before);
    hive.run("drop_table", fields!["default", "ride", true]);
    assert_eq!(server.query("entity", json!({ "id": id }), "status")["status"], "DELETED");
    create(&mut hive, "default.ride", "mobile string", "");
    assert_ne!(server.id("default.ride@primary"), id);
    assert_eq!(tags(&server, "default.ride.mobile@primary"), ["PII"]);
}

fn statistics_are_shared_and_shown(database: Database) {
    let Served { server, mut hive, .. } = serve(database);
    let table = with_parameter(create(&mut hive, "fleet.trip", "id bigint, fare decimal(9,2)", ""), "numRows", "4");
    hive.run("alter_table", fields!["fleet", "trip", table]);
    hive.run("update_table_column_statistics", fields![long_figures(&table, "ID", [1, 9, 1, 3])]);
    let shown = || {
        server.read("fleet.trip.id@primary", "statistics { rowCount nullShare distinctCount maximum }")["statistics"]
            .take()
    };
    assert_eq!(shown(), json!({ "rowCount": 4, "nullShare": 0.25, "distinctCount": 3, "maximum": "9" }));

    let table = hive.table("fleet", "trip");
    assert_eq!(
        ["colStats.id.max", "numRows"].map(|name| &*table.parameters[&format!("spark.sql.statistics.{name}")]),
        ["9", "4"]
    );
    let table = with_parameter(table, "spark.sql.statistics.colStats.fare.min", "-1.50");
    hive.run("alter_table", fields!["fleet", "trip", Table { table_name: "ride".into(), ..table }]);
    let of = |hive: &mut Thrift| {
        hive.ask::<Only<Vec<ColumnFigures>>>(
            "get_table_statistics_req",
            fields![fields!["fleet", "ride", texts(&["id", "fare"])]],
        )
        .only
    };
    let [id, fare] = &of(&mut hive)[..] else { panic!("both columns have statistics") };
    assert_eq!(id, &long_figures(&Table::default(), "id", [1, 9, 1, 3]).columns[0]);
    let low = fare.data.decimal.clone().unwrap().low.unwrap();
    assert_eq!((low.unscaled.0, low.scale), ((-150_i16).to_be_bytes().to_vec(), 2));

    let mut table = hive.table("fleet", "ride");
    table.sd.cols[0].type_name = "string".into();
    hive.run("alter_table", fields!["fleet", "ride", table]);
    assert_eq!(of(&mut hive), std::slice::from_ref(fare));
    assert_eq!(server.read("fleet.ride.id@primary", "statistics { maximum }")["statistics"], Value::Null);
}

#[test]
fn a_name_that_a_hook_gave_is_taken_over_unless_it_was_merged_away() {
    let Served { server, mut hive, .. } = serve(Database::Sqlite);
    let table = create(&mut hive, "fleet.trip", "id int", "");
    server.upsert(
        ["fleet.twin@primary", "fleet.hooked@primary", "fleet.stale@primary"].map(|name| asset("hive_table", name)),
    );
    let hooked = server.id("fleet.hooked@primary");
    create(&mut hive, "fleet.hooked", "id int", "");
    assert_eq!(server.id("fleet.hooked@primary"), hooked);
    server.mutate(
        "entityMerge",
        json!({ "duplicate": named("fleet.twin@primary"), "original": named("fleet.trip@primary") }),
        "",
    );
    assert!(hive.refused("create_table", fields![new_table("fleet.twin", "id int", "")]).1.contains("was merged"));
    hive.run("alter_table", fields!["fleet", "trip", Table { table_name: "stale".into(), ..table.clone() }]);
    assert_eq!(hive.table("fleet", "stale").id, table.id);
}

#[test]
fn a_view_of_trinos_gets_lineage() {
    let Served { server, mut hive, .. } = serve(Database::Sqlite);
    create(&mut hive, "fleet.trip", "id int", "");
    let encoded = base64::Engine::encode(
        &base64::prelude::BASE64_STANDARD,
        json!({ "originalSql": "SELECT id n\nFROM\n  hive.fleet.trip\n" }).to_string(),
    );
    let view = Table {
        table_type: "VIRTUAL_VIEW".into(),
        view_original_text: Some(format!("/* Presto View: {encoded} */")),
        view_expanded_text: Some("/* Presto View */".into()),
        ..new_table("fleet.ids", "dummy string", "")
    };
    hive.run("create_table", fields![view]);
    assert_eq!(server.read("fleet.ids@primary", "upstreamCount")["upstreamCount"], 1);
}
