use gazetteer_graph::lineage::{self, Direction, Request};
use gazetteer_model::{EntityKey, Result};
use gazetteer_search::Finder;
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{bounded, only_entity};
use crate::cards::{BRIEF, Cards, cut, tidy};

/// Characters of each job's SQL or expression.
const CODE: usize = 500;

#[derive(Deserialize, JsonSchema, Default)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Side {
    Upstream,
    Downstream,
    #[default]
    Both,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Asked {
    /// The id or qualified name of a table, column, job or other asset.
    asset: String,
    /// Upstream is where its data comes from. Both, unless given.
    #[serde(default)]
    direction: Side,
    /// The jobs to cross: 2 unless given, and at most 20.
    depth: Option<usize>,
    /// The most assets to give, nearest first: 50 unless given, and at most 500.
    limit: Option<usize>,
}

pub(super) fn answer(finder: &Finder, Asked { asset, direction, depth, limit }: Asked) -> Result<Value> {
    let request = Request {
        starts: vec![only_entity(finder, &asset)?],
        directions: match direction {
            Side::Upstream => vec![Direction::Upstream],
            Side::Downstream => vec![Direction::Downstream],
            Side::Both => vec![Direction::Upstream, Direction::Downstream],
        },
        depth: bounded("depth", depth, 2, 20)?,
        include_processes: false,
        include_deleted: false,
        node_limit: bounded("limit", limit, 50, 500)?.max(1),
    };
    let found = lineage::walk(finder.snapshot, &request);
    let jobs = std::collections::BTreeSet::from_iter(found.edges.values().flatten().copied());
    let cards = Cards::read(finder, found.nodes.iter().chain(&jobs).copied())?;
    let label = |key: &EntityKey| {
        cut(cards.record(*key).and_then(|record| record.entity.qualified_name()).or(cards.name(*key)), BRIEF)
    };
    let job = |key: &EntityKey| {
        let entity = &cards.record(*key)?.entity;
        Some(tidy(
            json!({ "id": entity.guid, "job": label(key), "code": cut(entity.code(&finder.snapshot.types[entity.type_id]), CODE) }),
        ))
    };
    let edges = found.edges.iter().map(|((from, to), via)| {
        tidy(json!({ "from": label(from), "to": label(to), "jobs": Vec::from_iter(via.iter().map(label)) }))
    });
    let cuts = found.cuts.iter().map(|cut| json!({ "at": label(&cut.node), "direction": format!("{:?}", cut.direction).to_lowercase(), "count": cut.hidden }));
    Ok(json!({
        "assets": Vec::from_iter(found.nodes.iter().map(|key| cards.placed(*key, BRIEF, Value::Null))),
        "edges": Vec::from_iter(edges),
        "jobs": Vec::from_iter(jobs.iter().filter_map(job)),
        "notShown": Vec::from_iter(cuts),
    }))
}
