//! Tags: who holds them, why, and how they are steered.

mod held;
mod steering;

use async_graphql::{Context, InputObject, Json, Object, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_model::{self as model, TagWrite, Values};

pub(crate) use self::held::HeldTags;
pub(crate) use self::steering::SteeringMutation;
use crate::arguments::EntityReference;
use crate::bulk::{Bulk, SearchInput};
use crate::effect::EffectPayload;
use crate::errors::Result;
use crate::scalars::time;

/// A time during which a tag holds.
#[derive(SimpleObject, InputObject)]
#[graphql(input_name = "PeriodInput")]
pub(crate) struct Period {
    /// Its first moment. Without one, it has always held.
    start: Option<DateTime<Utc>>,
    /// The first moment after it. Without one, it never ends.
    end: Option<DateTime<Utc>>,
}

impl From<&model::Period> for Period {
    fn from(period: &model::Period) -> Self {
        Self { start: period.start.map(time), end: period.end.map(time) }
    }
}

/// A tag to put on an entity, or an edit to the one of that type that it has. What is left out stays.
#[derive(InputObject)]
pub(crate) struct ClassificationInput {
    /// The name of its type.
    #[graphql(name = "type")]
    type_name: String,
    /// Values by attribute name. A null clears one.
    values: Option<Json<Values>>,
    /// Whether it follows lineage. A new tag does, unless this is false.
    propagate: Option<bool>,
    /// Whether it goes on spreading from and through deleted entities, until they are purged.
    outlives_delete: Option<bool>,
    /// When it holds. An empty list means always.
    validity: Option<Vec<Period>>,
}

impl From<ClassificationInput> for TagWrite {
    fn from(input: ClassificationInput) -> Self {
        let millis = |time: Option<DateTime<Utc>>| time.map(|time| time.timestamp_millis());
        let period = |Period { start, end }| model::Period { start: millis(start), end: millis(end), time_zone: None };
        Self {
            type_name: input.type_name,
            values: crate::writes::values(input.values),
            propagate: input.propagate,
            keep: input.outlives_delete,
            validity: input.validity.map(|periods| periods.into_iter().map(period).collect()),
        }
    }
}

#[derive(Default)]
pub(crate) struct TagMutation;

#[Object]
impl TagMutation {
    /// Puts tags on entities, or on all hits of a search, or edits those that they have. The tags spread at once.
    async fn entities_classify(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        classifications: Vec<ClassificationInput>,
        reason: Option<String>,
        #[graphql(default, desc = "Says what it would do, and writes nothing.")] dry_run: bool,
    ) -> Result<EffectPayload> {
        let tags: Vec<TagWrite> = classifications.into_iter().map(Into::into).collect();
        Bulk { entities, search, reason, dry_run }.write(ctx, &|write| write.tags.clone_from(&tags)).await
    }

    /// Takes direct tags off, and so retracts them from all that had them from there. A tag that an entity holds only
    /// by propagation stays: take it off its source, or block it.
    async fn entities_unclassify(
        &self,
        ctx: &Context<'_>,
        entities: Option<Vec<EntityReference>>,
        search: Option<SearchInput>,
        classifications: Vec<String>,
        reason: Option<String>,
        #[graphql(default)] dry_run: bool,
    ) -> Result<EffectPayload> {
        Bulk { entities, search, reason, dry_run }.write(ctx, &|write| write.untags.clone_from(&classifications)).await
    }
}
