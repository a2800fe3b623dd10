//! The edges that scripts leave behind, under the names that their tables and columns have in the end.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use crate::{ColumnName, Effect, Filter, Outcome, Step, TableName, Write};

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Edges {
    pub table_edges: Vec<TableEdge>,
    pub column_edges: Vec<ColumnEdge>,
}

#[derive(Debug, Serialize)]
pub struct TableEdge {
    pub from: TableName,
    pub to: TableName,
    pub file: Arc<str>,
    pub line: u64,
    /// Those of the statement that test this table's columns.
    pub filters: Vec<Arc<Filter>>,
}

#[derive(Debug, Serialize)]
pub struct ColumnEdge {
    pub from: ColumnName,
    pub to: ColumnName,
    pub direct: bool,
    pub file: Arc<str>,
    pub line: u64,
    pub steps: Vec<Arc<Step>>,
}

impl Edges {
    pub fn add(&mut self, file: &str, outcome: &Outcome) {
        let file = Arc::from(file);
        for statement in &outcome.statements {
            for effect in &statement.effects {
                match effect {
                    Effect::Write(write) => self.add_write(&file, statement.line, write),
                    Effect::Rename { from, to } => {
                        self.tables().filter(|name| *name == from).for_each(|name| name.clone_from(to))
                    }
                    Effect::RenameColumn { from, to } => {
                        let ends = self.column_edges.iter_mut().flat_map(|edge| [&mut edge.from, &mut edge.to]);
                        ends.filter(|name| *name == from).for_each(|name| name.column = to.as_str().into());
                    }
                    Effect::Create(_) | Effect::Define(_) | Effect::Drop(_) | Effect::Read(_) => {}
                }
            }
        }
    }

    fn tables(&mut self) -> impl Iterator<Item = &mut TableName> {
        let of_columns = self.column_edges.iter_mut().flat_map(|edge| [&mut edge.from.table, &mut edge.to.table]);
        self.table_edges.iter_mut().flat_map(|edge| [&mut edge.from, &mut edge.to]).chain(of_columns)
    }

    fn add_write(&mut self, file: &Arc<str>, line: u64, Write { target, flow }: &Write) {
        for from in &flow.inputs {
            let filters =
                flow.filters.iter().filter(|filter| filter.columns.iter().any(|column| column.table == *from));
            self.table_edges.push(TableEdge {
                from: from.clone(),
                to: target.clone(),
                file: file.clone(),
                line,
                filters: filters.cloned().collect(),
            });
        }
        for derivation in &flow.columns {
            for from in BTreeSet::union(&derivation.direct, &derivation.indirect) {
                self.column_edges.push(ColumnEdge {
                    from: from.clone(),
                    to: target.column(&derivation.column),
                    direct: derivation.direct.contains(from),
                    file: file.clone(),
                    line: derivation.steps.first().map_or(line, |step| step.line),
                    steps: derivation.steps.clone(),
                });
            }
        }
    }
}
