//! The catalogs of an account.

use std::collections::HashMap;

use async_graphql::{Context, InputObject, Object};
use gazetteer_accounts::{CatalogRow, Limits};
use gazetteer_model::TenantId;

use super::NamedDeletePayload;
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::limits;
use crate::paging::{Window, connection};

#[derive(Clone)]
pub(crate) struct Catalog(pub CatalogRow);

/// The unit of isolation, with its own types, entities, glossary, policies and history. A request names it by the header
/// `Gazetteer-Catalog`, or by a path that starts with `/catalogs/NAME`.
#[Object]
impl Catalog {
    /// No other catalog of its account has it. It never changes.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// What it holds.
    async fn description(&self) -> &str {
        &self.0.description
    }

    /// Whether all users of the account may enter all of it. If not, only administrators and its workspaces' members may.
    async fn is_open(&self) -> bool {
        self.0.is_open
    }

    /// The most live entities that it may hold. Its account's limit holds too.
    async fn entity_limit(&self) -> Option<u32> {
        self.0.limits.entities
    }

    /// The most requests that each server takes for it in a second. Its account's limit holds too.
    async fn request_limit(&self) -> Option<u32> {
        self.0.limits.requests
    }
}

connection! {
    /// A page of catalogs.
    CatalogConnection, CatalogEdge, Catalog
}

/// What to set in a catalog. What is left out stays; a new one is closed, and has no limits.
#[derive(InputObject, Default)]
struct CatalogChange {
    /// What it holds.
    description: Option<String>,
    /// Whether all users of the account may enter all of it.
    is_open: Option<bool>,
    /// Of live entities. Zero is no limit.
    entity_limit: Option<u32>,
    /// Of requests in a second. Zero is no limit.
    request_limit: Option<u32>,
}

pub(super) fn set_limit(limit: &mut Option<u32>, given: Option<u32>) {
    *limit = given.or(*limit).filter(|limit| *limit > 0);
}

impl CatalogChange {
    fn apply(self, row: &mut CatalogRow) {
        self.description.into_iter().for_each(|description| row.description = description);
        row.is_open = self.is_open.unwrap_or(row.is_open);
        set_limit(&mut row.limits.entities, self.entity_limit);
        set_limit(&mut row.limits.requests, self.request_limit);
    }
}

/// Of those that the caller may enter.
pub(super) struct CatalogNames(HashMap<TenantId, String>);

impl CatalogNames {
    pub async fn read(ctx: &Context<'_>) -> Result<Self> {
        Ok(Self(enterable(ctx).await?.into_iter().map(|row| (row.id, row.name)).collect()))
    }

    pub fn of(&self, id: TenantId) -> Option<String> {
        self.0.get(&id).cloned()
    }
}

async fn enterable(ctx: &Context<'_>) -> Result<Vec<CatalogRow>> {
    ctx.spend(limits::SCAN_COST)?;
    Ok(ctx.request().accounts().catalogs(ctx.request().who()?).await?)
}

payload! {
    /// The answer to making or changing a catalog.
    CatalogPayload {
        /// As it now is.
        catalog: Catalog
    }
}

#[derive(Default)]
pub(crate) struct CatalogQuery;

#[Object]
impl CatalogQuery {
    /// The one that this request is to. Null if you may not enter it, or are not signed in.
    async fn catalog(&self, ctx: &Context<'_>) -> Option<Catalog> {
        ctx.request().catalog().ok().cloned().map(Catalog)
    }

    /// Those of your account that you may enter, oldest first.
    async fn catalogs(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "A part of the name or description, in any letter case.")] text: Option<String>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<CatalogConnection> {
        let (mut all, text) = (enterable(ctx).await?, text.unwrap_or_default().to_lowercase());
        all.retain(|row| row.name.contains(&text) || row.description.to_lowercase().contains(&text));
        Ok(CatalogConnection::new(
            all.len(),
            Window::new(first, after)?.page(all.into_iter().map(|row| (row.id, Catalog(row)))),
        ))
    }
}

#[derive(Default)]
pub(crate) struct CatalogMutation;

#[Object]
impl CatalogMutation {
    /// Adds an empty catalog to your account. For administrators.
    async fn catalog_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "1 to 63 of a-z, 0-9, _ and -.")] name: String,
        settings: Option<CatalogChange>,
    ) -> Result<CatalogPayload> {
        let mut new = CatalogRow {
            id: TenantId::default(),
            name,
            description: String::new(),
            is_open: false,
            limits: Limits::default(),
        };
        settings.unwrap_or_default().apply(&mut new);
        CatalogPayload::of(ctx.request().accounts().create_catalog(ctx.request().who()?, new).await.map(Catalog))
    }

    /// Changes a catalog, from the next request on. For administrators.
    async fn catalog_update(&self, ctx: &Context<'_>, name: String, change: CatalogChange) -> Result<CatalogPayload> {
        CatalogPayload::of(
            ctx.request()
                .accounts()
                .update_catalog(ctx.request().who()?, &name, |row| change.apply(row))
                .await
                .map(Catalog),
        )
    }

    /// Erases a catalog with all that it holds, for good. For administrators.
    async fn catalog_delete(
        &self,
        ctx: &Context<'_>,
        name: String,
        #[graphql(default, desc = "Its name again.")] confirmation: String,
    ) -> Result<NamedDeletePayload> {
        let request = ctx.request();
        let delete = async {
            let row = request.accounts().delete_catalog(request.who()?, &name, &confirmation).await?;
            request.services.catalog.discard(row.id).await.map(|()| row.name)
        };
        NamedDeletePayload::of(delete.await)
    }
}
