//! A metastore that is both crawled and reported by its hook.

use gazetteer_formats::hive::Table;
use gazetteer_testing::fields;
use gazetteer_testing::thrift::{Thrift, new_table};

use super::order::{in_each_order, names};
use super::*;
use crate::crawls::{crawl, values};
use crate::governed::*;
use crate::merging::merge;

const LOCATION: &str = "hdfs://nn:8020/warehouse/sales.db";

struct Source {
    server: Server,
    hive: Thrift,
    url: String,
}

fn source() -> Source {
    let mut server = Server::start(BINARY, Database::Sqlite, &["--metastore-listen", "0"]);
    let address = server.next_metastore();
    server.mutate("hiveDatabaseCreate", json!({ "database": { "name": "sales", "location": LOCATION } }), "");
    let mut hive = Thrift::connect(&address);
    let parameters = [("hive.sql.dbcp.password".into(), "hunter2".into())].into();
    let orders = new_table("sales.orders", "id int, place struct<city:string>", "day string");
    hive.run("create_table", fields![Table { parameters, ..orders }]);
    let view = Table {
        table_type: "VIRTUAL_VIEW".into(),
        view_original_text: Some("select id from sales.orders".into()),
        ..new_table("sales.recent", "id int", "")
    };
    hive.run("create_table", fields![view]);
    Source { server, hive, url: address }
}

fn hook(server: &Server, location: &str) {
    let hive = |type_name, name: &str| asset(type_name, &format!("{name}@prod")).with("name", name.rsplit('.').next());
    server.upsert_as(
        Some("atlas"),
        [
            hive("hive_db", "sales").with("clusterName", "prod").with("location", location),
            hive("hive_table", "sales.orders").linked("db", &["sales@prod"]),
            hive("hive_column", "sales.orders.id").with("type", "int").linked("table", &["sales.orders@prod"]),
        ],
    );
}

fn outline(server: &Server, table: &str) -> String {
    let columns = server.read(table, "columns { nodes { name dataType } }")["columns"]["nodes"].take();
    let pairs = each(&columns, "name").into_iter().zip(each(&columns, "dataType"));
    Vec::from_iter(pairs.map(|(name, data_type)| format!("{name} {data_type}"))).join(", ")
}

#[track_caller]
fn assert_one_set(server: &Server) {
    let all = "orders.day orders.id orders.place orders recent.id recent";
    assert_eq!(names(server, "DataSet"), Vec::from_iter(all.split(' ').map(|name| format!("sales.{name}@prod"))));
    assert_eq!(outline(server, "sales.orders@prod"), "id int, place struct<city:string>, day string");
    assert_eq!(sources(server, "sales.recent.id@prod"), ["sales.orders.id@prod"]);
    assert_eq!(count(server, "generic_sql_query"), 1);
    assert!(!values(server, "sales.orders@prod").to_string().contains("hunter2"));
}

#[test]
fn they_make_one_asset_in_either_order() {
    let source = source();
    let crawler = |server: &Server| drop(crawl(server, &source.url));
    let lineage = |server: &Server| {
        emit(
            server,
            &event("COMPLETE", "one", "01T00:00:00", &[table_on("hive://hms:9083", "sales.orders", &["id"])], &[]),
        )
    };
    in_each_order(&[&|server| hook(server, &format!("{LOCATION}/")), &crawler, &lineage], |server| {
        assert_one_set(server);
        crawler(server);
        assert_one_set(server);
        assert_eq!(changes(&crawl(server, &source.url)), [0; 3]);
    });
}

#[test]
fn the_crawl_keeps_the_hooks_entities_current_and_peoples_work_stays() {
    let (mut source, server) = (source(), start_with_tags(Database::Sqlite, &["PII"]));
    crawl(&server, &source.url);
    server.tag("db.sales.orders.day", "PII");
    let id = server.id("db.sales.orders");
    hook(&server, LOCATION);
    assert_eq!(server.query("entity", json!({ "id": id }), "qualifiedName")["qualifiedName"], "sales.orders@prod");

    let mut orders = source.hive.table("sales", "orders");
    orders.sd.cols[0].type_name = "bigint".into();
    orders.sd.cols.pop();
    source.hive.run("alter_table", fields!["sales", "orders", orders]);
    source.hive.run("drop_table", fields!["sales", "recent", false]);
    assert_eq!(each(&crawl(&server, &source.url)["schemaChanges"], "kind"), ["RETYPED", "REMOVED", "REMOVED"]);
    assert_eq!(outline(&server, "sales.orders@prod"), "id bigint, day string");
    assert_eq!(server.hits(json!({ "filter": { "classifications": ["PII"] } })), ["sales.orders.day@prod"]);

    source.hive.run("drop_database", fields!["sales", false, true]);
    crawl(&server, &source.url);
    assert_eq!([count(&server, "DataSet"), count(&server, "hive_db")], [0, 0]);
}

#[test]
fn a_database_in_another_place_is_only_offered_and_stays_one_once_merged() {
    let (source, server) = (source(), start(Database::Sqlite));
    hook(&server, "hdfs://service/warehouse/sales.db");
    crawl(&server, &source.url);
    assert_eq!(
        server.query("likelyTwins", json!({}), "duplicate { qualifiedName } original { qualifiedName }"),
        json!([{ "duplicate": { "qualifiedName": "db.sales" }, "original": { "qualifiedName": "sales@prod" } }])
    );
    merge(&server, "db.sales", "sales@prod");
    crawl(&server, &source.url);
    assert_one_set(&server);
}

#[test]
fn a_source_with_the_clusters_name_needs_no_directory() {
    let source = source();
    let crawler = |server: &Server| drop(import(server, source.url.as_ref(), &["--system", "prod"]));
    in_each_order(&[&|server| hook(server, "hdfs://service/sales"), &crawler], assert_one_set);
}

#[test]
fn what_would_escape_a_policy_or_is_another_database_stays_in_the_crawls_system() {
    let source = source();
    let (guarded, elsewhere, serving) = (start(Database::Sqlite), start(Database::Sqlite), start(Database::Sqlite));
    crawl(&guarded, &source.url);
    crate::access::hide(&guarded, json!({ "containers": [named("db")] }));
    let hr =
        asset("hive_db", "hr@prod").with("name", "hr").with("clusterName", "prod").with("location", "hdfs://other/hr");
    elsewhere.upsert_as(Some("atlas"), [hr]);
    [&guarded, &elsewhere].into_iter().for_each(|server| hook(server, LOCATION));
    serving.mutate("hiveDatabaseCreate", json!({ "database": { "name": "sales", "location": LOCATION } }), "");
    source.server.mutate(
        "hiveDatabaseCreate",
        json!({ "database": { "name": "hr", "location": "hdfs://nn:8020/hr" } }),
        "",
    );
    for (server, expected) in [(guarded, "db.hr db.sales"), (elsewhere, "db.hr"), (serving, "db.hr db.sales")] {
        crawl(&server, &source.url);
        assert_eq!(names(&server, "generic_database").join(" ").replace("db.default ", ""), expected);
    }
}
