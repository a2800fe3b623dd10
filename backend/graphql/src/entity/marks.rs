//! An entity's fields for what is put on it beside its own values.

use std::sync::Arc;

use async_graphql::{Context, Json, Object};
use gazetteer_model::{self as model, Tag};
use serde_json::Value;

use super::{Entity, attribute};
use crate::context::RequestContext;
use crate::errors::Result;
use crate::scope::Scope;

pub(crate) struct Marks<'a>(pub &'a Entity);

#[Object]
impl Marks<'_> {
    /// Its tags, by name.
    async fn classifications(&self, ctx: &Context<'_>) -> Result<Vec<Classification<'_>>> {
        let Entity { scope, row } = self.0;
        let mut tags = scope.direct_tags(row.key).await?;
        tags.sort_by_key(|tag| scope.snapshot().types[tag.type_id].name());
        ctx.listed(tags.into_iter().map(|tag| Classification { scope, tag }))
    }

    /// Free words that people or sources have put on it, in order.
    async fn labels(&self, ctx: &Context<'_>) -> Result<Vec<String>> {
        let aspects = self.0.scope.aspects(self.0.row.key).await?;
        let labels = aspects.iter().filter(|aspect| aspect.name == model::Aspect::LABELS);
        ctx.listed(labels.flat_map(|aspect| aspect.values.keys().cloned()))
    }
}

struct Classification<'a> {
    scope: &'a Arc<Scope>,
    tag: Arc<Tag>,
}

/// A tag on an entity.
#[Object]
impl Classification<'_> {
    /// The name of its type.
    async fn type_name(&self) -> &str {
        self.scope.snapshot().types[self.tag.type_id].name()
    }

    /// Its attributes by name, written as `Attribute.json` is.
    async fn values(&self, ctx: &Context<'_>) -> Result<Json<Value>> {
        attribute::json_of_all(ctx, self.scope, self.tag.type_id, &self.tag.values)
    }

    /// Whether it follows lineage.
    async fn propagate(&self) -> bool {
        self.tag.options.propagate
    }
}
