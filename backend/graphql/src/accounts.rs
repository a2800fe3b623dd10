//! Sign-in, users and API tokens.

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_accounts as accounts;
use gazetteer_model as model;

use crate::context::{CookieChange, RequestContext};
use crate::entity::time;
use crate::errors::{Result, guid, payload};
use crate::paging::{Window, connection};

/// What a user may do. Each role may do all that those before it may.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::UserRole")]
enum UserRole {
    /// Reads the catalog.
    Viewer,
    /// Changes and imports entities.
    Editor,
    /// Manages types and users, and purges.
    Administrator,
}

#[derive(Clone)]
pub(crate) struct User(pub accounts::User);

/// Someone who can sign in.
#[Object]
impl User {
    /// A GUID that never changes.
    pub async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// The name to sign in with, in any letter case.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// What the user may do.
    async fn role(&self) -> UserRole {
        self.0.role.into()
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

/// Proof of having signed in. A browser also gets it as a cookie.
#[derive(SimpleObject)]
pub(crate) struct Session {
    /// A JWT, to send as `Authorization: Bearer`.
    token: String,
    /// When it stops working.
    expires_at: DateTime<Utc>,
    /// Whose it is.
    user: User,
}

/// Lets a program act as its user.
#[derive(SimpleObject)]
pub(crate) struct ApiToken {
    /// Its id, to revoke it by.
    id: ID,
    /// What it is for.
    name: String,
    /// When it was made.
    created_at: DateTime<Utc>,
    /// When it stops working, if ever.
    expires_at: Option<DateTime<Utc>>,
    /// To send as `Authorization: Bearer`. It is shown only when the token is made.
    secret: Option<String>,
}

impl ApiToken {
    fn new(token: accounts::ApiToken, secret: Option<String>) -> Self {
        let (created_at, expires_at) = (time(token.created_at), token.expires_at.map(time));
        Self { id: token.id.into(), name: token.name, created_at, expires_at, secret }
    }
}

/// What to change in a user. What is left out stays.
#[derive(InputObject)]
struct UserChange {
    /// The new role.
    role: Option<UserRole>,
    /// Whether to shut the user out.
    disabled: Option<bool>,
    /// A new password, which ends the user's sessions.
    #[graphql(secret)]
    password: Option<String>,
}

payload! {
    /// The answer to signing in.
    SignInPayload {
        /// The new session.
        session: Session
    }
}

payload! {
    /// The answer to changing a user.
    UserPayload {
        /// The user as it now is.
        user: User
    }
}

payload! {
    /// The answer to making a token.
    ApiTokenCreatePayload {
        /// The token, with its secret.
        api_token: ApiToken
    }
}

payload! {
    /// The answer to revoking a token.
    ApiTokenRevokePayload {
        /// The id that it had.
        revoked_id: ID
    }
}

/// The answer to signing out.
#[derive(SimpleObject)]
struct SignOutPayload {
    /// False when there was no session to end.
    signed_out: bool,
}

#[derive(Default)]
pub(crate) struct AccountQuery;

#[Object]
impl AccountQuery {
    /// Who is asking. Null when nobody is signed in.
    async fn viewer(&self, ctx: &Context<'_>) -> Option<User> {
        ctx.request().user().ok().cloned().map(User)
    }

    /// All users, oldest first. For administrators.
    async fn users(&self, ctx: &Context<'_>, first: Option<i32>, after: Option<String>) -> Result<UserConnection> {
        let users = ctx.request().services.accounts.users(ctx.request().user()?).await?;
        let total = users.len();
        Ok(UserConnection::new(
            total,
            Window::new(first, after)?.page(users.into_iter().map(|user| (user.id, User(user)))),
        ))
    }

    /// Your own tokens, oldest first. There are at most 100.
    async fn api_tokens(&self, ctx: &Context<'_>) -> Result<Vec<ApiToken>> {
        let tokens = ctx.request().services.accounts.api_tokens(ctx.request().user()?).await?;
        ctx.listed(tokens.into_iter().map(|token| ApiToken::new(token, None)))
    }
}

fn opened(ctx: &Context<'_>, session: model::Result<accounts::Session>) -> Result<SignInPayload> {
    SignInPayload::of(session.map(|accounts::Session { token, expires_at, user }| {
        ctx.request().set_cookie(CookieChange::Set { token: token.clone(), expires_at });
        Session { token, expires_at: time(expires_at), user: User(user) }
    }))
}

#[derive(Default)]
pub(crate) struct AccountMutation;

#[Object]
impl AccountMutation {
    /// Opens a session for seven days.
    async fn sign_in(
        &self,
        ctx: &Context<'_>,
        name: String,
        #[graphql(secret)] password: String,
    ) -> Result<SignInPayload> {
        opened(ctx, ctx.request().services.accounts.sign_in(&name, &password).await)
    }

    /// Opens a session with the token of the link that `serve --demo` prints.
    async fn sign_in_with_link(&self, ctx: &Context<'_>, #[graphql(secret)] token: String) -> Result<SignInPayload> {
        opened(ctx, ctx.request().services.accounts.sign_in_with_link(&token).await)
    }

    /// Ends the session with which it is sent.
    async fn sign_out(&self, ctx: &Context<'_>) -> Result<SignOutPayload> {
        let request = ctx.request();
        let session = request.signed_in.as_ref().and_then(|signed_in| signed_in.session);
        if let Some(session) = session {
            request.services.accounts.sign_out(session).await?;
        }
        request.set_cookie(CookieChange::Clear);
        Ok(SignOutPayload { signed_out: session.is_some() })
    }

    /// Changes your own password, and ends all of your sessions.
    async fn password_change(
        &self,
        ctx: &Context<'_>,
        #[graphql(secret)] current_password: String,
        #[graphql(secret, desc = "From 8 to 1024 characters.")] password: String,
    ) -> Result<UserPayload> {
        let user = ctx.request().user()?;
        let changed = ctx.request().services.accounts.change_own_password(user, &current_password, &password).await;
        UserPayload::of(changed.map(|()| User(user.clone())))
    }

    /// Adds a user. For administrators.
    async fn user_create(
        &self,
        ctx: &Context<'_>,
        name: String,
        #[graphql(secret, desc = "From 8 to 1024 characters.")] password: String,
        role: UserRole,
    ) -> Result<UserPayload> {
        let request = ctx.request();
        UserPayload::of(
            request.services.accounts.create_user(request.user()?, &name, &password, role.into()).await.map(User),
        )
    }

    /// Changes a user, from the next request on. For administrators.
    async fn user_update(&self, ctx: &Context<'_>, id: ID, change: UserChange) -> Result<UserPayload> {
        let request = ctx.request();
        let UserChange { role, disabled, password } = change;
        let change = accounts::UserChange { role: role.map(Into::into), disabled, password };
        UserPayload::of(request.services.accounts.update_user(request.user()?, guid(&id)?, change).await.map(User))
    }

    /// Makes a token that acts as you.
    async fn api_token_create(
        &self,
        ctx: &Context<'_>,
        name: String,
        expires_at: Option<DateTime<Utc>>,
    ) -> Result<ApiTokenCreatePayload> {
        let (request, expires_at) = (ctx.request(), expires_at.map(|time| time.timestamp_millis()));
        let made = request.services.accounts.create_api_token(request.user()?, &name, expires_at).await;
        ApiTokenCreatePayload::of(made.map(|(token, secret)| ApiToken::new(token, Some(secret))))
    }

    /// Ends one of your tokens at once.
    async fn api_token_revoke(&self, ctx: &Context<'_>, id: ID) -> Result<ApiTokenRevokePayload> {
        let request = ctx.request();
        ApiTokenRevokePayload::of(
            request.services.accounts.revoke_api_token(request.user()?, guid(&id)?).await.map(|()| id),
        )
    }
}
