//! Offers likely twins, and merges them.

use async_graphql::{Context, ID, Object, SimpleObject};
use gazetteer_ingest::twins;
use gazetteer_model::{self as model, EntityRef, Merge, Operation};

use crate::arguments::{EntityReference, guid};
use crate::context::RequestContext;
use crate::errors::{Result, UserError, split};
use crate::limits;
use crate::scope::{Entity, Scope};

const TWINS: usize = 200;

/// Two entities that are probably one thing.
#[derive(SimpleObject)]
struct LikelyTwins {
    /// The one to give up, which is known only at second hand, or is the newer.
    duplicate: Entity,
    /// The one to keep.
    original: Entity,
}

/// The answer to merging two entities.
#[derive(SimpleObject)]
struct EntityMergePayload {
    /// The original as it now is. In a dry run it is unchanged.
    entity: Option<Entity>,
    /// The entities that were merged, or would be: the duplicate, and all that it held.
    count: Option<u64>,
    /// Empty when it succeeded.
    user_errors: Vec<UserError>,
}

#[derive(Default)]
pub(crate) struct TwinQuery;

#[Object]
impl TwinQuery {
    /// Assets whose names end alike, and which a feed or a script may have made a second time. Without `of`, it lists
    /// only systems, databases and schemas.
    async fn likely_twins(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The id of one of the two.")] of: Option<ID>,
        #[graphql(default = 50, desc = "How many, at most 200.")] first: i32,
    ) -> Result<Vec<LikelyTwins>> {
        let first = limits::bounded("first", first, 1, TWINS)?;
        ctx.spend(limits::REPORT_COST)?;
        let index = ctx.request().search_view().await?;
        let scope = Scope::new(index.view.clone());
        let found = match of {
            Some(id) => twins::of_entity(&index, &scope.require(&EntityRef::Id(guid(&id)?)).await?.row, first).await?,
            None => twins::of_catalog(&index.view, first).await?,
        };
        let mut shown = Vec::new();
        for twins in found {
            let both = scope.entity(Some(twins.duplicate)).await?.zip(scope.entity(Some(twins.original)).await?);
            shown.extend(both.map(|(duplicate, original)| LikelyTwins { duplicate, original }));
        }
        ctx.listed(shown)
    }
}

#[derive(Default)]
pub(crate) struct MergeMutation;

#[Object]
impl MergeMutation {
    /// Makes one entity of two, and of the namesakes within them. The original takes the duplicate's values, tags,
    /// links, runs and checks, and answers to its id and names. It cannot be undone.
    async fn entity_merge(
        &self,
        ctx: &Context<'_>,
        duplicate: EntityReference,
        original: EntityReference,
        reason: Option<String>,
        #[graphql(default, desc = "Checks it and says what it would do, and writes nothing.")] dry_run: bool,
    ) -> Result<EntityMergePayload> {
        let merge = async {
            let subject = |entity, field| EntityRef::try_from(entity).map_err(|fault: model::Fault| fault.under(field));
            let (duplicate, original) =
                (subject(duplicate, "duplicate")?.into(), subject(original, "original")?.into());
            let batch = ctx.request().batch(vec![Operation::Merge(Merge { duplicate, original })], None, reason)?;
            // A message that has found the duplicate would leave its run and its facts there.
            let (feeds, tenant) = (&ctx.request().services.feeds, ctx.request().tenant().await?);
            let _turn = if dry_run { None } else { Some(feeds.turn(tenant.id()).await?) };
            let (receipt, scope) = ctx.request().commit_unless(dry_run, batch).await?;
            Ok::<_, model::Error>((scope.entity(Some(receipt.written[0].key)).await?, receipt.merged))
        };
        let (done, user_errors) = split(merge.await)?;
        let (entity, count) = done.unzip();
        Ok(EntityMergePayload { entity: entity.flatten(), count, user_errors })
    }
}
