//! Creates, changes and deletes entities.

mod input;

use std::sync::Arc;

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use gazetteer_catalog::{Receipt, Written};
use gazetteer_model::{
    self as model, Batch, EntityKey, EntityRef, Identity, Operation, Rename, Returning, Subject, say,
};

use self::input::{EntityChange, EntityInput};
pub(crate) use self::input::{TranslationInput, translation_writes, values};
use crate::arguments::{EntityReference, convert_each};
use crate::context::RequestContext;
use crate::effect::Effect;
use crate::errors::{Result, UserError, payload, split};
use crate::scope::{Entity, Scope};

payload! {
    /// The answer to changing one entity.
    EntityPayload {
        /// The entity as it now is. Null if you may not see it.
        entity: Entity
    }
}

impl EntityPayload {
    /// A write may hide its entity from its own author.
    fn if_shown(outcome: model::Result<Option<Entity>>) -> Result<Self> {
        split(outcome).map(|(entity, user_errors)| Self { entity: entity.flatten(), user_errors })
    }
}

/// The answer to writing entities.
#[derive(SimpleObject)]
struct EntitiesUpsertPayload {
    /// One for each entity given, in order.
    results: Option<Vec<EntityResult>>,
    /// What it did, or in a dry run what it would do, such as the tags that a new link would carry.
    effect: Option<Effect>,
    /// Empty when it succeeded.
    user_errors: Vec<UserError>,
}

payload! {
    /// The answer to a mutation of many entities.
    CountPayload {
        /// The entities that it changed, those that went with the named ones included.
        count: u64
    }
}

/// What a write did to an entity.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "gazetteer_catalog::Outcome")]
enum Outcome {
    /// It is new.
    Created,
    /// It was there, and is different now.
    Updated,
    /// It was just so already.
    Unchanged,
}

pub(crate) struct EntityResult {
    /// Absent in a dry run.
    scope: Option<Arc<Scope>>,
    written: Written,
}

/// One written entity.
#[Object]
impl EntityResult {
    /// Its GUID. In a dry run, one made for a new entity is not kept.
    async fn id(&self) -> ID {
        self.written.guid.into()
    }

    /// What the write did.
    async fn outcome(&self) -> Outcome {
        self.written.outcome.into()
    }

    /// The entity as it now is. Null in a dry run.
    async fn entity(&self, ctx: &Context<'_>) -> Result<Option<Entity>> {
        let Some(scope) = &self.scope else { return Ok(None) };
        ctx.spend_on_items(1)?;
        Ok(scope.entity(Some(self.written.key)).await?)
    }
}

async fn commit(
    ctx: &Context<'_>,
    operation: Operation,
    source: Option<String>,
    reason: Option<String>,
) -> model::Result<(Receipt, Arc<Scope>)> {
    ctx.request().commit(ctx.request().batch(vec![operation], source, reason)?).await
}

pub(crate) async fn written(scope: &Arc<Scope>, key: EntityKey) -> model::Result<Entity> {
    let purged = || {
        model::Fault::new(model::ErrorCode::NotFound, say!("it was changed, and has been purged or hidden since"))
            .into()
    };
    scope.entity(Some(key)).await?.ok_or_else(purged)
}

fn subject(entity: EntityReference, expected_version: Option<u32>) -> model::Result<Subject> {
    Ok(Subject { entity: EntityRef::try_from(entity).map_err(|fault| fault.under("entity"))?, expected_version })
}

async fn change_many(
    ctx: &Context<'_>,
    entities: Vec<EntityReference>,
    operation: fn(Vec<Subject>) -> Operation,
    reason: Option<String>,
) -> Result<CountPayload> {
    let change = async {
        let subjects = convert_each(entities, |entity| EntityRef::try_from(entity).map(Subject::from))?;
        let (receipt, _) = commit(ctx, operation(subjects), None, reason).await?;
        Ok::<_, model::Error>((receipt.deleted.len() + receipt.restored.len()) as u64 + receipt.purged)
    };
    CountPayload::of(change.await.map_err(|error| error.under("entities")))
}

#[derive(Default)]
pub(crate) struct EntityMutation;

#[Object]
impl EntityMutation {
    /// Creates or updates up to 50,000 entities, which may link to each other in any order. Sending the same again
    /// changes nothing.
    async fn entities_upsert(
        &self,
        ctx: &Context<'_>,
        entities: Vec<EntityInput>,
        #[graphql(desc = "The system that states this. Without it, it is people's work, which no source overwrites.")]
        source: Option<String>,
        reason: Option<String>,
        #[graphql(default, desc = "Checks it and says what it would do, and writes nothing.")] dry_run: bool,
        #[graphql(
            default = true,
            desc = "A deleted name that is written again is the old entity, or if false a new one with people's work on the old."
        )]
        revive: bool,
    ) -> Result<EntitiesUpsertPayload> {
        let request = ctx.request();
        let upsert = async {
            let batch = request.batch(
                vec![Operation::Put(convert_each(entities, EntityInput::into_write)?)],
                source,
                reason,
            )?;
            let returning = if revive { Returning::Same } else { Returning::New };
            let batch = Batch { returning, ..batch };
            if dry_run { request.commit_unless(true, batch).await } else { request.commit_stated(batch).await }
        };
        let (done, user_errors) = split(upsert.await.map_err(|error| error.under("entities")))?;
        let Some((mut receipt, scope)) = done else {
            return Ok(EntitiesUpsertPayload { results: None, effect: None, user_errors });
        };
        let result = |written| EntityResult { scope: (!dry_run).then(|| scope.clone()), written };
        let results = std::mem::take(&mut receipt.written).into_iter().map(result).collect();
        Ok(EntitiesUpsertPayload {
            results: Some(results),
            effect: Some(Effect { scope, receipt: Arc::new(receipt) }),
            user_errors,
        })
    }

    /// Changes some of an entity's attributes, links, aspects and translations.
    async fn entity_update(
        &self,
        ctx: &Context<'_>,
        entity: EntityReference,
        change: EntityChange,
        expected_version: Option<u32>,
        #[graphql(desc = "As in `entitiesUpsert`.")] source: Option<String>,
        reason: Option<String>,
    ) -> Result<EntityPayload> {
        let update = async {
            let identity = Identity::Existing(subject(entity, None)?.entity);
            let write = change.into_write(identity, expected_version).map_err(|fault| fault.under("change"))?;
            let done = ctx
                .request()
                .commit_stated(ctx.request().batch(vec![Operation::Put(vec![write])], source, reason)?)
                .await;
            let (receipt, scope) = done.map_err(|error| error.of_only_item("entity", "change"))?;
            scope.entity(Some(receipt.written[0].key)).await
        };
        EntityPayload::if_shown(update.await)
    }

    /// Renames an entity. It keeps its id, tags and links, and the qualified names of what lies in it follow.
    async fn entity_rename(
        &self,
        ctx: &Context<'_>,
        entity: EntityReference,
        name: Option<String>,
        #[graphql(desc = "Without it, the new name takes the old one's place if that is its last step.")]
        qualified_name: Option<String>,
        expected_version: Option<u32>,
        reason: Option<String>,
    ) -> Result<EntityPayload> {
        let rename = async {
            let rename = Rename { subject: subject(entity, expected_version)?, name, qualified_name };
            let done = commit(ctx, Operation::Rename(rename), None, reason).await;
            let (receipt, scope) = done.map_err(|error| error.of_only_item("entity", "entity"))?;
            scope.entity(Some(receipt.written[0].key)).await
        };
        EntityPayload::if_shown(rename.await)
    }

    /// Marks one entity, and all that it owns, as deleted, unless it has changed since it was read.
    async fn entity_delete(
        &self,
        ctx: &Context<'_>,
        entity: EntityReference,
        expected_version: Option<u32>,
        reason: Option<String>,
    ) -> Result<CountPayload> {
        let delete = async {
            let done = commit(ctx, Operation::Delete(vec![subject(entity, expected_version)?]), None, reason).await;
            Ok(done.map_err(|error| error.of_only_item("entity", "entity"))?.0.deleted.len() as u64)
        };
        CountPayload::of(delete.await)
    }

    /// Marks entities, and all that they own, as deleted. Their names become free, and their ids still find them.
    async fn entities_delete(
        &self,
        ctx: &Context<'_>,
        entities: Vec<EntityReference>,
        reason: Option<String>,
    ) -> Result<CountPayload> {
        change_many(ctx, entities, Operation::Delete, reason).await
    }

    /// Brings back deleted entities, with all that was deleted with them, and their links.
    async fn entities_restore(
        &self,
        ctx: &Context<'_>,
        entities: Vec<EntityReference>,
        reason: Option<String>,
    ) -> Result<CountPayload> {
        change_many(ctx, entities, Operation::Restore, reason).await
    }

    /// Erases deleted entities, what they own and their history, for good. For administrators.
    async fn entities_purge(
        &self,
        ctx: &Context<'_>,
        entities: Vec<EntityReference>,
        reason: Option<String>,
    ) -> Result<CountPayload> {
        change_many(ctx, entities, Operation::Purge, reason).await
    }
}
