//! What one may do to an entity, and why.

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use gazetteer_catalog::Ground;
use gazetteer_graph::Masked;
use gazetteer_model::{self as model, EntityKey, EntityRef, Policy, PolicyId};

use super::Action;
use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::scope::Entity;

pub(crate) struct EntityAccess<'a>(pub &'a Entity);

#[Object]
impl EntityAccess<'_> {
    /// True for a node of a lineage that is hidden from you. It says only whether it is a data set or a process, and its id finds nothing.
    async fn is_restricted(&self) -> bool {
        self.0.row.key == EntityKey::NONE
    }

    /// What is masked on it for you, and so reads as not set: attributes, `Group.attribute`, `$code`, `$description`,
    /// `$translatedDescriptions`, `$properties` and `$statistics`.
    async fn masked_attributes(&self) -> Vec<String> {
        let name = |masked: &Masked| match masked {
            Masked::Attribute(name) => self.0.of_type().attributes.contains_key(name).then(|| name.clone()),
            Masked::Aspect(group, None) => Some(group.clone()),
            Masked::Aspect(group, Some(name)) => Some(format!("{group}.{name}")),
            Masked::Statistics => Some(Policy::STATISTICS.to_owned()),
        };
        let (masks, key, shown) = (self.0.scope.view().masks(), self.0.row.key, &self.0.of_type().presentation);
        let kinds = [(Policy::CODE, &shown.code), (Policy::DESCRIPTION, &shown.description)].into_iter();
        let kinds = kinds.filter(|(_, names)| names.iter().any(|name| masks.covers_attribute(key, name)));
        masks.on(key).filter_map(name).chain(kinds.map(|(kind, _)| kind.to_owned())).collect()
    }

    /// What you may do to it.
    async fn allowed_actions(&self) -> Vec<Action> {
        model::Action::all()
            .into_iter()
            .filter(|action| self.0.scope.view().may_on(*action, self.0.row.key).is_ok())
            .map(Into::into)
            .collect()
    }
}

/// What decided.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "Ground")]
enum AccessGround {
    /// The user is an administrator.
    Administrator,
    /// One of the user's roles allows it, and no policy denies it.
    Role,
    /// A policy allows or denies it.
    Policy,
    /// It lies outside the user's workspaces.
    Workspace,
    /// No role or policy allows it.
    NothingAllows,
}

/// Names a policy.
#[derive(SimpleObject)]
struct PolicyName {
    /// Its id.
    id: ID,
    /// Its name.
    name: String,
}

/// Whether a user may do something to an entity, and why.
#[derive(SimpleObject)]
struct AccessExplanation {
    /// Whether they may.
    is_allowed: bool,
    /// What decided.
    ground: AccessGround,
    /// The policy that did.
    policy: Option<PolicyName>,
    /// The policies that mask some of its values for them.
    masked_by: Vec<PolicyName>,
}

#[derive(Default)]
pub(crate) struct ExplanationQuery;

#[Object]
impl ExplanationQuery {
    /// Says which role, workspace or policy decides whether you may do something to an entity.
    async fn access_explanation(
        &self,
        ctx: &Context<'_>,
        id: ID,
        action: Action,
        #[graphql(desc = "The name of another user, for administrators.")] user: Option<String>,
    ) -> Result<AccessExplanation> {
        ctx.spend(limits::REPORT_COST)?;
        let (request, scope) = (ctx.request(), ctx.request().scope().await?);
        let subject = match user {
            Some(name) => request.accounts().caller_named(request.who()?, &name, request.catalog()?).await?,
            None => Some(request.caller()?),
        };
        let entity = scope.require(&EntityRef::Id(guid(&id)?)).await?.row.key;
        let Some(subject) = subject else {
            return Ok(AccessExplanation {
                is_allowed: false,
                ground: AccessGround::Workspace,
                policy: None,
                masked_by: Vec::new(),
            });
        };
        let found = scope.view().explain(&subject, action.into(), entity).await?;
        let named = |id: PolicyId| PolicyName { id: id.into(), name: scope.snapshot().policies[&id].name.clone() };
        Ok(AccessExplanation {
            is_allowed: found.is_allowed,
            ground: found.ground.into(),
            policy: found.policy.map(named),
            masked_by: found.masked_by.into_iter().map(named).collect(),
        })
    }
}
