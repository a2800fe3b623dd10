//! A long, steady load of all kinds, on a catalog that stays one size, to show whether memory grows.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gazetteer_testing::Client;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::Options;
use crate::measure::{figure, heading, megabytes};

const TABLES: usize = 2_000;
const COLUMNS: usize = 10;
/// Lineage runs through this many tables in a row.
const CHAIN: usize = 20;
const CLIENTS: u64 = 8;
const PAUSE: Duration = Duration::from_millis(100);
const SAMPLES: u32 = 10;
const UPSERT: &str =
    "mutation ($all: [EntityInput!]!) { entitiesUpsert(entities: $all, source: \"soak\") { userErrors { message } } }";

fn asset(type_name: &str, name: &str, description: u32, links: &[(&str, Vec<String>)]) -> Value {
    let link = |(end, to): &(&str, Vec<String>)| json!({ "name": end, "to": Value::from_iter(to.iter().map(|name| json!({ "qualifiedName": name }))) });
    let attributes =
        json!({ "qualifiedName": name, "name": name, "description": format!("orders 订单 {description}") });
    json!({ "type": type_name, "attributes": attributes, "links": Value::from_iter(links.iter().map(link)) })
}

/// With its columns, and the job that fills it.
fn table(number: usize, description: u32) -> Vec<Value> {
    let name = format!("t{number}");
    let columns = Vec::from_iter((0..COLUMNS).map(|column| format!("{name}.c{column}")));
    let mut all = Vec::from_iter(columns.iter().map(|column| asset("generic_column", column, description, &[])));
    all.push(asset("generic_table", &name, description, &[("container", vec!["sys".into()]), ("columns", columns)]));
    if !number.is_multiple_of(CHAIN) {
        let ends = [("inputs", vec![format!("t{}", number - 1)]), ("outputs", vec![name])];
        all.push(asset("Process", &format!("load{number}"), 0, &ends));
    }
    all
}

/// It panics at any error.
fn one_request(client: &Client, chance: &mut StdRng) {
    let number = chance.random_range(0..TABLES);
    let name = format!("t{number}");
    let read =
        |selection: &str| client.ask(&format!("{{ entity(qualifiedName: \"{name}\") {{ {selection} }} }}"), json!({}));
    let change = |mutation: String| {
        client.change(&format!("mutation {{ {mutation} {{ userErrors {{ message }} }} }}"), json!({}))
    };
    let sent = |request: reqwest::blocking::RequestBuilder| {
        request.send().and_then(|reply| reply.error_for_status()?.bytes()).expect("it is answered")
    };
    let entities = format!("entities: [{{ qualifiedName: \"{name}\" }}]");
    match chance.random_range(0..100) {
        0..25 => drop(read("description classifications { typeName } columns { nodes { name description } }")),
        25..45 => {
            let search = "query ($text: String) { search(text: $text) { totalCount nodes { name } } }";
            client.ask(
                search,
                json!({ "text": if chance.random() { format!("订单 {name}") } else { "tag:PII".into() } }),
            );
        }
        45..53 => {
            let lineage = "query ($id: ID!) { lineage(id: $id, depth: 20) { nodes { name } edges { from to } } }";
            client.ask(lineage, json!({ "id": read("id")["id"] }));
        }
        53..57 => drop(client.ask("{ history(first: 20) { nodes { time } } }", json!({}))),
        57..58 => {
            let time = gazetteer_model::value::rfc3339(gazetteer_model::now() - 1_000);
            client.ask(
                "query ($time: DateTime) { entity(qualifiedName: \"t0\", asOf: $time) { description } }",
                json!({ "time": time }),
            );
        }
        58..66 => {
            let path = format!("/api/atlas/v2/entity/uniqueAttribute/type/generic_table?attr:qualifiedName={name}");
            sent(client.request("GET", &path));
        }
        66..82 => drop(client.change(UPSERT, json!({ "all": table(number, chance.random_range(0..1_000)) }))),
        82..85 => drop(change(format!("entitiesClassify({entities}, classifications: [{{ type: \"PII\" }}])"))),
        85..90 => drop(change(format!("entitiesUnclassify({entities}, classifications: [\"PII\"])"))),
        _ => drop(sent(
            client.post_to("/api/v1/lineage").json(&crate::feeds::event(chance.random_range(0..1 << 30), "COMPLETE")),
        )),
    }
}

pub fn mixed(options: &Options) {
    heading(&format!("{} minutes of mixed load from {CLIENTS} clients", options.minutes));
    let server = options.start();
    server.change(UPSERT, json!({ "all": [asset("generic_system", "sys", 0, &[])] }));
    server.change(
        "mutation { typesCreate(types: [{ name: \"PII\", category: CLASSIFICATION }]) { userErrors { message } } }",
        json!({}),
    );
    for first in (0..TABLES).step_by(100) {
        server.change(
            UPSERT,
            json!({ "all": Value::from_iter((first..first + 100).flat_map(|number| table(number, 0))) }),
        );
    }
    let (began, length, done) = (Instant::now(), Duration::from_secs(options.minutes * 60), AtomicU64::new(0));
    std::thread::scope(|scope| {
        for number in 0..CLIENTS {
            let (client, done, mut chance) =
                (Client::clone(&server), &done, StdRng::seed_from_u64(options.seed + number));
            scope.spawn(move || {
                while began.elapsed() < length {
                    one_request(&client, &mut chance);
                    done.fetch_add(1, Relaxed);
                    std::thread::sleep(PAUSE);
                }
            });
        }
        for sample in 1..=SAMPLES {
            let mut resident = Vec::new();
            while began.elapsed() < length * sample / SAMPLES {
                resident.extend(megabytes(&server).map(|(now, _)| now));
                std::thread::sleep(Duration::from_secs(1));
            }
            resident.sort_unstable();
            let told =
                resident.last().map(|most| format!("median {} MB, at most {most}", resident[resident.len() / 2]));
            let minute =
                format!("Until minute {}, after {} requests", began.elapsed().as_secs() / 60, done.load(Relaxed));
            figure(&minute, told.unwrap_or_else(|| "not measured: it needs Linux's /proc".into()));
        }
    });
    server.assert_clean();
    figure("Errors; the check", "none; clean".into());
}
