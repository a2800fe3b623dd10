//! What apps and assistants use beside `/graphql`. The Playwright suite runs their real clients.

use crate::support::*;
use crate::warehouse::*;

on_both_databases!(the_typed_schema_follows_the_tenants_types);

pub fn typed(client: &Client, query: &str) -> Value {
    client.post_to("/graphql/typed").json(&json!({ "query": query })).send().unwrap().json().unwrap()
}

fn the_typed_schema_follows_the_tenants_types(database: Database) {
    let server = start_warehouse(database);
    let query = r#"{ hive_table(where: { db: { name: { eq: "CRM" } }, _not: { retention: { lt: 10 } }, columns: { _tags: ["Secret"] } }) {
        name createTime parameters db { name } columns(first: 2) { name type _tags } _terms
        inputToProcesses { outputs { ... on hive_table { retention } } } } _count { hive_table(includeDeleted: true) } }"#;
    let orders = json!({
        "name": "orders", "createTime": "2024-03-01T07:00:00Z", "parameters": { "spark.sql.format": "orc" }, "db": { "name": "crm" },
        "columns": [{ "name": "id", "type": "string", "_tags": [] }, { "name": "card", "type": "string", "_tags": ["Secret"] }],
        "_terms": ["Churn@Sales"], "inputToProcesses": [{ "outputs": [{ "retention": 365 }] }],
    });
    assert_eq!(typed(&server, query), json!({ "data": { "hive_table": [orders], "_count": { "hive_table": 4 } } }));
    let next = format!(
        "{{ hive_table(orderBy: retention, descending: true, first: 1, after: {}) {{ name }} }}",
        server.id("erp.q1_sales")
    );
    assert_eq!(typed(&server, &next)["data"]["hive_table"], json!([{ "name": "orders" }]));

    for slip in [r#"{ name: "orders" }"#, r#"{ db: "crm" }"#, r#""orders""#] {
        assert!(
            failure(&typed(&server, &format!("{{ hive_table(where: {slip}) {{ name }} }}"))).contains("is not a test"),
            "{slip}"
        );
    }

    let own = "{ _x8868_(where: { a_x0020_b: { eq: _x0074_rue } }) { a_x0020_b big spot { x } empty } }";
    assert!(failure(&typed(&server, own)).contains("Unknown field \"_x8868_\""));
    let attribute = |name: &str, type_name: &str| json!({ "name": name, "typeName": type_name });
    server.define(json!([
        { "name": "String", "category": "#ENUM", "elements": [{ "value": "true" }, { "value": "否" }] },
        { "name": "Query", "category": "#STRUCT", "attributes": [attribute("x", "array<array<int>>")] },
        { "name": "Nothing", "category": "#STRUCT" },
        { "name": "Bare", "category": "#ENTITY" },
        { "name": "表", "category": "#ENTITY", "superTypes": ["DataSet"],
          "attributes": [attribute("a b", "String"), attribute("big", "long"), attribute("spot", "Query"), attribute("empty", "Nothing"), attribute("_id", "Bare")] },
    ]));
    server.upsert([asset("表", "t").with("a b", "true").with("big", i64::MAX).with("spot", json!({ "x": [[1]] }))]);
    let made =
        json!([{ "a_x0020_b": "_x0074_rue", "big": "9223372036854775807", "spot": { "x": [[1]] }, "empty": null }]);
    assert_eq!(typed(&server, own), json!({ "data": { "_x8868_": made } }));

    assert!(failure(&typed(&server.anonymous(), "{ hive_db { name } }")).starts_with("UNAUTHENTICATED"));
    assert!(typed(&server, "mutation { signOut { userErrors { code } } }").get("data").is_none());
}

#[test]
fn only_allowed_sites_may_call_from_a_browser() {
    let server = Server::start(
        BINARY,
        Database::Sqlite,
        &["--allowed-origins", "https://App.example.com/,http://localhost:3000"],
    );
    let ping = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/list" });
    for (origin, is_allowed) in
        [("https://app.example.com", true), ("http://localhost:3000", true), ("https://app.example.com:8443", false)]
    {
        for path in ["/graphql", "/graphql/typed", "/mcp"] {
            let asked = server.http.request(reqwest::Method::OPTIONS, format!("{}{path}", server.url));
            let reply = asked.header("origin", origin).header("access-control-request-method", "POST").send().unwrap();
            assert_eq!(
                reply.headers().get("access-control-allow-origin").is_some_and(|allowed| allowed == origin),
                is_allowed,
                "{origin}{path}"
            );
            assert!(!reply.headers().contains_key("access-control-allow-credentials"));
        }
        let call =
            server.post_to("/mcp").header("origin", origin).header("accept", "application/json, text/event-stream");
        assert_eq!(call.json(&ping).send().unwrap().status(), if is_allowed { 200 } else { 403 });
    }
    assert_eq!(server.anonymous().post_to("/mcp").json(&ping).send().unwrap().status(), 401);
    let refused = server.command().args(["serve", "--allowed-origins", "app.example.com"]).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("write each as https://HOST"));
}
