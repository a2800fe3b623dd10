//! The policies of one catalog.

use std::collections::BTreeSet;
use std::sync::Arc;

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use gazetteer_model::{
    self as model, Door, EntityKey, EntityRef, ErrorCode, Fault, Operation, PolicyId, check_listed, excerpt, say,
};

use super::{Action, given, shown};
use crate::arguments::{EntityReference, convert_each};
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::scope::{Entity, Scope};

/// What a policy does to the entities that it selects.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::Effect")]
enum PolicyEffect {
    /// It allows its actions, beyond what roles do.
    Allow,
    /// It denies its actions, whatever allows them. To deny `SEE` also hides the jobs that touch the entities.
    Deny,
    /// It masks its attributes.
    Mask,
    /// Reads go to the security log, administrators' too.
    Log,
}

/// Anyone who is one of the users, is in one of the groups or has one of the roles.
#[derive(SimpleObject, InputObject, Default)]
#[graphql(input_name = "PeopleInput")]
struct People {
    /// Users' names.
    #[graphql(default)]
    users: Vec<String>,
    /// Groups' names.
    #[graphql(default)]
    groups: Vec<String>,
    /// Roles' names.
    #[graphql(default)]
    roles: Vec<String>,
}

impl People {
    fn of(model::People { users, groups, roles }: &model::People) -> Self {
        let [users, groups, roles] = [users, groups, roles].map(|names| names.iter().cloned().collect());
        Self { users, groups, roles }
    }

    async fn checked(self, ctx: &Context<'_>) -> model::Result<model::People> {
        let [users, groups, roles] = [self.users, self.groups, self.roles].map(BTreeSet::from_iter);
        ctx.request().accounts().checked_people(ctx.request().who()?, model::People { users, groups, roles }).await
    }
}

/// An entity must meet each list that is not empty, by any of its items, itself or through what it lies in.
#[derive(InputObject, Default)]
struct PolicySelectionInput {
    /// Entity types, with their subtypes.
    #[graphql(default)]
    types: Vec<String>,
    /// Tags with their subtypes, direct or propagated, while they are valid.
    #[graphql(default)]
    classifications: Vec<String>,
    /// Systems, databases, tables or any other entities.
    #[graphql(default)]
    containers: Vec<EntityReference>,
    /// Domains, with their subdomains.
    #[graphql(default)]
    domains: Vec<EntityReference>,
    /// People and teams.
    #[graphql(default)]
    owners: Vec<EntityReference>,
    /// Glossary terms.
    #[graphql(default)]
    terms: Vec<EntityReference>,
}

/// A whole policy.
#[derive(InputObject)]
struct PolicyInput {
    /// No other policy of the catalog has it.
    name: String,
    /// Why it is there.
    #[graphql(default)]
    description: String,
    /// A disabled one does nothing.
    #[graphql(default)]
    disabled: bool,
    /// What it does.
    effect: PolicyEffect,
    /// For `ALLOW` and `DENY`.
    #[graphql(default)]
    actions: Vec<Action>,
    /// For `MASK`: attributes' names, `Group.attribute` of business metadata, `$code` for SQL, `$description`, `$properties`, and
    /// `$statistics` for a column's minimum and maximum.
    #[graphql(default)]
    attributes: Vec<String>,
    /// Without it, everyone.
    applies_to: Option<People>,
    /// Those whom it leaves alone.
    except: Option<People>,
    /// Without it, every entity.
    selection: Option<PolicySelectionInput>,
}

async fn keys_of(scope: &Scope, field: &str, given: Vec<EntityReference>) -> model::Result<BTreeSet<EntityKey>> {
    check_listed(field, given.len())?;
    let references = convert_each(given, EntityRef::try_from).map_err(|error| error.under(field))?;
    let found = Vec::from_iter(scope.view().find_each(&references).await?.into_iter().zip(&references));
    let keys = convert_each(found, |(found, reference)| Ok(found?.ok_or_else(|| reference.not_found())?.key));
    Ok(keys.map_err(|error| error.under(field))?.into_iter().collect())
}

impl PolicyInput {
    async fn checked(self, ctx: &Context<'_>) -> model::Result<model::Policy> {
        let scope = ctx.request().fresh_scope().await?;
        let PolicySelectionInput { types, classifications, containers, domains, owners, terms } =
            self.selection.unwrap_or_default();
        let selection = async {
            Ok::<_, model::Error>(model::Selection {
                types: types.into_iter().collect(),
                tags: classifications.into_iter().collect(),
                containers: keys_of(&scope, "containers", containers).await?,
                domains: keys_of(&scope, "domains", domains).await?,
                owners: keys_of(&scope, "owners", owners).await?,
                terms: keys_of(&scope, "terms", terms).await?,
            })
        };
        Ok(model::Policy {
            name: self.name,
            description: self.description,
            is_disabled: self.disabled,
            effect: self.effect.into(),
            actions: given(self.actions),
            attributes: self.attributes.into_iter().collect(),
            applies_to: self
                .applies_to
                .unwrap_or_default()
                .checked(ctx)
                .await
                .map_err(|error| error.under("appliesTo"))?,
            except: self.except.unwrap_or_default().checked(ctx).await.map_err(|error| error.under("except"))?,
            selection: selection.await.map_err(|error| error.under("selection"))?,
        })
    }
}

pub(crate) struct Policy {
    scope: Arc<Scope>,
    id: PolicyId,
    policy: Arc<model::Policy>,
}

/// Allows, denies, masks or logs, for chosen people on chosen entities. It governs the past too.
#[Object]
impl Policy {
    /// It never changes.
    async fn id(&self) -> ID {
        self.id.into()
    }

    /// No other policy of the catalog has it.
    async fn name(&self) -> &str {
        &self.policy.name
    }

    /// Why it is there.
    async fn description(&self) -> &str {
        &self.policy.description
    }

    /// A disabled one does nothing.
    async fn disabled(&self) -> bool {
        self.policy.is_disabled
    }

    /// What it does.
    async fn effect(&self) -> PolicyEffect {
        self.policy.effect.into()
    }

    /// Those that it allows or denies.
    async fn actions(&self) -> Vec<Action> {
        shown(&self.policy.actions)
    }

    /// Those that it masks.
    async fn attributes(&self) -> Vec<&String> {
        self.policy.attributes.iter().collect()
    }

    /// If it names nobody, everyone.
    async fn applies_to(&self) -> People {
        People::of(&self.policy.applies_to)
    }

    /// Those whom it leaves alone.
    async fn except(&self) -> People {
        People::of(&self.policy.except)
    }

    /// The entities that it is about.
    async fn selection(&self, ctx: &Context<'_>) -> Result<PolicySelection> {
        let model::Selection { types, tags, containers, domains, owners, terms } = &self.policy.selection;
        let read =
            async |keys: &BTreeSet<EntityKey>| self.scope.entities(ctx, &Vec::from_iter(keys.iter().copied())).await;
        Ok(PolicySelection {
            types: types.iter().cloned().collect(),
            classifications: tags.iter().cloned().collect(),
            containers: read(containers).await?,
            domains: read(domains).await?,
            owners: read(owners).await?,
            terms: read(terms).await?,
        })
    }
}

/// An entity must meet each list that is not empty, by any of its items, itself or through what it lies in.
#[derive(SimpleObject)]
struct PolicySelection {
    /// Entity types, with their subtypes.
    types: Vec<String>,
    /// Tags with their subtypes, direct or propagated, while they are valid.
    classifications: Vec<String>,
    /// Systems, databases, tables or any other entities.
    containers: Vec<Entity>,
    /// Domains, with their subdomains.
    domains: Vec<Entity>,
    /// People and teams.
    owners: Vec<Entity>,
    /// Glossary terms.
    terms: Vec<Entity>,
}

payload! {
    /// The answer to making or changing a policy.
    PolicyPayload {
        /// As it now is.
        policy: Policy
    }
}

payload! {
    /// The answer to deleting a policy.
    PolicyDeletePayload {
        /// The id that it had.
        deleted_id: ID
    }
}

fn all_in(scope: &Arc<Scope>) -> impl Iterator<Item = Policy> {
    scope.snapshot().policies.iter().map(|(id, policy)| Policy {
        scope: scope.clone(),
        id: *id,
        policy: policy.clone(),
    })
}

fn policy_id(id: &ID) -> Result<PolicyId, Fault> {
    id.parse()
        .map(PolicyId)
        .map_err(|_| Fault::new(ErrorCode::NotFound, say!("\"{}\" is not the id of a policy", excerpt(id))).under("id"))
}

async fn commit(ctx: &Context<'_>, operation: Operation) -> model::Result<Arc<Scope>> {
    let request = ctx.request();
    request
        .scope_after(&request.tenant().await?.change_policy(&request.caller()?, Door::Graphql, operation).await?)
        .await
}

async fn save(ctx: &Context<'_>, id: Option<ID>, policy: PolicyInput) -> Result<PolicyPayload> {
    ctx.request().caller()?.administers()?;
    let save = async {
        let (id, policy) = (
            id.as_ref().map(policy_id).transpose()?,
            policy.checked(ctx).await.map_err(|error| error.under("policy"))?,
        );
        let name = policy.name.clone();
        let scope = commit(ctx, Operation::PutPolicy(id, policy.into())).await?;
        let saved = all_in(&scope).find(|saved| saved.policy.name == name);
        Ok(saved.expect("the commit's own snapshot has it"))
    };
    PolicyPayload::of(save.await)
}

#[derive(Default)]
pub(crate) struct PolicyQuery;

#[Object]
impl PolicyQuery {
    /// This catalog's policies, oldest first. There are at most 1,000. For administrators.
    async fn policies(&self, ctx: &Context<'_>) -> Result<Vec<Policy>> {
        ctx.request().caller()?.administers()?;
        ctx.listed(all_in(ctx.request().scope().await?))
    }
}

#[derive(Default)]
pub(crate) struct PolicyMutation;

#[Object]
impl PolicyMutation {
    /// Adds a policy to this catalog, from the next request on. For administrators.
    async fn policy_create(&self, ctx: &Context<'_>, policy: PolicyInput) -> Result<PolicyPayload> {
        save(ctx, None, policy).await
    }

    /// Replaces a policy, from the next request on. For administrators.
    async fn policy_update(&self, ctx: &Context<'_>, id: ID, policy: PolicyInput) -> Result<PolicyPayload> {
        save(ctx, Some(id), policy).await
    }

    /// Deletes a policy. For administrators.
    async fn policy_delete(&self, ctx: &Context<'_>, id: ID) -> Result<PolicyDeletePayload> {
        ctx.request().caller()?.administers()?;
        PolicyDeletePayload::of(
            async { commit(ctx, Operation::DeletePolicy(policy_id(&id)?)).await.map(|_| id.clone()) }.await,
        )
    }
}
