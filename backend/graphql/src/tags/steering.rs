//! Says which way tags cross links, and blocks them.

use async_graphql::{Context, InputObject, Object};
use gazetteer_model::{EntityRef, Fault, LinkRef, Operation, Steer, Steering};

use crate::arguments::EntityReference;
use crate::effect::{EffectPayload, with_effect};
use crate::errors::Result;
use crate::types::Propagation;

/// Names the link between two entities, in either order. In lineage, a link joins a data set and a job.
#[derive(InputObject)]
struct LinkReference {
    /// One of its entities.
    from: EntityReference,
    /// The other.
    to: EntityReference,
    /// Its `typeName`, when several links join the two.
    #[graphql(name = "type")]
    type_name: Option<String>,
}

/// Names a direct tag.
#[derive(InputObject)]
struct ClassificationReference {
    /// The entity that has it directly.
    source: EntityReference,
    /// The name of its type.
    #[graphql(name = "type")]
    type_name: String,
}

fn steering(link: LinkReference, steer: Result<Steer, Fault>) -> Result<Operation, Fault> {
    let end = |entity: EntityReference| EntityRef::try_from(entity).map_err(|fault| fault.under("link"));
    Ok(Operation::Steer(Steering {
        link: LinkRef { from: end(link.from)?, to: end(link.to)?, link_type: link.type_name },
        steer: steer?,
    }))
}

fn block(tag: ClassificationReference, blocked: bool) -> Result<Steer, Fault> {
    let source = EntityRef::try_from(tag.source).map_err(|fault| fault.under("classification"))?;
    Ok(Steer::Block { source, tag: tag.type_name, blocked })
}

#[derive(Default)]
pub(crate) struct SteeringMutation;

#[Object]
impl SteeringMutation {
    /// Sets the way in which tags cross all links of a relationship type. `ONE_TO_TWO` on `generic_columns` or
    /// `hive_table_columns` makes a table's tags reach its columns. For those who may manage types.
    async fn relationship_propagation_set(
        &self,
        ctx: &Context<'_>,
        relationship: String,
        propagation: Propagation,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        with_effect(ctx, Ok(Operation::SetPropagation(relationship, propagation.into())), reason, dry_run).await
    }

    /// Sets the way in which tags cross one link. Its ends are one and two as its type has them: see `Link.from`.
    async fn link_propagation_set(
        &self,
        ctx: &Context<'_>,
        link: LinkReference,
        #[graphql(desc = "Null goes back to the way of the link's type.")] propagation: Option<Propagation>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        with_effect(ctx, steering(link, Ok(Steer::Direct(propagation.map(Into::into)))), reason, dry_run).await
    }

    /// Stops one tag from crossing one link. Other paths still carry it, and the link still carries other tags.
    async fn classification_block(
        &self,
        ctx: &Context<'_>,
        link: LinkReference,
        classification: ClassificationReference,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        with_effect(ctx, steering(link, block(classification, true)), reason, dry_run).await
    }

    /// Lets a blocked tag cross the link again.
    async fn classification_unblock(
        &self,
        ctx: &Context<'_>,
        link: LinkReference,
        classification: ClassificationReference,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        with_effect(ctx, steering(link, block(classification, false)), reason, dry_run).await
    }
}
