//! The words, names and values of a query. Each parser takes the blanks and comments that follow it.

use gazetteer_model::say;
use serde_json::Value;
use winnow::ascii::{digit1, till_line_ending};
use winnow::combinator::{alt, cut_err, delimited, not, opt, preceded, repeat, separated, terminated};
use winnow::error::{ContextError, ErrMode, StrContext};
use winnow::token::{one_of, take_till, take_until, take_while};
use winnow::{LocatingSlice, ModalParser, ModalResult, Parser};

use crate::language::syntax::{Dotted, Spanned};

pub(super) type Input<'a> = LocatingSlice<&'a str>;

/// A name that is one of these needs quotes, unless it follows a dot.
pub(super) const RESERVED: [&str; 17] = [
    "from", "where", "as", "and", "or", "not", "in", "is", "isa", "has", "hasTerm", "like", "select", "groupby",
    "orderby", "limit", "offset",
];

pub(super) trait Part<'a, T>: ModalParser<Input<'a>, T, ContextError> {}
impl<'a, T, P: Parser<Input<'a>, T, ErrMode<ContextError>>> Part<'a, T> for P {}

/// Nothing else can stand here.
pub(super) fn expect<'a, T>(what: &'static str, part: impl Part<'a, T>) -> impl Part<'a, T> {
    let mut part = part;
    move |input: &mut Input<'a>| {
        let start = *input;
        match part.parse_next(input) {
            Err(ErrMode::Backtrack(_)) => {
                *input = start;
                cut_err(winnow::combinator::fail).context(StrContext::Label(what)).parse_next(input)
            }
            other => other,
        }
    }
}

pub(super) fn gap(input: &mut Input) -> ModalResult<()> {
    let block = ("/*", expect(say!("*/ to close the comment"), (take_until(0.., "*/"), "*/"))).void();
    repeat(0.., alt((take_while(1.., char::is_whitespace).void(), ("--", till_line_ending).void(), block)))
        .parse_next(input)
}

fn token<'a, T>(part: impl Part<'a, T>) -> impl Part<'a, T> {
    terminated(part, gap)
}

pub(super) fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

fn word<'a>(input: &mut Input<'a>) -> ModalResult<&'a str> {
    take_while(1.., is_in_word).parse_next(input)
}

pub(super) fn keyword<'a>(wanted: &'static str) -> impl Part<'a, ()> {
    token(word.verify(move |word: &str| word.eq_ignore_ascii_case(wanted)).void())
}

pub(super) fn sign<'a>(wanted: &'static str) -> impl Part<'a, ()> {
    token(wanted.void())
}

pub(super) fn comma(input: &mut Input) -> ModalResult<()> {
    alt((sign(","), sign("，"))).parse_next(input)
}

/// There are no escapes: a text that holds one kind of quote goes in another.
fn quoted<'a>(input: &mut Input<'a>) -> ModalResult<&'a str> {
    let between = |open: char, close: char| {
        preceded(open, expect(say!("a closing quote for this text"), terminated(take_till(0.., close), close)))
    };
    alt((between('"', '"'), between('\'', '\''), between('`', '`'), between('“', '”'), between('‘', '’')))
        .parse_next(input)
}

pub(super) fn name<'a>(input: &mut Input<'a>) -> ModalResult<Spanned<&'a str>> {
    let is_free = |word: &str| !RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(word));
    token(alt((word.verify(is_free), quoted)).with_span()).parse_next(input)
}

pub(super) fn dotted<'a>(input: &mut Input<'a>) -> ModalResult<Dotted<'a>> {
    let next = preceded(sign("."), expect(say!("a name after the dot"), token(alt((word, quoted)).with_span())));
    let (first, rest): (_, Vec<_>) = (name, repeat(0.., next)).parse_next(input)?;
    Ok([first].into_iter().chain(rest).collect())
}

pub(super) fn count(input: &mut Input) -> ModalResult<usize> {
    expect(say!("a whole number"), token(word.parse_to())).parse_next(input)
}

/// All but null is kept as text, and read by the type of what it is compared with.
pub(super) fn value(input: &mut Input) -> ModalResult<Value> {
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let number = terminated((opt('-'), digit1, opt(('.', digit1)), opt(exponent)).take(), not(one_of(is_in_word)));
    alt((keyword("null").value(Value::Null), token(number).map(Value::from), name.map(|(text, _)| text.into())))
        .parse_next(input)
}

pub(super) fn list(input: &mut Input) -> ModalResult<Vec<Value>> {
    let values = || separated(1.., expect(say!("a value"), value.verify(|value| !value.is_null())), comma);
    alt((
        delimited(sign("["), values(), expect(say!(", or ]"), sign("]"))),
        delimited(sign("("), values(), expect(say!(", or )"), sign(")"))),
    ))
    .parse_next(input)
}
