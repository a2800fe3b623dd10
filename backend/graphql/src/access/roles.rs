//! Roles, and the groups that give them.

use async_graphql::{Context, Object, SimpleObject};
use gazetteer_accounts as accounts;

use super::{Action, NamedDeletePayload, given, shown};
use crate::context::RequestContext;
use crate::errors::{Result, payload};

/// Actions that hold in every catalog which its holder may enter, unless a policy denies them.
#[derive(SimpleObject)]
pub(crate) struct Role {
    /// It never changes.
    name: String,
    /// What it is for. Empty for a built-in one.
    description: String,
    /// What it allows.
    actions: Vec<Action>,
    /// Whether every account has it, so that it cannot be changed.
    is_built_in: bool,
}

/// Users who share roles, workspaces and policies. A provider's group of the same name is the same group.
#[derive(SimpleObject)]
pub(crate) struct Group {
    /// It never changes.
    name: String,
    /// What it is for.
    description: String,
    /// The roles that its members have.
    roles: Vec<String>,
}

impl Role {
    fn of(name: &str, role: &accounts::Role) -> Self {
        Self {
            name: name.into(),
            description: role.description.clone(),
            actions: shown(&role.actions),
            is_built_in: role.is_built_in,
        }
    }
}

impl Group {
    fn of(name: &str, group: &accounts::Group) -> Self {
        Self { name: name.into(), description: group.description.clone(), roles: group.roles.iter().cloned().collect() }
    }
}

payload! {
    /// The answer to saving a role.
    RolePayload {
        /// As it now is.
        role: Role
    }
}

payload! {
    /// The answer to saving a group.
    GroupPayload {
        /// As it now is.
        group: Group
    }
}

#[derive(Default)]
pub(crate) struct RoleQuery;

#[Object]
impl RoleQuery {
    /// The account's roles, by name. For administrators.
    async fn roles(&self, ctx: &Context<'_>) -> Result<Vec<Role>> {
        let who = ctx.request().who()?;
        who.administers()?;
        ctx.listed(who.directory.roles.iter().map(|(name, role)| Role::of(name, role)))
    }

    /// The account's groups, by name. For administrators.
    async fn groups(&self, ctx: &Context<'_>) -> Result<Vec<Group>> {
        let who = ctx.request().who()?;
        who.administers()?;
        ctx.listed(who.directory.groups.iter().map(|(name, group)| Group::of(name, group)))
    }
}

#[derive(Default)]
pub(crate) struct RoleMutation;

#[Object]
impl RoleMutation {
    /// Adds a role, or replaces the one of that name, from the next request on. For administrators.
    async fn role_save(
        &self,
        ctx: &Context<'_>,
        name: String,
        #[graphql(default)] description: String,
        actions: Vec<Action>,
    ) -> Result<RolePayload> {
        let role = accounts::Role { description, actions: given(actions), is_built_in: false };
        RolePayload::of(
            ctx.request()
                .accounts()
                .put_role(ctx.request().who()?, &name, &role)
                .await
                .map(|()| Role::of(&name, &role)),
        )
    }

    /// Deletes a role that no user or group has. For administrators.
    async fn role_delete(&self, ctx: &Context<'_>, name: String) -> Result<NamedDeletePayload> {
        NamedDeletePayload::of(ctx.request().accounts().delete_role(ctx.request().who()?, &name).await.map(|()| name))
    }

    /// Adds a group, or replaces the one of that name, from the next request on. For administrators.
    async fn group_save(
        &self,
        ctx: &Context<'_>,
        name: String,
        #[graphql(default)] description: String,
        #[graphql(default)] roles: Vec<String>,
    ) -> Result<GroupPayload> {
        let group = accounts::Group { description, roles: roles.into_iter().collect() };
        GroupPayload::of(
            ctx.request()
                .accounts()
                .put_group(ctx.request().who()?, &name, &group)
                .await
                .map(|()| Group::of(&name, &group)),
        )
    }

    /// Deletes a group that no user was put in and no workspace names. For administrators.
    async fn group_delete(&self, ctx: &Context<'_>, name: String) -> Result<NamedDeletePayload> {
        NamedDeletePayload::of(ctx.request().accounts().delete_group(ctx.request().who()?, &name).await.map(|()| name))
    }
}
