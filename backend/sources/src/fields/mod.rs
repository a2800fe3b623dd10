//! Columns, with the fields inside them, from the many ways in which systems describe nested data.

pub(crate) mod avro;
pub(crate) mod inferred;
pub(crate) mod json_schema;
pub(crate) mod ordered;
pub(crate) mod spark;

use std::cell::Cell;

use gazetteer_model::{Fault, say};
use gazetteer_sql_lineage::{Shape, shape};

use crate::Column;

/// Fields within fields. What lies deeper is left out.
pub(crate) const LEVELS: usize = 8;
/// Of one table, fields included.
pub(crate) const COLUMNS: usize = 10_000;

/// A type, before it is a column's. An array or a map has the fields of what it holds.
#[derive(Default)]
pub(crate) struct Typed {
    pub name: String,
    pub nullable: bool,
    pub fields: Vec<Column>,
}

impl Typed {
    pub fn plain(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn record(fields: Vec<Column>) -> Self {
        Self { fields, ..Self::plain("struct") }
    }

    pub fn in_array(self) -> Self {
        Self { fields: self.fields, ..Self::plain(format!("array<{}>", self.name)) }
    }

    pub fn in_map(self, key: &str) -> Self {
        Self { fields: self.fields, ..Self::plain(format!("map<{key},{}>", self.name)) }
    }

    /// Any one of them. `null` among them only makes it nullable.
    pub fn union(mut members: Vec<Self>) -> Self {
        let nullable = members.iter().any(|member| member.nullable || member.name == "null");
        members.retain(|member| member.name != "null");
        let name = match &members[..] {
            [] => "null".to_owned(),
            [only] => only.name.clone(),
            _ => format!("union<{}>", Vec::from_iter(members.iter().map(|member| member.name.as_str())).join(",")),
        };
        let mut fields = Vec::new();
        members.into_iter().for_each(|member| merge(&mut fields, member.fields));
        Self { name, nullable, fields }
    }

    pub fn column(self, name: &str, comment: Option<&str>) -> Column {
        Column {
            name: name.to_owned(),
            data_type: Some(self.name),
            comment: crate::unless_blank(comment.map(str::to_owned)),
            nullable: self.nullable,
            fields: self.fields,
            ..Column::default()
        }
    }
}

/// Adds the columns and fields that `known` lacks.
pub(crate) fn merge(known: &mut Vec<Column>, more: Vec<Column>) {
    for column in more {
        match known.iter_mut().find(|own| own.name == column.name) {
            Some(own) => merge(&mut own.fields, column.fields),
            None => known.push(column),
        }
    }
}

/// The fields of a type that is spelled as in SQL.
pub(crate) fn within_type(data_type: &str, levels: usize) -> Vec<Column> {
    match shape(data_type) {
        _ if levels == 0 => Vec::new(),
        Shape::Plain => Vec::new(),
        Shape::Array(inner) | Shape::Map(_, inner) => within_type(inner, levels - 1),
        Shape::Struct(members) => {
            let field = |(name, inner): (&str, &str)| {
                Typed { name: inner.to_owned(), nullable: true, fields: within_type(inner, levels - 1) }
                    .column(name, None)
            };
            members.into_iter().map(field).collect()
        }
    }
}

/// Counts the parts of a schema as they are met. One that refers to a part many times can stand for billions.
#[derive(Default)]
struct Allowance(Cell<usize>);

impl Allowance {
    fn spend(&self) -> Result<(), Fault> {
        match self.0.replace(self.0.get() + 1) {
            spent if spent > 5 * COLUMNS => {
                Err(Fault::over_limit(say!("the number of the schema's parts"), spent, 5 * COLUMNS))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
pub(crate) fn outline(columns: &[Column]) -> String {
    let one = |Column { name, data_type, nullable, fields, .. }: &Column| {
        let inner = if fields.is_empty() { String::new() } else { format!(" ({})", outline(fields)) };
        format!("{name}{} {}{inner}", if *nullable { "?" } else { "" }, data_type.as_deref().unwrap_or("-"))
    };
    Vec::from_iter(columns.iter().map(one)).join(", ")
}
