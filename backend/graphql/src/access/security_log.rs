//! The security log.

use async_graphql::connection::PageInfo;
use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_accounts::SecurityFilter;
use gazetteer_model::{self as model, Guid};

use super::catalogs::CatalogNames;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::paging::{Page, Window, encode};
use crate::scalars::time;

/// What the security log records.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::SecurityEventKind")]
enum SecurityEventKind {
    /// A session was opened.
    SignIn,
    /// A password or a token was refused.
    SignInFailed,
    /// A session was ended.
    SignOut,
    /// Something was forbidden. The same again within a minute is not logged.
    Denied,
    /// A policy was saved or deleted.
    PolicyChanged,
    /// A user, token, role, group, workspace, catalog or account was made or changed.
    AccessChanged,
    /// An archive, a sheet or a CSV file was asked for.
    Export,
    /// An entity that a `LOG` policy selects was read. The same again within ten minutes is not logged.
    Read,
}

/// One entry of the security log.
#[derive(SimpleObject)]
struct SecurityEvent {
    /// It never changes.
    id: ID,
    /// When it happened.
    time: DateTime<Utc>,
    /// What happened.
    kind: SecurityEventKind,
    /// The user's name, or the name that was tried. Empty for a token that was refused.
    actor: String,
    /// The network address that the request came from.
    address: String,
    /// Null for what concerns the whole account, and for a catalog that has been deleted.
    catalog_name: Option<String>,
    /// What was refused, changed, exported or read.
    detail: String,
}

struct SecurityEventConnection(Page<Guid, SecurityEvent>);

/// An event in a list.
#[derive(SimpleObject)]
struct SecurityEventEdge<'a> {
    /// Pass it as `after` to get what follows.
    cursor: String,
    /// The event.
    node: &'a SecurityEvent,
}

/// A page of the security log.
#[Object]
impl SecurityEventConnection {
    /// This page's events.
    async fn nodes(&self, ctx: &Context<'_>) -> Result<Vec<&SecurityEvent>> {
        ctx.listed(self.0.items.iter().map(|(_, node)| node))
    }

    /// This page's events, with their cursors.
    async fn edges(&self, ctx: &Context<'_>) -> Result<Vec<SecurityEventEdge<'_>>> {
        ctx.listed(self.0.items.iter().map(|(place, node)| SecurityEventEdge { cursor: encode(place), node }))
    }

    /// Where this page lies.
    async fn page_info(&self) -> PageInfo {
        self.0.info()
    }
}

/// An event must meet all that is given.
#[derive(InputObject, Default)]
struct SecurityEventFilter {
    /// What happened.
    kind: Option<SecurityEventKind>,
    /// The user's name.
    actor: Option<String>,
    /// A part of its detail, such as an entity's id, in the same letter case.
    text: Option<String>,
    /// The earliest time.
    since: Option<DateTime<Utc>>,
    /// The latest time.
    until: Option<DateTime<Utc>>,
}

#[derive(Default)]
pub(crate) struct SecurityQuery;

#[Object]
impl SecurityQuery {
    /// The account's events, latest first. For administrators.
    async fn security_log(
        &self,
        ctx: &Context<'_>,
        filter: Option<SecurityEventFilter>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<SecurityEventConnection> {
        let (window, SecurityEventFilter { kind, actor, text, since, until }) =
            (Window::<Guid>::new(first, after)?, filter.unwrap_or_default());
        let [since, until] = [since, until].map(|time| time.map(|time| time.timestamp_millis()));
        let filter = SecurityFilter { kind: kind.map(Into::into), actor, text, since, until };
        let mut events = ctx
            .request()
            .accounts()
            .security_events(ctx.request().who()?, &filter, window.after, window.size + 1)
            .await?;
        let (has_next, names) = (events.len() > window.size, CatalogNames::read(ctx).await?);
        events.truncate(window.size);
        let shown = |model::SecurityEvent { id, time: at, tenant, kind, actor, address, detail, .. }| SecurityEvent {
            id: id.into(),
            time: time(at),
            kind: kind.into(),
            actor,
            address,
            catalog_name: tenant.and_then(|id| names.of(id)),
            detail,
        };
        ctx.spend(events.len() * limits::OBJECT_COST)?;
        let items = events.into_iter().map(|event| (event.id, shown(event))).collect();
        Ok(SecurityEventConnection(window.page_of(items, has_next)))
    }
}
