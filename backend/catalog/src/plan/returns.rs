//! A deleted name that is written again. Warehouses drop and re-create tables every night, and people's work on them
//! must come back each time.

use gazetteer_model::types::{Side, Type};
use gazetteer_model::{Aspect, Entity, EntityKey, Guid, Link, Name, Origin, Provenance, Result, Status, Tag, Values};
use rustc_hash::FxHashMap;

use super::draft::Draft;

/// What people said of a thing, with nothing of its sources.
fn peoples(provenance: &Provenance, shown: &Values) -> Option<(Provenance, Values)> {
    let said = provenance.statement_of(&Origin::People, shown)?;
    let values = said
        .values
        .iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect();
    Some((Provenance { origin: Origin::People, said: vec![said] }, values))
}

impl Draft<'_, '_> {
    /// The deleted entity of this type that last had one of the unique values.
    pub fn last_bearer(&self, of_type: &Type, unique: &Values) -> Option<EntityKey> {
        if self.next.graph.deleted().is_empty() {
            return None;
        }
        let bearers = unique.iter().flat_map(|(attribute, value)| {
            let candidates = self.planner.known.candidates(&Name::unique(attribute, value));
            candidates
                .into_iter()
                .filter_map(|key| self.planner.known.entities.get(&key))
                .filter(move |found| found.values.get(attribute) == Some(value))
        });
        let deleted = bearers
            .filter(|found| self.next.graph.status(found.key) == Some(Status::Deleted) && found.type_id == of_type.id);
        deleted.max_by_key(|found| (found.deleted_at, found.key)).map(|found| found.key)
    }

    /// Gives each new entity the values, tags, aspects and links that people gave its forerunner.
    pub async fn inherit(&mut self, heirs: &FxHashMap<EntityKey, EntityKey>) -> Result<()> {
        let mut forerunners: Vec<EntityKey> = heirs.keys().copied().collect();
        forerunners.sort_unstable();
        self.read_marks(&forerunners, &forerunners).await?;
        let edges = forerunners.iter().flat_map(|old| self.next.graph.edges(*old));
        self.read_links(edges.map(|edge| edge.link).collect()).await?;
        for old in forerunners {
            self.inherit_values(old, heirs[&old]);
            self.inherit_marks(old, heirs[&old]);
            self.inherit_links(old, heirs);
        }
        Ok(())
    }

    fn inherit_values(&mut self, old: EntityKey, new: EntityKey) {
        let (old, mut heir) = (self.entity(old), Entity::clone(self.entity(new)));
        let Some((mut provenance, mut values)) = peoples(&old.provenance, &old.values) else { return };
        for unique in &self.next.types[heir.type_id].unique {
            values.remove(unique);
            provenance.said[0].values.remove(unique);
        }
        heir.values.extend(values);
        self.save(Entity { provenance, ..heir });
    }

    fn inherit_marks(&mut self, old: EntityKey, new: EntityKey) {
        for tag in self.planner.tags.of(old) {
            let Some((provenance, mut values)) = peoples(&tag.provenance, &tag.values) else { continue };
            values.remove(super::tags::OPTIONS);
            self.save_tag(Tag { entity: new, provenance, values, ..Tag::clone(&tag) });
        }
        for aspect in self.planner.aspects.of(old) {
            let Some((provenance, values)) = peoples(&aspect.provenance, &aspect.values) else { continue };
            self.save_aspect(Aspect { entity: new, name: aspect.name.clone(), version: 1, values, provenance });
        }
    }

    /// What owns what is for the new entity's own write to say.
    fn inherit_links(&mut self, old: EntityKey, heirs: &FxHashMap<EntityKey, EntityKey>) {
        let heir = |key: EntityKey| heirs.get(&key).copied().unwrap_or(key);
        for edge in self.next.graph.edges(old).to_vec() {
            let (graph, way) = (&self.next.graph, edge.way());
            let is_structure = self.next.types.link_type(way.link_type).owner.is_some();
            let is_free =
                graph.is_live(heir(edge.other)) && graph.edge_between(heir(old), way, heir(edge.other)).is_none();
            let Some(link) = self.planner.links.get(&edge.link).filter(|_| is_free && !is_structure) else { continue };
            let Some((provenance, values)) = peoples(&link.provenance, &link.values) else { continue };
            if !(edge.live || provenance.is_denied()) || !self.rivals(heir(old), way, heir(edge.other)).is_empty() {
                continue;
            }
            let (key, guid, (from, to)) = (self.counters.next_link, Guid::now_v7(), (heir(link.from), heir(link.to)));
            let link = Link { key, guid, from, to, provenance, values, ..Link::clone(link) };
            self.counters.next_link.0 += 1;
            self.save_link(if way.side == Side::One { from } else { to }, link);
        }
    }
}
