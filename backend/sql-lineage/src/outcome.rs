//! What a script was found to do. Lines count from 1.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use crate::{ColumnName, Table, TableName};

#[derive(Debug, Default)]
pub struct Outcome {
    /// Those that have an effect, in order.
    pub statements: Vec<Statement>,
    pub problems: Vec<Problem>,
    pub names: Names,
    /// Tables and columns that it alters or drops, and that were not there. Running a script twice gives these too.
    pub absent: Vec<Problem>,
}

/// The tables that a script names, understood or not.
#[derive(Debug, Default)]
pub struct Names {
    pub used: BTreeSet<TableName>,
    pub created: BTreeSet<TableName>,
    /// Those of them with `IF NOT EXISTS`.
    pub created_if_absent: BTreeSet<TableName>,
    pub dropped: BTreeSet<TableName>,
    /// Or renamed.
    pub dropped_namespaces: BTreeSet<TableName>,
}

/// Something that was not understood, so that edges may be missing.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    pub line: u64,
    pub message: String,
}

#[derive(Debug)]
pub struct Statement {
    pub line: u64,
    pub text: String,
    /// The procedure, function or trigger that it lies in.
    pub routine: Option<String>,
    pub effects: Vec<Effect>,
}

/// Temporary tables are traced through, and appear in none.
#[derive(Debug)]
pub enum Effect {
    /// Its `Define` follows.
    Create(TableName),
    /// The table as it is after being created or altered.
    Define(Arc<Table>),
    Rename {
        from: TableName,
        to: TableName,
    },
    RenameColumn {
        from: ColumnName,
        to: String,
    },
    Drop(TableName),
    Write(Write),
    /// A query whose rows go to no table.
    Read(Flow),
}

#[derive(Debug)]
pub struct Write {
    pub target: TableName,
    pub flow: Flow,
}

#[derive(Debug, Clone, Default)]
pub struct Flow {
    /// Every table that is read, if only to join or to filter.
    pub inputs: BTreeSet<TableName>,
    pub columns: Vec<Derivation>,
    /// They bear on all the columns. In the order of their lines.
    pub filters: Vec<Arc<Filter>>,
}

#[derive(Debug, Clone)]
pub struct Derivation {
    pub column: String,
    /// Their values flow into it.
    pub direct: BTreeSet<ColumnName>,
    /// They choose or order its values, as in `CASE WHEN` or `OVER`.
    pub indirect: BTreeSet<ColumnName>,
    /// Outermost first. A plain copy has none.
    pub steps: Vec<Arc<Step>>,
}

/// An expression on the way to a column.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    /// What later expressions call it.
    pub name: String,
    pub expression: String,
    pub line: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum FilterKind {
    Join,
    Filter,
    Group,
    Sort,
}

/// A clause that decides which rows there are.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Filter {
    pub line: u64,
    pub kind: FilterKind,
    pub expression: String,
    pub columns: BTreeSet<ColumnName>,
}
