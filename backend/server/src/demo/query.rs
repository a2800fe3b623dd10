//! Works out a derived asset's inputs, its columns' sources and its SQL.

use indexmap::IndexMap;

use super::column::{self, Column, Source};
use super::company::{Asset, Company};
use super::files::{AssetEntry, Place, PlaceKind};

/// The scheduler's variable for the day being loaded.
pub const DAY: &str = "'${day}'";
const AGGREGATES: [&str; 5] = ["SUM(", "COUNT(", "AVG(", "MIN(", "MAX("];

pub struct Query<'a> {
    entry: &'a AssetEntry,
    /// By alias, in the order of the joins.
    inputs: IndexMap<&'a str, Input<'a>>,
}

struct Input<'a> {
    asset: &'a Asset,
    /// Such as `LEFT JOIN`.
    keyword: &'a str,
    on: Option<&'a str>,
}

impl<'a> Query<'a> {
    pub fn parse(company: &'a Company, entry: &'a AssetEntry, from: &'a str) -> Result<Self, String> {
        let mut inputs = IndexMap::new();
        for line in from.lines() {
            let (head, on) = line.split_once(" ON ").map_or((line, None), |(head, on)| (head, Some(on)));
            let (head, alias) = head.rsplit_once(' ').ok_or_else(|| format!("\"{line}\" lacks an alias"))?;
            let (keyword, name) = head.rsplit_once(' ').unwrap_or(("FROM", head));
            inputs.insert(alias, Input { asset: company.asset(name)?, keyword, on });
        }
        if inputs.is_empty() {
            return Err("`from` names no table".into());
        }
        let query = Self { entry, inputs };
        // Conditions give no lineage, but a wrong name in one would show in the SQL.
        query.conditions().try_for_each(|condition| query.sources_in(condition).map(drop))?;
        Ok(query)
    }

    pub fn input_names(&self) -> Vec<String> {
        self.inputs.values().map(|input| input.asset.entry.name.clone()).collect()
    }

    /// The first input's, when the query neither filters nor groups it.
    pub fn rows(&self, columns: &[Column]) -> Option<u64> {
        self.inputs[0].asset.entry.rows.filter(|_| self.entry.filter.is_none() && !columns.iter().any(aggregates))
    }

    /// Gives each column its sources, and each plain copy what it takes over. No columns means all of the first input's.
    pub fn complete(&self, mut columns: Vec<Column>, place: &Place) -> Result<Vec<Column>, String> {
        if let Some((alias, first)) = self.inputs.first().filter(|_| columns.is_empty()) {
            let stored = first.asset.columns.iter().filter(|column| !column.is_partition_key);
            columns.extend(stored.map(|column| Column::copy_of(alias, &column.name)));
        }
        let local_type = if place.kind == PlaceKind::Hive { column::hive_type } else { column::application_type };
        for column in &mut columns {
            let expression = column.expression.as_ref().ok_or_else(|| format!("{} comes from nowhere", column.name))?;
            let sources = self.sources_in(expression)?;
            if let (Some(_), [(_, original)]) = (column.copied_name(), &sources[..]) {
                column.data_type = local_type(&original.data_type);
                if column.about.is_none() && self.entry.carries_comments != Some(false) {
                    column.about.clone_from(&original.about);
                }
            }
            column.is_nullable = true;
            column.sources = sources.into_iter().map(|(source, _)| source).collect();
        }
        Ok(columns)
    }

    pub fn select(&self, columns: &[Column]) -> String {
        let list: Vec<String> = columns.iter().map(select_item).collect();
        let mut lines = vec![format!("SELECT\n  {}", list.join(",\n  "))];
        let mut filters = Vec::new();
        for (alias, input) in &self.inputs {
            let table = format!("{} {} {alias}", input.keyword, input.asset.sql_name);
            let one_day = self.one_day_of(alias, input.asset);
            match (input.on, one_day) {
                (Some(on), Some(one_day)) => lines.push(format!("{table}\n  ON {on} AND {one_day}")),
                (Some(on), None) => lines.push(format!("{table}\n  ON {on}")),
                (None, one_day) => {
                    lines.push(table);
                    filters.extend(one_day);
                }
            }
        }
        filters.extend(self.entry.filter.clone());
        if !filters.is_empty() {
            lines.push(format!("WHERE {}", filters.join("\n  AND ")));
        }
        if columns.iter().any(aggregates) {
            let keys = columns.iter().filter(|column| !aggregates(column));
            let keys: Vec<&str> = keys.filter_map(|column| column.expression.as_deref()).collect();
            lines.push(format!("GROUP BY {}", keys.join(", ")));
        }
        lines.extend(self.entry.order_by.iter().map(|order| format!("ORDER BY {order}")));
        lines.join("\n")
    }

    fn conditions(&self) -> impl Iterator<Item = &str> {
        self.inputs.values().filter_map(|input| input.on).chain(self.entry.filter.as_deref())
    }

    /// The condition that picks one partition, unless the query picks its own.
    fn one_day_of(&self, alias: &str, asset: &Asset) -> Option<String> {
        let is_picked = self.conditions().flat_map(references).any(|found| found == (alias, Column::PARTITION_KEY));
        let is_partitioned = asset.columns.iter().any(|column| column.is_partition_key);
        (is_partitioned && !is_picked).then(|| format!("{alias}.{} = {DAY}", Column::PARTITION_KEY))
    }

    fn sources_in(&self, sql: &str) -> Result<Vec<(Source, &'a Column)>, String> {
        let mut sources = Vec::new();
        for (alias, name) in references(sql) {
            let asset = self.inputs.get(alias).ok_or_else(|| format!("no input is called {alias}"))?.asset;
            let column = asset.columns.iter().find(|column| column.name == name);
            let column = column.ok_or_else(|| format!("{} has no column {name}", asset.entry.name))?;
            let source = (Source { asset: asset.entry.name.clone(), column: name.into() }, column);
            if !sources.contains(&source) {
                sources.push(source);
            }
        }
        Ok(sources)
    }
}

/// Each `alias.column` in a piece of SQL.
fn references(sql: &str) -> impl Iterator<Item = (&str, &str)> {
    let words = sql.split(|letter| !column::is_in_name(letter) && letter != '.');
    words.filter(|word| word.starts_with(char::is_alphabetic)).filter_map(|word| word.split_once('.'))
}

fn aggregates(column: &Column) -> bool {
    column.expression.as_ref().is_some_and(|sql| AGGREGATES.iter().any(|function| sql.contains(function)))
}

fn select_item(column: &Column) -> String {
    let expression = column.expression.clone().unwrap_or_default();
    if column.copied_name() == Some(&column.name) { expression } else { format!("{expression} AS {}", column.name) }
}
