//! Statements that work on many rows at once, in the fastest form that each database has.

use std::sync::Arc;

use gazetteer_model::{Error, Result, TenantId};
use sea_orm::sea_query::ArrayType;
use sea_orm::{ConnectionTrait, DatabaseExecutor, DbBackend, Statement, Value};

use crate::cell::{Cell, Row};
use crate::failure::answered;
use crate::sqlite::{Lease, Pool};

/// Rows that one statement is given as a table.
const ROWS_AT_ONCE: usize = 5_000;

pub(crate) enum Sql<'a> {
    Postgres(DatabaseExecutor<'a>),
    Sqlite(Sqlite<'a>),
}

pub(crate) enum Sqlite<'a> {
    Pool(&'a Arc<Pool>),
    Transaction(&'a Lease),
}

impl Sqlite<'_> {
    async fn run<T>(&self, work: impl FnOnce(&Lease) -> Result<T>) -> Result<T> {
        match self {
            Self::Pool(pool) => work(&pool.lease().await?),
            Self::Transaction(lease) if lease.is_in_a_transaction() => work(lease),
            // What came after would be committed by itself.
            Self::Transaction(_) => Err(Error::failed(crate::PART, "an earlier error has undone the transaction")),
        }
    }
}

fn statement(sql: impl Into<String>, values: impl IntoIterator<Item = Value>) -> Statement {
    Statement::from_sql_and_values(DbBackend::Postgres, sql, values)
}

async fn fetch<T>(
    postgres: &DatabaseExecutor<'_>,
    statement: Statement,
    read: impl Fn(&mut Row) -> Result<T>,
) -> Result<Vec<T>> {
    answered(postgres.query_all_raw(statement)).await?.into_iter().map(|row| read(&mut row.into())).collect()
}

/// `$first` and those that follow.
fn marks(first: usize, count: usize) -> String {
    Vec::from_iter((first..first + count).map(|number| format!("${number}"))).join(", ")
}

impl Sql<'_> {
    pub fn is_postgres(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// Returns the number of rows affected.
    pub async fn execute(&self, sql: &str, cells: impl IntoIterator<Item = Cell>) -> Result<u64> {
        let cells = Vec::from_iter(cells);
        match self {
            Self::Sqlite(sqlite) => sqlite.run(|lease| Ok(lease.query(sql, &cells, |_| Ok(()))?.1)).await,
            Self::Postgres(postgres) => {
                let statement = statement(sql, cells.into_iter().map(Value::from));
                Ok(answered(postgres.execute_raw(statement)).await?.rows_affected())
            }
        }
    }

    pub async fn query<T>(
        &self,
        sql: &str,
        cells: impl IntoIterator<Item = Cell>,
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let cells = Vec::from_iter(cells);
        match self {
            Self::Sqlite(sqlite) => sqlite.run(|lease| Ok(lease.query(sql, &cells, read)?.0)).await,
            Self::Postgres(postgres) => fetch(postgres, statement(sql, cells.into_iter().map(Value::from)), read).await,
        }
    }

    /// The rows of `table` that meet `condition` for any of `wanted`, which it calls `wanted.c0`.
    pub async fn look_up<T>(
        &self,
        (columns, table, condition): (&str, &str, &str),
        cells: &[Cell],
        mut wanted: Vec<Cell>,
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        wanted.sort_unstable();
        wanted.dedup();
        let select = format!("SELECT {columns} FROM {table} WHERE {condition}");
        let postgres = match self {
            Self::Postgres(postgres) => postgres,
            Self::Sqlite(sqlite) => {
                let select = select.replace("wanted.c0", &marks(cells.len() + 1, 1));
                return sqlite.run(|lease| lease.look_up((&select, cells), &wanted, read)).await;
            }
        };
        let mut found = Vec::with_capacity(wanted.len());
        for rows in in_parts(wanted.into_iter().map(|cell| vec![cell]).collect()) {
            let (wanted, values) = as_arrays(rows, cells);
            // So written, the planner cannot turn the join around and scan the table.
            let sql = format!("SELECT found.* FROM {wanted}, LATERAL ({select} OFFSET 0) found");
            found.extend(fetch(postgres, statement(sql, values), &read).await?);
        }
        Ok(found)
    }

    /// Runs `sql`, in which `{wanted}` stands for `rows` as a table with the columns `c0`, `c1` and so on.
    pub async fn execute_with(&self, sql: &str, cells: &[Cell], rows: Vec<Vec<Cell>>) -> Result<()> {
        for rows in in_parts(rows) {
            if let Self::Postgres(postgres) = self {
                let (wanted, values) = as_arrays(rows, cells);
                answered(postgres.execute_raw(statement(sql.replace("{wanted}", &wanted), values))).await?;
            } else {
                let (wanted, cells) = as_json(&rows, cells);
                self.execute(&sql.replace("{wanted}", &wanted), cells).await?;
            }
        }
        Ok(())
    }

    /// Makes `change` to the tenant's rows that meet `condition` for one of `rows`. Both call its columns `given.c0` and
    /// so on. The tenant is the first of `cells`, and all who write to the table must hold its lock.
    pub async fn update(
        &self,
        (table, change, condition): (&str, &str, &str),
        cells: &[Cell],
        rows: Vec<Vec<Cell>>,
    ) -> Result<()> {
        let (Self::Sqlite(sqlite), Some(sample)) = (self, rows.first()) else {
            // With a plain join, a planner that has no statistics yet scans all the tenant's rows.
            let sql = format!(
                "UPDATE {table} SET {change} FROM (SELECT * FROM {{wanted}}) given, \
                 LATERAL (SELECT ctid AS place FROM {table} WHERE tenant = $1 AND {condition} OFFSET 0) found \
                 WHERE {table}.ctid = found.place"
            );
            return self.execute_with(&sql, cells, rows).await;
        };
        let sql = format!("UPDATE {table} SET {change} WHERE tenant = $1 AND {condition}");
        let mark = |sql: String, column| sql.replace(&format!("given.c{column}"), &marks(cells.len() + column + 1, 1));
        let sql = (0..sample.len()).rev().fold(sql, mark);
        sqlite.run(|lease| lease.execute_each((&sql, cells), &rows)).await
    }

    /// Deletes the rows of `table` that meet `condition` for any of `wanted`. It says `= wanted.c0` of one column.
    pub async fn delete(&self, (table, condition): (&str, &str), cells: &[Cell], wanted: Vec<Cell>) -> Result<()> {
        let rows = Vec::from_iter(wanted.into_iter().map(|cell| vec![cell]));
        let sql = |wanted: &str| format!("DELETE FROM {table} WHERE {}", condition.replace("wanted.c0", wanted));
        match self {
            // No join, for the same reason as above.
            Self::Postgres(_) => self.execute_with(&sql("ANY(ARRAY(SELECT c0 FROM {wanted}))"), cells, rows).await,
            Self::Sqlite(sqlite) => {
                sqlite.run(|lease| lease.execute_each((&sql(&marks(cells.len() + 1, 1)), cells), &rows)).await
            }
        }
    }

    /// `ending` is what follows the values.
    async fn insert_with(&self, into: &str, ending: &str, cells: &[Cell], rows: Vec<Vec<Cell>>) -> Result<()> {
        match (self, rows.first()) {
            (_, None) => Ok(()),
            (Self::Sqlite(sqlite), Some(sample)) => {
                let sql = format!("INSERT INTO {into} VALUES ({}) {ending}", marks(1, cells.len() + sample.len()));
                sqlite.run(|lease| lease.execute_each((&sql, cells), &rows)).await
            }
            (Self::Postgres(_), _) => {
                let shared = String::from_iter((1..=cells.len()).map(|number| format!("${number}, ")));
                let sql = format!("INSERT INTO {into} SELECT {shared}wanted.* FROM {{wanted}} {ending}");
                self.execute_with(&sql, cells, rows).await
            }
        }
    }

    pub async fn insert(&self, table: &str, columns: &str, rows: Vec<Vec<Cell>>) -> Result<()> {
        self.insert_with(&format!("{table} ({columns})"), "", &[], rows).await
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
        let ending = format!("ON CONFLICT (tenant, {}) DO {action}", names[..key].join(", "));
        self.insert_with(&format!("{table} (tenant, {columns})"), &ending, &[Cell::int(tenant)], rows).await
    }
}

/// SQLite's way to give `rows` as a table named `wanted`, and the values to bind: `before`, then its own.
fn as_json(rows: &[Vec<Cell>], before: &[Cell]) -> (String, Vec<Cell>) {
    let column = |(index, cell): (usize, &Cell)| match cell {
        Cell::Bytes(_) => format!("unhex(value ->> {index}) AS c{index}"),
        _ => format!("value ->> {index} AS c{index}"),
    };
    let value = |cell: &Cell| match cell {
        Cell::Int(number) => serde_json::Value::from(*number),
        Cell::Text(text) => text.as_str().into(),
        Cell::Bytes(bytes) => hex::encode(bytes).into(),
    };
    let columns = Vec::from_iter(rows[0].iter().enumerate().map(column)).join(", ");
    let json = serde_json::Value::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(value))));
    let table = format!("(SELECT {columns} FROM json_each(${})) wanted", before.len() + 1);
    (table, [before, &[Cell::Text(json.to_string())]].concat())
}

/// PostgreSQL's way to do the same.
fn as_arrays(rows: Vec<Vec<Cell>>, before: &[Cell]) -> (String, Vec<Value>) {
    let types = Vec::from_iter(rows[0].iter().map(|cell| match cell {
        Cell::Int(_) => (ArrayType::BigInt, "bigint"),
        Cell::Text(_) => (ArrayType::String, "text"),
        Cell::Bytes(_) => (ArrayType::Bytes, "bytea"),
    }));
    let mut columns = vec![Vec::with_capacity(rows.len()); types.len()];
    for row in rows {
        columns.iter_mut().zip(row).for_each(|(column, cell)| column.push(Value::from(cell)));
    }
    let array = |((_, name), number): (&(ArrayType, &str), usize)| format!("${number}::{name}[]");
    let arrays = Vec::from_iter(types.iter().zip(before.len() + 1..).map(array)).join(", ");
    let names = Vec::from_iter((0..types.len()).map(|index| format!("c{index}"))).join(", ");
    let own = types.into_iter().zip(columns).map(|((kind, _), column)| Value::Array(kind, Some(Box::new(column))));
    (format!("unnest({arrays}) wanted({names})"), before.iter().cloned().map(Value::from).chain(own).collect())
}

fn in_parts(rows: Vec<Vec<Cell>>) -> impl Iterator<Item = Vec<Vec<Cell>>> {
    let mut rows = rows.into_iter();
    std::iter::from_fn(move || (rows.len() > 0).then(|| rows.by_ref().take(ROWS_AT_ONCE).collect()))
}
