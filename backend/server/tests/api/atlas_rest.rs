//! Atlas's REST API: its recorded replies, its real clients, and where it meets the rest of the catalog.

use std::process::Command;

use crate::atlas::*;
use crate::support::*;

on_both_databases!(recordings_of_atlas_are_matched);

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn run(server: &Server, command: &mut Command) {
    let output = command
        .current_dir(ROOT)
        .env("GAZETTEER_URL", &server.url)
        .env("GAZETTEER_PASSWORD", PASSWORD)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}

fn recordings_of_atlas_are_matched(database: Database) {
    let Some(tool) = shared("tools/atlas-conformance") else { return };
    let server = start(database);
    run(
        &server,
        Command::new("python3").arg(tool).args(["--url", &server.url, "--allow", "docs/atlas-differences.txt"]),
    );
}

#[test]
#[ignore = "needs the clients of `make test-clients`"]
fn the_official_python_client_and_pyapacheatlas_run_their_journeys() {
    let server = start(Database::Sqlite);
    for journey in ["peers/atlas_client_journey.py", "peers/pyapacheatlas_journey.py"] {
        run(&server, Command::new("scripts/with-python").args(["--clients", "python", journey]));
    }
}

#[test]
fn only_the_status_is_open_and_a_viewer_changes_nothing() {
    let server = start(Database::Sqlite);
    server.create(json!([hive_db("hr")]));
    assert_eq!(server.anonymous().rest("GET admin/status", Value::Null)["Status"], "ACTIVE");
    assert_eq!(server.anonymous().try_rest("GET v2/types/typedefs", Value::Null).0, 401);
    assert_eq!(server.as_user("admin", "not the password").try_rest("GET admin/version", Value::Null).0, 401);

    server.mutate("userCreate", json!({ "name": "vera", "password": PASSWORD, "roles": ["viewer"] }), "");
    let viewer = server.as_user("vera", PASSWORD);
    let guid = viewer.whole("hive_db", "hr@main")["guid"].as_str().unwrap().to_owned();
    for (request, body) in [
        ("POST v2/entity".to_owned(), json!({ "entity": hive_db("other") })),
        (format!("DELETE v2/entity/guid/{guid}"), Value::Null),
        (format!("POST v2/entity/guid/{guid}/labels"), json!(["a"])),
        ("POST v2/glossary".into(), json!({ "name": "g" })),
        ("POST v2/types/typedefs".into(), json!({ "classificationDefs": [{ "name": "T" }] })),
        ("POST v2/notification/topic/ATLAS_HOOK".into(), upsert_message([hive_db("other")])),
        ("PUT admin/purge".into(), json!([guid])),
    ] {
        let (status, reply) = viewer.try_rest(&request, body);
        assert_eq!((status, &reply["errorCode"]), (403, &json!("ATLAS-403-00-001")), "{request}");
    }
    let from_another_site = server.post_to("/api/atlas/v2/entity").header("origin", "https://other.example");
    assert_eq!(from_another_site.json(&json!({ "entity": hive_db("other") })).send().unwrap().status(), 403);
    assert_eq!(server.inventory(), ["hive_db hr@main"]);
}

#[test]
fn zeros_are_shown_and_never_stored() {
    let server = start(Database::Sqlite);
    server.create([hive_db("hr")].into_iter().chain(hive_table("hr.staff", &["pay"])).collect());
    let read = server.whole("hive_table", "hr.staff@main");
    assert_eq!(read["attributes"]["retention"], 0);
    let version = server.read("hr.staff@main", "version");
    assert_eq!(server.rest("POST v2/entity", json!({ "entity": read })).get("mutatedEntities"), None);
    assert_eq!(server.read("hr.staff@main", "version"), version);
}

#[test]
fn a_client_is_told_when_peoples_work_outweighs_it() {
    let server = start(Database::Sqlite);
    server.rest("POST v2/types/typedefs", json!({ "classificationDefs": [{ "name": "Secret" }] }));
    server.create(json!([hive_db("hr")]));
    server.mutate(
        "entitiesClassify",
        json!({ "entities": [named("hr@main")], "classifications": [{ "type": "Secret" }] }),
        "",
    );
    let path = "v2/entity/uniqueAttribute/type/hive_db/classification/Secret?attr:qualifiedName=hr@main";
    assert_eq!(server.try_rest(&format!("DELETE {path}"), Value::Null).0, 409);
    assert_eq!(each(&server.whole("hive_db", "hr@main")["classifications"], "typeName"), ["Secret"]);
}

#[test]
fn a_glossary_sheet_is_read_as_people_save_it() {
    let server = start(Database::Sqlite);
    let send = |text: String| {
        let file = reqwest::blocking::multipart::Part::text(text).file_name("Terms.CSV");
        let form = reqwest::blocking::multipart::Form::new().part("file", file);
        server.post_to("/api/atlas/v2/glossary/import").multipart(form).send().unwrap().json::<Value>().unwrap()
    };
    for (glossary, top, separator) in [("a", "", ","), ("b", "\u{feff}", ";"), ("c", "Our terms\r\n\r\n", "\t")] {
        let rows =
            format!("{top}GlossaryName,TermName,ShortDescription\n{glossary},运单,一次运输\n\n{glossary},,no name\n");
        let reply = send(rows.replace(',', separator));
        assert_eq!(each(&reply["successImportInfoList"], "childObjectName"), ["运单"], "{reply}");
        assert_eq!(each(&reply["failedImportInfoList"], "remarks"), ["it needs a GlossaryName and a TermName"]);
        assert_eq!(server.read(&format!("运单@{glossary}"), "description")["description"], "一次运输");
    }
    send("Notes,LongDescription,TermName,GlossaryName\nunread,一次退款,退款,a".into());
    assert_eq!(server.read("退款@a", "description")["description"], "一次退款");
    assert_eq!(send("GlossaryName,TermName\na,运单".into())["errorCode"], "ATLAS-409-00-011");
}

#[test]
fn what_was_read_can_be_written_back_though_a_part_of_it_is_deleted() {
    let server = start(Database::Sqlite);
    server.create([hive_db("hr")].into_iter().chain(hive_table("hr.staff", &["id", "pay"])).collect());
    server.create(hive_table("hr.staff", &["id"]).into());
    let mut read =
        server.rest("GET v2/entity/uniqueAttribute/type/hive_table?attr:qualifiedName=hr.staff@main", Value::Null);
    read["entity"]["attributes"]["comment"] = "员工".into();
    assert_eq!(each(&server.rest("POST v2/entity", read)["mutatedEntities"]["UPDATE"], "displayText"), ["staff"]);
    assert!(server.inventory().contains(&"hive_column hr.staff.pay@main†".to_owned()));
}

fn with_boxes() -> Server {
    let server = start(Database::Sqlite);
    let attributes = [("size", "int"), ("sealed", "boolean"), ("packed", "date"), ("note", "string")]
        .map(|(name, type_name)| json!({ "name": name, "typeName": type_name, "isOptional": true }));
    server.rest("POST v2/types/typedefs", json!({ "classificationDefs": [{ "name": "Fragile" }],
   "entityDefs": [{ "name": "box", "superTypes": ["DataSet"], "attributeDefs": attributes }, { "name": "item", "superTypes": ["DataSet"] }],
   "relationshipDefs": [{ "name": "holds", "relationshipCategory": "COMPOSITION", "endDef1": { "type": "box", "name": "items", "cardinality": "SET", "isContainer": true }, "endDef2": { "type": "item", "name": "box" } }] }));
    let mut full =
        thing("box", "full").with("size", 2.9).with("packed", 1_700_000_000_000_i64).with("note", json!(["a"]));
    (full["customAttributes"], full["classifications"]) = (json!({ "shelf": "7" }), json!([{ "typeName": "Fragile" }]));
    server.create(json!([
        full,
        thing("box", "empty").with("packed", ""),
        thing("item", "cup").with("box", json!({ "guid": "-full" }))
    ]));
    server
}

#[test]
fn values_are_coerced_and_a_composition_refers_to_its_children() {
    let read = with_boxes().rest("GET v2/entity/uniqueAttribute/type/box?attr:qualifiedName=full", Value::Null);
    assert_eq!(each(&read["referredEntities"].as_object().unwrap().values().cloned().collect(), "typeName"), ["item"]);
    assert_eq!(
        (&read["entity"]["attributes"]["size"], &read["entity"]["attributes"]["note"]),
        (&json!(2), &json!("[\"a\"]"))
    );
}

#[test]
fn searches_take_and_give_what_atlas_does() {
    let server = with_boxes();
    let selected =
        server.rest("GET v2/search/dsl?query=box select name, size, sealed, packed orderby name", Value::Null);
    assert_eq!(
        selected["attributes"]["values"],
        json!([["empty", 0, false, 0], ["full", 2, false, 1_700_000_000_000_i64]])
    );
    let names = |reply: Value| sorted(each(&reply["entities"], "displayText"));
    assert_eq!(names(server.rest("GET v2/search/dsl?typeName=box&classification=Fragile", Value::Null)), ["full"]);
    assert_eq!(names(server.rest("GET v2/search/basic?query=cup OR empty", Value::Null)), ["cup", "empty"]);
    let filter = json!({ "attributeName": "__customAttributes", "operator": "contains", "attributeValue": "shelf=7" });
    let found = server
        .rest("POST v2/search/basic", json!({ "typeName": "box", "entityFilters": filter, "attributes": ["__state"] }));
    assert_eq!(found["entities"][0]["attributes"]["__state"], "ACTIVE");
    assert_eq!(names(found), ["full"]);
}

#[test]
fn the_copy_of_a_deleted_sources_tag_is_removed_by_itself() {
    let server = start(Database::Sqlite);
    server.rest("POST v2/types/typedefs", json!({ "classificationDefs": [{ "name": "Secret" }] }));
    let tables = ["hr.a", "hr.b", "hr.c"].map(|name| hive_table(name, &[])).concat();
    server.create(
        [hive_db("hr"), hive_process("ab", "hr.a", "hr.b"), hive_process("ac", "hr.a", "hr.c")]
            .into_iter()
            .chain(tables)
            .collect(),
    );
    let [a, b] = ["hr.a@main", "hr.b@main"].map(|name| server.id(name).as_str().unwrap().to_owned());
    server.rest(&format!("POST v2/entity/guid/{a}/classifications"), json!([{ "typeName": "Secret" }]));
    server.rest(&format!("DELETE v2/entity/guid/{a}"), Value::Null);
    server.rest(&format!("DELETE v2/entity/guid/{b}/classification/Secret?associatedEntityGuid={a}"), Value::Null);
    assert_eq!(
        ["hr.b@main", "hr.c@main"].map(|name| server.whole("hive_table", name)["classifications"].is_array()),
        [false, true]
    );
}

#[test]
fn a_sheet_of_business_metadata_takes_its_good_rows() {
    let server = with_boxes();
    let options = json!({ "applicableEntityTypes": "[\"box\"]" });
    let weights = json!({ "name": "weights", "typeName": "array<int>", "cardinality": "LIST", "isOptional": true, "options": options });
    server.rest(
        "POST v2/types/typedefs",
        json!({ "businessMetadataDefs": [{ "name": "Freight", "attributeDefs": [weights] }] }),
    );
    let rows = "TypeName,Value,Attribute,New value\nbox,full,Freight.weights,1|2\nbox,lost,Freight.weights,3\n";
    let form = reqwest::blocking::multipart::Form::new()
        .part("file", reqwest::blocking::multipart::Part::text(rows).file_name("b.csv"));
    let reply: Value =
        server.post_to("/api/atlas/v2/entity/businessmetadata/import").multipart(form).send().unwrap().json().unwrap();
    assert_eq!(each(&reply["failedImportInfoList"], "rowNumber"), ["3"]);
    assert_eq!(server.whole("box", "full")["businessAttributes"], json!({ "Freight": { "weights": [1, 2] } }));
}

#[test]
fn lineage_on_demand_shows_so_many_links_of_each_entity() {
    let server = Server::start(BINARY, Database::Sqlite, &["--atlas-lineage-on-demand"]);
    let names = ["hr.a", "hr.b", "hr.c", "hr.d", "hr.e", "hr.f"];
    let fan = names[1..5].iter().map(|name| hive_process(&format!("fill {name}"), "hr.a", name));
    let others = [hive_db("hr"), hive_process("last", "hr.b", "hr.f")];
    server.create(names.iter().flat_map(|name| hive_table(name, &[])).chain(fan).chain(others).collect());
    let [a, b] =
        ["hr.a@main", "hr.b@main"].map(|name| server.whole("hive_table", name)["guid"].as_str().unwrap().to_owned());
    let ask = |bounds: Value| server.rest(&format!("POST v2/lineage/{a}"), json!({ &a: bounds }));

    let usual = ask(json!({}));
    assert_eq!(usual["relations"].as_array().unwrap().len(), 8);
    let cut = &usual["relationsOnDemand"][&a];
    assert_eq!(
        (&cut["hasMoreOutputs"], &cut["outputRelationsCount"], &cut["hasMoreInputs"]),
        (&json!(true), &json!(3), &json!(false))
    );
    assert_eq!(usual["lineageOnDemandPayload"][&a]["depth"], 3);

    let wide = ask(json!({ "direction": "OUTPUT", "depth": 1, "outputRelationsLimit": 9 }));
    assert_eq!(wide["relations"].as_array().unwrap().len(), 8);
    assert_eq!(Vec::from_iter(wide["relationsOnDemand"].as_object().unwrap().keys()), [&b]);
}

#[test]
fn audits_are_not_aged_and_a_caller_who_asks_for_it_is_told() {
    let server = start(Database::Sqlite);
    assert_eq!(server.try_rest("POST admin/audits/ageout?useAuditConfig=true", json!({})).0, 204);
    assert_eq!(server.try_rest("POST admin/audits/ageout", json!({ "auditAgingEnabled": true })).0, 400);
}

#[test]
fn properties_that_atlas_would_refuse_can_be_written_back_but_not_changed() {
    let server = start(Database::Sqlite);
    server.create(json!([hive_db("hr")]));
    let change = json!({ "properties": { "owner email": "a", "note": "x".repeat(600) } });
    let update = "mutation ($change: EntityChange!) {
        entityUpdate(entity: { qualifiedName: \"hr@main\" }, change: $change) { userErrors { message } } }";
    server.change(update, json!({ "change": change }));
    server.mutate("entitiesLabelsAdd", json!({ "entities": [named("hr@main")], "labels": ["a b"] }), "");
    let mut entity = server.whole("hive_db", "hr@main");
    assert_eq!(entity["customAttributes"]["owner email"], "a");
    assert_eq!(server.rest("POST v2/entity", json!({ "entity": entity }))["mutatedEntities"], Value::Null);
    entity["customAttributes"]["owner email"] = "b".into();
    let (status, reply) = server.try_rest("POST v2/entity", json!({ "entity": entity }));
    assert_eq!((status, &reply["errorCode"]), (400, &json!("ATLAS-400-00-08D")));
}
