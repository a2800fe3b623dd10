use crate::support::*;

#[test]
fn a_request_just_past_a_limit_is_refused_and_the_server_goes_on() {
    let server = start_with_system(Database::Sqlite);
    let columns: Vec<String> = (0..100).map(|number| format!("c{number}")).collect();
    server.upsert(table("t", &columns.iter().map(String::as_str).collect::<Vec<_>>()));
    let nested = |levels: usize| {
        format!("{{ entity(qualifiedName: \"t\") {{ {} id {} }} }}", "parent { ".repeat(levels), "} ".repeat(levels))
    };
    assert_eq!(server.send(&nested(18), json!({})).get("errors"), None);

    let doubling: String =
        (0..40).map(|level| format!("fragment F{level} on Query {{ ...F{0} ...F{0} }} ", level + 1)).collect();
    let fanning = format!(
        "{{ entity(qualifiedName: \"t\") {{ {} id {} }} }}",
        "columns(first: 100) { nodes { parent { ".repeat(4),
        "} } } ".repeat(4)
    );
    let introspecting =
        format!("{{ __schema {{ types {{ {} name {} }} }} }}", "fields { type { ".repeat(5), "} } ".repeat(5));
    for (query, refusal) in [
        (nested(19), "the depth of the query is 21; keep it to 20 or less"),
        (format!("{{ a(b: {}) }}", "[".repeat(100_000)), "the nesting of the query's brackets is 65"),
        (
            format!("{{ ...F0 }} {doubling} fragment F40 on Query {{ __typename }}"),
            "with its fragments written out, the query has more than 5000 fields",
        ),
        ("{ ...A } fragment A on Query { ...A }".into(), "fragments are nested more than 64 deep"),
        (" ".repeat((1 << 20) + 1), "the query's size in bytes is 1048577"),
        (" ".repeat(32 << 20), "the request is larger than 33554432 bytes"),
        (fanning, "the answer would hold more than 500000 values"),
        (introspecting, "the answer would hold more than 500000 values"),
        ("{ search(first: 1001) { totalCount } }".into(), "first is 1001; keep it to 1000 or less"),
        (
            format!("{{ search(text: \"{}\") {{ totalCount }} }}", "a".repeat(1001)),
            "the length of the search text is 1001",
        ),
        (format!("{{ lineage(id: {}, limit: 10001) {{ truncated }} }}", server.id("t")), "limit is 10001"),
    ] {
        let told = failure(&server.send(&query, json!({})));
        assert!(told.starts_with(&format!("LIMIT_EXCEEDED: {refusal}")), "{told}");
    }
    assert_eq!(server.read("t", "name")["name"], "t");
}

#[test]
fn a_malformed_request_is_told_what_is_wrong() {
    let server = start(Database::Sqlite);
    let told = |request: reqwest::blocking::RequestBuilder| {
        let reply = request.send().unwrap();
        format!("{} {}", reply.status().as_u16(), failure(&reply.json().unwrap()))
    };
    let get = |query: &str| {
        server
            .http
            .get(format!("{}/graphql", server.url))
            .basic_auth("admin", Some(PASSWORD))
            .query(&[("query", query)])
    };
    assert_eq!(told(server.post().body("{}")), "415 INVALID_REQUEST: send the header Content-Type: application/json");
    assert!(told(server.post().json(&json!({}))).starts_with("400 INVALID_REQUEST: the request is not of the form"));
    assert_eq!(
        told(get("mutation { signOut { signedOut } }")),
        "405 INVALID_REQUEST: GET is only for queries; use POST"
    );
    assert_eq!(
        told(get("{ search(after: \"x\") { totalCount } }")),
        "200 INVALID_VALUE: after is not a cursor of this list; use its pageInfo.endCursor"
    );
    assert_eq!(
        told(get("{ entity { id } }")),
        "200 INVALID_VALUE: name the entity in exactly one way, such as by id or qualifiedName"
    );
}

#[test]
fn fields_come_in_the_order_asked_for() {
    let server = start_with_system(Database::Sqlite);
    let query = json!({ "query": "{ search { nodes { name } totalCount } viewer { name } }" });
    let text = server.post().json(&query).send().unwrap().text().unwrap();
    assert_eq!(text, r#"{"data":{"search":{"nodes":[{"name":"sys"}],"totalCount":1},"viewer":{"name":"admin"}}}"#);
}
