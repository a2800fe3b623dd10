//! API tokens.

use async_graphql::{Context, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_accounts::{self as accounts, NewToken};

use super::catalogs::CatalogNames;
use super::{Action, given, shown};
use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::scalars::time;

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
    /// All that it is good for, as far as its user may. Null for all that its user may do.
    scopes: Option<Vec<Action>>,
    /// The only catalog that it is good for, which it need not name. Null for any.
    catalog_name: Option<String>,
    /// To send as `Authorization: Bearer`. It is shown only when the token is made.
    secret: Option<String>,
}

impl ApiToken {
    fn new(token: accounts::ApiToken, catalog_name: Option<String>, secret: Option<String>) -> Self {
        Self {
            id: token.id.into(),
            name: token.name,
            created_at: time(token.created_at),
            expires_at: token.expires_at.map(time),
            scopes: token.scopes.as_ref().map(shown),
            catalog_name,
            secret,
        }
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

#[derive(Default)]
pub(crate) struct TokenQuery;

#[Object]
impl TokenQuery {
    /// Your own tokens, oldest first. There are at most 100.
    async fn api_tokens(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The id of another user, for administrators.")] user: Option<ID>,
    ) -> Result<Vec<ApiToken>> {
        let who = ctx.request().who()?;
        let tokens = ctx.request().accounts().api_tokens(who, user.as_ref().map_or(Ok(who.user.id), guid)?).await?;
        let names = CatalogNames::read(ctx).await?;
        ctx.listed(tokens.into_iter().map(|token| {
            let name = token.catalog.map(|id| names.of(id).unwrap_or_default());
            ApiToken::new(token, name, None)
        }))
    }
}

#[derive(Default)]
pub(crate) struct TokenMutation;

#[Object]
impl TokenMutation {
    /// Makes a token that acts as you. A token cannot make another.
    async fn api_token_create(
        &self,
        ctx: &Context<'_>,
        name: String,
        expires_at: Option<DateTime<Utc>>,
        #[graphql(desc = "`SEE` is added, unless `INGEST` is the only one.")] scopes: Option<Vec<Action>>,
        #[graphql(desc = "The name of the only catalog that it is good for.")] catalog: Option<String>,
    ) -> Result<ApiTokenCreatePayload> {
        let new = NewToken {
            name,
            expires_at: expires_at.map(|time| time.timestamp_millis()),
            scopes: scopes.map(given),
            catalog: catalog.clone(),
        };
        let made = ctx.request().accounts().create_api_token(ctx.request().who()?, new).await;
        ApiTokenCreatePayload::of(
            made.map(|(token, secret)| ApiToken::new(token, catalog.map(|name| name.to_lowercase()), Some(secret))),
        )
    }

    /// Ends one of your tokens at once. An administrator may end any in the account.
    async fn api_token_revoke(&self, ctx: &Context<'_>, id: ID) -> Result<ApiTokenRevokePayload> {
        ApiTokenRevokePayload::of(
            ctx.request().accounts().revoke_api_token(ctx.request().who()?, guid(&id)?).await.map(|()| id),
        )
    }
}
