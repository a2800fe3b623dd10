use crate::support::*;

#[test]
fn f12_names_are_compared_by_their_systems_rules() {
    let script = "create table Depot (PostCode text); create view v as select postcode as pc from DEPOT";
    let mut tables = Tables::default();
    let mut edges = Edges::default();
    edges.add("", &analyse(script, &settings("mysql", "db"), &mut tables));
    assert_eq!(edges.column_edges[0].from.to_string(), "db.Depot.PostCode");
    assert_eq!(tables.iter().count(), 2);

    let script = r#"create table "Depot" (a int); create table depot (a int); create view v as select a from "Depot""#;
    let (mut tables, mut edges) = (Tables::default(), Edges::default());
    edges.add("", &analyse(script, &settings("postgres", "public"), &mut tables));
    assert_eq!(Vec::from_iter(edges.table_edges.iter().map(|edge| edge.from.to_string())), ["public.Depot"]);
    assert_eq!(tables.iter().count(), 3);
}

#[test]
fn f20_a_statement_inside_a_procedure_is_traced_by_position() {
    let script = "create table leg (origin text, dest text); create table return_leg (origin text, dest text);
        CREATE PROCEDURE flip AS BEGIN TRUNCATE TABLE return_leg; INSERT INTO return_leg (dest, origin) SELECT origin, dest FROM leg; END";
    for dialect in Dialect::names() {
        assert_eq!(traced(dialect, script), "return_leg.dest<leg.origin return_leg.origin<leg.dest", "{dialect}");
    }
}

#[test]
fn an_edge_keeps_its_expressions_lines_and_filters() {
    let script = "create table src (a int, b int, c int);
        create view v as with t as (
          select a * 2 as twice, b from src
          where c > 0)
        select case when b = 1 then twice end as x from t";
    let mut edges = Edges::default();
    edges.add("v.sql", &analyse(script, &settings("hive", "db"), &mut Tables::default()));
    let steps = serde_json::json!([
        { "name": "x", "expression": "CASE WHEN b = 1 THEN twice END", "line": 5 },
        { "name": "twice", "expression": "a * 2", "line": 3 },
    ]);
    let edge = |from: &str, direct: bool| serde_json::json!({ "from": from, "to": "db.v.x", "direct": direct, "file": "v.sql", "line": 5, "steps": steps });
    let filter = serde_json::json!({ "line": 4, "kind": "filter", "expression": "c > 0", "columns": ["db.src.c"] });
    assert_eq!(
        serde_json::json!(edges),
        serde_json::json!({
            "tableEdges": [{ "from": "db.src", "to": "db.v", "file": "v.sql", "line": 2, "filters": [filter] }],
            "columnEdges": [edge("db.src.a", true), edge("db.src.b", false)],
        })
    );
}

#[test]
fn deep_and_endless_statements_are_answered_or_refused() {
    let selecting =
        |expression: String| traced("postgres", &format!("insert into dst (p) select {expression} from src"));
    assert_eq!(selecting("a + ".repeat(60_000) + "b"), "dst.p<src.a+src.b");
    assert_eq!(selecting(format!("a{}", "::int".repeat(5_000))), "dst.p<src.a");
    assert_eq!(selecting("a from src union all select ".repeat(5_000) + "b"), "dst.p<src.a+src.b");
    assert!(selecting("a + ".repeat(110_000) + "b").contains("keep it to 200000 or less"));
    for (open, close) in [("(", ")"), ("(select ", ")"), ("f(", ")"), ("case when a then ", " end"), ("not ", "")] {
        let answer = selecting(format!("{}a{}", open.repeat(10_000), close.repeat(10_000)));
        assert!(answer.starts_with("!1 "), "{open}");
    }
    let doubling =
        String::from_iter((1..60).map(|number| format!(", t{number} as (select *, * from t{})", number - 1)));
    assert!(
        traced("postgres", &format!("with t0 as (select a from src){doubling} select 1"))
            .contains("more than 20000 columns")
    );
}

#[test]
fn a_comment_ends_at_any_kind_of_line_break() {
    for line_break in ["\n", "\r\n", "\r"] {
        let script = ["-- load", "insert into dst (p) select a from src;", "oops"].join(line_break);
        assert!(traced("hive", &script).starts_with("dst.p<src.a !3 "), "{line_break:?}");
    }
}

#[test]
fn a_dialect_is_told_from_the_sql_and_not_from_its_comments() {
    let cases = [
        ("create table `t` (`id` int, key k (id)); -- unique string, see Foo::bar", None, Dialect::MySql),
        ("create table `p.ds.b` (a string, b string)", None, Dialect::BigQuery),
        ("create table t (a int) stored\u{a0}as orc", None, Dialect::Hive),
        ("create table t (a int)", None, Dialect::Postgres),
        ("create table t (a int)", Some(Dialect::Trino), Dialect::Trino),
        ("create table t (a int) engine=InnoDB", Some(Dialect::Trino), Dialect::MySql),
    ];
    for (text, usual, expected) in cases {
        assert_eq!(recognise(&[Script { path: String::new(), text: text.into() }], usual), expected, "{text}");
    }
}

#[test]
fn an_expression_starts_at_its_first_name_and_every_filter_is_kept() {
    let script = "select x.k, sum(case when x.paid
        then x.net end) as total from x join y using (k) where q > 1 group by 1";
    let outcome = analyse(script, &settings("hive", "db"), &mut Tables::default());
    let Effect::Read(flow) = &outcome.statements[0].effects[0] else { panic!("it only reads") };
    assert_eq!(flow.columns[1].steps[0].line, 1);
    assert_eq!(Vec::from_iter(flow.filters.iter().map(|filter| &filter.expression)), ["USING (k)", "x.k", "q > 1"]);
}
