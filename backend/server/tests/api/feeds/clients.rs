//! The real clients, unmodified.

use std::process::Command;

use gazetteer_testing::Peer;

use super::*;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// With a token of the role `ingest`, and all telemetry off.
fn client(server: &Server, arguments: &[&str]) -> Command {
    server.attempt("userCreate", json!({ "name": "pipe", "password": PASSWORD, "roles": ["ingest"] }), "");
    let token = server.as_user("pipe", PASSWORD).mutate(
        "apiTokenCreate",
        json!({ "name": arguments[1] }),
        "apiToken { secret }",
    );
    let mut command = Command::new("scripts/with-python");
    command.current_dir(ROOT).args(arguments);
    command.env("GAZETTEER_URL", &server.url).env("GAZETTEER_TOKEN", token["apiToken"]["secret"].as_str().unwrap());
    command.envs([
        ("DATAHUB_TELEMETRY_ENABLED", "false"),
        ("DBT_SEND_ANONYMOUS_USAGE_STATS", "false"),
        ("DO_NOT_TRACK", "1"),
    ]);
    command
}

#[track_caller]
fn succeeds(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
#[ignore = "needs the clients of `make test-clients`"]
fn openlineage_python_dbt_and_datahub_ingest_describe_one_database() {
    let Some(source) = Peer::postgres() else { return };
    let (server, scratch) = (start(Database::Sqlite), tempfile::tempdir().unwrap());
    let address = reqwest::Url::parse(&source.url()).unwrap();
    let settings = [
        ("PGHOST", address.host_str().unwrap().to_owned()),
        ("PGPORT", address.port().unwrap().to_string()),
        ("PGUSER", address.username().to_owned()),
        ("PGPASSWORD", address.password().unwrap_or_default().to_owned()),
        ("PGDATABASE", source.database().to_owned()),
        ("DBT_TARGET_PATH", scratch.path().join("target").display().to_string()),
        ("DBT_LOG_PATH", scratch.path().display().to_string()),
        ("DBT_PROJECT_DIR", "peers/dbt_shop".into()),
        ("DBT_PROFILES_DIR", "peers/dbt_shop".into()),
    ];
    let name = |last: &str| format!("postgres.{}.shop.{last}", source.database());
    let mut dbt = client(&server, &["--dbt", "sh", "-c", "dbt build && dbt docs generate --no-compile"]);
    succeeds(dbt.envs(settings.clone()));
    import(&server, &scratch.path().join("target"), &[]);
    assert_eq!(sources(&server, &name("spending.total")), [name("orders.cents")]);
    assert_eq!(
        server.read(&name("spending"), "runs { state } checks { column state }"),
        json!({ "runs": [{ "state": "SUCCEEDED" }], "checks": [{ "column": "customer", "state": "PASSED" }] })
    );

    source.run("create view shop.big as select customer from shop.spending where total > 10; comment on view shop.big is '大客户'");
    succeeds(
        client(&server, &["--feeds", "datahub", "ingest", "--config", "peers/datahub_recipe.yml"])
            .envs(settings.clone()),
    );
    assert_eq!(sources(&server, &name("big.customer")), [name("spending.customer")]);
    assert_eq!(server.read(&name("big"), "description")["description"], "大客户");

    succeeds(client(&server, &["--feeds", "python", "peers/openlineage_journey.py"]).envs(settings));
    assert_eq!(
        server.read(&name("big"), "related(name: \"inputToProcesses\") { nodes { runs { state } } }")["related"]["nodes"],
        json!([{ "runs": [{ "state": "SUCCEEDED" }] }])
    );
    assert_eq!(
        sorted(each(&all(&server, "generic_table", "name").into(), "name")),
        ["big", "orders", "paid", "spending"]
    );
}

#[test]
#[ignore = "needs the Kafka of `make test-clients`"]
fn events_come_from_a_topic_and_a_bad_one_blocks_nothing() {
    let Some(kafka) = gazetteer_testing::Kafka::shared() else { return };
    kafka.create("lineage", 2);
    let topics = ["--kafka-lineage-topic", "lineage", "--kafka-hook-topic", "-", "--kafka-entities-topic", "-"];
    let mut server =
        Server::start(BINARY, Database::Sqlite, &[&["--kafka-brokers", &kafka.address], &topics[..]].concat());
    let run = |number: usize| event("COMPLETE", &number.to_string(), "01T00:00:00", &[], &[]).to_string();
    let runs = |server: &Server| {
        server.read("nightly.load", "runs(first: 100) { runId }")["runs"].as_array().map_or(0, Vec::len)
    };
    kafka.send("lineage", [r#"{"eventTime":"soon"}"#.to_owned()].into_iter().chain((0..50).map(run)));
    let dead = |server: &Server| server.query("deadLetters", json!({}), "nodes { id failure }")["nodes"].take();
    eventually(|| (runs(&server) == 50 && dead(&server) != json!([])).then_some(()));
    server.kill();
    kafka.send("lineage", (50..60).map(run));
    server.start_again();
    eventually(|| (runs(&server) == 60).then_some(()));
    let retried = server.mutate("deadLettersRetry", json!({ "ids": each(&dead(&server), "id") }), "outcome { failed }");
    assert_eq!(retried["outcome"]["failed"], 1);
    assert_eq!(each(&dead(&server), "failure"), ["eventTime is \"soon\"; send a time such as 2030-01-31T08:00:00Z"]);
}
