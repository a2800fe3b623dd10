//! Whole queries: common tables, set operations and lists of values.

use std::rc::Rc;
use std::sync::Arc;

use gazetteer_model::say;
use sqlparser::ast::{Cte, Expr, Ident, OrderByKind, Query, SetExpr, SetOperator, SetQuantifier, TableAlias, Values};

use super::Scope;
use super::scope::called;
use crate::relation::{Field, Relation};
use crate::script::Result;
use crate::session::{Found, Session};
use crate::{Dialect, Filter, FilterKind};

impl Session<'_> {
    pub fn query(&mut self, query: &Query, outer: &Scope) -> Result<Relation> {
        if !query.pipe_operators.is_empty() {
            return Err(say!("queries with |> are not traced; write it with SELECT").into());
        }
        let mut scope = outer.inner();
        for common in query.with.iter().flat_map(|with| &with.cte_tables) {
            let is_recursive = query.with.as_ref().is_some_and(|with| with.recursive)
                // These need no keyword for it.
                || (matches!(self.dialect, Dialect::Snowflake | Dialect::Sqlite) && matches!(self.find(std::slice::from_ref(&common.alias.name)), Found::Unknown(_)));
            self.add_common_table(common, is_recursive, &mut scope)?;
        }
        let order = match query.order_by.as_ref().map(|order| &order.kind) {
            Some(OrderByKind::Expressions(keys)) => keys.iter().map(|key| &key.expr).collect(),
            _ => Vec::new(),
        };
        self.body(&query.body, &order, &scope)
    }

    fn add_common_table(&mut self, common: &Cte, is_recursive: bool, scope: &mut Scope) -> Result<()> {
        let mut seed = &*common.query.body;
        while let SetExpr::SetOperation { left: inner, .. } = seed {
            seed = inner;
        }
        let name = common.alias.name.value.clone();
        let is_recursive = is_recursive && common.query.with.is_none() && !std::ptr::eq(seed, &*common.query.body);
        let first = if is_recursive { self.body(seed, &[], scope)? } else { self.query(&common.query, scope)? };
        scope.common_tables.push((name, Rc::new(self.renamed(first, Some(&common.alias)))));
        // Each round carries sources one column further, until nothing is new.
        let size =
            |relation: &Relation| relation.fields.iter().map(|field| field.value.columns().count()).sum::<usize>();
        let mut is_settled = !is_recursive;
        while !is_settled {
            let next = self.query(&common.query, scope)?;
            let next = self.renamed(next, Some(&common.alias));
            let last = scope.common_tables.len() - 1;
            is_settled = size(&next) <= size(&scope.common_tables[last].1);
            scope.common_tables[last].1 = Rc::new(next);
        }
        Ok(())
    }

    /// With the column names of the alias.
    pub(super) fn renamed(&mut self, mut relation: Relation, alias: Option<&TableAlias>) -> Relation {
        let names = Vec::from_iter(
            alias.iter().flat_map(|alias| &alias.columns).map(|column| self.dialect.stored(&column.name)),
        );
        if !names.is_empty() && !relation.open.is_empty() {
            self.note(
                self.line,
                say!(
                    "columns are named by their places in a star over {}, whose columns are not known",
                    relation.unknown()
                ),
            );
            (relation.fields, relation.open) =
                (names.iter().map(|name| Field::empty(name, None)).collect(), Vec::new());
        }
        relation.fields.iter_mut().zip(names).for_each(|(field, name)| field.name = name.into());
        relation
    }

    fn body(&mut self, body: &SetExpr, order: &[&Expr], scope: &Scope) -> Result<Relation> {
        match body {
            SetExpr::Select(select) => self.select(select, order, scope),
            SetExpr::Query(query) => self.query(query, scope),
            SetExpr::Values(values) => self.values(values, scope),
            SetExpr::Insert(change) | SetExpr::Update(change) | SetExpr::Delete(change) | SetExpr::Merge(change) => {
                self.change_rows(change, scope)
            }
            SetExpr::Table(table) => {
                let name: Vec<Ident> = table.schema_name.iter().chain(&table.table_name).cloned().collect();
                Ok(Relation::clone(&self.named_relation(&name, scope).0))
            }
            SetExpr::SetOperation { .. } => {
                // A chain of unions is as deep as it is long.
                let (mut first, mut others) = (body, Vec::new());
                while let SetExpr::SetOperation { left, op, set_quantifier, right } = first {
                    others.push((op, set_quantifier, right));
                    first = left;
                }
                let mut relation = self.body(first, &[], scope)?;
                for (operator, quantifier, other) in others.into_iter().rev() {
                    let other = self.body(other, &[], scope)?;
                    self.combine(&mut relation, operator, quantifier, other)?;
                }
                Ok(relation)
            }
        }
    }

    fn combine(
        &mut self,
        left: &mut Relation,
        operator: &SetOperator,
        quantifier: &SetQuantifier,
        right: Relation,
    ) -> Result<()> {
        self.spend(left.fields.iter().map(|field| 1 + field.value.direct.len()).sum())?;
        left.rows.absorb(&right.rows);
        if matches!(operator, SetOperator::Except | SetOperator::Minus) {
            let columns = right.fields.iter().flat_map(|field| field.value.columns().cloned()).collect();
            left.rows.filters.insert(Arc::new(Filter {
                line: self.line,
                kind: FilterKind::Filter,
                expression: operator.to_string(),
                columns,
            }));
        } else if matches!(quantifier, SetQuantifier::ByName | SetQuantifier::AllByName | SetQuantifier::DistinctByName)
        {
            for field in right.fields {
                let known = called(&left.fields, &field.name).first().map(|known| known.name.clone());
                match left.fields.iter_mut().find(|ours| Some(&ours.name) == known.as_ref()) {
                    Some(ours) => *ours = ours.merged(&field.value),
                    None => left.fields.push(field),
                }
            }
            left.open.extend(right.open);
        } else if let Some(open) = [&*left, &right].into_iter().find(|side| !side.open.is_empty()) {
            self.note(self.line, say!("a {operator} has a star over {}, whose columns are not known", open.unknown()));
        } else if left.fields.len() != right.fields.len() {
            return Err(say!(
                "one side of a {operator} has {} columns, and the other {}",
                left.fields.len(),
                right.fields.len()
            ));
        } else {
            left.fields.iter_mut().zip(&right.fields).for_each(|(ours, theirs)| *ours = ours.merged(&theirs.value));
        }
        Ok(())
    }

    pub(super) fn values(&mut self, values: &Values, scope: &Scope) -> Result<Relation> {
        let (outer, mut fields) = (std::mem::take(&mut self.subquery_rows), Vec::<Field>::new());
        for (place, expression) in values.rows.iter().flat_map(|row| row.content.iter().enumerate()) {
            let name = format!("{}{}", if self.dialect.is_hive_like() { "col" } else { "column" }, place + 1);
            let new = if matches!(expression, Expr::Value(_)) {
                Field::new(&name, self.value(expression, scope)?)
            } else {
                self.computed(&name, expression, scope)?
            };
            match fields.get_mut(place) {
                Some(field) => *field = field.merged(&new.value),
                None => fields.push(new),
            }
        }
        Ok(Relation { fields, open: Vec::new(), rows: std::mem::replace(&mut self.subquery_rows, outer) })
    }
}
