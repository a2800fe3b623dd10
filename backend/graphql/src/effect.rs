//! The account of what a change did, or in a dry run would do.

use std::sync::Arc;

use async_graphql::{Context, Object, SimpleObject};
use gazetteer_catalog::Receipt;
use gazetteer_model::types::Role;
use gazetteer_model::{self as model, Fault, Operation};
use roaring::{MultiOps, RoaringBitmap};

use crate::context::RequestContext;
use crate::entity::EntityConnection;
use crate::errors::{Result, payload};
use crate::paging::Window;
use crate::scope::Scope;

payload! {
    /// The answer to a change that can be tried first.
    EffectPayload {
        /// What it did, or in a dry run what it would do.
        effect: Effect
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
