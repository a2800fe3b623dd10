//! A SQLite file. Each table is asked about by itself, which costs no round trip and lets a broken view fail alone.

use futures_util::future::BoxFuture;
use gazetteer_model::{ErrorCode, Fault, say};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};

use crate::profile::{self, CHARACTERS, quoted, sample_of};
use crate::{
    Address, Column, ForeignKey, Form, Listing, Look, Namespace, Scope, Source, Table, TableName, unless_blank,
};

const TABLES: &str = "
    SELECT s.name, s.type, s.sql FROM sqlite_schema s JOIN pragma_table_list l ON l.schema = 'main' AND l.name = s.name
    WHERE s.type IN ('table', 'view') AND l.type <> 'shadow' AND s.name NOT LIKE 'sqlite\\_%' ESCAPE '\\'
      AND (?1 IS NULL OR s.name = ?1) ORDER BY s.name";
const COLUMNS: &str =
    "SELECT name, type, \"notnull\", dflt_value, pk FROM pragma_table_xinfo(?1) WHERE hidden <> 1 ORDER BY cid";
/// A key may spell its table in another letter case.
const FOREIGN_KEYS: &str = "
    SELECT k.seq, k.\"from\", coalesce(s.name, k.\"table\") FROM pragma_foreign_key_list(?1) k
    LEFT JOIN sqlite_schema s ON s.type = 'table' AND s.name = k.\"table\" COLLATE NOCASE ORDER BY k.id DESC, k.seq";

pub(crate) struct Sqlite;

impl Source for Sqlite {
    fn schemes(&self) -> &'static [&'static str] {
        &["sqlite"]
    }

    fn form(&self) -> Form {
        Form::File
    }

    fn list<'a>(&self, address: &'a Address, scope: &'a Scope) -> BoxFuture<'a, Result<Listing, Fault>> {
        Box::pin(async move {
            let unreadable = |error: sqlx::Error| {
                let cause =
                    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned());
                Fault::new(
                    ErrorCode::InvalidFile,
                    say!("it cannot be read as a SQLite database ({cause}); check the path"),
                )
            };
            let namespaces = namespaces(address, scope).await.map_err(unreadable)?;
            let file = address.file().canonicalize().ok().map(|path| path.display().to_string());
            Ok(Listing { platform: "sqlite".into(), file, namespaces, ..Listing::default() })
        })
    }
}

async fn namespaces(address: &Address, scope: &Scope) -> sqlx::Result<Vec<Namespace>> {
    // An absolute path cannot be taken for a `file:` address with options.
    let options = SqliteConnectOptions::new().filename(std::path::absolute(address.file())?).read_only(true);
    let mut connection = options.disable_statement_logging().connect().await?;
    let mut reading = connection.begin().await?;
    let rows: Vec<(String, String, Option<String>)> =
        sqlx::query_as(TABLES).bind(scope.table()).fetch_all(&mut *reading).await?;
    let mut tables = Vec::new();
    for (name, kind, sql) in rows.into_iter().filter(|_| !matches!(scope, Scope::Names)) {
        tables.push(Table {
            columns: columns(&mut reading, &name).await.unwrap_or_default(),
            foreign_keys: foreign_keys(&mut reading, &name).await?,
            definition: sql.filter(|_| kind == "view"),
            kind: kind.to_uppercase(),
            name,
            ..Table::default()
        });
    }
    reading.rollback().await?;
    let mut namespaces = vec![Namespace { look: Look::Whole, tables, ..Namespace::default() }];
    for (_, table) in profile::wanted(scope, &mut namespaces) {
        let query =
            table.sample_query(&quoted(&table.name), quoted, |column| format!("substr({column}, 1, {CHARACTERS})"));
        let rows = sqlx::query(AssertSqlSafe(query)).persistent(false).fetch_all(&mut connection).await;
        table.take_sample(rows.map(|rows| sample_of(&rows)).map_err(crate::failure));
    }
    connection.close().await?;
    Ok(namespaces)
}

async fn columns(connection: &mut SqliteConnection, table: &str) -> sqlx::Result<Vec<Column>> {
    let column =
        |(name, data_type, not_null, default, key): (String, Option<String>, bool, Option<String>, i64)| Column {
            name,
            data_type: unless_blank(data_type),
            nullable: !not_null,
            primary_key: key > 0,
            default,
            ..Column::default()
        };
    Ok(sqlx::query_as(COLUMNS).bind(table).fetch_all(connection).await?.into_iter().map(column).collect())
}

async fn foreign_keys(connection: &mut SqliteConnection, table: &str) -> sqlx::Result<Vec<ForeignKey>> {
    let rows: Vec<(i64, String, String)> = sqlx::query_as(FOREIGN_KEYS).bind(table).fetch_all(connection).await?;
    let mut keys = Vec::<ForeignKey>::new();
    for (place, column, name) in rows {
        match keys.last_mut().filter(|_| place > 0) {
            Some(key) => key.columns.push(column),
            None => keys.push(ForeignKey { columns: vec![column], table: TableName { namespace: None, name } }),
        }
    }
    Ok(keys)
}
