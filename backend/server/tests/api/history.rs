use crate::governed::*;
use crate::socket::Socket;
use crate::support::*;

on_both_databases!(
    history_tells_who_what_when_why_and_from_what_to_what,
    f10_a_renamed_column_keeps_everything_and_history_records_it,
    as_of_gives_the_past_and_diff_compares_two_dates,
    a_purge_erases_history_and_leaves_the_fact,
    changes_page_with_no_gap_or_repeat,
    a_subscription_resumes_from_its_cursor,
);

const DETAILS: &str = "details { kind name oldValue newValue other { name } }";

/// Each detail as `KIND name old>new other`.
fn told(changes: &Value) -> Vec<String> {
    let short = |value: &Value| if value.is_object() { "{}".to_owned() } else { value.to_string().replace("null", "") };
    let tell = |detail: &Value| {
        let (old, new) = (short(&detail["oldValue"]), short(&detail["newValue"]));
        let values = if old.is_empty() && new.is_empty() { String::new() } else { format!("{old}>{new}") };
        let parts = [short(&detail["kind"]), short(&detail["name"]), values, short(&detail["other"]["name"])];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ").replace('"', "")
    };
    changes["nodes"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|change| change["details"].as_array().unwrap())
        .map(tell)
        .collect()
}

fn history_tells_who_what_when_why_and_from_what_to_what(database: Database) {
    let server = start_with_tags(database, &["PII"]);
    server.mutate("userCreate", json!({ "name": "editor", "password": PASSWORD, "roles": ["editor"] }), "");
    server.upsert([tables(&["a", "b"]), vec![job("j", &["a"], &["b"])]].concat());
    let describe = json!({ "entity": named("b"), "change": { "attributes": { "rowCount": 5 }, "properties": { "sla": "6h" } }, "reason": "Counted" });
    let start = server.moment();
    server.as_user("editor", PASSWORD).mutate("entityUpdate", describe, "");
    server.tag("a", "PII");
    server.edit("b", json!({ "attributes": { "rowCount": 6 } }));
    let a = server.delete("a");
    server.restore(&a);

    let history = |filter: Value| {
        server.read(
            "b",
            &call("history", &json!({ "filter": filter }), &format!("nodes {{ actor door reason {DETAILS} }}")),
        )["history"]
            .take()
    };
    assert_eq!(
        told(&history(json!({}))),
        [
            "TAG_GAINED PII",
            "TAG_LOST PII",
            "UPDATED rowCount 5>6",
            "TAG_GAINED PII",
            "UPDATED rowCount >5",
            "ASPECT_CHANGED $properties.sla >6h",
            "CREATED >{}",
            "LINK_ADDED outputFromProcesses >{} j",
            "LINK_ADDED container >{} sys"
        ]
    );
    let by_editor = history(json!({ "actor": "editor" }));
    assert_eq!(
        ["actor", "door", "reason"].map(|field| each(&by_editor["nodes"], field)),
        [["editor"], ["GRAPHQL"], ["Counted"]]
    );
    assert_eq!(told(&history(json!({ "kinds": ["#UPDATED"] }))), ["UPDATED rowCount 5>6", "UPDATED rowCount >5"]);
    assert_eq!(told(&history(json!({ "until": start }))).len(), 3);
    assert_eq!(told(&history(json!({ "door": "#IMPORT" }))).len(), 0);

    let catalog = |filter: Value| {
        server.query("history", json!({ "filter": filter }), &format!("nodes {{ typeName {DETAILS} }}"))
    };
    assert_eq!(told(&catalog(json!({ "types": ["Process"], "kinds": ["#TAG_LOST", "#DELETED"] }))), ["TAG_LOST PII"]);
    assert_eq!(each(&catalog(json!({ "kinds": ["#TYPE_DEFINED"] }))["nodes"], "typeName"), ["PII"]);
    let around = server.query(
        "history",
        json!({ "filter": { "kinds": ["#UPDATED"] }, "first": 1 }),
        "nodes { before { value(name: \"rowCount\") } after { value(name: \"rowCount\") } }",
    );
    assert_eq!(around["nodes"], json!([{ "before": { "value": 5 }, "after": { "value": 6 } }]));
}

fn f10_a_renamed_column_keeps_everything_and_history_records_it(database: Database) {
    let server = start_with_tags(database, &["Personal"]);
    server.upsert(
        [
            table("driver", &["tel"]),
            table("roster", &["contact"]),
            vec![job("copy", &["driver.tel"], &["roster.contact"])],
        ]
        .concat(),
    );
    server.tag("driver.tel", "Personal");
    server.edit("driver.tel", json!({ "description": "Phone" }));
    let selection = "id description downstreamCount classifications { typeName }";
    let before = server.read("driver.tel", selection);
    server.mutate("entityRename", json!({ "entity": named("driver.tel"), "name": "mobile" }), "");
    assert_eq!(server.read("driver.mobile", selection), before);
    assert_eq!(server.holders("Personal"), ["driver.mobile", "roster.contact"]);
    let last = server.read("driver.mobile", &format!("history(first: 1) {{ nodes {{ {DETAILS} }} }}"));
    assert_eq!(told(&last["history"]), ["RENAMED name tel>mobile", "RENAMED qualifiedName driver.tel>driver.mobile"]);
}

fn as_of_gives_the_past_and_diff_compares_two_dates(database: Database) {
    let server = start_with_tags(database, &["PII"]);
    server.upsert([table("a", &[]), table("b", &["x", "y"]), vec![job("j", &["a"], &["b"])]].concat());
    server.tag("a", "PII");
    server.term(&server.glossary("G"), "Order", json!({}));
    server.assign("Order@G", &["b"]);
    let (id, selection) = (
        server.id("b"),
        "name columns { nodes { name } } terms { name } classifications { reasons { nodes { source { name } } } }",
    );
    let upstream = |as_of: &Value| {
        each(&server.query("lineage", json!({ "id": id, "asOf": as_of }), "nodes { name }")["nodes"], "name")
    };
    let (then, before) = (server.moment(), server.read("b", selection));

    server.upsert([table("b", &["x", "z"]), table("c", &[]), vec![job("j", &["c"], &["b"])]].concat());
    server.mutate("entitiesTermsUnassign", json!({ "entities": [named("b")], "terms": [named("Order@G")] }), "");
    server.mutate("entityRename", json!({ "entity": named("b"), "name": "d" }), "");
    server.edit("d.x", json!({ "description": "For a moment" }));
    server.edit("d.x", json!({ "description": "" }));
    assert_eq!(server.query("entity", json!({ "qualifiedName": "b", "asOf": then }), selection), before);
    assert_eq!([upstream(&then), upstream(&Value::Null)], [["b", "j", "a"], ["d", "j", "c"]]);
    assert_eq!(server.query("entity", json!({ "id": id, "asOf": "2001-01-01T00:00:00Z" }), "id"), Value::Null);

    let diff = server.query(
        "diff",
        json!({ "within": id, "from": then }),
        &format!("nodes {{ entity {{ name }} {DETAILS} }}"),
    );
    assert_eq!(each(&diff["nodes"], "entity").join("").replace(r#"{"name":""#, "").replace("\"}", " "), "d x y z ");
    assert_eq!(
        told(&diff)[..5],
        [
            "RENAMED name b>d",
            "RENAMED qualifiedName b>d",
            "TERM_UNASSIGNED meanings {}> Order",
            "LINK_ADDED columns >{} z",
            "TAG_LOST PII"
        ]
    );
    assert!(told(&diff).contains(&"DELETED".to_owned()) && !told(&diff).join("").contains("For a moment"));
}

fn a_purge_erases_history_and_leaves_the_fact(database: Database) {
    let mut server = start_with_tags(database, &["PII"]);
    server.upsert([table("hush", &["c"]), table("b", &[]), vec![job("j", &["hush"], &["b"])]].concat());
    server.edit("hush", json!({ "description": "hush-hush" }));
    server.tag_with("hush", json!({ "type": "PII", "values": { "level": 9 } }));
    let (then, b) = (server.moment(), server.id("b"));
    let id = server.delete("hush");
    let tags_then = || {
        server.query("entity", json!({ "id": b, "asOf": then }), "classifications { values }")["classifications"].take()
    };
    assert_eq!(tags_then(), json!([{ "values": { "level": 9 } }]));
    server.mutate("entitiesPurge", json!({ "entities": [{ "id": id }], "reason": "Asked for" }), "");

    let left = server.query(
        "history",
        json!({ "filter": { "entity": id } }),
        "nodes { kinds entityId typeName qualifiedName reason }",
    );
    assert_eq!(
        left["nodes"],
        json!([{ "kinds": ["PURGED"], "entityId": id, "typeName": "generic_table", "qualifiedName": null, "reason": "Asked for" }])
    );
    assert_eq!(
        (server.query("entity", json!({ "id": id, "asOf": then }), "id"), tags_then()),
        (Value::Null, json!([]))
    );
    assert!(
        !server
            .query("history", json!({ "first": 1000 }), &format!("nodes {{ qualifiedName {DETAILS} }}"))
            .to_string()
            .contains("hush")
    );
    server.stop();
    let stored = std::fs::read(server.folder().join("gazetteer.db")).unwrap_or_default();
    assert!(!stored.windows(9).any(|bytes| bytes == b"hush-hush"));
}

/// Follows to the end, and returns each change with the cursor to go on from.
fn follow(server: &Server, field: &str, filter: &Value, first: u32, mut after: Value) -> (Vec<String>, Value) {
    let mut all = Vec::new();
    loop {
        let page = server.query(
            field,
            json!({ "filter": filter, "first": first, "after": after }),
            "nodes { cursor } pageInfo { hasNextPage endCursor }",
        );
        all.extend(each(&page["nodes"], "cursor"));
        after = page["pageInfo"]["endCursor"].clone();
        if page["pageInfo"]["hasNextPage"] == false {
            return (all, after);
        }
    }
}

fn changes_page_with_no_gap_or_repeat(database: Database) {
    let server = start_with_tags(database, &["PII", "Gold"]);
    let write = |round: u32| {
        server.upsert(table(&format!("t{round}"), &["a", "b", "c"]));
        server.tag(&format!("t{round}.b"), "PII");
    };
    (0..3).for_each(write);
    for (filter, count) in [
        (json!({}), 21),
        (json!({ "types": ["generic_column"], "kinds": ["#CREATED"] }), 9),
        (json!({ "entity": server.id("sys") }), 4),
    ] {
        let whole = follow(&server, "changes", &filter, 1000, Value::Null).0;
        assert_eq!(whole.len(), count, "{filter}");
        for first in [1, 2, 5] {
            assert_eq!(follow(&server, "changes", &filter, first, Value::Null).0, whole, "{filter} by {first}");
            assert_eq!(
                sorted(follow(&server, "history", &filter, first, Value::Null).0),
                sorted(whole.clone()),
                "{filter} by {first}"
            );
        }
    }

    let (mut seen, mut cursor) = (Vec::new(), Value::Null);
    std::thread::scope(|scope| {
        let writers = [3..10, 10..17].map(|rounds| scope.spawn(|| rounds.for_each(write)));
        let mut more = true;
        while more {
            more = !writers.iter().all(|writer| writer.is_finished());
            let (changes, end) = follow(&server, "changes", &json!({}), 7, cursor.take());
            seen.extend(changes);
            cursor = end;
        }
    });
    assert_eq!(seen, follow(&server, "changes", &json!({}), 1000, Value::Null).0);
    assert_eq!(server.ask("{ latestCursor }", json!({})), cursor);
}

fn a_subscription_resumes_from_its_cursor(database: Database) {
    let mut server = start_with_system(database);
    assert_eq!(Socket::open(&server, "Bearer wrong").next(), Value::Null);
    let token = server.mutate("apiTokenCreate", json!({ "name": "app" }), "apiToken { id secret }")["apiToken"].take();
    let subscribe = |server: &Server, after: &Value| {
        let mut socket = Socket::open(server, &format!("Bearer {}", token["secret"].as_str().unwrap()));
        assert_eq!(socket.next()["type"], "connection_ack");
        let changes = call(
            "changes",
            &json!({ "after": after, "filter": { "types": ["generic_table"], "kinds": ["#CREATED"] } }),
            "cursor qualifiedName",
        );
        socket.send(
            json!({ "type": "subscribe", "id": "1", "payload": { "query": format!("subscription {{ {changes} }}") } }),
        );
        socket
    };
    let mut socket = subscribe(&server, &server.ask("{ latestCursor }", json!({})));
    server.upsert([table("a", &["x"]), table("b", &["x"])].concat());
    let first = socket.next()["payload"]["data"]["changes"].take();
    assert_eq!(first["qualifiedName"], "a");

    server.kill();
    server.start_again();
    server.upsert(tables(&["c"]));
    let mut socket = subscribe(&server, &first["cursor"]);
    server.upsert(tables(&["d"]));
    assert_eq!([(); 3].map(|()| socket.next()["payload"]["data"]["changes"]["qualifiedName"].take()), ["b", "c", "d"]);

    server.mutate("apiTokenRevoke", json!({ "id": token["id"] }), "");
    server.upsert(tables(&["e"]));
    assert!(failure(&socket.next()["payload"]).starts_with("UNAUTHENTICATED"));
    assert_eq!(socket.next()["type"], "complete");
}
