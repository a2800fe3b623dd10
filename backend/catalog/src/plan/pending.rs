//! Lets rules that live above the catalog add their consequences to a batch, before it is committed.

use std::sync::Arc;

use futures_util::future::LocalBoxFuture;
use gazetteer_graph::Snapshot;
use gazetteer_model::{Action, Entity, EntityKey, EntityWrite, Error, Fault, Link, Name, Origin, Result};

use super::draft::Draft;

/// What must hold after every batch, by whichever door it came. It runs under the tenant's lock.
pub trait Rules: Send + Sync {
    fn follow<'f>(&'f self, batch: &'f mut Pending<'_, '_>) -> LocalBoxFuture<'f, Result<()>>;
}

/// A batch whose own operations have been applied.
pub struct Pending<'d, 'a>(pub(super) Draft<'d, 'a>);

impl Pending<'_, '_> {
    /// With all that the batch has done, except that tags have not yet spread.
    pub fn snapshot(&self) -> &Snapshot {
        &self.0.next
    }

    pub fn origin(&self) -> &Origin {
        &self.0.origin
    }

    /// The entities whose own rows it changed, each as it was and as it is.
    pub fn changed(&self) -> impl Iterator<Item = (Option<&Arc<Entity>>, &Arc<Entity>)> {
        let changes = self.0.planner.known.entities.changes();
        changes.filter_map(|(key, old, new)| Some((old, new.filter(|_| self.0.next.graph.type_of(*key).is_some())?)))
    }

    /// The links that it changed, as they are.
    pub fn changed_links(&self) -> impl Iterator<Item = &Arc<Link>> {
        self.0.planner.links.changes().filter_map(|(_, _, new)| new)
    }

    /// In the order of the keys.
    pub async fn entities(&mut self, keys: &[EntityKey]) -> Result<Vec<Arc<Entity>>> {
        self.0.read_entities(keys.to_vec()).await?;
        Ok(keys.iter().filter_map(|key| self.0.planner.known.entities.get(key).cloned()).collect())
    }

    /// These writes count toward no limit, and are not in the receipt.
    pub async fn put(&mut self, origin: Origin, writes: Vec<EntityWrite>) -> Result<()> {
        if writes.is_empty() {
            return Ok(());
        }
        let (origin, written) = (std::mem::replace(&mut self.0.origin, origin), self.0.written.len());
        self.0.put(writes).await?;
        self.0.origin = origin;
        self.0.written.truncate(written);
        // Their places in this list mean nothing to the caller.
        self.0.stop_at_faults().map_err(|error| error.map_faults(|fault| Fault { path: Vec::new(), ..fault }))
    }

    /// Returns false, with nothing changed, if the two cannot be merged, or not by the batch's author.
    pub async fn try_merge(&mut self, duplicate: EntityKey, original: EntityKey) -> Result<bool> {
        let may = |action| self.0.access.may_everywhere(action);
        if !self.0.caller.is_excused && !may(Action::Ingest) && !may(Action::Delete) {
            return Ok(false);
        }
        match self.0.pair(duplicate, original).await {
            Ok(pairing) => self.0.join(pairing).await.map(|()| true),
            Err(Error::Refused(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }

    pub async fn delete(&mut self, key: EntityKey) -> Result<()> {
        self.0.delete_with_owned(vec![key]).await
    }

    /// Says of a deleted entity whether lineage and tags still pass through it. It must have been read.
    pub fn set_carrying(&mut self, key: EntityKey, carrying: bool) {
        if self.0.entity(key).carrying != carrying {
            self.0.save(Entity { carrying, ..Entity::clone(self.0.entity(key)) });
        }
    }

    /// Those of the entities that the metastore serves.
    pub async fn served(&self, keys: &[EntityKey]) -> Result<Vec<EntityKey>> {
        self.0.planner.rows.served(keys).await
    }

    /// Its rider keeps the metastore's rows in step with it.
    pub fn is_the_metastores(&self) -> bool {
        self.0.batch.is_the_metastores
    }

    /// All that once held one of these names.
    pub async fn past_holders(&mut self, names: Vec<Name>) -> Result<Vec<EntityKey>> {
        let planner = &*self.0.planner;
        let stored = planner.rows.past_holders(&names).await?.into_iter().map(|(key, ..)| key);
        Ok(stored.chain(names.iter().flat_map(|name| planner.known.candidates(name))).collect())
    }
}
