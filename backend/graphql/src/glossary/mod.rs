//! The glossary. Its things are entities; these types are a closer view of them.

mod objects;
mod writes;

use async_graphql::{Context, ID, Object};
use gazetteer_governance::glossary::{CATEGORY_TYPE, GLOSSARY_TYPE, TERM_TYPE};
use gazetteer_model::TypeId;
use gazetteer_model::types::well_known::{CATEGORY, GLOSSARY, TERM};

use self::objects::{Glossary, GlossaryCategory, GlossaryConnection, Term, page_of};
pub(crate) use self::writes::GlossaryMutation;
use crate::arguments::EntityReference;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::paging::Window;
use crate::scope::Entity;

impl Entity {
    fn only_if(self, type_id: TypeId) -> Option<Self> {
        self.of_type().is_a(type_id).then_some(self)
    }
}

pub(crate) struct GlossaryViews<'a>(pub &'a Entity);

#[Object]
impl GlossaryViews<'_> {
    /// The entity as a glossary, if it is one.
    async fn as_glossary(&self) -> Option<Glossary> {
        self.0.clone().only_if(GLOSSARY).map(Glossary)
    }

    /// The entity as a category of a glossary, if it is one.
    async fn as_category(&self) -> Option<GlossaryCategory> {
        self.0.clone().only_if(CATEGORY).map(GlossaryCategory)
    }

    /// The entity as a term, if it is one.
    async fn as_term(&self) -> Option<Term> {
        self.0.clone().only_if(TERM).map(Term)
    }
}

async fn find(
    ctx: &Context<'_>,
    (type_id, type_name): (TypeId, &str),
    id: Option<ID>,
    qualified_name: Option<String>,
) -> Result<Option<Entity>> {
    let scope = ctx.request().scope().await?;
    let reference = EntityReference { id, qualified_name, type_name: Some(type_name.into()), ..Default::default() };
    Ok(scope.find(&reference.try_into()?).await?.and_then(|entity| entity.only_if(type_id)))
}

#[derive(Default)]
pub(crate) struct GlossaryQuery;

#[Object]
impl GlossaryQuery {
    /// All glossaries, oldest first.
    async fn glossaries(
        &self,
        ctx: &Context<'_>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<GlossaryConnection> {
        let scope = ctx.request().scope().await?;
        let all = scope.snapshot().live_instances(GLOSSARY);
        Ok(GlossaryConnection::new(
            all.len() as usize,
            page_of(ctx, scope, &all, Window::new(first, after)?).await?.map(Glossary),
        ))
    }

    /// One glossary, by its id or its qualified name, which is as a rule its name.
    async fn glossary(
        &self,
        ctx: &Context<'_>,
        id: Option<ID>,
        qualified_name: Option<String>,
    ) -> Result<Option<Glossary>> {
        Ok(find(ctx, (GLOSSARY, GLOSSARY_TYPE), id, qualified_name).await?.map(Glossary))
    }

    /// One category, by its id or as `category.parent@glossary`.
    async fn category(
        &self,
        ctx: &Context<'_>,
        id: Option<ID>,
        qualified_name: Option<String>,
    ) -> Result<Option<GlossaryCategory>> {
        Ok(find(ctx, (CATEGORY, CATEGORY_TYPE), id, qualified_name).await?.map(GlossaryCategory))
    }

    /// One term, by its id or as `term@glossary`.
    async fn term(&self, ctx: &Context<'_>, id: Option<ID>, qualified_name: Option<String>) -> Result<Option<Term>> {
        Ok(find(ctx, (TERM, TERM_TYPE), id, qualified_name).await?.map(Term))
    }
}
