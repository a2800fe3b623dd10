//! The items of `FROM`, and their joins.

use std::rc::Rc;
use std::sync::Arc;

use gazetteer_model::say;
use sqlparser::ast::{Expr, Ident, JoinConstraint, JoinOperator, TableAlias, TableFactor, TableWithJoins};

use super::arguments::expressions;
use super::scope::{Binding, called};
use super::{Scope, last_part, parts};
use crate::dialect::same;
use crate::relation::{Field, Open, Relation, Rows, Value};
use crate::script::Result;
use crate::session::{Found, Session};
use crate::{Dialect, Filter, FilterKind};

/// Where one side of a join lies among a scope's columns and open things.
#[derive(Clone, Copy)]
struct Mark {
    star: usize,
    open: usize,
}

impl Scope<'_> {
    fn mark(&self) -> Mark {
        Mark { star: self.star.len(), open: self.open.len() }
    }

    pub(super) fn bind(&mut self, name: Vec<String>, relation: Rc<Relation>, table: Option<Found>) {
        self.star.extend(relation.fields.iter().cloned());
        self.open.extend(relation.open.iter().cloned());
        self.bindings.push(Binding { name, relation, table });
    }
}

impl Session<'_> {
    pub fn relation_of(&self, found: &Found) -> Rc<Relation> {
        let rows = Rows { tables: [found.name().clone()].into(), ..Rows::default() };
        match found {
            Found::Temporary(name) => self
                .temporary
                .iter()
                .find(|(table, _)| table.name == *name)
                .map(|(_, relation)| relation.clone())
                .unwrap_or_default(),
            Found::Unknown(name) => {
                Rc::new(Relation { fields: Vec::new(), open: vec![Open::Table(name.clone())], rows })
            }
            Found::Known(table) => {
                let fields = table.columns.iter().map(|column| {
                    Field::new(
                        &column.name,
                        Value::of_column(table.name.column(&column.name), column.data_type.as_deref()),
                    )
                });
                Rc::new(Relation {
                    fields: fields.collect(),
                    open: Vec::from_iter(table.has_unknown_columns.then(|| Open::Table(table.name.clone()))),
                    rows,
                })
            }
        }
    }

    /// A common table hides a real one.
    pub(super) fn named_relation(&self, name: &[Ident], scope: &Scope) -> (Rc<Relation>, Option<Found>) {
        let mut common = scope.chain().flat_map(|scope| scope.common_tables.iter().rev());
        match (name, common.find(|(known, _)| name.len() == 1 && same(known, &name[0].value))) {
            (_, Some((_, relation))) => (relation.clone(), None),
            ([only], _) if same(&only.value, "dual") => (Rc::default(), None),
            _ => {
                let found = self.find(name);
                (self.relation_of(&found), Some(found))
            }
        }
    }

    pub(super) fn add_aliased(&mut self, relation: Relation, alias: Option<&TableAlias>, scope: &mut Scope) {
        let relation = self.renamed(relation, alias);
        scope.bind(alias.iter().map(|alias| alias.name.value.clone()).collect(), Rc::new(relation), None);
    }

    pub(super) fn add_factor(&mut self, factor: &TableFactor, scope: &mut Scope) -> Result<()> {
        self.spend(scope.star.len())?;
        let (relation, alias) = match factor {
            TableFactor::Table { name, alias, args: None, .. } => {
                return self.add_table(&parts(name)?, alias.as_ref(), scope);
            }
            TableFactor::Table { name, alias, args: Some(args), .. } => {
                return self.add_call(last_part(name), &Vec::from_iter(expressions(&args.args)), alias.as_ref(), scope);
            }
            TableFactor::Function { name, args, alias, .. } => {
                return self.add_call(last_part(name), &Vec::from_iter(expressions(args)), alias.as_ref(), scope);
            }
            TableFactor::TableFunction { expr, alias } => return self.add_expression(expr, alias.as_ref(), scope),
            TableFactor::UNNEST { alias, array_exprs, with_offset, with_offset_alias, .. } => {
                self.add_call("unnest", &Vec::from_iter(array_exprs), alias.as_ref(), scope)?;
                if let (true, [array]) = (with_offset, &array_exprs[..]) {
                    let offset = Field::new(
                        with_offset_alias.as_ref().map_or("offset", |name| &name.value),
                        self.value(array, scope)?,
                    );
                    scope.star.push(offset);
                }
                return Ok(());
            }
            TableFactor::JsonTable { json_expr, columns, alias, .. } => {
                (self.json_table(json_expr, columns, scope)?, alias)
            }
            TableFactor::Derived { lateral: true, subquery, alias, .. } => (self.query(subquery, scope)?, alias),
            TableFactor::Derived { subquery, alias, .. } => {
                (self.query(subquery, scope.outer.unwrap_or(&Scope::default()))?, alias)
            }
            TableFactor::NestedJoin { table_with_joins, alias: None } => {
                return self.add_joined(table_with_joins, scope);
            }
            TableFactor::NestedJoin { table_with_joins, alias } => {
                let mut inner = scope.inner();
                self.add_joined(table_with_joins, &mut inner)?;
                (Relation { rows: inner.all_rows(), fields: inner.star, open: inner.open }, alias)
            }
            TableFactor::Pivot { alias, .. }
            | TableFactor::Unpivot { alias, .. }
            | TableFactor::MatchRecognize { alias, .. } => (self.reshaped(factor, scope)?, alias),
            _ => return Err(say!("XMLTABLE, OPENJSON and semantic views are not traced").into()),
        };
        self.add_aliased(relation, alias.as_ref(), scope);
        Ok(())
    }

    pub(super) fn add_table(&mut self, name: &[Ident], alias: Option<&TableAlias>, scope: &mut Scope) -> Result<()> {
        // BigQuery lets `FROM t, t.items` stand for `UNNEST(t.items)`.
        let is_column = |scope: &Scope| {
            scope
                .binding(&self.stored(&name[..1]))
                .is_some_and(|binding| !called(&binding.relation.fields, &name[1].value).is_empty())
        };
        if self.dialect == Dialect::BigQuery && name.len() > 1 && scope.chain().any(is_column) {
            return self.add_call("unnest", &[&Expr::CompoundIdentifier(name.to_vec())], alias, scope);
        }
        let (mut relation, found) = self.named_relation(name, scope);
        if alias.is_some_and(|alias| !alias.columns.is_empty()) {
            relation = Rc::new(self.renamed(Relation::clone(&relation), alias));
        }
        let own = || found.as_ref().map_or_else(|| self.stored(name), |found| found.name().0.to_vec());
        scope.bind(alias.map_or_else(own, |alias| vec![alias.name.value.clone()]), relation, found);
        Ok(())
    }

    pub(super) fn add_joined(&mut self, tables: &TableWithJoins, scope: &mut Scope) -> Result<()> {
        use JoinOperator::*;
        let left = scope.mark();
        self.add_factor(&tables.relation, scope)?;
        for join in &tables.joins {
            let mut right = scope.mark();
            self.add_factor(&join.relation, scope)?;
            let constraint = match &join.join_operator {
                Join(on) | Inner(on) | Left(on) | LeftOuter(on) | Right(on) | RightOuter(on) | FullOuter(on)
                | CrossJoin(on) | Semi(on) | LeftSemi(on) | RightSemi(on) | Anti(on) | LeftAnti(on) | RightAnti(on)
                | StraightJoin(on) => on,
                AsOf { match_condition, constraint } => {
                    self.filter(FilterKind::Join, [match_condition], scope)?;
                    constraint
                }
                _ => &JoinConstraint::None,
            };
            let shared: Vec<String> = match constraint {
                JoinConstraint::On(condition) => {
                    self.filter(FilterKind::Join, [condition], scope).map(|()| Vec::new())?
                }
                JoinConstraint::Using(names) | JoinConstraint::UsingAlias(names, _) => {
                    names.iter().filter_map(|name| Some(self.dialect.stored(name.0.last()?.as_ident()?))).collect()
                }
                JoinConstraint::Natural => {
                    let (ours, theirs) = scope.star[left.star..].split_at(right.star - left.star);
                    ours.iter()
                        .filter(|field| !called(theirs, &field.name).is_empty())
                        .map(|field| field.name.to_string())
                        .collect()
                }
                JoinConstraint::None => Vec::new(),
            };
            self.share(&shared, &join.join_operator, left, &mut right, scope);
            if let JoinConstraint::UsingAlias(_, alias) = constraint {
                let fields = scope.star.iter().skip(left.star).take(shared.len()).cloned().collect();
                let relation = Rc::new(Relation { fields, ..Relation::default() });
                scope.bindings.push(Binding { name: vec![alias.value.clone()], relation, table: None });
            }
            // A semi or anti join gives the columns of one side only.
            if matches!(join.join_operator, Semi(_) | LeftSemi(_) | Anti(_) | LeftAnti(_)) {
                scope.star.truncate(right.star);
                scope.open.truncate(right.open);
            } else if matches!(join.join_operator, RightSemi(_) | RightAnti(_)) {
                scope.star.drain(left.star..right.star);
                scope.open.drain(left.open..right.open);
            }
        }
        Ok(())
    }

    /// Makes one column of each pair that `USING` names.
    fn share(&mut self, names: &[String], operator: &JoinOperator, left: Mark, right: &mut Mark, scope: &mut Scope) {
        let mut filter = Filter {
            line: self.line,
            kind: FilterKind::Join,
            expression: format!("USING ({})", names.join(", ")),
            columns: [].into(),
        };
        for (place, name) in names.iter().enumerate() {
            let end = scope.star.len();
            let mut take = |fields: std::ops::Range<usize>, open: &[Open]| match (
                fields.clone().find(|at| same(&scope.star[*at].name, name)),
                open,
            ) {
                (Some(at), _) => (Some(at), scope.star.remove(at)),
                (None, [only]) => (None, Field::new(name, only.column(name))),
                _ => (None, Field::empty(name, None)),
            };

            let (_, theirs) = take(right.star..end, &scope.open[right.open..]);
            let (was_at, ours) = take(left.star..right.star, &scope.open[left.open..right.open]);
            right.star += usize::from(was_at.is_none());
            filter.columns.extend(ours.value.columns().chain(theirs.value.columns()).cloned());
            let may_be_theirs =
                matches!(operator, JoinOperator::FullOuter(_) | JoinOperator::Right(_) | JoinOperator::RightOuter(_));
            let stays = matches!(self.dialect, Dialect::Sqlite | Dialect::DuckDb);
            let at = was_at.filter(|_| stays).unwrap_or(left.star + place).min(scope.star.len());
            scope.star.insert(at, if may_be_theirs { ours.merged(&theirs.value) } else { ours });
        }
        scope.rows.filters.extend((!names.is_empty()).then(|| Arc::new(filter)));
    }
}
