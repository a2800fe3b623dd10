use crate::support::*;

on_both_databases!(
    nothing_is_shown_without_credentials,
    roles_bound_what_users_may_do,
    sessions_and_tokens_end_at_once,
    the_cookie_counts_only_from_our_own_pages
);

fn viewer(request: reqwest::blocking::RequestBuilder) -> (u16, Value) {
    let reply = request.json(&json!({ "query": "{ viewer { name } }" })).send().unwrap();
    (reply.status().as_u16(), reply.json::<Value>().unwrap()["data"]["viewer"]["name"].clone())
}

fn nothing_is_shown_without_credentials(database: Database) {
    let server = start_with_system(database);
    let id = server.id("sys");
    for query in [
        "{ search { totalCount } }".to_owned(),
        "{ types { totalCount } }".into(),
        "{ users { totalCount } }".into(),
        "{ __schema { types { name } } }".into(),
        format!("{{ entity(id: {id}) {{ name }} }}"),
        format!("{{ node(id: {id}) {{ id }} }}"),
        format!("{{ lineage(id: {id}) {{ truncated }} }}"),
        format!("mutation {{ entitiesDelete(entities: [{{ id: {id} }}]) {{ count }} }}"),
    ] {
        let reply = server.anonymous().post().json(&json!({ "query": query })).send().unwrap();
        assert_eq!(reply.status(), 401, "{query}");
        assert_eq!(reply.json::<Value>().unwrap()["data"], Value::Null, "{query}");
    }
    assert_eq!(viewer(server.anonymous().post()), (200, Value::Null));
    assert_eq!(viewer(server.as_user("admin", "wrong").post()).0, 401);
    for name in ["admin", "nobody"] {
        let refusal = server.anonymous().refused("signIn", json!({ "name": name, "password": "wrong" }));
        assert_eq!(refusal, ["SIGN_IN_FAILED : the name or the password is wrong"]);
    }
}

fn roles_bound_what_users_may_do(database: Database) {
    let server = start_with_system(database);
    let user = server.mutate(
        "userCreate",
        json!({ "name": "读者", "password": PASSWORD, "roles": ["viewer"] }),
        "user { id }",
    )["user"]
        .take();
    let client = server.as_user("读者", PASSWORD);
    let attempt = |mutation: &str, given: Value| {
        failure(&client.send(&format!("mutation {{ {} }}", call(mutation, &given, ERRORS)), json!({})))
    };
    assert_eq!(client.read("sys", "name")["name"], "sys");
    assert_eq!(
        attempt("entitiesUpsert", json!({ "entities": tables(&["t"]) })),
        "FORBIDDEN: 读者 may not change entities; ask an administrator"
    );

    server.mutate("userUpdate", json!({ "id": user["id"], "change": { "roles": ["editor"] } }), "");
    client.upsert(tables(&["t"]));
    let deleted = client.delete("t");
    for (mutation, given) in [
        ("entitiesPurge", json!({ "entities": [{ "id": deleted }] })),
        ("typesCreate", json!({ "types": [{ "name": "Mine", "category": "#ENTITY" }] })),
        ("userCreate", json!({ "name": "other", "password": PASSWORD, "roles": ["administrator"] })),
        ("userUpdate", json!({ "id": user["id"], "change": { "roles": ["administrator"] } })),
    ] {
        assert!(attempt(mutation, given).starts_with("FORBIDDEN"), "{mutation}");
    }
    server.mutate("userUpdate", json!({ "id": user["id"], "change": { "disabled": true } }), "");
    assert_eq!(viewer(client.post()).0, 401);
}

fn sessions_and_tokens_end_at_once(database: Database) {
    let mut server = start(database);
    let session = server.anonymous().mutate(
        "signIn",
        json!({ "name": "Admin", "password": PASSWORD }),
        "session { token }",
    )["session"]["token"]
        .take();
    let token =
        server.mutate("apiTokenCreate", json!({ "name": "nightly" }), "apiToken { id secret }")["apiToken"].take();
    server.kill();
    server.start_again();
    let bearing = |token: &Value| server.anonymous().post().bearer_auth(token.as_str().unwrap());
    assert_eq!(
        [viewer(bearing(&session)), viewer(bearing(&token["secret"]))],
        [(200, json!("admin")), (200, json!("admin"))]
    );
    assert_eq!(server.query("apiTokens", json!({}), "name secret"), json!([{ "name": "nightly", "secret": null }]));
    assert_eq!(server.anonymous().refused("signInWithLink", json!({ "token": session })).len(), 1);

    bearing(&session).json(&json!({ "query": "mutation { signOut { signedOut } }" })).send().unwrap();
    server.mutate("apiTokenRevoke", json!({ "id": token["id"] }), "");
    assert_eq!([viewer(bearing(&session)).0, viewer(bearing(&token["secret"])).0], [401, 401]);

    server.mutate("passwordChange", json!({ "currentPassword": PASSWORD, "password": "another one" }), "");
    assert_eq!([viewer(server.post()).0, viewer(server.as_user("admin", "another one").post()).0], [401, 200]);
}

fn the_cookie_counts_only_from_our_own_pages(database: Database) {
    let server = start(database);
    let sign_in = format!("mutation {{ signIn(name: \"admin\", password: \"{PASSWORD}\") {{ {ERRORS} }} }}");
    let reply = server.anonymous().post().json(&json!({ "query": sign_in })).send().unwrap();
    let (cookie, flags) = reply.headers()["set-cookie"].to_str().unwrap().split_once(';').unwrap();
    assert!(flags.contains("HttpOnly") && flags.contains("SameSite=Strict"), "{flags}");
    let with_cookie = || server.anonymous().post().header("cookie", cookie);
    assert_eq!(viewer(with_cookie()).1, Value::Null);
    assert_eq!(viewer(with_cookie().header("x-requested-with", "gazetteer")).1, "admin");
}
