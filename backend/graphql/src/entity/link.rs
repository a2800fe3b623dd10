//! The facts about a link itself.

use std::sync::Arc;

use async_graphql::{Context, ID, Json, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_model as model;
use gazetteer_model::types::LinkType;
use serde_json::Value;

use super::{Status, attribute};
use crate::context::RequestContext;
use crate::errors::Result;
use crate::scalars::time;
use crate::scope::{Entity, Link, Scope};
use crate::types::Propagation;

/// A tag that a link does not let through.
#[derive(SimpleObject)]
pub(crate) struct BlockedClassification {
    /// The name of its type.
    type_name: String,
    /// The entity that has it directly.
    source: Entity,
}

impl BlockedClassification {
    pub async fn all(ctx: &Context<'_>, scope: &Arc<Scope>, blocks: &[model::Block]) -> Result<Vec<Self>> {
        let rows = scope.rows(&blocks.iter().map(|block| block.source).collect::<Vec<_>>()).await?;
        ctx.listed(blocks.iter().filter_map(|block| {
            let type_name = scope.snapshot().types.get(block.tag)?.name().to_owned();
            Some(Self { type_name, source: scope.wrap(rows.get(&block.source)?.clone()) })
        }))
    }
}

impl Link {
    fn of_type(&self) -> &LinkType {
        self.scope.snapshot().types.link_type(self.row.link_type)
    }
}

/// What joins two entities.
#[Object]
impl Link {
    /// A GUID that never changes.
    async fn id(&self) -> ID {
        self.row.guid.into()
    }

    /// Its relationship type, or `Type.attribute` for a plain reference.
    async fn type_name(&self) -> &str {
        &self.of_type().name
    }

    /// The entity at its type's first end. Null if it is hidden from you.
    async fn from(&self) -> Result<Option<Entity>> {
        Ok(self.scope.entity(Some(self.row.from)).await?)
    }

    /// The entity at its type's second end. Null if it is hidden from you.
    async fn to(&self) -> Result<Option<Entity>> {
        Ok(self.scope.entity(Some(self.row.to)).await?)
    }

    /// Its own status. Deleting an entity leaves its links as they are.
    async fn status(&self) -> Status {
        self.row.status.into()
    }

    /// Its attributes by name, written as `Attribute.json` is.
    async fn values(&self, ctx: &Context<'_>) -> Result<Json<Value>> {
        match self.of_type().relationship {
            Some(holder) => attribute::json_of_all(ctx, &self.scope, holder, &self.row.values),
            None => Ok(Json(model::Values::new().into())),
        }
    }

    /// The way in which tags cross it: its own, or else its type's.
    async fn propagation(&self) -> Propagation {
        self.row.propagation.unwrap_or(self.of_type().propagation).into()
    }

    /// The tags that it does not let through.
    async fn blocked(&self, ctx: &Context<'_>) -> Result<Vec<BlockedClassification>> {
        BlockedClassification::all(ctx, &self.scope, &self.row.blocks).await
    }

    /// When it was made.
    async fn created_at(&self) -> DateTime<Utc> {
        time(self.row.stamps.created_at)
    }

    /// Who made it.
    async fn created_by(&self) -> &str {
        &self.row.stamps.created_by
    }
}
