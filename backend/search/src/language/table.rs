//! The rows of a query with `select`: one for each group of entities that are alike in all its plain items.

use std::ops::ControlFlow;

use bigdecimal::{BigDecimal, ToPrimitive};
use gazetteer_model::{EntityKey, Result};
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::Cell;
use super::compile::Plan;
use super::syntax::Aggregate;
use crate::key_set::keys;
use crate::path::Shown;
use crate::values::{Encoded, Kind, Scan};
use crate::{Finder, Path, Test};

const ROWS_AT_ONCE: usize = 1_000;
/// Digits that every JSON reader keeps exactly.
const EXACT_DIGITS: u64 = 15;

pub(super) struct Group {
    /// Its values are read from this one.
    first: EntityKey,
    /// One for each aggregate.
    totals: Vec<Total>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Total {
    Number(BigDecimal),
    /// With an entity that has it.
    Extreme(Vec<u8>, EntityKey),
    Unset,
}

impl Finder<'_> {
    /// In the order of their rows.
    pub(super) fn group(&self, plan: &Plan, found: &RoaringBitmap) -> Result<Vec<Group>> {
        // An entity's group is known by a hash of its values, so that no value has to be kept.
        let mut likeness = FxHashMap::<EntityKey, u128>::default();
        let plain = Vec::from_iter(plan.items.iter().filter(|(aggregate, _)| aggregate.is_none()));
        for (seed, (_, path)) in (0..).zip(&plain) {
            self.each_at(path, found, &Scan::all(), &mut |value, holders| {
                let hash = xxh3_128_with_seed(value.0, seed);
                for holder in holders {
                    likeness.entry(*holder).and_modify(|sum| *sum = sum.wrapping_add(hash)).or_insert(hash);
                }
                ControlFlow::Continue(())
            })?;
        }
        let entities: Vec<EntityKey> = match &plan.order {
            _ if plain.is_empty() => vec![EntityKey(0)],
            Some(order) => self.in_order(order, found, None, usize::MAX)?.into_iter().map(|hit| hit.entity).collect(),
            None => keys(found).collect(),
        };
        let likeness_of = |entity: EntityKey| likeness.get(&entity).copied().unwrap_or_default();
        let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
        for first in entities {
            places.entry(likeness_of(first)).or_insert_with(|| {
                groups.push(Group { first, totals: Vec::new() });
                groups.len() - 1
            });
        }
        for (aggregate, path) in plan.items.iter().filter_map(|(aggregate, path)| Some(((*aggregate)?, path))) {
            let totals = self.totals(aggregate, path, found, groups.len(), &|entity| places[&likeness_of(entity)])?;
            groups.iter_mut().zip(totals).for_each(|(group, total)| group.totals.push(total));
        }
        // The aggregate that orders is the last.
        if let Some((_, descending)) = plan.order_by_item {
            groups.sort_by(|a, b| match (a.totals.last(), b.totals.last()) {
                (a, b) if descending && a != Some(&Total::Unset) && b != Some(&Total::Unset) => b.cmp(&a),
                (a, b) => a.cmp(&b),
            });
        }
        Ok(groups)
    }

    fn totals(
        &self,
        aggregate: Aggregate,
        path: &Path,
        found: &RoaringBitmap,
        groups: usize,
        group_of: &dyn Fn(EntityKey) -> usize,
    ) -> Result<Vec<Total>> {
        if aggregate == Aggregate::Count && !path.is_many() {
            let (counted, mut counts) =
                (self.meeting(&path.passing(&self.snapshot.types, &Test::IsSet)?, found)?, vec![0; groups]);
            match &mut counts[..] {
                [only] => *only = counted.len(),
                _ => keys(&counted).for_each(|entity| counts[group_of(entity)] += 1),
            }
            return Ok(counts.into_iter().map(|count| Total::Number(count.into())).collect());
        }
        let mut totals = vec![
            if matches!(aggregate, Aggregate::Min | Aggregate::Max) {
                Total::Unset
            } else {
                Total::Number(0.into())
            };
            groups
        ];
        self.each_at(path, found, &Scan::all(), &mut |value, holders| {
            let (place, number) =
                (value.place(), if aggregate == Aggregate::Count { Some(1.into()) } else { value.number() });
            for holder in
                holders.iter().filter(|_| aggregate == Aggregate::Count || place.first() != Some(&(Kind::Object as u8)))
            {
                match &mut totals[group_of(*holder)] {
                    Total::Number(sum) => number.iter().for_each(|number| *sum += number),
                    Total::Extreme(best, _) if aggregate == Aggregate::Min && **best <= *place => {}
                    Total::Extreme(best, _) if aggregate == Aggregate::Max && **best >= *place => {}
                    total => *total = Total::Extreme(place.to_vec(), *holder),
                }
            }
            ControlFlow::Continue(())
        })?;
        Ok(totals)
    }

    pub(super) fn rows_of(&self, plan: &Plan, groups: &[Group]) -> Result<Vec<Vec<Cell>>> {
        let mut rows = vec![Vec::new(); groups.len()];
        for (groups, rows) in groups.chunks(ROWS_AT_ONCE).zip(rows.chunks_mut(ROWS_AT_ONCE)) {
            let (mut records, mut aggregates) = (FxHashMap::default(), 0..);
            for (aggregate, path) in plan.items.iter().take(plan.labels.len()) {
                let Some(place) = aggregate.and_then(|_| aggregates.next()) else {
                    let shown =
                        self.shown_at(path, &Vec::from_iter(groups.iter().map(|group| group.first)), &mut records)?;
                    rows.iter_mut().zip(shown).for_each(|(row, shown)| row.push(cell(path, shown)));
                    continue;
                };
                let totals = groups.iter().map(|group| &group.totals[place]);
                let holders = totals
                    .clone()
                    .filter_map(|total| if let Total::Extreme(_, holder) = total { Some(*holder) } else { None });
                let mut extremes = self.shown_at(path, &Vec::from_iter(holders), &mut records)?.into_iter();
                for (row, total) in rows.iter_mut().zip(totals) {
                    row.push(Cell::Value(match total {
                        Total::Number(number) => exact(number),
                        Total::Extreme(best, _) => {
                            let is_best = |(value, _): &(Encoded, Value)| value.place() == best;
                            extremes
                                .next()
                                .and_then(|shown| shown.values.into_iter().find(is_best))
                                .map_or(Value::Null, |(_, value)| value)
                        }
                        Total::Unset => Value::Null,
                    }));
                }
            }
        }
        Ok(rows)
    }
}

fn cell(path: &Path, shown: Shown) -> Cell {
    let mut values = shown.values.into_iter().map(|(_, value)| value).peekable();
    match () {
        () if path.leads_to_entities() || !shown.entities.is_empty() => Cell::Entities(shown.entities),
        () if path.is_many() && values.peek().is_some() => Cell::Value(values.collect()),
        () => Cell::Value(values.next().unwrap_or_default()),
    }
}

/// A number that a float would round is text.
fn exact(number: &BigDecimal) -> Value {
    let text = number.normalized().to_plain_string();
    let fits = text.bytes().filter(u8::is_ascii_digit).count() as u64 <= EXACT_DIGITS;
    let whole = number.to_i64().filter(|_| number.is_integer()).map(Value::from);
    whole.or_else(|| text.parse::<f64>().ok().map(Value::from)).filter(|_| fits).unwrap_or_else(|| text.into())
}
