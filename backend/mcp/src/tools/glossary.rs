use gazetteer_governance::glossary::TermRelation;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::{ASSIGNED_ENTITIES, AUTHORITY_FOR, CATEGORY_TERMS, TERM};
use gazetteer_model::{Aspect, EntityKey, Result, Values};
use gazetteer_search::{Filter, Finder, Search, Wanted};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;
use serde_json::{Value, json};

use super::bounded;
use crate::cards::{Cards, FULL, cut};

const LISTED: usize = 20;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Asked {
    /// A term's name, abbreviation, synonym or translation, or words of its definition. Without it, all terms are listed.
    #[serde(default)]
    text: String,
    /// How many terms to give: 5 unless given, and at most 100.
    limit: Option<usize>,
    /// How many terms to pass over, at most 10000.
    offset: Option<usize>,
}

pub(super) fn answer(finder: &Finder, Asked { text, limit, offset }: Asked) -> Result<Value> {
    let (limit, offset) = (bounded("limit", limit, 5, 100)?, bounded("offset", offset, 0, 10_000)?);
    let search = Search { text, filter: Filter { roles: vec![Role::Term], ..Filter::default() }, sort: None };
    let found = finder.search(&search, Wanted::Page { after: None, count: offset + limit })?;
    let terms: Vec<Value> =
        found.page.iter().skip(offset).map(|hit| term(finder, hit.entity)).collect::<Result<_>>()?;
    Ok(json!({ "total": found.all.len(), "approximate": found.is_approximate(), "terms": terms }))
}

fn term(finder: &Finder, key: EntityKey) -> Result<Value> {
    let (graph, term_type) = (&finder.snapshot.graph, &finder.snapshot.types[TERM]);
    let along = |way| Vec::from_iter(graph.neighbours(key, way).take(LISTED));
    let relations = TermRelation::all().filter_map(|relation| {
        let others = Vec::from_iter(term_type.ends.get(relation.end_name())?.ways.iter().flat_map(|way| along(*way)));
        (!others.is_empty()).then_some((relation.end_name(), others))
    });
    let relations = Vec::from_iter(relations);
    let [assets, authority, categories] = [ASSIGNED_ENTITIES, AUTHORITY_FOR.back(), CATEGORY_TERMS.back()].map(along);
    let linked = relations.iter().flat_map(|(_, others)| others).chain(&assets).chain(&authority).chain(&categories);
    let cards = Cards::read(finder, linked.copied().chain([key]))?;
    let text = |name: &str| cut(cards.record(key).and_then(|record| record.entity.text(name)), FULL);
    let in_full =
        |keys: &[EntityKey]| Vec::from_iter(keys.iter().filter_map(|key| cards.record(*key)?.entity.qualified_name()));
    let more = json!({
        "abbreviation": text("abbreviation"),
        "longDescription": text("longDescription"),
        "usage": text("usage"),
        "translatedDescriptions": cards.aspect(key, Aspect::DESCRIPTIONS),
        "details": cards.aspect(key, Aspect::TERM_DETAILS),
        "authoritativeColumn": in_full(&authority).first(),
        "categories": cards.names(categories),
        "related": Values::from_iter(relations.into_iter().map(|(name, others)| (name.to_owned(), cards.names(others).into()))),
        "assetCount": graph.neighbours(key, ASSIGNED_ENTITIES).count(),
        "assets": in_full(&assets),
    });
    Ok(cards.placed(key, FULL, more))
}
