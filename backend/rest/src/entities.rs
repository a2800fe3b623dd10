//! Reads of entities.

use axum::routing::{get, post};
use gazetteer_atlas::shown::{Detail, Object, Shown, Whole};
use gazetteer_formats::atlas::guid;
use gazetteer_model::{EntityKey, EntityRef, Guid};
use serde::Serialize;

use crate::ask::{Ask, NAMINGS};
use crate::reply::{Result, answer, ensure};
use crate::{Routes, mutations};

pub(crate) fn routes() -> Routes {
    Routes::new()
        .route("/", post(mutations::upsert))
        .route("/bulk", get(many).post(mutations::upsert).delete(mutations::delete_many))
        .route("/bulk/uniqueAttribute/type/{type}", get(many))
        .route(NAMINGS[0], get(one).put(mutations::set_attribute).delete(mutations::delete))
        .route(NAMINGS[1], get(one).put(mutations::update).delete(mutations::delete))
        .route(&format!("{}/header", NAMINGS[0]), get(header))
        .route(&format!("{}/header", NAMINGS[1]), get(header))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Found<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    entity: Option<Whole<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    entities: Vec<Whole<'a>>,
    referred_entities: Object<Guid, Whole<'a>>,
}

/// The entities, and what they own.
async fn whole(ask: &Ask, keys: &[EntityKey], as_a_list: bool) -> Result {
    let detail = match (ask.flag("ignoreRelationships"), ask.flag("minExtInfo")) {
        (true, _) => Detail::NoLinks,
        (_, true) => Detail::BriefParts,
        _ => Detail::Whole,
    };
    let mut shown = Shown::new(&ask.view);
    let parts = shown.load_entities(keys, detail).await?;
    let mut entities = Vec::from_iter(keys.iter().filter_map(|key| Some(shown.entity(shown.row(*key)?, detail))));
    let entity = entities.pop_if(|_| !as_a_list);
    answer(Found { entity, entities, referred_entities: shown.referred(&parts, detail) })
}

async fn one(ask: Ask) -> Result {
    whole(&ask, &[ask.subject().await?.key], false).await
}

/// An unknown name is left out, and an unknown GUID refused.
async fn many(ask: Ask) -> Result {
    let by_guid = ask.part("type").is_empty();
    let references =
        if by_guid { ask.all("guid").map(|text| EntityRef::Id(guid(text))).collect() } else { ask.named()? };
    let found = ask.find_each(&references).await?;
    let unknown = found.iter().zip(&references).find(|(found, _)| by_guid && found.is_none());
    ensure(unknown.is_none() && !references.is_empty(), "404-00-005", || {
        unknown.map_or("give at least one guid".into(), |(_, reference)| reference.not_found().message)
    })?;
    whole(&ask, &Vec::from_iter(found.into_iter().flatten().map(|entity| entity.key)), true).await
}

async fn header(ask: Ask) -> Result {
    let (key, mut shown) = (ask.subject().await?.key, Shown::new(&ask.view));
    shown.load_headers(&[key], true).await?;
    answer(shown.header(key))
}
