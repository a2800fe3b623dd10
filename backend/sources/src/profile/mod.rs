//! Statistics of a sample of rows. No value leaves here, but for the ends of a range of numbers or dates.

pub(crate) mod personal;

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
/// The endings of the names of types whose values mean nothing as text.
const OPAQUE: [&str; 10] =
    ["blob", "bytea", "binary", "geometry", "polygon", "linestring", "array", "map", "struct", "interval"];
/// Only these have a range. Digits in a text may be a code or a secret.
const NUMBERS: [&str; 8] = ["int", "integer", "real", "float", "double", "decimal", "numeric", "year"];
const MOMENTS: [&str; 3] = ["date", "datetime", "timestamp"];

/// For each row, the text of each of [`Table::sampled_columns`].
pub(crate) type Sample = Vec<Vec<Option<String>>>;

fn is_of(column: &Column, endings: &[&str]) -> bool {
    let data_type = column.data_type.as_deref().unwrap_or_default().to_lowercase();
    let word = data_type.split(['(', '<', ' ']).next().unwrap_or_default();
    endings.iter().any(|ending| word.ends_with(ending))
}

pub(crate) fn is_sampled(column: &Column) -> bool {
    column.fields.is_empty() && !is_of(column, &OPAQUE) && column.data_type.as_deref() != Some("point")
}

/// For a table of so many columns.
pub(crate) fn sample_size(columns: usize) -> usize {
    ROWS.min(CELLS / columns.max(1))
}

/// Ends profiling after a while, so that a crawl ends too.
#[derive(Clone, Copy)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub fn of(scope: &Scope) -> Self {
        Self(scope.profiles().then(|| Instant::now() + PROFILING))
    }

    pub fn allows(self, table: &mut Table) -> bool {
        let is_late = self.0.is_some_and(|end| Instant::now() > end);
        table.problems.extend(
            is_late.then(|| say!("it was not profiled, since the time for that ran out; choose fewer schemas").into()),
        );
        self.0.is_some() && !is_late
    }
}

/// The tables to sample, each with its namespace. Reading a view could cost its source anything, so none is.
pub(crate) fn wanted<'a>(
    scope: &Scope,
    namespaces: &'a mut [Namespace],
) -> Box<dyn Iterator<Item = (String, &'a mut Table)> + Send + 'a> {
    let deadline = Deadline::of(scope);
    let all = namespaces.iter_mut().flat_map(|Namespace { name, tables, .. }| {
        tables.iter_mut().map(|table| (name.clone().unwrap_or_default(), table))
    });
    Box::new(all.filter_map(move |(namespace, table)| {
        let holds_rows = !["VIEW", "FOREIGN TABLE", "PARTITION"].contains(&table.kind.as_str());
        (holds_rows && !table.sampled_columns().is_empty() && deadline.allows(table)).then_some((namespace, table))
    }))
}

impl Table {
    pub(crate) fn sampled_columns(&self) -> Vec<&str> {
        self.columns.iter().filter(|column| is_sampled(column)).map(|column| column.name.as_str()).collect()
    }

    pub(crate) fn sample_size(&self) -> usize {
        sample_size(self.columns.len())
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
            column.statistics = Some(statistics(rows.len(), &values, column));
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

fn statistics(rows: usize, values: &[&str], column: &Column) -> ColumnStatistics {
    let looks_like = personal::kind_of_most(values);
    let range = range(values, column).filter(|ends| looks_like.is_none() && personal::kind_of_any(ends).is_none());
    ColumnStatistics {
        rows: Some(rows as u64),
        nulls: Some((rows - values.len()) as u64),
        distinct: Some(HashSet::<&&str>::from_iter(values).len() as u64),
        minimum: range.map(|[least, _]| least.to_owned()),
        maximum: range.map(|[_, greatest]| greatest.to_owned()),
        looks_like,
    }
}

fn range<'a>(values: &[&'a str], column: &Column) -> Option<[&'a str; 2]> {
    if is_of(column, &MOMENTS) {
        // Only this spelling sorts as time does.
        let is_sortable = values.iter().all(|text| NaiveDate::parse_and_remainder(text, "%F").is_ok());
        return Some([*values.iter().min()?, *values.iter().max()?]).filter(|_| is_sortable);
    }
    let numbers = values.iter().filter_map(|text| {
        Some((text.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite())?, *text))
    });
    let mut numbers = if is_of(column, &NUMBERS) { Vec::from_iter(numbers) } else { Vec::new() };
    // Long numbers may be equal as floats.
    numbers.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(b.1)));
    Some([numbers.first()?.1, numbers.last()?.1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_dates_have_a_range_and_texts_and_personal_numbers_have_none() {
        let ends = |data_type: &str, values: &[&str]| {
            let column = Column { data_type: Some(data_type.into()), ..Column::default() };
            let ColumnStatistics { minimum, maximum, .. } = statistics(values.len(), values, &column);
            minimum.zip(maximum).map(|(least, greatest)| format!("{least} to {greatest}"))
        };
        assert_eq!(ends("double precision", &["9", "-1.5", "NaN", "10"]).unwrap(), "-1.5 to 10");
        assert_eq!(
            ends("timestamp(3)", &["2026-03-01 08:00:00", "2025-12-31"]).unwrap(),
            "2025-12-31 to 2026-03-01 08:00:00"
        );
        for (data_type, values) in [
            ("text", &["123456", "654321"][..]),
            ("double", &["13800138000.0"]),
            ("bigint", &["1", "2", "13800138000"]),
            ("date", &["3/1/2026"]),
            ("int", &[]),
        ] {
            assert_eq!(ends(data_type, values), None, "{values:?}");
        }
    }

    #[test]
    fn a_type_is_opaque_by_its_name_and_not_by_a_part_of_it() {
        let sampled = |data_type: &str| is_sampled(&Column { data_type: Some(data_type.into()), ..Column::default() });
        assert_eq!(
            ["appointment_status", "enum('blob')", "longblob", "array<int>"].map(sampled),
            [true, true, false, false]
        );
    }
}
