//! The data map.

use std::sync::Arc;

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use gazetteer_catalog::off_thread;
use gazetteer_governance::map::{self, Area, DataMap, Step};
use gazetteer_model::{EntityKey, EntityRef, Fault, say};
use gazetteer_search::Filter;
use roaring::RoaringBitmap;

use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::paging::{Window, connection};
use crate::scope::{Entity, Scope};
use crate::search::SearchFilter;

/// The id of the area for what has no domain, layer or container.
const NONE: &str = "none";

/// What the data map's outermost areas are.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "map::Grouping")]
enum MapGrouping {
    /// Domains, and in them subdomains. What has none is divided by its containers.
    Domain,
    /// Layers, and in them containers.
    Layer,
    /// Systems, and in them databases and schemas.
    System,
}

struct Drawn {
    scope: Arc<Scope>,
    map: DataMap,
    /// For each measure, the assets and columns that meet it.
    measures: Vec<RoaringBitmap>,
}

#[derive(Clone)]
pub(crate) struct MapArea {
    drawn: Arc<Drawn>,
    area: Arc<Area>,
}

connection! {
    /// A page of areas. `first` is 50 unless given, and at most 1000.
    MapAreaConnection, MapAreaEdge, MapArea
}

/// Data moves from one area to another.
#[derive(SimpleObject)]
struct MapFlow {
    /// The id of the area that it leaves.
    from: ID,
    /// The id of the area that it reaches.
    to: ID,
    /// The pairs of assets that one job joins so.
    count: u64,
}

#[derive(Default)]
pub(crate) struct MapQuery;

#[Object]
impl MapQuery {
    /// The live tables, topics, files, dashboards, models and other data sets, in nested areas.
    async fn data_map(
        &self,
        ctx: &Context<'_>,
        by: MapGrouping,
        #[graphql(default, desc = "The ids of the areas to zoom into, outermost first.")] path: Vec<ID>,
        #[graphql(desc = "Leaves out the assets that do not meet it.")] filter: Option<SearchFilter>,
        #[graphql(default, desc = "At most 10 things to count in each area, such as `{ described: true }`.")] measures: Vec<SearchFilter>,
    ) -> Result<MapArea> {
        for (what, count, most) in [
            (say!("the number of measures"), measures.len(), limits::MEASURES),
            (say!("the length of path"), path.len(), limits::NESTING),
        ] {
            if count > most {
                return Err(Fault::over_limit(what, count, most).into());
            }
        }
        ctx.spend(limits::SCAN_COST * (1 + measures.len()))?;
        let filter = Filter::try_from(filter.unwrap_or_default())?;
        let measures: Vec<Filter> = measures.into_iter().map(Filter::try_from).collect::<Result<_, _>>()?;
        let index = ctx.request().search_view().await?;
        let scope = Scope::new(index.view.clone());
        let mut trail = Vec::new();
        for id in path {
            trail.push(if id == NONE { None } else { Some(scope.require(&EntityRef::Id(guid(&id)?)).await?.row.key) });
        }
        let drawn = index.find(move |finder| {
            let assets = finder.find(&finder.condition_of(&filter)?, &map::assets(finder.snapshot))?;
            let measure = |filter: &Filter| finder.find(&finder.condition_of(filter)?, finder.snapshot.graph.live());
            let measures = measures.iter().map(measure).collect::<Result<_, _>>()?;
            Ok(Drawn { scope, map: DataMap::new(finder.snapshot, finder.placement, by.into(), &assets), measures })
        });
        let drawn = Arc::new(drawn.await?);
        Ok(MapArea { area: Arc::new(drawn.map.group(&trail)), drawn })
    }
}

impl MapArea {
    fn inner(&self, ctx: &Context<'_>) -> Result<Vec<Area>> {
        let Area::Group { trail, assets } = &*self.area else { return Ok(Vec::new()) };
        ctx.spend(assets.len() as usize / limits::EDGES_PER_COST)?;
        Ok(self.drawn.map.areas_in(trail))
    }

    async fn ids(&self, steps: &[Step]) -> Result<Vec<ID>> {
        let rows = self.drawn.scope.rows(&Vec::from_iter(steps.iter().flatten().copied())).await?;
        Ok(steps
            .iter()
            .map(|step| step.and_then(|key| rows.get(&key)).map_or(NONE.into(), |row| row.guid.into()))
            .collect())
    }

    fn columns(&self) -> Vec<EntityKey> {
        match &*self.area {
            Area::Asset(asset) => self.drawn.scope.snapshot().all_columns(*asset),
            Area::Group { .. } => Vec::new(),
        }
    }
}

/// A group of assets, or one asset.
#[Object]
impl MapArea {
    /// Its entity's id, or `none`. The same entity may be an area in several places.
    async fn id(&self) -> Result<ID> {
        Ok(self.ids(&[self.area.step()]).await?.remove(0))
    }

    /// The domain, layer, container or asset. Null for the whole map, and for the area of what has none.
    async fn entity(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        ctx.spend_on_items(1)?;
        Ok(self.drawn.scope.entity(self.area.step()).await?)
    }

    /// The areas that lead to a group, outermost first and ending with itself.
    async fn trail(&self, ctx: &Context<'_>) -> Result<Vec<MapArea>> {
        let Area::Group { trail, .. } = &*self.area else { return Ok(Vec::new()) };
        let area =
            |length: usize| Self { drawn: self.drawn.clone(), area: Arc::new(self.drawn.map.group(&trail[..length])) };
        ctx.listed((1..=trail.len()).map(area))
    }

    /// Whether it is one asset, with no areas in it.
    async fn is_asset(&self) -> bool {
        matches!(*self.area, Area::Asset(_))
    }

    /// The assets in it, at any depth.
    async fn asset_count(&self) -> u64 {
        self.area.size()
    }

    /// For each of the `measures`, how many of those meet it.
    async fn measured(&self) -> Vec<u64> {
        let assets = self.area.assets();
        self.drawn.measures.iter().map(|met| met.intersection_len(&assets)).collect()
    }

    /// An asset's columns, nested ones too. Zero for a group.
    async fn column_count(&self) -> usize {
        self.columns().len()
    }

    /// For each of the `measures`, how many of those columns meet it.
    async fn measured_columns(&self) -> Vec<usize> {
        let columns = self.columns();
        self.drawn.measures.iter().map(|met| columns.iter().filter(|column| met.contains(column.0)).count()).collect()
    }

    /// What lies directly in it: groups, largest first, and then assets, oldest first.
    async fn areas(&self, ctx: &Context<'_>, first: Option<i32>, after: Option<String>) -> Result<MapAreaConnection> {
        let areas = self.inner(ctx)?;
        let total = areas.len();
        let placed = areas
            .into_iter()
            .map(|area| ((matches!(area, Area::Asset(_)), std::cmp::Reverse(area.size()), area.step()), area));
        let page = Window::new(first, after)?.page(placed);
        Ok(MapAreaConnection::new(total, page.map(|area| Self { drawn: self.drawn.clone(), area: Arc::new(area) })))
    }

    /// How data moves between the `first` of its areas.
    async fn flows(&self, ctx: &Context<'_>, #[graphql(default = 50)] first: i32) -> Result<Vec<MapFlow>> {
        ctx.spend(limits::SCAN_COST)?;
        let mut areas = self.inner(ctx)?;
        areas.truncate(limits::bounded("first", first, 0, limits::PAGE)?);
        let ids = self.ids(&Vec::from_iter(areas.iter().map(Area::step))).await?;
        let snapshot = self.drawn.scope.snapshot().clone();
        let flows = off_thread(move || Ok(map::flows(&snapshot, &areas))).await?;
        ctx.listed(flows.into_iter().map(|((from, to), count)| MapFlow {
            from: ids[from].clone(),
            to: ids[to].clone(),
            count,
        }))
    }

    /// The path of the group in which an asset lies. Null if it is not on the map.
    async fn path_to(&self, asset: ID) -> Result<Option<Vec<ID>>> {
        let asset = self.drawn.scope.require(&EntityRef::Id(guid(&asset)?)).await?.row.key;
        let Some(trail) = self.drawn.map.trail_of(asset) else { return Ok(None) };
        self.ids(trail).await.map(Some)
    }
}
