//! Nothing is lost or doubled when the server, the broker or the database goes away in the middle of a topic.

use std::collections::BTreeSet;

use base64::prelude::*;
use gazetteer_testing::{Broker, Kafka, Peer};

use crate::atlas::*;
use crate::limits::files::gzipped_to;
use crate::support::*;

/// Each message makes an entity that has no unique attribute, so one that was applied twice would show.
fn send_ticks(server: &Server, kafka: &Kafka, topic: &str, count: u64) {
    let number = json!({ "name": "number", "typeName": "long", "isOptional": true });
    server.rest("POST v2/types/typedefs", json!({ "entityDefs": [{ "name": "tick", "attributeDefs": [number] }] }));
    let tick =
        |number| upsert_message([json!({ "typeName": "tick", "guid": "-1", "attributes": { "number": number } })]);
    kafka.send(topic, (1..=count).map(|number| tick(number).to_string()));
}

fn ticks(server: &Server) -> u64 {
    server.rest("GET admin/metrics", Value::Null)["data"]["entity"]["entityActive"]["tick"].as_u64().unwrap_or(0)
}

/// Waits until so many have been applied, for as long as more are.
fn reach(server: &Server, count: u64) -> u64 {
    let mut reached = 0;
    while reached < count {
        reached = eventually(|| Some(ticks(server)).filter(|now| *now > reached));
    }
    reached
}

fn check_each_came_once(server: &Server, count: u64) {
    reach(server, count);
    let totals = server.rest("GET v2/search/dsl?query=tick select count(), sum(number)", Value::Null);
    assert_eq!(totals["attributes"]["values"], json!([[count, count * (count + 1) / 2]]));
    assert_eq!(server.query("deadLetters", json!({}), "totalCount")["totalCount"], 0);
}

#[test]
#[ignore = "needs the Kafka of `make test-clients`"]
fn killing_the_server_and_later_the_broker_loses_and_doubles_nothing() {
    const MESSAGES: u64 = 50_000;
    let mut broker = Broker::start();
    let kafka = broker.client();
    kafka.create("ATLAS_HOOK", 3);
    kafka.create("ATLAS_ENTITIES", 2);
    let (address, certificate) = broker.tls();
    // With little fetched ahead, the server needs the broker to go on.
    let settings = format!(
        "queued.min.messages=500,max.partition.fetch.bytes=65536,security.protocol=ssl,ssl.ca.location={certificate}"
    );
    let flags = ["--kafka-brokers", &address, "--kafka-settings", &settings];
    let mut server = Server::start(BINARY, Database::Sqlite, &flags);
    send_ticks(&server, &kafka, "ATLAS_HOOK", MESSAGES);

    assert!(reach(&server, 5_000) < MESSAGES);
    server.kill();
    server.start_again();
    assert!(reach(&server, ticks(&server) + 5_000) < MESSAGES);
    broker.kill();
    server.create(json!([hive_db("meanwhile")]));
    assert!(ticks(&server) < MESSAGES);
    broker.start_again();
    check_each_came_once(&server, MESSAGES);

    let mut told = BTreeSet::new();
    kafka.read_until("ATLAS_ENTITIES", |key, _| {
        told.insert(key.to_owned());
        told.len() as u64 == MESSAGES + 1
    });
    assert_eq!(ticks(&server), MESSAGES);
}

#[test]
#[ignore = "needs the servers of `make test-clients`"]
fn a_database_outage_is_waited_out() {
    const MESSAGES: u64 = 10_000;
    let (Some(kafka), Some(database), Some(other)) = (Kafka::shared(), Database::postgres(), Peer::postgres()) else {
        return;
    };
    let name = database.url().unwrap().rsplit('/').next().unwrap().to_owned();
    kafka.create("outage.hook", 1);
    let flags = [
        "--kafka-brokers",
        &kafka.address,
        "--kafka-group",
        "outage",
        "--kafka-hook-topic",
        "outage.hook",
        "--kafka-entities-topic",
        "-",
    ];
    let server = Server::start(BINARY, database, &flags);
    send_ticks(&server, &kafka, "outage.hook", MESSAGES);
    assert!(reach(&server, 1) < MESSAGES);

    other.run(&format!("alter database {name} allow_connections false; select pg_terminate_backend(pid) from pg_stat_activity where datname = '{name}';"));
    assert_eq!(server.http.get(format!("{}/readyz", server.url)).send().unwrap().status(), 503);
    std::thread::sleep(std::time::Duration::from_secs(2));
    other.run(&format!("alter database {name} allow_connections true;"));
    check_each_came_once(&server, MESSAGES);
}

#[test]
#[ignore = "needs the servers of `make test-clients`"]
fn a_topic_that_is_made_again_is_read_though_an_old_clock_ran_ahead() {
    let Some(kafka) = Kafka::shared() else { return };
    kafka.create("remade.hook", 1);
    // One setting holds a comma.
    let flags = format!(
        "--kafka-brokers {} --kafka-group remade --kafka-hook-topic remade.hook --kafka-entities-topic - \
         --kafka-settings partition.assignment.strategy=range,roundrobin,enable.auto.offset.store=false",
        kafka.address
    );
    let mut server = Server::start(BINARY, Database::Sqlite, &Vec::from_iter(flags.split(' ')));
    let message = |name: &str| upsert_message([thing("DataSet", name)]).to_string();
    kafka.send_stamped("remade.hook", Some(gazetteer_model::now() + 1_800_000), ["a", "b"].map(message));
    eventually(|| (server.inventory().len() == 2).then_some(()));
    server.stop();
    kafka.delete("remade.hook");
    // As with a hook, sending makes it again.
    kafka.send("remade.hook", [message("c")]);
    server.start_again();
    eventually(|| (server.inventory() == ["DataSet a", "DataSet b", "DataSet c"]).then_some(()));
}

#[test]
#[ignore = "needs the servers of `make test-clients`"]
fn records_that_unpack_to_more_than_is_held_at_once_all_come() {
    let Some(kafka) = Kafka::shared() else { return };
    kafka.create("packed.hook", 1);
    let packed = |name: &str| {
        let message =
            BASE64_STANDARD.encode(gzipped_to(&upsert_message([thing("DataSet", name)]).to_string(), 33 << 20));
        json!({ "version": { "version": "1.0.0" }, "msgCompressionKind": "GZIP", "message": message }).to_string()
    };
    kafka.send("packed.hook", ["a", "b", "c"].map(packed));
    let flags = format!(
        "--kafka-brokers {} --kafka-group packed --kafka-hook-topic packed.hook --kafka-entities-topic -",
        kafka.address
    );
    let server = Server::start(BINARY, Database::Sqlite, &Vec::from_iter(flags.split(' ')));
    eventually(|| (server.inventory() == ["DataSet a", "DataSet b", "DataSet c"]).then_some(()));
}
