//! The sources of a function's result.

use sqlparser::ast::{
    Expr, Function, FunctionArg, FunctionArgExpr, FunctionArgumentClause, FunctionArguments, Ident, NamedWindowExpr,
    WindowSpec, WindowType,
};

use super::arguments::{argument, expressions, listed};
use super::{Scope, last_part, parts};
use crate::Dialect;
use crate::dialect::same;
use crate::relation::{Field, Value};
use crate::script::Result;
use crate::session::Session;

/// Their first argument may be a unit such as `day`, when they have this many.
const UNIT_FIRST: [(&str, usize); 13] = [
    ("dateadd", 3),
    ("datediff", 3),
    ("date_add", 3),
    ("date_diff", 3),
    ("timeadd", 3),
    ("timediff", 3),
    ("timestampadd", 3),
    ("timestampdiff", 3),
    ("get_format", 2),
    ("date_trunc", 2),
    ("date_part", 2),
    ("datepart", 2),
    ("datename", 2),
];

/// Whether that argument only chooses among the others.
fn only_chooses(function: &str, place: usize) -> bool {
    matches!(
        (function, place),
        ("if" | "iff" | "iif", 0)
            | ("max_by" | "min_by" | "arg_max" | "arg_min" | "filter", 1)
            | ("grouping" | "grouping_id", _)
    )
}

impl Session<'_> {
    fn is_unit(&self, function: &str, place: usize, count: usize, given: &Expr) -> bool {
        let is_word = matches!(given, Expr::Identifier(Ident { quote_style: None, .. }));
        match self.dialect {
            // `WEEK(MONDAY)` is one too.
            Dialect::BigQuery if function.ends_with("_trunc") || ["last_day", "normalize"].contains(&function) => {
                place == 1
            }
            Dialect::BigQuery => function.ends_with("_diff") && place == 2,
            Dialect::Postgres | Dialect::Trino | Dialect::DuckDb | Dialect::Sqlite => false,
            _ if function == "last_day" => is_word && place == 1,
            // These take their unit as a text, so that a name there is a column.
            Dialect::MySql | Dialect::Hive | Dialect::Spark if ["date_trunc", "date_part"].contains(&function) => false,
            _ => is_word && place == 0 && UNIT_FIRST.contains(&(function, count)),
        }
    }

    pub(super) fn call(&mut self, call: &Function, scope: &Scope) -> Result<Value> {
        let (function, arguments) = (last_part(&call.name).to_lowercase(), listed(call));
        let mut value = match (function.as_str(), &call.args, &Vec::from_iter(expressions(arguments))[..]) {
            (_, FunctionArguments::Subquery(query), _) => self.subquery(query, scope)?,
            // MySQL's name for the row that could not be inserted.
            ("values", _, [Expr::Identifier(column)]) => {
                Value::clone(&self.column_called(&[Ident::new("excluded"), column.clone()], scope).value)
            }
            ("named_struct", _, pairs) => {
                let mut members = Vec::new();
                for [name, member] in pairs.as_chunks().0 {
                    members.push(Field::new(name.to_string().trim_matches(['\'', '"']), self.value(member, scope)?));
                }
                Value::record(&members)
            }
            ("struct" | "row", _, members) if members.len() == arguments.len() => {
                self.record(members.iter().map(|member| (*member, None)), scope)?
            }
            ("array_agg" | "collect_list" | "collect_set" | "any_value", _, [only]) => {
                Value { data_type: None, ..Value::clone(&*self.value(only, scope)?) }
            }
            _ => self.of_arguments(&function, arguments, scope)?,
        };
        // DuckDB lets `name.upper()` stand for `upper(name)`.
        if let Some((_, receiver)) = parts(&call.name)?.split_last().filter(|_| self.dialect == Dialect::DuckDb)
            && !receiver.is_empty()
            && self.is_known(receiver, scope)
        {
            value.absorb(&self.column_called(receiver, scope).value);
        }
        let mut keys = Vec::from_iter(call.filter.as_deref());
        for clause in if let FunctionArguments::List(list) = &call.args { &list.clauses[..] } else { &[] } {
            match clause {
                FunctionArgumentClause::OrderBy(order) => keys.extend(order.iter().map(|key| &key.expr)),
                FunctionArgumentClause::Where(condition) => keys.push(condition),
                FunctionArgumentClause::Having(bound) => keys.push(&bound.1),
                _ => {}
            }
        }
        for key in &call.within_group {
            match function.contains("percentile") || function == "mode" {
                true => value.absorb(&*self.value(&key.expr, scope)?),
                false => keys.push(&key.expr),
            }
        }
        keys.extend(call.over.iter().flat_map(|window| window_keys(window, scope)));
        value.depend_on(&self.condition(keys, scope)?);
        Ok(value)
    }

    fn of_arguments(&mut self, function: &str, arguments: &[FunctionArg], scope: &Scope) -> Result<Value> {
        let mut value = Value::default();
        for (place, given) in arguments.iter().enumerate() {
            match argument(given) {
                FunctionArgExpr::Expr(unit) if self.is_unit(function, place, arguments.len(), unit) => {}
                FunctionArgExpr::Expr(chooser) if only_chooses(function, place) => {
                    value.depend_on(&self.condition([chooser], scope)?)
                }
                FunctionArgExpr::Expr(expression) => value.absorb(&*self.value(expression, scope)?),
                _ if function == "count" => {}
                FunctionArgExpr::QualifiedWildcard(name) => {
                    value.absorb(&self.column_called(&parts(name)?, scope).value)
                }
                FunctionArgExpr::Wildcard => value.absorb(&Value::record(&scope.star)),
                FunctionArgExpr::WildcardWithOptions(options) => {
                    value.absorb(&Value::record(&self.adjusted(scope.star.clone(), options, scope)?))
                }
            }
        }
        Ok(value)
    }
}

fn window_keys<'a>(window: &'a WindowType, scope: &Scope<'a>) -> Vec<&'a Expr> {
    let (mut specs, mut named): (Vec<&WindowSpec>, _) = match window {
        WindowType::WindowSpec(spec) => (vec![spec], spec.window_name.as_ref()),
        WindowType::NamedWindow(name) => (Vec::new(), Some(name)),
    };
    // One window may build on another, and a wrong script may close the ring.
    for _ in scope.windows {
        named = match scope
            .windows
            .iter()
            .find(|window| named.is_some_and(|name| same(&name.value, &window.0.value)))
            .map(|window| &window.1)
        {
            Some(NamedWindowExpr::NamedWindow(other)) => Some(other),
            Some(NamedWindowExpr::WindowSpec(spec)) => {
                specs.push(spec);
                spec.window_name.as_ref()
            }
            None => break,
        };
    }
    specs
        .into_iter()
        .flat_map(|spec| spec.partition_by.iter().chain(spec.order_by.iter().map(|key| &key.expr)))
        .collect()
}
