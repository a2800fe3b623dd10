//! Finds the hits of a text, and keeps the best.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gazetteer_graph::Placement;
use gazetteer_model::types::well_known::{ASSIGNED_ENTITIES, SYNONYMS, TERM, TRANSLATIONS};
use gazetteer_model::{EntityKey, Result};
use roaring::RoaringBitmap;

use super::rank::{BY_TERM, Standing, usage};
use super::scored::Scored;
use super::typed::Typed;
use crate::index::{Document, Fields, failed};
use crate::key_set::{KeySet, gathered, keys};
use crate::{Finder, Found, Hit, Rank, Wanted};

/// Lesser is better.
type Scoring = (Reverse<u32>, EntityKey);

struct Collector<'a> {
    placement: &'a Placement,
    allowed: &'a RoaringBitmap,
    after: Option<Scoring>,
    room: usize,
    by_role: bool,
    best: Vec<BinaryHeap<Scoring>>,
    /// For each heap, what a hit has to beat.
    bars: Vec<Scoring>,
}

impl<'a> Collector<'a> {
    fn new(placement: &'a Placement, allowed: &'a RoaringBitmap, wanted: &Wanted) -> Self {
        let (after, room, by_role) = match wanted {
            Wanted::Page { after, count } => (after.as_ref(), count + 1, false),
            Wanted::OfEachRole(count) => (None, *count, true),
        };
        let score = |hit: &Hit| if let Rank::Score(score) = hit.rank { score } else { Reverse(0) };
        Self {
            placement,
            allowed,
            after: after.map(|hit| (score(hit), hit.entity)),
            room,
            by_role,
            best: vec![BinaryHeap::new(); Standing::GROUPS],
            bars: vec![(Reverse(0), EntityKey(u32::MAX)); Standing::GROUPS],
        }
    }

    #[inline]
    fn offer(&mut self, entity: EntityKey, score: u32, standing: Standing) {
        let group = if self.by_role { standing.group() } else { 0 };
        // Most hits cannot be among the best whatever their usage.
        let most_usage = standing.most_usage();
        if (Reverse(score + most_usage), entity) > self.bars[group] {
            return;
        }
        let hit = (Reverse(score + usage(self.placement.readers(entity)).min(most_usage)), entity);
        if hit < self.bars[group] && self.allowed.contains(entity.0) {
            let best = &mut self.best[group];
            best.extend((Some(hit) > self.after).then_some(hit));
            if best.len() > self.room {
                self.bars[group] = best.pop().unwrap_or(hit);
            }
        }
    }

    fn page(self) -> Vec<Hit> {
        let mut best = Vec::from_iter(self.best.into_iter().flatten());
        best.sort_unstable();
        best.into_iter().map(|(score, entity)| Hit { rank: Rank::Score(score), entity }).collect()
    }
}

impl Finder<'_> {
    /// Gives each entity that the query finds, with its score and its standing, and returns them all.
    fn each_hit(&self, query: &Scored, mut take: impl FnMut(EntityKey, u32, Standing)) -> Result<RoaringBitmap> {
        let mut all = KeySet::default();
        for (segment, documents) in self.searcher.segments() {
            self.check_time()?;
            for (score, found) in query.tiers(segment).map_err(failed)?.iter().rev() {
                found.iter().filter(|found| !segment.is_deleted(*found)).for_each(|found| {
                    let Document { key, standing } = documents[found as usize];
                    all.insert(key.0);
                    take(key, *score, standing);
                });
            }
        }
        Ok(all.finish())
    }

    /// For a query that looks at texts which may be masked.
    fn each_unmasked_hit(
        &self,
        query: impl Fn(Fields) -> Scored,
        mut take: impl FnMut(EntityKey, u32, Standing),
    ) -> Result<RoaringBitmap> {
        let parts = self.blinds.parts(self.searcher.fields);
        if parts.is_empty() {
            return self.each_hit(&query(self.searcher.fields), take);
        }
        let mut masked = KeySet::default();
        parts.iter().for_each(|(_, among)| masked.add(keys(among)));
        let mut all = self.each_hit(&query(self.searcher.fields), |entity, score, standing| {
            if !masked.contains(entity.0) {
                take(entity, score, standing);
            }
        })?;
        for (fields, among) in parts {
            // Fewer fields find no more than all do.
            if all.is_disjoint(&among) {
                continue;
            }
            let found = self.each_hit(&query(fields), |entity, score, standing| {
                if masked.contains(entity.0) && among.contains(entity.0) {
                    take(entity, score, standing);
                }
            })?;
            all -= among - found;
        }
        Ok(all)
    }

    fn all_hits(&self, query: &Scored) -> Result<RoaringBitmap> {
        self.each_hit(query, |_, _, _| {})
    }

    pub(crate) fn having_words(&self, text: &str) -> Result<RoaringBitmap> {
        self.each_unmasked_hit(|fields| Typed::new(text).query(fields, false), |_, _, _| {})
    }

    pub(crate) fn having_phrase(&self, text: &str) -> Result<RoaringBitmap> {
        self.each_unmasked_hit(|fields| Typed::new(text).phrase(fields), |_, _, _| {})
    }

    pub(crate) fn having_in_name(&self, text: &str) -> Result<RoaringBitmap> {
        self.all_hits(&Typed::new(text).in_name(self.searcher.fields))
    }

    /// Those that have the text as a whole name of any kind, or else share the longest dotted end with it.
    pub(crate) fn called(&self, text: &str, within: &RoaringBitmap) -> Result<RoaringBitmap> {
        let (typed, fields) = (Typed::new(text), self.searcher.fields);
        for query in [typed.exactly(fields)].into_iter().chain(typed.by_ending(fields)) {
            let found = self.all_hits(&query)? & within;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(RoaringBitmap::new())
    }

    pub(crate) fn nearest_by_text(&self, text: &str, within: &RoaringBitmap) -> Result<Option<EntityKey>> {
        let text = String::from_iter(text.chars().take(crate::TEXT_LENGTH));
        Ok(self.match_text(&text, within, &Wanted::NONE)?.page.first().map(|hit| hit.entity))
    }

    fn terms_named(&self, typed: &Typed) -> Result<RoaringBitmap> {
        let (graph, mut terms) = (&self.snapshot.graph, self.snapshot.live_instances(TERM));
        if !terms.is_empty() {
            terms &= self.all_hits(&typed.exactly(self.searcher.fields))?;
        }
        let ways = [SYNONYMS, SYNONYMS.back(), TRANSLATIONS, TRANSLATIONS.back()];
        Ok(gathered(keys(&terms).flat_map(|term| ways.map(|way| graph.neighbours(term, way))).flatten()) | terms)
    }

    /// A page has one hit more than was wanted, if there is one.
    pub fn match_text(&self, text: &str, allowed: &RoaringBitmap, wanted: &Wanted) -> Result<Found> {
        let (snapshot, typed) = (self.snapshot, Typed::new(text));
        let terms = self.terms_named(&typed)?;
        let assigned = keys(&terms).flat_map(|term| snapshot.graph.neighbours(term, ASSIGNED_ENTITIES));
        let taught = (gathered(assigned) | &terms) & allowed;
        let (by_term, is_taught) = (BY_TERM * typed.word_count() as u32, !taught.is_empty());

        let mut collector = Collector::new(self.placement, allowed, wanted);
        let mut find = |loose: bool| {
            let found = self.each_unmasked_hit(
                |fields| typed.query(fields, loose),
                |entity, score, standing| {
                    let by_term = if is_taught && score < by_term && taught.contains(entity.0) { by_term } else { 0 };
                    collector.offer(entity, score.max(by_term) + standing.points(), standing);
                },
            );
            found.map(|found| found & allowed)
        };
        let mut all = find(false)?;
        let loose = all.is_empty() && !is_taught && typed.can_be_loose();
        if loose {
            all = find(true)?;
        }
        for (state, holders) in self.by_lifecycle(&(&taught - &all))? {
            for entity in keys(&holders) {
                let standing = Standing::of(snapshot.role_of(entity), state);
                collector.offer(entity, by_term + standing.points(), standing);
            }
        }
        Ok(Found {
            all: all | taught,
            page: collector.page(),
            terms: keys(&terms).collect(),
            loose,
            ..Found::default()
        })
    }
}
