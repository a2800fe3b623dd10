//! Glossaries and data dictionaries as spreadsheets, in CSV and XLSX.

mod columns;
mod csv_file;
pub mod lists;
mod xlsx_file;

use gazetteer_model::{ErrorCode, Fault, Language, excerpt, say};

pub use columns::{Column, Kind};
pub use csv_file::write as write_csv;

pub const BYTES: u64 = 64 << 20;
pub const ROWS: usize = 200_000;
const COLUMNS: usize = 200;
/// Rows that may stand above the header.
const TITLE_ROWS: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Csv,
    Xlsx,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// As a spreadsheet counts, from 1.
    pub number: usize,
    pub cells: Vec<String>,
}

#[derive(Debug)]
pub struct Sheet {
    pub kind: Kind,
    /// Each with its header as the file spells it. A row has one cell for each.
    pub columns: Vec<(Column, String)>,
    /// Without the empty ones.
    pub rows: Vec<Row>,
    /// What was not read.
    pub warnings: Vec<String>,
}

fn invalid(message: impl Into<String>) -> Fault {
    Fault::new(ErrorCode::InvalidFile, message)
}

fn too_many_rows() -> Fault {
    Fault::new(ErrorCode::LimitExceeded, say!("it has more than {ROWS} rows; split it"))
}

/// While it is read, when the header is not yet known.
fn check_size(rows: usize, columns: usize) -> Result<(), Fault> {
    match () {
        () if rows > ROWS + TITLE_ROWS => Err(too_many_rows()),
        () if columns > COLUMNS => Err(Fault::over_limit(say!("the number of its columns"), columns, COLUMNS)),
        () => Ok(()),
    }
}

/// The place of the row that names the most columns, and how many it names.
fn find_header(rows: &[Row]) -> Option<(usize, usize)> {
    let named =
        |(place, row): (usize, &Row)| Some((place, columns::read_header(&row.cells)?.1.iter().flatten().count()));
    rows.iter().take(TITLE_ROWS + 1).enumerate().filter_map(named).rev().max_by_key(|(_, count)| *count)
}

fn no_header() -> Fault {
    invalid(say!(
        "no row of it is a header that we know; a glossary needs the column Term (术语), and a data dictionary Column (字段名) \
         or Qualified name (限定名). Export one to see all the columns"
    ))
}

/// `encoding` is for a CSV file that is not UTF-8 and has no byte-order mark.
pub fn read(bytes: &[u8], format: Format, encoding: Option<&str>) -> Result<Sheet, Fault> {
    let (rows, mut warnings) = match format {
        Format::Csv => (csv_file::read(bytes, encoding, |top| find_header(top).map(|(_, count)| count))?, Vec::new()),
        Format::Xlsx => xlsx_file::read(bytes)?,
    };
    if rows.is_empty() {
        return Err(invalid(say!("it is empty; it needs a header and at least one row")));
    }
    let mut rows = rows.into_iter();
    let header = find_header(rows.as_slice()).and_then(|(place, _)| rows.nth(place)).ok_or_else(no_header)?.cells;
    let (kind, named) = columns::read_header(&header).ok_or_else(no_header)?;
    let mut columns: Vec<(Column, String)> = Vec::new();
    for (column, spelling) in named.iter().zip(&header) {
        match column {
            Some(column) if columns.iter().any(|(known, _)| known == column) => {
                return Err(invalid(say!(
                    "its column \"{}\" means the same as an earlier one; remove one of them",
                    excerpt(spelling)
                )));
            }
            Some(column) => columns.push((column.clone(), spelling.clone())),
            None if spelling.is_empty() => {}
            None => {
                warnings.push(say!("the column \"{}\" is not one that we know, and was left out", excerpt(spelling)))
            }
        }
    }
    let mut body = Vec::new();
    // A long sheet may repeat its header for each page or table.
    for Row { number, mut cells } in rows.filter(|row| row.cells != header) {
        if cells.len() > header.len() {
            return Err(invalid(say!(
                "row {number} has more cells than the header; name the column, or put quotes around a cell that holds the separator"
            )));
        }
        cells.resize(header.len(), String::new());
        let cells: Vec<String> =
            cells.into_iter().zip(&named).filter_map(|(cell, column)| column.as_ref().map(|_| cell)).collect();
        body.extend(cells.iter().any(|cell| !cell.is_empty()).then_some(Row { number, cells }));
    }
    if body.len() > ROWS {
        return Err(too_many_rows());
    }
    if body.is_empty() {
        return Err(invalid(say!("it has a header and no rows; add some")));
    }
    Ok(Sheet { kind, columns, rows: body, warnings })
}

/// The rows under the header, each with one cell for each of `columns`. A column is found by its name, or else at its
/// own place unless another is there. A sheet that names none has its header in its first row.
pub fn rows_under_header(bytes: &[u8], format: Format, columns: &[&str]) -> Result<Vec<Row>, Fault> {
    let places = |row: &Row| {
        let place = |name: &&str| row.cells.iter().position(|cell| cell.replace(' ', "").eq_ignore_ascii_case(name));
        Vec::from_iter(columns.iter().map(place))
    };
    let header = |rows: &[Row]| {
        let named = rows.iter().take(TITLE_ROWS + 1).map(|row| places(row).into_iter().flatten().count());
        named.enumerate().rev().max_by_key(|(_, count)| *count)
    };
    let rows = match format {
        Format::Csv => csv_file::read(bytes, None, |top| header(top).map(|(_, count)| count))?,
        Format::Xlsx => xlsx_file::read(bytes)?.0,
    };
    let Some((top, _)) = header(&rows) else { return Ok(rows) };
    let named = places(&rows[top]);
    let arranged = |row: &Row| {
        let places =
            named.iter().enumerate().map(|(own, found)| found.or(Some(own).filter(|own| !named.contains(&Some(*own)))));
        Row {
            number: row.number,
            cells: places
                .map(|place| place.and_then(|place| row.cells.get(place)).cloned().unwrap_or_default())
                .collect(),
        }
    };
    Ok(rows[top + 1..].iter().map(arranged).collect())
}

/// Text as a cell holds it once it is read.
pub fn tidy(text: &str) -> String {
    text.trim().replace("\r\n", "\n").replace('\r', "\n")
}

/// Tidied, and without the empty cells at its end. `None` when nothing is left.
fn row(number: usize, cells: impl Iterator<Item = String>) -> Option<Row> {
    let mut cells: Vec<String> = cells.map(|cell| tidy(&cell)).collect();
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
    Some(Row { number, cells })
}

pub fn write(format: Format, language: Language, columns: &[Column], rows: Vec<Vec<String>>) -> Result<Vec<u8>, Fault> {
    let header = columns.iter().map(|column| column.header(language)).collect();
    let rows = [header].into_iter().chain(rows);
    match format {
        Format::Csv => Ok(csv_file::write(rows)),
        Format::Xlsx => xlsx_file::write(rows),
    }
}

impl Sheet {
    /// `None` when the sheet has no such column.
    pub fn cell<'a>(&self, row: &'a Row, column: &Column) -> Option<&'a str> {
        self.columns.iter().position(|(known, _)| known == column).map(|place| row.cells[place].as_str())
    }
}
