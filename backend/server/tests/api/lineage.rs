use std::collections::HashMap;

use crate::support::*;

on_both_databases!(
    a_walk_follows_direction_and_depth_and_says_where_it_stopped,
    a_cycle_gives_each_node_and_edge_once,
    columns_have_lineage_of_their_own
);

/// Its edges as `from>to`, and its cuts as `node DIRECTION hidden REASON`.
fn walk(server: &Server, start: &str, mut given: Value) -> (Vec<String>, Vec<String>) {
    given["id"] = server.id(start);
    let found = server.query(
        "lineage",
        given,
        "nodes { id qualifiedName } edges { from to } truncated cuts { id direction hidden reason }",
    );
    let ids = each(&found["nodes"], "id");
    let names: HashMap<String, String> = ids.iter().cloned().zip(each(&found["nodes"], "qualifiedName")).collect();
    assert_eq!(names.len(), ids.len(), "a node came twice");
    let name = |id: &Value| &names[id.as_str().unwrap()];
    let edges =
        found["edges"].as_array().unwrap().iter().map(|edge| format!("{}>{}", name(&edge["from"]), name(&edge["to"])));
    let cuts = found["cuts"].as_array().unwrap().iter();
    let cuts: Vec<_> = cuts
        .map(|cut| {
            format!("{} {} {} {}", name(&cut["id"]), cut["direction"], cut["hidden"], cut["reason"]).replace('"', "")
        })
        .collect();
    assert_eq!(found["truncated"], !cuts.is_empty());
    (sorted(edges.collect()), sorted(cuts))
}

fn a_walk_follows_direction_and_depth_and_says_where_it_stopped(database: Database) {
    let server = start_with_system(database);
    server.upsert(tables(&["a", "b", "c", "d", "sibling"]));
    server.upsert([job("ab", &["a"], &["b", "sibling"]), job("bc", &["b"], &["c"]), job("cd", &["c"], &["d"])]);

    let (edges, cuts) = walk(&server, "b", json!({ "depth": 1 }));
    assert_eq!(edges, ["a>ab", "ab>b", "b>bc", "bc>c"]);
    assert_eq!(cuts, ["c DOWNSTREAM 1 DEPTH"]);
    let (edges, cuts) = walk(&server, "d", json!({ "direction": "#UPSTREAM", "includeProcesses": false }));
    assert_eq!((edges, cuts), (vec!["a>b".to_owned(), "b>c".into(), "c>d".into()], vec![]));
    let (edges, cuts) = walk(&server, "a", json!({ "includeProcesses": false, "limit": 2 }));
    assert_eq!(edges, ["a>b"]);
    assert_eq!(cuts, ["a DOWNSTREAM 1 LIMIT", "b DOWNSTREAM 1 LIMIT"]);

    server.delete("bc");
    assert_eq!(walk(&server, "c", json!({ "direction": "#UPSTREAM" })).0, [""; 0]);
    assert_eq!(
        walk(&server, "c", json!({ "direction": "#UPSTREAM", "includeDeleted": true, "depth": 1 })).0,
        ["b>bc", "bc>c"]
    );
}

fn a_cycle_gives_each_node_and_edge_once(database: Database) {
    let server = start_with_system(database);
    server.upsert(tables(&["posting", "balance", "summary"]));
    server.upsert([
        job("pb", &["posting"], &["balance"]),
        job("bp", &["balance"], &["posting"]),
        job("bs", &["balance"], &["summary"]),
    ]);
    let (edges, cuts) =
        walk(&server, "posting", json!({ "direction": "#DOWNSTREAM", "depth": 1000, "includeProcesses": false }));
    assert_eq!(edges, ["balance>posting", "balance>summary", "posting>balance"]);
    assert_eq!(cuts, [""; 0]);
}

fn columns_have_lineage_of_their_own(database: Database) {
    let server = start_with_system(database);
    server.upsert([table("a", &["x", "y"]), table("b", &["sum", "other"])].concat());
    server.upsert([job("load", &["a"], &["b"]), job("add", &["a.x", "a.y"], &["b.sum"])]);
    assert_eq!(
        walk(&server, "b", json!({ "level": "#COLUMN", "includeProcesses": false })).0,
        ["a.x>b.sum", "a.y>b.sum"]
    );
    assert_eq!(walk(&server, "a.x", json!({})).0, ["a.x>add", "add>b.sum"]);
    let via =
        server.query("lineage", json!({ "id": server.id("b"), "includeProcesses": false }), "edges { via { name } }");
    assert_eq!(via, json!({ "edges": [{ "via": [{ "name": "load" }] }] }));
}
