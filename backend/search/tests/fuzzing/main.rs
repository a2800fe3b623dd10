//! Mutates valid searches and queries, and runs each against a small index. `GAZETTEER_FUZZ_ROUNDS` makes a long run.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gazetteer_graph::{Placement, Snapshot};
use gazetteer_model::{Entity, EntityKey, Error, Guid, Origin, Position, Provenance, Stamps};
use gazetteer_search::{Finder, Index, Record, Search, Wanted, explain};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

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

fn record(snapshot: &Snapshot, key: EntityKey) -> Record {
    let values = json!({ "name": format!("orders_订单明细_{key}"), "owner": "ana", "retention": key.0 % 5, "description": "exact words", "parameters": { "a.b": "c" } });
    let entity = Entity {
        key,
        guid: Guid::from_u128(key.0.into()),
        type_id: snapshot.types.by_name("hive_table").unwrap().id,
        deleted_at: None,
        carrying: false,
        last_tags: Vec::new(),
        version: 1,
        shell: false,
        values: serde_json::from_value(values).unwrap(),
        aliases: Vec::new(),
        merged_into: None,
        stamps: Stamps::new("test", 0),
        provenance: Provenance::new(&Origin::People),
    };
    Record { entity, aspects: Vec::new() }
}

#[test]
fn no_text_makes_a_parser_panic_or_the_index_fail() {
    let folder = tempfile::tempdir().unwrap();
    let (mut snapshot, mut index) =
        (Snapshot::empty(), Index::create(&folder.path().join("index"), Guid::nil()).unwrap());
    for key in (1..6).map(EntityKey) {
        let record = record(&snapshot, key);
        snapshot.graph.put_entity(&record.entity);
        index.put(&snapshot.types, &record).unwrap();
    }
    index.commit(Position(1), 0).unwrap();
    let (searcher, placement, sample) =
        (index.searcher(), Placement::of(&snapshot), record(&snapshot, EntityKey(1)).entity);
    let rows = |keys: &[EntityKey]| Ok(keys.iter().map(|key| record(&snapshot, *key)).collect());

    // Mutants of a query that is refused itself would seldom get past the parser.
    let finder = Finder::new(&searcher, &snapshot, &placement, &rows, "ana");
    let refusal = |query: &&str| finder.answer(query, true, 0..10).err().map(|mistake| mistake.error.to_string());
    assert_eq!(Vec::from_iter(QUERIES[..6].iter().filter_map(refusal)), [""; 0]);

    let rounds = std::env::var("GAZETTEER_FUZZ_ROUNDS").map_or(1_000, |rounds| rounds.parse().unwrap());
    let (mut random, mut answered, mut failures) = (StdRng::seed_from_u64(rounds), 0, Vec::new());
    for text in (0..rounds).map(|_| mutated(&mut random)) {
        let finder = Finder::new(&searcher, &snapshot, &placement, &rows, "ana");
        let run = AssertUnwindSafe(|| {
            match finder.answer(&text, true, 0..10) {
                Ok(_) => answered += 1,
                Err(mistake) => assert!(
                    matches!(mistake.error, Error::Refused(_))
                        && mistake.place.is_none_or(|place| text.get(place).is_some())
                ),
            }
            let found = finder.search(&Search { text: text.clone(), ..Search::default() }, Wanted::OfEachRole(2));
            assert!(!matches!(found, Err(Error::Failed { .. })));
            explain(&text, true, &sample, &snapshot.types[sample.type_id], []);
        });
        failures.extend(catch_unwind(run).is_err().then_some(text));
    }
    assert_eq!(failures, [""; 0]);
    assert!(answered > rounds / 20, "only {answered} got as far as an answer");
}
