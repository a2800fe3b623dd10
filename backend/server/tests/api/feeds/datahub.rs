use super::*;
use crate::governed::*;

on_both_databases!(
    the_recorded_requests_of_the_sink_are_taken_from_a_pipeline,
    aspects_add_up_and_a_removed_table_returns_with_peoples_work
);

#[test]
fn each_real_file_gives_its_counts_and_twice_changes_nothing() {
    let Some(folder) = shared("data/datahub") else { return };
    let expected = read_json(&folder.join("expected-counts.json"));
    // A table and its dbt twin are one, so the edges between the two are none. A union is one column, though each
    // of its types has a path.
    let merged = json!({
        "dbt-pagila.json": { "datasets": 17, "table_edges": 14, "column_edges": 63 },
        "hive-metastore.json": { "columns": 29 },
    });
    for (name, expected) in expected.as_object().unwrap().iter().filter(|(name, _)| !name.ends_with(".yml")) {
        let server = start(Database::Sqlite);
        import(&server, &folder.join(name), &[]);
        let is_whole = |one: &&Value| one["incomplete"] == false;
        let whole = |types: &[&str]| {
            types
                .iter()
                .map(|type_name| all(&server, type_name, "incomplete").iter().filter(is_whole).count())
                .sum::<usize>()
        };
        let data_sets = ["generic_table", "generic_topic", "generic_file"];
        let names = BTreeSet::from_iter(
            data_sets
                .iter()
                .flat_map(|type_name| each(&all(&server, type_name, "qualifiedName").into(), "qualifiedName")),
        );
        let found = json!({
            "datasets": whole(&data_sets),
            "columns": whole(&["generic_column"]),
            "table_edges": edges(&server, "generic_transformation", "inputs").iter().filter(|(_, output)| names.contains(output)).count(),
            "column_edges": edges(&server, "generic_column_job", "inputs").len(),
            "jobs": whole(&["generic_job"]),
            "job_io": ends(&server, "generic_job", ["inputs", "outputs"]).concat().concat().len(),
        });
        let wanted = |key: &String| (key.clone(), merged[name].get(key).unwrap_or(&expected[key]).clone());
        assert_eq!(found, Value::from_iter(found.as_object().unwrap().keys().map(wanted)), "{name}");
        assert_eq!(changes(&import(&server, &folder.join(name), &[])), [0; 3], "{name}");
    }
}

#[test]
fn the_real_glossary_gives_its_counts() {
    let Some(file) = shared("data/datahub/business_glossary.yml") else { return };
    let server = start(Database::Sqlite);
    import(&server, &file, &[]);
    let terms = all(&server, "AtlasGlossaryTerm", "incomplete");
    let relations = ends(&server, "AtlasGlossaryTerm", ["isA", "seeAlso"]);
    let related = [0, 1].map(|end| relations.iter().map(|ends| ends[end].len()).sum::<usize>());
    assert_eq!(
        (
            count(&server, "AtlasGlossaryCategory"),
            terms.iter().filter(|term| term["incomplete"] == false).count(),
            related
        ),
        // Four terms are contained and one is related, and each of those shows at both ends.
        (6, 15, [4, 2 * 5])
    );
    assert_eq!(
        server.query("entity", json!({ "alias": "urn:li:glossaryTerm:Housing.Colors.Red" }), "qualifiedName")["qualifiedName"],
        "Red@DataHub"
    );
    assert_eq!(changes(&import(&server, &file, &[])), [0; 3]);
}

fn the_recorded_requests_of_the_sink_are_taken_from_a_pipeline(database: Database) {
    let Some(file) = shared("data/datahub/rest-requests.jsonl") else { return };
    let server = start(database);
    server.mutate("userCreate", json!({ "name": "pipe", "password": PASSWORD, "roles": ["ingest"] }), "");
    let (pipeline, mut deletes) = (server.as_user("pipe", PASSWORD), 0);
    for line in std::fs::read_to_string(file).unwrap().lines() {
        let request: Value = line.parse().unwrap();
        let is_a_delete = request["scenario"].as_str().unwrap().contains("delete");
        if is_a_delete {
            let table = server.read("hive.sales.orders", "labels owners { name } attributes { json }");
            assert!(["pii", "ann", "a/b"].iter().all(|patched| table.to_string().contains(patched)), "{table}");
            assert!(sources(&server, "hive.sales.orders").contains(&"hive://prod1.ods.raw(orders),v1".into()));
            deletes += 1;
        }
        let path = format!("/datahub{}", request["path"].as_str().unwrap());
        let reply = pipeline.request(request["method"].as_str().unwrap(), &path).json(&request["body"]).send().unwrap();
        assert_eq!(reply.status(), 200, "{path}: {}", reply.text().unwrap());
        assert!(!is_a_delete || !is_live(&server, "hive.sales.orders"));
    }
    assert_eq!(deletes, 2);
}

fn aspects_add_up_and_a_removed_table_returns_with_peoples_work(database: Database) {
    let (server, table) = (start_with_tags(database, &["PII", "Gold"]), urn("mysql", "shop.订单"));
    let edit = json!({ "fieldPath": "to.city", "description": "Where", "globalTags": { "tags": [{ "tag": "urn:li:tag:pii" }] },
        "glossaryTerms": { "terms": [{ "urn": "urn:li:glossaryTerm:a1" }] } });
    propose(&server, &table, "editableSchemaMetadata", json!({ "editableSchemaFieldInfo": [edit] }));
    let fields = ["[version=2.0].[type=struct].to", "[version=2.0].[type=struct].to.[type=string].city"]
        .map(|path| json!({ "fieldPath": path, "description": "raw" }));
    propose(&server, &table, "schemaMetadata", json!({ "fields": fields }));
    propose(&server, &table, "institutionalMemory", json!({ "elements": [] }));
    propose(&server, "urn:li:glossaryTerm:a1", "glossaryTermInfo", json!({ "name": "City" }));
    assert_eq!(
        server.read("mysql.shop.订单.to.city", "description related(name: \"meanings\") { nodes { qualifiedName } }"),
        json!({ "description": "Where", "related": { "nodes": [{ "qualifiedName": "City@DataHub" }] } })
    );
    assert_eq!(server.holders("PII"), ["mysql.shop.订单.to.city"]);
    let by_urn = || server.query("entity", json!({ "alias": table }), "id foreignAspects { name json }");
    let before = by_urn();
    assert_eq!(before["foreignAspects"], json!([{ "name": "institutionalMemory", "json": "{\"elements\":[]}" }]));

    server.tag("mysql.shop.订单", "Gold");
    propose(&server, &table, "status", json!({ "removed": true }));
    assert_eq!(by_urn(), Value::Null);
    propose(&server, &table, "status", json!({ "removed": false }));
    assert_eq!((by_urn(), server.holders("Gold")), (before, vec!["mysql.shop.订单".into()]));
    propose(&server, &table, "editableSchemaMetadata", json!({}));
    assert_eq!(server.holders("PII"), [""; 0]);
}

#[test]
fn a_columns_own_tag_and_its_lineage_outlast_a_removal() {
    let (server, [from, to]) =
        (start_with_tags(Database::Sqlite, &["PII"]), ["s.a", "s.b"].map(|name| urn("mysql", name)));
    let [source, target] = [&from, &to].map(|table| format!("urn:li:schemaField:({table},mail)"));
    propose(&server, &source, "globalTags", json!({ "tags": [{ "tag": "urn:li:tag:pii" }] }));
    let lineage = json!({ "upstreams": [{ "dataset": from }], "fineGrainedLineages": [{ "upstreams": [source], "downstreams": [target] }] });
    propose(&server, &to, "upstreamLineage", lineage);
    propose(&server, &from, "status", json!({ "removed": true }));
    propose(&server, &to, "datasetProperties", json!({ "description": "Meanwhile" }));
    propose(&server, &from, "status", json!({ "removed": false }));
    assert_eq!(
        (server.holders("PII"), count(&server, "generic_foreign_record")),
        (vec!["mysql.s.a.mail".into(), "mysql.s.b.mail".into()], 0)
    );
}

#[test]
fn a_check_goes_with_its_assertion() {
    let (server, table) = (start(Database::Sqlite), urn("mysql", "s.a"));
    propose(&server, &table, "status", json!({ "removed": false }));
    let failure = json!({ "timestampMillis": 1, "asserteeUrn": table, "result": { "type": "FAILURE" } });
    for (aspect, value, is_failing) in
        [("assertionRunEvent", failure, true), ("status", json!({ "removed": true }), false)]
    {
        propose(&server, "urn:li:assertion:one", aspect, value);
        assert_eq!(server.read("mysql.s.a", "isFailing")["isFailing"], is_failing);
    }
}
