//! Tells statements apart by their first words, and runs each.

mod alter;
mod columns;
mod create;
mod rename;
mod routines;

use gazetteer_model::say;
use sqlparser::ast::Ident;
use sqlparser::parser::Parser;
use sqlparser::tokenizer::Token;

use crate::relation::Relation;
use crate::resolve::Scope;
use crate::script::{Cursor, Lexeme, Result, parse, separate_inserts};
use crate::session::{Found, Session};
use crate::{Dialect, Effect, Table};

/// They move no data between tables, and define none.
const IDLE: &str = "grant revoke show describe desc explain analyze analyse vacuum optimize msck repair refresh invalidate compute \
    commit rollback abort start savepoint release lock unlock add list reset unset uncache clear load copy export unload put get \
    remove dfs pragma attach detach install checkpoint reindex cluster flush call return raise close leave iterate signal \
    resignal exit continue break null assert perform notify listen discard deallocate until admin kill";

impl Session<'_> {
    pub fn statement(&mut self, mut rest: Cursor, text: &str) -> Result<()> {
        let Some(first) = rest.0.first() else { return Ok(()) };
        self.line = first.span.start.line;
        match () {
            () if self.assignment(rest)? => Ok(()),
            () if rest.at("replace") && rest.after(1).at("table") => self.create(rest.after(1), text),
            () if rest.at("select with from insert replace update delete merge values table")
                || rest.at_token(&Token::LParen) =>
            {
                self.data(rest)
            }
            () if rest.take("create") => self.create(rest, text),
            () if rest.take("cache") => self.cache(rest, text),
            () if rest.take("alter") => self.alter(rest, text),
            () if rest.take_phrase("rename table") => self.rename_tables(rest),
            () if rest.take("drop") => self.drop(rest),
            () if rest.take("comment") => self.comment(rest),
            () if rest.take("truncate") => self.truncate(rest),
            () if rest.take("use") => self.use_namespace(rest),
            () if rest.take("set") => self.set(rest),
            () if rest.take("declare") => self.declare(rest),
            () if rest.take("fetch") => self.fetch(rest),
            () if rest.take("open") => self.declare(rest),
            // PostgreSQL's prepared statement is traced where it is written out.
            () if self.dialect == Dialect::Postgres && rest.at("prepare") => {
                self.statement(rest.beyond("as").unwrap_or(Cursor(&[])), text)
            }
            () if self.dialect == Dialect::Postgres && rest.at("execute") && self.routine.is_none() => Ok(()),
            () if rest.take("execute do prepare") => self.execute(rest),
            // StarRocks's way to run an insert in the background.
            () if rest.take_phrase("submit task") => self.statement(rest.beyond("as").unwrap_or(rest), text),
            () if rest.at(IDLE) || rest.at_token(&Token::ExclamationMark) => Ok(()),
            () => Err(say!("a statement that starts with {} is not one that we know", first.text())),
        }
    }

    pub fn query_in(&mut self, query: Cursor) -> Result<Relation> {
        let rearranged = separate_inserts(query).and_then(|mut statements| statements.pop());
        let tree = parse(self.dialect, rearranged.as_deref().unwrap_or(query.0), |parser| parser.parse_query())?;
        self.query(&tree, &Scope::default())
    }

    /// A query, or a statement that changes rows.
    fn data(&mut self, statement: Cursor) -> Result<()> {
        if let Some(statements) = separate_inserts(statement) {
            return statements.iter().try_for_each(|one| self.data(Cursor(one)));
        }
        let mut rest = statement;
        let with = rest.until(|next| next.at("select insert replace update delete merge"));
        let is_query = rest.at("select") || rest.is_empty();
        let mut file = rest;
        if file.take_phrase("insert overwrite") && (file.take_phrase("local directory") || file.take("directory")) {
            file.until(Cursor::at_query);
            return self.data(Cursor(&[with.0, file.0].concat()));
        }
        // A dump's rows are many, and come from no table.
        if rest.at("insert replace") && self.routine.is_none() && self.variables.is_empty() && is_only_values(rest) {
            return Ok(());
        }
        let mut into = if is_query { rest } else { rest.beyond("returning").unwrap_or(Cursor(&[])) };
        into.until(|next| next.at("into"));
        if !into.is_empty() {
            return self.select_into(&statement.0[..statement.0.len() - into.0.len()], into.after(1), is_query);
        }
        if !is_query {
            let tree = parse(self.dialect, statement.0, |parser: &mut Parser| parser.parse_statement())?;
            return self.change_rows(&tree, &Scope::default()).map(drop);
        }
        let relation = self.query_in(statement)?;
        self.read(&relation);
        Ok(())
    }

    fn read(&mut self, relation: &Relation) {
        let flow = relation.flow(None);
        self.effects.extend((!flow.inputs.is_empty() && self.routine.is_none()).then_some(Effect::Read(flow)));
    }

    fn select_into(&mut self, before: &[Lexeme], mut rest: Cursor, is_query: bool) -> Result<()> {
        let targets = rest.until(|next| next.at("from where group having order limit union for"));
        let statement = [before, rest.0].concat();
        let relation = match is_query {
            true => self.query_in(Cursor(&statement))?,
            false => self
                .change_rows(&parse(self.dialect, &statement, |parser| parser.parse_statement())?, &Scope::default())?,
        };
        let mut target = targets;
        match () {
            () if target.at("outfile dumpfile") => self.read(&relation),
            () if self.routine.is_some() || self.dialect != Dialect::Postgres => self.assign_all(targets, &relation)?,
            () => {
                target.take("local global");
                let is_temporary = target.take("temp temporary");
                target.take("unlogged");
                target.take("table");
                let table = Table { name: self.new_name(&target.name()?), ..Table::default() };
                self.define_from(table, &relation, is_temporary, false);
            }
        }
        Ok(())
    }

    fn truncate(&mut self, mut rest: Cursor) -> Result<()> {
        rest.take("table");
        if let Found::Temporary(name) = self.find(&rest.name()?) {
            self.empty_temporary(&name);
        }
        Ok(())
    }

    fn use_namespace(&mut self, mut rest: Cursor) -> Result<()> {
        let has_kind = rest.0.len() > 1 && rest.0[1].token != Token::Period;
        if has_kind && rest.at("warehouse role secondary") {
            return Ok(());
        }
        let is_schema = has_kind && rest.take("schema namespace");
        let is_catalog = (has_kind && rest.take("catalog")) || (self.dialect == Dialect::Snowflake && !is_schema);
        _ = has_kind && rest.take("database");
        let (mut parts, now) = (self.stored(&rest.name()?), &self.path[0]);
        match (parts.len(), is_catalog) {
            (1, true) => parts.push(if self.dialect == Dialect::Snowflake { "PUBLIC" } else { "default" }.to_owned()),
            (1, false) => drop(parts.splice(..0, now.split_last().map_or(&[][..], |(_, catalog)| catalog).to_vec())),
            _ => {}
        }
        self.path = vec![parts];
        Ok(())
    }

    fn set(&mut self, mut rest: Cursor) -> Result<()> {
        rest.take("session local");
        if self.dialect != Dialect::Postgres || !rest.take("search_path schema") {
            return self.set_variables(rest);
        }
        _ = rest.take("to") || rest.take_token(&Token::Eq);
        let catalog = self.path[0].split_last().map_or(&[][..], |(_, catalog)| catalog).to_vec();
        let schemas: Vec<Ident> = rest.items().map(|mut item| item.identifier()).collect::<Result<_>>()?;
        let schemas = self
            .stored(&schemas)
            .into_iter()
            .filter(|schema| !["$user", "pg_catalog", "default", ""].contains(&schema.as_str()));
        let path = Vec::from_iter(schemas.map(|schema| [&catalog[..], &[schema]].concat()));
        if !path.is_empty() {
            self.path = path;
        }
        Ok(())
    }
}

fn is_only_values(insert: Cursor) -> bool {
    insert.beyond("values value").is_some() && !insert.0.iter().any(|lexeme| lexeme.is("select update"))
}
