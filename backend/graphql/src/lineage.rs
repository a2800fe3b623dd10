//! Where data comes from and where it goes.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_catalog::off_thread;
use gazetteer_graph::Snapshot;
use gazetteer_graph::lineage::{self, Request};
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::{INPUTS, OUTPUTS};
use gazetteer_model::{self as model, EntityKey, EntityRef, Fault, say};

use crate::arguments::guid;
use crate::context::RequestContext;
use crate::entity::BlockedClassification;
use crate::errors::Result;
use crate::limits;
use crate::scope::{Entity, Scope};

/// A side of an entity in lineage.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    /// Toward where its data comes from.
    Upstream,
    /// Toward where its data goes.
    Downstream,
    /// Each way by itself, so that siblings are not reached.
    Both,
}

/// What a lineage starts from.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineageLevel {
    /// The entity itself, whether a table, a column or a job.
    Entity,
    /// All of the entity's columns.
    Column,
}

impl Direction {
    pub fn sides(self) -> Vec<lineage::Direction> {
        match self {
            Self::Upstream => vec![lineage::Direction::Upstream],
            Self::Downstream => vec![lineage::Direction::Downstream],
            Self::Both => vec![lineage::Direction::Upstream, lineage::Direction::Downstream],
        }
    }
}

impl LineageLevel {
    pub fn starts(self, snapshot: &Snapshot, entity: EntityKey) -> Vec<EntityKey> {
        let itself = (self == Self::Entity || snapshot.role_of(entity) == Some(Role::Column)).then_some(entity);
        itself.into_iter().chain(if self == Self::Column { snapshot.all_columns(entity) } else { Vec::new() }).collect()
    }
}

/// Why a walk stopped.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "lineage::CutReason")]
enum CutReason {
    /// It had crossed `depth` processes.
    Depth,
    /// It had `limit` nodes, or 20 edges for each.
    Limit,
}

#[derive(Default)]
pub(crate) struct LineageQuery;

#[Object]
impl LineageQuery {
    /// The graph around an entity, nearest nodes first. Each node and edge comes once, in cycles too.
    async fn lineage(
        &self,
        ctx: &Context<'_>,
        id: ID,
        #[graphql(desc = "`BOTH` unless given.")] direction: Option<Direction>,
        #[graphql(desc = "The processes to cross: 3 unless given, and at most 1000.")] depth: Option<i32>,
        #[graphql(default_with = "LineageLevel::Entity")] level: LineageLevel,
        #[graphql(default = true, desc = "If false, edges join data sets directly.")] include_processes: bool,
        #[graphql(default)] include_deleted: bool,
        #[graphql(default = 1000, desc = "The most nodes to return, at most 10000.")] limit: i32,
        #[graphql(desc = "Gives it as it was then.")] as_of: Option<DateTime<Utc>>,
    ) -> Result<Lineage> {
        let scope = Scope::as_of(ctx, as_of).await?;
        ctx.spend(limits::SCAN_COST)?;
        let start = scope.require(&EntityRef::Id(guid(&id)?)).await?.row.key;
        let (starts, snapshot) = (level.starts(scope.snapshot(), start), scope.view().unveiled().clone());
        let node_limit = limits::bounded("limit", limit, 1, limits::LINEAGE_NODES)?;
        if starts.len() > node_limit {
            let message = say!("it has {} columns, and limit is {node_limit}; raise limit", starts.len());
            return Err(Fault::new(model::ErrorCode::LimitExceeded, message).into());
        }
        let directions = direction.unwrap_or(Direction::Both).sides();
        let depth = limits::bounded("depth", depth.unwrap_or(3), 0, limits::LINEAGE_DEPTH)?;
        let request = Request { starts, directions, depth, include_processes, include_deleted, node_limit };
        let found = off_thread(move || Ok(lineage::walk(&snapshot, &request))).await?;
        let keys: Vec<EntityKey> = found.nodes.iter().copied().collect();
        ctx.spend(keys.len())?;
        let (mut rows, view) = (scope.rows(&keys).await?, scope.view());
        rows.extend(keys.into_iter().filter(|key| view.hides(*key)).map(|key| (key, Arc::new(view.stand_in(key)))));
        Ok(Lineage { rows, scope, found })
    }
}

struct Lineage {
    scope: Arc<Scope>,
    found: lineage::Lineage,
    rows: HashMap<EntityKey, Arc<model::Entity>>,
}

impl Lineage {
    fn id(&self, key: EntityKey) -> Option<ID> {
        Some(self.rows.get(&key)?.guid.into())
    }
}

/// A part of the graph of data sets and processes.
#[Object]
impl Lineage {
    /// Its entities, starting with those that were asked for. One that is hidden from you `isRestricted`.
    async fn nodes(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        ctx.listed(self.found.nodes.iter().filter_map(|key| Some(self.scope.wrap(self.rows.get(key)?.clone()))))
    }

    /// The way data flows between them.
    async fn edges(&self, ctx: &Context<'_>) -> Result<Vec<LineageEdge<'_>>> {
        ctx.listed(self.found.edges.iter().filter_map(|((from, to), via)| {
            Some(LineageEdge { scope: &self.scope, from: self.id(*from)?, to: self.id(*to)?, ends: (*from, *to), via })
        }))
    }

    /// Whether there is more beyond it. `cuts` says where.
    async fn truncated(&self) -> bool {
        !self.found.cuts.is_empty()
    }

    /// The nodes that have neighbours which are not shown.
    async fn cuts(&self, ctx: &Context<'_>) -> Result<Vec<LineageCut>> {
        ctx.listed(self.found.cuts.iter().filter_map(|cut| {
            let direction = match cut.direction {
                lineage::Direction::Upstream => Direction::Upstream,
                lineage::Direction::Downstream => Direction::Downstream,
            };
            Some(LineageCut { id: self.id(cut.node)?, direction, hidden: cut.hidden, reason: cut.reason.into() })
        }))
    }
}

struct LineageEdge<'a> {
    scope: &'a Arc<Scope>,
    from: ID,
    to: ID,
    ends: (EntityKey, EntityKey),
    via: &'a [EntityKey],
}

/// Data flows along it.
#[Object]
impl LineageEdge<'_> {
    /// The id of the node that it leaves.
    async fn from(&self) -> &ID {
        &self.from
    }

    /// The id of the node that it reaches.
    async fn to(&self) -> &ID {
        &self.to
    }

    /// The tags that its link does not let through, or with `via` those of the links to and from each process.
    async fn blocked(&self, ctx: &Context<'_>) -> Result<Vec<BlockedClassification>> {
        let ((from, to), graph) = (self.ends, &self.scope.snapshot().graph);
        let steps = self.via.iter().flat_map(|process| [(from, *process), (*process, to)]).chain([(from, to)]);
        let edges = steps.flat_map(|(from, to)| [INPUTS.back(), OUTPUTS].map(|way| graph.edge_between(from, way, to)));
        let blocks = BTreeSet::from_iter(
            edges.flatten().filter(|edge| edge.live).flat_map(|edge| graph.tags().blocks_on(edge.link)),
        );
        BlockedClassification::all(ctx, self.scope, &Vec::from_iter(blocks.into_iter().copied())).await
    }

    /// When processes are left out, those that make this edge.
    async fn via(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        self.scope.entities(ctx, self.via).await
    }
}

/// A place where a lineage goes on.
#[derive(SimpleObject)]
struct LineageCut {
    /// The id of the node.
    id: ID,
    /// The side on which it goes on.
    direction: Direction,
    /// How many of its neighbours on that side are left out, for `reason`.
    hidden: usize,
    /// Why they are not.
    reason: CutReason,
}
