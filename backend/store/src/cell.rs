//! The values that go into statements, and the rows that come out.

use gazetteer_model::{Error, Guid, Result};
use rusqlite::types::Value as SqliteValue;
use sea_orm::{QueryResult, TryGetable, Value};

use crate::failure::failed;

pub(crate) fn damaged(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::failed("reading a stored row", cause)
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Cell {
    Int(i64),
    Text(String),
    Bytes(Vec<u8>),
}

impl Cell {
    pub fn int(number: impl Into<i64>) -> Self {
        Self::Int(number.into())
    }
}

impl From<i64> for Cell {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

/// PostgreSQL's text cannot hold NUL. Values never come this way with one: JSON escapes it.
impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.replace('\0', "\u{fffd}"))
    }
}

impl From<Guid> for Cell {
    fn from(guid: Guid) -> Self {
        Self::Bytes(guid.as_bytes().to_vec())
    }
}

impl From<Cell> for Value {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Int(number) => number.into(),
            Cell::Text(text) => text.into(),
            Cell::Bytes(bytes) => bytes.into(),
        }
    }
}

/// What a column can be read as.
pub(crate) trait Column: TryGetable {
    fn of_sqlite(value: SqliteValue) -> Option<Self>;
}

impl Column for i64 {
    fn of_sqlite(value: SqliteValue) -> Option<Self> {
        if let SqliteValue::Integer(number) = value { Some(number) } else { None }
    }
}

impl Column for String {
    fn of_sqlite(value: SqliteValue) -> Option<Self> {
        if let SqliteValue::Text(text) = value { Some(text) } else { None }
    }
}

impl Column for Vec<u8> {
    fn of_sqlite(value: SqliteValue) -> Option<Self> {
        if let SqliteValue::Blob(bytes) = value { Some(bytes) } else { None }
    }
}

/// Reads a row's columns from left to right.
#[derive(Default)]
pub(crate) struct Row {
    of_postgres: Option<QueryResult>,
    of_sqlite: Vec<SqliteValue>,
    next: usize,
}

impl From<QueryResult> for Row {
    fn from(row: QueryResult) -> Self {
        Self { of_postgres: Some(row), ..Self::default() }
    }
}

impl Row {
    /// With SQLite's next row.
    pub fn fill(&mut self, mut values: impl Iterator<Item = Result<SqliteValue>>) -> Result<()> {
        self.of_sqlite.clear();
        self.next = 0;
        values.try_for_each(|value| value.map(|value| self.of_sqlite.push(value)))
    }

    pub fn get<T: Column>(&mut self) -> Result<T> {
        let column = self.next;
        self.next += 1;
        if let Some(row) = &self.of_postgres {
            return row.try_get_by_index(column).map_err(failed);
        }
        let value = self.of_sqlite.get_mut(column).map(|value| std::mem::replace(value, SqliteValue::Null));
        value.and_then(T::of_sqlite).ok_or_else(|| damaged(format!("column {column} is missing, or of another type")))
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.get::<i64>()?.try_into().map_err(damaged)
    }

    /// None for zero.
    pub fn limit(&mut self) -> Result<Option<u32>> {
        Ok(Some(self.u32()?).filter(|number| *number > 0))
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.get::<i64>()? != 0)
    }

    pub fn guid(&mut self) -> Result<Guid> {
        Guid::from_slice(&self.get::<Vec<u8>>()?).map_err(damaged)
    }
}
