//! Procedures, functions, triggers and blocks. Every branch is taken, and every loop runs once.

use std::rc::Rc;

use gazetteer_model::say;
use sqlparser::tokenizer::Token;

use crate::Dialect;
use crate::dialect::same;
use crate::relation::{Field, Relation, Value};
use crate::resolve::Scope;
use crate::script::{Cursor, Result, parse};
use crate::session::{Routine, Session};

const STATEMENTS: &str = "begin declare insert update delete merge replace select with call set return execute";
const NOT_SQL: &str = "c internal javascript js python java scala plpython3u plperl plv8";

impl Session<'_> {
    fn open_block(&mut self) {
        self.routine.get_or_insert(Routine { name: None, depth: 0 }).depth += 1;
    }

    /// Takes the words of control flow that come before a statement.
    pub fn enter_blocks(&mut self, rest: &mut Cursor) -> Result<()> {
        let ends_head = |next: Cursor| next.at("then loop do");
        loop {
            let is_label = rest.after(1).at_token(&Token::Colon) && rest.after(2).at("begin loop while repeat");
            match () {
                () if rest.after(1).at("begin") && rest.take("declare") => {}
                () if is_label => *rest = rest.after(2),
                () if rest.at_token(&Token::ShiftLeft) => *rest = rest.after(3),
                () if rest.at("begin")
                    && (rest.0.len() == 1
                        || rest
                            .after(1)
                            .at("transaction work tran isolation read immediate deferred exclusive name")) =>
                {
                    *rest = Cursor(&[]);
                }
                () if rest.take("begin") => {
                    rest.take("atomic");
                    self.open_block();
                }
                () if rest.take("end") => {
                    if let Some(routine) = self.routine.as_mut().filter(|_| !rest.at("if loop while for repeat case")) {
                        routine.depth = routine.depth.saturating_sub(1);
                    }
                    *rest = Cursor(&[]);
                }
                () if rest.take("else loop repeat exception") => {}
                () if rest.take("if elseif elsif when while case") => {
                    let mut cases = 0;
                    rest.until(|next| {
                        cases += i32::from(next.at("case")) - i32::from(next.at("end"));
                        cases == 0 && ends_head(next)
                    });
                    *rest = rest.after(1);
                }
                () if rest.take("for foreach") => {
                    let mut head = rest.until(ends_head);
                    *rest = rest.after(1);
                    self.start_loop(head.until(|next| next.at("in")), head.after(1))?;
                }
                // PL/pgSQL and Snowflake say `DECLARE` once, before all the declarations.
                () if self.is_bare_declaration(*rest) => {
                    self.declare(*rest)?;
                    *rest = Cursor(&[]);
                }
                () => return Ok(()),
            }
            self.line = rest.0.first().map_or(self.line, |next| next.span.start.line);
        }
    }

    fn is_bare_declaration(&self, next: Cursor) -> bool {
        let is_declaring =
            self.routine.as_ref().is_some_and(|routine| routine.depth == 0) && !self.variables.is_empty();
        let is_statement = next.at(STATEMENTS) || next.at("create drop alter truncate") || next.is_empty();
        is_declaring && !is_statement && matches!(self.dialect, Dialect::Postgres | Dialect::Snowflake)
    }

    fn start_loop(&mut self, variables: Cursor, mut source: Cursor) -> Result<()> {
        let cursor = { source }.identifier().ok().and_then(|name| self.variable(&name.value));
        let relation = match cursor {
            _ if source.at_query() => self.query_in(source)?,
            Some(cursor) => Relation { fields: cursor.members.clone(), ..Relation::default() },
            None if source.take("execute") => return Err(built_later()),
            None => Relation::default(),
        };
        self.assign_all(variables, &relation)
    }

    pub fn variable(&self, name: &str) -> Option<Rc<Value>> {
        self.variables.iter().rev().find(|known| same(&known.name, name)).map(|known| known.value.clone())
    }

    /// Either branch may have run, so it keeps what it may have held before.
    fn assign(&mut self, name: &str, mut value: Value) {
        if let Some(place) = self.variables.iter().rposition(|known| same(&known.name, name)) {
            value.absorb(&self.variables.remove(place).value);
        }
        self.variables.push(Field { name: name.into(), value: Rc::new(value) });
    }

    /// One variable takes the whole row.
    pub(super) fn assign_all(&mut self, mut names: Cursor, row: &Relation) -> Result<()> {
        names.take("strict");
        let name = |mut item: Cursor| {
            item.take_token(&Token::Colon);
            item.identifier().map(|name| name.value)
        };
        match &names.items().map(name).collect::<Result<Vec<_>>>()?[..] {
            [only] => self.assign(only, Value::record(&row.fields)),
            names => {
                for (place, name) in names.iter().enumerate() {
                    self.assign(
                        name,
                        row.fields.get(place).map(|field| Value::clone(&field.value)).unwrap_or_default(),
                    );
                }
            }
        }
        Ok(())
    }

    fn assign_expression(&mut self, name: &str, expression: Cursor) -> Result<()> {
        let reads = expression.0.iter().any(|lexeme| {
            lexeme.is("select") || self.variable(&lexeme.text()).is_some_and(|value| !value.direct.is_empty())
        });
        let value = match () {
            () if !reads => Value::default(),
            () if expression.at_query() && !expression.at_token(&Token::LParen) => {
                Value::record(&self.query_in(expression)?.fields)
            }
            () => Value::clone(
                &*self.value(&parse(self.dialect, expression.0, |parser| parser.parse_expr())?, &Scope::default())?,
            ),
        };
        self.assign(name, value);
        Ok(())
    }

    /// Whether it is `name := expression`.
    pub(super) fn assignment(&mut self, mut rest: Cursor) -> Result<bool> {
        if rest.take("let") {
            return self.declare(rest).map(|()| true);
        }
        let Some(name) = self.routine.as_ref().and_then(|_| rest.name().ok()) else { return Ok(false) };
        let is_assignment = rest.take_token(&Token::Assignment) || rest.take_token(&Token::Eq);
        if let ([only], true) = (&name[..], is_assignment) {
            self.assign_expression(&only.value, rest)?;
        }
        Ok(is_assignment)
    }

    pub(super) fn set_variables(&mut self, mut rest: Cursor) -> Result<()> {
        let is_setting = self.dialect.is_hive_like() && !rest.take("var variable");
        if let Some(names) = rest.group() {
            let row = if rest.after(1).at_query() { self.query_in(rest.after(1))? } else { Relation::default() };
            let row =
                Relation { fields: row.fields.iter().flat_map(|field| field.value.members_or(field)).collect(), ..row };
            return self.assign_all(names, &row);
        }
        for mut item in rest.items().filter(|_| !is_setting) {
            if let (Ok(name), true) =
                (item.identifier(), item.take_token(&Token::Eq) || item.take_token(&Token::Assignment))
            {
                self.assign_expression(&name.value, item)?;
            }
        }
        Ok(())
    }

    /// Variables, cursors and handlers.
    pub(super) fn declare(&mut self, mut rest: Cursor) -> Result<()> {
        if rest.after(1).at("handler") {
            rest.beyond("begin").into_iter().for_each(|_| self.open_block());
            return Ok(());
        }
        rest.take_phrase("or replace");
        rest.take("variable");
        if matches!(self.dialect, Dialect::Postgres | Dialect::Snowflake) {
            self.routine.get_or_insert(Routine { name: None, depth: 0 });
        }
        let names = rest
            .until(|next| next.at("default for is") || next.at_token(&Token::Assignment) || next.at_token(&Token::Eq));
        for name in Vec::from_iter(names.items().filter_map(|mut item| item.identifier().ok())) {
            if !rest.is_empty() || self.variable(&name.value).is_none() {
                self.assign_expression(&name.value, rest.after(1))?;
            }
        }
        Ok(())
    }

    pub(super) fn fetch(&mut self, mut rest: Cursor) -> Result<()> {
        let cursor = rest.until(|next| next.at("into")).0.last().and_then(|name| self.variable(&name.text()));
        self.assign_all(
            rest.after(1),
            &Relation {
                fields: cursor.map(|cursor| cursor.members.clone()).unwrap_or_default(),
                ..Relation::default()
            },
        )
    }

    /// Runs a text that is written out whole.
    pub(super) fn execute(&mut self, mut rest: Cursor) -> Result<()> {
        _ = rest.take("immediate") || (rest.take("language") && rest.take("plpgsql"));
        let mut body = if rest.after(1).at("from") { rest.after(2) } else { rest };
        match (body.0.first().map(|first| first.span.start.line), body.string()) {
            (Some(line), Some(text)) if body.is_empty() || body.at("using into language") => self.run_body(text, line),
            _ => return Err(built_later()),
        }
        Ok(())
    }

    fn run_body(&mut self, text: &str, line: u64) {
        let outer = self.routine.take();
        self.routine = Some(Routine { name: outer.as_ref().and_then(|outer| outer.name.clone()), depth: 0 });
        self.run_text(text, line);
        self.routine = outer;
    }

    pub(super) fn create_routine(&mut self, mut rest: Cursor, text: &str) -> Result<()> {
        let (is_trigger, is_function) = (rest.at("trigger"), rest.at("function"));
        rest = rest.after(1);
        rest.take_phrase("if not exists");
        let name = rest.name()?;
        self.routine = Some(Routine { name: name.last().map(|name| name.value.clone()), depth: 0 });
        for mut parameter in rest.group().into_iter().flat_map(Cursor::items) {
            parameter.take("in out inout variadic");
            parameter.identifier().into_iter().for_each(|name| self.assign(&name.value, Value::default()));
        }
        let row = match rest.beyond("on").filter(|_| is_trigger) {
            Some(mut table) => self.relation_of(&self.find(&table.name()?)).fields.clone(),
            None => Vec::new(),
        };
        ["new", "old"].into_iter().for_each(|name| self.assign(name, Value::record(&row)));
        match rest.beyond("language") {
            Some(language) if language.at(NOT_SQL) && is_function => return Ok(()),
            Some(language) if language.at(NOT_SQL) => {
                return Err(say!("its body is in {}, and only SQL is read", language.0[0].text()));
            }
            _ => {}
        }
        if is_trigger {
            rest = rest.beyond("row statement").or(rest.beyond("on")).unwrap_or(rest);
        }
        let starts_body = |next: Cursor| {
            next.at(STATEMENTS)
                && !next.after(1).at("as")
                && !(next.at("set with") && !next.at_query() && self.dialect != Dialect::MySql)
        };
        rest.until(|next| {
            starts_body(next)
                || next.after(1).at_token(&Token::Colon)
                || (next.at("as") && next.after(1).string().is_some())
        });
        if rest.take("as") {
            let line = rest.0[0].span.start.line;
            rest.string().into_iter().for_each(|body| self.run_body(body, line));
            return Ok(());
        }
        // PostgreSQL's triggers only call a function.
        if is_trigger && rest.at("execute") {
            return Ok(());
        }
        self.enter_blocks(&mut rest)?;
        self.statement(rest, text)
    }
}

fn built_later() -> String {
    say!("its SQL is put together when it runs, so it cannot be traced").into()
}
