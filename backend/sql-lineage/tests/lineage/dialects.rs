//! The cases are model-labelled. A `¶` stands for a line break.

use crate::support::*;

#[test]
fn queries() {
    check(include_str!("queries.txt"));
}

#[test]
fn writes_and_definitions() {
    check(include_str!("writes.txt"));
}

#[test]
fn routines() {
    check(include_str!("routines.txt"));
}
