//! PostgreSQL, from `pg_catalog`. It shows every table to every user, so only a schema's rights can hide one.

use std::collections::{BTreeMap, HashMap};

use futures_util::future::BoxFuture;
use gazetteer_model::Fault;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection};

use crate::address::SSL_MODE;
use crate::profile::{self, CHARACTERS, Sample, quoted, sample_of};
use crate::{
    Address, CONNECTING, Column, ForeignKey, Form, Listing, Look, Namespace, Scope, Setting, Source, Table, TableName,
    failure, within,
};

/// Printing a view waits for locks on its tables. With no search path, it names them in full.
const BEGIN: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; \
    SET LOCAL statement_timeout = '5min'; SET LOCAL lock_timeout = '5s'; SET LOCAL search_path = ''";
const LOCK_NOT_AVAILABLE: &str = "55P03";
/// Of a type made of types.
const FIELD_LEVELS: usize = 8;

const SCHEMAS: &str = "
    SELECT nspname::text, pg_catalog.obj_description(oid, 'pg_namespace'), pg_catalog.has_schema_privilege(oid, 'USAGE')
    FROM pg_catalog.pg_namespace WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' ORDER BY 1";
/// Sizes come from the planner's figures, which take no lock. A standby counts no writes.
const TABLES: &str = "
    SELECT c.oid::int8, n.nspname::text, c.relname::text,
      CASE WHEN c.relispartition THEN 'PARTITION' WHEN c.relkind = 'v' THEN 'VIEW' WHEN c.relkind = 'm' THEN 'MATERIALIZED VIEW'
           WHEN c.relkind = 'f' THEN 'FOREIGN TABLE' ELSE 'TABLE' END,
      d.description, CASE WHEN c.relkind IN ('v', 'm') THEN pg_get_viewdef(c.oid, true) END,
      CASE WHEN c.reltuples >= 0 AND c.relkind <> 'v' THEN c.reltuples::int8 END,
      CASE WHEN c.reltuples >= 0 AND c.relkind IN ('r', 'm')
           THEN (c.relpages::int8 + coalesce(toast.relpages, 0)) * current_setting('block_size')::int8 END,
      pn.nspname::text, p.relname::text,
      CASE WHEN NOT pg_is_in_recovery() THEN s.n_tup_ins + s.n_tup_upd + s.n_tup_del END, s.seq_scan + coalesce(s.idx_scan, 0)
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
      LEFT JOIN pg_class toast ON toast.oid = c.reltoastrelid
      LEFT JOIN pg_stat_user_tables s ON s.relid = c.oid AND c.relkind <> 'p' AND current_setting('track_counts')::bool
      LEFT JOIN pg_description d ON d.classoid = 'pg_class'::regclass AND d.objoid = c.oid AND d.objsubid = 0
      LEFT JOIN pg_inherits i ON c.relispartition AND i.inhrelid = c.oid
      LEFT JOIN pg_class p ON p.oid = i.inhparent LEFT JOIN pg_namespace pn ON pn.oid = p.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname = ANY($1) AND ($2::text IS NULL OR c.relname = $2)
    ORDER BY 2, 3";
/// With the fields of composite types, and for each column the composite type that it is, or is an array of.
const COLUMNS: &str = "
    SELECT a.attrelid::int8, a.attname::text, format_type(a.atttypid, a.atttypmod), d.description, NOT a.attnotnull,
      coalesce(a.attnum = ANY(k.conkey), false), coalesce(a.attnum = ANY(p.partattrs::int2[]), false),
      pg_get_expr(v.adbin, v.adrelid), coalesce(item.typrelid, base.typrelid, t.typrelid)::int8
    FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid LEFT JOIN pg_type item ON item.oid = t.typelem
      LEFT JOIN pg_type base ON base.oid = t.typbasetype
      LEFT JOIN pg_description d ON d.classoid = 'pg_class'::regclass AND d.objoid = a.attrelid AND d.objsubid = a.attnum
      LEFT JOIN pg_attrdef v ON v.adrelid = a.attrelid AND v.adnum = a.attnum
      LEFT JOIN pg_constraint k ON k.conrelid = a.attrelid AND k.contype = 'p'
      LEFT JOIN pg_partitioned_table p ON p.partrelid = a.attrelid
    WHERE a.attnum > 0 AND NOT a.attisdropped
      AND a.attrelid IN (SELECT unnest($1::int8[])::oid UNION SELECT oid FROM pg_class WHERE relkind = 'c')
    ORDER BY a.attrelid, a.attnum";
const FOREIGN_KEYS: &str = "
    SELECT k.conrelid::int8, n.nspname::text, f.relname::text,
      array(SELECT a.attname::text FROM unnest(k.conkey) WITH ORDINALITY AS own(number, place)
            JOIN pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = own.number ORDER BY own.place)
    FROM pg_constraint k JOIN pg_class f ON f.oid = k.confrelid JOIN pg_namespace n ON n.oid = f.relnamespace
    WHERE k.contype = 'f' AND k.conrelid IN (SELECT unnest($1::int8[])::oid) AND NOT (f.relispartition AND k.conparentid <> 0)
    ORDER BY k.conrelid, k.conname";

type Text = Option<String>;
type Count = Option<i64>;
type TableRow = (i64, String, String, String, Text, Text, Count, Count, Text, Text, Count, Count);
type ColumnRow = (i64, String, String, Text, bool, bool, bool, Text, i64);

pub(crate) struct Postgres;

impl Source for Postgres {
    fn schemes(&self) -> &'static [&'static str] {
        &["postgres", "postgresql"]
    }

    fn form(&self) -> Form {
        Form::Host { usual_port: 5432, needs_user: true }
    }

    fn settings(&self) -> &'static [Setting] {
        &[SSL_MODE]
    }

    fn has_schemas(&self) -> bool {
        true
    }

    fn list<'a>(&self, address: &'a Address, scope: &'a Scope) -> BoxFuture<'a, Result<Listing, Fault>> {
        Box::pin(async move {
            let database = address.path.as_ref().unwrap_or(&address.user);
            let mut connection = within(CONNECTING, connect(address, database)).await?;
            let mut namespaces = namespaces(&mut connection, scope).await.map_err(failure)?;
            for (schema, table) in profile::wanted(scope, &mut namespaces) {
                let sample = sample(&mut connection, &schema, table).await;
                if sample.is_err() {
                    connection.ping().await.map_err(failure)?;
                }
                table.own_reads = sample.is_ok().into();
                table.take_sample(sample.map_err(failure));
            }
            add_up_partitions(&mut namespaces);
            drop(connection.close().await);
            let (platform, database) = ("postgresql".into(), Some(database.clone()));
            Ok(Listing { platform, database, namespaces, shows_all_namespaces: true, ..Listing::default() })
        })
    }
}

async fn connect(address: &Address, database: &str) -> Result<PgConnection, Fault> {
    let tls = match address.option(&SSL_MODE) {
        Some("disable") => PgSslMode::Disable,
        Some("require") => PgSslMode::Require,
        Some("verify-full") => PgSslMode::VerifyFull,
        _ => PgSslMode::Prefer,
    };
    let (host, port) = address.host();
    // Always set, or the server's own PGPASSWORD would go to whichever host a source names.
    let options = PgConnectOptions::new_without_pgpass().password(address.password.as_deref().unwrap_or_default());
    let options = options.host(host).port(port).username(&address.user).database(database).ssl_mode(tls);
    options.application_name("gazetteer").disable_statement_logging().connect().await.map_err(failure)
}

async fn namespaces(connection: &mut PgConnection, scope: &Scope) -> sqlx::Result<Vec<Namespace>> {
    let schemas: Vec<(String, Text, bool)> = sqlx::query_as(SCHEMAS).fetch_all(&mut *connection).await?;
    let mut namespaces = BTreeMap::new();
    for (name, comment, may_use) in schemas.into_iter().filter(|(name, ..)| scope.takes(name)) {
        let look = if may_use { Look::Whole } else { Look::Denied };
        namespaces.insert(name.clone(), Namespace { name: Some(name), comment, look, ..Namespace::default() });
    }
    let readable = namespaces.iter().filter(|(_, schema)| schema.look == Look::Whole && !matches!(scope, Scope::Names));
    let mut waiting = vec![Vec::from_iter(readable.map(|(name, _)| name.clone()))];
    while let Some(names) = waiting.pop().filter(|names| !names.is_empty()) {
        let mut transaction = connection.begin_with(BEGIN).await?;
        let found = tables(&mut transaction, &names, scope.table()).await;
        let rolled_back = transaction.rollback().await;
        match (found, &names[..]) {
            (Ok(tables), _) => tables
                .into_iter()
                .for_each(|(schema, table)| _ = namespaces.entry(schema).and_modify(|own| own.tables.push(table))),
            (Err(error), _) if rolled_back.is_err() || !is_of_one_schema(&error) => return Err(error),
            (Err(error), [only]) => {
                _ = namespaces.entry(only.clone()).and_modify(|own| own.look = Look::Failed(failure(error).message))
            }
            // Halving finds the schema that fails in few rounds.
            (Err(_), _) => waiting.extend(names.chunks(names.len().div_ceil(2)).map(<[String]>::to_vec)),
        }
    }
    Ok(namespaces.into_values().collect())
}

/// A lock that is held, or something dropped while it was being printed, which is an internal error.
fn is_of_one_schema(error: &sqlx::Error) -> bool {
    error
        .as_database_error()
        .and_then(|error| error.code())
        .is_some_and(|code| [LOCK_NOT_AVAILABLE, "XX000", "42P01"].contains(&&*code))
}

async fn tables(
    connection: &mut PgConnection,
    schemas: &[String],
    only: Option<&str>,
) -> sqlx::Result<Vec<(String, Table)>> {
    let rows: Vec<TableRow> = sqlx::query_as(TABLES).bind(schemas).bind(only).fetch_all(&mut *connection).await?;
    let ids = Vec::from_iter(rows.iter().map(|row| row.0));
    let mut columns = HashMap::<i64, Vec<(Column, i64)>>::new();
    let column_rows: Vec<ColumnRow> = sqlx::query_as(COLUMNS).bind(&ids).fetch_all(&mut *connection).await?;
    for (of, name, data_type, comment, nullable, primary_key, partition_key, default, composite) in column_rows {
        let column = Column {
            name,
            data_type: Some(data_type),
            comment,
            nullable,
            primary_key,
            partition_key,
            default,
            ..Column::default()
        };
        columns.entry(of).or_default().push((column, composite));
    }
    let mut keys = HashMap::<i64, Vec<ForeignKey>>::new();
    let key_rows: Vec<(i64, Text, String, Vec<String>)> =
        sqlx::query_as(FOREIGN_KEYS).bind(&ids).fetch_all(connection).await?;
    for (of, namespace, name, columns) in key_rows {
        keys.entry(of).or_default().push(ForeignKey { columns, table: TableName { namespace, name } });
    }
    let table =
        |(id, schema, name, kind, comment, definition, rows, bytes, namespace, parent, writes, reads): TableRow| {
            let (columns, foreign_keys) = (nested(&columns, id, FIELD_LEVELS), keys.remove(&id).unwrap_or_default());
            let partition_of = parent.map(|name| TableName { namespace, name });
            (
                schema,
                Table {
                    name,
                    kind,
                    comment,
                    definition,
                    rows,
                    bytes,
                    columns,
                    foreign_keys,
                    partition_of,
                    writes,
                    reads,
                    ..Table::default()
                },
            )
        };
    Ok(rows.into_iter().map(table).collect())
}

fn nested(all: &HashMap<i64, Vec<(Column, i64)>>, of: i64, levels: usize) -> Vec<Column> {
    let own = all.get(&of).filter(|_| levels > 0).into_iter().flatten();
    own.map(|(column, composite)| Column { fields: nested(all, *composite, levels - 1), ..column.clone() }).collect()
}

/// A large table's pages are picked at random, since its first rows are only its oldest.
async fn sample(connection: &mut PgConnection, schema: &str, table: &Table) -> sqlx::Result<Sample> {
    let percent =
        table.rows.map(|rows| 100.0 * table.sample_size() as f64 / rows as f64).filter(|percent| *percent < 50.0);
    let pages = percent.map(|percent| format!(" TABLESAMPLE SYSTEM ({percent}) REPEATABLE (0)")).unwrap_or_default();
    let from = format!("{}.{}{pages}", quoted(schema), quoted(&table.name));
    let query = table.sample_query(&from, quoted, |column| format!("left({column}::text, {CHARACTERS})"));
    let mut transaction = connection.begin_with(BEGIN).await?;
    let rows = sqlx::query(AssertSqlSafe(query)).persistent(false).fetch_all(&mut *transaction).await;
    transaction.rollback().await?;
    Ok(sample_of(&rows?))
}

/// Only partitions have counters, and a sample of their table reads each of them.
fn add_up_partitions(namespaces: &mut [Namespace]) {
    let named = namespaces.iter_mut().flat_map(|Namespace { name, tables, .. }| {
        tables.iter_mut().map(|table| ((name.clone(), table.name.clone()), table))
    });
    let mut tables = HashMap::<_, _>::from_iter(named);
    let parent = |table: &Table| table.partition_of.clone().map(|parent| (parent.namespace, parent.name));
    let above = |table: &Table| Vec::from_iter(std::iter::successors(parent(table), |name| parent(tables.get(name)?)));
    let counted = tables.iter().filter(|(_, table)| table.partition_of.is_some() && table.reads.is_some());
    let partitions = Vec::from_iter(counted.map(|(name, table)| {
        let own_reads = above(table).last().and_then(|top| tables.get(top)).map_or(0, |top| top.own_reads);
        (name.clone(), above(table), (table.writes, table.reads, own_reads))
    }));
    tables.values_mut().filter(|table| table.reads.is_none()).for_each(|table| table.own_reads = 0);
    let sum = |known: Option<i64>, more: Option<i64>| more.map(|more| more + known.unwrap_or_default());
    for (name, above, (writes, reads, own_reads)) in partitions {
        tables.entry(name).and_modify(|partition| partition.own_reads = own_reads);
        for outer in above {
            tables.entry(outer).and_modify(|table| {
                (table.writes, table.reads) = (sum(table.writes, writes), sum(table.reads, reads));
                table.own_reads += own_reads;
            });
        }
    }
}
