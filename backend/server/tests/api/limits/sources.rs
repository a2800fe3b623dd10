//! A source with the address `ADDRESS` is never run, so that is never called.

use std::io::{Seek, SeekFrom, Write};
use std::process::Command;

use super::files::streamed;
use super::*;
use crate::crawl_files::address_of;
use crate::crawls::{NORTH_AND_SOUTH, blocked_crawl, crawl, postgres_with, try_crawl, why};
use crate::scripts::{Folder, columns};

const ADDRESS: &str = "postgres://reader@127.0.0.1:1/shop";

fn add(trial: &Trial, name: &str, mut source: Value) -> Outcome {
    source["address"] = source.get("address").cloned().unwrap_or(ADDRESS.into());
    trial.put_large(&format!("sourceCreate(name: \"{name}\", source: $it)"), "SourceInput!", source)
}

#[test]
fn sources_and_stewardship() {
    let trial = Trial::start(CAP, &[]);
    trial.edge(10_000, "LIMIT_EXCEEDED: schemas", |n| add(&trial, "a", json!({ "schemas": names(n) })));
    trial.edge(200, "INVALID_VALUE: a source's name", |n| add(&trial, &text(n), json!({})));
    trial.edge(2_000, "LIMIT_EXCEEDED: address", |n| {
        add(&trial, "b", json!({ "address": ADDRESS.to_owned() + &text(n - ADDRESS.len()) }))
    });
    trial.edge(16 * KIB, "LIMIT_EXCEEDED: password", |n| add(&trial, "c", json!({ "password": text(n) })));
    trial.past(200, "LIMIT_EXCEEDED: schedule", |n| {
        add(&trial, "d", json!({ "schedule": { "cron": "0".repeat(n - 8) + " 0 1 1 *" } }))
    });

    trial.define(list(51, |name| json!({ "name": name, "category": "#CLASSIFICATION" })));
    let set = |rules: Value| trial.put("tagRulesSet", json!({ "rules": rules }));
    trial.edge(50, "LIMIT_EXCEEDED: rules", |n| set(list(n, |name| json!({ "typeName": name, "patterns": ["a"] }))));
    trial.edge(100, "LIMIT_EXCEEDED: number of patterns", |n| set(json!([{ "typeName": "n0", "patterns": names(n) }])));
    trial.edge(100, "LIMIT_EXCEEDED: length of the pattern", |n| {
        set(json!([{ "typeName": "n0", "patterns": [text(n)] }]))
    });
    let suggestion = json!({ "id": trial.id("sys"), "typeName": "n0" });
    for mutation in ["tagSuggestionsAccept(suggestions: $it)", "tagSuggestionsDismiss(suggestions: $it)"] {
        trial.past(1_000, "LIMIT_EXCEEDED: suggestions", |n| {
            trial.put_large(mutation, "[TagSuggestionInput!]!", vec![suggestion.clone(); n].into())
        });
    }
    trial.edge(36_500, "LIMIT_EXCEEDED: days", |n| {
        trial.put("entitiesRetentionSet", json!({ "entities": [named("sys")], "retention": { "days": n } }))
    });
    trial.edge(3_650, "LIMIT_EXCEEDED: days", |n| {
        trial.get("stewardshipReport", json!({ "kind": "#STALE", "days": n }))
    });

    let folder = Folder::with(&[
        ("wide.csv", &format!("{}\n{}\n", names(10_001).join(","), ["1"; 10_001].join(","))),
        ("deep.jsonl", &nested("{\"a\":", "1", "}", 9)),
    ]);
    // Its last bytes say how long its footer is.
    let mut heavy = std::fs::File::create(folder.path("heavy.parquet")).unwrap();
    heavy.seek(SeekFrom::Start(300 * MIB as u64)).unwrap();
    heavy.write_all(&[&(256 * MIB as u32 + 1).to_le_bytes()[..], b"PAR1"].concat()).unwrap();
    let warnings = crawl(&trial.server, &address_of(&folder))["warnings"].to_string();
    trial.past(256 * MIB, "WARNING: bytes to read", |_| Err(format!("WARNING: {warnings}")));
    trial.past(10_000, "WARNING: columns is 10001", |_| Err(format!("WARNING: {warnings}")));
    trial.cuts(8, |_| {
        let is_column =
            |levels: &usize| columns(&trial.server, &format!("db.\"deep.jsonl\"{}", ".a".repeat(levels - 1))) == ["a"];
        (1..).take_while(is_column).count()
    });
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_listing_and_numbers_of_sources_and_followed() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(CAP, &[]);
    trial.past(512 * MIB, "LIMIT_EXCEEDED: the listing", |n| trial.import_part("db.listing.json", streamed(n)));
    let entities = trial.upsert(wide_table("t", 1_000));
    trial.fills(1, 1_000, "LIMIT_EXCEEDED: follow", |n| {
        trial.put("entityFollow", json!({ "id": entities[n - 1]["id"] }))
    });
    trial.fills(1, 1_000, "LIMIT_EXCEEDED: sources", |n| add(&trial, &format!("s{n}"), json!({})));
}

fn add_and_run(trial: &Trial, name: &str, address: &str) -> Value {
    let given = json!({ "name": name, "source": { "address": address } });
    let id = trial.mutate("sourceCreate", given, "source { id }")["source"]["id"].take();
    trial.mutate("sourceRun", json!({ "id": id }), "");
    id
}

#[test]
fn sources_at_once_and_the_cost_of_looking_at_one() {
    let Some((peer, _)) = postgres_with(NORTH_AND_SOUTH) else { return };
    let (trial, lock) = (Trial::start(CAP, &[]), peer.hold("begin; lock table south.a"));
    let ids = ["a", "b", "c"].map(|name| add_and_run(&trial, name, &peer.url()));
    let state = |id: &Value| trial.query("source", json!({ "id": id }), "runs { state }")["runs"][0]["state"].take();
    let count = |wanted: &str| ids.iter().filter(|id| state(id) == wanted).count();
    eventually(|| (count("RUNNING") >= 2).then_some(()));
    // The server looks for runs that are due every second.
    std::thread::sleep(std::time::Duration::from_secs(2));
    trial.cuts(2, |_| count("RUNNING"));
    drop(lock);
    eventually(|| (count("DONE") == 3).then_some(()));

    let table =
        trial.query("search", json!({ "filter": { "roles": ["#TABLE"] } }), "nodes { id }")["nodes"][0]["id"].take();
    let look = |name: &str| format!("{name}: liveTable(id: {table}) {{ __typename }}");
    trial.past(500_000, "LIMIT_EXCEEDED: the answer would hold", |_| {
        trial.graphql(&format!("{{ {} }}", joined(6, " ", look)))
    });
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_numbers_of_runs_changes_and_notices() {
    if !may_be_large() {
        return;
    }
    let (trial, folder) = (Trial::start(CAP, &[]), Folder::with(&[("a.csv", "id\n1\n")]));
    let id = add_and_run(&trial, "files", &address_of(&folder));
    for _ in 0..=100 {
        eventually(|| trial.put("sourceRun", json!({ "id": id })).ok());
    }
    // The server would list no more than 100 in any case.
    trial.server.run_sql("CREATE TABLE kept AS SELECT count(*) AS runs FROM source_run; CREATE TABLE at_most (runs CHECK (runs BETWEEN 100 AND 101)); INSERT INTO at_most SELECT runs FROM kept");

    crawl(&trial.server, &address_of(&folder));
    trial.cuts(1_000, |n| {
        folder.write("a.csv", format!("id,{}\n{}\n", names(n).join(","), vec!["1"; n + 1].join(",")));
        length(&crawl(&trial.server, &address_of(&folder))["schemaChanges"])
    });

    trial.upsert(table("t", &["c"]));
    trial.mutate("entityFollow", json!({ "id": trial.id("t") }), "");
    trial.cuts(500, |n| {
        for name in names(n) {
            trial.upsert([asset("generic_column", "t.c").with("dataType", name)]);
        }
        length(&trial.query("notices", json!({ "first": 1_000 }), "nodes { kind }")["nodes"])
    });
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_waits_for_a_source() {
    let Some((peer, _)) = may_be_large().then(|| postgres_with(NORTH_AND_SOUTH)).flatten() else { return };
    let (trial, silent) = (Trial::start(CAP, &[]), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let told = |address: String| Err(format!("FAILED: {}", why(&try_crawl(&trial.server, &address, &[]))));
    trial.past(10, "FAILED: did not answer", |_| {
        told(format!("postgres://reader@{}/shop", silent.local_addr().unwrap()))
    });
    let _lock = peer.hold("begin; lock table south.a");
    let (signal, peer) =
        (|name: &str, process: &str| Command::new("kill").args([name, process.trim()]).status(), &peer);
    std::thread::scope(|scope| {
        // The crawl would give up on the lock by itself, so the process that serves it is frozen.
        let freezing =
            scope.spawn(move || Some(blocked_crawl(peer)).filter(|process| signal("-STOP", process).is_ok()));
        trial.past(600, "FAILED: did not answer", |_| told(peer.url()));
        signal("-CONT", &freezing.join().unwrap().unwrap()).unwrap();
    });
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_folder() {
    if !may_be_large() {
        return;
    }
    let (trial, folder) = (Trial::start(CAP, &[]), Folder::with(&[]));
    for part in names(2_001) {
        // Links take no room of their own.
        folder.write(&format!("{part}/first.csv"), "id\n1\n");
        let link = |name| {
            std::fs::hard_link(folder.path(&format!("{part}/first.csv")), folder.path(&format!("{part}/{name}.csv")))
        };
        names(999).into_iter().try_for_each(link).unwrap();
    }
    trial.past(2_000_000, "FAILED: the number of files", |_| {
        Err(format!("FAILED: {}", why(&try_crawl(&trial.server, &address_of(&folder), &[]))))
    });
}
