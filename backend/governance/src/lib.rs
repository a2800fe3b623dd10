//! What people make of their data: the glossary, domains, layers and owners, and the rules that assign them.

pub mod context;
pub mod copies;
pub mod glossary;
mod guesses;
pub mod map;
mod metastores;
pub mod name_rules;
mod served;
mod staging;
pub mod stewardship;

use futures_util::future::LocalBoxFuture;
use gazetteer_catalog::{Pending, Rules};
use gazetteer_model::{EntityKey, Result};
use roaring::RoaringBitmap;

pub use self::guesses::hands_anything_down;

/// The rules that every batch is held to.
pub struct Governance;

impl Rules for Governance {
    fn follow<'f>(&'f self, batch: &'f mut Pending<'_, '_>) -> LocalBoxFuture<'f, Result<()>> {
        Box::pin(async move {
            glossary::keep_in_order(batch).await?;
            metastores::join(batch).await?;
            guesses::settle(batch).await?;
            served::keep(batch).await?;
            name_rules::apply(batch).await
        })
    }
}

fn keys(bitmap: RoaringBitmap) -> Vec<EntityKey> {
    bitmap.into_iter().map(EntityKey).collect()
}
