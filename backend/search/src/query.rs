//! Finds the hits of a text, and keeps the best.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use gazetteer_graph::Snapshot;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::{ASSIGNED_ENTITIES, SYNONYMS, TERM, TRANSLATIONS};
use gazetteer_model::{EntityKey, Fault, Result};
use roaring::RoaringBitmap;
use tantivy::query::{EnableScoring, Query};

use crate::index::{KEY, STANDING, failed};
use crate::rank::{BY_TERM, MOST_USAGE, role_weight, usage};
use crate::text_query::Typed;
use crate::{Filter, Searcher};

/// Characters in a search text.
pub const TEXT_LENGTH: usize = 1_000;

/// Ordered best first, and so usable as a cursor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    pub score: Reverse<u32>,
    pub entity: EntityKey,
}

/// Which of the hits to return.
#[derive(Debug, Clone, Copy)]
pub enum Wanted {
    Page {
        after: Option<Hit>,
        count: usize,
    },
    /// So many of the best of each role.
    OfEachRole(usize),
}

#[derive(Debug, Default)]
pub struct Hits {
    pub all: RoaringBitmap,
    /// Best first.
    pub page: Vec<Hit>,
    pub has_more: bool,
    /// The terms that the text names, with their synonyms and translations. What they are assigned to is a hit.
    pub terms: Vec<EntityKey>,
    /// Nothing had the words as they were typed, so typos and parts of words were taken.
    pub loose: bool,
}

struct Collector<'a> {
    snapshot: &'a Snapshot,
    wanted: Wanted,
    all: RoaringBitmap,
    best: BTreeMap<Option<Role>, BinaryHeap<Hit>>,
}

impl Collector<'_> {
    fn offer(&mut self, entity: EntityKey, score: u32) {
        self.all.insert(entity.0);
        let role = self.snapshot.role_of(entity);
        let (group, after, room) = match self.wanted {
            Wanted::Page { after, count } => (None, after, count + 1),
            Wanted::OfEachRole(count) => (role, None, count),
        };
        let (best, score) = (self.best.entry(group).or_default(), score + role_weight(role));
        // Most hits cannot be among the best whatever their usage, which costs a look into the graph.
        if best.len() < room || best.peek().is_some_and(|worst| worst.score.0 <= score + MOST_USAGE) {
            let hit = Hit { score: Reverse(score + usage(self.snapshot, entity)), entity };
            best.extend((Some(hit) > after).then_some(hit));
            if best.len() > room {
                best.pop();
            }
        }
    }
}

impl Searcher {
    /// Blank text matches everything. `snapshot` is the one that was published with this searcher.
    pub fn search(&self, snapshot: &Snapshot, text: &str, filter: &Filter, wanted: Wanted) -> Result<Hits> {
        let length = text.chars().count();
        if length > TEXT_LENGTH {
            return Err(Fault::over_limit("the length of the search text", length, TEXT_LENGTH).into());
        }
        let allowed = filter.allowed(snapshot)?;
        let mut hits = match wanted {
            _ if !text.trim().is_empty() => {
                self.match_text(snapshot, &Typed::new(text), &allowed, wanted).map_err(failed)?
            }
            Wanted::Page { after, count } => {
                Hits { page: browse(snapshot, &allowed, after, count + 1), all: allowed, ..Hits::default() }
            }
            Wanted::OfEachRole(_) => Hits::default(),
        };
        if let Wanted::Page { count, .. } = wanted {
            hits.has_more = hits.page.len() > count;
            hits.page.truncate(count);
        }
        Ok(hits)
    }

    /// Gives each entity that the query finds, its score, and its standing.
    fn each(&self, query: &dyn Query, mut take: impl FnMut(EntityKey, u32, u32)) -> tantivy::Result<()> {
        let weight = query.weight(EnableScoring::enabled_from_searcher(&self.searcher))?;
        for segment in self.searcher.segment_readers() {
            let column = |name: &str| segment.fast_fields().u64(name).map(|column| column.first_or_default_col(0));
            let (keys, standings) = (column(KEY)?, column(STANDING)?);
            weight.for_each(segment, &mut |document, score| {
                if !segment.is_deleted(document) {
                    take(EntityKey(keys.get_val(document) as u32), score as u32, standings.get_val(document) as u32);
                }
            })?;
        }
        Ok(())
    }

    fn terms_named(&self, snapshot: &Snapshot, typed: &Typed) -> tantivy::Result<Vec<EntityKey>> {
        let (all_terms, mut terms) = (snapshot.live_instances(TERM), Vec::new());
        if !all_terms.is_empty() {
            self.each(&typed.exactly(self.fields), |entity, _, _| {
                terms.extend(all_terms.contains(entity.0).then_some(entity))
            })?;
        }
        let alike = |term: &EntityKey| {
            [SYNONYMS, SYNONYMS.back(), TRANSLATIONS, TRANSLATIONS.back()]
                .map(|way| snapshot.graph.neighbours(*term, way))
        };
        terms.extend(terms.iter().flat_map(alike).flatten().collect::<Vec<_>>());
        terms.sort_unstable();
        terms.dedup();
        Ok(terms)
    }

    fn match_text(
        &self,
        snapshot: &Snapshot,
        typed: &Typed,
        allowed: &RoaringBitmap,
        wanted: Wanted,
    ) -> tantivy::Result<Hits> {
        let terms = self.terms_named(snapshot, typed)?;
        let assigned = terms.iter().flat_map(|term| snapshot.graph.neighbours(*term, ASSIGNED_ENTITIES));
        let taught = assigned.chain(terms.iter().copied()).map(|entity| entity.0).collect::<RoaringBitmap>() & allowed;
        let by_term = BY_TERM as u32 * typed.word_count() as u32;

        let mut found = Collector { snapshot, wanted, all: RoaringBitmap::new(), best: BTreeMap::new() };
        let mut loose = false;
        loop {
            self.each(&typed.query(self.fields, loose), |entity, score, standing| {
                if allowed.contains(entity.0) {
                    found.offer(
                        entity,
                        if taught.contains(entity.0) { (score + standing).max(by_term) } else { score + standing },
                    );
                }
            })?;
            (&taught - &found.all).iter().for_each(|entity| found.offer(EntityKey(entity), by_term));
            if loose || !found.all.is_empty() || !typed.can_be_loose() {
                break;
            }
            loose = true;
        }
        let mut page: Vec<Hit> = found.best.into_values().flatten().collect();
        page.sort_unstable();
        Ok(Hits { all: found.all, page, has_more: false, terms, loose })
    }
}

/// With no text, tables come first, and within a role the oldest.
fn browse(snapshot: &Snapshot, allowed: &RoaringBitmap, after: Option<Hit>, count: usize) -> Vec<Hit> {
    let mut tiers = BTreeMap::<Reverse<u32>, RoaringBitmap>::new();
    for (id, members) in snapshot.graph.by_type().iter() {
        *tiers.entry(Reverse(role_weight(snapshot.types[*id].presentation.role))).or_default() |= members & allowed;
    }
    let later = tiers.iter().filter(|(score, _)| after.is_none_or(|after| **score >= after.score));
    let hits = later.flat_map(|(score, members)| {
        let first = after.filter(|after| after.score == *score).map_or(0, |after| after.entity.0.saturating_add(1));
        members.range(first..).map(|key| Hit { score: *score, entity: EntityKey(key) })
    });
    hits.take(count).collect()
}
