//! Databases and their functions.

use async_graphql::{Context, Object};
use gazetteer_formats::hive::{Database, Function};
use gazetteer_hive::Pattern;
use gazetteer_model as model;

use super::objects::{HiveDatabase, HiveFunction};
use super::{HiveDonePayload, change, engine, found, recast};
use crate::context::RequestContext;
use crate::errors::{Result, payload};

/// Hive's numbers for a user, and for a function in Java. Its client fails on a function that lacks either.
const USER: i32 = 1;
const JAVA: i32 = 1;

payload! {
    /// The answer to writing a database of the metastore.
    HiveDatabasePayload {
        /// As it now is.
        database: HiveDatabase
    }
}

payload! {
    /// The answer to writing a function of the metastore.
    HiveFunctionPayload {
        /// As it now is.
        function: HiveFunction
    }
}

fn stored_function(given: &HiveFunction) -> model::Result<Function> {
    Ok(Function { owner_type: Some(USER), function_type: Some(JAVA), ..recast(given)? })
}

async fn answer(ctx: &Context<'_>, name: &str, written: model::Result<()>) -> Result<HiveDatabasePayload> {
    HiveDatabasePayload::of(match written {
        Ok(()) => recast(&engine(ctx).await?.database(name).await?),
        Err(error) => Err(error),
    })
}

async fn function_answer(ctx: &Context<'_>, new: &Function, written: model::Result<()>) -> Result<HiveFunctionPayload> {
    HiveFunctionPayload::of(match written {
        Ok(()) => recast(&engine(ctx).await?.function(&new.db_name, &new.name).await?),
        Err(error) => Err(error),
    })
}

#[derive(Default)]
pub(crate) struct DatabaseQuery;

#[Object]
impl DatabaseQuery {
    /// The names of the metastore's databases, in order.
    async fn hive_database_names(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Such as `sales_*|stock`.")] pattern: Option<String>,
    ) -> Result<Vec<String>> {
        ctx.listed(engine(ctx).await?.database_names(&Pattern::new(pattern.as_deref())?).await?)
    }

    /// A database as engines see it, whatever people have edited in the catalog.
    async fn hive_database(&self, ctx: &Context<'_>, name: String) -> Result<Option<HiveDatabase>> {
        Ok(recast(&found(engine(ctx).await?.database(&name).await)?)?)
    }

    /// The metastore's functions, by database and name.
    async fn hive_functions(
        &self,
        ctx: &Context<'_>,
        database: Option<String>,
        #[graphql(desc = "Such as `to_*`.")] pattern: Option<String>,
    ) -> Result<Vec<HiveFunction>> {
        let all = engine(ctx).await?.functions(database.as_deref(), &Pattern::new(pattern.as_deref())?).await?;
        ctx.listed(recast::<Vec<_>>(&all)?)
    }
}

#[derive(Default)]
pub(crate) struct DatabaseMutation;

#[Object]
impl DatabaseMutation {
    /// Makes a database for engines to use, and its directory.
    async fn hive_database_create(&self, ctx: &Context<'_>, database: HiveDatabase) -> Result<HiveDatabasePayload> {
        let new = &recast::<Database>(&database)?;
        answer(ctx, &new.name, change(ctx, |engine| async move { engine.create_database(new.clone()).await }).await)
            .await
    }

    /// Replaces the parameters of the database of that name, and whatever else is given. Nothing is moved.
    async fn hive_database_alter(&self, ctx: &Context<'_>, database: HiveDatabase) -> Result<HiveDatabasePayload> {
        let new = &recast::<Database>(&database)?;
        answer(
            ctx,
            &new.name,
            change(ctx, |engine| async move { engine.alter_database(&new.name, new.clone()).await }).await,
        )
        .await
    }

    /// Drops a database from the metastore, and marks its entity as deleted.
    async fn hive_database_drop(
        &self,
        ctx: &Context<'_>,
        name: String,
        #[graphql(default, desc = "Drops its tables and functions too.")] cascade: bool,
        #[graphql(default, desc = "Removes the files of its managed tables.")] delete_data: bool,
    ) -> Result<HiveDonePayload> {
        let name = &name;
        HiveDonePayload::of(
            change(ctx, |engine| async move { engine.drop_database(name, delete_data, cascade).await.map(|()| true) })
                .await,
        )
    }

    /// Makes a function for engines to use.
    async fn hive_function_create(&self, ctx: &Context<'_>, function: HiveFunction) -> Result<HiveFunctionPayload> {
        let new = &stored_function(&function)?;
        let created = change(ctx, |engine| async move { engine.create_function(new.clone()).await });
        function_answer(ctx, new, created.await).await
    }

    /// Replaces a function, and renames it if `function` has another name.
    async fn hive_function_alter(
        &self,
        ctx: &Context<'_>,
        database: String,
        name: String,
        function: HiveFunction,
    ) -> Result<HiveFunctionPayload> {
        let (database, name, new) = (&database, &name, &stored_function(&function)?);
        let altered =
            change(ctx, |engine| async move { engine.replace_function(database, name, Some(new.clone())).await });
        function_answer(ctx, new, altered.await).await
    }

    /// Drops a function from the metastore.
    async fn hive_function_drop(&self, ctx: &Context<'_>, database: String, name: String) -> Result<HiveDonePayload> {
        let (database, name) = (&database, &name);
        HiveDonePayload::of(
            change(ctx, |engine| async move { engine.replace_function(database, name, None).await.map(|()| true) })
                .await,
        )
    }
}
