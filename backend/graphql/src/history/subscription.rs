//! Follows the log as it grows.

use std::collections::VecDeque;
use std::sync::Arc;

use async_graphql::Context;
use futures_util::{Stream, stream};
use gazetteer_catalog::Tenant;
use gazetteer_catalog::history::{Cursor, HistoryFilter};

use super::{Change, ChangeFilter};
use crate::context::{Request, RequestContext};
use crate::errors::Result;
use crate::paging::decode;
use crate::scope::Scope;

const CHANGES_AT_ONCE: usize = 200;

/// Nothing is queued for a follower: a slow one only falls behind in the log.
struct Follower {
    request: Arc<Request>,
    /// It stays loaded for as long as it is followed.
    tenant: Arc<Tenant>,
    filter: HistoryFilter,
    cursor: Cursor,
    waiting: VecDeque<Change>,
}

impl Follower {
    async fn next(&mut self) -> Result<Change> {
        loop {
            if let Some(change) = self.waiting.pop_front() {
                return Ok(change);
            }
            let caller = self.request.renewed().await?.caller()?;
            if caller.tenant != self.tenant.id() {
                return Err(caller.refusal(gazetteer_model::Action::See).into());
            }
            let scope = Scope::new(self.tenant.view(&caller).await?);
            let found = scope.view().changes(&self.filter, false, Some(self.cursor), CHANGES_AT_ONCE).await?;
            self.cursor = found.end;
            self.waiting.extend(found.changes.into_iter().map(|change| Change { scope: scope.clone(), change }));
            if self.waiting.is_empty() && !found.has_more {
                self.tenant.changed_since(scope.snapshot().position).await;
            }
        }
    }
}

pub(crate) struct Subscription;

/// What can be followed, over a WebSocket at the same address with the graphql-ws protocol.
#[async_graphql::Subscription]
impl Subscription {
    /// Each change after the cursor, oldest first, with no gap or repeat. To resume, send the last `cursor` that came.
    async fn changes(
        &self,
        ctx: &Context<'_>,
        filter: Option<ChangeFilter>,
        #[graphql(desc = "Without it, changes from now on.")] after: Option<String>,
    ) -> Result<impl Stream<Item = async_graphql::Result<Change>> + use<>> {
        let (tenant, caller) = (ctx.request().tenant().await?, ctx.request().caller()?);
        let cursor = match after {
            Some(after) => decode(&after)?,
            None => Cursor::after_all_of(tenant.view(&caller).await?.snapshot().position),
        };
        let follower = Follower {
            request: ctx.data_unchecked::<Arc<Request>>().clone(),
            tenant,
            filter: filter.unwrap_or_default().try_into()?,
            cursor,
            waiting: VecDeque::new(),
        };
        // After an error it ends, since going on could leave a gap.
        Ok(stream::unfold(Some(follower), async |follower| {
            let mut follower = follower?;
            let next = follower.next().await;
            let follower = next.is_ok().then_some(follower);
            Some((next.map_err(Into::into), follower))
        }))
    }
}
