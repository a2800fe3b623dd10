//! Cuts text into tokens by a dialect's own rules for quotes and comments, with names in any script.

use std::any::TypeId;

use gazetteer_model::say;
use sqlparser::dialect::{Dialect as Grammar, GenericDialect, SparkSqlDialect};
use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Location, Span, Token, Tokenizer};

use super::Lexeme;
use super::prepare::{is_hidden, restore};
use crate::{Dialect, Problem};

/// After this many texts that never end, the rest is not tried.
const RESTARTS: usize = 20;
/// The tokenizer cannot be stopped, and each token takes hundreds of bytes.
const PIECES: usize = 5_000_000;

#[derive(Debug)]
struct Lexis(Dialect, &'static dyn Grammar);

macro_rules! as_its_grammar {
    ($($rule:ident),*) => { $(fn $rule(&self) -> bool { self.1.$rule() })* };
}

impl Grammar for Lexis {
    fn dialect(&self) -> TypeId {
        self.1.dialect()
    }

    fn is_identifier_start(&self, character: char) -> bool {
        character.is_alphabetic()
            || character == '_'
            || is_hidden(character)
            || (character == '@' && matches!(self.0, Dialect::MySql | Dialect::BigQuery))
    }

    fn is_identifier_part(&self, character: char) -> bool {
        self.is_identifier_start(character) || character.is_alphanumeric() || character == '$'
    }

    fn is_delimited_identifier_start(&self, character: char) -> bool {
        match self.0 {
            Dialect::Hive | Dialect::Spark | Dialect::MySql | Dialect::BigQuery => character == '`',
            Dialect::Sqlite => "`\"[".contains(character),
            Dialect::Trino => "`\"".contains(character),
            _ => character == '"',
        }
    }

    fn is_custom_operator_part(&self, character: char) -> bool {
        self.1.is_custom_operator_part(character)
    }

    fn supports_string_literal_backslash_escape(&self) -> bool {
        self.0.is_hive_like() || self.1.supports_string_literal_backslash_escape()
    }

    fn supports_numeric_prefix(&self) -> bool {
        self.0.is_hive_like() || self.1.supports_numeric_prefix()
    }

    fn supports_multiline_comment_hints(&self) -> bool {
        self.0 == Dialect::MySql
    }

    as_its_grammar!(
        supports_unicode_string_literal,
        supports_string_escape_constant,
        supports_triple_quoted_string,
        supports_nested_comments,
        supports_numeric_literal_underscores,
        supports_hash_comment,
        supports_pipe_operator,
        supports_dollar_placeholder,
        supports_geometric_types,
        supports_copy_from_stdin_data
    );
}

/// Finds the byte of each location, as they come in order.
struct Offsets<'a> {
    text: &'a str,
    byte: usize,
    at: Location,
}

impl Offsets<'_> {
    fn of(&mut self, wanted: Location) -> usize {
        while let Some(next) = self.text[self.byte..].chars().next().filter(|_| self.at < wanted) {
            self.byte += next.len_utf8();
            self.at = if next == '\n' {
                Location::new(self.at.line + 1, 1)
            } else {
                Location::new(self.at.line, self.at.column + 1)
            };
        }
        self.byte
    }
}

/// No fewer than the tokens: each word, and each other character.
fn pieces(text: &str) -> usize {
    let is_of_a_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    text.as_bytes().chunk_by(|a, b| is_of_a_word(a) && is_of_a_word(b)).count()
}

/// Without blanks and comments. A statement that cannot be cut is reported, and left out.
pub(crate) fn lex(dialect: Dialect, text: &str, first_line: u64, problems: &mut Vec<Problem>) -> Vec<Lexeme> {
    if text.len() > PIECES && pieces(text) > PIECES {
        let message = say!(
            "it has more than {PIECES} words, signs and blanks, and was left out; split it, or dump only the schema"
        );
        problems.push(Problem { line: first_line, message });
        return Vec::new();
    }
    let lexis = match dialect {
        Dialect::Hive | Dialect::Spark => Lexis(dialect, &SparkSqlDialect),
        Dialect::Trino => Lexis(dialect, &GenericDialect),
        _ => Lexis(dialect, dialect.grammars()[0]),
    };
    let (mut lexemes, mut start) = (Vec::<Lexeme>::new(), 0);
    for _ in 0..RESTARTS {
        let (rest, lines_before) = (&text[start..], first_line - 1 + text[..start].matches('\n').count() as u64);
        let (mut tokens, mut offsets) = (Vec::new(), Offsets { text: rest, byte: 0, at: Location::new(1, 1) });
        let ended = Tokenizer::new(&lexis, rest).tokenize_with_location_into_buf(&mut tokens);
        let moved = |at: Location| Location::new(at.line + lines_before, at.column);
        for found in tokens.into_iter().filter(|found| !matches!(found.token, Token::Whitespace(_))) {
            let bytes = start + offsets.of(found.span.start)..start + offsets.of(found.span.end);
            push(
                dialect,
                &mut lexemes,
                Lexeme { token: found.token, span: Span::new(moved(found.span.start), moved(found.span.end)), bytes },
            );
        }
        let Err(error) = ended else { break };
        let broken = lexemes.iter().rposition(|lexeme| lexeme.token == Token::SemiColon).map_or(0, |end| end + 1);
        let resume = lexemes.last().map_or(start, |last| last.bytes.end.max(start));
        lexemes.truncate(broken);
        problems.push(Problem {
            line: moved(error.location).line,
            message: say!("{}; the statement was left out", error.message),
        });
        let Some(length) = text[resume..].get(1..).and_then(|rest| rest.find(";\n")) else { break };
        start = resume + length + 3;
    }
    lexemes
}

fn push(dialect: Dialect, lexemes: &mut Vec<Lexeme>, mut lexeme: Lexeme) {
    match &mut lexeme.token {
        Token::Word(word) if !word.value.is_ascii() => word.value = restore(&word.value),
        Token::SingleQuotedString(text) | Token::DoubleQuotedString(text) if !text.is_ascii() => *text = restore(text),
        _ => {}
    }
    if dialect != Dialect::BigQuery {
        return lexemes.push(lexeme);
    }
    match (&lexeme.token, &mut lexemes[..]) {
        // One pair of backticks may hold a whole path.
        (Token::Word(path), _) if path.quote_style.is_some() => {
            let parts = path.value.split('.').flat_map(|part| [Token::Period, Token::make_word(part, Some('`'))]);
            lexemes.extend(parts.skip(1).map(|token| Lexeme { token, ..lexeme.clone() }));
        }
        // A project's name may hold hyphens, and digits after one take the following dot with them.
        (Token::Word(_) | Token::Number(..), [.., before, project, hyphen])
            if hyphen.token == Token::Minus
                && project.bytes.end + 1 == lexeme.bytes.start
                && comes_before_table(before) =>
        {
            let part = lexeme.token.to_string();
            project.token = Token::make_word(&format!("{}-{}", project.text(), part.trim_end_matches('.')), Some('`'));
            project.bytes.end = lexeme.bytes.end;
            lexemes.pop();
            lexemes.extend(part.ends_with('.').then_some(Lexeme { token: Token::Period, ..lexeme }));
        }
        _ => lexemes.push(lexeme),
    }
}

fn comes_before_table(lexeme: &Lexeme) -> bool {
    use Keyword::*;
    matches!(&lexeme.token, Token::Word(word) if matches!(word.keyword, FROM | JOIN | INTO | TABLE | VIEW | UPDATE | MERGE | USING | EXISTS | INSERT | CLONE | LIKE | COPY | DELETE))
}
