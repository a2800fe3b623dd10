//! The grammar.

mod tokens;

use gazetteer_model::{ErrorCode, Fault, excerpt, nearest, say};
use serde_json::Value;
use winnow::combinator::{alt, delimited, eof, fail, opt, preceded, repeat, separated, terminated};
use winnow::error::StrContext;
use winnow::{ModalResult, Parser};

use self::tokens::*;
use super::Mistake;
use super::syntax::{Aggregate, Expression, Item, Predicate, Query};
use crate::{Comparison, Test};

const LENGTH: usize = 100_000;
const NESTING: usize = 32;

fn too_deep() -> &'static str {
    say!("at most 32 levels of brackets, of not, and of changes between and and or")
}

pub(super) fn query(text: &str) -> Result<Query<'_>, Mistake> {
    if text.len() > LENGTH {
        return Err(Fault::over_limit(say!("the query's size in bytes"), text.len(), LENGTH).into());
    }
    whole.parse(Input::new(text)).map_err(|error| {
        let (start, rest) = (error.offset(), &text[error.offset()..]);
        let length = rest.find(|next| !is_in_word(next)).unwrap_or(rest.len()).max(rest.ceil_char_boundary(1));
        let found = &rest[..length];
        let expected = error
            .inner()
            .context()
            .find_map(|context| if let StrContext::Label(what) = context { Some(*what) } else { None });
        let suggestion = nearest(found, RESERVED).filter(|near| !near.eq_ignore_ascii_case(found));
        let message = say!(
            "expected {}, but {}{}",
            expected.unwrap_or(say!("something else")),
            if found.is_empty() { say!("the query ends").to_owned() } else { say!("found \"{}\"", excerpt(found)) },
            suggestion.map_or_else(String::new, |near| say!("; did you mean {near}?")),
        );
        let code = if expected == Some(too_deep()) { ErrorCode::LimitExceeded } else { ErrorCode::InvalidRequest };
        Mistake {
            suggestion: suggestion.map(str::to_owned),
            ..Mistake::at(&(start..start + length), Fault::new(code, message))
        }
    })
}

fn whole<'a>(input: &mut Input<'a>) -> ModalResult<Query<'a>> {
    let source =
        preceded((gap, opt(keyword("from"))), expect(say!("the name of a type or a tag"), dotted)).parse_next(input)?;
    let alias = opt(label).parse_next(input)?;
    let condition = |input: &mut Input<'a>| expression(input, 0);
    let conditions = repeat(0.., alt((preceded(keyword("where"), expect(say!("a condition"), condition)), condition)))
        .parse_next(input)?;
    let items = || separated(1.., expect(say!("an attribute, or count(), min(), max() or sum()"), item), comma);
    let grouped = alt((delimited(sign("("), items(), expect(say!(", or )"), sign(")"))), items()));
    let group_by = opt(preceded(by("groupby", "group"), grouped)).parse_next(input)?.unwrap_or_default();
    let select = opt(preceded(keyword("select"), items())).parse_next(input)?.unwrap_or_default();
    let key = expect(say!("an attribute to order by"), alt((delimited(sign("("), item, sign(")")), item)));
    let descending =
        opt(alt((keyword("desc").value(true), keyword("asc").value(false)))).map(Option::unwrap_or_default);
    let order_by = opt(preceded(by("orderby", "order"), (key, descending))).parse_next(input)?;
    let limit = opt(preceded(keyword("limit"), (count, opt(preceded(keyword("offset"), count))))).parse_next(input)?;
    expect(
        say!("the end of the query, or its next part (where, groupby, select, orderby, limit, in this order)"),
        (opt(sign(";")), eof),
    )
    .parse_next(input)?;
    Ok(Query { source, alias, conditions, group_by, select, order_by, limit })
}

fn by<'a>(joined: &'static str, apart: &'static str) -> impl Part<'a, ()> {
    alt((keyword(joined), (keyword(apart), keyword("by")).void()))
}

fn label<'a>(input: &mut Input<'a>) -> ModalResult<&'a str> {
    preceded(keyword("as"), expect(say!("a name"), name)).map(|(text, _)| text).parse_next(input)
}

fn item<'a>(input: &mut Input<'a>) -> ModalResult<Item<'a>> {
    let function = |word, aggregate| terminated(keyword(word).value(aggregate), sign("("));
    let count = (function("count", Aggregate::Count), alt((dotted, opt(sign("*")).map(|_| Vec::new()))));
    let others =
        alt((function("min", Aggregate::Min), function("max", Aggregate::Max), function("sum", Aggregate::Sum)));
    let call = terminated(alt((count, (others, expect(say!("an attribute"), dotted)))), expect(")", sign(")")));
    let plain = terminated(
        dotted,
        expect(say!("no bracket here; the functions are count, min, max and sum"), winnow::combinator::not(sign("("))),
    );
    let what = alt((call.map(|(aggregate, name)| (Some(aggregate), name)), plain.map(|name| (None, name))));
    let (((aggregate, name), place), label) = (what.with_span(), opt(label)).parse_next(input)?;
    Ok(Item { aggregate, name, label, place })
}

/// As in Atlas, `and` and `or` are of one precedence, and bind from left to right.
fn expression<'a>(input: &mut Input<'a>, mut depth: usize) -> ModalResult<Expression<'a>> {
    let mut left = operand(input, depth)?;
    while let Some(is_and) = opt(alt((keyword("and").value(true), keyword("or").value(false)))).parse_next(input)? {
        let mut parts = match (left, is_and) {
            (Expression::All(parts), true) | (Expression::Any(parts), false) => parts,
            (other, _) => {
                depth += usize::from(matches!(other, Expression::All(_) | Expression::Any(_)));
                vec![other]
            }
        };
        parts.push(expect(say!("a condition"), |input: &mut Input<'a>| operand(input, depth)).parse_next(input)?);
        left = if is_and { Expression::All(parts) } else { Expression::Any(parts) };
    }
    Ok(left)
}

fn operand<'a>(input: &mut Input<'a>, depth: usize) -> ModalResult<Expression<'a>> {
    if depth > NESTING {
        return expect(too_deep(), fail).parse_next(input);
    }
    if opt(keyword("not")).parse_next(input)?.is_some() {
        let inner = expect(say!("a condition"), |input: &mut Input<'a>| operand(input, depth + 1)).parse_next(input)?;
        return Ok(Expression::Not(Box::new(inner)));
    }
    if opt(sign("(")).parse_next(input)?.is_some() {
        let inner = expect(say!("a condition"), |input: &mut Input<'a>| expression(input, depth + 1));
        return terminated(inner, expect(say!("and, or, or )"), sign(")"))).parse_next(input);
    }
    said(input)
}

fn said<'a>(input: &mut Input<'a>) -> ModalResult<Expression<'a>> {
    winnow::combinator::not(alt((by("groupby", "group"), by("orderby", "order")))).parse_next(input)?;
    let start = *input;
    let Some(subject) = opt(dotted).parse_next(input)? else {
        return of_entity.with_span().map(|predicate| Expression::Said(Vec::new(), predicate)).parse_next(input);
    };
    if let Some(predicate) = opt(alt((of_value, of_entity)).with_span()).parse_next(input)? {
        return Ok(Expression::Said(subject, predicate));
    }
    // A keyword with a typo reads as an attribute, which is not followed by a comparison.
    if matches!(&subject[..], [(only, _)] if only.len() > 3 && nearest(only, RESERVED).is_some()) {
        *input = start;
        return expect(say!("a keyword, or an attribute and a comparison"), fail).parse_next(input);
    }
    expect(say!("a comparison such as =, like, in or is null"), fail).parse_next(input)
}

fn of_entity<'a>(input: &mut Input<'a>) -> ModalResult<Predicate<'a>> {
    let is =
        (alt((keyword("isa"), keyword("is"))), opt(keyword("not")), expect(say!("the name of a tag, or null"), dotted));
    alt((
        is.map(|((), not, name)| Predicate::Is(not.is_none(), name)),
        preceded(keyword("has"), expect(say!("an attribute"), dotted)).map(Predicate::Has),
        preceded(keyword("hasTerm"), expect(say!("a term in quotes"), name)).map(Predicate::HasTerm),
    ))
    .parse_next(input)
}

fn of_value<'a>(input: &mut Input<'a>) -> ModalResult<Predicate<'a>> {
    let either = |symbol, word| alt((sign(symbol), keyword(word)));
    let some_value = || expect(say!("a value"), value.verify(|value| !value.is_null()));
    let order = alt((
        either("<=", "lte").value(Comparison::AtMost),
        either(">=", "gte").value(Comparison::AtLeast),
        either("<", "lt").value(Comparison::Less),
        either(">", "gt").value(Comparison::Greater),
    ));
    let equality = alt((
        either("!=", "neq").value(false),
        sign("<>").value(false),
        sign("==").value(true),
        either("=", "eq").value(true),
    ));
    let like = preceded(keyword("like"), expect(say!("a pattern in quotes"), name))
        .map(|(pattern, _)| Test::Like(pattern.into()));
    let among = preceded(keyword("in"), expect(say!("a list such as ('a', 'b')"), list)).map(Test::OneOf);
    let tested = |wanted: bool, test: Test| if wanted { Predicate::Passes(test) } else { Predicate::Differs(test) };
    alt((
        (equality, expect(say!("a value"), alt((list, value.map(|value| vec![value]))))).map(|(wanted, values)| {
            match &values[..] {
                [Value::Null] => Predicate::IsNull(wanted),
                _ => tested(wanted, Test::OneOf(values)),
            }
        }),
        (order, some_value()).map(|(comparison, value)| Predicate::Passes(Test::Compare(comparison, value))),
        (opt(keyword("not")), alt((like, among))).map(|(not, test)| tested(not.is_none(), test)),
        delimited(keyword("is"), opt(keyword("not")), keyword("null")).map(|not| Predicate::IsNull(not.is_none())),
    ))
    .parse_next(input)
}
