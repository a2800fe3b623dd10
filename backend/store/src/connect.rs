//! Opens the database and brings its tables up to date.

use std::path::PathBuf;
use std::time::Duration;

use gazetteer_migrations::Migrator;
use gazetteer_model::{AccountId, ErrorCode, Fault, Result};
use sea_orm::sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sea_orm::{ConnectOptions, Database, DatabaseConnection, DbBackend, TransactionTrait};
use sea_orm_migration::MigratorTrait;

use crate::catalogs::{self, CatalogRow};
use crate::sql::{Row, Sql, failed};

const SQLITE_READERS: u32 = 4;
const POSTGRES_CONNECTIONS: u32 = 16;
/// An idle server still renews its leases.
const FEW_ROWS: i64 = 100;
/// Any number that no other program on the server is likely to lock.
const MIGRATION_LOCK: i64 = 0x0067_617a_6574_7465;

#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(String),
}

impl Location {
    pub fn parse(url: &str) -> Result<Self, Fault> {
        match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(url.to_owned())),
            Some(("sqlite", path)) => Ok(Self::Sqlite(path.strip_prefix("//").unwrap_or(path).into())),
            // The URL may hold a password, so it is not repeated.
            _ => Err(Fault::new(ErrorCode::InvalidValue, "a database URL starts with postgres:// or sqlite://")),
        }
    }
}

#[derive(Clone)]
pub struct Store {
    readers: DatabaseConnection,
    /// On SQLite, the one connection that writes.
    pub(crate) writers: DatabaseConnection,
}

impl Store {
    pub async fn open(location: &Location) -> Result<Self> {
        let store = match location {
            Location::Sqlite(path) => {
                // The writer's large cache and rare checkpoints double the rate of bulk loads.
                const PRAGMAS: [(&str, &str); 3] = [
                    ("cache_size", "-65536"),
                    ("wal_autocheckpoint", "16000"),
                    // What is purged must not linger in free pages.
                    ("secure_delete", "ON"),
                ];
                let writers = sqlite(path, 1, &PRAGMAS).await?;
                Self { readers: sqlite(path, SQLITE_READERS, &[("query_only", "ON")]).await?, writers }
            }
            Location::Postgres(url) => {
                let mut options = pool_options(url, POSTGRES_CONNECTIONS);
                // A plan that was cached while the tables were small would scan them once they are large.
                options.map_sqlx_postgres_opts(|connection| {
                    connection.options([("plan_cache_mode", "force_custom_plan"), ("jit", "off")])
                });
                options.set_application_name("gazetteer").test_before_acquire_if_idle_for(Duration::from_secs(1));
                let pool = Database::connect(options).await.map_err(failed)?;
                Self { readers: pool.clone(), writers: pool }
            }
        };
        store.migrate().await?;
        Ok(store)
    }

    /// Whether other processes may write to it too.
    pub fn is_shared(&self) -> bool {
        self.writers.get_database_backend() == DbBackend::Postgres
    }

    pub async fn ping(&self) -> Result<()> {
        self.readers.ping().await.map_err(failed)
    }

    /// Empties the page cache of SQLite's writer, unless that is busy. It returns the number of rows written so far,
    /// which the next call is given.
    pub async fn release_idle_cache(&self, written_before: i64) -> Result<i64> {
        if self.is_shared() {
            return Ok(0);
        }
        let written = self.write().query("SELECT total_changes()", [], Row::get::<i64>).await?[0];
        if written - written_before < FEW_ROWS {
            self.write().execute("PRAGMA shrink_memory", []).await?;
        }
        Ok(written)
    }

    /// Waits for the connections in use, and on SQLite folds the write-ahead log into the file.
    pub async fn close(&self) -> Result<()> {
        self.readers.close_by_ref().await.map_err(failed)?;
        self.writers.close_by_ref().await.map_err(failed)
    }

    pub(crate) fn read(&self) -> Sql<'_> {
        Sql((&self.readers).into())
    }

    pub(crate) fn write(&self) -> Sql<'_> {
        Sql((&self.writers).into())
    }

    async fn migrate(&self) -> Result<()> {
        let transaction = self.writers.begin().await.map_err(failed)?;
        if self.is_shared() {
            Sql((&transaction).into()).execute("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK.into()]).await?;
        }
        Migrator::up(&transaction, None).await.map_err(failed)?;
        catalogs::insert(&Sql((&transaction).into()), AccountId::FIRST, &CatalogRow::first()).await?;
        transaction.commit().await.map_err(failed)
    }
}

fn pool_options(url: &str, connections: u32) -> ConnectOptions {
    let mut options = ConnectOptions::new(url);
    options.max_connections(connections).sqlx_logging(false).test_before_acquire(false);
    options.acquire_timeout(Duration::from_secs(30));
    options
}

async fn sqlite(
    path: &std::path::Path,
    connections: u32,
    pragmas: &'static [(&'static str, &'static str)],
) -> Result<DatabaseConnection> {
    let path = path.to_owned();
    // The path is set apart from the URL, where ? and % would mean something.
    let mut options = pool_options("sqlite://unused", connections);
    options.map_sqlx_sqlite_opts(move |connection| {
        let connection = (connection.filename(&path).create_if_missing(true))
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .row_buffer_size(1_000);
        pragmas
            .iter()
            .fold(connection, |connection: SqliteConnectOptions, (name, value)| connection.pragma(*name, *value))
    });
    Database::connect(options).await.map_err(failed)
}
