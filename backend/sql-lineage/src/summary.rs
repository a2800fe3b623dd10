//! What is left when scripts have run: tables, and the loads that fill them, all under their last names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::{Column, ColumnName, Dialect, Effect, Flow, Problem, Run, Statement, Table, TableName, Tables, Write};

/// All that one script writes to one table, or one query that only reads.
#[derive(Debug)]
pub struct Load {
    pub script: usize,
    pub target: Option<TableName>,
    pub routine: Option<String>,
    /// Each with its line, in order.
    pub statements: BTreeSet<(u64, String)>,
    pub flow: Flow,
}

#[derive(Default)]
pub struct Summary {
    /// It has every table and column that a load names. Those that nothing defined have unknown columns.
    pub tables: Tables,
    pub loads: Vec<Load>,
    /// Each with the scripts that create it.
    pub created: BTreeMap<TableName, BTreeSet<usize>>,
    /// Each with the scripts that change its definition without creating it.
    pub altered: BTreeMap<TableName, BTreeSet<usize>>,
    /// Names that were dropped or renamed, whether or not a table has them again.
    pub given_up: BTreeSet<TableName>,
    /// The first name of each, by its last.
    pub renamed: BTreeMap<TableName, TableName>,
    pub renamed_columns: BTreeMap<ColumnName, Arc<str>>,
    /// Each with its script.
    pub problems: Vec<(usize, Problem)>,
    pub absent: Vec<(usize, Problem)>,
}

impl Load {
    pub fn line(&self) -> u64 {
        self.statements.first().map_or(1, |(line, _)| *line)
    }

    pub fn code(&self) -> String {
        Vec::from_iter(self.statements.iter().map(|(_, text)| text.as_str())).join(";\n\n")
    }
}

impl Summary {
    pub fn of(run: Run, dialect: Dialect) -> Self {
        let mut summary = Self { tables: run.tables, ..Self::default() };
        let mut definitions = BTreeMap::new();
        for (script, outcome) in run.outcomes {
            for statement in &outcome.statements {
                statement.effects.iter().for_each(|effect| summary.take(script, statement, effect, &mut definitions));
            }
            summary.absent.extend(outcome.absent.into_iter().map(|problem| (script, problem)));
            summary.problems.extend(outcome.problems.into_iter().map(|problem| (script, problem)));
        }
        summary.problems.sort();
        summary.settle_names(dialect);
        for (name, scripts) in &mut summary.altered {
            scripts.retain(|script| summary.created.get(name).is_none_or(|makers| !makers.contains(script)));
        }
        summary
    }

    fn take(&mut self, script: usize, statement: &Statement, effect: &Effect, views: &mut BTreeMap<TableName, String>) {
        let load = |target: Option<&TableName>, flow: &Flow| Load {
            script,
            target: target.cloned(),
            routine: statement.routine.clone(),
            statements: [(statement.line, statement.text.clone())].into(),
            flow: flow.clone(),
        };
        match effect {
            Effect::Create(name) => _ = self.created.entry(name.clone()).or_default().insert(script),
            Effect::Define(table) => {
                self.altered.entry(table.name.clone()).or_default().insert(script);
                let Some(query) = &table.definition else { return };
                if views.insert(table.name.clone(), query.clone()).is_some_and(|old| old != *query) {
                    self.loads.retain(|load| load.target.as_ref() != Some(&table.name));
                }
            }
            Effect::Write(Write { target, flow }) => self.add(load(Some(target), flow)),
            Effect::Read(flow) => self.loads.push(load(None, flow)),
            Effect::Rename { from, to } => {
                self.rename(from, to);
                self.altered.entry(to.clone()).or_default().insert(script);
            }
            Effect::RenameColumn { from, to } => self.rename_column(from, to),
            Effect::Drop(name) => self.drop(script, name),
        }
    }

    fn add(&mut self, load: Load) {
        let mut own = self.loads.iter_mut().rev().take_while(|other| other.script == load.script);
        match own.find(|other| other.target == load.target) {
            Some(earlier) => {
                earlier.flow.absorb(&load.flow);
                earlier.statements.extend(load.statements);
                earlier.routine.take_if(|routine| load.routine.as_ref() != Some(routine));
            }
            None => self.loads.push(load),
        }
    }

    fn rename(&mut self, from: &TableName, to: &TableName) {
        for load in &mut self.loads {
            load.target.iter_mut().filter(|target| *target == from).for_each(|target| target.clone_from(to));
            if load.flow.inputs.contains(from) || load.target.as_ref() == Some(to) {
                load.flow.rename_input(from, to);
            }
        }
        let first = self.renamed.remove(from).unwrap_or_else(|| from.clone());
        self.renamed.insert(to.clone(), first);
        let columns = Vec::from_iter(self.renamed_columns.extract_if(.., |column, _| column.table == *from));
        self.renamed_columns.extend(columns.into_iter().map(|(column, first)| (to.column(&column.column), first)));
        // The script that renames it does not thereby say all of its columns.
        match self.created.remove(from) {
            Some(makers) => self.created.entry(to.clone()).or_default().extend(makers),
            None => drop(self.created.remove(to)),
        }
        let alterers = self.altered.remove(from).unwrap_or_default();
        self.altered.entry(to.clone()).or_default().extend(alterers);
        self.given_up.insert(from.clone());
    }

    fn rename_column(&mut self, from: &ColumnName, to: &str) {
        let new = from.table.column(to);
        for load in &mut self.loads {
            let is_target = load.target.as_ref() == Some(&from.table);
            if is_target || load.flow.inputs.contains(&from.table) {
                load.flow.map_sources(|source| [if source == from { new.clone() } else { source.clone() }]);
            }
            let own = load.flow.columns.iter_mut().filter(|column| is_target && *column.column == *from.column);
            own.for_each(|column| to.clone_into(&mut column.column));
        }
        let first = self.renamed_columns.remove(from).unwrap_or_else(|| from.column.clone());
        self.renamed_columns.insert(new, first);
    }

    /// A table that one script makes, fills and drops is traced through, as a temporary one is.
    fn drop(&mut self, script: usize, name: &TableName) {
        self.given_up.insert(name.clone());
        self.renamed.remove(name);
        let is_its_own = self.created.get(name).is_some_and(|makers| makers.contains(&script));
        let fills_it = |load: &Load| is_its_own && load.script == script && load.target.as_ref() == Some(name);
        let Some(place) = self.loads.iter().rposition(fills_it) else { return };
        let filling = self.loads.remove(place);
        for load in self.loads.iter_mut().filter(|load| load.script == script && load.flow.inputs.contains(name)) {
            load.flow.trace_through(name, &filling.flow);
            load.statements.extend(filling.statements.iter().cloned());
        }
    }

    /// Spells each name as its table does, and leaves out what is gone.
    fn settle_names(&mut self, dialect: Dialect) {
        let mut loads = std::mem::take(&mut self.loads);
        for Load { target, flow, .. } in &loads {
            target.iter().chain(&flow.inputs).for_each(|table| self.learn(dialect, table, None));
            flow.sources().for_each(|source| self.learn(dialect, &source.table, Some(&source.column)));
            if let Some(target) = target {
                flow.columns.iter().for_each(|column| self.learn(dialect, target, Some(&column.column)));
            }
        }
        let table = |name: &TableName| Some(self.tables.find(dialect, &name.0)?.name.clone());
        let column = |name: &ColumnName| {
            let table = self.tables.find(dialect, &name.table.0)?;
            Some(table.name.column(&table.columns[table.place_of(&name.column)?].name))
        };
        loads.retain_mut(|Load { target, flow, .. }| {
            flow.inputs = flow.inputs.iter().filter_map(table).collect();
            flow.map_sources(column);
            let Some(name) = target else { return !flow.inputs.is_empty() };
            flow.columns.retain_mut(|own| {
                column(&name.column(&own.column)).map(|to| own.column = to.column.to_string()).is_some()
            });
            table(name).map(|settled| *name = settled).is_some() && !flow.inputs.is_empty()
        });
        // Renames and spellings may have given one script two loads of one table.
        for load in loads {
            if load.target.is_some() { self.add(load) } else { self.loads.push(load) }
        }
        for (name, makers) in std::mem::take(&mut self.created) {
            if let Some(table) = self.tables.find(dialect, &name.0) {
                self.created.entry(table.name.clone()).or_default().extend(makers);
            }
        }
    }

    fn learn(&mut self, dialect: Dialect, name: &TableName, column: Option<&str>) {
        let lacks =
            |table: &Table| table.has_unknown_columns && column.is_some_and(|name| table.place_of(name).is_none());
        let mut table = match self.tables.find(dialect, &name.0) {
            Some(known) if lacks(known) => Table::clone(known),
            None if !self.given_up.contains(name) => {
                Table { name: name.clone(), has_unknown_columns: true, ..Table::default() }
            }
            _ => return,
        };
        table.columns.extend(column.map(|name| Column { name: name.to_owned(), ..Column::default() }));
        self.tables.put(table);
    }
}
