//! An empty database for one test.

use sea_orm::ConnectionTrait;

/// Names a PostgreSQL server on which tests may create databases. `scripts/with-postgres` starts one and sets it.
const SERVER: &str = "GAZETTEER_TEST_POSTGRES";

pub enum Database {
    /// In the server's own data folder.
    Sqlite,
    Postgres {
        server: String,
        name: String,
    },
}

impl Database {
    /// Without a server the test is named as left out; in CI it fails.
    pub fn postgres() -> Option<Self> {
        let Ok(server) = std::env::var(SERVER) else {
            return crate::left_out(&format!("{SERVER} is not set; run it under scripts/with-postgres"));
        };
        Some(Self::on(server))
    }

    pub(crate) fn on(server: String) -> Self {
        let name = format!("test_{}", uuid::Uuid::now_v7().simple());
        execute(&server, &format!("CREATE DATABASE {name}"));
        Self::Postgres { server, name }
    }

    /// A new, empty one of the same kind.
    pub fn another(&self) -> Self {
        match self {
            Self::Sqlite => Self::Sqlite,
            Self::Postgres { .. } => Self::postgres().expect("its server is still named"),
        }
    }

    pub fn url(&self) -> Option<String> {
        let Self::Postgres { server, name } = self else { return None };
        let mut url = reqwest::Url::parse(server).expect("the server's URL is well formed");
        url.set_path(name);
        Some(url.into())
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Self::Postgres { server, name } = self {
            execute(server, &format!("DROP DATABASE {name} WITH (FORCE)"));
        }
    }
}

pub(crate) fn execute(server: &str, sql: &str) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime starts");
    let done = runtime.block_on(async {
        let connection = sea_orm::Database::connect(server).await?;
        connection.execute_unprepared(sql).await?;
        connection.close().await
    });
    done.unwrap_or_else(|cause| panic!("{sql}: {cause}"));
}

/// Declares tests that each run once on SQLite and once on PostgreSQL.
#[macro_export]
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test] fn $test() { super::$test($crate::Database::Sqlite) })*
        }
        mod postgres {
            $(#[test] fn $test() { $crate::Database::postgres().map(super::$test); })*
        }
    };
}
