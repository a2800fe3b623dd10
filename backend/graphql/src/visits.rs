//! The pages that users open.

use async_graphql::{Context, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_activity::KEPT_DAYS;
use gazetteer_model::{EntityKey, EntityRef};

use crate::arguments::guid;
use crate::context::RequestContext;
use crate::errors::{Result, payload};
use crate::limits;
use crate::scalars::time;
use crate::scope::Entity;

/// An entity whose page you opened.
#[derive(SimpleObject)]
struct RecentView {
    /// The entity.
    entity: Entity,
    /// When you last did.
    viewed_at: DateTime<Utc>,
}

/// An entity whose page is often opened.
#[derive(SimpleObject)]
struct ViewCount {
    /// The entity.
    entity: Entity,
    /// Each user counts once a day.
    count: i64,
}

payload! {
    /// The answer to recording a view.
    ViewPayload {
        /// The entity's id.
        viewed_id: ID
    }
}

/// The first of those that are live.
async fn live(
    ctx: &Context<'_>,
    mut all: Vec<(EntityKey, i64)>,
    first: i32,
) -> Result<impl Iterator<Item = (Entity, i64)>> {
    let scope = ctx.request().scope().await?;
    all.retain(|(key, _)| scope.snapshot().graph.is_live(*key));
    all.truncate(limits::bounded("first", first, 0, limits::VIEWS)?);
    ctx.spend(limits::SCAN_COST + all.len() * limits::OBJECT_COST)?;
    let rows = scope.rows(&Vec::from_iter(all.iter().map(|(key, _)| *key))).await?;
    Ok(all.into_iter().filter_map(move |(key, figure)| Some((scope.wrap(rows.get(&key)?.clone()), figure))))
}

#[derive(Default)]
pub(crate) struct VisitQuery;

#[Object]
impl VisitQuery {
    /// The live entities whose pages you opened in the last 90 days, latest first.
    async fn recently_viewed(
        &self,
        ctx: &Context<'_>,
        #[graphql(default = 10, desc = "At most 100.")] first: i32,
    ) -> Result<Vec<RecentView>> {
        let request = ctx.request();
        let all = request.services.activity.last_visits(request.tenant().await?.id(), request.user()?.id).await?;
        Ok(live(ctx, all, first).await?.map(|(entity, at)| RecentView { entity, viewed_at: time(at) }).collect())
    }

    /// The live entities whose pages were opened most, by all users.
    async fn most_viewed(
        &self,
        ctx: &Context<'_>,
        #[graphql(default = 7, desc = "Days in UTC, today included. At most 90.")] days: i32,
        #[graphql(default = 10, desc = "At most 100.")] first: i32,
    ) -> Result<Vec<ViewCount>> {
        let (request, days) = (ctx.request(), limits::bounded("days", days, 1, KEPT_DAYS)?);
        let all = request.services.activity.most_visited(request.tenant().await?.id(), days).await?;
        Ok(live(ctx, all, first).await?.map(|(entity, count)| ViewCount { entity, count }).collect())
    }
}

#[derive(Default)]
pub(crate) struct VisitMutation;

#[Object]
impl VisitMutation {
    /// Notes that you opened an entity's page. Any user may, and it is not a change to the catalog.
    async fn entity_view_record(&self, ctx: &Context<'_>, id: ID) -> Result<ViewPayload> {
        let request = ctx.request();
        let record = async {
            let entity = request.fresh_scope().await?.require(&EntityRef::Id(guid(&id)?)).await?.row.key;
            request.services.activity.record_visit(request.tenant().await?.id(), request.user()?.id, entity).await
        };
        ViewPayload::of(record.await.map(|()| id))
    }
}
