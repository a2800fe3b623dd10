use std::collections::{BTreeMap, BTreeSet};

pub use gazetteer_sql_lineage::*;

const SCHEMA: &str = "create table src (a int, b int, c int, arr array<struct<x:int,y:int>>, m map<string,int>);
    create table oth (a int, d int); create table dst (p int, q int);";

pub fn settings(dialect: &str, namespace: &str) -> Settings {
    Settings {
        dialect: dialect.parse().unwrap(),
        namespace: namespace.split('.').map(str::to_owned).collect(),
        variables: BTreeMap::new(),
    }
}

/// Each target column with its direct sources, as `dst.p<src.a+src.b`; then the tables that gave no such source, as
/// `dst<oth`; then the problems, as `!line message`.
pub fn traced(dialect: &str, script: &str) -> String {
    let (mut tables, mut edges) = (Tables::default(), Edges::default());
    analyse(SCHEMA, &settings("hive", "db"), &mut tables);
    let outcome = analyse(script, &settings(dialect, "db"), &mut tables);
    edges.add("", &outcome);
    let short = |name: &dyn ToString| name.to_string().to_lowercase().replace("db.", "");
    let mut sources = BTreeMap::<String, BTreeSet<String>>::new();
    let direct = || edges.column_edges.iter().filter(|edge| edge.direct);
    direct().for_each(|edge| _ = sources.entry(short(&edge.to)).or_default().insert(short(&edge.from)));
    for edge in edges
        .table_edges
        .iter()
        .filter(|edge| !direct().any(|other| (&other.from.table, &other.to.table) == (&edge.from, &edge.to)))
    {
        sources.entry(short(&edge.to)).or_default().insert(short(&edge.from));
    }
    let told = sources.into_iter().map(|(target, sources)| format!("{target}<{}", Vec::from_iter(sources).join("+")));
    Vec::from_iter(told.chain(outcome.problems.iter().map(|problem| format!("!{} {}", problem.line, problem.message))))
        .join(" ")
}

/// `cases` has a dialect, a script and what is expected of it, each on a line of its own.
#[track_caller]
pub fn check(cases: &str) {
    let lines = Vec::from_iter(cases.lines().filter(|line| !line.is_empty()));
    assert!(lines.len() > 2 && lines.len() % 3 == 0);
    let mut wrong = String::new();
    for [dialects, script, expected] in lines.as_chunks().0 {
        for dialect in dialects.split(' ') {
            let found = traced(dialect, &script.replace('¶', "\n"));
            if found != *expected {
                wrong += &format!("{dialect}: {script}\n  expected {expected}\n  found    {found}\n");
            }
        }
    }
    assert!(wrong.is_empty(), "\n{wrong}");
}
