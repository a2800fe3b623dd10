//! Opens the database and brings its tables up to date.

use std::path::PathBuf;
use std::time::Duration;

use gazetteer_model::{ErrorCode, Fault, Result, TenantId};
use sea_orm::ConnectOptions;

use crate::cell::{Cell, Row};
use crate::database::Database;
use crate::failure::{WAIT_FOR_A_CONNECTION, failed};
use crate::format::{self, format_version, refusal};
use crate::sql::Sql;
use crate::sqlite::Pool;

const SQLITE_READERS: u32 = 4;
const POSTGRES_CONNECTIONS: u32 = 16;
/// An idle server still renews its leases.
const FEW_ROWS: i64 = 100;
/// Catalogs whose feeds one server takes at once.
const TURN_CONNECTIONS: u32 = 8;
/// The first half of an advisory lock's key. The tenant is the second.
const FEED_LOCKS: i64 = 0x6761_7a66;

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
    readers: Database,
    /// On SQLite, the one connection that writes.
    pub(crate) writers: Database,
    /// Apart from the others, since whoever holds one of these needs those too.
    turns: Option<Database>,
}

impl Store {
    /// Makes the tables, or brings them up to date.
    pub async fn open(location: &Location) -> Result<Self> {
        let store = Self::connect(location).await?;
        format::begin_migrated(location, &store.writers).await?.commit().await?;
        Ok(store)
    }

    /// For a database that a server has made, and may be using. It is not changed.
    pub async fn open_as_it_is(location: &Location) -> Result<Self> {
        match (Self::format_at(location).await?, format_version()) {
            (0, _) => {
                let place = if let Location::Sqlite(file) = location {
                    file.display().to_string()
                } else {
                    "that database".into()
                };
                Err(refusal(format!("there is no catalog in {place}; name the server's --data-dir or --database-url")))
            }
            (stored, own) if stored < own => Err(refusal(format!(
                "the database has format {stored}, and this version has {own}; use its server's version, or upgrade that first"
            ))),
            _ => Self::connect(location).await,
        }
    }

    /// Zero if no catalog is there.
    pub async fn format_at(location: &Location) -> Result<u32> {
        if let Location::Sqlite(file) = location {
            let unreadable =
                |cause| refusal(format!("cannot read {} ({cause}); run it as the server's user", file.display()));
            if !file.try_exists().map_err(unreadable)? {
                return Ok(0);
            }
        }
        let store = Self::connect(location).await?;
        let stored = format::stored_version(&store.read()).await;
        store.close().await.and(stored)
    }

    pub(crate) async fn connect(location: &Location) -> Result<Self> {
        Ok(match location {
            Location::Sqlite(path) => {
                // The writer's large cache and rare checkpoints double the rate of bulk loads. What is purged must not
                // linger in free pages.
                let pragmas =
                    "PRAGMA cache_size = -65536; PRAGMA wal_autocheckpoint = 16000; PRAGMA secure_delete = ON";
                let writers = Database::Sqlite(Pool::open(path, 1, pragmas)?);
                let readers = Database::Sqlite(Pool::open(path, SQLITE_READERS, "PRAGMA query_only = ON")?);
                Self { readers, writers, turns: None }
            }
            Location::Postgres(url) => {
                // A server that hangs or is cut off must not keep a tenant locked for long.
                let connect = async |options| sea_orm::Database::connect(options).await.map(Database::Postgres);
                let pool = connect(postgres(url, POSTGRES_CONNECTIONS, "60s")).await.map_err(failed)?;
                let mut turns = postgres(url, TURN_CONNECTIONS, "15min");
                turns.connect_lazy(true);
                Self { readers: pool.clone(), writers: pool, turns: Some(connect(turns).await.map_err(failed)?) }
            }
        })
    }

    /// While the answer is held, no other server takes messages of the tenant's feeds.
    pub async fn feed_turn(&self, tenant: TenantId) -> Result<impl Send + use<>> {
        let Some(turns) = &self.turns else { return Ok(None) };
        let transaction = turns.begin().await?;
        let lock = "SELECT pg_advisory_xact_lock($1::int, $2::int)";
        transaction.sql().execute(lock, [FEED_LOCKS.into(), Cell::int(tenant)]).await?;
        Ok(Some(transaction))
    }

    /// Whether other processes may write to it too.
    pub fn is_shared(&self) -> bool {
        self.write().is_postgres()
    }

    pub async fn ping(&self) -> Result<()> {
        self.read().execute("SELECT 1", []).await.map(drop)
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
        self.readers.close().await?;
        self.writers.close().await
    }

    pub(crate) fn read(&self) -> Sql<'_> {
        self.readers.sql()
    }

    pub(crate) fn write(&self) -> Sql<'_> {
        self.writers.sql()
    }
}

fn postgres(url: &str, connections: u32, longest_pause: &'static str) -> ConnectOptions {
    let mut options = ConnectOptions::new(url);
    options.max_connections(connections).sqlx_logging(false).test_before_acquire(false);
    options.acquire_timeout(WAIT_FOR_A_CONNECTION);
    options.map_sqlx_postgres_opts(move |connection| {
        connection.options([
            // A plan that was cached while the tables were small would scan them once they are large.
            ("plan_cache_mode", "force_custom_plan"),
            ("jit", "off"),
            ("idle_in_transaction_session_timeout", longest_pause),
            ("tcp_keepalives_idle", "20"),
            ("tcp_keepalives_interval", "5"),
        ])
    });
    options.set_application_name("gazetteer").test_before_acquire_if_idle_for(Duration::from_secs(1));
    options
}
