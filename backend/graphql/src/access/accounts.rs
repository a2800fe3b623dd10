//! The accounts of one server.

use async_graphql::{Context, InputObject, Object, SimpleObject};
use gazetteer_accounts::AccountRow;

use super::catalogs::set_limit;
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::limits;
use crate::paging::{Window, connection};

/// A company, with its own users, roles, workspaces and catalogs. No user of one enters another's catalogs.
#[derive(SimpleObject, Clone)]
pub(crate) struct Account {
    /// It never changes.
    name: String,
    /// None of a disabled account's users can sign in.
    disabled: bool,
    /// The most catalogs that it may have.
    catalog_limit: Option<u32>,
    /// The most live entities in each of its catalogs.
    entity_limit: Option<u32>,
    /// The most requests that each server takes for each of its catalogs in a second.
    request_limit: Option<u32>,
}

impl From<AccountRow> for Account {
    fn from(AccountRow { name, disabled, catalog_limit, limits, .. }: AccountRow) -> Self {
        Self { name, disabled, catalog_limit, entity_limit: limits.entities, request_limit: limits.requests }
    }
}

connection! {
    /// A page of accounts.
    AccountConnection, AccountEdge, Account
}

/// What to change in an account. What is left out stays, and a limit of zero is none.
#[derive(InputObject)]
struct AccountChange {
    /// Whether to shut all of its users out.
    disabled: Option<bool>,
    /// Of catalogs.
    catalog_limit: Option<u32>,
    /// Of live entities in each catalog.
    entity_limit: Option<u32>,
    /// Of requests to each catalog in a second.
    request_limit: Option<u32>,
}

/// An account's first user.
#[derive(InputObject)]
struct FirstAdministrator {
    /// No other user of the server may have it.
    name: String,
    /// From 8 to 1024 characters.
    #[graphql(secret)]
    password: String,
}

payload! {
    /// The answer to making or changing an account.
    AccountPayload {
        /// As it now is.
        account: Account
    }
}

#[derive(Default)]
pub(crate) struct AccountQuery;

#[Object]
impl AccountQuery {
    /// Oldest first. For operators: the administrators of the first account.
    async fn accounts(
        &self,
        ctx: &Context<'_>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<AccountConnection> {
        ctx.spend(limits::SCAN_COST)?;
        let all = ctx.request().accounts().accounts(ctx.request().who()?).await?;
        Ok(AccountConnection::new(
            all.len(),
            Window::new(first, after)?.page(all.into_iter().map(|row| (row.id, row.into()))),
        ))
    }
}

#[derive(Default)]
pub(crate) struct AccountMutation;

#[Object]
impl AccountMutation {
    /// Adds an account, with a default catalog and one administrator. For operators.
    async fn account_create(
        &self,
        ctx: &Context<'_>,
        name: String,
        administrator: FirstAdministrator,
    ) -> Result<AccountPayload> {
        AccountPayload::of(
            ctx.request()
                .accounts()
                .create_account(ctx.request().who()?, &name, &administrator.name, &administrator.password)
                .await
                .map(Into::into),
        )
    }

    /// Changes an account, from the next request on. For operators.
    async fn account_update(&self, ctx: &Context<'_>, name: String, change: AccountChange) -> Result<AccountPayload> {
        let apply = |row: &mut AccountRow| {
            row.disabled = change.disabled.unwrap_or(row.disabled);
            set_limit(&mut row.catalog_limit, change.catalog_limit);
            set_limit(&mut row.limits.entities, change.entity_limit);
            set_limit(&mut row.limits.requests, change.request_limit);
        };
        AccountPayload::of(
            ctx.request().accounts().update_account(ctx.request().who()?, &name, apply).await.map(Into::into),
        )
    }
}
