//! An entity's fields that lead to other entities.

use async_graphql::{Context, Enum, Object};
use gazetteer_graph::Edge;
use gazetteer_graph::lineage::{Direction, next_data_sets};
use gazetteer_model::EntityKey;
use gazetteer_model::types::well_known::{ASSIGNED_ENTITIES, INPUTS, OUTPUTS, OWNS};
use gazetteer_model::types::{End, Role, Way};

use super::EntityConnection;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits::EDGES_PER_COST;
use crate::paging::Window;
use crate::scope::Entity;
use crate::types::EntityRole;

pub(crate) struct Relations<'a>(pub &'a Entity);

impl Entity {
    fn spend_on_edges(&self, ctx: &Context<'_>) -> Result<()> {
        Ok(ctx.spend(self.snapshot().graph.edges(self.row.key).len() / EDGES_PER_COST)?)
    }

    /// All that lie along a way, for lists that stay short.
    pub async fn along(&self, ctx: &Context<'_>, way: Way) -> Result<Vec<Entity>> {
        let keys: Vec<EntityKey> = self.snapshot().graph.neighbours(self.row.key, way).collect();
        self.scope.entities(ctx, &keys).await
    }

    pub fn page_along(
        &self,
        ctx: &Context<'_>,
        ways: &[Way],
        include_deleted: bool,
        window: Window<super::connection::Place>,
    ) -> Result<EntityConnection> {
        self.spend_on_edges(ctx)?;
        let edges = self.snapshot().shown_edges(self.row.key, ways, include_deleted);
        Ok(EntityConnection::of_edges(&self.scope, &edges, window))
    }

    fn child_edges(&self, ctx: &Context<'_>, role: Option<Role>) -> Result<Vec<Edge>> {
        self.spend_on_edges(ctx)?;
        let mut edges = self.snapshot().child_edges(self.row.key);
        edges.retain(|edge| role.is_none() || self.snapshot().role_of(edge.other) == role);
        Ok(edges)
    }

    fn count_next(&self, ctx: &Context<'_>, direction: Direction) -> Result<usize> {
        let count = next_data_sets(self.snapshot(), self.row.key, direction).len();
        ctx.spend(count / EDGES_PER_COST)?;
        Ok(count)
    }
}

#[Object]
impl Relations<'_> {
    /// What it lies in: a column's table, a table's database.
    async fn parent(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        ctx.spend_on_items(1)?;
        Ok(self.0.scope.entity(self.0.snapshot().parent(self.0.row.key)).await?)
    }

    /// All that it lies in, outermost first.
    async fn ancestors(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        let mut keys = self.0.snapshot().ancestors(self.0.row.key);
        keys.reverse();
        self.0.scope.entities(ctx, &keys).await
    }

    /// What lies directly in it, in order.
    async fn children(
        &self,
        ctx: &Context<'_>,
        role: Option<EntityRole>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<EntityConnection> {
        let edges = self.0.child_edges(ctx, role.map(Into::into))?;
        Ok(EntityConnection::of_edges(&self.0.scope, &edges, Window::new(first, after)?))
    }

    /// Its columns in order, or a nested column's fields.
    async fn columns(&self, ctx: &Context<'_>, first: Option<i32>, after: Option<String>) -> Result<EntityConnection> {
        let edges = self.0.child_edges(ctx, Some(Role::Column))?;
        Ok(EntityConnection::of_edges(&self.0.scope, &edges, Window::new(first, after)?))
    }

    /// The glossary terms that say what it means.
    async fn terms(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        self.0.along(ctx, ASSIGNED_ENTITIES.back()).await
    }

    /// Those of its links' names under which there is something.
    async fn relations(&self, ctx: &Context<'_>) -> Result<Vec<Relation<'_>>> {
        self.0.spend_on_edges(ctx)?;
        let holds_some = |end: &&End| !self.0.snapshot().shown_edges(self.0.row.key, &end.ways, false).is_empty();
        ctx.listed(self.0.of_type().ends.values().filter(holds_some).map(|end| Relation { holder: self.0, end }))
    }

    /// The entities that it is linked to under one name, in order. Its type's `links` lists the names.
    async fn related(
        &self,
        ctx: &Context<'_>,
        name: String,
        first: Option<i32>,
        after: Option<String>,
        #[graphql(default)] include_deleted: bool,
    ) -> Result<EntityConnection> {
        self.0.page_along(ctx, &self.0.of_type().end(&name)?.ways, include_deleted, Window::new(first, after)?)
    }

    /// The data sets that feed it, one job away.
    async fn upstream_count(&self, ctx: &Context<'_>) -> Result<usize> {
        self.0.count_next(ctx, Direction::Upstream)
    }

    /// The data sets that it feeds, one job away.
    async fn downstream_count(&self, ctx: &Context<'_>) -> Result<usize> {
        self.0.count_next(ctx, Direction::Downstream)
    }
}

/// What a relation means to the catalog. All but `OTHER` also have fields of their own.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
enum RelationKind {
    /// It leads to what the entity lies in.
    Parent,
    /// It leads to what lies in the entity.
    Children,
    /// It joins jobs and their data.
    Lineage,
    /// It leads to those who answer for the entity.
    Owners,
    /// It leads to the entity's glossary terms.
    Terms,
    /// It has no special meaning.
    Other,
}

struct Relation<'a> {
    holder: &'a Entity,
    end: &'a End,
}

/// An entity's links of one name.
#[Object]
impl Relation<'_> {
    /// Such as `columns` or `db`. The far end of a plain reference is called `Type.attribute`.
    async fn name(&self) -> &str {
        &self.end.name
    }

    /// What it means to the catalog.
    async fn kind(&self) -> RelationKind {
        let types = &self.holder.snapshot().types;
        let any = |test: &dyn Fn(Way) -> bool| self.end.ways.iter().copied().any(test);
        if any(&|way| self.holder.of_type().presentation.parent.contains(&way)) {
            RelationKind::Parent
        } else if any(&|way| types[types.near_end(way.back()).entity_type].presentation.parent.contains(&way.back())) {
            RelationKind::Children
        } else if any(&|way| [INPUTS.link_type, OUTPUTS.link_type].contains(&way.link_type)) {
            RelationKind::Lineage
        } else if any(&|way| way == OWNS.back()) {
            RelationKind::Owners
        } else if any(&|way| way == ASSIGNED_ENTITIES.back()) {
            RelationKind::Terms
        } else {
            RelationKind::Other
        }
    }

    /// Whether it may hold more than one entity.
    async fn many(&self) -> bool {
        self.holder.snapshot().types.is_many(self.end)
    }

    /// The linked entities, in order.
    async fn entities(
        &self,
        ctx: &Context<'_>,
        first: Option<i32>,
        after: Option<String>,
        #[graphql(default)] include_deleted: bool,
    ) -> Result<EntityConnection> {
        self.holder.page_along(ctx, &self.end.ways, include_deleted, Window::new(first, after)?)
    }
}
