//! What needs attention: retention, reports, suggested tags and notices.

mod fields;
mod notices;
mod suggestions;

use async_graphql::{Context, Enum, ID, InputObject, Object};
use gazetteer_activity::KEPT_DAYS;
use gazetteer_catalog::SearchView;
use gazetteer_governance::stewardship::{self, Retention};
use gazetteer_model::{self as model, EntityKey, EntityRef};

pub(crate) use self::fields::StewardshipFields;
pub(crate) use self::notices::{NoticeMutation, NoticeQuery};
pub(crate) use self::suggestions::{SuggestionMutation, SuggestionQuery};
use crate::arguments::{EntityReference, guid};
use crate::bulk::{Bulk, SearchInput};
use crate::context::RequestContext;
use crate::effect::EffectPayload;
use crate::entity::EntityConnection;
use crate::errors::Result;
use crate::limits;
use crate::paging::Window;
use crate::scope::Scope;

const STALE_DAYS: usize = 3_650;

/// What is wrong with the assets of a report.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "stewardship::ReportKind")]
enum StewardshipReportKind {
    /// They are past their retention policy.
    Expired,
    /// They are known not to have been written for so many days.
    Stale,
    /// Neither they nor their containers have an owner.
    NoOwner,
    /// They have no description.
    NoDescription,
    /// Nothing lies downstream, and for so many days no read was recorded and nobody opened their page.
    NoReader,
}

/// From when a retention policy counts.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "stewardship::RetentionStart")]
enum RetentionStart {
    /// The last write to its data. Where no source tells that, the last change to its entity.
    LastWrite,
    /// Its entity's `createdAt`.
    Creation,
}

/// How long data should be kept.
#[derive(InputObject)]
struct RetentionInput {
    /// From 1 to 36,500.
    days: i32,
    /// From when they count.
    #[graphql(default_with = "RetentionStart::LastWrite")]
    start: RetentionStart,
    /// Why.
    note: Option<String>,
}

/// The index, and the entity that an answer keeps to.
async fn index_within(ctx: &Context<'_>, within: Option<ID>) -> model::Result<(SearchView, Option<EntityKey>)> {
    ctx.spend(limits::REPORT_COST)?;
    let index = ctx.request().search_view().await?;
    let Some(id) = within else { return Ok((index, None)) };
    let reference = EntityRef::Id(guid(&id)?);
    let root = index.view.find(&reference).await?.ok_or_else(|| reference.not_found())?.key;
    Ok((index, Some(root)))
}

#[derive(Default)]
pub(crate) struct ReportQuery;

#[Object]
impl ReportQuery {
    /// The live tables, topics and files that need attention, oldest first.
    async fn stewardship_report(
        &self,
        ctx: &Context<'_>,
        kind: StewardshipReportKind,
        #[graphql(desc = "A system, database or schema to keep to.")] within: Option<ID>,
        #[graphql(default = 90, desc = "At most 90 for `NO_READER`, and 3,650 for `STALE`.")] days: i32,
        first: Option<i32>,
        after: Option<String>,
    ) -> Result<EntityConnection> {
        let most = if kind == StewardshipReportKind::NoReader { KEPT_DAYS } else { STALE_DAYS };
        let (days, window) = (limits::bounded("days", days, 1, most)?, Window::new(first, after)?);
        let (index, within) = index_within(ctx, within).await?;
        let assets = ctx.request().services.stewardship.report(&index, kind.into(), within, days).await?;
        Ok(EntityConnection::of_set(&Scope::new(index.view), &assets, window))
    }
}

#[derive(Default)]
pub(crate) struct RetentionMutation;

#[Object]
impl RetentionMutation {
    /// Says how long the data of assets, or of all in containers, should be kept. Null takes the policy off. What is
    /// past it is reported, and never deleted.
    async fn entities_retention_set(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        retention: Option<RetentionInput>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        let policy = retention.map(|RetentionInput { days, start, note }| {
            limits::bounded("days", days, 1, Retention::MOST_DAYS).map(|days| Retention {
                days: days as u32,
                start: start.into(),
                note,
            })
        });
        let aspect = match policy.transpose() {
            Ok(policy) => Retention::write(policy.as_ref()),
            Err(fault) => return EffectPayload::of(Err(model::Error::from(fault).under("retention"))),
        };
        Bulk { entities, search, reason, dry_run }.write(ctx, &|write| write.aspects.push(aspect.clone())).await
    }
}
