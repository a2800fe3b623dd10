//! What Atlas publishes on `ATLAS_ENTITIES`, told from the log.

use std::collections::BTreeSet;

use gazetteer_catalog::View;
use gazetteer_catalog::history::Record;
use gazetteer_formats::atlas::{IN_NOTIFICATION, Unset, show_typed, without_nulls};
use gazetteer_graph::Snapshot;
use gazetteer_graph::tags::{Retagged, retagged_between};
use gazetteer_model::types::Type;
use gazetteer_model::{EntityKey, Guid, Millis, Result, Status};
use roaring::RoaringBitmap;
use serde_json::{Value, json};

use crate::DERIVED;
use crate::shown::{Shown, status_name};

const RECORDS_AT_ONCE: usize = 256;
/// A stretch takes no more records once it has this many entities.
const STRETCH_ENTITIES: u64 = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum NotificationKind {
    EntityCreate,
    EntityUpdate,
    ClassificationAdd,
    ClassificationUpdate,
    ClassificationDelete,
    EntityDelete,
}

pub struct Notification {
    pub kind: NotificationKind,
    entity: EntityKey,
    time: Millis,
}

/// Records of the log in which no entity changes twice, and so can be told from where they end.
pub struct Stretch {
    pub end: View,
    /// In the order of the log.
    pub notifications: Vec<Notification>,
}

impl Stretch {
    /// None if `before` is not behind `head`.
    pub async fn after(before: &View, head: &View) -> Result<Option<Self>> {
        let (mut records, mut changed) = (Vec::new(), RoaringBitmap::new());
        for record in head.records_after(before.snapshot().position, RECORDS_AT_ONCE).await? {
            let own = &record.touched.entities | &record.touched.tagged | &record.moved;
            // An edit of a tag reaches holders that the log does not name.
            let stands_alone = !record.touched.tagged.is_empty();
            if !records.is_empty() && (stands_alone || !own.is_disjoint(&changed) || changed.len() > STRETCH_ENTITIES) {
                break;
            }
            changed |= own;
            records.push(record);
            if stands_alone {
                break;
            }
        }
        let Some(last) = records.last() else { return Ok(None) };
        let end = before.advanced_to(last.position).await?;
        Ok(Some(Self { notifications: between(before.snapshot(), end.snapshot(), &records, last.time), end }))
    }

    /// Each with its entity's GUID. Of what has been purged since, only a delete is told, and it holds no name.
    pub async fn messages(&self, notifications: &[Notification]) -> Result<Vec<(Guid, Value)>> {
        let (mut shown, keys) = (Shown::new(&self.end), Vec::from_iter(notifications.iter().map(|one| one.entity)));
        shown.load_tags(&keys).await?;
        shown.load_rows(keys.clone()).await?;
        let purged = self.end.purged(&Vec::from_iter(keys.into_iter().filter(|key| shown.row(*key).is_none()))).await?;
        let is_told = |name: &str| self.end.snapshot().types.by_name(name).is_none_or(is_told);
        let farewell = |one: &Notification| {
            let found = purged.iter().find(|found| found.key == one.entity && is_told(&found.type_name))?;
            let header =
                json!({ "typeName": found.type_name, "attributes": {}, "guid": found.guid, "status": "ACTIVE" });
            (one.kind == NotificationKind::EntityDelete).then(|| (found.guid, about(header, one.kind, one.time)))
        };
        Ok(notifications.iter().filter_map(|one| message(&shown, one).or_else(|| farewell(one))).collect())
    }
}

fn is_told(of_type: &Type) -> bool {
    !DERIVED.contains(&of_type.id) && !of_type.name().starts_with("__")
}

fn about(header: Value, kind: NotificationKind, time: Millis) -> Value {
    json!({ "type": "ENTITY_NOTIFICATION_V2", "entity": header, "operationType": <&str>::from(kind), "eventTime": time })
}

fn between(old: &Snapshot, new: &Snapshot, records: &[Record], end: Millis) -> Vec<Notification> {
    use NotificationKind::*;
    let mut all = Vec::new();
    for Record { touched, time, .. } in records {
        let mut own =
            Vec::from_iter((&touched.entities | &touched.linked).into_iter().map(EntityKey).filter_map(|entity| {
                let kind =
                    match (old.graph.is_live(entity), new.graph.is_live(entity), touched.entities.contains(entity.0)) {
                        (false, true, true) => EntityCreate,
                        (true, false, true) => EntityDelete,
                        (false, false, true) if new.type_of(entity).is_none() => EntityDelete,
                        (_, true, _) => EntityUpdate,
                        _ => return None,
                    };
                Some(Notification { kind, entity, time: *time })
            }));
        own.sort_by_key(|one| one.kind);
        all.append(&mut own);
    }
    let mut retagged = BTreeSet::new();
    for Retagged { gained, changed, lost } in retagged_between(old, new) {
        for (kind, holders) in
            [(ClassificationAdd, gained), (ClassificationUpdate, changed), (ClassificationDelete, lost)]
        {
            retagged.extend((holders & new.graph.live()).into_iter().map(|holder| (kind, EntityKey(holder))));
        }
    }
    all.extend(retagged.into_iter().map(|(kind, entity)| Notification { kind, entity, time: end }));
    all.retain(|one| new.type_of(one.entity).is_none_or(is_told));
    all
}

/// Each tag is followed by its supertypes, so that a policy on one of those holds too.
fn message(shown: &Shown, &Notification { kind, entity, time }: &Notification) -> Option<(Guid, Value)> {
    let (row, types) = (shown.row(entity)?, &shown.snapshot().types);
    let flagged = shown
        .type_of(row)
        .attributes
        .iter()
        .filter(|(_, attribute)| attribute.definition.options.contains_key(IN_NOTIFICATION));
    let mut attributes =
        shown.some_attributes(row, flagged.map(|(name, _)| name.as_str()).chain(crate::shown::HEADER_ATTRIBUTES));
    attributes.retain(|_, value| !value.is_null());
    let tags = Vec::from_iter(shown.copies(entity).flat_map(|(flow, source)| {
        let own = shown.tag(flow, source);
        types[flow.tag].lineage.iter().map(move |id| {
            let (mut tag, typed) = (own.clone(), show_typed(types, &types[*id], &flow.values(), Unset::Null));
            (tag["typeName"], tag["attributes"]) = (typed["typeName"].clone(), typed["attributes"].clone());
            without_nulls(tag)
        })
    }));
    let header = without_nulls(json!({
        "typeName": shown.type_of(row).name(),
        "attributes": attributes,
        "guid": row.guid,
        // Ranger drops a delete that does not say so, as Atlas's do.
        "status": status_name(if kind == NotificationKind::EntityDelete { Status::Active } else { row.status() }),
        "displayText": shown.display_text(row),
        "isIncomplete": row.shell,
        "classificationNames": (!tags.is_empty()).then(|| Vec::from_iter(tags.iter().map(|tag| &tag["typeName"]))),
        "classifications": (!tags.is_empty()).then_some(&tags),
    }));
    Some((row.guid, about(header, kind, time)))
}
