//! What a script would put into the catalog.

use std::collections::BTreeSet;
use std::sync::Arc;

use async_graphql::{Context, Object, SimpleObject};
use gazetteer_ingest::sql::{Clause, ColumnName, Reading, TableKind, TableName};

use super::{SqlClause, SqlDialect, SqlProblem, clauses, problems};
use crate::context::RequestContext;
use crate::errors::Result;
use crate::scope::{Entity, Scope};

pub(super) struct SqlLineage {
    scope: Arc<Scope>,
    reading: Box<Reading>,
    /// Those that it creates, reads or writes, in order.
    tables: Vec<TableName>,
}

impl SqlLineage {
    pub fn new(scope: Arc<Scope>, reading: Reading) -> Self {
        let summary = &reading.summary;
        let linked = summary.loads.iter().flat_map(|load| load.target.iter().chain(&load.flow.inputs));
        let tables = Vec::from_iter(BTreeSet::from_iter(linked.chain(summary.created.keys()).cloned()));
        Self { scope, reading: reading.into(), tables }
    }

    fn number(&self, table: &TableName) -> usize {
        self.tables.partition_point(|other| other < table)
    }
}

/// A table that a script creates, reads or writes.
#[derive(SimpleObject)]
struct SqlTable {
    /// Its own name.
    name: String,
    /// The databases and schemas around it, outermost first.
    namespace: Vec<String>,
    /// Whether it is a view, materialized or not.
    is_view: bool,
    /// Whether the script creates it.
    is_created: bool,
    /// The catalog's table, if it has it.
    entity: Option<Entity>,
    /// In order. Of a table that nothing defines, those that the script names.
    columns: Vec<SqlColumn>,
}

/// A column of a script's table.
#[derive(SimpleObject)]
struct SqlColumn {
    /// Its name.
    name: String,
    /// Its type, if that is known.
    data_type: Option<String>,
}

/// All that a script writes to one table, or a query that only reads. Tables are given by their places in `tables`.
#[derive(SimpleObject)]
struct SqlLoad {
    /// The table that it fills.
    target: Option<usize>,
    /// The tables that it reads, if only to join or to filter.
    inputs: Vec<usize>,
    /// Where its first statement starts.
    line: u64,
    /// Its statements.
    code: String,
    /// The clauses that decide which rows there are.
    filters: Vec<SqlClause>,
    /// The columns that it fills or gives.
    columns: Vec<SqlOutput>,
}

/// A column that a load fills or gives.
#[derive(SimpleObject)]
struct SqlOutput {
    /// Its name.
    name: String,
    /// The expressions on the way to it, the last one first. A plain copy has none.
    steps: Vec<SqlClause>,
    /// What it comes from.
    sources: Vec<SqlSource>,
}

/// A column that another comes from.
#[derive(SimpleObject)]
struct SqlSource {
    /// Its table's place in `tables`.
    table: usize,
    /// Its name.
    column: String,
    /// Whether its values flow in. Otherwise it only chooses or orders them.
    direct: bool,
}

/// A script's lineage, as an import would store it.
#[Object]
impl SqlLineage {
    /// The dialect that it was read in.
    async fn dialect(&self) -> SqlDialect {
        self.reading.settings.dialect.into()
    }

    /// The system, or Hive cluster, that its tables were looked for in.
    async fn system(&self) -> &str {
        self.reading.system()
    }

    /// Where its unqualified tables lie.
    async fn default_namespace(&self) -> String {
        self.reading.settings.namespace.join(".")
    }

    /// By name.
    async fn tables(&self, ctx: &Context<'_>) -> Result<Vec<SqlTable>> {
        let Reading { summary, settings, .. } = &*self.reading;
        let held =
            |name: &TableName| self.reading.table_entity(name).map(|entity| self.scope.wrap(entity.clone().into()));
        let mut tables = Vec::new();
        for table in ctx.listed(self.tables.iter().filter_map(|name| summary.tables.find(settings.dialect, &name.0)))? {
            let columns = table
                .columns
                .iter()
                .map(|column| SqlColumn { name: column.name.clone(), data_type: column.data_type.clone() });
            tables.push(SqlTable {
                name: table.name.last().to_owned(),
                namespace: table.name.namespace().to_vec(),
                is_view: table.kind != TableKind::Table,
                is_created: summary.created.contains_key(&table.name),
                entity: held(&table.name),
                columns: ctx.listed(columns)?,
            });
        }
        Ok(tables)
    }

    /// In the order of the script.
    async fn loads(&self, ctx: &Context<'_>) -> Result<Vec<SqlLoad>> {
        let source = |name: &ColumnName, direct| SqlSource {
            table: self.number(&name.table),
            column: name.column.to_string(),
            direct,
        };
        let mut loads = Vec::new();
        for load in ctx.listed(&self.reading.summary.loads)? {
            ctx.spend(load.flow.sources().count())?;
            let columns = load.flow.columns.iter().map(|column| SqlOutput {
                name: column.column.clone(),
                steps: clauses(Clause::steps_of(column)),
                sources: column
                    .direct
                    .iter()
                    .map(|name| source(name, true))
                    .chain(column.indirect.iter().map(|name| source(name, false)))
                    .collect(),
            });
            loads.push(SqlLoad {
                target: load.target.as_ref().map(|name| self.number(name)),
                inputs: load.flow.inputs.iter().map(|name| self.number(name)).collect(),
                line: load.line(),
                code: load.code(),
                filters: clauses(Clause::filters_of(&load.flow)),
                columns: ctx.listed(columns)?,
            });
        }
        Ok(loads)
    }

    /// What was not understood.
    async fn problems(&self, ctx: &Context<'_>) -> Result<Vec<SqlProblem<'_>>> {
        ctx.listed(problems(&self.reading.scripts, &self.reading.summary.problems))
    }
}
