//! A tenant at one position of its log, and the questions that need both its types and its graph.

use std::sync::Arc;

use gazetteer_model::types::{Category, Role, Type, TypeSystem, Way};
use gazetteer_model::{EntityKey, LinkTypeId, Millis, Policies, Position, TypeId};
use indexmap::IndexSet;
use roaring::RoaringBitmap;

use crate::{Edge, Graph};

/// With fewer, it is quicker to look at each than to go through the types.
const MANY_EDGES: usize = 100;

#[derive(Debug, Clone)]
pub struct Snapshot {
    pub position: Position,
    /// That of the log's record there. Two copies of a database that went their own ways differ in it.
    pub time: Millis,
    pub types: Arc<TypeSystem>,
    pub graph: Graph,
    pub policies: Arc<Policies>,
}

impl Snapshot {
    pub fn empty() -> Self {
        Self {
            position: Position(0),
            time: 0,
            types: TypeSystem::built_in(),
            graph: Graph::default(),
            policies: Arc::default(),
        }
    }

    /// As if these entities, and their links, had never been. It is only for reading.
    #[must_use]
    pub fn without(&self, hidden: &RoaringBitmap) -> Self {
        Self { graph: self.graph.without(hidden), ..self.clone() }
    }

    pub fn type_of(&self, entity: EntityKey) -> Option<&Type> {
        self.graph.type_of(entity).map(|id| &self.types[id])
    }

    pub fn role_of(&self, entity: EntityKey) -> Option<Role> {
        self.type_of(entity)?.presentation.role
    }

    pub fn is_a(&self, entity: EntityKey, type_id: TypeId) -> bool {
        self.type_of(entity).is_some_and(|found| found.is_a(type_id))
    }

    /// Of the tags that it holds, directly or by propagation, in order.
    pub fn tag_names(&self, entity: EntityKey) -> Vec<&str> {
        let mut names =
            Vec::from_iter(self.graph.tags().holders().keys_holding(entity).map(|tag| self.types[*tag].name()));
        names.sort_unstable();
        names
    }

    /// Whether anything stored is of exactly this type.
    pub fn uses(&self, used: &Type) -> bool {
        match used.category() {
            Category::Entity => !self.graph.by_type().get(&used.id).is_empty(),
            Category::Classification => !self.graph.tags().direct().get(&used.id).is_empty(),
            Category::Relationship => self.graph.has_links_of(LinkTypeId::of_relationship(used.id)),
            Category::BusinessMetadata => !self.graph.with_aspect().get(&used.definition.name).is_empty(),
            Category::Enum | Category::Struct => false,
        }
    }

    /// Live and deleted entities of the type and its subtypes.
    pub fn instances(&self, of_type: &Type) -> RoaringBitmap {
        of_type.family.iter().fold(RoaringBitmap::new(), |all, id| all | self.graph.by_type().get(id))
    }

    pub fn live_instances(&self, type_id: TypeId) -> RoaringBitmap {
        self.instances(&self.types[type_id]) & self.graph.live()
    }

    /// `roots`, and all live entities that `way` leads to from them, again and again, nearest first.
    pub fn all_along(&self, roots: impl IntoIterator<Item = EntityKey>, way: Way) -> Vec<EntityKey> {
        closure(roots, |entity| self.graph.neighbours(entity, way).collect())
    }

    /// Live and deleted entities whose type has a role that `wanted` accepts.
    pub fn with_role(&self, wanted: impl Fn(Role) -> bool) -> RoaringBitmap {
        let matching =
            self.graph.by_type().iter().filter(|(id, _)| self.types[**id].presentation.role.is_some_and(&wanted));
        matching.fold(RoaringBitmap::new(), |all, (_, members)| all | members)
    }

    /// The edges that a reader of `entity` is shown, by rank. A deleted entity still shows what was deleted with it.
    pub fn shown_edges(&self, entity: EntityKey, ways: &[Way], include_deleted: bool) -> Vec<Edge> {
        let include_deleted = include_deleted || !self.graph.is_live(entity);
        let mut ways = ways.to_vec();
        ways.sort_unstable();
        let edges = ways.into_iter().flat_map(|way| self.graph.edges_along(entity, way));
        edges.filter(|edge| edge.live && (include_deleted || self.graph.is_live(edge.other))).copied().collect()
    }

    /// A live parent is preferred to a deleted one.
    pub fn parent(&self, entity: EntityKey) -> Option<EntityKey> {
        let ways = &self.type_of(entity)?.presentation.parent;
        let edges = ways.iter().flat_map(|way| self.graph.edges_along(entity, *way));
        let mut parents = edges.filter(|edge| edge.live).map(|edge| edge.other);
        parents.clone().find(|parent| self.graph.is_live(*parent)).or_else(|| parents.next())
    }

    /// Nearest first. Users' own types may contain each other in a ring, which is walked once.
    pub fn ancestors(&self, entity: EntityKey) -> Vec<EntityKey> {
        let mut chain = IndexSet::from([entity]);
        while chain.last().and_then(|last| self.parent(*last)).is_some_and(|parent| chain.insert(parent)) {}
        chain.into_iter().skip(1).collect()
    }

    /// The edges to the entities that have `entity` as a parent, by rank.
    pub fn child_edges(&self, entity: EntityKey) -> Vec<Edge> {
        let include_deleted = !self.graph.is_live(entity);
        let is_child = |edge: &&Edge| {
            edge.live
                && (include_deleted || self.graph.is_live(edge.other))
                && self.type_of(edge.other).is_some_and(|child| child.presentation.parent.contains(&edge.way().back()))
        };
        let (mut rest, mut children) = (self.graph.edges(entity), Vec::new());
        while let Some(way) = rest.first().map(Edge::way) {
            let (alike, others) = rest.split_at(rest.partition_point(|edge| edge.way() == way));
            // A table may have a hundred thousand readers, of which none can be its child.
            if alike.len() < MANY_EDGES || self.types.iter().any(|one| one.presentation.parent.contains(&way.back())) {
                children.extend(alike.iter().filter(is_child));
            }
            rest = others;
        }
        children
    }

    /// `roots` and all that lies in them, at any depth, each after its parent. It enters only what `enter` accepts.
    pub fn with_contents(
        &self,
        roots: impl IntoIterator<Item = EntityKey>,
        enter: impl Fn(EntityKey) -> bool,
    ) -> Vec<EntityKey> {
        closure(roots, |holder| {
            self.child_edges(holder).iter().map(|edge| edge.other).filter(|child| enter(*child)).collect()
        })
    }

    /// The entity's columns, each followed by its nested fields.
    pub fn all_columns(&self, entity: EntityKey) -> Vec<EntityKey> {
        let mut found = IndexSet::new();
        let mut waiting = vec![entity];
        while let Some(holder) = waiting.pop() {
            if found.insert(holder) {
                let children = self.child_edges(holder).into_iter().rev().map(|edge| edge.other);
                waiting.extend(children.filter(|child| self.role_of(*child) == Some(Role::Column)));
            }
        }
        found.into_iter().skip(1).collect()
    }

    /// `roots` and all that they own, at any depth, passing only through entities that `include` accepts.
    pub fn with_owned(
        &self,
        roots: impl IntoIterator<Item = EntityKey>,
        include: impl Fn(EntityKey) -> bool,
    ) -> Vec<EntityKey> {
        closure(roots, |owner| {
            let owning = self.graph.edges(owner).iter().filter(|edge| edge.live && self.types.owns(edge.way()));
            owning.map(|edge| edge.other).filter(|owned| include(*owned)).collect()
        })
    }
}

/// `roots` and all that `next` leads to, each once, nearest first.
fn closure(roots: impl IntoIterator<Item = EntityKey>, next: impl Fn(EntityKey) -> Vec<EntityKey>) -> Vec<EntityKey> {
    let mut found: IndexSet<EntityKey> = roots.into_iter().collect();
    let mut done = 0;
    while let Some(&entity) = found.get_index(done) {
        done += 1;
        found.extend(next(entity));
    }
    found.into_iter().collect()
}
