//! The columns of a CSV file, from its start.

use std::collections::HashMap;

use gazetteer_model::say;
use indexmap::IndexMap;

use super::Contents;
use super::storage::Start;
use crate::fields::inferred::Inferred;
use crate::profile::personal::kind_of_any;
use crate::profile::{CHARACTERS, sample_size};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The separator and the header are told from these.
const FIRST_ROWS: usize = 50;
/// What exports write for null.
const NULLS: [&str; 7] = ["", "\\N", "NULL", "null", "NaN", "N/A", "n/a"];

/// Those that are not empty, without spaces around their cells.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator);
    // Files with tabs seldom quote, and a lone quote would take the rest for one cell.
    let reader = reader.quoting(separator != b'\t' || text.matches('"').count().is_multiple_of(2));
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok).filter(|row| filled(row) > 0)
}

fn filled(row: &csv::StringRecord) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// How many of the first rows have the commonest width above one, and that width.
fn regularity(text: &str, separator: u8) -> (usize, usize) {
    let mut counts = HashMap::new();
    rows(text, separator).take(FIRST_ROWS).for_each(|row| *counts.entry(row.len()).or_insert(0) += 1);
    let all: usize = counts.values().sum();
    let common = counts.into_iter().filter(|(width, count)| *width > 1 && count * 2 >= all);
    common.map(|(width, count)| (count, width)).max().unwrap_or((0, 1))
}

fn separator_of(text: &str) -> u8 {
    let first_width = |separator: u8| rows(text, separator).next().map_or(0, |row| row.len());
    let merits = SEPARATORS.map(|separator| (regularity(text, separator), first_width(separator), separator));
    let splitting = merits.into_iter().rev().filter(|((regular, _), width, _)| *regular > 0 || *width > 1);
    // A file of one column has none, and the text holds no NUL.
    splitting.max_by_key(|(regularity, width, _)| (*regularity, *width)).map_or(0, |(.., separator)| separator)
}

fn is_text(cells: &mut dyn Iterator<Item = &str>) -> bool {
    let mut inferred = Inferred::default();
    cells.filter(|cell| !NULLS.contains(cell)).for_each(|cell| inferred.meet_text(cell));
    matches!(inferred, Inferred::Plain("string") | Inferred::Unknown)
}

fn is_value(cell: &str) -> bool {
    !is_text(&mut [cell].into_iter()) || cell.parse::<u128>().is_ok()
}

/// Whether the first row has a word where the others have numbers or dates.
fn stands_out(rows: &[csv::StringRecord]) -> bool {
    let Some((first, rest)) = rows.split_first() else { return false };
    let is_typed = |place| !is_text(&mut rest.iter().take(FIRST_ROWS).filter_map(|row| row.get(place)));
    first.iter().enumerate().any(|(place, cell)| !cell.is_empty() && !is_value(cell) && is_typed(place))
}

/// Values must not become names, which everyone may read.
fn starts_with_a_header(rows: &[csv::StringRecord]) -> bool {
    // Years head the columns of many a report.
    let is_name = |cell: &&str| !is_value(cell) || cell.parse().is_ok_and(|year: u16| (1900..2100).contains(&year));
    let cells = Vec::from_iter(rows.first().into_iter().flatten());
    kind_of_any(&cells).is_none() && (cells.iter().all(is_name) || stands_out(rows))
}

/// A title fills few cells, or is narrower than a header that follows it.
fn titles(rows: &[csv::StringRecord], width: usize) -> usize {
    let widest = rows.iter().take(FIRST_ROWS).map(filled).max().unwrap_or_default();
    let is_title = |place: &usize| {
        filled(&rows[*place]) * 2 <= widest || (rows[*place].len() < width && stands_out(&rows[place + 1..]))
    };
    (0..rows.len().min(FIRST_ROWS)).find(|place| !is_title(place)).unwrap_or_default()
}

pub(super) fn read(start: &Start, has_header: Option<bool>, sample: usize) -> Contents {
    // Excel may name the separator in a first line of its own.
    let text = start
        .text
        .split_once('\n')
        .filter(|(first, _)| first.len() == 5 && first.starts_with("sep="))
        .map_or(&*start.text, |(_, rest)| rest);
    let separator = separator_of(text);
    let (width, mut rows) = (regularity(text, separator).1, Vec::from_iter(rows(text, separator)));
    rows.drain(..if has_header == Some(false) { 0 } else { titles(&rows, width) });
    let is_headed = has_header.unwrap_or_else(|| starts_with_a_header(&rows));
    let header = if is_headed && !rows.is_empty() { rows.remove(0) } else { csv::StringRecord::new() };

    let cell = |row: &csv::StringRecord, place| {
        row.get(place).filter(|cell| !NULLS.contains(cell)).map(|cell| String::from_iter(cell.chars().take(CHARACTERS)))
    };
    let is_used =
        |place: &usize| rows.iter().chain([&header]).any(|row| row.get(*place).is_some_and(|cell| !cell.is_empty()));
    let places = Vec::from_iter((0..width.max(header.len())).filter(is_used));
    let point =
        |text: String| if separator == b';' && text.matches(',').count() == 1 { text.replace(',', ".") } else { text };
    let mut columns = IndexMap::<String, Inferred>::new();
    for &place in &places {
        let mut name = cell(&header, place).unwrap_or_else(|| format!("column_{}", place + 1));
        while columns.contains_key(&name) {
            name = format!("{name}_{}", place + 1);
        }
        let inferred = columns.entry(name).or_default();
        rows.iter().filter_map(|row| cell(row, place)).for_each(|text| inferred.meet_text(&point(text)));
    }
    let first = rows
        .iter()
        .take(sample.min(sample_size(places.len())))
        .map(|row| places.iter().map(|place| cell(row, *place)).collect());
    let numbered = || {
        say!("its first row looks like data, so its columns are numbered; end the address as ?header=yes or ?header=no")
            .into()
    };
    Contents {
        sample: (sample > 0).then(|| Ok((columns.keys().cloned().collect(), first.collect()))),
        inferred: Inferred::Struct(columns),
        rows: start.rows_in_all(rows.len()),
        problem: (!is_headed && has_header.is_none()).then(numbered),
        ..Contents::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fields::outline;

    fn told(text: &str) -> (String, i64) {
        let contents = read(&Start { text: text.into(), share: 1.0 }, None, 0);
        (outline(&contents.inferred.columns()).replace('?', ""), contents.rows)
    }

    #[test]
    fn a_file_as_people_save_it_has_the_columns_of_the_clean_one() {
        let clean = "id,城市,price\n1,\"Xi'an, north\",2.5\n2,上海,\n";
        assert_eq!(told(clean), ("id bigint, 城市 string, price double".into(), 2));
        for saved in [
            "id;城市;price\n1;Xi'an, north;2,5\n2;上海;\n",
            "sep=|\nid|城市|price\n1|Xi'an|2.5\n2|上海|NULL\n",
            "Prices\n\nid\t城市\tprice\n1\t\"Xi'an\t2.5\n\t\t\n2\t上海\tn/a\n",
            "Prices, March\nid,城市,price\n1,Xi'an,2.5\n2,上海,NaN\n",
            "Prices,,,\n,,,\n id , 城市 , price,\n1,Xi'an,2.5,\n2,上海,,\n,,,\n",
        ] {
            assert_eq!(told(saved), told(clean), "{saved}");
        }
    }

    #[test]
    fn values_do_not_become_names_and_names_that_look_like_values_stay() {
        for (text, columns) in [
            ("1,li@example.com\n2,wu@example.com\n", "column_1 bigint, column_2 string"),
            ("Zhang Wei,11010519491231002X\n", "column_1 string, column_2 string"),
            ("Zhang Wei,004211\n", "column_1 string, column_2 string"),
            ("a,b\nx,y,z\nx,y,z\n", "a string, b string, column_3 string"),
            (",a,a,2026\n0,x,y,1\n", "column_1 bigint, a string, a_3 string, 2026 bigint"),
            ("recall@10,2020-01-22\n0.5,7\n", "recall@10 double, 2020-01-22 bigint"),
            ("note\nlate, again\nfine\ngood\n", "note string"),
        ] {
            assert_eq!(told(text).0, columns);
        }
    }
}
