//! Turns what was typed into queries of the index.

use tantivy::Term;
use tantivy::query::{BooleanQuery, FuzzyTermQuery, PhraseQuery, Query, TermQuery};
use tantivy::schema::{Field, IndexRecordOption};

use super::chinese::{could_be_sound, in_mainland_words};
use super::inside::Inside;
use super::pasted::{bare, endings};
use super::rank::*;
use super::scored::Scored;
use super::words::{Word, halves, other_numbers, pairs, typos_allowed, words};
use crate::index::{Fields, hashed};

/// Letters that a word needs to be looked for inside others.
const SHORTEST_PART: usize = 3;
/// A longer text is prose, and is not searched loosely.
const LOOSE_WORDS: usize = 8;
const JOINED_WORDS: usize = 4;

pub(super) struct Typed {
    whole: String,
    /// The words, in each wording of the text.
    pub wordings: Vec<Vec<Word>>,
}

fn term(field: Field, text: &str) -> TermQuery {
    TermQuery::new(Term::from_field_text(field, text), IndexRecordOption::Basic)
}

fn whole_name(field: Field, name: &str, score: u32) -> Scored {
    Scored::leaf(TermQuery::new(Term::from_field_u64(field, hashed(name)), IndexRecordOption::Basic), score)
}

fn starting(field: Field, text: &str) -> FuzzyTermQuery {
    FuzzyTermQuery::new_prefix(Term::from_field_text(field, text), 0, false)
}

impl Typed {
    pub fn new(text: &str) -> Self {
        let mut wordings =
            Vec::from_iter([words(text)].into_iter().chain(in_mainland_words(text).as_deref().map(words)));
        // `post code` may be one word in a name, and `ding dan` one sound. It then counts for as many as were typed.
        let spelled = wordings[0]
            .iter()
            .map(|word| if let Word::Spelled { whole, .. } = word { Some(whole.as_str()) } else { None });
        if let (Some(whole), count @ 2..=JOINED_WORDS) = (spelled.collect::<Option<String>>(), wordings[0].len()) {
            wordings.push(vec![Word::Spelled { whole, parts: Vec::new() }; count]);
        }
        Self { whole: bare(text), wordings }
    }

    pub fn word_count(&self) -> usize {
        self.wordings[0].len()
    }

    pub fn can_be_loose(&self) -> bool {
        self.word_count() <= LOOSE_WORDS
    }

    /// Finds those that have the whole text as a name.
    pub fn exactly(&self, fields: Fields) -> Scored {
        whole_name(fields.exact, &self.whole, EXACT_NAME)
    }

    /// For each dotted end of the text, longest first, finds those whose qualified name has it too.
    pub fn by_ending(&self, fields: Fields) -> impl Iterator<Item = Scored> {
        endings(&self.whole).into_iter().map(move |ending| whole_name(fields.ending, &ending, SAME_ENDING))
    }

    fn every_word(&self, find: impl Fn(&Word) -> Vec<Scored>) -> Scored {
        let all = |words: &Vec<Word>| Scored::Every(words.iter().map(|word| Scored::Best(find(word))).collect());
        Scored::Best(self.wordings.iter().map(all).collect())
    }

    pub fn in_name(&self, fields: Fields) -> Scored {
        self.every_word(|word| in_name(fields, word))
    }

    /// The whole text as a name, or else every word of it somewhere. A `loose` query also takes typos and parts of words.
    pub fn query(&self, fields: Fields, loose: bool) -> Scored {
        let anywhere = |word: &Word| {
            let elsewhere = [(fields.description, IN_DESCRIPTION), (fields.aspect, IN_ASPECT), (fields.path, IN_PATH)];
            let mut places = in_name(fields, word);
            places.extend(elsewhere.into_iter().flat_map(|(field, score)| spelled(field, word, score)));
            if let Word::Spelled { whole, .. } = word {
                for other in other_numbers(whole) {
                    places.extend(
                        [(fields.name, STARTS_WORD_OF_NAME), (fields.description, IN_DESCRIPTION)]
                            .map(|(field, score)| Scored::leaf(term(field, &other), score)),
                    );
                }
            }
            places.extend(by_sound(fields, word));
            places.extend(if loose { loosely(fields, word) } else { Vec::new() });
            places
        };
        Scored::Sum(self.by_ending(fields).chain([self.exactly(fields), self.every_word(anywhere)]).collect())
    }

    /// The words whole and in their order, in any one text.
    pub fn phrase(&self, fields: Fields) -> Scored {
        let mut ways = vec![self.exactly(fields), whole_name(fields.ending, &self.whole, 1)];
        for field in [fields.name, fields.description, fields.aspect, fields.path] {
            for words in &self.wordings {
                let steps: Vec<String> = words.iter().flat_map(Word::steps).collect();
                ways.extend(match &steps[..] {
                    [] => None,
                    [only] => Some(Scored::leaf(term(field, only), 1)),
                    _ => Some(Scored::leaf(
                        PhraseQuery::new(steps.iter().map(|step| Term::from_field_text(field, step)).collect()),
                        1,
                    )),
                });
                if let [Word::Spelled { whole, .. }] = &words[..] {
                    ways.push(Scored::leaf(term(field, whole), 1));
                }
            }
        }
        Scored::Best(ways)
    }
}

fn terms(field: Field, texts: impl IntoIterator<Item = String>) -> Vec<Box<dyn Query>> {
    texts.into_iter().map(|text| Box::new(term(field, &text)) as _).collect()
}

fn spelled(field: Field, word: &Word, score: u32) -> Vec<Scored> {
    let all = |texts: Vec<String>| Scored::leaf(BooleanQuery::intersection(terms(field, texts)), score);
    match word {
        Word::Spelled { whole, parts } => [Scored::leaf(term(field, whole), score)]
            .into_iter()
            .chain((!parts.is_empty()).then(|| all(parts.clone())))
            .collect(),
        Word::Han(run) if run.len() <= 2 => vec![Scored::leaf(term(field, &String::from_iter(run)), score)],
        Word::Han(run) => vec![all(pairs(run).collect())],
    }
}

fn in_name(fields: Fields, word: &Word) -> Vec<Scored> {
    let mut places = spelled(fields.name, word, IN_NAME);
    if let Word::Spelled { whole, .. } = word {
        places.push(Scored::leaf(starting(fields.name, whole), STARTS_WORD_OF_NAME));
        let apart = halves(whole)
            .map(|halves| PhraseQuery::new(halves.map(|half| Term::from_field_text(fields.name, half)).into()));
        places.extend(apart.map(|apart| Scored::leaf(apart, STARTS_WORD_OF_NAME)));
    }
    places
}

fn by_sound(fields: Fields, word: &Word) -> Vec<Scored> {
    let Word::Spelled { whole, .. } = word else { return Vec::new() };
    let (in_full, by_initials) = could_be_sound(whole);
    let sounds =
        [(in_full, fields.sound), (by_initials, fields.initials)].into_iter().filter(|(could_be, _)| *could_be);
    sounds.map(|(_, field)| Scored::leaf(starting(field, whole), SOUNDS_LIKE_NAME)).collect()
}

fn loosely(fields: Fields, word: &Word) -> Vec<Scored> {
    let places = [(fields.name, NEARLY_IN_NAME), (fields.description, NEARLY_IN_DESCRIPTION)];
    match word {
        // A phrase that is worded a little otherwise still shares half of its pairs.
        Word::Han(run) if run.len() > 3 => {
            let half =
                |field| BooleanQuery::union_with_minimum_required_clauses(terms(field, pairs(run)), run.len() / 2);
            places.map(|(field, score)| Scored::leaf(half(field), score)).into()
        }
        Word::Han(_) => Vec::new(),
        Word::Spelled { whole, .. } => {
            let inside = Inside::new(fields.name, whole).filter(|_| whole.chars().count() >= SHORTEST_PART);
            let near = |field| FuzzyTermQuery::new(Term::from_field_text(field, whole), typos_allowed(whole), true);
            let typos = places.into_iter().map(|(field, score)| Scored::leaf(near(field), score));
            typos.chain(inside.map(|inside| Scored::leaf(inside, NEARLY_IN_NAME))).collect()
        }
    }
}
