//! A deleted name that is written again. Warehouses drop and re-create tables every night, and people's work on them
//! must come back each time.

use std::cmp::Reverse;
use std::collections::HashSet;

use gazetteer_graph::Edge;
use gazetteer_model::types::Type;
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

fn is_steered(link: &Link) -> bool {
    link.propagation.is_some() || !link.blocks.is_empty()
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
            .filter(|found| found.merged_into.is_none())
            .filter(|found| self.next.graph.status(found.key) == Some(Status::Deleted) && found.type_id == of_type.id);
        deleted.max_by_key(|found| (found.deleted_at, found.key)).map(|found| found.key)
    }

    /// Gives each new entity the values, tags, aspects and links that people gave its forerunner.
    pub async fn inherit(&mut self, heirs: &FxHashMap<EntityKey, EntityKey>) -> Result<()> {
        let mut forerunners: Vec<EntityKey> = heirs.keys().copied().collect();
        forerunners.sort_unstable();
        self.inherit_policies(heirs);
        self.read_marks(&forerunners, &forerunners).await?;
        let edges = forerunners.iter().flat_map(|old| self.next.graph.edges(*old));
        self.read_links(edges.map(|edge| edge.link).collect()).await?;
        let far_ends = forerunners.iter().flat_map(|old| self.edges_to_inherit(*old)).map(|edge| edge.other);
        self.read_entities(far_ends.collect()).await?;
        for &old in &forerunners {
            self.inherit_values(old, heirs[&old]);
            self.inherit_marks(old, heirs[&old]);
            self.inherit_links(old, heirs)?;
        }
        for old in forerunners {
            self.inherit_blocks(old, heirs[&old]).await?;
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

    /// The edges of a forerunner that hold people's work. What owns what is for the new entity's own write to say.
    fn edges_to_inherit(&self, old: EntityKey) -> Vec<Edge> {
        let is_peoples = |edge: &&Edge| {
            let is_structure = self.next.types.link_type(edge.way().link_type).owner.is_some();
            let link = self.planner.links.get(&edge.link);
            link.is_some_and(|link| {
                is_steered(link) || (!is_structure && peoples(&link.provenance, &link.values).is_some())
            })
        };
        self.next.graph.edges(old).iter().filter(is_peoples).copied().collect()
    }

    /// The far end may be deleted, to be restored or succeeded later.
    fn inherit_links(&mut self, old: EntityKey, heirs: &FxHashMap<EntityKey, EntityKey>) -> Result<()> {
        let heir = |key: EntityKey| heirs.get(&key).copied().unwrap_or(key);
        let mut edges = self.edges_to_inherit(old);
        // Of the bearers of one name only the last counts, or each night would copy the links of all before it.
        edges.sort_by_key(|edge| Reverse(heir(edge.other)));
        let mut names = HashSet::new();
        edges.retain(|edge| {
            let far = self.entity(heir(edge.other));
            far.qualified_name().is_none_or(|name| names.insert((edge.way(), far.type_id, name.to_owned())))
        });
        edges.sort_by_key(Edge::rank);
        for edge in edges {
            let (near, way, far) = (heir(old), edge.way(), heir(edge.other));
            let is_free =
                self.next.graph.edge_between(near, way, far).is_none() && self.rivals(near, way, far).is_empty();
            let Some(link) = self.planner.links.get(&edge.link).filter(|_| is_free) else { continue };
            let mut link = Link { guid: Guid::now_v7(), from: heir(link.from), to: heir(link.to), ..Link::clone(link) };
            match peoples(&link.provenance, &link.values)
                .filter(|_| self.next.types.link_type(way.link_type).owner.is_none())
            {
                Some((provenance, values)) if edge.live || provenance.is_denied() => {
                    (link.provenance, link.values) = (provenance, values)
                }
                // It waits, ended, with its direction and blocks, for its source to state it again.
                _ if is_steered(&link) => link.status = Status::Deleted,
                _ => continue,
            }
            link.key = self.take_link_key()?;
            self.save_link(near, link);
        }
        Ok(())
    }

    /// A block names the source of its tag, and so must follow it.
    pub async fn inherit_blocks(&mut self, old: EntityKey, new: EntityKey) -> Result<()> {
        for key in self.next.graph.tags().links_blocking(old) {
            let mut link = self.link(key).await?;
            link.blocks.iter_mut().filter(|block| block.source == old).for_each(|block| block.source = new);
            link.blocks.sort_unstable();
            link.blocks.dedup();
            self.save_link(new, link);
        }
        Ok(())
    }
}
