//! Delete, restore and purge.

use gazetteer_model::{Entity, EntityKey, ErrorCode, Fault, Position, Result, Subject, say};
use gazetteer_store::Purged;

use super::draft::Draft;

impl Draft<'_, '_> {
    /// Each subject's place in the list, and its key.
    pub async fn find_subjects(&mut self, subjects: &[Subject]) -> Result<Vec<(usize, EntityKey)>> {
        let references: Vec<_> = subjects.iter().map(|subject| &subject.entity).collect();
        self.planner.known.read(&self.planner.rows, &self.next.types, references).await?;
        let mut found = Vec::new();
        for (index, subject) in subjects.iter().enumerate() {
            let checked = |key| self.check_version(Some(key), subject.expected_version).map(|()| key);
            match self.require(&subject.entity).and_then(checked) {
                Ok(key) => found.push((index, key)),
                Err(fault) => self.faults.push(fault.under(index)),
            }
        }
        self.stop_at_faults()?;
        Ok(found)
    }

    fn set_deleted_at(&mut self, keys: &[EntityKey], deleted_at: Option<Position>) {
        for key in keys {
            self.save(Entity { deleted_at, ..Entity::clone(self.entity(*key)) });
        }
    }

    pub async fn delete(&mut self, subjects: &[Subject]) -> Result<()> {
        let found = self.find_subjects(subjects).await?;
        let live = found.into_iter().map(|(_, key)| key).filter(|key| self.next.graph.is_live(*key)).collect();
        self.delete_with_owned(live).await
    }

    pub async fn delete_with_owned(&mut self, roots: Vec<EntityKey>) -> Result<()> {
        let doomed = self.next.with_owned(roots, |owned| self.next.graph.is_live(owned));
        self.read_entities(doomed.clone()).await?;
        self.set_deleted_at(&doomed, Some(self.next.position));
        Ok(())
    }

    pub async fn restore(&mut self, subjects: &[Subject]) -> Result<()> {
        let roots = self.find_subjects(subjects).await?;
        let is_deleted = |key: EntityKey| !self.next.graph.is_live(key);
        self.read_entities(self.next.with_owned(roots.iter().map(|(_, key)| *key), is_deleted)).await?;

        let mut restored = Vec::new();
        for &(index, root) in &roots {
            let deleted_at =
                |key: EntityKey| self.entity(key).deleted_at.filter(|_| self.entity(key).merged_into.is_none());
            let Some(together) = deleted_at(root) else { continue };
            let went_with_it = |key: EntityKey| !self.next.graph.is_live(key) && deleted_at(key) == Some(together);
            let returning = self.next.with_owned([root], went_with_it);
            self.set_deleted_at(&returning, None);
            restored.extend(returning.into_iter().map(|key| (index, key)));
        }
        for &(index, root) in &roots {
            self.check_has_live_owner(index, root).await?;
        }
        self.check_names(&restored).await?;
        self.yield_to_successors(&restored).await
    }

    pub async fn check_has_live_owner(&mut self, index: usize, key: EntityKey) -> Result<()> {
        let owning =
            self.next.graph.edges(key).iter().filter(|edge| edge.live && self.next.types.owns(edge.way().back()));
        let owners: Vec<EntityKey> = owning.map(|edge| edge.other).collect();
        if let Some(&owner) = owners.first().filter(|_| !owners.iter().any(|owner| self.next.graph.is_live(*owner))) {
            self.read_entities(vec![owner]).await?;
            let message =
                say!("{} belongs to {}, which is deleted; restore that", self.describe(key), self.describe(owner));
            self.faults.push(Fault::new(ErrorCode::WrongStatus, message).under(index));
        }
        Ok(())
    }

    /// Where an end that takes one entity was given another in the meantime, the newer link stays.
    pub async fn yield_to_successors(&mut self, restored: &[(usize, EntityKey)]) -> Result<()> {
        for &(_, key) in restored {
            for edge in self.next.graph.edges(key).to_vec() {
                let rivals = self.rivals(key, edge.way(), edge.other);
                if edge.live && rivals.iter().any(|(_, rival)| rival.link > edge.link) {
                    self.displace(key, edge.link).await?;
                }
            }
        }
        Ok(())
    }

    pub async fn purge(&mut self, subjects: &[Subject]) -> Result<()> {
        self.caller.administers()?;
        let roots = self.find_subjects(subjects).await?;
        let graph = &self.next.graph;
        for &(index, key) in roots.iter().filter(|(_, key)| graph.is_live(*key)) {
            let message = say!("{} is not deleted; delete it before you purge it", self.describe(key));
            self.faults.push(Fault::new(ErrorCode::WrongStatus, message).under(index));
        }
        let is_deleted = |key: EntityKey| graph.deleted().contains(key.0);
        let owned = self.next.with_owned(roots.into_iter().map(|(_, key)| key), is_deleted);
        let duplicates = self.planner.known.read_merged_into(&self.planner.rows, &owned).await?;
        let doomed = self
            .next
            .with_owned(owned.into_iter().chain(duplicates.into_iter().filter(|key| is_deleted(*key))), is_deleted);
        self.purged_links.extend(doomed.iter().flat_map(|key| graph.edges(*key)).map(|edge| edge.link.0));
        self.read_entities(doomed.clone()).await?;
        for &key in &doomed {
            let entity = self.entity(key);
            let type_name = self.next.types[entity.type_id].name().to_owned();
            self.purged.push(Purged { key, guid: entity.guid, type_name, position: self.next.position });
        }
        let doomed = doomed.into_iter().map(|key| key.0).collect();
        self.next.graph.purge(&doomed);
        self.forget_in_policies(&doomed);
        Ok(())
    }
}
