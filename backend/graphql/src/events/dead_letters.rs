//! The messages of Atlas's hooks that could not be applied.

use std::sync::Arc;

use async_graphql::{Context, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_atlas::hooks;
use gazetteer_catalog::Tenant;
use gazetteer_formats::openlineage::Event;
use gazetteer_model::{self as model, Caller, Fault, Guid, Millis, say};

use crate::arguments::{convert_each, guid};
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::limits;
use crate::paging::{Window, connection};
use crate::scalars::time;
use crate::services::Services;

#[derive(Clone)]
pub(crate) struct DeadLetter(hooks::DeadLetter);

/// A hook's message or an OpenLineage event that could not be applied. It stays until it is applied or discarded.
#[Object]
impl DeadLetter {
    /// It never changes.
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// When it was set aside.
    async fn failed_at(&self) -> DateTime<Utc> {
        time(self.0.failed_at)
    }

    /// Where it came from: a topic, partition and offset, or the REST route.
    async fn place(&self) -> &str {
        &self.0.place
    }

    /// Why its last try failed, and the way out.
    async fn failure(&self) -> &str {
        &self.0.reason
    }

    /// The whole message or event, as it came.
    async fn message(&self, ctx: &Context<'_>) -> Result<String> {
        ctx.spend(limits::QUERY_COST)?;
        let request = ctx.request();
        let whole =
            request.services.hooks.dead_letter(request.tenant().await?.id(), &request.caller()?, self.0.id).await?;
        Ok(ctx.priced(whole.as_ref().map(|whole| whole.message.as_str()))?.unwrap_or_default().to_owned())
    }
}

connection! {
    /// A page of dead letters.
    DeadLetterConnection, DeadLetterEdge, DeadLetter
}

/// What came of trying dead letters again.
#[derive(SimpleObject)]
pub(crate) struct DeadLetterRetry {
    /// Those that were applied, and are gone from the list.
    applied: usize,
    /// Those that stay, each with its new `failure`.
    failed: usize,
}

payload! {
    /// The answer to trying dead letters again.
    DeadLettersRetryPayload {
        /// What came of it.
        outcome: DeadLetterRetry
    }
}

payload! {
    /// The answer to discarding dead letters.
    DeadLettersDiscardPayload {
        /// How many were there.
        count: usize
    }
}

fn guids(ids: Vec<ID>) -> model::Result<Vec<Guid>> {
    if ids.len() > limits::PAGE {
        return Err(Fault::over_limit(say!("the number of ids"), ids.len(), limits::PAGE).into());
    }
    convert_each(ids, |id| guid(&id)).map_err(|error| error.under("ids"))
}

#[derive(Default)]
pub(crate) struct DeadLetterQuery;

#[Object]
impl DeadLetterQuery {
    /// Oldest first. For administrators.
    async fn dead_letters(
        &self,
        ctx: &Context<'_>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<DeadLetterConnection> {
        ctx.spend(limits::SCAN_COST)?;
        let (request, window) = (ctx.request(), Window::<(Millis, Guid)>::new(first, after)?);
        let (tenant, start) = (request.tenant().await?.id(), window.after.unwrap_or_default());
        let (found, total) =
            request.services.hooks.dead_letters(tenant, &request.caller()?, start, window.size + 1).await?;
        Ok(DeadLetterConnection::new(
            total,
            window.page(found.into_iter().map(|one| ((one.failed_at, one.id), DeadLetter(one)))),
        ))
    }
}

/// Returns whether it was applied. The list holds hooks' messages and OpenLineage's events.
async fn retry_one(services: &Services, tenant: &Arc<Tenant>, caller: &Caller, id: Guid) -> model::Result<bool> {
    let Services { hooks, feeds, .. } = services;
    let Some(dead) = hooks.dead_letter(tenant.id(), caller, id).await?.filter(|dead| Event::is_meant(&dead.message))
    else {
        return hooks.retry(tenant, caller, id).await;
    };
    let taken = async { feeds.take(tenant.clone(), caller, vec![Event::parse(dead.message.as_bytes())?]).await };
    match taken.await {
        Ok(()) => hooks.discard(tenant.id(), caller, id).await,
        Err(error) if gazetteer_atlas::is_passing(&error) => Err(error),
        Err(_) => Ok(false),
    }
}

#[derive(Default)]
pub(crate) struct DeadLetterMutation;

#[Object]
impl DeadLetterMutation {
    /// Applies them now, in this order, after all that has come since. At most 1,000. For administrators.
    async fn dead_letters_retry(&self, ctx: &Context<'_>, ids: Vec<ID>) -> Result<DeadLettersRetryPayload> {
        let request = ctx.request();
        let retry = async {
            let (tenant, ids, mut applied) = (request.tenant().await?, guids(ids)?, 0);
            for id in &ids {
                applied += usize::from(retry_one(&request.services, &tenant, &request.caller()?, *id).await?);
            }
            tenant.settle().await.map(|()| DeadLetterRetry { applied, failed: ids.len() - applied })
        };
        DeadLettersRetryPayload::of(retry.await)
    }

    /// Erases them. At most 1,000. For administrators.
    async fn dead_letters_discard(&self, ctx: &Context<'_>, ids: Vec<ID>) -> Result<DeadLettersDiscardPayload> {
        let request = ctx.request();
        let discard = async {
            let (tenant, mut count) = (request.tenant().await?.id(), 0);
            for id in guids(ids)? {
                count += usize::from(request.services.hooks.discard(tenant, &request.caller()?, id).await?);
            }
            Ok(count)
        };
        DeadLettersDiscardPayload::of(discard.await)
    }
}
