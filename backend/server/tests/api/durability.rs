use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use crate::support::*;

on_both_databases!(
    a_reader_never_sees_half_a_batch,
    a_kill_in_mid_stream_loses_no_answered_write,
    damaged_caches_are_rebuilt,
    parallel_writers_lose_no_update
);

const COLUMNS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

fn a_reader_never_sees_half_a_batch(database: Database) {
    let server = start_with_system(database);
    let batch = |round: u32| {
        let stamped = table("t", &COLUMNS).into_iter().map(move |entity| entity.with("description", round.to_string()));
        stamped.chain(table(&format!("new{round}"), &COLUMNS))
    };
    server.upsert(batch(0));
    let writing = AtomicBool::new(true);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            (1..60).for_each(|round| drop(server.try_upsert(Some("crawl"), batch(round))));
            writing.store(false, SeqCst);
        });
        let query = r#"{ entity(qualifiedName: "t") { description columns { nodes { description } } }
            tables: entities(type: "generic_table") { totalCount } columns: entities(type: "generic_column") { totalCount } }"#;
        let (mut last, mut more) = (0, true);
        while more {
            more = writing.load(SeqCst);
            let seen = server.send(query, json!({}))["data"].take();
            let round = seen["entity"]["description"].as_str().unwrap();
            assert_eq!(each(&seen["entity"]["columns"]["nodes"], "description"), [round; 8]);
            let round: u64 = round.parse().unwrap();
            assert_eq!(
                (&seen["tables"]["totalCount"], &seen["columns"]["totalCount"]),
                (&json!(round + 2), &json!(8 * (round + 2)))
            );
            assert!(round >= last);
            last = round;
        }
        assert_eq!(last, 59);
    });
}

fn a_kill_in_mid_stream_loses_no_answered_write(database: Database) {
    let mut server = start_with_system(database);
    let (client, answered) = (Client::clone(&server), AtomicUsize::new(0));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mutation = "mutation ($all: [EntityInput!]!) { entitiesUpsert(entities: $all) { results { id } } }";
            let body = || json!({ "query": mutation, "variables": { "all": table(&format!("t{}", answered.load(SeqCst)), &COLUMNS) } });
            while client.post().json(&body()).send().is_ok() {
                answered.fetch_add(1, SeqCst);
            }
        });
        while answered.load(SeqCst) < 20 {
            std::thread::yield_now();
        }
        server.kill();
    });
    server.start_again();
    let given = json!({ "filter": { "roles": ["#TABLE"] }, "first": 1000 });
    let tables = each(&server.query("search", given, "nodes { columns { totalCount } }")["nodes"], "columns");
    assert!((0..=1).contains(&(tables.len() as i64 - answered.into_inner() as i64)), "{} tables", tables.len());
    assert!(tables.iter().all(|columns| columns == r#"{"totalCount":8}"#));
    assert_eq!(server.find("t19")[0], "t19");
}

fn damaged_caches_are_rebuilt(database: Database) {
    let mut server = start_with_system(database);
    server.upsert(table("before", &["a", "b"]));
    server.stop();
    server.start_again();
    server.upsert(table("after", &["a", "b"]));
    server.delete("before.a");
    for damage in [None, Some("snapshots/1"), Some("index/1/meta.json")] {
        server.kill();
        damage.inspect(|file| std::fs::write(server.folder().join(file), "rubbish").unwrap());
        server.start_again();
        assert_eq!(server.find("before"), ["before", "before.b"], "{damage:?}");
        assert_eq!(server.read("after", "columns { totalCount }")["columns"]["totalCount"], 2, "{damage:?}");
    }
}

#[test]
fn caches_of_another_copy_of_the_database_are_not_trusted() {
    let mut server = start_with_system(Database::Sqlite);
    let folder = server.folder().to_owned();
    let mut swap = |from: &str, to: &str, write: &[&str]| {
        server.stop();
        std::fs::copy(folder.join(from), folder.join(to)).unwrap();
        server.start_again();
        write.iter().for_each(|name| drop(server.upsert(tables(&[name]))));
        sorted(server.hits(json!({ "text": "x" })))
    };
    swap("gazetteer.db", "monday", &["x_tue", "x_wed"]);
    swap("gazetteer.db", "wednesday", &[]);
    assert_eq!(swap("monday", "gazetteer.db", &["x_other"]), ["x_other"]);
    assert_eq!(swap("wednesday", "gazetteer.db", &[]), ["x_tue", "x_wed"]);
    assert_eq!(server.find("tue"), ["x_tue"]);
}

fn parallel_writers_lose_no_update(database: Database) {
    let server = start_with_system(database);
    server.upsert([table("t", &[]).remove(0).with("rowCount", 0)]);
    let add_one = || loop {
        let seen = server.read("t", "version value(name: \"rowCount\")");
        let change = json!({ "attributes": { "rowCount": seen["value"].as_u64().unwrap() + 1 } });
        if server
            .refused(
                "entityUpdate",
                json!({ "entity": named("t"), "change": change, "expectedVersion": seen["version"] }),
            )
            .is_empty()
        {
            return;
        }
    };
    std::thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(|| (0..5).for_each(|_| add_one())))));
    assert_eq!(server.read("t", "value(name: \"rowCount\")")["value"], 40);
}
