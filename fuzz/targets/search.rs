//! The search box and the query language. Each text is given to both, and run against a small index.
#![no_main]

mod sample;

use std::sync::LazyLock;

use gazetteer_model::{EntityKey, Error};
use gazetteer_search::{Finder, Record, Search, Sort, Wanted, explain};
use libfuzzer_sys::fuzz_target;

use self::sample::Sample;

const MATCHED_ONE_IN: usize = 32;

static SAMPLE: LazyLock<Sample> = LazyLock::new(Sample::new);

fuzz_target!(init: LazyLock::force(&SAMPLE), |text: &str| {
    let Sample { searcher, snapshot, placement, records } = &*SAMPLE;
    let row = |key: &EntityKey| Record { entity: records[key].entity.clone(), aspects: records[key].aspects.clone() };
    let rows = |keys: &[EntityKey]| Ok(keys.iter().map(row).collect());
    let finder = Finder::new(searcher, snapshot, placement, &rows, "ana");

    let answers = [finder.answer(text, true, 0..10), finder.answer_as_atlas(text, &finder.everything(false), 1..3, 5)];
    for mistake in answers.into_iter().filter_map(Result::err) {
        assert!(matches!(mistake.error, Error::Refused(_)), "{mistake:?}");
        assert!(mistake.place.is_none_or(|place| text.get(place).is_some()));
    }

    // Matching words loosely takes a hundred times as long as all the rest. So most searches get an order that is
    // refused, which happens after the box is read and its clauses are run.
    let unknown = Sort { attribute: "unknown".into(), descending: false };
    let sort = (!text.len().is_multiple_of(MATCHED_ONE_IN)).then_some(unknown);
    let found = finder.search(&Search { text: text.to_owned(), sort, ..Search::default() }, Wanted::OfEachRole(2));
    assert!(!matches!(found, Err(Error::Failed { .. })), "{found:?}");
    if found.is_ok() {
        let table = &records[&sample::TABLE];
        explain(text, true, &table.entity, &snapshot.types[table.entity.type_id], &table.aspects);
    }
});
