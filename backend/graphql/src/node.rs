//! Anything that has an id can be fetched by it.

use async_graphql::{Context, ID, Interface, Object};
use gazetteer_model::EntityRef;

use crate::access::User;
use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::imports::Import;
use crate::scope::Entity;

/// Something that `node` can fetch.
#[derive(Interface)]
#[graphql(field(name = "id", ty = "ID", desc = "A GUID that never changes."))]
pub(crate) enum Node {
    Entity(Entity),
    User(User),
    Import(Import),
}

#[derive(Default)]
pub(crate) struct NodeQuery;

#[Object]
impl NodeQuery {
    /// The entity, user or import with this id.
    async fn node(&self, ctx: &Context<'_>, id: ID) -> Result<Option<Node>> {
        let (request, id) = (ctx.request(), guid(&id)?);
        let who = request.who()?;
        if let Some(entity) = request.scope().await?.find(&EntityRef::Id(id)).await? {
            return Ok(Some(entity.into()));
        }
        if let Some(import) = request.services.imports.get(&request.caller()?, id).await? {
            return Ok(Some(Import::from(import).into()));
        }
        Ok(request.services.accounts.user(who, id).await?.map(|user| User::of(user, who).into()))
    }
}
