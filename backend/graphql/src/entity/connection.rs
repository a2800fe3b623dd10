//! A page of entities. Their rows are read only if they are asked for.

use std::sync::Arc;

use async_graphql::connection::PageInfo;
use async_graphql::{Context, Object};
use gazetteer_graph::Edge;
use gazetteer_model::{EntityKey, LinkKey};
use roaring::RoaringBitmap;

use crate::context::RequestContext;
use crate::errors::Result;
use crate::paging::{Page, Window, encode};
use crate::scope::{Entity, Link, Scope};

/// An edge's rank, or a key alone in the last place.
pub(crate) type Place = (u32, u8, u32, u32);

pub(crate) struct EntityConnection {
    scope: Arc<Scope>,
    total: u64,
    page: Page<Place, (EntityKey, Option<LinkKey>)>,
}

impl EntityConnection {
    /// The edges come by rank.
    pub fn of_edges(scope: &Arc<Scope>, edges: &[Edge], window: Window<Place>) -> Self {
        let placed = edges.iter().map(|edge| {
            let (way, order, link) = edge.rank();
            ((way.link_type.0, way.side as u8, order, link.0), (edge.other, Some(link)))
        });
        Self { scope: scope.clone(), total: edges.len() as u64, page: window.page(placed) }
    }

    pub fn of_set(scope: &Arc<Scope>, keys: &RoaringBitmap, window: Window<Place>) -> Self {
        let later = keys.range(window.after.map_or(0, |after| after.3)..);
        let page = window.page(later.map(|key| ((0, 0, 0, key), (EntityKey(key), None))));
        Self { scope: scope.clone(), total: keys.len(), page }
    }

    fn keys(&self) -> Vec<EntityKey> {
        self.page.items.iter().map(|(_, (key, _))| *key).collect()
    }
}

/// A page of entities. `first` is 50 unless given, and at most 1000.
#[Object]
impl EntityConnection {
    /// The entities on all pages.
    async fn total_count(&self) -> u64 {
        self.total
    }

    /// This page's entities.
    async fn nodes(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        self.scope.entities(ctx, &self.keys()).await
    }

    /// This page's entities, with their cursors and links.
    async fn edges(&self, ctx: &Context<'_>) -> Result<Vec<EntityEdge>> {
        let rows = self.scope.rows(&self.keys()).await?;
        ctx.listed(self.page.items.iter().filter_map(|(place, (key, link))| {
            Some(EntityEdge { place: *place, link: *link, node: self.scope.wrap(rows.get(key)?.clone()) })
        }))
    }

    /// Where this page lies.
    async fn page_info(&self) -> PageInfo {
        self.page.info()
    }
}

struct EntityEdge {
    place: Place,
    link: Option<LinkKey>,
    node: Entity,
}

/// An entity in a list.
#[Object]
impl EntityEdge {
    /// Pass it as `after` to get what follows.
    async fn cursor(&self) -> String {
        encode(&self.place)
    }

    /// The entity.
    async fn node(&self, ctx: &Context<'_>) -> Result<&Entity> {
        ctx.spend_on_items(1)?;
        Ok(&self.node)
    }

    /// The link that leads to it, in a list of related entities.
    async fn link(&self) -> Result<Option<Link>> {
        Ok(self.node.scope.links(self.link).await?.into_values().next())
    }
}
