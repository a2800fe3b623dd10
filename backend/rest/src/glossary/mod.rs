//! Glossaries, terms and categories. They are entities, and Atlas shows their attributes and links side by side.

mod reads;
pub(crate) mod writes;

use std::sync::Arc;

use axum::body::Bytes;
use axum::routing::{get, post, put};
use gazetteer_formats::atlas::{guid, is_ours};
use gazetteer_model::types::well_known::{
    CATEGORY, CATEGORY_TERMS, GLOSSARY, GLOSSARY_CATEGORIES, GLOSSARY_TERMS, TERM,
};
use gazetteer_model::types::{End, Type, TypeSystem};
use gazetteer_model::{Entity, EntityRef, TypeId, excerpt};

use self::reads::Listing::{Headers, Objects};
use crate::Routes;
use crate::ask::Ask;
use crate::reply::{Result, ensure};

pub(crate) fn routes() -> Routes {
    let list = |holder, way, listing| get(move |ask| reads::members(ask, holder, way, listing));
    let creating = |kind| post(move |ask, bytes: Bytes| writes::create(ask, bytes, kind));
    let routes = Routes::new()
        .route("/", get(reads::glossaries).merge(creating(GLOSSARY)))
        .route("/term", creating(TERM))
        .route("/terms", creating(TERM))
        .route("/category", creating(CATEGORY))
        .route("/categories", creating(CATEGORY))
        .route("/{guid}/detailed", get(reads::detailed))
        .route("/{guid}/terms", list(GLOSSARY, GLOSSARY_TERMS, Objects))
        .route("/{guid}/terms/headers", list(GLOSSARY, GLOSSARY_TERMS, Headers))
        .route("/{guid}/categories", list(GLOSSARY, GLOSSARY_CATEGORIES, Objects))
        .route("/{guid}/categories/headers", list(GLOSSARY, GLOSSARY_CATEGORIES, Headers))
        .route("/category/{guid}/terms", list(CATEGORY, CATEGORY_TERMS, Headers))
        .route("/category/{guid}/related", get(reads::relatives))
        .route("/terms/{guid}/related", get(reads::related_terms))
        .route(
            "/terms/{guid}/assignedEntities",
            get(reads::assigned).post(writes::assign).put(writes::unassign).delete(writes::unassign),
        );
    [("", GLOSSARY), ("/term", TERM), ("/category", CATEGORY)].into_iter().fold(routes, |routes, (path, kind)| {
        let whole =
            get(move |ask| reads::one(ask, kind)).put(move |ask, bytes: Bytes| writes::update(ask, bytes, kind, true));
        routes.route(&format!("{path}/{{guid}}"), whole.delete(move |ask| writes::delete(ask, kind))).route(
            &format!("{path}/{{guid}}/partial"),
            put(move |ask, bytes: Bytes| writes::update(ask, bytes, kind, false)),
        )
    })
}

async fn object(ask: &Ask, given: &str, kind: TypeId) -> Result<Arc<Entity>> {
    let (snapshot, found) = (ask.view.snapshot(), ask.require(&EntityRef::Id(guid(given))).await?);
    ensure(snapshot.is_a(found.key, kind), "400-00-00F", || {
        format!("{} is no {}", excerpt(given), snapshot.types[kind].name())
    })?;
    Ok(found)
}

/// Those that join it to other objects of a glossary.
fn own_ends<'a>(types: &'a TypeSystem, of_type: &'a Type) -> impl Iterator<Item = &'a End> {
    of_type.ends.values().filter(move |end| {
        end.ways.iter().all(|way| {
            let is_within = [way.back(), *way]
                .iter()
                .all(|side| [GLOSSARY, TERM, CATEGORY].contains(&types.near_end(*side).entity_type));
            is_within && types.link_type(way.link_type).relationship.is_some_and(|id| !is_ours(&types[id]))
        })
    })
}
