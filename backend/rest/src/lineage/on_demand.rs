//! Lineage on demand: each entity shows only so many of its links, and says whether it has more.

use std::collections::{HashMap, VecDeque};

use axum::body::Bytes;
use gazetteer_atlas::shown::shown_edges;
use gazetteer_formats::atlas::guid;
use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::{INPUTS, OUTPUTS, PROCESS};
use gazetteer_model::{EntityKey, EntityRef};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{RELATIONS, Relations, sides, subject, tell};
use crate::ask::{Ask, body};
use crate::reply::{Result, ensure};

const DEFAULT: i64 = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Bounds {
    direction: Option<String>,
    depth: i64,
    input_relations_limit: i64,
    output_relations_limit: i64,
}

impl Bounds {
    fn filled(self) -> Self {
        let [depth, input_relations_limit, output_relations_limit] =
            [self.depth, self.input_relations_limit, self.output_relations_limit]
                .map(|given| if given == 0 { DEFAULT } else { given });
        Self { direction: self.direction.or(Some("BOTH".into())), depth, input_relations_limit, output_relations_limit }
    }

    /// Less than zero sets no limit.
    fn limit(&self, is_upstream: bool) -> usize {
        let limit = if is_upstream { self.input_relations_limit } else { self.output_relations_limit };
        limit.try_into().unwrap_or(usize::MAX)
    }
}

struct Walk<'a> {
    snapshot: &'a Snapshot,
    bounds: HashMap<EntityKey, Bounds>,
    relations: Relations,
    /// For its outputs and then its inputs: how many an entity shows, and whether it has more.
    shown: IndexMap<EntityKey, [(usize, bool); 2]>,
}

impl Walk<'_> {
    fn bounds_of(&self, entity: EntityKey) -> Bounds {
        self.bounds.get(&entity).cloned().unwrap_or_default().filled()
    }

    fn walk(&mut self, start: EntityKey, is_upstream: bool, depth: usize) {
        let (mut waiting, mut met) = (VecDeque::from([(start, 0)]), roaring::RoaringBitmap::from([start.0]));
        while let Some((near, crossed)) = waiting.pop_front().filter(|_| self.relations.len() <= RELATIONS) {
            let is_process = self.snapshot.is_a(near, PROCESS);
            let way = match (is_process, is_upstream) {
                (true, true) => INPUTS,
                (true, false) => OUTPUTS,
                (false, true) => OUTPUTS.back(),
                (false, false) => INPUTS.back(),
            };
            let edges = shown_edges(self.snapshot, near, &[way]);
            let room = if is_process || crossed < depth { self.bounds_of(near).limit(is_upstream) } else { 0 };
            self.shown.entry(near).or_default()[usize::from(is_upstream)] = (edges.len().min(room), edges.len() > room);
            for edge in edges.into_iter().take(room) {
                self.relations.insert(edge.link, if is_upstream { (edge.other, near) } else { (near, edge.other) });
                waiting.extend(met.insert(edge.other.0).then_some((edge.other, crossed + usize::from(is_process))));
            }
        }
    }
}

pub(super) async fn lineage(ask: Ask, bytes: Bytes) -> Result {
    ensure(ask.services().has_lineage_on_demand, "400-00-100", || {
        "lineage on demand is off, as in Atlas by default; use GET, or serve with --atlas-lineage-on-demand".into()
    })?;
    let (start, asked) = (subject(&ask).await?, body::<Option<IndexMap<String, Bounds>>>(&bytes)?.unwrap_or_default());
    let named = ask.find_each(&Vec::from_iter(asked.keys().map(|id| EntityRef::Id(guid(id))))).await?;
    let bounds = named.into_iter().zip(asked.values()).filter_map(|(found, own)| Some((found?.key, own.clone())));
    let (snapshot, relations, shown) = (ask.view.snapshot(), Relations::new(), IndexMap::new());
    let mut walk = Walk { snapshot, bounds: bounds.collect(), relations, shown };
    let own = walk.bounds_of(start.key);
    let direction = own.direction.as_deref().unwrap_or_default();
    for &is_upstream in sides(direction)? {
        walk.walk(start.key, is_upstream, own.depth.try_into().unwrap_or(usize::MAX));
    }

    let mut reply = json!({});
    walk.shown.retain(|_, sides| sides.iter().any(|(_, has_more)| *has_more));
    let cut = ask.view.entities(&Vec::from_iter(walk.shown.keys().copied())).await?;
    reply["relationsOnDemand"] = Value::from_iter(cut.iter().map(|entity| {
        let [(outputs, has_more_outputs), (inputs, has_more_inputs)] = walk.shown[&entity.key];
        let about = json!({
            "hasMoreInputs": has_more_inputs,
            "hasMoreOutputs": has_more_outputs,
            "inputRelationsCount": inputs,
            "outputRelationsCount": outputs,
            "onDemandConstraints": walk.bounds_of(entity.key),
        });
        (entity.guid.to_string(), about)
    }));
    reply["lineageOnDemandPayload"] = json!(asked);
    reply["lineageOnDemandPayload"][start.guid.to_string()] = json!(own);
    tell(&ask, &start, (direction, own.depth), &walk.relations, reply).await
}
