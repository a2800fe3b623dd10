//! Checks batches against the catalog and works out what they change, in memory. Nothing here writes.

mod aspects;
mod draft;
mod ends;
mod finish;
mod guard;
mod keys;
mod lifecycle;
mod links;
mod marks;
mod masked;
mod merge;
mod pairing;
mod pending;
mod policies;
mod put;
mod rename;
mod returns;
mod steering;
mod tags;

use std::sync::Arc;

use gazetteer_graph::Snapshot;
use gazetteer_model::types::TypeSystem;
use gazetteer_model::{
    Aspect, Batch, Caller, EntityKey, EntityRef, EntityWrite, Fault, Identity, Link, LinkKey, Name, Operation,
    QUALIFIED_NAME, Result, Tag, TypeId, limits, say,
};
use gazetteer_store::{Change, Counters, Rows, TenantRow};

use self::draft::Draft;
pub use self::pending::{Pending, Rules};
use crate::Receipt;
use crate::journal::{Journal, Marks};
use crate::lookup::Known;

/// Plans a group of batches, each on top of those before it that were accepted.
pub(crate) struct Planner<'a> {
    /// Reads the catalog as it was before the group.
    rows: Rows<'a>,
    snapshot: Arc<Snapshot>,
    counters: Counters,
    entity_limit: Option<u64>,
    /// Entities from here on were made in this group, and have nothing stored.
    first_new: EntityKey,
    known: Known,
    links: Journal<LinkKey, Link>,
    tags: Marks<TypeId, Tag>,
    aspects: Marks<String, Aspect>,
    rules: &'a dyn Rules,
}

/// The entities that a batch writes or names.
pub(crate) fn size_of(batch: &Batch) -> usize {
    let size = |operation: &Operation| match operation {
        Operation::Put(writes) => writes.len(),
        Operation::Delete(subjects) | Operation::Restore(subjects) | Operation::Purge(subjects) => subjects.len(),
        Operation::Rename(_) | Operation::Merge(_) | Operation::Steer(_) => 1,
        Operation::DefineTypes(..)
        | Operation::DeleteTypes(_)
        | Operation::SetPropagation(..)
        | Operation::PutPolicy(..)
        | Operation::DeletePolicy(_) => 0,
    };
    batch.operations.iter().map(size).sum()
}

impl<'a> Planner<'a> {
    pub fn new(rows: Rows<'a>, snapshot: Arc<Snapshot>, tenant: &TenantRow, rules: &'a dyn Rules) -> Self {
        Self {
            rows,
            snapshot,
            counters: tenant.counters,
            entity_limit: tenant.entity_limit,
            first_new: tenant.counters.next_entity,
            known: Known::default(),
            links: Journal::default(),
            tags: Marks::default(),
            aspects: Marks::default(),
            rules,
        }
    }

    /// Lets a group of small batches share its look-ups.
    pub async fn read_ahead(&mut self, operations: impl Iterator<Item = &Operation>) -> Result<()> {
        let types = self.snapshot.types.clone();
        let writes =
            operations.flat_map(|operation| if let Operation::Put(writes) = operation { &writes[..] } else { &[] });
        self.read_named_in(&types, writes.collect()).await
    }

    /// Reads every entity that the writes name, or whose name they might take.
    async fn read_named_in(&mut self, types: &TypeSystem, writes: Vec<&EntityWrite>) -> Result<()> {
        let (mut references, mut guids, mut names) = (Vec::<&EntityRef>::new(), Vec::new(), Vec::new());
        for write in writes {
            references.extend(write.ends.iter().flat_map(|end| &end.targets).map(|target| &target.entity));
            match &write.identity {
                Identity::Existing(reference) => {
                    references.push(reference);
                    // It may be that of a duplicate.
                    let sent = write.values.get(QUALIFIED_NAME).filter(|_| !self.snapshot.graph.merged().is_empty());
                    names.extend(sent.map(|sent| Name::unique(QUALIFIED_NAME, sent)));
                }
                Identity::New(_) => {}
                Identity::Upsert { type_name, guid } => {
                    guids.extend(*guid);
                    let unique =
                        types.by_name(type_name).map(|of_type| put::unique_values(types, of_type, &write.values));
                    names.extend(unique.iter().flatten().map(|(name, value)| Name::unique(name, value)));
                }
            }
        }
        self.known.read_guids(&self.rows, guids).await?;
        let may_return = (!self.snapshot.graph.deleted().is_empty()).then(|| names.clone());
        self.known.read_names(&self.rows, names).await?;
        self.known.read_last_bearers(&self.rows, &self.snapshot, may_return.unwrap_or_default()).await?;
        self.known.read(&self.rows, types, references).await
    }

    /// A refused batch leaves no trace on those that follow. One that changes nothing gives no [`Change`].
    pub async fn plan(&mut self, caller: &Caller, mut batch: Batch) -> Result<(Receipt, Option<Change>)> {
        if size_of(&batch) > limits::BATCH_ENTITIES {
            return Err(Fault::over_limit(
                say!("the number of entities in the batch"),
                size_of(&batch),
                limits::BATCH_ENTITIES,
            )
            .into());
        }
        let operations = std::mem::take(&mut batch.operations);
        let access = self.access(caller, &self.snapshot.clone()).await?;
        let planned = Draft::new(self, caller, access, &batch).apply(operations).await;
        let keep = planned.is_ok();
        self.known.entities.end_batch(keep);
        self.links.end_batch(keep);
        self.tags.journal.end_batch(keep);
        self.aspects.journal.end_batch(keep);
        planned
    }

    pub fn finish(self) -> (Arc<Snapshot>, Counters) {
        (self.snapshot, self.counters)
    }
}
