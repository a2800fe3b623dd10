//! Mutates valid searches and queries, and runs each against a small index. `GAZETTEER_FUZZ_ROUNDS` makes a long run.

mod sample;

use std::panic::{AssertUnwindSafe, catch_unwind};

use gazetteer_search::Search;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use self::sample::Sample;

const QUERIES: [&str; 8] = [
    "from hive_table as t where t.name like 'ord*' and (retention >= -3.5e2 or not temporary = true) limit 5 offset 1",
    "hive_table where db.name in ('a', \"b\") /* c */ and columns isa _CLASSIFIED -- d\n orderby createTime desc",
    "hive_table groupby(owner, db) select owner as `who`, count(), min(name), sum(retention) orderby count() desc",
    "DataSet has description or name is not null and __timestamp < '2024-03-01T08:00:00Z' select __labels, parameters",
    "hive_table name != ['订单@销售', 'y'] select parameters.a.b, max(columns.position), hive_table",
    "_NOT_CLASSIFIED where __classificationNames not like '?' select generic_lifecycle.state, sd.sortCols.col order by name",
    "orders tag:PII type:table,view -type:\"hive_db\" owner:ana \"exact words\" -old is:certified",
    "订单明细 类型：表 “收貨地址” column:id in:crm upstream:orders label:x term:a@b ｏｒｄ dingdan [a].[b] postCode",
];
const PIECES: [&str; 24] = [
    "(",
    ")",
    "[",
    "]",
    "'",
    "\"",
    "`",
    "“",
    ".",
    ",",
    " ",
    "-",
    "--",
    "/*",
    ":",
    "*",
    "\0",
    "🍵",
    "İ",
    "ﷺ",
    "\u{301}",
    "1e999",
    "18446744073709551615",
    "null",
];
/// Words that the grammar takes in one another's place.
const ALIKE: [&[&str]; 6] = [
    &["name", "owner", "retention", "temporary", "createTime", "parameters", "db", "columns", "__labels", "__state"],
    &[" = ", " != ", " >= ", " < ", " like ", " not like ", " in "],
    &["'ord*'", "-3.5e2", "true", "'?'", "'2024-03-01T08:00:00Z'", "null", "''", "9223372036854775807", "'İ🍵'", "[]"],
    &["min(", "max(", "sum(", "count("],
    &["hive_table", "DataSet", "_CLASSIFIED", "_NOT_CLASSIFIED", "hive_column"],
    &[" has ", " isa ", " hasTerm ", " and ", " or ", " and not "],
];

/// Keeps the grammar, so that the text reaches the type checks and the index.
fn with_a_word_swapped(text: &str, random: &mut StdRng) -> String {
    let alike = ALIKE.choose(random).unwrap();
    let places = Vec::from_iter(alike.iter().flat_map(|word| text.match_indices(word)));
    match places.choose(random) {
        Some((at, word)) => [&text[..*at], alike.choose(random).unwrap(), &text[at + word.len()..]].concat(),
        None => text.to_owned(),
    }
}

fn mutated(random: &mut StdRng) -> String {
    let seed = QUERIES.choose(random).unwrap().to_string();
    let swapped = (0..random.random_range(0..6)).fold(seed, |text, _| with_a_word_swapped(&text, random));
    let mut text = Vec::from_iter(swapped.chars());
    for _ in 0..random.random_range(0..4) {
        let words = Vec::from_iter(QUERIES.choose(random).unwrap().split_inclusive(' '));
        let mut start = random.random_range(0..=text.len());
        let mut end = text.len().min(start + random.random_range(0..3));
        let new = match random.random_range(0..5) {
            0 => PIECES.choose(random).unwrap().repeat(*[1, 1, 2, 70].choose(random).unwrap()),
            1 => char::from_u32(random.random_range(0..0x3100)).unwrap_or('?').to_string(),
            // Whole words keep more of the texts valid, so that they get past the parser.
            _ => {
                start = text[..start].iter().rposition(|one| *one == ' ').map_or(0, |space| space + 1);
                end = text[start..].iter().position(|one| *one == ' ').map_or(text.len(), |space| start + space + 1);
                words
                    .sample(random, *[0, 1, 1, 2].choose(&mut StdRng::seed_from_u64(end as u64)).unwrap())
                    .copied()
                    .collect()
            }
        };
        text.splice(start..end, new.chars());
    }
    String::from_iter(text)
}

#[test]
fn no_text_makes_a_parser_panic_or_the_index_fail() {
    let sample = Sample::default();
    // Mutants of a query that is refused itself would seldom get past the parser.
    assert_eq!(Vec::from_iter(QUERIES[..6].iter().filter(|query| !sample.query(query))), [&""; 0]);

    let rounds = std::env::var("GAZETTEER_FUZZ_ROUNDS").map_or(1_000, |rounds| rounds.parse().unwrap());
    let (mut random, mut answered, mut failures) = (StdRng::seed_from_u64(rounds), 0, Vec::new());
    for text in (0..rounds).map(|_| mutated(&mut random)) {
        let run = AssertUnwindSafe(|| {
            answered += u64::from(sample.query(&text));
            sample.search(&Search { text: text.clone(), ..Search::default() });
        });
        failures.extend(catch_unwind(run).is_err().then_some(text));
    }
    assert_eq!(failures, [""; 0]);
    assert!(answered > rounds / 20, "only {answered} got as far as an answer");
}
