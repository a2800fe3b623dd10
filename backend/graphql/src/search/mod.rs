//! Search by words and filters.

mod hit;

use std::cmp::Reverse;
use std::sync::Arc;

use async_graphql::connection::PageInfo;
use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use futures_util::future::try_join_all;
use gazetteer_model::{self as model, EntityKey, EntityRef};
use gazetteer_search::{Facets, Filter, Hit, Hits, Wanted};
use indexmap::IndexMap;

use crate::context::RequestContext;
use crate::entity::Entity;
use crate::errors::{Result, guid};
use crate::limits;
use crate::paging::Window;
use crate::scope::Scope;
use crate::types::EntityRole;
use hit::{Asked, SearchEdge};

/// An entity must meet each list that is given, and meets a list by any of its items.
#[derive(InputObject, Default)]
pub(crate) struct SearchFilter {
    /// Entity types, with their subtypes.
    types: Option<Vec<String>>,
    /// Without `types` or `roles`, column jobs, runs and details are left out.
    roles: Option<Vec<EntityRole>>,
    /// Classifications, with their subtypes, held directly or by propagation.
    classifications: Option<Vec<String>>,
    /// The ids of glossary terms that are assigned to it.
    terms: Option<Vec<ID>>,
    /// Finds deleted entities too.
    include_deleted: Option<bool>,
}

impl SearchFilter {
    pub async fn resolve(self, scope: &Arc<Scope>) -> model::Result<Filter> {
        let terms = self.terms.unwrap_or_default();
        let find =
            |id: ID| async move { Ok::<_, model::Error>(scope.require(&EntityRef::Id(guid(&id)?)).await?.row.key) };
        Ok(Filter {
            types: self.types.unwrap_or_default(),
            roles: self.roles.into_iter().flatten().map(Into::into).collect(),
            classifications: self.classifications.unwrap_or_default(),
            terms: try_join_all(terms.into_iter().map(find)).await?,
            include_deleted: self.include_deleted.unwrap_or_default(),
        })
    }
}

#[derive(Default)]
pub(crate) struct SearchQuery;

struct Found {
    scope: Arc<Scope>,
    asked: Arc<Asked>,
    hits: Hits,
}

async fn find(ctx: &Context<'_>, text: String, filter: Option<SearchFilter>, wanted: Wanted) -> Result<Found> {
    let request = ctx.request();
    let index = request.tenant().await?.search_view(&request.caller()?).await?;
    ctx.spend(limits::SCAN_COST)?;
    let scope = Scope::new(index.view.clone());
    let hits = index.search(text.clone(), filter.unwrap_or_default().resolve(&scope).await?, wanted).await?;
    Ok(Found { scope, asked: Arc::new(Asked { text, loose: hits.loose, terms: hits.terms.clone() }), hits })
}

impl Found {
    fn keys(&self) -> Vec<EntityKey> {
        self.hits.page.iter().map(|hit| hit.entity).collect()
    }

    async fn edges(&self, ctx: &Context<'_>) -> Result<Vec<SearchEdge>> {
        let rows = self.scope.rows(&self.keys()).await?;
        let edge = |hit: &Hit| {
            Some(SearchEdge {
                asked: self.asked.clone(),
                hit: *hit,
                node: self.scope.wrap(rows.get(&hit.entity)?.clone()),
            })
        };
        ctx.listed(self.hits.page.iter().filter_map(edge))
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
        text: Option<String>,
        filter: Option<SearchFilter>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<SearchConnection> {
        let window = Window::<(Reverse<u32>, EntityKey)>::new(first, after)?;
        let wanted =
            Wanted::Page { after: window.after.map(|(score, entity)| Hit { score, entity }), count: window.size };
        let found = find(ctx, text.unwrap_or_default(), filter, wanted).await?;
        let places = found.hits.page.iter().map(|hit| ((hit.score, hit.entity), ())).collect();
        Ok(SearchConnection { info: window.page_of(places, found.hits.has_more).info(), found })
    }

    /// The best few hits of each role, for a text that is still being typed. The group with the best hit comes first.
    async fn suggestions(
        &self,
        ctx: &Context<'_>,
        text: String,
        filter: Option<SearchFilter>,
        #[graphql(default = 3, desc = "Of each role, at most 20.")] first: i32,
    ) -> Result<Vec<SuggestionGroup>> {
        let found =
            find(ctx, text, filter, Wanted::OfEachRole(limits::bounded("first", first, 1, limits::SUGGESTIONS)?))
                .await?;
        let mut groups = IndexMap::<_, Vec<SearchEdge>>::new();
        for edge in found.edges(ctx).await? {
            groups.entry(edge.node.of_type().presentation.role).or_default().push(edge);
        }
        Ok(groups.into_iter().map(|(role, hits)| SuggestionGroup { role: role.map(Into::into), hits }).collect())
    }
}

struct SearchConnection {
    found: Found,
    info: PageInfo,
}

/// What hits are counted by.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum FacetField {
    /// Their role.
    Role,
    /// Their exact type.
    Type,
    /// Their tags.
    Classification,
}

/// The hits, counted by one property.
#[derive(SimpleObject)]
struct Facet {
    /// The property.
    field: FacetField,
    /// Greatest count first.
    values: Vec<FacetValue>,
}

/// One value of a facet.
#[derive(SimpleObject)]
struct FacetValue {
    /// As the filter takes it.
    value: String,
    /// The hits on all pages that have it.
    count: u64,
}

/// A page of hits. `first` is 50 unless given, and at most 1000.
#[Object]
impl SearchConnection {
    /// The hits on all pages, exactly.
    async fn total_count(&self) -> u64 {
        self.found.hits.all.len()
    }

    /// True when nothing had the words as they were typed, so that these hits have a typo's near word or a part.
    async fn approximate(&self) -> bool {
        self.found.hits.loose && !self.found.hits.all.is_empty()
    }

    /// This page's entities.
    async fn nodes(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        self.found.scope.entities(ctx, &self.found.keys()).await
    }

    /// This page's entities, with their cursors and why they are hits.
    async fn edges(&self, ctx: &Context<'_>) -> Result<Vec<SearchEdge>> {
        self.found.edges(ctx).await
    }

    /// Where this page lies.
    async fn page_info(&self) -> &PageInfo {
        &self.info
    }

    /// Counts of all the hits.
    async fn facets(&self, ctx: &Context<'_>) -> Result<Vec<Facet>> {
        ctx.spend(limits::SCAN_COST)?;
        let Facets { roles, types, classifications } = Facets::count(self.found.scope.snapshot(), &self.found.hits.all);
        let counted =
            [(FacetField::Role, roles), (FacetField::Type, types), (FacetField::Classification, classifications)];
        let values =
            |counts: Vec<(String, u64)>| counts.into_iter().map(|(value, count)| FacetValue { value, count }).collect();
        Ok(counted.into_iter().map(|(field, counts)| Facet { field, values: values(counts) }).collect())
    }
}
