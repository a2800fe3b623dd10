//! `UPDATE` and `MERGE`.

use std::collections::BTreeMap;

use gazetteer_model::say;
use sqlparser::ast::{
    Assignment, AssignmentTarget, Expr, Merge, MergeAction, MergeClauseKind, MergeInsertKind, MergeUpdateKind, Update,
    UpdateTableFromKind,
};

use crate::relation::{Field, Relation};
use crate::resolve::scope::called;
use crate::resolve::{Scope, parts};
use crate::script::Result;
use crate::session::Session;
use crate::{Dialect, FilterKind};

impl Session<'_> {
    /// Each column that is set, with the place of its table among the bindings.
    pub(super) fn assigned(&mut self, assignments: &[Assignment], scope: &Scope) -> Result<Vec<(usize, Field)>> {
        let mut fields = Vec::new();
        for Assignment { target, value } in assignments {
            let targets = match target {
                AssignmentTarget::ColumnName(only) => std::slice::from_ref(only),
                AssignmentTarget::Tuple(several) => several,
            };
            for (place, target) in targets.iter().enumerate() {
                let (binding, column) = self.target_column(self.stored(&parts(target)?), scope);
                fields.push((
                    binding,
                    match value {
                        _ if targets.len() == 1 => self.computed(&column, value, scope)?,
                        Expr::Tuple(items) if items.len() == targets.len() => {
                            self.computed(&column, &items[place], scope)?
                        }
                        row => self
                            .value(row, scope)?
                            .members
                            .get(place)
                            .map_or(Field::empty(&column, None), |member| Field::new(&column, member.value.clone())),
                    },
                ));
            }
        }
        Ok(fields)
    }

    /// What follows a column's name is a member of it.
    fn target_column(&self, name: Vec<String>, scope: &Scope) -> (usize, String) {
        let place_of = |wanted| scope.bindings.iter().position(|binding| std::ptr::eq(binding, wanted));
        let qualified = (1..name.len())
            .rev()
            .find_map(|length| Some((place_of(scope.binding(&name[..length])?)?, name[length].clone())));
        qualified.unwrap_or_else(|| {
            // Only MySQL sets the columns of other tables than the first.
            let holder = scope
                .bindings
                .iter()
                .position(|binding| binding.table.is_some() && !called(&binding.relation.fields, &name[0]).is_empty());
            (holder.filter(|_| self.dialect == Dialect::MySql).unwrap_or(0), name[0].clone())
        })
    }

    pub(super) fn update(&mut self, update: &Update, outer: &Scope) -> Result<Relation> {
        let mut scope = outer.inner();
        let others = update
            .from
            .iter()
            .flat_map(|(UpdateTableFromKind::BeforeSet(tables) | UpdateTableFromKind::AfterSet(tables))| tables);
        [&update.table].into_iter().chain(others).try_for_each(|tables| self.add_joined(tables, &mut scope))?;
        self.filter(FilterKind::Filter, &update.selection, &mut scope)?;
        let mut by_table = BTreeMap::<usize, Vec<Field>>::new();
        for (binding, field) in self.assigned(&update.assignments, &scope)? {
            by_table.entry(binding).or_default().push(field);
        }
        by_table.into_iter().try_for_each(|(binding, fields)| self.write_through(binding, fields, &mut scope))?;
        self.returned(update.returning.as_deref(), &mut scope)
    }

    pub(super) fn merge(&mut self, merge: &Merge, outer: &Scope) -> Result<()> {
        let mut scope = outer.inner();
        [&merge.table, &merge.source].into_iter().try_for_each(|factor| self.add_factor(factor, &mut scope))?;
        self.filter(FilterKind::Join, [&*merge.on], &mut scope)?;
        let [ours, theirs] = &scope.bindings[..] else { return Err(say!("it needs one target and one source").into()) };
        let (target, ours, theirs) = (
            ours.table.clone().ok_or(say!("its target is not a table"))?,
            ours.relation.clone(),
            theirs.relation.clone(),
        );
        let by_name = || {
            Vec::from_iter(
                theirs
                    .fields
                    .iter()
                    .filter(|field| !ours.open.is_empty() || !called(&ours.fields, &field.name).is_empty())
                    .cloned(),
            )
        };
        let mut fields = Vec::new();
        for clause in &merge.clauses {
            // A row that has no match has only one side's columns.
            let sides = match clause.clause_kind {
                MergeClauseKind::Matched => vec![&ours, &theirs],
                MergeClauseKind::NotMatchedBySource => vec![&ours],
                MergeClauseKind::NotMatched | MergeClauseKind::NotMatchedByTarget => vec![&theirs],
            };
            scope.star = sides.iter().flat_map(|side| side.fields.clone()).collect();
            scope.open = sides.iter().flat_map(|side| side.open.clone()).collect();
            self.filter(FilterKind::Filter, &clause.predicate, &mut scope)?;
            match &clause.action {
                MergeAction::Update(update) => match &update.kind {
                    MergeUpdateKind::Set(assignments) => {
                        fields.extend(self.assigned(assignments, &scope)?.into_iter().map(|(_, field)| field))
                    }
                    MergeUpdateKind::Wildcard => fields.extend(by_name()),
                },
                MergeAction::Insert(insert) => {
                    let row = match &insert.kind {
                        MergeInsertKind::Values(values) => self.values(values, &scope)?,
                        MergeInsertKind::Row => Relation::clone(&theirs),
                        MergeInsertKind::Wildcard => {
                            fields.extend(by_name());
                            continue;
                        }
                    };
                    let names = insert
                        .columns
                        .iter()
                        .map(|column| Ok(self.stored(&parts(column)?).pop().unwrap_or_default()))
                        .collect::<Result<_>>()?;
                    scope.rows.absorb(&row.rows);
                    fields.extend(self.filling(&target, names, &[], &row).fields);
                }
                MergeAction::Delete { .. } | MergeAction::DoNothing { .. } => {}
            }
        }
        self.write_through(0, fields, &mut scope)
    }
}
