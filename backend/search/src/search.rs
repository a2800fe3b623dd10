//! A whole search: the box's text and a filter, to a page of hits.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gazetteer_model::types::Role;
use gazetteer_model::{EntityKey, ErrorCode, Fault, Result, say};
use roaring::{MultiOps, RoaringBitmap};
use serde::{Deserialize, Serialize};

use crate::box_syntax::without_kind;
use crate::key_set::gathered;
use crate::text::Standing;
use crate::{Condition, Filter, Finder, Order, Path, Rank};

/// Characters in a search text.
pub const TEXT_LENGTH: usize = 1_000;

/// Lesser comes first, and so it is usable as a cursor.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Hit {
    pub rank: Rank,
    pub entity: EntityKey,
}

#[derive(Debug, Clone, Default)]
pub struct Search {
    pub text: String,
    pub filter: Filter,
    /// Without it, the best come first.
    pub sort: Option<Sort>,
}

#[derive(Debug, Clone)]
pub struct Sort {
    pub attribute: String,
    pub descending: bool,
}

/// Which of the hits to return.
#[derive(Debug, Clone)]
pub enum Wanted {
    Page {
        after: Option<Hit>,
        count: usize,
    },
    /// So many of the best of each role.
    OfEachRole(usize),
}

impl Wanted {
    pub const NONE: Self = Self::Page { after: None, count: 0 };
}

#[derive(Debug, Default)]
pub struct Found {
    pub all: RoaringBitmap,
    pub page: Vec<Hit>,
    pub has_more: bool,
    /// What is left of the text without its clauses.
    pub words: String,
    /// The terms that the words name, with their synonyms and translations, in rising order. What they are assigned
    /// to is a hit.
    pub terms: Vec<EntityKey>,
    /// Nothing had the words as they were typed, so typos and parts of words were taken.
    pub loose: bool,
    /// It asks for nothing, or has a clause that is still being typed.
    pub is_unfinished: bool,
    /// The columns of the page's hits that they were asked to contain.
    pub columns: RoaringBitmap,
}

impl Found {
    /// There are hits, and none has the words as they were typed.
    pub fn is_approximate(&self) -> bool {
        self.loose && !self.all.is_empty()
    }
}

impl Finder<'_> {
    /// Blank text matches everything.
    pub fn search(&self, search: &Search, wanted: Wanted) -> Result<Found> {
        let length = search.text.chars().count();
        if length > TEXT_LENGTH {
            return Err(Fault::over_limit(say!("the length of the search text"), length, TEXT_LENGTH).into());
        }
        let filter = self.condition_of(&search.filter)?;
        let asked = self.read_box(&search.text, filter.demands().into_iter().any(Condition::is_about_kind))?;
        let condition = Condition::All(asked.conditions.into_iter().chain([filter]).collect());
        let everything = self.everything(search.filter.include_deleted || asked.include_deleted);
        let allowed = self.find(&condition, &(everything - self.unasked_plumbing(&condition)?))?;

        let order = search.sort.as_ref().map(|Sort { attribute, descending }| {
            let steps = Vec::from_iter(attribute.split('.'));
            Order::new(Path::new(&self.snapshot.types, &self.holders_in(&search.filter)?, &steps)?, *descending)
        });
        if matches!(&wanted, Wanted::Page { after: Some(after), .. } if !after.rank.belongs_to(search.sort.as_ref())) {
            return Err(Fault::new(
                ErrorCode::InvalidValue,
                say!("after is a cursor of another order; start again from the first page"),
            )
            .into());
        }
        let has_words = !asked.text.trim().is_empty();
        let mut found = match (&wanted, order.transpose()?) {
            (Wanted::Page { after, count }, Some(order)) => {
                let mut found = match has_words {
                    true => self.match_words(&asked.text, &allowed, &Wanted::NONE)?,
                    false => Found { all: allowed, ..Found::default() },
                };
                found.page = self.in_order(&order, &found.all, after.as_ref(), count + 1)?;
                found
            }
            _ if has_words => self.match_words(&asked.text, &allowed, &wanted)?,
            (Wanted::OfEachRole(_), _) if search.text.trim().is_empty() => Found::default(),
            _ => Found { page: self.browse(&allowed, &wanted)?, all: allowed, ..Found::default() },
        };
        if let Wanted::Page { count, .. } = wanted {
            found.has_more = found.page.len() > count;
            found.page.truncate(count);
        }
        let is_unfinished = asked.has_empty_clause || (!has_words && condition.is_always());
        Ok(Found { is_unfinished, columns: self.matched_columns(&condition, &found.page)?, ..found })
    }

    fn match_words(&self, words: &str, allowed: &RoaringBitmap, wanted: &Wanted) -> Result<Found> {
        let found = self.match_text(words, allowed, wanted)?;
        if let Some((rest, role)) = without_kind(words).filter(|_| found.loose || found.all.is_empty()) {
            let of_kind = self.match_text(&rest, &self.meeting(&Condition::Role(role), allowed)?, wanted)?;
            if !of_kind.all.is_empty() {
                return Ok(Found { words: rest, loose: true, ..of_kind });
            }
        }
        Ok(Found { words: words.to_owned(), ..found })
    }

    fn unasked_plumbing(&self, condition: &Condition) -> Result<RoaringBitmap> {
        let plumbing = self.snapshot.with_role(Role::is_plumbing);
        let kinds = condition.demands().into_iter().filter(|demand| demand.is_about_kind());
        Ok(&plumbing - kinds.map(|kind| self.meeting(kind, &plumbing)).union()?)
    }

    fn matched_columns(&self, condition: &Condition, page: &[Hit]) -> Result<RoaringBitmap> {
        let columns =
            std::cell::LazyCell::new(|| gathered(page.iter().flat_map(|hit| self.snapshot.all_columns(hit.entity))));
        let asked = condition.demands().into_iter().filter_map(|demand| match demand {
            Condition::Containing(column) => Some(self.meeting(column, &columns)),
            _ => None,
        });
        asked.union()
    }

    /// With no words, tables come first, and within a role the certified and then the oldest.
    fn browse(&self, allowed: &RoaringBitmap, wanted: &Wanted) -> Result<Vec<Hit>> {
        let by_lifecycle = self.by_lifecycle(allowed)?;
        let mut tiers = BTreeMap::<(Rank, Option<Role>), RoaringBitmap>::new();
        for (id, members) in self.snapshot.graph.by_type().iter() {
            let role = self.snapshot.types[*id].presentation.role;
            let group = role.filter(|_| matches!(wanted, Wanted::OfEachRole(_)));
            for (lifecycle, holders) in &by_lifecycle {
                *tiers.entry((Rank::Score(Reverse(Standing::of(role, *lifecycle).points())), group)).or_default() |=
                    members & holders;
            }
        }
        let (after, of_each, in_all) = match wanted {
            Wanted::Page { after, count } => (after.as_ref(), count + 1, count + 1),
            Wanted::OfEachRole(count) => (None, *count, usize::MAX),
        };
        let later = tiers.iter().filter(|((rank, _), _)| after.is_none_or(|after| *rank >= after.rank));
        let hits = later.flat_map(|((rank, _), members)| {
            let first = after.filter(|after| after.rank == *rank).map_or(0, |after| after.entity.0.saturating_add(1));
            members.range(first..).take(of_each).map(|key| Hit { rank: rank.clone(), entity: EntityKey(key) })
        });
        Ok(hits.take(in_all).collect())
    }
}
