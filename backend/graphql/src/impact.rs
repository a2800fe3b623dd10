//! All that lies beyond an entity in lineage, as a list.

use std::sync::Arc;

use async_graphql::connection::PageInfo;
use async_graphql::{Context, ID, Object, SimpleObject};
use gazetteer_catalog::{SearchView, off_thread};
use gazetteer_graph::lineage::rings;
use gazetteer_ingest::csv_lists::{self, Extra};
use gazetteer_model::{EntityKey, EntityRef};
use roaring::RoaringBitmap;

use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::lineage::{Direction, LineageLevel};
use crate::paging::{Page, Window, encode};
use crate::scope::{Entity, Scope};
use crate::sheets::{File, SheetLanguage};

/// A distance, and what lies at it.
type Place = (usize, EntityKey);

#[derive(Default)]
pub(crate) struct ImpactQuery;

#[Object]
impl ImpactQuery {
    /// Every data set that an entity feeds, or with `UPSTREAM` is fed by, however far away, nearest first.
    async fn impact(
        &self,
        ctx: &Context<'_>,
        id: ID,
        #[graphql(desc = "`DOWNSTREAM` unless given.")] direction: Option<Direction>,
        #[graphql(desc = "`ENTITY` unless given.")] level: Option<LineageLevel>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<ImpactConnection> {
        let (window, index) = (Window::<Place>::new(first, after)?, ctx.request().search_view().await?);
        ctx.spend(limits::SCAN_COST)?;
        let scope = Scope::new(index.view.clone());
        let start = scope.require(&EntityRef::Id(guid(&id)?)).await?.row.key;
        let (snapshot, whole) = (scope.snapshot().clone(), scope.view().unveiled().clone());
        let places = off_thread(move || {
            let starts = level.unwrap_or(LineageLevel::Entity).starts(&snapshot, start);
            let starts: RoaringBitmap = starts.into_iter().map(|key| key.0).collect();
            let mut places = Vec::new();
            for side in direction.unwrap_or(Direction::Downstream).sides() {
                for (ring, distance) in rings(&whole, starts.clone(), side).zip(1..) {
                    places
                        .extend((ring.data_sets & snapshot.graph.live()).iter().map(|key| (distance, EntityKey(key))));
                }
            }
            places.sort_unstable();
            let mut listed = RoaringBitmap::new();
            places.retain(|(_, key)| listed.insert(key.0));
            Ok(places)
        });
        let places: Arc<[Place]> = places.await?.into();
        Ok(ImpactConnection { page: window.page(places.iter().map(|place| (*place, ()))), places, index, scope })
    }
}

struct ImpactConnection {
    index: SearchView,
    scope: Arc<Scope>,
    places: Arc<[Place]>,
    page: Page<Place, ()>,
}

impl ImpactConnection {
    fn keys(&self) -> Vec<EntityKey> {
        self.page.items.iter().map(|((_, key), ())| *key).collect()
    }
}

/// A data set that is reached.
#[derive(SimpleObject)]
struct ImpactEdge {
    /// Pass it as `after` to get what follows.
    cursor: String,
    /// The processes on the shortest way to it.
    distance: usize,
    /// The data set.
    node: Entity,
}

/// A page of data sets. `first` is 50 unless given, and at most 1000.
#[Object]
impl ImpactConnection {
    /// The data sets on all pages.
    async fn total_count(&self) -> usize {
        self.places.len()
    }

    /// This page's data sets.
    async fn nodes(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        self.scope.entities(ctx, &self.keys()).await
    }

    /// This page's data sets, with their distances.
    async fn edges(&self, ctx: &Context<'_>) -> Result<Vec<ImpactEdge>> {
        let rows = self.scope.rows(&self.keys()).await?;
        ctx.spend(rows.len() * limits::OBJECT_COST)?;
        let edge = |(place, ()): &(Place, ())| {
            Some(ImpactEdge {
                cursor: encode(place),
                distance: place.0,
                node: self.scope.wrap(rows.get(&place.1)?.clone()),
            })
        };
        Ok(self.page.items.iter().filter_map(edge).collect())
    }

    /// Where this page lies.
    async fn page_info(&self) -> PageInfo {
        self.page.info()
    }

    /// All pages, at most 200000 rows, with distances and owners.
    async fn csv(
        &self,
        ctx: &Context<'_>,
        #[graphql(default_with = "SheetLanguage::English")] language: SheetLanguage,
    ) -> Result<File> {
        ctx.spend(limits::SHEET_COST)?;
        csv_lists::check_count(self.places.len())?;
        let index = self.index.for_export(&format!("impact, {} rows", self.places.len())).await?;
        let (distances, entities): (Vec<_>, Vec<_>) =
            self.places.iter().copied().filter(|(_, key)| !index.view.hides(*key)).unzip();
        let bytes = index.find(move |finder| {
            csv_lists::of_entities(finder, &entities, Extra::Distances(&distances), language.into())
        });
        Ok(File::csv("impact", &bytes.await?))
    }
}
