//! The columns and the column lineage of data sets that are each the result of one query, as dbt's models are.

use std::collections::{BTreeSet, HashMap};

use gazetteer_formats::feed::{Column, ColumnFlow, Name, Statement};
use gazetteer_model::say;
use gazetteer_model::systems::family;
use gazetteer_sql_lineage::{self as sql, ColumnName, Dialect, Effect, Settings, Table, TableName, Tables, analyse};

fn query(statement: &Statement) -> Option<&str> {
    statement.lineage.as_ref().filter(|lineage| lineage.is_its_query)?.code.as_deref()
}

pub(super) fn has_query(statement: &Statement) -> bool {
    statement.lineage.as_ref().is_some_and(|lineage| lineage.is_its_query)
}

/// Each after those that it reads.
fn in_order(statements: &[Statement]) -> Vec<usize> {
    let places =
        HashMap::<_, _>::from_iter(statements.iter().enumerate().map(|(place, one)| (&one.name.subject, place)));
    let (mut order, mut is_met) = (Vec::new(), vec![false; statements.len()]);
    let mut stack = Vec::from_iter((0..statements.len()).map(|place| (place, false)));
    while let Some((place, has_inputs_done)) = stack.pop() {
        if has_inputs_done {
            order.push(place);
        } else if !std::mem::replace(&mut is_met[place], true) {
            stack.push((place, true));
            let inputs = statements[place].lineage.iter().flat_map(|lineage| &lineage.inputs);
            stack.extend(inputs.filter_map(|input| places.get(&input.subject)).map(|input| (*input, false)));
        }
    }
    order
}

fn dialect_of(platform: &str, code: &str) -> Dialect {
    let stated = if family(platform) == "redshift" { Some(Dialect::Postgres) } else { platform.parse().ok() };
    crate::sql::dialect_of(code, stated)
}

#[derive(Default)]
struct Known {
    tables: Tables,
    names: HashMap<TableName, Name>,
}

impl Known {
    /// A seed and a source may be one table, and only one of them have its columns.
    fn add(&mut self, statement: &Statement, derived: Option<Vec<sql::Column>>) {
        let is_whole = statement.has_all_columns || derived.is_some();
        let Name { path, platform, .. } = &statement.name;
        // Snowflake folds what dbt leaves unquoted.
        let name = TableName::from_iter(
            path.iter().map(|step| if platform == "snowflake" { step.to_lowercase() } else { step.clone() }),
        );
        if self.names.insert(name.clone(), statement.name.clone()).is_none() || is_whole {
            let outermost = statement.columns.iter().filter(|column| column.path.len() == 1);
            let column = |column: &Column| sql::Column {
                name: column.path[0].clone(),
                data_type: column.data_type.clone(),
                ..Default::default()
            };
            self.tables.put(Table {
                name,
                columns: derived
                    .filter(|_| !statement.has_all_columns)
                    .unwrap_or_else(|| outermost.map(column).collect()),
                has_unknown_columns: !is_whole,
                ..Table::default()
            });
        }
    }

    fn columns(&self, columns: &BTreeSet<ColumnName>) -> Vec<(Name, String)> {
        columns.iter().filter_map(|one| Some((self.names.get(&one.table)?.clone(), one.column.to_string()))).collect()
    }

    /// Returns the query's columns if it tells them all.
    fn read(&self, statement: &mut Statement, code: &str, warnings: &mut Vec<String>) -> Option<Vec<sql::Column>> {
        let path = &statement.name.path;
        let settings = Settings {
            dialect: dialect_of(&statement.name.platform, code),
            namespace: path[..path.len() - 1].to_vec(),
            variables: Default::default(),
        };
        let outcome = analyse(&format!("CREATE VIEW gazetteer_model AS {code}"), &settings, &mut self.tables.clone());
        let short = |problem: &sql::Problem| {
            say!("the column lineage of {} may be short: {}", statement.name.last(), problem.message)
        };
        warnings.extend(outcome.problems.first().map(short));
        let (mut flows, mut all) = (Vec::new(), None);
        for effect in outcome.statements.into_iter().flat_map(|statement| statement.effects) {
            match effect {
                Effect::Write(write) => flows = write.flow.columns,
                Effect::Define(view) => {
                    all = (!view.has_unknown_columns && outcome.problems.is_empty()).then(|| view.columns.clone())
                }
                _ => {}
            }
        }
        let places = HashMap::<_, _>::from_iter(
            flows.iter().enumerate().map(|(place, derived)| (derived.column.to_lowercase(), place)),
        );
        for derived in flows {
            let is_listed =
                statement.columns.iter().any(|column| column.path[0].to_lowercase() == derived.column.to_lowercase());
            if !is_listed && statement.has_all_columns {
                continue;
            }
            statement
                .columns
                .extend((!is_listed).then(|| Column { path: vec![derived.column.clone()], ..Column::default() }));
            let flow = ColumnFlow {
                direct: self.columns(&derived.direct),
                indirect: self.columns(&derived.indirect),
                expression: derived.steps.first().map(|step| step.expression.clone()),
                output: (statement.name.clone(), derived.column),
            };
            statement.lineage.as_mut()?.columns.push(flow);
        }
        if !statement.has_all_columns {
            statement
                .columns
                .sort_by_cached_key(|column| places.get(&column.path[0].to_lowercase()).copied().unwrap_or(usize::MAX));
        }
        all
    }
}

/// With a warning for each query that was not wholly understood.
pub(super) fn analysed(mut statements: Vec<Statement>) -> (Vec<Statement>, Vec<String>) {
    let (mut known, mut warnings) = (Known::default(), Vec::new());
    for place in in_order(&statements) {
        let statement = &mut statements[place];
        let derived = query(statement).map(str::to_owned).and_then(|code| known.read(statement, &code, &mut warnings));
        known.add(statement, derived);
    }
    (statements, warnings)
}
