//! `INSERT`, with partitions, upserts and several targets.

use std::rc::Rc;

use gazetteer_model::say;
use sqlparser::ast::{Expr, Insert, MultiTableInsertValue, OnConflictAction, OnInsert, SetExpr, TableObject};

use crate::dialect::same;
use crate::relation::{Field, Relation};
use crate::resolve::expression::plain_name;
use crate::resolve::scope::Binding;
use crate::resolve::{Scope, parts};
use crate::script::Result;
use crate::session::{Found, Session};
use crate::{Dialect, FilterKind};

impl Session<'_> {
    /// The source under the names of the columns that it fills. `fixed` are the partitions that the statement sets itself.
    pub(super) fn filling(
        &mut self,
        target: &Found,
        mut names: Vec<String>,
        fixed: &[String],
        source: &Relation,
    ) -> Relation {
        let table = self.table_of(target);
        if names.is_empty() && table.has_unknown_columns {
            if source.fields.iter().any(|field| !field.value.direct.is_empty()) || !source.open.is_empty() {
                self.note(
                    self.line,
                    say!(
                        "the columns of {} are not known, so only its tables were traced; define it, or list them",
                        table.name
                    ),
                );
            }
            return Relation { rows: source.rows.clone(), ..Relation::default() };
        }
        if names.is_empty() {
            names = table
                .columns
                .into_iter()
                .map(|column| column.name)
                .filter(|name| !fixed.iter().any(|fixed| same(fixed, name)))
                .collect();
            // PostgreSQL gives the rest their defaults.
            names.truncate(if self.dialect == Dialect::Postgres { source.fields.len() } else { usize::MAX });
        }
        self.by_position(&table.name, &names, source)
    }

    pub(super) fn insert(&mut self, insert: &Insert, outer: &Scope) -> Result<Relation> {
        let source = insert.source.as_ref().map(|query| self.query(query, outer)).transpose()?;
        if insert.multi_table_insert_type.is_some() {
            return self.insert_into_several(insert, source.unwrap_or_default(), outer).map(|()| Relation::default());
        }
        let TableObject::TableName(name) = &insert.table else { return Err(say!("its target is not a table").into()) };
        let name = parts(name)?;
        let target = self.find(&name);
        let mut names = Vec::new();
        for column in &insert.columns {
            names.extend(self.stored(&parts(column)?).pop());
        }
        names.extend(self.stored(&insert.after_columns));
        let mut fixed = Vec::new();
        for partition in insert.partitioned.iter().flatten() {
            let (column, is_fixed) =
                if let Expr::BinaryOp { left, .. } = partition { (&**left, true) } else { (partition, false) };
            match plain_name(column).map(|name| self.stored(name).join(".")) {
                Some(column) if is_fixed => fixed.push(column),
                Some(column) if !names.is_empty() && !names.iter().any(|name| same(name, &column)) => {
                    names.push(column)
                }
                _ => {}
            }
        }
        let mut written = match source {
            Some(source) if insert.by_name => source,
            Some(source) => self.filling(&target, names, &fixed, &source),
            None => Relation::default(),
        };
        let mut scope = outer.inner();
        let own = Relation { rows: Default::default(), ..Relation::clone(&self.relation_of(&target)) };
        scope.bind(
            insert
                .table_alias
                .as_ref()
                .map_or_else(|| target.name().0.to_vec(), |alias| vec![alias.alias.value.clone()]),
            Rc::new(own),
            None,
        );
        written.fields.extend(self.assigned(&insert.assignments, &scope)?.into_iter().map(|(_, field)| field));
        self.upsert(insert, &mut written, &mut scope)?;
        written.rows.absorb(&std::mem::take(&mut self.subquery_rows));
        if let (Found::Temporary(name), true) = (&target, insert.overwrite && fixed.is_empty()) {
            self.empty_temporary(name);
        }
        self.write(&target, &written);

        let mut scope = outer.inner();
        scope.bind(target.name().0.to_vec(), self.relation_of(&target), None);
        self.returned(insert.returning.as_deref(), &mut scope)
    }

    fn upsert(&mut self, insert: &Insert, written: &mut Relation, scope: &mut Scope) -> Result<()> {
        let assignments = match &insert.on {
            Some(OnInsert::DuplicateKeyUpdate(assignments)) => assignments,
            Some(OnInsert::OnConflict(conflict)) => match &conflict.action {
                OnConflictAction::DoUpdate(update) => &update.assignments,
                OnConflictAction::DoNothing => return Ok(()),
            },
            _ => return Ok(()),
        };
        // A column that the insert leaves out is in that row too, with no source.
        let defaults =
            scope.star.iter().filter(|column| !written.fields.iter().any(|field| same(&field.name, &column.name)));
        let fields =
            written.fields.iter().cloned().chain(defaults.map(|column| Field::empty(&column.name, None))).collect();
        let refused = Rc::new(Relation { fields, ..Relation::default() });
        let alias = insert.insert_alias.as_ref().map(|alias| alias.row_alias.to_string());
        for name in ["excluded".to_owned()].into_iter().chain(alias) {
            scope.bindings.push(Binding { name: vec![name], relation: refused.clone(), table: None });
        }
        // MySQL also lets it name the tables of the query.
        let mut from = scope.outer.map(Scope::inner).unwrap_or_default();
        if let (Dialect::MySql, Some(SetExpr::Select(select))) =
            (self.dialect, insert.source.as_ref().map(|query| &*query.body))
        {
            select.from.iter().try_for_each(|tables| self.add_joined(tables, &mut from))?;
        }
        scope.aliases = from.star;
        scope.bindings.extend(from.bindings);
        written.fields.extend(self.assigned(assignments, scope)?.into_iter().map(|(_, field)| field));
        Ok(())
    }

    /// Snowflake's `INSERT ALL` and `INSERT FIRST`.
    fn insert_into_several(&mut self, insert: &Insert, source: Relation, outer: &Scope) -> Result<()> {
        let (source, conditional) = (Rc::new(source), &insert.multi_table_when_clauses);
        let plain = insert
            .multi_table_into_clauses
            .iter()
            .chain(insert.multi_table_else_clause.iter().flatten())
            .map(|into| (None, into));
        for (condition, into) in conditional
            .iter()
            .flat_map(|when| when.into_clauses.iter().map(|into| (Some(&when.condition), into)))
            .chain(plain)
        {
            let mut scope = outer.inner();
            scope.bind(Vec::new(), source.clone(), None);
            self.filter(FilterKind::Filter, condition, &mut scope)?;
            let mut row = Relation { rows: scope.all_rows(), ..Relation::clone(&source) };
            if let Some(given) = &into.values {
                let field = |value: &MultiTableInsertValue| match value {
                    MultiTableInsertValue::Expr(expression) => self.computed("", expression, &scope),
                    MultiTableInsertValue::Default => Ok(Field::empty("", None)),
                };
                (row.fields, row.open) = (given.values.iter().map(field).collect::<Result<_>>()?, Vec::new());
            }
            let target = self.find(&parts(&into.table_name)?);
            let written = self.filling(&target, self.stored(&into.columns), &[], &row);
            self.write(&target, &written);
        }
        Ok(())
    }
}
