//! Functions that give rows: `explode`, `UNNEST`, `FLATTEN` and their kin.

use std::rc::Rc;

use sqlparser::ast::{Expr, Ident, JsonTableColumn, TableAlias};

use super::arguments::{expressions, listed};
use super::{Scope, last_part, spelled_out};
use crate::Dialect;
use crate::relation::{Field, Open, Relation, Value};
use crate::script::Result;
use crate::session::Session;
use crate::shape::{Shape, shape};

/// Those that Hive and Spark also take in a select list, for several columns.
const GENERATORS: [&str; 8] =
    ["explode", "explode_outer", "posexplode", "posexplode_outer", "inline", "inline_outer", "stack", "json_tuple"];

fn named(names: &[&str], value: &Value) -> Vec<Field> {
    let value = Rc::new(Value { data_type: None, members: Vec::new(), ..value.clone() });
    names.iter().map(|name| Field::new(name, value.clone())).collect()
}

/// The columns of one collection's items. `None` when its type does not tell.
fn items_of(collection: &Value, name: &str, spreads_structs: bool) -> Option<Vec<Field>> {
    let element = collection.element();
    let members = element.all_members();
    match collection.data_type.as_deref().map(shape) {
        _ if spreads_structs && !members.is_empty() => Some(members),
        Some(Shape::Map(..)) => Some([named(&["key"], collection), vec![Field::new("value", element)]].concat()),
        Some(Shape::Array(_)) => Some(vec![Field::new(name, element)]),
        _ => None,
    }
}

impl Session<'_> {
    /// `own_name` is what its one column is called if it has only one.
    fn rows_of(
        &mut self,
        function: &str,
        arguments: &[&Expr],
        own_name: &str,
        names: &[String],
        scope: &Scope,
    ) -> Result<Relation> {
        let values: Vec<Rc<Value>> = arguments
            .iter()
            .map(|argument| Ok(self.computed(own_name, argument, scope)?.value))
            .collect::<Result<_>>()?;
        let mut all = Value::default();
        values.iter().for_each(|value| all.absorb(value));
        let function = function.to_lowercase();
        let known = match (function.trim_end_matches("_outer"), &values[..]) {
            ("explode", [only]) => items_of(only, "col", false),
            ("posexplode", [only]) => items_of(only, "col", false).map(|items| [named(&["pos"], only), items].concat()),
            ("inline", [only]) => items_of(only, "col", true),
            ("unnest", _) => {
                let spreads =
                    self.dialect != Dialect::MySql && !(self.dialect == Dialect::Trino && names.len() == values.len());
                let each = values.iter().map(|value| {
                    items_of(value, own_name, spreads)
                        .or_else(|| (values.len() > 1).then(|| vec![Field::new(own_name, value.element())]))
                });
                each.collect::<Option<Vec<_>>>().map(|each| each.concat())
            }
            ("stack", [_, cells @ ..]) => {
                arguments[0].to_string().parse::<usize>().ok().filter(|rows| *rows > 0).map(|rows| {
                    let width = cells.len().div_ceil(rows);
                    let column = |place: usize| {
                        cells
                            .iter()
                            .skip(place)
                            .step_by(width)
                            .fold(Value::default(), |column, cell| column.merged(cell))
                    };
                    (0..width).map(|place| Field::new(&format!("col{place}"), column(place))).collect()
                })
            }
            ("json_tuple", [_, keys @ ..]) => {
                Some((0..keys.len()).flat_map(|place| named(&[&format!("c{place}")], &all)).collect())
            }
            ("flatten", _) => Some(named(&["seq", "key", "path", "index", "value", "this"], &all)),
            ("split_to_table" | "strtok_split_to_table", _) => Some(named(&["seq", "index", "value"], &all)),
            _ => None,
        };
        let (mut fields, open) = match (known, &values[..]) {
            (Some(fields), _) => (fields, Vec::new()),
            (None, [only]) if names.len() <= 1 => {
                (vec![Field::new(own_name, only.element())], vec![Open::Value(Rc::new(only.element()))])
            }
            (None, _) => (named(&[own_name], &all), vec![Open::Value(Rc::new(all.clone()))]),
        };
        // A further name is for the item's number.
        fields.extend(named(&vec![""; names.len().saturating_sub(fields.len())], &all));
        fields.iter_mut().zip(names).for_each(|(field, name)| field.name = name.as_str().into());
        Ok(Relation { fields, open: if names.is_empty() { open } else { Vec::new() }, ..Relation::default() })
    }

    pub(super) fn add_call(
        &mut self,
        function: &str,
        arguments: &[&Expr],
        alias: Option<&TableAlias>,
        scope: &mut Scope,
    ) -> Result<()> {
        if ["identifier", "table"].contains(&function.to_lowercase().as_str()) {
            return self.add_table(&spelled_out(arguments.first().copied())?, alias, scope);
        }
        let names = Vec::from_iter(
            alias.iter().flat_map(|alias| &alias.columns).map(|column| self.dialect.stored(&column.name)),
        );
        let own_name = alias.map_or(function, |alias| &alias.name.value);
        let relation = self.rows_of(function, arguments, own_name, &names, scope)?;
        scope.bind(vec![own_name.to_owned()], Rc::new(relation), None);
        Ok(())
    }

    pub(super) fn add_expression(
        &mut self,
        expression: &Expr,
        alias: Option<&TableAlias>,
        scope: &mut Scope,
    ) -> Result<()> {
        match expression {
            Expr::Function(call) => {
                self.add_call(last_part(&call.name), &Vec::from_iter(expressions(listed(call))), alias, scope)
            }
            other => self.add_call("table", &[other], alias, scope),
        }
    }

    /// The columns of an item of a select list, if it is such a function.
    pub(super) fn generated(&mut self, item: &Expr, names: &[Ident], scope: &Scope) -> Result<Option<Vec<Field>>> {
        match item {
            Expr::Function(call)
                if self.dialect.is_hive_like()
                    && GENERATORS.contains(&last_part(&call.name).to_lowercase().as_str()) =>
            {
                let arguments = Vec::from_iter(expressions(listed(call)));
                Ok(Some(self.rows_of(last_part(&call.name), &arguments, "col", &self.stored(names), scope)?.fields))
            }
            _ => Ok(None),
        }
    }

    pub(super) fn json_table(
        &mut self,
        document: &Expr,
        columns: &[JsonTableColumn],
        scope: &Scope,
    ) -> Result<Relation> {
        let (value, mut names) = (self.value(document, scope)?, Vec::new());
        let mut waiting = Vec::from_iter(columns.iter().rev());
        while let Some(column) = waiting.pop() {
            match column {
                JsonTableColumn::Named(column) => names.push(column.name.value.as_str()),
                JsonTableColumn::ForOrdinality(name) => names.push(&name.value),
                JsonTableColumn::Nested(nested) => waiting.extend(nested.columns.iter().rev()),
            }
        }
        Ok(Relation { fields: named(&names, &value), ..Relation::default() })
    }
}
