//! The steps that bring a database to today's tables. A step that has been released is never edited.

use sea_orm::DbBackend;
use sea_orm_migration::prelude::*;

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            Box::new(Script { name: "0001_accounts", sql: include_str!("../sql/0001_accounts.sql") }),
            Box::new(Script { name: "0002_catalog", sql: include_str!("../sql/0002_catalog.sql") }),
            Box::new(Script { name: "0003_personal", sql: include_str!("../sql/0003_personal.sql") }),
            Box::new(Script { name: "0004_sources", sql: include_str!("../sql/0004_sources.sql") }),
            Box::new(Script { name: "0005_stewardship", sql: include_str!("../sql/0005_stewardship.sql") }),
            Box::new(Script { name: "0006_events", sql: include_str!("../sql/0006_events.sql") }),
            Box::new(Script { name: "0007_access", sql: include_str!("../sql/0007_access.sql") }),
            Box::new(Script { name: "0008_feeds", sql: include_str!("../sql/0008_feeds.sql") }),
            Box::new(Script { name: "0009_metastore", sql: include_str!("../sql/0009_metastore.sql") }),
            Box::new(Script { name: "0010_operations", sql: include_str!("../sql/0010_operations.sql") }),
        ]
    }
}

/// One script serves both databases. It is written for SQLite, and these three spellings are all that differ.
struct Script {
    name: &'static str,
    sql: &'static str,
}

impl MigrationName for Script {
    fn name(&self) -> &str {
        self.name
    }
}

#[async_trait::async_trait]
impl MigrationTrait for Script {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let sql = match manager.get_database_backend() {
            DbBackend::Postgres => self
                .sql
                .replace(" BLOB", " BYTEA")
                .replace(" WITHOUT ROWID", "")
                // Texts sort by their bytes, as in SQLite, and no upgrade of the C library can reorder an index.
                .replace(" TEXT", " TEXT COLLATE \"C\""),
            _ => self.sql.to_owned(),
        };
        manager.get_connection().execute_unprepared(&sql).await.map(drop)
    }
}
