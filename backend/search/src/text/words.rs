//! Cuts names and prose into the words that people would type.

use tantivy::tokenizer::{Token, TokenStream, Tokenizer};
use unicode_normalization::UnicodeNormalization;

use crate::text::chinese::{is_han, simplified};

/// Bytes kept of a word. What is longer is a hash or a blob, and its start is enough to find it.
const WORD_BYTES: usize = 64;

/// A run of letters and digits, in lower case.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Word {
    /// With the parts of its `camelCase`, if it has several.
    Spelled { whole: String, parts: Vec<String> },
    /// Chinese has no spaces, so a run of it is matched by its overlapping pairs of characters. Unlike a dictionary of
    /// words, that finds any part of a sentence, whatever stands around it.
    Han(Vec<char>),
}

impl Word {
    /// What it takes up one position each in a phrase.
    pub fn steps(&self) -> Vec<String> {
        match self {
            Self::Spelled { whole, parts } if parts.is_empty() => vec![whole.clone()],
            Self::Spelled { parts, .. } => parts.clone(),
            Self::Han(run) => run.iter().map(char::to_string).collect(),
        }
    }
}

/// Full-width forms as plain ones, and traditional characters as simplified.
fn plain(text: &str) -> Vec<char> {
    if text.is_ascii() { text.chars().collect() } else { text.nfkc().map(simplified).collect() }
}

/// The form in which texts are compared.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        plain(text).into_iter().flat_map(char::to_lowercase).collect()
    }
}

pub(crate) fn words(text: &str) -> Vec<Word> {
    let characters = plain(text);
    let runs = characters.split(|character| !character.is_alphanumeric());
    let runs = runs.flat_map(|run| run.chunk_by(|a, b| is_han(*a) == is_han(*b)));
    runs.map(|run| if is_han(run[0]) { Word::Han(run.to_vec()) } else { spelled(run) }).collect()
}

fn spelled(run: &[char]) -> Word {
    let starts_part = |at: &usize| {
        let ends_capitals = run.get(at + 1).is_some_and(|next| next.is_lowercase());
        run[*at].is_uppercase() && (!run[at - 1].is_uppercase() || ends_capitals)
    };
    let mut parts = Vec::new();
    let mut start = 0;
    for end in (1..run.len()).filter(starts_part) {
        parts.push(lower(&run[start..end]));
        start = end;
    }
    parts.extend((start > 0).then(|| lower(&run[start..])));
    Word::Spelled { whole: lower(run), parts }
}

fn lower(run: &[char]) -> String {
    let mut word: String = run.iter().take(WORD_BYTES).flat_map(|character| character.to_lowercase()).collect();
    word.truncate(word.floor_char_boundary(WORD_BYTES));
    word
}

pub(crate) fn pairs(run: &[char]) -> impl Iterator<Item = String> {
    run.windows(2).map(String::from_iter)
}

/// What an English noun may be in its other number. A guess that is no word finds nothing.
pub(crate) fn other_numbers(word: &str) -> Vec<String> {
    const ENDINGS: [(&str, &str); 6] =
        [("ies", "y"), ("sses", "ss"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("s", "")];
    let swapped = |from: &str, to: &str| {
        Some(format!("{}{to}", word.strip_suffix(from)?)).filter(|other| other.len().min(word.len()) > 2)
    };
    let both_ways =
        ENDINGS.iter().flat_map(|(plural, singular)| [swapped(plural, singular), swapped(singular, plural)]);
    both_ways.flatten().filter(|_| word.bytes().all(|byte| byte.is_ascii_lowercase())).collect()
}

/// The ways in which `zipcode` may be two words.
pub(crate) fn halves(word: &str) -> impl Iterator<Item = [&str; 2]> {
    let is_plain = word.len() <= 24 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    (2..word.len().saturating_sub(1)).filter(move |_| is_plain).map(|at| word.split_at(at).into())
}

/// The slips allowed in a word of this length.
pub(crate) fn typos_allowed(word: &str) -> u8 {
    match word.chars().count() {
        _ if word.chars().any(|character| character.is_ascii_digit()) => 0,
        0..4 => 0,
        4..9 => 1,
        _ => 2,
    }
}

#[derive(Clone)]
pub(crate) struct WordTokenizer;

pub(crate) struct Tokens {
    waiting: std::vec::IntoIter<(usize, String)>,
    current: Token,
}

impl Tokenizer for WordTokenizer {
    type TokenStream<'a> = Tokens;

    fn token_stream(&mut self, text: &str) -> Tokens {
        let (mut terms, mut position) = (Vec::new(), 0);
        for word in words(text) {
            let first = position;
            let mut step = |text: String| {
                terms.push((position, text));
                position += 1;
            };
            match word {
                Word::Spelled { whole, parts } if parts.is_empty() => step(whole),
                Word::Spelled { whole, parts } => {
                    parts.into_iter().for_each(step);
                    terms.push((first, whole));
                }
                Word::Han(run) => {
                    run.iter().map(char::to_string).for_each(step);
                    terms.extend((first..).zip(pairs(&run)));
                }
            }
        }
        Tokens { waiting: terms.into_iter(), current: Token::default() }
    }
}

impl TokenStream for Tokens {
    fn advance(&mut self) -> bool {
        self.waiting.next().map(|next| (self.current.position, self.current.text) = next).is_some()
    }

    fn token(&self) -> &Token {
        &self.current
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.current
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> String {
        let mut found = Vec::new();
        WordTokenizer.token_stream(text).process(&mut |token| found.push(token.text.clone()));
        found.join(" ")
    }

    #[test]
    fn names_are_cut_at_separators_and_capitals() {
        assert_eq!(terms("dw.parcel_scan@prod"), "dw parcel scan prod");
        assert_eq!(terms("PostCode HTTPStatus FREIGHT"), "post code postcode http status httpstatus freight");
    }

    #[test]
    fn chinese_is_cut_into_characters_and_pairs_and_both_scripts_and_widths_are_one() {
        assert_eq!(terms("收貨地址ＩＤ"), "收 货 地 址 收货 货地 地址 id");
    }
}
