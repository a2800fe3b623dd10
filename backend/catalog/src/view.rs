//! What one request reads: a caller, a snapshot, and the rows that are valid at its position.

use std::collections::HashMap;
use std::sync::Arc;

use gazetteer_graph::{Placement, Snapshot};
use gazetteer_model::{
    Aspect, Caller, Entity, EntityKey, EntityRef, Fault, Guid, Link, LinkKey, Millis, Position, Result, TenantId,
};
use gazetteer_search::{Finder, Record, Searcher};
use gazetteer_store::Rows;

use crate::lookup::Known;
use crate::off_thread;
use crate::tenant::Shared;

/// Lists of keys come back in no order, and without what has been purged since.
#[derive(Clone)]
pub struct View {
    shared: Arc<Shared>,
    caller: Caller,
    snapshot: Arc<Snapshot>,
}

impl View {
    pub(crate) fn new(shared: Arc<Shared>, caller: Caller, snapshot: Arc<Snapshot>) -> Self {
        Self { shared, caller, snapshot }
    }

    pub fn tenant(&self) -> TenantId {
        self.shared.id
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    pub(crate) fn rows(&self) -> Rows<'_> {
        self.rows_at(self.snapshot.position)
    }

    pub(crate) fn rows_at(&self, position: Position) -> Rows<'_> {
        self.shared.rows(position)
    }

    /// The catalog as it was at that time, or as this view has it if that is earlier.
    pub async fn as_of(&self, time: Millis) -> Result<Self> {
        self.at(self.rows().position_at(time).await?).await
    }

    pub async fn at(&self, position: Position) -> Result<Self> {
        let snapshot = if position == self.snapshot.position {
            self.snapshot.clone()
        } else {
            self.shared.snapshot_at(position).await?
        };
        Ok(Self { snapshot, ..self.clone() })
    }

    /// The catalog at a later position. For one that is near, it is much quicker than [`View::at`].
    pub async fn advanced_to(&self, position: Position) -> Result<Self> {
        let (head, rows) = (self.shared.snapshot(), self.rows_at(position));
        if head.position == position {
            return Ok(Self { snapshot: head, ..self.clone() });
        }
        let touched = rows.touched_since(self.snapshot.position).await?;
        Ok(Self { snapshot: crate::catch_up::read_touched(&self.snapshot, &rows, &touched).await?, ..self.clone() })
    }

    pub async fn find(&self, reference: &EntityRef) -> Result<Option<Arc<Entity>>> {
        Ok(self.find_each(std::slice::from_ref(reference)).await?.remove(0)?)
    }

    /// One answer for each GUID, in order.
    pub async fn find_all(&self, guids: &[Guid]) -> Result<Vec<Option<Arc<Entity>>>> {
        let mut known = Known::default();
        known.read_guids(&self.rows(), guids.iter().copied()).await?;
        let find = |guid: &Guid| known.entities.get(&known.by_guid(&self.snapshot, *guid)?).cloned();
        Ok(guids.iter().map(find).collect())
    }

    pub async fn entities(&self, keys: &[EntityKey]) -> Result<Vec<Entity>> {
        self.rows().entities(keys).await
    }

    /// Those of the entities that more than one origin has written to. It is much quicker than reading all.
    pub async fn contested_entities(&self, keys: &[EntityKey]) -> Result<Vec<Entity>> {
        self.rows().contested_entities(keys).await
    }

    pub async fn links(&self, keys: &[LinkKey]) -> Result<Vec<Link>> {
        self.rows().links(keys).await
    }

    pub async fn link_by_guid(&self, guid: Guid) -> Result<Option<Link>> {
        self.rows().link_by_guid(guid).await
    }

    /// One answer for each reference, in order.
    pub async fn find_each(&self, references: &[EntityRef]) -> Result<Vec<Result<Option<Arc<Entity>>, Fault>>> {
        let mut known = Known::default();
        known.read(&self.rows(), &self.snapshot.types, references).await?;
        let find =
            |reference| Ok(known.find(&self.snapshot, reference)?.and_then(|key| known.entities.get(&key).cloned()));
        Ok(references.iter().map(find).collect())
    }

    /// One that was emptied is still there, with its version.
    pub async fn aspects(&self, entities: &[EntityKey]) -> Result<Vec<Aspect>> {
        self.rows().aspects(entities).await
    }
}

/// Entities with their aspects, in no order.
pub(crate) async fn records(rows: &Rows<'_>, snapshot: &Snapshot, keys: &[EntityKey]) -> Result<Vec<Record>> {
    let has_aspects = |key: &EntityKey| snapshot.graph.with_aspect().keys_holding(*key).next().is_some();
    let mut aspects = HashMap::<EntityKey, Vec<Aspect>>::new();
    for aspect in rows.aspects(&Vec::from_iter(keys.iter().copied().filter(has_aspects))).await? {
        aspects.entry(aspect.entity).or_default().push(aspect);
    }
    let record = |entity: Entity| Record { aspects: aspects.remove(&entity.key).unwrap_or_default(), entity };
    Ok(rows.entities(keys).await?.into_iter().map(record).collect())
}

/// A view at the position of an index commit, so that hits and rows agree.
#[derive(Clone)]
pub struct SearchView {
    pub view: View,
    pub(crate) searcher: Searcher,
    pub(crate) placement: Placement,
}

impl SearchView {
    /// Lends a finder to work on a thread that may block.
    pub async fn find<T: Send + 'static>(&self, work: impl FnOnce(&Finder) -> Result<T> + Send + 'static) -> Result<T> {
        let Self { view, searcher, placement } = self.clone();
        off_thread(move || {
            let runtime = tokio::runtime::Handle::current();
            let rows = |keys: &[EntityKey]| runtime.block_on(records(&view.rows(), &view.snapshot, keys));
            work(&Finder::new(&searcher, &view.snapshot, &placement, &rows, &view.caller.name))
        })
        .await
    }
}
