//! Compares entities at two positions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gazetteer_graph::Snapshot;
use gazetteer_graph::tags::Move;
use gazetteer_model::types::well_known::ASSIGNED_ENTITIES;
use gazetteer_model::types::{Side, Way};
use gazetteer_model::value::shown_values;
use gazetteer_model::{Aspect, Entity, EntityKey, Link, LinkKey, QUALIFIED_NAME, Result, Status, Tag, TypeId, Values};
use gazetteer_store::{Rows, Touched};
use roaring::RoaringBitmap;
use serde_json::{Value, json};

use super::{ChangeKind, Detail};

pub(super) struct Comparison<'a> {
    /// No earlier than `after`. It knows every link that either position has.
    pub present: &'a Snapshot,
    pub before: Rows<'a>,
    pub after: Rows<'a>,
    /// What was touched in between. Nothing else is read.
    pub touched: &'a Touched,
}

type Details = BTreeMap<EntityKey, Vec<Detail>>;

fn detail(kind: ChangeKind, name: Option<&str>, old: Value, new: Value) -> Detail {
    Detail { kind, name: name.map(str::to_owned), old, new, other: None }
}

/// Each thing as it was and as it is, by key.
fn paired<K: Ord, V>(old: Vec<V>, new: Vec<V>, key: impl Fn(&V) -> K) -> BTreeMap<K, [Option<V>; 2]> {
    let mut pairs = BTreeMap::<K, [Option<V>; 2]>::new();
    for (side, things) in [old, new].into_iter().enumerate() {
        for thing in things {
            let key = key(&thing);
            pairs.entry(key).or_default()[side] = Some(thing);
        }
    }
    pairs
}

/// The values that differ, each with its name.
fn differing<'a>(old: &'a Values, new: &'a Values) -> impl Iterator<Item = (&'a str, Value, Value)> {
    let names: BTreeSet<&String> =
        old.keys().chain(new.keys()).filter(|name| old.get(*name) != new.get(*name)).collect();
    let value = |values: &Values, name: &str| values.get(name).cloned().unwrap_or_default();
    names.into_iter().map(move |name| (name.as_str(), value(old, name), value(new, name)))
}

fn keys(bitmap: RoaringBitmap) -> Vec<EntityKey> {
    bitmap.into_iter().map(EntityKey).collect()
}

impl Comparison<'_> {
    /// Those of the entities that differ, as they are afterwards, by key.
    pub async fn of(&self, entities: &RoaringBitmap, moves: &[Move]) -> Result<Vec<(Arc<Entity>, Vec<Detail>)>> {
        let old = self.before.entities(&keys(entities & &self.touched.entities)).await?;
        let mut rows = paired(old, self.after.entities(&keys(entities.clone())).await?, |entity| entity.key);
        rows.retain(|_, [_, new]| new.as_ref().is_some_and(|new| !new.is_a_second_id()));
        let mut details = Details::new();
        for (key, [old, new]) in rows.iter().filter(|(key, _)| self.touched.entities.contains(key.0)) {
            details.insert(
                *key,
                new.iter()
                    .flat_map(|new| self.own_details(old.as_ref().filter(|old| !old.is_a_second_id()), new))
                    .collect(),
            );
        }
        self.add_links(entities, &mut details).await?;
        self.add_tags(entities, moves, &mut details).await?;
        self.add_aspects(entities, &mut details).await?;
        let differs = details.into_iter().filter(|(_, details)| !details.is_empty());
        Ok(differs.filter_map(|(key, details)| Some((Arc::new(rows.remove(&key)?[1].take()?), details))).collect())
    }

    fn shown(&self, holder: Option<TypeId>, values: &Values) -> Values {
        let types = &self.present.types;
        holder.and_then(|id| types.get(id)).map_or_else(|| values.clone(), |holder| shown_values(types, holder, values))
    }

    async fn type_name(&self, id: TypeId) -> Result<String> {
        match self.present.types.get(id) {
            Some(found) => Ok(found.name().to_owned()),
            None => Ok(self.after.type_name(id).await?.unwrap_or_default()),
        }
    }

    fn own_details(&self, old: Option<&Entity>, new: &Entity) -> Vec<Detail> {
        let values = self.shown(Some(new.type_id), &new.values);
        let mut details = Vec::new();
        match old {
            None => details.push(detail(ChangeKind::Created, None, Value::Null, values.into())),
            Some(old) => {
                for (name, old, new) in differing(&self.shown(Some(old.type_id), &old.values), &values) {
                    let kind = if ["name", QUALIFIED_NAME].contains(&name) {
                        ChangeKind::Renamed
                    } else {
                        ChangeKind::Updated
                    };
                    details.push(detail(kind, Some(name), old, new));
                }
                if old.aliases != new.aliases {
                    details.push(detail(ChangeKind::Updated, Some("$aliases"), json!(old.aliases), json!(new.aliases)));
                }
            }
        }
        if old.map_or(Status::Active, Entity::status) != new.status() {
            let kind = if new.status() == Status::Deleted { ChangeKind::Deleted } else { ChangeKind::Restored };
            details.push(detail(kind, None, Value::Null, Value::Null));
        }
        details
    }

    async fn add_links(&self, entities: &RoaringBitmap, details: &mut Details) -> Result<()> {
        let edges = keys(entities & &self.touched.linked).into_iter().flat_map(|key| self.present.graph.edges(key));
        let changed: Vec<LinkKey> =
            edges.map(|edge| edge.link).filter(|link| self.touched.links.contains(link.0)).collect();
        for pair in
            paired(self.before.links(&changed).await?, self.after.links(&changed).await?, |link| link.key).into_values()
        {
            let [old, new] = pair.map(|link| link.filter(|link| link.status == Status::Active));
            let Some(link) = new.as_ref().or(old.as_ref()) else { continue };
            let (was, is) = (self.link_facts(old.as_ref()).await?, self.link_facts(new.as_ref()).await?);
            let is_term = link.link_type == ASSIGNED_ENTITIES.link_type;
            let kind = match (&old, &new) {
                _ if was == is => continue,
                (None, _) if is_term => ChangeKind::TermAssigned,
                (_, None) if is_term => ChangeKind::TermUnassigned,
                (None, _) => ChangeKind::LinkAdded,
                (_, None) => ChangeKind::LinkRemoved,
                _ => ChangeKind::LinkChanged,
            };
            for (side, holder, other) in [(Side::One, link.from, link.to), (Side::Two, link.to, link.from)] {
                let name = &self.present.types.near_end(Way { link_type: link.link_type, side }).name;
                let detail = Detail { other: Some(other), ..detail(kind, Some(name), was.clone(), is.clone()) };
                details.entry(holder).or_default().extend(entities.contains(holder.0).then_some(detail));
            }
        }
        Ok(())
    }

    async fn link_facts(&self, link: Option<&Link>) -> Result<Value> {
        let Some(link) = link else { return Ok(Value::Null) };
        let mut facts =
            json!({ "values": self.shown(self.present.types.link_type(link.link_type).relationship, &link.values) });
        if link.order != Link::UNPLACED {
            facts["place"] = link.order.into();
        }
        if let Some(propagation) = link.propagation {
            facts["propagation"] = propagation.to_string().into();
        }
        let mut blocked = Vec::new();
        for block in &link.blocks {
            blocked.push(self.type_name(block.tag).await?);
        }
        if !blocked.is_empty() {
            facts["blocked"] = blocked.into();
        }
        Ok(facts)
    }

    async fn add_tags(&self, entities: &RoaringBitmap, moves: &[Move], details: &mut Details) -> Result<()> {
        let retagged = keys(entities & &self.touched.tagged);
        let pairs = paired(self.before.tags(&retagged).await?, self.after.tags(&retagged).await?, |tag| {
            (tag.entity, tag.type_id)
        });
        let mut direct = BTreeSet::new();
        for ((entity, type_id), pair) in pairs {
            let [old, new] = pair.map(|tag| {
                tag.filter(|tag| tag.status == Status::Active).map_or(Value::Null, |tag| self.tag_facts(&tag))
            });
            let kind = match (&old, &new) {
                _ if old == new => continue,
                (Value::Null, _) => ChangeKind::TagAdded,
                (_, Value::Null) => ChangeKind::TagRemoved,
                _ => ChangeKind::TagChanged,
            };
            direct.insert((entity, type_id));
            details.entry(entity).or_default().push(detail(kind, Some(&self.type_name(type_id).await?), old, new));
        }
        for Move { tag, gained, lost } in moves {
            let name = self.type_name(*tag).await?;
            for (kind, moved) in [(ChangeKind::TagGained, gained), (ChangeKind::TagLost, lost)] {
                for entity in keys(moved & entities).into_iter().filter(|entity| !direct.contains(&(*entity, *tag))) {
                    details.entry(entity).or_default().push(detail(kind, Some(&name), Value::Null, Value::Null));
                }
            }
        }
        Ok(())
    }

    fn tag_facts(&self, tag: &Tag) -> Value {
        let time = |millis: Option<i64>| millis.map(gazetteer_model::value::rfc3339);
        let validity: Value = tag
            .options
            .validity
            .iter()
            .map(|period| json!({ "start": time(period.start), "end": time(period.end) }))
            .collect();
        let values = self.shown(Some(tag.type_id), &tag.values);
        json!({ "values": values, "propagate": tag.options.propagate, "outlivesDelete": tag.options.keep, "validity": validity })
    }

    async fn add_aspects(&self, entities: &RoaringBitmap, details: &mut Details) -> Result<()> {
        let changed = keys(entities & &self.touched.aspected);
        let key = |aspect: &Aspect| (aspect.entity, aspect.name.clone());
        for ((entity, name), pair) in
            paired(self.before.aspects(&changed).await?, self.after.aspects(&changed).await?, key)
        {
            let holder = self.present.types.by_name(&name).map(|found| found.id);
            let [old, new] =
                pair.map(|aspect| aspect.map_or_else(Values::new, |aspect| self.shown(holder, &aspect.values)));
            let changes = differing(&old, &new)
                .map(|(key, old, new)| detail(ChangeKind::AspectChanged, Some(&format!("{name}.{key}")), old, new));
            details.entry(entity).or_default().extend(changes);
        }
        Ok(())
    }
}
