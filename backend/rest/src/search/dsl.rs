//! The query language.

use gazetteer_atlas::all_shown;
use gazetteer_atlas::shown::Shown;
use gazetteer_model::EntityKey;
use gazetteer_search::language::{Answer, Cell};
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::basic::QUERY_LENGTH;
use crate::ask::Ask;
use crate::reply::{Refusal, Result, answer, ensure};

/// The one query that the three make.
pub(super) fn joined(type_name: Option<&str>, query: Option<&str>, tag: Option<&str>) -> String {
    let [type_name, query, tag] = [type_name, query, tag].map(|text| text.filter(|text| !text.is_empty()));
    let tagged = tag
        .filter(|_| query.is_none())
        .map(|tag| if type_name.is_some() { format!("isa `{tag}`") } else { tag.to_owned() });
    Vec::from_iter([type_name.map(|name| format!("`{name}`")), query.map(str::to_owned), tagged].into_iter().flatten())
        .join(" ")
}

pub(super) async fn search(ask: Ask) -> Result {
    let text = joined(ask.text("typeName"), ask.text("query"), ask.text("classification"));
    answer(run(&ask, text, super::window(ask.number("limit")?, ask.number("offset")?)?).await?)
}

pub(super) async fn run(ask: &Ask, text: String, window: std::ops::Range<usize>) -> Result<Value> {
    ensure(text.chars().count() <= QUERY_LENGTH, "400-00-058", || {
        format!("the query has more than {QUERY_LENGTH} characters")
    })?;
    let (index, query) = (ask.index().await?, text.clone());
    let snapshot = index.view.snapshot().clone();
    let found = index.find(move |finder| {
        finder
            .answer_as_atlas(&query, &all_shown(&snapshot), window, super::MOST as usize)
            .map_err(|mistake| mistake.error)
    });
    let Answer { mut entities, columns, rows, .. } =
        found.await.map_err(|error| Refusal::of(error, |_| Some("400-00-059")))?;
    let linked = |cell: &Cell| if let Cell::Entities(keys) = cell { Some(keys.clone()) } else { None };
    let related = Vec::from_iter(IndexSet::<EntityKey>::from_iter(rows.iter().flatten().filter_map(linked).flatten()));
    let mut shown = Shown::new(&index.view);
    shown.load_headers(&[&entities[..], &related].concat(), true).await?;

    let mut reply = json!({ "queryType": "DSL", "queryText": text, "approximateCount": -1 });
    // One link by itself gives its entities, and no table.
    if columns.len() == 1 && rows.iter().flatten().any(|cell| linked(cell).is_some()) {
        entities = related;
    } else if !columns.is_empty() {
        let cell = |cell: Cell| match cell {
            Cell::Value(Value::Null) => "".into(),
            Cell::Value(value) => value,
            Cell::Entities(keys) => json!(shown.headers(keys)),
        };
        reply["attributes"] = json!({ "name": columns, "values": rows.into_iter().map(|row| row.into_iter().map(cell).collect::<Value>()).collect::<Value>() });
    }
    if !entities.is_empty() {
        reply["entities"] = json!(shown.headers(entities));
    }
    Ok(reply)
}
