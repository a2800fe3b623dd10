//! Catalogs of awkward shapes. Each gets the same questions, about the entity that has the shape.

use gazetteer_testing::Server;
use serde_json::{Value, json};

use crate::Options;
use crate::calls::{UPDATE, id_of};
use crate::measure::{duration, heading, latency, memory};
use crate::warehouse::{asset, link, upsert, upsert_all};

const CALLS: usize = 10;
const BATCH: usize = 1_000;
const COLUMNS: usize = 10_000;
const TABLES: usize = 100_000;
const CONSUMERS: usize = 100_000;
const DEPTH: usize = 10_000;
const VERSIONS: usize = 100_000;
const WRITERS: usize = 32;

/// Each is asked of the entity `$id`.
const READS: [(&str, &str); 5] = [
    (
        "read it, with 100 children",
        "entity(id: $id) { name upstreamCount downstreamCount children(first: 100) { totalCount nodes { name } } }",
    ),
    ("its lineage", "lineage(id: $id, depth: 1000) { nodes { name } edges { from to } truncated }"),
    ("its history", "entity(id: $id) { history(first: 20) { nodes { time details { kind } } } }"),
    ("its oldest changes", "changes(filter: { entity: $id }, first: 20) { nodes { time details { kind } } }"),
    ("a search within it", "search(filter: { within: [$id] }, first: 20) { totalCount nodes { name } }"),
];

pub fn awkward(options: &Options) {
    type Make = fn(&Server);
    let shapes: [(String, &str, Make); 5] = [
        (format!("A table of {COLUMNS} columns"), "s.t0", wide_table),
        (format!("A schema of {TABLES} tables"), "s", large_schema),
        (format!("A table that {CONSUMERS} jobs read"), "s.t0", hub),
        (format!("A chain of {DEPTH} jobs"), "s.t0", chain),
        (format!("A table with {VERSIONS} versions"), "s.t0", long_history),
    ];
    for (title, subject, make) in shapes {
        heading(&title);
        let server = options.start();
        server.change(
            r#"mutation { typesCreate(types: [{ name: "Mark", category: CLASSIFICATION }]) { userErrors { message } } }"#,
            json!({}),
        );
        let schema = asset("generic_schema", "s", vec![link("container", ["db".into()])]);
        upsert(&server, vec![asset("generic_system", "db", Vec::new()), schema, table(0)]);
        duration("made", || make(&server));
        question(&server, subject);
        memory("memory", &server);
    }
}

fn question(server: &Server, subject: &str) {
    let id = id_of(server, subject);
    for (what, field) in READS {
        latency(what, CALLS, |_| server.ask(&format!("query ($id: ID!) {{ {field} }}"), json!({ "id": id })));
    }
    latency("read it at Atlas's route", CALLS, |_| {
        let path = format!("/api/atlas/v2/entity/guid/{}", id.as_str().unwrap_or_default());
        server.request("GET", &path).send().and_then(|reply| reply.error_for_status()?.bytes()).expect("it is read")
    });
    latency("update it", CALLS, |call| {
        server.change(UPDATE, json!({ "name": subject, "values": { "description": format!("{call}") } }))
    });
    let change = |field: &str| {
        server.change(&format!("mutation ($id: ID!) {{ {field} {{ userErrors {{ message }} }} }}"), json!({ "id": id }))
    };
    latency("tag it, and take the tag off", CALLS, |_| {
        change(r#"entitiesClassify(entities: [{ id: $id }], classifications: [{ type: "Mark" }])"#);
        change(r#"entitiesUnclassify(entities: [{ id: $id }], classifications: ["Mark"])"#)
    });
    latency("add a table and a job that reads the first", CALLS, |call| {
        upsert(server, vec![table(1_000_000 + call), job(0, 1_000_000 + call)])
    });
    latency("delete it, and restore it", 1, |_| {
        change("entitiesDelete(entities: [{ id: $id }])");
        change("entitiesRestore(entities: [{ id: $id }])")
    });
}

fn table(number: usize) -> Value {
    asset("generic_table", &format!("s.t{number}"), vec![link("container", ["s".into()])])
}

fn job(from: usize, to: usize) -> Value {
    let ends = vec![
        link("container", ["s".into()]),
        link("inputs", [format!("s.t{from}")]),
        link("outputs", [format!("s.t{to}")]),
    ];
    asset("generic_job", &format!("j{to}"), ends)
}

/// Their numbers start at 1.
fn in_batches(server: &Server, count: usize, one: impl Fn(usize) -> Value + Sync) {
    upsert_all(server, count / BATCH, |batch| (batch * BATCH + 1..=(batch + 1) * BATCH).map(&one).collect());
}

fn wide_table(server: &Server) {
    let names = Vec::from_iter((0..COLUMNS).map(|number| format!("s.t0.c{number}")));
    let columns = names.iter().map(|name| asset("generic_column", name, Vec::new()));
    upsert(server, columns.chain([asset("generic_table", "s.t0", vec![link("columns", names.clone())])]).collect());
}

fn large_schema(server: &Server) {
    in_batches(server, TABLES, table);
}

fn hub(server: &Server) {
    in_batches(server, CONSUMERS, table);
    in_batches(server, CONSUMERS, |number| job(0, number));
}

fn chain(server: &Server) {
    in_batches(server, DEPTH, table);
    in_batches(server, DEPTH, |number| job(number - 1, number));
}

fn long_history(server: &Server) {
    let update = |version: usize| server.change(UPDATE, json!({ "name": "s.t0", "values": { "rowCount": version } }));
    std::thread::scope(|scope| {
        for first in 0..WRITERS {
            scope.spawn(move || (first..VERSIONS).step_by(WRITERS).map(update).count());
        }
    });
}
