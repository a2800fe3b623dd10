//! Reads of a glossary's objects.

use gazetteer_atlas::shown::{Shown, shown_edges};
use gazetteer_catalog::View;
use gazetteer_graph::Edge;
use gazetteer_model::types::Way;
use gazetteer_model::types::well_known::{
    ASSIGNED_ENTITIES, CATEGORY, GLOSSARY, GLOSSARY_CATEGORIES, GLOSSARY_TERMS, SUBCATEGORIES, TERM,
};
use gazetteer_model::{EntityKey, TypeId, Values};
use serde_json::{Value, json};

use super::{object, own_ends};
use crate::ask::Ask;
use crate::reply::{Result, answer};

#[derive(Clone, Copy)]
pub(super) enum Listing {
    Objects,
    Headers,
}

async fn loaded<'a>(view: &'a View, keys: &[EntityKey]) -> Result<Shown<'a>> {
    let (mut shown, graph) = (Shown::new(view), &view.snapshot().graph);
    shown.load_alone(keys).await?;
    let linked = keys.iter().flat_map(|key| graph.edges(*key)).map(|edge| edge.other);
    shown.load_rows(linked.flat_map(|far| graph.neighbours(far, SUBCATEGORIES.back())).collect()).await?;
    Ok(shown)
}

fn by_name(shown: &Shown, key: EntityKey, ways: &[Way]) -> Vec<Edge> {
    let mut edges = shown_edges(shown.snapshot(), key, ways);
    edges.sort_by_key(|edge| shown.row(edge.other).and_then(|far| shown.display_text(far)));
    edges
}

/// Only those that hold something.
fn links(shown: &Shown, key: EntityKey) -> Values {
    let types = &shown.snapshot().types;
    let ends = shown.snapshot().type_of(key).into_iter().flat_map(|of_type| own_ends(types, of_type));
    let listed = ends.filter_map(|end| {
        let mut headers = Vec::from_iter(by_name(shown, key, &end.ways).iter().map(|edge| shown.glossary_header(edge)));
        let last = headers.pop()?;
        Some((end.name.clone(), if types.is_many(end) { headers.into_iter().chain([last]).collect() } else { last }))
    });
    listed.collect()
}

fn whole(shown: &Shown, key: EntityKey) -> Value {
    let Some(row) = shown.row(key) else { return Value::Null };
    let mut fields = row.values.clone();
    fields.insert("guid".into(), row.guid.to_string().into());
    fields.extend(links(shown, key));
    let assigned =
        Vec::from_iter(by_name(shown, key, &[ASSIGNED_ENTITIES]).iter().map(|edge| json!(shown.related_id(edge))));
    let lists = [("assignedEntities", assigned), ("classifications", shown.tags(key))];
    fields
        .extend(lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(name, list)| (name.into(), list.into())));
    fields.into()
}

pub(super) async fn objects(view: &View, keys: &[EntityKey]) -> Result<Vec<Value>> {
    let shown = loaded(view, keys).await?;
    Ok(keys.iter().map(|key| whole(&shown, *key)).collect())
}

/// The items come in rising order.
fn page<T>(ask: &Ask, mut items: Vec<T>) -> Result<Vec<T>> {
    if ask.text("sort").is_some_and(|sort| sort.to_uppercase().starts_with("DESC")) {
        items.reverse();
    }
    let [offset, limit] = [("offset", 0), ("limit", usize::MAX)].map(|(name, otherwise)| {
        ask.number::<i64>(name).map(|given| given.and_then(|given| given.try_into().ok()).unwrap_or(otherwise))
    });
    Ok(items.into_iter().skip(offset?).take(limit?).collect())
}

pub(super) async fn glossaries(ask: Ask) -> Result {
    let mut rows = ask
        .view
        .entities(&Vec::from_iter(ask.view.snapshot().live_instances(GLOSSARY).into_iter().map(EntityKey)))
        .await?;
    rows.sort_by(|a, b| a.text("name").cmp(&b.text("name")));
    answer(objects(&ask.view, &page(&ask, rows.iter().map(|row| row.key).collect())?).await?)
}

pub(super) async fn one(ask: Ask, kind: TypeId) -> Result {
    answer(objects(&ask.view, &[object(&ask, ask.part("guid"), kind).await?.key]).await?.remove(0))
}

pub(super) async fn detailed(ask: Ask) -> Result {
    let key = object(&ask, ask.part("guid"), GLOSSARY).await?.key;
    let mut glossary = objects(&ask.view, &[key]).await?.remove(0);
    for (name, way) in [("termInfo", GLOSSARY_TERMS), ("categoryInfo", GLOSSARY_CATEGORIES)] {
        let members = objects(&ask.view, &Vec::from_iter(ask.view.snapshot().graph.neighbours(key, way))).await?;
        if !members.is_empty() {
            glossary[name] =
                members.into_iter().filter_map(|member| Some((member["guid"].as_str()?.to_owned(), member))).collect();
        }
    }
    answer(glossary)
}

pub(super) async fn members(ask: Ask, holder: TypeId, way: Way, listing: Listing) -> Result {
    let key = object(&ask, ask.part("guid"), holder).await?.key;
    let shown = loaded(&ask.view, &[key]).await?;
    let edges = page(&ask, by_name(&shown, key, &[way]))?;
    match listing {
        Listing::Headers => answer(edges.iter().map(|edge| shown.glossary_header(edge)).collect::<Value>()),
        Listing::Objects => answer(objects(&ask.view, &Vec::from_iter(edges.iter().map(|edge| edge.other))).await?),
    }
}

pub(super) async fn assigned(ask: Ask) -> Result {
    let key = object(&ask, ask.part("guid"), TERM).await?.key;
    let shown = loaded(&ask.view, &[key]).await?;
    answer(
        page(&ask, by_name(&shown, key, &[ASSIGNED_ENTITIES]))?
            .iter()
            .filter_map(|edge| shown.related_id(edge))
            .collect::<Vec<_>>(),
    )
}

pub(super) async fn related_terms(ask: Ask) -> Result {
    let key = object(&ask, ask.part("guid"), TERM).await?.key;
    let mut related = links(&loaded(&ask.view, &[key]).await?, key);
    related.retain(|name, _| !["anchor", "categories"].contains(&name.as_str()));
    answer(related)
}

pub(super) async fn relatives(ask: Ask) -> Result {
    let key = object(&ask, ask.part("guid"), CATEGORY).await?.key;
    let mut linked = links(&loaded(&ask.view, &[key]).await?, key);
    let parent = linked.remove("parentCategory").map(|parent| ("parent", Value::from(vec![parent])));
    answer(Value::from_iter(
        parent.into_iter().chain(linked.remove("childrenCategories").map(|children| ("children", children))),
    ))
}
