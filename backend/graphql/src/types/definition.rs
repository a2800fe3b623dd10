//! A type as readers see it: what was declared, and what follows from that.

use std::collections::BTreeMap;
use std::sync::Arc;

use async_graphql::{Context, Object};
use gazetteer_graph::Snapshot;
use gazetteer_model::TypeId;
use gazetteer_model::types::{Category, End, Type};
use indexmap::IndexSet;
use roaring::MultiOps;

use super::enums::{EntityRole, TypeCategory};
use super::parts::{AttributeDefinition, EnumElement, Presentation, RelationshipDefinition};
use crate::context::RequestContext;
use crate::errors::Result;

#[derive(Clone)]
pub(crate) struct TypeDefinition {
    snapshot: Arc<Snapshot>,
    id: TypeId,
}

impl TypeDefinition {
    pub fn new(snapshot: &Arc<Snapshot>, id: TypeId) -> Self {
        Self { snapshot: snapshot.clone(), id }
    }

    fn resolved(&self) -> &Type {
        &self.snapshot.types[self.id]
    }

    fn others(&self, ctx: &Context<'_>, ids: impl IntoIterator<Item = TypeId>) -> Result<Vec<Self>> {
        ctx.listed(ids.into_iter().map(|id| Self::new(&self.snapshot, id)))
    }

    fn named(&self, ctx: &Context<'_>, names: &[String]) -> Result<Vec<Self>> {
        self.others(ctx, names.iter().filter_map(|name| Some(self.snapshot.types.by_name(name)?.id)))
    }
}

/// A type of entity, tag, link or value.
#[Object]
impl TypeDefinition {
    /// No two types have the same.
    async fn name(&self) -> &str {
        self.resolved().name()
    }

    /// What it defines.
    async fn category(&self) -> TypeCategory {
        self.resolved().category().into()
    }

    /// What it is for.
    async fn description(&self, ctx: &Context<'_>) -> Result<Option<&str>> {
        ctx.priced(self.resolved().definition.description.as_deref())
    }

    /// The family that it belongs to, such as `hive`, `kafka` or `generic`.
    async fn service(&self) -> Option<&str> {
        self.resolved().definition.service.as_deref()
    }

    /// A built-in type can be extended, but not deleted.
    async fn is_built_in(&self) -> bool {
        self.resolved().is_built_in()
    }

    /// What its entities are to people, as it or a supertype declares.
    async fn role(&self) -> Option<EntityRole> {
        self.resolved().presentation.role.map(Into::into)
    }

    /// The types that it directly inherits from.
    async fn super_types(&self, ctx: &Context<'_>) -> Result<Vec<Self>> {
        self.named(ctx, &self.resolved().definition.super_types)
    }

    /// The types that directly inherit from it.
    async fn sub_types(&self, ctx: &Context<'_>) -> Result<Vec<Self>> {
        let parent = self.resolved();
        let is_child = |id: &TypeId| self.snapshot.types[*id].definition.super_types.contains(&parent.definition.name);
        self.others(ctx, parent.family.iter().copied().filter(is_child))
    }

    /// The attributes that it declares itself, references included.
    async fn attributes(&self, ctx: &Context<'_>) -> Result<Vec<AttributeDefinition>> {
        ctx.listed(self.resolved().definition.attributes.iter().cloned().map(Into::into))
    }

    /// All attributes that hold a value, inherited ones first. References are under `links`.
    async fn all_attributes(&self, ctx: &Context<'_>) -> Result<Vec<AttributeDefinition>> {
        ctx.listed(self.resolved().attributes.values().map(|attribute| attribute.definition.clone().into()))
    }

    /// All names under which its entities can be linked to others.
    async fn links(&self, ctx: &Context<'_>) -> Result<Vec<LinkDefinition<'_>>> {
        ctx.listed(self.resolved().ends.values().map(|end| LinkDefinition { holder: self, end }))
    }

    /// An enum's values.
    async fn elements(&self, ctx: &Context<'_>) -> Result<Vec<EnumElement>> {
        ctx.listed(self.resolved().definition.elements.iter().cloned().map(Into::into))
    }

    /// The entity types that a classification declares itself to be for.
    async fn entity_types(&self, ctx: &Context<'_>) -> Result<Vec<Self>> {
        self.named(ctx, &self.resolved().definition.entity_types)
    }

    /// What a relationship type joins.
    async fn relationship(&self) -> Option<RelationshipDefinition> {
        self.resolved().definition.relationship.clone().map(Into::into)
    }

    /// What it declares itself about how pages show it.
    async fn presentation(&self) -> Presentation {
        self.resolved().definition.presentation.clone().into()
    }

    /// Free text by key, for other programs.
    async fn options(&self) -> &BTreeMap<String, String> {
        &self.resolved().definition.options
    }

    /// The live entities that are of it or carry it, subtypes included. Null for enums, structs and relationships.
    async fn entity_count(&self) -> Option<u64> {
        let (graph, resolved) = (&self.snapshot.graph, self.resolved());
        let members = match resolved.category() {
            Category::Entity => self.snapshot.instances(resolved),
            Category::Classification => resolved.family.iter().map(|id| graph.tags().holders().get(id)).union(),
            Category::BusinessMetadata => graph.with_aspect().get(&resolved.definition.name).clone(),
            Category::Enum | Category::Struct | Category::Relationship => return None,
        };
        Some(members.intersection_len(graph.live()))
    }
}

struct LinkDefinition<'a> {
    holder: &'a TypeDefinition,
    end: &'a End,
}

/// A name under which entities of a type reach others.
#[Object]
impl LinkDefinition<'_> {
    /// As `Entity.related` and `LinkInput` take it.
    async fn name(&self) -> &str {
        &self.end.name
    }

    /// Whether it may hold more than one entity.
    async fn many(&self) -> bool {
        self.holder.snapshot.types.is_many(self.end)
    }

    /// Whether a new entity must have it. Where several lead to containers that could own it, one of them is enough.
    async fn required(&self) -> bool {
        self.end.required || self.holder.snapshot.types.is_composed_by(self.end)
    }

    /// Whether what it leads to is deleted with the entity.
    async fn owns(&self) -> bool {
        self.end.ways.iter().any(|way| self.holder.snapshot.types.owns(*way))
    }

    /// The types that it may lead to.
    async fn targets(&self, ctx: &Context<'_>) -> Result<Vec<TypeDefinition>> {
        let targets = self.end.ways.iter().map(|way| self.holder.snapshot.types.near_end(way.back()).entity_type);
        self.holder.others(ctx, targets.collect::<IndexSet<_>>())
    }
}
