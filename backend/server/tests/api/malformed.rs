//! The form of GraphQL's requests and replies.

use crate::support::*;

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
