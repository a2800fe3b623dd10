//! The type of an attribute, such as `map<string,array<int>>`.

use super::Category;
use crate::{ErrorCode, Fault, TypeId, excerpt, limits, say};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::Display, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    BigInteger,
    BigDecimal,
    Date,
    String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DataType {
    Primitive(Primitive),
    Enum(TypeId),
    Struct(TypeId),
    Reference(TypeId),
    Array(Box<DataType>),
    Map(Box<DataType>, Box<DataType>),
}

/// The words in a type as it is written: `map`, `string` and `int` in `map<string, int>`.
pub(super) fn words(type_name: &str) -> impl Iterator<Item = &str> {
    type_name.split(['<', '>', ',']).map(str::trim).filter(|word| !word.is_empty())
}

impl DataType {
    pub const TEXT: Self = Self::Primitive(Primitive::String);

    pub(super) fn parse(text: &str, find: &impl Fn(&str) -> Result<(TypeId, Category), Fault>) -> Result<Self, Fault> {
        let nesting = text.matches('<').count();
        if nesting > limits::NESTING {
            return Err(Fault::over_limit(say!("the nesting of its type"), nesting, limits::NESTING));
        }
        let invalid = |why: String| Fault::new(ErrorCode::InvalidDefinition, why);
        let text = text.trim();
        let inside = |opening: &str| text.strip_prefix(opening)?.strip_suffix('>');
        if let Some(element) = inside("array<") {
            return Ok(Self::Array(Box::new(Self::parse(element, find)?)));
        }
        if let Some((key, value)) = inside("map<").and_then(|pair| pair.split_once(',')) {
            let key = Self::parse(key, find)?;
            if !matches!(key, Self::Primitive(_) | Self::Enum(_)) {
                return Err(invalid(say!("the keys of {} must be of a primitive or enum type", excerpt(text))));
            }
            return Ok(Self::Map(Box::new(key), Box::new(Self::parse(value, find)?)));
        }
        if text.contains(['<', '>', ',']) {
            return Err(invalid(say!("\"{}\" is not a type; write array<T> or map<K,V>", excerpt(text))));
        }
        if let Ok(primitive) = text.parse() {
            return Ok(Self::Primitive(primitive));
        }
        match find(text)? {
            (id, Category::Enum) => Ok(Self::Enum(id)),
            (id, Category::Struct) => Ok(Self::Struct(id)),
            (id, Category::Entity) => Ok(Self::Reference(id)),
            (_, other) => Err(invalid(say!("{text} is a {other} type; use a primitive, enum, struct or entity type"))),
        }
    }

    /// The entity type, when this is one reference or one array of them.
    pub fn referred_type(&self) -> Option<TypeId> {
        match self {
            Self::Reference(id) => Some(*id),
            Self::Array(element) => match **element {
                Self::Reference(id) => Some(id),
                _ => None,
            },
            _ => None,
        }
    }

    /// The defined types that it is built from.
    pub fn named_types(&self) -> Vec<TypeId> {
        match self {
            Self::Primitive(_) => Vec::new(),
            Self::Enum(id) | Self::Struct(id) | Self::Reference(id) => vec![*id],
            Self::Array(element) => element.named_types(),
            Self::Map(key, value) => [key.named_types(), value.named_types()].concat(),
        }
    }

    /// What lies inside all of its arrays and maps.
    pub fn leaf(&self) -> &Self {
        match self {
            Self::Array(inner) | Self::Map(_, inner) => inner.leaf(),
            leaf => leaf,
        }
    }
}
