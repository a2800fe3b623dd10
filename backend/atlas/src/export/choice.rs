//! Which entities an export holds.

use gazetteer_catalog::{SearchView, View};
use gazetteer_formats::atlas::object_id;
use gazetteer_graph::Snapshot;
use gazetteer_graph::lineage::{Direction, adjacent};
use gazetteer_model::types::Category;
use gazetteer_model::types::well_known::{ASSIGNED_ENTITIES, PROCESS};
use gazetteer_model::{EntityKey, ErrorCode, Fault, Millis, Result, Values, excerpt, say};
use gazetteer_search::Test;
use roaring::RoaringBitmap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::shown::Shown;
use crate::{all_shown, all_stated, is_of_a_glossary};

/// Atlas's, except that it may name no item, and then means all.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ExportRequest {
    items_to_export: Option<Vec<Value>>,
    options: Option<Values>,
}

fn invalid(option: &str, value: &str, known: &str) -> Fault {
    Fault::new(ErrorCode::InvalidValue, say!("the export's {option} is \"{}\"; it may be {known}", excerpt(value)))
}

/// `starts`, and all of `within` that `next` leads to, again and again.
fn closure(
    starts: &RoaringBitmap,
    within: &RoaringBitmap,
    next: impl Fn(EntityKey) -> Vec<EntityKey>,
) -> RoaringBitmap {
    let (mut found, mut waiting) = (starts.clone(), Vec::from_iter(starts));
    while let Some(key) = waiting.pop() {
        waiting.extend(
            next(EntityKey(key)).into_iter().map(|key| key.0).filter(|key| within.contains(*key) && found.insert(*key)),
        );
    }
    found
}

impl ExportRequest {
    pub(super) fn is_of_all(&self) -> bool {
        self.items_to_export.as_ref().is_none_or(Vec::is_empty)
    }

    pub fn option(&self, name: &str) -> Option<String> {
        let value = self.options.as_ref()?.get(name).filter(|value| !value.is_null())?;
        Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    }

    fn fetch_type(&self) -> String {
        self.option("fetchType").unwrap_or("full".into()).to_lowercase()
    }

    /// If only what has changed after that time is asked for.
    pub(super) fn since(&self) -> Result<Option<Millis>, Fault> {
        let marker = self.option(if self.fetch_type() == "incremental" { "changeMarker" } else { "changedSince" });
        let read = |marker: String| {
            marker.parse().map_err(|_| invalid("changeMarker", &marker, say!("that of an earlier export")))
        };
        Ok(marker.map(read).transpose()?.filter(|since| *since > 0))
    }

    pub(super) async fn entities(&self, index: &SearchView) -> Result<RoaringBitmap> {
        let (view, snapshot) = (&index.view, index.view.snapshot());
        let since = self.since()?;
        let mut within = if since.is_some() { all_stated(snapshot) } else { all_shown(snapshot) };
        if self.option("skipLineage").as_deref() == Some("true") {
            within -= snapshot.instances(&snapshot.types[PROCESS]);
        }
        let mut starts = if self.is_of_all() { within.clone() } else { RoaringBitmap::new() };
        for item in self.items_to_export.iter().flatten() {
            starts |= self.matching(index, item).await? & all_shown(snapshot);
        }
        let linked = |key| {
            Vec::from_iter(
                snapshot.graph.edges(key).iter().filter(|edge| edge.way() != ASSIGNED_ENTITIES).map(|edge| edge.other),
            )
        };
        let fetched = match self.fetch_type().as_str() {
            "full" | "incremental" => closure(&starts, &within, linked),
            "connected" => connected(view, &starts, &within),
            other => return Err(invalid("fetchType", other, "full, connected, incremental").into()),
        };
        let Some(since) = since else { return Ok(fetched) };
        let changed = view.changed_after(since).await?;
        Ok(fetched & closure(&(changed & &within), &within, |part| owners(snapshot, part, view)))
    }

    async fn matching(&self, index: &SearchView, item: &Value) -> Result<RoaringBitmap> {
        let (types, type_names) = (&index.view.snapshot().types, item["typeName"].as_str().unwrap_or_default());
        let unique = item["uniqueAttributes"].as_object().and_then(|all| all.iter().next());
        let (attribute, text) = unique
            .map(|(name, value)| (name.clone(), value.as_str().unwrap_or_default().to_owned()))
            .unwrap_or_default();
        let how = self.option("matchType").filter(|_| item["guid"].is_null());
        let test = match how.as_deref() {
            None => {
                let reference = object_id(item)?;
                return Ok([index.view.find(&reference).await?.ok_or_else(|| reference.not_found())?.key.0].into());
            }
            Some("forType") => None,
            Some("startsWith") => Some(Test::StartsWith(text)),
            Some("endsWith") => Some(Test::EndsWith(text)),
            Some("contains") => Some(Test::Contains(text)),
            Some("matches") => Some(Test::Matches(text)),
            Some(other) => {
                return Err(invalid("matchType", other, "startsWith, endsWith, contains, matches, forType").into());
            }
        };
        let names =
            type_names.split(',').map(|name| Ok(types.require(name.trim(), Category::Entity)?.name().to_owned()));
        let attributes =
            Vec::from_iter(test.map(|test| gazetteer_search::AttributeFilter { path: attribute, test, wanted: true }));
        let filter =
            gazetteer_search::Filter { types: names.collect::<Result<_>>()?, attributes, ..Default::default() };
        index.find(move |finder| finder.find(&finder.condition_of(&filter)?, &finder.everything(true))).await
    }
}

/// Those whose record holds it.
fn owners(snapshot: &Snapshot, part: EntityKey, view: &View) -> Vec<EntityKey> {
    let owning = snapshot.graph.edges(part).iter().filter(|edge| Shown::new(view).leads_to_a_part(edge.way().back()));
    owning.map(|edge| edge.other).collect()
}

/// The starts with all that lies in them, their lineage each way, and the parts, containers and terms of all those.
fn connected(view: &View, starts: &RoaringBitmap, within: &RoaringBitmap) -> RoaringBitmap {
    let snapshot = view.snapshot();
    let inside = closure(starts, within, |key| snapshot.child_edges(key).iter().map(|edge| edge.other).collect());
    let [upstream, downstream] = [Direction::Upstream, Direction::Downstream]
        .map(|direction| closure(&inside, within, |key| adjacent(snapshot, key, direction, true).collect()));
    closure(&(upstream | downstream), within, |key| {
        let terms =
            snapshot.graph.neighbours(key, ASSIGNED_ENTITIES.back()).filter(|_| !is_of_a_glossary(snapshot, key));
        Shown::new(view).parts(&[key]).into_iter().chain(snapshot.parent(key)).chain(terms).collect()
    })
}
