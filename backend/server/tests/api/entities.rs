use crate::support::*;

on_both_databases!(
    things_made_together_link_by_placeholder_and_a_repeat_changes_nothing,
    a_batch_with_mistakes_names_each_and_writes_nothing,
    lists_keep_their_order_and_page_to_the_end,
    a_stale_version_is_refused,
    a_rename_keeps_ids_and_carries_inner_names,
    delete_restore_and_purge_take_what_is_owned,
    peoples_values_outlive_a_sources_next_write,
    a_dry_run_writes_nothing,
);

fn columns(server: &Server, table: &str) -> Vec<String> {
    each(&server.read(table, "columns { nodes { name } }")["columns"]["nodes"], "name")
}

fn things_made_together_link_by_placeholder_and_a_repeat_changes_nothing(database: Database) {
    let server = start(database);
    let mut column = asset("hive_column", "db.t.c").with("type", "int").with("comment", "The parcel's weight");
    column["links"] = json!([{ "name": "table", "to": [{ "placeholder": "t" }] }]);
    let mut table = asset("hive_table", "db.t");
    table["placeholder"] = "t".into();
    table["aliases"] = json!(["urn:t"]);
    let first = server.upsert([column.clone(), table.clone()]);
    assert_eq!(each(&first, "outcome"), ["CREATED", "CREATED"]);
    let second = server.upsert([column, table]);
    assert_eq!(each(&second, "outcome"), ["UNCHANGED", "UNCHANGED"]);
    assert_eq!(each(&first, "id"), each(&second, "id"));
    assert_eq!(
        server.read("db.t.c", "description dataType version role createdBy ancestors { name }"),
        json!({ "description": "The parcel's weight", "dataType": "int", "version": 1, "role": "COLUMN", "createdBy": "admin", "ancestors": [{ "name": "t" }] })
    );
    assert_eq!(server.query("entity", json!({ "alias": "urn:t" }), "id")["id"], first[1]["id"]);
    assert_eq!(server.query("node", json!({ "id": first[1]["id"] }), "... on Entity { name }")["name"], "t");
    assert_eq!(server.query("entity", json!({ "type": "DataSet", "qualifiedName": "db.t" }), "name")["name"], "t");
}

fn a_batch_with_mistakes_names_each_and_writes_nothing(database: Database) {
    let server = start_with_system(database);
    let batch = [
        table("good", &[]).remove(0),
        table("a", &[]).remove(0).with("rowCount", "many").with("descripton", "x"),
        job("j", &["nowhere"], &[]),
    ];
    assert_eq!(
        sorted(mistakes(&server.try_upsert(None, batch))),
        [
            "INVALID_VALUE entities.1.attributes.rowCount: generic_table.rowCount: \"many\" is not a whole number from -9223372036854775808 to 9223372036854775807",
            "NOT_FOUND entities.2.links.inputs.0: Process.inputs: there is no entity with qualifiedName \"nowhere\"; check the spelling, or create it first",
            "UNKNOWN_ATTRIBUTE entities.1.attributes.descripton: generic_table has no attribute \"descripton\"; did you mean description?",
        ]
    );
    assert_eq!(server.read("good", "id"), Value::Null);
    assert_eq!(
        mistakes(&server.try_upsert(None, [asset("generic_column", "lost")])),
        ["MISSING_VALUE entities.0.links.parent: generic_column.parent is required; link it to an entity"]
    );
}

fn lists_keep_their_order_and_page_to_the_end(database: Database) {
    let server = start_with_system(database);
    server.upsert(table("t", &["c", "a", "b"]));
    assert_eq!(columns(&server, "t"), ["c", "a", "b"]);
    let dropped = server.id("t.a");
    server.upsert(table("t", &["e", "b", "d", "c"]));
    assert_eq!(server.query("entity", json!({ "id": dropped }), "status")["status"], "DELETED");

    let (mut seen, mut after) = (Vec::new(), Value::Null);
    loop {
        let selection = "totalCount edges { node { name } link { typeName } } pageInfo { hasNextPage endCursor }";
        let page = server.read("t", &call("related", &json!({ "name": "columns", "first": 3, "after": after }), selection))["related"].take();
        assert_eq!(
            (&page["totalCount"], &page["edges"][0]["link"]["typeName"]),
            (&json!(4), &json!("generic_columns"))
        );
        seen.extend(page["edges"].as_array().unwrap().iter().map(|edge| edge["node"]["name"].clone()));
        after = page["pageInfo"]["endCursor"].clone();
        if page["pageInfo"]["hasNextPage"] == false {
            break;
        }
    }
    assert_eq!(seen, ["e", "b", "d", "c"]);
}

fn a_stale_version_is_refused(database: Database) {
    let server = start_with_system(database);
    server.upsert(table("t", &[]));
    let update = |text: &str| json!({ "entity": named("t"), "change": { "attributes": { "description": text } }, "expectedVersion": 1 });
    assert_eq!(server.mutate("entityUpdate", update("mine"), "entity { version }")["entity"]["version"], 2);
    let stale =
        ["VERSION_CONFLICT entity: generic_table \"t\" is at version 2, not 1; read it again, then redo the change"];
    assert_eq!(server.refused("entityUpdate", update("yours")), stale);
    assert_eq!(server.refused("entityDelete", json!({ "entity": named("t"), "expectedVersion": 1 })), stale);
    assert_eq!(server.read("t", "description name"), json!({ "description": "mine", "name": "t" }));
}

fn a_rename_keeps_ids_and_carries_inner_names(database: Database) {
    let server = start_with_system(database);
    server.upsert([table("sys.orders", &["id"]), table("sys.refunds", &[])].concat());
    let ids = (server.id("sys.orders"), server.id("sys.orders.id"));
    server.mutate("entityRename", json!({ "entity": named("sys.orders"), "name": "sales" }), "");
    assert_eq!((server.id("sys.sales"), server.id("sys.sales.id")), ids);
    assert_eq!((server.read("sys.orders", "id"), server.find("orders")), (Value::Null, vec![]));
    assert!(
        server.refused("entityRename", json!({ "entity": named("sys.sales"), "name": "refunds" }))[0]
            .starts_with("ALREADY_EXISTS")
    );
}

fn delete_restore_and_purge_take_what_is_owned(database: Database) {
    let mut server = start_with_system(database);
    server.upsert([table("t", &["a", "b"]), table("u", &[]), vec![job("j", &["t"], &["u"])]].concat());
    let (earlier, id) = (server.delete("t.b"), server.id("t"));
    let all = json!({ "entities": [{ "id": id }] });
    assert!(server.refused("entitiesPurge", all.clone())[0].ends_with("is not deleted; delete it before you purge it"));
    assert_eq!(server.mutate("entitiesDelete", all.clone(), "count")["count"], 2);
    assert_eq!(server.read("u", "upstreamCount")["upstreamCount"], 0);
    assert!(
        server.refused("entitiesRestore", json!({ "entities": [{ "id": earlier }] }))[0]
            .ends_with("which is deleted; restore that")
    );

    assert_eq!(server.mutate("entitiesRestore", all.clone(), "count")["count"], 2);
    assert_eq!(
        (columns(&server, "t"), server.read("u", "upstreamCount")["upstreamCount"].take()),
        (vec!["a".to_owned()], json!(1))
    );

    server.delete("t");
    assert_eq!(server.mutate("entitiesPurge", all, "count")["count"], 3);
    for _ in 0..2 {
        assert_eq!(server.query("entity", json!({ "id": earlier }), "id"), Value::Null);
        assert_eq!(sorted(server.hits(json!({ "filter": { "includeDeleted": true } }))), ["j", "sys", "u"]);
        server.kill();
        server.start_again();
    }
}

fn peoples_values_outlive_a_sources_next_write(database: Database) {
    let server = start_with_system(database);
    let crawled = |description: &str, rows: u32| {
        [table("t", &[]).remove(0).with("description", description).with("rowCount", rows)]
    };
    server.upsert(crawled("distance", 1));
    server.edit("t", json!({ "attributes": { "description": "Road distance" } }));
    server.upsert(crawled("dist", 2));
    let attributes = server.read("t", "attributes { name json source }")["attributes"].take();
    assert_eq!(
        attributes.as_array().unwrap()[2..],
        [
            json!({ "name": "description", "json": "Road distance", "source": null }),
            json!({ "name": "rowCount", "json": 2, "source": "crawl" })
        ]
    );
}

fn a_dry_run_writes_nothing(database: Database) {
    let server = start_with_system(database);
    let payload = server.mutate(
        "entitiesUpsert",
        json!({ "entities": table("t", &["a"]), "dryRun": true }),
        "results { outcome }",
    );
    assert_eq!(each(&payload["results"], "outcome"), ["CREATED", "CREATED"]);
    assert_eq!(server.read("t", "id"), Value::Null);
}
