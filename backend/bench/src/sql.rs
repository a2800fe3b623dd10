//! Column lineage of the TPC-DS queries, here and in sqlglot. Neither side's start-up or reading of files is timed.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use gazetteer_sql_lineage::{Dialect, Effect, Settings, Tables, analyse, on_deep_stack};
use gazetteer_testing::shared;
use serde_json::{Value, json};

use crate::Options;
use crate::measure::{duration, figure, heading, timed};

const ROUNDS: usize = 3;
const SCRIPTS: usize = 2_000;

pub fn beside_sqlglot() {
    let Some(folder) = shared("data/sql/tpcds") else { return };
    let read = |path| std::fs::read_to_string(path).expect("it is text");
    let files = std::fs::read_dir(folder.join("queries")).expect("it is a folder").flatten();
    let queries = Vec::from_iter(files.map(|file| read(file.path())));
    let settings =
        Settings { dialect: Dialect::Spark, namespace: vec!["tpcds_10000_text".into()], variables: BTreeMap::new() };
    let mut tables = Tables::default();
    analyse(&read(folder.join("schema.sql")), &settings, &mut tables);
    heading(&format!(
        "Lineage of every output column of {} TPC-DS queries, the best of {ROUNDS} rounds",
        queries.len()
    ));

    let mut round = || {
        let outcomes = queries.iter().map(|query| analyse(query, &settings, &mut tables));
        let effects = outcomes.flat_map(|outcome| outcome.statements).flat_map(|statement| statement.effects);
        effects.map(|effect| if let Effect::Read(flow) = effect { flow.columns.len() } else { 0 }).sum::<usize>()
    };
    let (columns, took) = (0..ROUNDS)
        .map(|_| timed(|| on_deep_stack(&mut round)))
        .min_by_key(|(_, took)| *took)
        .expect("there are rounds");
    figure("gazetteer", format!("{columns} columns in {:.3} s", took.as_secs_f64()));

    let schema = BTreeMap::from_iter(tables.iter().map(|table| {
        (table.name.last(), Vec::from_iter(table.columns.iter().map(|column| (&column.name, &column.data_type))))
    }));
    let theirs = sqlglot(&json!({ "schema": schema, "queries": queries, "rounds": ROUNDS }));
    let seconds = theirs["seconds"].as_f64().expect("it says its time");
    figure(
        &format!("sqlglot {}", theirs["version"].as_str().unwrap_or_default()),
        format!("{} columns in {seconds:.3} s", theirs["columns"]),
    );
    figure("ratio", format!("{:.0}", seconds / took.as_secs_f64()));
}

fn sqlglot(task: &Value) -> Value {
    let here = env!("CARGO_MANIFEST_DIR");
    let mut python = Command::new(format!("{here}/../../scripts/with-python"))
        .args(["python", &format!("{here}/sqlglot_lineage.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("Python starts");
    serde_json::to_writer(python.stdin.take().expect("it is piped"), task).expect("it reads its task");
    serde_json::from_slice(&python.wait_with_output().expect("it ends").stdout).expect("it answers in JSON")
}

/// Each script makes a table of 20 columns from two earlier ones, and the paths' order is the reverse of theirs.
pub fn folder(options: &Options) {
    heading(&format!("A folder of {SCRIPTS} scripts, through `gazetteer import`"));
    let (server, scripts) = (options.start(), tempfile::tempdir().expect("there is a temporary folder"));
    let columns = |one: &dyn Fn(usize) -> String| Vec::from_iter((0..20).map(one)).join(", ");
    for number in 0..SCRIPTS {
        let mut text = format!(
            "create table if not exists dw.t{number} ({}) stored as orc;\n",
            columns(&|n| format!("c{n} bigint"))
        );
        if number > 1 {
            let (values, left, right) = (columns(&|n| format!("a.c{n} + b.c{n}")), number / 2, number / 3);
            text += &format!(
                "insert overwrite table dw.t{number} select {values} from dw.t{left} a join dw.t{right} b on a.c0 = b.c0"
            );
        }
        std::fs::write(scripts.path().join(format!("{}.sql", SCRIPTS - number)), text).expect("it can be written");
    }
    for what in ["imported and searchable", "the same again"] {
        duration(what, || {
            assert!(
                server
                    .client_command("import")
                    .arg(scripts.path())
                    .output()
                    .is_ok_and(|output| output.status.success())
            )
        });
    }
    let impact = "{ sqlImpact(scripts: [{ path: \"\", text: \"alter table dw.t9 drop column c5\" }]) { breakCount } }";
    let (answer, took) = timed(|| server.ask(impact, json!({})));
    figure(
        "the impact of dropping a column",
        format!("{} breaks in {:.3} s", answer["breakCount"], took.as_secs_f64()),
    );
}
