use super::*;

on_both_databases!(each_kind_of_damage_to_the_rows_is_found);

const OPEN: i64 = i64::MAX;

fn found(server: &Server, list: &str) -> String {
    let output = server.run_local(&["check", "--json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.success(), report["clean"] == true);
    report["catalogs"][0][list].to_string()
}

fn each_kind_of_damage_to_the_rows_is_found(database: Database) {
    let mut server = start_with_lineage(database);
    server.edit("raw", json!({ "description": "Edited" }));
    assert_eq!(server.find("edited"), ["raw"]);
    server.stop();
    assert_eq!(server.assert_clean()["notes"], json!([]));
    let hidden = |table: &str, which: &str| {
        [format!("UPDATE {table} SET tenant = 9 WHERE {which}"), format!("UPDATE {table} SET tenant = 1")]
    };
    let replaced = |old, new| format!("UPDATE entity SET attributes = replace(attributes, '{old}', '{new}')");
    let shifted = |by| format!("UPDATE entity SET ended = ended + {by} WHERE ended < {OPEN}");
    let cases = [
        (hidden("log", "pos = 2"), "problems", "the log lacks 1 of its records"),
        ([shifted(1), shifted(-1)], "problems", "in the table entity, versions overlap"),
        (hidden("name", "entity = 1"), "problems", "are not found by their own names: 1, such as sys"),
        (hidden("entity", "key = 1"), "problems", "are not there, but have links, tags or aspects: 1, such as key 1"),
        (hidden("tag", "true"), "problems", "hold other tags than their history says: 3"),
        (
            hidden("link", "to_entity = 1 OR from_entity = 1"),
            "staleFiles",
            "have other links or tags in the saved graph: 3",
        ),
        (
            [replaced("Edited", "Forged"), replaced("Forged", "Edited")],
            "staleFiles",
            "are wrong in the search index: 1, such as raw",
        ),
    ];
    for ([damage, repair], list, expected) in cases {
        server.run_sql(&damage);
        let told = found(&server, list);
        assert!(told.contains(expected), "{damage}: {told}");
        server.run_sql(&repair);
    }
    server.assert_clean();
}

#[test]
fn the_demo_is_clean_after_merges_deletes_and_purges_and_beside_its_server() {
    let mut server = start_demo(Database::Sqlite);
    let tagged = server.hits(json!({ "filter": { "classifications": ["PII"], "types": ["generic_column"] } }));
    crate::merging::merge(&server, &tagged[0], &tagged[1]);
    server.delete(&tagged[2]);
    server.mutate("entitiesPurge", json!({ "entities": [{ "id": server.delete(&tagged[3]) }] }), "");
    server.assert_clean();
    server.stop();
    let printed = String::from_utf8(server.run_local(&["check"]).stdout).unwrap();
    assert!(printed.starts_with("default/default: clean; ") && printed.lines().count() == 1, "{printed}");
}

#[test]
fn a_file_that_cannot_be_opened_is_told_as_damaged() {
    let mut server = start_with_lineage(Database::Sqlite);
    server.stop();
    let file = server.folder().join("gazetteer.db");
    let whole = std::fs::read(&file).unwrap();
    for broken in [&whole[..whole.len() / 2], &whole[100..]] {
        std::fs::write(&file, broken).unwrap();
        let output = server.run_local(&["check"]);
        assert!(!output.status.success() && String::from_utf8(output.stdout).unwrap().contains("restore a backup"));
    }
    assert!(complaint(server.run_local(&["serve", "--listen", "127.0.0.1:0"])).contains("restore a backup"));
}
