//! Roundabout ways to what a policy or a workspace withholds.

use super::*;
use crate::governed::*;
use crate::scripts::Folder;

/// The import's failure, or null.
fn import_as(server: &Server, name: &str, script: &str) -> Value {
    let folder = Folder::with(&[(&format!("{name}.sql"), script)]);
    let mut command = server.client_command("import");
    command.env("GAZETTEER_USER", name).args(["--json", "--system", "hive", "--dialect", "hive"]).arg(folder.path(""));
    serde_json::from_slice::<Value>(&command.output().unwrap().stdout).unwrap()["failure"].take()
}

fn is_forbidden(client: &Client, mutation: &str, given: Value) -> bool {
    attempt(client, mutation, given).starts_with("FORBIDDEN")
}

#[test]
fn masked_code_does_not_show_in_its_pieces() {
    let server = start(Database::Sqlite);
    let script = "create table d.p(name string); create view d.v as select concat(name, 'zzliteral') n from d.p where name <> 'zzfilter'";
    assert_eq!(import_as(&server, "admin", script), Value::Null);
    mask(&server, &["$code"], json!({ "containers": [named("hive.d.v")] }));
    let canaries = |client: &Client| {
        let pieces = client.query(
            "derivations",
            json!({ "id": server.id("hive.d.v.n") }),
            "expression steps { expression } filters { expression }",
        );
        let jobs = client.query("entities", json!({ "type": "Process" }), "nodes { attributes { json } }");
        ["zzliteral", "zzfilter"].map(|canary| [&pieces, &jobs].map(|shown| shown.to_string().contains(canary)))
    };
    assert_eq!((canaries(&server), canaries(&user(&server, "vi", &["viewer"]))), ([[true; 2]; 2], [[false; 2]; 2]));
}

#[test]
fn a_tag_that_binds_someone_is_not_theirs_to_shorten_or_take_off() {
    let server = start_with_tags(Database::Sqlite, &["PII", "Frozen"]);
    server.upsert(tables(&["secret", "fixed"]).into_iter().map(|table| table.with("description", "words")));
    server.tag("secret", "PII");
    server.tag("fixed", "Frozen");
    let editor = user(&server, "ed", &["editor"]);
    policy(
        &server,
        json!({ "effect": "#DENY", "actions": ["#EXPORT"], "selection": { "classifications": ["Frozen"] } }),
    );
    assert!(is_forbidden(
        &editor,
        "entitiesUnclassify",
        json!({ "entities": [named("fixed")], "classifications": ["Frozen"] })
    ));
    mask(&server, &["$description"], json!({ "classifications": ["PII"] }));
    let shortened = json!([{ "type": "PII", "validity": [{ "end": "2999-01-01T00:00:00Z" }] }]);
    assert!(is_forbidden(
        &editor,
        "entitiesClassify",
        json!({ "entities": [named("secret")], "classifications": shortened })
    ));
    editor.tag_with("secret", json!({ "type": "Frozen", "validity": [{ "end": "2999-01-01T00:00:00Z" }] }));
}

#[test]
fn a_department_imports_its_own_tables_and_reaches_no_further() {
    let server = start(Database::Sqlite);
    assert_eq!(import_as(&server, "admin", "create table d1.a(x int); create table d2.b(x int)"), Value::Null);
    let member = user(&server, "member", &["steward"]);
    let mapping = json!({ "catalog": "default", "containers": [server.id("hive.d1")] });
    server.mutate("workspaceSave", json!({ "name": "one", "users": ["member"], "mappings": [mapping] }), "");
    server.mutate("catalogUpdate", json!({ "name": "default", "change": { "isOpen": false } }), "");
    for script in
        ["create table d1.p(x int)", "create table d1.p(x int, y int); create view d1.v as select x from d1.a"]
    {
        assert_eq!(import_as(&server, "member", script), Value::Null, "{script}");
    }
    assert_eq!(import_as(&server, "member", "create table d2.q(x int)")["code"], "FORBIDDEN");
    for (name, is_refused) in [("hive.d2.later", true), ("hive.d3.later", true), ("hive.d1.later", false)] {
        let table = asset("generic_table", name).linked("container", &["hive.d1"]);
        assert_eq!(is_forbidden(&member, "entitiesUpsert", json!({ "entities": [table] })), is_refused, "{name}");
    }
    let everywhere = json!({ "relationship": "process_dataset_outputs", "propagation": "#NONE" });
    assert!(is_forbidden(&member, "relationshipPropagationSet", everywhere));
}

#[test]
fn a_token_sets_no_password() {
    let server = start(Database::Sqlite);
    let token = server.mutate("apiTokenCreate", json!({ "name": "script" }), "apiToken { secret }");
    let (script, id) = (
        server.bearing(token["apiToken"]["secret"].as_str().unwrap()),
        server.query("viewer", json!({}), "id")["id"].take(),
    );
    assert!(is_forbidden(&script, "userUpdate", json!({ "id": id, "change": { "password": PASSWORD } })));
    assert!(is_forbidden(&script, "userCreate", json!({ "name": "heir", "password": PASSWORD })));
}

#[test]
fn a_pipeline_learns_the_ids_of_what_it_sends() {
    let server = start(Database::Sqlite);
    let entity =
        json!({ "entity": { "typeName": "DataSet", "attributes": { "qualifiedName": "sent", "name": "sent" } } });
    let reply: Value = user(&server, "pipe", &["ingest"])
        .post_to("/api/atlas/v2/entity")
        .json(&entity)
        .send()
        .unwrap()
        .json()
        .unwrap();
    assert_eq!(
        reply["mutatedEntities"]["CREATE"],
        json!([{ "guid": server.id("sent"), "typeName": "DataSet", "attributes": {} }])
    );
}

#[test]
fn a_merge_shows_nothing_that_is_kept_from_its_author() {
    let server = start_with_tags(Database::Sqlite, &["PII", "Gold"]);
    server.upsert(["hiding", "masking", "closed", "open"].into_iter().flat_map(|name| table(name, &["card"])));
    server.tag("hiding.card", "PII");
    server.tag("masking.card", "Gold");
    hide(&server, json!({ "classifications": ["PII"] }));
    mask(&server, &["$description"], json!({ "classifications": ["Gold"] }));
    hide(&server, json!({ "containers": [named("closed")] }));
    let editor = user(&server, "ed", &["editor"]);
    for (duplicate, original) in [("hiding", "open"), ("open", "hiding"), ("masking", "open")] {
        let told =
            attempt(&editor, "entityMerge", json!({ "duplicate": named(duplicate), "original": named(original) }));
        assert!(told.contains("hidden or masked"), "{told}");
    }
    let id = server.id("closed");
    crate::merging::merge(&server, "closed", "open");
    assert_eq!(
        [editor.read("open", "id"), editor.query("entity", json!({ "id": id }), "id")],
        [Value::Null, Value::Null]
    );
}

#[test]
fn a_merge_frees_nobody_and_its_duplicate_is_no_way_in() {
    let server = start_with_tags(Database::Sqlite, &["PII"]);
    server.upsert(["kept", "own", "open"].into_iter().flat_map(|name| table(name, &["card"])));
    let on = |effect: &str, action: &str, table: &str| {
        policy(&server, json!({ "effect": effect, "actions": [action], "selection": { "containers": [named(table)] } }))
    };
    let (editor, viewer) = (user(&server, "ed", &["editor"]), user(&server, "vi", &["viewer"]));
    on("#DENY", "#EXPORT", "kept");
    let told = attempt(&editor, "entityMerge", json!({ "duplicate": named("kept"), "original": named("open") }));
    assert!(told.contains("what a policy keeps from you"), "{told}");

    on("#ALLOW", "#TAG", "own");
    crate::merging::merge(&server, "own", "open");
    let told = attempt(
        &viewer,
        "entitiesClassify",
        json!({ "entities": [named("open")], "classifications": [{ "type": "PII" }] }),
    );
    assert!(told.starts_with("FORBIDDEN"), "{told}");
    server.tag("open", "PII");
    hide(&server, json!({ "classifications": ["PII"] }));
    assert_eq!(sorted(viewer.hits(json!({ "filter": { "includeDeleted": true } }))), ["kept", "kept.card", "sys"]);
}
