//! A pool of connections to either database, and its transactions.

use std::sync::Arc;

use gazetteer_model::Result;
use sea_orm::{DatabaseConnection, DatabaseTransaction, TransactionTrait};

use crate::failure::{answered, failed};
use crate::sql::{Sql, Sqlite};
use crate::sqlite::{Lease, Pool};

#[derive(Clone)]
pub(crate) enum Database {
    Postgres(DatabaseConnection),
    Sqlite(Arc<Pool>),
}

/// Dropping it writes nothing.
pub(crate) enum Transaction {
    Postgres(Box<DatabaseTransaction>),
    Sqlite(Box<Lease>),
}

impl Database {
    pub fn sql(&self) -> Sql<'_> {
        match self {
            Self::Postgres(pool) => Sql::Postgres(pool.into()),
            Self::Sqlite(pool) => Sql::Sqlite(Sqlite::Pool(pool)),
        }
    }

    pub async fn begin(&self) -> Result<Transaction> {
        match self {
            Self::Postgres(pool) => Ok(Transaction::Postgres(answered(pool.begin()).await?.into())),
            Self::Sqlite(pool) => {
                let lease = pool.lease().await?;
                lease.begin().map(|()| Transaction::Sqlite(lease.into()))
            }
        }
    }

    /// Waits for the connections in use.
    pub async fn close(&self) -> Result<()> {
        match self {
            Self::Postgres(pool) => pool.close_by_ref().await.map_err(failed)?,
            Self::Sqlite(pool) => pool.close().await,
        }
        Ok(())
    }
}

impl Transaction {
    pub fn sql(&self) -> Sql<'_> {
        match self {
            Self::Postgres(transaction) => Sql::Postgres((&**transaction).into()),
            Self::Sqlite(lease) => Sql::Sqlite(Sqlite::Transaction(lease)),
        }
    }

    pub async fn commit(self) -> Result<()> {
        match self {
            Self::Postgres(transaction) => answered(transaction.commit()).await,
            Self::Sqlite(_) => self.sql().execute("COMMIT", []).await.map(drop),
        }
    }
}
