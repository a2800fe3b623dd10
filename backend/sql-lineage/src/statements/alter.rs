//! Statements that change, describe or drop a table.

use std::rc::Rc;

use gazetteer_model::say;
use sqlparser::ast::Ident;
use sqlparser::tokenizer::Token;

use super::columns::comment;
use crate::relation::Field;
use crate::script::{Cursor, Result};
use crate::session::{Found, Session};
use crate::{Column, Dialect, Effect, Table, TableKind};

/// What `ADD` and `DROP` may be of, other than columns.
const NOT_COLUMNS: &str =
    "partition partitions constraint index key primary foreign unique check rollup row search clustering tag branch";

/// Takes `TABLE`, `VIEW` and the like.
fn kind(rest: &mut Cursor) -> Option<TableKind> {
    while rest.take("temporary temp external foreign dynamic iceberg transient") {}
    match () {
        () if rest.take("table") => Some(TableKind::Table),
        () if rest.take("view") => Some(TableKind::View),
        () => rest.take_phrase("materialized view").then_some(TableKind::MaterializedView),
    }
}

impl Session<'_> {
    /// Stores a table that was changed.
    pub(super) fn keep(&mut self, found: &Found, table: Table) {
        if let Some((old, relation)) =
            self.temporary.iter_mut().find(|(old, _)| matches!(found, Found::Temporary(name) if *name == old.name))
        {
            let field = |column: &Column| {
                relation
                    .fields
                    .iter()
                    .find(|field| *field.name == column.name)
                    .cloned()
                    .unwrap_or_else(|| Field::empty(&column.name, None))
            };
            let fields = table.columns.iter().map(field).collect();
            (Rc::make_mut(relation).fields, *old) = (fields, table);
        } else if table != self.table_of(found) {
            self.effects.push(Effect::Define(self.tables.put(table)));
        }
    }

    pub(super) fn alter(&mut self, mut rest: Cursor, text: &str) -> Result<()> {
        if rest.take("schema database") {
            return self.rename_namespace(rest);
        }
        let Some(kind) = kind(&mut rest) else { return Ok(()) };
        let may_be_absent = rest.take_phrase("if exists");
        rest.take("only");
        let (whole, name) = (rest, rest.name()?);
        if kind != TableKind::Table && rest.beyond("as").is_some_and(Cursor::at_query) {
            return self.create_table(whole, text, kind, false);
        }
        let (found, mut last_verb, mut renamed) = (self.find(&name), "", None);
        if matches!(found, Found::Unknown(_)) {
            if may_be_absent {
                return Ok(());
            }
            self.note_absent(found.name());
        }
        let mut table = self.table_of(&found);
        for mut action in rest.items() {
            // Some systems say `DROP COLUMN a, b`.
            let said = ["add", "drop", "change", "modify", "alter", "rename", "replace", "attach", "swap", "exchange"]
                .into_iter()
                .find(|verb| action.take(verb));
            last_verb = said.unwrap_or(if matches!(self.dialect, Dialect::Snowflake | Dialect::Spark) {
                last_verb
            } else {
                ""
            });
            match last_verb {
                "add" => self.add(&mut table, action, text)?,
                "drop" if !action.at(NOT_COLUMNS) && !action.at("if") => self.drop_columns(&mut table, action),
                "replace" if action.take("columns") => {
                    table.columns.retain(|column| column.partition);
                    self.add(&mut table, action, text)?;
                }
                "change" | "modify" | "alter" if !action.at(NOT_COLUMNS) && !action.at("comment") => {
                    self.change(&found, &mut table, action, last_verb, text)?
                }
                "rename" if action.at(NOT_COLUMNS) => {}
                "rename" if action.take("column") || action.after(1).at("to") => {
                    let (old, new) = (
                        self.dialect.stored(&action.identifier()?),
                        action.beyond("to").unwrap_or(action).identifier()?,
                    );
                    self.rename_column(&found, &mut table, &old, self.dialect.stored(&new));
                }
                "rename" => renamed = Some(action.after(usize::from(action.at("to as"))).name()?),
                "attach" if action.take("partition") => {
                    let part = self.find(&action.name()?);
                    self.keep(&part, Table { partition_of: Some(table.name.clone()), ..self.table_of(&part) });
                }
                "swap" => return self.swap(&name, &action.beyond("with").unwrap_or(action).name()?),
                "replace" if action.take_phrase("with table") => return self.replace_with(&name, action),
                "exchange" => return self.exchange(&found, action),
                _ if action.take_phrase("set schema") => {
                    renamed = Some([action.name()?, name[name.len() - 1..].to_vec()].concat())
                }
                _ => {
                    action.take("set");
                    table.comment = comment(&mut action).or(table.comment);
                }
            }
        }
        self.keep(&found, table);
        renamed.iter().for_each(|new| self.rename(&name, new));
        Ok(())
    }

    fn add(&self, table: &mut Table, mut action: Cursor, text: &str) -> Result<()> {
        if self.is_constraint(action) {
            return self.add_constraint(table, action);
        }
        action.take("column columns");
        action.take_phrase("if not exists");
        for item in action
            .group()
            .unwrap_or(action)
            .items()
            .filter(|item| !item.at(NOT_COLUMNS) && !item.after(1).at_token(&Token::Period))
        {
            let column = self.column(table, item, text)?;
            if table.place_of(&column.name).is_none() {
                let usual = table
                    .columns
                    .iter()
                    .rposition(|known| !known.partition || !self.dialect.is_hive_like())
                    .map_or(0, |last| last + 1);
                table.columns.insert(self.stated_place(table, item).unwrap_or(usual), column);
            }
        }
        Ok(())
    }

    fn stated_place(&self, table: &Table, definition: Cursor) -> Option<usize> {
        let after = || {
            Some(table.place_of(&self.dialect.stored(&definition.after(1).beyond("after")?.identifier().ok()?))? + 1)
        };
        definition.after(1).beyond("first").map(|_| 0).or_else(after)
    }

    fn drop_columns(&mut self, table: &mut Table, mut action: Cursor) {
        action.take("column columns");
        let may_be_absent = action.take_phrase("if exists");
        let list = action.group().unwrap_or(action).items().filter(|item| !item.after(1).at_token(&Token::Period));
        for name in Vec::from_iter(list.flat_map(|item| self.names_in(item))) {
            if table.place_of(&name).map(|place| table.columns.remove(place)).is_none()
                && !may_be_absent
                && !table.has_unknown_columns
            {
                self.note_absent(table.name.column(&name));
            }
        }
    }

    fn change(&mut self, found: &Found, table: &mut Table, mut action: Cursor, verb: &str, text: &str) -> Result<()> {
        action.take("column");
        let Ok(old) = { action }.identifier().map(|old| self.dialect.stored(&old)) else { return Ok(()) };
        let (mut rest, Some(place)) = (action.after(1), table.place_of(&old)) else {
            if !table.has_unknown_columns {
                self.note_absent(table.name.column(&old));
            }
            return Ok(());
        };
        if verb == "alter" || rest.at("comment set drop") {
            match () {
                () if rest.take_phrase("set data type") || rest.take("type") => {
                    table.columns[place].data_type = Some(rest.until(|next| next.at("using collate")).source(text));
                }
                () if rest.take_phrase("set not null") => table.columns[place].not_null = true,
                () if rest.take_phrase("drop not null") => table.columns[place].not_null = false,
                () => comment(&mut rest.after(usize::from(rest.at("set"))))
                    .into_iter()
                    .for_each(|text| table.columns[place].comment = Some(text)),
            }
            return Ok(());
        }
        let definition = if verb == "change" { rest } else { action };
        let new = self.column(table, definition, text)?;
        self.rename_column(found, table, &old, new.name.clone());
        let was = table.columns.remove(place);
        let column = Column {
            partition: was.partition,
            primary_key: was.primary_key || new.primary_key,
            comment: new.comment.clone().or(was.comment),
            ..new
        };
        table.columns.insert(self.stated_place(table, definition).unwrap_or(place), column);
        Ok(())
    }

    fn rename_column(&mut self, found: &Found, table: &mut Table, old: &str, new: String) {
        if table.place_of(old).is_none() && !table.has_unknown_columns {
            self.note_absent(table.name.column(old));
        }
        let old = table
            .place_of(old)
            .map_or(old.to_owned(), |place| std::mem::replace(&mut table.columns[place].name, new.clone()));
        match self
            .temporary
            .iter_mut()
            .find(|(temporary, _)| matches!(found, Found::Temporary(name) if *name == temporary.name))
        {
            Some((_, relation)) => Rc::make_mut(relation)
                .fields
                .iter_mut()
                .filter(|field| *field.name == old)
                .for_each(|field| field.name = new.as_str().into()),
            None if old != new => self.effects.push(Effect::RenameColumn { from: table.name.column(&old), to: new }),
            None => {}
        }
    }

    pub(super) fn tables_in(&mut self, namespace: &[Ident]) -> Vec<Found> {
        let inside = self.new_name(&[namespace, &[Ident::new("table")]].concat());
        self.names.get_mut().dropped_namespaces.insert(inside.namespace().iter().collect());
        let lies_inside = |table: &&std::sync::Arc<Table>| {
            table.name.0.len() == inside.0.len()
                && inside.namespace().iter().zip(table.name.namespace()).all(|(a, b)| self.dialect.refers_to(a, b))
        };
        self.tables.iter().filter(lies_inside).cloned().map(Found::Known).collect()
    }

    pub(super) fn drop(&mut self, mut rest: Cursor) -> Result<()> {
        let is_namespace = rest.take("schema database");
        if !is_namespace && kind(&mut rest).is_none() {
            return Ok(());
        }
        let may_be_absent = rest.take_phrase("if exists");
        for mut item in rest.items() {
            let name = item.name()?;
            // What is only dropped need not be made first.
            let used = std::mem::take(&mut self.names.get_mut().used);
            let doomed = if is_namespace { self.tables_in(&name) } else { vec![self.find(&name)] };
            let names = self.names.get_mut();
            names.dropped.append(&mut std::mem::replace(&mut names.used, used));
            for found in doomed {
                if let Found::Temporary(name) = &found {
                    self.temporary.retain(|(table, _)| table.name != *name);
                } else {
                    if matches!(&found, Found::Unknown(name) if !may_be_absent || name.0.iter().any(|part| part.contains("${") || part.contains("{{")))
                    {
                        self.note_absent(found.name());
                    }
                    self.tables.remove(found.name());
                    self.effects.push(Effect::Drop(found.name().clone()));
                }
            }
        }
        Ok(())
    }

    pub(super) fn comment(&mut self, rest: Cursor) -> Result<()> {
        let Some(mut rest) = rest.beyond("on") else { return Ok(()) };
        let is_column = rest.take("column");
        if !is_column && kind(&mut rest).is_none() {
            return Ok(());
        }
        let mut name = rest.name()?;
        let column = name.pop_if(|_| is_column).map(|column| self.dialect.stored(&column));
        if name.is_empty() {
            return Err(say!("the column's table is not named").into());
        }
        let (found, text) = (self.find(&name), rest.after(1).string().map(str::to_owned));
        let mut table = self.table_of(&found);
        match column.map(|column| (table.place_of(&column), column)) {
            None => table.comment = text,
            Some((Some(place), _)) => table.columns[place].comment = text,
            Some((None, name)) if table.has_unknown_columns => {
                table.columns.push(Column { name, comment: text, ..Column::default() })
            }
            Some((None, name)) => return Err(say!("{} has no column {name}", table.name)),
        }
        self.keep(&found, table);
        Ok(())
    }
}
