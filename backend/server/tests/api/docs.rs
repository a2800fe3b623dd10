use crate::support::*;

#[test]
fn every_example_in_the_docs_runs_on_the_demo() {
    let server = Server::start(BINARY, Database::Sqlite, &["--demo"]);
    let id = server.id("dwd.dwd_trade_order_line@warehouse");
    let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs")).unwrap();
    let text: String = pages.flatten().filter_map(|page| std::fs::read_to_string(page.path()).ok()).collect();
    let examples: Vec<&str> = text.split("```graphql\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() > 4);
    for example in examples {
        let answer = server.ask(example, json!({ "id": id }));
        let is_empty = answer.is_null() || answer["nodes"] == json!([]);
        assert!(!is_empty && answer.get("userErrors").is_none_or(|errors| *errors == json!([])), "{example}\n{answer}");
    }
}
