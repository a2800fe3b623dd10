//! Statements that change rows.

mod insert;
mod update;

use std::rc::Rc;

use gazetteer_model::say;
use sqlparser::ast::{FromTable, SelectItem, Statement};

use super::Scope;
use crate::dialect::same;
use crate::relation::{Field, Relation};
use crate::script::Result;
use crate::session::{Found, Session};
use crate::{Effect, FilterKind, TableName, Write};

impl Session<'_> {
    /// Returns what `RETURNING` gives.
    pub fn change_rows(&mut self, statement: &Statement, outer: &Scope) -> Result<Relation> {
        match statement {
            Statement::Query(query) => self.query(query, outer),
            Statement::Insert(insert) => self.insert(insert, outer),
            Statement::Update(update) => self.update(update, outer),
            Statement::Merge(merge) => self.merge(merge, outer).map(|()| Relation::default()),
            Statement::Delete(delete) => {
                let (FromTable::WithFromKeyword(tables) | FromTable::WithoutKeyword(tables), mut scope) =
                    (&delete.from, outer.inner());
                // MySQL names its target again after `USING`.
                let joined = delete
                    .using
                    .as_ref()
                    .filter(|_| self.dialect == crate::Dialect::MySql)
                    .map_or_else(|| tables.iter().chain(delete.using.iter().flatten()).collect(), Vec::from_iter);
                joined.into_iter().try_for_each(|tables| self.add_joined(tables, &mut scope))?;
                self.filter(FilterKind::Filter, &delete.selection, &mut scope)?;
                let named = delete.tables.first().map(super::parts).transpose()?.map(|name| self.stored(&name));
                let target = named
                    .and_then(|name| scope.binding(&name))
                    .and_then(|target| scope.bindings.iter().position(|one| std::ptr::eq(one, target)));
                self.write_through(target.unwrap_or(0), Vec::new(), &mut scope)?;
                self.returned(delete.returning.as_deref(), &mut scope)
            }
            _ => Err(say!("it is not a query, INSERT, UPDATE, DELETE or MERGE").into()),
        }
    }

    fn returned(&mut self, items: Option<&[SelectItem]>, scope: &mut Scope) -> Result<Relation> {
        Ok(Relation { rows: scope.all_rows(), ..self.project(items.unwrap_or_default(), scope)? })
    }

    /// Writes to the table of one binding, from all the others.
    fn write_through(&mut self, binding: usize, fields: Vec<Field>, scope: &mut Scope) -> Result<()> {
        let target = scope
            .bindings
            .get(binding)
            .and_then(|binding| binding.table.clone())
            .ok_or(say!("its target is not a table"))?;
        scope.rows.absorb(&std::mem::take(&mut self.subquery_rows));
        let mut rows = scope.rows.clone();
        scope
            .bindings
            .iter()
            .enumerate()
            .filter(|(place, _)| *place != binding)
            .for_each(|(_, other)| rows.absorb(&other.relation.rows));
        self.write(&target, &Relation { fields, open: Vec::new(), rows });
        Ok(())
    }

    /// The source's columns under these names. Unless its places are sure, only its tables are kept.
    pub fn by_position(&mut self, target: &TableName, names: &[String], source: &Relation) -> Relation {
        let why = match (source.fields.len(), names.len()) {
            _ if !source.open.is_empty() => {
                let why = say!("a star over {}, whose columns are not known, fills them", source.unknown());
                say!("the columns of {target} were not traced: {why}")
            }
            (given, taken) if given != taken => {
                say!("{target} takes {taken} columns and is given {given}, so they were not traced")
            }
            _ => {
                let fields =
                    names.iter().zip(&source.fields).map(|(name, field)| Field::new(name, field.value.clone()));
                return Relation { fields: fields.collect(), open: Vec::new(), rows: source.rows.clone() };
            }
        };
        self.note(self.line, why);
        Relation { rows: source.rows.clone(), ..Relation::default() }
    }

    /// The fields are named for the target's columns. A name may come more than once.
    pub fn write(&mut self, target: &Found, source: &Relation) {
        let (table, mut fields) = (self.table_of(target), Vec::<Field>::new());
        for field in &source.fields {
            let name = match table.place_of(&field.name) {
                Some(place) => table.columns[place].name.as_str(),
                None if table.has_unknown_columns => &field.name,
                None => {
                    self.note(self.line, say!("{} has no column {}", table.name, field.name));
                    continue;
                }
            };
            add(&mut fields, Field::new(name, field.value.clone()));
        }
        if let Some((_, held)) =
            self.temporary.iter_mut().find(|(known, _)| matches!(target, Found::Temporary(name) if *name == known.name))
        {
            let held = Rc::make_mut(held);
            fields.into_iter().for_each(|field| add(&mut held.fields, field));
            return held.rows.absorb(&source.rows);
        }
        let flow = Relation { fields, open: Vec::new(), rows: source.rows.clone() }.flow(Some(&table.name));
        self.effects.extend((!flow.inputs.is_empty()).then_some(Effect::Write(Write { target: table.name, flow })));
    }

    pub fn empty_temporary(&mut self, name: &TableName) {
        for (table, held) in self.temporary.iter_mut().filter(|(table, _)| table.name == *name) {
            let fields = table.columns.iter().map(|column| Field::empty(&column.name, column.data_type.as_deref()));
            *held = Rc::new(Relation { fields: fields.collect(), ..Relation::default() });
        }
    }
}

fn add(fields: &mut Vec<Field>, new: Field) {
    match fields
        .iter_mut()
        .find(|field| field.name == new.name || (same(&field.name, &new.name) && field.value.direct.is_empty()))
    {
        Some(field) => *field = field.merged(&new.value),
        None => fields.push(new),
    }
}
