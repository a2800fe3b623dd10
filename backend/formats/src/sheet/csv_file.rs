//! Rows to and from CSV.

use gazetteer_model::{Fault, say};

use super::{Row, TITLE_ROWS, check_size, invalid, row};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A spreadsheet would run a cell that starts with one of these.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}

/// The separator is the one with which `columns_named` finds the most in the first rows.
pub(super) fn read(
    bytes: &[u8],
    encoding: Option<&str>,
    columns_named: impl Fn(&[Row]) -> Option<usize>,
) -> Result<Vec<Row>, Fault> {
    let text = crate::text::decode(bytes, encoding)? + "\n";

    let columns_named = |separator: &u8| {
        let top: Vec<Row> = rows(&text, *separator).map_while(Result::ok).take(TITLE_ROWS + 1).collect();
        columns_named(&top)
    };
    let separator = SEPARATORS.into_iter().rev().max_by_key(columns_named).unwrap_or(b',');
    let checked = |(count, row): (usize, Result<Row, Fault>)| check_size(count, 0).and(row);
    rows(&text, separator).enumerate().map(checked).collect()
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row, Fault>> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let mut number = 0;
    reader.into_records().map_while(Result::ok).filter_map(move |record| {
        // The reader passes over blank lines, which a spreadsheet counts.
        let rest = text.get(record.position().map_or(0, |position| position.byte() as usize)..).unwrap_or_default();
        number += 1 + rest.bytes().take_while(|byte| *byte == b'\n').count();
        // It also forgives a quote that is never closed, and takes the rows that follow for part of the cell.
        if record
            .iter()
            .any(|cell| cell.contains('\n') && !rest.contains(&format!("\"{}\"", cell.replace('"', "\"\""))))
        {
            return Some(Err(invalid(say!("a quote in row {number} is never closed; close it, or double it"))));
        }
        // Counted first, since a cell takes many times the memory of its separator.
        let width = record.len() - record.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
        if let Err(fault) = check_size(0, width) {
            return Some(Err(fault));
        }
        let plain = |cell: &str| cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell).to_owned();
        row(number, record.iter().take(width).map(plain)).map(Ok)
    })
}

/// With a byte-order mark, without which Excel misreads UTF-8.
pub fn write(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer("\u{feff}".as_bytes().to_vec());
    for cells in rows {
        let cells = cells.into_iter().map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell });
        writer.write_record(cells).expect("the rows are of one length, and a vector takes any bytes");
    }
    writer.into_inner().expect("a vector takes any bytes")
}
