//! Users.

use std::sync::Arc;

use async_graphql::{Context, Enum, ID, InputObject, Object};
use chrono::{DateTime, Utc};
use gazetteer_accounts::{self as accounts, Directory, SignedIn};

use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::limits;
use crate::paging::{Window, connection};
use crate::scalars::time;

/// Who checks a user's identity.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "accounts::Provider")]
enum UserProvider {
    /// This server, by a password.
    Local,
    /// The LDAP directory.
    Ldap,
    /// The OpenID provider.
    Oidc,
}

#[derive(Clone)]
pub(crate) struct User(Box<accounts::User>, Arc<Directory>);

impl User {
    /// `beside` is of the same account.
    pub fn of(user: accounts::User, beside: &SignedIn) -> Self {
        Self(user.into(), beside.directory.clone())
    }
}

/// Someone who can sign in.
#[Object]
impl User {
    /// A GUID that never changes.
    pub async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// The name to sign in with, in any letter case. No other user of the server has it.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// The name of the user's account.
    async fn account_name(&self) -> &str {
        &self.1.account.name
    }

    /// The roles that were given to the user.
    async fn roles(&self) -> Vec<&String> {
        self.0.roles.iter().collect()
    }

    /// Those, and the roles of the user's groups.
    async fn effective_roles(&self) -> Vec<String> {
        self.1.roles_of(&self.0).into_iter().collect()
    }

    /// The groups that the user was put in.
    async fn groups(&self) -> Vec<&String> {
        self.0.groups.iter().collect()
    }

    /// The groups that the user's provider last stated. Each counts where a group of that name is defined.
    async fn provided_groups(&self) -> Vec<&String> {
        self.0.provided_groups.iter().collect()
    }

    /// Who checks the user's identity.
    async fn provider(&self) -> UserProvider {
        self.0.provider.into()
    }

    /// Whether the user administers the first account, and so the server and its other accounts.
    async fn is_operator(&self) -> bool {
        self.1.is_operator(&self.0)
    }

    /// A disabled user's password, sessions and tokens are refused.
    async fn disabled(&self) -> bool {
        self.0.disabled
    }

    /// When the user was added.
    async fn created_at(&self) -> DateTime<Utc> {
        time(self.0.created_at)
    }
}

connection! {
    /// A page of users.
    UserConnection, UserEdge, User
}

/// What to change in a user. What is left out stays.
#[derive(InputObject)]
struct UserChange {
    /// All of the user's own roles.
    roles: Option<Vec<String>>,
    /// All of the groups that the user is put in.
    groups: Option<Vec<String>>,
    /// Whether to shut the user out. That ends their sessions and subscriptions.
    disabled: Option<bool>,
    /// A new password, which ends the user's sessions.
    #[graphql(secret)]
    password: Option<String>,
}

impl From<UserChange> for accounts::UserChange {
    fn from(UserChange { roles, groups, disabled, password }: UserChange) -> Self {
        Self {
            roles: roles.map(FromIterator::from_iter),
            groups: groups.map(FromIterator::from_iter),
            disabled,
            password,
        }
    }
}

payload! {
    /// The answer to changing a user.
    UserPayload {
        /// The user as it now is.
        user: User
    }
}

#[derive(Default)]
pub(crate) struct UserQuery;

#[Object]
impl UserQuery {
    /// The account's users, oldest first. For administrators.
    async fn users(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "A part of the name, in any letter case.")] text: Option<String>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<UserConnection> {
        ctx.spend(limits::SCAN_COST)?;
        let (who, text) = (ctx.request().who()?, text.unwrap_or_default().to_lowercase());
        let mut users = ctx.request().accounts().users(who).await?;
        users.retain(|user| user.name.to_lowercase().contains(&text));
        Ok(UserConnection::new(
            users.len(),
            Window::new(first, after)?.page(users.into_iter().map(|user| (user.id, User::of(user, who)))),
        ))
    }
}

#[derive(Default)]
pub(crate) struct UserMutation;

#[Object]
impl UserMutation {
    /// Changes your own password, and ends all of your sessions.
    async fn password_change(
        &self,
        ctx: &Context<'_>,
        #[graphql(secret)] current_password: String,
        #[graphql(secret, desc = "From 8 to 1024 characters.")] password: String,
    ) -> Result<UserPayload> {
        let who = ctx.request().who()?;
        UserPayload::of(
            ctx.request()
                .accounts()
                .change_own_password(who, &current_password, &password)
                .await
                .map(|()| User::of(who.user.clone(), who)),
        )
    }

    /// Adds a user to your account. For administrators.
    async fn user_create(
        &self,
        ctx: &Context<'_>,
        name: String,
        #[graphql(secret, desc = "From 8 to 1024 characters.")] password: String,
        #[graphql(default, desc = "Such as `viewer`, `editor`, `steward`, `administrator` or `ingest`.")] roles: Vec<
            String,
        >,
        #[graphql(default)] groups: Vec<String>,
    ) -> Result<UserPayload> {
        let (who, first) = (
            ctx.request().who()?,
            UserChange { roles: Some(roles), groups: Some(groups), disabled: None, password: Some(password) },
        );
        UserPayload::of(
            ctx.request().accounts().create_user(who, &name, first.into()).await.map(|user| User::of(user, who)),
        )
    }

    /// Changes a user, from the next request on. For administrators.
    async fn user_update(&self, ctx: &Context<'_>, id: ID, change: UserChange) -> Result<UserPayload> {
        let who = ctx.request().who()?;
        UserPayload::of(
            ctx.request().accounts().update_user(who, guid(&id)?, change.into()).await.map(|user| User::of(user, who)),
        )
    }
}
