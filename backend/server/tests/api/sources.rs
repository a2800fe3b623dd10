//! Sources that the server crawls by itself.

use crate::crawls::{NORTH_AND_SOUTH, blocked_crawl, postgres_reader, postgres_with};
use crate::scripts::*;
use crate::support::*;

const RUN: &str = "state attempt dueAt startedBy tableCount failure problems { schema }
    schemaChanges { kind qualifiedName oldType newType }";

fn add(server: &Server, source: Value) -> Value {
    server.mutate("sourceCreate", json!({ "name": "db", "source": source }), "source { id }")["source"]["id"].take()
}

fn runs(server: &Server, id: &Value) -> Vec<Value> {
    serde_json::from_value(
        server.query("source", json!({ "id": id }), &format!("runs(first: 100) {{ {RUN} }}"))["runs"].take(),
    )
    .unwrap()
}

/// The latest run that is not a later attempt, once it has ended.
fn ended(server: &Server, id: &Value) -> Value {
    eventually(|| {
        runs(server, id)
            .into_iter()
            .find(|run| run["attempt"] == 1)
            .filter(|run| run["state"] != "WAITING" && run["state"] != "RUNNING")
    })
}

pub fn run_now(server: &Server, id: &Value) -> Value {
    server.mutate("sourceRun", json!({ "id": id }), "");
    ended(server, id)
}

on_both_databases!(sources_are_listed_in_one_order_on_either_database, a_source_is_tested_run_and_looked_up);

fn sources_are_listed_in_one_order_on_either_database(database: Database) {
    let (server, source) = (start(database), json!({ "address": "postgres://reader@127.0.0.1:1/shop" }));
    for name in ["b", "Z", "a"] {
        server.mutate("sourceCreate", json!({ "name": name, "source": source }), "");
    }
    assert_eq!(each(&server.query("sources", json!({}), "name"), "name"), ["Z", "a", "b"]);
}

fn a_source_is_tested_run_and_looked_up(database: Database) {
    let Some((peer, db)) = postgres_with(NORTH_AND_SOUTH) else { return };
    let server = start(database);
    let tested =
        server.mutate("sourceTest", json!({ "source": { "address": peer.url() } }), "listing { schemas { name } }");
    assert_eq!(each(&tested["listing"]["schemas"], "name"), ["north", "public", "south"]);
    let id = add(&server, json!({ "address": peer.url(), "schemas": ["north"] }));
    let run = run_now(&server, &id);
    assert_eq!([&run["state"], &run["tableCount"], &run["startedBy"]], [&json!("DONE"), &json!(3), &json!("admin")]);

    peer.run("alter table north.a add note text, alter id type bigint; alter table north.b drop id, add code text; drop table north.c");
    let a = json!({ "id": server.id(&format!("{db}.north.a")) });
    assert_eq!(
        server.query("liveTable", a.clone(), "schemaChanges { kind oldType newType }")["schemaChanges"],
        json!([{ "kind": "RETYPED", "oldType": "integer", "newType": "bigint" }, { "kind": "ADDED", "oldType": null, "newType": "text" }])
    );
    assert_eq!(columns(&server, &format!("{db}.north.a")), ["id"]);
    server.mutate("tableRefresh", a, "");
    assert_eq!(
        ["a", "b", "c"].map(|name| columns(&server, &format!("{db}.north.{name}")).join(" ")),
        ["id note", "id", "id"]
    );

    let changes = run_now(&server, &id)["schemaChanges"].take();
    assert_eq!(each(&changes, "kind"), ["ADDED", "REMOVED", "REMOVED"]);
    assert_eq!(each(&changes, "qualifiedName"), ["b.code", "b.id", "c"].map(|name| format!("{db}.north.{name}")));
    server.mutate("sourceDelete", json!({ "id": id }), "");
    assert!(is_live(&server, &format!("{db}.north.a")));
}

#[test]
fn each_scheduled_run_happens_once_across_replicas() {
    let (Some((peer, _)), Some(database)) = (postgres_with(NORTH_AND_SOUTH), Database::postgres()) else { return };
    let url = database.url().unwrap();
    let replicas = [start(database), Server::start(BINARY, Database::Sqlite, &["--database-url", &url])];
    let id = add(&replicas[0], json!({ "address": peer.url(), "schedule": { "cron": "* * * * * *" } }));
    let done = |server| Vec::from_iter(runs(server, &id).into_iter().filter(|run| run["state"] == "DONE"));
    let done = eventually(|| Some(done(&replicas[1])).filter(|done| done.len() >= 4));
    let mut times = each(&json!(done), "dueAt");
    times.dedup();
    assert_eq!(times.len(), done.len());
    let firsts = done.iter().filter(|run| run["schemaChanges"] != json!([]));
    assert_eq!(Vec::from_iter(firsts.map(|run| &run["startedBy"])), [&Value::Null]);
}

#[test]
fn a_run_survives_a_restart_and_can_be_cancelled() {
    let Some((peer, db)) = postgres_with(NORTH_AND_SOUTH) else { return };
    let mut server = start(Database::Sqlite);
    let (id, lock) = (add(&server, json!({ "address": peer.url() })), peer.hold("begin; lock table south.a"));
    let source = json!({ "id": id });
    server.mutate("sourceRun", source.clone(), "");
    blocked_crawl(&peer);
    assert_eq!(
        server.refused("sourceRun", source.clone()),
        ["WRONG_STATUS : it is running; wait for that run to end, or cancel it"]
    );
    server.mutate("sourceCancel", source.clone(), "");
    server.mutate("sourceRun", source, "");
    eventually(|| (runs(&server, &id)[0]["state"] == "RUNNING").then_some(()));
    server.kill();
    drop(lock);
    server.start_again();
    ended(&server, &id);
    assert_eq!(each(&json!(runs(&server, &id)), "state"), ["DONE", "CANCELLED"]);
    assert!(is_live(&server, &format!("{db}.south.a")));
}

#[test]
fn a_source_that_is_away_is_tried_again_later() {
    let (server, closing) = (start(Database::Sqlite), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let id = add(&server, json!({ "address": format!("postgres://reader@{}/shop", closing.local_addr().unwrap()) }));
    std::thread::spawn(move || closing.incoming().for_each(drop));
    let failed = run_now(&server, &id);
    assert!(
        failed["state"] == "FAILED" && failed["failure"].as_str().unwrap().contains("check the address"),
        "{failed}"
    );
    let again = eventually(|| runs(&server, &id).into_iter().find(|run| run["attempt"] == 2));
    assert!(again["state"] == "WAITING" && again["dueAt"].as_str() > failed["dueAt"].as_str());
}

#[test]
#[ignore = "make test-clients"]
fn a_password_is_kept_encrypted_and_only_for_its_host() {
    let Some((peer, _)) = postgres_with(NORTH_AND_SOUTH) else { return };
    let (mut server, address) = (start(Database::Sqlite), peer.url_as(&postgres_reader(&peer, "north"), "s3cret/字"));
    let id = add(&server, json!({ "address": address }));
    let shown = server.query("source", json!({ "id": id }), "address hasPassword");
    assert!(shown["hasPassword"] == true && !shown.to_string().contains("s3cret"));
    server.mutate(
        "sourceUpdate",
        json!({ "id": id, "source": { "address": shown["address"], "schemas": ["north"] } }),
        "",
    );
    assert_eq!(run_now(&server, &id)["state"], "DONE");
    let elsewhere = json!({ "id": id, "source": { "address": server.url.replace("http://", "postgres://reader@") } });
    for mutation in ["sourceUpdate", "sourceTest"] {
        assert_eq!(
            server.refused(mutation, elsewhere.clone()),
            ["INVALID_VALUE source.password: the host has changed, so give the password again"]
        );
    }

    server.stop();
    assert!(!std::fs::read(server.folder().join("gazetteer.db")).unwrap().windows(6).any(|bytes| bytes == b"s3cret"));
    std::fs::remove_file(server.folder().join("secret.key")).unwrap();
    server.start_again();
    assert!(run_now(&server, &id)["failure"].as_str().unwrap().contains("another --secret-key"));
    assert_eq!(runs(&server, &id).len(), 2);
}

#[test]
fn the_operator_bounds_hosts_folders_and_secrets_and_only_administrators_add_sources() {
    let (inside, outside) = (Folder::with(&[("a.db", "")]), Folder::with(&[("b.db", "")]));
    std::os::unix::fs::symlink(outside.path("b.db"), inside.path("link.db")).unwrap();
    let folder = inside.path("");
    let flags =
        ["--source-hosts", "127.0.0.1:1", "--source-folders", folder.to_str().unwrap(), "--source-secrets", "PATH"];
    let server = Server::start(BINARY, Database::Sqlite, &flags);
    let refusal = |source: Value| server.refused("sourceCreate", json!({ "name": "db", "source": source })).concat();
    assert!(refusal(json!({ "address": server.url.replace("http://", "mysql://u@") })).contains("--source-hosts"));
    for file in
        [outside.path("b.db"), inside.path("link.db"), inside.path("../../x.db"), server.folder().join("gazetteer.db")]
    {
        assert!(refusal(json!({ "address": file })).contains("--source-folders"), "{file:?}");
    }
    assert!(refusal(json!({ "address": inside.path("a.db"), "passwordFrom": "HOME" })).contains("--source-secrets"));
    assert!(
        refusal(json!({ "address": inside.path("a.db"), "schedule": { "cron": "nightly" } }))
            .starts_with("INVALID_VALUE source.schedule.cron")
    );
    assert_eq!(refusal(json!({ "address": inside.path("a.db"), "passwordFrom": "PATH" })), "");

    server.mutate("userCreate", json!({ "name": "ed", "password": PASSWORD, "roles": ["editor"] }), "");
    for query in
        ["{ sources { name } }", r#"mutation { sourceTest(source: { address: "a.db" }) { userErrors { code } } }"#]
    {
        assert!(failure(&server.as_user("ed", PASSWORD).send(query, json!({}))).starts_with("FORBIDDEN"));
    }
}
