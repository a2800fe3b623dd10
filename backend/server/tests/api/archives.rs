use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::support::*;

on_both_databases!(
    each_valid_export_imports_with_its_counts_and_stays,
    an_import_keeps_ids_authors_times_and_glossaries,
    invalid_exports_are_refused_by_name,
    the_direct_layout_and_repacked_archives_read_the_same,
    a_bad_entity_is_reported_with_its_place,
    a_bad_link_between_batches_is_found_before_anything_is_written,
    a_dropped_table_and_its_namesake_stay_apart,
);

/// Whether it succeeded, and its report.
pub fn import(server: &Server, file: &Path, flags: &[&str]) -> (bool, Value) {
    let output = server.client_command("import").arg("--json").args(flags).arg(file).output().unwrap();
    let report = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    (output.status.success(), report)
}

#[derive(Debug, Default, PartialEq)]
pub struct Counts {
    pub types: BTreeMap<String, u64>,
    deleted: u64,
    classifications: BTreeMap<String, u64>,
}

/// The valid archives in the table of `data/atlas/README.md`.
pub fn expected(readme: &str) -> Vec<(String, Counts)> {
    let counted = |list: &str| {
        list.split(',')
            .filter_map(|item| item.trim().rsplit_once(' '))
            .map(|(name, count)| (name.to_owned(), count.parse().unwrap()))
            .collect()
    };
    let rows = readme.lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
    let valid = rows.filter(|cells| cells.len() > 7 && cells[1].ends_with(".zip") && !cells[7].contains("invalid"));
    let counts = |cells: Vec<&str>| {
        let (total, types) = cells[3].split_once(':').unwrap();
        let deleted = total.split_once('(').map_or(0, |(_, rest)| rest.split(' ').next().unwrap().parse().unwrap());
        (cells[1].to_owned(), Counts { types: counted(types), deleted, classifications: counted(cells[4]) })
    };
    valid.map(counts).collect()
}

fn stored(server: &Server) -> Counts {
    let types = server.query("types", json!({ "category": "#ENTITY" }), "nodes { name }");
    let filter = json!({ "types": each(&types["nodes"], "name"), "includeDeleted": true });
    let mut counts = Counts::default();
    let mut after = Value::Null;
    loop {
        let selection = "nodes { typeName status classifications { typeName direct } } pageInfo { endCursor }";
        let page = server.query("search", json!({ "filter": filter, "first": 1000, "after": after }), selection);
        for entity in page["nodes"].as_array().unwrap() {
            *counts.types.entry(entity["typeName"].as_str().unwrap().into()).or_default() += 1;
            counts.deleted += u64::from(entity["status"] == "DELETED");
            let direct = entity["classifications"].as_array().unwrap().iter().filter(|tag| tag["direct"] == true);
            for tag in each(&direct.cloned().collect(), "typeName") {
                *counts.classifications.entry(tag).or_default() += 1;
            }
        }
        after = page["pageInfo"]["endCursor"].clone();
        if after.is_null() {
            return counts;
        }
    }
}

fn each_valid_export_imports_with_its_counts_and_stays(database: Database) {
    let Some(folder) = shared("data/atlas") else { return };
    let archives = expected(&std::fs::read_to_string(folder.join("README.md")).unwrap());
    assert_eq!(archives.len(), 16);
    for (name, mut counts) in archives {
        let mut server = start(database.another());
        let (file, total) = (folder.join("exports").join(&name), counts.types.values().sum::<u64>());
        // Its 115 views each select all 84 columns of a table, and it states no column lineage.
        counts.types.extend(name.starts_with("DefaultDB-3").then(|| ("generic_sql_column_job".into(), 115 * 84)));
        let (_, report) = import(&server, &file, &[]);
        assert_eq!((&report["stage"], &report["created"]), (&json!("DONE"), &json!(total)), "{report:#}");
        server.kill();
        server.start_again();
        assert_eq!(stored(&server), counts, "{name}");

        let (_, again) = import(&server, &file, &[]);
        assert_eq!((&again["unchanged"], &again["typesChanged"]), (&json!(total), &json!([])), "{again:#}");
        let newest = server.query("search", json!({ "first": 1000 }), "nodes { name version }")["nodes"].take();
        assert!(
            name.starts_with("Default") || each(&newest, "version").iter().all(|version| version == "1"),
            "{name}: {newest}"
        );

        server.kill();
        std::fs::remove_dir_all(server.folder().join("index")).unwrap();
        server.start_again();
        let found = server.query("search", json!({ "text": newest[0]["name"] }), "nodes { name }");
        assert_eq!(found["nodes"][0]["name"], newest[0]["name"], "{name}");
    }
}

fn an_import_keeps_ids_authors_times_and_glossaries(database: Database) {
    let Some(exports) = shared("data/atlas/exports") else { return };
    let server = start(database);
    assert!(import(&server, &exports.join("stocks-2.zip"), &["--dry-run"]).0);
    assert_eq!(stored(&server), Counts::default());
    assert!(import(&server, &exports.join("stocks-2.zip"), &[]).0);
    assert_eq!(
        server.read("stocks@cl1", "id createdBy createdAt children { totalCount }"),
        json!({ "id": "4e13b36b-9c54-4616-9001-1058221165d0", "createdBy": "anonymous", "createdAt": "2018-01-17T22:04:10.145+00:00", "children": { "totalCount": 1 } })
    );
    assert!(import(&server, &exports.join("stocks-glossary.zip"), &[]).0);
    let glossaries =
        server.query("entities", json!({ "type": "AtlasGlossary" }), "nodes { children(role: TERM) { totalCount } }");
    assert_eq!(glossaries, json!({ "nodes": [{ "children": { "totalCount": 3 } }] }));
}

fn invalid_exports_are_refused_by_name(database: Database) {
    let Some(exports) = shared("data/atlas/exports") else { return };
    let server = start(database);
    let whole = std::fs::read(exports.join("stocks.zip")).unwrap();
    let cut = server.folder().join("剪短.zip");
    std::fs::write(&cut, &whole[..whole.len() / 2]).unwrap();
    for (file, why) in [
        (exports.join("empty.zip"), "empty.zip: the archive is empty"),
        (exports.join("empty-1.zip"), "empty-1.zip: the archive is empty"),
        (
            exports.join("dept-employee-test-utils.zip"),
            "dept-employee-test-utils.zip: 3 of its entities cannot be taken",
        ),
        (cut, "剪短.zip: it is not a ZIP archive, or is cut short"),
    ] {
        let (succeeded, report) = import(&server, &file, &[]);
        assert!(!succeeded && report["failure"]["message"].as_str().unwrap().starts_with(why), "{report:#}");
    }
    assert_eq!(stored(&server), Counts::default());
    assert_eq!(server.query("type", json!({ "name": "Department" }), "name"), Value::Null);
}

fn pack(server: &Server, entries: &[(String, String)]) -> PathBuf {
    let path = server.folder().join("made.zip");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
    for (name, content) in entries {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    path
}

fn guid(number: u32) -> String {
    format!("00000000-0000-0000-0000-{number:012}")
}

fn record(number: u32, type_name: &str, more: Value) -> Value {
    let mut attributes = json!({ "qualifiedName": format!("e{number}"), "name": format!("运单{number}") });
    attributes.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json!({ "entity": { "typeName": type_name, "guid": guid(number), "attributes": attributes } })
}

fn the_direct_layout_and_repacked_archives_read_the_same(database: Database) {
    let server = start(database);
    // The job comes a batch before the table that it reads.
    let mut records =
        vec![record(0, "Process", json!({ "inputs": [{ "guid": guid(1500), "typeName": "hive_table" }] }))];
    records.extend((1..=1500).map(|number| record(number, "hive_table", json!({}))));
    let direct = pack(&server, &[("entities.json".into(), Value::from(records.clone()).to_string())]);
    assert_eq!(import(&server, &direct, &[]).1["created"], 1501);
    assert_eq!(
        each(&server.read("e0", "related(name: \"inputs\") { nodes { name } }")["related"]["nodes"], "name"),
        ["运单1500"]
    );

    let order = Value::from_iter((0..=1500).map(guid));
    let mut entries = vec![("Export/ATLAS-EXPORT-ORDER.JSON".to_owned(), format!("\u{feff}{order:#}\r\n"))];
    entries.extend(
        records
            .iter()
            .zip(0..)
            .map(|(record, number)| (format!("Export/{}.json", guid(number)), format!("\u{feff}{record}"))),
    );
    assert_eq!(import(&server, &pack(&server, &entries), &[]).1["unchanged"], 1501);
}

fn a_bad_entity_is_reported_with_its_place(database: Database) {
    let server = start(database);
    let records = json!([record(1, "hive_table", json!({})), record(2, "hive_table", json!({ "retention": "long" }))]);
    let file = pack(&server, &[("entities.json".into(), records.to_string())]);
    let (succeeded, report) = import(&server, &file, &[]);
    assert!(!succeeded);
    assert_eq!(each(&report["problems"], "place"), ["entities.json, record 2, hive_table \"e2\""]);
    assert_eq!(server.read("e1", "id"), Value::Null);
    let (succeeded, report) = import(&server, &file, &["--skip-invalid"]);
    assert_eq!((succeeded, &report["created"], &report["invalid"]), (true, &json!(1), &json!(1)));
}

fn a_bad_link_between_batches_is_found_before_anything_is_written(database: Database) {
    let server = start(database);
    let mut records = vec![record(0, "hive_db", json!({ "clusterName": "c" }))];
    records.extend((1..=1100).map(|number| record(number, "hive_table", json!({}))));
    records.push(record(
        2000,
        "Process",
        json!({ "inputs": [{ "guid": guid(0) }], "outputs": [{ "guid": guid(9999) }] }),
    ));
    let (succeeded, report) =
        import(&server, &pack(&server, &[("entities.json".into(), Value::from(records).to_string())]), &[]);
    assert_eq!(
        (succeeded, each(&report["problems"], "message")),
        (false, vec!["inputs cannot lead to an entity of the type hive_db".into()])
    );
    assert_eq!(each(&report["warnings"], "count"), ["1"]);
    assert_eq!(stored(&server), Counts::default());
}

fn a_dropped_table_and_its_namesake_stay_apart(database: Database) {
    let server = start(database);
    let table = |number: u32, status: &str| {
        let mut table =
            record(number, "hive_table", json!({ "qualifiedName": "t", "comment": format!("number {number}") }));
        table["entity"]["status"] = status.into();
        table
    };
    for records in
        [json!([table(1, "ACTIVE")]), json!([table(2, "ACTIVE")]), json!([table(2, "ACTIVE"), table(1, "DELETED")])]
    {
        assert!(import(&server, &pack(&server, &[("entities.json".into(), records.to_string())]), &[]).0);
        if server.read("t", "version")["version"] == 1 {
            server.edit("t", json!({ "attributes": { "displayName": "Mine" } }));
        }
    }
    assert_eq!(
        server.read("t", "id description displayName"),
        json!({ "id": guid(2), "description": "number 2", "displayName": "Mine" })
    );
    assert_eq!(server.query("entity", json!({ "id": guid(1) }), "status")["status"], "DELETED");
}
