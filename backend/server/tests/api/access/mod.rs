//! Roles, policies, catalogs and signing in.

mod canaries;
mod loopholes;
mod policies;
mod roles;
mod sign_on;
mod tenants;

use crate::socket::Socket;
use crate::support::*;

/// Makes the user, and a client that acts as them.
pub fn user(admin: &Client, name: &str, roles: &[&str]) -> Client {
    admin.mutate("userCreate", json!({ "name": name, "password": PASSWORD, "roles": roles }), "");
    admin.as_user(name, PASSWORD)
}

fn session(client: &Client, name: &str) -> String {
    let signed_in =
        client.anonymous().mutate("signIn", json!({ "name": name, "password": PASSWORD }), "session { token }");
    signed_in["session"]["token"].as_str().unwrap().to_owned()
}

/// Returns its id.
#[track_caller]
fn policy(admin: &Client, mut policy: Value) -> Value {
    policy["name"] = policy
        .get("name")
        .cloned()
        .unwrap_or_else(|| String::from_iter(policy.to_string().chars().take(250)).trim().into());
    admin.mutate("policyCreate", json!({ "policy": policy }), "policy { id }")["policy"]["id"].take()
}

#[track_caller]
pub fn hide(admin: &Client, selection: Value) -> Value {
    policy(admin, json!({ "effect": "#DENY", "actions": ["#SEE"], "selection": selection }))
}

#[track_caller]
pub fn mask(admin: &Client, attributes: &[&str], selection: Value) -> Value {
    policy(admin, json!({ "effect": "#MASK", "attributes": attributes, "selection": selection }))
}

/// The first error of a mutation, as `CODE: message`.
fn attempt(client: &Client, mutation: &str, given: Value) -> String {
    let reply = client.send(&format!("mutation {{ answer: {} }}", call(mutation, &given, ERRORS)), json!({}));
    if reply.get("errors").is_some() { failure(&reply) } else { mistakes(&reply["data"]["answer"]).join("\n") }
}

/// All that a client finds, in order.
fn all_seen(client: &Client) -> Vec<String> {
    sorted(client.hits(json!({ "first": 1000 })))
}

fn tool(client: &Client, name: &str, arguments: Value) -> reqwest::blocking::Response {
    mcp(client, "tools/call", json!({ "name": name, "arguments": arguments }))
}

fn mcp(client: &Client, method: &str, params: Value) -> reqwest::blocking::Response {
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
    client.post_to("/mcp").header("accept", "application/json, text/event-stream").json(&call).send().unwrap()
}

/// None if the socket is refused.
fn subscribe(client: &Client, token: &str, field: &str) -> Option<Socket> {
    let mut socket = Socket::open(client, &format!("Bearer {token}"));
    (socket.next()["type"] == "connection_ack").then_some(())?;
    socket
        .send(json!({ "type": "subscribe", "id": "1", "payload": { "query": format!("subscription {{ {field} }}") } }));
    Some(socket)
}
