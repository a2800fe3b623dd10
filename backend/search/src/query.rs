//! Matches text and ranks the hits.
//!
//! A score depends on the entity alone, never on the rest of the index, so pages stay in step while others write.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use gazetteer_graph::Snapshot;
use gazetteer_model::types::Role;
use gazetteer_model::{EntityKey, Fault, Result};
use roaring::RoaringBitmap;
use tantivy::Term;
use tantivy::query::{
    BooleanQuery, ConstScoreQuery, DisjunctionMaxQuery, EnableScoring, FuzzyTermQuery, Query, TermQuery,
};
use tantivy::schema::{Field, IndexRecordOption};

use crate::index::{Fields, KEY, failed};
use crate::words::{Word, fold, pairs, words};
use crate::{Filter, Searcher};

/// Characters in a search text.
pub const TEXT_LENGTH: usize = 1_000;

// Each step is worth more than all that a role and a short name can add.
const EXACT_NAME: f32 = 1_000_000.0;
const IN_NAME: f32 = 4_000.0;
const STARTS_WORD_OF_NAME: f32 = 3_000.0;
const IN_DESCRIPTION: f32 = 2_000.0;
const IN_PATH: f32 = 1_000.0;
const SHORT_NAME: u32 = 99;

/// Ordered best first, and so usable as a cursor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    pub score: Reverse<u32>,
    pub entity: EntityKey,
}

#[derive(Debug, Default)]
pub struct Hits {
    pub all: RoaringBitmap,
    pub page: Vec<Hit>,
    pub has_more: bool,
}

fn role_weight(role: Option<Role>) -> u32 {
    match role {
        Some(Role::Table) => 800,
        Some(Role::Topic | Role::File | Role::Dashboard | Role::MlModel | Role::Term) => 700,
        Some(Role::Job) => 400,
        Some(Role::Column) => 300,
        Some(role) if role.is_plumbing() => 0,
        _ => 600,
    }
}

impl Searcher {
    /// The `count` best hits that come after `after`. Blank text matches everything. `snapshot` is the one that was
    /// published with this searcher.
    pub fn search(
        &self,
        snapshot: &Snapshot,
        text: &str,
        filter: &Filter,
        after: Option<Hit>,
        count: usize,
    ) -> Result<Hits> {
        let length = text.chars().count();
        if length > TEXT_LENGTH {
            return Err(Fault::over_limit("the length of the search text", length, TEXT_LENGTH).into());
        }
        let allowed = filter.allowed(snapshot)?;
        let mut hits = match text.trim().is_empty() {
            true => Hits { page: browse(snapshot, &allowed, after, count + 1), all: allowed, has_more: false },
            false => self.match_text(snapshot, text, &allowed, after, count + 1).map_err(failed)?,
        };
        hits.has_more = hits.page.len() > count;
        hits.page.truncate(count);
        Ok(hits)
    }

    fn match_text(
        &self,
        snapshot: &Snapshot,
        text: &str,
        allowed: &RoaringBitmap,
        after: Option<Hit>,
        count: usize,
    ) -> tantivy::Result<Hits> {
        let weight = text_query(self.fields, text).weight(EnableScoring::enabled_from_searcher(&self.searcher))?;
        let (mut all, mut best) = (RoaringBitmap::new(), BinaryHeap::with_capacity(count + 1));
        for segment in self.searcher.segment_readers() {
            let keys = segment.fast_fields().u64(KEY)?.first_or_default_col(0);
            let name_lengths = segment.get_fieldnorms_reader(self.fields.name)?;
            weight.for_each(segment, &mut |document, score| {
                let entity = EntityKey(keys.get_val(document) as u32);
                if segment.is_deleted(document) || !allowed.contains(entity.0) {
                    return;
                }
                all.insert(entity.0);
                let shortness = SHORT_NAME.saturating_sub(name_lengths.fieldnorm(document));
                let hit =
                    Hit { score: Reverse(score as u32 + role_weight(snapshot.role_of(entity)) + shortness), entity };
                if Some(hit) > after && (best.len() < count || best.peek() > Some(&hit)) {
                    best.push(hit);
                    if best.len() > count {
                        best.pop();
                    }
                }
            })?;
        }
        Ok(Hits { all, page: best.into_sorted_vec(), has_more: false })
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

fn scored(query: impl Query, score: f32) -> Box<dyn Query> {
    Box::new(ConstScoreQuery::new(Box::new(query), score))
}

fn term(field: Field, text: &str) -> TermQuery {
    TermQuery::new(Term::from_field_text(field, text), IndexRecordOption::Basic)
}

/// The whole text as a name, or else every word of it somewhere.
fn text_query(fields: Fields, text: &str) -> BooleanQuery {
    let every_word = words(text).into_iter().map(|word| word_query(fields, &word)).collect();
    let exact = scored(term(fields.exact, &fold(text)), EXACT_NAME);
    BooleanQuery::union(vec![exact, Box::new(BooleanQuery::intersection(every_word))])
}

/// Scores by the best place in which the word is found.
fn word_query(fields: Fields, word: &Word) -> Box<dyn Query> {
    let spellings: Vec<Vec<String>> = match word {
        Word::Spelled { whole, parts } => vec![vec![whole.clone()], parts.clone()],
        Word::Han(run) if run.len() == 1 => vec![vec![run[0].to_string()]],
        Word::Han(run) => vec![pairs(run).collect()],
    };
    let mut places = Vec::new();
    for (field, score) in [(fields.name, IN_NAME), (fields.description, IN_DESCRIPTION), (fields.path, IN_PATH)] {
        for spelling in spellings.iter().filter(|terms| !terms.is_empty()) {
            let all_terms = spelling.iter().map(|text| Box::new(term(field, text)) as Box<dyn Query>).collect();
            places.push(scored(BooleanQuery::intersection(all_terms), score));
        }
    }
    if let Word::Spelled { whole, .. } = word {
        let prefix = FuzzyTermQuery::new_prefix(Term::from_field_text(fields.name, whole), 0, false);
        places.push(scored(prefix, STARTS_WORD_OF_NAME));
    }
    Box::new(DisjunctionMaxQuery::new(places))
}
