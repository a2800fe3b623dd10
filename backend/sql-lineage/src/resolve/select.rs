//! One `SELECT`, and its list.

use std::collections::HashMap;

use gazetteer_model::say;
use regex::Regex;
use sqlparser::ast::{
    AccessExpr, ConnectByKind, Distinct, ExcludeSelectItem, Expr, GroupByExpr, Ident, RenameSelectItem, Select,
    SelectFlavor, SelectItem, SelectItemQualifiedWildcardKind as Qualifier, WildcardAdditionalOptions,
};
use wildmatch::WildMatchPattern;

use super::arguments::{expressions, listed};
use super::expression::{plain_name, written};
use super::{Scope, last_part, parts};
use crate::dialect::same;
use crate::relation::{Field, Open, Relation};
use crate::script::Result;
use crate::session::Session;
use crate::{Dialect, FilterKind};

const COLUMNS: usize = 20_000;

/// In lower case. Comparing each with each would take seconds for a wide table.
fn name_counts(fields: &[Field]) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    fields.iter().for_each(|field| *counts.entry(field.name.to_lowercase()).or_default() += 1);
    counts
}

impl Session<'_> {
    pub(super) fn select(&mut self, select: &Select, order: &[&Expr], outer: &Scope) -> Result<Relation> {
        let outer_rows = std::mem::take(&mut self.subquery_rows);
        let mut scope = Scope {
            windows: &select.named_window,
            prefers_aliases: self.dialect.has_lateral_aliases(),
            ..outer.inner()
        };
        select.from.iter().try_for_each(|tables| self.add_joined(tables, &mut scope))?;
        if !select.lateral_views.is_empty() {
            return Err(say!("{} has no LATERAL VIEW; check the dialect", self.dialect));
        }
        let keys = if let GroupByExpr::Expressions(keys, _) = &select.group_by { &keys[..] } else { &[] };
        // Spark's time windows become columns of their own name.
        for key in if self.dialect == Dialect::Spark { keys } else { &[] } {
            if let Expr::Function(call) = key
                && ["window", "session_window"].iter().any(|name| same(name, last_part(&call.name)))
            {
                let window = self.computed(last_part(&call.name), key, &scope)?;
                scope.aliases.push(window);
            }
        }
        let mut relation = self.project(&select.projection, &mut scope)?;
        if select.flavor == SelectFlavor::FromFirstNoSelect {
            (relation.fields, relation.open) = (scope.star.clone(), scope.open.clone());
        }
        let hierarchy = select.connect_by.iter().flat_map(|clause| match clause {
            ConnectByKind::ConnectBy { relationships, .. } => relationships.iter().collect(),
            ConnectByKind::StartWith { condition, .. } => vec![&**condition],
        });
        self.filter(FilterKind::Join, hierarchy, &mut scope)?;
        self.filter(FilterKind::Filter, &select.selection, &mut scope)?;

        let (in_list, in_tables) = (name_counts(&relation.fields), name_counts(&scope.star));
        scope.aliases.retain(|alias| !in_list.contains_key(&alias.name.to_lowercase()));
        scope.aliases.extend(relation.fields.iter().cloned());
        scope.prefers_aliases = true;
        let distinct_on = if let Some(Distinct::On(keys)) = &select.distinct { &keys[..] } else { &[] };
        // These clauses mean the list's own column when tables have several of that name.
        let is_listed = |field: &&Field| in_tables.get(&field.name.to_lowercase()).is_some_and(|count| *count > 1);
        scope.parameters = relation.fields.iter().filter(is_listed).cloned().collect();
        // `GROUP BY 1` means the list's first item.
        let by_place =
            |key: &Expr| match select.projection.get(key.to_string().parse::<usize>().ok()?.checked_sub(1)?)? {
                SelectItem::UnnamedExpr(expr) | SelectItem::ExprWithAlias { expr, .. } => Some(expr),
                _ => None,
            };
        let keys = keys.iter().map(|key| matches!(key, Expr::Value(_)).then(|| by_place(key)).flatten().unwrap_or(key));
        self.filter(FilterKind::Group, keys.chain(distinct_on), &mut scope)?;
        self.filter(FilterKind::Filter, &select.having, &mut scope)?;
        self.filter(FilterKind::Filter, &select.qualify, &mut scope)?;
        self.filter(FilterKind::Sort, order.iter().copied(), &mut scope)?;
        relation.rows = scope.all_rows();
        relation.rows.absorb(&std::mem::replace(&mut self.subquery_rows, outer_rows));
        self.spend(relation.rows.filters.len() + relation.rows.tables.len())?;
        Ok(relation)
    }

    pub(super) fn project(&mut self, items: &[SelectItem], scope: &mut Scope) -> Result<Relation> {
        let mut relation = Relation::default();
        for item in items {
            let place = relation.fields.len();
            match item {
                SelectItem::UnnamedExpr(expression) if let Some(fields) = self.by_pattern(expression, scope) => {
                    relation.fields.extend(fields)
                }
                SelectItem::UnnamedExpr(expression) => {
                    match (plain_name(expression), self.generated(expression, &[], scope)?) {
                        (Some(name), _) => relation.fields.push(self.column_called(name, scope)),
                        (_, Some(fields)) => relation.fields.extend(fields),
                        _ => relation.fields.push(self.computed(
                            &self.default_name(expression, place),
                            expression,
                            scope,
                        )?),
                    }
                }
                SelectItem::ExprWithAlias { expr, alias } => {
                    let field = self.computed(&self.dialect.stored(alias), expr, scope)?;
                    scope.aliases.push(field.clone());
                    relation.fields.push(field);
                }
                SelectItem::ExprWithAliases { expr, aliases } => match self.generated(expr, aliases, scope)? {
                    Some(fields) => relation.fields.extend(fields),
                    None => {
                        let value = self.computed("", expr, scope)?.value;
                        relation.fields.extend(self.stored(aliases).iter().map(|name| Field::new(name, value.clone())));
                    }
                },
                SelectItem::Wildcard(options) => {
                    relation.fields.extend(self.adjusted(scope.star.clone(), options, scope)?);
                    relation.open.extend(scope.open.iter().cloned());
                }
                SelectItem::QualifiedWildcard(qualifier, options) => {
                    let (fields, open) = self.star_of(qualifier, scope)?;
                    relation.fields.extend(self.adjusted(fields, options, scope)?);
                    relation.open.extend(open);
                }
            }
            self.spend(relation.fields.len() - place)?;
            if relation.fields.len() + relation.open.len() > COLUMNS {
                return Err(say!("a select list has more than {COLUMNS} columns"));
            }
        }
        Ok(relation)
    }

    /// The columns that Hive's quoted pattern, or DuckDB's `COLUMNS('pattern')`, chooses.
    fn by_pattern(&self, item: &Expr, scope: &Scope) -> Option<Vec<Field>> {
        let (pattern, among) = match (item, plain_name(item)) {
            (Expr::Function(call), _) if self.dialect == Dialect::DuckDb && same(last_part(&call.name), "columns") => {
                let Expr::Value(text) = expressions(listed(call)).next()? else { return None };
                (text.value.clone().into_string()?, scope.open.is_empty().then_some(&scope.star)?)
            }
            (_, Some(name @ [table @ .., last]))
                if self.dialect.is_hive_like()
                    && last.value.contains(['+', '*', '|'])
                    && !self.is_known(name, scope) =>
            {
                let bound = scope
                    .binding(&self.stored(table))
                    .filter(|_| !table.is_empty())
                    .map(|bound| (&bound.relation.fields, &bound.relation.open));
                let (fields, open) = bound.unwrap_or((&scope.star, &scope.open));
                (format!("^(?:{})$", last.value.to_lowercase()), open.is_empty().then_some(fields)?)
            }
            _ => return None,
        };
        // `(a|b)?+.+` is Java's way to say all but these.
        let excepted = pattern.strip_suffix("?+.+)$").map(|names| format!("{names})$"));
        let pattern = Regex::new(excepted.as_ref().unwrap_or(&pattern)).ok()?;
        let fits = |field: &&Field| {
            (pattern.is_match(&field.name) || pattern.is_match(&field.name.to_lowercase())) != excepted.is_some()
        };
        Some(among.iter().filter(fits).cloned().collect())
    }

    fn star_of(&mut self, qualifier: &Qualifier, scope: &Scope) -> Result<(Vec<Field>, Vec<Open>)> {
        let value = match qualifier {
            Qualifier::ObjectName(name) => {
                let name = parts(name)?;
                let stored = self.stored(&name);
                if let Some(binding) = scope.chain().find_map(|scope| scope.binding(&stored)) {
                    return Ok((binding.relation.fields.clone(), binding.relation.open.clone()));
                }
                self.column_called(&name, scope).value
            }
            Qualifier::Expr(expression) => self.value(expression, scope)?,
        };
        let members = value.all_members();
        let open = Vec::from_iter(members.is_empty().then_some(Open::Value(value)));
        Ok((members, open))
    }

    /// After `EXCEPT`, `REPLACE` and the like.
    pub(super) fn adjusted(
        &mut self,
        mut fields: Vec<Field>,
        options: &WildcardAdditionalOptions,
        scope: &Scope,
    ) -> Result<Vec<Field>> {
        let excluded: Vec<&str> = match &options.opt_exclude {
            Some(ExcludeSelectItem::Single(name)) => vec![last_part(name)],
            Some(ExcludeSelectItem::Multiple(names)) => names.iter().map(last_part).collect(),
            None => options
                .opt_except
                .iter()
                .flat_map(|list| [&list.first_element].into_iter().chain(&list.additional_elements))
                .map(|name| name.value.as_str())
                .collect(),
        };
        let pattern =
            options.opt_ilike.as_ref().map(|like| WildMatchPattern::<'%', '_'>::new_case_insensitive(&like.pattern));
        fields.retain(|field| {
            !excluded.iter().any(|name| same(name, &field.name))
                && pattern.as_ref().is_none_or(|pattern| pattern.matches(&field.name))
        });
        for replacement in options.opt_replace.iter().flat_map(|list| &list.items) {
            let new = self.computed(&self.dialect.stored(&replacement.column_name), &replacement.expr, scope)?;
            match fields.iter_mut().find(|field| same(&field.name, &new.name)) {
                Some(field) => field.value = new.value,
                None => fields.push(new),
            }
        }
        let renames = match &options.opt_rename {
            Some(RenameSelectItem::Single(only)) => std::slice::from_ref(only),
            Some(RenameSelectItem::Multiple(all)) => all,
            None => &[],
        };
        for field in &mut fields {
            if let Some(rename) = renames.iter().find(|rename| same(&rename.ident.value, &field.name)) {
                field.name = self.dialect.stored(&rename.alias).into();
            }
        }
        Ok(fields)
    }

    /// What its system calls a column that has no alias.
    fn default_name(&self, expression: &Expr, place: usize) -> String {
        let last = |name: &[Ident]| name.last().map(|last| self.dialect.stored(last));
        let own = match (expression, self.dialect) {
            (Expr::CompoundFieldAccess { access_chain, .. }, _) => match access_chain.last() {
                Some(AccessExpr::Dot(member)) => plain_name(member).and_then(last),
                _ => None,
            },
            (Expr::Cast { expr, .. } | Expr::Nested(expr), Dialect::Postgres)
            | (Expr::Cast { expr, .. }, Dialect::Spark) => {
                plain_name(expr).map_or_else(|| Some(self.default_name(expr, place)), last)
            }
            (Expr::Function(call), Dialect::Postgres) => Some(last_part(&call.name).to_lowercase()),
            (Expr::Case { .. }, Dialect::Postgres) => Some("case".into()),
            _ => None,
        };
        own.unwrap_or_else(|| match self.dialect {
            Dialect::Hive => format!("_c{place}"),
            Dialect::Trino => format!("_col{place}"),
            Dialect::Postgres => "?column?".into(),
            _ => written(expression),
        })
    }
}
