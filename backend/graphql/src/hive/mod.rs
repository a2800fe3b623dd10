//! The metastore's operations, as engines have them over Thrift.

mod databases;
mod leases;
mod objects;
mod partitions;
mod tables;

use async_graphql::{Context, MergedObject};
use gazetteer_hive::{Engine, retried};
use gazetteer_model::{self as model, Door};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::context::RequestContext;
use crate::errors::payload;
use crate::limits;

#[derive(MergedObject, Default)]
pub(crate) struct HiveQuery(databases::DatabaseQuery, tables::TableQuery, leases::LockQuery);

#[derive(MergedObject, Default)]
pub(crate) struct HiveMutation(
    databases::DatabaseMutation,
    tables::TableMutation,
    partitions::PartitionMutation,
    leases::LeaseMutation,
);

payload! {
    /// The answer to a change in the metastore that leaves nothing to show.
    HiveDonePayload {
        /// True, unless it was refused.
        done: bool
    }
}

async fn engine(ctx: &Context<'_>) -> model::Result<Engine> {
    ctx.spend(limits::QUERY_COST)?;
    let request = ctx.request();
    request.services.metastore.engine(request.tenant().await?, &request.caller()?, Door::Graphql).await
}

/// Starts again if another changed what it had read.
async fn change<T, F: Future<Output = model::Result<T>>>(
    ctx: &Context<'_>,
    write: impl Fn(Engine) -> F,
) -> model::Result<T> {
    let done = retried(|| async { write(engine(ctx).await?).await }).await?;
    ctx.request().note_write();
    Ok(done)
}

/// Null for what is not there.
fn found<T>(outcome: model::Result<T>) -> model::Result<Option<T>> {
    match outcome {
        Err(error) if error.is(model::ErrorCode::NotFound) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Between a type of the schema and the metastore's own, whose fields have the same names.
fn recast<T: DeserializeOwned>(from: &impl Serialize) -> model::Result<T> {
    serde_json::to_value(from)
        .and_then(serde_json::from_value)
        .map_err(|cause| model::Error::failed("translating an object", cause))
}
