//! Crawls of a folder, and profiling.

use std::io::Write;

use gazetteer_testing::Peer;

use crate::crawls::{crawl, outline, postgres_with, try_crawl, values, why};
use crate::scripts::*;
use crate::support::*;

pub fn address_of(folder: &Folder) -> String {
    format!("file://{}", folder.path("").display())
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn partition_folders_are_one_data_set_and_what_goes_is_deleted() {
    let folder = Folder::with(&[
        ("客户.CSV", "\u{feff}客户名单\r\n\r\n编号;生日\r\n1;1990/1/2\r\n"),
        ("raw/clicks/dt=2026-03-01/a.jsonl", "{\"user\":{\"id\":1}}\n{\"user\":{\"id\":2}}\n"),
        ("raw/clicks/_temporary/part-0.jsonl", "{\"half\":"),
        ("raw/rates.tsv", "code\trate\nCNY\t7.1\n"),
        ("old/notes.csv", "note\nhello\n"),
        ("README.md", "Not data"),
    ]);
    folder.write("raw/clicks/dt=2026-03-02/a.jsonl.gz", gzipped("{\"user\":{\"id\":3}}\n"));
    let outside = Folder::with(&[("pay.csv", "pay\n1\n")]);
    std::os::unix::fs::symlink(outside.path(""), folder.path("link")).unwrap();
    let (server, address) = (start(Database::Sqlite), address_of(&folder));
    assert_eq!(crawl(&server, &address)["warnings"], json!([]));
    assert_eq!(sorted(columns(&server, "db")), ["old", "raw", "客户.CSV"]);
    assert_eq!(outline(&server, "db.\"客户.CSV\""), "编号 bigint, 生日 date");
    assert_eq!(outline(&server, "db.raw.clicks"), "user struct (id bigint), dt date");
    let clicks = values(&server, "db.raw.clicks");
    assert_eq!([&clicks["rowCount"], &clicks["partitionCount"]], [3, 2]);
    assert_eq!(changes(&crawl(&server, &address)), [0, 0, 0]);

    std::fs::remove_dir_all(folder.path("old")).unwrap();
    std::fs::remove_file(folder.path("客户.CSV")).unwrap();
    crawl(&server, &address);
    assert_eq!(columns(&server, "db"), ["raw"]);
    assert_eq!(columns(&server, "db.raw").len(), 2);
    assert!(why(&try_crawl(&server, &address_of(&outside), &[])).contains("choose another name"));
    assert!(why(&try_crawl(&server, &address, &["--schema", "raw"])).contains("no schemas to choose"));
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_keeps_its_columns() {
    let folder =
        Folder::with(&[("a.csv", "城市,人口\n上海,1\n"), ("b.jsonl", "{\"id\":1}\n"), ("c.parquet", "PAR1 cut short")]);
    let (server, address) = (start(Database::Sqlite), address_of(&folder));
    crawl(&server, &address);
    folder.write("a.csv", encoding_rs::GB18030.encode("城市,面积\n上海,1\n").0);
    folder.write("b.jsonl", "{\"id\":1}\n{\"id\":");
    let warnings = crawl(&server, &address)["warnings"].to_string();
    for told in ["?encoding=GB18030", "line 2 is not a JSON object", "cannot be read as Parquet"] {
        assert!(warnings.contains(told), "{warnings}");
    }
    assert_eq!(
        [columns(&server, "db.\"a.csv\""), columns(&server, "db.\"b.jsonl\"")],
        [&["城市", "人口"][..], &["id"]]
    );
    crawl(&server, &format!("{address}?encoding=GB18030"));
    assert_eq!(columns(&server, "db.\"a.csv\""), ["城市", "面积"]);
}

#[test]
fn a_long_file_is_judged_by_its_start() {
    let text = format!("id,城市\n{}", String::from_iter((100_000..400_000).map(|id| format!("{id},上海\n"))));
    let folder = Folder::with(&[("a.csv", &text)]);
    folder.write("b.csv.gz", gzipped(&text));
    let server = start(Database::Sqlite);
    assert_eq!(crawl(&server, &address_of(&folder))["warnings"], json!([]));
    for name in ["db.\"a.csv\"", "db.\"b.csv.gz\""] {
        assert_eq!(outline(&server, name), "id bigint, 城市 string");
        let rows = values(&server, name)["rowCount"].as_i64().unwrap();
        assert!((240_000..360_000).contains(&rows), "{rows}");
    }
}

#[test]
fn a_file_is_looked_up_and_refreshed_by_itself() {
    let folder = Folder::with(&[("raw/a.csv", "id\n1\n"), ("b.csv", "id\n1\n")]);
    let server = start(Database::Sqlite);
    let source = server.mutate(
        "sourceCreate",
        json!({ "name": "db", "source": { "address": address_of(&folder) } }),
        "source { id }",
    );
    assert_eq!(crate::sources::run_now(&server, &source["source"]["id"])["tableCount"], 2);
    for (path, name, other) in [("raw/a.csv", "db.raw.\"a.csv\"", 1), ("b.csv", "db.\"b.csv\"", 2)] {
        folder.write(path, "id,note\n1,x\n");
        let id = json!({ "id": server.id(name) });
        assert_eq!(
            each(&server.query("liveTable", id.clone(), "schemaChanges { kind }")["schemaChanges"], "kind"),
            ["ADDED"]
        );
        server.mutate("tableRefresh", id, "");
        assert_eq!([columns(&server, name).len(), columns(&server, "db.\"b.csv\"").len()], [2, other]);
    }
}

const PEOPLE: &str = "create table people (age int, contact varchar(40), born date);
    insert into people values (9, 'li@example.com', '2017-01-02'), (10, 'wu@example.com', null), (10, null, null), (null, null, null);
    create view adults as select age from people where age > 17;";

fn assert_profiled(address: &str, schema: &str) {
    let server = start(Database::Sqlite);
    let figures = |column: &str| {
        let selection = "statistics { rowCount nullShare distinctCount minimum maximum looksLike }";
        server.read(&format!("{schema}.{column}"), selection)["statistics"].take()
    };
    crawl(&server, address);
    assert_eq!(figures("people.age"), Value::Null);
    let report = try_crawl(&server, address, &["--profile"]);
    assert_eq!((changes(&report), &report["warnings"]), ([0, 0, 0], &json!([])));
    assert_eq!(
        figures("people.age"),
        json!({ "rowCount": 4, "nullShare": 0.25, "distinctCount": 2, "minimum": "9", "maximum": "10", "looksLike": null })
    );
    assert_eq!(
        [&figures("people.contact")["looksLike"], &figures("people.contact")["minimum"]],
        [&json!("EMAIL"), &Value::Null]
    );
    assert_eq!([figures("people.born")["maximum"].take(), figures("adults.age")], [json!("2017-01-02"), Value::Null]);
}

#[test]
fn postgres_and_files_are_profiled_only_when_asked() {
    let folder = Folder::with(&[(
        "people/part-0.csv",
        "age,contact,born\n9,li@example.com,2017-01-02\n10,wu@example.com,\n10,,\nNULL,,\n",
    )]);
    assert_profiled(&address_of(&folder), "db");
    let Some((peer, db)) = postgres_with(PEOPLE) else { return };
    assert_profiled(&peer.url(), &format!("{db}.public"));
}

#[test]
#[ignore = "make test-clients"]
fn mariadb_and_sqlite_are_profiled_only_when_asked() {
    let Some(peer) = Peer::mariadb() else { return };
    peer.run(&format!("create database profiled; use profiled; {PEOPLE}"));
    assert_profiled(&(peer.url() + "/profiled"), "db.profiled");
    let folder = Folder::with(&[("a.db", "")]);
    run_in_sqlite(folder.path("a.db").as_ref(), PEOPLE);
    assert_profiled(folder.path("a.db").to_str().unwrap(), "db");
}

#[test]
fn a_data_set_has_the_columns_and_types_of_all_its_files() {
    let folder = Folder::with(&[
        ("t/part-0.csv", "id,code,email\n1,abc,\n"),
        ("bare/part-0.csv", "alice,london\n"),
        ("bare/part-1.csv", "carol,rome\n"),
    ]);
    let (server, address) = (start(Database::Sqlite), address_of(&folder));
    folder.write("t/part-1.csv", "id,code\n,1\n");
    folder.write("t/part-2.json", "{\"stray\":1}\n");
    assert!(crawl(&server, &address)["warnings"].to_string().contains("of another format"));
    assert_eq!(outline(&server, "db.t"), "id bigint, code string, email string");
    assert_eq!(columns(&server, "db.bare"), ["column_1", "column_2"]);

    server.mutate("entityRename", json!({ "entity": named("db"), "name": "lake" }), "");
    (3..20).for_each(|part| folder.write(&format!("t/part-{part}.csv"), "id,code\n1,a\n"));
    assert_eq!(changes(&crawl(&server, &address))[0], 0);
    assert!(is_live(&server, "lake.t.email") && !is_live(&server, "db"));
}
