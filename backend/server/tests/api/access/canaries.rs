//! Plants words that a limited user must never be shown, and reads everything by every door.

use std::collections::{BTreeSet, HashMap};
use std::io::Read;

use base64::prelude::*;

use super::roles::{filled, rest, rows};
use super::*;
use crate::governed::*;

on_both_databases!(no_door_shows_a_canary, f18_a_hidden_table_appears_nowhere);

/// Each is a word of its own, so that a search for it would find it.
const CANARIES: [&str; 13] = [
    "cnrytable",
    "cnrytext",
    "cnrycolumn",
    "cnryjob",
    "cnrylabel",
    "cnrysource",
    "cnrydropped",
    "cnrysql",
    "cnryformer",
    "cnrynote",
    "cnrymeaning",
    "7355608",
    "cnrylone",
];
const ELSEWHERE: &str = "cnryother";

/// cnrysource -> shift -> cnrytable -> report, where all have the term Work, and the two are hidden.
fn plant(database: Database) -> (Server, Client, HashMap<&'static str, String>) {
    let server = start_with_tags(database, &["PII", "Gold", "Secret"]);
    server.define(json!([{ "name": "Notes", "category": "#BUSINESS_METADATA", "attributes": [{ "name": "text", "typeName": "string" }] }]));
    let reader = user(&server, "reader", &["viewer"]);
    server.upsert(
        [
            table("shift", &["day", "cnrylone"]),
            table("cnrytable", &["cnrycolumn"]),
            tables(&["cnrysource", "report", "cnrydropped", "view"]),
        ]
        .concat(),
    );
    server.upsert([
        job("cnryjob_in", &["cnrysource"], &["shift"]),
        job("cnryjob_pay", &["shift"], &["cnrytable"]),
        job("cnryjob_out", &["cnrytable"], &["report"]),
        job("cnryjob_drop", &["cnrytable"], &["cnrydropped"]),
        job("copy", &["shift"], &["view"]),
        job("cnryjob_column", &["shift.day"], &["cnrytable.cnrycolumn"]),
    ]);
    for client in [&*server, &reader] {
        for name in ["sys", "shift", "cnrytable", "report"] {
            client.mutate("entityFollow", json!({ "id": server.id(name) }), "");
            client.mutate("entityViewRecord", json!({ "id": server.id(name) }), "");
        }
    }
    server.edit("cnrytable", json!({ "description": "shift pay cnrytext" }));
    server.edit("report", json!({ "attributes": { "definition": "select 1 from cnrytable" } }));
    server.mutate("entitiesLabelsAdd", json!({ "entities": [named("cnrytable")], "labels": ["cnrylabel"] }), "");
    server.delete("shift.cnrylone");
    reader.ask("{ unseenNoticeCount }", json!({}));
    for text in ["cnryformer", "cnrysql"] {
        let aspects = json!([{ "type": "Notes", "values": { "text": "cnrynote" } }]);
        server.edit("view", json!({ "attributes": { "definition": format!("select '{text}'") }, "description": "cnrymeaning", "aspects": aspects }));
    }

    let glossary =
        server.mutate("glossaryCreate", json!({ "name": "Words" }), "glossary { id }")["glossary"]["id"].take();
    let category = server.mutate("categoryCreate", json!({ "glossary": glossary, "name": "Shelf" }), "category { id }")
        ["category"]["id"]
        .take();
    server.mutate("termCreate", json!({ "glossary": glossary, "name": "Work" }), "");
    server.mutate(
        "entitiesTermsAssign",
        json!({ "entities": (["shift", "cnrytable", "cnrysource"].map(named)), "terms": [named("Work@Words")] }),
        "",
    );
    server.tag("cnrysource", "PII");
    server.tag_with("cnrysource", json!({ "type": "Secret", "propagate": false }));
    server.tag("cnrytable", "Secret");
    let block = json!({ "link": { "from": named("cnryjob_out"), "to": named("report") }, "classification": { "source": named("cnrytable"), "type": "Secret" } });
    server.mutate("classificationBlock", block, "");
    server.delete("cnrydropped");
    let lone = server.query(
        "search",
        json!({ "text": "cnrylone", "filter": { "includeDeleted": true } }),
        "nodes { id }",
    )["nodes"][0]["id"]
        .take();
    hide(&server, json!({ "containers": [{ "id": lone }] }));
    hide(&server, json!({ "classifications": ["Secret"] }));
    mask(&server, &["$code", "$description", "Notes.text"], json!({ "containers": [named("view")] }));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("shop.db");
    run_in_sqlite(&file, "create table sale (amount integer); insert into sale values (7355608), (7355609);");
    let crawl =
        server.client_command("import").arg(format!("sqlite://{}", file.display())).arg("--profile").output().unwrap();
    assert!(crawl.status.success(), "{crawl:?}");
    mask(&server, &["$statistics"], json!({}));

    server.mutate("catalogCreate", json!({ "name": "second" }), "");
    server
        .in_catalog("second")
        .upsert([asset("DataSet", "shift").with("description", ELSEWHERE), asset("DataSet", ELSEWHERE)]);
    let link =
        server.read("cnrytable", "related(name: \"inputToProcesses\") { edges { link { id } } }")["related"]["edges"]
            [0]["link"]["id"]
            .take();
    let things = [
        ("glossary", glossary),
        ("category", category),
        ("term", server.id("Work@Words")),
        ("link", link),
        ("type", "PII".into()),
        ("n", "new".into()),
    ];
    (server, reader, things.map(|(kind, id)| (kind, id.as_str().unwrap().to_owned())).into())
}

/// Writes selections of all that a type has, from the schema itself, so that a new field is read too.
struct Schema(HashMap<String, Value>);

impl Schema {
    fn read(client: &Client) -> Self {
        let kind = "{ kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name } } } } } }";
        let types = client.query(
            "__schema",
            json!({}),
            &format!("types {{ name fields {{ name type {kind} args {{ defaultValue type {{ kind }} }} }} }}"),
        );
        Self(
            types["types"]
                .as_array()
                .unwrap()
                .iter()
                .map(|found| (found["name"].as_str().unwrap().to_owned(), found["fields"].clone()))
                .collect(),
        )
    }

    /// For each field that needs no argument, its name and its type's.
    fn fields(&self, type_name: &str) -> Vec<(&str, &str)> {
        let is_required =
            |argument: &Value| argument["type"]["kind"] == "NON_NULL" && argument["defaultValue"].is_null();
        let fields = self.0[type_name].as_array().into_iter().flatten();
        fields
            .filter(|field| type_name == "Query" || !field["args"].as_array().unwrap().iter().any(is_required))
            .map(|field| {
                let inner = std::iter::successors(Some(&field["type"]), |outer| {
                    Some(&outer["ofType"]).filter(|inner| !inner.is_null())
                })
                .last()
                .unwrap();
                (field["name"].as_str().unwrap(), inner["name"].as_str().unwrap())
            })
            .collect()
    }

    /// An entity that is reached gives only its own values, since each is also read in full by itself.
    fn selection(&self, type_name: &str, outer: &[&str]) -> String {
        if self.0[type_name].is_null() {
            return String::new();
        }
        let field = |(name, inner): (&str, &str)| {
            let is_leaf = self.0[inner].is_null() && inner != "AttributeValue";
            let is_entered = !self.0[inner].is_null()
                && !["before", "after", "type"].contains(&name)
                && outer.len() < 4
                && (outer.is_empty() || (type_name != "Entity" && !outer.contains(&type_name)));
            (is_leaf || is_entered)
                .then(|| format!("{name} {}", self.selection(inner, &[outer, &[type_name]].concat())))
        };
        format!("{{ __typename {} }}", Vec::from_iter(self.fields(type_name).into_iter().filter_map(field)).join(" "))
    }
}

/// With files decoded and archives unpacked.
fn text_of(bytes: &[u8]) -> String {
    let mut text = String::from_utf8_lossy(bytes).into_owned();
    if let Ok(mut archive) = zip::ZipArchive::new(std::io::Cursor::new(bytes)) {
        (0..archive.len()).for_each(|place| _ = archive.by_index(place).unwrap().read_to_string(&mut text).unwrap());
    }
    let files = text
        .split("\"base64\":\"")
        .skip(1)
        .map(|rest| text_of(&BASE64_STANDARD.decode(rest.split('"').next().unwrap()).unwrap()));
    String::from_iter(files) + &text
}

/// Each answer, with what was asked.
fn read_everything(
    client: &Client,
    name: &str,
    all: &[(String, String)],
    things: &HashMap<&str, String>,
) -> Vec<(String, String)> {
    let (schema, mut answers) = (Schema::read(client), Vec::new());
    let mut asked = BTreeSet::new();
    let graphql = |query: &str| {
        let reply = client.send(&format!("{{ {query} }}"), json!({}));
        assert!(
            !["INVALID_REQUEST", "LIMIT", "UNAVAILABLE"].iter().any(|code| failure(&reply).starts_with(code)),
            "{}: {}",
            gazetteer_model::excerpt(query),
            failure(&reply)
        );
        reply.to_string().into_bytes()
    };
    let past = gazetteer_model::value::rfc3339(gazetteer_model::now() - 1);
    let first = client.query("changes", json!({ "first": 1 }), "nodes { time }")["nodes"][0]["time"].take();
    let more = [
        "entities(type: \"DataSet\", includeDeleted: true)",
        "search(text: \"shift\")",
        "search(text: \"Work\")",
        "search(filter: { includeDeleted: true }, sort: { attribute: \"definition\" })",
        "search(filter: { terms: [\"$term\"] })",
        "search(text: \"in:cnrytabl\")",
        "suggestions(text: \"c\")",
        "query(text: \"generic_table select name, definition, description, Notes.text, inputToProcesses.name\")",
        "query(text: \"generic_table groupby(definition)\")",
        "query(text: \"Asset select max(description), min(name)\")",
        "nameMatches(rule: { pattern: \"*\" })",
        "history(first: 1000)",
        "history(filter: { entity: \"$table\" })",
        "lineage(id: \"$table\", depth: 9, includeDeleted: true, includeProcesses: false)",
        "lineage(id: \"$table\", level: COLUMN)",
        "sqlLineage(text: \"select * from shift\")",
        "sqlImpact(scripts: [{ path: \"a.sql\", text: \"drop table shift\" }])",
    ]
    .map(str::to_owned)
    .into_iter()
    .chain([format!("entity(id: \"$table\", asOf: \"{past}\")"), format!("diff(from: {first})")]);
    let reads = rows().filter(|row| {
        row.who != "admin" && (["query", "tool", "GET"].contains(&row.door) || (row.who == "see" && row.door == "POST"))
    });
    let reads =
        Vec::from_iter(reads.map(|row| (row.door, row.operation.to_owned())).chain(more.map(|query| ("query", query))));
    for ((id, qualified_name), (door, operation)) in
        all.iter().flat_map(|one| reads.iter().map(move |read| (one, read)))
    {
        let operation = filled(operation, |kind| match kind {
            "table" => id.clone(),
            // To name a hidden entity is to know its name already.
            "key" => format!("attr:qualifiedName={}", qualified_name.replace("cnry", "")),
            other => things[other].clone(),
        });
        if !asked.insert((door, operation.clone())) {
            continue;
        }
        let answer = match (*door, operation.split_once(' ')) {
            ("query", _) => {
                let field = operation.split('(').next().unwrap();
                let (_, result) = schema.fields("Query").into_iter().find(|(name, _)| *name == field).unwrap();
                graphql(&format!("{operation} {}", schema.selection(result, &[])))
            }
            ("tool", Some((name, arguments))) => tool(client, name, arguments.parse().unwrap()).bytes().unwrap().into(),
            (method, _) => rest(client, method, &operation).bytes().unwrap().into(),
        };
        answers.push((operation, text_of(&answer)));
    }
    let mut add = |what: &str, answer: Vec<u8>| answers.push((what.into(), text_of(&answer)));
    add(
        "before and after",
        graphql(
            "history(first: 8, filter: { types: [\"generic_table\"], kinds: [UPDATED] }) { nodes { before { name code description } after { name code description } } }",
        ),
    );
    add("the typed schema", crate::apps::typed(client, "{ generic_table(includeDeleted: true) { name definition description columns { name } inputToProcesses { name } } }").to_string().into());
    add("a whole export", rest(client, "POST", "/admin/export {}").bytes().unwrap().into());
    let start =
        client.query("changes", json!({ "first": 0 }), "pageInfo { endCursor }")["pageInfo"]["endCursor"].take();
    let count =
        client.query("changes", json!({ "first": 1000 }), "nodes { cursor }")["nodes"].as_array().unwrap().len();
    let mut socket = subscribe(
        client,
        &session(client, name),
        &format!("changes(after: {start}) {}", schema.selection("Change", &[])),
    )
    .unwrap();
    add("a subscription", String::from_iter((0..count).map(|_| socket.next().to_string())).into());
    answers
}

fn no_door_shows_a_canary(database: Database) {
    let (server, reader, things) = plant(database);
    let all = server.query(
        "search",
        json!({ "first": 1000, "filter": { "includeDeleted": true } }),
        "nodes { id qualifiedName }",
    )["nodes"]
        .take();
    let all = Vec::from_iter(each(&all, "id").into_iter().zip(each(&all, "qualifiedName")));
    let words = CANARIES.map(str::to_owned);
    let shown_to = |client: &Client, name: &str, all: &[(String, String)]| {
        let answers = read_everything(client, name, all, &things);
        let found =
            |word: &String| Some((word.clone(), answers.iter().find(|(_, answer)| answer.contains(word))?.0.clone()));
        Vec::from_iter(words.iter().chain([&ELSEWHERE.to_owned()]).filter_map(found))
    };
    assert_eq!(shown_to(&reader, "reader", &all), []);
    // The same reading does find them, where it may.
    let outsider = user(&server, "outsider", &["viewer"]);
    for id in each(&server.query("policies", json!({}), "id"), "id") {
        server.mutate("policyDelete", json!({ "id": id }), "");
    }
    let few = Vec::from_iter(all.into_iter().filter(|(_, name)| name == "view" || name.ends_with("amount")));
    assert_eq!(Vec::from_iter(shown_to(&outsider, "outsider", &few).into_iter().map(|(word, _)| word)), words);
}

fn f18_a_hidden_table_appears_nowhere(database: Database) {
    let server = start_with_system(database);
    let reader = user(&server, "reader", &["viewer"]);
    server.upsert(
        [table("shift", &["day"]), table("shift_pay", &["wage"]), vec![job("payroll", &["shift"], &["shift_pay"])]]
            .concat(),
    );
    server.edit("shift_pay", json!({ "description": "What each shift earns" }));
    let glossary =
        server.mutate("glossaryCreate", json!({ "name": "Words" }), "glossary { id }")["glossary"]["id"].take();
    let term =
        server.mutate("termCreate", json!({ "glossary": glossary, "name": "Work" }), "term { id }")["term"]["id"]
            .take();
    server.mutate(
        "entitiesTermsAssign",
        json!({ "entities": (["shift", "shift_pay"].map(named)), "terms": [{ "id": term }] }),
        "",
    );
    hide(&server, json!({ "containers": [named("shift_pay")] }));

    let found = reader.query(
        "search",
        json!({ "text": "shift type:table" }),
        "totalCount nodes { name } facets(fields: [TYPE, TERM, SYSTEM]) { values { count } }",
    );
    let one = json!({ "values": [{ "count": 1 }] });
    assert_eq!(found, json!({ "totalCount": 1, "nodes": [{ "name": "shift" }], "facets": [one, one, one] }));
    let suggested =
        reader.query("suggestions", json!({ "text": "shift_" }), "hits { node { qualifiedName } }").to_string();
    assert!(suggested.contains("shift") && !suggested.contains("pay"), "{suggested}");
    assert_eq!(reader.hits(json!({ "filter": { "terms": [term] } })), ["shift"]);
    assert_eq!(
        reader.read("Work@Words", "related(name: \"assignedEntities\") { totalCount }")["related"]["totalCount"],
        1
    );
    assert_eq!(reader.read("shift", "downstreamCount")["downstreamCount"], 0);
    let lineage = reader.query(
        "lineage",
        json!({ "id": server.id("shift") }),
        "nodes { id name qualifiedName isRestricted description columns { totalCount } } edges { from }",
    );
    assert_eq!(
        [each(&lineage["nodes"], "name"), each(&lineage["nodes"], "isRestricted")],
        [["shift", "Process", "DataSet"], ["false", "true", "true"]]
    );
    let restricted = &lineage["nodes"][2];
    assert_eq!(
        [&restricted["qualifiedName"], &restricted["description"], &restricted["columns"]["totalCount"]],
        [&Value::Null, &Value::Null, &json!(0)]
    );
    assert_ne!(restricted["id"], server.id("shift_pay"));
    assert_eq!(reader.query("entity", json!({ "id": restricted["id"] }), "name"), Value::Null);
    assert_eq!(lineage["edges"].as_array().unwrap().len(), 2);
}
