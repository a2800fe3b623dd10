//! Rewrites what the parser's grammars lack into something of the same lineage that they have.

use std::borrow::Cow;

use sqlparser::ast::Ident;
use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::Token;

use super::{Cursor, Lexeme};
use crate::Dialect;

/// What may follow a select list.
const CLAUSES: &str = "from lateral where group having window order sort cluster distribute limit union";

/// Each insert of Hive's `FROM source INSERT … INSERT …` as a statement of its own, and likewise `FROM source SELECT …`.
pub(crate) fn separate_inserts(mut rest: Cursor) -> Option<Vec<Vec<Lexeme>>> {
    let with = rest.until(|next| next.at("from select insert update delete merge"));
    let source = rest.at("from").then(|| rest.until(|next| next.at("insert select")))?;
    let mut statements = Vec::new();
    while !rest.is_empty() {
        let (first, mut ahead) = (rest.0, rest.after(1));
        let mut one = Cursor(&first[..1 + ahead.until(|next| next.at("insert")).0.len()]);
        let head = [one.until(|next| next.at("select")).0, one.until(|next| next.at(CLAUSES)).0].concat();
        statements.push([with.0, &head, source.0, one.0].concat());
        rest = ahead;
    }
    (!statements.is_empty()).then_some(statements)
}

/// How many tokens that come next say nothing of lineage.
fn noise(dialect: Dialect, before: Option<&Lexeme>, next: Cursor) -> usize {
    let mut ahead = next;
    let follows = |token: Token| before.is_some_and(|before| before.token == token);
    let is_noise = match dialect {
        _ if !matches!(next.0[0].token, Token::Word(_) | Token::LBracket) => false,
        Dialect::Hive | Dialect::Spark => {
            (follows(Token::RParen) && ahead.take_phrase("if not exists"))
                || ahead.take_phrase("with schema evolution")
                || (ahead.take("tablesample") && ahead.group().is_some())
                || (ahead.take_phrase("replace where") && !ahead.until(Cursor::at_query).is_empty())
        }
        // StarRocks's and Doris's labels and hints.
        Dialect::MySql => {
            (ahead.take_phrase("with label") && ahead.identifier().is_ok())
                || (ahead.after(1).at("partition") && ahead.take("temporary"))
                || (ahead.take("partition") && ahead.group().is_some())
                || (before.is_some_and(|before| before.is("join")) && ahead.at_token(&Token::LBracket) && {
                    ahead.skip();
                    true
                })
        }
        Dialect::Trino => {
            ahead.take("for") && ahead.take("version timestamp") && ahead.take_phrase("as of") && {
                ahead.take("timestamp date");
                ahead.skip();
                true
            }
        }
        _ => false,
    };
    if is_noise { next.0.len() - ahead.0.len() } else { 0 }
}

/// Hive's `TRANSFORM(a, b) USING 'script' AS c, d` becomes `transform_by_script(a, b) AS (c, d)`.
fn script_call<'a>(next: &mut Cursor<'a>) -> Option<Vec<Lexeme>> {
    let (first, mut ahead) = (&next.0[0], *next);
    let inputs = ahead.take("transform").then(|| ahead.group())??;
    let mut call = ahead.until(|next| next.at(CLAUSES) || next.at_token(&Token::RParen));
    call = call.at("using row").then(|| call.beyond("using"))??.after(1);
    let word = |text: &str| first.with(Token::make_word(text, None));
    let outputs = match call.take("as") {
        true => call
            .group()
            .unwrap_or_else(|| call.until(|next| next.at("row recordreader")))
            .items()
            .filter_map(|item| item.0.first().cloned())
            .collect(),
        false => vec![word("key"), word("value")],
    };
    let outputs = outputs.into_iter().flat_map(|output: Lexeme| [first.with(Token::Comma), output]).skip(1);
    let (open, close) = (first.with(Token::LParen), first.with(Token::RParen));
    *next = ahead;
    let start = [word("transform_by_script"), open.clone()].into_iter().chain(inputs.0.iter().cloned());
    Some(start.chain([close.clone(), word("AS"), open]).chain(outputs).chain([close]).collect())
}

/// The grammars take no join after `LATERAL VIEW f(x) t AS a, b`, so it becomes `CROSS JOIN LATERAL f(x) t (a, b)`.
fn lateral_view(next: &mut Cursor) -> Option<Vec<Lexeme>> {
    let (first, mut ahead) = (&next.0[0], *next);
    ahead.take_phrase("lateral view").then(|| ahead.take("outer"))?;
    let call = ahead.0;
    ahead.name().ok().and_then(|_| ahead.group())?;
    let word = |text: &str| first.with(Token::make_word(text, None));
    let mut joined =
        [&["CROSS", "JOIN", "LATERAL"].map(word), &call[..call.len() - ahead.0.len()], &[word("AS")]].concat();
    let quoted = |name: Ident| first.with(Token::make_word(&name.value, Some('`')));
    joined.push(if ahead.at("as") { word("exploded") } else { quoted(ahead.identifier().ok()?) });
    let has_columns = ahead.take("as")
        || ahead
            .0
            .first()
            .is_some_and(|next| matches!(&next.token, Token::Word(word) if word.keyword == Keyword::NoKeyword));
    let mut separator = has_columns.then_some(Token::LParen);
    while let Some(token) = separator {
        joined.extend([first.with(token), quoted(ahead.identifier().ok()?)]);
        separator = ahead.take_token(&Token::Comma).then_some(Token::Comma);
    }
    joined.extend(has_columns.then(|| first.with(Token::RParen)));
    *next = ahead;
    Some(joined)
}

/// MySQL's `UPDATE a, b` becomes `UPDATE a CROSS JOIN b`.
fn updated_tables(next: &mut Cursor) -> Vec<Lexeme> {
    let tables = next.until(|next| next.at("set")).items().filter(|table| !table.is_empty());
    let joined = tables.flat_map(|table| {
        ["CROSS", "JOIN"].map(|word| table.0[0].with(Token::make_word(word, None))).into_iter().chain(table.0.to_vec())
    });
    joined.skip(2).collect()
}

pub(crate) fn repaired(dialect: Dialect, lexemes: &[Lexeme]) -> Cow<'_, [Lexeme]> {
    if !matches!(dialect, Dialect::Hive | Dialect::Spark | Dialect::MySql | Dialect::Trino) {
        return lexemes.into();
    }
    let (mut rest, mut kept) = (Cursor(lexemes), Vec::<Lexeme>::with_capacity(lexemes.len()));
    if dialect == Dialect::MySql && rest.at("update") {
        kept = updated_tables(&mut rest);
    }
    while let Some(next) = rest.0.first() {
        let after_select = kept.last().is_some_and(|last| last.is("select"));
        if let Some(call) = after_select.then(|| script_call(&mut rest)).flatten().or_else(|| lateral_view(&mut rest)) {
            kept.extend(call);
            continue;
        }
        let skipped = noise(dialect, kept.last(), rest);
        kept.extend((skipped == 0).then(|| next.clone()));
        rest = rest.after(skipped.max(1));
    }
    kept.into()
}
