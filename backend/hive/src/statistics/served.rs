//! Reads and changes the statistics of a table and of its partitions.

use std::collections::BTreeMap;

use gazetteer_formats::hive::Parameters;
use gazetteer_model::{Action, ErrorCode, Result, excerpt, now, say};
use serde_json::{Value, json};

use super::{ACCURATE, Figures, ROWS, Statistics, columns_by_name, fitting, forget_lone_totals, spark};
use crate::partitions::StoredPartition;
use crate::{ServedTable, from_json, refusal};

/// Hive's optimizer uses only the statistics of the columns that this parameter names.
fn mark_accurate(parameters: &mut Parameters, changed: &[String], statistics: &Statistics) {
    let stated = parameters.get(ACCURATE).and_then(|text| serde_json::from_str(text).ok());
    let mut marks = stated.filter(Value::is_object).unwrap_or_else(|| json!({}));
    let mut columns = marks["COLUMN_STATS"].as_object().cloned().unwrap_or_default();
    columns.extend(changed.iter().map(|name| (name.clone(), "true".into())));
    columns.retain(|name, _| statistics.contains_key(name));
    marks["COLUMN_STATS"] = columns.into();
    parameters.insert(ACCURATE.into(), marks.to_string());
}

fn chosen(mut all: Statistics, columns: Option<&[String]>) -> Vec<Figures> {
    match columns {
        Some(columns) => columns.iter().filter_map(|name| all.remove(&name.to_lowercase())).collect(),
        None => all.into_values().collect(),
    }
}

impl ServedTable {
    /// Without `columns`, those of all.
    pub fn statistics(&self, columns: Option<&[String]>) -> Vec<Figures> {
        chosen(self.held.stored.statistics.clone(), columns)
    }

    /// Those that an engine measured on the whole table, and that its partitions may therefore share.
    fn measured_whole(&self) -> impl Iterator<Item = (&String, &Figures)> {
        let is_a_key = |name: &str| self.stored().partition_keys.iter().any(|key| key.name == name);
        self.held.stored.statistics.iter().filter(move |(name, figures)| !figures.is_a_sum && !is_a_key(name))
    }

    /// By partition. One that has only a count of rows takes its share of the table's. Those that have none are left out.
    pub async fn statistics_of_partitions(
        &self,
        names: &[String],
        columns: Option<&[String]>,
    ) -> Result<BTreeMap<String, Vec<Figures>>> {
        let (types, mut found) = (columns_by_name(self.stored()), BTreeMap::new());
        for row in self.engine.rows().partitions_named(self.entity(), names).await? {
            let StoredPartition { parameters, statistics, .. } = from_json(&row.object)?;
            let mut all = fitting(statistics, &types);
            if let Some((rows, all_rows)) = spark::count(&parameters, ROWS).zip(spark::rows(&self.stored().parameters))
            {
                for (name, whole) in self.measured_whole() {
                    all.entry(name.clone()).or_insert_with(|| whole.share(rows, all_rows));
                }
            }
            found.extend(Some((row.name, chosen(all, columns))).filter(|(_, figures)| !figures.is_empty()));
        }
        Ok(found)
    }

    async fn change_statistics(
        &self,
        partition: Option<&str>,
        change: impl FnOnce(&mut Statistics, &mut Parameters) -> Result<()>,
    ) -> Result<()> {
        self.may(Action::Edit)?;
        if let Some(name) = partition {
            self.change_statistics_of(name, change).await?;
            self.partitions_changed(true).await;
            return Ok(());
        }
        let mut new = self.held.stored.clone();
        change(&mut new.statistics, &mut new.table.parameters)?;
        forget_lone_totals(&mut new.table.parameters, &new.statistics, &self.held.stored.statistics);
        let (operations, edit) = self.replacement(&new, None).await?;
        self.engine.commit(operations, edit).await.map(drop)
    }

    /// Of the table, or of one partition. Other columns keep theirs.
    pub async fn put_statistics(&self, partition: Option<&str>, all: Vec<Figures>) -> Result<()> {
        let (columns, mut new) = (columns_by_name(self.stored()), Statistics::new());
        for figures in all {
            let name = figures.column.to_lowercase();
            let unknown = || refusal(ErrorCode::InvalidRequest, say!("the table has no column {}", excerpt(&name)));
            let (column, type_name) = columns.get(&name).cloned().ok_or_else(unknown)?;
            let given = Figures { type_name, ..figures };
            // Through Hive's form, a range that is not of the column's type falls away, and cannot fail an engine.
            let checked = Figures::from_hive(&column, given.to_hive()).unwrap_or_default();
            let measured_at = Some(given.measured_at).filter(|time| *time > 0).unwrap_or_else(now);
            new.insert(name, Figures { type_name: given.type_name, measured_at, ..checked });
        }
        let change = |statistics: &mut Statistics, parameters: &mut Parameters| {
            let changed = Vec::from_iter(new.keys().cloned());
            statistics.extend(new);
            mark_accurate(parameters, &changed, statistics);
            Ok(())
        };
        self.change_statistics(partition, change).await
    }

    /// Without `columns`, those of all.
    pub async fn delete_statistics(&self, partition: Option<&str>, columns: Option<&[String]>) -> Result<()> {
        let is_meant = |name: &str| columns.is_none_or(|all| all.iter().any(|column| column.to_lowercase() == name));
        // Trino deletes those that it was shown.
        let has_a_share = partition.is_some() && self.measured_whole().any(|(name, _)| is_meant(name));
        let change = |statistics: &mut Statistics, parameters: &mut Parameters| {
            let had = statistics.len();
            statistics.retain(|name, _| !is_meant(name));
            if statistics.len() == had && columns.is_some() && !has_a_share {
                return Err(refusal(ErrorCode::NotFound, say!("there are no statistics of that column")));
            }
            mark_accurate(parameters, &[], statistics);
            Ok(())
        };
        self.change_statistics(partition, change).await
    }
}
