//! Suggested tags, and the rules that suggest them.

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use gazetteer_governance::stewardship;
use gazetteer_model::{self as model, Door, EntityKey, EntityRef, Fault, say};

use super::index_within;
use crate::arguments::{convert_each, guid};
use crate::context::RequestContext;
use crate::effect::{Effect, EffectPayload};
use crate::errors::{Result, payload};
use crate::limits;
use crate::paging::{Window, connection};
use crate::scope::{Entity, Scope};

/// Personal data that profiling tells from its form.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::ValueKind")]
pub(super) enum ValueKind {
    /// An email address.
    Email,
    /// A phone number.
    Phone,
    /// The number of a payment card.
    CardNumber,
    /// The 18 characters of a Chinese resident's identity card.
    ChineseResidentId,
}

/// When a tag is suggested for a column.
#[derive(SimpleObject, InputObject)]
#[graphql(input_name = "TagRuleInput")]
pub(crate) struct TagRule {
    /// The tag. If it is new, it is defined when the first suggestion is accepted.
    type_name: String,
    /// With `*` for any text and `?` for one character. Each is tried on a column's name and on its description.
    #[graphql(default)]
    patterns: Vec<String>,
    /// It is also suggested for profiled columns whose values look so.
    looks_like: Option<ValueKind>,
}

fn shown(rules: Vec<stewardship::TagRule>) -> Vec<TagRule> {
    let one = |stewardship::TagRule { type_name, patterns, values }| TagRule {
        type_name,
        patterns,
        looks_like: values.map(Into::into),
    };
    rules.into_iter().map(one).collect()
}

/// A tag that a column should perhaps have.
#[derive(SimpleObject, Clone)]
pub(crate) struct TagSuggestion {
    /// The column.
    entity: Entity,
    /// The tag.
    type_name: String,
    /// The first of the rule's patterns that fits.
    pattern: Option<String>,
    /// Set when its sampled values fit the rule.
    looks_like: Option<ValueKind>,
}

/// One suggestion.
#[derive(InputObject)]
struct TagSuggestionInput {
    /// The column's id.
    id: ID,
    /// The tag.
    type_name: String,
}

connection! {
    /// A page of suggested tags.
    TagSuggestionConnection, TagSuggestionEdge, TagSuggestion
}

payload! {
    /// The answer to setting the rules.
    TagRulesPayload {
        /// As they now are.
        rules: Vec<TagRule>
    }
}

payload! {
    /// The answer to dismissing suggestions.
    TagSuggestionsDismissPayload {
        /// How many.
        count: usize
    }
}

async fn resolved(scope: &Scope, suggestions: Vec<TagSuggestionInput>) -> model::Result<Vec<(EntityKey, String)>> {
    if suggestions.len() > limits::PAGE {
        return Err(Fault::over_limit(say!("the number of suggestions"), suggestions.len(), limits::PAGE).into());
    }
    let (guids, tags): (Vec<_>, Vec<_>) =
        convert_each(suggestions, |one| Ok((guid(&one.id)?, one.type_name)))?.into_iter().unzip();
    let found = Vec::from_iter(scope.view().find_all(&guids).await?.into_iter().zip(guids).zip(tags));
    convert_each(found, |((row, guid), tag)| Ok((row.ok_or_else(|| EntityRef::Id(guid).not_found())?.key, tag)))
}

#[derive(Default)]
pub(crate) struct SuggestionQuery;

#[Object]
impl SuggestionQuery {
    /// The columns that fit a rule and do not hold its tag, oldest first. Those that were dismissed are left out.
    async fn tag_suggestions(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "An entity to keep to, with all that lies in it.")] within: Option<ID>,
        #[graphql(desc = "A tag to keep to.")] type_name: Option<String>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<TagSuggestionConnection> {
        let (window, (index, within)) = (Window::new(first, after)?, index_within(ctx, within).await?);
        let all = ctx.request().services.stewardship.suggestions(&index, within, type_name.as_deref()).await?;
        let page = window.page(all.iter().map(|one| ((one.column.0, one.rule.type_name.clone()), one)));
        let scope = Scope::new(index.view);
        let rows = scope.rows(&Vec::from_iter(page.items.iter().map(|(_, one)| one.column))).await?;
        let page = page.filter_map(|one| {
            let row = rows.get(&one.column)?;
            Some(TagSuggestion {
                entity: scope.wrap(row.clone()),
                type_name: one.rule.type_name.clone(),
                pattern: one.pattern(row).map(str::to_owned),
                looks_like: one.rule.values.filter(|_| one.by_values).map(Into::into),
            })
        });
        Ok(TagSuggestionConnection::new(all.len(), page))
    }

    /// The rules by which tags are suggested.
    async fn tag_rules(&self, ctx: &Context<'_>) -> Result<Vec<TagRule>> {
        ctx.spend(limits::QUERY_COST)?;
        let request = ctx.request();
        ctx.listed(shown(request.services.stewardship.tag_rules(request.readable_tenant().await?).await?))
    }
}

#[derive(Default)]
pub(crate) struct SuggestionMutation;

#[Object]
impl SuggestionMutation {
    /// Puts the tags on, so that they propagate. At most 1,000 at once.
    async fn tag_suggestions_accept(
        &self,
        ctx: &Context<'_>,
        suggestions: Vec<TagSuggestionInput>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        let request = ctx.request();
        let accept = async {
            let scope = request.fresh_scope().await?;
            let accepted = resolved(&scope, suggestions).await?;
            let (tenant, author) = (request.tenant().await?, request.caller()?.author(Door::Graphql, reason));
            let receipt = request.services.stewardship.accept(&tenant, scope.view(), accepted, author, dry_run).await?;
            Ok(Effect {
                scope: if dry_run { scope } else { request.scope_after(&receipt).await? },
                receipt: receipt.into(),
            })
        };
        EffectPayload::of(accept.await.map_err(|error: model::Error| error.under("suggestions")))
    }

    /// Keeps them from being suggested again. At most 1,000 at once.
    async fn tag_suggestions_dismiss(
        &self,
        ctx: &Context<'_>,
        suggestions: Vec<TagSuggestionInput>,
        #[graphql(default = true, desc = "False undoes it.")] dismissed: bool,
    ) -> Result<TagSuggestionsDismissPayload> {
        let dismiss = async {
            let scope = ctx.request().fresh_scope().await?;
            ctx.request()
                .services
                .stewardship
                .dismiss(scope.view(), resolved(&scope, suggestions).await?, dismissed)
                .await
        };
        TagSuggestionsDismissPayload::of(dismiss.await.map_err(|error| error.under("suggestions")))
    }

    /// Replaces all of the rules. Null goes back to the standard ones. For those who may manage types.
    async fn tag_rules_set(&self, ctx: &Context<'_>, rules: Option<Vec<TagRule>>) -> Result<TagRulesPayload> {
        let one = |TagRule { type_name, patterns, looks_like }| stewardship::TagRule {
            type_name,
            patterns,
            values: looks_like.map(Into::into),
        };
        let (request, rules) = (ctx.request(), rules.map(|rules| rules.into_iter().map(one).collect()));
        let (tenant, scope) = (request.tenant().await?, request.fresh_scope().await?);
        let set = request.services.stewardship.set_tag_rules(&tenant, scope.view(), rules).await;
        TagRulesPayload::of(set.map(shown).map_err(|error| error.under("rules")))
    }
}
