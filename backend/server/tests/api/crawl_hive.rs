//! Crawls of what Spark wrote: in a real Hive Metastore, in its warehouse, and in a real S3 server.

use std::path::Path;
use std::process::Command;

use gazetteer_testing::{peer, spark_sql};

use crate::crawls::{crawl, outline, try_crawl, values, why};
use crate::scripts::*;
use crate::support::*;

const TRIPS: &str = "
create database fleet comment '车队';
create table fleet.trip (id bigint comment '行程', fare decimal(9,2), stops array<struct<place:struct<geohash:string>>>,
  extras map<string,int>) partitioned by (day string) stored as parquet;
insert into fleet.trip partition (day = '2026-03-01') values
  (1, 9.5, array(named_struct('place', named_struct('geohash', 'wtw3'))), map('toll', 5)), (2, null, null, null);
insert into fleet.trip partition (day = '2026-03-02') values (3, 20, null, null);
create table fleet.ping (VanId int, at timestamp, city string) using json partitioned by (city) comment 'Where vans are';
insert into fleet.ping values (7, timestamp '2026-03-01 08:00:00', '上海');
analyze table fleet.ping compute statistics;
create view fleet.takings as select day, sum(fare) as total from fleet.trip group by day;
create table fleet.old (id int) stored as orc;
";

#[test]
#[ignore = "make test-clients"]
fn what_spark_wrote_is_read_from_the_metastore_the_warehouse_and_a_bucket() {
    let (Some(metastore), Some(warehouse), Some(s3)) = (peer("METASTORE"), peer("WAREHOUSE"), peer("S3")) else {
        return;
    };
    spark_sql(TRIPS);
    from_files(&format!("file://{warehouse}/fleet.db"));
    from_a_bucket(&s3, &Path::new(&warehouse).join("fleet.db"));

    let server = start(Database::Sqlite);
    crawl(&server, &metastore);
    assert_eq!(
        outline(&server, "db.fleet.trip"),
        "id bigint, fare decimal(9,2), stops array<struct<place:struct<geohash:string>>> \
         (place struct<geohash:string> (geohash string)), extras map<string,int>, day string"
    );
    assert_eq!(outline(&server, "db.fleet.ping"), "VanId int, at timestamp, city string");
    let described = ["db.fleet", "db.fleet.trip.id", "db.fleet.ping"]
        .map(|name| server.read(name, "description")["description"].take());
    assert_eq!(described, ["车队", "行程", "Where vans are"]);
    let ping = values(&server, "db.fleet.ping");
    assert_eq!([&ping["rowCount"], &ping["parameters"]["format"]], [&json!(1), &json!("json")]);
    assert_eq!(values(&server, "db.fleet.trip.day")["partitionKey"], true);
    assert_eq!(sources(&server, "db.fleet.takings.total"), ["db.fleet.trip.fare"]);
    assert_eq!(changes(&crawl(&server, &metastore)), [0, 0, 0]);

    spark_sql("drop table fleet.old;\n");
    crawl(&server, &metastore);
    assert!(!is_live(&server, "db.fleet.old"));
    assert!(why(&try_crawl(&server, &server.url.replace("http", "thrift"), &[])).contains("check the"));
}

fn from_files(address: &str) -> Server {
    let server = start(Database::Sqlite);
    let report = try_crawl(&server, address, &["--profile"]);
    assert_eq!([&report["failure"], &report["warnings"]], [&Value::Null, &json!([])]);
    assert_eq!(
        outline(&server, "db.trip"),
        "id bigint, fare decimal(9,2), stops array<struct> (place struct (geohash string)), extras map<string,int>, day date"
    );
    assert_eq!(outline(&server, "db.ping"), "VanId bigint, at timestamp, city string");
    let trip = values(&server, "db.trip");
    assert_eq!([&trip["rowCount"], &trip["partitionCount"]], [3, 2]);
    assert_eq!(
        server.read("db.trip.fare", "statistics { rowCount distinctCount minimum maximum }")["statistics"],
        json!({ "rowCount": 3, "distinctCount": 2, "minimum": "9.50", "maximum": "20.00" })
    );
    assert_eq!(changes(&crawl(&server, address)), [0, 0, 0]);
    server
}

fn from_a_bucket(endpoint: &str, folder: &Path) {
    let send = |arguments: &[&str]| {
        let signed = ["-sf", "--aws-sigv4", "aws:amz:us-east-1:s3", "--user", "gazetteer:gazetteer-secret"];
        let mut curl = Command::new("curl");
        assert!(
            curl.args(signed)
                .args(["-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD"])
                .args(arguments)
                .status()
                .unwrap()
                .success()
        );
    };
    send(&["-X", "PUT", &format!("{endpoint}/lake")]);
    let mut urls = Vec::new();
    for file in
        walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file())
    {
        let key = file.path().strip_prefix(folder).unwrap().to_str().unwrap().replace('=', "%3D");
        urls.push(reqwest::Url::parse(&format!("{endpoint}/lake/fleet/{key}")).unwrap().to_string());
        send(&["-T", file.path().to_str().unwrap(), urls.last().unwrap()]);
    }
    let address = |user: &str| format!("s3://{user}lake/fleet?endpoint={endpoint}");
    let server = from_files(&address("gazetteer:gazetteer-secret@"));
    for user in ["gazetteer:hunter2@", ""] {
        let refused = try_crawl(&server, &address(user), &[]);
        assert!(why(&refused).contains("it refused (") && !refused.to_string().contains("hunter2"), "{refused}");
    }
    urls.iter().filter(|url| url.contains("/ping/")).for_each(|url| send(&["-X", "DELETE", url]));
    crawl(&server, &address("gazetteer:gazetteer-secret@"));
    assert!(is_live(&server, "db.trip") && !is_live(&server, "db.ping"));
}
