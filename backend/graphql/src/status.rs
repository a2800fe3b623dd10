//! How the server stands, for those who run it.

use std::sync::Arc;

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_operations::{self as operations, Status};

use crate::context::RequestContext;
use crate::errors::Result;
use crate::scalars::{Long, time};

/// Where the catalogs are stored.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum DatabaseKind {
    /// A file in the data folder, for one server.
    Sqlite,
    /// A database that many servers may share.
    Postgresql,
}

/// One running server.
#[derive(SimpleObject)]
struct Replica {
    /// It is new at each start.
    id: ID,
    /// The name of its machine.
    host: String,
    /// Its version of Gazetteer.
    version: String,
    /// Whether its search index is built.
    is_ready: bool,
    /// Whether it is the one that answers.
    is_this_one: bool,
    /// Whether it has the secret key of the one that answers. Sources' passwords and webhooks need that.
    has_same_key: bool,
    /// When it started.
    started_at: DateTime<Utc>,
    /// When it last said that it runs.
    heard_at: DateTime<Utc>,
}

struct ServerStatus(Arc<Status>);

/// The server that answers, and its database.
#[Object]
impl ServerStatus {
    /// This one, and then the others that share its database.
    async fn replicas(&self) -> Result<Vec<Replica>> {
        let own = self.0.own();
        let shown = |one: operations::Replica| Replica {
            id: one.id.into(),
            host: one.host,
            version: one.version,
            is_ready: one.is_ready,
            is_this_one: one.id == own.id,
            has_same_key: one.key_mark == own.key_mark,
            started_at: time(one.started_at),
            heard_at: time(one.heard_at),
        };
        Ok(self.0.replicas().await?.into_iter().map(shown).collect())
    }

    /// Where the catalogs are stored.
    async fn database_kind(&self) -> DatabaseKind {
        if self.0.is_shared() { DatabaseKind::Postgresql } else { DatabaseKind::Sqlite }
    }

    /// The size of the database.
    async fn database_bytes(&self) -> Result<Long> {
        Ok(Long(self.0.database_bytes().await?))
    }

    /// The version of the database's tables.
    async fn format_version(&self) -> u32 {
        operations::format_version()
    }

    /// How long history is kept. Null if for ever.
    async fn history_days(&self) -> Option<u32> {
        self.0.history_days
    }

    /// The memory that this server takes. Null where the system does not say.
    async fn resident_bytes(&self) -> Option<Long> {
        operations::resident_bytes().map(Long::from)
    }

    /// The catalogs that this server has in memory.
    async fn loaded_catalogs(&self) -> u64 {
        self.0.vitals().loaded_catalogs
    }

    /// The writes that wait for their turn on this server.
    async fn waiting_writes(&self) -> u64 {
        self.0.vitals().waiting_writes
    }

    /// The writes that this server's search index does not hold yet.
    async fn index_lag(&self) -> u64 {
        self.0.vitals().index_lag
    }

    /// The commits that the database has not taken since this server started.
    async fn failed_commits(&self) -> u64 {
        self.0.vitals().failed_commits
    }

    /// Of all catalogs, the webhooks and Kafka topics whose last delivery failed. Null if the database is slow to say.
    async fn failing_deliveries(&self) -> Option<u32> {
        self.0.troubled_streams().await
    }
}

#[derive(Default)]
pub(crate) struct StatusQuery;

#[Object]
impl StatusQuery {
    /// How the server stands. For administrators of the first account.
    async fn server_status(&self, ctx: &Context<'_>) -> Result<ServerStatus> {
        ctx.request().who()?.operates()?;
        Ok(ServerStatus(ctx.request().services.status.clone()))
    }
}
