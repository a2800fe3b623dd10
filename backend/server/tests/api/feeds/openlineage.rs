use super::*;
use crate::governed::*;

on_both_databases!(events_give_the_same_in_any_order_and_twice, many_clients_lose_no_run_when_the_server_is_killed);

const HOST: &str = "postgres://db:5432";

fn on_host(name: &str) -> String {
    format!("{HOST}.shop.app.{name}")
}

fn table(name: &str, columns: &[&str]) -> Value {
    table_on(HOST, &format!("shop.app.{name}"), columns)
}

#[test]
fn each_real_file_gives_its_counts_and_twice_changes_nothing() {
    let Some(folder) = shared("data/openlineage") else { return };
    for (name, expected) in read_json(&folder.join("expected-counts.json")).as_object().unwrap() {
        let server = start(Database::Sqlite);
        import(&server, &folder.join(name), &[]);
        let runs = all(&server, "generic_job", "runs { parentRunId }");
        let runs = Vec::from_iter(runs.iter().flat_map(|job| job["runs"].as_array().unwrap()));
        let data_sets = ["generic_table", "generic_topic", "generic_file"].map(|type_name| {
            all(&server, type_name, "incomplete").iter().filter(|one| one["incomplete"] == false).count()
        });
        let columns = all(&server, "generic_column", "incomplete parent { typeName }");
        let links = ends(&server, "generic_job", ["inputs", "outputs"]);
        let found = json!({
            "jobs": count(&server, "generic_job"),
            "runs": runs.len(),
            "parent_links": runs.iter().filter(|run| !run["parentRunId"].is_null()).count(),
            "datasets": data_sets.iter().sum::<usize>(),
            "columns": columns.iter().filter(|column| column["incomplete"] == false && column["parent"]["typeName"] != "generic_column").count(),
            "reads": links.iter().map(|[inputs, _]| inputs.len()).sum::<usize>(),
            "writes": links.iter().map(|[_, outputs]| outputs.len()).sum::<usize>(),
            "table_edges": edges(&server, "generic_job", "inputs").len(),
            "direct_column_edges": edges(&server, "generic_column_job", "inputs").len(),
            "indirect_only_column_edges": edges(&server, "generic_column_job", "influencedBy").len(),
        });
        assert_eq!(
            found,
            Value::from_iter(found.as_object().unwrap().keys().map(|key| (key.clone(), expected[key].clone()))),
            "{name}"
        );
        assert_eq!(changes(&import(&server, &folder.join(name), &[])), [0; 3], "{name}");
    }
}

fn events_give_the_same_in_any_order_and_twice(database: Database) {
    let server = start(database);
    let mut failure = event("FAIL", "second", "02T00:00:09", &[], &[table("totals", &["day", "sum"])]);
    failure["run"]["facets"] = json!({ "errorMessage": { "message": "no room" } });
    let events = [
        event("START", "first", "01T00:00:00", &[], &[table("totals", &["day", "old"])]),
        event("COMPLETE", "first", "01T00:01:00", &[table("orders", &[])], &[]),
        event("START", "second", "02T00:00:00", &[table("refunds", &[])], &[]),
        failure,
    ];
    for (catalog, order) in [("forward", [0, 1, 2, 3, 0]), ("backward", [3, 2, 1, 0, 3])] {
        server.mutate("catalogCreate", json!({ "name": catalog }), "");
        let client = server.in_catalog(catalog);
        order.into_iter().for_each(|place| emit(&client, &events[place]));
        assert_eq!(
            client.read(
                &on_host("totals"),
                "isFailing usage { writtenAt } columns { nodes { name } } runs { runId state seconds failure }"
            ),
            json!({
                "isFailing": true, "usage": { "writtenAt": "2030-01-01T00:01:00+00:00" }, "columns": { "nodes": [{ "name": "day" }, { "name": "sum" }] },
                "runs": [
                    { "runId": "second", "state": "FAILED", "seconds": 9.0, "failure": "no room" },
                    { "runId": "first", "state": "SUCCEEDED", "seconds": 60.0, "failure": null },
                ],
            }),
            "{catalog}"
        );
        assert_eq!(
            edges(&client, "generic_job", "inputs"),
            ["orders", "refunds"].map(|name| (on_host(name), on_host("totals"))).into()
        );
    }
}

fn many_clients_lose_no_run_when_the_server_is_killed(database: Database) {
    let mut server = start(database);
    std::thread::scope(|scope| {
        for sender in 0..8 {
            let client = server.as_user("admin", PASSWORD);
            scope.spawn(move || {
                for number in 0..10 {
                    emit(
                        &client,
                        &event(
                            "COMPLETE",
                            &format!("{sender}-{number}"),
                            "01T00:00:00",
                            &[table(&format!("t{sender}"), &["a"])],
                            &[table("all", &["a"])],
                        ),
                    );
                }
            });
        }
    });
    server.kill();
    server.start_again();
    assert_eq!(server.read("nightly.load", "runs(first: 100) { runId }")["runs"].as_array().unwrap().len(), 80);
    assert_eq!(sources(&server, &on_host("all")).len(), 8);
}

#[test]
fn a_table_is_renamed_dropped_and_made_again_with_peoples_work() {
    let server = start_with_tags(Database::Sqlite, &["PII"]);
    let change = |name: &str, day: &str, facet: Value| {
        let mut changed = table(name, &["id"]);
        changed["facets"]["lifecycleStateChange"] = facet;
        emit(&server, &event("COMPLETE", day, &format!("{day}T00:00:00"), &[], &[changed]));
    };
    change("draft", "01", json!({ "lifecycleStateChange": "CREATE" }));
    server.tag(&on_host("draft.id"), "PII");
    change("final", "02", json!({ "lifecycleStateChange": "RENAME", "previousIdentifier": table("draft", &[]) }));
    change("draft", "03", json!({ "lifecycleStateChange": "CREATE" }));
    assert_eq!(
        (server.holders("PII"), columns(&server, &on_host("draft"))),
        (vec![on_host("final.id")], vec!["id".into()])
    );
    change("final", "05", json!({ "lifecycleStateChange": "DROP" }));
    change("final", "04", json!({ "lifecycleStateChange": "OVERWRITE" }));
    assert!(!is_live(&server, &on_host("final")));
    change("final", "06", json!({ "lifecycleStateChange": "CREATE" }));
    assert_eq!(server.holders("PII"), [on_host("final.id")]);
}

#[test]
fn a_table_that_is_swapped_in_brings_its_own_columns() {
    let server = start(Database::Sqlite);
    emit(&server, &event("COMPLETE", "make", "01T00:00:00", &[], &[table("t", &["old"]), table("tmp", &["new"])]));
    for (day, from, to) in [("02", "t", "bak"), ("03", "tmp", "t"), ("03", "tmp", "t")] {
        let mut renamed = table(to, &[]);
        renamed["facets"]["lifecycleStateChange"] =
            json!({ "lifecycleStateChange": "RENAME", "previousIdentifier": table(from, &[]) });
        emit(&server, &event("COMPLETE", day, &format!("{day}T00:00:00"), &[], &[renamed]));
    }
    assert_eq!(["t", "bak"].map(|name| columns(&server, &on_host(name))), [["new"], ["old"]]);
}

#[test]
fn an_input_goes_when_its_job_has_long_run_without_it() {
    let server = start(Database::Sqlite);
    for (day, input, expected) in
        [("01T00", "old", &["old"][..]), ("20T00", "new", &["new", "old"]), ("31T01", "new", &["new"])]
    {
        emit(&server, &event("COMPLETE", day, &format!("{day}:00:00"), &[table(input, &[])], &[table("out", &[])]));
        assert_eq!(sources(&server, &on_host("out")), Vec::from_iter(expected.iter().map(|name| on_host(name))));
    }
}

#[test]
fn a_batch_takes_its_good_events_and_names_the_others() {
    let server = start(Database::Sqlite);
    let mut tested = table("orders", &[]);
    tested["inputFacets"] = json!({ "dataQualityAssertions": { "assertions": [{ "assertion": "not_null", "column": "id", "success": false }] } });
    let good = event("COMPLETE", "run", "01T00:00:00", &[tested], &[]);
    let nameless = event("START", "run", "01T00:00:00", &[json!({ "namespace": "n" })], &[]);
    let (status, reply) = post(&server, "/api/v1/lineage/batch", &json!([7, good, nameless]));
    assert_eq!(
        (status, &reply["summary"]["successful"], each(&reply["failed_events"], "index")),
        (200, &json!(1), vec!["0".into(), "2".into()])
    );
    assert_eq!(reply["failed_events"][1]["reason"], "inputs[0].name is missing; send it as text");
    assert_eq!(
        server.read(&on_host("orders"), "checks { name state }")["checks"],
        json!([{ "name": "not_null", "state": "FAILED" }])
    );
    assert_eq!(post(&server, "/api/v1/lineage/batch", &json!([good])).0, 204);
    assert_eq!(post(&server, "/api/v1/lineage/batch", &json!(vec![0; 10_001])).0, 413);
}

#[test]
fn policies_hold_for_what_only_repeats_and_for_free_text() {
    let server = start(Database::Sqlite);
    let mut failure = event("FAIL", "one", "01T00:00:00", &[], &[table("out", &[])]);
    failure["run"]["facets"] = json!({ "errorMessage": { "message": "in select secret" } });
    failure["job"]["facets"] = json!({ "plan": { "text": "select secret", "on": "postgres://ann:secret@db/shop" } });
    server.mutate("userCreate", json!({ "name": "ed", "password": PASSWORD, "roles": ["editor"] }), "");
    let editor = server.as_user("ed", PASSWORD);
    emit(&editor, &failure);
    let secrets = || {
        editor.read("nightly.load", "runs { failure } foreignAspects { json }").to_string().matches("secret").count()
    };
    assert_eq!(secrets(), 2);
    let on_the_job = json!({ "containers": [named("nightly.load")] });
    server.mutate(
        "policyCreate",
        json!({ "policy": { "name": "a", "effect": "#MASK", "attributes": ["$code"], "selection": on_the_job } }),
        "",
    );
    assert_eq!(secrets(), 0);
    server.mutate(
        "policyCreate",
        json!({ "policy": { "name": "b", "effect": "#DENY", "actions": ["#INGEST"], "selection": on_the_job } }),
        "",
    );
    failure["run"]["runId"] = "two".into();
    assert_eq!(post(&editor, "/api/v1/lineage", &failure).0, 403);
}

#[test]
fn the_lineage_facet_gives_edges() {
    let server = start(Database::Sqlite);
    let named = |name: &str| json!({ "namespace": HOST, "name": format!("shop.app.{name}"), "type": "DATASET" });
    let (mut amount, mut entry) = (named("orders"), named("totals"));
    amount["field"] = "amount".into();
    entry["inputs"] = json!([named("days"), { "type": "JOB" }]);
    entry["fields"] = json!({ "sum": { "inputs": [amount] } });
    let mut event = event("COMPLETE", "one", "01T00:00:00", &[], &[]);
    event["job"]["facets"] = json!({ "lineage": { "entries": [entry] } });
    emit(&server, &event);
    assert_eq!(sources(&server, &on_host("totals")), ["days", "orders"].map(on_host));
    assert_eq!(sources(&server, &on_host("totals.sum")), [on_host("orders.amount")]);
}
