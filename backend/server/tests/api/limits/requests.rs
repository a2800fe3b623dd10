use reqwest::blocking::multipart::Form;

use super::doors::sent;
use super::files::streamed;
use super::*;
use crate::apps::typed;
use crate::socket::Socket;

const TYPENAME: &str = r#"{"query":"{ __typename }"}"#;

/// A query of `count` copies of a field.
fn repeating(field: &str, count: usize) -> String {
    format!("{{ {} }}", joined(count, " ", |name| format!("{name}: {field}")))
}

#[test]
fn bodies_and_queries() {
    let trial = Trial::start(CAP, &[]);
    trial.upsert(wide_table("t", 100));
    let id = trial.id("t");
    let on_table = |inner: String| trial.graphql(&format!("{{ entity(id: {id}) {{ {inner} }} }}"));

    trial.edge(32 * MIB, "LIMIT_EXCEEDED: the request", |n| trial.post_json("/graphql", padded(TYPENAME, n)));
    trial.past(32 * MIB, "LIMIT_EXCEEDED: the request", |n| {
        sent(trial.post().multipart(Form::new().part("operations", streamed(n))))
    });
    let headed = |size| sent(trial.post().header("x-padding", text(size)).json(&json!({ "query": "{ __typename }" })));
    trial.accepts(|| headed(127 * KIB));
    // The size is looked at after each read, and a read may take a buffer's worth.
    trial.refuses("431: ", || headed(2 * 128 * KIB));
    let zeros = |count: usize| format!("[{}0]", "0,".repeat(count - 1));
    trial.past(3_000_000, "LIMIT_EXCEEDED: values in the body", |n| trial.post_json("/graphql", zeros(n)));
    trial.past(3_000_000, "413: values in the body", |n| trial.post_json("/api/v1/lineage", zeros(n)));
    trial.past(3_000_000, "ATLAS-400: values in the body", |n| trial.post_json("/api/atlas/v2/entity", zeros(n)));
    trial.edge(64, "INVALID_REQUEST: nested", |n| {
        let variables = nested(r#"{"a":"#, "1", "}", n);
        trial.post_json("/graphql", format!(r#"{{"query":"{{ __typename }}","variables":{variables}}}"#))
    });
    trial.past(MIB, "LIMIT_EXCEEDED: the query's size", |n| trial.graphql(&padded("{ __typename }", n)));
    trial.edge(20, "LIMIT_EXCEEDED: depth", |n| on_table(nested("parent { ", "id", " }", n - 2)));
    trial.past(64, "LIMIT_EXCEEDED: brackets", |n| trial.graphql(&nested("{ ... ", "{ __typename }", " }", n - 1)));
    trial.past(64, "LIMIT_EXCEEDED: brackets", |_| trial.graphql(&"[".repeat(MIB)));
    let fragments = |count: usize, body: &str| {
        let fragment =
            |level| format!("fragment F{level} on Query {{ {} }} ", body.replace('#', &format!("F{}", level + 1)));
        let chain = String::from_iter((1..count).map(fragment));
        trial.graphql(&format!("{{ ...F1 }} {chain} fragment F{count} on Query {{ __typename }}"))
    };
    trial.edge(64, "LIMIT_EXCEEDED: fragments", |n| fragments(n - 2, "...#"));
    trial.past(64, "LIMIT_EXCEEDED: includes itself", |_| fragments(2, "...F1"));
    trial.edge(5_000, "LIMIT_EXCEEDED: fields", |n| trial.graphql(&repeating("__typename", n)));
    trial.past(5_000, "LIMIT_EXCEEDED: fields", |_| fragments(40, "...# ...#"));

    let stranger = |body: String| sent(trial.anonymous().post().header("content-type", "application/json").body(body));
    let fields = |count| json!({ "query": repeating("__typename", count) }).to_string();
    trial.accepts(|| stranger(padded(TYPENAME, 16 * KIB)).and(stranger(fields(50))));
    trial.refuses("UNAUTHENTICATED: sign in", || stranger(padded(TYPENAME, 16 * KIB + 1)));
    trial.refuses("UNAUTHENTICATED: sign in", || stranger(fields(51)));

    trial.edge(1_000, "LIMIT_EXCEEDED: first", |n| trial.get("search", json!({ "first": n })));
    trial.edge(10_000, "LIMIT_EXCEEDED: limit", |n| trial.get("lineage", json!({ "id": id, "limit": n })));
    trial.edge(1_000, "LIMIT_EXCEEDED: depth", |n| trial.get("lineage", json!({ "id": id, "depth": n })));
    trial.edge(10_000, "LIMIT_EXCEEDED: first", |n| {
        outcome_of(&typed(&trial, &format!("{{ generic_table(first: {n}) {{ name }} }}")))
    });
    trial.edge(200, "LIMIT_EXCEEDED: first", |n| trial.get("likelyTwins", json!({ "first": n })));

    // One job that reads and writes 50 tables stands for 2,450 edges between them.
    let all = names(50);
    let all = Vec::from_iter(all.iter().map(String::as_str));
    trial.upsert([tables(&all), vec![job("mix", &all, &all)]].concat());
    trial.cuts(20 * 50, |_| {
        let given = json!({ "id": trial.id("n0"), "limit": 50, "includeProcesses": false, "direction": "#DOWNSTREAM" });
        let lineage = trial.query("lineage", given, "truncated edges { __typename }");
        assert_eq!(lineage["truncated"], true);
        length(&lineage["edges"])
    });
}

#[test]
fn the_cost_of_an_answer() {
    let trial = Trial::start(WIDE_CAP, &[]);
    trial.upsert(wide_table("t", 100));
    let id = trial.id("t");
    let on_table = |inner: String| trial.graphql(&format!("{{ entity(id: {id}) {{ {inner} }} }}"));
    let costly = "LIMIT_EXCEEDED: the answer would hold";
    trial.past(500_000, costly, |_| on_table(nested("columns(first: 100) { nodes { parent { ", "id", " } } }", 4)));
    trial.past(500_000, costly, |_| {
        trial.graphql(&format!("{{ __schema {{ types {{ {} }} }} }}", nested("fields { type { ", "name", " } }", 5)))
    });
    for (field, cost) in [
        ("search(first: 0) { totalCount }".to_owned(), 2_500),
        (format!("lineage(id: {id}) {{ truncated }}"), 2_500),
        ("tagSuggestions(first: 0) { totalCount }".into(), 25_000),
        ("sqlLineage(text: \"select 1\") { system }".into(), 100_000),
        (format!("sheet(id: {id}) {{ __typename }}"), 200_000),
        ("search(first: 0) { facets { field } }".into(), 2 * 2_500),
        (format!("entity(id: {id}, asOf: \"2020-01-01T00:00:00Z\") {{ id }}"), 25_000),
        ("stewardshipReport(kind: STALE, first: 0) { totalCount }".into(), 25_000),
        ("notices(first: 0) { totalCount }".into(), 25_000),
        ("search(text: \"sys\", first: 0) { csv { __typename } }".into(), 200_000),
    ] {
        trial.past(500_000, costly, |_| trial.graphql(&repeating(&field, 500_000 / cost + 1)));
    }

    trial.edit("t", json!({ "description": text(256 * 2_000) }));
    trial.past(500_000, costly, |_| on_table(joined(251, " ", |name| format!("{name}: description"))));
    trial.accepts(|| trial.graphql(&repeating("sqlLineage(text: \"select 1\") { system }", 4)));
}

#[test]
fn assistants() {
    let trial = Trial::start(CAP, &[]);
    let request = || trial.post_to("/mcp").header("accept", "application/json, text/event-stream");
    trial.edge(MIB, "413: ", |n| {
        let body = padded(r#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#, n);
        sent(request().header("content-type", "application/json").body(body))
    });
    for (tool, subject, argument, limit) in [
        ("search", "text", "limit", 100),
        ("search", "text", "offset", 10_000),
        ("lineage", "asset", "limit", 500),
        ("lineage", "asset", "depth", 20),
    ] {
        trial.edge(limit, &format!("TOOL_ERROR: {argument}"), |n| {
            let params = json!({ "name": tool, "arguments": { subject: "sys", argument: n } });
            let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
            let reply: Value = request().json(&call).send().unwrap().json().unwrap();
            if reply["result"]["structuredContent"].is_object() { Ok(()) } else { Err(format!("TOOL_ERROR: {reply}")) }
        });
    }
}

#[test]
fn sockets() {
    // A thousand that start at once wait for the database, and each would log a warning.
    let trial = Trial::start(CAP, &["--log", "error"]);
    let open = || {
        let mut socket = Socket::open(&trial, &format!("Bearer {}", trial.token));
        assert_eq!(socket.next()["type"], "connection_ack");
        socket
    };
    let ping = |size: usize| {
        let (mut socket, ping) = (open(), |text: String| json!({ "type": "ping", "payload": text }));
        socket.send(ping(text(size - ping(String::new()).to_string().len())));
        socket.next_or_why().map(|reply| assert!(reply.contains("pong")))
    };
    trial.edge(64 * KIB, "1009: a message", ping);

    let mut socket = open();
    trial.past(1_000, "LIMIT_EXCEEDED: subscriptions are open", |n| {
        let payload = json!({ "query": "subscription { changes { cursor } }" });
        names(n).iter().for_each(|id| socket.send(json!({ "type": "subscribe", "id": id, "payload": payload })));
        outcome_of(&socket.next()["payload"])
    });
    drop(socket);
    eventually(|| {
        let mut socket = open();
        socket.send(json!({ "type": "subscribe", "id": "1", "payload": { "query": "{ __typename }" } }));
        outcome_of(&socket.next()["payload"]).ok()
    });
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_upload() {
    if may_be_large() {
        let trial = Trial::start(CAP, &[]);
        // The limit is on the whole body, so this is past it by the form's own text.
        trial.past(8 * GIB, "LIMIT_EXCEEDED: the request", |_| trial.import_part("a.zip", streamed(8 * GIB)));
    }
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_stretch_of_the_log() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(CAP, &[]);
    let is_read_to_the_end = || {
        let page = trial.query("changes", json!({ "filter": { "kinds": ["#PURGED"] } }), "pageInfo { hasNextPage }");
        page["pageInfo"]["hasNextPage"] == false
    };
    let write = |number| drop(trial.upsert([asset("generic_system", "sys").with("description", format!("{number}"))]));
    (0..4_900).for_each(write);
    assert!(is_read_to_the_end());
    (4_900..5_100).for_each(write);
    assert!(!is_read_to_the_end());
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_lists_and_walks() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(WIDE_CAP, &[]);
    let all = names(10_001);
    let all = Vec::from_iter(all.iter().map(String::as_str));
    trial.upsert([tables(&all), vec![job("spread", &["n0"], &all[1..])]].concat());
    trial.past(10_000, "LIMIT_EXCEEDED: the list", |_| outcome_of(&typed(&trial, "{ generic_table { name } }")));
    trial.cuts(10_000, |_| {
        let lineage = trial.query("lineage", json!({ "id": trial.id("n0"), "limit": 10_000 }), "nodes { __typename }");
        length(&lineage["nodes"])
    });
}
