//! SQLite, called on the caller's own thread. An async driver hands each statement to another thread, and copies each
//! value of each row, which takes several times as long as the statement does.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gazetteer_model::{Error, Result};
use rusqlite::config::DbConfig;
use rusqlite::types::{ToSqlOutput, Value, ValueRef};
use rusqlite::{Connection, ErrorCode, ToSql};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::block_in_place;

use crate::cell::{Cell, Row, damaged};
use crate::failure::{WAIT_FOR_A_CONNECTION, cut};

const PREPARED_STATEMENTS: usize = 128;
/// For another process, such as a backup.
const WAIT_FOR_A_LOCK: Duration = Duration::from_secs(5);
/// Before longer work, the thread's other tasks are handed to another.
const QUICK_LOOK_UPS: usize = 500;

fn failed(cause: rusqlite::Error) -> Error {
    match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Error::failed(crate::PART, DamagedFile(cause)),
        _ => Error::failed(crate::PART, cause),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("SQLite's file is damaged ({0}); keep a copy of it, and restore a backup")]
struct DamagedFile(rusqlite::Error);

/// What is wrong with SQLite's file, if that is the error's cause.
pub fn damage_in(error: &Error) -> Option<String> {
    let Error::Failed { cause, .. } = error else { return None };
    cause.downcast_ref().map(|DamagedFile(cause)| cause.to_string())
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Pool {
    idle: Mutex<Vec<Connection>>,
    places: Arc<Semaphore>,
    size: u32,
}

/// One of a pool's connections. Dropping it undoes a transaction that was not committed.
pub(crate) struct Lease {
    connection: Mutex<Option<Connection>>,
    pool: Arc<Pool>,
    _place: OwnedSemaphorePermit,
}

impl Pool {
    pub fn open(file: &Path, size: u32, pragmas: &str) -> Result<Arc<Self>> {
        let connect = |_| {
            // A name that starts with `file:` would be read as a URI.
            let connection = Connection::open(Path::new(".").join(file))?;
            connection.busy_timeout(WAIT_FOR_A_LOCK)?;
            connection.set_prepared_statement_cache_capacity(PREPARED_STATEMENTS);
            // Otherwise a statement is planned again whenever its values change.
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
            connection
                .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
            connection.execute_batch(pragmas).map(|()| connection)
        };
        let idle = Mutex::new((0..size).map(connect).collect::<Result<_, _>>().map_err(failed)?);
        Ok(Arc::new(Self { idle, places: Arc::new(Semaphore::new(size as usize)), size }))
    }

    pub async fn lease(self: &Arc<Self>) -> Result<Lease> {
        let place = tokio::time::timeout(WAIT_FOR_A_CONNECTION, self.places.clone().acquire_owned()).await;
        let _place = place.map_err(cut)?.map_err(cut)?;
        let lease = Lease { connection: Mutex::new(locked(&self.idle).pop()), pool: self.clone(), _place };
        // A write would be answered, and never committed.
        if lease.is_in_a_transaction() { Err(cut("a transaction could not be undone")) } else { Ok(lease) }
    }

    /// Waits for the connections in use.
    pub async fn close(&self) {
        let _all = self.places.acquire_many(self.size).await;
        self.places.close();
        block_in_place(|| locked(&self.idle).clear());
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some(connection) = locked(&self.connection).take() else { return };
        if !connection.is_autocommit() {
            drop(connection.execute_batch("ROLLBACK"));
        }
        locked(&self.pool.idle).push(connection);
    }
}

impl ToSql for Cell {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Self::Int(number) => ValueRef::Integer(*number),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
            Self::Bytes(bytes) => ValueRef::Blob(bytes),
        }))
    }
}

/// Runs the statement once for each of `rows`, whose cells are numbered after the `shared` ones.
fn run<'c>(
    connection: &Connection,
    (sql, shared): (&str, &[Cell]),
    rows: impl Iterator<Item = &'c [Cell]>,
    mut take: impl FnMut(&mut Row) -> Result<()>,
) -> Result<()> {
    // SQLite takes `$1` for a name, and numbers the names as it meets them.
    let mut statement = connection.prepare_cached(&sql.replace('$', "?")).map_err(failed)?;
    let (wanted, mut row) = (statement.parameter_count(), Row::default());
    for own in rows {
        for (cell, number) in shared.iter().chain(own).zip(1..=wanted) {
            statement.raw_bind_parameter(number, cell).map_err(failed)?;
        }
        let mut results = statement.raw_query();
        while let Some(result) = results.next().map_err(failed)? {
            let value = |column| Value::try_from(result.get_ref_unwrap(column)).map_err(damaged);
            row.fill((0..result.as_ref().column_count()).map(value))?;
            take(&mut row)?;
        }
    }
    Ok(())
}

impl Lease {
    fn with<T>(&self, work: impl FnOnce(&Connection) -> T) -> T {
        work(locked(&self.connection).as_ref().expect("each place has a connection"))
    }

    pub fn is_in_a_transaction(&self) -> bool {
        !self.with(Connection::is_autocommit)
    }

    pub fn begin(&self) -> Result<()> {
        self.with(|connection| run(connection, ("BEGIN", &[]), [&[][..]].into_iter(), |_| Ok(())))
    }

    /// With the number of rows that the last write affected.
    pub fn query<T>(&self, sql: &str, cells: &[Cell], read: impl Fn(&mut Row) -> Result<T>) -> Result<(Vec<T>, u64)> {
        let mut found = Vec::new();
        let take = |row: &mut Row| read(row).map(|one| found.push(one));
        block_in_place(|| self.with(|connection| run(connection, (sql, cells), [&[][..]].into_iter(), take)))?;
        Ok((found, self.with(Connection::changes)))
    }

    /// The statement runs once for each of `wanted`, which is its last value.
    pub fn look_up<T>(
        &self,
        statement: (&str, &[Cell]),
        wanted: &[Cell],
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut found = Vec::with_capacity(wanted.len());
        let take = |row: &mut Row| read(row).map(|one| found.push(one));
        let work = || self.together(statement, wanted.chunks(1), take);
        if wanted.len() <= QUICK_LOOK_UPS { work() } else { block_in_place(work) }?;
        Ok(found)
    }

    /// The statement runs once for each of `rows`, which are its last values.
    pub fn execute_each(&self, statement: (&str, &[Cell]), rows: &[Vec<Cell>]) -> Result<()> {
        block_in_place(|| self.together(statement, rows.iter().map(Vec::as_slice), |_| Ok(())))
    }

    /// In one transaction.
    fn together<'c>(
        &self,
        statement: (&str, &[Cell]),
        rows: impl ExactSizeIterator<Item = &'c [Cell]>,
        take: impl FnMut(&mut Row) -> Result<()>,
    ) -> Result<()> {
        let needs_its_own = rows.len() > 1 && !self.is_in_a_transaction();
        if needs_its_own {
            self.begin()?;
        }
        self.with(|connection| {
            run(connection, statement, rows, take)?;
            if needs_its_own { run(connection, ("COMMIT", &[]), [&[][..]].into_iter(), |_| Ok(())) } else { Ok(()) }
        })
    }
}
