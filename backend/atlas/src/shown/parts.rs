//! What an entity owns, and Atlas therefore shows beside it.

use gazetteer_formats::atlas::is_ours;
use gazetteer_graph::{Edge, Snapshot};
use gazetteer_model::EntityKey;
use gazetteer_model::types::Way;
use indexmap::IndexSet;

use super::{Shown, shown_edges};

impl Shown<'_> {
    /// What lies in the entities' records of an archive. A glossary's terms and a table's history stand by themselves.
    pub(crate) fn parts(&self, keys: &[EntityKey]) -> Vec<EntityKey> {
        self.reached(keys, |edge| edge.live && self.leads_to_a_part(edge.way()))
    }

    /// All that the entities own, or did until it was deleted.
    pub(super) fn owned(&self, keys: &[EntityKey]) -> Vec<EntityKey> {
        let Snapshot { types, graph, .. } = self.snapshot();
        let is_atlases = |way: Way| types.link_type(way.link_type).relationship.is_some_and(|id| !is_ours(&types[id]));
        let owns = |way: Way| self.leads_to_a_part(way) || (types.owns(way) && is_atlases(way));
        self.reached(keys, |edge| owns(edge.way()) && (edge.live || !graph.is_live(edge.other)))
    }

    /// At any depth.
    fn reached(&self, keys: &[EntityKey], follows: impl Fn(&Edge) -> bool) -> Vec<EntityKey> {
        let (snapshot, mut found) = (self.snapshot(), IndexSet::<EntityKey>::from_iter(keys.iter().copied()));
        let (tops, mut done) = (found.len(), 0);
        while let Some(&owner) = found.get_index(done) {
            done += 1;
            let ends = snapshot.type_of(owner).into_iter().flat_map(|found| found.ends.values());
            let ways = Vec::from_iter(ends.flat_map(|end| &end.ways).copied().filter(|way| snapshot.types.owns(*way)));
            found.extend(shown_edges(snapshot, owner, &ways).into_iter().filter(&follows).map(|edge| edge.other));
        }
        found.into_iter().skip(tops).collect()
    }

    pub(crate) fn leads_to_a_part(&self, way: Way) -> bool {
        let types = &self.snapshot().types;
        types.owns(way) && (self.is_attribute(way) || types.near_end(way).name == "columns")
    }

    /// Whether Atlas shows it among the attributes: a plain reference, or an end that once was one.
    pub(super) fn is_attribute(&self, way: Way) -> bool {
        let types = &self.snapshot().types;
        match types.link_type(way.link_type).relationship.and_then(|id| types[id].definition.relationship.as_ref()) {
            Some(joins) => joins.ends[way.side as usize].legacy,
            None => types.near_end(way).name != types.link_type(way.link_type).name,
        }
    }
}
