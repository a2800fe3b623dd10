//! Following assets, and being told when they change.

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_governance::stewardship;
use gazetteer_model::EntityRef;

use crate::arguments::guid;
use crate::context::RequestContext;
use crate::entity::EntityConnection;
use crate::errors::{Result, payload};
use crate::limits;
use crate::paging::{Window, connection};
use crate::scalars::time;
use crate::scope::Entity;
use crate::sources::SchemaChange;
use crate::writes::EntityPayload;

/// What a notice tells.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "stewardship::NoticeKind")]
enum NoticeKind {
    /// Columns came, went, or have another name or type.
    SchemaChanged,
    /// It should no longer be used.
    Deprecated,
    /// It is gone.
    Deleted,
}

/// Something that happened to what you follow, or upstream of it.
#[derive(SimpleObject, Clone)]
pub(crate) struct Notice {
    /// It never changes.
    id: ID,
    /// What happened.
    kind: NoticeKind,
    /// When.
    time: DateTime<Utc>,
    /// The name of the user who did it.
    actor: String,
    /// Whether you have marked it as seen.
    is_seen: bool,
    /// What it happened to.
    subject: Entity,
    /// What you follow: the subject, a container of it, or something downstream.
    followed: Entity,
    /// Whether the subject lies upstream of that.
    is_upstream: bool,
    /// The first 20 changes to its columns.
    schema_changes: Vec<SchemaChange>,
    /// How many there are.
    schema_change_count: u64,
}

connection! {
    /// A page of notices.
    NoticeConnection, NoticeEdge, Notice
}

payload! {
    /// The answer to marking notices as seen.
    NoticesSeenPayload {
        /// How many were new.
        count: usize
    }
}

async fn own_notices(ctx: &Context<'_>) -> Result<Vec<(stewardship::Notice, bool)>> {
    ctx.spend(limits::REPORT_COST)?;
    let request = ctx.request();
    Ok(request.services.stewardship.notices(request.scope().await?.view(), request.user()?.id).await?)
}

#[derive(Default)]
pub(crate) struct NoticeQuery;

#[Object]
impl NoticeQuery {
    /// What you follow, oldest first.
    async fn followed(&self, ctx: &Context<'_>, first: Option<i32>, after: Option<String>) -> Result<EntityConnection> {
        ctx.spend(limits::QUERY_COST)?;
        let (request, scope) = (ctx.request(), ctx.request().scope().await?);
        let keys = request.services.stewardship.followed(scope.view(), request.user()?.id).await?;
        Ok(EntityConnection::of_set(scope, &keys.into_iter().map(|key| key.0).collect(), Window::new(first, after)?))
    }

    /// Yours, latest first. The last 500 are kept.
    async fn notices(&self, ctx: &Context<'_>, first: Option<i32>, after: Option<String>) -> Result<NoticeConnection> {
        let (window, all, scope) = (Window::new(first, after)?, own_notices(ctx).await?, ctx.request().scope().await?);
        let total = all.len();
        let page = window.page(all.into_iter().map(|one| ((-one.0.position.0, one.0.subject.0), one)));
        let keys = Vec::from_iter(page.items.iter().flat_map(|(_, (notice, _))| [notice.subject, notice.followed]));
        let rows = scope.rows(&keys).await?;
        let page = page.filter_map(|(notice, is_seen)| {
            let subject = scope.wrap(rows.get(&notice.subject)?.clone());
            Some(Notice {
                id: format!("{}:{}", notice.position.0, subject.row.guid).into(),
                kind: notice.kind.into(),
                time: time(notice.time),
                actor: notice.actor,
                is_seen,
                subject,
                followed: scope.wrap(rows.get(&notice.followed)?.clone()),
                is_upstream: notice.is_upstream,
                schema_changes: notice.changes.into_iter().map(Into::into).collect(),
                schema_change_count: notice.change_count,
            })
        });
        Ok(NoticeConnection::new(total, page))
    }

    /// How many of your notices you have not marked as seen.
    async fn unseen_notice_count(&self, ctx: &Context<'_>) -> Result<usize> {
        Ok(own_notices(ctx).await?.iter().filter(|(_, is_seen)| !is_seen).count())
    }
}

#[derive(Default)]
pub(crate) struct NoticeMutation;

#[Object]
impl NoticeMutation {
    /// Follows an entity, with all that lies in it. Any user may, and it is not a change to the catalog.
    async fn entity_follow(
        &self,
        ctx: &Context<'_>,
        id: ID,
        #[graphql(default = true, desc = "False stops following it.")] follow: bool,
    ) -> Result<EntityPayload> {
        let request = ctx.request();
        let set = async {
            let scope = request.fresh_scope().await?;
            let entity = scope.require(&EntityRef::Id(guid(&id)?)).await?;
            request.services.stewardship.follow(scope.view(), request.user()?.id, entity.row.key, follow).await?;
            Ok(entity)
        };
        EntityPayload::of(set.await)
    }

    /// Marks all of your notices as seen.
    async fn notices_mark_seen(&self, ctx: &Context<'_>) -> Result<NoticesSeenPayload> {
        let (request, scope) = (ctx.request(), ctx.request().fresh_scope().await?);
        NoticesSeenPayload::of(request.services.stewardship.mark_seen(scope.view(), request.user()?.id).await)
    }
}
