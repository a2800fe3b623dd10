//! Statistics of columns: kept in one form, and shown to each engine in its own.

mod figures;
mod parts;
mod served;
mod spark;
mod summing;

use std::collections::{BTreeMap, HashMap};

use gazetteer_formats::hive::{Parameters, Table};
use gazetteer_model::{ColumnStatistics, Millis};
use gazetteer_sources::{Column, hive_columns};

pub use self::figures::Figures;
pub(crate) use self::spark::{recount, share_basic, show_to_spark, take_in};
pub use self::summing::DueSums;

const ROWS: &str = "numRows";
const SIZE: &str = "totalSize";
const ACCURATE: &str = "COLUMN_STATS_ACCURATE";

/// By the column's name in lower case.
pub(crate) type Statistics = BTreeMap<String, Figures>;

/// Each column's name as Spark spells it, and its type.
fn columns_by_name(table: &Table) -> HashMap<String, (String, String)> {
    HashMap::from_iter(
        hive_columns(table)
            .into_iter()
            .map(|Column { name, data_type, .. }| (name.to_lowercase(), (name, data_type.unwrap_or_default()))),
    )
}

/// A partition keeps its figures when the table's columns change.
fn fitting(mut statistics: Statistics, columns: &HashMap<String, (String, String)>) -> Statistics {
    statistics.retain(|name, figures| columns.get(name).is_some_and(|(_, type_name)| *type_name == figures.type_name));
    statistics
}

/// Drops those of columns that are gone or have another type.
pub(crate) fn fit_to_columns(statistics: &mut Statistics, table: &Table) {
    if statistics.is_empty() {
        return;
    }
    let columns = columns_by_name(table);
    statistics.retain(|name, figures| {
        let Some((_, type_name)) = columns.get(name) else { return false };
        if figures.type_name.is_empty() {
            figures.type_name.clone_from(type_name);
        }
        figures.type_name == *type_name
    });
}

/// The rows and bytes of a sum would no longer be kept current once the last of its figures has gone.
pub(crate) fn forget_lone_totals(parameters: &mut Parameters, new: &Statistics, old: &Statistics) {
    if new.is_empty() && old.values().any(|figures| figures.is_a_sum) {
        spark::set_totals(parameters, None);
    }
}

pub(crate) fn for_pages(
    statistics: &Statistics,
    parameters: &Parameters,
    columns: &[Column],
) -> Vec<Option<(Millis, ColumnStatistics)>> {
    let count = |count: Option<i64>| count?.try_into().ok();
    let shown = |figures: &Figures| ColumnStatistics {
        rows: spark::rows(parameters),
        nulls: count(figures.null_count),
        distinct: count(figures.distinct_count),
        minimum: figures.minimum.clone(),
        maximum: figures.maximum.clone(),
        looks_like: None,
    };
    columns
        .iter()
        .map(|column| statistics.get(&column.name.to_lowercase()).map(|figures| (figures.measured_at, shown(figures))))
        .collect()
}
