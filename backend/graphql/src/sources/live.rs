//! One table, read straight from its source.

use async_graphql::{Context, ID, Object, SimpleObject};
use gazetteer_model::EntityRef;

use super::SchemaChange;
use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::scope::Entity;
use crate::writes::{EntityPayload, written};

/// A table as its source has it now.
#[derive(SimpleObject)]
struct LiveTable {
    /// Whether the source still has it.
    exists: bool,
    /// In order.
    columns: Vec<LiveColumn>,
    /// What a refresh would do to the catalog's columns.
    schema_changes: Vec<SchemaChange>,
}

/// A column as its source has it now.
#[derive(SimpleObject)]
struct LiveColumn {
    /// Its name.
    name: String,
    /// Its type.
    data_type: Option<String>,
    /// The source's own comment.
    comment: Option<String>,
}

#[derive(Default)]
pub(crate) struct LiveQuery;

#[Object]
impl LiveQuery {
    /// The name of the source that crawled a table, and so can look it up. Null for anything else.
    async fn source_name_of(&self, ctx: &Context<'_>, id: ID) -> Result<Option<String>> {
        ctx.spend(limits::SCAN_COST)?;
        let (request, scope) = (ctx.request(), ctx.request().scope().await?);
        let table = scope.require(&EntityRef::Id(guid(&id)?)).await?;
        let source = request.services.sources.source_of(&*request.tenant().await?, scope.view(), &table.row).await?;
        Ok(source.map(|source| source.row.name))
    }

    /// Reads a table's schema from its source, and writes nothing. For those who may ingest.
    async fn live_table(&self, ctx: &Context<'_>, id: ID) -> Result<LiveTable> {
        ctx.spend(limits::CONNECTION_COST)?;
        let (request, scope) = (ctx.request(), ctx.request().scope().await?);
        let table = scope.require(&EntityRef::Id(guid(&id)?)).await?;
        let live = request.services.sources.look_up(&*request.tenant().await?, scope.view(), &table.row).await?;
        let exists = live.columns.is_some();
        let columns = live.columns.into_iter().flatten().map(|column| LiveColumn {
            name: column.name,
            data_type: column.data_type,
            comment: column.comment,
        });
        Ok(LiveTable {
            exists,
            columns: ctx.listed(columns)?,
            schema_changes: ctx.listed(live.differences.into_iter().map(Into::into))?,
        })
    }
}

#[derive(Default)]
pub(crate) struct LiveMutation;

#[Object]
impl LiveMutation {
    /// Crawls just one table. If its source no longer has it, it is marked as deleted.
    async fn table_refresh(&self, ctx: &Context<'_>, id: ID) -> Result<EntityPayload> {
        ctx.spend(limits::CONNECTION_COST)?;
        let request = ctx.request();
        let refresh = async {
            let scope = request.fresh_scope().await?;
            let table: Entity = scope.require(&EntityRef::Id(guid(&id)?)).await?;
            request.services.sources.refresh(request.tenant().await?, scope.view(), &table.row).await?;
            written(&request.fresh_scope().await?, table.row.key).await
        };
        EntityPayload::of(refresh.await)
    }
}
