//! The Hive hook's messages, from a real Kafka broker.

use std::time::Duration;

use gazetteer_testing::{Broker, Server};
use serde_json::{Value, json};

use crate::Options;
use crate::measure::{figure, heading, memory, timed};

const COLUMNS: usize = 18;
/// A table, its storage and its columns.
const MESSAGE_ENTITIES: usize = COLUMNS + 2;

/// As the hook tells of `CREATE TABLE`: its database comes along each time.
fn message(number: usize) -> String {
    let (db, table) = (format!("db{}", number % 50), format!("db{}.t{number}", number % 50));
    let id = |guid: usize, type_name: &str| json!({ "guid": format!("-{guid}"), "typeName": type_name });
    let entity = |guid: usize, type_name: &str, attributes: Value, related: Value| json!({ "guid": format!("-{guid}"), "typeName": type_name, "attributes": attributes, "relationshipAttributes": related });
    let of_table = || json!({ "table": id(1, "hive_table") });
    let column = |place: usize| {
        let attributes = json!({ "qualifiedName": format!("{table}.c{place}@prod"), "name": format!("c{place}"), "type": "string", "position": place, "owner": "etl", "comment": format!("第 {place} 列") });
        entity(4 + place, "hive_column", attributes, of_table())
    };
    let database = entity(
        2,
        "hive_db",
        json!({ "qualifiedName": format!("{db}@prod"), "name": db, "clusterName": "prod" }),
        json!({}),
    );
    let storage = json!({ "qualifiedName": format!("{table}@prod_storage"), "location": format!("hdfs://warehouse/{table}"), "compressed": false });
    let parts =
        [database, entity(3, "hive_storagedesc", storage, of_table())].into_iter().chain((0..COLUMNS).map(column));
    let top = entity(
        1,
        "hive_table",
        json!({ "qualifiedName": format!("{table}@prod"), "name": format!("t{number}"), "owner": "etl", "tableType": "MANAGED_TABLE" }),
        json!({ "db": id(2, "hive_db"), "sd": id(3, "hive_storagedesc"), "columns": Value::from_iter((0..COLUMNS).map(|place| id(4 + place, "hive_column"))) }),
    );
    let referred = Value::from_iter(parts.map(|part| (part["guid"].as_str().unwrap_or_default().to_owned(), part)));
    let message = json!({ "type": "ENTITY_CREATE_V2", "user": "hive", "entities": { "entities": [top], "referredEntities": referred } });
    json!({ "version": { "version": "1.0.0" }, "message": message }).to_string()
}

fn has(server: &Server, table: usize) -> bool {
    let name = format!("db{}.t{table}@prod", table % 50);
    !server.ask("query ($name: String) { entity(qualifiedName: $name) { id } }", json!({ "name": name })).is_null()
}

pub fn from_kafka(options: &Options) {
    let tables = options.size / MESSAGE_ENTITIES;
    heading(&format!("{tables} messages of the Hive hook, each of {MESSAGE_ENTITIES} new entities, from Kafka"));
    let broker = Broker::start();
    let kafka = broker.client();
    for topic in ["ATLAS_HOOK", "ATLAS_ENTITIES"] {
        kafka.create(topic, 1);
    }
    kafka.send("ATLAS_HOOK", (0..tables).map(message));
    let rate = |took: Duration| format!("{:.0} entities/s", (tables * MESSAGE_ENTITIES) as f64 / took.as_secs_f64());
    let (server, took) = timed(|| {
        let server = options.start_with(&["--kafka-brokers", &kafka.address]);
        while !has(&server, tables - 1) {
            std::thread::sleep(Duration::from_millis(50));
        }
        crate::search::with_facets(&server, "t1");
        server
    });
    figure("from the server's start until all are searchable", rate(took));
    let (mut created, all) = (0, tables * MESSAGE_ENTITIES + tables.min(50));
    let ((), rest) = timed(|| {
        kafka.read_until("ATLAS_ENTITIES", |_, record| {
            created += usize::from(record.contains("ENTITY_CREATE"));
            created == all
        });
    });
    figure("until all are read back from ATLAS_ENTITIES too", rate(took + rest));
    memory("memory", &server);
}
