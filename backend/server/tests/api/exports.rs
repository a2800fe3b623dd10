//! Archives going out, and the options of those coming in.

use std::collections::BTreeMap;
use std::path::Path;

use crate::archives::{expected, import};
use crate::atlas::*;
use crate::governed::*;
use crate::merging::merge;
use crate::support::*;

/// Returns what it printed.
fn export(server: &Server, file: &Path, arguments: &[&str]) -> Value {
    let output = server.client_command("export").arg("--json").arg(file).args(arguments).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

/// In any order: the lists of an entity's links, and of types. Neither a link's GUID nor a type's stamps travel.
fn levelled(value: Value, name: &str, of_types: bool) -> Value {
    let is_local = |name: &str| of_types && ["guid", "createTime", "updateTime"].contains(&name);
    match value {
        Value::Object(fields) => {
            let in_any_order = name == "relationshipAttributes" || of_types;
            let field = |(name, field): (String, Value)| {
                let mut field = levelled(field, &name, of_types);
                field
                    .as_array_mut()
                    .filter(|_| in_any_order)
                    .into_iter()
                    .for_each(|list| list.sort_by_cached_key(Value::to_string));
                (name, field)
            };
            fields.into_iter().filter(|(name, _)| !is_local(name)).map(field).collect()
        }
        Value::Array(items) => items.into_iter().map(|item| levelled(item, name, of_types)).collect(),
        plain => plain,
    }
}

/// Its records and its types, by file.
fn content(file: &Path) -> BTreeMap<String, Value> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(file).unwrap()).unwrap();
    let entries = (0..zip.len()).map(|place| {
        let entry = zip.by_index(place).unwrap();
        let name = entry.name().unwrap().to_string();
        let value = serde_json::from_slice(std::io::read_to_string(entry).unwrap().as_bytes()).unwrap();
        (name.clone(), levelled(value, "", name == "atlas-typesdef.json"))
    });
    entries.filter(|(name, _)| !name.starts_with("atlas-export")).collect()
}

fn names(file: &Path) -> Vec<String> {
    sorted(
        content(file)
            .values()
            .filter_map(|record| record["entity"]["attributes"]["qualifiedName"].as_str())
            .map(str::to_owned)
            .collect(),
    )
}

fn difference(first: &Value, second: &Value, path: String) -> Option<String> {
    match (first, second) {
        _ if first == second => None,
        (Value::Object(a), Value::Object(b)) => {
            a.keys().chain(b.keys()).find_map(|name| difference(&first[name], &second[name], format!("{path}.{name}")))
        }
        (Value::Array(a), Value::Array(b)) => {
            (0..a.len().max(b.len())).find_map(|at| difference(&first[at], &second[at], format!("{path}.{at}")))
        }
        _ => Some(format!("{path}: {first} and then {second}")),
    }
}

#[test]
fn each_export_imported_and_exported_again_is_the_same() {
    let Some(folder) = shared("data/atlas") else { return };
    let mut differences = Vec::new();
    for (archive, counts) in expected(&std::fs::read_to_string(folder.join("README.md")).unwrap()) {
        let servers = [start(Database::Sqlite), start(Database::Sqlite)];
        let mut file = folder.join("exports").join(&archive);
        let [first, second] = servers.each_ref().map(|server| {
            let (succeeded, report) = import(server, &file, &[]);
            assert!(succeeded, "{archive}: {report}");
            file = server.folder().join("export.zip");
            assert_eq!(export(server, &file, &[])["entities"], counts.types.values().sum::<u64>(), "{archive}");
            Value::from_iter(content(&file))
        });
        differences.extend(difference(&first, &second, archive));
    }
    assert_eq!(differences, [""; 0]);
}

fn warehouse() -> Server {
    let server = start(Database::Sqlite);
    let tables = ["hr.staff", "hr.top", "hr.apart"].map(|name| hive_table(name, &["pay"])).concat();
    server.create(
        [hive_db("hr"), hive_db("other"), hive_process("load", "hr.staff", "hr.top")]
            .into_iter()
            .chain(tables)
            .collect(),
    );
    server
}

#[test]
fn a_part_is_exported_with_its_lineage_or_only_if_it_changed() {
    let server = warehouse();
    let file = server.folder().join("part.zip");
    let exported = |arguments: &[&str]| (export(&server, &file, arguments), names(&file)).1;
    assert_eq!(exported(&["hr.top@main"]), ["hr.staff@main", "hr.top@main", "hr@main", "load@main"]);
    assert_eq!(exported(&["hr.top@main", "--skip-lineage"]), ["hr.top@main", "hr@main"]);
    assert_eq!(
        exported(&["hr.top@main", "--fetch", "full"]),
        ["hr.apart@main", "hr.staff@main", "hr.top@main", "hr@main", "load@main"]
    );

    let marker = export(&server, &file, &[])["changeMarker"].to_string();
    assert_eq!(exported(&["--since", &marker]), [""; 0]);
    server.edit("hr.apart.pay@main", json!({ "description": "薪资" }));
    server.delete("other@main");
    assert_eq!(exported(&["--since", &marker]), ["hr.apart@main", "other@main"]);

    let request = json!({ "itemsToExport": [id_of("hive_db", "o.+@main")], "options": { "matchType": "matches" } });
    std::fs::write(&file, server.post_to("/api/atlas/admin/export").json(&request).send().unwrap().bytes().unwrap())
        .unwrap();
    assert_eq!(names(&file), ["other@main"]);
}

#[test]
fn an_import_is_transformed_as_its_options_say() {
    let source = warehouse();
    let file = source.folder().join("top.zip");
    export(&source, &file, &["hr.top@main", "--skip-lineage"]);

    let server = start(Database::Sqlite);
    let transforms = json!({ "Referenceable": { "qualifiedName": ["replace~@main~@copy"] }, "hive_db": { "*": ["addClassification~Copied"] } });
    assert!(import(&server, &file, &["--atlas-option", &format!("transforms={transforms}")]).0);
    assert_eq!(
        server.inventory(),
        [
            "hive_column hr.top.pay@copy",
            "hive_db hr@copy",
            "hive_storagedesc hr.top@copy_storage",
            "hive_table hr.top@copy"
        ]
    );
    assert_eq!(each(&server.whole("hive_db", "hr@copy")["classifications"], "typeName"), ["Copied"]);
    let (succeeded, report) = import(&server, &file, &["--atlas-option", "transfroms=1"]);
    assert!(!succeeded && report.to_string().contains("transfroms"), "{report}");

    let server = start(Database::Sqlite);
    let transformers =
        json!([{ "conditions": { "hive_db.name": "EQUALS: hr" }, "action": { "hive_db.name": "SET: people" } }]);
    let request = json!({ "options": { "transformers": transformers.to_string() } });
    let form =
        reqwest::blocking::multipart::Form::new().text("request", request.to_string()).file("data", &file).unwrap();
    let reply: Value = server.post_to("/api/atlas/admin/import").multipart(form).send().unwrap().json().unwrap();
    assert_eq!(
        (&reply["operationStatus"], reply["processedEntities"].as_array().map(Vec::len)),
        (&json!("SUCCESS"), Some(4))
    );
    assert_eq!(
        server.inventory(),
        [
            "hive_column people.top.pay@main",
            "hive_db people@main",
            "hive_storagedesc people.top@main_storage",
            "hive_table people.top@main"
        ]
    );
}

#[test]
fn a_copy_is_kept_up_to_date_by_incremental_exports() {
    let (source, copy) = (warehouse(), start(Database::Sqlite));
    let file = source.folder().join("news.zip");
    let path = format!("v2/entity/guid/{}", source.id("hr.top@main").as_str().unwrap());
    source.rest("POST v2/types/typedefs", json!({ "classificationDefs": [{ "name": "Secret" }] }));
    source.rest(&format!("POST {path}/classifications"), json!([{ "typeName": "Secret" }]));
    source.rest(&format!("POST {path}/labels"), json!(["old"]));
    let mut marker = "0".to_owned();
    let mut copied = || {
        marker = export(&source, &file, &["hr.top@main", "--since", &marker])["changeMarker"].to_string();
        assert!(import(&copy, &file, &[]).0);
        let table = copy.whole("hive_table", "hr.top@main");
        (table["classifications"].is_array(), table["labels"].clone())
    };
    assert_eq!(copied(), (true, json!(["old"])));
    assert_eq!(copied(), (true, json!(["old"])));
    source.rest(&format!("DELETE {path}/classification/Secret"), Value::Null);
    source.rest(&format!("DELETE {path}/labels"), json!(["old"]));
    assert_eq!(copied(), (false, json!([])));
    assert_eq!(copy.whole("hive_table", "hr.apart@main"), Value::Null);
}

#[test]
fn names_in_other_languages_travel() {
    let (source, copy) = (Server::start(BINARY, Database::Sqlite, &["--demo"]), start(Database::Sqlite));
    let [first, second] = ["first.zip", "second.zip"].map(|name| source.folder().join(name));
    export(&source, &first, &[]);
    assert!(import(&copy, &first, &[]).0);
    export(&copy, &second, &[]);
    let translations = |file| {
        Vec::from_iter(content(file).into_values().filter_map(|record| record["entity"].get("translations").cloned()))
    };
    assert!(!translations(&first).is_empty());
    assert_eq!(translations(&second), translations(&first));
}

fn upload(server: &Server, route: &str, archive: Vec<u8>, options: Value) -> Value {
    use reqwest::blocking::multipart::{Form, Part};
    let form =
        Form::new().text("request", json!({ "options": options }).to_string()).part("data", Part::bytes(archive));
    server.request("POST", &format!("/api/atlas/admin/{route}")).multipart(form).send().unwrap().json().unwrap()
}

#[test]
fn each_side_of_a_replication_notes_how_far_the_database_was_copied() {
    let (source, copy) = (warehouse(), start(Database::Sqlite));
    let request = json!({ "itemsToExport": [id_of("hive_db", "hr@main")], "options": { "replicatedTo": "west$copy" } });
    let archive = source.request("POST", "/api/atlas/admin/export").json(&request).send().unwrap().bytes().unwrap();
    assert_eq!(
        upload(&copy, "import", archive.into(), json!({ "replicatedFrom": "east$main" }))["operationStatus"],
        "SUCCESS"
    );

    let [sent, taken] = [(&source, "west$copy"), (&copy, "east$main")]
        .map(|(server, name)| server.rest(&format!("GET admin/server/{name}"), Value::Null));
    assert_eq!((&sent["name"], &taken["name"]), (&json!("copy"), &json!("main")));
    assert_eq!(sent["additionalInfo"], taken["additionalInfo"]);
    let markers: Value = serde_json::from_str(taken["additionalInfo"]["REPL_DETAILS"].as_str().unwrap()).unwrap();
    assert!(markers[copy.whole("hive_db", "hr@main")["guid"].as_str().unwrap()].as_i64().unwrap() > 0, "{markers}");
}

#[test]
fn a_queued_import_can_be_aborted_only_before_it_writes() {
    let (source, copy) = (start(Database::Sqlite), start(Database::Sqlite));
    source.create((0..3_000).map(|number| thing("DataSet", &format!("set {number}"))).collect());
    let archive = source.request("POST", "/api/atlas/admin/export").json(&json!({})).send().unwrap().bytes().unwrap();
    let queue = || upload(&copy, "async/import", archive.to_vec(), json!({}))["importId"].as_str().unwrap().to_owned();
    let ending = |id: &str| {
        let status = || copy.rest(&format!("GET admin/async/import/status/{id}"), Value::Null);
        eventually(|| Some(status()).filter(|status| status["status"] == "SUCCESSFUL" || !status["failure"].is_null()))
            ["status"]
            .take()
    };
    let abort = |id: &str| copy.try_rest(&format!("DELETE admin/async/import/{id}"), Value::Null).0;

    let first = queue();
    assert_eq!((abort(&first), ending(&first), copy.inventory().len()), (204, json!("ABORTED"), 0));
    let second = queue();
    assert_eq!((ending(&second), abort(&second), copy.inventory().len()), (json!("SUCCESSFUL"), 400, 3_000));
    assert_eq!(each(&copy.rest("GET admin/async/import/status", Value::Null)["list"], "importId"), [first, second]);
}

#[test]
fn an_archive_invents_no_value_for_what_is_not_set() {
    let server = warehouse();
    let fields = json!([{ "name": "low", "typeName": "int", "isOptional": true }, { "name": "high", "typeName": "int", "isOptional": true }]);
    let range = json!([{ "name": "range", "typeName": "span", "isOptional": true }]);
    let types = json!({
        "structDefs": [{ "name": "span", "attributeDefs": fields }],
        "entityDefs": [{ "name": "gauge", "superTypes": ["DataSet"], "attributeDefs": range }],
    });
    server.rest("POST v2/types/typedefs", types);
    server.upsert([asset("gauge", "dial").with("range", json!({ "low": 0 }))]);

    server.edit("dial", json!({ "properties": { "unit": "bar" } }));

    let file = server.folder().join("all.zip");
    export(&server, &file, &[]);
    let values = || ["hr.top@main", "dial"].map(|name| server.read(name, "version"));
    let before = values();
    let (succeeded, report) = import(&server, &file, &[]);
    assert!(succeeded && report["updated"] == 0, "{report}");
    assert_eq!(values(), before);
}

#[test]
fn a_copy_follows_what_is_taken_away_and_keeps_aliases() {
    let (server, copy) = (start_with_system(Database::Sqlite), start(Database::Sqlite));
    let mut crew = asset("generic_team", "crew");
    crew["aliases"] = json!(["ann"]);
    server.upsert([vec![crew], table("orders", &["id"]), table("twin", &["id"]), table("late", &["id"])].concat());
    merge(&server, "twin", "orders");
    let words = server.glossary("Words");
    let [_, gone, _] = ["Kept", "Gone", "Moved"].map(|name| server.term(&words, name, json!({})));
    ["Kept@Words", "Gone@Words", "Moved@Words"].into_iter().for_each(|term| server.assign(term, &["orders"]));
    let owned = json!({ "entities": [named("orders")], "owners": [named("crew")] });
    server.mutate("entitiesOwnersAdd", owned.clone(), "");

    let file = server.folder().join("news.zip");
    let follow = |arguments: &[&str]| {
        let marker = export(&server, &file, arguments)["changeMarker"].to_string();
        let shown = |client: &Client| {
            let entities = ["orders", "orders.id", "crew", "Gone@Words"];
            entities.map(|name| client.read(name, "id status aliases owners { name } terms { name }"))
        };
        for _ in 0..2 {
            let (succeeded, report) = import(&copy, &file, &[]);
            assert!(succeeded, "{report}");
            assert_eq!(shown(&copy), shown(&server));
        }
        marker
    };
    let marker = follow(&[]);
    server.mutate("entitiesOwnersRemove", owned, "");
    server.mutate(
        "entitiesTermsUnassign",
        json!({ "entities": [named("orders")], "terms": [named("Moved@Words")] }),
        "",
    );
    server.mutate("termDelete", json!({ "id": gone, "confirm": true }), "");
    merge(&server, "late", "orders");
    follow(&["--since", &marker]);
    assert_eq!(copy.find("late"), [""; 0]);
    assert_eq!(
        copy.read("orders", "owners { name } terms { name }"),
        json!({ "owners": [], "terms": [{ "name": "Kept" }] })
    );
}

#[test]
fn a_link_that_had_ended_stays_so_when_a_copy_restores_either_end() {
    for (deleted, is_incremental) in [("old", false), ("old", true), ("load", false), ("load", true)] {
        let (server, copy) = (start_with_system(Database::Sqlite), start(Database::Sqlite));
        server.upsert([tables(&["old", "new"]), vec![job("load", &["old", "new"], &[])]].concat());
        let file = server.folder().join("news.zip");
        let follow = |arguments: &[&str]| {
            let marker = export(&server, &file, arguments)["changeMarker"].to_string();
            let (succeeded, report) = import(&copy, &file, &[]);
            assert!(succeeded, "{report}");
            marker
        };
        let marker = is_incremental.then(|| follow(&[]));
        server.upsert([job("load", &["new"], &[])]);
        let id = server.delete(deleted);
        follow(&Vec::from_iter(marker.iter().flat_map(|marker| ["--since", marker.as_str()])));

        copy.restore(&id);
        let inputs = &copy.whole("Process", "load")["attributes"]["inputs"];
        assert_eq!(each(inputs, "guid"), [server.id("new").as_str().unwrap()], "{deleted} {is_incremental}");
    }
}

#[test]
fn what_a_copy_has_done_itself_neither_stops_an_import_nor_loses_a_link() {
    let team = |name: &str, aliases: &[&str]| {
        let mut team = asset("generic_team", name);
        team["aliases"] = json!(aliases);
        team
    };
    for removed in ["day", "night"] {
        let (server, copy) = (start_with_system(Database::Sqlite), start(Database::Sqlite));
        server.upsert([team("day", &["ann"]), team("night", &[])]);
        copy.upsert([team("local", &["ann"])]);
        let owners = |names: &[&str]| json!({ "entities": [named("sys")], "owners": all_named(names) });
        server.mutate("entitiesOwnersAdd", owners(&["day", "night"]), "");
        let file = server.folder().join("news.zip");
        let marker = export(&server, &file, &[])["changeMarker"].to_string();
        let (succeeded, report) = import(&copy, &file, &[]);
        assert!(succeeded && report["warnings"].to_string().contains("another entity has the alias"), "{report}");

        merge(&copy, "night", "day");
        server.mutate("entitiesOwnersRemove", owners(&[removed]), "");
        export(&server, &file, &["--since", &marker]);
        assert!(import(&copy, &file, &[]).0);
        assert_eq!(copy.read("sys", "owners { name }")["owners"].as_array().unwrap().len(), 1, "{removed}");
    }
}
