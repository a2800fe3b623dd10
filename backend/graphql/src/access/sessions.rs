//! Signing in and out, and what the one who is signed in may do.

use async_graphql::{Context, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_accounts as accounts;
use gazetteer_model as model;

use super::{Action, User, shown};
use crate::context::{CookieChange, RequestContext};
use crate::errors::{Result, payload};
use crate::scalars::time;
use crate::services::SSO_PATH;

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

payload! {
    /// The answer to signing in.
    SignInPayload {
        /// The new session.
        session: Session
    }
}

payload! {
    /// The answer to signing out.
    SignOutPayload {
        /// False when there was no session to end.
        signed_out: bool
    }
}

#[derive(Default)]
pub(crate) struct SessionQuery;

#[Object]
impl SessionQuery {
    /// Who is asking. Null when nobody is signed in.
    async fn viewer(&self, ctx: &Context<'_>) -> Option<User> {
        ctx.request().who().ok().map(|who| User::of(who.user.clone(), who))
    }

    /// What you may do to anything at all in this catalog. Empty if you may not enter it, or are not signed in.
    async fn allowed_actions(&self, ctx: &Context<'_>) -> Result<Vec<Action>> {
        let Ok(caller) = ctx.request().caller() else { return Ok(Vec::new()) };
        Ok(shown(&ctx.request().tenant().await?.allowed_actions(&caller).await?))
    }

    /// Where a browser goes to sign in with the OpenID provider, with `?next=` for the page to come back to. Null if there is none.
    async fn single_sign_on_path(&self, ctx: &Context<'_>) -> Option<&'static str> {
        ctx.request().accounts().has_oidc().then_some(SSO_PATH)
    }
}

fn opened(ctx: &Context<'_>, session: model::Result<accounts::Session>) -> Result<SignInPayload> {
    SignInPayload::of(session.map(|accounts::Session { token, expires_at, holder }| {
        ctx.request().set_cookie(CookieChange::Set { token: token.clone(), expires_at });
        Session { token, expires_at: time(expires_at), user: User::of(holder.user.clone(), &holder) }
    }))
}

#[derive(Default)]
pub(crate) struct SessionMutation;

#[Object]
impl SessionMutation {
    /// Opens a session for seven days, or for a day if the password is LDAP's.
    async fn sign_in(
        &self,
        ctx: &Context<'_>,
        name: String,
        #[graphql(secret)] password: String,
    ) -> Result<SignInPayload> {
        opened(ctx, ctx.request().accounts().sign_in(&name, &password, ctx.request().address()).await)
    }

    /// Opens a session with the token of the link that `serve --demo` prints.
    async fn sign_in_with_link(&self, ctx: &Context<'_>, #[graphql(secret)] token: String) -> Result<SignInPayload> {
        opened(ctx, ctx.request().accounts().sign_in_with_link(&token, ctx.request().address()).await)
    }

    /// Ends the session with which it is sent, and its subscriptions.
    async fn sign_out(&self, ctx: &Context<'_>) -> Result<SignOutPayload> {
        let request = ctx.request();
        request.set_cookie(CookieChange::Clear);
        let Ok(who) = request.who() else { return SignOutPayload::of(Ok(false)) };
        SignOutPayload::of(request.accounts().sign_out(who).await)
    }
}
