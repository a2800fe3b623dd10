//! The state that a script builds up as it runs.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use gazetteer_model::say;
use sqlparser::ast::Ident;
use sqlparser::tokenizer::Token;

use crate::dialect::same;
use crate::relation::{Field, Relation, Rows};
use crate::script::{Cursor, Result, lex, prepare};
use crate::{Dialect, Effect, Names, Outcome, Problem, Settings, Statement, Table, TableName, Tables};

const PROBLEMS: usize = 1_000;
/// Columns handled in one statement, counted each time. Recursive CTEs and stars multiply them.
const WORK: usize = 5_000_000;
/// Bodies within bodies.
const BODIES: usize = 8;

/// What a table's name was found to mean.
#[derive(Clone)]
pub(crate) enum Found {
    Temporary(TableName),
    Known(Arc<Table>),
    Unknown(TableName),
}

impl Found {
    pub fn name(&self) -> &TableName {
        match self {
            Self::Temporary(name) | Self::Unknown(name) => name,
            Self::Known(table) => &table.name,
        }
    }
}

pub(crate) struct Routine {
    pub name: Option<String>,
    /// The blocks that are open.
    pub depth: usize,
}

pub(crate) struct Session<'a> {
    settings: &'a Settings,
    pub dialect: Dialect,
    pub tables: &'a mut Tables,
    /// The namespaces to look in. New tables go in the first.
    pub path: Vec<Vec<String>>,
    pub temporary: Vec<(Table, Rc<Relation>)>,
    /// Variables, parameters, cursors and the records of loops. The latest of a name counts.
    pub variables: Vec<Field>,
    pub routine: Option<Routine>,
    /// What the subqueries of the expressions in hand have read.
    pub subquery_rows: Rows,
    /// Where the statement in hand starts.
    pub line: u64,
    /// That of the first name in the expression in hand.
    pub expression_line: Option<u64>,
    /// Set while a name that cannot be placed would cost no direct edge.
    pub in_condition: bool,
    pub effects: Vec<Effect>,
    /// Noted by look-ups, which change nothing else.
    pub names: RefCell<Names>,
    work: usize,
    bodies: usize,
    outcome: Outcome,
}

impl<'a> Session<'a> {
    pub fn new(settings: &'a Settings, tables: &'a mut Tables) -> Self {
        let is_folded = settings.dialect == Dialect::Snowflake;
        let namespace =
            settings.namespace.iter().map(|part| if is_folded { part.to_uppercase() } else { part.clone() });
        Self {
            settings,
            dialect: settings.dialect,
            tables,
            path: vec![namespace.collect()],
            temporary: Vec::new(),
            variables: Vec::new(),
            routine: None,
            subquery_rows: Rows::default(),
            line: 1,
            expression_line: None,
            in_condition: false,
            effects: Vec::new(),
            names: RefCell::default(),
            work: 0,
            bodies: 0,
            outcome: Outcome::default(),
        }
    }

    pub fn run(mut self, script: &str) -> Outcome {
        self.run_text(&prepare(script, self.settings), 1);
        self.outcome.problems.sort();
        self.outcome.problems.dedup();
        Outcome { names: self.names.into_inner(), ..self.outcome }
    }

    /// A script, or the quoted body of a routine.
    pub fn run_text(&mut self, text: &str, first_line: u64) {
        // The script itself is the first.
        if self.bodies > BODIES {
            return self.note(first_line, say!("bodies are nested more than {BODIES} deep, and this one was left out"));
        }
        self.bodies += 1;
        let lexemes = lex(self.dialect, text, first_line, &mut self.outcome.problems);
        for whole in lexemes.split(|lexeme| lexeme.token == Token::SemiColon).filter(|whole| !whole.is_empty()) {
            (self.line, self.work, self.in_condition) = (whole[0].span.start.line, 0, false);
            self.subquery_rows = Rows::default();
            let mut statement = Cursor(whole);
            let done = self.enter_blocks(&mut statement).and_then(|()| self.statement(statement, text));
            let (effects, routine) =
                (std::mem::take(&mut self.effects), self.routine.as_ref().and_then(|routine| routine.name.clone()));
            match done {
                Ok(()) if effects.is_empty() => {}
                Ok(()) => self.outcome.statements.push(Statement {
                    line: self.line,
                    text: statement.source(text),
                    routine,
                    effects,
                }),
                Err(why) => self.note(self.line, why),
            }
            if self.bodies == 1
                && self.routine.take_if(|routine| routine.depth == 0).is_some_and(|routine| routine.name.is_some())
            {
                self.variables.clear();
            }
        }
        self.bodies -= 1;
    }

    pub fn note(&mut self, line: u64, message: String) {
        let problems = &mut self.outcome.problems;
        let message = match self.routine.as_ref().and_then(|routine| routine.name.as_ref()) {
            _ if problems.len() == PROBLEMS => say!("there are more problems, which are not listed").to_owned(),
            Some(routine) => say!("in {routine}: {message}"),
            None => message,
        };
        let problem = Problem { line, message };
        if problems.len() <= PROBLEMS && !problems.contains(&problem) {
            problems.push(problem);
        }
    }

    pub fn note_absent(&mut self, name: impl std::fmt::Display) {
        if self.outcome.absent.len() < PROBLEMS {
            let message = say!("{name} is not known; check its name, or name the system");
            self.outcome.absent.push(Problem { line: self.line, message });
        }
    }

    pub fn spend(&mut self, columns: usize) -> Result<()> {
        self.work += 1 + columns;
        if self.work > WORK { Err(say!("it handles more than {WORK} columns in all; split it")) } else { Ok(()) }
    }

    pub fn stored(&self, parts: &[Ident]) -> Vec<String> {
        parts.iter().map(|part| self.dialect.stored(part)).collect()
    }

    /// In each namespace of the path.
    fn qualified(&self, parts: &[String]) -> impl Iterator<Item = Vec<String>> {
        self.path
            .iter()
            .map(move |namespace| [&namespace[..(namespace.len() + 1).saturating_sub(parts.len())], parts].concat())
    }

    /// The name that a new table gets: as it is known, if it is.
    pub fn new_name(&self, name: &[Ident]) -> TableName {
        let parts = self.qualified(&self.parts_of(name)).next().unwrap_or_default();
        self.tables.find(self.dialect, &parts).map_or_else(|| parts.into_iter().collect(), |known| known.name.clone())
    }

    fn parts_of(&self, name: &[Ident]) -> Vec<String> {
        let parts = self.stored(name);
        let is_default = |first: &str| match (self.dialect, parts.len()) {
            (Dialect::Hive | Dialect::Spark, 3) => ["spark_catalog", "hive_metastore"].contains(&first),
            (Dialect::Spark, 2) => first == "global_temp",
            (Dialect::Postgres, 2) => first == "pg_temp",
            (Dialect::Sqlite, 2) => same(first, "main"),
            (Dialect::BigQuery, 2) => first == "_SESSION",
            // It cannot name any database but its own.
            (Dialect::Postgres, 3) => true,
            _ => false,
        };
        let skipped = usize::from(
            parts.first().is_some_and(|first| is_default(first)) && (parts.len() == 2 || self.path[0].len() < 2),
        );
        parts[skipped..].to_vec()
    }

    pub fn find(&self, name: &[Ident]) -> Found {
        let parts = self.parts_of(name);
        let candidates = Vec::from_iter(self.qualified(&parts));
        let is_meant = |table: &&Table| match &parts[..] {
            [only] => same(only, table.name.last()),
            _ => {
                table.name.0.len() == candidates[0].len()
                    && table.name.0.iter().zip(&candidates[0]).all(|(a, b)| same(a, b))
            }
        };
        if let Some(table) = self.temporary.iter().map(|(table, _)| table).find(is_meant) {
            return Found::Temporary(table.name.clone());
        }
        let known = candidates.iter().find_map(|parts| self.tables.find(self.dialect, parts));
        let found =
            known.map_or_else(|| Found::Unknown(candidates[0].iter().collect()), |table| Found::Known(table.clone()));
        self.names.borrow_mut().used.insert(found.name().clone());
        found
    }

    /// What is known of its columns.
    pub fn table_of(&self, found: &Found) -> Table {
        let temporary = self.temporary.iter().find(|(table, _)| table.name == *found.name());
        match (found, temporary) {
            (Found::Known(table), _) => Table::clone(table),
            (Found::Temporary(_), Some((table, _))) => table.clone(),
            _ => Table { name: found.name().clone(), has_unknown_columns: true, ..Table::default() },
        }
    }
}
