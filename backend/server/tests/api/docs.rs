use crate::support::*;

fn all_pages() -> String {
    let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs")).unwrap();
    pages.flatten().filter_map(|page| std::fs::read_to_string(page.path()).ok()).collect()
}

/// Markdown shows a table whose header lacks a cell as plain text.
#[test]
fn each_row_of_a_table_has_as_many_cells_as_the_one_above() {
    let (text, cells) = (all_pages(), |row: &str| row.replace(r"\|", "").matches('|').count());
    let pairs = text.lines().zip(text.lines().skip(1));
    let rows = Vec::from_iter(pairs.filter(|(above, row)| above.starts_with('|') && row.starts_with('|')));
    assert!(!rows.is_empty());
    for (above, row) in rows {
        assert_eq!(cells(above), cells(row), "{above}\n{row}");
    }
}

#[test]
fn every_example_in_the_docs_runs_on_the_demo() {
    let server = Server::start(BINARY, Database::Sqlite, &["--demo"]);
    let id = server.id("dwd.dwd_trade_order_line@warehouse");
    let text = all_pages();
    let blocks = |language: &str| {
        Vec::from_iter(text.split(&format!("```{language}\n")).skip(1).filter_map(|rest| rest.split("```").next()))
    };
    let (examples, queries) = (blocks("graphql"), blocks("sql"));
    assert!(!queries.is_empty());
    for query in queries.iter().flat_map(|block| block.lines()) {
        assert_ne!(server.query("query", json!({ "text": query }), "totalCount")["totalCount"], 0, "{query}");
    }
    assert!(examples.len() > 4);
    for example in examples {
        if example.starts_with("# /graphql/typed") {
            let reply = crate::apps::typed(&server, example);
            assert!(
                reply.get("errors").is_none() && !reply.to_string().contains(r#""hive_table":[]"#),
                "{example}\n{reply}"
            );
            continue;
        }
        let answer = server.ask(example, json!({ "id": id }));
        let is_empty = answer.is_null() || answer["nodes"] == json!([]) || answer["edges"] == json!([]);
        assert!(!is_empty && answer.get("userErrors").is_none_or(|errors| *errors == json!([])), "{example}\n{answer}");
    }
}
