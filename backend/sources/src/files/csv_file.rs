//! The columns of a CSV file, from its start.

use std::collections::{HashMap, HashSet};

use gazetteer_model::{Fault, say};

use super::storage::Start;
use super::{Contents, unreadable};
use crate::fields::inferred::Inferred;
use crate::profile::CHARACTERS;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The separator and the header are told from these.
const FIRST_ROWS: usize = 50;
/// What exports write for null.
const NULLS: [&str; 4] = ["", "\\N", "NULL", "null"];

/// Those that are not empty, without spaces around their cells.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator);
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

fn is_value(cell: &str) -> bool {
    let mut inferred = Inferred::default();
    inferred.meet_text(cell);
    // Years head the columns of many a report.
    !matches!(inferred, Inferred::Plain("string")) && !cell.parse().is_ok_and(|year: u16| (1900..2100).contains(&year))
}

pub(super) fn read(start: &Start, sample: usize) -> Result<Contents, Fault> {
    if start.text.contains('\0') {
        return Err(unreadable(say!("it is not text; check that its name ends as its format does")));
    }
    // Excel may name the separator in a first line of its own.
    let text = start
        .text
        .split_once('\n')
        .filter(|(first, _)| first.len() == 5 && first.starts_with("sep="))
        .map_or(&*start.text, |(_, rest)| rest);
    let separator = separator_of(text);
    let (width, mut rows) = (regularity(text, separator).1, Vec::from_iter(rows(text, separator)));
    // A title fills one cell, or is narrower than the table.
    let widest = rows.iter().take(FIRST_ROWS).map(filled).max().unwrap_or_default();
    let is_header = |row: &csv::StringRecord| row.len() >= width && filled(row) * 2 > widest;
    rows.drain(..rows.iter().take(FIRST_ROWS).position(is_header).unwrap_or_default());
    // Values must not become names, which everyone may read.
    let has_header = rows.first().is_some_and(|first| !first.iter().any(|cell| is_value(cell) || cell.contains('@')));
    let header = if has_header { rows.remove(0) } else { csv::StringRecord::new() };

    let cell = |row: &'_ csv::StringRecord, place| {
        row.get(place).filter(|cell| !NULLS.contains(cell)).map(|cell| String::from_iter(cell.chars().take(CHARACTERS)))
    };
    let is_used =
        |place: &usize| rows.iter().chain([&header]).any(|row| row.get(*place).is_some_and(|cell| !cell.is_empty()));
    let places = Vec::from_iter((0..width.max(header.len())).filter(is_used));
    let mut taken = HashSet::new();
    let column = |place: &usize| {
        let mut inferred = Inferred::default();
        let point = |text: String| {
            if separator == b';' && text.matches(',').count() == 1 { text.replace(',', ".") } else { text }
        };
        rows.iter().filter_map(|row| cell(row, *place)).for_each(|text| inferred.meet_text(&point(text)));
        let mut name = cell(&header, *place).unwrap_or_else(|| format!("column_{}", place + 1));
        while !taken.insert(name.clone()) {
            name = format!("{name}_{}", place + 1);
        }
        inferred.column(&name)
    };
    let first = rows.iter().take(sample).map(|row| places.iter().map(|place| cell(row, *place)).collect());
    let sample = (sample > 0).then(|| Ok(first.collect()));
    Ok(Contents { columns: places.iter().map(column).collect(), rows: start.rows_in_all(rows.len()), sample })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fields::outline;

    fn told(text: &str) -> (String, i64) {
        let contents = read(&Start { text: text.into(), share: 1.0 }, 0).unwrap();
        (outline(&contents.columns), contents.rows)
    }

    #[test]
    fn a_file_as_people_save_it_has_the_columns_of_the_clean_one() {
        let clean = "id,城市,price\n1,\"Xi'an, north\",2.5\n2,上海,\n";
        assert_eq!(told(clean), ("id? bigint, 城市? string, price? double".into(), 2));
        for saved in [
            "id;城市;price\n1;Xi'an, north;2,5\n2;上海;\n",
            "sep=|\nid|城市|price\n1|Xi'an|2.5\n2|上海|NULL\n",
            "Prices, March\n\nid\t城市\tprice\n1\tXi'an\t2.5\n\t\t\n2\t上海\t\n",
            "Prices,,,\n,,,\n id , 城市 , price,\n1,Xi'an,2.5,\n2,上海,,\n,,,\n",
        ] {
            assert_eq!(told(saved), told(clean), "{saved}");
        }
    }

    #[test]
    fn columns_without_a_name_of_their_own_are_numbered() {
        assert_eq!(told("1,li@example.com\n2,wu@example.com\n"), ("column_1? bigint, column_2? string".into(), 2));
        assert_eq!(told(",a,a,2026\n0,x,y,1\n").0, "column_1? bigint, a? string, a_3? string, 2026? bigint");
        assert_eq!(told("note\nlate, again\nfine\ngood\n"), ("note? string".into(), 3));
    }
}
