//! Writes of entities, and Atlas's account of what they changed.

use std::collections::HashMap;

use axum::body::Bytes;
use gazetteer_atlas::shown::{Header, Object, Shown};
use gazetteer_atlas::writes::Sent;
use gazetteer_atlas::{deletion, follow_up, is_shown};
use gazetteer_catalog::{Outcome, Receipt, View};
use gazetteer_formats::atlas::{AtlasEntity, Entities, guid, is_ours};
use gazetteer_formats::json::Exact;
use gazetteer_model::types::DataType;
use gazetteer_model::{EntityKey, EntityRef, ErrorCode, Fault, Guid, Operation, excerpt};
use roaring::RoaringBitmap;
use serde::Serialize;
use serde_json::{Value, json};

use crate::ask::{Ask, body};
use crate::entry::Feed;
use crate::marks::check_marks;
use crate::reply::{Refusal, Result, answer, ensure};

fn code_of(fault: &Fault) -> Option<&'static str> {
    let is_of_a_tag = fault.path.iter().any(|step| step == "classifications");
    let is_of_a_target = matches!(&fault.path[..], [_, links, _, _] if links == "links");
    Some(match fault.code {
        ErrorCode::UnknownType if is_of_a_tag => "404-00-008",
        ErrorCode::UnknownType => "400-00-014",
        _ if is_of_a_tag => "400-00-01A",
        ErrorCode::NotFound | ErrorCode::WrongStatus => "404-00-00A",
        ErrorCode::InvalidValue if is_of_a_target => "400-00-036",
        ErrorCode::InvalidRequest => "400-00-021",
        ErrorCode::AlreadyExists => "400-00-01A",
        _ => "404-00-007",
    })
}

pub(crate) async fn upsert(Feed(ask): Feed, bytes: Bytes) -> Result {
    let entities = body::<Entities>(&bytes)?.reachable();
    ensure(!entities.is_empty(), "400-00-01A", || {
        "there is no entity to create or update; send entity or entities".into()
    })?;
    write(&ask, entities, None).await
}

pub(crate) async fn update(Feed(ask): Feed, bytes: Bytes) -> Result {
    let (subject, mut entities) = (ask.subject().await?, body::<Entities>(&bytes)?.reachable());
    ensure(!entities.is_empty(), "400-00-01A", || "there is nothing to update; send entity".into())?;
    entities[0].type_name = ask.view.snapshot().types[subject.type_id].name().to_owned();
    write(&ask, entities, Some(subject.key)).await
}

pub(crate) async fn set_attribute(Feed(ask): Feed, bytes: Bytes) -> Result {
    let (subject, name, types) =
        (ask.subject().await?, ask.text("name").unwrap_or_default(), &ask.view.snapshot().types);
    let (of_type, Exact(mut value)) =
        (&types[subject.type_id], if bytes.is_empty() { Exact::default() } else { body(&bytes)? });
    let is_single = match of_type.ends.get(name) {
        Some(end) => !types.is_many(end),
        None => matches!(of_type.attribute(name)?.data_type, DataType::Primitive(_) | DataType::Reference(_)),
    };
    ensure(is_single, "400-00-027", || {
        format!("{} is neither a primitive nor one reference; send the entity instead", excerpt(name))
    })?;
    if of_type.ends.contains_key(name) && value.is_string() {
        value = json!({ "guid": value });
    }
    let mut entity = AtlasEntity::default();
    (entity.type_name, entity.attributes) = (of_type.name().to_owned(), [(name.to_owned(), Exact(value))].into());
    write(&ask, vec![entity], Some(subject.key)).await
}

async fn write(ask: &Ask, entities: Vec<AtlasEntity>, partial: Option<EntityKey>) -> Result {
    let placeholders =
        Vec::from_iter(entities.iter().map(|entity| Some(entity.guid.clone()).filter(|guid| guid.starts_with('-'))));
    let sent = Sent { entities, partial: partial.map(EntityRef::Key), is_of_a_hook: false };
    let refusal = |error| Refusal::of(error, code_of);
    let writes = sent.writes(&ask.view).await.map_err(refusal)?;
    for write in &writes {
        check_marks(&ask.view, write).await?;
    }
    let (receipt, view) = ask.commit(vec![Operation::Put(writes)]).await.map_err(refusal)?;
    let keys = Vec::from_iter(receipt.written.iter().map(|written| written.key));
    follow_up(&ask.tenant, &ask.services().activity, &view, ask.author(), &keys).await?;

    // Atlas makes up a placeholder for an entity that has none, and some clients take the new GUID from there.
    let invented = |place: usize| {
        (receipt.written[place].outcome == Outcome::Created).then(|| format!("-{}", u32::MAX as usize + place))
    };
    let assigned = placeholders
        .into_iter()
        .enumerate()
        .filter_map(|(place, sent)| Some((sent.or_else(|| invented(place))?, receipt.written[place].guid)));
    account(&receipt, &view, partial, Some(assigned.collect())).await
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Account<'a> {
    #[serde(skip_serializing_if = "Object::is_empty")]
    mutated_entities: &'a Object<&'a str, Vec<Mutated<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partial_updated_entities: Option<&'a Vec<Mutated<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guid_assignments: Option<Object<String, Guid>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Mutated<'a> {
    Seen(Box<Header<'a>>),
    /// One who may only write still learns the ids of what they sent.
    Bare(Value),
}

/// The far end of a link that came or went counts as updated.
async fn account(
    receipt: &Receipt,
    view: &View,
    partial: Option<EntityKey>,
    guid_assignments: Option<Object<String, Guid>>,
) -> Result {
    let snapshot = view.snapshot();
    let created =
        receipt.written.iter().filter(|written| written.outcome == Outcome::Created).map(|written| written.key);
    let (written, mut told) = (Vec::from_iter(receipt.written.iter().map(|written| written.key)), RoaringBitmap::new());
    let far = receipt
        .touched
        .iter()
        .map(EntityKey)
        .filter(|key| is_shown(snapshot, *key) && snapshot.type_of(*key).is_some_and(|found| !is_ours(found)));
    let updated = Vec::from_iter(written.into_iter().chain(far).filter(|key| receipt.touched.contains(key.0)));
    let is_known = |key: &EntityKey| is_shown(snapshot, *key) || gazetteer_atlas::is_of_a_glossary(snapshot, *key);
    let lists = [
        ("DELETE", Vec::from_iter(receipt.deleted.iter().copied().filter(is_known))),
        ("CREATE", created.collect()),
        ("PARTIAL_UPDATE", updated.iter().copied().filter(|_| partial.is_some()).collect()),
        ("UPDATE", updated),
    ];
    let lists = lists.map(|(name, keys)| (name, Vec::from_iter(keys.into_iter().filter(|key| told.insert(key.0)))));
    let mut shown = Shown::new(view);
    shown.load_headers(&Vec::from_iter(told.iter().map(EntityKey)), true).await?;
    let guids = HashMap::<_, _>::from_iter(receipt.written.iter().map(|written| (written.key, written.guid)));
    let header = |key: EntityKey| {
        let bare = || {
            Some(
                json!({ "guid": guids.get(&key)?, "typeName": receipt.snapshot.type_of(key)?.name(), "attributes": {} }),
            )
        };
        shown.header(key).map(|header| Mutated::Seen(header.into())).or_else(|| bare().map(Mutated::Bare))
    };
    let mutated = Object::from_iter(
        lists
            .into_iter()
            .filter(|(_, keys)| !keys.is_empty())
            .map(|(name, keys)| (name, keys.into_iter().filter_map(header).collect())),
    );
    answer(Account {
        mutated_entities: &mutated,
        partial_updated_entities: mutated.get("PARTIAL_UPDATE"),
        guid_assignments,
    })
}

pub(crate) async fn delete(Feed(ask): Feed) -> Result {
    delete_all(&ask, &[ask.reference()?]).await
}

pub(crate) async fn delete_many(Feed(ask): Feed) -> Result {
    let references = Vec::from_iter(ask.all("guid").map(|text| EntityRef::Id(guid(text))));
    ensure(!references.is_empty(), "400-00-01A", || "give at least one guid".into())?;
    delete_all(&ask, &references).await
}

/// What is unknown or deleted is passed over.
async fn delete_all(ask: &Ask, references: &[EntityRef]) -> Result {
    let live = ask.find_each(references).await?.into_iter().flatten().filter(|entity| entity.deleted_at.is_none());
    let (receipt, view) =
        ask.commit(vec![deletion(ask.view.snapshot(), live.map(|entity| entity.key).collect())]).await?;
    account(&receipt, &view, None, None).await
}
