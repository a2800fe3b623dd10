//! Cuts what is typed in the search box into words, phrases and `key:value` clauses. Any text is accepted: what is
//! not clearly syntax is words, so that pasted names with colons and quotes stay whole.

use winnow::combinator::{alt, delimited, eof, opt, peek, preceded, repeat, separated, terminated};
use winnow::token::{one_of, take_till, take_while};
use winnow::{Parser, Result};

use crate::Named;
use crate::text::fold;

const QUOTES: [char; 4] = ['"', '“', '”', '＂'];
const COMMAS: [char; 2] = [',', '，'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Type,
    Tag,
    Label,
    Column,
    Is,
    Upstream,
    Downstream,
    Related(Named),
}

impl Key {
    fn spelled(word: &str) -> Option<Self> {
        Some(match fold(word).as_str() {
            "type" | "类型" => Self::Type,
            "tag" | "classification" | "标签" | "分类标签" => Self::Tag,
            "label" | "标记" => Self::Label,
            "column" | "字段" => Self::Column,
            "is" | "lifecycle" | "状态" => Self::Is,
            "upstream" | "上游" => Self::Upstream,
            "downstream" | "下游" => Self::Downstream,
            "term" | "术语" => Self::Related(Named::Term),
            "category" | "类目" | "术语分类" => Self::Related(Named::Category),
            "owner" | "负责人" => Self::Related(Named::Owner),
            "domain" | "主题域" | "业务域" => Self::Related(Named::Domain),
            "layer" | "分层" | "数仓分层" => Self::Related(Named::Layer),
            "system" | "系统" => Self::Related(Named::System),
            "in" | "位于" => Self::Related(Named::Container),
            _ => return None,
        })
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Part<'a> {
    Word(&'a str),
    Phrase(&'a str),
    /// Met by any of its values. It has none while it is being typed.
    Clause(Key, Vec<&'a str>),
}

fn quoted<'a>(input: &mut &'a str) -> Result<&'a str> {
    // The closing quote may not have been typed yet.
    delimited(one_of(QUOTES), take_till(0.., QUOTES), alt((one_of(QUOTES).void(), eof.void()))).parse_next(input)
}

fn boundary(input: &mut &str) -> Result<()> {
    peek(alt((one_of(char::is_whitespace).void(), eof.void()))).parse_next(input)
}

fn clause<'a>(input: &mut &'a str) -> Result<Part<'a>> {
    let key = terminated(take_while(1.., char::is_alphabetic).verify_map(Key::spelled), one_of([':', '：']))
        .parse_next(input)?;
    let bare = take_till(0.., |next: char| next.is_whitespace() || COMMAS.contains(&next));
    let mut values: Vec<&str> =
        separated(1.., alt((terminated(quoted, peek(alt((one_of(COMMAS).void(), boundary)))), bare)), one_of(COMMAS))
            .parse_next(input)?;
    values.retain(|value| !value.trim().is_empty());
    Ok(Part::Clause(key, values))
}

fn part<'a>(input: &mut &'a str) -> Result<(bool, Part<'a>)> {
    let minus = opt(terminated('-', peek(one_of(|next: char| next.is_alphanumeric() || QUOTES.contains(&next)))));
    let word = take_till(1.., char::is_whitespace).map(Part::Word);
    (minus.map(|minus| minus.is_none()), alt((clause, terminated(quoted, boundary).map(Part::Phrase), word)))
        .parse_next(input)
}

/// Each part, and whether it is wanted or unwanted.
pub(super) fn parts(mut text: &str) -> Vec<(bool, Part<'_>)> {
    repeat(0.., preceded(take_while(0.., char::is_whitespace), part)).parse_next(&mut text).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clauses_phrases_and_words_are_told_apart() {
        assert_eq!(
            parts(r#" owner:finance -Type:view,"my type" "exact words" -old 标签：PII tag:"#),
            [
                (true, Part::Clause(Key::Related(Named::Owner), vec!["finance"])),
                (false, Part::Clause(Key::Type, vec!["view", "my type"])),
                (true, Part::Phrase("exact words")),
                (false, Part::Word("old")),
                (true, Part::Clause(Key::Tag, vec!["PII"])),
                (true, Part::Clause(Key::Tag, vec![])),
            ]
        );
    }

    #[test]
    fn pasted_names_stay_words() {
        for name in [r#""shop"."orders""#, "urn:li:dataset:(a,b.c,PROD)", "p:shop.orders", "s3://b/k", "-", "a-b"] {
            assert_eq!(parts(name), [(true, Part::Word(name))]);
        }
    }
}
