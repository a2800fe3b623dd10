//! Business context: aspects, translations, owners, domains, layers and lifecycle.

mod fields;
mod rules;

use async_graphql::{Context, Enum, InputObject, Object};
use gazetteer_graph::Assignment;
use gazetteer_model::types::well_known::{DOMAIN, LAYER, SUBDOMAINS};
use gazetteer_model::{Aspect, AspectWrite, EndMode, EndWrite, EntityKey, EntityRef, EntityWrite, Values};
use serde_json::Value;

pub(crate) use self::fields::BusinessContext;
pub(crate) use self::rules::{NameRuleMutation, NameRuleQuery};
use crate::arguments::EntityReference;
use crate::bulk::{Bulk, SearchInput};
use crate::context::RequestContext;
use crate::effect::EffectPayload;
use crate::entity::EntityConnection;
use crate::errors::Result;
use crate::paging::Window;
use crate::scope::Entity;

/// How far something can be relied on.
#[derive(Enum, Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum LifecycleState {
    /// It is still being worked on.
    Draft,
    /// Its owners vouch for it.
    Certified,
    /// It should no longer be used.
    Deprecated,
}

/// An entity's whole lifecycle.
#[derive(InputObject)]
struct LifecycleInput {
    /// How far it can be relied on.
    state: LifecycleState,
    /// Why.
    note: Option<String>,
    /// What to use in its place.
    successor: Option<EntityReference>,
}

#[derive(Default)]
pub(crate) struct BusinessQuery;

#[Object]
impl BusinessQuery {
    /// The domains at the top of the tree, oldest first. Their `children` are the subdomains.
    async fn domains(&self, ctx: &Context<'_>, first: Option<i32>, after: Option<String>) -> Result<EntityConnection> {
        let scope = ctx.request().scope().await?;
        let snapshot = scope.snapshot();
        let is_top = |key: &u32| snapshot.graph.neighbours(EntityKey(*key), SUBDOMAINS.back()).next().is_none();
        Ok(EntityConnection::of_set(
            scope,
            &snapshot.live_instances(DOMAIN).into_iter().filter(is_top).collect(),
            Window::new(first, after)?,
        ))
    }

    /// The layers of the warehouse, by their attribute `position`.
    async fn layers(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        let scope = ctx.request().scope().await?;
        let keys: Vec<EntityKey> = scope.snapshot().live_instances(LAYER).into_iter().map(EntityKey).collect();
        let mut layers = scope.entities(ctx, &keys).await?;
        layers.sort_by_key(|layer| layer.row.values.get("position").and_then(Value::as_i64).unwrap_or(i64::MAX));
        Ok(layers)
    }
}

impl Bulk {
    async fn label(self, ctx: &Context<'_>, labels: Vec<String>, value: Value) -> Result<EffectPayload> {
        let labels: Values = labels.iter().map(|label| (label.trim().to_owned(), value.clone())).collect();
        self.write(ctx, &|write| write.aspects.push(AspectWrite::merge(Aspect::LABELS, labels.clone()))).await
    }
}

#[derive(Default)]
pub(crate) struct BusinessMutation;

#[Object]
impl BusinessMutation {
    /// Makes people or teams owners of entities, or of all hits of a search.
    async fn entities_owners_add(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        owners: Vec<EntityReference>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        Bulk { entities, search, reason, dry_run }.link(ctx, Assignment::Owners.end_name(), EndMode::Add, owners).await
    }

    /// Takes owners off. No source or rule brings them back.
    async fn entities_owners_remove(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        owners: Vec<EntityReference>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        Bulk { entities, search, reason, dry_run }
            .link(ctx, Assignment::Owners.end_name(), EndMode::Remove, owners)
            .await
    }

    /// Puts entities in a domain, whatever the rules say. Null takes them out of their own.
    async fn entities_domain_set(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        domain: Option<EntityReference>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        Bulk { entities, search, reason, dry_run }
            .link(ctx, Assignment::Domain.end_name(), EndMode::Replace, Vec::from_iter(domain))
            .await
    }

    /// Puts entities in a layer, whatever the rules say. Null takes them out of their own.
    async fn entities_layer_set(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        layer: Option<EntityReference>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        Bulk { entities, search, reason, dry_run }
            .link(ctx, Assignment::Layer.end_name(), EndMode::Replace, Vec::from_iter(layer))
            .await
    }

    /// Puts labels on entities. Unlike tags, labels have no type and do not spread.
    async fn entities_labels_add(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        labels: Vec<String>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        Bulk { entities, search, reason, dry_run }.label(ctx, labels, Value::Bool(true)).await
    }

    /// Takes labels off.
    async fn entities_labels_remove(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        labels: Vec<String>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        Bulk { entities, search, reason, dry_run }.label(ctx, labels, Value::Null).await
    }

    /// Marks entities as drafts, certified or deprecated. Null takes the mark off.
    async fn entities_lifecycle_set(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        lifecycle: Option<LifecycleInput>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        let (mut values, mut successor) = (Values::new(), None);
        if let Some(given) = lifecycle {
            values.extend([("state".into(), serde_json::json!(given.state)), ("note".into(), given.note.into())]);
            successor = given.successor;
        }
        let successor = match successor.map(EntityRef::try_from).transpose() {
            Ok(successor) => EndWrite::new("successor", EndMode::Replace, successor),
            Err(fault) => return EffectPayload::of(Err(fault.under("successor").under("lifecycle").into())),
        };
        let aspect = AspectWrite::replace(Aspect::LIFECYCLE, values);
        let fill = |write: &mut EntityWrite| {
            write.aspects.push(aspect.clone());
            write.ends.push(successor.clone());
        };
        Bulk { entities, search, reason, dry_run }.write(ctx, &fill).await
    }
}
