//! The one tree that every way of asking becomes. Its names have all been looked up.

use gazetteer_graph::Assignment;
use gazetteer_graph::lineage::Direction;
use gazetteer_model::types::well_known::ASSIGNED_ENTITIES;
use gazetteer_model::types::{Role, Way};
use gazetteer_model::{Fault, TypeId, say};
use roaring::RoaringBitmap;

use crate::values::{Address, Check, Field, Kind, Test};

const PARTS: usize = 2_000;
pub(crate) const NESTING: usize = 100;

/// How an entity came by a tag.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Held {
    #[default]
    Either,
    Direct,
    Propagated,
}

#[derive(Debug, Clone)]
pub enum Condition {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Among(RoaringBitmap),
    /// Of exactly one of these types.
    Type(Vec<TypeId>),
    Role(Role),
    /// Holds one of exactly these tags, whose values meet the condition.
    Tag {
        types: Vec<TypeId>,
        held: Held,
        values: Box<Self>,
    },
    /// Any of its values there passes.
    Value(Field, Check),
    /// Any entity that it is linked to along these ways meets the condition.
    Linked(Vec<Way>, Box<Self>),
    /// Any of its columns does, at any depth.
    Containing(Box<Self>),
    /// It has one of these as its domain, layer or owner, or takes one from a container.
    Assigned(Assignment, RoaringBitmap),
    InSystem(RoaringBitmap),
    /// It lies in one of these, at any depth.
    Inside(RoaringBitmap),
    Lineage {
        from: RoaringBitmap,
        direction: Direction,
        depth: usize,
    },
    /// Each of the words is somewhere in its texts.
    Words(String),
    /// The words are in one of its texts, whole and in this order.
    Phrase(String),
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

impl Condition {
    pub const ALWAYS: Self = Self::All(Vec::new());

    pub fn tag(types: Vec<TypeId>) -> Self {
        Self::Tag { types, held: Held::Either, values: Box::new(Self::ALWAYS) }
    }

    pub fn term(terms: RoaringBitmap) -> Self {
        Self::Linked(vec![ASSIGNED_ENTITIES.back()], Box::new(Self::Among(terms)))
    }

    /// Itself, or its opposite.
    #[must_use]
    pub fn is(self, wanted: bool) -> Self {
        if wanted { self } else { !self }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Not(part) | Self::Linked(_, part) | Self::Containing(part) | Self::Tag { values: part, .. } => {
                std::slice::from_ref(part)
            }
            _ => &[],
        }
    }

    /// What it asks for in the entity itself, leaving out what it asks to be absent.
    pub(crate) fn demands(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::demands).collect(),
            Self::Not(_) => Vec::new(),
            demand => vec![demand],
        }
    }

    pub(crate) fn is_always(&self) -> bool {
        matches!(self, Self::All(parts) if parts.iter().all(Self::is_always))
    }

    pub(crate) fn is_about_kind(&self) -> bool {
        matches!(self, Self::Type(_) | Self::Role(_))
    }

    /// Cheap ones are met first, so that dear ones have fewer entities to look at.
    pub(crate) fn cost(&self) -> u8 {
        let own = match self {
            Self::Value(..) => 3,
            Self::Containing(_) | Self::Words(_) | Self::Phrase(_) | Self::Assigned(..) | Self::InSystem(_) => 2,
            Self::Linked(..) | Self::Inside(_) | Self::Lineage { .. } => 1,
            _ => 0,
        };
        self.parts().iter().map(Self::cost).fold(own, u8::max)
    }

    pub(crate) fn check_size(&self) -> Result<(), Fault> {
        let (mut level, mut count) = (vec![self], 0);
        for _ in 0..NESTING {
            count += level.iter().filter(|part| !matches!(part, Self::All(_) | Self::Any(_))).count();
            level = level.into_iter().flat_map(Self::parts).collect();
        }
        match level.is_empty() {
            false => Err(Fault::over_limit(say!("the nesting of the conditions"), NESTING + 1, NESTING)),
            true if count > PARTS => Err(Fault::over_limit(say!("the number of conditions"), count, PARTS)),
            true => Ok(()),
        }
    }
}

pub(crate) fn text_is(address: Address, texts: &[impl AsRef<str>]) -> Result<Condition, Fault> {
    text_passes(address, &Test::OneOf(texts.iter().map(|text| text.as_ref().into()).collect()))
}

pub(crate) fn text_passes(address: Address, test: &Test) -> Result<Condition, Fault> {
    Ok(Condition::Value(Field::new(address, Kind::Text), Check::new(test, &[Kind::Text])?))
}

pub(crate) fn is_set(address: Address) -> Condition {
    Condition::Value(Field::new(address, Kind::Boolean), Check::IsSet)
}
