//! Spark's statistics, which are parameters, and how they keep in step with Hive's.

use std::collections::BTreeMap;

use gazetteer_formats::hive::Parameters;
use gazetteer_model::now;

use super::figures::Form;
use super::{ACCURATE, Figures, ROWS, SIZE, Statistics};

const SPARK: &str = "spark.sql.statistics.";
const COLUMNS: &str = "spark.sql.statistics.colStats.";
const FIELDS: [&str; 8] = ["version", "nullCount", "distinctCount", "min", "max", "avgLen", "maxLen", "histogram"];

fn sparks(name: &str) -> String {
    format!("{SPARK}{name}")
}

/// Hive writes -1 for what it does not know.
pub(super) fn count(parameters: &Parameters, name: &str) -> Option<u64> {
    parameters.get(name)?.parse().ok()
}

/// Of a table, which either may have counted.
pub(super) fn rows(parameters: &Parameters) -> Option<u64> {
    count(parameters, &sparks(ROWS)).or(count(parameters, ROWS))
}

/// The rows and bytes of a partitioned table. Hive does not keep them, and has only our copy of Spark's.
pub(super) fn set_totals(parameters: &mut Parameters, totals: Option<(u64, u64)>) {
    parameters.retain(|name, _| ![ROWS, SIZE].contains(&name.strip_prefix(SPARK).unwrap_or(name)));
    if let Some((rows, bytes)) = totals {
        parameters.extend([(sparks(ROWS), rows.to_string()), (sparks(SIZE), bytes.to_string())]);
    }
}

/// The fields of each column. A column's name may hold dots, and a long histogram has parts.
fn by_column(parameters: &Parameters) -> BTreeMap<&str, Parameters> {
    let mut columns = BTreeMap::<_, Parameters>::new();
    for (name, value) in parameters {
        let Some(rest) = name.strip_prefix(COLUMNS) else { continue };
        let is_plain = rest.rsplit_once('.').is_some_and(|(_, last)| FIELDS.contains(&last));
        if let Some(end) = rest.rfind(".histogram.").filter(|_| !is_plain).or(rest.rfind('.')) {
            columns.entry(&rest[..end]).or_default().insert(rest[end + 1..].to_owned(), value.clone());
        }
    }
    columns
}

fn figures(column: &str, mut fields: Parameters) -> Figures {
    let mut number = |name: &str| fields.remove(name)?.parse::<i64>().ok();
    let [null_count, distinct_count, average, maximum_length] =
        ["nullCount", "distinctCount", "avgLen", "maxLen"].map(&mut number);
    Figures {
        column: column.to_owned(),
        measured_at: now(),
        null_count,
        distinct_count,
        average_length: average.map(|length| length as f64),
        maximum_length,
        minimum: fields.remove("min"),
        maximum: fields.remove("max"),
        of_spark: fields,
        ..Figures::default()
    }
}

/// Whichever side changed a count of rows or bytes since `before` changes the other's.
pub(crate) fn share_basic(parameters: &mut Parameters, before: &Parameters) {
    for name in [ROWS, SIZE] {
        let (of_spark, had) = (count(parameters, &sparks(name)), count(before, &sparks(name)));
        let of_hive = count(parameters, name);
        match (of_spark, of_hive) {
            (Some(fresh), _) if of_spark != had => drop(parameters.insert(name.into(), fresh.to_string())),
            (Some(_), Some(fresh)) if of_hive != count(before, name) => {
                drop(parameters.insert(sparks(name), fresh.to_string()))
            }
            // Spark takes its count away when it has written rows, and would then read our copy of it.
            (None, Some(_)) if name == ROWS && of_hive == had => drop(parameters.remove(name)),
            _ => {}
        }
    }
}

/// Takes Spark's figures of columns out of a table's new parameters, and returns all that are then known. Clients send
/// back what they read, so only what differs from `before` is fresh.
pub(crate) fn take_in(parameters: &mut Parameters, before: &Parameters, known: &Statistics) -> Statistics {
    share_basic(parameters, before);
    let (sent, shown, mut known) = (by_column(parameters), by_column(before), known.clone());
    known.retain(|_, figures| {
        figures.form.is_some() || !shown.contains_key(&*figures.column) || sent.contains_key(&*figures.column)
    });
    for (column, fields) in sent.into_iter().filter(|(column, fields)| shown.get(column) != Some(fields)) {
        known.insert(column.to_lowercase(), figures(column, fields));
    }
    parameters.retain(|name, _| !name.starts_with(COLUMNS));
    known
}

/// With the files and bytes that were found, unless the caller has just said how large it is.
pub(crate) fn recount(parameters: &mut Parameters, before: &Parameters, found: Option<(u64, u64)>) {
    let Some((files, bytes)) = found.filter(|_| count(parameters, SIZE) == count(before, SIZE)) else { return };
    if count(parameters, SIZE).is_some_and(|had| had != bytes) {
        parameters.remove(ACCURATE);
    }
    parameters.extend([("numFiles".into(), files.to_string()), (SIZE.into(), bytes.to_string())]);
}

/// Spark fails on statistics that lack a size, so without one it is shown none.
pub(crate) fn show_to_spark(parameters: &mut Parameters, statistics: &Statistics) {
    if statistics.is_empty() || count(parameters, &sparks(SIZE)).or(count(parameters, SIZE)).is_none() {
        return;
    }
    if !parameters.contains_key(&sparks(SIZE)) {
        let basic = [ROWS, SIZE].map(|name| Some((sparks(name), count(parameters, name)?.to_string())));
        parameters.extend(basic.into_iter().flatten());
    }
    for figures in statistics.values() {
        // Spark parses the range by the column's type, and Trino gives a timestamp's as numbers.
        let has_range = figures.form.is_none_or(|form| form == Form::of_type(&figures.type_name));
        let text = |count: Option<i64>| count.map(|count| count.to_string());
        let fields = [
            ("version", figures.form.map(|_| "2".to_owned())),
            ("nullCount", text(figures.null_count)),
            ("distinctCount", text(figures.distinct_count)),
            ("min", figures.minimum.clone().filter(|_| has_range)),
            ("max", figures.maximum.clone().filter(|_| has_range)),
            ("avgLen", text(figures.average_length.map(|length| length.ceil() as i64))),
            ("maxLen", text(figures.maximum_length)),
        ];
        let own = figures.of_spark.iter().map(|(name, value)| (name.as_str(), Some(value.clone())));
        parameters.extend(
            fields
                .into_iter()
                .chain(own)
                .filter_map(|(name, value)| Some((format!("{COLUMNS}{}.{name}", figures.column), value?))),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn analyzed() -> Parameters {
        let of_column = [
            ("version", "2"),
            ("min", "1.50"),
            ("avgLen", "8"),
            ("histogram.part.0", "x"),
            ("histogram.numParts", "1"),
        ];
        let of_table = [("numRows", "3"), ("totalSize", "90")].map(|(name, value)| (sparks(name), value.to_owned()));
        of_column
            .map(|(name, value)| (format!("{COLUMNS}Net.fare.{name}"), value.to_owned()))
            .into_iter()
            .chain(of_table)
            .collect()
    }

    #[test]
    fn sparks_figures_come_back_as_they_came_and_an_echo_is_not_fresh() {
        let mut parameters = analyzed();
        let mut known = take_in(&mut parameters, &Parameters::new(), &Statistics::new());
        known.get_mut("net.fare").unwrap().measured_at = 1;
        show_to_spark(&mut parameters, &known);
        assert_eq!(
            parameters,
            analyzed().into_iter().chain([(ROWS.into(), "3".into()), (SIZE.into(), "90".into())]).collect()
        );
        assert_eq!(take_in(&mut parameters.clone(), &parameters, &known), known);

        let mut invalidated = parameters.clone();
        invalidated.retain(|name, _| !name.starts_with(SPARK));
        assert!(take_in(&mut invalidated, &parameters, &known).is_empty() && !invalidated.contains_key(ROWS));
    }
}
