//! One search in several catalogs.

use async_graphql::{Context, Object, SimpleObject};
use gazetteer_model::{Fault, say};

use super::{SearchConnection, SearchFilter, search_of};
use crate::access::Catalog;
use crate::context::RequestContext;
use crate::errors::{Failure, Result};
use crate::limits;
use crate::paging::Window;

/// What a search found in one catalog.
#[derive(SimpleObject)]
struct CatalogHits {
    /// The catalog.
    catalog: Catalog,
    /// The first page. For more, search that catalog. Null if the search failed there.
    hits: Option<SearchConnection>,
    /// Why it failed, as when that catalog has no such tag.
    failure: Option<String>,
}

#[derive(Default)]
pub(crate) struct AcrossQuery;

#[Object]
impl AcrossQuery {
    /// Runs one search in each of several catalogs of your account, as you may see it.
    async fn search_catalogs(
        &self,
        ctx: &Context<'_>,
        text: Option<String>,
        filter: Option<SearchFilter>,
        #[graphql(desc = "At most 20 names. Without it, all that you may enter, if they are no more.")]
        catalogs: Option<Vec<String>>,
        #[graphql(default = 10, desc = "Of each catalog.")] first: i32,
    ) -> Result<Vec<CatalogHits>> {
        let (request, who) = (ctx.request(), ctx.request().who()?);
        let (search, window) = (search_of(text, filter, None)?, Window::new(Some(first), None)?);
        let names = match catalogs {
            Some(names) => names,
            None => request.accounts().catalogs(who).await?.into_iter().map(|row| row.name).collect(),
        };
        if names.len() > limits::CATALOGS_SEARCHED {
            return Err(Fault::over_limit(
                say!("the number of catalogs to search"),
                names.len(),
                limits::CATALOGS_SEARCHED,
            )
            .into());
        }
        let in_one = async |name: &String| {
            let (row, _) = request.accounts().find_catalog(who, Some(name)).await?;
            let find = async {
                let (_, caller) = request.accounts().enter(who, Some(name)).await?;
                let index = request.services.catalog.tenant(row.id).await?.search_view(&caller).await?;
                SearchConnection::of(ctx, index, search.clone(), &window).await
            };
            let (hits, failure) =
                find.await.map_or_else(|Failure(fault)| (None, Some(fault.message)), |hits| (Some(hits), None));
            Ok::<_, Failure>(CatalogHits { catalog: Catalog(row), hits, failure })
        };
        let mut all = Vec::new();
        for name in &names {
            all.push(in_one(name).await?);
        }
        Ok(all)
    }
}
