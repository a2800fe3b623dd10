//! Tests of one value. Texts are compared as the search box compares them: letter case, width and script do not count.

use std::collections::BTreeSet;

use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use regex::Regex;
use serde_json::Value;

use super::{Encoded, Kind};

pub(crate) const CHOICES: usize = 10_000;
const PATTERN_LENGTH: usize = 1_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    AtLeast,
    Greater,
}

/// As it was asked for.
#[derive(Debug, Clone, PartialEq)]
pub enum Test {
    IsSet,
    OneOf(Vec<Value>),
    Compare(Comparison, Value),
    Contains(String),
    StartsWith(String),
    EndsWith(String),
    /// With `*` for any text and `?` for one character.
    Like(String),
    /// In one pass, however many they are.
    LikeAny(Vec<String>),
    /// A regular expression, for the whole text.
    Matches(String),
    /// One value passes them all.
    Each(Vec<Self>),
}

/// A test, made ready for values of certain kinds. Its bytes are what [`Encoded::sortable`] gives.
#[derive(Debug, Clone)]
pub enum Check {
    IsSet,
    OneOf(BTreeSet<Vec<u8>>),
    /// With one bound for each kind.
    Compare(Comparison, Vec<Vec<u8>>),
    Contains(String),
    StartsWith(String),
    EndsWith(String),
    Like {
        start: String,
        pattern: Regex,
    },
    Each(Vec<Self>),
}

fn invalid(message: String) -> Fault {
    Fault::new(ErrorCode::InvalidValue, message)
}

fn sortable(kind: Kind, comparable: &str) -> Vec<u8> {
    [&[kind as u8], comparable.as_bytes()].concat()
}

/// The value as each of the kinds that it can be read as.
fn readings(value: &Value, kinds: &[Kind]) -> Result<Vec<Vec<u8>>, Fault> {
    let plain = kinds.iter().filter(|kind| **kind != Kind::Object);
    let readings: Vec<_> = plain.filter_map(|kind| Some(sortable(*kind, &kind.comparable(value)?))).collect();
    let expected = match kinds.first() {
        _ if !readings.is_empty() => return Ok(readings),
        Some(Kind::Boolean) => say!("true or false"),
        Some(Kind::Number) => say!("a number"),
        Some(Kind::Date) => say!("a date; write 2026-03-01 or 2026-03-01T08:30:00Z"),
        Some(Kind::Text) => say!("a text"),
        _ => return Err(invalid(say!("it holds several values; name one of them after a dot").into())),
    };
    Err(invalid(say!("{} is not {expected}", excerpt(&value.to_string()))))
}

impl Check {
    pub(crate) fn new(test: &Test, kinds: &[Kind]) -> Result<Self, Fault> {
        let text = |given: &String| match given.chars().count() {
            length if length > PATTERN_LENGTH => {
                Err(Fault::over_limit(say!("the length of the pattern"), length, PATTERN_LENGTH))
            }
            _ if !kinds.contains(&Kind::Text) => {
                Err(invalid(say!("it holds no text; compare it with a whole value").into()))
            }
            _ => Ok(Kind::Text.comparable(&given.as_str().into()).unwrap_or_default()),
        };
        Ok(match test {
            Test::IsSet => Self::IsSet,
            Test::OneOf(values) if values.len() > CHOICES => {
                return Err(Fault::over_limit(say!("the number of values in the list"), values.len(), CHOICES));
            }
            Test::OneOf(values) => {
                let all: Vec<_> = values.iter().map(|value| readings(value, kinds)).collect::<Result<_, _>>()?;
                Self::OneOf(all.into_iter().flatten().collect())
            }
            Test::Compare(comparison, value) => Self::Compare(*comparison, readings(value, kinds)?),
            Test::Contains(part) => Self::Contains(text(part)?),
            Test::StartsWith(part) => Self::StartsWith(text(part)?),
            Test::EndsWith(part) => Self::EndsWith(text(part)?),
            Test::Like(pattern) => Self::like(&[text(pattern)?])?,
            Test::LikeAny(patterns) => Self::like(&patterns.iter().map(text).collect::<Result<Vec<_>, _>>()?)?,
            Test::Matches(pattern) => {
                text(pattern)?;
                let built = Regex::new(&format!("(?is)^(?:{pattern})$"));
                let pattern = built.map_err(|cause| invalid(say!("it is not a regular expression: {cause}")))?;
                Self::Like { start: String::new(), pattern }
            }
            Test::Each(tests) => match &tests[..] {
                [only] => Self::new(only, kinds)?,
                _ => Self::Each(tests.iter().map(|test| Self::new(test, kinds)).collect::<Result<_, _>>()?),
            },
        })
    }

    fn like(patterns: &[String]) -> Result<Self, Fault> {
        let start = if let [only] = patterns { only.split(['*', '?']).next().unwrap_or_default() } else { "" };
        // Unlike a matcher of wildcards, this takes time with the length of the text alone.
        let piece = |one: char| match one {
            '*' => ".*".to_owned(),
            '?' => ".".to_owned(),
            _ => regex::escape(&one.to_string()),
        };
        let expression = Vec::from_iter(patterns.iter().map(|pattern| String::from_iter(pattern.chars().map(piece))));
        let pattern = Regex::new(&format!("(?s)^(?:{})$", expression.join("|")));
        let pattern = pattern.map_err(|_| invalid(say!("the pattern is too involved; shorten it").into()))?;
        Ok(Self::Like { start: start.to_owned(), pattern })
    }

    /// The value must be whole.
    pub(crate) fn accepts(&self, value: &Encoded<impl AsRef<[u8]>>) -> bool {
        let given = value.sortable();
        let text = || str::from_utf8(given.strip_prefix(&[Kind::Text as u8])?).ok();
        match self {
            Self::IsSet => true,
            Self::OneOf(choices) => choices.contains(given),
            Self::Compare(comparison, bounds) => {
                bounds.iter().filter(|bound| bound.first() == given.first()).any(|bound| {
                    let ordering = given.cmp(bound);
                    match comparison {
                        Comparison::Less => ordering.is_lt(),
                        Comparison::AtMost => ordering.is_le(),
                        Comparison::AtLeast => ordering.is_ge(),
                        Comparison::Greater => ordering.is_gt(),
                    }
                })
            }
            Self::Contains(part) => text().is_some_and(|text| text.contains(part)),
            Self::StartsWith(part) => text().is_some_and(|text| text.starts_with(part)),
            Self::EndsWith(part) => text().is_some_and(|text| text.ends_with(part)),
            Self::Like { pattern, .. } => text().is_some_and(|text| pattern.is_match(text)),
            Self::Each(checks) => checks.iter().all(|check| check.accepts(value)),
        }
    }

    /// The stretches of the index, each from its first term to its last, outside which nothing passes.
    pub(crate) fn spans(&self) -> Vec<[Vec<u8>; 2]> {
        let kept = |bound: &[u8]| Encoded(bound).place().to_vec();
        let through = |bound: &[u8]| [&kept(bound), &[0, 0xff][..]].concat();
        let starting = |start: &str| {
            let start = kept(&sortable(Kind::Text, start));
            vec![[start.clone(), [start, vec![0xff]].concat()]]
        };
        match self {
            Self::IsSet => vec![[vec![0], vec![0]]],
            Self::OneOf(choices) => choices.iter().map(|choice| [kept(choice), through(choice)]).collect(),
            Self::Compare(Comparison::Less | Comparison::AtMost, bounds) => {
                bounds.iter().map(|bound| [vec![bound[0]], through(bound)]).collect()
            }
            Self::Compare(_, bounds) => bounds.iter().map(|bound| [kept(bound), vec![bound[0], 0xff]]).collect(),
            Self::StartsWith(start) | Self::Like { start, .. } => starting(start),
            Self::Contains(_) | Self::EndsWith(_) => starting(""),
            Self::Each(checks) => checks.iter().map(Self::spans).fold(vec![[vec![1], vec![0xff]]], |shared, spans| {
                let overlap = |[a, b]: &[Vec<u8>; 2], [c, d]: &[Vec<u8>; 2]| [a.max(c).clone(), b.min(d).clone()];
                let all = shared.iter().flat_map(|one| spans.iter().map(move |other| overlap(one, other)));
                all.filter(|[first, last]| first <= last).collect()
            }),
        }
    }
}
