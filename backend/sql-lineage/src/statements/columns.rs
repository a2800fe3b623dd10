//! Definitions of columns and keys.

use sqlparser::ast::Ident;
use sqlparser::tokenizer::Token;

use crate::script::{Cursor, Result};
use crate::session::Session;
use crate::{Column, Dialect, ForeignKey, Table};

/// The words that end a column's type.
const OPTIONS: &str = "not null default comment primary references unique check constraint collate generated as auto_increment \
    autoincrement identity options on first after key masking tag encode charset sum min max replace replace_if_not_null hll_union \
    bitmap_union cascade restrict using";

/// The text of `COMMENT 'text'`, `OPTIONS (description = 'text')` or `TBLPROPERTIES ('comment' = 'text')`.
pub(super) fn comment(rest: &mut Cursor) -> Option<String> {
    let mut ahead = *rest;
    let text = if ahead.take("comment") {
        ahead.take_token(&Token::Eq);
        ahead.string()
    } else {
        let is_comment =
            |item: &Cursor| item.at("description") || item.0.first().and_then(|key| key.string()) == Some("comment");
        ahead.take("options tblproperties").then(|| ahead.group())??.items().find(is_comment)?.after(2).string()
    };
    text.map(str::to_owned).inspect(|_| *rest = ahead)
}

impl Session<'_> {
    pub(super) fn is_constraint(&self, item: Cursor) -> bool {
        let has_list =
            || item.after(1).at_token(&Token::LParen) || (item.after(1).at("key") && item.at("primary foreign unique"));
        item.at("constraint")
            || (item.at("primary foreign unique check") && has_list())
            || (item.at("exclude") && item.after(1).at("using"))
            || (self.dialect == Dialect::MySql && item.at("key index unique fulltext spatial"))
    }

    pub(super) fn names_in(&self, list: Cursor) -> Vec<String> {
        self.stored(&Vec::from_iter(list.items().filter_map(|mut item| item.identifier().ok())))
    }

    pub(super) fn add_constraint(&self, table: &mut Table, item: Cursor) -> Result<()> {
        let listed = |after: &str| {
            let mut rest = item.beyond(after)?;
            rest.until(|next| next.at_token(&Token::LParen));
            rest.group().map(|list| self.names_in(list))
        };
        for place in Vec::from_iter(listed("primary").iter().flatten().filter_map(|name| table.place_of(name))) {
            (table.columns[place].primary_key, table.columns[place].not_null) = (true, true);
        }
        if let Some((columns, mut target)) = listed("foreign").zip(item.beyond("references")) {
            table.foreign_keys.push(ForeignKey { columns, target: self.referenced(table, &target.name()?) });
        }
        Ok(())
    }

    fn referenced(&self, table: &Table, name: &[Ident]) -> crate::TableName {
        match (self.dialect, name) {
            (Dialect::MySql, [only]) => table.name.namespace().iter().chain([&only.value]).collect(),
            _ => self.find(name).name().clone(),
        }
    }

    /// Its foreign key goes to `table`.
    pub(super) fn column(&self, table: &mut Table, mut rest: Cursor, text: &str) -> Result<Column> {
        let mut column = Column { name: self.dialect.stored(&rest.identifier()?), ..Column::default() };
        let ends_type = |next: Cursor| {
            next.at(OPTIONS)
                || (next.at("character") && next.after(1).at("set"))
                || (next.at("with") && !next.after(1).at("time local"))
        };
        column.data_type = Some(rest.until(ends_type).source(text)).filter(|data_type| !data_type.is_empty());
        while !rest.is_empty() {
            match comment(&mut rest) {
                Some(text) => column.comment = Some(text),
                None if rest.take_phrase("not null") => column.not_null = true,
                None if rest.take_phrase("primary key") => (column.primary_key, column.not_null) = (true, true),
                None if rest.take("references") => {
                    let target = self.referenced(table, &rest.name()?);
                    table.foreign_keys.push(ForeignKey { columns: vec![column.name.clone()], target });
                }
                None => rest.skip(),
            }
        }
        Ok(column)
    }

    pub(super) fn add_definitions(&self, table: &mut Table, list: Cursor, text: &str) -> Result<()> {
        for mut item in list.items().filter(|item| !item.is_empty() && !self.is_constraint(*item)) {
            if item.take("like") {
                self.add_columns_of(table, &item.name()?);
            } else {
                let column = self.column(table, item, text)?;
                table.columns.push(column);
            }
        }
        list.items().filter(|item| self.is_constraint(*item)).try_for_each(|item| self.add_constraint(table, item))
    }

    pub(super) fn add_columns_of(&self, table: &mut Table, other: &[Ident]) {
        let other = self.table_of(&self.find(other));
        table.has_unknown_columns |= other.has_unknown_columns;
        table.columns.extend(
            other.columns.into_iter().filter(|column| table.place_of(&column.name).is_none()).collect::<Vec<_>>(),
        );
    }
}
