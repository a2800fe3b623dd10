//! An entity's fields for its business context.

use std::collections::BTreeSet;
use std::sync::Arc;

use async_graphql::{Context, Enum, Json, Object, SimpleObject};
use gazetteer_governance::context::assets_of;
use gazetteer_governance::copies::described_original;
use gazetteer_graph::Assignment;
use gazetteer_model::types::well_known::SUCCESSOR;
use gazetteer_model::{self as model, EntityKey, Values, language_tag, translated};
use serde_json::Value;

use super::LifecycleState;
use crate::context::RequestContext;
use crate::entity::{Attribute, EntityConnection, cost_of, json_of_all};
use crate::errors::Result;
use crate::limits;
use crate::paging::Window;
use crate::scope::Entity;

pub(crate) struct BusinessContext<'a>(pub &'a Entity);

/// Something that a container passes down.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "Assignment")]
enum Inheritance {
    /// Its domain.
    Domain,
    /// Its layer.
    Layer,
    /// Its owners.
    Owners,
}

/// An entity's name and description in one language.
#[derive(SimpleObject)]
struct Translation {
    /// A tag such as `en` or `zh-CN`.
    language: String,
    /// What to call it.
    name: Option<String>,
    /// What it means; for a term, its definition.
    description: Option<String>,
}

/// A free key and its text.
#[derive(SimpleObject)]
struct Property {
    /// The key.
    key: String,
    /// The text.
    value: String,
}

/// How far an entity can be relied on.
#[derive(SimpleObject)]
struct Lifecycle {
    /// The state.
    state: LifecycleState,
    /// Why.
    note: Option<String>,
    /// What to use in its place.
    successor: Option<Entity>,
}

/// A description that is borrowed from upstream.
#[derive(SimpleObject)]
struct InheritedDescription {
    /// The text.
    text: String,
    /// The column whose description it is.
    from: Entity,
}

fn text(values: &Values, key: &str) -> Option<String> {
    values.get(key)?.as_str().map(str::to_owned)
}

impl Entity {
    /// Empty when it has none of that name.
    pub async fn aspect_values(&self, ctx: &Context<'_>, name: &str) -> Result<Values> {
        if !self.snapshot().graph.with_aspect().get(&name.to_owned()).contains(self.row.key.0) {
            return Ok(Values::new());
        }
        let aspects = self.scope.aspects(self.row.key).await?;
        let values =
            aspects.iter().find(|aspect| aspect.name == name).map(|aspect| aspect.values.clone()).unwrap_or_default();
        ctx.spend(values.values().map(cost_of).sum())?;
        Ok(values)
    }

    async fn assigned(&self, ctx: &Context<'_>, assignment: Assignment) -> Result<Vec<Entity>> {
        self.scope.entities(ctx, &assignment.of(self.snapshot(), self.row.key)).await
    }
}

#[Object]
impl BusinessContext<'_> {
    /// What people call it: its name in that language, or else its attribute `displayName`. Null when it has neither.
    async fn display_name(&self, ctx: &Context<'_>, language: Option<String>) -> Result<Option<String>> {
        let names = self.0.aspect_values(ctx, model::Aspect::NAMES).await?;
        let in_language = language.as_deref().map(language_tag).transpose()?.and_then(|tag| translated(&names, &tag));
        Ok(ctx.priced(in_language.or(self.0.row.text("displayName")))?.map(str::to_owned))
    }

    /// Its names and descriptions in other languages, by language.
    async fn translations(&self, ctx: &Context<'_>) -> Result<Vec<Translation>> {
        let names = self.0.aspect_values(ctx, model::Aspect::NAMES).await?;
        let descriptions = self.0.aspect_values(ctx, model::Aspect::DESCRIPTIONS).await?;
        let languages: BTreeSet<&String> = names.keys().chain(descriptions.keys()).collect();
        let translation = |tag: &String| Translation {
            language: tag.clone(),
            name: text(&names, tag),
            description: text(&descriptions, tag),
        };
        ctx.listed(languages.into_iter().map(translation))
    }

    /// For a column with no description that is a plain copy, the description of what it is a copy of.
    async fn inherited_description(&self, ctx: &Context<'_>) -> Result<Option<InheritedDescription>> {
        let Entity { scope, row } = self.0;
        if row.description(self.0.of_type()).is_some() {
            return Ok(None);
        }
        let read = |keys: Vec<EntityKey>| async move {
            ctx.spend(keys.len())?;
            let mut rows = scope.rows(&keys).await?;
            Ok(keys.iter().filter_map(|key| rows.remove(key)).collect())
        };
        let Some(from) = described_original(scope.snapshot(), row.key, read).await?.map(|row| scope.wrap(row)) else {
            return Ok(None);
        };
        let text = ctx.priced(from.row.description(from.of_type()))?.unwrap_or_default().to_owned();
        Ok(Some(InheritedDescription { text, from }))
    }

    /// Free words that people or sources have put on it, in order.
    async fn labels(&self, ctx: &Context<'_>) -> Result<Vec<String>> {
        Ok(self.0.aspect_values(ctx, model::Aspect::LABELS).await?.into_iter().map(|(label, _)| label).collect())
    }

    /// Free keys with their texts, by key.
    async fn properties(&self, ctx: &Context<'_>) -> Result<Vec<Property>> {
        let values = self.0.aspect_values(ctx, model::Aspect::PROPERTIES).await?;
        ctx.listed(
            values.keys().map(|key| Property { key: key.clone(), value: text(&values, key).unwrap_or_default() }),
        )
    }

    /// Its business metadata of your own types, by name. One that was emptied is listed still, with its version.
    async fn aspects(&self, ctx: &Context<'_>) -> Result<Vec<Aspect<'_>>> {
        let mut aspects = self.0.scope.aspects(self.0.row.key).await?;
        aspects.sort_by(|a, b| a.name.cmp(&b.name));
        ctx.listed(aspects.into_iter().filter_map(|row| {
            let of_type = self.0.snapshot().types.by_name(&row.name).filter(|found| !found.is_built_in())?;
            Some(Aspect { holder: self.0, of_type, row })
        }))
    }

    /// Whether it is a draft, certified or deprecated. Null when nobody has said.
    async fn lifecycle(&self, ctx: &Context<'_>) -> Result<Option<Lifecycle>> {
        let values = self.0.aspect_values(ctx, model::Aspect::LIFECYCLE).await?;
        let Some(state) = values.get("state").and_then(|state| serde_json::from_value(state.clone()).ok()) else {
            return Ok(None);
        };
        Ok(Some(Lifecycle { state, note: text(&values, "note"), successor: self.0.along(ctx, SUCCESSOR).await?.pop() }))
    }

    /// The people and teams who answer for it: its own, or else its nearest container's.
    async fn owners(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        self.0.assigned(ctx, Assignment::Owners).await
    }

    /// Its area of the business: its own, or else its nearest container's.
    async fn domain(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        Ok(self.0.assigned(ctx, Assignment::Domain).await?.pop())
    }

    /// Its stage of the warehouse: its own, or else its nearest container's.
    async fn layer(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        Ok(self.0.assigned(ctx, Assignment::Layer).await?.pop())
    }

    /// The container from which it has its domain, layer or owners. Null when they are its own, or it has none.
    async fn inherited_from(&self, what: Inheritance) -> Result<Option<Entity>> {
        let giver = Assignment::from(what).giver(self.0.snapshot(), self.0.row.key);
        Ok(self.0.scope.entity(giver.filter(|giver| *giver != self.0.row.key)).await?)
    }

    /// For a domain with its subdomains, a layer, a person or a team: all that it has, oldest first. What containers
    /// pass down counts, except to columns.
    async fn assets(&self, ctx: &Context<'_>, first: Option<i32>, after: Option<String>) -> Result<EntityConnection> {
        let (snapshot, key) = (self.0.scope.snapshot().clone(), self.0.row.key);
        ctx.spend(limits::WALK_COST)?;
        let assets = gazetteer_catalog::off_thread(move || Ok(assets_of(&snapshot, key))).await?;
        ctx.spend(assets.len() as usize / 10)?;
        Ok(EntityConnection::of_set(&self.0.scope, &assets, Window::new(first, after)?))
    }
}

struct Aspect<'a> {
    holder: &'a Entity,
    of_type: &'a model::types::Type,
    row: Arc<model::Aspect>,
}

/// A typed group of attributes that is written and versioned apart from its entity.
#[Object]
impl Aspect<'_> {
    /// The name of its business metadata type.
    async fn type_name(&self) -> &str {
        &self.row.name
    }

    /// Counts its changes, from 1. The entity's own version does not count them.
    async fn version(&self) -> u32 {
        self.row.version
    }

    /// Its attributes by name, written as `Attribute.json` is.
    async fn values(&self, ctx: &Context<'_>) -> Result<Json<Value>> {
        json_of_all(ctx, &self.holder.scope, self.of_type.id, &self.row.values)
    }

    /// The attributes that are set, in the order of their type.
    async fn attributes(&self, ctx: &Context<'_>) -> Result<Vec<Attribute>> {
        Attribute::all(ctx, &self.holder.scope, self.of_type, &self.row.values, Some(&self.row.provenance))
    }
}
