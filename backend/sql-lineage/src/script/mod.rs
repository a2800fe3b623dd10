//! From the text of a script to the tokens of its statements, and from those to the parser's trees.

mod cursor;
mod lex;
mod prepare;
mod repair;
mod rewrite;

use gazetteer_model::say;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::{Token, TokenWithSpan};

pub(crate) use self::cursor::{Cursor, Lexeme};
pub(crate) use self::lex::lex;
pub(crate) use self::prepare::{is_unbound, prepare, restore};
pub(crate) use self::repair::{repaired, separate_inserts};
use crate::Dialect;

const TOKENS: usize = 200_000;
const REWRITTEN_TOKENS: usize = 10_000;
const NESTING: usize = 200;

/// Why a statement was not understood, for its author.
pub(crate) type Result<T> = std::result::Result<T, String>;

/// `read` must take all the tokens.
pub(crate) fn parse<T>(
    dialect: Dialect,
    lexemes: &[Lexeme],
    read: impl Fn(&mut Parser) -> std::result::Result<T, ParserError>,
) -> Result<T> {
    if lexemes.len() > TOKENS {
        return Err(say!("the statement has {} tokens; keep it to {TOKENS} or less", lexemes.len()));
    }
    let lexemes = repaired(dialect, lexemes);
    by_any_grammar(dialect, &lexemes, &read).or_else(|why| {
        // Rules are tried at every token, and some look far ahead.
        let common = (lexemes.len() <= REWRITTEN_TOKENS).then(|| rewrite::rewritten(dialect, &lexemes)).flatten();
        common.and_then(|lexemes| by_any_grammar(dialect, &lexemes, &read).ok()).ok_or(why)
    })
}

fn by_any_grammar<T>(
    dialect: Dialect,
    lexemes: &[Lexeme],
    read: impl Fn(&mut Parser) -> std::result::Result<T, ParserError>,
) -> Result<T> {
    let mut furthest = (0, String::new());
    // MySQL's grammar would take a lambda of StarRocks for a step into JSON.
    let is_lambda = |pair: &[Lexeme]| pair[0].token == Token::Arrow && pair[1].string().is_none();
    for grammar in &dialect.grammars()[usize::from(dialect == Dialect::MySql && lexemes.windows(2).any(is_lambda))..] {
        let tokens = lexemes.iter().map(|lexeme| TokenWithSpan::new(lexeme.token.clone(), lexeme.span)).collect();
        let mut parser = Parser::new(*grammar).with_recursion_limit(NESTING).with_tokens_with_locations(tokens);
        let whole = read(&mut parser).and_then(|tree| match parser.peek_token() {
            end if end.token == Token::EOF => Ok(tree),
            more => parser.expected("the end of the statement", more),
        });
        match whole {
            Ok(tree) => return Ok(tree),
            Err(ParserError::RecursionLimitExceeded) => {
                return Err(say!("it is nested more than {NESTING} deep; split it"));
            }
            Err(ParserError::ParserError(why) | ParserError::TokenizerError(why))
                if furthest.1.is_empty() || parser.index() > furthest.0 =>
            {
                furthest = (parser.index(), why);
            }
            Err(_) => {}
        }
    }
    let why = String::from_iter(furthest.1.chars().take(300));
    Err(say!("it is not {dialect} SQL that we can read ({why}); check the dialect"))
}
