//! Rows to and from an Excel workbook.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{Data, Reader, SheetVisible, Xlsx};
use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::{Row, check_size, find_header, invalid, row};

const UNPACKED_BYTES: u64 = 256 << 20;
const COLUMN_WIDTH: u8 = 24;

fn damaged(cause: impl std::fmt::Display) -> Fault {
    invalid(say!("it is not an Excel workbook, or is damaged ({cause}); save it again as .xlsx or CSV"))
}

/// The first visible worksheet that has a header, and warnings about the others.
pub(super) fn read(bytes: &[u8]) -> Result<(Vec<Row>, Vec<String>), Fault> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let mut sheets = Vec::new();
    for name in visible.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let rows = read_worksheet(&mut workbook, &name)?;
        sheets.extend((!rows.is_empty()).then_some((name, rows)));
    }
    let chosen = sheets.iter().position(|(_, rows)| find_header(rows).is_some()).unwrap_or(0);
    let rows = if sheets.is_empty() { Vec::new() } else { sheets.remove(chosen).1 };
    let left_out = |(name, _): &(String, _)| say!("only one worksheet is read, so \"{}\" was left out", excerpt(name));
    Ok((rows, sheets.iter().map(left_out).collect()))
}

/// An entry can lie about its size, so each is unpacked to count it.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Fault> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut size = 0;
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index).map_err(damaged)?.take(UNPACKED_BYTES + 1 - size);
        size += std::io::copy(&mut entry, &mut std::io::sink()).map_err(damaged)?;
        if size > UNPACKED_BYTES {
            return Err(Fault::new(
                ErrorCode::LimitExceeded,
                say!("it unpacks to more than {} MiB; split it", UNPACKED_BYTES >> 20),
            ));
        }
    }
    Ok(())
}

/// Cell by cell, since the library's own grid is as large as the furthest cell makes it.
fn read_worksheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Vec<Row>, Fault> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let (mut rows, mut size) = (BTreeMap::<usize, Vec<String>>::new(), 0);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (number, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        let text = match Data::from(cell.get_value().clone()) {
            Data::Empty => continue,
            Data::Error(error) => {
                return Err(invalid(say!(
                    "row {number} of \"{}\" holds the error {error}; mend its formula",
                    excerpt(name)
                )));
            }
            Data::DateTime(time) => match time.to_ymd_hms_milli() {
                (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, second, _) => {
                    format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z")
                }
            },
            other => other.to_string(),
        };
        check_size(rows.len(), column + 1)?;
        // Many cells can share one stored text.
        size += text.len() as u64;
        if size > UNPACKED_BYTES {
            return Err(Fault::new(
                ErrorCode::LimitExceeded,
                say!("its cells hold more than {} MiB; split it", UNPACKED_BYTES >> 20),
            ));
        }
        let row = rows.entry(number).or_default();
        row.resize(row.len().max(column + 1), String::new());
        row[column] = text;
    }
    Ok(rows.into_iter().filter_map(|(number, cells)| row(number, cells.into_iter())).collect())
}

/// Every cell is text, so none is run as a formula.
pub(super) fn write(rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>, Fault> {
    let fill = || {
        let mut workbook = Workbook::new();
        let (sheet, bold) = (workbook.add_worksheet().set_freeze_panes(1, 0)?, Format::new().set_bold());
        for (cells, row) in rows.zip(0..) {
            for (cell, column) in cells.into_iter().zip(0..) {
                match row {
                    0 => sheet
                        .set_column_width(column, COLUMN_WIDTH)?
                        .write_string_with_format(row, column, cell, &bold)?,
                    _ => sheet.write_string(row, column, cell)?,
                };
            }
        }
        workbook.save_to_buffer()
    };
    fill().map_err(|cause: XlsxError| {
        Fault::new(ErrorCode::LimitExceeded, say!("it does not fit a workbook ({cause}); ask for CSV"))
    })
}
