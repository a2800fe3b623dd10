//! An expression or a condition with its place, as the type `generic_sql_clause` stores it.

use gazetteer_model::Entity;
use gazetteer_sql_lineage::{Derivation, Flow};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Clause {
    /// What later expressions call it, or the kind of a filter.
    pub name: String,
    pub expression: String,
    pub line: u64,
}

impl Clause {
    pub fn steps_of(column: &Derivation) -> Vec<Self> {
        let steps = column.steps.iter();
        steps
            .map(|step| Self { name: step.name.clone(), expression: step.expression.clone(), line: step.line })
            .collect()
    }

    pub fn filters_of(flow: &Flow) -> Vec<Self> {
        let filters = flow.filters.iter();
        filters
            .map(|filter| Self {
                name: filter.kind.to_string(),
                expression: filter.expression.clone(),
                line: filter.line,
            })
            .collect()
    }

    pub(super) fn stored(entity: &Entity, attribute: &str) -> Vec<Self> {
        entity.values.get(attribute).and_then(|value| Vec::deserialize(value).ok()).unwrap_or_default()
    }
}
