//! Spark measures a partitioned table as a whole, and Hive and Trino each partition. Each is estimated from the other.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use bigdecimal::BigDecimal;

use super::figures::Form;
use super::{Figures, Statistics};

impl Figures {
    /// Of a partition with `rows` of the table's `all_rows`. Trino refuses counts that exceed the rows.
    pub(super) fn share(&self, rows: u64, all_rows: u64) -> Self {
        let part =
            |count: i64| (i128::from(count) * i128::from(rows) / i128::from(all_rows.max(1))).min(rows.into()) as i64;
        let null_count = self.null_count.map(part);
        let filled = i64::try_from(rows).unwrap_or(i64::MAX) - null_count.unwrap_or(0).max(0);
        Self {
            null_count,
            distinct_count: self.distinct_count.map(|count| count.min(filled)),
            true_count: self.true_count.map(part),
            false_count: self.false_count.map(part),
            sketch: None,
            ..self.clone()
        }
    }

    fn filled(&self, rows: u64) -> u64 {
        rows.saturating_sub(self.null_count.unwrap_or(0).unsigned_abs())
    }

    fn compare(&self, a: &str, b: &str) -> Ordering {
        let number = |text: &str| text.parse::<BigDecimal>().ok();
        match self.form {
            Some(Form::Long | Form::Double | Form::Decimal) => number(a).cmp(&number(b)),
            _ => a.cmp(b),
        }
    }

    /// Each comes with the number of its rows that are not null. A part that has none says nothing of the values.
    fn joined(self, own: u64, other: Self, theirs: u64) -> Self {
        let sum = |a: Option<i64>, b: Option<i64>| a?.checked_add(b?);
        let (null_count, measured_at) =
            (sum(self.null_count, other.null_count), self.measured_at.max(other.measured_at));
        if own == 0 || theirs == 0 {
            return Self { null_count, measured_at, sketch: None, ..if own == 0 { other } else { self } };
        }
        let end = |a: &Option<String>, b: &Option<String>, wanted| {
            let (a, b) = (a.clone()?, b.clone()?);
            Some(if self.compare(&a, &b) == wanted { a } else { b })
        };
        let most = |a: Option<i64>, b: Option<i64>| Some(a?.max(b?));
        let (own, theirs) = (own as f64, theirs as f64);
        let lengths = self.average_length.zip(other.average_length);
        Self {
            null_count,
            measured_at,
            // As Hive and Trino do when they have no sketches to merge.
            distinct_count: most(self.distinct_count, other.distinct_count),
            minimum: end(&self.minimum, &other.minimum, Ordering::Less),
            maximum: end(&self.maximum, &other.maximum, Ordering::Greater),
            average_length: lengths.map(|(a, b)| (a * own + b * theirs) / (own + theirs)),
            maximum_length: most(self.maximum_length, other.maximum_length),
            true_count: sum(self.true_count, other.true_count),
            false_count: sum(self.false_count, other.false_count),
            sketch: None,
            ..self
        }
    }
}

/// Of the partitions that were added, for the columns that each of them has figures of.
#[derive(Default)]
pub(super) struct Sum {
    pub rows: u64,
    pub bytes: u64,
    /// With the rows that are not null. None until a partition has rows.
    columns: Option<BTreeMap<String, (Figures, u64)>>,
}

impl Sum {
    pub fn add(&mut self, rows: u64, bytes: u64, mut statistics: Statistics) {
        (self.rows, self.bytes) = (self.rows.saturating_add(rows), self.bytes.saturating_add(bytes));
        if rows == 0 {
            return;
        }
        self.columns = Some(BTreeMap::from_iter(match self.columns.take() {
            None => Vec::from_iter(statistics.into_iter().map(|(name, figures)| {
                let filled = figures.filled(rows);
                (name, (Figures { sketch: None, ..figures }, filled))
            })),
            Some(earlier) => Vec::from_iter(earlier.into_iter().filter_map(|(name, (figures, filled))| {
                let more = statistics.remove(&name).filter(|more| more.form == figures.form)?;
                let added = more.filled(rows);
                Some((name, (figures.joined(filled, more, added), filled.saturating_add(added))))
            })),
        }));
    }

    pub fn has_no_column_left(&self) -> bool {
        self.columns.as_ref().is_some_and(BTreeMap::is_empty)
    }

    pub fn statistics(self) -> Statistics {
        let columns = self.columns.into_iter().flatten();
        columns.map(|(name, (figures, _))| (name, Figures { is_a_sum: true, ..figures })).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_id(nulls: i64, range: Option<[&str; 2]>) -> Statistics {
        let [minimum, maximum] = [0, 1].map(|end| range.map(|range| range[end].to_owned()));
        let figures = Figures { null_count: Some(nulls), minimum, maximum, ..Figures::default() };
        [("id".into(), Figures { form: Some(Form::Long), ..figures })].into()
    }

    #[test]
    fn partitions_without_values_leave_the_range_as_it_is() {
        let mut sum = Sum::default();
        sum.add(2, 1, of_id(2, None));
        sum.add(0, 0, Statistics::new());
        sum.add(5, 1, of_id(1, Some(["9", "100"])));
        sum.add(5, 1, of_id(0, Some(["-10", "20"])));
        let id = &sum.statistics()["id"];
        assert_eq!((id.null_count, id.minimum.as_deref(), id.maximum.as_deref()), (Some(3), Some("-10"), Some("100")));
    }

    #[test]
    fn a_share_never_exceeds_its_rows() {
        let whole = Figures { null_count: Some(500), distinct_count: Some(90), ..Figures::default() };
        let counts = |part: Figures| [part.null_count, part.distinct_count].map(Option::unwrap);
        assert_eq!([1_000, 10].map(|all| counts(whole.share(10, all))), [[5, 5], [10, 0]]);
    }
}
