//! The filter that searches, bulk changes and the data map share.

use std::borrow::Cow;

use async_graphql::registry::Registry;
use async_graphql::{Enum, ID, InputObject, InputType, InputValueResult, Json};
use gazetteer_graph::lineage::Direction;
use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use gazetteer_search::{self as search, Comparison, Filter, Named, Test};
use serde_json::Value;

use crate::business::LifecycleState;
use crate::limits;
use crate::types::EntityRole;

/// An entity must meet each part that is given. It meets a list of names by any of them, and an empty list asks for
/// nothing. A term, category, owner, domain, layer, system or container is named by its id, its qualified name, or its
/// name in any language.
#[derive(InputObject, Default)]
pub(crate) struct SearchFilter {
    /// Entity types, with their subtypes.
    types: Option<Vec<String>>,
    /// Column jobs, runs and details are left out unless `types` or `roles` asks for them.
    roles: Option<Vec<EntityRole>>,
    /// Classifications, with their subtypes, held directly or by propagation.
    classifications: Option<Vec<String>>,
    /// Tags, by how they are held and by their values. Each must be met.
    tags: Option<Vec<TagFilter>>,
    /// Whether it holds any tag.
    tagged: Option<bool>,
    /// Glossary terms that are assigned to it, such as `Churn@Sales`.
    terms: Option<Vec<ID>>,
    /// It has a term of one of these categories, or of a category under them.
    categories: Option<Vec<ID>>,
    /// People or teams, its own or its container's; or the owner that its source names.
    owners: Option<Vec<ID>>,
    /// With their subdomains.
    domains: Option<Vec<ID>>,
    /// Its own layer, or its container's.
    layers: Option<Vec<ID>>,
    /// Systems or databases that it is, or lies in.
    systems: Option<Vec<ID>>,
    /// Containers that it lies in, at any depth.
    within: Option<Vec<ID>>,
    /// How far it can be relied on.
    lifecycles: Option<Vec<LifecycleState>>,
    /// In any letter case.
    labels: Option<Vec<String>>,
    /// Whether it has a description of its own.
    described: Option<bool>,
    /// Whether it is owned by the person who has your user name as a name, alias or email, or by their teams.
    mine: Option<bool>,
    /// Each must be met.
    attributes: Option<Vec<AttributeFilter>>,
    /// It feeds that entity.
    upstream_of: Option<LineageFilter>,
    /// It is fed by that entity.
    downstream_of: Option<LineageFilter>,
    /// One of its columns, at any depth, meets this. A hit's `matchedColumns` says which.
    containing: Option<Box<SearchFilter>>,
    /// It meets all of these.
    and: Option<Vec<SearchFilter>>,
    /// It meets one of these.
    or: Option<Vec<SearchFilter>>,
    /// It does not meet this.
    not: Option<Box<SearchFilter>>,
    /// Finds deleted entities too. It counts only in the outermost filter.
    include_deleted: Option<bool>,
}

/// A `JSON` that goes back out as it came. The library's own becomes a text, which would spoil a saved search.
struct Operand(Value);

impl InputType for Operand {
    type RawValueType = Value;

    fn type_name() -> Cow<'static, str> {
        <Json<Value> as InputType>::type_name()
    }

    fn create_type_info(registry: &mut Registry) -> String {
        <Json<Value> as InputType>::create_type_info(registry)
    }

    fn parse(given: Option<async_graphql::Value>) -> InputValueResult<Self> {
        Ok(Self(given.unwrap_or_default().into_json()?))
    }

    fn to_value(&self) -> async_graphql::Value {
        async_graphql::Value::from_json(self.0.clone()).unwrap_or_default()
    }

    fn as_raw_value(&self) -> Option<&Value> {
        Some(&self.0)
    }
}

/// How an entity came by a tag.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "search::Held")]
enum TagHolding {
    /// In either way.
    Either,
    /// It was put on the entity.
    Direct,
    /// It came from another entity.
    Propagated,
}

/// One tag that meets all of this.
#[derive(InputObject)]
struct TagFilter {
    /// A classification, with its subtypes.
    #[graphql(name = "type")]
    type_name: String,
    /// `EITHER` unless given.
    held: Option<TagHolding>,
    /// Tests of the tag's own attributes.
    attributes: Option<Vec<AttributeFilter>>,
}

/// One value must pass all the tests that are given. Texts are compared without regard to letter case.
#[derive(InputObject)]
struct AttributeFilter {
    /// An attribute, or a path with dots: through links (`db.name`), into a struct or map (`parameters.format`), or
    /// into an aspect (`generic_lifecycle.note`). Of several values, any may pass.
    name: String,
    /// It is this.
    equals: Option<Operand>,
    /// It is one of these.
    #[graphql(name = "in")]
    among: Option<Vec<Operand>>,
    /// It is less than this.
    less_than: Option<Operand>,
    /// It is this or less.
    at_most: Option<Operand>,
    /// It is this or more.
    at_least: Option<Operand>,
    /// It is more than this.
    greater_than: Option<Operand>,
    /// The text holds this.
    contains: Option<String>,
    /// The text starts so.
    starts_with: Option<String>,
    /// The text ends so.
    ends_with: Option<String>,
    /// The whole text fits this, in which `*` is any text and `?` one character.
    like: Option<String>,
    /// Whether there is a value. It goes with no other test.
    is_set: Option<bool>,
}

/// A stretch of lineage.
#[derive(InputObject)]
struct LineageFilter {
    /// The id or qualified name of the entity that it starts from.
    entity: ID,
    /// The processes to cross. Without it, all.
    depth: Option<i32>,
}

fn each<T, U: TryFrom<T, Error = Fault>>(items: Option<Vec<T>>) -> Result<Vec<U>, Fault> {
    items.into_iter().flatten().map(U::try_from).collect()
}

impl TryFrom<AttributeFilter> for search::AttributeFilter {
    type Error = Fault;

    fn try_from(given: AttributeFilter) -> Result<Self, Fault> {
        let compare = |comparison, bound: Option<Operand>| bound.map(|bound| Test::Compare(comparison, bound.0));
        let tests = [
            given.equals.map(|value| Test::OneOf(vec![value.0])),
            given.among.map(|values| Test::OneOf(values.into_iter().map(|value| value.0).collect())),
            compare(Comparison::Less, given.less_than),
            compare(Comparison::AtMost, given.at_most),
            compare(Comparison::AtLeast, given.at_least),
            compare(Comparison::Greater, given.greater_than),
            given.contains.map(Test::Contains),
            given.starts_with.map(Test::StartsWith),
            given.ends_with.map(Test::EndsWith),
            given.like.map(Test::Like),
        ];
        let tests = Vec::from_iter(tests.into_iter().flatten());
        match (given.is_set, tests.is_empty()) {
            (Some(wanted), true) => Ok(Self { path: given.name, test: Test::IsSet, wanted }),
            (None, false) => Ok(Self { path: given.name, test: Test::Each(tests), wanted: true }),
            _ => {
                let message = say!("give {} either isSet, or tests such as equals and contains", excerpt(&given.name));
                Err(Fault::new(ErrorCode::InvalidValue, message))
            }
        }
    }
}

impl TryFrom<TagFilter> for search::TagFilter {
    type Error = Fault;

    fn try_from(TagFilter { type_name, held, attributes }: TagFilter) -> Result<Self, Fault> {
        Ok(Self { type_name, held: held.map(Into::into).unwrap_or_default(), attributes: each(attributes)? })
    }
}

impl TryFrom<SearchFilter> for Filter {
    type Error = Fault;

    fn try_from(given: SearchFilter) -> Result<Self, Fault> {
        let related = [
            (Named::Term, given.terms),
            (Named::Category, given.categories),
            (Named::Owner, given.owners),
            (Named::Domain, given.domains),
            (Named::Layer, given.layers),
            (Named::System, given.systems),
            (Named::Container, given.within),
        ];
        let reach = |(direction, given): (Direction, Option<LineageFilter>)| {
            let LineageFilter { entity, depth } = given?;
            let depth = depth.map_or(Ok(usize::MAX), |depth| limits::bounded("depth", depth, 1, limits::LINEAGE_DEPTH));
            Some(depth.map(|depth| search::Reach { from: entity.0, direction, depth }))
        };
        let lineage = [(Direction::Upstream, given.upstream_of), (Direction::Downstream, given.downstream_of)];
        let inner =
            |inner: Option<Box<SearchFilter>>| inner.map(|inner| Self::try_from(*inner).map(Box::new)).transpose();
        Ok(Self {
            types: given.types.unwrap_or_default(),
            roles: given.roles.into_iter().flatten().map(Into::into).collect(),
            classifications: given.classifications.unwrap_or_default(),
            tags: each(given.tags)?,
            tagged: given.tagged,
            related: related
                .map(|(kind, names)| (kind, names.into_iter().flatten().map(|name| name.0).collect()))
                .into(),
            lifecycles: given.lifecycles.into_iter().flatten().map(|state| format!("{state:?}")).collect(),
            labels: given.labels.unwrap_or_default(),
            described: given.described,
            mine: given.mine,
            attributes: each(given.attributes)?,
            lineage: lineage.into_iter().filter_map(reach).collect::<Result<_, _>>()?,
            containing: inner(given.containing)?,
            and: each(given.and)?,
            or: each(given.or)?,
            not: inner(given.not)?,
            include_deleted: given.include_deleted.unwrap_or_default(),
        })
    }
}

/// An order for hits. Those without the value come last.
#[derive(InputObject)]
pub(crate) struct SearchSort {
    /// An attribute or a path that holds one value, such as `name`, `db.name` or `updatedAt`.
    attribute: String,
    /// Greatest first.
    #[graphql(default)]
    descending: bool,
}

pub(crate) fn search_of(
    text: Option<String>,
    filter: Option<SearchFilter>,
    sort: Option<SearchSort>,
) -> Result<search::Search, Fault> {
    Ok(search::Search {
        text: text.unwrap_or_default(),
        filter: filter.unwrap_or_default().try_into()?,
        sort: sort.map(|SearchSort { attribute, descending }| search::Sort { attribute, descending }),
    })
}
