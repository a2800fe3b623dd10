//! The basic search, on which most of the others stand.

use std::borrow::Cow;

use gazetteer_atlas::all_shown;
use gazetteer_atlas::shown::{Shown, shown_edges};
use gazetteer_catalog::{SearchView, View};
use gazetteer_formats::atlas::without_nulls;
use gazetteer_model::types::well_known::TERM;
use gazetteer_model::types::{Category, Type, TypeSystem};
use gazetteer_model::{EntityKey, EntityRef, Values, excerpt};
use gazetteer_search::{Condition, Finder, Order, Path, Test, Wanted};
use roaring::RoaringBitmap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wildmatch::WildMatch;

use super::criteria::{attribute_names, condition};
use crate::ask::Ask;
use crate::reply::{Refusal, Result, ensure};

pub(super) const ALL_TYPES: &str = "_ALL_ENTITY_TYPES";
pub(super) const QUERY_LENGTH: usize = 4_096;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Parameters {
    pub query: Option<String>,
    pub type_name: Option<String>,
    pub classification: Option<String>,
    pub term_name: Option<String>,
    pub entity_filters: Value,
    pub tag_filters: Value,
    pub include_sub_types: Option<bool>,
    pub include_sub_classifications: Option<bool>,
    pub exclude_deleted_entities: Option<bool>,
    pub include_classification_attributes: Option<bool>,
    pub exclude_header_attributes: Option<bool>,
    pub attributes: Option<Vec<String>>,
    pub limit: Option<i64>,
    pub offset: Option<i64>,
    pub marker: Option<String>,
    pub sort_by: Option<String>,
    pub sort_order: Option<String>,
}

pub(super) struct Hits {
    pub all: RoaringBitmap,
    pub page: Vec<EntityKey>,
    /// The marker of the next page, if markers were asked for.
    pub next: Option<String>,
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

impl Parameters {
    pub fn is_descending(&self) -> bool {
        self.sort_order.as_deref().is_some_and(|order| order.to_uppercase().starts_with("DESC"))
    }

    /// None for all.
    fn entity_types<'a>(&self, types: &'a TypeSystem) -> Result<Option<Vec<&'a Type>>> {
        let names = given(&self.type_name).filter(|names| !names.contains(ALL_TYPES));
        let one = |name: &str| {
            types.require(name.trim(), Category::Entity).map_err(|fault| Refusal::new("400-00-00A", fault.message))
        };
        names.map(|names| names.split(',').map(one).collect()).transpose()
    }

    fn tag_condition(&self, finder: &Finder, types: &TypeSystem, names: &str) -> Result<Condition> {
        let mut ways = Vec::new();
        for name in names.split(',').map(str::trim) {
            let pattern = WildMatch::new_case_insensitive(name);
            let is_meant = |tag: &&Type| tag.name() == name || (name.contains('*') && pattern.matches(tag.name()));
            let tags =
                Vec::from_iter(types.iter().filter(|tag| tag.category() == Category::Classification).filter(is_meant));
            match name {
                "_NOT_CLASSIFIED" => ways.push(!finder.any_tag()),
                "_CLASSIFIED" | "_ALL_CLASSIFICATION_TYPES" => ways.push(finder.any_tag()),
                _ => ensure(name.contains('*') || !tags.is_empty(), "400-00-046", || {
                    format!("there is no classification \"{}\"", excerpt(name))
                })?,
            }
            for tag in tags {
                let family =
                    if self.include_sub_classifications == Some(false) { vec![tag.id] } else { tag.family.clone() };
                ways.push(Condition::All(vec![
                    Condition::tag(family),
                    condition(types, &[], Some(tag.name()), &self.tag_filters)?,
                ]));
            }
        }
        Ok(Condition::Any(ways))
    }

    fn find(&self, finder: &Finder, view: &View, term: Option<EntityKey>) -> Result<Hits> {
        let (snapshot, types) = (view.snapshot(), &*view.snapshot().types);
        let named = self.entity_types(types)?;
        let family =
            |one: &&Type| if self.include_sub_types == Some(false) { vec![one.id] } else { one.family.clone() };
        let holders = named.clone().unwrap_or_else(|| finder.entity_types());
        let mut parts = vec![condition(types, &holders, None, &self.entity_filters)?.with_unset_as_zero(types)];
        parts.extend(named.map(|named| Condition::Type(named.iter().flat_map(family).collect())));
        parts.extend(given(&self.classification).map(|names| self.tag_condition(finder, types, names)).transpose()?);
        parts.extend(term.map(|term| Condition::term([term.0].into())));
        let within = if self.exclude_deleted_entities == Some(true) {
            all_shown(snapshot) & snapshot.graph.live()
        } else {
            all_shown(snapshot)
        };
        let mut all = finder.find(&Condition::All(parts), &within)?;

        let marker = given(&self.marker).map(|marker| marker.parse::<i64>().unwrap_or_default());
        let window = super::window(self.limit, marker.or(self.offset))?;
        let mut best = Vec::new();
        if let Some(query) = given(&self.query).filter(|query| *query != "*") {
            let within = std::mem::take(&mut all);
            for alternative in query.split(" OR ") {
                let (matched, first) = matching(finder, types, alternative, &(&within - &all), window.end)?;
                all |= matched;
                best.extend(first);
            }
        }
        let ordered = match given(&self.sort_by) {
            Some(name) => {
                let order =
                    Order::new(Path::new(types, &holders, &Vec::from_iter(name.split('.')))?, self.is_descending())?;
                finder.in_order(&order, &all, None, window.end)?.into_iter().map(|hit| hit.entity).collect()
            }
            None => {
                let rest = &all - RoaringBitmap::from_iter(best.iter().map(|key| key.0));
                Vec::from_iter(best.into_iter().chain(rest.into_iter().map(EntityKey)).take(window.end))
            }
        };
        let page = ordered.into_iter().skip(if marker == Some(-1) { usize::MAX } else { window.start }).collect();
        let next = marker.map(|marker| {
            if marker >= 0 && (window.end as u64) < all.len() { window.end.to_string() } else { "-1".into() }
        });
        Ok(Hits { all, page, next })
    }
}

/// All that have the words, and the best of them. Typos are not forgiven, as they are in our own search.
fn matching(
    finder: &Finder,
    types: &TypeSystem,
    query: &str,
    within: &RoaringBitmap,
    count: usize,
) -> Result<(RoaringBitmap, Vec<EntityKey>)> {
    let words = query.replace(['*', '"'], " ").replace(" AND ", " ");
    let found = Some(finder.match_text(&words, within, &Wanted::Page { after: None, count })?)
        .filter(|found| !found.loose)
        .unwrap_or_default();
    let mut all = found.all;
    for name in ["name", "qualifiedName"].into_iter().filter(|_| query.contains('*')) {
        all |= finder.find(
            &Path::new(types, &finder.entity_types(), &[name])?.passing(types, &Test::Like(query.into()))?,
            within,
        )?;
    }
    Ok((all, found.page.into_iter().map(|hit| hit.entity).collect()))
}

pub(super) async fn hits(index: &SearchView, asked: &Parameters) -> Result<Hits> {
    let criteria = [&asked.query, &asked.type_name, &asked.classification, &asked.term_name];
    let needs = |filters: &Value, name: &Option<String>| attribute_names(filters).is_empty() || given(name).is_some();
    ensure(needs(&asked.entity_filters, &asked.type_name), "400-00-029", || "entityFilters need a typeName".into())?;
    ensure(needs(&asked.tag_filters, &asked.classification), "400-00-029", || {
        "tagFilters need a classification".into()
    })?;
    ensure(criteria.into_iter().any(|one| given(one).is_some()), "400-00-047", || {
        "give a query, typeName, classification or termName".into()
    })?;
    let length = given(&asked.query).map_or(0, |query| query.chars().count());
    ensure(length <= QUERY_LENGTH, "400-00-058", || {
        format!("the query has {length} characters; keep it to {QUERY_LENGTH}")
    })?;
    let (view, asked) = (index.view.clone(), asked.clone());
    let term = match given(&asked.term_name).map(|name| EntityRef::named(view.snapshot().types[TERM].name(), name)) {
        Some(term) => {
            Some(view.find(&term).await?.ok_or_else(|| Refusal::new("400-00-06E", term.not_found().message))?.key)
        }
        None => None,
    };
    index.find(move |finder| Ok(asked.find(finder, &view, term))).await?
}

/// Their headers, with the attributes that were asked for or filtered by, and the entities that those lead to.
pub(super) async fn shown_hits(view: &View, asked: &Parameters, page: &[EntityKey]) -> Result<(Vec<Value>, Value)> {
    let (snapshot, mut shown) = (view.snapshot(), Shown::new(view));
    let names = Vec::from_iter(
        asked.attributes.iter().flatten().map(String::as_str).chain(attribute_names(&asked.entity_filters)),
    );
    let ends = |key: EntityKey| Vec::from_iter(names.iter().filter_map(|name| snapshot.type_of(key)?.ends.get(*name)));
    let linked = Vec::from_iter(
        page.iter()
            .flat_map(|key| ends(*key).into_iter().flat_map(|end| shown_edges(snapshot, *key, &end.ways)))
            .map(|edge| edge.other),
    );
    shown.load_headers(page, asked.include_classification_attributes == Some(true)).await?;
    shown.load_headers(&linked, false).await?;
    let header = |key: &EntityKey| {
        let (row, mut header, business) = (shown.row(*key)?, shown.header(*key)?, shown.business_attributes(*key));
        let of_groups = names.iter().filter_map(|name| {
            let (group, attribute) = name.split_once('.')?;
            Some((*name, business.get(group)?.get(attribute)?.clone()))
        });
        let of_system = names
            .iter()
            .filter_map(|name| Some((*name, gazetteer_search::system_value(name, row, shown.type_of(row))?)));
        let of_ends = ends(*key).into_iter().map(|end| (end.name.as_str(), json!(shown.end_as_attribute(*key, end))));
        let others = of_groups.chain(of_ends).chain(of_system).map(|(name, value)| (name, Cow::Owned(value)));
        let extra = shown.some_attributes(row, names.iter().copied()).into_iter().chain(others);
        header.attributes.extend(extra.filter(|(_, value)| !value.is_null()));
        Some(json!(header))
    };
    Ok((page.iter().filter_map(header).collect(), json!(shown.headers_by_guid(linked))))
}

pub(super) async fn result(view: &View, asked: &Parameters, found: &Hits) -> Result<Value> {
    let (headers, referred) = shown_hits(view, asked, &found.page).await?;
    let mut reply = without_nulls(json!({
        "queryType": "BASIC",
        "searchParameters": without_nulls(json!(asked)),
        "queryText": asked.query,
        "approximateCount": found.all.len(),
        "nextMarker": found.next,
    }));
    match asked.attributes.as_ref().filter(|names| !names.is_empty() && asked.exclude_header_attributes == Some(true)) {
        Some(names) => {
            let row = |header: &Value| {
                names.iter().map(|name| header["attributes"].get(name).cloned().unwrap_or("".into())).collect::<Value>()
            };
            reply["attributes"] = json!({ "name": names, "values": headers.iter().map(row).collect::<Value>() });
        }
        None if headers.is_empty() => {}
        None => reply["entities"] = headers.into(),
    }
    if referred.as_object().is_some_and(|all: &Values| !all.is_empty()) {
        reply["referredEntities"] = referred;
    }
    Ok(reply)
}

pub(super) async fn search(ask: &Ask, asked: Parameters) -> Result<Value> {
    let index = ask.index().await?;
    result(&index.view, &asked, &hits(&index, &asked).await?).await
}
