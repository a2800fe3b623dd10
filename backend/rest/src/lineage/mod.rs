//! Lineage as Atlas walks it: through deleted entities and links too, and only where a process leads somewhere.

mod on_demand;

use std::sync::Arc;

use axum::routing::get;
use gazetteer_atlas::shown::{Header, Object, Shown, shown_edges};
use gazetteer_graph::Snapshot;
use gazetteer_model::types::Way;
use gazetteer_model::types::well_known::{DATA_SET, INPUTS, OUTPUTS, PROCESS};
use gazetteer_model::{Entity, EntityKey, Guid, LinkKey, excerpt};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Routes;
use crate::ask::Ask;
use crate::reply::{Refusal, Result, answer, ensure};

const RELATIONS: usize = 100_000;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .route("/{guid}", get(lineage).post(on_demand::lineage))
        .route("/uniqueAttribute/type/{type}", get(lineage))
}

/// Each link, with its ends in the order in which data flows.
type Relations = IndexMap<LinkKey, (EntityKey, EntityKey)>;

fn walk(snapshot: &Snapshot, start: EntityKey, is_upstream: bool, depth: usize, relations: &mut Relations) {
    let (to_process, onward): (Way, Way) =
        if is_upstream { (OUTPUTS.back(), INPUTS) } else { (INPUTS.back(), OUTPUTS) };
    let (mut reached, mut done, mut crossed) = (IndexSet::from([start]), 0, IndexSet::new());
    for _ in 0..depth {
        let frontier = Vec::from_iter(reached[done..].iter().copied());
        done = reached.len();
        for &from in &frontier {
            let entries = match snapshot.is_a(from, PROCESS) && from == start {
                true => vec![(None, from)],
                false => shown_edges(snapshot, from, &[to_process])
                    .iter()
                    .map(|edge| (Some(edge.link), edge.other))
                    .collect(),
            };
            for (entry, process) in entries {
                let exits = shown_edges(snapshot, process, &[onward]);
                let mut add =
                    |link, near, far| _ = relations.insert(link, if is_upstream { (far, near) } else { (near, far) });
                entry.filter(|_| !exits.is_empty()).into_iter().for_each(|link| add(link, from, process));
                for exit in if crossed.insert(process) { exits } else { Vec::new() } {
                    add(exit.link, process, exit.other);
                    reached.insert(exit.other);
                }
            }
        }
        if frontier.is_empty() || relations.len() > RELATIONS {
            return;
        }
    }
}

async fn subject(ask: &Ask) -> Result<Arc<Entity>> {
    let subject = ask.subject().await?;
    let has_lineage = [DATA_SET, PROCESS].iter().any(|of_type| ask.view.snapshot().is_a(subject.key, *of_type));
    ensure(has_lineage, "404-00-011", || "only a DataSet or a Process has lineage".into())?;
    Ok(subject)
}

/// Whether each is upstream.
fn sides(direction: &str) -> Result<&'static [bool]> {
    match direction {
        "INPUT" => Ok(&[true]),
        "OUTPUT" => Ok(&[false]),
        "BOTH" => Ok(&[true, false]),
        other => {
            Err(Refusal::new("400-00-01A", format!("direction is {}; give INPUT, OUTPUT or BOTH", excerpt(other))))
        }
    }
}

async fn lineage(ask: Ask) -> Result {
    let (subject, mut relations) = (subject(&ask).await?, Relations::new());
    let (direction, depth) = (ask.text("direction").unwrap_or("BOTH"), ask.number::<i64>("depth")?.unwrap_or(3));
    for &is_upstream in sides(direction)? {
        let crossed = if depth > 0 { depth as usize } else { usize::MAX };
        walk(ask.view.snapshot(), subject.key, is_upstream, crossed, &mut relations);
    }
    tell(&ask, &subject, (direction, depth), &relations, json!({ "relationsOnDemand": {} })).await
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Lineage<'a> {
    base_entity_guid: Guid,
    lineage_direction: &'a str,
    lineage_depth: i64,
    relations: Vec<Relation>,
    guid_entity_map: Object<Guid, Header<'a>>,
    #[serde(flatten)]
    on_demand: Value,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Relation {
    from_entity_id: Guid,
    to_entity_id: Guid,
    relationship_id: Guid,
}

async fn tell(
    ask: &Ask,
    subject: &Entity,
    (direction, depth): (&str, i64),
    relations: &Relations,
    on_demand: Value,
) -> Result {
    ensure(relations.len() <= RELATIONS, "400-00-01A", || {
        format!("the lineage has more than {RELATIONS} relations; ask for less depth")
    })?;
    let keys = Vec::from_iter(IndexSet::<EntityKey>::from_iter(relations.values().flat_map(|(from, to)| [*from, *to])));
    let mut shown = Shown::new(&ask.view);
    shown.load_headers(&keys, false).await?;
    let guids = ask.view.link_guids(&Vec::from_iter(relations.keys().copied())).await?;
    let relation = |(link, relationship_id): (LinkKey, Guid)| {
        let (from, to) = relations[&link];
        Some(Relation { from_entity_id: shown.row(from)?.guid, to_entity_id: shown.row(to)?.guid, relationship_id })
    };
    answer(Lineage {
        base_entity_guid: subject.guid,
        lineage_direction: direction,
        lineage_depth: depth,
        relations: guids.into_iter().filter_map(relation).collect(),
        guid_entity_map: shown.headers_by_guid(keys),
        on_demand,
    })
}
