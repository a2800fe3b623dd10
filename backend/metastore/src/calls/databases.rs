//! Databases.

use gazetteer_formats::hive::Database;
use gazetteer_hive::Pattern;
use gazetteer_model::{ErrorCode, Result};

use super::{Catalog, wrapped};
use crate::call::calls;
use crate::session::{Session, split};

async fn database(session: &Session, catalog: Catalog, name: &str) -> Result<Database> {
    let (engine, name) = session.open(&catalog, name).await?;
    Ok(Database { catalog: engine.catalog.clone(), ..engine.database(name).await? })
}

calls! { session;
    // The request has the fields of a database.
    "create_database" | "create_database_req" (1 new: Database) [AlreadyExists, InvalidObject, Meta] =>
        session.engine(new.catalog.as_deref()).await?.create_database(new).await?;
    "get_database" (1 name: String) [NoSuchObject, Meta] => database(session, None, &name).await?;
    "get_database_req" request (1 name: String, 2 catalog: Catalog) [NoSuchObject, Meta] =>
        database(session, catalog, &name).await?;
    "get_databases" | "get_all_databases" (1 pattern: Option<String>) [Meta] => {
        let (catalog, pattern) = pattern.as_deref().map(split).unwrap_or_default();
        session.engine(catalog).await?.database_names(&Pattern::new(pattern)?).await?
    };
    "get_databases_req" request (1 catalog: Catalog, 2 pattern: Option<String>) [Meta] => {
        let (engine, mut all) = (session.engine(catalog.as_deref()).await?, Vec::new());
        for name in engine.database_names(&Pattern::new(pattern.as_deref())?).await? {
            match engine.database(&name).await {
                Err(error) if error.is(ErrorCode::Forbidden) || error.is(ErrorCode::NotFound) => {}
                found => all.push(Database { catalog: engine.catalog.clone(), ..found? }),
            }
        }
        wrapped(all)
    };
    "alter_database" (1 name: String, 2 new: Database) [Meta, NoSuchObject] => {
        let (engine, name) = session.open(&new.catalog, &name).await?;
        engine.alter_database(name, new).await?
    };
    "alter_database_req" request (1 name: String, 2 new: Database) [Meta, NoSuchObject] => {
        let (engine, name) = session.open(&new.catalog, &name).await?;
        engine.alter_database(name, new).await?
    };
    "drop_database" (1 name: String, 2 deletes_data: bool, 3 cascades: bool) [NoSuchObject, InvalidOperation, Meta] => {
        let (engine, name) = session.open(&None, &name).await?;
        engine.drop_database(name, deletes_data, cascades).await?
    };
    "drop_database_req"
    request (1 name: String, 2 catalog: Catalog, 3 may_lack: bool, 4 deletes_data: bool, 5 cascades: bool)
    [NoSuchObject, InvalidOperation, Meta] => {
        let (engine, name) = session.open(&catalog, &name).await?;
        match engine.drop_database(name, deletes_data, cascades).await {
            Err(error) if may_lack && error.is(ErrorCode::NotFound) => {}
            dropped => dropped?,
        }
    };
}
