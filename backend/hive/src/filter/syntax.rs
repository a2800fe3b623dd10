//! The grammar of Hive's filters, on partitions and on tables alike.

use gazetteer_model::{ErrorCode, Fault, Result, excerpt, say};
use winnow::ascii::{Caseless, digit1, multispace0};
use winnow::combinator::{alt, cut_err, delimited, fail, not, opt, preceded, separated, terminated};
use winnow::token::{one_of, take_till, take_while};
use winnow::{ModalResult, Parser};

const FILTER_BYTES: usize = 1 << 20;
const NESTING: usize = 64;
pub(super) const LIKE: &str = "LIKE";
/// Each as it is written, as SQL has it, and with its sides swapped.
const OPERATORS: [[&str; 3]; 7] = [
    ["<=", "<=", ">="],
    [">=", ">=", "<="],
    ["<>", "<>", "<>"],
    ["!=", "<>", "<>"],
    ["=", "=", "="],
    ["<", "<", ">"],
    [">", ">", "<"],
];

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Literal {
    Text(String),
    Number(i64),
}

#[derive(Debug, PartialEq)]
pub(super) enum Filter {
    All(Vec<Self>),
    Any(Vec<Self>),
    Compares(String, &'static str, Literal),
    In { key: String, values: Vec<Literal>, is_negated: bool },
}

fn is_of_a_key(one: char) -> bool {
    one.is_alphanumeric() || one == '_' || one == '.'
}

fn mark<'a>(mark: char) -> impl Parser<&'a str, char, winnow::error::ErrMode<winnow::error::ContextError>> {
    preceded(multispace0, mark)
}

fn word<'a>(word: &'static str) -> impl Parser<&'a str, &'a str, winnow::error::ErrMode<winnow::error::ContextError>> {
    delimited(multispace0, Caseless(word), not(one_of(is_of_a_key)))
}

fn key(input: &mut &str) -> ModalResult<String> {
    let bare = take_while(1.., is_of_a_key).verify(|key: &str| !key.starts_with(|one: char| one.is_ascii_digit()));
    preceded(multispace0, alt((delimited('`', take_till(1.., '`'), '`'), bare))).map(str::to_owned).parse_next(input)
}

fn literal(input: &mut &str) -> ModalResult<Literal> {
    let quoted = |quote: char| delimited(quote, take_till(0.., quote), quote);
    let date = (digit1, '-', digit1, '-', digit1).take();
    let text = alt((quoted('"'), quoted('\''), date)).map(|text: &str| Literal::Text(text.to_owned()));
    let number = (opt('-'), digit1).take().parse_to().map(Literal::Number);
    preceded((opt(word("DATE")), multispace0), alt((text, number))).parse_next(input)
}

fn operator(input: &mut &str) -> ModalResult<[&'static str; 3]> {
    let sign = take_while(1..=2, ['<', '>', '=', '!'])
        .verify_map(|sign: &str| OPERATORS.into_iter().find(|known| known[0] == sign));
    alt((preceded(multispace0, sign), word(LIKE).value([LIKE; 3]))).parse_next(input)
}

fn comparison(input: &mut &str) -> ModalResult<Filter> {
    let between =
        (key, opt(word("NOT")), word("BETWEEN"), literal, word("AND"), literal).map(|(key, not, _, low, _, high)| {
            let ends = |below, above| {
                vec![Filter::Compares(key.clone(), below, low), Filter::Compares(key.clone(), above, high)]
            };
            if not.is_some() { Filter::Any(ends("<", ">")) } else { Filter::All(ends(">=", "<=")) }
        });
    let list = delimited(mark('('), separated(1.., literal, mark(',')), mark(')'));
    let among = (delimited(mark('('), key, mark(')')), opt(word("NOT")), word("IN"), list)
        .map(|(key, not, _, values)| Filter::In { key, values, is_negated: not.is_some() });
    alt((
        (key, operator, literal).map(|(key, [_, operator, _], value)| Filter::Compares(key, operator, value)),
        (literal, operator, key).map(|(value, [.., swapped], key)| Filter::Compares(key, swapped, value)),
        between,
        among,
    ))
    .parse_next(input)
}

fn expression(input: &mut &str, depth: usize) -> ModalResult<Filter> {
    if depth > NESTING {
        return cut_err(fail).parse_next(input);
    }
    let inner = |input: &mut &str| expression(input, depth + 1);
    let atom = alt((comparison, preceded(mark('('), cut_err(terminated(inner, mark(')'))))));
    separated(1.., separated(1.., atom, word("AND")).map(Filter::All), word("OR")).map(Filter::Any).parse_next(input)
}

/// An empty text takes everything.
pub(super) fn parse(text: &str) -> Result<Filter> {
    if text.len() > FILTER_BYTES {
        return Err(Fault::over_limit(say!("the filter's size in bytes"), text.len(), FILTER_BYTES).into());
    }
    if text.trim().is_empty() {
        return Ok(Filter::All(Vec::new()));
    }
    terminated(|input: &mut &str| expression(input, 0), multispace0).parse(text).map_err(|error| {
        let rest = excerpt(&text[error.offset()..]);
        let message = say!(
            "the filter cannot be read from \"{rest}\" on; write it as day = \"x\" and (hour) in (1, 2), at most {NESTING} brackets deep"
        );
        Fault::new(ErrorCode::InvalidRequest, message).into()
    })
}
