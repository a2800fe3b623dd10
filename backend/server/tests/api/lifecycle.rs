//! Retention policies, and the reports of what needs attention.

use std::time::{Duration, SystemTime};

use crate::crawl_files::address_of;
use crate::crawls::{crawl, postgres_with};
use crate::scripts::*;
use crate::support::*;

fn report(server: &Server, given: Value) -> Vec<String> {
    sorted(each(&server.query("stewardshipReport", given, "nodes { name }")["nodes"], "name"))
}

fn retain(server: &Server, name: &str, retention: Value) {
    server.mutate("entitiesRetentionSet", json!({ "entities": [named(name)], "retention": retention }), "");
}

on_both_databases!(what_is_past_its_nearest_policy_has_expired_and_stays);
fn what_is_past_its_nearest_policy_has_expired_and_stays(database: Database) {
    let (server, folder) = (start(database), Folder::with(&[]));
    for (set, days) in [("logs/old", 100), ("logs/recent", 10), ("logs/legal", 100), ("misc/old_too", 400)] {
        let path = format!("{set}/part-0.csv");
        folder.write(&path, "id\n1\n");
        let file = std::fs::File::open(folder.path(&path)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
    }
    crawl(&server, &address_of(&folder));
    let expired = || report(&server, json!({ "kind": "#EXPIRED" }));
    assert_eq!(expired(), [""; 0]);
    retain(&server, "db.logs", json!({ "days": 30 }));
    retain(&server, "db.logs.legal", json!({ "days": 30, "start": "#CREATION" }));
    assert_eq!(expired(), ["old"]);
    let old = server.read("db.logs.old", "retention { days from { name } expiresAt }")["retention"].take();
    assert!(old["days"] == 30 && old["from"]["name"] == "logs" && old["expiresAt"].is_string(), "{old}");
    retain(&server, "db.logs.legal", Value::Null);
    assert_eq!(expired(), ["legal", "old"]);
    assert!(is_live(&server, "db.logs.old") && folder.path("logs/old/part-0.csv").exists());

    assert_eq!(report(&server, json!({ "kind": "#STALE", "days": 365 })), ["old_too"]);
    assert_eq!(report(&server, json!({ "kind": "#STALE", "within": server.id("db.logs") })), ["legal", "old"]);
    folder.write("logs/old/part-1.csv", "id\n2\n");
    crawl(&server, &address_of(&folder));
    assert_eq!(expired(), ["legal"]);
    let never =
        server.refused("entitiesRetentionSet", json!({ "entities": [named("db")], "retention": { "days": 0 } }));
    assert!(never[0].contains("days is 0"), "{never:?}");
}

#[test]
fn what_lacks_an_owner_a_description_or_a_reader_is_listed() {
    let server = start_with_system(Database::Sqlite);
    server.upsert(
        tables(&["a", "b", "c"]).into_iter().chain([job("load", &["a"], &["b"]), asset("generic_team", "finance")]),
    );
    server.edit("a", json!({ "description": "Orders" }));
    server.mutate("entitiesOwnersAdd", json!({ "entities": [named("b")], "owners": [named("finance")] }), "");
    server.mutate("entityViewRecord", json!({ "id": server.id("c") }), "");
    let lacking = || {
        ["#NO_DESCRIPTION", "#NO_OWNER", "#NO_READER", "#STALE"]
            .map(|kind| report(&server, json!({ "kind": kind })).concat())
    };
    assert_eq!(lacking(), ["bc", "ac", "b", ""]);
    server.mutate("entitiesOwnersAdd", json!({ "entities": [named("sys")], "owners": [named("finance")] }), "");
    server.delete("c");
    assert_eq!(lacking(), ["b", "", "b", ""]);
}

#[test]
fn postgres_tells_which_tables_were_written_and_read_between_crawls() {
    let Some((peer, db)) = postgres_with(
        "create table written (id int) partition by list (id); create table rest partition of written default; create table read (id int)",
    ) else {
        return;
    };
    let server = start(Database::Sqlite);
    crawl(&server, &peer.url());
    let known = |name: &str| {
        let usage = server.read(&format!("{db}.public.{name}"), "usage { writtenAt readAt }")["usage"].take();
        ["writtenAt", "readAt"].map(|time| usage[time].is_string())
    };
    assert_eq!([known("written"), known("read")], [[false; 2]; 2]);
    peer.run("insert into written values (1); select * from read");
    // The counters rise a moment after the client has gone.
    eventually(|| (peer.run("select sum(n_tup_ins + seq_scan) from pg_stat_user_tables") == "2").then_some(()));
    crawl(&server, &peer.url());
    assert_eq!([known("written"), known("read")], [[true, false], [false, true]]);
    assert_eq!(report(&server, json!({ "kind": "#NO_READER" })), ["rest", "written"]);
}
