//! Two entities become one.

use crate::governed::*;
use crate::scripts::{columns, sources};
use crate::support::*;

on_both_databases!(both_sides_work_and_both_ids_are_kept, a_purge_takes_the_duplicates_along);

#[track_caller]
pub fn merge(client: &Client, duplicate: &str, original: &str) -> Value {
    client.mutate("entityMerge", json!({ "duplicate": named(duplicate), "original": named(original) }), "count")["count"]
        .take()
}

fn name_of(server: &Server, id: &Value) -> Value {
    server.query("entity", json!({ "id": id }), "qualifiedName")["qualifiedName"].take()
}

fn both_sides_work_and_both_ids_are_kept(database: Database) {
    let mut server = start_with_tags(database, &["PII", "Gold"]);
    server.upsert([table("raw", &["id"]), table("orders", &["id", "total"]), table("report", &["id"])].concat());
    server.upsert([job("load", &["raw"], &["orders"])]);
    server.upsert_as(Some("other"), table("copy", &["ID", "note"]));
    server.upsert_as(Some("other"), [job("read", &["copy"], &["report"]), job("pass", &["copy.ID"], &["report.id"])]);
    server.edit("copy", json!({ "description": "By hand" }));
    server.tag("orders.id", "PII");
    server.tag_with("copy.note", json!({ "type": "Gold", "outlivesDelete": true }));
    server.term(&server.glossary("Words"), "Order", json!({}));
    server.assign("Order@Words", &["copy"]);
    server.mutate("entityFollow", json!({ "id": server.id("copy") }), "");
    let (ids, before) = (["copy", "copy.ID", "copy.note"].map(|name| server.id(name)), server.moment());

    let given = json!({ "duplicate": named("copy"), "original": named("orders"), "dryRun": true });
    assert_eq!(
        (server.mutate("entityMerge", given, "count")["count"].take(), server.id("copy")),
        (json!(3), ids[0].clone())
    );
    assert_eq!(merge(&server, "copy", "orders"), 3);
    for _ in 0..2 {
        assert_eq!(ids.each_ref().map(|id| name_of(&server, id)), ["orders", "orders.id", "orders.note"]);
        assert_eq!(
            server.read("copy", "name description terms { name }"),
            json!({ "name": "orders", "description": "By hand", "terms": [{ "name": "Order" }] })
        );
        assert_eq!(columns(&server, "orders"), ["id", "total", "note"]);
        assert_eq!([sources(&server, "report"), sources(&server, "orders")], [["orders"], ["raw"]]);
        assert_eq!(
            [server.holders("PII"), server.holders("Gold")],
            [&["orders.id", "report.id"][..], &["orders.note"]]
        );
        assert_eq!(each(&server.query("followed", json!({}), "nodes { name }")["nodes"], "name"), ["orders"]);
        assert_eq!(server.find("copy"), [""; 0]);
        server.kill();
        server.start_again();
    }
    assert_eq!(server.query("entity", json!({ "id": ids[0], "asOf": before }), "name")["name"], "copy");

    // Each source goes on writing its own names, and its own columns.
    server.upsert(table("orders", &["id", "total"]));
    server.upsert_as(Some("other"), table("copy", &["ID"]));
    assert_eq!((columns(&server, "orders"), server.find("copy")), (vec!["id".into(), "total".into()], vec![]));
    let change = json!({ "attributes": { "qualifiedName": "copy", "name": "copy" } });
    server.mutate("entityUpdate", json!({ "entity": { "id": ids[0] }, "change": change, "source": "other" }), "");
    assert_eq!(name_of(&server, &ids[0]), "orders");
    server.upsert_as(Some("other"), table("copy", &["ID", "note"]));
    assert_eq!(server.holders("Gold"), ["copy.note"]);
    server.mutate("entityRename", json!({ "entity": named("sys"), "name": "site" }), "");
    assert_eq!(server.read("orders", "status")["status"], "ACTIVE");
}

fn a_purge_takes_the_duplicates_along(database: Database) {
    let server = start_with_system(database);
    server.upsert(["a", "b", "c"].into_iter().flat_map(|name| table(name, &["id"])));
    let first = server.id("a");
    merge(&server, "a", "b");
    merge(&server, "b", "c");
    assert_eq!((name_of(&server, &first), server.id("a.id")), (json!("c"), server.id("c.id")));
    server.mutate("entitiesPurge", json!({ "entities": [{ "id": server.delete("c") }] }), "");
    assert_eq!(server.hits(json!({ "filter": { "includeDeleted": true } })), ["sys"]);
    server.upsert(table("a", &["id"]));
    assert_ne!(server.id("a"), first);
}

#[test]
fn what_cannot_be_one_is_refused_with_the_way_out() {
    let server = start_with_system(Database::Sqlite);
    server.upsert([table("a", &["id"]), table("b", &[])].concat());
    server.upsert([asset("hive_table", "sales.a@prod"), asset("generic_schema", "app").linked("container", &["sys"])]);
    server.upsert([asset("generic_schema", "app.inner").linked("container", &["app"])]);
    server.upsert_as(Some("crawl:db"), table("crawled", &[]));
    for (duplicate, original, why) in [
        ("a", "a", "choose two that are apart"),
        ("app", "app.inner", "choose two that are apart"),
        ("app.inner", "app", "choose two that are apart"),
        ("a.id", "b", "choose two of one kind"),
        ("sales.a@prod", "a", "merge the two the other way round"),
        ("crawled", "sales.a@prod", "delete one of the two"),
        ("a", "nothing", "NOT_FOUND original"),
    ] {
        let told = server.refused("entityMerge", json!({ "duplicate": named(duplicate), "original": named(original) }));
        assert!(told.concat().contains(why), "{duplicate} {original}: {told:?}");
    }
    assert_eq!(columns(&server, "a"), ["id"]);
}
