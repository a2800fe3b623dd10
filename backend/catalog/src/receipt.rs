//! What a batch did.

use std::sync::Arc;

use gazetteer_graph::Snapshot;
use gazetteer_graph::tags::Move;
use gazetteer_model::{EntityKey, EntityRef, Guid, TypeId};
use roaring::RoaringBitmap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Created,
    Updated,
    Unchanged,
}

#[derive(Debug, Clone)]
pub struct Written {
    pub key: EntityKey,
    pub guid: Guid,
    pub outcome: Outcome,
    /// Targets that were not there, each with the place of its end in the write.
    pub skipped: Vec<(usize, EntityRef)>,
}

#[derive(Debug, Clone)]
pub struct Receipt {
    /// The catalog as the batch left it.
    pub snapshot: Arc<Snapshot>,
    /// Whether it took a position in the log.
    pub changed: bool,
    /// One for each write, in order.
    pub written: Vec<Written>,
    /// Those that were named and those that went with them.
    pub deleted: Vec<EntityKey>,
    pub restored: Vec<EntityKey>,
    pub purged: u64,
    /// The duplicates that went into others. They are not among the deleted.
    pub merged: u64,
    pub types: Vec<TypeId>,
    /// Every entity whose own row, links, direct tags or aspects show a change.
    pub touched: RoaringBitmap,
    pub moves: Vec<Move>,
}
