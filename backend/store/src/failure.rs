//! Tells a database that is out of reach from one that has failed.

use std::io;
use std::time::Duration;

use gazetteer_model::{Error, Result};
use sea_orm::{DbErr, RuntimeErr, sqlx};

pub(crate) const WAIT_FOR_A_CONNECTION: Duration = Duration::from_secs(30);
/// A connection that is cut without a word would otherwise be waited on for ever.
const PATIENCE: Duration = Duration::from_secs(300);

fn of_the_driver(cause: &DbErr) -> Option<&sqlx::Error> {
    let (DbErr::Conn(inner) | DbErr::Exec(inner) | DbErr::Query(inner)) = cause else { return None };
    let RuntimeErr::SqlxError(inner) = inner else { return None };
    Some(inner)
}

fn is_cut(cause: &DbErr) -> bool {
    let Some(inner) = of_the_driver(cause) else { return matches!(cause, DbErr::ConnectionAcquire(_)) };
    // PostgreSQL's classes for a lost connection, and for a server that is stopping or starting.
    let has_such_a_code = |code: &str| code.len() == 5 && (code.starts_with("08") || code.starts_with("57P"));
    matches!(inner, sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut)
        || inner.as_database_error().and_then(|error| error.code()).is_some_and(|code| has_such_a_code(&code))
}

pub(crate) fn cut(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::failed(crate::PART, io::Error::new(io::ErrorKind::ConnectionAborted, cause))
}

pub(crate) fn failed(cause: DbErr) -> Error {
    // The driver would add a line number, which is one of PostgreSQL's own source.
    let refusal = of_the_driver(&cause).and_then(sqlx::Error::as_database_error);
    let told = refusal.map_or_else(|| cause.to_string(), |refusal| refusal.message().to_owned());
    if is_cut(&cause) { cut(told) } else { Error::failed(crate::PART, told) }
}

/// For one exchange with PostgreSQL.
pub(crate) async fn answered<T>(exchange: impl Future<Output = Result<T, DbErr>>) -> Result<T> {
    tokio::time::timeout(PATIENCE, exchange).await.map_err(cut)?.map_err(failed)
}
