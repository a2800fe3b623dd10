use super::*;

on_both_databases!(old_history_is_forgotten_and_the_present_stays_whole);

fn old_history_is_forgotten_and_the_present_stays_whole(database: Database) {
    let mut server = Server::start(BINARY, database, &["--history-days", "7"]);
    server.upsert([asset("generic_system", "sys")]);
    server.define(json!([{ "name": "PII", "category": "#CLASSIFICATION" }]));
    server.upsert(
        [table("raw", &["id"]), tables(&["orders", "nightly"]), vec![job("load", &["raw"], &["orders"])]].concat(),
    );
    server.mutate("entityFollow", json!({ "id": server.id("raw") }), "");
    let cursor =
        server.query("changes", json!({ "first": 1 }), "pageInfo { endCursor }")["pageInfo"]["endCursor"].take();
    server.tag("raw", "PII");
    server.edit("nightly", json!({ "description": "By hand" }));
    server.delete("nightly");
    for description in ["Forgotten", "Old", "New"] {
        server.edit("raw", json!({ "description": description }));
    }
    server.stop();
    server.run_sql("UPDATE log SET time = time - 10 * 86400000 WHERE pos < (SELECT head FROM tenant)");
    server.start_again();

    let count = || server.query("history", json!({}), "nodes { time }")["nodes"].as_array().unwrap().len();
    eventually(|| (count() == 1).then_some(()));
    let days_ago = |days: i64| gazetteer_model::value::rfc3339(gazetteer_model::now() - days * 86_400_000);
    let as_of = |days| json!({ "qualifiedName": "raw", "asOf": days_ago(days) });
    assert_eq!(server.query("entity", as_of(5), "description")["description"], "Old");
    let too_early = [
        call("entity", &as_of(11), "description"),
        call("changes", &json!({ "after": cursor }), "nodes { time }"),
        call("history", &json!({ "filter": { "since": days_ago(11) } }), "nodes { time }"),
    ];
    for field in too_early {
        let told = failure(&server.send(&format!("{{ {field} }}"), json!({})));
        assert!(told.starts_with("INVALID_VALUE: history is kept only from"), "{field}: {told}");
    }
    assert_eq!(server.query("notices", json!({}), "nodes { kind }")["nodes"], json!([]));
    succeed(crate::scripts::run(&server, "export", &server.folder().join("all.zip"), &["--since", "0"]));
    assert_eq!(server.holders("PII"), ["orders", "raw"]);
    server.upsert(tables(&["nightly"]));
    assert_eq!(server.read("nightly", "description")["description"], "By hand");

    server.stop();
    server.assert_clean();
    let backup = server.folder().join("backup");
    succeed(server.run_local(&["backup", backup.to_str().unwrap()]));
    let held = String::from_utf8_lossy(&std::fs::read(backup).unwrap()).into_owned();
    assert!(held.contains("\"Old\"") && !held.contains("Forgotten"));
}

#[test]
fn the_demo_is_not_loaded_again_once_its_history_is_forgotten() {
    let mut server = Server::start(BINARY, Database::Sqlite, &["--demo", "--history-days", "1"]);
    server.upsert([asset("generic_system", "sys")]);
    server.stop();
    server.run_sql("UPDATE log SET time = time - 10 * 86400000 WHERE pos < (SELECT head FROM tenant)");
    server.start_again();
    let count = || server.query("history", json!({}), "nodes { time }")["nodes"].as_array().unwrap().len();
    eventually(|| (count() == 1).then_some(()));
    let before = server.ask("{ latestCursor }", json!({}));
    server.stop();
    server.start_again();
    assert_eq!(server.ask("{ latestCursor }", json!({})), before);
}
