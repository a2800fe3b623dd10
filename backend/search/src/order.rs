//! Puts entities in the order of one of their values.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use gazetteer_model::{EntityKey, Fault, Result, say};
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::key_set::keys;
use crate::values::{Kind, Scan};
use crate::{Finder, Hit, Path, Sort, Test};

/// Lesser comes first.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    Score(Reverse<u32>),
    Rising(Vec<u8>),
    Falling(Reverse<Vec<u8>>),
    Unset,
}

impl Rank {
    pub(crate) fn belongs_to(&self, sort: Option<&Sort>) -> bool {
        matches!(
            (self, sort.map(|sort| sort.descending)),
            (Self::Score(_), None)
                | (Self::Rising(_), Some(false))
                | (Self::Falling(_), Some(true))
                | (Self::Unset, Some(_))
        )
    }
}

/// Entities without the value come last either way, and equals by age.
#[derive(Debug, Clone)]
pub struct Order {
    path: Path,
    descending: bool,
}

impl Order {
    pub fn new(mut path: Path, descending: bool) -> Result<Self, Fault> {
        let is_plain = |kinds: &[Kind]| kinds.iter().any(|kind| *kind != Kind::Object);
        path.routes.retain(|route| is_plain(route.kinds()));
        match () {
            () if path.routes.is_empty() => {
                Err(path.refusal(say!("is not a single value; name one of its attributes after a dot")))
            }
            () if path.is_many() => {
                Err(path.refusal(say!("may hold several values, which gives no order; sort by a single one")))
            }
            () => Ok(Self { path, descending }),
        }
    }

    pub(crate) fn rank(descending: bool, place: &[u8]) -> Rank {
        if descending { Rank::Falling(Reverse(place.to_vec())) } else { Rank::Rising(place.to_vec()) }
    }
}

impl Finder<'_> {
    /// The first `count` that follow `after`.
    pub fn in_order(
        &self,
        order: &Order,
        within: &RoaringBitmap,
        after: Option<&Hit>,
        count: usize,
    ) -> Result<Vec<Hit>> {
        let mut scan = Scan { backward: order.descending, ..Scan::all() };
        match after.map(|after| &after.rank) {
            Some(Rank::Rising(place)) if !order.descending => scan.spans[0][0] = place.clone().max(vec![1]),
            Some(Rank::Falling(Reverse(place))) if order.descending => {
                scan.spans[0][1] = [place, &[0, 0xff][..]].concat()
            }
            Some(Rank::Unset) => scan.spans.clear(),
            _ => {}
        }
        let mut best = BinaryHeap::<Hit>::new();
        self.each_at(&order.path, within, &scan, &mut |value, holders| {
            let mut hit = Hit { rank: Order::rank(order.descending, value.place()), entity: EntityKey(0) };
            let has_room =
                |best: &BinaryHeap<Hit>, hit: &Hit| best.len() < count || best.peek().is_some_and(|worst| hit < worst);
            if !has_room(&best, &hit) {
                return ControlFlow::Break(());
            }
            for holder in holders {
                hit.entity = *holder;
                if Some(&hit) > after && has_room(&best, &hit) {
                    best.push(hit.clone());
                    if best.len() > count {
                        best.pop();
                    }
                }
            }
            ControlFlow::Continue(())
        })?;
        let mut hits = best.into_sorted_vec();
        if hits.len() < count {
            let unset = self.meeting(&!order.path.passing(&self.snapshot.types, &Test::IsSet)?, within)?;
            let last = keys(&unset).map(|entity| Hit { rank: Rank::Unset, entity }).filter(|hit| Some(hit) > after);
            hits.extend(last.take(count - hits.len()));
        }
        Ok(hits)
    }

    /// Where one entity stands in the order.
    pub fn place_in(&self, order: &Order, entity: EntityKey) -> Result<Hit> {
        let shown = self.shown_at(&order.path, &[entity], &mut FxHashMap::default())?;
        let value = shown.iter().flat_map(|shown| &shown.values).next();
        Ok(Hit { rank: value.map_or(Rank::Unset, |(value, _)| Order::rank(order.descending, value.place())), entity })
    }
}
