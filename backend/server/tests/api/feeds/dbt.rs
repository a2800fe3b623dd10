use super::*;
use crate::governed::*;

on_both_databases!(a_tag_follows_columns_through_an_ephemeral_model_and_results_may_come_later);

#[test]
fn each_real_project_gives_its_counts_and_twice_changes_nothing() {
    let Some(folder) = shared("data/dbt") else { return };
    for (name, expected) in read_json(&folder.join("expected-counts.json")).as_object().unwrap() {
        let (server, number) =
            (start(Database::Sqlite), |key: &str| expected[key].as_u64().unwrap_or_default() as usize);
        let report = import(&server, &folder.join(name), &[]);
        let tables = all(&server, "generic_table", "checks { source state } runs { state }");
        let listed = |field: &'static str| tables.iter().flat_map(move |table| table[field].as_array().unwrap());
        // Such as "success 8, pass 20 (build)".
        let results = expected["results"].as_str().unwrap();
        let ran = |status: &str| {
            let after = results.split_once(status).filter(|_| !results.contains("generate"));
            after.map_or(0, |(_, after)| after.split([' ', ',']).nth(1).unwrap().parse().unwrap())
        };
        assert_eq!(
            [
                tables.len(),
                count(&server, "generic_transformation"),
                edges(&server, "generic_transformation", "inputs").len(),
                listed("checks").filter(|check| check["source"] == "dbt").count(),
                listed("checks").filter(|check| check["source"] == "dbt" && check["state"] == "PASSED").count(),
                listed("runs").count(),
            ],
            [
                number("relations") + number("ephemeral"),
                number("models") + number("snapshots"),
                number("edges"),
                number("tests"),
                ran("pass"),
                ran("success")
            ],
            "{name}"
        );
        // Zendesk's catalog has three columns that its manifest's SQL does not make, and another model reads them.
        let affected = if name.contains("zendesk") { 5 } else { 0 };
        let impact = crate::scripts::run(&server, "impact", &folder.join(name), &["--json"]);
        assert_eq!(
            serde_json::from_slice::<Value>(&impact.stdout).unwrap_or_default()["affectedCount"],
            affected,
            "{name}: {impact:?}"
        );
        assert!(count(&server, "generic_column_job") > number("models"), "{name}: {report}");
        assert_eq!(changes(&import(&server, &folder.join(name), &[])), [0; 3], "{name}");
    }
}

fn artifact(kind: &str, mut body: Value) -> String {
    body["metadata"] = json!({ "dbt_schema_version": format!("https://schemas.getdbt.com/dbt/{kind}/v9.json"), "adapter_type": "postgres", "generated_at": "2030-01-01T00:00:00Z" });
    body.to_string()
}

fn a_tag_follows_columns_through_an_ephemeral_model_and_results_may_come_later(database: Database) {
    let server = start_with_tags(database, &["PII"]);
    let node = |kind: &str, name: &str, needs: &[&str], more: Value| {
        let mut node = json!({ "resource_type": kind, "name": name, "database": "shop", "schema": "app", "depends_on": { "nodes": needs } });
        node.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        node
    };
    let cleaning = "select id, lower(mail) as email from shop.app.people";
    let manifest = json!({
        "sources": { "source.s.app.people": node("source", "people", &[], json!({ "columns": { "id": {}, "mail": { "tags": ["pii"] } } })) },
        "nodes": {
            "model.s.clean": node("model", "clean", &["source.s.app.people"], json!({ "config": { "materialized": "ephemeral" }, "compiled_code": cleaning })),
            "model.s.mailing": node("model", "mailing", &["model.s.clean"], json!({
                "compiled_code": format!("with __dbt__cte__clean as ({cleaning}) select * from __dbt__cte__clean"),
                "description": "邮件名单", "tags": ["nightly"], "meta": { "owner": "@growth" },
            })),
            "test.s.unique_id": node("test", "unique_id", &["model.s.mailing"], json!({ "column_name": "id" })),
        },
        "exposures": { "exposure.s.news": node("exposure", "news", &["model.s.mailing"], json!({ "type": "dashboard", "package_name": "s" })) },
    });
    let results = json!({ "args": { "which": "build" }, "results": [
        { "unique_id": "model.s.mailing", "status": "success", "timing": [{ "started_at": "2030-01-01T00:00:00Z", "completed_at": "2030-01-01T00:00:02Z" }] },
        { "unique_id": "test.s.unique_id", "status": "fail", "message": "Got 2 results" },
    ] });
    let folder = Folder::with(&[
        ("target/manifest.json", &artifact("manifest", manifest)),
        ("dbt_project.yml", ""),
        ("results.json", &artifact("run-results", results)),
    ]);
    let early = crate::scripts::run(&server, "import", &folder.path("results.json"), &[]);
    assert!(!early.status.success() && format!("{early:?}").contains("import manifest.json first"), "{early:?}");

    folder.import(&server, &[]);
    import(&server, &folder.path("results.json"), &[]);
    assert_eq!(changes(&folder.import(&server, &[])), [0; 3]);
    assert_eq!(
        server.holders("PII"),
        ["clean.email", "mailing.email", "people.mail"].map(|name| format!("postgres.shop.app.{name}"))
    );
    assert_eq!(each(&server.read("postgres.shop.app.mailing:dbt", "runs { state }")["runs"], "state"), ["SUCCEEDED"]);
    let impact = |manifest: String| {
        folder.write("new.json", manifest);
        let output = crate::scripts::run(&server, "impact", &folder.path("new.json"), &[]);
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    server.upsert([job("send", &["postgres.shop.app.mailing.email"], &[])]);
    let manifest = std::fs::read_to_string(folder.path("target/manifest.json")).unwrap();
    let (same, renamed) = (impact(manifest.clone()), impact(manifest.replace("as email", "as address")));
    assert!(same.0 == Some(0) && renamed.0 == Some(1) && renamed.1.contains("send"), "{same:?} {renamed:?}");
    assert!(impact(manifest.replace("compiled_code", "raw_code")).1.contains("run dbt compile first"));
    assert_eq!(sources(&server, "dbt.s.news"), ["postgres.shop.app.mailing"]);
    assert_eq!(
        server.read("postgres.shop.app.mailing", "description labels owners { name } isFailing usage { writtenAt } runs { state seconds } checks { column state message }"),
        json!({
            "description": "邮件名单", "labels": ["nightly"], "owners": [{ "name": "growth" }], "isFailing": true,
            "usage": { "writtenAt": "2030-01-01T00:00:02+00:00" }, "runs": [{ "state": "SUCCEEDED", "seconds": 2.0 }],
            "checks": [{ "column": "id", "state": "FAILED", "message": "Got 2 results" }],
        })
    );
}
