use super::*;
use crate::governed::*;

on_both_databases!(
    a_tag_hides_and_masks_its_descendants_by_the_time_it_is_put_on,
    a_policy_selects_by_each_criterion,
    a_denial_wins_and_the_explanation_names_it,
    a_masked_value_cannot_be_learned_or_overwritten,
    no_write_reaches_or_reveals_what_is_hidden,
    the_security_log_records_what_matters,
);

/// raw.card -> clean.card -> mart.card, each in a table beside an id.
fn pipeline(database: Database) -> (Server, Client) {
    let server = start_with_tags(database, &["PII", "Gold"]);
    server.upsert(["raw", "clean", "mart"].into_iter().flat_map(|name| table(name, &["id", "card"])));
    server.upsert([job("wash", &["raw.card"], &["clean.card"]), job("serve", &["clean.card"], &["mart.card"])]);
    let editor = user(&server, "ed", &["editor"]);
    (server, editor)
}

fn columns(client: &Client, table: &str) -> Vec<String> {
    each(&client.read(table, "columns { nodes { name } }")["columns"]["nodes"], "name")
}

fn a_tag_hides_and_masks_its_descendants_by_the_time_it_is_put_on(database: Database) {
    let (mut server, editor) = pipeline(database);
    server.edit("mart.id", json!({ "description": "The key" }));
    server.upsert([job("number", &["raw.id"], &["mart.id"])]);
    hide(&server, json!({ "classifications": ["PII"] }));
    mask(&server, &["$description"], json!({ "classifications": ["Gold"] }));
    assert_eq!(
        (columns(&editor, "mart"), editor.find("key")),
        (vec!["id".into(), "card".into()], vec!["mart.id".into()])
    );

    server.tag("raw.card", "PII");
    assert_eq!(
        (columns(&editor, "mart"), editor.find("card"), editor.read("serve", "id")),
        (vec!["id".into()], vec![], Value::Null)
    );
    server.tag("raw.id", "Gold");
    assert_eq!((editor.read("mart.id", "description"), editor.find("key")), (json!({ "description": null }), vec![]));

    // Deleting retracts the tag, and must not show the column, with or without a saved snapshot.
    let dropped = server.delete("mart.card");
    server.kill();
    server.start_again();
    let editor = server.as_user("ed", PASSWORD);
    assert_eq!(editor.query("entity", json!({ "id": dropped }), "name"), Value::Null);

    let end = gazetteer_model::value::rfc3339(gazetteer_model::now() + 3_000);
    server.tag_with("raw.card", json!({ "type": "PII", "validity": [{ "end": end }] }));
    assert!(columns(&editor, "clean") == ["id"] || gazetteer_model::value::rfc3339(gazetteer_model::now()) >= end);
    eventually(|| (columns(&editor, "clean") == ["id", "card"]).then_some(()));
}

fn a_policy_selects_by_each_criterion(database: Database) {
    let (server, editor) = pipeline(database);
    server.upsert([asset("generic_domain", "Sales"), asset("generic_team", "Crew")]);
    server.mutate("entitiesDomainSet", json!({ "entities": [named("raw")], "domain": named("Sales") }), "");
    server.mutate("entitiesOwnersAdd", json!({ "entities": [named("mart")], "owners": [named("Crew")] }), "");
    let glossary =
        server.mutate("glossaryCreate", json!({ "name": "Words" }), "glossary { id }")["glossary"]["id"].take();
    server.mutate("termCreate", json!({ "glossary": glossary, "name": "Key" }), "");
    server.mutate("entitiesTermsAssign", json!({ "entities": [named("clean.id")], "terms": [named("Key@Words")] }), "");
    let all = all_seen(&server);
    for (selection, hidden) in [
        (json!({ "types": ["Process"] }), "serve wash"),
        (json!({ "containers": [named("clean")] }), "clean clean.card clean.id serve wash"),
        (json!({ "domains": [named("Sales")] }), "raw raw.card raw.id wash"),
        (json!({ "owners": [named("Crew")] }), "mart mart.card mart.id serve"),
        (json!({ "terms": [named("Key@Words")] }), "clean.id"),
        (json!({ "owners": [named("Crew")], "types": ["generic_column"] }), "mart.card mart.id serve"),
        (json!({ "terms": [named("Key@Words")], "types": ["generic_table"] }), "clean.id"),
    ] {
        let (id, seen) = (hide(&server, selection.clone()), all_seen(&editor));
        assert_eq!(
            Vec::from_iter(all.iter().filter(|name| !seen.contains(name)).cloned()).join(" "),
            hidden,
            "{selection}"
        );
        server.mutate("policyDelete", json!({ "id": id }), "");
    }

    server.upsert(tables(&["brief"]));
    hide(&server, json!({ "containers": [named("brief")] }));
    server.mutate("entitiesPurge", json!({ "entities": [{ "id": server.delete("brief") }] }), "");
    assert_eq!(server.query("policies", json!({}), "name"), json!([]));

    let guest = user(&server, "guest", &[]);
    policy(
        &server,
        json!({ "effect": "#ALLOW", "actions": ["#SEE"], "appliesTo": { "users": ["GUEST"] }, "selection": { "containers": [named("raw")] } }),
    );
    assert_eq!(all_seen(&guest), ["Crew", "Key@Words", "Sales", "Words", "raw", "raw.card", "raw.id", "sys"]);

    for (wrong, told) in [
        (
            json!({ "effect": "#DENY", "actions": ["#SEE"], "selection": { "classifications": ["PIII"] } }),
            "did you mean PII?",
        ),
        (json!({ "effect": "#DENY", "actions": ["#SEE"], "except": { "groups": ["none"] } }), "there is no group"),
        (json!({ "effect": "#DENY" }), "names at least one action"),
        (json!({ "effect": "#MASK", "attributes": ["name"] }), "cannot be masked"),
        (json!({ "effect": "#MASK", "attributes": ["definiton"] }), "did you mean definition?"),
    ] {
        let mut wrong = wrong;
        wrong["name"] = "wrong".into();
        let refusal = attempt(&server, "policyCreate", json!({ "policy": wrong }));
        assert!(refusal.contains(told), "{refusal}");
    }
}

fn a_denial_wins_and_the_explanation_names_it(database: Database) {
    let (server, editor) = pipeline(database);
    let viewer = user(&server, "vi", &["viewer"]);
    server.mutate("groupSave", json!({ "name": "helpers" }), "");
    server.mutate(
        "userUpdate",
        json!({ "id": viewer.query("viewer", json!({}), "id")["id"], "change": { "groups": ["helpers"] } }),
        "",
    );
    policy(
        &server,
        json!({ "name": "help", "effect": "#ALLOW", "actions": ["#EDIT"], "appliesTo": { "groups": ["helpers"] }, "selection": { "containers": (["raw", "mart"].map(named)) } }),
    );
    policy(
        &server,
        json!({ "name": "frozen", "effect": "#DENY", "actions": ["#EDIT", "#EXPORT"], "selection": { "containers": [named("mart")] } }),
    );
    for (client, name, table, expected) in [
        (&viewer, "vi", "raw.id", json!([true, "POLICY", "help"])),
        (&viewer, "vi", "clean", json!([false, "NOTHING_ALLOWS", null])),
        (&viewer, "vi", "mart", json!([false, "POLICY", "frozen"])),
        (&editor, "ed", "clean", json!([true, "ROLE", null])),
        (&editor, "ed", "mart.id", json!([false, "POLICY", "frozen"])),
        (&*server, "admin", "mart", json!([true, "ADMINISTRATOR", null])),
    ] {
        let why = server.query(
            "accessExplanation",
            json!({ "id": server.id(table), "action": "#EDIT", "user": name }),
            "isAllowed ground policy { name }",
        );
        assert_eq!(json!([why["isAllowed"], why["ground"], why["policy"]["name"]]), expected, "{name} at {table}");
        let outcome =
            attempt(client, "entityUpdate", json!({ "entity": named(table), "change": { "description": name } }));
        assert_eq!(outcome.starts_with("FORBIDDEN"), expected[0] == false, "{outcome}");
    }
    let as_a_source = attempt(
        &editor,
        "entityUpdate",
        json!({ "source": "feed", "entity": named("mart"), "change": { "description": "new" } }),
    );
    assert!(as_a_source.starts_with("FORBIDDEN"), "{as_a_source}");
    let csv = editor.query("search", json!({ "text": "type:table" }), "totalCount csv { base64 }");
    let text = String::from_utf8(
        base64::Engine::decode(&base64::prelude::BASE64_STANDARD, csv["csv"]["base64"].as_str().unwrap()).unwrap(),
    )
    .unwrap();
    assert!(csv["totalCount"] == 3 && text.contains("clean") && !text.contains("mart"), "{text}");

    server.mutate("roleSave", json!({ "name": "tagger", "actions": ["#SEE", "#TAG"] }), "");
    let tagger = user(&server, "tagger", &["tagger"]);
    tagger.tag("clean", "Gold");
    assert!(attempt(&tagger, "entityDelete", json!({ "entity": named("clean") })).starts_with("FORBIDDEN"));
    server.mutate("roleSave", json!({ "name": "tagger", "actions": ["#SEE", "#DELETE"] }), "");
    tagger.delete("clean");
}

fn a_masked_value_cannot_be_learned_or_overwritten(database: Database) {
    let server = start_with_system(database);
    let editor = user(&server, "ed", &["editor"]);
    // Enough of them that the index is asked, and not the rows.
    let views = (0..300).map(|number| {
        asset("generic_table", &format!("v{number:03}"))
            .linked("container", &["sys"])
            .with("definition", format!("select {}", 999 - number))
            .with("description", "quiet")
    });
    server.upsert_as(Some("atlas"), views);
    mask(&server, &["definition", "$description"], json!({}));
    let count =
        |client: &Client, text: &str| client.query("query", json!({ "text": text }), "totalCount")["totalCount"].take();
    for text in [
        "generic_table where definition = 'select 999'",
        "generic_table where definition like 'select 9*'",
        "generic_table has definition",
        "generic_system where members.definition > 'a'",
    ] {
        assert_eq!((count(&server, text) != 0, count(&editor, text)), (true, json!(0)), "{text}");
    }
    for text in ["quiet", "\"quiet\"", "quiat"] {
        assert_eq!((server.find(text).len(), editor.find(text).len()), (50, 0), "{text}");
    }
    let first = json!({ "sort": { "attribute": "definition" }, "filter": { "types": ["generic_table"] }, "first": 1 });
    assert_eq!([server.hits(first.clone()), editor.hits(first)], [["v299"], ["v000"]]);
    assert_eq!(editor.read("v000", "code maskedAttributes")["code"], Value::Null);

    let path = format!("/api/atlas/v2/entity/guid/{}", server.id("v000").as_str().unwrap());
    let mut read: Value = editor.request("GET", &path).send().unwrap().json().unwrap();
    read["entity"]["attributes"]["tableType"] = "VIEW".into();
    assert_eq!(editor.post_to("/api/atlas/v2/entity").json(&read).send().unwrap().status(), 200);
    editor.edit("v000", json!({ "replace": true, "description": "", "attributes": { "name": "v000", "tableType": "VIEW", "definition": null } }));
    for guess in ["select 999", "select 0"] {
        let refusal = attempt(
            &editor,
            "entityUpdate",
            json!({ "entity": named("v000"), "change": { "attributes": { "definition": guess } } }),
        );
        assert!(refusal.starts_with("FORBIDDEN: definition is masked for you, so you cannot change it"), "{refusal}");
    }
    assert_eq!(
        server.read("v000", "code description value(name: \"tableType\")"),
        json!({ "code": "select 999", "description": "quiet", "value": "VIEW" })
    );
}

fn no_write_reaches_or_reveals_what_is_hidden(database: Database) {
    let (server, editor) = pipeline(database);
    server.tag("clean.card", "PII");
    server.tag("raw.id", "Gold");
    hide(&server, json!({ "classifications": ["PII"] }));
    mask(&server, &["$description"], json!({ "classifications": ["Gold"] }));
    for (mutation, given, code) in [
        (
            "entityUpdate",
            json!({ "entity": { "id": server.id("mart.card") }, "change": { "description": "new" } }),
            "NOT_FOUND",
        ),
        ("entitiesUpsert", json!({ "entities": [asset("generic_column", "mart.card")] }), "FORBIDDEN"),
        ("entityDelete", json!({ "entity": named("mart") }), "FORBIDDEN"),
        ("entityRename", json!({ "entity": named("mart"), "name": "shop" }), "FORBIDDEN"),
        ("entitiesUnclassify", json!({ "entities": [named("raw.id")], "classifications": ["Gold"] }), "FORBIDDEN"),
    ] {
        let refusal = attempt(&editor, mutation, given);
        assert!(refusal.starts_with(code) && !refusal.contains("card"), "{mutation}: {refusal}");
    }
    editor.upsert(table("mart", &["id"]));
    assert_eq!(columns(&server, "mart"), ["id", "card"]);

    // A source keeps hidden columns current, and is shown nothing.
    let feeder = user(&server, "feeder", &["ingest"]);
    let written =
        json!({ "source": "crawl", "entities": [asset("generic_column", "mart.card").with("dataType", "text")] });
    assert_eq!(
        feeder.mutate("entitiesUpsert", written.clone(), "results { outcome entity { name } }")["results"],
        json!([{ "outcome": "UPDATED", "entity": null }])
    );
    // A reader's token does not turn them into one.
    let token = editor.mutate(
        "apiTokenCreate",
        json!({ "name": "feed", "scopes": ["#INGEST"] }),
        "apiToken { secret }",
    )["apiToken"]["secret"]
        .take();
    assert!(attempt(&editor.bearing(token.as_str().unwrap()), "entitiesUpsert", written).starts_with("FORBIDDEN"));

    // A table that is dropped and made again stays under its policy.
    hide(&server, json!({ "containers": [named("raw")] }));
    server.delete("raw");
    server.mutate("entitiesUpsert", json!({ "entities": tables(&["raw"]), "revive": false }), "");
    assert_eq!(editor.read("raw", "id"), Value::Null);
}

fn the_security_log_records_what_matters(database: Database) {
    let (server, editor) = pipeline(database);
    server.tag("raw.card", "PII");
    policy(
        &server,
        json!({ "name": "watch", "effect": "#LOG", "appliesTo": { "roles": ["editor"] }, "selection": { "classifications": ["PII"] } }),
    );
    editor.anonymous().refused("signIn", json!({ "name": "ed", "password": "wrong" }));
    editor.bearing(&session(&editor, "ed")).ask("mutation { signOut { signedOut } }", json!({}));
    attempt(&editor, "roleSave", json!({ "name": "mine", "actions": ["#ADMINISTER"] }));
    editor.request("PUT", "/api/atlas/admin/purge").body("[]").send().unwrap();
    for name in ["mart.card", "mart.card", "mart.id"] {
        editor.read(name, "name");
    }
    editor.query("search", json!({ "text": "type:table" }), "csv { name }");
    let events = server.query("securityLog", json!({}), "nodes { kind actor address detail }")["nodes"].take();
    let mut told = Vec::from_iter(
        each(&events, "kind").into_iter().zip(each(&events, "actor")).map(|(kind, actor)| format!("{actor} {kind}")),
    );
    told.reverse();
    assert_eq!(
        told,
        [
            "admin ACCESS_CHANGED",
            "admin POLICY_CHANGED",
            "ed SIGN_IN_FAILED",
            "ed SIGN_IN",
            "ed SIGN_OUT",
            "ed DENIED",
            "ed DENIED",
            "ed READ",
            "ed EXPORT"
        ]
    );
    assert!(each(&events, "address").iter().all(|address| address == "127.0.0.1"));
    let reads = server.query(
        "securityLog",
        json!({ "filter": { "kind": "#READ", "text": server.id("mart.card") } }),
        "nodes { actor catalogName }",
    );
    assert_eq!(reads["nodes"], json!([{ "actor": "ed", "catalogName": "default" }]));
}
