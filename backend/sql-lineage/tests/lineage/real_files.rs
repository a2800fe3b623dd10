use std::collections::BTreeSet;

use gazetteer_testing::shared;
use serde_json::{Value, json};

use crate::support::*;

fn read(path: &str) -> Option<String> {
    shared(&format!("data/sql/{path}")).map(|file| std::fs::read_to_string(file).unwrap())
}

fn expected(name: &str) -> Option<Value> {
    read("expected-counts.json").map(|text| serde_json::from_str::<Value>(&text).unwrap()[name].take())
}

#[test]
fn every_output_column_of_tpcds_is_resolved() {
    let (Some(schema), Some(expected)) = (read("tpcds/schema.sql"), expected("tpcds")) else { return };
    let (mut tables, settings) = (Tables::default(), settings("spark", "tpcds_10000_text"));
    assert_eq!(analyse(&schema, &settings, &mut tables).problems, []);
    assert_eq!(tables.iter().map(|table| table.columns.len()).sum::<usize>(), expected["columns"]);
    for (file, expected) in expected["queries"].as_object().unwrap() {
        let outcome = analyse(&read(&format!("tpcds/queries/{file}")).unwrap(), &settings, &mut tables);
        assert_eq!(outcome.problems, [], "{file}");
        let Effect::Read(flow) = &outcome.statements[0].effects[0] else { panic!("{file} does more than read") };
        assert_eq!(json!(Vec::from_iter(flow.inputs.iter().map(TableName::last))), expected["tables"], "{file}");
        assert_eq!(flow.columns.len(), expected["output_columns"], "{file}");
    }
}

#[test]
fn pagila_and_sakila_have_their_counts() {
    for (name, dialect) in [("pagila", "postgres"), ("sakila", "mysql")] {
        let (Some(script), Some(expected)) = (
            read(&format!("{name}/{}{name}-schema.sql", if dialect == "mysql" { "mysql-" } else { "" })),
            expected(name),
        ) else {
            return;
        };
        let (mut tables, mut edges) = (Tables::default(), Edges::default());
        let outcome = analyse(&script, &settings(dialect, "public"), &mut tables);
        // A dump defines its functions before the tables that they read.
        assert!(outcome.problems.iter().all(|problem| problem.message.starts_with("in ")), "{:?}", outcome.problems);
        edges.add(name, &outcome);
        let those = |kind: TableKind, is_partition: bool| {
            Vec::from_iter(
                tables.iter().filter(|table| (table.kind, table.partition_of.is_some()) == (kind, is_partition)),
            )
        };
        let columns = |tables: &[&std::sync::Arc<Table>]| tables.iter().map(|table| table.columns.len()).sum::<usize>();
        let views = [those(TableKind::View, false), those(TableKind::MaterializedView, false)].concat();
        let of_views = edges.table_edges.iter().filter(|edge| views.iter().any(|view| view.name == edge.to));
        let of_views = BTreeSet::from_iter(of_views.map(|edge| [edge.from.last(), edge.to.last()]));
        let found = json!({
            "tables": those(TableKind::Table, false).len(),
            "partitions": those(TableKind::Table, true).len(),
            "views": those(TableKind::View, false).len(),
            "materialized_views": those(TableKind::MaterializedView, false).len(),
            "table_columns": columns(&those(TableKind::Table, false)),
            "partition_columns": columns(&those(TableKind::Table, true)),
            "view_columns": columns(&views),
            "foreign_keys": tables.iter().map(|table| table.foreign_keys.len()).sum::<usize>(),
            "view_edges": of_views.len(),
            "view_edge_list": of_views,
        });
        for (what, count) in expected.as_object().unwrap() {
            assert_eq!(&found[what], count, "{name}: {what}");
        }
    }
}
