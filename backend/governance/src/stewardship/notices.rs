//! What a follower is told: that an asset, or something upstream of it, changed its columns, is deprecated, or is gone.

use std::collections::{BTreeMap, HashSet};

use gazetteer_catalog::history::{Change, ChangeKind, Changed, Cursor, Detail, HistoryFilter};
use gazetteer_catalog::{View, off_thread};
use gazetteer_graph::Snapshot;
use gazetteer_graph::lineage::{Direction, adjacent};
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::PROCESS;
use gazetteer_model::{Aspect, Entity, EntityKey, Millis, Position, Result, SchemaChange, SchemaChangeKind};
use indexmap::IndexMap;
use roaring::RoaringBitmap;
use serde::{Deserialize, Serialize};

const CHANGES_AT_ONCE: usize = 1_000;
const LISTED_CHANGES: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum NoticeKind {
    SchemaChanged,
    Deprecated,
    Deleted,
}

/// What one batch did to one entity. It is stored as JSON.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    pub position: Position,
    pub time: Millis,
    pub actor: String,
    pub kind: NoticeKind,
    pub subject: EntityKey,
    pub followed: EntityKey,
    pub is_upstream: bool,
    /// The first of them.
    pub changes: Vec<SchemaChange>,
    pub change_count: u64,
}

/// Each entity that matters, with the followed one for whose sake it does, and whether it lies upstream of that.
type Watched = IndexMap<EntityKey, (EntityKey, bool)>;

/// For a column, what it is a column of.
fn whole_of(snapshot: &Snapshot, entity: EntityKey) -> EntityKey {
    let is_whole = |key: &EntityKey| snapshot.role_of(*key) != Some(Role::Column);
    Some(entity).filter(is_whole).or_else(|| snapshot.ancestors(entity).into_iter().find(is_whole)).unwrap_or(entity)
}

/// What was deleted is among them, since that is news, but is not walked through.
fn watched(snapshot: &Snapshot, followed: &[EntityKey]) -> Watched {
    let mut watched = Watched::from_iter(followed.iter().map(|key| (whole_of(snapshot, *key), (*key, false))));
    let is_part = |key: EntityKey| snapshot.role_of(key).is_some_and(Role::is_part);
    for is_upstream in [false, true] {
        let mut done = 0;
        while let Some((&entity, &(sake, _))) = watched.get_index(done) {
            done += 1;
            let next = match is_upstream {
                true => Vec::from_iter(adjacent(snapshot, entity, Direction::Upstream, true)),
                false => {
                    let linked =
                        snapshot.graph.edges(entity).iter().map(|edge| edge.other).filter(|other| !is_part(*other));
                    linked.filter(|other| snapshot.parent(*other) == Some(entity)).collect()
                }
            };
            for key in next.into_iter().filter(|_| snapshot.graph.carries(entity)) {
                watched.entry(key).or_insert((sake, is_upstream));
            }
        }
    }
    // Deprecating a schema deprecates what lies in it.
    for (key, sake) in watched.clone() {
        snapshot.ancestors(key).into_iter().for_each(|container| _ = watched.entry(container).or_insert(sake));
    }
    watched.retain(|key, (_, is_upstream)| !*is_upstream || !snapshot.is_a(*key, PROCESS));
    watched
}

/// Oldest first.
pub(super) async fn since(view: &View, told_to: Position, followed: Vec<EntityKey>) -> Result<Vec<Notice>> {
    if followed.is_empty() {
        return Ok(Vec::new());
    }
    let (snapshot, touched) = (view.snapshot().clone(), view.rewritten_since(told_to).await?);
    let (watched, mut among) = off_thread(move || {
        let watched = watched(&snapshot, &followed);
        let with_whole = touched.into_iter().map(EntityKey).map(|key| (key, whole_of(&snapshot, key)));
        let matters =
            |(key, whole): &(_, _)| watched.contains_key(whole) && (key == whole || snapshot.graph.is_live(*whole));
        let among = Vec::from_iter(with_whole.filter(matters));
        Ok((watched, among))
    })
    .await?;
    // The columns of a table that is new to them are no news, and a first crawl has very many.
    let known = view.existing_at(told_to, &Vec::from_iter(among.iter().map(|(_, whole)| *whole))).await?;
    among.retain(|(_, whole)| known.contains(whole.0));

    use ChangeKind::*;
    let filter = HistoryFilter {
        among: Some(RoaringBitmap::from_iter(among.iter().map(|(key, _)| key.0))),
        kinds: vec![Created, Updated, Renamed, Deleted, Restored, AspectChanged],
        ..HistoryFilter::default()
    };
    let (mut changes, mut cursor, mut has_more) = (Vec::new(), Cursor::after_all_of(told_to), !among.is_empty());
    while has_more {
        let page = view.changes(&filter, false, Some(cursor), CHANGES_AT_ONCE).await?;
        changes.extend(page.changes);
        (cursor, has_more) = (page.end, page.has_more);
    }
    let batches = changes.chunk_by(|a, b| a.cursor.position() == b.cursor.position());
    Ok(batches.flat_map(|batch| of_batch(view.snapshot(), &watched, batch)).collect())
}

fn of_batch(snapshot: &Snapshot, watched: &Watched, batch: &[Change]) -> Vec<Notice> {
    let details = Vec::from_iter(batch.iter().flat_map(|change| {
        let entity = if let Changed::Entity(entity) = &change.changed { Some(&**entity) } else { None };
        entity.into_iter().flat_map(|entity| change.details.iter().map(move |detail| (entity, detail)))
    }));
    let moved =
        |detail: &Detail| [ChangeKind::Deleted, ChangeKind::Restored, ChangeKind::Created].contains(&detail.kind);
    let came_or_went: HashSet<_> =
        details.iter().filter(|(_, detail)| moved(detail)).map(|(entity, detail)| (entity.key, detail.kind)).collect();
    let mut notices = BTreeMap::<EntityKey, Notice>::new();
    for (entity, detail) in details {
        let whole = whole_of(snapshot, entity.key);
        let is_with_parent =
            snapshot.parent(entity.key).is_some_and(|parent| came_or_went.contains(&(parent, detail.kind)));
        // A table that was dropped and made again may have left a column behind.
        let stayed_away = detail.kind == ChangeKind::Deleted
            && entity.key != whole
            && !snapshot.graph.is_live(entity.key)
            && snapshot.parent(entity.key).is_some_and(|parent| snapshot.graph.is_live(parent));
        let Some(&(followed, is_upstream)) = watched.get(&whole).filter(|_| !is_with_parent || stayed_away) else {
            continue;
        };
        let (kind, subject, change) = match detail.kind {
            ChangeKind::AspectChanged if is_deprecation(detail) => (NoticeKind::Deprecated, entity.key, None),
            _ if entity.key != whole => (NoticeKind::SchemaChanged, whole, column_change(snapshot, entity, detail)),
            // Warehouses drop and make tables again every night.
            ChangeKind::Deleted if !snapshot.graph.carries(whole) => (NoticeKind::Deleted, whole, None),
            _ => continue,
        };
        if kind == NoticeKind::SchemaChanged && change.is_none() {
            continue;
        }
        let notice = notices.entry(subject).or_insert_with(|| Notice {
            position: batch[0].cursor.position(),
            time: batch[0].stamp.time,
            actor: batch[0].stamp.author.actor.clone(),
            kind,
            subject,
            followed,
            is_upstream,
            changes: Vec::new(),
            change_count: 0,
        });
        notice.change_count += u64::from(change.is_some());
        notice.changes.extend(change.filter(|_| notice.changes.len() < LISTED_CHANGES));
    }
    notices.into_values().collect()
}

fn is_deprecation(detail: &Detail) -> bool {
    let aspect = detail.name.as_deref().and_then(|name| name.strip_suffix(".state"));
    aspect.is_some_and(|aspect| [Aspect::LIFECYCLE, Aspect::TERM_DETAILS].contains(&aspect))
        && detail.new == "DEPRECATED"
}

fn column_change(snapshot: &Snapshot, column: &Entity, detail: &Detail) -> Option<SchemaChange> {
    let (of_type, old) = (snapshot.types.get(column.type_id)?, detail.old.as_str().map(str::to_owned));
    let data_type = column.data_type(of_type).map(str::to_owned);
    let (kind, old_type, new_type, old_name) = match (detail.kind, &detail.name) {
        (ChangeKind::Created | ChangeKind::Restored, _) => (SchemaChangeKind::Added, None, data_type, None),
        (ChangeKind::Deleted, _) => (SchemaChangeKind::Removed, data_type, None, None),
        (ChangeKind::Renamed, Some(name)) if name == "name" => (SchemaChangeKind::Renamed, None, None, old),
        (ChangeKind::Updated, Some(name)) if of_type.presentation.data_type.contains(name) => {
            (SchemaChangeKind::Retyped, old, data_type, None)
        }
        _ => return None,
    };
    let qualified_name = column.qualified_name().unwrap_or(column.name(of_type)).to_owned();
    Some(SchemaChange { kind, entity: Some(column.guid), qualified_name, old_type, new_type, old_name })
}
