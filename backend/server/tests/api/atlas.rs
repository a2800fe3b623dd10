//! Short ways to speak to the catalog as Atlas's clients and hooks do.

use crate::support::*;

pub trait Atlas {
    /// `request` is a method and a path under `/api/atlas`.
    fn try_rest(&self, request: &str, body: Value) -> (u16, Value);

    #[track_caller]
    fn rest(&self, request: &str, body: Value) -> Value {
        let (status, reply) = self.try_rest(request, body);
        assert!(status < 300, "{request}: {reply}");
        reply
    }

    /// Null if there is none.
    fn whole(&self, type_name: &str, name: &str) -> Value {
        let name = String::from_iter(name.bytes().map(|byte| format!("%{byte:02x}")));
        self.try_rest(&format!("GET v2/entity/uniqueAttribute/type/{type_name}?attr:qualifiedName={name}"), Value::Null)
            .1["entity"]
            .take()
    }

    #[track_caller]
    fn create(&self, entities: Value) {
        self.rest("POST v2/entity/bulk", json!({ "entities": entities }));
    }

    #[track_caller]
    fn notify(&self, messages: impl IntoIterator<Item = Value>) {
        self.rest("POST v2/notification/topic/ATLAS_HOOK", messages.into_iter().collect());
    }

    /// Each as its type and qualified name, with `?` for a shell and `†` if it is deleted.
    fn inventory(&self) -> Vec<String> {
        let found = self.rest("POST v2/search/basic", json!({ "typeName": "_ALL_ENTITY_TYPES", "limit": 10_000 }));
        let line = |header: &Value| {
            let name = header["attributes"]["qualifiedName"].as_str().or(header["displayText"].as_str()).unwrap();
            let mark = if header["status"] == "DELETED" {
                "†"
            } else if header["isIncomplete"] == true {
                "?"
            } else {
                ""
            };
            format!("{} {name}{mark}", header["typeName"].as_str().unwrap())
        };
        sorted(found["entities"].as_array().into_iter().flatten().map(line).collect())
    }
}

impl Atlas for Client {
    fn try_rest(&self, request: &str, body: Value) -> (u16, Value) {
        let (method, path) = request.split_once(' ').unwrap();
        let request = self.request(method, &format!("/api/atlas/{path}"));
        let reply = if body.is_null() { request } else { request.json(&body) }.send().unwrap();
        (reply.status().as_u16(), reply.json().unwrap_or_default())
    }
}

pub fn id_of(type_name: &str, name: &str) -> Value {
    json!({ "typeName": type_name, "uniqueAttributes": { "qualifiedName": name } })
}

/// Its name is the last step before the `@`.
pub fn thing(type_name: &str, qualified_name: &str) -> Value {
    let name = qualified_name.split('@').next().unwrap().rsplit('.').next();
    json!({ "typeName": type_name, "guid": format!("-{qualified_name}"), "attributes": { "qualifiedName": qualified_name, "name": name } })
}

pub fn hive_db(name: &str) -> Value {
    thing("hive_db", &format!("{name}@main")).with("clusterName", "main")
}

/// The table `db.name`, its storage and its columns.
pub fn hive_table(name: &str, columns: &[&str]) -> Vec<Value> {
    let id = |entity: &Value| json!({ "guid": entity["guid"] });
    let table = thing("hive_table", &format!("{name}@main"))
        .with("db", id_of("hive_db", &format!("{}@main", name.split('.').next().unwrap())));
    let storage =
        thing("hive_storagedesc", &format!("{name}@main_storage")).with("compressed", false).with("table", id(&table));
    let column = |column: &&str| {
        thing("hive_column", &format!("{name}.{column}@main")).with("type", "int").with("table", id(&table))
    };
    let columns = Vec::from_iter(columns.iter().map(column));
    [table.with("sd", id(&storage)).with("columns", Value::from_iter(columns.iter().map(id))), storage]
        .into_iter()
        .chain(columns)
        .collect()
}

pub fn hive_process(name: &str, input: &str, output: &str) -> Value {
    let mut process = thing("hive_process", &format!("{name}@main"));
    for attribute in ["userName", "operationType", "queryText", "queryPlan", "queryId"] {
        process = process.with(attribute, "");
    }
    let end = |table: &str| json!([id_of("hive_table", &format!("{table}@main"))]);
    process.with("startTime", 1).with("endTime", 1).with("inputs", end(input)).with("outputs", end(output))
}

pub fn upsert_message(entities: impl IntoIterator<Item = Value>) -> Value {
    json!({ "type": "ENTITY_CREATE_V2", "user": "hive", "entities": { "entities": Value::from_iter(entities) } })
}
