//! Changes that apply to many entities at once.

use std::collections::HashSet;

use async_graphql::{Context, InputObject};
use gazetteer_model::{
    self as model, EndMode, EndWrite, EntityKey, EntityRef, EntityWrite, Error, ErrorCode, Fault, Operation, limits,
    say,
};
use gazetteer_search::Wanted;
use roaring::RoaringBitmap;

use crate::arguments::{EntityReference, convert_each};
use crate::context::RequestContext;
use crate::effect::{EffectPayload, effect_of};
use crate::errors::Result;
use crate::search::{SearchFilter, search_of};

/// All the hits of a search, as `Query.search` finds them. Approximate hits do not count.
#[derive(InputObject)]
pub(crate) struct SearchInput {
    /// The words to find.
    text: Option<String>,
    /// What the hits must meet.
    filter: Option<SearchFilter>,
}

pub(crate) struct Bulk {
    pub entities: Option<Vec<EntityReference>>,
    pub search: Option<SearchInput>,
    pub reason: Option<String>,
    pub dry_run: bool,
}

async fn hits(ctx: &Context<'_>, SearchInput { text, filter }: SearchInput) -> model::Result<Vec<EntityRef>> {
    let (index, search) = (ctx.request().search_view().await?, search_of(text, filter, None)?);
    let found = index.find(move |finder| finder.search(&search, Wanted::NONE)).await?;
    if found.is_unfinished {
        let message = say!(
            "the search asks for nothing, or has a clause with no value, so it would change too much; complete it"
        );
        return Err(Fault::new(ErrorCode::InvalidValue, message).into());
    }
    // Nobody means to change what is only like the thing that they named.
    let hits = if found.loose { RoaringBitmap::new() } else { found.all & index.view.snapshot().graph.live() };
    if hits.len() > limits::BATCH_ENTITIES as u64 {
        return Err(Fault::over_limit(say!("the number of hits"), hits.len() as usize, limits::BATCH_ENTITIES).into());
    }
    Ok(hits.into_iter().map(|key| EntityRef::Key(EntityKey(key))).collect())
}

/// A mistake in what is applied would be told once for each entity.
fn each_once(error: Error, argument: &str) -> Error {
    let Error::Refused(mut faults) = error else { return error };
    let mut told = HashSet::new();
    faults.retain(|fault| told.insert(fault.message.clone()));
    for fault in &mut faults {
        fault.path.truncate(usize::from(argument == "entities" && fault.path.len() == 1));
    }
    Error::Refused(faults).under(argument)
}

impl Bulk {
    /// Changes the same end of each entity.
    pub async fn link(
        self,
        ctx: &Context<'_>,
        name: &str,
        mode: EndMode,
        targets: Vec<EntityReference>,
    ) -> Result<EffectPayload> {
        match convert_each(targets, EntityRef::try_from) {
            Ok(targets) => {
                let end = EndWrite::new(name, mode, targets);
                self.write(ctx, &|write| write.ends.push(end.clone())).await
            }
            Err(error) => EffectPayload::of(Err(error)),
        }
    }

    /// `fill` says what to write to each.
    pub async fn write(self, ctx: &Context<'_>, fill: &(dyn Fn(&mut EntityWrite) + Sync)) -> Result<EffectPayload> {
        let argument = if self.entities.is_some() { "entities" } else { "search" };
        let write = async {
            let chosen = match (self.entities, self.search) {
                (Some(entities), None) => convert_each(entities, EntityRef::try_from)?,
                (None, Some(search)) => hits(ctx, search).await?,
                _ => return Err(Fault::new(ErrorCode::InvalidValue, say!("give either entities or search")).into()),
            };
            let mut writes: Vec<EntityWrite> = chosen.into_iter().map(EntityWrite::existing).collect();
            writes.iter_mut().for_each(fill);
            effect_of(ctx, Operation::Put(writes), self.reason, self.dry_run).await
        };
        EffectPayload::of(write.await.map_err(|error| each_once(error, argument)))
    }
}
