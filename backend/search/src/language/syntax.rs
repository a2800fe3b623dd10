//! A query as it was written, with the place of each name in its text.

use std::ops::Range;

use crate::Test;

pub(super) type Spanned<T> = (T, Range<usize>);

/// The steps of a dotted name.
pub(super) type Dotted<'a> = Vec<Spanned<&'a str>>;

#[derive(Debug)]
pub(super) struct Query<'a> {
    pub source: Dotted<'a>,
    pub alias: Option<&'a str>,
    pub conditions: Vec<Expression<'a>>,
    pub group_by: Vec<Item<'a>>,
    pub select: Vec<Item<'a>>,
    /// With whether it is descending.
    pub order_by: Option<(Item<'a>, bool)>,
    pub limit: Option<(usize, Option<usize>)>,
}

#[derive(Debug)]
pub(super) enum Expression<'a> {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    /// Said of what the name leads to, or without one of the entity itself.
    Said(Dotted<'a>, Spanned<Predicate<'a>>),
}

#[derive(Debug, Clone)]
pub(super) enum Predicate<'a> {
    Passes(Test),
    /// `!=`, `not in` and `not like`.
    Differs(Test),
    IsNull(bool),
    Is(bool, Dotted<'a>),
    Has(Dotted<'a>),
    HasTerm(Spanned<&'a str>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Aggregate {
    Count,
    Min,
    Max,
    Sum,
}

#[derive(Debug)]
pub(super) struct Item<'a> {
    pub aggregate: Option<Aggregate>,
    /// Empty in `count()`.
    pub name: Dotted<'a>,
    pub label: Option<&'a str>,
    pub place: Range<usize>,
}

impl Item<'_> {
    pub fn written(&self) -> String {
        let name = joined(&self.name);
        self.aggregate.map_or_else(|| name.clone(), |aggregate| format!("{aggregate:?}(").to_lowercase() + &name + ")")
    }
}

pub(super) fn joined(name: &[Spanned<&str>]) -> String {
    Vec::from_iter(name.iter().map(|(step, _)| *step)).join(".")
}

pub(super) fn place_of(name: &[Spanned<&str>]) -> Range<usize> {
    name.first().zip(name.last()).map_or(0..0, |(first, last)| first.1.start..last.1.end)
}
