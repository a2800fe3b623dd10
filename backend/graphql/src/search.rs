//! Search by words and filters.

use std::cmp::Reverse;
use std::sync::Arc;

use async_graphql::connection::PageInfo;
use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use futures_util::future::try_join_all;
use gazetteer_model::{self as model, EntityKey, EntityRef};
use gazetteer_search::{Facets, Filter, Hit};
use roaring::RoaringBitmap;

use crate::context::RequestContext;
use crate::entity::Entity;
use crate::errors::{Result, guid};
use crate::limits;
use crate::paging::{Page, Window, encode};
use crate::scope::Scope;
use crate::types::EntityRole;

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

#[Object]
impl SearchQuery {
    /// Entities whose name, description or qualified name has every word of the text, best first. With no text, all
    /// that meet the filter. It sees every write that has been answered.
    async fn search(
        &self,
        ctx: &Context<'_>,
        text: Option<String>,
        filter: Option<SearchFilter>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<SearchConnection> {
        let request = ctx.request();
        let index = request.tenant().await?.search_view(&request.caller()?).await?;
        ctx.spend(limits::SCAN_COST)?;
        let scope = Scope::new(index.view.clone());
        let window = Window::<Place>::new(first, after)?;
        let filter = filter.unwrap_or_default().resolve(&scope).await?;
        let after = window.after.map(|(score, entity)| Hit { score, entity });
        let hits = index.search(text.unwrap_or_default(), filter, after, window.size).await?;
        let page = window.page_of(hits.page.iter().map(|hit| ((hit.score, hit.entity), ())).collect(), hits.has_more);
        Ok(SearchConnection { scope, all: hits.all, page })
    }
}

type Place = (Reverse<u32>, EntityKey);

struct SearchConnection {
    scope: Arc<Scope>,
    all: RoaringBitmap,
    page: Page<Place, ()>,
}

/// A hit.
#[derive(SimpleObject)]
struct SearchEdge {
    /// Pass it as `after` to get what follows.
    cursor: String,
    /// The entity.
    node: Entity,
    /// Higher is better. It means something only beside the other hits of the same search.
    score: f64,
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

impl SearchConnection {
    fn keys(&self) -> Vec<EntityKey> {
        self.page.items.iter().map(|((_, key), ())| *key).collect()
    }
}

/// A page of hits. `first` is 50 unless given, and at most 1000.
#[Object]
impl SearchConnection {
    /// The hits on all pages, exactly.
    async fn total_count(&self) -> u64 {
        self.all.len()
    }

    /// This page's entities.
    async fn nodes(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        self.scope.entities(ctx, &self.keys()).await
    }

    /// This page's entities, with their cursors and scores.
    async fn edges(&self, ctx: &Context<'_>) -> Result<Vec<SearchEdge>> {
        let rows = self.scope.rows(&self.keys()).await?;
        ctx.listed(self.page.items.iter().filter_map(|(place @ (score, key), ())| {
            let node = self.scope.wrap(rows.get(key)?.clone());
            Some(SearchEdge { cursor: encode(place), node, score: score.0.into() })
        }))
    }

    /// Where this page lies.
    async fn page_info(&self) -> PageInfo {
        self.page.info()
    }

    /// Counts of all the hits.
    async fn facets(&self, ctx: &Context<'_>) -> Result<Vec<Facet>> {
        ctx.spend(limits::SCAN_COST)?;
        let Facets { roles, types, classifications } = Facets::count(self.scope.snapshot(), &self.all);
        let counted =
            [(FacetField::Role, roles), (FacetField::Type, types), (FacetField::Classification, classifications)];
        let values =
            |counts: Vec<(String, u64)>| counts.into_iter().map(|(value, count)| FacetValue { value, count }).collect();
        Ok(counted.into_iter().map(|(field, counts)| Facet { field, values: values(counts) }).collect())
    }
}
