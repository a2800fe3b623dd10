//! Counts of a search's hits.

use async_graphql::{Context, Enum, SimpleObject};
use gazetteer_search::{self as search, FacetKey};

use super::Outcome;
use crate::context::RequestContext;
use crate::errors::Result;
use crate::limits;
use crate::scope::Entity;

/// What hits are counted by.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "search::FacetField")]
pub(super) enum FacetField {
    /// Their role.
    Role,
    /// Their exact type.
    Type,
    /// Their tags. A tag counts for its supertypes too.
    Classification,
    /// Their glossary terms.
    Term,
    /// The people and teams that own them or their containers.
    Owner,
    /// Their domain, and those that it lies in.
    Domain,
    /// Their layer.
    Layer,
    /// The outermost system or database that they lie in.
    System,
    /// Their lifecycle's state.
    Lifecycle,
    /// Their labels.
    Label,
}

/// The hits, counted by one property.
#[derive(SimpleObject)]
pub(super) struct Facet {
    /// The property.
    field: FacetField,
    /// Greatest count first.
    values: Vec<FacetValue>,
    /// How many values there are, with those beyond `first`.
    value_count: usize,
}

/// One value of a facet.
#[derive(SimpleObject)]
struct FacetValue {
    /// As the filter takes it.
    value: String,
    /// The term, owner, domain, layer or system that has the value as its id.
    entity: Option<Entity>,
    /// The hits on all pages that have it.
    count: u64,
}

pub(super) async fn count(
    ctx: &Context<'_>,
    outcome: &Outcome,
    fields: Option<Vec<FacetField>>,
    first: i32,
) -> Result<Vec<Facet>> {
    let first = limits::bounded("first", first, 1, limits::PAGE)?;
    let all =
        || <FacetField as async_graphql::resolver_utils::EnumType>::items().iter().map(|item| item.value).collect();
    let fields =
        indexmap::IndexSet::<search::FacetField>::from_iter(fields.unwrap_or_else(all).into_iter().map(Into::into));
    ctx.spend(limits::SCAN_COST)?;
    let found = outcome.found.clone();
    let facets = outcome.index.find(move |finder| finder.facets(&found.all, &Vec::from_iter(fields), first)).await?;
    let keys = facets.iter().flat_map(|facet| &facet.values).filter_map(|(key, _)| match key {
        FacetKey::Entity(entity) => Some(*entity),
        FacetKey::Text(_) => None,
    });
    let rows = outcome.scope.rows(&Vec::from_iter(keys)).await?;
    ctx.spend(facets.iter().map(|facet| facet.values.len() * limits::OBJECT_COST).sum())?;
    let value = |(key, count): (FacetKey, u64)| match key {
        FacetKey::Text(value) => Some(FacetValue { value, entity: None, count }),
        FacetKey::Entity(key) => rows.get(&key).map(|row| FacetValue {
            value: row.guid.to_string(),
            entity: Some(outcome.scope.wrap(row.clone())),
            count,
        }),
    };
    let facet = |search::Facet { field, values, value_count }| Facet {
        field: field.into(),
        values: values.into_iter().filter_map(value).collect(),
        value_count,
    };
    Ok(facets.into_iter().map(facet).collect())
}
