//! Writers go on while servers are killed and PostgreSQL crashes. Then nothing that was acknowledged may be missing.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::{Client, Database, OwnPostgres, Server};

const REPLICAS: usize = 3;
const WRITERS: u64 = 16;
const COLUMNS: [&str; 3] = ["a", "b", "c"];
const UPSERT: &str =
    "mutation ($all: [EntityInput!]!) { done: entitiesUpsert(entities: $all) { userErrors { message } } }";
const WHOLE: &str = "qualifiedName columns { totalCount } classifications { typeName }";

#[derive(Debug)]
pub struct Survived {
    pub database_crashes: usize,
    pub acknowledged: usize,
    /// Writes that got an error or no answer, and how many of those were made all the same.
    pub in_doubt: (usize, usize),
    /// Reads right after a write, from a server chosen by chance.
    pub read_back: usize,
}

#[derive(Default)]
struct Load {
    clients: Mutex<Vec<Client>>,
    acknowledged: Mutex<BTreeSet<String>>,
    in_doubt: AtomicUsize,
    read_back: AtomicUsize,
    is_over: AtomicBool,
}

fn asset(type_name: &str, name: &str, links: &[(&str, &[&str])]) -> Value {
    let named = |name: &&str| json!({ "qualifiedName": name });
    let links = Value::from_iter(
        links.iter().map(|(end, to)| json!({ "name": end, "to": Value::from_iter(to.iter().map(named)) })),
    );
    json!({ "type": type_name, "attributes": { "qualifiedName": name, "name": name }, "links": links })
}

/// A table, its columns, and the job through which the root's tag reaches it.
fn batch(table: &str) -> Value {
    let columns = COLUMNS.map(|column| format!("{table}.{column}"));
    let own =
        asset("generic_table", table, &[("container", &["sys"]), ("columns", &columns.each_ref().map(String::as_str))]);
    let job = asset("Process", &format!("load_{table}"), &[("inputs", &["root"]), ("outputs", &[table])]);
    [own, job].into_iter().chain(columns.iter().map(|column| asset("generic_column", column, &[]))).collect()
}

fn whole(table: &str) -> Value {
    json!({ "qualifiedName": table, "columns": { "totalCount": COLUMNS.len() }, "classifications": [{ "typeName": "Marked" }] })
}

/// None if the server or its database was away. Any other error is a fault.
fn attempt(client: &Client, query: &str, variables: Value) -> Option<Value> {
    let mut reply: Value =
        client.post().json(&json!({ "query": query, "variables": variables })).send().ok()?.json().ok()?;
    let errors = reply["errors"].as_array().cloned().unwrap_or_default();
    assert!(errors.iter().all(|error| error["extensions"]["code"] == "UNAVAILABLE"), "{reply}");
    errors.is_empty().then(|| reply["data"].take())
}

impl Load {
    fn any_client(&self, chance: &mut StdRng) -> Client {
        let clients = self.clients.lock().expect("it is not poisoned");
        clients[chance.random_range(0..clients.len())].clone()
    }

    fn write(&self, writer: u64, mut chance: StdRng) {
        for table in (0..).map(|number| format!("w{writer}x{number}x")).take_while(|_| !self.is_over.load(SeqCst)) {
            std::thread::sleep(Duration::from_millis(chance.random_range(0..300)));
            let Some(answer) = attempt(&self.any_client(&mut chance), UPSERT, json!({ "all": batch(&table) })) else {
                self.in_doubt.fetch_add(1, SeqCst);
                continue;
            };
            assert_eq!(answer["done"]["userErrors"], json!([]));
            self.acknowledged.lock().expect("it is not poisoned").insert(table.clone());
            let (read, expected) = match chance.random_ratio(1, 8) {
                true => (
                    format!(
                        "search(text: $name, filter: {{ types: [\"generic_table\"] }}, first: 1) {{ nodes {{ {WHOLE} }} }}"
                    ),
                    json!({ "nodes": [whole(&table)] }),
                ),
                false => (format!("entity(qualifiedName: $name) {{ {WHOLE} }}"), whole(&table)),
            };
            let query = format!("query ($name: String) {{ found: {read} }}");
            if let Some(answer) = attempt(&self.any_client(&mut chance), &query, json!({ "name": table })) {
                assert_eq!(answer["found"], expected);
                self.read_back.fetch_add(1, SeqCst);
            }
        }
    }

    fn acknowledged(&self) -> usize {
        self.acknowledged.lock().expect("it is not poisoned").len()
    }
}

/// Ends the writers even if the killing fails.
struct Ending<'a>(&'a Load);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, SeqCst);
    }
}

/// Returns a token, which no server of another test would take.
fn prepare(server: &Server) -> String {
    let first = [asset("generic_system", "sys", &[]), asset("generic_topic", "root", &[("container", &["sys"])])];
    server.change(UPSERT, json!({ "all": first }));
    let run =
        |mutation: &str| server.change(&format!("mutation {{ {mutation} userErrors {{ message }} }} }}"), json!({}));
    run("typesCreate(types: [{ name: \"Marked\", category: CLASSIFICATION }]) {");
    run("entitiesClassify(entities: [{ qualifiedName: \"root\" }], classifications: [{ type: \"Marked\" }]) {");
    run("apiTokenCreate(name: \"writers\") { apiToken { secret }")["apiToken"]["secret"]
        .as_str()
        .expect("it has one")
        .to_owned()
}

/// As its search finds them. Each must be whole.
fn tables_on(server: &Server) -> BTreeSet<String> {
    let query = format!(
        "query ($after: String) {{ search(filter: {{ types: [\"generic_table\"] }}, first: 1000, after: $after) {{
           nodes {{ {WHOLE} }} pageInfo {{ hasNextPage endCursor }} }} }}"
    );
    let (mut tables, mut after) = (BTreeSet::new(), Value::Null);
    loop {
        let mut page = server.ask(&query, json!({ "after": after }));
        for table in page["nodes"].as_array().expect("it is a list") {
            let name = table["qualifiedName"].as_str().expect("it has a name");
            assert_eq!(*table, whole(name));
            tables.insert(name.to_owned());
        }
        if page["pageInfo"]["hasNextPage"] == false {
            break;
        }
        after = page["pageInfo"]["endCursor"].take();
    }
    let count = |name: &str| {
        server.ask(&format!("{{ entities(type: \"{name}\") {{ totalCount }} }}"), json!({}))["totalCount"].take()
    };
    assert_eq!([count("Process"), count("generic_column")], [tables.len(), tables.len() * COLUMNS.len()]);
    tables
}

/// On PostgreSQL three replicas run, and on SQLite one server.
pub fn survive_crashes(binary: &Path, mut postgres: Option<&mut OwnPostgres>, kills: usize, seed: u64) -> Survived {
    let mut servers =
        vec![Server::start(binary, postgres.as_ref().map_or(Database::Sqlite, |own| own.database()), &[])];
    while postgres.is_some() && servers.len() < REPLICAS {
        servers.push(servers[0].replica());
    }
    let (token, load, mut chance, mut database_crashes) =
        (prepare(&servers[0]), Load::default(), StdRng::seed_from_u64(seed), 0);
    let announce = |servers: &[Server]| {
        *load.clients.lock().expect("it is not poisoned") =
            servers.iter().map(|server| server.bearing(&token)).collect();
    };
    announce(&servers);
    std::thread::scope(|scope| {
        let (_ending, load) = (Ending(&load), &load);
        let writers = Vec::from_iter(
            (1..=WRITERS).map(|writer| scope.spawn(move || load.write(writer, StdRng::seed_from_u64(seed + writer)))),
        );
        let let_them_write = |chance: &mut StdRng| {
            let goal = load.acknowledged() + chance.random_range(5..60);
            while load.acknowledged() < goal {
                assert!(!writers.iter().any(|writer| writer.is_finished()), "a writer has found a fault");
                std::thread::sleep(Duration::from_millis(chance.random_range(1..20)));
            }
        };
        let mut pauses = StdRng::seed_from_u64(!seed);
        for kill in 0..kills {
            if let Some(own) = postgres.as_mut().filter(|_| kill == 1 || chance.random_ratio(1, 5)) {
                let_them_write(&mut pauses);
                own.crash();
                database_crashes += 1;
            }
            let_them_write(&mut pauses);
            let victim = chance.random_range(0..servers.len());
            servers[victim].kill();
            servers[victim].start_again();
            announce(&servers);
        }
        let_them_write(&mut pauses);
    });

    let (acknowledged, stored) = (load.acknowledged.into_inner().expect("it is not poisoned"), tables_on(&servers[0]));
    assert_eq!(Vec::from_iter(acknowledged.difference(&stored)), [""; 0], "acknowledged writes are lost");
    for server in &mut servers {
        assert!(tables_on(server) == stored, "the replicas disagree");
        server.stop();
        assert_eq!(server.assert_clean()["notes"], json!([]));
    }
    // The first has the database, which goes last.
    servers.truncate(1);
    Survived {
        database_crashes,
        acknowledged: acknowledged.len(),
        in_doubt: (load.in_doubt.into_inner(), stored.len() - acknowledged.len()),
        read_back: load.read_back.into_inner(),
    }
}
