//! Statements that work on many rows at once, in the fastest form that each database has.

use std::io;
use std::time::Duration;

use gazetteer_model::{Error, Guid, Result, TenantId};
use sea_orm::sea_query::ArrayType;
use sea_orm::{
    ConnectionTrait, DatabaseExecutor, DbBackend, DbErr, QueryResult, RuntimeErr, Statement, TryGetable, Value, sqlx,
};

/// Rows in one of SQLite's inserts. A few fixed sizes keep its prepared statements few.
const INSERT_SIZES: [usize; 4] = [256, 32, 4, 1];
/// Rows that one look-up, or one of PostgreSQL's inserts, is given.
const ROWS_AT_ONCE: usize = 5_000;

/// A connection that is cut without a word would otherwise be waited on for ever.
const PATIENCE: Duration = Duration::from_secs(300);

fn is_cut(cause: &DbErr) -> bool {
    let (DbErr::Conn(inner) | DbErr::Exec(inner) | DbErr::Query(inner)) = cause else {
        return matches!(cause, DbErr::ConnectionAcquire(_));
    };
    let RuntimeErr::SqlxError(inner) = inner else { return false };
    // PostgreSQL's classes for a lost connection, and for a server that is stopping or starting.
    let has_such_a_code = |code: &str| code.len() == 5 && (code.starts_with("08") || code.starts_with("57P"));
    matches!(**inner, sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut)
        || inner.as_database_error().and_then(|error| error.code()).is_some_and(|code| has_such_a_code(&code))
}

fn cut(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::failed(crate::PART, io::Error::new(io::ErrorKind::ConnectionAborted, cause))
}

pub(crate) fn failed(cause: DbErr) -> Error {
    if is_cut(&cause) { cut(cause) } else { Error::failed(crate::PART, cause) }
}

/// For one exchange with the database.
pub(crate) async fn answered<T>(is_remote: bool, exchange: impl Future<Output = Result<T, DbErr>>) -> Result<T> {
    match is_remote {
        true => tokio::time::timeout(PATIENCE, exchange).await.map_err(cut)?.map_err(failed),
        false => exchange.await.map_err(failed),
    }
}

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

    fn postgres_type(&self) -> (ArrayType, &'static str) {
        match self {
            Self::Int(_) => (ArrayType::BigInt, "bigint"),
            Self::Text(_) => (ArrayType::String, "text"),
            Self::Bytes(_) => (ArrayType::Bytes, "bytea"),
        }
    }

    fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Int(number) => (*number).into(),
            Self::Text(text) => text.as_str().into(),
            Self::Bytes(bytes) => hex::encode(bytes).into(),
        }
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

/// Reads a row's columns from left to right.
pub(crate) struct Row {
    row: QueryResult,
    next: usize,
}

impl Row {
    pub fn get<T: TryGetable>(&mut self) -> Result<T> {
        self.next += 1;
        self.row.try_get_by_index(self.next - 1).map_err(failed)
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

pub(crate) struct Sql<'a>(pub DatabaseExecutor<'a>);

impl Sql<'_> {
    pub fn is_postgres(&self) -> bool {
        self.0.get_database_backend() == DbBackend::Postgres
    }

    fn statement(&self, sql: impl Into<String>, values: impl IntoIterator<Item = Value>) -> Statement {
        Statement::from_sql_and_values(self.0.get_database_backend(), sql, values)
    }

    /// Returns the number of rows affected.
    pub async fn execute(&self, sql: &str, cells: impl IntoIterator<Item = Cell>) -> Result<u64> {
        self.run(self.statement(sql, cells.into_iter().map(Value::from))).await
    }

    async fn run(&self, statement: Statement) -> Result<u64> {
        Ok(answered(self.is_postgres(), self.0.execute_raw(statement)).await?.rows_affected())
    }

    pub async fn query<T>(
        &self,
        sql: &str,
        cells: impl IntoIterator<Item = Cell>,
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.fetch(self.statement(sql, cells.into_iter().map(Value::from)), read).await
    }

    async fn fetch<T>(&self, statement: Statement, read: impl Fn(&mut Row) -> Result<T>) -> Result<Vec<T>> {
        let rows = answered(self.is_postgres(), self.0.query_all_raw(statement)).await?;
        rows.into_iter().map(|row| read(&mut Row { row, next: 0 })).collect()
    }

    /// The rows of `table` that meet `condition` for any of `wanted`, which it calls `wanted.c0`.
    /// The join is written so that neither planner can turn it around and scan the table.
    pub async fn look_up<T>(
        &self,
        (columns, table, condition): (&str, &str, &str),
        cells: &[Cell],
        mut wanted: Vec<Cell>,
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        wanted.sort_unstable();
        wanted.dedup();
        let mut found = Vec::with_capacity(wanted.len());
        for rows in in_parts(wanted.into_iter().map(|cell| vec![cell]).collect()) {
            let (wanted, values) = self.table_of(rows, cells);
            let sql = match self.is_postgres() {
                true => format!(
                    "SELECT found.* FROM {wanted}, LATERAL (SELECT {columns} FROM {table} WHERE {condition} OFFSET 0) found"
                ),
                false => format!("SELECT {columns} FROM {wanted} CROSS JOIN {table} WHERE {condition}"),
            };
            found.extend(self.fetch(self.statement(sql, values), &read).await?);
        }
        Ok(found)
    }

    /// Runs `sql`, in which `{wanted}` stands for `rows` as a table with the columns `c0`, `c1` and so on.
    pub async fn execute_with(&self, sql: &str, cells: &[Cell], rows: Vec<Vec<Cell>>) -> Result<()> {
        for rows in in_parts(rows) {
            let (wanted, values) = self.table_of(rows, cells);
            self.run(self.statement(sql.replace("{wanted}", &wanted), values)).await?;
        }
        Ok(())
    }

    /// Makes `change` to the tenant's rows that meet `condition` for one of `rows`. Both call its columns `given.c0` and
    /// so on. The tenant is the first of `cells`.
    pub async fn update(
        &self,
        (table, change, condition): (&str, &str, &str),
        cells: &[Cell],
        rows: Vec<Vec<Cell>>,
    ) -> Result<()> {
        // Given the tenant as a constant, SQLite starts from the table, and scans `given` for each of its rows.
        let sql = format!(
            "WITH given AS MATERIALIZED (SELECT $1 AS tenant_id, wanted.* FROM {{wanted}}) \
             UPDATE {table} SET {change} FROM given WHERE tenant = given.tenant_id AND {condition}"
        );
        self.execute_with(&sql, cells, rows).await
    }

    pub async fn insert(&self, table: &str, columns: &str, rows: Vec<Vec<Cell>>) -> Result<()> {
        if self.is_postgres() {
            return self
                .execute_with(&format!("INSERT INTO {table} ({columns}) SELECT * FROM {{wanted}}"), &[], rows)
                .await;
        }
        let one_row = format!("({})", vec!["?"; rows.first().map_or(0, Vec::len)].join(","));
        let mut rows = rows.into_iter();
        for size in INSERT_SIZES {
            while rows.len() >= size {
                let sql = format!("INSERT INTO {table} ({columns}) VALUES {}", vec![one_row.as_str(); size].join(","));
                let values: Vec<Value> = rows.by_ref().take(size).flatten().map(Value::from).collect();
                self.run(self.statement(sql, values)).await?;
            }
        }
        Ok(())
    }

    /// Adds the rows, or replaces those with the same key: the tenant, and so many of the first columns.
    pub async fn upsert(
        &self,
        tenant: TenantId,
        table: &str,
        (columns, key): (&str, usize),
        rows: Vec<Vec<Cell>>,
    ) -> Result<()> {
        let names = Vec::from_iter(columns.split(", "));
        let changes = Vec::from_iter(names[key..].iter().map(|name| format!("{name} = excluded.{name}"))).join(", ");
        let action = if changes.is_empty() { "NOTHING".to_owned() } else { format!("UPDATE SET {changes}") };
        // Without a WHERE, SQLite would take the ON for a join's.
        let sql = format!(
            "INSERT INTO {table} (tenant, {columns}) SELECT $1, wanted.* FROM {{wanted}} WHERE true \
             ON CONFLICT (tenant, {}) DO {action}",
            names[..key].join(", ")
        );
        self.execute_with(&sql, &[Cell::int(tenant)], rows).await
    }

    /// SQL that gives `rows` as a table named `wanted`, and the values to bind: `before`, then its own.
    fn table_of(&self, rows: Vec<Vec<Cell>>, before: &[Cell]) -> (String, Vec<Value>) {
        let mut values: Vec<Value> = before.iter().cloned().map(Value::from).collect();
        let first = before.len() + 1;
        let sample = &rows[0];
        if !self.is_postgres() {
            let column = |(index, cell): (usize, &Cell)| match cell {
                Cell::Bytes(_) => format!("unhex(value ->> {index}) AS c{index}"),
                _ => format!("value ->> {index} AS c{index}"),
            };
            let columns: Vec<String> = sample.iter().enumerate().map(column).collect();
            let json: serde_json::Value =
                rows.iter().map(|row| row.iter().map(Cell::to_json).collect::<Vec<_>>()).collect();
            values.push(json.to_string().into());
            return (format!("(SELECT {} FROM json_each(${first})) wanted", columns.join(", ")), values);
        }
        let types: Vec<_> = sample.iter().map(Cell::postgres_type).collect();
        let mut columns = vec![Vec::with_capacity(rows.len()); types.len()];
        for row in rows {
            columns.iter_mut().zip(row).for_each(|(column, cell)| column.push(Value::from(cell)));
        }
        let arrays: Vec<_> =
            types.iter().zip(first..).map(|((_, name), number)| format!("${number}::{name}[]")).collect();
        let names: Vec<_> = (0..types.len()).map(|index| format!("c{index}")).collect();
        values.extend(
            types.into_iter().zip(columns).map(|((kind, _), column)| Value::Array(kind, Some(Box::new(column)))),
        );
        (format!("unnest({}) wanted({})", arrays.join(", "), names.join(", ")), values)
    }
}

fn in_parts(rows: Vec<Vec<Cell>>) -> impl Iterator<Item = Vec<Vec<Cell>>> {
    let mut rows = rows.into_iter();
    std::iter::from_fn(move || (rows.len() > 0).then(|| rows.by_ref().take(ROWS_AT_ONCE).collect()))
}
