//! `PIVOT`, `UNPIVOT` and `MATCH_RECOGNIZE`.

use std::rc::Rc;

use sqlparser::ast::{Expr, ExprWithAlias, PivotValueSource, RowsPerMatch, TableFactor};

use super::Scope;
use super::arguments::{expressions, listed};
use super::expression::plain_name;
use super::scope::Binding;
use crate::Dialect;
use crate::dialect::same;
use crate::relation::{Field, Open, Relation, Value};
use crate::script::Result;
use crate::session::Session;

fn items(expression: &Expr) -> &[Expr] {
    if let Expr::Tuple(items) = expression { items } else { std::slice::from_ref(expression) }
}

/// Whether the expression names the column, at any depth of calls and operators.
fn mentions(expression: &Expr, column: &str) -> bool {
    match expression {
        Expr::Function(call) => expressions(listed(call)).any(|argument| mentions(argument, column)),
        Expr::BinaryOp { left, right, .. } => mentions(left, column) || mentions(right, column),
        Expr::Cast { expr, .. } | Expr::UnaryOp { expr, .. } | Expr::Nested(expr) => mentions(expr, column),
        Expr::Case { conditions, else_result, .. } => conditions
            .iter()
            .flat_map(|when| [&when.condition, &when.result])
            .chain(else_result.as_deref())
            .any(|part| mentions(part, column)),
        Expr::Tuple(items) => items.iter().any(|item| mentions(item, column)),
        other => plain_name(other).and_then(<[_]>::last).is_some_and(|name| same(&name.value, column)),
    }
}

impl Session<'_> {
    pub(super) fn reshaped(&mut self, factor: &TableFactor, outer: &Scope) -> Result<Relation> {
        let (TableFactor::Pivot { table, .. }
        | TableFactor::Unpivot { table, .. }
        | TableFactor::MatchRecognize { table, .. }) = factor
        else {
            return Ok(Relation::default());
        };
        let mut scope = outer.inner();
        self.add_factor(table, &mut scope)?;
        let mut relation = Relation { fields: scope.star.clone(), open: scope.open.clone(), rows: scope.all_rows() };
        match factor {
            TableFactor::Pivot { aggregate_functions, value_column, value_source, .. } => {
                self.pivot(aggregate_functions, value_column, value_source, &scope, &mut relation)?;
            }
            TableFactor::Unpivot { value, name, columns, .. } => {
                relation.fields.retain(|field| !columns.iter().any(|column| mentions(&column.expr, &field.name)));
                let mut values = Vec::new();
                for (place, output) in items(value).iter().enumerate() {
                    let mut merged = Value::default();
                    for source in columns.iter().filter_map(|column| items(&column.expr).get(place)) {
                        merged = merged.merged(&*self.value(source, &scope)?);
                    }
                    values.push(Field::new(
                        &plain_name(output).map(|name| self.stored(name).join(".")).unwrap_or_default(),
                        merged,
                    ));
                }
                let label = Field::new(
                    &self.dialect.stored(name),
                    self.condition(columns.iter().map(|column| &column.expr), &scope)?,
                );
                values.insert(if self.dialect == Dialect::BigQuery { values.len() } else { 0 }, label);
                relation.fields.extend(values);
            }
            TableFactor::MatchRecognize { partition_by, order_by, measures, rows_per_match, symbols, .. } => {
                if !matches!(rows_per_match, Some(RowsPerMatch::AllRows(_))) {
                    relation.fields =
                        partition_by.iter().filter_map(plain_name).map(|key| self.column_called(key, &scope)).collect();
                    relation.open.clear();
                }
                // A pattern's variable qualifies the input's columns, and need not be defined.
                let input =
                    Rc::new(Relation { fields: scope.star.clone(), open: scope.open.clone(), ..Relation::default() });
                let TableFactor::MatchRecognize { pattern, .. } = factor else { return Ok(relation) };
                for symbol in pattern.to_string().split(|next: char| !next.is_alphanumeric() && next != '_') {
                    scope.bindings.push(Binding {
                        name: vec![symbol.to_owned()],
                        relation: input.clone(),
                        table: None,
                    });
                }
                let keys = self.condition(
                    order_by.iter().map(|key| &key.expr).chain(symbols.iter().map(|symbol| &symbol.definition)),
                    &scope,
                )?;
                for measure in measures {
                    relation.fields.push(
                        self.computed(&self.dialect.stored(&measure.alias), &measure.expr, &scope)?.merged(&keys),
                    );
                }
            }
            _ => {}
        }
        Ok(relation)
    }

    fn pivot(
        &mut self,
        aggregates: &[ExprWithAlias],
        keys: &[Expr],
        values: &PivotValueSource,
        scope: &Scope,
        relation: &mut Relation,
    ) -> Result<()> {
        relation.fields.retain(|field| {
            !aggregates.iter().map(|aggregate| &aggregate.expr).chain(keys).any(|used| mentions(used, &field.name))
        });
        let (keys, mut results) = (self.condition(keys, scope)?, Vec::new());
        for aggregate in aggregates {
            let name = aggregate.alias.as_ref().map(|alias| self.dialect.stored(alias)).unwrap_or_default();
            results.push(self.computed(&name, &aggregate.expr, scope)?.merged(&keys));
        }
        let PivotValueSource::List(values) = values else {
            relation.open.push(Open::Value(Rc::new(Value { members: Vec::new(), ..Value::record(&results) })));
            return Ok(());
        };
        self.spend(values.len() * results.len())?;
        for value in values {
            let literal = value.expr.to_string();
            let literal = if self.dialect == Dialect::Snowflake { &literal } else { literal.trim_matches(['\'', '"']) };
            let label = value.alias.as_ref().map_or(literal.to_owned(), |alias| self.dialect.stored(alias));
            relation.fields.extend(results.iter().map(|result| {
                let name = match self.dialect {
                    _ if result.name.is_empty() => label.clone(),
                    Dialect::BigQuery => format!("{}_{label}", result.name),
                    Dialect::Spark if results.len() == 1 => label.clone(),
                    _ => format!("{label}_{}", result.name),
                };
                Field::new(&name, result.value.clone())
            }));
        }
        Ok(())
    }
}
