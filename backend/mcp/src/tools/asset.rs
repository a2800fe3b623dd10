use gazetteer_graph::lineage::{Direction, next_data_sets};
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::SUCCESSOR;
use gazetteer_model::value::shown_values;
use gazetteer_model::{EntityKey, Result, Values};
use gazetteer_search::{Finder, Record};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;
use serde_json::{Value, json};

use super::only_entity;
use crate::cards::{BRIEF, Cards, FULL, shortened};

const PARTS: usize = 200;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Asked {
    /// Its id or qualified name, or a name that only it has.
    asset: String,
    /// How many of its columns or contents to pass over. 200 are given at a time.
    offset: Option<usize>,
}

pub(super) fn answer(finder: &Finder, Asked { asset, offset }: Asked) -> Result<Value> {
    let (snapshot, key) = (finder.snapshot, only_entity(finder, &asset)?);
    let columns = snapshot.all_columns(key);
    let children = snapshot.child_edges(key).into_iter().map(|edge| edge.other);
    let contents = Vec::from_iter(children.filter(|child| !snapshot.role_of(*child).is_some_and(Role::is_part)));
    let page = |all: &[EntityKey]| Vec::from_iter(all.iter().copied().skip(offset.unwrap_or(0)).take(PARTS));
    let successors = Vec::from_iter(snapshot.graph.neighbours(key, SUCCESSOR));
    let ancestors = snapshot.ancestors(key);
    let outer = |column: EntityKey| snapshot.ancestors(column).into_iter().take_while(|outer| *outer != key);
    let wanted = [
        page(&columns),
        page(&columns).into_iter().flat_map(outer).collect(),
        page(&contents),
        successors.clone(),
        ancestors.clone(),
        vec![key],
    ];
    let cards = Cards::read(finder, wanted.concat())?;

    let column = |column: EntityKey| {
        let (mut card, mut path) = (cards.own(column, BRIEF), cards.names([column].into_iter().chain(outer(column))));
        path.reverse();
        card["name"] = path.join(".").into();
        card
    };
    let brief = |entities: Vec<EntityKey>| {
        Vec::from_iter(entities.into_iter().map(|one| cards.placed(one, BRIEF, Value::Null)))
    };
    let count = |all: &[EntityKey]| Some(all.len()).filter(|count| *count > 0);
    let mut more = json!({
        "in": cards.names(ancestors.into_iter().rev()),
        "useInstead": brief(successors),
        "upstreamCount": next_data_sets(snapshot, key, Direction::Upstream).len(),
        "downstreamCount": next_data_sets(snapshot, key, Direction::Downstream).len(),
        "columnCount": count(&columns),
        "columns": Vec::from_iter(page(&columns).into_iter().map(column)),
        "contentCount": count(&contents),
        "contents": brief(page(&contents)),
    });
    if let Some(record) = cards.record(key) {
        (more["attributes"], more["aspects"]) = details(finder, record);
    }
    Ok(cards.placed(key, FULL, more))
}

/// Its attributes, without those that its card has, and its aspects.
fn details(finder: &Finder, Record { entity, aspects }: &Record) -> (Value, Value) {
    let (types, of_type) = (&finder.snapshot.types, &finder.snapshot.types[entity.type_id]);
    let mut attributes = shown_values(types, of_type, &entity.values);
    attributes.retain(|name, _| {
        !["name", "qualifiedName", "displayName", "owner"].contains(&name.as_str())
            && !of_type.presentation.description.contains(name)
    });
    attributes.values_mut().for_each(shortened);
    let aspects = aspects.iter().filter(|aspect| !aspect.values.is_empty()).map(|aspect| {
        let mut values = types
            .by_name(&aspect.name)
            .map_or_else(|| aspect.values.clone(), |holder| shown_values(types, holder, &aspect.values));
        values.values_mut().for_each(shortened);
        (aspect.name.trim_start_matches('$').to_owned(), values.into())
    });
    (attributes.into(), Values::from_iter(aspects).into())
}
