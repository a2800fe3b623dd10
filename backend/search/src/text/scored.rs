//! A query whose scores are few, and so can be worked out for whole sets of documents instead of one by one.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use roaring::{MultiOps, RoaringBitmap};
use tantivy::query::{EnableScoring, Query, Weight};
use tantivy::{Result, SegmentReader};

use crate::key_set::KeySet;

/// Documents by their score. No set is empty, and no two share a document.
pub(super) type Tiers = BTreeMap<u32, RoaringBitmap>;

pub(super) enum Scored {
    /// The weight is made once for all segments, since an automaton is dear.
    Leaf { query: Box<dyn Query>, score: u32, weight: OnceCell<Result<Box<dyn Weight>>> },
    /// Any of them, for the best of their scores.
    Best(Vec<Self>),
    /// Any of them, for the sum.
    Sum(Vec<Self>),
    /// All of them, for the sum.
    Every(Vec<Self>),
}

fn add(tiers: &mut Tiers, score: u32, documents: RoaringBitmap) {
    if !documents.is_empty() {
        *tiers.entry(score).or_default() |= documents;
    }
}

fn both(left: &Tiers, right: &Tiers) -> Tiers {
    let mut tiers = Tiers::new();
    for (score, documents) in left {
        right.iter().for_each(|(more, others)| add(&mut tiers, score + more, documents & others));
    }
    tiers
}

fn either(left: Tiers, right: Tiers) -> Tiers {
    if left.is_empty() || right.is_empty() {
        return if left.is_empty() { right } else { left };
    }
    let mut tiers = both(&left, &right);
    let shared = tiers.values().union();
    left.into_iter().chain(right).for_each(|(score, documents)| add(&mut tiers, score, documents - &shared));
    tiers
}

impl Scored {
    pub fn leaf(query: impl Query, score: u32) -> Self {
        Self::Leaf { query: Box::new(query), score, weight: OnceCell::new() }
    }

    /// Deleted documents are among them.
    pub fn tiers(&self, segment: &SegmentReader) -> Result<Tiers> {
        let mut tiers = Tiers::new();
        match self {
            Self::Leaf { query, score, weight } => {
                let weight = weight.get_or_init(|| query.weight(EnableScoring::disabled_from_schema(segment.schema())));
                let mut found = KeySet::default();
                let weight = weight.as_ref().map_err(Clone::clone)?;
                weight.for_each_no_score(segment, &mut |block| {
                    block.iter().for_each(|document| found.insert(*document))
                })?;
                add(&mut tiers, *score, found.finish());
            }
            Self::Best(parts) => {
                for part in parts {
                    part.tiers(segment)?.into_iter().for_each(|(score, documents)| add(&mut tiers, score, documents));
                }
                let mut better = RoaringBitmap::new();
                for documents in tiers.values_mut().rev() {
                    *documents -= &better;
                    better |= &*documents;
                }
                tiers.retain(|_, documents| !documents.is_empty());
            }
            Self::Sum(parts) => {
                for part in parts {
                    tiers = either(tiers, part.tiers(segment)?);
                }
            }
            Self::Every(parts) => {
                for (place, part) in parts.iter().enumerate() {
                    tiers = if place == 0 { part.tiers(segment)? } else { both(&tiers, &part.tiers(segment)?) };
                    if tiers.is_empty() {
                        break;
                    }
                }
            }
        }
        Ok(tiers)
    }
}
