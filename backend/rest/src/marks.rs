//! Labels, business metadata and custom attributes.

use std::collections::BTreeMap;

use axum::body::Bytes;
use axum::http::Method;
use axum::routing::post;
use gazetteer_catalog::View;
use gazetteer_formats::json::Exact;
use gazetteer_model::{Aspect, AspectWrite, EntityRef, EntityWrite, Identity, Values, WriteMode, excerpt};
use serde_json::Value;

use crate::Routes;
use crate::ask::{Ask, NAMINGS, body, write_to};
use crate::reply::{DONE, Refusal, Result, ensure};

const KEY_LENGTH: usize = 50;
const VALUE_LENGTH: usize = 500;

type Group = BTreeMap<String, Exact>;

pub(crate) fn routes() -> Routes {
    let routes = Routes::new()
        .route("/guid/{guid}/businessmetadata", post(business).delete(business))
        .route("/guid/{guid}/businessmetadata/{name}", post(business).delete(business));
    NAMINGS.into_iter().fold(routes, |routes, entity| {
        routes.route(&format!("{entity}/labels"), post(labels).put(labels).delete(labels))
    })
}

fn check_key(key: &str, [too_long, misspelt]: [&'static str; 2]) -> Result<()> {
    ensure(key.chars().count() <= KEY_LENGTH, too_long, || {
        format!("\"{}\" has more than {KEY_LENGTH} characters", excerpt(key))
    })?;
    let is_plain = key
        .chars()
        .all(|one| one.is_ascii_alphanumeric() || "_-".contains(one) || (one >= '\u{3040}' && one.is_alphabetic()));
    ensure(is_plain, misspelt, || {
        format!("\"{}\" may hold only ASCII letters, digits, CJK characters, _ and -", excerpt(key))
    })
}

fn check_label(label: &str) -> Result<()> {
    check_key(label, ["400-00-08F", "400-00-090"])
}

fn check_mark(aspect: &str, key: &str, value: &Value) -> Result<()> {
    match aspect {
        Aspect::LABELS => check_label(key),
        Aspect::PROPERTIES => {
            check_key(key, ["400-00-08C", "400-00-08D"])?;
            ensure(value.as_str().unwrap_or_default().chars().count() <= VALUE_LENGTH, "400-00-08E", || {
                format!("the value of {key} has more than {VALUE_LENGTH} characters")
            })
        }
        _ => Ok(()),
    }
}

/// Holds labels and custom attributes to Atlas's rules. Other doors allow more, so what is stored may be sent back.
pub(crate) async fn check_marks(view: &View, write: &EntityWrite) -> Result<()> {
    for sent in &write.aspects {
        let odd = Vec::from_iter(sent.values.iter().filter(|(key, value)| check_mark(&sent.name, key, value).is_err()));
        let stored = match (odd.first(), &write.identity) {
            (Some(_), Identity::Existing(EntityRef::Key(entity))) => view.aspects(&[*entity]).await?,
            _ => Vec::new(),
        };
        let stored =
            stored.into_iter().find(|aspect| aspect.name == sent.name).map(|aspect| aspect.values).unwrap_or_default();
        odd.into_iter()
            .filter(|(key, value)| stored.get(*key) != Some(value))
            .try_for_each(|(key, value)| check_mark(&sent.name, key, value))?;
    }
    Ok(())
}

/// POST sets, PUT adds and DELETE removes.
async fn labels(method: Method, ask: Ask, bytes: Bytes) -> Result {
    let (entity, labels) = (ask.subject().await?, body::<Option<Vec<String>>>(&bytes)?.unwrap_or_default());
    ensure(method != Method::DELETE || !labels.is_empty(), "400-00-01A", || "send the labels to remove".into())?;
    labels.iter().filter(|_| method != Method::DELETE).try_for_each(|label| check_label(label))?;
    let value = if method == Method::DELETE { Value::Null } else { Value::Bool(true) };
    let mode = if method == Method::POST { WriteMode::Replace } else { WriteMode::Merge };
    let aspect = AspectWrite {
        mode,
        ..AspectWrite::merge(Aspect::LABELS, labels.into_iter().map(|label| (label, value.clone())).collect())
    };
    ask.put(EntityWrite { aspects: vec![aspect], ..write_to(&entity) }).await?;
    DONE
}

async fn business(method: Method, ask: Ask, bytes: Bytes) -> Result {
    let (entity, removes, snapshot) = (ask.subject().await?, method == Method::DELETE, ask.view.snapshot());
    let mut groups: BTreeMap<String, Option<Group>> = match ask.part("name") {
        "" => body(&bytes)?,
        name => [(name.to_owned(), body(&bytes)?)].into(),
    };
    ensure(!groups.is_empty(), "400-00-01A", || "send at least one group; DELETE takes one away".into())?;
    groups.retain(|name, _| !removes || snapshot.types.by_name(name).is_some());
    let overwrites = !removes && ask.flag("isOverwrite");
    let held = snapshot.graph.with_aspect().keys_holding(entity.key);
    for name in held.filter(|name| overwrites && snapshot.types.by_name(name).is_some_and(|group| !group.is_built_in()))
    {
        groups.entry(name.clone()).or_default();
    }
    let write = |(name, group): (String, Option<Group>)| {
        let is_declared = |(attribute, _): &(String, Exact)| {
            snapshot.types.by_name(&name).is_none_or(|holder| holder.attributes.contains_key(attribute))
        };
        let is_whole = group.as_ref().is_none_or(Group::is_empty);
        let values: Values = group
            .into_iter()
            .flatten()
            .filter(is_declared)
            .map(|(name, Exact(value))| (name, if removes { Value::Null } else { value }))
            .collect();
        let mode = if overwrites || (removes && is_whole) { WriteMode::Replace } else { WriteMode::Merge };
        AspectWrite { mode, ..AspectWrite::merge(&name, values) }
    };
    let written = ask.put(EntityWrite { aspects: groups.into_iter().map(write).collect(), ..write_to(&entity) }).await;
    written.map_err(|error| Refusal::of(error, |_| Some("404-00-007")))?;
    DONE
}
