//! Rules on names.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use gazetteer_governance::name_rules::{self, Pattern, ROLES, RULE_TYPE};
use gazetteer_graph::Assignment;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::NAME_RULE;
use gazetteer_model::{self as model, EndMode, EntityRef, EntityWrite, ErrorCode, Fault, Identity, Operation, say};

use crate::arguments::{EntityReference, convert_each};
use crate::context::RequestContext;
use crate::effect::{Effect, EffectPayload, effect_of};
use crate::entity::EntityConnection;
use crate::errors::{Result, UserError, split};
use crate::limits;
use crate::paging::Window;
use crate::scope::Entity;
use crate::types::EntityRole;

/// Which entities a rule is about.
#[derive(InputObject)]
struct NamePatternInput {
    /// The whole name, in any letter case, with `*` for any text and `?` for one character: `ods_*`.
    pattern: String,
    /// Matches the qualified name instead.
    #[graphql(default)]
    on_qualified_name: bool,
    /// Tables, unless given. Columns and the catalog's own things cannot be ruled.
    #[graphql(default)]
    roles: Vec<EntityRole>,
}

/// A whole rule.
#[derive(InputObject)]
struct NameRuleInput {
    #[graphql(flatten)]
    pattern: NamePatternInput,
    /// Of the rules that fit, the highest that gives a domain gives it, and so on. Among equals, the oldest.
    #[graphql(default)]
    priority: i32,
    /// The domain that it gives.
    domain: Option<EntityReference>,
    /// The layer that it gives.
    layer: Option<EntityReference>,
    /// The owners that it gives.
    #[graphql(default)]
    owners: Vec<EntityReference>,
    /// Marks staging tables, which go on carrying lineage and tags after they are dropped.
    #[graphql(default)]
    staging: bool,
}

impl TryFrom<NamePatternInput> for Pattern {
    type Error = Fault;

    fn try_from(input: NamePatternInput) -> Result<Self, Fault> {
        let roles: Vec<Role> = input.roles.into_iter().map(Into::into).collect();
        if let Some(role) = roles.iter().find(|role| !ROLES.contains(role)) {
            let allowed = ROLES.map(|role| role.to_string()).join(", ");
            return Err(Fault::new(
                ErrorCode::InvalidValue,
                say!("a rule cannot be about the role {role}; choose among {allowed}"),
            )
            .under("roles"));
        }
        let pattern = input.pattern.trim();
        limits::bounded(say!("the pattern's length"), pattern.chars().count() as i32, 1, limits::PATTERN_LENGTH)
            .map_err(|fault| fault.under("pattern"))?;
        Ok(Self::new(pattern, input.on_qualified_name, &roles))
    }
}

impl NameRuleInput {
    fn into_write(self, identity: Identity) -> model::Result<EntityWrite> {
        let mut write =
            EntityWrite::new(identity, Pattern::try_from(self.pattern).map_err(|fault| fault.under("rule"))?.values());
        write.values.extend([("priority".into(), self.priority.into()), ("staging".into(), self.staging.into())]);
        for (assignment, given) in
            Assignment::ALL.into_iter().zip([Vec::from_iter(self.domain), Vec::from_iter(self.layer), self.owners])
        {
            write = write.with_end(
                name_rules::end_name(assignment),
                EndMode::Replace,
                convert_each(given, EntityRef::try_from)?,
            );
        }
        Ok(write)
    }
}

pub(crate) struct NameRule {
    entity: Entity,
    rule: name_rules::NameRule,
}

impl From<Entity> for NameRule {
    fn from(entity: Entity) -> Self {
        Self { rule: name_rules::NameRule::of(&entity.row), entity }
    }
}

impl NameRule {
    async fn gives(&self, ctx: &Context<'_>, assignment: Assignment) -> Result<Vec<Entity>> {
        self.entity.scope.entities(ctx, &self.rule.gives(self.entity.snapshot(), assignment)).await
    }
}

/// Gives a layer, a domain and owners to all whose names fit it, now and later. People's own choices win over it.
#[Object]
impl NameRule {
    /// A GUID that never changes. `history` takes it.
    async fn id(&self) -> ID {
        self.entity.row.guid.into()
    }

    /// The whole name, in any letter case, with `*` for any text and `?` for one character.
    async fn pattern(&self) -> &str {
        &self.rule.pattern.text
    }

    /// Whether it matches the qualified name instead.
    async fn on_qualified_name(&self) -> bool {
        self.rule.pattern.on_qualified_name
    }

    /// What it is about.
    async fn roles(&self) -> Vec<EntityRole> {
        self.rule.pattern.roles.iter().copied().map(Into::into).collect()
    }

    /// Higher rules are tried first.
    async fn priority(&self) -> i64 {
        self.rule.priority
    }

    /// The domain that it gives.
    async fn domain(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        Ok(self.gives(ctx, Assignment::Domain).await?.pop())
    }

    /// The layer that it gives.
    async fn layer(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        Ok(self.gives(ctx, Assignment::Layer).await?.pop())
    }

    /// The owners that it gives.
    async fn owners(&self, ctx: &Context<'_>) -> Result<Vec<Entity>> {
        self.gives(ctx, Assignment::Owners).await
    }

    /// Whether it marks staging tables, which go on carrying lineage and tags after they are dropped.
    async fn staging(&self) -> bool {
        self.rule.staging
    }
}

#[derive(Default)]
pub(crate) struct NameRuleQuery;

#[Object]
impl NameRuleQuery {
    /// The rules on names, in the order in which they are tried.
    async fn name_rules(&self, ctx: &Context<'_>) -> Result<Vec<NameRule>> {
        let scope = ctx.request().scope().await?;
        let entities = scope.entities(ctx, &name_rules::live_rules(scope.snapshot())).await?;
        let mut rules: Vec<NameRule> = entities.into_iter().map(Into::into).collect();
        rules.sort_by_key(|one| one.rule.rank());
        Ok(rules)
    }

    /// The entities that a pattern fits, oldest first: the preview of a rule.
    async fn name_matches(
        &self,
        ctx: &Context<'_>,
        rule: NamePatternInput,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<EntityConnection> {
        let scope = ctx.request().scope().await?;
        ctx.spend(limits::PAST_COST)?;
        Ok(EntityConnection::of_set(
            scope,
            &Pattern::try_from(rule)?.matches(scope.view()).await?,
            Window::new(first, after)?,
        ))
    }
}

/// The answer to making or changing a rule.
#[derive(SimpleObject)]
struct NameRulePayload {
    /// The rule as it now is. Null in a dry run.
    name_rule: Option<NameRule>,
    /// What it did, or in a dry run what it would do.
    effect: Option<Effect>,
    /// Empty when it succeeded.
    user_errors: Vec<UserError>,
}

async fn save(
    ctx: &Context<'_>,
    id: Option<ID>,
    rule: NameRuleInput,
    reason: Option<String>,
    dry_run: bool,
) -> Result<NameRulePayload> {
    let write = async {
        let identity = match id {
            Some(id) => Identity::Existing(ctx.request().typed(&id, NAME_RULE).await?),
            None => Identity::New(RULE_TYPE.into()),
        };
        let done = effect_of(ctx, Operation::Put(vec![rule.into_write(identity)?]), reason, dry_run).await;
        done.map_err(|error| error.at("rule"))
    };
    let (effect, user_errors) = split(write.await)?;
    let name_rule = match effect.as_ref().filter(|_| !dry_run) {
        Some(effect) => effect.scope.entity(Some(effect.receipt.written[0].key)).await?.map(Into::into),
        None => None,
    };
    Ok(NameRulePayload { name_rule, effect, user_errors })
}

#[derive(Default)]
pub(crate) struct NameRuleMutation;

#[Object]
impl NameRuleMutation {
    /// Adds a rule, and applies it to all that is there.
    async fn name_rule_create(
        &self,
        ctx: &Context<'_>,
        rule: NameRuleInput,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<NameRulePayload> {
        save(ctx, None, rule, reason, dry_run).await
    }

    /// Replaces a rule. What it gave and no longer gives is taken back.
    async fn name_rule_update(
        &self,
        ctx: &Context<'_>,
        id: ID,
        rule: NameRuleInput,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<NameRulePayload> {
        save(ctx, Some(id), rule, reason, dry_run).await
    }

    /// Deletes a rule, and takes back what it gave.
    async fn name_rule_delete(
        &self,
        ctx: &Context<'_>,
        id: ID,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        let delete = async {
            effect_of(ctx, Operation::Delete(vec![ctx.request().typed(&id, NAME_RULE).await?.into()]), reason, dry_run)
                .await
        };
        EffectPayload::of(delete.await)
    }
}
