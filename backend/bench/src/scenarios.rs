//! What is measured.

use gazetteer_testing::{Server, shared};
use serde_json::{Value, json};

use crate::Options;
use crate::calls::{CALLS, LINEAGE, STRIDE, TABLE, UPDATE, id_of};
use crate::measure::{bytes_under, duration, figure, heading, latency, memory, timed};
use crate::search::with_facets;
use crate::warehouse::Warehouse;

pub fn empty(options: &Options) {
    heading("An empty catalog");
    let server = duration("first start, until ready", || options.start());
    with_facets(&server, "anything");
    memory("memory after one search", &server);
}

pub fn archive(options: &Options) {
    let Some(file) = shared("data/atlas/exports/DefaultDB-3-New.zip") else { return };
    heading("DefaultDB-3-New.zip, 25,228 entities, through `gazetteer import`");
    let server = options.start();
    for what in ["imported and searchable", "the same again"] {
        duration(what, || {
            assert!(server.client_command("import").arg(&file).output().is_ok_and(|output| output.status.success()));
            assert_ne!(with_facets(&server, "default")["totalCount"], 0);
        });
    }
    memory("memory", &server);
}

/// With the reads and the writes that are held to targets.
fn ingested(options: &Options) -> (Server, Warehouse) {
    let server = options.start();
    let warehouse = Warehouse::of_size(options.size);
    let (count, took) = timed(|| (warehouse.load(&server), with_facets(&server, "order")).0);
    heading(&format!("A generated warehouse of {count} entities"));
    figure(
        "ingest over GraphQL, durable and searchable",
        format!("{:.0} entities/s", count as f64 / took.as_secs_f64()),
    );
    memory("memory after ingest", &server);
    reads(&server, &warehouse);

    latency("update one table", CALLS, |call| {
        server.change(UPDATE, json!({ "name": warehouse.table(2, call * STRIDE), "values": { "rowCount": call } }))
    });
    (server, warehouse)
}

fn restart(server: &mut Server) {
    server.stop();
    figure("data folder", format!("{} MB", bytes_under(server.folder()) >> 20));
    duration("restart, until ready", || server.start_again());
    memory("memory after restart", server);
}

pub fn crowd(options: &Options) {
    let (mut server, warehouse) = ingested(options);
    restart(&mut server);
    crate::crowd::writers(&server, &warehouse);
    crate::crowd::readers_beside_an_import(&server, &warehouse);
    memory("memory after all those", &server);
}

pub fn warehouse(options: &Options) {
    let (mut server, warehouse) = ingested(options);
    past(&server, &warehouse);
    crate::search::in_warehouse(&server, &warehouse);
    memory("memory after all those", &server);
    crate::browser::in_warehouse(&server, &warehouse);

    restart(&mut server);
    server.kill();
    std::fs::remove_dir_all(server.folder().join("snapshots"))
        .and(std::fs::remove_dir_all(server.folder().join("index")))
        .expect("both are there");
    duration("restart with no index and no saved snapshot", || server.start_again());
    crate::tags::in_warehouse(&server, &warehouse);
}

fn past(server: &Server, warehouse: &Warehouse) {
    let history = "query ($name: String) { entity(qualifiedName: $name) { history { nodes { time actor details { kind name } } } } }";
    latency("read a table's history", CALLS, |call| {
        server.ask(history, json!({ "name": warehouse.table(2, call * STRIDE) }))
    });
    let time_of = |query: &str, place: usize| server.ask(query, json!({}))["nodes"][place]["time"].take();
    let recently = time_of("{ history(first: 100) { nodes { time } } }", 99);
    let halfway = server.ask(history, json!({ "name": warehouse.table(3, 0) }))["history"]["nodes"][0]["time"].take();
    let table = "query ($name: String, $time: DateTime) { entity(qualifiedName: $name, asOf: $time) { columns { nodes { name } } } }";
    for (when, time) in [("100 edits ago", recently), ("the middle of the ingest", halfway)] {
        let read = || assert!(!server.ask(table, json!({ "name": warehouse.table(0, 0), "time": time })).is_null());
        duration(&format!("first read as of {when}"), read);
        latency("  and again", 20, |_| read());
    }
}

fn reads(server: &Server, warehouse: &Warehouse) {
    let wide_tables = warehouse.tables_per_layer.div_ceil(10);
    latency("read a table with 50 columns", CALLS, |call| {
        server.ask(TABLE, json!({ "name": warehouse.table(call % 5, call * STRIDE % wide_tables * 10) }))
    });

    for (what, layer, spread, direction) in
        [("upstream", 4, STRIDE, "UPSTREAM"), ("downstream of a dimension", 1, 1, "DOWNSTREAM")]
    {
        let starts: Vec<Value> =
            (0..30).map(|number| id_of(server, &warehouse.table(layer, number * spread))).collect();
        let walk =
            |call: usize| server.ask(LINEAGE, json!({ "id": starts[call % starts.len()], "direction": direction }));
        let nodes = walk(0)["nodes"].as_array().map_or(0, Vec::len);
        latency(&format!("lineage {what}, about {nodes} nodes"), CALLS, walk);
    }
}
