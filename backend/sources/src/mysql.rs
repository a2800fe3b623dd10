//! MySQL, MariaDB and the warehouses that speak their protocol, from `information_schema`.
//!
//! Queries go as plain text: the warehouses prepare few statements, and the servers disagree on these columns' types.

use std::collections::BTreeMap;

use futures_util::future::BoxFuture;
use gazetteer_model::Fault;
use sqlx::mysql::{MySqlConnectOptions, MySqlDatabaseError, MySqlRow, MySqlSslMode};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor, MySqlConnection, Row};

use crate::address::SSL_MODE;
use crate::profile::{self, CHARACTERS, sample_of};
use crate::{
    Address, CONNECTING, Column, ForeignKey, Form, Listing, Look, Namespace, Scope, Setting, Source, Table, TableName,
    failure, unless_blank, within,
};

const OWN_DATABASES: [&str; 6] =
    ["information_schema", "mysql", "performance_schema", "sys", "_statistics_", "__internal_schema"];
const ABSENT: &str = "gazetteer_no_such_name";
/// ER_BAD_DB_ERROR and ER_NO_SUCH_TABLE.
const NOT_THERE: [u16; 2] = [1049, 1146];

pub(crate) struct MySql;

impl Source for MySql {
    fn schemes(&self) -> &'static [&'static str] {
        &["mysql", "mariadb", "starrocks", "doris"]
    }

    fn form(&self) -> Form {
        Form::Host { usual_port: 3306, needs_user: true }
    }

    fn settings(&self) -> &'static [Setting] {
        &[SSL_MODE]
    }

    fn has_schemas(&self) -> bool {
        true
    }

    fn list<'a>(&self, address: &'a Address, scope: &'a Scope) -> BoxFuture<'a, Result<Listing, Fault>> {
        Box::pin(async move {
            let mut connection = within(CONNECTING, connect(address)).await?;
            let mut listing = list(&mut connection, address.path.as_ref(), scope).await.map_err(failure)?;
            for (database, table) in profile::wanted(scope, &mut listing.namespaces) {
                let from = format!("{}.{}", quoted(&database), quoted(&table.name));
                let query =
                    table.sample_query(&from, quoted, |column| format!("LEFT(CAST({column} AS CHAR), {CHARACTERS})"));
                let rows = connection.fetch_all(sqlx::raw_sql(AssertSqlSafe(query))).await;
                if rows.is_err() {
                    connection.ping().await.map_err(failure)?;
                }
                table.take_sample(rows.map(|rows| sample_of(&rows)).map_err(failure));
            }
            drop(connection.close().await);
            Ok(listing)
        })
    }
}

async fn connect(address: &Address) -> Result<MySqlConnection, Fault> {
    let tls = match address.option(&SSL_MODE) {
        Some("disable") => MySqlSslMode::Disabled,
        Some("require") => MySqlSslMode::Required,
        Some("verify-full") => MySqlSslMode::VerifyIdentity,
        _ => MySqlSslMode::Preferred,
    };
    let (host, port) = address.host();
    let options = MySqlConnectOptions::new().host(host).port(port).username(&address.user).ssl_mode(tls);
    let options = address.password.iter().fold(options, |options, password| options.password(password));
    let options = address.path.iter().fold(options, |options, database| options.database(database));
    // The warehouses refuse the statement with which the driver would set these.
    let options = options.pipes_as_concat(false).no_engine_substitution(false).timezone(None);
    options.disable_statement_logging().connect().await.map_err(failure)
}

async fn ask<const N: usize>(connection: &mut MySqlConnection, sql: String) -> sqlx::Result<Vec<[Option<String>; N]>> {
    let cells = |row: &MySqlRow| std::array::from_fn(|place| row.try_get_unchecked(place).ok().flatten());
    Ok(connection.fetch_all(sqlx::raw_sql(AssertSqlSafe(sql))).await?.iter().map(cells).collect())
}

fn quoted(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}

fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "''"))
}

/// `information_schema` leaves out what the user has no right to. The server admits that a name does not exist only to a
/// user whose rights would cover it, roles and patterns included.
async fn sees_all_of(connection: &mut MySqlConnection, database: &str) -> sqlx::Result<bool> {
    match ask::<0>(connection, format!("SELECT 1 FROM {}.`{ABSENT}` LIMIT 0", quoted(database))).await {
        Err(sqlx::Error::Database(error)) => Ok(error
            .try_downcast_ref()
            .map(MySqlDatabaseError::number)
            .is_some_and(|number| NOT_THERE.contains(&number))),
        other => other.map(|_| true),
    }
}

async fn list(connection: &mut MySqlConnection, database: Option<&String>, scope: &Scope) -> sqlx::Result<Listing> {
    // The warehouses lack these, and are only read all the same.
    for setting in ["SET SESSION TRANSACTION READ ONLY", "SET SESSION lock_wait_timeout = 5"] {
        drop(ask::<0>(connection, setting.into()).await);
    }
    let about = ask::<2>(connection, "SELECT VERSION(), @@version_comment".into()).await?;
    let about = String::from_iter(about.into_iter().flatten().flatten()).to_lowercase();
    let platform =
        ["mariadb", "starrocks", "doris"].into_iter().find(|name| about.contains(name)).unwrap_or("mysql").into();
    let shows_all_namespaces = sees_all_of(connection, ABSENT).await?;

    let database = database.filter(|_| scope.chosen().is_empty());
    let mut namespaces = BTreeMap::new();
    for name in ask::<1>(connection, "SELECT schema_name FROM information_schema.schemata".into())
        .await?
        .into_iter()
        .flatten()
        .flatten()
    {
        if !OWN_DATABASES.contains(&name.to_lowercase().as_str())
            && scope.takes(&name)
            && database.is_none_or(|only| only.eq_ignore_ascii_case(&name))
        {
            let look =
                if shows_all_namespaces || sees_all_of(connection, &name).await? { Look::Whole } else { Look::Partial };
            namespaces.insert(name.clone(), Namespace { name: Some(name), look, ..Namespace::default() });
        }
    }
    if !namespaces.is_empty() && !matches!(scope, Scope::Names) {
        let names = Vec::from_iter(namespaces.keys().map(|name| literal(name))).join(", ");
        let only = scope.table().map(|name| format!(" AND table_name = {}", literal(name))).unwrap_or_default();
        for ((database, _), table) in tables(connection, &format!("table_schema IN ({names}){only}")).await? {
            let is_wanted = scope.table().is_none_or(|name| name == table.name);
            namespaces
                .get_mut(&database)
                .filter(|_| is_wanted)
                .into_iter()
                .zip([table])
                .for_each(|(own, table)| own.tables.push(table));
        }
    }
    let chosen = database.map(|_| Vec::from_iter(namespaces.keys().cloned())).unwrap_or_default();
    let shows_all_namespaces = shows_all_namespaces && (database.is_none() || !chosen.is_empty());
    Ok(Listing {
        platform,
        namespaces: namespaces.into_values().collect(),
        shows_all_namespaces,
        chosen,
        ..Listing::default()
    })
}

async fn tables(connection: &mut MySqlConnection, condition: &str) -> sqlx::Result<BTreeMap<(String, String), Table>> {
    let select = |columns: &str, from: &str, rest: &str| {
        format!("SELECT table_schema, table_name, {columns} FROM information_schema.{from} WHERE {condition} {rest}")
    };
    let key = |database: Option<String>, name: Option<String>| (database.unwrap_or_default(), name.unwrap_or_default());
    let mut tables = BTreeMap::new();
    for [database, name, kind, comment, rows, bytes, updated] in ask(
        connection,
        select(
            "table_type, table_comment, table_rows, data_length, UNIX_TIMESTAMP(update_time)",
            "tables",
            "AND table_type <> 'SEQUENCE'",
        ),
    )
    .await?
    {
        let (is_view, key) = (kind.is_some_and(|kind| kind.contains("VIEW")), key(database, name));
        let number = |text: Option<String>| text.filter(|_| !is_view)?.parse().ok();
        let table = Table {
            name: key.1.clone(),
            kind: if is_view { "VIEW" } else { "TABLE" }.into(),
            // A view's comment is the word VIEW, or why it is broken.
            comment: unless_blank(comment).filter(|_| !is_view),
            rows: number(rows),
            bytes: number(bytes),
            written_at: number(updated).map(|seconds: i64| seconds * 1_000),
            ..Table::default()
        };
        tables.insert(key, table);
    }
    let columns = select(
        "column_name, column_type, column_comment, is_nullable, column_default",
        "columns",
        "ORDER BY ordinal_position",
    );
    for [database, table, name, data_type, comment, nullable, default] in ask(connection, columns).await? {
        let column = Column {
            name: name.unwrap_or_default(),
            data_type,
            comment: unless_blank(comment),
            nullable: nullable.as_deref() == Some("YES"),

            // MariaDB spells out the lack of one.
            default: default.filter(|default| default != "NULL"),
            ..Column::default()
        };
        tables.entry(key(database, table)).and_modify(|table| table.columns.push(column));
    }
    for [database, name, definition] in ask(connection, select("view_definition", "views", "")).await? {
        tables.entry(key(database, name)).and_modify(|view| view.definition = unless_blank(definition));
    }
    let keys = "constraint_name, ordinal_position, column_name, referenced_table_schema, referenced_table_name";
    let keys = select(keys, "key_column_usage", "ORDER BY table_schema, table_name, constraint_name, ordinal_position");
    for [database, table, constraint, position, column, namespace, name] in ask(connection, keys).await? {
        let Some(Table { foreign_keys, columns, .. }) = tables.get_mut(&key(database, table)) else { continue };
        if name.is_none() {
            // `columns` would call a unique column that is not null a primary key too.
            let own = columns.iter_mut().filter(|own| Some(&own.name) == column.as_ref());
            own.for_each(|own| own.primary_key |= constraint.as_deref() == Some("PRIMARY"));
            continue;
        }
        match foreign_keys.last_mut().filter(|_| position.as_deref() != Some("1")) {
            Some(key) => key.columns.extend(column),
            None => foreign_keys.push(ForeignKey {
                columns: Vec::from_iter(column),
                table: TableName { namespace, name: name.unwrap_or_default() },
            }),
        }
    }
    Ok(tables)
}
