//! Explains a tag: which sources it came from, and by what path.

use std::sync::Arc;

use gazetteer_model::{EntityKey, LinkKey};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::FlowKey;
use super::spread::Paths;
use crate::Snapshot;

/// An entity on a path, with the link by which the tag came to it. The source has none.
pub type Step = (EntityKey, Option<LinkKey>);

/// For each entity that a walk back met, the next on the way to the holder.
type Onward = IndexMap<EntityKey, Option<(EntityKey, LinkKey)>, FxBuildHasher>;

#[derive(Debug, Default)]
pub struct Reasons {
    /// Each with the number of links on its shortest path, and its walk. Nearest first, and then by key.
    sources: Vec<(u32, EntityKey, usize)>,
    walks: Vec<Onward>,
}

/// The sources of these flows from which the holder is reached. One that has the tag directly is its own source.
pub fn why(snapshot: &Snapshot, holder: EntityKey, flows: &[Arc<FlowKey>]) -> Reasons {
    let mut reasons = Reasons::default();
    for key in flows {
        let Some(flow) = snapshot.graph.tags().flows.get(&key.tag).and_then(|flows| flows.get(key)) else { continue };
        let paths =
            Paths { graph: &snapshot.graph, types: &snapshot.types, keep: key.options.keep, blocked: &key.blocked };
        let (mut onward, mut distances) = (Onward::from_iter([(holder, None)]), vec![0]);
        let mut next = 0;
        while let Some((&entity, _)) = onward.get_index(next) {
            if flow.tagged.contains(entity.0) {
                reasons.sources.push((distances[next], entity, reasons.walks.len()));
            }
            for edge in paths.inward(entity).filter(|edge| key.options.propagate && flow.reach.contains(edge.other.0)) {
                onward.entry(edge.other).or_insert(Some((entity, edge.link)));
            }
            distances.resize(onward.len(), distances[next] + 1);
            next += 1;
        }
        reasons.walks.push(onward);
    }
    reasons.sources.sort_unstable();
    reasons
}

/// As [`why`] finds them, with no walk where only one can be meant.
pub fn sources_of(snapshot: &Snapshot, holder: EntityKey, key: &Arc<FlowKey>) -> Vec<EntityKey> {
    match snapshot.graph.tags().flows.get(&key.tag).and_then(|flows| flows.get(key)) {
        Some(flow) if flow.tagged.len() == 1 && !snapshot.graph.is_veiled() => {
            flow.tagged.iter().map(EntityKey).collect()
        }
        _ => why(snapshot, holder, std::slice::from_ref(key)).sources().map(|(_, source)| source).collect(),
    }
}

impl Reasons {
    /// Each with its distance, nearest first.
    pub fn sources(&self) -> impl ExactSizeIterator<Item = (u32, EntityKey)> {
        self.sources.iter().map(|(distance, source, _)| (*distance, *source))
    }

    /// From the source at that place in [`Reasons::sources`] to the holder.
    pub fn path(&self, place: usize) -> Vec<Step> {
        let (_, source, walk) = self.sources[place];
        let next = |(entity, _): &Step| self.walks[walk][entity].map(|(next, link)| (next, Some(link)));
        std::iter::successors(Some((source, None)), next).collect()
    }

    pub fn entities_walked(&self) -> usize {
        self.walks.iter().map(IndexMap::len).sum()
    }
}
