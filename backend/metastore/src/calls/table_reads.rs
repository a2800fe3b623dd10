//! Reading tables.

use gazetteer_formats::hive::{FieldSchema, NotNull, Parameters, PrimaryKey, Table};
use gazetteer_formats::thrift::Nothing;
use gazetteer_formats::thrift_structs;
use gazetteer_hive::Pattern;
use gazetteer_model::Result;

use super::{Catalog, Names, limit, wrapped};
use crate::call::calls;
use crate::session::{Session, split};

thrift_structs! {
    TableMeta { 1 database: String, 2 name: String, 3 kind: String, 4 comment: Option<String>, 5 catalog: Catalog }
}

async fn table(session: &Session, catalog: Catalog, database: &str, name: &str) -> Result<Table> {
    session.table(&catalog, database, name).await.map(|served| served.shown(&served))
}

async fn names(
    session: &Session,
    catalog: &Catalog,
    database: &str,
    pattern: Option<String>,
    kinds: &[String],
) -> Result<Names> {
    let (engine, database) = session.open(catalog, database).await?;
    Ok(engine
        .table_names(database, &Pattern::new(pattern.as_deref())?, kinds)
        .await?
        .into_iter()
        .map(|(name, _)| name)
        .collect())
}

async fn tables(session: &Session, catalog: &Catalog, database: &str, names: &[String]) -> Result<Vec<Table>> {
    let (engine, database) = session.open(catalog, database).await?;
    Ok(engine.tables(database, names).await?.iter().map(|served| engine.shown(served)).collect())
}

async fn outlines(
    session: &Session,
    databases: &str,
    tables: Option<String>,
    kinds: &[String],
) -> Result<Vec<TableMeta>> {
    let (catalog, databases) = split(databases);
    let (engine, pattern, mut all) = (session.engine(catalog).await?, Pattern::new(tables.as_deref())?, Vec::new());
    let comment = |table: &Table| Some((table.table_name.clone(), table.parameters.get("comment")?.clone()));
    for database in engine.database_names(&Pattern::new(databases)?).await? {
        let listed = engine.table_names(&database, &pattern, kinds).await?;
        let names = Vec::from_iter(listed.iter().map(|(name, _)| name.clone()));
        let mut comments = Parameters::from_iter(engine.scan_tables(&database, &names, comment).await?);
        all.extend(listed.into_iter().map(|(name, kind)| TableMeta {
            database: database.clone(),
            comment: comments.remove(&name),
            name,
            kind,
            catalog: engine.catalog.clone(),
        }));
    }
    Ok(all)
}

fn with_keys(table: Table) -> Vec<FieldSchema> {
    [table.sd.cols, table.partition_keys].concat()
}

calls! { session;
    "get_table" (1 database: String, 2 name: String) [Meta, NoSuchObject] =>
        table(session, None, &database, &name).await?;
    "get_table_req" request (1 database: String, 2 name: String, 4 catalog: Catalog) [Meta, NoSuchObject] =>
        wrapped(table(session, catalog, &database, &name).await?);
    "get_tables" | "get_all_tables" | "get_tables_by_type"
    (1 database: String, 2 pattern: Option<String>, 3 kind: Option<String>)
    [Meta] =>
        names(session, &None, &database, pattern, kind.as_slice()).await?;
    "get_table_meta" (1 databases: String, 2 pattern: Option<String>, 3 kinds: Names) [Meta] =>
        outlines(session, &databases, pattern, &kinds).await?;
    "get_table_objects_by_name" (1 database: String, 2 wanted: Names) [] =>
        tables(session, &None, &database, &wanted).await?;
    "get_table_objects_by_name_req"
    request (1 database: String, 2 wanted: Option<Names>, 4 catalog: Catalog, 8 pattern: Option<String>)
    [Meta, InvalidOperation, UnknownDb] => {
        let wanted = match wanted {
            Some(mut wanted) => {
                let pattern = Pattern::new(pattern.as_deref())?;
                wanted.retain(|name| pattern.fits(&name.to_lowercase()));
                wanted
            }
            None => names(session, &catalog, &database, pattern, &[]).await?,
        };
        wrapped(tables(session, &catalog, &database, &wanted).await?)
    };
    "get_table_names_by_filter" (1 database: String, 2 filter: String, 3 most: Option<i16>)
    [Meta, InvalidOperation, UnknownDb] => {
        let (engine, database) = session.open(&None, &database).await?;
        let mut names = engine.table_names_by_filter(database, &filter).await?;
        names.truncate(limit(most).unwrap_or(usize::MAX));
        names
    };
    "get_fields" | "get_fields_with_environment_context" (1 database: String, 2 name: String)
    [Meta, UnknownTable, UnknownDb] =>
        table(session, None, &database, &name).await?.sd.cols;
    "get_fields_req" request (1 catalog: Catalog, 2 database: String, 3 name: String) [Meta, UnknownTable, UnknownDb] =>
        wrapped(table(session, catalog, &database, &name).await?.sd.cols);
    "get_schema" | "get_schema_with_environment_context" (1 database: String, 2 name: String)
    [Meta, UnknownTable, UnknownDb] =>
        with_keys(table(session, None, &database, &name).await?);
    "get_schema_req" request (1 catalog: Catalog, 2 database: String, 3 name: String) [Meta, UnknownTable, UnknownDb] =>
        wrapped(with_keys(table(session, catalog, &database, &name).await?));
    "get_primary_keys" request (1 database: String, 2 name: String, 3 catalog: Catalog) [Meta, NoSuchObject] => {
        let served = session.table(&catalog, &database, &name).await?;
        let shown = |one| PrimaryKey { catalog: served.catalog.clone(), ..one };
        wrapped(Vec::from_iter(served.constraints().primary_key.into_iter().map(shown)))
    };
    "get_not_null_constraints" request (1 catalog: Catalog, 2 database: String, 3 name: String)
    [Meta, NoSuchObject] => {
        let served = session.table(&catalog, &database, &name).await?;
        let shown = |one| NotNull { catalog: served.catalog.clone(), ..one };
        wrapped(Vec::from_iter(served.constraints().not_null.into_iter().map(shown)))
    };
    // No table has any, since a table that comes with one is refused.
    "get_foreign_keys" | "get_unique_constraints" | "get_default_constraints" | "get_check_constraints" ()
    [Meta, NoSuchObject] =>
        wrapped(Vec::<Nothing>::new());
}
