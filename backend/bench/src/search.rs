//! Search, queries and the data map, on a warehouse that has domains, layers, owners, tags and terms.

use gazetteer_testing::{Client, Server};
use serde_json::{Value, json};

use crate::calls::{CALLS, STRIDE, id_of};
use crate::measure::{heading, latency, percentiles, timed};
use crate::warehouse::{LAYERS, WORDS, Warehouse, asset, upsert};

const DOMAINS: usize = 12;
const TEAMS: usize = 40;
const TERMS: usize = 100;
/// For each term, and for each tag.
const COLUMNS_EACH: usize = 500;
const TAGS: usize = 10;
/// Calls of what is not held to a target, and may be slow.
const FEW_CALLS: usize = 20;

fn assign(server: &Server, call: &str, entities: impl Iterator<Item = String>) {
    let all: Value = entities.map(|name| json!({ "qualifiedName": name })).collect();
    let (mutation, argument) = call.split_once('(').unwrap_or_default();
    let mutation = format!(
        "mutation ($all: [EntityReference!]) {{ {mutation}(entities: $all, {argument} {{ userErrors {{ message }} }} }}"
    );
    server.change(&mutation, json!({ "all": all }));
}

/// Each table gets a domain and an owner, and each schema a layer.
pub fn govern(server: &Server, warehouse: &Warehouse) {
    let made = |type_name: &'static str, stem: &'static str, count: usize| {
        (0..count).map(move |number| asset(type_name, &format!("{stem}{number}"), Vec::new()))
    };
    upsert(
        server,
        made("generic_domain", "area", DOMAINS)
            .chain(made("generic_team", "team", TEAMS))
            .chain(made("generic_layer", "stage", LAYERS.len()))
            .collect(),
    );
    let every = |step: usize, first: usize| {
        (0..LAYERS.len()).flat_map(move |layer| {
            (first..warehouse.tables_per_layer).step_by(step).map(move |number| warehouse.table(layer, number))
        })
    };
    for number in 0..DOMAINS {
        assign(
            server,
            &format!(r#"entitiesDomainSet(domain: {{ qualifiedName: "area{number}" }})"#),
            every(DOMAINS, number),
        );
    }
    for number in 0..TEAMS {
        assign(
            server,
            &format!(r#"entitiesOwnersAdd(owners: [{{ qualifiedName: "team{number}" }}])"#),
            every(TEAMS, number),
        );
    }
    for (number, layer) in LAYERS.iter().enumerate() {
        assign(
            server,
            &format!(r#"entitiesLayerSet(layer: {{ qualifiedName: "stage{number}" }})"#),
            [format!("wh.{layer}")].into_iter(),
        );
    }
    assign(server, "entitiesLifecycleSet(lifecycle: { state: CERTIFIED })", every(10, 0));

    let columns = |group: usize| {
        (0..COLUMNS_EACH).map(move |place| {
            Warehouse::column(&warehouse.table(place % 5, (group * COLUMNS_EACH + place) * STRIDE), 8 + group % 12)
        })
    };
    let glossary = server
        .change(r#"mutation { glossaryCreate(name: "Words") { glossary { id } userErrors { message } } }"#, json!({}));
    for number in 0..TERMS {
        let create =
            "mutation ($in: ID!, $name: String!) { termCreate(glossary: $in, name: $name) { userErrors { message } } }";
        server.change(create, json!({ "in": glossary["glossary"]["id"], "name": format!("meaning{number}") }));
        assign(
            server,
            &format!(r#"entitiesTermsAssign(terms: [{{ qualifiedName: "meaning{number}@Words" }}])"#),
            columns(number),
        );
    }
    for number in 0..TAGS {
        let create = "mutation ($name: String!) { typesCreate(types: [{ name: $name, category: CLASSIFICATION }]) { userErrors { message } } }";
        server.change(create, json!({ "name": format!("Mark{number}") }));
        assign(server, &format!(r#"entitiesClassify(classifications: [{{ type: "Mark{number}" }}])"#), columns(number));
    }
}

pub fn with_facets(server: &Client, text: &str) -> Value {
    let query = "query ($text: String) { search(text: $text, first: 20) { totalCount nodes { id name description parent { name } }
        facets(fields: [TYPE, CLASSIFICATION, OWNER, DOMAIN, LAYER]) { field values { value count entity { name } } } } }";
    server.ask(query, json!({ "text": text }))
}

pub fn in_warehouse(server: &Server, warehouse: &Warehouse) {
    govern(server, warehouse);
    heading(&format!("The same with {DOMAINS} domains, {TEAMS} owners, {TERMS} terms and {TAGS} tags"));
    texts(server, warehouse);
    let by = "query ($filter: SearchFilter) { search(filter: $filter, first: 20) { totalCount nodes { id name } } }";
    latency("search by tag", CALLS, |call| {
        server.ask(by, json!({ "filter": { "classifications": [format!("Mark{}", call % TAGS)] } }))
    });
    latency("search by term", CALLS, |call| {
        server.ask(by, json!({ "filter": { "terms": [format!("meaning{}@Words", call % TERMS)] } }))
    });
    latency("tables that contain a tag, five facets", CALLS, |call| {
        with_facets(server, &format!("tag:Mark{} type:table", call % TAGS))
    });
    let sorted =
        "query ($text: String) { search(text: $text, sort: { attribute: \"name\" }, first: 20) { nodes { name } } }";
    latency("search for a word, sorted by name", FEW_CALLS, |call| server.ask(sorted, json!({ "text": WORDS[call] })));
    after_writes(server, warehouse);
    queries(server, warehouse);
}

fn texts(server: &Server, warehouse: &Warehouse) {
    let name =
        |call: usize| warehouse.table(2, call * STRIDE).rsplit('.').next().map(str::to_owned).unwrap_or_default();
    let kinds: [(&str, &dyn Fn(usize) -> String); 6] = [
        ("a table's name", &name),
        ("two words", &|call| format!("{} {}", WORDS[call % 18], WORDS[(call + 1 + call / 18) % 18])),
        ("a Chinese word", &|call| WORDS[18 + call % 6].to_owned()),
        ("an English word", &|call| WORDS[call % 18].to_owned()),
        ("a typo", &|call| ["suplier", "campaing", "invoce"][call % 3].to_owned()),
        ("a word that all have", &|_| "wh".to_owned()),
    ];
    for (what, text) in kinds {
        let hits = with_facets(server, &text(0))["totalCount"].take();
        latency(&format!("{what}, about {hits} hits, five facets"), CALLS, |call| with_facets(server, &text(call)));
    }
    let suggest = "query ($text: String!) { suggestions(text: $text) { role hits { node { name } matches { highlights { start end } } } } }";
    for letters in [1, 3, 5] {
        latency(&format!("suggestions for {letters} of a word's letters"), CALLS, |call| {
            server.ask(suggest, json!({ "text": WORDS[call % 18][..letters] }))
        });
    }
}

fn after_writes(server: &Server, warehouse: &Warehouse) {
    let update = "mutation ($name: String, $text: String) {
        entityUpdate(entity: { qualifiedName: $name }, change: { description: $text }) { userErrors { message } } }";
    let first_search = |call: usize| {
        server.change(update, json!({ "name": warehouse.table(1, call), "text": format!("fresh{call}") }));
        timed(|| assert_eq!(with_facets(server, &format!("fresh{call}"))["totalCount"], 1)).1
    };
    percentiles("the first search after a write", (0..100).map(first_search).collect());
}

fn queries(server: &Server, warehouse: &Warehouse) {
    let run =
        "query ($text: String!) { query(text: $text, first: 20) { totalCount nodes { id name } rows { value } } }";
    let queries: [(&str, &dyn Fn(usize) -> String); 4] = [
        ("equality", &|call| format!("generic_table where qualifiedName = '{}'", warehouse.table(2, call * STRIDE))),
        ("through a link", &|call| {
            format!(
                "generic_table where columns.name = '{}_{}' and container.name = 'dwd'",
                WORDS[call % 18],
                call % 18
            )
        }),
        ("like, with a star in front", &|call| format!("generic_table where name like '*{}*'", WORDS[call % 18])),
        ("groupby", &|_| "generic_column groupby(name) orderby count() desc".to_owned()),
    ];
    for (what, text) in queries {
        latency(&format!("query: {what}"), FEW_CALLS, |call| server.ask(run, json!({ "text": text(call) })));
    }
    let map =
        "query ($by: MapGrouping!, $path: [ID!]!) { dataMap(by: $by, path: $path, measures: [{ described: true }]) {
        areas { totalCount nodes { id entity { name } assetCount measured } } } }";
    let levels = [
        json!({ "by": "DOMAIN", "path": [] }),
        json!({ "by": "SYSTEM", "path": [id_of(server, "wh"), id_of(server, "wh.dwd")] }),
    ];
    latency("a level of the data map", CALLS, |call| server.ask(map, levels[call % 2].clone()));
}
