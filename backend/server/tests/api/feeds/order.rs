//! Whichever names a table first, it ends as one asset.

use super::*;
use crate::crawls::{crawl, postgres_with};
use crate::governed::*;
use crate::merging::merge;

on_both_databases!(twins_are_offered_and_stay_one_once_merged);

pub type Step<'a> = &'a dyn Fn(&Server);

pub fn names(server: &Server, type_name: &str) -> Vec<String> {
    sorted(each(&all(server, type_name, "qualifiedName").into(), "qualifiedName"))
}

/// All data sets and systems, and the edges of lineage.
fn picture(server: &Server) -> Vec<String> {
    let jobs = ["generic_job", "generic_transformation", "generic_sql_query", "generic_sql_column_job"];
    let edges = jobs.into_iter().flat_map(|type_name| ends(server, type_name, ["inputs", "outputs"]));
    let edges = edges.map(|[inputs, outputs]| format!("{}>{}", inputs.join(","), outputs.join(",")));
    [names(server, "generic_system"), names(server, "DataSet"), sorted(edges.collect())].concat()
}

/// Each takes a turn at being first, and then all are sent again.
pub fn in_each_order(steps: &[Step], check: impl Fn(&Server)) {
    for first in 0..steps.len() {
        let server = start(Database::Sqlite);
        for _ in 0..2 {
            steps.iter().cycle().skip(first).take(steps.len()).for_each(|step| step(&server));
            println!("step {first} came first");
            check(&server);
        }
    }
}

fn hook(server: &Server) {
    let hive = |type_name, name: &str| asset(type_name, &format!("{name}@prod")).with("name", name.rsplit('.').next());
    let table = hive("hive_table", "sales.orders").linked("db", &["sales@prod"]);
    server.upsert_as(
        Some("atlas"),
        [
            hive("hive_db", "sales").with("clusterName", "prod"),
            table.linked("columns", &["sales.orders.id@prod"]),
            hive("hive_column", "sales.orders.id").with("type", "int"),
        ],
    );
}

#[test]
fn a_hook_and_the_feeds() {
    let [orders, totals] = [("SALES.Orders", "ID"), ("SALES.Totals", "Sum")]
        .map(|(name, column)| [table_on("hive://hms:9083", name, &[column])]);
    let lineage = |server: &Server| emit(server, &event("COMPLETE", "one", "01T00:00:00", &orders, &totals));
    let datahub = |server: &Server| {
        let upstreams = json!([{ "dataset": urn("hive", "sales.orders"), "type": "TRANSFORMED" }]);
        propose(server, &urn("hive", "sales.totals"), "upstreamLineage", json!({ "upstreams": upstreams }));
        propose(server, &urn("hive", "sales.orders"), "datasetProperties", json!({ "description": "All orders" }));
    };
    in_each_order(&[&hook, &lineage, &datahub], |server| {
        let edge = "sales.orders@prod>sales.totals@prod";
        let expected = "nightly sales.orders.id@prod sales.orders@prod sales.totals.sum@prod sales.totals@prod";
        assert_eq!(picture(server).join(" "), format!("{expected} {edge} {edge}"));
        assert_eq!(
            server.query("entity", json!({ "alias": urn("hive", "sales.orders") }), "typeName description"),
            json!({ "typeName": "hive_table", "description": "All orders" })
        );
        assert_eq!(
            server.read("sales.totals@prod", "runs { runId } columns { nodes { dataType } }"),
            json!({ "runs": [{ "runId": "one" }], "columns": { "nodes": [{ "dataType": "int" }] } })
        );
    });
}

#[test]
fn a_hook_and_a_script() {
    let folder = Folder::with(&[("a.hql", "create table sales.totals as select id from sales.orders")]);
    in_each_order(&[&hook, &|server| drop(folder.import(server, &["--dialect", "hive"]))], |server| {
        let [orders, totals] =
            ["orders", "totals"].map(|table| [format!("sales.{table}.id@prod"), format!("sales.{table}@prod")]);
        let edges = [0, 1].map(|place| format!("{}>{}", orders[place], totals[place]));
        assert_eq!((picture(server), count(server, "generic_sql_script")), ([orders, totals, edges].concat(), 1));
    });
}

#[test]
fn a_crawl_and_the_feeds_or_a_script() {
    let Some((peer, db)) = postgres_with("create table orders(id int); create table totals(id int)") else { return };
    let [orders, totals] = ["orders", "totals"].map(|table| format!("{}.public.{table}", peer.database()));
    let on_host = |name: &str| [table_on("postgres://db:5432", name, &["id"])];
    let lineage =
        |server: &Server| emit(server, &event("COMPLETE", "one", "01T00:00:00", &on_host(&orders), &on_host(&totals)));
    let datahub = |server: &Server| propose(server, &urn("postgres", &orders), "status", json!({ "removed": false }));
    let folder = Folder::with(&[("a.sql", "insert into totals(id) select id from orders")]);
    let script = |server: &Server| drop(folder.import(server, &["--dialect", "postgres"]));
    let crawler = |server: &Server| drop(crawl(server, &peer.url()));
    for steps in [&[&crawler as Step, &lineage, &datahub][..], &[&crawler, &script]] {
        in_each_order(steps, |server| {
            let expected = ["orders", "orders.id", "totals", "totals.id"].map(|name| format!("{db}.public.{name}"));
            assert_eq!(names(server, "DataSet"), expected);
            assert_eq!(sources(server, &expected[2]), expected[..1]);
            assert_eq!(names(server, "generic_system").iter().filter(|name| *name != "nightly").count(), 1);
            assert_eq!(changes(&crawl(server, &peer.url())), [0; 3]);
        });
    }
}

#[test]
fn pagila_is_one_set_of_tables_by_its_script_its_crawl_and_its_dbt_project() {
    let Some(data) = shared("data") else { return };
    let script = std::fs::read_to_string(data.join("sql/pagila/pagila-schema.sql")).unwrap();
    let Some((peer, _)) = postgres_with(&script.replace("TO postgres", "TO CURRENT_USER")) else { return };
    let scripts = |server: &Server| drop(import(server, &data.join("sql/pagila"), &[]));
    in_each_order(&[&scripts, &|server| drop(crawl(server, &peer.url()))], |server| {
        assert_eq!((count(server, "generic_table"), names(server, "generic_system")), (30, vec!["db".into()]));
    });

    let (server, project) = (start(Database::Sqlite), data.join("dbt/pagila-v7-postgres"));
    import(&server, &project, &[]);
    server.upsert([asset("generic_system", "main")]);
    let jobs = names(&server, "generic_column_job");
    server.edit("main", json!({ "attributes": { "knownAs": ["postgres"] } }));
    merge(&server, "postgres", "main");
    let [created, _, removed] = changes(&import(&server, &project, &[]));
    assert_eq!((created, removed, names(&server, "generic_column_job")), (0, 0, jobs));
}

#[test]
fn a_crawl_loses_nothing_when_its_database_is_merged_away() {
    let Some((peer, db)) = postgres_with("create table orders(id int)") else { return };
    let server = start(Database::Sqlite);
    crawl(&server, &peer.url());
    import(&server, peer.url().as_ref(), &["--system", "replica"]);
    merge(&server, &db.replacen("db", "replica", 1), &db);
    for system in ["replica", "db"] {
        assert_eq!(changes(&import(&server, peer.url().as_ref(), &["--system", system])), [0; 3]);
    }
    assert_eq!(names(&server, "generic_table"), [format!("{db}.public.orders")]);
}

#[test]
fn a_symlink_may_come_after_both_names() {
    let server = start(Database::Sqlite);
    let (mut folder, table) =
        (table_on("hdfs://nn", "/sales/orders", &["id"]), table_on("hive://hms", "sales.orders", &[]));
    emit(
        &server,
        &event("COMPLETE", "one", "01T00:00:00", &[folder.clone()], &[table_on("hive://hms", "sales.totals", &[])]),
    );
    emit(&server, &json!({ "eventTime": "2030-01-02T00:00:00Z", "dataset": table }));
    folder["facets"]["symlinks"] =
        json!({ "identifiers": [{ "namespace": "hive://hms", "name": "sales.orders", "type": "TABLE" }] });
    emit(&server, &json!({ "eventTime": "2030-01-03T00:00:00Z", "dataset": folder }));
    assert_eq!(sources(&server, "hive://hms.sales.totals"), ["hive://hms.sales.orders"]);
    assert_eq!((columns(&server, "hive://hms.sales.orders"), count(&server, "generic_file")), (vec!["id".into()], 0));
}

fn twins_are_offered_and_stay_one_once_merged(database: Database) {
    let server = start_with_tags(database, &["PII"]);
    let checked = |host: &str, table: &str| {
        let mut input = table_on(host, &format!("shop.{table}"), &["id"]);
        input["inputFacets"] =
            json!({ "dataQualityAssertions": { "assertions": [{ "assertion": host, "success": true }] } });
        emit(&server, &event("COMPLETE", host, "01T00:00:00", &[input], &[]));
    };
    let twins = |given: Value| {
        let pairs = server.query("likelyTwins", given, "duplicate { qualifiedName } original { qualifiedName }");
        let name = |pair: &Value, side: &str| pair[side]["qualifiedName"].as_str().unwrap().to_owned();
        sorted(
            pairs
                .as_array()
                .unwrap()
                .iter()
                .map(|pair| name(pair, "duplicate") + ">" + &name(pair, "original"))
                .collect(),
        )
    };
    let [first, second] = ["mysql://a", "mysql://b"];
    for (host, table) in [(first, "orders"), (second, "orders"), (second, "refunds"), ("oracle://c", "orders")] {
        checked(host, table);
    }
    server.tag("mysql://b.shop.orders.id", "PII");
    assert_eq!(twins(json!({})), ["mysql://b>mysql://a"]);
    assert_eq!(
        twins(json!({ "of": server.id("mysql://a.shop.orders") })),
        ["mysql://b.shop.orders>mysql://a.shop.orders"]
    );

    assert_eq!(merge(&server, second, first), 6);
    let checks = server.read("mysql://a.shop.orders", "checks { name }")["checks"].take();
    assert_eq!(each(&checks, "name"), [first, second]);
    ["orders", "refunds", "users"].into_iter().for_each(|table| checked(second, table));
    let expected =
        ["mysql://a.shop.orders", "mysql://a.shop.refunds", "mysql://a.shop.users", "oracle://c.shop.orders"];
    assert_eq!(names(&server, "generic_table"), expected);
    assert_eq!((twins(json!({})), server.holders("PII")), (vec![], vec!["mysql://a.shop.orders.id".into()]));
}

#[test]
fn a_run_that_is_being_written_follows_a_merge() {
    let Some(database) = Database::postgres() else { return };
    let server = start(database);
    let run = |job: &str, id: &str| {
        let mut run = event("COMPLETE", id, "01T00:00:00", &[], &[]);
        run["job"]["name"] = job.into();
        emit(&server, &run);
    };
    run("copy", "1");
    run("load", "2");
    let [duplicate, original] = names(&server, "generic_job").try_into().unwrap();
    server.run_sql(
        "CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
           PERFORM pg_advisory_xact_lock(7007); PERFORM pg_sleep(2); RETURN NEW; END $$;
         CREATE TRIGGER slow BEFORE INSERT ON job_run FOR EACH ROW EXECUTE FUNCTION linger()",
    );
    std::thread::scope(|scope| {
        let writing = scope.spawn(|| run("copy", "3"));
        server.run_sql(
            "DO $$ BEGIN FOR turn IN 1..1000 LOOP
               EXIT WHEN EXISTS (SELECT FROM pg_locks WHERE objid = 7007); PERFORM pg_sleep(0.01); END LOOP; END $$",
        );
        merge(&server, &duplicate, &original);
        writing.join().unwrap();
    });
    assert_eq!(sorted(each(&server.read(&original, "runs { runId }")["runs"], "runId")), ["1", "2", "3"]);
}
