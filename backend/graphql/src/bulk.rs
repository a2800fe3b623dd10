//! Changes that apply to many entities at once, and the account of what a change did or would do.

use std::collections::HashSet;
use std::sync::Arc;

use async_graphql::{Context, InputObject, Object, SimpleObject};
use gazetteer_catalog::Receipt;
use gazetteer_model::types::Role;
use gazetteer_model::{
    self as model, EntityKey, EntityRef, EntityWrite, Error, ErrorCode, Fault, Operation, limits, say,
};
use gazetteer_search::Wanted;
use roaring::{MultiOps, RoaringBitmap};

use crate::context::RequestContext;
use crate::entity::EntityConnection;
use crate::errors::{Result, convert_each, payload};
use crate::paging::Window;
use crate::scope::Scope;
use crate::search::{SearchFilter, search_of};
use crate::writes::EntityReference;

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

payload! {
    /// The answer to a change that can be tried first.
    EffectPayload {
        /// What it did, or in a dry run what it would do.
        effect: Effect
    }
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

pub(crate) async fn effect_of(
    ctx: &Context<'_>,
    operation: Operation,
    reason: Option<String>,
    dry_run: bool,
) -> model::Result<Effect> {
    let (receipt, scope) =
        ctx.request().commit_unless(dry_run, ctx.request().batch(vec![operation], None, reason)?).await?;
    Ok(Effect { scope, receipt: Arc::new(receipt) })
}

pub(crate) async fn with_effect(
    ctx: &Context<'_>,
    operation: Result<Operation, Fault>,
    reason: Option<String>,
    dry_run: bool,
) -> Result<EffectPayload> {
    EffectPayload::of(async { effect_of(ctx, operation?, reason, dry_run).await }.await)
}

pub(crate) struct Effect {
    /// In a dry run, the catalog as it is.
    pub scope: Arc<Scope>,
    pub receipt: Arc<Receipt>,
}

/// The holders that one type of tag gains and loses.
#[derive(SimpleObject)]
struct ClassificationEffect {
    /// The name of the type.
    type_name: String,
    /// The entities that did not hold it, and now do.
    gained: u64,
    /// The entities that held it, and no longer do.
    lost: u64,
}

impl Effect {
    /// Searches leave these out, as they do what is hidden, so counts that had them would not agree with what people see.
    fn plumbing(&self) -> RoaringBitmap {
        (self.receipt.snapshot.with_role(Role::is_plumbing) - &self.receipt.touched) | self.scope.view().hidden()
    }

    fn retagged(&self) -> RoaringBitmap {
        self.receipt.moves.iter().flat_map(|moved| [&moved.gained, &moved.lost]).union() - self.plumbing()
    }

    fn page(&self, mut keys: RoaringBitmap, first: Option<i32>, after: Option<String>) -> Result<EntityConnection> {
        let graph = &self.scope.snapshot().graph;
        keys = (&keys & graph.live()) | (&keys & graph.deleted());
        Ok(EntityConnection::of_set(&self.scope, &keys, Window::new(first, after)?))
    }
}

/// What a change does to the catalog.
#[Object]
impl Effect {
    /// The entities whose values, links, own tags or aspects change. A dry run leaves out those that it would create.
    async fn changed(&self, first: Option<i32>, after: Option<String>) -> Result<EntityConnection> {
        self.page(self.receipt.touched.clone(), first, after)
    }

    /// How many entities gain or lose a tag, directly or by propagation.
    async fn retagged_count(&self) -> u64 {
        self.retagged().len()
    }

    /// Those entities. A dry run leaves out those that it would create.
    #[graphql(name = "retagged")]
    async fn retagged_entities(&self, first: Option<i32>, after: Option<String>) -> Result<EntityConnection> {
        self.page(self.retagged(), first, after)
    }

    /// The same by type of tag, in the order of their names.
    async fn classifications(&self, ctx: &Context<'_>) -> Result<Vec<ClassificationEffect>> {
        let plumbing = self.plumbing();
        let mut effects = ctx.listed(self.receipt.moves.iter().filter_map(|moved| {
            let type_name = self.receipt.snapshot.types.get(moved.tag)?.name().to_owned();
            Some(ClassificationEffect {
                type_name,
                gained: moved.gained.difference_len(&plumbing),
                lost: moved.lost.difference_len(&plumbing),
            })
        }))?;
        effects.sort_by(|a, b| a.type_name.cmp(&b.type_name));
        Ok(effects)
    }
}
