//! Writes of a glossary's objects.

use axum::body::Bytes;
use gazetteer_formats::atlas::{Classification, guid, object_id};
use gazetteer_governance::glossary::{assigned_entities, new_entry, new_glossary};
use gazetteer_model::types::well_known::{ASSIGNED_ENTITIES, GLOSSARY, TERM};
use gazetteer_model::types::{End, TypeSystem};
use gazetteer_model::{
    EndMode, EndWrite, EntityRef, EntityWrite, Error, ErrorCode, Operation, QUALIFIED_NAME, Target, TypeId, Values,
    excerpt,
};
use serde::Deserialize;
use serde_json::Value;

use super::reads::objects;
use super::{object, own_ends};
use crate::ask::{Ask, body, kept_by_people};
use crate::reply::{DONE, Refusal, Result, answer, ensure};

/// Clients send more of a link than its type declares.
fn declared(types: &TypeSystem, end: &End, sent: &Value) -> Values {
    let holder = end.ways.first().and_then(|way| types.link_type(way.link_type).relationship);
    let is_declared = |name: &String| holder.is_some_and(|id| types[id].attributes.contains_key(name));
    sent.as_object()
        .into_iter()
        .flatten()
        .filter(|(name, _)| is_declared(name))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect()
}

fn far(header: &Value) -> Option<EntityRef> {
    ["termGuid", "categoryGuid", "glossaryGuid"]
        .iter()
        .find_map(|name| header[name].as_str())
        .map(|text| EntityRef::Id(guid(text)))
}

/// A whole object clears what it leaves out. A glossary's own lists are not its to change.
fn fill(types: &TypeSystem, kind: TypeId, sent: &Value, is_whole: bool, write: &mut EntityWrite) -> Result<()> {
    let name = sent["name"].as_str().unwrap_or_default();
    ensure(!name.contains(['@', '.', '<', '>']), "400-00-083", || {
        format!("\"{}\" holds one of @ . < >; leave it out", excerpt(name))
    })?;
    for attribute in types[kind].attributes.keys().filter(|name| *name != QUALIFIED_NAME) {
        if !sent[attribute].is_null() || (is_whole && attribute != "name") {
            write.values.insert(attribute.clone(), sent[attribute].clone());
        }
    }
    for end in own_ends(types, &types[kind])
        .filter(|end| is_whole && kind != GLOSSARY && (end.name != "anchor" || far(&sent["anchor"]).is_some()))
    {
        let headers = sent[&end.name].as_array().map_or(std::slice::from_ref(&sent[&end.name]), Vec::as_slice);
        let targets = headers
            .iter()
            .filter_map(|header| Some(Target { values: declared(types, end, header), ..far(header)?.into() }));
        write.ends.retain(|earlier| earlier.name != end.name);
        write.ends.push(EndWrite { name: end.name.clone(), mode: EndMode::Replace, targets: targets.collect() });
    }
    Ok(())
}

pub(crate) fn refusal(error: Error, kind: TypeId) -> Refusal {
    let taken = match kind {
        GLOSSARY => "409-00-007",
        TERM => "409-00-009",
        _ => "409-00-00A",
    };
    Refusal::of(error, |fault| match fault.code {
        ErrorCode::AlreadyExists => Some(taken),
        ErrorCode::NotFound => Some("400-00-07D"),
        _ => None,
    })
}

pub(crate) fn creation(types: &TypeSystem, kind: TypeId, sent: &Value) -> Result<EntityWrite> {
    let qualified_name = sent[QUALIFIED_NAME].as_str().filter(|name| !name.is_empty());
    let name =
        sent["name"].as_str().or(qualified_name.and_then(|name| name.split(['@', '.']).next())).unwrap_or_default();
    let nameless = match kind {
        GLOSSARY => "400-00-079",
        TERM => "400-00-07A",
        _ => "400-00-07B",
    };
    ensure(!name.is_empty() || (kind != GLOSSARY && far(&sent["anchor"]).is_none()), nameless, || {
        "it needs a name".into()
    })?;
    let mut write = match (kind, far(&sent["anchor"])) {
        (GLOSSARY, _) => new_glossary(name),
        (_, Some(glossary)) => new_entry(types[kind].name(), name, glossary),
        (_, None) => return Err(Refusal::new("400-00-072", "it needs a glossary; send anchor.glossaryGuid")),
    };
    fill(types, kind, sent, true, &mut write)?;
    write.values.extend(qualified_name.filter(|_| kind == GLOSSARY).map(|name| (QUALIFIED_NAME.into(), name.into())));
    let tags = sent["classifications"].to_string();
    for tag in body::<Option<Vec<Classification>>>(tags.as_bytes())?.into_iter().flatten() {
        write.tags.push(tag.new_tag(types, true, &mut Vec::new())?);
    }
    Ok(write)
}

/// One, or an array of them.
pub(super) async fn create(ask: Ask, bytes: Bytes, kind: TypeId) -> Result {
    let sent: Value = body(&bytes)?;
    let all = sent.as_array().map_or(std::slice::from_ref(&sent), Vec::as_slice);
    let writes = all.iter().map(|one| creation(&ask.view.snapshot().types, kind, one)).collect::<Result<_>>()?;
    let (receipt, view) = ask.commit(vec![Operation::Put(writes)]).await.map_err(|error| refusal(error, kind))?;
    let mut made = objects(&view, &Vec::from_iter(receipt.written.iter().map(|written| written.key))).await?;
    answer(if sent.is_array() { made.into() } else { made.remove(0) })
}

pub(super) async fn update(ask: Ask, bytes: Bytes, kind: TypeId, is_whole: bool) -> Result {
    let (old, sent, types) =
        (object(&ask, ask.part("guid"), kind).await?, Value::Object(body(&bytes)?), &ask.view.snapshot().types);
    ensure(sent != serde_json::json!({}), "400-00-029", || "there is nothing to update".into())?;
    let unknown = sent
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, _)| name)
        .find(|name| !is_whole && !types[kind].attributes.contains_key(*name));
    ensure(unknown.is_none(), "400-00-074", || {
        format!("{} cannot be set by a partial update", excerpt(unknown.map_or("", String::as_str)))
    })?;
    let mut write = EntityWrite::existing(EntityRef::Key(old.key));
    fill(types, kind, &sent, is_whole, &mut write)?;
    let mut terms = write.ends.iter().filter(|_| kind == TERM).flat_map(|end| &end.targets);
    ensure(terms.all(|target| target.entity != EntityRef::Id(old.guid)), "400-00-07E", || {
        "a term cannot be related to itself".into()
    })?;
    let view = ask.put(write).await.map_err(|error| refusal(error, kind))?;
    answer(objects(&view, &[old.key]).await?.remove(0))
}

pub(super) async fn delete(ask: Ask, kind: TypeId) -> Result {
    let key = object(&ask, ask.part("guid"), kind).await?.key;
    let assigned = assigned_entities(ask.view.snapshot(), key).len();
    ensure(assigned == 0, "400-00-084", || format!("{assigned} entities have the term; unassign it first"))?;
    ask.commit(vec![Operation::Delete(vec![EntityRef::Key(key).into()])]).await?;
    DONE
}

fn assignment(term: gazetteer_model::EntityKey, mode: EndMode, targets: Vec<Target>) -> EntityWrite {
    EntityWrite {
        ends: vec![EndWrite { name: "assignedEntities".into(), mode, targets }],
        ..EntityWrite::existing(EntityRef::Key(term))
    }
}

pub(super) async fn assign(ask: Ask, bytes: Bytes) -> Result {
    let (term, types, mut targets) =
        (object(&ask, ask.part("guid"), TERM).await?, &ask.view.snapshot().types, Vec::new());
    for id in body::<Vec<Value>>(&bytes)? {
        let values =
            declared(types, &types[TERM].ends["assignedEntities"], &id["relationshipAttributes"]["attributes"]);
        targets.push(Target { values, ..object_id(&id)?.into() });
    }
    ask.put(assignment(term.key, EndMode::Add, targets)).await.map_err(|error| refusal(error, TERM))?;
    DONE
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Assigned {
    guid: String,
    relationship_guid: Option<String>,
}

pub(super) async fn unassign(ask: Ask, bytes: Bytes) -> Result {
    let (term, mut entities) = (object(&ask, ask.part("guid"), TERM).await?, Vec::new());
    for Assigned { guid: entity, relationship_guid } in body::<Vec<Assigned>>(&bytes)? {
        let given = relationship_guid.ok_or_else(|| {
            Refusal::new("400-00-078", "send each entity's relationshipGuid, as assignedEntities gives it")
        })?;
        let (entity, link) =
            (ask.require(&EntityRef::Id(guid(&entity))).await?, ask.view.link_by_guid(guid(&given)).await?);
        let is_theirs = link.is_some_and(|link| {
            (link.from, link.to, link.status) == (term.key, entity.key, gazetteer_model::Status::Active)
        });
        ensure(is_theirs, "400-00-080", || format!("{} does not join the term to {}", excerpt(&given), entity.guid))?;
        entities.push(entity.key);
    }
    let after = ask
        .put(assignment(term.key, EndMode::Remove, entities.iter().map(|key| EntityRef::Key(*key).into()).collect()))
        .await?;
    let stays = after.snapshot().graph.neighbours(term.key, ASSIGNED_ENTITIES).any(|key| entities.contains(&key));
    if stays { Err(kept_by_people("the assignment")) } else { DONE }
}
