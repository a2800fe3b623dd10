//! The version of the database's tables, which is the number of migrations that it has had.

use gazetteer_migrations::Migrator;
use gazetteer_model::{AccountId, ErrorCode, Fault, Result};
use sea_orm::DatabaseTransaction;
use sea_orm_migration::MigratorTrait;

use crate::catalogs::{self, CatalogRow};
use crate::sql::{Row, Sql, failed};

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

/// Servers that start together take turns.
pub(crate) async fn migrate(transaction: &DatabaseTransaction) -> Result<()> {
    let sql = Sql(transaction.into());
    if sql.is_postgres() {
        sql.execute("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK.into()]).await?;
    }
    if stored_version(&sql).await? < format_version() {
        Migrator::up(transaction, None).await.map_err(failed)?;
        catalogs::insert(&sql, AccountId::FIRST, &CatalogRow::first()).await?;
    }
    Ok(())
}
