//! `CREATE TABLE` and `CREATE VIEW`, in all their forms.

use std::rc::Rc;

use gazetteer_model::say;
use sqlparser::ast::Ident;
use sqlparser::tokenizer::Token;

use super::columns::comment;
use crate::relation::{Field, Relation};
use crate::script::{Cursor, Lexeme, Result};
use crate::session::{Found, Session};
use crate::{Column, Dialect, Effect, Table, TableKind};

const TABLES: &str = "table view";
const ROUTINES: &str = "procedure function trigger task event";
const OTHERS: &str = "schema database index sequence type domain role user aggregate extension rule policy stage stream pipe \
    format warehouse catalog macro server publication subscription statistics resource";
/// What may follow the query.
const TAILS: [&str; 8] = [
    "with data",
    "with no",
    "with check",
    "with cascaded",
    "with local",
    "with read",
    "distributed by",
    "distributed randomly",
];

/// What the options between a table's name and its query say.
#[derive(Default)]
struct Options<'a> {
    partitions: Option<Cursor<'a>>,
    /// A table whose rows it starts with.
    copied: Option<Vec<Ident>>,
    /// Delta and Iceberg leave partition columns where they are.
    keeps_order: bool,
}

impl Session<'_> {
    pub(super) fn create(&mut self, mut rest: Cursor, text: &str) -> Result<()> {
        let modifiers = rest.until(|next| next.at(TABLES) || next.at(ROUTINES) || next.at(OTHERS));
        _ = rest.after(1).at("function") && rest.take("table");
        if rest.at(ROUTINES) {
            return self.create_routine(rest, text);
        }
        if self.dialect == Dialect::Snowflake && rest.take("stream") {
            return self.create_stream(rest);
        }
        let has = |words: &str| modifiers.beyond(words).is_some();
        let kind = match () {
            () if rest.take("table") => TableKind::Table,
            () if !rest.take("view") => return Ok(()),
            () if has("materialized") => TableKind::MaterializedView,
            () => TableKind::View,
        };
        if has("recursive") {
            return self.create_table(Cursor(&as_common_table(rest)), text, kind, has("temp temporary"));
        }
        self.create_table(rest, text, kind, has("temp temporary volatile"))
    }

    /// A stream shows the changes of a table, with that table's columns.
    fn create_stream(&mut self, mut rest: Cursor) -> Result<()> {
        rest.take_phrase("if not exists");
        let stream = Table { name: self.new_name(&rest.name()?), kind: TableKind::View, ..Table::default() };
        if let Some(mut source) = rest.beyond("on").and_then(|on| on.beyond("table view")) {
            let source = self.relation_of(&self.find(&source.name()?));
            self.define_from(stream, &source, false, false);
        }
        Ok(())
    }

    /// Spark's `CACHE TABLE name AS query`.
    pub(super) fn cache(&mut self, rest: Cursor, text: &str) -> Result<()> {
        match rest.beyond("table").filter(|rest| rest.0.iter().any(|lexeme| lexeme.is("select"))) {
            Some(rest) => self.create_table(rest, text, TableKind::View, true),
            None => Ok(()),
        }
    }

    pub(super) fn create_table(
        &mut self,
        mut rest: Cursor,
        text: &str,
        kind: TableKind,
        is_temporary: bool,
    ) -> Result<()> {
        let may_exist = rest.take_phrase("if not exists");
        let name = rest.name()?;
        let mut table = Table { name: self.new_name(&name), kind, ..Table::default() };
        self.names.get_mut().created.extend((!is_temporary).then(|| table.name.clone()));
        self.names.get_mut().created_if_absent.extend((may_exist && !is_temporary).then(|| table.name.clone()));
        if let Some(list) = (!rest.at_query()).then(|| rest.group()).flatten() {
            self.add_definitions(&mut table, list, text)?;
        }
        let options = self.options(&mut table, &mut rest)?;
        let query = rest.until(|next| TAILS.iter().any(|tail| { next }.take_phrase(tail)));
        table.definition = (kind != TableKind::Table).then(|| query.source(text));
        let source = match &options.copied {
            Some(copied) => Some(self.relation_of(&self.find(copied))),
            None if query.is_empty() => None,
            None => Some(Rc::new(self.query_in(query)?)),
        };
        let relation = source.map(|source| self.with_declared(&table, &source)).transpose()?;
        if let Some(relation) = &relation {
            table.columns.extend(new_columns(&table, relation));
        }
        self.partition(&mut table, &options, text)?;
        match (self.find(&name), relation) {
            // It keeps the columns that it has, and the script may or may not have filled it.
            (found @ Found::Known(_), Some(relation)) if may_exist && !is_temporary => self.write(&found, &relation),
            (Found::Known(_), None) if may_exist && !is_temporary => {}
            (_, relation) => self.define_from(table, &relation.unwrap_or_default(), is_temporary, true),
        }
        Ok(())
    }

    fn options<'a>(&mut self, table: &mut Table, rest: &mut Cursor<'a>) -> Result<Options<'a>> {
        let mut options = Options::default();
        let is_query = |next: Cursor| next.at_query() || next.at("table from") || next.at_token(&Token::LParen);
        // `VALUES` also bounds partitions.
        while !(rest.is_empty()
            || (rest.at_query() && !rest.at("values"))
            || (is_query(rest.after(1)) && rest.take("as")))
        {
            match comment(rest) {
                Some(text) => table.comment = Some(text),
                None if rest.take_phrase("partitioned by") => options.partitions = rest.group(),
                None if rest.take_phrase("copy grants") => {}
                None if rest.take("clone copy") => options.copied = Some(rest.name()?),
                None if rest.take("like") => self.add_columns_of(table, &rest.name()?),
                None if rest.take_phrase("partition of") => {
                    let parent = rest.name()?;
                    self.add_columns_of(table, &parent);
                    table.partition_of = Some(self.find(&parent).name().clone());
                }
                None if rest.take("inherits") => {
                    let own = std::mem::take(&mut table.columns);
                    for mut parent in rest.group().into_iter().flat_map(Cursor::items) {
                        self.add_columns_of(table, &parent.name()?);
                    }
                    table.columns.extend(
                        own.into_iter().filter(|column| table.place_of(&column.name).is_none()).collect::<Vec<_>>(),
                    );
                }
                None if rest.take("using") => options.keeps_order = rest.at("delta iceberg"),
                None if rest.at("as") && !rest.after(1).at("of") && !self.dialect.is_hive_like() => {
                    return Err(say!(
                        "its query starts with {}, which is not traced; write it with SELECT",
                        rest.after(1).0.first().map(Lexeme::text).unwrap_or_default()
                    ));
                }
                None => rest.skip(),
            }
        }
        Ok(options)
    }

    /// The query's columns under the names that were declared for them.
    fn with_declared(&mut self, table: &Table, source: &Relation) -> Result<Relation> {
        // MySQL matches a table's declared columns by name, and adds the others.
        let is_by_name = self.dialect == Dialect::MySql
            && table.kind == TableKind::Table
            && table.columns.iter().any(|column| column.data_type.is_some());
        if table.columns.is_empty() || is_by_name {
            return Ok(source.clone());
        }
        let names = Vec::from_iter(table.columns.iter().map(|column| column.name.clone()));
        let fields = match source.fields.get(names.len()..) {
            Some(more) if self.dialect == Dialect::Postgres => {
                names.into_iter().chain(more.iter().map(|field| field.name.to_string())).collect()
            }
            _ => names,
        };
        Ok(self.by_position(&table.name, &fields, source))
    }

    fn partition(&self, table: &mut Table, options: &Options, text: &str) -> Result<()> {
        for item in options
            .partitions
            .into_iter()
            .flat_map(Cursor::items)
            .filter(|item| !item.after(1).at_token(&Token::LParen))
        {
            let declared = self.column(table, item, text)?;
            match table.place_of(&declared.name) {
                Some(place) if options.keeps_order || !self.dialect.is_hive_like() => {
                    table.columns[place].partition = true
                }
                known => {
                    let column = known.map_or(declared, |place| table.columns.remove(place));
                    table.columns.push(Column { partition: true, ..column });
                }
            }
        }
        Ok(())
    }

    /// Creates the table, with the relation's columns unless it `has_columns`, and fills it.
    pub(super) fn define_from(&mut self, mut table: Table, relation: &Relation, is_temporary: bool, has_columns: bool) {
        if !has_columns {
            table.columns = new_columns(&table, relation);
        }
        table.has_unknown_columns |= !relation.open.is_empty() || table.columns.is_empty();
        if !relation.open.is_empty() && !is_temporary {
            self.note(
                self.line,
                say!(
                    "some columns of {} come from a star over {}, whose columns are not known",
                    table.name,
                    relation.unknown()
                ),
            );
        }
        let found = if is_temporary {
            self.temporary.retain(|(other, _)| other.name != table.name);
            let empty =
                table.columns.iter().map(|column| Field::empty(&column.name, column.data_type.as_deref())).collect();
            self.temporary.push((
                table.clone(),
                Rc::new(Relation { fields: empty, open: relation.open.clone(), ..Relation::default() }),
            ));
            Found::Temporary(table.name)
        } else {
            self.names.get_mut().created.insert(table.name.clone());
            self.effects.push(Effect::Create(table.name.clone()));
            let table = self.tables.put(table);
            self.effects.push(Effect::Define(table.clone()));
            Found::Known(table)
        };
        self.write(&found, relation);
    }
}

/// `name (columns) AS query` of a recursive view, with the query as a recursive common table.
fn as_common_table(view: Cursor) -> Vec<Lexeme> {
    let mut query = view;
    let head = query.until(|next| next.at("as")).0;
    let own = &head[head.iter().position(|next| next.token == Token::LParen).unwrap_or(0).saturating_sub(1)..];
    let (Some(first), Some(last)) = (query.0.get(1), view.0.last()) else { return view.0.to_vec() };
    let words =
        |at: &Lexeme, words: &[&str]| Vec::from_iter(words.iter().map(|word| at.with(Token::make_word(word, None))));
    let start =
        [head, &words(first, &["AS", "WITH", "RECURSIVE"]), own, &words(first, &["AS"]), &[first.with(Token::LParen)]]
            .concat();
    let name = own.first().map(|name| last.with(name.token.clone()));
    [&start, &query.0[1..], &[last.with(Token::RParen)], &words(last, &["TABLE"]), name.as_slice()].concat()
}

/// The relation's columns that the table lacks.
fn new_columns(table: &Table, relation: &Relation) -> Vec<Column> {
    let new = relation.fields.iter().filter(|field| table.place_of(&field.name).is_none());
    new.map(|field| Column {
        name: field.name.to_string(),
        data_type: field.value.data_type.as_deref().map(str::to_owned),
        ..Column::default()
    })
    .collect()
}
