//! Reads what a path leads to: encoded, for many entities at once, or as it is shown, for those of a page.

use std::collections::BTreeMap;

use gazetteer_model::{EntityKey, Result};
use roaring::RoaringBitmap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::{Path, Route, Target, all_tags, encoded_name};
use crate::key_set::{gathered, keys};
use crate::values::{Encoded, Scan, Visit};
use crate::{Finder, Held, Record};

/// What one entity has at a path.
#[derive(Default)]
pub(crate) struct Shown {
    pub values: Vec<(Encoded, Value)>,
    pub entities: Vec<EntityKey>,
}

impl Finder<'_> {
    pub(crate) fn each_at(&self, path: &Path, within: &RoaringBitmap, scan: &Scan, visit: Visit) -> Result<()> {
        for route in &path.routes {
            if route.links.is_empty() {
                self.each_at_target(&route.target, within, scan, visit)?;
                continue;
            }
            let mut origins = FxHashMap::<EntityKey, Vec<EntityKey>>::default();
            for near in keys(within) {
                self.ends_of(route, near)?.into_iter().for_each(|far| origins.entry(far).or_default().push(near));
            }
            self.each_at_target(&route.target, &gathered(origins.keys().copied()), scan, &mut |value, holders| {
                visit(value, &Vec::from_iter(holders.iter().flat_map(|far| &origins[far]).copied()))
            })?;
        }
        Ok(())
    }

    /// Each once, in the order of their lists.
    fn ends_of(&self, route: &Route, start: EntityKey) -> Result<Vec<EntityKey>> {
        route.links.iter().try_fold(vec![start], |near, ways| {
            let mut far = Vec::from_iter(near.into_iter().flat_map(|near| self.along(near, ways)));
            self.count_reached(far.len())?;
            let mut met = FxHashSet::default();
            far.retain(|one| met.insert(*one));
            Ok(far)
        })
    }

    fn each_at_target(&self, target: &Target, within: &RoaringBitmap, scan: &Scan, visit: Visit) -> Result<()> {
        match target {
            Target::Own(field) => return self.each_value(field, within, scan, visit),
            Target::Entity(_) => keys(within).for_each(|key| _ = visit(Encoded(&key.0.to_be_bytes()), &[key])),
            _ => {
                for (value, (_, holders)) in self.of_tags(target) {
                    _ = visit(value.borrowed(), &Vec::from_iter(keys(&(holders & within))));
                }
            }
        }
        Ok(())
    }

    /// Each value that tags have there, with its holders.
    fn of_tags(&self, target: &Target) -> BTreeMap<Encoded, (Value, RoaringBitmap)> {
        let types = &self.snapshot.types;
        let mut found = BTreeMap::new();
        let mut add = |encoded: Encoded, shown: Value, holders: &RoaringBitmap| {
            found.entry(encoded).or_insert((shown, RoaringBitmap::new())).1 |= holders;
        };
        match target {
            Target::OfTag(tags, field) => {
                for (tag, values, holders) in self.tag_values(tags, Held::Either) {
                    field
                        .in_tag(types, tag, &values)
                        .into_iter()
                        .for_each(|value| add(value.encoded, value.shown, &holders));
                }
            }
            Target::TagNames(held) => {
                for (tag, _, holders) in self.tag_values(&Vec::from_iter(all_tags(types).map(|tag| tag.id)), *held) {
                    encoded_name(&types[tag])
                        .into_iter()
                        .for_each(|name| add(name, types[tag].name().into(), &holders));
                }
            }
            Target::Entity(_) | Target::Own(_) => {}
        }
        found
    }

    /// One for each of `entities`. `records` keeps the rows that were read, for the next path.
    pub(crate) fn shown_at(
        &self,
        path: &Path,
        entities: &[EntityKey],
        records: &mut FxHashMap<EntityKey, Record>,
    ) -> Result<Vec<Shown>> {
        let mut all = Vec::from_iter(entities.iter().map(|_| Shown::default()));
        for route in &path.routes {
            let ends = entities.iter().map(|entity| self.ends_of(route, *entity)).collect::<Result<Vec<_>>>()?;
            if matches!(route.target, Target::Own(_)) {
                let unread = gathered(ends.iter().flatten().copied().filter(|key| !records.contains_key(key)));
                self.each_record(&unread, |record| drop(records.insert(record.entity.key, record)))?;
            }
            let of_tags = self.of_tags(&route.target);
            for (shown, ends) in all.iter_mut().zip(ends) {
                match &route.target {
                    Target::Entity(_) => shown.entities.extend(ends),
                    Target::Own(field) => {
                        let rows = ends.iter().filter_map(|end| records.get(end));
                        let values = rows.flat_map(|record| field.in_record(&self.snapshot.types, record));
                        for value in values {
                            self.count_shown(value.bytes)?;
                            shown.values.push((value.encoded, value.shown));
                        }
                    }
                    _ => {
                        let held =
                            of_tags.iter().filter(|(_, (_, holders))| ends.iter().any(|end| holders.contains(end.0)));
                        shown.values.extend(held.map(|(encoded, (value, _))| (encoded.clone(), value.clone())));
                    }
                }
            }
        }
        Ok(all)
    }
}
