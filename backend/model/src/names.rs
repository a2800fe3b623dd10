//! The names by which an entity is found: its unique values and its aliases.

use serde_json::Value;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Entity;
use crate::types::Type;

pub const QUALIFIED_NAME: &str = "qualifiedName";

/// A name as one step of a qualified name. One that could be taken for several is put in quotes, as in SQL.
pub fn step(name: &str) -> String {
    if name.contains(['.', '"', '@']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name.to_owned() }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name {
    /// The unique attribute, or empty for an alias.
    pub scope: String,
    pub text: String,
}

impl Name {
    pub fn unique(attribute: &str, value: &Value) -> Self {
        Self { scope: attribute.to_owned(), text: value.as_str().map_or_else(|| value.to_string(), str::to_owned) }
    }

    pub fn alias(text: &str) -> Self {
        Self { scope: String::new(), text: text.to_owned() }
    }

    pub fn is_alias(&self) -> bool {
        self.scope.is_empty()
    }

    /// The stored key. It starts with a hash of the text before the last dot, so that a table's columns lie
    /// together in the index and a batch dirties few pages.
    pub fn hash(&self) -> [u8; 16] {
        let parent = self.text.rsplit_once('.').map_or("", |(parent, _)| parent);
        let own = xxh3_64_with_seed(self.text.as_bytes(), xxh3_64(self.scope.as_bytes()));
        (u128::from(xxh3_64(parent.as_bytes())) << 64 | u128::from(own)).to_be_bytes()
    }

    pub fn is_held_by(&self, entity: &Entity, of_type: &Type) -> bool {
        entity.deleted_at.is_none() && self.is_of(entity, of_type)
    }

    /// Whatever the entity's status.
    pub fn is_of(&self, entity: &Entity, of_type: &Type) -> bool {
        match entity.values.get(&self.scope) {
            _ if self.is_alias() => entity.aliases.contains(&self.text),
            _ if !of_type.unique.contains(&self.scope) => false,
            Some(Value::String(text)) => *text == self.text,
            other => other.is_some_and(|value| Self::unique(&self.scope, value) == *self),
        }
    }

    /// The names that `entity` holds. Deleting it sets them free, but merging it does not.
    pub fn all_of(entity: &Entity, of_type: &Type) -> Vec<Self> {
        if entity.deleted_at.is_some() != entity.merged_into.is_some() {
            return Vec::new();
        }
        let unique = of_type.unique.iter().filter_map(|name| Some(Self::unique(name, entity.values.get(name)?)));
        unique.chain(entity.aliases.iter().map(|alias| Self::alias(alias))).collect()
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let scope = if self.is_alias() { "alias" } else { &self.scope };
        write!(f, "{scope} \"{}\"", crate::excerpt(&self.text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn siblings_share_the_first_half_of_their_hash() {
        let hash = |text: &str| Name::unique(QUALIFIED_NAME, &text.into()).hash();
        assert_eq!(hash("shop.orders.id@prod")[..8], hash("shop.orders.total@prod")[..8]);
        assert_ne!(hash("shop.orders.id@prod")[8..], hash("shop.orders.total@prod")[8..]);
        assert_ne!(hash("shop.orders.id@prod")[..8], hash("shop.refunds.id@prod")[..8]);
        assert_ne!(hash("shop"), Name::alias("shop").hash());
    }
}
