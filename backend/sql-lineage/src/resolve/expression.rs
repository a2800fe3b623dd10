//! The sources of an expression.

use std::rc::Rc;
use std::sync::Arc;

use sqlparser::ast::{self, AccessExpr, Expr, Ident, InTarget, Query, Subscript};

use super::scope::numbered;
use super::{Scope, parts};
use crate::relation::{Field, Value};
use crate::script::{Result, restore};
use crate::session::Session;
use crate::{Dialect, Filter, FilterKind, Step};

/// Characters of an expression that are kept.
const TEXT: usize = 4_000;

pub(super) fn written(tree: &impl ToString) -> String {
    let text = restore(&tree.to_string());
    text.char_indices().nth(TEXT).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

/// The name, if the expression is only a column.
pub(super) fn plain_name(expression: &Expr) -> Option<&[Ident]> {
    match expression {
        Expr::Identifier(name) => Some(std::slice::from_ref(name)),
        Expr::CompoundIdentifier(name) => Some(name),
        Expr::Nested(inner) => plain_name(inner),
        _ => None,
    }
}

/// The parts whose values flow into an expression that has no rule of its own.
fn operands(expression: &Expr) -> Vec<&Expr> {
    use Expr::*;
    match expression {
        IsFalse(only) | IsNotFalse(only) | IsTrue(only) | IsNotTrue(only) | IsNull(only) | IsNotNull(only)
        | IsUnknown(only) | IsNotUnknown(only) | OuterJoin(only) | Prior(only) => vec![only],
        IsJson { expr, .. }
        | IsNormalized { expr, .. }
        | UnaryOp { expr, .. }
        | Convert { expr, .. }
        | Extract { expr, .. }
        | Ceil { expr, .. }
        | Floor { expr, .. }
        | Collate { expr, .. }
        | Named { expr, .. }
        | JsonAccess { value: expr, .. }
        | Prefixed { value: expr, .. } => vec![expr],
        IsDistinctFrom(a, b) | IsNotDistinctFrom(a, b) => vec![a, b],
        BinaryOp { left, right, .. } | AnyOp { left, right, .. } | AllOp { left, right, .. } => vec![left, right],
        Like { expr, pattern, .. }
        | ILike { expr, pattern, .. }
        | SimilarTo { expr, pattern, .. }
        | RLike { expr, pattern, .. } => vec![expr, pattern],
        AtTimeZone { timestamp: a, time_zone: b } | Position { expr: a, r#in: b } => vec![a, b],
        Between { expr, low, high, .. } => vec![expr, low, high],
        In { expr, target: InTarget::List(items), .. } => [&**expr].into_iter().chain(items).collect(),
        In { expr, target: InTarget::Unnest(array), .. } => vec![expr, array],
        In { expr, .. } => vec![expr],
        Substring { expr, substring_from, substring_for, .. } => {
            [expr].into_iter().chain(substring_from).chain(substring_for).map(|one| &**one).collect()
        }
        Trim { expr, trim_what, trim_characters, .. } => {
            [&**expr].into_iter().chain(trim_what.as_deref()).chain(trim_characters.iter().flatten()).collect()
        }
        Overlay { expr, overlay_what, overlay_from, overlay_for } => {
            [expr, overlay_what, overlay_from].into_iter().chain(overlay_for).map(|one| &**one).collect()
        }
        GroupingSets(sets) | Cube(sets) | Rollup(sets) => sets.iter().flatten().collect(),
        Tuple(items) => items.iter().collect(),
        Array(array) => array.elem.iter().collect(),
        Map(map) => map.entries.iter().flat_map(|entry| [&*entry.key, &*entry.value]).collect(),
        Interval(interval) => vec![&interval.value],
        MemberOf(test) => vec![&test.value, &test.array],
        Identifier(_)
        | CompoundIdentifier(_)
        | CompoundFieldAccess { .. }
        | Cast { .. }
        | Nested(_)
        | Value(_)
        | TypedString(_)
        | Function(_)
        | Case { .. }
        | Exists { .. }
        | Subquery(_)
        | Struct { .. }
        | Dictionary(_)
        | MatchAgainst { .. }
        | Wildcard(_)
        | QualifiedWildcard(..)
        | Lambda(_) => Vec::new(),
    }
}

impl Session<'_> {
    pub fn value(&mut self, expression: &Expr, scope: &Scope) -> Result<Rc<Value>> {
        self.spend(0)?;
        let mut value = Value::default();
        match expression {
            Expr::Identifier(_) | Expr::CompoundIdentifier(_) => {
                return Ok(self.column_called(plain_name(expression).unwrap_or_default(), scope).value);
            }
            Expr::Nested(inner) => return self.value(inner, scope),
            Expr::CompoundFieldAccess { root, access_chain } => return self.access(root, access_chain, scope),
            Expr::Value(literal) => match &literal.value {
                ast::Value::Placeholder(name)
                    if self.dialect == Dialect::Snowflake
                        && scope.open.is_empty()
                        && numbered(&scope.star, name).is_some() =>
                {
                    return Ok(numbered(&scope.star, name).map(|field| field.value.clone()).unwrap_or_default());
                }
                ast::Value::Placeholder(name) => {
                    return Ok(self.variable(name.trim_start_matches([':', '$'])).unwrap_or_default());
                }
                _ => return Ok(Rc::default()),
            },
            Expr::Function(call) => value = self.call(call, scope)?,
            Expr::Cast { expr, data_type, .. } => {
                value.absorb(&*self.value(expr, scope)?);
                value.data_type = Some(data_type.to_string().into());
            }
            Expr::Case { operand, conditions, else_result, .. } => {
                for result in conditions.iter().map(|when| &when.result).chain(else_result.as_deref()) {
                    value.absorb(&*self.value(result, scope)?);
                }
                value.depend_on(&self.condition(
                    operand.as_deref().into_iter().chain(conditions.iter().map(|when| &when.condition)),
                    scope,
                )?);
            }
            Expr::Subquery(query) => value = self.subquery(query, scope)?,
            Expr::In { target: InTarget::Subquery(query), .. } => value.absorb(&self.subquery(query, scope)?),
            Expr::Exists { subquery, .. } => {
                let found = self.subquery(subquery, scope)?;
                value.indirect = found.indirect;
            }
            Expr::Struct { values, fields } => {
                let names = fields.iter().map(|field| field.field_name.as_ref()).chain(std::iter::repeat(None));
                value = self.record(values.iter().zip(names), scope)?;
            }
            Expr::Dictionary(entries) => {
                value = self.record(entries.iter().map(|entry| (&*entry.value, Some(&entry.key))), scope)?
            }
            Expr::MatchAgainst { columns, .. } => {
                for column in columns {
                    value.absorb(&self.column_called(&parts(column)?, scope).value);
                }
            }
            Expr::Wildcard(_) => value = Value::record(&scope.star),
            Expr::QualifiedWildcard(name, _) => return Ok(self.column_called(&parts(name)?, scope).value),
            Expr::Lambda(lambda) => {
                let names = Vec::from_iter(lambda.params.iter().map(|parameter| parameter.name.clone()));
                // DuckDB writes a step into JSON with the same arrow.
                if self.dialect == Dialect::DuckDb && names.len() == 1 && self.is_known(&names, scope) {
                    value.absorb(&self.column_called(&names, scope).value);
                }
                let parameters = names.iter().map(|name| Field::empty(&name.value, None)).collect();
                value.absorb(&*self.value(&lambda.body, &Scope { parameters, ..scope.inner() })?);
            }
            _ => {}
        }
        // A chain of operators is as deep as it is long, so it is not walked by recursion.
        let mut waiting = operands(expression);
        waiting.reverse();
        while let Some(operand) = waiting.pop() {
            match operand {
                Expr::BinaryOp { left, right, .. } => waiting.extend([&**right, &**left]),
                _ => value.absorb(&*self.value(operand, scope)?),
            }
        }
        self.spend(value.direct.len() + value.indirect.len())?;
        Ok(Rc::new(value))
    }

    pub(super) fn record<'e>(
        &mut self,
        members: impl Iterator<Item = (&'e Expr, Option<&'e Ident>)>,
        scope: &Scope,
    ) -> Result<Value> {
        let mut fields = Vec::new();
        for (expression, given) in members {
            let own = if let Expr::Named { name, .. } = expression {
                Some(name)
            } else {
                plain_name(expression).and_then(<[_]>::last)
            };
            fields.push(Field::new(given.or(own).map_or("", |name| &name.value), self.value(expression, scope)?));
        }
        Ok(Value::record(&fields))
    }

    /// The columns that conditions test.
    pub(super) fn condition<'e>(
        &mut self,
        conditions: impl IntoIterator<Item = &'e Expr>,
        scope: &Scope,
    ) -> Result<Value> {
        let (outer, mut tested) = (std::mem::replace(&mut self.in_condition, true), Value::default());
        for condition in conditions {
            tested.depend_on(&*self.value(condition, scope)?);
        }
        self.in_condition = outer;
        Ok(tested)
    }

    pub(super) fn filter<'e>(
        &mut self,
        kind: FilterKind,
        conditions: impl IntoIterator<Item = &'e Expr>,
        scope: &mut Scope,
    ) -> Result<()> {
        let (conditions, outer) = (Vec::from_iter(conditions), self.expression_line.take());
        let columns = self.condition(conditions.iter().copied(), scope)?.indirect;
        // One whose names could not be placed has no columns, and still decides the rows.
        let first_name = std::mem::replace(&mut self.expression_line, outer);
        if !columns.is_empty() || first_name.is_some() {
            let line = first_name.unwrap_or(self.line);
            let expression = Vec::from_iter(conditions.iter().map(written)).join(", ");
            scope.rows.filters.insert(Arc::new(Filter { line, kind, expression, columns }));
        }
        Ok(())
    }

    /// With the expression as its first step, unless that is only a column.
    pub(super) fn computed(&mut self, name: &str, expression: &Expr, scope: &Scope) -> Result<Field> {
        let outer = self.expression_line.take();
        let mut value = self.value(expression, scope)?;
        let line = self.expression_line.unwrap_or(self.line);
        self.expression_line = outer.or(self.expression_line);
        if plain_name(expression).is_none() {
            Rc::make_mut(&mut value)
                .steps
                .insert(0, Arc::new(Step { name: name.to_owned(), expression: written(expression), line }));
        }
        Ok(Field::new(name, value))
    }

    pub(super) fn subquery(&mut self, query: &Query, scope: &Scope) -> Result<Value> {
        let relation = self.query(query, scope)?;
        let mut value = match &relation.fields[..] {
            [only] => Value::clone(&only.value),
            several => Value::record(several),
        };
        value.indirect.extend(relation.rows.filters.iter().flat_map(|filter| filter.columns.iter().cloned()));
        self.subquery_rows.absorb(&relation.rows);
        Ok(value)
    }

    fn access(&mut self, root: &Expr, chain: &[AccessExpr], scope: &Scope) -> Result<Rc<Value>> {
        let member = |step: &AccessExpr| {
            if let AccessExpr::Dot(Expr::Identifier(name)) = step { Some(name.clone()) } else { None }
        };
        // In `t.items[0]`, the column's name runs on into the chain.
        let (mut value, taken) = match root {
            Expr::Identifier(_) | Expr::CompoundIdentifier(_) => {
                let more = Vec::from_iter(chain.iter().map_while(member));
                (self.column_called(&[plain_name(root).unwrap_or_default(), &more].concat(), scope).value, more.len())
            }
            _ => (self.value(root, scope)?, 0),
        };
        for step in &chain[taken..] {
            value = match (member(step), step) {
                (Some(name), _) => value.member(&name.value),
                (None, AccessExpr::Subscript(Subscript::Index { index })) => {
                    let mut element = value.element();
                    element.absorb(&*self.value(index, scope)?);
                    Rc::new(element)
                }
                (None, AccessExpr::Dot(call @ Expr::Function(_))) => Rc::new(value.merged(&*self.value(call, scope)?)),
                _ => value,
            };
        }
        Ok(value)
    }
}
