//! What Hive takes for a name, a type, a pattern and a partition's name.

use std::collections::HashSet;

use gazetteer_formats::hive::FieldSchema;
use gazetteer_model::{ErrorCode, Fault, Result, excerpt, limits, say};
use percent_encoding::percent_decode_str;
use wildmatch::WildMatchPattern;

use crate::refusal;

pub(crate) const NULL_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";
const PATTERN_BYTES: usize = 100_000;
const COLUMNS: usize = 20_000;
const TYPES: &str = "void boolean tinyint smallint int bigint float double decimal string varchar char binary date datetime \
                     timestamp timestamp_ntz interval_year_month interval_day_time array map struct uniontype variant";

/// Of a database, a table or a function, in lower case.
pub(crate) fn checked(name: &str) -> Result<String> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match is_plain && (1..=limits::NAME_LENGTH).contains(&name.len()) {
        true => Ok(name.to_lowercase()),
        false => Err(refusal(
            ErrorCode::InvalidValue,
            say!("\"{}\" is not a valid name; use 1 to {} of a-z, 0-9 and _", excerpt(name), limits::NAME_LENGTH),
        )),
    }
}

/// The word that a type begins with, as `decimal` of `decimal(9,2)`.
pub(crate) fn base_type(type_name: &str) -> &str {
    type_name.trim_start().split(|one: char| !one.is_ascii_alphanumeric() && one != '_').next().unwrap_or_default()
}

/// Puts their names in lower case.
pub(crate) fn check_columns(columns: &mut [FieldSchema]) -> Result<()> {
    if columns.len() > COLUMNS {
        return Err(Fault::over_limit(say!("the number of columns"), columns.len(), COLUMNS).into());
    }
    let mut seen = HashSet::new();
    for FieldSchema { name, type_name, .. } in columns {
        *name = name.to_lowercase();
        if name.trim().is_empty() || !seen.insert(name.clone()) {
            let message = say!("the column name \"{}\" is blank or comes twice; choose another", excerpt(name));
            return Err(refusal(ErrorCode::InvalidValue, message));
        }
        if !TYPES.split_whitespace().any(|known| known == base_type(type_name))
            && type_name != "<derived from deserializer>"
        {
            let (name, type_name) = (excerpt(name), excerpt(type_name));
            let message = say!("the column {name} has the type \"{type_name}\"; give one of Hive's, in lower case");
            return Err(refusal(ErrorCode::InvalidValue, message));
        }
    }
    Ok(())
}

/// `|` parts alternatives, `*` or `.*` is any run of characters, and `.` is one. Case is ignored.
pub struct Pattern(Option<Vec<WildMatchPattern<'*', '.'>>>);

impl Pattern {
    pub const ANY: Self = Self(None);

    pub fn new(text: Option<&str>) -> Result<Self> {
        let Some(text) = text else { return Ok(Self::ANY) };
        if text.len() > PATTERN_BYTES {
            return Err(Fault::over_limit(say!("the pattern's size in bytes"), text.len(), PATTERN_BYTES).into());
        }
        Ok(Self(Some(text.trim().to_lowercase().replace(".*", "*").split('|').map(WildMatchPattern::new).collect())))
    }

    pub fn fits(&self, name: &str) -> bool {
        self.0.as_ref().is_none_or(|alternatives| alternatives.iter().any(|one| one.matches(name)))
    }
}

fn escaped(text: &str) -> String {
    let mut name = String::with_capacity(text.len());
    for one in text.chars() {
        match one.is_ascii_control() || "\"#%'*/:=?\\[]^{".contains(one) {
            true => name += &format!("%{:02X}", one as u8),
            false => name.push(one),
        }
    }
    name
}

pub(crate) fn partition_name(keys: &[FieldSchema], values: &[String]) -> Result<String> {
    if keys.is_empty() || keys.len() != values.len() {
        return Err(wrong_count(keys, values));
    }
    let step = |(key, value): (&FieldSchema, &String)| {
        format!("{}={}", escaped(&key.name), escaped(if value.is_empty() { NULL_PARTITION } else { value }))
    };
    Ok(Vec::from_iter(keys.iter().zip(values).map(step)).join("/"))
}

pub(crate) fn wrong_count(keys: &[FieldSchema], values: &[String]) -> gazetteer_model::Error {
    let message = say!("the table has {} partition keys, and {} values were given", keys.len(), values.len());
    refusal(ErrorCode::InvalidRequest, message)
}

/// The keys and values that a partition's name holds.
pub fn partition_spec(name: &str) -> Result<Vec<(String, String)>> {
    let plain = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let malformed = || {
        refusal(
            ErrorCode::InvalidRequest,
            say!("\"{}\" is not a partition's name, such as day=1/hour=2", excerpt(name)),
        )
    };
    name.split_terminator('/')
        .map(|step| step.split_once('=').map(|(key, value)| (plain(key), plain(value))).ok_or_else(malformed))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partitions_name_holds_any_value() {
        let keys = ["a", "b"].map(|name| FieldSchema { name: name.into(), ..FieldSchema::default() });
        let name = partition_name(&keys, &["上 海/{%41}\0".into(), String::new()]).unwrap();
        assert_eq!(name, "a=上 海%2F%7B%2541}%00/b=__HIVE_DEFAULT_PARTITION__");
        assert_eq!(partition_spec(&name).unwrap()[0], ("a".into(), "上 海/{%41}\0".into()));
    }

    #[test]
    fn a_pattern_fits_whole_names_and_has_no_wildcards_of_sql() {
        let fits = |pattern| Pattern::new(Some(pattern)).unwrap().fits("sale_1");
        assert!(["*", "SALE.*", "x|sale_.", "*_1"].into_iter().all(fits));
        assert!(!["sale", "sale%", "sal__1", "sale_?", ""].into_iter().any(fits));
    }
}
