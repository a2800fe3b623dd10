//! The one form that dbt, OpenLineage and DataHub are read into.
//!
//! A message adds to the facts that are kept about its subjects. What the catalog should show is a function of those
//! facts alone, so messages may come twice, in parts and out of order.

mod facts;
mod file;
pub(crate) mod name;
mod statement;

use std::sync::LazyLock;

pub use facts::{Facts, News};
pub use file::{BYTES, FeedFile, Refused, read, read_dbt_archive, unzipped};
use gazetteer_model::{ErrorCode, Fault, Millis};
pub use name::{Kind, Name, Recall};
use regex::{Captures, Regex};
use serde_json::Value;
pub use statement::{Column, ColumnFlow, Fate, Lineage, Marks, Statement};

pub trait Message: Send + Sync + 'static {
    /// The origin of what it writes.
    const SOURCE: &'static str;

    /// Those whose facts it reads or changes.
    fn subjects(&self) -> Vec<String>;

    fn tell(&self, news: &mut News);

    /// None for a subject that is no entity.
    fn statement(subject: &str, facts: &Facts) -> Option<Statement>;
}

pub(crate) fn invalid(message: impl Into<String>) -> Fault {
    Fault::new(ErrorCode::InvalidValue, message)
}

/// Producers copy whole connection strings into namespaces, facets and properties.
pub(crate) fn drop_passwords(value: &mut Value) {
    const PATTERN: &str = "://[^/ \n:@]*:(?<port>[0-9]+[/?#,])?[^ \n@]*@|(?i-u:password|pwd)=[^&; \n]*";
    static PASSWORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(PATTERN).expect("it is a pattern"));
    let without = |found: &Captures| match (found.name("port"), found[0].starts_with(':')) {
        (Some(_), _) => found[0].to_owned(),
        (None, true) => "://".to_owned(),
        (None, false) => "password=".to_owned(),
    };
    match value {
        Value::String(text) if text.contains("://") && text.contains(['@', '=']) => {
            *text = PASSWORD.replace_all(text, without).into_owned()
        }
        Value::Array(items) => items.iter_mut().for_each(drop_passwords),
        Value::Object(fields) => fields.values_mut().for_each(drop_passwords),
        _ => {}
    }
}

/// Unless it is blank.
pub(crate) fn text(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.trim().is_empty())
}

pub(crate) fn owned(value: &Value) -> Option<String> {
    text(value).map(str::to_owned)
}

pub(crate) fn items(value: &Value) -> std::slice::Iter<'_, Value> {
    value.as_array().map_or(&[][..], Vec::as_slice).iter()
}

pub(crate) fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// As a `map<string,string>`, or null if it is empty.
pub(crate) fn as_properties<'a>(all: impl Iterator<Item = (&'a String, &'a Value)>) -> Value {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let map = serde_json::Map::from_iter(
        all.filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.clone(), plain(value).into())),
    );
    if map.is_empty() { Value::Null } else { map.into() }
}

/// A time without a zone is in UTC.
pub(crate) fn time(value: &Value) -> Option<Millis> {
    let text = value.as_str()?;
    let zoned = text.parse::<chrono::DateTime<chrono::FixedOffset>>().map(|time| time.to_utc());
    Some(zoned.or_else(|_| text.parse::<chrono::NaiveDateTime>().map(|time| time.and_utc())).ok()?.timestamp_millis())
}

/// An engine's error may hold a whole stack trace.
pub(crate) fn brief(value: &Value) -> Option<String> {
    const MESSAGE_BYTES: usize = 2_000;
    text(value).map(|text| text[..text.floor_char_boundary(MESSAGE_BYTES)].to_owned())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn passwords_go_and_other_addresses_stay() {
        let mut texts = json!([
            "pg://ann:se/cret@db/a",
            "jdbc:pg://db?user=a&PASSWORD=x&b=1",
            "http://wiki:8080?by=ann@example.com"
        ]);
        super::drop_passwords(&mut texts);
        assert_eq!(
            texts,
            json!(["pg://db/a", "jdbc:pg://db?user=a&password=&b=1", "http://wiki:8080?by=ann@example.com"])
        );
    }
}
