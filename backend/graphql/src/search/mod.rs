//! Search by words and filters, and by the query language.

mod across;
mod facets;
mod filter;
mod hit;
mod language;
mod saved;

use std::sync::Arc;

use async_graphql::connection::PageInfo;
use async_graphql::{Context, Object, SimpleObject};
use gazetteer_catalog::SearchView;
use gazetteer_ingest::csv_lists::{self, Extra};
use gazetteer_model::EntityKey;
use gazetteer_search::{Found, Hit, Search, Wanted};
use indexmap::IndexMap;

pub(crate) use self::across::AcrossQuery;
use self::facets::{Facet, FacetField};
pub(crate) use self::filter::{SearchFilter, SearchSort, search_of};
use self::hit::SearchEdge;
pub(crate) use self::language::LanguageQuery;
pub(crate) use self::saved::{SavedSearchMutation, SavedSearchQuery};
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::paging::Window;
use crate::scope::{Entity, Scope};
use crate::sheets::{File, SheetLanguage};
use crate::types::EntityRole;

#[derive(Default)]
pub(crate) struct SearchQuery;

/// What a search found, and where.
#[derive(Clone)]
struct Outcome {
    index: SearchView,
    scope: Arc<Scope>,
    found: Arc<Found>,
}

impl Outcome {
    async fn of(ctx: &Context<'_>, index: SearchView, search: Search, wanted: Wanted) -> Result<Self> {
        ctx.spend(limits::SCAN_COST)?;
        let found = index.find(move |finder| finder.search(&search, wanted)).await?;
        Ok(Self { scope: Scope::new(index.view.clone()), index, found: Arc::new(found) })
    }

    fn keys(&self) -> Vec<EntityKey> {
        self.found.page.iter().map(|hit| hit.entity).collect()
    }

    async fn edges(&self, ctx: &Context<'_>) -> Result<Vec<SearchEdge>> {
        let rows = self.scope.rows(&self.keys()).await?;
        let edge = |hit: &Hit| {
            let node = self.scope.wrap(rows.get(&hit.entity)?.clone());
            Some(SearchEdge { found: self.found.clone(), hit: hit.clone(), node })
        };
        ctx.listed(self.found.page.iter().filter_map(edge))
    }
}

/// The best hits of one kind.
#[derive(SimpleObject)]
struct SuggestionGroup {
    /// Null for types that declare none.
    role: Option<EntityRole>,
    /// Best first.
    hits: Vec<SearchEdge>,
}

#[Object]
impl SearchQuery {
    /// Entities that have every word of the text, best first. With no text, all that meet the filter. It sees every
    /// write that has been answered.
    async fn search(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Words, and clauses such as `tag:PII type:table owner:finance -type:view \"exact words\"`.")]
        text: Option<String>,
        filter: Option<SearchFilter>,
        sort: Option<SearchSort>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<SearchConnection> {
        let (search, window) = (search_of(text, filter, sort)?, Window::<Hit>::new(first, after)?);
        SearchConnection::of(ctx, ctx.request().search_view().await?, search, &window).await
    }

    /// The best few hits of each role, for a text that is still being typed. The group with the best hit comes first.
    async fn suggestions(
        &self,
        ctx: &Context<'_>,
        text: String,
        filter: Option<SearchFilter>,
        #[graphql(default = 3, desc = "Of each role, at most 20.")] first: i32,
    ) -> Result<Vec<SuggestionGroup>> {
        let wanted = Wanted::OfEachRole(limits::bounded("first", first, 1, limits::SUGGESTIONS)?);
        let mut groups = IndexMap::<_, Vec<SearchEdge>>::new();
        for edge in Outcome::of(ctx, ctx.request().search_view().await?, search_of(Some(text), filter, None)?, wanted)
            .await?
            .edges(ctx)
            .await?
        {
            groups.entry(edge.node.of_type().presentation.role).or_default().push(edge);
        }
        Ok(groups.into_iter().map(|(role, hits)| SuggestionGroup { role: role.map(Into::into), hits }).collect())
    }
}

struct SearchConnection {
    search: Search,
    outcome: Outcome,
    info: PageInfo,
}

impl SearchConnection {
    async fn of(ctx: &Context<'_>, index: SearchView, search: Search, window: &Window<Hit>) -> Result<Self> {
        let outcome =
            Outcome::of(ctx, index, search.clone(), Wanted::Page { after: window.after.clone(), count: window.size })
                .await?;
        let places = outcome.found.page.iter().map(|hit| (hit.clone(), ())).collect();
        Ok(Self { info: window.page_of(places, outcome.found.has_more).info(), search, outcome })
    }
}

/// A page of hits. `first` is 50 unless given, and at most 1000.
#[Object]
impl SearchConnection {
    /// The hits on all pages, exactly.
    async fn total_count(&self) -> u64 {
        self.outcome.found.all.len()
    }

    /// True when nothing had the words as they were typed, so that these hits have a typo's near word or a part.
    async fn approximate(&self) -> bool {
        self.outcome.found.is_approximate()
    }

    /// This page's entities.
    async fn nodes(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        self.outcome.scope.entities(ctx, &self.outcome.keys()).await
    }

    /// This page's entities, with their cursors and why they are hits.
    async fn edges(&self, ctx: &Context<'_>) -> Result<Vec<SearchEdge>> {
        self.outcome.edges(ctx).await
    }

    /// Where this page lies.
    async fn page_info(&self) -> &PageInfo {
        &self.info
    }

    /// Counts of all the hits.
    async fn facets(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "All of them, unless given.")] fields: Option<Vec<FacetField>>,
        #[graphql(default = 50, desc = "The values of each, at most 1000.")] first: i32,
    ) -> Result<Vec<Facet>> {
        facets::count(ctx, &self.outcome, fields, first).await
    }

    /// The hits on all pages, at most 200000, with their owners, tags and terms.
    async fn csv(
        &self,
        ctx: &Context<'_>,
        #[graphql(default_with = "SheetLanguage::English")] language: SheetLanguage,
    ) -> Result<File> {
        ctx.spend(limits::SHEET_COST)?;
        let count = csv_lists::check_count(self.outcome.found.all.len() as usize)?;
        let search = self.search.clone();
        let index = self.outcome.index.for_export(&format!("search \"{}\", {count} rows", search.text)).await?;
        let bytes = index.find(move |finder| {
            let found = finder.search(&search, Wanted::Page { after: None, count })?;
            let hits = Vec::from_iter(found.page.iter().map(|hit| hit.entity));
            csv_lists::of_entities(finder, &hits, Extra::MatchedColumns(&found.columns), language.into())
        });
        Ok(File::csv("search", &bytes.await?))
    }
}
