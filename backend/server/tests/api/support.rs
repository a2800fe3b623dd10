//! Short ways to build a small catalog and to read it back.

pub use gazetteer_testing::{Client, Database, PASSWORD, Server, on_both_databases, shared};
pub use serde_json::{Value, json};

pub const BINARY: &str = env!("CARGO_BIN_EXE_gazetteer");
pub const ERRORS: &str = "userErrors { code field message }";

pub fn start(database: Database) -> Server {
    Server::start(BINARY, database, &[])
}

/// A catalog with the system `sys`, in which `table` and `job` put their things.
pub fn start_with_system(database: Database) -> Server {
    let server = start(database);
    server.upsert([asset("generic_system", "sys")]);
    server
}

/// Asks again and again, and fails if there is no answer in two minutes.
#[track_caller]
pub fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let began = std::time::Instant::now();
    loop {
        match ask() {
            Some(answer) => return answer,
            None => assert!(began.elapsed().as_secs() < 120, "it never came about"),
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
}

pub fn named(qualified_name: &str) -> Value {
    json!({ "qualifiedName": qualified_name })
}

pub fn link(name: &str, to: &[&str]) -> Value {
    json!({ "name": name, "to": to.iter().map(|name| named(name)).collect::<Value>() })
}

/// Its name is the last step of its qualified name.
pub fn asset(type_name: &str, qualified_name: &str) -> Value {
    let name = qualified_name.rsplit('.').next();
    json!({ "type": type_name, "attributes": { "qualifiedName": qualified_name, "name": name }, "links": [] })
}

pub trait Build {
    fn with(self, attribute: &str, value: impl Into<Value>) -> Self;
    fn linked(self, name: &str, to: &[&str]) -> Self;
}

impl Build for Value {
    fn with(mut self, attribute: &str, value: impl Into<Value>) -> Self {
        self["attributes"][attribute] = value.into();
        self
    }

    fn linked(mut self, name: &str, to: &[&str]) -> Self {
        self["links"].as_array_mut().unwrap().push(link(name, to));
        self
    }
}

/// The table, and then its columns.
pub fn table(name: &str, columns: &[&str]) -> Vec<Value> {
    let columns: Vec<String> = columns.iter().map(|column| format!("{name}.{column}")).collect();
    let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
    let table = asset("generic_table", name).linked("container", &["sys"]).linked("columns", &columns);
    [table].into_iter().chain(columns.iter().map(|column| asset("generic_column", column))).collect()
}

pub fn tables(names: &[&str]) -> Vec<Value> {
    names.iter().flat_map(|name| table(name, &[])).collect()
}

pub fn job(name: &str, inputs: &[&str], outputs: &[&str]) -> Value {
    asset("Process", name).linked("inputs", inputs).linked("outputs", outputs)
}

/// One field of each item.
pub fn each(items: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    items.as_array().unwrap_or_else(|| panic!("{items} is not a list")).iter().map(|item| text(&item[field])).collect()
}

pub fn sorted(mut items: Vec<String>) -> Vec<String> {
    items.sort();
    items
}

/// A payload's mistakes, each as `CODE field.path: message`.
pub fn mistakes(payload: &Value) -> Vec<String> {
    let told = |error: &Value| {
        let path: Vec<&str> = error["field"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        format!("{} {}: {}", error["code"].as_str().unwrap(), path.join("."), error["message"].as_str().unwrap())
    };
    payload["userErrors"].as_array().unwrap().iter().map(told).collect()
}

/// A reply's first error, as `CODE: message`.
pub fn failure(reply: &Value) -> String {
    let error = &reply["errors"][0];
    format!(
        "{}: {}",
        error["extensions"]["code"].as_str().unwrap_or("none"),
        error["message"].as_str().unwrap_or("none")
    )
}

/// Writes a value as a GraphQL literal. A text that starts with `#` is an enum value.
pub fn literal(value: &Value) -> String {
    match value {
        Value::Object(fields) => format!("{{{}}}", arguments(fields)),
        Value::Array(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        Value::String(text) if text.starts_with('#') => text[1..].to_owned(),
        other => other.to_string(),
    }
}

fn arguments(fields: &serde_json::Map<String, Value>) -> String {
    fields.iter().map(|(name, value)| format!("{name}: {}", literal(value))).collect::<Vec<_>>().join(", ")
}

pub fn call(field: &str, given: &Value, selection: &str) -> String {
    let given = given.as_object().filter(|given| !given.is_empty());
    format!("{field}{} {{ {selection} }}", given.map_or_else(String::new, |given| format!("({})", arguments(given))))
}

pub trait Catalog {
    fn client(&self) -> &Client;

    #[track_caller]
    fn query(&self, field: &str, given: Value, selection: &str) -> Value {
        self.client().ask(&format!("{{ {} }}", call(field, &given, selection)), json!({}))
    }

    /// Its payload, mistakes and all.
    #[track_caller]
    fn attempt(&self, mutation: &str, given: Value, selection: &str) -> Value {
        self.client()
            .ask(&format!("mutation {{ {} }}", call(mutation, &given, &format!("{selection} {ERRORS}"))), json!({}))
    }

    #[track_caller]
    fn mutate(&self, mutation: &str, given: Value, selection: &str) -> Value {
        let payload = self.attempt(mutation, given, selection);
        assert_eq!(mistakes(&payload), [""; 0], "{mutation}");
        payload
    }

    #[track_caller]
    fn refused(&self, mutation: &str, given: Value) -> Vec<String> {
        mistakes(&self.attempt(mutation, given, ""))
    }

    #[track_caller]
    fn try_upsert(&self, source: Option<&str>, entities: impl IntoIterator<Item = Value>) -> Value {
        let mutation = format!(
            "mutation ($entities: [EntityInput!]!, $source: String) {{
               entitiesUpsert(entities: $entities, source: $source) {{ results {{ id outcome }} {ERRORS} }} }}"
        );
        self.client().ask(&mutation, json!({ "entities": Value::from_iter(entities), "source": source }))
    }

    /// The results, each with `id` and `outcome`.
    #[track_caller]
    fn upsert_as(&self, source: Option<&str>, entities: impl IntoIterator<Item = Value>) -> Value {
        let mut payload = self.try_upsert(source, entities);
        assert_eq!(mistakes(&payload), [""; 0]);
        payload["results"].take()
    }

    /// As the source `crawl`.
    #[track_caller]
    fn upsert(&self, entities: impl IntoIterator<Item = Value>) -> Value {
        self.upsert_as(Some("crawl"), entities)
    }

    #[track_caller]
    fn define(&self, types: Value) {
        self.mutate("typesCreate", json!({ "types": types }), "");
    }

    #[track_caller]
    fn read(&self, qualified_name: &str, selection: &str) -> Value {
        self.query("entity", named(qualified_name), selection)
    }

    #[track_caller]
    fn id(&self, qualified_name: &str) -> Value {
        let id = self.read(qualified_name, "id")["id"].take();
        assert!(id.is_string(), "there is no {qualified_name}");
        id
    }

    /// As a person.
    #[track_caller]
    fn edit(&self, qualified_name: &str, change: Value) {
        self.mutate("entityUpdate", json!({ "entity": named(qualified_name), "change": change }), "");
    }

    /// Returns the id, by which alone it can still be found.
    #[track_caller]
    fn delete(&self, qualified_name: &str) -> Value {
        let id = self.id(qualified_name);
        self.mutate("entitiesDelete", json!({ "entities": [{ "id": id }] }), "");
        id
    }

    #[track_caller]
    fn restore(&self, id: &Value) {
        self.mutate("entitiesRestore", json!({ "entities": [{ "id": id }] }), "");
    }

    /// The qualified names of the hits, best first.
    #[track_caller]
    fn hits(&self, given: Value) -> Vec<String> {
        each(&self.query("search", given, "nodes { qualifiedName }")["nodes"], "qualifiedName")
    }

    #[track_caller]
    fn find(&self, text: &str) -> Vec<String> {
        self.hits(json!({ "text": text }))
    }
}

impl Catalog for Client {
    fn client(&self) -> &Client {
        self
    }
}

pub fn run_in_sqlite(file: &std::path::Path, script: &str) {
    let mut python = std::process::Command::new("python3");
    python.args(["-c", "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])"]);
    assert!(python.arg(file).arg(script).status().unwrap().success());
}
