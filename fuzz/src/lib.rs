//! What several targets share.

pub mod feeds;
pub mod json_lines;
pub mod writes;

#[path = "../../backend/search/tests/fuzzing/sample.rs"]
mod sample;

pub static SAMPLE: std::sync::LazyLock<sample::Sample> = std::sync::LazyLock::new(Default::default);
