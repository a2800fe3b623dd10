//! JSON with its members in the order in which they were written, which is that of the columns.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Ordered {
    Object(IndexMap<String, Self>),
    Array(Vec<Self>),
    Plain(Value),
}

impl Ordered {
    /// Null if it is absent.
    pub fn get(&self, key: &str) -> &Self {
        static NULL: Ordered = Ordered::Plain(Value::Null);
        match self {
            Self::Object(members) => members.get(key),
            Self::Array(items) => key.parse().ok().and_then(|place: usize| items.get(place)),
            Self::Plain(_) => None,
        }
        .unwrap_or(&NULL)
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Plain(value) = self { value.as_str() } else { None }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::Array(items) = self { items } else { &[] }
    }
}
