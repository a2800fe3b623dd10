//! One table is one asset.

use super::*;
use crate::governed::*;

fn tables(server: &Server) -> Vec<String> {
    let tables = [all(server, "generic_table", "qualifiedName"), all(server, "hive_table", "qualifiedName")].concat();
    sorted(each(&tables.into(), "qualifiedName"))
}

#[test]
fn real_sets_of_the_same_tables_land_on_the_same_assets_in_either_order() {
    let Some(data) = shared("data") else { return };
    for (project, other, expected) in [
        ("jaffle-shop-v2-snowflake", "openlineage/events/dbt-jaffle-shop-snowflake.jsonl", 8),
        ("jaffle-shop-v4-spark", "openlineage/events/dbt-jaffle-shop-spark.jsonl", 8),
        ("pagila-v7-postgres", "datahub/dbt-pagila.json", 17),
    ] {
        let (project, other) = (data.join("dbt").join(project), data.join(other));
        for order in [[&project, &other], [&other, &project]] {
            let server = start(Database::Sqlite);
            order.into_iter().for_each(|path| drop(import(&server, path, &[])));
            assert_eq!(
                (tables(&server).len(), count(&server, "generic_system")),
                (expected, if expected == 8 { 2 } else { 1 }),
                "{order:?}"
            );
        }
    }
}

#[test]
fn feeds_find_what_a_hook_made_by_its_name_or_its_folder() {
    let server = start(Database::Sqlite);
    server.upsert_as(
        Some("atlas"),
        [
            asset("hive_db", "sales@prod").with("name", "sales").with("clusterName", "prod"),
            asset("hive_table", "sales.orders@prod").with("name", "orders").linked("db", &["sales@prod"]),
        ],
    );
    let mut folder = table_on("hdfs://nn:8020", "/warehouse/sales.db/orders", &["ID"]);
    folder["facets"]["symlinks"] =
        json!({ "identifiers": [{ "namespace": "hive://hms:9083", "name": "SALES.Orders", "type": "TABLE" }] });
    emit(
        &server,
        &event("COMPLETE", "one", "01T00:00:00", &[folder], &[table_on("hive://hms:9083", "sales.totals", &["sum"])]),
    );
    propose(&server, &urn("hive", "sales.orders"), "datasetProperties", json!({ "description": "All orders" }));
    assert_eq!(
        (tables(&server), count(&server, "generic_file")),
        (vec!["sales.orders@prod".into(), "sales.totals@prod".into()], 0)
    );
    assert_eq!(
        (sources(&server, "sales.totals@prod"), columns(&server, "sales.totals@prod")),
        (vec!["sales.orders@prod".into()], vec!["sum".into()])
    );
    assert_eq!(server.read("sales.orders@prod", "description")["description"], "All orders");
}

#[test]
fn two_hosts_are_two_systems_until_the_map_says_otherwise() {
    let server = start(Database::Sqlite);
    Folder::with(&[("a.sql", "create table app.orders(id int)")])
        .import(&server, &["--system", "main", "--dialect", "postgres"]);
    let read_on = |host: &str| {
        emit(
            &server,
            &event(
                "START",
                host,
                "01T00:00:00",
                &[table_on(&format!("postgres://{host}"), "shop.app.orders", &[])],
                &[],
            ),
        )
    };
    ["db", "test"].into_iter().for_each(read_on);
    server.edit("main", json!({ "attributes": { "knownAs": ["postgres://db", "postgres://replica"] } }));
    read_on("user:secret@replica");
    propose(
        &server,
        "urn:li:dataset:(urn:li:dataPlatform:postgres,shop.app.orders,DEV)",
        "status",
        json!({ "removed": false }),
    );
    assert_eq!(
        tables(&server),
        ["main", "postgres (DEV).shop", "postgres://test.shop"].map(|outer| format!("{outer}.app.orders"))
    );
}

#[test]
fn a_second_name_takes_nothing_from_the_first() {
    let server = start_with_tags(Database::Sqlite, &["PII"]);
    let mut written = table_on("snowflake://a", "D.S.T", &["id"]);
    written["facets"]["tags"] = json!({ "tags": [{ "key": "pii" }] });
    emit(&server, &event("COMPLETE", "one", "01T00:00:00", &[], &[written]));
    emit(&server, &event("COMPLETE", "two", "02T00:00:00", &[table_on("snowflake://a", "d.s.t", &[])], &[]));
    assert_eq!(server.holders("PII"), ["snowflake://a.D.S.T"]);

    let [own, twin] = ["mysql", "dbt"].map(|platform| urn(platform, "shop.users"));
    propose(&server, &own, "datasetProperties", json!({ "description": "All" }));
    propose(&server, &twin, "datasetProperties", json!({ "customProperties": { "manifest_adapter": "mysql" } }));
    propose(&server, &own, "status", json!({ "removed": false }));
    assert_eq!(
        server.read("mysql.shop.users", "description aliases"),
        json!({ "description": "All", "aliases": [own, twin] })
    );
    for (removed, stays) in [(own, true), (twin, false)] {
        propose(&server, &removed, "status", json!({ "removed": true }));
        assert_eq!(is_live(&server, "mysql.shop.users"), stays);
    }
}

#[test]
fn a_project_that_reads_anothers_model_takes_nothing_from_it() {
    let server = start_with_tags(Database::Sqlite, &["PII"]);
    let metadata = json!({ "dbt_schema_version": "dbt/manifest/v12.json", "adapter_type": "mysql" });
    let model = json!({ "resource_type": "model", "schema": "shop", "name": "users", "tags": ["pii"] });
    let test = json!({ "resource_type": "test", "name": "unique", "attached_node": "model.a.users" });
    let source = json!({ "resource_type": "source", "schema": "shop", "name": "users" });
    let (making, reading) =
        (json!({ "model.a.users": model, "test.a.unique": test }), json!({ "source.b.shop.users": source }));
    for manifest in [
        json!({ "metadata": metadata, "nodes": making }),
        json!({ "metadata": metadata, "nodes": {}, "sources": reading }),
    ] {
        Folder::with(&[("manifest.json", &manifest.to_string())]).import(&server, &[]);
        assert_eq!(
            (server.holders("PII").len(), each(&server.read("mysql.shop.users", "checks { name }")["checks"], "name")),
            (1, vec!["unique".into()])
        );
    }
}

#[test]
fn two_users_of_one_name_stay_two() {
    let server = start(Database::Sqlite);
    ["a", "b"].into_iter().for_each(|id| {
        propose(&server, &format!("urn:li:corpuser:{id}"), "corpUserInfo", json!({ "displayName": "Same" }))
    });
    assert_eq!(count(&server, "generic_person"), 2);
}
