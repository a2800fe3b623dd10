//! Statistics of a sample of rows. No value leaves here, but for the ends of a range of numbers or dates.

mod personal;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use chrono::NaiveDate;
use gazetteer_model::{ColumnStatistics, Fault, say};

use crate::{Column, Namespace, Scope, Table};

pub(crate) const PROFILING: Duration = Duration::from_secs(30 * 60);
/// Of each value.
pub(crate) const CHARACTERS: usize = 200;
const ROWS: usize = 10_000;
const CELLS: usize = 500_000;
/// Parts of the names of types whose values mean nothing as text.
const OPAQUE: [&str; 7] = ["blob", "bytea", "binary", "geometry", "point", "polygon", "linestring"];

/// For each row, the text of each of [`Table::sampled_columns`].
pub(crate) type Sample = Vec<Vec<Option<String>>>;

fn is_sampled(column: &Column) -> bool {
    let data_type = column.data_type.as_deref().unwrap_or_default().to_lowercase();
    column.fields.is_empty() && !OPAQUE.iter().any(|part| data_type.contains(part))
}

/// The tables to sample, each with its namespace. Reading a view could cost its source anything, so none is.
pub(crate) fn wanted<'a>(
    scope: &Scope,
    namespaces: &'a mut [Namespace],
) -> Box<dyn Iterator<Item = (String, &'a mut Table)> + Send + 'a> {
    let (profiles, deadline) = (scope.profiles(), Instant::now() + PROFILING);
    let all = namespaces.iter_mut().flat_map(|Namespace { name, tables, .. }| {
        tables.iter_mut().map(|table| (name.clone().unwrap_or_default(), table))
    });
    Box::new(all.filter_map(move |(namespace, table)| {
        let holds_rows = !["VIEW", "FOREIGN TABLE", "PARTITION"].contains(&table.kind.as_str());
        if !profiles || !holds_rows || table.sampled_columns().is_empty() {
            return None;
        }
        if Instant::now() > deadline {
            table
                .problems
                .push(say!("it was not profiled, since the time for that ran out; choose fewer schemas").into());
            return None;
        }
        Some((namespace, table))
    }))
}

impl Table {
    pub(crate) fn sampled_columns(&self) -> Vec<&str> {
        self.columns.iter().filter(|column| is_sampled(column)).map(|column| column.name.as_str()).collect()
    }

    pub(crate) fn sample_size(&self) -> usize {
        ROWS.min(CELLS / self.columns.len().max(1))
    }

    /// `quoted` spells a name, and `text` the text of a column.
    pub(crate) fn sample_query(&self, from: &str, quoted: fn(&str) -> String, text: fn(&str) -> String) -> String {
        let columns = Vec::from_iter(self.sampled_columns().into_iter().map(|name| text(&quoted(name)))).join(", ");
        format!("SELECT {columns} FROM {from} LIMIT {}", self.sample_size())
    }

    pub(crate) fn take_sample(&mut self, sample: Result<Sample, Fault>) {
        let rows = match sample {
            Ok(rows) => rows,
            Err(fault) => return self.problems.push(say!("it was not profiled: {}", fault.message)),
        };
        for (place, column) in self.columns.iter_mut().filter(|column| is_sampled(column)).enumerate() {
            let values = Vec::from_iter(rows.iter().filter_map(|row| row.get(place)?.as_deref()));
            column.statistics = Some(statistics(rows.len(), &values));
        }
    }
}

/// The rows of a [`Table::sample_query`].
pub(crate) fn sample_of<R: sqlx::Row>(rows: &[R]) -> Sample
where
    usize: sqlx::ColumnIndex<R>,
    for<'r> Vec<u8>: sqlx::Decode<'r, R::Database>,
{
    let text = |row: &R, place| {
        Some(String::from_utf8_lossy(&row.try_get_unchecked::<Option<Vec<u8>>, _>(place).ok()??).into_owned())
    };
    rows.iter().map(|row| (0..row.len()).map(|place| text(row, place)).collect()).collect()
}

/// In the way of the SQL standard.
pub(crate) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn statistics(rows: usize, values: &[&str]) -> ColumnStatistics {
    let looks_like = personal::kind_of_most(values);
    let range = range(values).filter(|ends| looks_like.is_none() && personal::kind_of_any(ends).is_none());
    ColumnStatistics {
        rows: rows as u64,
        nulls: (rows - values.len()) as u64,
        distinct: HashSet::<&&str>::from_iter(values).len() as u64,
        minimum: range.map(|[least, _]| least.to_owned()),
        maximum: range.map(|[_, greatest]| greatest.to_owned()),
        looks_like,
    }
}

fn range<'a>(values: &[&'a str]) -> Option<[&'a str; 2]> {
    let numbers: Option<Vec<(f64, &str)>> = values.iter().map(|text| Some((text.parse().ok()?, *text))).collect();
    if let Some(mut numbers) = numbers {
        // Long numbers may be equal as floats.
        numbers.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(b.1)));
        return Some([numbers.first()?.1, numbers.last()?.1]);
    }
    let is_moment = |text: &&str| {
        NaiveDate::parse_and_remainder(text, "%F")
            .is_ok_and(|(_, time)| time.chars().all(|one| "0123456789:.+- TZ".contains(one)))
    };
    values.iter().all(is_moment).then(|| Some([*values.iter().min()?, *values.iter().max()?]))?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_dates_have_a_range_and_words_and_personal_numbers_have_none() {
        let ends = |values: &[&str]| {
            let ColumnStatistics { minimum, maximum, .. } = statistics(values.len(), values);
            minimum.zip(maximum).map(|(least, greatest)| format!("{least} to {greatest}"))
        };
        assert_eq!(ends(&["9", "-1.5", "10"]).unwrap(), "-1.5 to 10");
        assert_eq!(ends(&["2026-03-01 08:00:00", "2025-12-31"]).unwrap(), "2025-12-31 to 2026-03-01 08:00:00");
        for values in [&["tea", "1"][..], &["13800138000"], &["1", "2", "13800138000"], &["2026-03-01 Li called"], &[]]
        {
            assert_eq!(ends(values), None, "{values:?}");
        }
    }
}
