//! A filter as callers write it, with names in it.

use gazetteer_graph::lineage::Direction;
use gazetteer_model::types::{Category, Role, Type};
use gazetteer_model::{Fault, Result, TypeId, say};

use crate::condition::{is_set, text_is};
use crate::lifecycle::lifecycle;
use crate::path::{Target, all_tags};
use crate::values::{Address, Check};
use crate::{Condition, Finder, Held, Named, Path, Test};

/// Names in one filter that have to be looked up.
const NAMES: usize = 1_000;

/// An entity must meet each part that is given. It meets a list of names by any of them.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// With their subtypes.
    pub types: Vec<String>,
    pub roles: Vec<Role>,
    /// With their subtypes.
    pub classifications: Vec<String>,
    /// Each must be met.
    pub tags: Vec<TagFilter>,
    pub tagged: Option<bool>,
    pub related: Vec<(Named, Vec<String>)>,
    pub lifecycles: Vec<String>,
    pub labels: Vec<String>,
    pub described: Option<bool>,
    pub mine: Option<bool>,
    /// Each must be met.
    pub attributes: Vec<AttributeFilter>,
    pub lineage: Vec<Reach>,
    pub containing: Option<Box<Self>>,
    pub and: Vec<Self>,
    pub or: Vec<Self>,
    pub not: Option<Box<Self>>,
    /// It counts only in the outermost filter.
    pub include_deleted: bool,
}

#[derive(Debug, Clone)]
pub struct TagFilter {
    pub type_name: String,
    pub held: Held,
    /// One and the same tag must meet them all.
    pub attributes: Vec<AttributeFilter>,
}

#[derive(Debug, Clone)]
pub struct AttributeFilter {
    pub path: String,
    pub test: Test,
    pub wanted: bool,
}

#[derive(Debug, Clone)]
pub struct Reach {
    pub from: String,
    pub direction: Direction,
    pub depth: usize,
}

impl Filter {
    fn inner(&self) -> impl Iterator<Item = &Self> {
        self.and.iter().chain(&self.or).chain(self.not.as_deref()).chain(self.containing.as_deref())
    }

    fn names(&self) -> usize {
        let own = self.related.iter().map(|(_, names)| names.len()).sum::<usize>()
            + self.lineage.len()
            + self.attributes.len();
        1 + own + self.inner().map(Self::names).sum::<usize>()
    }
}

impl Finder<'_> {
    pub fn entity_types(&self) -> Vec<&Type> {
        self.snapshot.types.iter().filter(|found| found.category() == Category::Entity).collect()
    }

    pub fn any_tag(&self) -> Condition {
        Condition::tag(all_tags(&self.snapshot.types).map(|tag| tag.id).collect())
    }

    fn families(&self, names: &[String], category: Category) -> Result<Vec<TypeId>, Fault> {
        let named: Vec<&Type> =
            names.iter().map(|name| self.snapshot.types.require(name, category)).collect::<Result<_, _>>()?;
        Ok(named.into_iter().flat_map(|named| named.family.clone()).collect())
    }

    /// The types on which the filter's attributes are looked for.
    pub(crate) fn holders_in(&self, filter: &Filter) -> Result<Vec<&Type>, Fault> {
        let named = self.families(&filter.types, Category::Entity)?;
        Ok(if named.is_empty() {
            self.entity_types()
        } else {
            named.iter().map(|id| &self.snapshot.types[*id]).collect()
        })
    }

    pub fn condition_of(&self, filter: &Filter) -> Result<Condition> {
        match filter.names() {
            count if count > NAMES => {
                Err(Fault::over_limit(say!("the number of parts and names in the filter"), count, NAMES).into())
            }
            _ => self.translate(filter),
        }
    }

    fn translate(&self, filter: &Filter) -> Result<Condition> {
        let types = &self.snapshot.types;
        let mut parts = Vec::new();
        if !filter.types.is_empty() {
            parts.push(Condition::Type(self.families(&filter.types, Category::Entity)?));
        }
        if !filter.roles.is_empty() {
            parts.push(Condition::Any(filter.roles.iter().copied().map(Condition::Role).collect()));
        }
        if !filter.classifications.is_empty() {
            parts.push(Condition::tag(self.families(&filter.classifications, Category::Classification)?));
        }
        for tag in &filter.tags {
            parts.push(self.tag_condition(tag)?);
        }
        for (kind, names) in filter.related.iter().filter(|(_, names)| !names.is_empty()) {
            parts.push(Condition::Any(
                names.iter().map(|name| self.relating_to(*kind, name, false)).collect::<Result<_>>()?,
            ));
        }
        if !filter.lifecycles.is_empty() {
            parts.push(lifecycle(&filter.lifecycles)?);
        }
        if !filter.labels.is_empty() {
            parts.push(text_is(Address::LABELS, &filter.labels)?);
        }
        parts.extend(filter.tagged.map(|wanted| self.any_tag().is(wanted)));
        parts.extend(filter.described.map(|wanted| is_set(Address::DESCRIBED).is(wanted)));
        if let Some(wanted) = filter.mine {
            parts.push(self.callers_own()?.is(wanted));
        }
        for AttributeFilter { path, test, wanted } in &filter.attributes {
            let path = Path::new(types, &self.holders_in(filter)?, &Vec::from_iter(path.split('.')))?;
            parts.push(path.passing(types, test)?.is(*wanted));
        }
        for Reach { from, direction, depth } in &filter.lineage {
            parts.push(Condition::Lineage {
                from: self.named(Named::Entity, from, false)?,
                direction: *direction,
                depth: *depth,
            });
        }
        let each = |filters: &[Filter]| filters.iter().map(|inner| self.translate(inner)).collect::<Result<Vec<_>>>();
        parts.extend(each(&filter.and)?);
        if !filter.or.is_empty() {
            parts.push(Condition::Any(each(&filter.or)?));
        }
        if let Some(inner) = &filter.not {
            parts.push(!self.translate(inner)?);
        }
        if let Some(inner) = &filter.containing {
            parts.push(Condition::Containing(Box::new(self.translate(inner)?)));
        }
        Ok(Condition::All(parts))
    }

    fn tag_condition(&self, TagFilter { type_name, held, attributes }: &TagFilter) -> Result<Condition, Fault> {
        let types = &self.snapshot.types;
        let tag = types.require(type_name, Category::Classification)?;
        let mut values = Vec::new();
        for AttributeFilter { path, test, wanted } in attributes {
            let steps = Vec::from_iter([tag.name()].into_iter().chain(path.split('.')));
            for route in Path::new(types, &[], &steps)?.routes {
                if let Target::OfTag(_, field) = route.target {
                    let check = Check::new(test, &field.kinds).map_err(|fault| fault.about(steps.join(".")))?;
                    values.push(Condition::Value(field, check).is(*wanted));
                }
            }
        }
        Ok(Condition::Tag { types: tag.family.clone(), held: *held, values: Box::new(Condition::All(values)) })
    }
}
