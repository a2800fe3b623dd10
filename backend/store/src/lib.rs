//! All of the SQL, for SQLite and PostgreSQL. No type of the database library leaves this crate.

mod accounts;
mod catalogs;
mod cell;
mod change;
mod codec;
mod connect;
mod database;
mod dead_letters;
mod directory;
mod failure;
mod feeds;
mod figures;
mod followers;
mod format;
pub mod hive;
mod imports;
mod log;
mod merges;
mod past;
mod personal;
mod replicas;
mod retention;
mod rows;
mod security_log;
mod soundness;
mod sources;
mod sql;
mod sqlite;
mod streams;
mod suggestions;
mod tenants;
mod transfer;
mod versions;

pub use accounts::{CredentialKind, CredentialRow, Provider, UserRow};
pub use catalogs::{CatalogRow, DEFAULT_CATALOG, Limits};
pub use change::{Change, TenantLock};
pub use connect::{Location, Store};
pub use dead_letters::DeadLetter;
pub use directory::{AccountRow, Listing};
pub use feeds::{FeedChange, SubjectRow};
pub use figures::Usage;
pub use followers::{Follower, NoticeRow};
pub use format::format_version;
pub use imports::ImportRow;
pub use log::{Record, RecordFilter, Touched};
pub use past::Purged;
pub use personal::SavedSearchRow;
pub use replicas::ReplicaRow;
pub use rows::Rows;
pub use security_log::SecurityFilter;
pub use sources::{RunRow, RunState, SourceRow};
pub use streams::{StreamRow, WebhookRow};
pub use tenants::{Counters, TenantRow};

/// How errors name the database when it fails.
pub const PART: &str = "the database";
