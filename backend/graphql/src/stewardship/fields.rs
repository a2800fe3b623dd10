//! An entity's retention, usage and statistics.

use async_graphql::{Context, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_governance::stewardship;
use gazetteer_model::Aspect;

use super::RetentionStart;
use super::suggestions::ValueKind;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::figures::StatisticsOf;
use crate::limits;
use crate::scalars::{Long, time};
use crate::scope::Entity;

/// How long an entity's data should be kept.
#[derive(SimpleObject)]
struct Retention {
    /// For how long.
    days: u32,
    /// From when they count.
    start: RetentionStart,
    /// Why.
    note: Option<String>,
    /// The container whose policy it is. Null when it is the entity's own.
    from: Option<Entity>,
    /// Null for what holds no data of its own, as a container or a view.
    expires_at: Option<DateTime<Utc>>,
}

/// When an entity's data was last used, as far as sources tell.
#[derive(SimpleObject)]
struct Usage {
    /// The last write. Where a source only counts writes, the crawl that first saw the count rise.
    written_at: Option<DateTime<Utc>>,
    /// The last read. Where a source only counts reads, the crawl that first saw the count rise.
    read_at: Option<DateTime<Utc>>,
}

/// What a column's values are like.
#[derive(SimpleObject)]
struct ColumnStatistics {
    /// When they were read.
    measured_at: DateTime<Utc>,
    /// The rows that were looked at. Profiling takes at most 10,000. An engine may leave out any of the figures.
    row_count: Option<Long>,
    /// Of those rows, from 0 to 1.
    null_share: Option<f64>,
    /// Among those rows, without null.
    distinct_count: Option<Long>,
    /// The least of numbers and dates, unless profiling finds them personal or a policy masks them.
    minimum: Option<String>,
    /// The greatest, where `minimum` may be given.
    maximum: Option<String>,
    /// What four in five of its values are.
    looks_like: Option<ValueKind>,
}

pub(crate) struct StewardshipFields<'a>(pub &'a Entity);

#[Object]
impl StewardshipFields<'_> {
    /// How long its data should be kept: its own policy, or else its nearest container's.
    async fn retention(&self, ctx: &Context<'_>) -> Result<Option<Retention>> {
        let Entity { scope, row } = self.0;
        let Some(&holder) = stewardship::Retention::holders(scope.snapshot(), row.key).first() else { return Ok(None) };
        let aspects = scope.aspects(holder).await?;
        let stated = aspects.iter().find(|aspect| aspect.name == Aspect::RETENTION);
        let Some(policy) = stated.and_then(|aspect| stewardship::Retention::read(&aspect.values)) else {
            return Ok(None);
        };
        let usage = ctx.request().figures(scope).load_one(row.key).await?;
        Ok(Some(Retention {
            expires_at: policy.end_for(scope.snapshot(), row, usage.as_ref()).map(time),
            from: scope.entity((holder != row.key).then_some(holder)).await?,
            days: policy.days,
            start: policy.start.into(),
            note: ctx.priced(policy.note.as_deref())?.map(str::to_owned),
        }))
    }

    /// When its data was last written and read. Null when neither is known. It is as of now, whatever `asOf` says.
    async fn usage(&self, ctx: &Context<'_>) -> Result<Option<Usage>> {
        let usage = ctx.request().figures(&self.0.scope).load_one(self.0.row.key).await?.unwrap_or_default();
        let is_known = usage.written_at.or(usage.read_at).is_some();
        Ok(is_known.then(|| Usage { written_at: usage.written_at.map(time), read_at: usage.read_at.map(time) }))
    }

    /// For a column, what profiling, or an engine's ANALYZE, last found. It is as of now, whatever `asOf` says.
    async fn statistics(&self, ctx: &Context<'_>) -> Result<Option<ColumnStatistics>> {
        let found = ctx.request().figures(&self.0.scope).load_one(StatisticsOf(self.0.row.key)).await?;
        let found = found.map(|(at, figures)| (at, self.0.scope.view().screen_statistics(self.0.row.key, figures)));
        Ok(found.map(|(at, figures)| ColumnStatistics {
            measured_at: time(at),
            row_count: figures.rows.map(Long::from),
            null_share: figures
                .nulls
                .zip(figures.rows)
                .map(|(nulls, rows)| (nulls as f64 / rows.max(1) as f64).min(1.0)),
            distinct_count: figures.distinct.map(Long::from),
            minimum: figures.minimum,
            maximum: figures.maximum,
            looks_like: figures.looks_like.map(Into::into),
        }))
    }

    /// Whether you follow it.
    async fn is_followed(&self, ctx: &Context<'_>) -> Result<bool> {
        ctx.spend(limits::QUERY_COST)?;
        let request = ctx.request();
        Ok(request
            .services
            .stewardship
            .followed(self.0.scope.view(), request.user()?.id)
            .await?
            .contains(&self.0.row.key))
    }
}
