//! Which directories are made, moved and removed, and which never are.

use std::process::Command;

use gazetteer_testing::peer;

use super::*;

fn at(mut table: Table, location: impl std::fmt::Display) -> Table {
    table.sd.location = Some(location.to_string());
    table
}

#[test]
fn managed_data_follows_its_table() {
    let Served { server: _server, mut hive, .. } = serve(Database::Sqlite);
    let table = create(&mut hive, "fleet.trip", "id int", "day string, h int");
    let (old, home) = (directory(&table.sd), directory(&table.sd).parent().unwrap().to_owned());
    hive.run("add_partition", fields![new_partition(&table, &["a/b", "1"])]);
    std::fs::write(old.join("day=a%2Fb/h=1/rows"), "1").unwrap();
    let renamed = Table { table_name: "ride".into(), ..table.clone() };
    std::fs::create_dir(home.join("ride")).unwrap();
    assert!(hive.refused("alter_table", fields!["fleet", "trip", renamed]).1.contains("already exists"));
    std::fs::remove_dir(home.join("ride")).unwrap();
    hive.run("alter_table", fields!["fleet", "trip", renamed]);
    hive.run("rename_partition", fields!["fleet", "ride", texts(&["a/b", "1"]), new_partition(&renamed, &["c", "2"])]);
    let moved: Partition = hive.ask("get_partition_by_name", fields!["fleet", "ride", "day=c/h=2"]);
    assert!(directory(&moved.sd.unwrap()).join("rows").exists() && !old.exists());
    hive.run("drop_partition", fields!["fleet", "ride", texts(&["c", "2"]), true]);
    assert!(home.join("ride").exists() && !home.join("ride/day=c").exists());

    hive.run("create_table", fields![with_parameter(new_table("fleet.kept", "id int", ""), "EXTERNAL", "TRUE")]);
    hive.run("drop_database", fields!["fleet", true, true]);
    assert!(home.join("kept").exists() && !home.join("ride").exists());
}

#[test]
fn nothing_outside_the_warehouse_is_touched() {
    let Served { server: _server, mut hive, .. } = serve(Database::Sqlite);
    let home = directory(&create(&mut hive, "fleet.trip", "id int", "").sd).parent().unwrap().to_owned();
    let outside = tempfile::tempdir().unwrap();
    let precious = outside.path().join("precious");
    std::fs::create_dir(&precious).unwrap();
    std::os::unix::fs::symlink(outside.path(), home.join("link")).unwrap();
    let climbing = home.join("../".repeat(home.components().count())).join(precious.strip_prefix("/").unwrap());
    for location in [
        precious.clone(),
        climbing,
        home.join("link/precious"),
        home.parent().unwrap().into(),
        outside.path().join("new"),
    ] {
        hive.run("create_table", fields![at(new_table("fleet.odd", "id int", ""), location.display())]);
        assert!(!outside.path().join("new").exists());
        hive.run("drop_table", fields!["fleet", "odd", true]);
        assert!(precious.exists() && home.exists(), "{}", location.display());
    }
}

#[test]
fn a_rename_that_would_need_a_move_on_another_file_system_is_refused() {
    let Served { server: _server, mut hive, .. } =
        serve_with(Database::Sqlite, &["--metastore-warehouse", "hdfs://names:8020/wh/"]);
    let table = create(&mut hive, "fleet.trip", "id int", "");
    assert_eq!(table.sd.location.as_deref(), Some("hdfs://names:8020/wh/fleet.db/trip"));
    let (id, why) = hive.refused("alter_table", fields!["fleet", "trip", Table { table_name: "ride".into(), ..table }]);
    assert!(id == 1 && why.contains("make the table external"), "{why}");
}

#[test]
#[ignore = "make test-clients"]
fn objects_in_a_bucket_are_counted_moved_and_removed() {
    let Some(endpoint) = peer("S3") else { return };
    let send = |method: &str, path: &str, more: &[&str]| {
        let signed = [
            "-sf",
            "--aws-sigv4",
            "aws:amz:us-east-1:s3",
            "--user",
            "gazetteer:gazetteer-secret",
            "-H",
            "x-amz-content-sha256: UNSIGNED-PAYLOAD",
        ];
        Command::new("curl")
            .args(signed)
            .args(["-X", method, &format!("{endpoint}/tables{path}")])
            .args(more)
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(send("PUT", "", &[]));
    let settings =
        format!("endpoint={endpoint},allow_http=true,access_key_id=gazetteer,secret_access_key=gazetteer-secret");
    let Served { server: _server, mut hive, .. } = serve_with(
        Database::Sqlite,
        &["--metastore-warehouse", "s3a://tables/wh", "--metastore-s3-settings", &settings],
    );
    let table = create(&mut hive, "fleet.trip", "id int", "");
    let files = ["trip/a", "trip/x%3D1%252F/b", "trip2/a"];
    assert!(files.iter().all(|file| send(
        "PUT",
        &format!("/wh/fleet.db/{file}"),
        &["-H", "content-type: text/plain", "-d", "123"]
    )));
    let there = |files: [&str; 3]| files.map(|file| send("GET", &format!("/wh/fleet.db/{file}"), &[]));
    hive.run("alter_table", fields!["fleet", "trip", Table { table_name: "ride".into(), ..table }]);
    assert_eq!(hive.table("fleet", "ride").parameters["totalSize"], "6");
    let moved = ["ride/a", "ride/x%3D1%252F/b", "trip2/a"];
    assert_eq!([there(files), there(moved)], [[false, false, true], [true; 3]]);
    hive.run("drop_table", fields!["fleet", "ride", true]);
    assert_eq!(there(moved), [false, false, true]);
}

#[test]
fn renames_at_once_never_part_a_table_from_its_files() {
    let Served { server: _server, mut hive, address } = serve(Database::Sqlite);
    for round in 0..12 {
        let table = create(&mut hive, &format!("fleet.t{round}"), "id int", "h int");
        let mut partition = new_partition(&table, &["1"]);
        // The same place, spelled otherwise.
        partition.sd.as_mut().unwrap().location =
            table.sd.location.as_ref().map(|own| format!("{}/h=1", own.replace("fleet.db", "/fleet.db")));
        hive.run("add_partition", fields![partition]);
        std::fs::write(directory(&table.sd).join("h=1/rows"), "1").unwrap();
        let renamed = |name: &str| {
            (
                "alter_table",
                fields!["fleet", table.table_name, Table { table_name: format!("{name}{round}"), ..table.clone() }],
            )
        };
        let calls =
            [renamed("x"), renamed("y"), renamed("t"), ("add_partition", fields![new_partition(&table, &["2"])])];
        std::thread::scope(|scope| {
            for (call, arguments) in calls {
                let mut client = Thrift::connect(&address);
                scope.spawn(move || drop(client.attempt::<()>(call, arguments)));
            }
        });
        let [name] = &hive.ask::<Vec<String>>("get_tables", fields!["fleet", format!(".{round}")])[..] else {
            panic!("one table is left")
        };
        let moved: Partition = hive.ask("get_partition_by_name", fields!["fleet", name, "h=1"]);
        assert!(!name.starts_with('t') && directory(&moved.sd.unwrap()).join("rows").exists(), "{name}");
        hive.run("drop_table", fields!["fleet", name, true]);
    }
}

#[test]
fn an_external_table_that_has_left_a_database_keeps_its_files_there() {
    let Served { server, mut hive, .. } = serve(Database::Sqlite);
    let mut definition = json!({ "database": "fleet", "name": "ice", "tableType": "EXTERNAL_TABLE", "storage": {} });
    server.mutate("hiveTableCreate", json!({ "definition": definition }), "");
    let rows = directory(&hive.table("fleet", "ice").sd).join("rows");
    std::fs::write(&rows, "1").unwrap();
    (definition["database"], definition["tableType"]) = ("default".into(), Value::Null);
    server.mutate(
        "hiveTableAlter",
        json!({ "table": { "database": "fleet", "name": "ice" }, "definition": definition }),
        "",
    );
    hive.run("drop_database", fields!["fleet", true, false]);
    hive.run("drop_table", fields!["default", "ice", true]);
    assert!(rows.exists());
}
