//! Crawls of a real broker and a real schema registry.

use gazetteer_testing::{Kafka, peer};

use crate::crawls::{crawl, outline, try_crawl, values, why};
use crate::scripts::*;
use crate::support::*;

fn register(server: &Server, registry: &str, subject: &str, version: Value) {
    let reply = server.http.post(format!("{registry}/subjects/{subject}/versions")).json(&version).send().unwrap();
    assert!(reply.status().is_success(), "{}", reply.text().unwrap());
}

fn avro(name: &str, fields: Value) -> String {
    json!({ "type": "record", "name": name, "doc": "订单事件", "fields": fields }).to_string()
}

#[test]
#[ignore = "make test-clients"]
fn topics_get_the_columns_of_their_latest_schemas() {
    let (Some(kafka), Some(registry)) = (Kafka::shared(), peer("REGISTRY")) else { return };
    let server = start(Database::Sqlite);
    ["orders", "clicks", "raw", "wire"].iter().for_each(|topic| kafka.create(topic, 3));
    let order = |last: Value| {
        let fields = json!([{ "name": "id", "type": "long" }, { "name": "to", "type": ["null", "geo.Place"] }, last]);
        json!({ "schema": avro("Order", fields), "references": [{ "name": "geo.Place", "subject": "place", "version": 1 }] })
    };
    let click = r#"{ "$schema": "http://json-schema.org/draft-07/schema#", "type": "object",
        "properties": { "url": { "type": "string" }, "at": { "type": "integer" } } }"#;
    for (subject, version) in [
        ("place", json!({ "schema": avro("geo.Place", json!([{ "name": "city", "type": "string" }])) })),
        ("orders-key", json!({ "schema": "\"long\"" })),
        ("orders-value", order(json!({ "name": "note", "type": "string" }))),
        ("clicks-value", json!({ "schemaType": "JSON", "schema": click })),
        (
            "wire-value",
            json!({ "schemaType": "PROTOBUF", "schema": "syntax = \"proto3\"; message Wire { int32 id = 1; }" }),
        ),
    ] {
        register(&server, &registry, subject, version);
    }
    let address = format!("kafka://{}?registry={registry}", kafka.address);
    assert!(
        crawl(&server, &address)["warnings"]
            .to_string()
            .contains("db.wire: its columns were not read: its schema is PROTOBUF")
    );
    assert_eq!(outline(&server, "db.orders"), "[key] long, id long, to Place (city string), note string");
    assert_eq!(outline(&server, "db.clicks"), "url string, at integer");
    let orders = server.read("db.orders", "role description");
    assert_eq!(
        [&orders["role"], &orders["description"], &values(&server, "db.orders")["partitionCount"]],
        [&json!("TOPIC"), &json!("订单事件"), &json!(3)]
    );

    register(&server, &registry, "orders-value", order(json!({ "name": "paid", "type": "boolean" })));
    kafka.delete("raw");
    crawl(&server, &address);
    assert_eq!(columns(&server, "db.orders"), ["[key]", "id", "to", "paid"]);
    assert!(!is_live(&server, "db.raw") && !kafka.has("gazetteer-no-such-topic"));

    let references = Vec::from_iter((0..101).map(|number| {
        let name = format!("Part{number}");
        register(&server, &registry, &name, json!({ "schema": avro(&name, json!([])) }));
        json!({ "name": name, "subject": name, "version": 1 })
    }));
    let fields = Value::from_iter(references.iter().map(|part| json!({ "name": part["name"], "type": part["name"] })));
    kafka.create("many", 1);
    register(&server, &registry, "many-value", json!({ "schema": avro("Many", fields), "references": references }));
    let warnings = crawl(&server, &address)["warnings"].to_string();
    assert!(warnings.contains("the number of schemas that it refers to is 101"), "{warnings}");

    let no_registry = try_crawl(&server, &format!("kafka://{}?registry={registry}/absent", kafka.address), &[]);
    assert!(why(&no_registry).contains("the registry answered 404"), "{no_registry}");
}

#[test]
#[ignore = "make test-clients"]
fn topics_that_the_user_may_not_see_are_kept_and_a_wrong_password_is_named() {
    let (Some(kafka), Some(guarded)) = (Kafka::shared(), peer("KAFKA_SASL")) else { return };
    let server = start(Database::Sqlite);
    ["open.news", "pay"].iter().for_each(|topic| kafka.create(topic, 1));
    crawl(&server, &format!("kafka://admin:admin-secret@{guarded}?mechanism=scram-sha-512"));
    let limited = crawl(&server, &format!("kafka://reader:reader-secret@{guarded}"));
    assert_eq!(changes(&limited), [0, 0, 0]);
    assert!(is_live(&server, "db.pay") && limited["warnings"].to_string().contains("is kept"), "{limited}");

    let wrong = try_crawl(&server, &format!("kafka://reader:hunter2@{guarded}"), &[]);
    assert!(why(&wrong).contains("refused the sign-in") && !wrong.to_string().contains("hunter2"), "{wrong}");
}
