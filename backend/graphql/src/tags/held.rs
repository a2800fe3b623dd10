//! An entity's tags, and why it has them.

use std::sync::Arc;

use async_graphql::{Context, Json, Object, SimpleObject};
use gazetteer_catalog::off_thread;
use gazetteer_graph::tags::{FlowKey, Held, Step, why};
use gazetteer_model::{EntityKey, now};
use roaring::RoaringBitmap;
use serde_json::Value;

use super::Period;
use crate::context::RequestContext;
use crate::entity::{EntityConnection, json_of_all};
use crate::errors::Result;
use crate::limits;
use crate::paging::{Window, connection};
use crate::scope::{Entity, Link, Scope};
use crate::types::TypeDefinition;

pub(crate) struct HeldTags<'a>(pub &'a Entity);

#[Object]
impl HeldTags<'_> {
    /// Its own tags and those that have spread to it, by name. Copies that look alike come as one.
    async fn classifications(&self, ctx: &Context<'_>) -> Result<Vec<Classification<'_>>> {
        let snapshot = self.0.snapshot();
        let mut held: Vec<Held> = snapshot.graph.tags().held_by(self.0.row.key).collect();
        held.sort_by(|a, b| a.flow.cmp(&b.flow));
        held.sort_by_key(|one| (snapshot.types[one.flow.tag].name(), !one.direct));
        ctx.spend(held.len())?;
        let mut tags: Vec<Classification> = Vec::new();
        for Held { flow, direct } in held {
            let same_type = tags.iter_mut().rev().take_while(|tag| tag.flows[0].tag == flow.tag);
            match same_type.into_iter().find(|tag| tag.flows[0].looks_like(&flow)) {
                Some(tag) => tag.flows.push(flow),
                None => tags.push(Classification { holder: self.0, direct, flows: vec![flow] }),
            }
        }
        ctx.listed(tags)
    }

    /// The tags that its columns hold, nested fields included, by name.
    async fn column_classifications(&self, ctx: &Context<'_>) -> Result<Vec<ColumnClassification<'_>>> {
        let snapshot = self.0.snapshot();
        let columns: RoaringBitmap = snapshot.all_columns(self.0.row.key).into_iter().map(|key| key.0).collect();
        ctx.spend(snapshot.graph.edges(self.0.row.key).len() / limits::EDGES_PER_COST)?;
        let holders = snapshot.graph.tags().holders().iter().filter(|(_, holders)| !holders.is_disjoint(&columns));
        let tagged = |(tag, holders)| ColumnClassification {
            scope: &self.0.scope,
            name: snapshot.types[tag].name(),
            columns: &columns & holders,
        };
        let mut tags: Vec<_> = holders.map(|(tag, holders)| tagged((*tag, holders))).collect();
        tags.sort_by_key(|tag| tag.name);
        ctx.listed(tags)
    }
}

struct ColumnClassification<'a> {
    scope: &'a Arc<Scope>,
    name: &'a str,
    columns: RoaringBitmap,
}

/// A tag that some of a table's columns hold.
#[Object]
impl ColumnClassification<'_> {
    /// The name of its type.
    async fn type_name(&self) -> &str {
        self.name
    }

    /// Those columns.
    async fn columns(&self, first: Option<i32>, after: Option<String>) -> Result<EntityConnection> {
        Ok(EntityConnection::of_set(self.scope, &self.columns, Window::new(first, after)?))
    }
}

struct Classification<'a> {
    holder: &'a Entity,
    direct: bool,
    /// The one that it has directly, if any, comes first.
    flows: Vec<Arc<FlowKey>>,
}

/// A tag, as one entity holds it.
#[Object]
impl Classification<'_> {
    /// The name of its type.
    async fn type_name(&self) -> &str {
        self.holder.snapshot().types[self.flows[0].tag].name()
    }

    /// Its type.
    #[graphql(name = "type")]
    async fn definition(&self) -> TypeDefinition {
        TypeDefinition::new(self.holder.scope.snapshot(), self.flows[0].tag)
    }

    /// Its attributes by name, written as `Attribute.json` is.
    async fn values(&self, ctx: &Context<'_>) -> Result<Json<Value>> {
        json_of_all(ctx, &self.holder.scope, self.flows[0].tag, &self.flows[0].values())
    }

    /// Whether it was put on this entity. If not, it has spread here.
    async fn direct(&self) -> bool {
        self.direct
    }

    /// Whether it follows lineage.
    async fn propagate(&self) -> bool {
        self.flows[0].options.propagate
    }

    /// Whether it goes on spreading from and through deleted entities.
    async fn outlives_delete(&self) -> bool {
        self.flows[0].options.keep
    }

    /// When it holds. Empty means always. It spreads whatever the time is.
    async fn validity(&self) -> Vec<Period> {
        self.flows[0].options.validity.iter().map(Into::into).collect()
    }

    /// Whether it holds at this moment.
    async fn valid_now(&self) -> bool {
        self.flows[0].options.is_valid_at(now())
    }

    /// Why the entity has it: each source, nearest first. For a direct tag, the entity itself is the first.
    async fn reasons(&self, ctx: &Context<'_>, first: Option<i32>, after: Option<String>) -> Result<ReasonConnection> {
        let (scope, holder, flows) = (&self.holder.scope, self.holder.row.key, self.flows.clone());
        let (snapshot, window) = (scope.snapshot().clone(), Window::new(first, after)?);
        ctx.spend(flows.len() * limits::WALK_COST)?;
        let reasons = off_thread(move || Ok(why(&snapshot, holder, &flows))).await?;
        ctx.spend(reasons.entities_walked() / limits::EDGES_PER_COST)?;
        let page = window
            .page(reasons.sources().zip(0..))
            .map(|place| Reason { scope: scope.clone(), path: reasons.path(place) });
        Ok(ReasonConnection::new(reasons.sources().len(), page))
    }
}

connection! {
    /// A page of the reasons for a tag.
    ReasonConnection, ReasonEdge, Reason
}

#[derive(Clone)]
pub(crate) struct Reason {
    scope: Arc<Scope>,
    path: Vec<Step>,
}

/// An entity on the path of a tag.
#[derive(SimpleObject)]
struct PathStep {
    /// The entity.
    entity: Entity,
    /// The link by which the tag came to it. Null for the source.
    link: Option<Link>,
}

/// One source from which a tag reaches an entity.
#[Object]
impl Reason {
    /// The entity that has the tag directly.
    async fn source(&self) -> Result<Option<Entity>> {
        Ok(self.scope.entity(Some(self.path[0].0)).await?)
    }

    /// A shortest path, from the source to the holder.
    async fn path(&self, ctx: &Context<'_>) -> Result<Vec<PathStep>> {
        ctx.spend_on_items(self.path.len())?;
        let rows = self.scope.rows(&self.path.iter().map(|(key, _)| *key).collect::<Vec<EntityKey>>()).await?;
        let mut links = self.scope.links(self.path.iter().filter_map(|(_, link)| *link)).await?;
        let mut step = |(key, link): &Step| {
            Some(PathStep {
                entity: self.scope.wrap(rows.get(key)?.clone()),
                link: link.and_then(|link| links.remove(&link)),
            })
        };
        Ok(self.path.iter().filter_map(&mut step).collect())
    }
}
