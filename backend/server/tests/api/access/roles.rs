//! Tries each role against each operation of each door. `operations.txt` says who may use which.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use reqwest::blocking::multipart::{Form, Part};

use super::*;
use crate::governed::*;

const ROLES: [&str; 7] = ["anonymous", "roleless", "ingest", "viewer", "editor", "steward", "administrator"];
const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

#[derive(Clone, Copy)]
pub struct Row {
    pub who: &'static str,
    pub door: &'static str,
    pub operation: &'static str,
}

pub fn rows() -> impl Iterator<Item = Row> {
    include_str!("operations.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let [who, door, operation] = Vec::from_iter(line.splitn(3, ' '))[..] else { panic!("{line} is not a row") };
        Row { who, door, operation }
    })
}

impl Row {
    fn allows(self, role: &str) -> bool {
        let from = |least: &str| ROLES.iter().skip_while(|own| **own != least).any(|own| *own == role);
        match self.who {
            "anyone" => true,
            "user" => from("roleless"),
            "see" => from("viewer"),
            "edit" => from("editor"),
            "ingest" => role == "ingest" || from("editor"),
            "steward" => from("steward"),
            "admin" => from("administrator"),
            other => panic!("{other} names no roles"),
        }
    }

    pub fn name(self) -> &'static str {
        self.operation.split(['(', ' ']).next().unwrap()
    }
}

/// Puts a value for each `$NAME` and `@NAME`.
pub fn filled(operation: &str, mut value: impl FnMut(&str) -> String) -> String {
    let mut text = String::new();
    let mut rest = operation.replace("$named", "$by?$key").replace("$by", "uniqueAttribute/type/generic_table");
    while let Some(start) = rest.find(['$', '@']) {
        let name = String::from_iter(rest[start + 1..].chars().take_while(char::is_ascii_lowercase));
        let given = value(&name);
        text += &rest[..start];
        text += &if rest[start..].starts_with('@') { format!("{{ id: \"{given}\" }}") } else { given };
        rest = rest[start + 1 + name.len()..].to_owned();
    }
    text + &rest
}

/// Makes what one row names, so that no row depends on another.
struct Things<'a> {
    admin: &'a Client,
    row: usize,
    made: HashMap<String, String>,
}

impl Things<'_> {
    fn get(&mut self, kind: &str) -> String {
        if !self.made.contains_key(kind) {
            let made = self.make(kind, &format!("{kind}{}", self.row));
            self.made.insert(kind.into(), made.as_str().unwrap_or_else(|| panic!("no {kind} was made")).into());
        }
        self.made[kind].clone()
    }

    fn make(&mut self, kind: &str, name: &str) -> Value {
        let (admin, table) = (self.admin, format!("table{}", self.row));
        let created = |mutation: &str, field: &str, given: Value| {
            admin.mutate(mutation, given, &format!("{field} {{ id }}"))[field]["id"].take()
        };
        let by_atlas = |entity: Value| admin.upsert_as(Some("atlas"), [entity])[0]["id"].take();
        let link_at = |end: &str| {
            admin.read(&table, &format!("related(name: \"{end}\") {{ edges {{ link {{ id }} }} }}"))["related"]["edges"]
                [0]["link"]["id"]
                .take()
        };
        match kind {
            "n" => name.into(),
            "key" => {
                self.get("table");
                format!("attr:qualifiedName={table}").into()
            }
            "table" => {
                let mut new = tables(&[name]).remove(0);
                new["classifications"] = json!([{ "type": "PII" }]);
                by_atlas(new)
            }
            "served" => {
                let definition = json!({ "database": "default", "name": name, "storage": {}, "partitionKeys": [{ "name": "h", "dataType": "int" }] });
                admin.mutate("hiveTableCreate", json!({ "definition": definition }), "");
                let table = json!({ "database": "default", "name": name });
                admin.mutate("hivePartitionsAdd", json!({ "table": table, "partitions": [{ "values": ["1"] }] }), "");
                literal(&table).into()
            }
            "twin" => by_atlas(tables(&[name]).remove(0)),
            "deleted" => {
                admin.upsert(tables(&[name]));
                admin.delete(name)
            }
            "job" => {
                self.get("table");
                by_atlas(job(name, &[&table], &[]))
            }
            "link" => {
                self.get("job");
                link_at("inputToProcesses")
            }
            "meaning" => {
                let path = format!("/api/atlas/v2/glossary/terms/{}/assignedEntities", self.get("term"));
                admin.post_to(&path).json(&json!([{ "guid": self.get("table") }])).send().unwrap();
                link_at("meanings")
            }
            "team" | "domain" | "layer" => by_atlas(asset(&format!("generic_{kind}"), name)),
            "type" => {
                admin.define(json!([{ "name": name, "category": "#CLASSIFICATION" }]));
                name.into()
            }
            "rule" => created("nameRuleCreate", "nameRule", json!({ "rule": { "pattern": name, "staging": true } })),
            "glossary" => created("glossaryCreate", "glossary", json!({ "name": name })),
            "category" | "shelf" => {
                created("categoryCreate", "category", json!({ "name": name, "glossary": self.get("glossary") }))
            }
            "term" => created("termCreate", "term", json!({ "name": name, "glossary": self.get("glossary") })),
            "synonym" => {
                let other = created("termCreate", "term", json!({ "name": name, "glossary": self.get("glossary") }));
                admin.mutate("termRelate", json!({ "id": self.get("term"), "kind": "#SEE_ALSO", "other": other }), "");
                other
            }
            other => panic!("operations.txt names ${other}, which nothing makes"),
        }
    }
}

pub fn rest(client: &Client, method: &str, operation: &str) -> reqwest::blocking::Response {
    let (path, body) = operation.split_once(' ').unwrap_or((operation, ""));
    let is_atlas = path.starts_with("/v2") || path.starts_with("/admin");
    let request = client.request(method, &format!("{}{path}", if is_atlas { "/api/atlas" } else { "" }));
    match body {
        "FILE" => request.multipart(Form::new().part("data", Part::text("a,b").file_name("a.csv"))),
        _ => request.header("content-type", "application/json").body(body.to_owned()),
    }
    .send()
    .unwrap()
}

/// Whether the door turned the caller away, and what it said.
fn is_refused(client: &Client, role: &str, door: &str, operation: &str, selection: &str) -> (bool, String) {
    let by_errors = |reply: Value| {
        let told = failure(&reply);
        assert!(!told.starts_with("INVALID_REQUEST"), "{operation}: {told}");
        (told.starts_with("FORBIDDEN") || told.starts_with("UNAUTHENTICATED"), told)
    };
    match door {
        "query" | "mutation" => by_errors(client.send(&format!("{door} {{ {operation} {selection} }}"), json!({}))),
        "typed" => by_errors(crate::apps::typed(client, &format!("{{ {operation} }}"))),
        "upload" => {
            let [field, name, text] = Vec::from_iter(operation.splitn(3, ' '))[..] else {
                panic!("{operation} lacks a file")
            };
            let query = json!({ "query": format!("mutation ($file: Upload!) {{ {field}(file: $file) {{ {ERRORS} }} }}"), "variables": { "file": null } });
            let form = Form::new()
                .text("operations", query.to_string())
                .text("map", r#"{"0": ["variables.file"]}"#)
                .part("0", Part::text(text.to_owned()).file_name(name.to_owned()));
            by_errors(client.post().multipart(form).send().unwrap().json().unwrap())
        }
        "subscription" => {
            let token = if role == "anonymous" { "none".into() } else { session(client, role) };
            let start = client.as_user("admin", PASSWORD).query(
                "changes",
                json!({ "first": 0 }),
                "pageInfo { endCursor }",
            )["pageInfo"]["endCursor"]
                .take();
            let socket = subscribe(client, &token, &format!("{operation}(after: {start}) {{ cursor }}"));
            socket.map_or((true, "closed".into()), |mut socket| by_errors(socket.next()["payload"].take()))
        }
        "tool" => {
            let (name, arguments) = operation.split_once(' ').unwrap();
            let told = tool(client, name, arguments.parse().unwrap()).text().unwrap();
            (told.contains("FORBIDDEN") || told.contains("UNAUTHENTICATED"), told)
        }
        method => {
            let reply = rest(client, method, operation);
            (
                [401, 403].contains(&reply.status().as_u16()),
                format!("{} {}", reply.status(), gazetteer_model::excerpt(&reply.text().unwrap())),
            )
        }
    }
}

/// The fields of each kind of operation, each with whether it needs a selection.
fn root_fields(admin: &Client) -> BTreeMap<(String, String), bool> {
    let fields = "{ fields { name type { kind ofType { kind ofType { kind ofType { kind } } } } } }";
    let schema = admin.query(
        "__schema",
        json!({}),
        &format!("query: queryType {fields} mutation: mutationType {fields} subscription: subscriptionType {fields}"),
    );
    let of_door = |(door, root): (&String, &Value)| {
        let is_object =
            |field: &Value| ["OBJECT", "INTERFACE"].iter().any(|kind| field["type"].to_string().contains(kind));
        Vec::from_iter(
            root["fields"]
                .as_array()
                .unwrap()
                .iter()
                .map(|field| ((door.clone(), field["name"].as_str().unwrap().to_owned()), is_object(field))),
        )
    };
    schema.as_object().unwrap().iter().flat_map(of_door).collect()
}

#[test]
fn each_role_may_use_just_its_own_operations() {
    let server = start_with_tags(Database::Sqlite, &["PII", "Gold"]);
    server.define(json!([{ "name": "Notes", "category": "#BUSINESS_METADATA", "attributes": [{ "name": "text", "typeName": "string" }] }]));
    let clients = ROLES.map(|role| match role {
        "anonymous" => server.anonymous(),
        "roleless" => user(&server, role, &[]),
        _ => user(&server, role, &[role]),
    });
    let (fields, mut wrong) = (root_fields(&server), Vec::new());
    for (place, row) in rows().enumerate() {
        let mut things = Things { admin: &server, row: place, made: HashMap::new() };
        let operation = filled(row.operation, |kind| things.get(kind));
        let selection =
            if fields.get(&(row.door.into(), row.name().into())) == Some(&true) { "{ __typename }" } else { "" };
        // Those who may not go first, while there is still something to change.
        let mut tries = Vec::from_iter(ROLES.iter().zip(&clients));
        tries.sort_by_key(|(role, _)| row.allows(role));
        for (role, client) in tries {
            let (is_refused, told) = is_refused(client, role, row.door, &operation, selection);
            wrong.extend(
                (is_refused == row.allows(role)).then(|| format!("{role}: {} {}: {told}", row.door, row.operation)),
            );
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_operation_has_a_row() {
    let server = start(Database::Sqlite);
    let tools: Value = mcp(&server, "tools/list", json!({})).json().unwrap();
    let tools = each(&tools["result"]["tools"], "name").into_iter().map(|name| ("tool".to_owned(), name));
    let has_row = |(door, name): &(String, String)| {
        rows().any(|row| row.door.replace("upload", "mutation") == *door && row.name() == name)
    };
    let mut lacking =
        Vec::from_iter(root_fields(&server).into_keys().chain(tools).filter(|operation| !has_row(operation)));

    let outline = gazetteer_rest::outline() + &gazetteer_feeds::outline();
    let is_a_route = |text: &&str| {
        ["/v2", "/admin", "/api/", "/datahub/"].iter().any(|start| text.starts_with(start)) && !text.contains("private")
    };
    let routes = BTreeSet::from_iter(outline.split('"').filter(is_a_route));
    assert!(routes.len() > 70, "the router no longer names its paths: {outline}");
    // As the router chooses: a fixed step wins over a parameter.
    let route_of = |row: Row| {
        let path = filled(row.operation, |_| "x".into());
        let steps = Vec::from_iter(path.split(['?', ' ']).next().unwrap().split('/'));
        let fits = |route: &&&str| {
            route.split('/').count() == steps.len()
                && route.split('/').zip(&steps).all(|(own, step)| own == *step || own.starts_with('{'))
        };
        routes
            .iter()
            .filter(fits)
            .min_by_key(|route| Vec::from_iter(route.split('/').map(|own| own.starts_with('{'))))
            .copied()
    };
    let covered =
        BTreeSet::from_iter(rows().filter(|row| METHODS.contains(&row.door)).map(|row| (row.door, route_of(row))));
    for route in &routes {
        let refusal = rest(&server, "TRACE", &route.replace(['{', '}'], "x"));
        let methods = refusal.headers()["allow"].to_str().unwrap().split(',').filter(|method| *method != "HEAD");
        lacking.extend(
            methods
                .filter(|method| !covered.contains(&(method, Some(route))))
                .map(|method| (method.to_owned(), route.to_string())),
        );
    }
    assert!(lacking.is_empty(), "add rows to operations.txt for {lacking:#?}");
}
