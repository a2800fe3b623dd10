//! The version of the database's tables, which is the number of migrations that it has had.

use std::path::PathBuf;

use gazetteer_migrations::Migrator;
use gazetteer_model::{AccountId, ErrorCode, Fault, Result};
use sea_orm::{ConnectOptions, DbErr, TransactionTrait};
use sea_orm_migration::MigratorTrait;

use crate::Location;
use crate::catalogs::{self, CatalogRow};
use crate::cell::Row;
use crate::database::{Database, Transaction};
use crate::failure::failed;
use crate::sql::Sql;

/// Any number that no other program on the server is likely to lock.
const MIGRATION_LOCK: i64 = 0x0067_617a_6574_7465;
pub(crate) const MIGRATIONS: &str = "seaql_migrations";

/// The one that this build writes.
pub fn format_version() -> u32 {
    Migrator::migrations().len() as u32
}

pub(crate) fn refusal(message: String) -> gazetteer_model::Error {
    Fault::new(ErrorCode::WrongStatus, message).into()
}

/// Zero for a database without our tables. A newer one is refused.
pub(crate) async fn stored_version(sql: &Sql<'_>) -> Result<u32> {
    let exists = match sql.is_postgres() {
        true => "SELECT COUNT(to_regclass($1))",
        false => "SELECT COUNT(*) FROM sqlite_master WHERE name = $1",
    };
    if sql.query(exists, [MIGRATIONS.into()], Row::u32).await? == [0] {
        return Ok(0);
    }
    let (stored, own) =
        (sql.query(&format!("SELECT COUNT(*) FROM {MIGRATIONS}"), [], Row::u32).await?[0], format_version());
    if stored > own {
        return Err(refusal(format!(
            "the database has format {stored}, and this version reads up to {own}; it was left as it is, so run a newer Gazetteer"
        )));
    }
    Ok(stored)
}

/// Makes the tables, or brings them up to date, and begins a transaction. On PostgreSQL the changes are part of that,
/// and servers that start together take turns.
pub(crate) async fn begin_migrated(location: &Location, database: &Database) -> Result<Transaction> {
    if let Location::Sqlite(file) = location
        && stored_version(&database.sql()).await? < format_version()
    {
        migrate_file(file.clone()).await.map_err(failed)?;
    }
    let transaction = database.begin().await?;
    let sql = transaction.sql();
    if let Transaction::Postgres(postgres) = &transaction {
        sql.execute("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK.into()]).await?;
        if stored_version(&sql).await? < format_version() {
            Migrator::up(&**postgres, None).await.map_err(failed)?;
        }
    }
    if sql.query("SELECT id FROM tenant LIMIT 1", [], Row::u32).await?.is_empty() {
        catalogs::insert(&sql, AccountId::FIRST, &CatalogRow::first()).await?;
    }
    Ok(transaction)
}

/// The library of migrations needs a connection of its own kind.
async fn migrate_file(file: PathBuf) -> Result<(), DbErr> {
    // The path is set apart from the URL, where ? and % would mean something.
    let mut options = ConnectOptions::new("sqlite://unused");
    options.sqlx_logging(false).map_sqlx_sqlite_opts(move |connection| connection.filename(&file));
    let connection = sea_orm::Database::connect(options).await?;
    let transaction = connection.begin().await?;
    Migrator::up(&transaction, None).await?;
    transaction.commit().await?;
    connection.close().await
}
