//! No source here is ever run, so its address is never called.

use super::files::streamed;
use super::*;
use crate::crawl_files::address_of;
use crate::crawls::crawl;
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
    trial.edge(3_650, "LIMIT_EXCEEDED: days", |n| trial.get("lifecycleReport", json!({ "kind": "#STALE", "days": n })));

    let folder = Folder::with(&[
        ("wide.csv", &format!("{}\n{}\n", names(10_001).join(","), ["1"; 10_001].join(","))),
        ("deep.jsonl", &nested("{\"a\":", "1", "}", 9)),
    ]);
    let warnings = crawl(&trial.server, &address_of(&folder))["warnings"].to_string();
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
