//! OpenLineage's events over HTTP, and a real dbt project.

use serde_json::{Value, json};

use crate::Options;
use crate::measure::{duration, figure, heading, memory, percentiles, timed};

const CLIENTS: usize = 16;
const JOBS: usize = 500;
const EVENTS: usize = 40_000;
const COLUMNS: usize = 12;

/// Each job reads two tables and writes a third, with schemas and column lineage. Its first run makes them.
pub fn event(run: usize, event_type: &str) -> Value {
    let job = run % JOBS;
    let table =
        |number: usize| json!({ "namespace": "postgres://db:5432", "name": format!("dw.s{}.t{number}", number % 20) });
    let with_schema = |mut table: Value| {
        let fields = Value::from_iter((0..COLUMNS).map(|place| json!({ "name": format!("c{place}"), "type": "text" })));
        table["facets"] = json!({ "schema": { "fields": fields } });
        table
    };
    let flow = |place: usize| {
        let mut input = table(job + 1 + place % 2);
        input["field"] = format!("c{place}").into();
        (format!("c{place}"), json!({ "inputFields": [input] }))
    };
    let mut output = with_schema(table(job));
    output["facets"]["columnLineage"] = json!({ "fields": Value::from_iter((0..COLUMNS).map(flow)) });
    json!({
        "eventType": event_type,
        "eventTime": gazetteer_model::value::rfc3339(gazetteer_model::now()),
        "run": { "runId": format!("00000000-0000-7000-8000-{run:012}") },
        "job": { "namespace": "airflow", "name": format!("dag.task{job}") },
        "inputs": [with_schema(table(job + 1)), with_schema(table(job + 2))],
        "outputs": [output],
    })
}

pub fn openlineage(options: &Options) {
    heading(&format!("{EVENTS} OpenLineage events of {JOBS} new jobs, one in each request, from {CLIENTS} clients"));
    let server = options.start();
    let send = |client: usize| {
        let runs = (client..EVENTS / 2).step_by(CLIENTS);
        let one = |event: Value| {
            timed(|| {
                server
                    .post_to("/api/v1/lineage")
                    .json(&event)
                    .send()
                    .and_then(|reply| reply.error_for_status())
                    .expect("it is taken")
            })
            .1
        };
        Vec::from_iter(runs.flat_map(|run| ["START", "COMPLETE"].map(|event_type| one(event(run, event_type)))))
    };
    let (times, took) = timed(|| {
        std::thread::scope(|scope| {
            let clients = Vec::from_iter((0..CLIENTS).map(|client| scope.spawn(move || send(client))));
            Vec::from_iter(clients.into_iter().flat_map(|client| client.join().expect("no request failed")))
        })
    });
    figure("durable", format!("{:.0} events/s", EVENTS as f64 / took.as_secs_f64()));
    percentiles("each", times);
    memory("memory", &server);
}

pub fn dbt(options: &Options) {
    let Some(folder) = gazetteer_testing::shared("data/dbt/fivetran-zendesk-v12-postgres") else { return };
    heading("The Zendesk dbt project, with column lineage");
    let server = options.start();
    for what in ["gazetteer import", "the same again"] {
        let output = duration(what, || server.client_command("import").arg(&folder).output().expect("the binary runs"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
