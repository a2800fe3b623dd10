//! The tables and columns that a crawl added, removed or gave another type.

use std::collections::HashMap;

use gazetteer_catalog::View;
use gazetteer_model::types::Role;
use gazetteer_model::{Entity, EntityKey, Result, SchemaChange, SchemaChangeKind};
use roaring::RoaringBitmap;

const LISTED: usize = 1_000;

/// The first of them, and their number. A table stands for the columns that came or went with it.
pub(super) async fn between(before: &View, after: &View, touched: &RoaringBitmap) -> Result<(Vec<SchemaChange>, u64)> {
    let (old, new) = (before.snapshot(), after.snapshot());
    let stays = |key: EntityKey| old.graph.is_live(key) && new.graph.is_live(key);
    let is_told = |key: &EntityKey| match new.role_of(*key) {
        Some(role) if role.holds_data() => old.graph.is_live(*key) != new.graph.is_live(*key),
        Some(Role::Column) => new.parent(*key).is_some_and(stays),
        _ => false,
    };
    let keys = Vec::from_iter(touched.iter().map(EntityKey).filter(is_told));
    let was = HashMap::<_, _>::from_iter(before.entities(&keys).await?.into_iter().map(|entity| (entity.key, entity)));
    let data_type = |entity: &Entity| entity.data_type(&new.types[entity.type_id]).map(str::to_owned);
    let change = |entity: Entity| {
        let old_type = was.get(&entity.key).filter(|_| old.graph.is_live(entity.key)).and_then(data_type);
        let new_type = data_type(&entity).filter(|_| new.graph.is_live(entity.key));
        let kind = match (old.graph.is_live(entity.key), new.graph.is_live(entity.key)) {
            (false, true) => SchemaChangeKind::Added,
            (true, false) => SchemaChangeKind::Removed,
            _ if old_type != new_type => SchemaChangeKind::Retyped,
            _ => return None,
        };
        Some(SchemaChange {
            kind,
            entity: Some(entity.guid),
            qualified_name: entity.qualified_name()?.to_owned(),
            old_type,
            new_type,
            old_name: None,
        })
    };
    let mut changes = Vec::from_iter(after.entities(&keys).await?.into_iter().filter_map(change));
    changes.sort_by(|a, b| a.qualified_name.cmp(&b.qualified_name));
    let count = changes.len() as u64;
    changes.truncate(LISTED);
    Ok((changes, count))
}
