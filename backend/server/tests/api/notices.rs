//! Followers, and what they are told.

use crate::support::*;

/// Oldest first, each as `KIND subject (followed) changes`. A `^` marks what lies upstream.
fn told(client: &Client) -> Vec<String> {
    let all = client.query(
        "notices",
        json!({}),
        "nodes { kind subject { name } followed { name } isUpstream schemaChanges { kind qualifiedName } }",
    );
    let one = |notice: &Value| {
        let changes =
            each(&notice["schemaChanges"], "kind").into_iter().zip(each(&notice["schemaChanges"], "qualifiedName"));
        let changes = String::from_iter(changes.map(|(kind, name)| format!(" {kind} {name}")));
        let [kind, subject, followed] = [&notice["kind"], &notice["subject"]["name"], &notice["followed"]["name"]]
            .map(|text| text.as_str().unwrap());
        format!("{kind} {}{subject} ({followed}){changes}", if notice["isUpstream"] == true { "^" } else { "" })
    };
    all["nodes"].as_array().unwrap().iter().rev().map(one).collect()
}

fn unseen(client: &Client) -> Value {
    client.ask("{ unseenNoticeCount }", json!({}))
}

fn deprecate(server: &Server, name: &str) {
    server.mutate(
        "entitiesLifecycleSet",
        json!({ "entities": [named(name)], "lifecycle": { "state": "#DEPRECATED" } }),
        "",
    );
}

on_both_databases!(a_follower_is_told_of_the_asset_and_of_all_upstream);
fn a_follower_is_told_of_the_asset_and_of_all_upstream(database: Database) {
    let server = start_with_system(database);
    server.upsert(["raw", "mid", "mart", "report"].iter().flat_map(|name| table(name, &["a", "b"])));
    server.upsert([job("j1", &["raw"], &["mid"]), job("j2", &["mid"], &["mart"]), job("j3", &["mart"], &["report"])]);
    server.upsert(table("raw", &["a", "b", "before"]));
    server.mutate("userCreate", json!({ "name": "vi", "password": PASSWORD, "roles": ["viewer"] }), "");
    let viewer = server.as_user("vi", PASSWORD);
    assert_eq!(
        viewer.mutate("entityFollow", json!({ "id": server.id("mart") }), "entity { isFollowed }")["entity"]["isFollowed"],
        true
    );

    server.upsert([asset("generic_column", "mart.a").with("dataType", "text")]);
    server.mutate("entityRename", json!({ "entity": named("mid.b"), "name": "z" }), "");
    server.edit("mart", json!({ "description": "Not a change of schema" }));
    server.upsert(table("report", &["a"]));
    deprecate(&server, "report");
    deprecate(&server, "mid");
    let raw = server.delete("raw");
    let expected = [
        "SCHEMA_CHANGED mart (mart) RETYPED mart.a",
        "SCHEMA_CHANGED ^mid (mart) RENAMED mid.z",
        "DEPRECATED ^mid (mart)",
        "DELETED ^raw (mart)",
    ];
    assert_eq!(told(&viewer), expected);
    server.restore(&raw);
    server.upsert(table("raw", &["a", "before", "c"]));
    assert_eq!(told(&viewer)[4..], ["SCHEMA_CHANGED ^raw (mart) REMOVED raw.b ADDED raw.c"]);
    assert_eq!((unseen(&viewer), unseen(&server)), (json!(5), json!(0)));
    assert_eq!(viewer.mutate("noticesMarkSeen", json!({}), "count")["count"], 5);

    deprecate(&server, "sys");
    assert_eq!(told(&viewer).pop().unwrap(), "DEPRECATED sys (mart)");
    deprecate(&server, "mart.b");
    viewer.mutate("entityFollow", json!({ "id": server.id("mart"), "follow": false }), "");
    deprecate(&server, "mart");
    assert_eq!((unseen(&viewer), told(&viewer).pop().unwrap()), (json!(2), "DEPRECATED b (mart)".into()));
}

#[test]
fn following_a_container_covers_its_tables_but_not_their_making_or_a_nightly_drop() {
    let server = start_with_system(Database::Sqlite);
    server.upsert(table("old", &["a", "lost"]));
    server.mutate("entityFollow", json!({ "id": server.id("sys") }), "");
    server.upsert(table("new", &["a"]));
    server.delete("old");
    server.upsert(table("old", &["a", "b"]));
    assert_eq!(told(&server), ["SCHEMA_CHANGED old (sys) REMOVED old.lost", "SCHEMA_CHANGED old (sys) ADDED old.b"]);
    let gone = server.delete("new");
    assert_eq!(told(&server)[2..], ["DELETED new (sys)"]);
    server.mutate("entitiesPurge", json!({ "entities": [{ "id": gone }] }), "");
    assert_eq!(unseen(&server), 2);
}
