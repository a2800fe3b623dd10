//! What changed: history for people, differences between dates, and a feed for apps.

mod change;
mod subscription;

use std::sync::Arc;

use async_graphql::connection::PageInfo;
use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_catalog::history::{self, Cursor};
use gazetteer_model::{EntityKey, EntityRef, ErrorCode, Fault, say};
use roaring::RoaringBitmap;

use self::change::{Change, ChangeKind, Details, Door};
pub(crate) use self::subscription::Subscription;
use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::paging::{Page, Window, encode};
use crate::scope::{Entity, Scope};

/// A change must meet all that is given, and meets a list by any of its items.
#[derive(InputObject, Default)]
pub(crate) struct ChangeFilter {
    /// The id of one entity, which may be deleted or purged.
    entity: Option<ID>,
    /// The id of an entity, for its changes and those of all that it owns, such as a table's columns.
    within: Option<ID>,
    /// Entity types, with their subtypes.
    types: Option<Vec<String>>,
    /// Only details of these kinds are given.
    kinds: Option<Vec<ChangeKind>>,
    /// The name of the user who made it.
    actor: Option<String>,
    /// The way by which it came.
    door: Option<Door>,
    /// The earliest time.
    since: Option<DateTime<Utc>>,
    /// The latest time.
    until: Option<DateTime<Utc>>,
}

impl TryFrom<ChangeFilter> for history::HistoryFilter {
    type Error = Fault;

    fn try_from(filter: ChangeFilter) -> Result<Self, Fault> {
        Ok(Self {
            entity: filter.entity.as_ref().map(guid).transpose()?,
            within: filter.within.as_ref().map(guid).transpose()?,
            among: None,
            types: filter.types.unwrap_or_default(),
            kinds: filter.kinds.into_iter().flatten().map(Into::into).collect(),
            actor: filter.actor,
            door: filter.door.map(Into::into),
            since: filter.since.map(|time| time.timestamp_millis()),
            until: filter.until.map(|time| time.timestamp_millis()),
        })
    }
}

struct ChangeConnection {
    changes: Vec<Change>,
    info: PageInfo,
}

/// A change in a list.
#[derive(SimpleObject)]
struct ChangeEdge<'a> {
    /// Pass it as `after` to get what follows.
    cursor: String,
    /// The change.
    node: &'a Change,
}

/// A page of changes. A filter that few changes meet may give a short or empty page that still has a next one.
#[Object]
impl ChangeConnection {
    /// This page's changes.
    async fn nodes(&self, ctx: &Context<'_>) -> Result<Vec<&Change>> {
        ctx.listed(&self.changes)
    }

    /// This page's changes, with their cursors.
    async fn edges(&self, ctx: &Context<'_>) -> Result<Vec<ChangeEdge<'_>>> {
        ctx.listed(self.changes.iter().map(|node| ChangeEdge { cursor: encode(&node.change.cursor), node }))
    }

    /// Its `endCursor` is always set, and says how far the log was read.
    async fn page_info(&self) -> &PageInfo {
        &self.info
    }
}

async fn page(
    ctx: &Context<'_>,
    scope: &Arc<Scope>,
    filter: history::HistoryFilter,
    newest_first: bool,
    window: Window<Cursor>,
) -> Result<ChangeConnection> {
    ctx.spend(limits::WALK_COST)?;
    let found = scope.view().changes(&filter, newest_first, window.after, window.size).await?;
    ctx.spend(found.effort)?;
    let info = PageInfo {
        has_previous_page: window.after.is_some(),
        has_next_page: found.has_more,
        start_cursor: found.changes.first().map(|first| encode(&first.cursor)),
        end_cursor: Some(encode(&found.end)),
    };
    Ok(ChangeConnection {
        changes: found.changes.into_iter().map(|change| Change { scope: scope.clone(), change }).collect(),
        info,
    })
}

pub(crate) struct EntityHistory<'a>(pub &'a Entity);

#[Object]
impl EntityHistory<'_> {
    /// Its changes, newest first, tags gained and lost by propagation included.
    async fn history(
        &self,
        ctx: &Context<'_>,
        filter: Option<ChangeFilter>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<ChangeConnection> {
        let filter = history::HistoryFilter { entity: Some(self.0.row.guid), ..filter.unwrap_or_default().try_into()? };
        page(ctx, &self.0.scope, filter, true, Window::new(first, after)?).await
    }
}

/// How one entity differs between two dates.
struct Difference {
    entity: Entity,
    details: Vec<history::Detail>,
}

/// How one entity differs between two dates.
#[Object]
impl Difference {
    /// The entity at the later date.
    async fn entity(&self) -> &Entity {
        &self.entity
    }

    #[graphql(flatten)]
    async fn with_details(&self) -> Details<'_> {
        Details { scope: &self.entity.scope, details: &self.details }
    }
}

struct DifferenceConnection(Page<u32, Difference>);

/// A difference in a list.
#[derive(SimpleObject)]
struct DifferenceEdge<'a> {
    /// Pass it as `after` to get what follows.
    cursor: String,
    /// The difference.
    node: &'a Difference,
}

/// A page of differences.
#[Object]
impl DifferenceConnection {
    /// This page's differences, oldest entity first.
    async fn nodes(&self, ctx: &Context<'_>) -> Result<Vec<&Difference>> {
        ctx.listed(self.0.items.iter().map(|(_, node)| node))
    }

    /// This page's differences, with their cursors.
    async fn edges(&self, ctx: &Context<'_>) -> Result<Vec<DifferenceEdge<'_>>> {
        ctx.listed(self.0.items.iter().map(|(place, node)| DifferenceEdge { cursor: encode(place), node }))
    }

    /// Where this page lies.
    async fn page_info(&self) -> PageInfo {
        self.0.info()
    }
}

#[derive(Default)]
pub(crate) struct HistoryQuery;

#[Object]
impl HistoryQuery {
    /// Who changed what, newest first.
    async fn history(
        &self,
        ctx: &Context<'_>,
        filter: Option<ChangeFilter>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<ChangeConnection> {
        page(
            ctx,
            ctx.request().scope().await?,
            filter.unwrap_or_default().try_into()?,
            true,
            Window::new(first, after)?,
        )
        .await
    }

    /// The same changes, oldest first, for an app to follow. Keep `pageInfo.endCursor` and send it as `after`: there
    /// is no gap or repeat, whenever you come back.
    async fn changes(
        &self,
        ctx: &Context<'_>,
        filter: Option<ChangeFilter>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<ChangeConnection> {
        page(
            ctx,
            ctx.request().scope().await?,
            filter.unwrap_or_default().try_into()?,
            false,
            Window::new(first, after)?,
        )
        .await
    }

    /// The cursor after the last change that this request sees. Read what you need beside it, then follow from it.
    async fn latest_cursor(&self, ctx: &Context<'_>) -> Result<String> {
        Ok(encode(&Cursor::after_all_of(ctx.request().scope().await?.snapshot().position)))
    }

    /// What is different between two dates. What changed and changed back is not.
    async fn diff(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Narrows it to this entity and all that it owns, such as a table and its columns.")]
        within: Option<ID>,
        from: DateTime<Utc>,
        #[graphql(desc = "Now, unless given.")] to: Option<DateTime<Utc>>,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<DifferenceConnection> {
        if to.is_some_and(|to| to < from) {
            return Err(Fault::new(ErrorCode::InvalidValue, say!("from is later than to; swap them")).into());
        }
        let (earlier, later) = (Scope::as_of(ctx, Some(from)).await?, Scope::as_of(ctx, to).await?);
        let mut keys = None;
        if let Some(id) = within {
            let root = ctx.request().scope().await?.require(&EntityRef::Id(guid(&id)?)).await?.row.key;
            let owned = [&earlier, &later].into_iter().flat_map(|scope| scope.snapshot().with_owned([root], |_| true));
            keys = Some(owned.map(|key| key.0).collect::<RoaringBitmap>());
        }
        let window = Window::<u32>::new(first, after)?;
        let start = EntityKey(window.after.map_or(0, |after| after.saturating_add(1)));
        let (found, more) = later.view().differences(earlier.view(), keys.as_ref(), start, window.size).await?;
        let page = window.page_of(
            found
                .into_iter()
                .map(|(row, details)| (row.key.0, Difference { entity: later.wrap(row), details }))
                .collect(),
            more,
        );
        ctx.spend(page.items.len() * limits::OBJECT_COST)?;
        Ok(DifferenceConnection(page))
    }
}
