use gazetteer_testing::{Kafka, Peer};

use super::*;
use crate::access::{hide, user};
use crate::crawls::{NORTH_AND_SOUTH, blocked_crawl, postgres_with};
use crate::notifications::Receiver;
use crate::scripts::Folder;

fn replicas_of(server: &Server) -> Value {
    server.query("serverStatus", json!({}), "replicas { isThisOne hasSameKey }")["replicas"].take()
}

#[test]
fn several_start_at_once_on_an_empty_database_and_see_each_other() {
    let Some(database) = Database::postgres() else { return };
    let url = database.url().unwrap();
    let start =
        |key: &str| Server::start(BINARY, Database::Sqlite, &["--database-url", &url, "--secret-key", &key.repeat(32)]);
    let mut all = std::thread::scope(|scope| {
        ["a", "a", "b"].map(|key| scope.spawn(move || start(key))).map(|one| one.join().unwrap())
    });
    let seen = eventually(|| Some(replicas_of(&all[0])).filter(|seen| seen.as_array().unwrap().len() == 3));
    assert_eq!(
        (each(&seen, "isThisOne"), sorted(each(&seen, "hasSameKey"))),
        (["true", "false", "false"].map(String::from).into(), ["false", "true", "true"].map(String::from).into())
    );
    all[2].stop();
    assert_eq!(each(&replicas_of(&all[1]), "hasSameKey"), ["true"; 2]);
}

#[test]
fn one_that_is_starting_is_alive_and_not_ready() {
    let Some(peer) = Peer::postgres() else { return };
    let mut server = Server::new(BINARY, Database::Sqlite, &["--database-url", &peer.url()]);
    server.start_again();
    server.stop();
    let (lock, earlier) = (peer.hold("begin; lock table tenant"), server.anonymous());
    let mut command = server.command();
    command.args([
        "serve",
        "--database-url",
        &peer.url(),
        "--listen",
        earlier.url.trim_start_matches("http://"),
        "--data-dir",
    ]);
    let mut starting = command.arg(server.folder()).stdout(std::process::Stdio::null()).spawn().unwrap();
    eventually(|| earlier.request("GET", "/healthz").send().ok());
    let answers = ["/healthz", "/readyz", "/graphql"].map(|path| get(&earlier, path).0);
    drop(lock);
    eventually(|| (get(&earlier, "/readyz").0 == 200).then_some(()));
    starting.kill().and_then(|()| starting.wait()).unwrap();
    assert_eq!(answers, [200, 503, 503]);
}

#[test]
fn the_next_read_on_another_sees_writes_policies_rights_and_imports() {
    let Some(database) = Database::postgres() else { return };
    let one = start_with_lineage(database);
    let (other, folder) = (one.replica(), Folder::with(&[("a.sql", "create table fresh (id int)")]));
    user(&one, "ana", &["viewer"]);
    let ana = other.as_user("ana", PASSWORD);
    assert_eq!(ana.holders("PII"), ["orders", "raw"]);
    hide(&one, json!({ "classifications": ["PII"] }));
    assert_eq!((ana.find("orders"), ana.read("raw", "id")), (vec![], Value::Null));

    let id = folder.import(&one, &["--dialect", "postgres"])["id"].take();
    assert_eq!(
        other.query("import", json!({ "id": id }), "stage dialect"),
        json!({ "stage": "DONE", "dialect": "POSTGRES" })
    );
    assert_eq!(ana.query("import", json!({ "id": id }), "stage"), Value::Null);
    assert!(!ana.find("fresh").is_empty());
    one.run_sql("UPDATE import SET heard_at = heard_at - 100000, report = replace(report, 'Done', 'Writing')");
    let told = other.query("import", json!({ "id": id }), "failure { message }").to_string();
    assert!(told.contains("its server stopped before it ended"), "{told}");
}

#[test]
fn events_of_one_run_that_reach_two_replicas_at_once_are_all_kept() {
    let Some(database) = Database::postgres() else { return };
    let one = start(database);
    let other = one.replica();
    let send = |client: &Client, side: &str| {
        for number in 0..8 {
            let event = json!({
                "eventType": "RUNNING", "eventTime": "2030-01-01T00:00:00Z", "run": { "runId": "one" },
                "job": { "namespace": "nightly", "name": "load" },
                "inputs": [{ "namespace": "postgres://db:5432", "name": format!("dw.public.{side}{number}") }],
            });
            assert_eq!(client.post_to("/api/v1/lineage").json(&event).send().unwrap().status(), 200);
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| send(&one, "left"));
        send(&other, "right");
    });
    let job = one.query("entities", json!({ "type": "generic_job" }), "nodes { id }")["nodes"][0]["id"].take();
    let edges = one.query("lineage", json!({ "id": job }), "edges { from }")["edges"].take();
    assert_eq!(edges.as_array().unwrap().len(), 16);
}

#[test]
fn a_webhook_is_called_by_one_and_moves_when_that_dies() {
    let Some(database) = Database::postgres() else { return };
    let (receiver, mut one) = (Receiver::start(), Server::start(BINARY, database, &["--webhook-hosts", "127.0.0.1"]));
    one.mutate("webhookCreate", json!({ "url": receiver.url }), "");
    let caught_up = |server: &Server| {
        eventually(|| (server.query("webhooks", json!({}), "behind")[0]["behind"] == 0).then_some(()))
    };
    let write = |server: &Server, name| drop(server.upsert([asset("generic_system", name)]));
    write(&one, "a");
    caught_up(&one);
    let other = one.replica();
    write(&other, "b");
    caught_up(&other);
    one.kill();
    write(&other, "c");
    one.run_sql("UPDATE stream SET lease_until = lease_until - 30000");
    caught_up(&other);
    let name = |record: &Value| record["message"]["entity"]["attributes"]["qualifiedName"].clone();
    assert_eq!(Value::from_iter(receiver.records(3).iter().map(name)), json!(["a", "b", "c"]));
}

#[test]
#[ignore = "needs the servers of `make test-clients`"]
fn kafka_is_sent_to_by_one_and_that_moves_when_it_dies() {
    let (Some(kafka), Some(database)) = (Kafka::shared(), Database::postgres()) else { return };
    kafka.create("moving.entities", 1);
    let flags =
        ["--kafka-brokers", &kafka.address, "--kafka-hook-topic", "-", "--kafka-entities-topic", "moving.entities"];
    let mut one = Server::start(BINARY, database, &flags);
    let write = |server: &Server, name: &str| {
        let mut told = Vec::new();
        server.upsert([asset("generic_system", name)]);
        kafka.read_until("moving.entities", |_, record| {
            let record: Value = record.parse().unwrap();
            told.push(record["message"]["entity"]["attributes"]["qualifiedName"].as_str().unwrap().to_owned());
            told.last().unwrap() == name
        });
        told
    };
    write(&one, "a");
    let other = one.replica();
    assert_eq!(write(&other, "b"), ["a", "b"]);
    one.kill();
    one.run_sql("UPDATE stream SET lease_until = lease_until - 30000");
    // The last that the dead one sent may come again.
    let mut told = write(&other, "c");
    told.dedup();
    assert_eq!(told, ["a", "b", "c"]);
}

#[test]
fn a_running_crawl_moves_when_its_server_dies() {
    let (Some((peer, db)), Some(database)) = (postgres_with(NORTH_AND_SOUTH), Database::postgres()) else { return };
    let (mut one, lock) = (start(database), peer.hold("begin; lock table south.a"));
    let given = json!({ "name": "db", "source": { "address": peer.url() } });
    let source = one.mutate("sourceCreate", given, "source { id }")["source"].take();
    one.mutate("sourceRun", source.clone(), "");
    blocked_crawl(&peer);
    let other = one.replica();
    one.kill();
    drop(lock);
    one.run_sql("UPDATE source_run SET lease_until = lease_until - 15000");
    let states = || each(&other.query("source", source.clone(), "runs { state }")["runs"], "state");
    assert_eq!(eventually(|| Some(states()).filter(|states| states != &["RUNNING"])), ["DONE"]);
    assert!(crate::scripts::is_live(&other, &format!("{db}.south.a")));
}

/// As after a failover to a standby that lagged, the epoch stays.
#[test]
fn a_database_that_is_put_back_is_read_anew() {
    let Some(database) = Database::postgres() else { return };
    let (mut server, spare) = (start_with_lineage(database), tempfile::tempdir().unwrap());
    let file = spare.path().join("earlier");
    succeed(server.run_local(&["backup", file.to_str().unwrap()]));
    server.upsert(tables(&["lost"]));
    server.run_sql("ALTER SCHEMA public RENAME TO later; CREATE SCHEMA public");
    let mut restore = server.command();
    restore
        .args(["restore", "--database-url", &server.database_url().unwrap(), "--data-dir"])
        .arg(spare.path())
        .arg(file);
    succeed(restore.output().unwrap());
    server.run_sql("UPDATE tenant SET epoch = (SELECT epoch FROM later.tenant); DROP SCHEMA later CASCADE");

    let told = failure(&server.send("{ entity(qualifiedName: \"lost\") { id } }", json!({})));
    assert!(told.contains("was put back to an earlier state"), "{told}");
    server.await_start();
    server.upsert(tables(&["found"]));
    assert_eq!((server.find("lost"), server.find("found")), (vec![], vec!["found".to_owned()]));
    server.assert_clean();
}
