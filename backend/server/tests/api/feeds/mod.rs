//! dbt, OpenLineage and DataHub.

mod clients;
mod datahub;
mod dbt;
mod files;
mod hive_crawl;
mod identity;
mod openlineage;
mod order;
mod reserved;

use std::collections::BTreeSet;
use std::path::Path;

use crate::scripts::{Folder, changes, columns, import, is_live, sources};
use crate::support::*;

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// Every live entity of the type.
fn all(client: &Client, type_name: &str, selection: &str) -> Vec<Value> {
    let (mut all, mut after) = (Vec::new(), Value::Null);
    loop {
        let given = json!({ "type": type_name, "first": 100, "after": after });
        let mut page =
            client.query("entities", given, &format!("nodes {{ {selection} }} pageInfo {{ hasNextPage endCursor }}"));
        all.append(page["nodes"].as_array_mut().unwrap());
        if page["pageInfo"]["hasNextPage"] == false {
            return all;
        }
        after = page["pageInfo"]["endCursor"].take();
    }
}

fn count(client: &Client, type_name: &str) -> usize {
    client.query("entities", json!({ "type": type_name }), "totalCount")["totalCount"].as_u64().unwrap() as usize
}

/// The qualified names at one end of each entity of exactly that type, and at another.
fn ends(client: &Client, type_name: &str, names: [&str; 2]) -> Vec<[Vec<String>; 2]> {
    let selection = names
        .map(|name| format!("{name}: related(name: \"{name}\", first: 200) {{ nodes {{ qualifiedName }} }}"))
        .join(" ");
    let all =
        all(client, type_name, &format!("typeName {selection}")).into_iter().filter(|one| one["typeName"] == type_name);
    all.map(|one| names.map(|name| each(&one[name]["nodes"], "qualifiedName"))).collect()
}

/// From what each job of the type has at the end `from`, to its outputs.
fn edges(client: &Client, type_name: &str, from: &str) -> BTreeSet<(String, String)> {
    let pairs = |[inputs, outputs]: [Vec<String>; 2]| {
        Vec::from_iter(inputs.iter().flat_map(|input| outputs.iter().map(|output| (input.clone(), output.clone()))))
    };
    ends(client, type_name, [from, "outputs"]).into_iter().flat_map(pairs).collect()
}

#[track_caller]
fn post(client: &Client, path: &str, body: &Value) -> (u16, Value) {
    let reply = client.post_to(path).json(body).send().unwrap();
    (reply.status().as_u16(), reply.json().unwrap_or_default())
}

fn table_on(namespace: &str, name: &str, columns: &[&str]) -> Value {
    let fields = Value::from_iter(columns.iter().map(|name| json!({ "name": name, "type": "int" })));
    json!({ "namespace": namespace, "name": name, "facets": if columns.is_empty() { json!({}) } else { json!({ "schema": { "fields": fields } }) } })
}

/// Of the job `nightly.load`, on a day of January 2030.
fn event(event_type: &str, run: &str, day: &str, inputs: &[Value], outputs: &[Value]) -> Value {
    json!({
        "eventType": event_type, "eventTime": format!("2030-01-{day}Z"), "run": { "runId": run },
        "job": { "namespace": "nightly", "name": "load" }, "inputs": inputs, "outputs": outputs,
    })
}

#[track_caller]
fn emit(client: &Client, event: &Value) {
    assert_eq!(post(client, "/api/v1/lineage", event), (200, Value::Null));
}

fn urn(platform: &str, name: &str) -> String {
    format!("urn:li:dataset:(urn:li:dataPlatform:{platform},{name},PROD)")
}

#[track_caller]
fn propose(client: &Client, urn: &str, aspect: &str, value: Value) {
    let proposal = json!({ "entityUrn": urn, "changeType": "UPSERT", "aspectName": aspect, "aspect": { "value": value.to_string() } });
    assert_eq!(
        post(client, "/datahub/aspects?action=ingestProposal", &json!({ "proposal": proposal })),
        (200, json!({}))
    );
}
