//! Tries each limit of `docs/limits.md` just past its edge, with a file for each section of that page.
//!
//! Tests whose names start with `large_` take too long for CI.

mod accounts;
mod atlas;
mod doors;
pub mod files;
mod imports;
mod load;
mod memory;
mod metastore;
mod model;
mod requests;
mod search;
mod sources;
mod trial;

use doors::{Outcome, outcome_of};
use trial::Trial;

use crate::support::*;

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;
const GIB: usize = 1 << 30;
/// Bytes of resident memory. The unoptimized binary's own pages take over 100 MiB of it.
const CAP: usize = 512 * MIB;
/// For limits that let the server hold 256 MiB of input, hundreds of searches, or tens of thousands of entities.
const WIDE_CAP: usize = 1_280 * MIB;

/// Without `GAZETTEER_TEST_LARGE` the test is named as left out; in CI it fails.
pub fn may_be_large() -> bool {
    std::env::var_os("GAZETTEER_TEST_LARGE")
        .or_else(|| gazetteer_testing::left_out("GAZETTEER_TEST_LARGE is not set"))
        .is_some()
}

fn text(length: usize) -> String {
    "a".repeat(length)
}

/// With spaces at its end.
fn padded(start: &str, length: usize) -> String {
    start.to_owned() + &" ".repeat(length - start.len())
}

fn nested(open: &str, inmost: &str, close: &str, levels: usize) -> String {
    format!("{}{inmost}{}", open.repeat(levels), close.repeat(levels))
}

/// `n0`, `n1` and so on.
fn names(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("n{number}")).collect()
}

/// An item for each of those names.
fn list(count: usize, item: impl Fn(&str) -> Value) -> Value {
    names(count).iter().map(|name| item(name)).collect()
}

fn joined(count: usize, between: &str, item: impl Fn(&str) -> String) -> String {
    Vec::from_iter(names(count).iter().map(|name| item(name))).join(between)
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap_or_else(|| panic!("{list} is not a list")).len()
}

/// The table, and then its columns, which have those names.
fn wide_table(name: &str, columns: usize) -> Vec<Value> {
    table(name, &Vec::from_iter(names(columns).iter().map(String::as_str)))
}
