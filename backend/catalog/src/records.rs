//! Joins entities with their aspects, as the index takes them.

use std::collections::HashMap;

use gazetteer_graph::Snapshot;
use gazetteer_model::{Aspect, Entity, EntityKey};
use gazetteer_search::Record;

/// Those of the entities that have aspects to read.
pub(crate) fn with_aspects(snapshot: &Snapshot, keys: &[EntityKey]) -> Vec<EntityKey> {
    keys.iter().copied().filter(|key| snapshot.graph.has_aspects(*key)).collect()
}

pub(crate) fn records(entities: Vec<Entity>, all_aspects: Vec<Aspect>) -> Vec<Record> {
    let mut aspects = HashMap::<EntityKey, Vec<Aspect>>::new();
    all_aspects.into_iter().for_each(|aspect| aspects.entry(aspect.entity).or_default().push(aspect));
    entities
        .into_iter()
        .map(|entity| Record { aspects: aspects.remove(&entity.key).unwrap_or_default(), entity })
        .collect()
}
