//! Every kind of search.

mod basic;
mod criteria;
mod dsl;
mod saved;

use std::collections::BTreeMap;

use axum::body::Bytes;
use axum::routing::get;
use gazetteer_atlas::shown::shown_edges;
use gazetteer_model::{EntityKey, EntityRef, excerpt};
use serde_json::{Value, json};

use self::basic::{Parameters, hits, shown_hits};
use crate::Routes;
use crate::ask::{Ask, body};
use crate::reply::{Refusal, Result, answer, ensure};

const MOST: i64 = 10_000;
const USUAL: usize = 100;
const SUGGESTIONS: usize = 5;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .route("/basic", get(basic).post(basic))
        .route("/quick", get(quick).post(quick))
        .route("/dsl", get(dsl::search))
        .route("/fulltext", get(full_text))
        .route("/attribute", get(by_attribute))
        .route("/suggestions", get(suggestions))
        .route("/relationship", get(related))
        .nest("/saved", saved::routes())
}

/// Atlas takes a limit of 0, or of more than its most, for its usual one.
fn window(limit: Option<i64>, offset: Option<i64>) -> Result<std::ops::Range<usize>> {
    let (limit, offset) = (limit.unwrap_or(0), offset.unwrap_or(0));
    ensure(limit >= -1 && offset >= -1, "400-00-01A", || "limit and offset cannot be negative".into())?;
    let (start, count) = (offset.max(0) as usize, if (1..=MOST).contains(&limit) { limit as usize } else { USUAL });
    Ok(start..start.saturating_add(count))
}

/// From the body if there is one, and else from the address.
fn parameters(ask: &Ask, bytes: &[u8]) -> Result<Parameters> {
    if !bytes.is_empty() {
        let sent: Parameters = body(bytes)?;
        ensure(sent.limit >= Some(0) || sent.limit.is_none(), "400-00-029", || "limit cannot be negative".into())?;
        ensure(sent.offset >= Some(0) || sent.offset.is_none(), "400-00-029", || "offset cannot be negative".into())?;
        return Ok(sent);
    }
    let text = |name| ask.text(name).map(str::to_owned);
    Ok(Parameters {
        query: text("query"),
        type_name: text("typeName"),
        classification: text("classification"),
        sort_by: text("sortBy"),
        sort_order: text("sortOrder"),
        marker: text("marker"),
        exclude_deleted_entities: Some(ask.flag("excludeDeletedEntities")),
        include_classification_attributes: Some(ask.flag("includeClassificationAttributes")),
        attributes: Some(ask.all("attributes").map(str::to_owned).collect()),
        limit: ask.number("limit")?,
        offset: ask.number("offset")?,
        ..Parameters::default()
    })
}

async fn basic(ask: Ask, bytes: Bytes) -> Result {
    answer(basic::search(&ask, parameters(&ask, &bytes)?).await?)
}

async fn quick(ask: Ask, bytes: Bytes) -> Result {
    let (index, asked) = (ask.index().await?, parameters(&ask, &bytes)?);
    let (found, snapshot) = (hits(&index, &asked).await?, index.view.snapshot());
    let counts = snapshot
        .graph
        .by_type()
        .iter()
        .map(|(id, members)| (snapshot.types[*id].name(), members.intersection_len(&found.all)));
    let by_type = Vec::from_iter(
        BTreeMap::from_iter(counts.filter(|(_, count)| *count > 0))
            .into_iter()
            .map(|(name, count)| json!({ "name": name, "count": count })),
    );
    let results = basic::result(&index.view, &asked, &found).await?;
    answer(Value::from_iter([("searchResults", results), ("aggregationMetrics", json!({ "__typeName": by_type }))]))
}

async fn full_text(ask: Ask) -> Result {
    let (index, asked) = (ask.index().await?, parameters(&ask, &[])?);
    let (headers, _) = shown_hits(&index.view, &asked, &hits(&index, &asked).await?.page).await?;
    // Our ranks are not scores, so these only keep the order.
    let scored = (1..).zip(headers).map(|(place, header)| json!({ "entity": header, "score": 1.0 / f64::from(place) }));
    answer(json!({ "queryType": "FULL_TEXT", "queryText": asked.query, "fullTextResult": scored.collect::<Value>() }))
}

async fn by_attribute(ask: Ask) -> Result {
    let (prefix, mut asked) = (ask.text("attrValuePrefix"), parameters(&ask, &[])?);
    ensure(prefix.is_some() || ask.text("attrName").is_some(), "400-00-01A", || {
        "give attrName or attrValuePrefix".into()
    })?;
    let name = ask.text("attrName").unwrap_or("qualifiedName");
    asked.entity_filters =
        json!({ "attributeName": name, "operator": "startsWith", "attributeValue": prefix.unwrap_or_default() });
    asked.type_name.get_or_insert_with(|| basic::ALL_TYPES.into());
    answer(basic::search(&ask, asked).await?)
}

async fn suggestions(ask: Ask) -> Result {
    let (prefix, field) = (ask.text("prefixString").unwrap_or_default(), ask.text("fieldName").unwrap_or("name"));
    let asked = Parameters {
        type_name: Some(basic::ALL_TYPES.into()),
        entity_filters: json!({ "attributeName": field, "operator": "startsWith", "attributeValue": prefix }),
        exclude_deleted_entities: Some(true),
        ..Parameters::default()
    };
    let index = ask.index().await?;
    let rows = index.view.entities(&hits(&index, &asked).await?.page).await?;
    let texts = std::collections::BTreeSet::from_iter(rows.iter().filter_map(|row| row.text(field)));
    answer(
        json!({ "prefixString": prefix, "fieldName": ask.text("fieldName"), "suggestions": Vec::from_iter(texts.into_iter().take(SUGGESTIONS)) }),
    )
}

/// The entities at one end of an entity, by name unless another order is asked for.
async fn related(ask: Ask) -> Result {
    let (asked, snapshot, name) =
        (parameters(&ask, &[])?, ask.view.snapshot(), ask.text("relation").unwrap_or_default());
    let subject =
        ask.require(&EntityRef::Id(gazetteer_formats::atlas::guid(ask.text("guid").unwrap_or_default()))).await?;
    // Atlas's own tools name it by its label, as in __hive_table.columns.
    let ends = &snapshot.types[subject.type_id].ends;
    let by_label = || {
        let label = name.trim_start_matches('_').trim_start_matches("r:");
        let is_labelled = |way: &gazetteer_model::types::Way| {
            let link_type = snapshot.types.link_type(way.link_type);
            link_type.name == label
                || link_type
                    .ends
                    .iter()
                    .any(|end| label == format!("{}.{}", snapshot.types[end.entity_type].name(), end.name))
        };
        ends.values().find(|end| end.ways.iter().any(is_labelled))
    };
    ensure(!snapshot.types[subject.type_id].attributes.contains_key(name), "400-00-048", || {
        format!("{name} is a value, and no relation")
    })?;
    let end = ends
        .get(name)
        .or_else(by_label)
        .ok_or_else(|| Refusal::new("400-00-03E", format!("the entity has no relation \"{}\"", excerpt(name))))?;
    let edges = shown_edges(snapshot, subject.key, &end.ways).into_iter();
    let stands = |edge: &gazetteer_graph::Edge| edge.live && snapshot.graph.is_live(edge.other);
    let keys = Vec::<EntityKey>::from_iter(
        edges.filter(|edge| !ask.flag("excludeDeletedEntities") || stands(edge)).map(|edge| edge.other),
    );
    let (mut rows, by) = (ask.view.entities(&keys).await?, asked.sort_by.as_deref().unwrap_or("name"));
    rows.sort_by_cached_key(|row| {
        (row.values.get(by).and_then(Value::as_i64), row.text(by).map(str::to_owned), row.key)
    });
    if asked.is_descending() {
        rows.reverse();
    }
    let window = window(asked.limit, asked.offset)?;
    let page = rows.iter().take(window.end).skip(window.start).map(|row| row.key).collect();
    let mut reply = basic::result(
        &ask.view,
        &asked,
        &basic::Hits { all: keys.iter().map(|key| key.0).collect(), page, next: None },
    )
    .await?;
    reply["queryType"] = "RELATIONSHIP".into();
    answer(reply)
}
