//! What a filter means: for partitions a condition that the database tests, and for tables a test of each.

mod syntax;

use chrono::NaiveDate;
use gazetteer_formats::hive::{FieldSchema, Table};
use gazetteer_model::{ErrorCode, Fault, Result, excerpt, say};
use gazetteer_store::hive::{Condition, Test};
use wildmatch::WildMatchPattern;

use self::syntax::{Filter, LIKE, Literal};
use crate::names::base_type;
use crate::refusal;

const VALUES: usize = 30_000;
const PATTERN_BYTES: usize = 10_000;
const OWNER: &str = "hive_filter_field_owner__";
const LAST_ACCESS: &str = "hive_filter_field_last_access__";
const NAME: &str = "hive_filter_field_tableName__";
const KIND: &str = "hive_filter_field_tableType__";
const PARAMETER: &str = "hive_filter_field_params__";

fn is_integer(key: &FieldSchema) -> bool {
    ["tinyint", "smallint", "int", "bigint"].contains(&base_type(&key.type_name))
}

/// A text that sorts as the key's type does. It is empty for a value that is not of that type, as null is not.
pub(crate) fn sortable(key: &FieldSchema, value: &str) -> String {
    match base_type(&key.type_name) {
        _ if is_integer(key) => {
            value.parse().map(|number: i64| format!("{:016x}", number ^ i64::MIN)).unwrap_or_default()
        }
        "date" => value.parse().map(|day: NaiveDate| day.to_string()).unwrap_or_default(),
        _ => value.to_owned(),
    }
}

fn mismatch(key: &FieldSchema) -> gazetteer_model::Error {
    let message =
        say!("the partition key {} is of the type {}; compare it with a value of that type", key.name, key.type_name);
    refusal(ErrorCode::InvalidRequest, message)
}

fn pattern(text: &str) -> Result<String> {
    match text.len() {
        ..=PATTERN_BYTES => Ok(text.replace(".*", "*")),
        size => Err(Fault::over_limit(say!("the pattern's size in bytes"), size, PATTERN_BYTES).into()),
    }
}

struct OfPartitions<'a> {
    keys: &'a [FieldSchema],
    values: usize,
}

impl OfPartitions<'_> {
    fn place(&self, name: &str) -> Result<usize> {
        let unknown =
            || refusal(ErrorCode::InvalidRequest, say!("{} is not a partition key of the table", excerpt(name)));
        self.keys.iter().position(|key| key.name == name.to_lowercase()).ok_or_else(unknown)
    }

    fn value(&mut self, place: usize, literal: &Literal) -> Result<String> {
        self.values += 1;
        if self.values > VALUES {
            return Err(Fault::over_limit(say!("the number of values in the filter"), self.values, VALUES).into());
        }
        let key = &self.keys[place];
        match literal {
            Literal::Number(number) if is_integer(key) => Ok(sortable(key, &number.to_string())),
            Literal::Text(text) if !is_integer(key) => Some(sortable(key, text))
                .filter(|sorted| sorted.is_empty() == text.is_empty())
                .ok_or_else(|| mismatch(key)),
            _ => Err(mismatch(key)),
        }
    }

    fn condition(&mut self, filter: &Filter) -> Result<Condition> {
        Ok(match filter {
            Filter::All(parts) => Condition::All(parts.iter().map(|part| self.condition(part)).collect::<Result<_>>()?),
            Filter::Any(parts) => Condition::Any(parts.iter().map(|part| self.condition(part)).collect::<Result<_>>()?),
            Filter::Compares(key, operator, literal) => {
                let place = self.place(key)?;
                let value = self.value(place, literal)?;
                match *operator {
                    LIKE if is_integer(&self.keys[place]) => return Err(mismatch(&self.keys[place])),
                    LIKE => Condition::Key(place, Test::Fits(pattern(&value)?)),
                    _ => Condition::Key(place, Test::Compares(operator, value)),
                }
            }
            Filter::In { key, values, is_negated } => {
                let place = self.place(key)?;
                let values = values.iter().map(|literal| self.value(place, literal)).collect::<Result<_>>()?;
                Condition::Key(place, if *is_negated { Test::NotIn(values) } else { Test::In(values) })
            }
        })
    }
}

/// None takes all.
pub(crate) fn of_partitions(text: &str, keys: &[FieldSchema]) -> Result<Option<Condition>> {
    let condition = OfPartitions { keys, values: 0 }.condition(&syntax::parse(text)?)?;
    Ok(Some(condition).filter(|condition| *condition != Condition::All(Vec::new())))
}

pub(crate) struct TableFilter {
    filter: Filter,
    /// It asks for more than a listing tells.
    pub needs_tables: bool,
}

pub(crate) fn of_tables(text: &str) -> Result<TableFilter> {
    fn keys(filter: &Filter) -> Vec<&str> {
        match filter {
            Filter::All(parts) | Filter::Any(parts) => parts.iter().flat_map(keys).collect(),
            Filter::Compares(key, ..) | Filter::In { key, .. } => vec![key],
        }
    }
    let filter = syntax::parse(text)?;
    let others = Vec::from_iter(keys(&filter).into_iter().filter(|key| ![NAME, KIND].contains(key)));
    if let Some(key) = others.iter().find(|key| ![OWNER, LAST_ACCESS].contains(key) && !key.starts_with(PARAMETER)) {
        let message =
            say!("tables cannot be filtered by {}; use {OWNER}, {LAST_ACCESS} or {PARAMETER}NAME", excerpt(key));
        return Err(refusal(ErrorCode::InvalidRequest, message));
    }
    Ok(TableFilter { needs_tables: !others.is_empty(), filter })
}

impl TableFilter {
    pub fn takes(&self, table: &Table) -> bool {
        holds(&self.filter, &|key| match key {
            NAME => Some(table.table_name.clone()),
            KIND => Some(table.table_type.clone()),
            OWNER => table.owner.clone(),
            LAST_ACCESS => Some(table.last_access_time.to_string()),
            _ => table.parameters.get(key.strip_prefix(PARAMETER)?).cloned(),
        })
    }
}

fn holds(filter: &Filter, value_of: &dyn Fn(&str) -> Option<String>) -> bool {
    let order = |key: &str, literal: &Literal| match literal {
        Literal::Text(text) => Some(value_of(key)?.cmp(text)),
        Literal::Number(number) => Some(value_of(key)?.parse::<i64>().ok()?.cmp(number)),
    };
    match filter {
        Filter::All(parts) => parts.iter().all(|part| holds(part, value_of)),
        Filter::Any(parts) => parts.iter().any(|part| holds(part, value_of)),
        Filter::Compares(key, LIKE, Literal::Text(text)) => {
            // Hive 4 marks a pattern for names as one that ignores case.
            let text = if key == NAME { text.trim_start_matches("(?i)").to_lowercase() } else { text.clone() };
            value_of(key)
                .is_some_and(|value| WildMatchPattern::<'*', '.'>::new(&text.replace(".*", "*")).matches(&value))
        }
        Filter::Compares(key, operator, literal) => {
            order(key, literal).is_some_and(|order| operator.contains(["<", "=", ">"][(order as i8 + 1) as usize]))
        }
        Filter::In { key, values, is_negated } => {
            value_of(key).is_some()
                && *is_negated != values.iter().any(|literal| order(key, literal).is_some_and(|order| order.is_eq()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys() -> [FieldSchema; 2] {
        [("day", "date"), ("h", "int")].map(|(name, type_name)| FieldSchema {
            name: name.into(),
            type_name: type_name.into(),
            comment: None,
        })
    }

    #[test]
    fn values_sort_as_their_type_does() {
        let [day, hour] = keys();
        assert!(["x", "-10", "-2", "0", "02", "10"].map(|value| sortable(&hour, value)).is_sorted_by(|a, b| a < b));
        assert_eq!(sortable(&day, "2020-1-2"), "2020-01-02");
    }

    #[test]
    fn a_filter_means_the_same_however_it_is_spelled() {
        let meaning = |text| of_partitions(text, &keys()).unwrap();
        assert_eq!(meaning("2 < H AND day!='2020-01-02'"), meaning("h > 2 and day <> 2020-01-02"));
        assert_eq!(meaning(" "), None);
    }

    #[test]
    fn what_hive_refuses_is_refused_and_depth_is_no_danger() {
        let deep = format!("{}h = 1{}", "(".repeat(100_000), ")".repeat(100_000));
        for text in [
            "h = '1'",
            "day = 1",
            "day = 'x'",
            "x = 1",
            "not h = 1",
            "h is null",
            "h in (1)",
            "h = 1 and",
            "(h = 1",
            &deep,
        ] {
            assert!(of_partitions(text, &keys()).is_err(), "{}", excerpt(text));
        }
    }
}
