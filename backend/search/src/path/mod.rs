//! A dotted name, such as `db.name`, `parameters.owner` or `PII.level`, and what can be asked of it.

mod read;
mod resolve;

use gazetteer_model::types::{Category, Type, TypeSystem, Way};
use gazetteer_model::{ErrorCode, Fault, TypeId, excerpt, say};

pub(crate) use self::read::Shown;
use crate::values::{Check, Encoded, Field, Kind};
use crate::{Condition, Held, Test};

/// Types may give one name different meanings, and each is a route.
#[derive(Debug, Clone)]
pub struct Path {
    pub(crate) name: String,
    pub(crate) routes: Vec<Route>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Route {
    pub links: Vec<Vec<Way>>,
    pub target: Target,
    /// Whether one entity may reach several entities by the links.
    pub fans_out: bool,
    /// Whether one entity may have several values at the target.
    pub is_list: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Target {
    /// With the types that it may be of.
    Entity(Vec<TypeId>),
    Own(Field),
    OfTag(Vec<TypeId>, Field),
    TagNames(Held),
}

impl Route {
    /// Asks `far` of what the links lead to.
    pub fn through(&self, far: Condition) -> Condition {
        self.links.iter().rev().fold(far, |far, ways| Condition::Linked(ways.clone(), Box::new(far)))
    }

    pub fn kinds(&self) -> &[Kind] {
        match &self.target {
            Target::Own(field) | Target::OfTag(_, field) => &field.kinds,
            Target::TagNames(_) => &[Kind::Text],
            Target::Entity(_) => &[],
        }
    }
}

impl Path {
    /// As it is on any of `holders`. The steps may themselves hold dots.
    pub fn new(types: &TypeSystem, holders: &[&Type], steps: &[&str]) -> Result<Self, Fault> {
        Self::resolve(types, holders, steps).map_err(|unknown| unknown.fault)
    }

    pub fn is_many(&self) -> bool {
        self.routes.iter().any(|route| route.fans_out || route.is_list)
    }

    pub(crate) fn leads_to_entities(&self) -> bool {
        self.routes.iter().all(|route| matches!(route.target, Target::Entity(_)))
    }

    pub(crate) fn refusal(&self, why: &str) -> Fault {
        Fault::new(ErrorCode::InvalidValue, format!("{} {why}", excerpt(&self.name)))
    }

    /// Met where any value passes.
    pub fn passing(&self, types: &TypeSystem, test: &Test) -> Result<Condition, Fault> {
        self.at_each_end(types, test, |_, passes| passes)
    }

    /// Met where an entity at the end of its links has no value that passes. An unset text counts as such, and, as in
    /// Atlas, other unset values do not.
    pub(crate) fn differing(&self, types: &TypeSystem, test: &Test) -> Result<Condition, Fault> {
        self.at_each_end(types, test, |target, passes| match target {
            Target::Own(field) if !field.kinds.contains(&Kind::Text) => {
                Condition::All(vec![Condition::Value(field.clone(), Check::IsSet), !passes])
            }
            Target::OfTag(tags, _) => Condition::All(vec![Condition::tag(tags.clone()), !passes]),
            _ => !passes,
        })
    }

    fn at_each_end(
        &self,
        types: &TypeSystem,
        test: &Test,
        wrap: impl Fn(&Target, Condition) -> Condition,
    ) -> Result<Condition, Fault> {
        let (mut ways, mut first_fault) = (Vec::new(), None);
        for route in &self.routes {
            match self.at_end(types, route, test) {
                Ok(passes) => ways.push(route.through(wrap(&route.target, passes))),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        first_fault.filter(|_| ways.is_empty()).map_or(Ok(Condition::Any(ways)), Err)
    }

    fn at_end(&self, types: &TypeSystem, route: &Route, test: &Test) -> Result<Condition, Fault> {
        let check = || Check::new(test, route.kinds()).map_err(|fault| fault.about(excerpt(&self.name)));
        Ok(match &route.target {
            Target::Entity(_) if *test == Test::IsSet => Condition::ALWAYS,
            Target::Entity(_) => {
                return Err(
                    self.refusal(&say!("is a link; name one of its attributes, such as {}.name", excerpt(&self.name)))
                );
            }
            Target::Own(field) => Condition::Value(field.clone(), check()?),
            Target::OfTag(tags, field) => Condition::Tag {
                types: tags.clone(),
                held: Held::Either,
                values: Box::new(Condition::Value(field.clone(), check()?)),
            },
            Target::TagNames(held) => {
                let check = check()?;
                let passing = all_tags(types).filter(|tag| encoded_name(tag).is_some_and(|name| check.accepts(&name)));
                Condition::Tag {
                    types: passing.map(|tag| tag.id).collect(),
                    held: *held,
                    values: Box::new(Condition::ALWAYS),
                }
            }
        })
    }
}

pub(crate) fn all_tags(types: &TypeSystem) -> impl Iterator<Item = &Type> {
    types.iter().filter(|found| found.category() == Category::Classification)
}

fn encoded_name(tag: &Type) -> Option<Encoded> {
    Encoded::new(Kind::Text, &tag.name().into(), usize::MAX)
}
