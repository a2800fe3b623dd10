//! Functions.

use gazetteer_formats::hive::Function;
use gazetteer_formats::thrift_structs;
use gazetteer_hive::Pattern;
use gazetteer_model::Result;

use super::{Catalog, Names, wrapped};
use crate::call::calls;
use crate::session::Session;

thrift_structs! {
    Functions { 1 names: Names, 2 functions: Vec<Function> }
}

/// Without a database, those of all.
async fn list(
    session: &Session,
    catalog: Catalog,
    database: Option<String>,
    pattern: Option<String>,
) -> Result<Functions> {
    let (engine, name) = session.open(&catalog, database.as_deref().unwrap_or_default()).await?;
    let mut functions =
        engine.functions(Some(name).filter(|name| !name.is_empty()), &Pattern::new(pattern.as_deref())?).await?;
    functions.iter_mut().for_each(|function| function.catalog.clone_from(&engine.catalog));
    Ok(Functions { names: functions.iter().map(|function| function.name.clone()).collect(), functions })
}

calls! { session;
    "create_function" (1 new: Function) [AlreadyExists, InvalidObject, Meta, NoSuchObject] =>
        session.engine(new.catalog.as_deref()).await?.create_function(new).await?;
    "get_function" (1 database: String, 2 name: String) [Meta, NoSuchObject] => {
        let (engine, database) = session.open(&None, &database).await?;
        Function { catalog: engine.catalog.clone(), ..engine.function(database, &name).await? }
    };
    "get_functions" (1 database: Option<String>, 2 pattern: Option<String>) [Meta] =>
        list(session, None, database, pattern).await?.names;
    "get_functions_req" request (1 database: Option<String>, 2 catalog: Catalog, 3 pattern: Option<String>) [Meta] =>
        list(session, catalog, database, pattern).await?;
    "get_all_functions" () [Meta] => wrapped(list(session, None, None, None).await?.functions);
    "alter_function" (1 database: String, 2 name: String, 3 new: Function) [InvalidOperation, Meta] => {
        let (engine, database) = session.open(&new.catalog, &database).await?;
        engine.replace_function(database, &name, Some(new)).await?
    };
    "drop_function" (1 database: String, 2 name: String) [NoSuchObject, Meta] => {
        let (engine, database) = session.open(&None, &database).await?;
        engine.replace_function(database, &name, None).await?
    };
}
