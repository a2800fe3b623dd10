//! Finds entities by what identifies them.

use async_graphql::{Context, ID, Object};
use chrono::{DateTime, Utc};
use gazetteer_model::types::Category;

use super::EntityConnection;
use crate::arguments::EntityReference;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::paging::Window;
use crate::scope::{Entity, Scope};

#[derive(Default)]
pub(crate) struct EntityQuery;

#[Object]
impl EntityQuery {
    /// One entity, by its id, its qualified name or an alias. Only an id finds a deleted one.
    async fn entity(
        &self,
        ctx: &Context<'_>,
        id: Option<ID>,
        #[graphql(name = "type", desc = "Narrows `qualifiedName` to this type and its subtypes.")] type_name: Option<
            String,
        >,
        qualified_name: Option<String>,
        alias: Option<String>,
        #[graphql(desc = "Gives it, and all that is reached from it, as it was then.")] as_of: Option<DateTime<Utc>>,
    ) -> Result<Option<Entity>> {
        let scope = Scope::as_of(ctx, as_of).await?;
        let reference = EntityReference { id, type_name, qualified_name, alias, ..Default::default() };
        Ok(scope.find(&reference.try_into()?).await?)
    }

    /// All entities of a type and its subtypes, oldest first.
    async fn entities(
        &self,
        ctx: &Context<'_>,
        #[graphql(name = "type")] type_name: String,
        #[graphql(default)] include_deleted: bool,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<EntityConnection> {
        let scope = ctx.request().scope().await?;
        let snapshot = scope.snapshot();
        let mut keys = snapshot.instances(snapshot.types.require(&type_name, Category::Entity)?);
        if !include_deleted {
            keys &= snapshot.graph.live();
        }
        Ok(EntityConnection::of_set(scope, &keys, Window::new(first, after)?))
    }
}
