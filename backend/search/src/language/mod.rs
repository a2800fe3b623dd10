//! The SQL-like query language: Atlas's DSL, with `not`, `in` and tests for null.

mod compile;
mod parse;
mod syntax;
mod table;

use std::ops::Range;

use gazetteer_model::{EntityKey, Error, Fault, say};
use roaring::RoaringBitmap;
use serde_json::Value;

use self::syntax::Aggregate;
use crate::key_set::keys;
use crate::{Condition, Finder, Path, Test};

/// Why a query has no answer.
#[derive(Debug)]
pub struct Mistake {
    pub error: Error,
    /// In bytes of the query's text.
    pub place: Option<Range<usize>>,
    /// What may have been meant there.
    pub suggestion: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    Value(Value),
    Entities(Vec<EntityKey>),
}

/// A part of what a query gives: entities, or with `select` or `groupby` the rows of a table.
#[derive(Debug, Default)]
pub struct Answer {
    /// Within the query's own limit.
    pub total: usize,
    pub entities: Vec<EntityKey>,
    /// Empty for entities.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl<E: Into<Error>> From<E> for Mistake {
    fn from(error: E) -> Self {
        Self { error: error.into(), place: None, suggestion: None }
    }
}

impl Mistake {
    fn at(place: &Range<usize>, error: impl Into<Error>) -> Self {
        Self { place: Some(place.clone()), ..Self::from(error) }
    }

    /// Puts the line and column in the message.
    fn located(self, text: &str) -> Self {
        let Some(before) = self.place.as_ref().and_then(|place| text.get(..place.start)) else { return self };
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let place = say!("line {}, column {column}", before.matches('\n').count() + 1);
        Self { error: self.error.map_faults(|fault: Fault| fault.about(&place)), ..self }
    }
}

impl Finder<'_> {
    /// `part` counts within what the query gives. A query that names `__state` always looks at deleted entities too.
    pub fn answer(&self, text: &str, include_deleted: bool, part: Range<usize>) -> Result<Answer, Mistake> {
        let plan = parse::query(text).and_then(|query| self.compile(query)).map_err(|mistake| mistake.located(text))?;
        let found = self.find(&plan.condition, &self.everything(include_deleted || plan.names_state))?;
        self.part_of(plan, &found, part)
    }

    /// With Atlas's rules: an unset number is zero, a group needs a value, and the query's own limit, of no more than
    /// `most`, takes the place of `part`.
    pub fn answer_as_atlas(
        &self,
        text: &str,
        within: &RoaringBitmap,
        part: Range<usize>,
        most: usize,
    ) -> Result<Answer, Mistake> {
        let mut plan =
            parse::query(text).and_then(|query| self.compile(query)).map_err(|mistake| mistake.located(text))?;
        let types = &self.snapshot.types;
        let mut parts = vec![std::mem::replace(&mut plan.condition, Condition::ALWAYS)];
        for path in &plan.grouped_by {
            parts.push(path.passing(types, &Test::IsSet)?);
        }
        let found = self.find(&Condition::All(parts).with_unset_as_zero(types), within)?;
        let part = if plan.limit == usize::MAX { part } else { 0..most };
        let kind = |(aggregate, path): &(Option<Aggregate>, Path)| {
            path.routes
                .first()?
                .kinds()
                .first()
                .copied()
                .filter(|_| *aggregate != Some(Aggregate::Count) && !path.is_many())
        };
        let kinds = Vec::from_iter(plan.items.iter().map(kind));
        let mut answer = self.part_of(plan, &found, part)?;
        for (cell, kind) in answer.rows.iter_mut().flat_map(|row| row.iter_mut().zip(&kinds)) {
            if let (Cell::Value(value), Some(kind)) = (cell, kind) {
                crate::atlas::restate(value, *kind);
            }
        }
        Ok(answer)
    }

    fn part_of(&self, plan: compile::Plan, found: &RoaringBitmap, part: Range<usize>) -> Result<Answer, Mistake> {
        let window = |count: usize| {
            let (start, end) = (plan.offset.min(count), plan.offset.saturating_add(plan.limit).min(count));
            (end - start, start.saturating_add(part.start).min(end)..start.saturating_add(part.end).min(end))
        };
        if !plan.items.is_empty() {
            let groups = self.group(&plan, found)?;
            let (total, part) = window(groups.len());
            return Ok(Answer {
                total,
                rows: self.rows_of(&plan, &groups[part])?,
                columns: plan.labels,
                ..Answer::default()
            });
        }
        let (total, part) = window(found.len() as usize);
        let entities = match &plan.order {
            Some(order) => self
                .in_order(order, found, None, part.end)?
                .into_iter()
                .skip(part.start)
                .map(|hit| hit.entity)
                .collect(),
            None => keys(found).take(part.end).skip(part.start).collect(),
        };
        Ok(Answer { total, entities, ..Answer::default() })
    }
}
