use crate::support::*;

#[test]
fn on_the_demo_the_intended_asset_is_first_for_90_of_100_queries_and_among_five_for_98() {
    let server = Server::start(BINARY, Database::Sqlite, &["--demo"]);
    let labelled = Vec::from_iter(include_str!("relevance.tsv").lines().filter_map(|line| line.split_once('\t')));
    assert_eq!(labelled.len(), 100);
    let (mut first, mut among_five, mut report) = (0, 0, String::new());
    for (text, meant) in labelled {
        server.id(meant);
        let hits = server.hits(json!({ "text": text, "first": 5 }));
        let place = hits.iter().position(|hit| hit == meant);
        first += usize::from(place == Some(0));
        among_five += usize::from(place.is_some());
        if place != Some(0) {
            report += &format!("{text}: meant {meant}, found {hits:?}\n");
        }
    }
    println!("{report}first: {first}, among five: {among_five}");
    assert!(first >= 90 && among_five >= 98);
}
