//! What one request reads: a caller, a snapshot, and the rows that are valid at its position.

use std::sync::Arc;

use gazetteer_graph::Snapshot;
use gazetteer_model::{
    Aspect, Caller, Entity, EntityKey, EntityRef, Guid, Link, LinkKey, Result, Status, Tag, TenantId,
};
use gazetteer_search::{Filter, Hit, Hits, Searcher};
use gazetteer_store::{Rows, Store};

use crate::lookup::Known;
use crate::off_thread;

/// Lists of keys come back in no order, and without what has been purged since.
#[derive(Clone)]
pub struct View {
    store: Store,
    tenant: TenantId,
    caller: Caller,
    snapshot: Arc<Snapshot>,
}

impl View {
    pub(crate) fn new(store: Store, tenant: TenantId, caller: Caller, snapshot: Arc<Snapshot>) -> Self {
        Self { store, tenant, caller, snapshot }
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    fn rows(&self) -> Rows<'_> {
        self.store.rows(self.tenant, self.snapshot.position)
    }

    pub async fn find(&self, reference: &EntityRef) -> Result<Option<Arc<Entity>>> {
        let mut known = Known::default();
        known.read(&self.rows(), &self.snapshot.types, [reference]).await?;
        Ok(known.find(&self.snapshot, reference)?.and_then(|key| known.entities.get(&key).cloned()))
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

    pub async fn links(&self, keys: &[LinkKey]) -> Result<Vec<Link>> {
        self.rows().links(keys).await
    }

    pub async fn direct_tags(&self, entities: &[EntityKey]) -> Result<Vec<Tag>> {
        let mut tags = self.rows().tags(entities).await?;
        tags.retain(|tag| tag.status == Status::Active);
        Ok(tags)
    }

    pub async fn aspects(&self, entities: &[EntityKey]) -> Result<Vec<Aspect>> {
        let mut aspects = self.rows().aspects(entities).await?;
        aspects.retain(|aspect| !aspect.values.is_empty());
        Ok(aspects)
    }
}

/// A view at the position of an index commit, so that hits and rows agree.
pub struct SearchView {
    pub view: View,
    pub(crate) searcher: Searcher,
}

impl SearchView {
    pub async fn search(&self, text: String, filter: Filter, after: Option<Hit>, count: usize) -> Result<Hits> {
        let (searcher, snapshot) = (self.searcher.clone(), self.view.snapshot.clone());
        off_thread(move || searcher.search(&snapshot, &text, &filter, after, count)).await
    }
}
