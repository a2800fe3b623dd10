//! The writes for a query, and for how it derives each column.

use std::collections::BTreeSet;

use gazetteer_model::{EndMode, EntityRef};
use gazetteer_sql_lineage::{ColumnName, Dialect, Flow, TableName};
use serde_json::json;

use super::Clause;
use crate::plan::{Group, Placed};

pub(super) const QUERY: &str = "generic_sql_query";

/// The entities that a flow's names stand for. An edge to what has none is left out.
pub(super) trait Entities {
    fn table(&self, name: &TableName) -> Option<EntityRef>;
    fn column(&self, name: &ColumnName) -> Option<EntityRef>;
}

pub(super) struct Query<'a> {
    pub placed: Placed,
    pub name: String,
    pub code: String,
    pub dialect: Dialect,
    pub line: u64,
    pub target: Option<&'a TableName>,
    pub flow: &'a Flow,
}

impl Query<'_> {
    /// Its own write comes last.
    pub fn writes(&self, entities: &impl Entities) -> Group {
        let Self { placed, flow, target, .. } = self;
        let mut group = target.map_or_else(Group::new, |target| column_jobs(placed, target, flow, entities));
        let tested = BTreeSet::from_iter(flow.filters.iter().flat_map(|filter| &filter.columns));
        let influences = if target.is_some() { tested } else { flow.sources().collect() };
        let filters = Clause::filters_of(flow);
        let values = json!({ "name": self.name, "code": self.code, "dialect": self.dialect, "line": self.line, "filters": filters });
        let write = placed
            .write(&self.name, values)
            .with_end("inputs", EndMode::Replace, flow.inputs.iter().filter_map(|name| entities.table(name)))
            .with_end("outputs", EndMode::Replace, target.and_then(|name| entities.table(name)))
            .with_end("influencedBy", EndMode::Replace, influences.into_iter().filter_map(|name| entities.column(name)))
            .with_end(
                "columnJobs",
                EndMode::Replace,
                Vec::from_iter(group.iter().map(|(placed, _)| placed.reference())),
            );
        group.push((placed.clone(), write));
        group
    }
}

/// One for each column that has a source or an expression.
pub(super) fn column_jobs(job: &Placed, target: &TableName, flow: &Flow, entities: &impl Entities) -> Group {
    let columns = |names: &BTreeSet<ColumnName>| Vec::from_iter(names.iter().filter_map(|name| entities.column(name)));
    let mut group = Group::new();
    for derivation in &flow.columns {
        let (direct, indirect) = (columns(&derivation.direct), columns(&derivation.indirect));
        let Some(output) = entities.column(&target.column(&derivation.column)) else { continue };
        if direct.is_empty() && indirect.is_empty() && derivation.steps.is_empty() {
            continue;
        }
        let copied = || {
            Vec::from_iter(derivation.direct.iter().map(|source| &*source.column).collect::<BTreeSet<_>>()).join(", ")
        };
        let values = json!({
            "expression": derivation.steps.first().map_or_else(copied, |step| step.expression.clone()),
            "steps": Clause::steps_of(derivation),
        });
        let name = format!("{}.{}", target.last(), derivation.column);
        let placed = Placed::new("generic_sql_column_job", format!("{}:{name}", job.qualified_name));
        let write = placed
            .write(&name, values)
            .with_end("job", EndMode::Replace, [job.reference()])
            .with_end("inputs", EndMode::Replace, direct)
            .with_end("influencedBy", EndMode::Replace, indirect)
            .with_end("outputs", EndMode::Replace, [output]);
        group.push((placed, write));
    }
    group
}
