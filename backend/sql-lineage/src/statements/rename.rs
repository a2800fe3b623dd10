//! Statements that rename tables, or trade their names or rows.

use sqlparser::ast::Ident;

use crate::script::{Cursor, Result};
use crate::session::{Found, Session};
use crate::{Dialect, Effect, Table, TableName};

impl Session<'_> {
    pub(super) fn rename(&mut self, old: &[Ident], new: &[Ident]) {
        let found = self.find(old);
        let to: TableName = match (self.dialect, new) {
            (
                Dialect::Postgres
                | Dialect::BigQuery
                | Dialect::Trino
                | Dialect::Spark
                | Dialect::DuckDb
                | Dialect::Sqlite,
                [_],
            ) => found.name().namespace().iter().cloned().chain(self.stored(new)).collect(),
            _ => self.new_name(new),
        };
        self.give_name(&found, to);
    }

    fn give_name(&mut self, found: &Found, to: TableName) {
        let table = Table { name: to.clone(), ..self.table_of(found) };
        self.names.get_mut().used.insert(to.clone());
        match found {
            Found::Temporary(_) => return self.keep(found, table),
            Found::Known(known) => {
                self.tables.remove(&known.name);
                self.tables.put(table);
            }
            Found::Unknown(_) => {}
        }
        self.effects.push(Effect::Rename { from: found.name().clone(), to });
    }

    /// The two tables trade names.
    pub(super) fn swap(&mut self, one: &[Ident], other: &[Ident]) -> Result<()> {
        let (one, other) = (self.find(one), self.beside(one, other));
        let aside: TableName = one.name().0.iter().map(String::as_str).chain(["swapped"]).collect();
        let (first, second) = (one.name().clone(), other.name().clone());
        self.give_name(&one, aside.clone());
        self.give_name(&other, first);
        let moved = self.tables.find(self.dialect, &aside.0).cloned();
        self.give_name(&moved.map_or(Found::Unknown(aside), Found::Known), second);
        Ok(())
    }

    /// Doris swaps the two, unless told to drop the old one.
    pub(super) fn replace_with(&mut self, name: &[Ident], mut action: Cursor) -> Result<()> {
        let other = action.name()?;
        let texts = Vec::from_iter(action.0.iter().map(|lexeme| lexeme.text().to_lowercase()));
        if !texts.iter().any(|text| text.contains("false")) {
            return self.swap(name, &other);
        }
        let (old, new) = (self.find(name).name().clone(), self.beside(name, &other));
        self.tables.remove(&old);
        self.effects.push(Effect::Drop(old.clone()));
        self.give_name(&new, old);
        Ok(())
    }

    /// A bare name means a table in the same namespace as `name`.
    fn beside(&self, name: &[Ident], other: &[Ident]) -> Found {
        let outer = &name[..name.len().saturating_sub(other.len())];
        self.find(&if self.dialect == Dialect::MySql { [outer, other].concat() } else { other.to_vec() })
    }

    /// The other table's rows become a partition. MySQL also gives it the partition's.
    pub(super) fn exchange(&mut self, table: &Found, action: Cursor) -> Result<()> {
        let other = self.find(&action.beyond("table").unwrap_or(action).name()?);
        self.write(table, &self.relation_of(&other));
        if self.dialect == Dialect::MySql {
            self.write(&other, &self.relation_of(table));
        }
        Ok(())
    }

    pub(super) fn rename_namespace(&mut self, mut rest: Cursor) -> Result<()> {
        rest.take_phrase("if exists");
        let Some((old, true)) = rest.name().ok().map(|old| (old, rest.take("rename"))) else { return Ok(()) };
        rest.take("to");
        let new = self.stored(&rest.name()?);
        for table in self.tables_in(&old) {
            let outer = table.name().namespace();
            let to = outer[..outer.len().saturating_sub(new.len())]
                .iter()
                .chain(&new)
                .map(String::as_str)
                .chain([table.name().last()])
                .collect();
            self.give_name(&table, to);
        }
        Ok(())
    }

    pub(super) fn rename_tables(&mut self, rest: Cursor) -> Result<()> {
        for mut pair in rest.items() {
            let old = pair.name()?;
            if let Found::Unknown(name) = self.find(&old) {
                self.note_absent(name);
            }
            self.rename(&old, &pair.after(1).name()?);
        }
        Ok(())
    }
}
