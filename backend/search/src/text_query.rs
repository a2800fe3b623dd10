//! Turns what was typed into a query of the index.

use tantivy::Term;
use tantivy::query::{
    BooleanQuery, ConstScoreQuery, DisjunctionMaxQuery, FuzzyTermQuery, Query, RegexQuery, TermQuery,
};
use tantivy::schema::{Field, IndexRecordOption};

use crate::chinese::{could_be_sound, in_mainland_words};
use crate::index::{Fields, hashed};
use crate::pasted::{bare, endings};
use crate::rank::*;
use crate::words::{Word, pairs, typos_allowed, words};

/// Letters that a word needs to be looked for inside others.
const SHORTEST_PART: usize = 3;
/// A longer text is prose, and is not searched loosely.
const LOOSE_WORDS: usize = 8;

type Part = Box<dyn Query>;

pub(crate) struct Typed {
    whole: String,
    /// The words, in each wording of the text.
    pub wordings: Vec<Vec<Word>>,
}

fn scored(query: impl Query, score: f32) -> Part {
    Box::new(ConstScoreQuery::new(Box::new(query), score))
}

fn term(term: Term) -> TermQuery {
    TermQuery::new(term, IndexRecordOption::Basic)
}

fn starting(field: Field, text: &str) -> FuzzyTermQuery {
    FuzzyTermQuery::new_prefix(Term::from_field_text(field, text), 0, false)
}

impl Typed {
    pub fn new(text: &str) -> Self {
        Self {
            whole: bare(text),
            wordings: [words(text)].into_iter().chain(in_mainland_words(text).as_deref().map(words)).collect(),
        }
    }

    pub fn word_count(&self) -> usize {
        self.wordings[0].len()
    }

    pub fn can_be_loose(&self) -> bool {
        self.word_count() <= LOOSE_WORDS
    }

    /// Finds those that have the whole text as a name.
    pub fn exactly(&self, fields: Fields) -> TermQuery {
        term(Term::from_field_u64(fields.exact, hashed(&self.whole)))
    }

    /// The whole text as a name, or else every word of it somewhere. A `loose` query also takes typos and parts of words.
    pub fn query(&self, fields: Fields, loose: bool) -> BooleanQuery {
        let every_word = |words: &Vec<Word>| -> Part {
            Box::new(BooleanQuery::intersection(words.iter().map(|word| word_query(fields, word, loose)).collect()))
        };
        let mut ways = vec![
            scored(self.exactly(fields), EXACT_NAME),
            Box::new(DisjunctionMaxQuery::new(self.wordings.iter().map(every_word).collect())),
        ];
        ways.extend(
            endings(&self.whole)
                .iter()
                .map(|ending| scored(term(Term::from_field_u64(fields.ending, hashed(ending))), SAME_ENDING)),
        );
        BooleanQuery::union(ways)
    }
}

/// Scores by the best place in which the word is found.
fn word_query(fields: Fields, word: &Word, loose: bool) -> Part {
    let spellings: Vec<Vec<String>> = match word {
        Word::Spelled { whole, parts } => vec![vec![whole.clone()], parts.clone()],
        Word::Han(run) if run.len() == 1 => vec![vec![run[0].to_string()]],
        Word::Han(run) => vec![pairs(run).collect()],
    };
    let mut places = Vec::new();
    for (field, score) in [
        (fields.name, IN_NAME),
        (fields.description, IN_DESCRIPTION),
        (fields.aspect, IN_ASPECT),
        (fields.path, IN_PATH),
    ] {
        let terms = |texts: &[String]| {
            texts.iter().map(|text| Box::new(term(Term::from_field_text(field, text))) as Part).collect::<Vec<_>>()
        };
        for spelling in spellings.iter().filter(|terms| !terms.is_empty()) {
            places.push(scored(BooleanQuery::intersection(terms(spelling)), score));
        }
        // A phrase that is worded a little otherwise still shares half of its pairs.
        if loose && matches!(word, Word::Han(run) if run.len() > 3) {
            let half =
                BooleanQuery::union_with_minimum_required_clauses(terms(&spellings[0]), spellings[0].len().div_ceil(2));
            places.push(scored(half, if field == fields.name { NEARLY_IN_NAME } else { NEARLY_IN_DESCRIPTION }));
        }
    }
    if let Word::Spelled { whole, .. } = word {
        places.push(scored(starting(fields.name, whole), STARTS_WORD_OF_NAME));
        let (in_full, by_initials) = could_be_sound(whole);
        let sounds =
            [(in_full, fields.sound), (by_initials, fields.initials)].into_iter().filter(|(could_be, _)| *could_be);
        places.extend(sounds.map(|(_, field)| scored(starting(field, whole), SOUNDS_LIKE_NAME)));
        places.extend(if loose { loosely(fields, whole) } else { Vec::new() });
    }
    Box::new(DisjunctionMaxQuery::new(places))
}

fn loosely(fields: Fields, word: &str) -> Vec<Part> {
    // A word has only letters and digits, so nothing in it means anything to a pattern.
    let inside = RegexQuery::from_pattern(&format!(".*{word}.*"), fields.name)
        .ok()
        .filter(|_| word.chars().count() >= SHORTEST_PART);
    let near = |field| FuzzyTermQuery::new(Term::from_field_text(field, word), typos_allowed(word), true);
    let typos = [scored(near(fields.name), NEARLY_IN_NAME), scored(near(fields.description), NEARLY_IN_DESCRIPTION)];
    typos.into_iter().chain(inside.map(|inside| scored(inside, NEARLY_IN_NAME))).collect()
}
