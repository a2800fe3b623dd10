//! Reads the heads of statements token by token. Their options are too many and too local for the parser's grammars,
//! and few of them bear on lineage.

use std::ops::Range;

use gazetteer_model::say;
use sqlparser::ast::Ident;
use sqlparser::tokenizer::{Span, Token};

use super::Result;

#[derive(Debug, Clone)]
pub(crate) struct Lexeme {
    pub token: Token,
    pub span: Span,
    pub bytes: Range<usize>,
}

impl Lexeme {
    /// Whether it is one of these words without quotes, in any letter case. They have spaces between.
    pub fn is(&self, words: &str) -> bool {
        matches!(&self.token, Token::Word(word) if word.quote_style.is_none() && words.split(' ').any(|one| one.eq_ignore_ascii_case(&word.value)))
    }

    /// A word without its quotes.
    pub fn text(&self) -> String {
        if let Token::Word(word) = &self.token { word.value.clone() } else { self.token.to_string() }
    }

    pub fn string(&self) -> Option<&str> {
        match &self.token {
            Token::SingleQuotedString(text)
            | Token::DoubleQuotedString(text)
            | Token::TripleSingleQuotedString(text)
            | Token::TripleDoubleQuotedString(text)
            | Token::EscapedStringLiteral(text)
            | Token::NationalStringLiteral(text) => Some(text),
            Token::DollarQuotedString(text) => Some(&text.value),
            _ => None,
        }
    }

    /// Another token in its place.
    pub fn with(&self, token: Token) -> Self {
        Self { token, ..self.clone() }
    }
}

/// The tokens that are left.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a>(pub &'a [Lexeme]);

impl<'a> Cursor<'a> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn at(self, words: &str) -> bool {
        self.0.first().is_some_and(|next| next.is(words))
    }

    pub fn at_token(self, token: &Token) -> bool {
        self.0.first().is_some_and(|next| next.token == *token)
    }

    #[must_use]
    pub fn after(self, count: usize) -> Self {
        Self(self.0.get(count..).unwrap_or_default())
    }

    /// Takes one of the words.
    pub fn take(&mut self, words: &str) -> bool {
        self.at(words).then(|| self.0.split_off_first()).is_some()
    }

    pub fn take_token(&mut self, token: &Token) -> bool {
        self.at_token(token).then(|| self.0.split_off_first()).is_some()
    }

    /// Takes all of the words in their order, or none.
    pub fn take_phrase(&mut self, phrase: &str) -> bool {
        let mut ahead = *self;
        phrase.split(' ').all(|word| ahead.take(word)).then(|| *self = ahead).is_some()
    }

    pub fn string(&mut self) -> Option<&'a str> {
        let text = self.0.first()?.string()?;
        *self = self.after(1);
        Some(text)
    }

    pub fn identifier(&mut self) -> Result<Ident> {
        let found = match self.0.first().map(|next| &next.token) {
            Some(Token::Word(word)) => {
                Ident { value: word.value.clone(), quote_style: word.quote_style, span: self.0[0].span }
            }
            Some(Token::SingleQuotedString(text) | Token::DoubleQuotedString(text)) => Ident::with_quote('"', text),
            Some(other) => return Err(say!("a name was expected, and not {other}")),
            None => return Err(say!("a name is missing at its end").into()),
        };
        *self = self.after(1);
        Ok(found)
    }

    pub fn name(&mut self) -> Result<Vec<Ident>> {
        let mut parts = vec![self.identifier()?];
        while self.take_token(&Token::Period) {
            parts.push(self.identifier()?);
        }
        Ok(parts)
    }

    /// The tokens of the next item: one, or a bracket with all in it. Angle brackets count after a type's name.
    fn item_length(self) -> usize {
        let (mut round, mut angle) = (0_i32, 0_i32);
        let is_generic =
            |at: usize| self.0[at].is("array map struct uniontype range") && self.after(at + 1).at_token(&Token::Lt);
        for (at, lexeme) in self.0.iter().enumerate() {
            match lexeme.token {
                Token::LParen | Token::LBracket => round += 1,
                Token::RParen | Token::RBracket => round -= 1,
                Token::Gt if angle > 0 => angle -= 1,
                Token::ShiftRight if angle > 0 => angle -= 2,
                _ if round == 0 && is_generic(at) => angle += 1,
                _ => {}
            }
            if round <= 0 && angle <= 0 {
                return at + 1;
            }
        }
        self.0.len()
    }

    pub fn skip(&mut self) {
        *self = self.after(self.item_length());
    }

    /// What lies in the brackets that come next.
    pub fn group(&mut self) -> Option<Self> {
        let inside = self.at_token(&Token::LParen).then(|| self.0.get(1..self.item_length() - 1))??;
        *self = self.after(inside.len() + 2);
        Some(Self(inside))
    }

    /// Takes all before the first place, outside brackets, at which `stop` holds.
    pub fn until(&mut self, mut stop: impl FnMut(Self) -> bool) -> Self {
        let all = self.0;
        while !self.is_empty() && !stop(*self) {
            self.skip();
        }
        Self(&all[..all.len() - self.0.len()])
    }

    /// What follows the first of these words outside brackets.
    pub fn beyond(mut self, words: &str) -> Option<Self> {
        self.until(|next| next.at(words));
        self.take(words).then_some(self)
    }

    /// Its parts between commas.
    pub fn items(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let item = (!self.is_empty()).then(|| self.until(|next| next.at_token(&Token::Comma)));
            self.take_token(&Token::Comma);
            item
        })
    }

    pub fn at_query(self) -> bool {
        let inner = self.after(self.0.iter().take_while(|next| next.token == Token::LParen).count());
        let mut named = inner.after(2);
        named.group();
        inner.at("select values")
            || (inner.at("with")
                && (inner.after(1).at("recursive") || named.at("as"))
                && !inner.after(1).at_token(&Token::LParen))
    }

    /// As it was written.
    pub fn source(self, text: &str) -> String {
        let bytes = self.0.first().zip(self.0.last()).map(|(first, last)| first.bytes.start..last.bytes.end);
        super::restore(bytes.and_then(|bytes| text.get(bytes)).unwrap_or_default())
    }
}
