//! What one look at a source showed. `gazetteer import` sends it as JSON, so a new field needs a default.

use std::collections::BTreeMap;

use gazetteer_formats::hive;
use gazetteer_model::{ColumnStatistics, Millis};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Listing {
    /// The name of its system in the catalog.
    pub system: String,
    /// The product, such as `postgresql`.
    pub platform: String,
    pub holds: Holding,
    /// The full path of a source that is a file or a folder.
    pub file: Option<String>,
    /// The database that holds the namespaces, where they are schemas.
    pub database: Option<String>,
    pub namespaces: Vec<Namespace>,
    /// Whether a namespace that is not here is known not to exist, if it was chosen.
    pub shows_all_namespaces: bool,
    /// Empty when all were.
    pub chosen: Vec<String>,
    /// Set when just this table was looked for.
    pub only_table: Option<String>,
    pub warnings: Vec<String>,
}

/// What the [`Table`]s of a listing are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Holding {
    #[default]
    Tables,
    Topics,
    Files,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Namespace {
    /// None where tables lie in the system itself.
    pub name: Option<String>,
    pub comment: Option<String>,
    /// The directory of a metastore's database.
    pub location: Option<String>,
    pub look: Look,
    pub tables: Vec<Table>,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Look {
    /// What is not here does not exist.
    Whole,
    /// The user's rights may hide tables and columns.
    #[default]
    Partial,
    /// The user may not read it.
    Denied,
    Failed(String),
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Table {
    pub name: String,
    /// Such as `TABLE`, `VIEW`, `MATERIALIZED VIEW` or `PARTITION`.
    pub kind: String,
    pub comment: Option<String>,
    /// A view's query, if the user may see it.
    pub definition: Option<String>,
    /// The source's own estimates.
    pub rows: Option<i64>,
    pub bytes: Option<i64>,
    /// Empty when they could not be read, as those of a broken view.
    pub columns: Vec<Column>,
    pub foreign_keys: Vec<ForeignKey>,
    pub partition_of: Option<TableName>,
    /// Of a topic or of files.
    pub partitions: Option<u64>,
    pub format: Option<String>,
    pub path: Option<String>,
    pub properties: BTreeMap<String, String>,
    /// When its data last changed.
    pub written_at: Option<Millis>,
    /// Counters that the source raises when it is written and read.
    pub writes: Option<i64>,
    pub reads: Option<i64>,
    /// The reads that this look added, after it took that counter.
    pub own_reads: i64,
    /// Only a part of its data was read.
    pub may_have_more_columns: bool,
    /// What could not be read of it, and why.
    pub problems: Vec<String>,
    /// As a metastore has it, without its columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of_hive: Option<Box<hive::Table>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Column {
    pub name: String,
    pub data_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    pub nullable: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub primary_key: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub partition_key: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Column>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statistics: Option<ColumnStatistics>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ForeignKey {
    pub columns: Vec<String>,
    pub table: TableName,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TableName {
    pub namespace: Option<String>,
    pub name: String,
}

impl Listing {
    /// Whether it shows that a namespace which it does not have is gone.
    pub fn would_show(&self, namespace: &str) -> bool {
        self.shows_all_namespaces && (self.chosen.is_empty() || self.chosen.iter().any(|name| name == namespace))
    }
}

impl Table {
    /// Whether a column that it does not list is known not to exist.
    pub fn has_all_columns(&self, namespace: &Namespace, holds: Holding) -> bool {
        let may_hide_some = holds == Holding::Tables && namespace.look != Look::Whole;
        !self.columns.is_empty() && !self.may_have_more_columns && !may_hide_some
    }
}
