use super::*;

on_both_databases!(
    catalogs_share_names_and_nothing_else,
    accounts_are_apart_and_limited,
    workspaces_map_onto_catalogs_and_parts_of_them,
    an_idle_catalog_is_unloaded_and_comes_back_whole,
    tokens_keep_to_their_scopes_and_their_catalog,
);

fn create(admin: &Client, name: &str, settings: Value) -> Client {
    admin.mutate("catalogCreate", json!({ "name": name, "settings": settings }), "");
    admin.in_catalog(name)
}

fn catalogs(client: &Client) -> Vec<String> {
    each(&client.query("catalogs", json!({}), "nodes { name }")["nodes"], "name")
}

fn is_closed(client: &Client) -> bool {
    failure(&client.send("{ search { totalCount } }", json!({}))).starts_with("FORBIDDEN")
}

fn catalogs_share_names_and_nothing_else(database: Database) {
    let server = start(database);
    let sales = create(&server, "sales", json!({ "isOpen": true }));
    server.upsert([asset("DataSet", "orders").with("description", "first")]);
    sales.upsert([asset("DataSet", "orders").with("description", "second")]);
    sales.define(json!([{ "name": "Own", "category": "#CLASSIFICATION" }]));
    assert_eq!([server.find("second").len(), sales.find("second").len()], [0, 1]);
    assert_eq!(
        (
            server.query("entity", json!({ "id": sales.id("orders") }), "name"),
            server.query("type", json!({ "name": "Own" }), "name")
        ),
        (Value::Null, Value::Null)
    );

    let by_header = server
        .post()
        .header("gazetteer-catalog", "Sales")
        .json(&json!({ "query": "{ search { nodes { description } } }" }))
        .send()
        .unwrap();
    let by_command = server.client_command("search").args(["--catalog", "sales", "--json", "second"]).output().unwrap();
    assert!(String::from_utf8_lossy(&by_command.stdout).contains("orders"), "{by_command:?}");
    let start = sales.query("changes", json!({ "first": 0 }), "pageInfo { endCursor }")["pageInfo"]["endCursor"].take();
    let mut socket =
        subscribe(&sales, &session(&server, "admin"), &format!("changes(after: {start}) {{ details {{ newValue }} }}"))
            .unwrap();
    for answer in [
        by_header.text().unwrap(),
        roles::rest(&sales, "GET", "/v2/search/dsl?query=DataSet").text().unwrap(),
        tool(&sales, "asset", json!({ "asset": "orders" })).text().unwrap(),
        crate::apps::typed(&sales, "{ DataSet { description } }").to_string(),
        socket.next().to_string(),
    ] {
        assert!(answer.contains("second") && !answer.contains("first"), "{answer}");
    }

    let across = server.query(
        "searchCatalogs",
        json!({ "text": "orders tag:Own" }),
        "catalog { name } hits { totalCount } failure",
    );
    assert!(across[0]["failure"].is_string() && across[1]["hits"]["totalCount"] == 0, "{across}");
    let across = server.query("searchCatalogs", json!({ "text": "orders" }), "hits { nodes { description } }");
    assert_eq!([0, 1].map(|place| across[place]["hits"]["nodes"][0]["description"].clone()), ["first", "second"]);
    assert!(
        failure(
            &server.send(
                &format!("{{ searchCatalogs(catalogs: {}) {{ failure }} }}", json!(vec!["sales"; 21])),
                json!({})
            )
        )
        .starts_with("LIMIT_EXCEEDED")
    );

    assert!(attempt(&server, "catalogCreate", json!({ "name": "sales" })).starts_with("ALREADY_EXISTS"));
    assert!(attempt(&server, "catalogDelete", json!({ "name": "sales" })).starts_with("CONFIRMATION_NEEDED"));
    server.mutate("catalogDelete", json!({ "name": "sales", "confirmation": "sales" }), "");
    assert!(is_closed(&sales) && !server.folder().join("index/2").exists());
    assert_eq!((all_seen(&create(&server, "sales", json!({}))).len(), all_seen(&server).len()), (0, 1));
}

fn accounts_are_apart_and_limited(database: Database) {
    let server = start_with_system(database);
    create(&server, "ours", json!({ "isOpen": true }));
    server.mutate(
        "accountCreate",
        json!({ "name": "Acme", "administrator": { "name": "boss", "password": PASSWORD } }),
        "",
    );
    let boss = server.as_user("boss", PASSWORD);
    assert!(all_seen(&boss).is_empty() && is_closed(&boss.in_catalog("ours")));
    assert_eq!(
        (catalogs(&boss), each(&boss.query("users", json!({}), "nodes { name }")["nodes"], "name")),
        (vec!["default".into()], vec!["boss".into()])
    );
    assert_eq!(boss.query("securityLog", json!({}), "nodes { actor }")["nodes"], json!([{ "actor": "boss" }]));
    let admin = server.query("viewer", json!({}), "id")["id"].take();
    assert!(
        attempt(&boss, "userUpdate", json!({ "id": admin, "change": { "password": "taken over" } }))
            .starts_with("NOT_FOUND")
    );
    assert!(attempt(&boss, "accountUpdate", json!({ "name": "Acme", "change": {} })).starts_with("FORBIDDEN"));
    let folder = tempfile::tempdir().unwrap();
    assert!(
        attempt(
            &boss,
            "sourceCreate",
            json!({ "name": "files", "source": { "address": format!("file://{}", folder.path().display()) } })
        )
        .contains("ask its operator")
    );

    server.mutate("accountUpdate", json!({ "name": "Acme", "change": { "catalogLimit": 2, "entityLimit": 2 } }), "");
    let own = create(&boss, "ours", json!({ "entityLimit": 100 }));
    assert!(attempt(&boss, "catalogCreate", json!({ "name": "third" })).starts_with("LIMIT_EXCEEDED"));
    own.upsert(["a", "b"].map(|name| asset("DataSet", name)));
    assert!(mistakes(&own.try_upsert(None, [asset("DataSet", "c")]))[0].contains("its limit is 2"));
    own.edit("a", json!({ "description": "It can still be changed" }));

    boss.mutate("catalogUpdate", json!({ "name": "ours", "change": { "requestLimit": 1 } }), "");
    let refused = eventually(|| {
        Some(own.post().json(&json!({ "query": "{ latestCursor }" })).send().unwrap())
            .filter(|reply| reply.status() == 429)
    });
    assert_eq!(refused.headers()["retry-after"], "1");
    eventually(|| (roles::rest(&own, "GET", "/admin/version").status() == 429).then_some(()));
    assert!(all_seen(&boss).is_empty());

    server.mutate("accountUpdate", json!({ "name": "Acme", "change": { "disabled": true } }), "");
    assert_eq!(roles::rest(&boss, "GET", "/admin/version").status(), 401);
}

fn workspaces_map_onto_catalogs_and_parts_of_them(database: Database) {
    let server = start(database);
    let (product, shared) = (create(&server, "product", json!({})), create(&server, "shared", json!({})));
    product.upsert([asset("DataSet", "events")]);
    let in_database = |database: &str, name: &str| asset("generic_table", name).linked("container", &[database]);
    shared.upsert([
        asset("generic_system", "lake"),
        asset("generic_database", "sales").linked("container", &["lake"]),
        asset("generic_database", "people").linked("container", &["lake"]),
        in_database("sales", "orders"),
        in_database("sales", "totals"),
        in_database("people", "wages"),
        job("sum", &["orders"], &["totals"]),
        job("bonus", &["totals"], &["wages"]),
    ]);
    let member = user(&server, "member", &["editor"]);
    assert!(is_closed(&member.in_catalog("product")) && is_closed(&member.in_catalog("absent")));

    server.mutate(
        "workspaceSave",
        json!({ "name": "App", "users": ["member"], "mappings": [{ "catalog": "product" }] }),
        "",
    );
    server.mutate("workspaceSave", json!({ "name": "销售", "users": ["member"], "mappings": [{ "catalog": "shared", "containers": [shared.id("sales")] }] }), "");
    let logged = server.query("securityLog", json!({ "filter": { "text": "销售" } }), "nodes { detail }");
    assert!(each(&logged["nodes"], "detail")[0].contains(r#""catalog":"shared""#), "{logged}");
    server.mutate("catalogUpdate", json!({ "name": "default", "change": { "isOpen": false } }), "");
    assert_eq!((catalogs(&member), is_closed(&member)), (vec!["product".into(), "shared".into()], true));
    let department = member.in_catalog("shared");
    assert_eq!(
        (all_seen(&member.in_catalog("product")), all_seen(&department).join(" ")),
        (vec!["events".into()], "lake orders sales sum totals".into())
    );
    department.upsert([in_database("sales", "refunds")]);
    for outside in [in_database("lake", "stray"), asset("generic_system", "lake").with("description", "ours")] {
        assert!(attempt(&department, "entitiesUpsert", json!({ "entities": [outside] })).starts_with("FORBIDDEN"));
    }

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("leads.csv"), "id,name\n1,a\n").unwrap();
    let source = shared.mutate(
        "sourceCreate",
        json!({ "name": "drop", "source": { "address": format!("file://{}", folder.path().display()) } }),
        "source { id }",
    );
    server.mutate(
        "workspaceSave",
        json!({ "name": "销售", "users": ["member"], "mappings": [{ "catalog": "shared", "sources": ["drop"] }] }),
        "",
    );
    shared.mutate("sourceRun", json!({ "id": source["source"]["id"] }), "");
    eventually(|| (!department.find("leads").is_empty()).then_some(()));
    assert!(department.find("orders").is_empty());
    server.mutate("workspaceDelete", json!({ "name": "销售" }), "");
    assert!(is_closed(&department));
}

fn an_idle_catalog_is_unloaded_and_comes_back_whole(database: Database) {
    let server = Server::start(BINARY, database, &["--catalog-idle-seconds", "0"]);
    let reader = user(&server, "reader", &["viewer"]).in_catalog("small");
    let small = create(&server, "small", json!({ "isOpen": true }));
    small.upsert(["a", "b"].map(|name| asset("DataSet", name)));
    hide(&small, json!({ "containers": [named("b")] }));
    // Its snapshot is saved when it is unloaded.
    eventually(|| server.folder().join("snapshots/2").exists().then_some(()));
    assert_eq!((all_seen(&reader), all_seen(&small).len()), (vec!["a".into()], 2));
}

fn tokens_keep_to_their_scopes_and_their_catalog(database: Database) {
    let server = start_with_system(database);
    let sales = create(&server, "sales", json!({}));
    sales.upsert([asset("DataSet", "orders")]);
    let token = |given: Value| {
        server.bearing(
            server.mutate("apiTokenCreate", given, "apiToken { secret }")["apiToken"]["secret"].as_str().unwrap(),
        )
    };
    let (reading, local) =
        (token(json!({ "name": "read", "scopes": ["#SEE"] })), token(json!({ "name": "local", "catalog": "sales" })));
    assert_eq!((all_seen(&reading), all_seen(&local)), (vec!["sys".into()], vec!["orders".into()]));
    assert_eq!(
        attempt(&reading, "entityDelete", json!({ "entity": named("sys") })),
        "FORBIDDEN: this token may not change entities; make one with that scope"
    );
    assert!(is_closed(&local.in_catalog("default")));
    for client in [&reading, &local] {
        assert!(attempt(client, "apiTokenCreate", json!({ "name": "wider" })).starts_with("FORBIDDEN"));
        assert!(attempt(client, "groupSave", json!({ "name": "mine" })).starts_with("FORBIDDEN"));
    }
    let brief =
        token(json!({ "name": "brief", "expiresAt": gazetteer_model::value::rfc3339(gazetteer_model::now() + 3_000) }));
    eventually(|| (roles::rest(&brief, "GET", "/admin/version").status() == 401).then_some(()));
}
