//! What is published to Kafka and sent to webhooks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use base64::prelude::*;
use gazetteer_testing::Kafka;
use hmac::{Hmac, KeyInit, Mac};

use crate::atlas::*;
use crate::support::*;

on_both_databases!(a_webhook_is_sent_what_atlas_publishes);

/// What Atlas was asked to do when its notifications were recorded.
fn act(server: &Server) {
    let attribute = |name, type_name| json!([{ "name": name, "typeName": type_name, "isOptional": true }]);
    server.rest(
        "POST v2/types/typedefs",
        json!({ "classificationDefs": [{ "name": "Private", "attributeDefs": attribute("level", "int") },
        { "name": "Salary", "superTypes": ["Private"], "attributeDefs": attribute("why", "string") }] }),
    );
    server.create(json!([hive_db("hr")]));
    server.create(hive_table("hr.staff", &["pay"]).into());
    server.create(hive_table("hr.top", &["pay"]).into());
    server.create(json!([hive_process("load", "hr.staff", "hr.top")]));
    let [staff, top] =
        ["hr.staff@main", "hr.top@main"].map(|name| format!("v2/entity/guid/{}", server.id(name).as_str().unwrap()));
    let tag = |level| json!([{ "typeName": "Salary", "attributes": { "level": level, "why": "pay" }, "validityPeriods": [{ "startTime": "2020/01/01 00:00:00", "timeZone": "UTC" }] }]);
    server.rest(&format!("POST {staff}/classifications"), tag(1));
    server.rest(&format!("PUT {staff}/classifications"), tag(2));
    server.rest(&format!("DELETE {staff}/classification/Salary"), Value::Null);
    server.rest(&format!("DELETE {top}"), Value::Null);
}

fn recorded() -> Option<Vec<Value>> {
    let text = std::fs::read_to_string(shared("data/atlas/entity-notifications.jsonl")?).unwrap();
    Some(text.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

/// Ours has all that Atlas's has, but for what differs from run to run and what Atlas fills with blanks.
fn check_has(ours: &Value, theirs: &Value, name: &str) {
    match theirs {
        _ if ["guid", "entityGuid", "eventTime", "msgCreationTime", "msgSourceIP", "msgCreatedBy"].contains(&name) => {
            assert_eq!((ours.is_string(), ours.is_number()), (theirs.is_string(), theirs.is_number()), "{name}");
        }
        _ if ["owner", "description"].contains(&name) => {}
        Value::Object(fields) => fields.iter().for_each(|(name, field)| check_has(&ours[name], field, name)),
        Value::Array(items) => {
            assert_eq!(ours.as_array().map(Vec::len), Some(items.len()), "{name}");
            items.iter().enumerate().for_each(|(place, item)| check_has(&ours[place], item, name));
        }
        _ => assert_eq!(ours, theirs, "{name}"),
    }
}

/// Each entity is told of in the same order, and nothing else is.
fn check_are_alike(mut ours: Vec<Value>, mut theirs: Vec<Value>) {
    let name = |record: &Value| record["message"]["entity"]["attributes"]["qualifiedName"].to_string();
    let outline = |records: &mut Vec<Value>| {
        records.sort_by_key(name);
        Vec::from_iter(records.iter().map(|record| format!("{} {}", name(record), record["message"]["operationType"])))
    };
    assert_eq!(outline(&mut ours), outline(&mut theirs));
    for (ours, theirs) in ours.iter().zip(&theirs) {
        check_has(ours, theirs, "the record");
        assert_eq!(
            ours["message"]["entity"]["classificationNames"],
            theirs["message"]["entity"]["classificationNames"]
        );
    }
}

/// A web server that keeps the calls which it takes.
pub struct Receiver {
    pub url: String,
    calls: Arc<Mutex<Vec<(HeaderMap, String)>>>,
    is_down: Arc<AtomicBool>,
    _runtime: tokio::runtime::Runtime,
}

impl Receiver {
    pub fn start() -> Self {
        let (runtime, calls, is_down) = (
            tokio::runtime::Runtime::new().unwrap(),
            Arc::new(Mutex::new(Vec::new())),
            Arc::new(AtomicBool::new(false)),
        );
        let (kept, refuses) = (calls.clone(), is_down.clone());
        let take = async move |headers: HeaderMap, body: String| {
            if refuses.load(Ordering::SeqCst) {
                return StatusCode::SERVICE_UNAVAILABLE;
            }
            kept.lock().unwrap().push((headers, body));
            StatusCode::NO_CONTENT
        };
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        runtime.spawn(axum::serve(listener, axum::Router::new().fallback(take)).into_future());
        Self { url, calls, is_down, _runtime: runtime }
    }

    pub fn records(&self, count: usize) -> Vec<Value> {
        eventually(|| {
            let all = Vec::from_iter(
                self.calls
                    .lock()
                    .unwrap()
                    .iter()
                    .flat_map(|(_, body)| serde_json::from_str::<Vec<Value>>(body).unwrap()),
            );
            (all.len() >= count).then_some(all)
        })
    }
}

fn a_webhook_is_sent_what_atlas_publishes(database: Database) {
    let Some(theirs) = recorded() else { return };
    let (receiver, mut server) =
        (Receiver::start(), Server::start(BINARY, database, &["--webhook-hosts", "127.0.0.1"]));
    let created = server.mutate("webhookCreate", json!({ "url": receiver.url }), "webhook { secret }");
    receiver.is_down.store(true, Ordering::SeqCst);
    act(&server);
    let state = |server: &Server| server.query("webhooks", json!({}), "behind failure")[0].take();
    assert!(eventually(|| state(&server)["failure"].as_str().map(str::to_owned)).contains("503"));
    receiver.is_down.store(false, Ordering::SeqCst);
    eventually(|| (state(&server) == json!({ "behind": 0, "failure": null })).then_some(()));
    check_are_alike(receiver.records(theirs.len()), theirs);

    let secret =
        BASE64_STANDARD.decode(created["webhook"]["secret"].as_str().unwrap().strip_prefix("whsec_").unwrap()).unwrap();
    for (headers, body) in receiver.calls.lock().unwrap().iter() {
        let [id, time, signature] =
            ["id", "timestamp", "signature"].map(|name| headers[&format!("webhook-{name}")].to_str().unwrap());
        let signed = Hmac::<sha2::Sha256>::new_from_slice(&secret).unwrap().chain_update(format!("{id}.{time}.{body}"));
        assert_eq!(signature, format!("v1,{}", BASE64_STANDARD.encode(signed.finalize().into_bytes())));
    }
    server.stop();
}

#[test]
fn a_webhook_goes_on_after_a_restart_with_only_its_operations() {
    let (receiver, mut server) =
        (Receiver::start(), Server::start(BINARY, Database::Sqlite, &["--webhook-hosts", "127.0.0.1"]));
    receiver.is_down.store(true, Ordering::SeqCst);
    server.mutate("webhookCreate", json!({ "url": receiver.url, "operations": ["#CLASSIFICATION_DELETE"] }), "");
    act(&server);
    server.kill();
    receiver.is_down.store(false, Ordering::SeqCst);
    server.start_again();
    let told = receiver
        .records(3)
        .into_iter()
        .map(|record| format!("{} {}", record["message"]["operationType"], record["message"]["entity"]["displayText"]));
    assert_eq!(
        sorted(told.collect()),
        ["load", "staff", "top"].map(|name| format!("\"CLASSIFICATION_DELETE\" \"{name}\""))
    );
}

#[test]
fn a_webhook_needs_a_host_that_the_operator_allows() {
    let receiver = Receiver::start();
    for hosts in [&[][..], &["--webhook-hosts", "127.0.0.1:1"]] {
        let refusal =
            Server::start(BINARY, Database::Sqlite, hosts).refused("webhookCreate", json!({ "url": receiver.url }));
        assert!(refusal[0].starts_with("INVALID_VALUE url") && refusal[0].contains("--webhook-hosts"), "{refusal:?}");
    }
}

#[test]
#[ignore = "needs the servers of `make test-clients`"]
fn kafka_is_sent_what_atlas_publishes() {
    let (Some(kafka), Some(theirs)) = (Kafka::shared(), recorded()) else { return };
    kafka.create("shape.entities", 3);
    let flags =
        ["--kafka-brokers", &kafka.address, "--kafka-hook-topic", "-", "--kafka-entities-topic", "shape.entities"];
    let (server, mut ours) = (Server::start(BINARY, Database::Sqlite, &flags), Vec::new());
    act(&server);
    kafka.read_until("shape.entities", |_, record| {
        ours.push(serde_json::from_str(record).unwrap());
        ours.len() == theirs.len()
    });
    check_are_alike(ours, theirs);
}

#[test]
fn a_delete_is_told_though_its_entity_was_purged_while_the_webhook_was_down() {
    let (receiver, server) =
        (Receiver::start(), Server::start(BINARY, Database::Sqlite, &["--webhook-hosts", "127.0.0.1"]));
    server.create(json!([hive_db("secret")]));
    let guid = server.whole("hive_db", "secret@main")["guid"].take();
    receiver.is_down.store(true, Ordering::SeqCst);
    server.mutate("webhookCreate", json!({ "url": receiver.url }), "");
    server.create(json!([hive_db("other")]));
    server.rest(&format!("DELETE v2/entity/guid/{}", guid.as_str().unwrap()), Value::Null);
    server.rest("PUT admin/purge", json!([guid]));
    receiver.is_down.store(false, Ordering::SeqCst);
    let last = receiver.records(2).remove(1)["message"].take();
    assert_eq!(last["operationType"], "ENTITY_DELETE");
    assert_eq!(last["entity"], json!({ "typeName": "hive_db", "guid": guid, "attributes": {}, "status": "ACTIVE" }));
}
