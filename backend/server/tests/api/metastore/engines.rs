//! Real engines and clients, unmodified.

use std::process::Command;

use gazetteer_testing::spark_sql_with;

use super::*;

const FIRST_SESSION: &str = "
create database depot comment '车队';
alter database depot set dbproperties ('team' = 'vans');
create table depot.trip (id bigint comment '行程', fare decimal(9,2)) partitioned by (day string, h int) stored as parquet;
insert into depot.trip values (1, 9.5, '03-01', 8), (2, 20, '03-01', 9), (3, 5, '03/02', 10);
alter table depot.trip add columns (tip int);
alter table depot.trip partition (day = '03-01', h = 9) rename to partition (day = '03-03', h = 9);
alter table depot.trip add partition (day = 'spare', h = 0);
alter table depot.trip drop partition (day = 'spare');
alter table depot.trip rename to depot.ride;
analyze table depot.ride partition (day, h) compute statistics;
analyze table depot.ride compute statistics for columns id;
create table depot.ping (VanId int, city string) using json partitioned by (city);
insert into depot.ping values (7, '上海');
create table depot.van (Seats bigint, price decimal(9,2), bought date) using parquet;
insert into depot.van values (2, 1.5, date '2020-01-02'), (9, null, date '2021-01-02');
analyze table depot.van compute statistics for all columns;
create table depot.stop (id bigint) stored as textfile;
insert into depot.stop values (1), (2);
create view depot.sums as select day, fare from depot.ride;
alter view depot.sums as select day, sum(fare) as total from depot.ride group by day;
alter view depot.sums rename to depot.takings;
create function depot.loud as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFLower';
create or replace function depot.loud as 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
";

const SECOND_SESSION: &str = "
select id from depot.ride where h in (9, 10) and day like '03%' order by id;
select count(*) as days, sum(total) as total, depot.loud('a') as word from depot.takings;
msck repair table depot.ping;
select VanId, city from depot.ping order by city;
describe extended depot.stop id;
describe extended depot.ride id;
drop function depot.loud;
drop view depot.takings;
drop table depot.ride;
show tables in depot;
drop database depot cascade;
";

#[test]
#[ignore = "make test-clients"]
fn spark_keeps_its_tables_here_and_shares_their_statistics() {
    let Served { mut server, mut hive, address } = serve(Database::Sqlite);
    let warehouse = server.folder().canonicalize().unwrap().join("warehouse");
    let spark = |address: &str, script| {
        let printed = spark_sql_with(
            &[("GAZETTEER_TEST_METASTORE", address), ("GAZETTEER_TEST_WAREHOUSE", warehouse.to_str().unwrap())],
            script,
        );
        Vec::from_iter(printed.lines().map(|line| line.parse::<Value>().unwrap()))
    };
    spark(&address, FIRST_SESSION);
    let names = |table: &str| each(&server.read(table, "columns { nodes { name } }")["columns"]["nodes"], "name");
    assert_eq!(names("depot.ping@primary"), ["VanId", "city"]);
    assert_eq!(crate::scripts::sources(&server, "depot.takings.total@primary"), ["depot.ride.fare@primary"]);
    let counted: Vec<Partition> = hive.ask("get_partitions", fields!["depot", "ride", ALL]);
    assert_eq!(Vec::from_iter(counted.iter().map(|one| &*one.parameters["numRows"])), ["1"; 3]);
    let of_spark = hive
        .ask::<Only<Vec<ColumnFigures>>>(
            "get_table_statistics_req",
            fields![fields!["depot", "van", texts(&["seats", "price", "bought"])]],
        )
        .only;
    assert_eq!(of_spark[0], long_figures(&Table::default(), "seats", [2, 9, 0, 2]).columns[0]);
    assert_eq!(of_spark[1].data.decimal.as_ref().unwrap().nulls, 1);
    assert_eq!(of_spark[2].data.date.as_ref().unwrap().low, Some(Only { only: 18_263 }));

    let first = fields!["depot", "ride", "day=03-01/h=8", "id"];
    let shared: ColumnStatistics = hive.ask("get_partition_column_statistics", first);
    assert_eq!(shared.columns, long_figures(&Table::default(), "id", [1, 3, 0, 1]).columns);

    let ride = hive.table("depot", "ride");
    for (name, id) in hive.ask::<Vec<String>>("get_partition_names", fields!["depot", "ride", ALL]).iter().zip(7..) {
        analyze_partition(&mut hive, &ride, name, 2, [id, id, 1, 1]);
    }
    let stop = hive.table("depot", "stop");
    hive.run("update_table_column_statistics", fields![long_figures(&stop, "id", [1, 77, 5, 66])]);
    let unlisted = warehouse.join("depot.db/ping/city=Bath");
    std::fs::create_dir(&unlisted)
        .and_then(|()| std::fs::write(unlisted.join("part.json"), r#"{"VanId": 8}"#))
        .unwrap();
    server.stop();
    server.start_again();

    let answers = spark(&server.next_metastore(), SECOND_SESSION);
    assert_eq!(answers[0], json!([{ "id": 2 }, { "id": 3 }]));
    assert_eq!(answers[1], json!([{ "days": 3, "total": "34.50", "word": "A" }]));
    assert_eq!(answers[3], json!([{ "VanId": 8, "city": "Bath" }, { "VanId": 7, "city": "上海" }]));
    for (answer, expected) in [(&answers[4], ["1", "77", "5", "66"]), (&answers[5], ["7", "9", "3", "1"])] {
        let described = Parameters::from_iter(each(answer, "info_name").into_iter().zip(each(answer, "info_value")));
        assert_eq!(["min", "max", "num_nulls", "distinct_count"].map(|name| &*described[name]), expected);
    }
    assert_eq!(each(&answers[9], "tableName"), ["ping", "stop", "van"]);
    assert!(!warehouse.join("depot.db").exists());
    assert_eq!(server.find("depot"), [""; 0]);
}

#[track_caller]
fn run(program: &str, arguments: &[&str]) {
    let output = Command::new(program)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .args(arguments)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{arguments:?}\n{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
#[ignore = "make test-clients"]
fn pyiceberg_evolves_a_table_and_eight_committers_lose_nothing() {
    let Served { server, address, .. } = serve(Database::Sqlite);
    run("scripts/with-python", &["--clients", "python", "peers/iceberg_journey.py", &address]);
    let columns = server.read("lake.rides@primary", "columns { nodes { name } }");
    assert_eq!(each(&columns["columns"]["nodes"], "name"), ["town", "id", "tip"]);
}

#[test]
#[ignore = "make test-clients"]
fn hives_own_clients_pass_a_journey() {
    let Served { server: _server, address, .. } = serve(Database::Sqlite);
    for version in ["2", "3", "4"] {
        run("scripts/hive-client", &[version, "peers/metastore/Journey.java", &address]);
    }
}

#[test]
#[ignore = "make test-clients"]
fn thrifts_own_sasl_transport_signs_in_over_tls() {
    let folder = tempfile::tempdir().unwrap();
    let [certificate, key] = ["certificate.pem", "key.pem"].map(|name| folder.path().join(name).display().to_string());
    let request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1";
    run("openssl", &[Vec::from_iter(request.split(' ')), vec!["-out", &certificate, "-keyout", &key]].concat());
    let flags =
        ["--metastore-trust", "nobody", "--metastore-tls", "--tls-certificate", &certificate, "--tls-key", &key];
    let Served { server, address, .. } = serve_with(Database::Sqlite, &flags);
    let token =
        server.mutate("apiTokenCreate", json!({ "name": "engine" }), "apiToken { secret }")["apiToken"]["secret"]
            .take();
    run("scripts/hive-client", &["2", "peers/metastore/SignIn.java", &address, &certificate, token.as_str().unwrap()]);
}
