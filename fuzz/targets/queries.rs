//! The query language, run against a small index.
#![no_main]

use gazetteer_fuzz::SAMPLE;
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: std::sync::LazyLock::force(&SAMPLE), |text: &str| {
    SAMPLE.query(text);
});
