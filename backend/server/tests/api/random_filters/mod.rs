//! Random filters and queries, against a plain scan of every entity's own page, while the catalog is edited.

mod catalog;
mod questions;

use rand::SeedableRng;
use rand::rngs::StdRng;

use self::questions::question;
use crate::language::run;
use crate::support::*;

on_both_databases!(filters_and_queries_agree_with_a_plain_scan);

const PAGE: &str =
    "qualifiedName typeName status attributes { name json } labels lifecycle { state } terms { name } owners { name }
    domain { name ancestors { name } } ancestors { name } classifications { typeName direct values }";

fn filters_and_queries_agree_with_a_plain_scan(database: Database) {
    let mut random = StdRng::seed_from_u64(if database.url().is_some() { 2 } else { 1 });
    let server = catalog::start(database, &mut random);
    let mut telling = 0;
    for _ in 0..4 {
        catalog::edit(&server, &mut random);
        let selection =
            format!("nodes {{ {PAGE} parent {{ attributes {{ name json }} }} columns {{ nodes {{ {PAGE} }} }} }}");
        let all = server.query("entities", json!({ "type": "probe", "first": 1000 }), &selection)["nodes"].take();
        let all = all.as_array().unwrap();
        for _ in 0..80 {
            let question = question(&mut random, 3);
            let expected = Vec::from_iter(all.iter().filter(|entity| (question.holds)(entity)));
            let names = each(&expected.iter().copied().cloned().collect(), "qualifiedName");
            telling += usize::from(!names.is_empty() && names.len() < all.len());
            let search =
                "query ($filter: SearchFilter) { search(filter: $filter, first: 1000) { nodes { qualifiedName } } }";
            let found = server.ask(search, json!({ "filter": { "types": ["probe"], "and": [question.filter] } }));
            assert_eq!(sorted(each(&found["nodes"], "qualifiedName")), sorted(names.clone()), "{}", question.filter);
            if let Some(condition) = question.language {
                assert_eq!(run(&server, &format!("probe where {condition}"), false), names.join(" "), "{condition}");
                check_groups(&server, &condition, &expected);
            }
        }
    }
    assert!(telling > 160, "only {telling} of the questions told entities apart");
}

fn check_groups(server: &Server, condition: &str, expected: &[&Value]) {
    let mut groups = indexmap::IndexMap::<String, Vec<Option<i64>>>::new();
    for entity in expected {
        let word = questions::values(entity, "word").first().map_or("", |word| word.as_str().unwrap()).to_owned();
        groups.entry(word).or_default().push(questions::values(entity, "size").first().and_then(|size| size.as_i64()));
    }
    let row = |(word, sizes): (&String, &Vec<Option<i64>>)| {
        let most = sizes.iter().flatten().max().map_or(String::new(), i64::to_string);
        format!(" | {word},{},{},{most}", sizes.len(), sizes.iter().flatten().sum::<i64>())
    };
    let table = run(
        server,
        &format!("probe where {condition} groupby(word) select word, count(), sum(size), max(size)"),
        false,
    );
    assert_eq!(
        table,
        format!("word,count(),sum(size),max(size){}", String::from_iter(groups.iter().map(row))),
        "{condition}"
    );
}
