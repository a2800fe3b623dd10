//! The tags of entities.

use std::collections::BTreeMap;

use axum::body::Bytes;
use axum::routing::{get, post};
use gazetteer_atlas::all_shown;
use gazetteer_atlas::shown::Shown;
use gazetteer_formats::atlas::{Classification, guid, unique_reference};
use gazetteer_graph::Edge;
use gazetteer_model::types::{Category, Type};
use gazetteer_model::{
    Entity, EntityKey, EntityRef, EntityWrite, LinkRef, Millis, Operation, Steer, Steering, TagWrite, Values, excerpt,
};
use roaring::MultiOps;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Routes;
use crate::ask::{Ask, NAMINGS, body, kept_by_people, write_to};
use crate::reply::{DONE, Refusal, Result, answer, ensure};

pub(crate) fn routes() -> Routes {
    let routes = Routes::new()
        .route("/bulk/classification", post(add_to_many))
        .route("/bulk/headers", get(retagged))
        .route("/bulk/setClassifications", post(set_all));
    NAMINGS.into_iter().fold(routes, |routes, entity| {
        routes
            .route(&format!("{entity}/classifications"), get(list).post(add).put(update))
            .route(&format!("{entity}/classification/{{name}}"), get(one).delete(remove))
    })
}

fn tag_type<'a>(ask: &'a Ask, name: &str) -> Result<&'a Type> {
    ask.view
        .snapshot()
        .types
        .require(name, Category::Classification)
        .map_err(|fault| Refusal::new("404-00-008", fault.message))
}

fn has_own(ask: &Ask, entity: &Entity, tag: &Type) -> bool {
    ask.view.snapshot().graph.tags().direct().get(&tag.id).contains(entity.key.0)
}

/// Atlas tells an entity without tags of its own from one without this tag.
fn check_has_own(ask: &Ask, entity: &Entity, tag: &Type) -> Result<()> {
    let has_any = ask.view.snapshot().graph.tags().direct().keys_holding(entity.key).next().is_some();
    ensure(has_own(ask, entity, tag), if has_any { "400-00-06D" } else { "404-00-003" }, || {
        format!("the entity has no {} of its own; change a propagated one at its source", tag.name())
    })
}

async fn held(ask: &Ask) -> Result<Vec<Value>> {
    let (key, mut shown) = (ask.subject().await?.key, Shown::new(&ask.view));
    shown.load_tags(&[key]).await?;
    Ok(shown.tags(key))
}

async fn list(ask: Ask) -> Result {
    let tags = held(&ask).await?;
    answer(
        json!({ "startIndex": 0, "pageSize": tags.len(), "totalCount": tags.len(), "sortType": "NONE", "list": tags }),
    )
}

async fn one(ask: Ask) -> Result {
    ask.view.snapshot().types.require(ask.part("name"), Category::Classification)?;
    let found = held(&ask).await?.into_iter().find(|tag| tag["typeName"] == ask.part("name"));
    answer(found.ok_or_else(|| Refusal::new("404-00-008", format!("the entity has no {}", excerpt(ask.part("name")))))?)
}

fn addition(ask: &Ask, entity: &Entity, tag: Classification) -> Result<TagWrite> {
    let (of_type, types) = (tag_type(ask, &tag.type_name)?, &ask.view.snapshot().types);
    let is_allowed = of_type.allowed_on.as_ref().is_none_or(|allowed| allowed.contains(&entity.type_id));
    ensure(is_allowed, "400-00-055", || {
        format!("{} is not for {}; widen its entityTypes first", of_type.name(), types[entity.type_id].name())
    })?;
    Ok(tag.new_tag(types, true, &mut Vec::new())?)
}

fn check_lacks(ask: &Ask, entity: &Entity, name: &str) -> Result<()> {
    ensure(!has_own(ask, entity, tag_type(ask, name)?), "400-00-01A", || {
        format!("entity {} is already associated with classification {name}; update it instead", entity.guid)
    })
}

async fn add(ask: Ask, bytes: Bytes) -> Result {
    let (entity, tags) = (ask.subject().await?, body::<Vec<Classification>>(&bytes)?);
    ensure(!tags.is_empty(), "400-00-01A", || "send at least one classification".into())?;
    tags.iter().try_for_each(|tag| check_lacks(&ask, &entity, &tag.type_name))?;
    let tags = tags.into_iter().map(|tag| addition(&ask, &entity, tag)).collect::<Result<_>>()?;
    ask.put(EntityWrite { tags, ..write_to(&entity) }).await?;
    DONE
}

async fn update(ask: Ask, bytes: Bytes) -> Result {
    let (entity, mut tags) = (ask.subject().await?, Vec::new());
    for tag in body::<Vec<Classification>>(&bytes)? {
        let is_a_copy =
            tag.entity_guid.as_deref().is_some_and(|source| !source.is_empty() && guid(source) != entity.guid);
        ensure(!is_a_copy, "400-00-06B", || "a propagated classification is updated at its source".into())?;
        let is_there = has_own(&ask, &entity, tag_type(&ask, &tag.type_name)?);
        ensure(is_there, "400-00-06D", || format!("the entity has no {} of its own; add it first", tag.type_name))?;
        tags.push(tag.edit(&ask.view.snapshot().types, &mut Vec::new())?);
    }
    ensure(!tags.is_empty(), "400-00-01A", || "send at least one classification".into())?;
    ask.put(EntityWrite { tags, ..write_to(&entity) }).await?;
    DONE
}

async fn remove(ask: Ask) -> Result {
    let entity = ask.subject().await?;
    let tag = ask.view.snapshot().types.require(ask.part("name"), Category::Classification)?;
    if let Some(source) = ask.text("associatedEntityGuid").map(guid).filter(|source| *source != entity.guid) {
        return remove_copy(&ask, &entity, tag, &*ask.require(&EntityRef::Id(source)).await?).await;
    }
    check_has_own(&ask, &entity, tag)?;
    let after = ask.put(EntityWrite { untags: vec![tag.name().to_owned()], ..write_to(&entity) }).await?;
    if after.snapshot().graph.tags().direct().get(&tag.id).contains(entity.key.0) {
        Err(kept_by_people(tag.name()))
    } else {
        DONE
    }
}

/// A copy has no row of its own, so the tag is blocked on the links by which it could come.
async fn remove_copy(ask: &Ask, holder: &Entity, tag: &Type, source: &Entity) -> Result {
    ensure(source.deleted_at.is_some(), "400-00-089", || "its source is live; remove the classification there".into())?;
    check_has_own(ask, source, tag)?;
    let snapshot = ask.view.snapshot();
    let block = |edge: &Edge| {
        let link_type = Some(snapshot.types.link_type(edge.way().link_type).name.clone());
        let link = LinkRef { from: EntityRef::Key(holder.key), to: EntityRef::Key(edge.other), link_type };
        Operation::Steer(Steering {
            link,
            steer: Steer::Block { source: EntityRef::Key(source.key), tag: tag.name().into(), blocked: true },
        })
    };
    let holders = snapshot.graph.tags().holders().get(&tag.id);
    ask.commit(
        snapshot
            .graph
            .edges(holder.key)
            .iter()
            .filter(|edge| edge.live && holders.contains(edge.other.0))
            .map(block)
            .collect(),
    )
    .await?;
    DONE
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Many {
    classification: Classification,
    entity_guids: Option<Vec<String>>,
    entity_type_name: Option<String>,
    entities_unique_attributes: Option<Vec<Values>>,
}

async fn add_to_many(ask: Ask, bytes: Bytes) -> Result {
    let Many { classification, entity_guids, entity_type_name, entities_unique_attributes } = body(&bytes)?;
    let by_name = entities_unique_attributes
        .into_iter()
        .flatten()
        .filter_map(|unique| unique_reference(&json!({ "typeName": entity_type_name, "uniqueAttributes": unique })));
    let references = Vec::from_iter(entity_guids.iter().flatten().map(|text| EntityRef::Id(guid(text))).chain(by_name));
    ensure(!references.is_empty(), "400-00-01A", || {
        "name the entities in entityGuids, or in entitiesUniqueAttributes".into()
    })?;
    tag_type(&ask, &classification.type_name)?;
    let mut writes = Vec::new();
    for (found, reference) in ask.find_each(&references).await?.into_iter().zip(&references) {
        let write: Result<_> = found.ok_or_else(|| reference.not_found().into()).and_then(|entity| {
            check_lacks(&ask, &entity, &classification.type_name)?;
            Ok(EntityWrite { tags: vec![addition(&ask, &entity, classification.clone())?], ..write_to(&entity) })
        });
        writes.extend(if ask.flag("skipFailedEntities") { write.ok() } else { Some(write?) });
    }
    ask.commit(vec![Operation::Put(writes)]).await?;
    DONE
}

/// The entities whose own tags have changed since a time, or all that have any.
async fn retagged(ask: Ask) -> Result {
    let snapshot = ask.view.snapshot();
    let keys = match ask.number::<Millis>("tagUpdateStartTime")?.filter(|since| *since > 0) {
        Some(since) => ask.view.retagged_after(since - 1).await?,
        None => snapshot.graph.tags().direct().iter().map(|(_, holders)| holders).union(),
    };
    let (keys, mut shown) =
        (Vec::from_iter((keys & all_shown(snapshot)).into_iter().map(EntityKey)), Shown::new(&ask.view));
    shown.load_headers(&keys, true).await?;
    answer(json!({ "guidHeaderMap": shown.headers_by_guid(keys) }))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Headers {
    guid_header_map: BTreeMap<String, Header>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    type_name: Option<String>,
    #[serde(default)]
    attributes: Value,
    classifications: Option<Vec<Classification>>,
}

/// The headers may be another server's, so an entity is found by its name first.
async fn set_all(ask: Ask, bytes: Bytes) -> Result {
    let (mut writes, mut told, snapshot) = (Vec::new(), Vec::new(), ask.view.snapshot());
    for (given, header) in body::<Headers>(&bytes)?.guid_header_map {
        let named = header
            .type_name
            .zip(header.attributes["qualifiedName"].as_str())
            .map(|(type_name, name)| EntityRef::named(&type_name, name));
        let references = Vec::from_iter(named.into_iter().chain([EntityRef::Id(guid(&given))]));
        let Some(entity) = ask.find_each(&references).await?.into_iter().flatten().next() else {
            told.push(format!("Skip:{given}:(Entity not found)"));
            continue;
        };
        let own = header
            .classifications
            .into_iter()
            .flatten()
            .filter(|tag| tag.entity_guid.as_ref().is_none_or(|source| *source == given));
        let tags: Vec<TagWrite> = own.map(|tag| addition(&ask, &entity, tag)).collect::<Result<_>>()?;
        let had =
            snapshot.graph.tags().direct().keys_holding(entity.key).map(|tag| snapshot.types[*tag].name().to_owned());
        let untags = had.filter(|name| tags.iter().all(|tag| tag.type_name != *name)).collect();
        told.push(format!("Update:{}:(Done)", entity.guid));
        writes.push(EntityWrite { tags, untags, ..write_to(&entity) });
    }
    ask.commit(vec![Operation::Put(writes)]).await?;
    answer(told.join(","))
}
