//! The security log.

use async_graphql::connection::PageInfo;
use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_accounts::SecurityFilter;
use gazetteer_model::{self as model, Guid};

use super::catalogs::CatalogNames;
use crate::context::RequestContext;
use crate::entity::time;
use crate::errors::Result;
use crate::paging::Window;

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

/// A page of the security log.
#[derive(SimpleObject)]
struct SecurityEventConnection {
    /// This page's events.
    nodes: Vec<SecurityEvent>,
    /// Where this page lies.
    page_info: PageInfo,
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
        let page_info = window.page_of(events.iter().map(|event| (event.id, ())).collect(), has_next).info();
        let shown = |model::SecurityEvent { id, time: at, tenant, kind, actor, address, detail, .. }| SecurityEvent {
            id: id.into(),
            time: time(at),
            kind: kind.into(),
            actor,
            address,
            catalog_name: tenant.and_then(|id| names.of(id)),
            detail,
        };
        ctx.spend(events.len() * crate::limits::OBJECT_COST)?;
        Ok(SecurityEventConnection { nodes: events.into_iter().map(shown).collect(), page_info })
    }
}
