//! The search box, run against a small index.
#![no_main]

use gazetteer_fuzz::SAMPLE;
use gazetteer_search::{Search, Sort};
use libfuzzer_sys::fuzz_target;

const MATCHED_ONE_IN: usize = 32;

fuzz_target!(init: std::sync::LazyLock::force(&SAMPLE), |text: &str| {
    // Matching words loosely takes a hundred times as long as all the rest. So most searches get an order that is
    // refused, which happens after the box is read and its clauses are run.
    let unknown = Sort { attribute: "unknown".into(), descending: false };
    let sort = (!text.len().is_multiple_of(MATCHED_ONE_IN)).then_some(unknown);
    SAMPLE.search(&Search { text: text.to_owned(), sort, ..Search::default() });
});
