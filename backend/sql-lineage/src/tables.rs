//! The tables that are known: given beforehand, or defined by scripts.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Dialect;
use crate::dialect::same;

/// Outermost part first. A part may itself hold a dot.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableName(pub Arc<[String]>);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColumnName {
    pub table: TableName,
    pub column: Arc<str>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Column {
    pub name: String,
    #[serde(rename = "type")]
    pub data_type: Option<String>,
    pub comment: Option<String>,
    pub partition: bool,
    pub not_null: bool,
    pub primary_key: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TableKind {
    #[default]
    Table,
    View,
    MaterializedView,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ForeignKey {
    pub columns: Vec<String>,
    pub target: TableName,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    pub name: TableName,
    pub kind: TableKind,
    /// In order, partition columns last where its system puts them so.
    pub columns: Vec<Column>,
    /// It may have columns beside these, as when it was made by a star over an unknown table.
    pub has_unknown_columns: bool,
    pub comment: Option<String>,
    /// A view's query.
    pub definition: Option<String>,
    pub foreign_keys: Vec<ForeignKey>,
    pub partition_of: Option<TableName>,
}

#[derive(Debug, Clone, Default)]
pub struct Tables {
    /// By the last part of their names, in lower case.
    by_name: BTreeMap<String, Vec<Arc<Table>>>,
}

impl TableName {
    pub fn last(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    pub fn namespace(&self) -> &[String] {
        self.0.split_last().map_or(&[], |(_, namespace)| namespace)
    }

    pub fn column(&self, column: &str) -> ColumnName {
        ColumnName { table: self.clone(), column: column.into() }
    }
}

impl<Part: Into<String>> FromIterator<Part> for TableName {
    fn from_iter<Parts: IntoIterator<Item = Part>>(parts: Parts) -> Self {
        Self(parts.into_iter().map(Into::into).collect())
    }
}

impl fmt::Display for TableName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("."))
    }
}

impl fmt::Display for ColumnName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.table, self.column)
    }
}

impl Serialize for TableName {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for ColumnName {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Table {
    /// Letter case counts only to tell several apart.
    pub fn place_of(&self, column: &str) -> Option<usize> {
        let exact = self.columns.iter().position(|known| known.name == column);
        exact.or_else(|| self.columns.iter().position(|known| same(&known.name, column)))
    }
}

impl Tables {
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.by_name.values().flatten()
    }

    /// Adds it, or replaces the one of exactly its name.
    pub fn put(&mut self, table: Table) -> Arc<Table> {
        self.remove(&table.name);
        let table = Arc::new(table);
        self.by_name.entry(table.name.last().to_lowercase()).or_default().push(table.clone());
        table
    }

    pub fn remove(&mut self, name: &TableName) {
        self.by_name.entry(name.last().to_lowercase()).and_modify(|alike| alike.retain(|table| table.name != *name));
    }

    /// By the rules of the dialect.
    pub fn find(&self, dialect: Dialect, parts: &[String]) -> Option<&Arc<Table>> {
        let alike = self.by_name.get(&parts.last()?.to_lowercase())?;
        let is_meant = |table: &&Arc<Table>| {
            table.name.0.len() == parts.len()
                && parts.iter().zip(&*table.name.0).all(|(part, known)| dialect.refers_to(part, known))
        };
        alike.iter().find(|table| *table.name.0 == *parts).or_else(|| alike.iter().find(is_meant))
    }
}
