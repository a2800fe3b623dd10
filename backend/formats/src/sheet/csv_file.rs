//! Rows to and from CSV.

use encoding_rs::{Encoding, UTF_8};
use gazetteer_model::{ErrorCode, Fault, excerpt};

use super::{Row, TITLE_ROWS, check_size, find_header, invalid, row};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A spreadsheet would run a cell that starts with one of these.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
/// A last row of our own. A quote that is never closed swallows it.
const END: &str = "\u{e000}";

fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}

pub(super) fn read(bytes: &[u8], encoding: Option<&str>) -> Result<Vec<Row>, Fault> {
    let unknown = |name: &str| {
        Fault::new(
            ErrorCode::InvalidValue,
            format!("there is no encoding \"{}\"; name one such as GB18030", excerpt(name)),
        )
    };
    let encoding =
        encoding.map_or(Ok(UTF_8), |name| Encoding::for_label(name.as_bytes()).ok_or_else(|| unknown(name)))?;
    let (text, encoding, malformed) = encoding.decode(bytes);
    if malformed {
        let way_out = "save it as CSV UTF-8, or name its encoding, as with --encoding GB18030 (encoding in the API)";
        return Err(invalid(format!("it is not text in {}; {way_out}", encoding.name())));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n" + END;

    let columns_named = |separator: &u8| {
        find_header(&rows(&text, *separator).take(TITLE_ROWS + 1).collect::<Vec<_>>()).map(|(_, count)| count)
    };
    let separator = SEPARATORS.into_iter().rev().max_by_key(columns_named).unwrap_or(b',');
    let mut all = Vec::new();
    for row in rows(&text, separator) {
        check_size(all.len(), row.cells.len())?;
        all.push(row);
    }
    match all.pop() {
        Some(last) if last.cells != [END] => {
            Err(invalid(format!("a quote in row {} is never closed; close it, or double it", last.number)))
        }
        _ => Ok(all),
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let mut number = 0;
    reader.into_records().map_while(Result::ok).filter_map(move |record| {
        // The reader passes over blank lines, which a spreadsheet counts.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.bytes().skip(start).take_while(|byte| *byte == b'\n').count();
        row(
            number,
            record
                .iter()
                .map(|cell| cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell).to_owned()),
        )
    })
}

/// With a byte-order mark, without which Excel misreads UTF-8.
pub(super) fn write(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer("\u{feff}".as_bytes().to_vec());
    for cells in rows {
        let cells = cells.into_iter().map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell });
        writer.write_record(cells).expect("the rows are of one length, and a vector takes any bytes");
    }
    writer.into_inner().expect("a vector takes any bytes")
}
