//! Who may do what: signing in, users, tokens, roles, groups, workspaces, catalogs, accounts, policies and the security log.

mod accounts;
mod catalogs;
mod entity;
mod policies;
mod roles;
mod security_log;
mod sessions;
mod tokens;
mod users;
mod workspaces;

use async_graphql::{Enum, MergedObject};
use gazetteer_model as model;

pub(crate) use self::catalogs::Catalog;
pub(crate) use self::entity::EntityAccess;
pub(crate) use self::users::User;
use crate::errors::payload;

#[derive(MergedObject, Default)]
pub(crate) struct AccessQuery(
    sessions::SessionQuery,
    users::UserQuery,
    tokens::TokenQuery,
    roles::RoleQuery,
    workspaces::WorkspaceQuery,
    catalogs::CatalogQuery,
    accounts::AccountQuery,
    policies::PolicyQuery,
    entity::ExplanationQuery,
    security_log::SecurityQuery,
);

#[derive(MergedObject, Default)]
pub(crate) struct AccessMutation(
    sessions::SessionMutation,
    users::UserMutation,
    tokens::TokenMutation,
    roles::RoleMutation,
    workspaces::WorkspaceMutation,
    catalogs::CatalogMutation,
    accounts::AccountMutation,
    policies::PolicyMutation,
);

/// Something that a role, a policy or a token's scope lets one do.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::Action")]
pub(crate) enum Action {
    /// Read and find entities.
    See,
    /// Create entities, and change their values, links and aspects.
    Edit,
    /// Put tags and terms on entities, take them off, and steer tags.
    Tag,
    /// Delete and restore entities.
    Delete,
    /// Write what a source states: imports, hooks, Atlas's entity routes, and mutations with a `source`.
    Ingest,
    /// Save archives, sheets and CSV files.
    Export,
    /// Change glossaries, categories and terms.
    ManageGlossary,
    /// Define and change types, and the rules that suggest tags.
    ManageTypes,
    /// All else: users, policies, catalogs, sources, hooks and purges. It brings every other action, and no policy binds it.
    Administer,
}

fn shown(actions: &model::Actions) -> Vec<Action> {
    actions.iter().copied().map(Into::into).collect()
}

fn given(actions: Vec<Action>) -> model::Actions {
    actions.into_iter().map(Into::into).collect()
}

payload! {
    /// The answer to deleting a role, a group, a workspace or a catalog.
    NamedDeletePayload {
        /// The name that it had.
        deleted_name: String
    }
}
