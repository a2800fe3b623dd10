//! What catalogs cost when they are idle, and what policies cost a search.

use std::time::Duration;

use gazetteer_testing::{Client, PASSWORD};
use serde_json::{Value, json};

use crate::Options;
use crate::calls::{CALLS, STRIDE};
use crate::measure::{duration, figure, heading, latency, megabytes, memory, timed};
use crate::search::{govern, with_facets};
use crate::warehouse::{WORDS, Warehouse, asset, upsert};

const CATALOGS: usize = 10_000;
const ENTITIES_EACH: usize = 20;
const IDLE: Duration = Duration::from_secs(5);
const POLICIES: usize = 100;

pub fn catalogs(options: &Options) {
    let server = options.start_with(&["--catalog-idle-seconds", &IDLE.as_secs().to_string()]);
    heading(&format!("{CATALOGS} catalogs of {ENTITIES_EACH} entities"));
    let search = |catalog: &Client| {
        assert_eq!(
            catalog.ask("{ search(text: \"table7\") { totalCount nodes { name } } }", json!({}))["totalCount"],
            1
        )
    };
    let fill = |catalog: &Client| {
        upsert(
            catalog,
            (0..ENTITIES_EACH).map(|number| asset("DataSet", &format!("table{number}"), Vec::new())).collect(),
        );
        search(catalog);
    };
    fill(&server);
    std::thread::sleep(IDLE * 3);
    let before = megabytes(&server);
    memory("memory before", &server);
    let create = "mutation ($name: String!) { catalogCreate(name: $name) { userErrors { message } } }";
    let admin: &Client = &server;
    duration("make, fill and search each, from 2 clients", || {
        std::thread::scope(|scope| {
            for first in 0..2 {
                scope.spawn(move || {
                    for name in (first..CATALOGS).step_by(2).map(|number| format!("c{number}")) {
                        admin.change(create, json!({ "name": name }));
                        fill(&admin.in_catalog(&name));
                    }
                });
            }
        });
    });
    std::thread::sleep(IDLE * 3);
    memory("memory when all are idle", &server);
    before
        .zip(megabytes(&server))
        .into_iter()
        .for_each(|(before, after)| figure("added", format!("{} MB", after.0.saturating_sub(before.0))));
    latency("the first request to an idle one, a search", CALLS, |call| {
        search(&server.in_catalog(&format!("c{}", call * 37 % CATALOGS)))
    });
}

/// A third each hide a table, mask by a tag, and deny edits in a domain. All bind the reader.
fn policy(warehouse: &Warehouse, number: usize) -> Value {
    let name = format!("policy{number}");
    let named = |name: String| json!([{ "qualifiedName": name }]);
    match number % 3 {
        0 => {
            json!({ "name": name, "effect": "DENY", "actions": ["SEE"], "selection": { "containers": named(warehouse.table(number % 5, number * STRIDE)) } })
        }
        1 => {
            json!({ "name": name, "effect": "MASK", "attributes": ["$description", "$statistics"], "selection": { "classifications": [format!("Mark{}", number % 10)] } })
        }
        _ => {
            json!({ "name": name, "effect": "DENY", "actions": ["EDIT"], "selection": { "domains": named(format!("area{}", number % 12)) } })
        }
    }
}

pub fn policies(options: &Options) {
    let (server, warehouse) = (options.start(), Warehouse::of_size(options.size));
    heading(&format!("Search of {} entities under {POLICIES} policies", warehouse.load(&server)));
    govern(&server, &warehouse);
    let create = "mutation ($name: String!, $password: String!) { userCreate(name: $name, password: $password, roles: [\"editor\"]) { userErrors { message } } }";
    let [free, bound] = ["free", "bound"].map(|name| {
        server.change(create, json!({ "name": name, "password": PASSWORD }));
        server.as_user(name, PASSWORD)
    });
    for mut policy in (0..POLICIES).map(|number| policy(&warehouse, number)) {
        policy["except"] = json!({ "users": ["free"] });
        server.change(
            "mutation ($policy: PolicyInput!) { policyCreate(policy: $policy) { userErrors { message } } }",
            json!({ "policy": policy }),
        );
    }
    let kinds: [(&str, &dyn Fn(usize) -> String); 3] = [
        ("an English word", &|call| WORDS[call % 18].to_owned()),
        ("two words", &|call| format!("{} {}", WORDS[call % 18], WORDS[(call + 1 + call / 18) % 18])),
        ("tables that contain a tag", &|call| format!("tag:Mark{} type:table", call % 10)),
    ];
    for (what, text) in kinds {
        // They take turns, so that the machine's moods fall on both.
        let turns = Vec::from_iter(
            (0..CALLS).map(|call| [&free, &bound].map(|client| timed(|| with_facets(client, &text(call))).1)),
        );
        let [without, with] = [0, 1].map(|side| {
            let mut times = Vec::from_iter(turns.iter().map(|turn| turn[side]));
            times.sort_unstable();
            times[CALLS / 2].as_secs_f64() * 1e3
        });
        figure(
            &format!("{what}, five facets, p50"),
            format!("{without:.2} ms free   {with:.2} ms bound   {:+.0}%", (with / without - 1.0) * 100.0),
        );
    }
    let update = "mutation ($name: String, $text: String) { entityUpdate(entity: { qualifiedName: $name }, change: { description: $text }) { userErrors { message } } }";
    for (what, client) in [("free", &free), ("bound", &bound)] {
        latency(&format!("a write by another, then a search, {what}"), 30, |call| {
            server.change(update, json!({ "name": warehouse.table(1, call), "text": format!("{what}{call}") }));
            with_facets(client, WORDS[call % 18])
        });
    }
}
