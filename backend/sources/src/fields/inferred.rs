//! Types for files that state none, from the values that were met.

use chrono::{DateTime, NaiveDate, NaiveDateTime};
use indexmap::IndexMap;
use serde_json::Value;

use super::ordered::Ordered;
use super::{LEVELS, Typed};
use crate::Column;
use crate::profile::personal::kind_of_any;

/// An object with more members than this is taken for a map.
const MEMBERS: usize = 2_000;
const DAYS: [&str; 6] = ["%Y-%m-%d", "%Y/%m/%d", "%Y年%m月%d日", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y"];

/// The narrowest type that holds all values so far.
#[derive(Default)]
pub(crate) enum Inferred {
    #[default]
    Unknown,
    Plain(&'static str),
    Array(Box<Self>),
    Struct(IndexMap<String, Self>),
}

fn moment(text: &str) -> Option<&'static str> {
    let has_time = |day: &&str| {
        ["T%T%.f", " %T%.f", " %R"]
            .iter()
            .any(|time| NaiveDateTime::parse_from_str(text, &format!("{day}{time}")).is_ok())
    };
    // Or 1/2/3 would be a date.
    let has_year = text.split(|one: char| !one.is_ascii_digit()).any(|number| number.len() == 4);
    match has_year && text.starts_with(|one: char| one.is_ascii_digit()) {
        true if DAYS.iter().any(|day| NaiveDate::parse_from_str(text, day).is_ok()) => Some("date"),
        true if DateTime::parse_from_rfc3339(text).is_ok() || DAYS.iter().any(has_time) => Some("timestamp"),
        _ => None,
    }
}

impl Inferred {
    /// A cell of a CSV file, or a partition's value.
    pub fn meet_text(&mut self, text: &str) {
        let digits = text.trim_start_matches('-');
        // A number would lose its leading zero, or the end of a long code.
        let is_code = (digits.starts_with('0') && digits[1..].starts_with(|one: char| one.is_ascii_digit()))
            || (digits.len() > 15 && !digits.contains('.'))
            || !digits.starts_with(|one: char| one.is_ascii_digit() || one == '.');
        self.meet_plain(match text {
            _ if matches!(self, Self::Plain("string")) => return,
            _ if !is_code && text.parse::<i64>().is_ok() => "bigint",
            _ if !is_code && text.parse::<f64>().is_ok() => "double",
            _ if ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word)) => "boolean",
            _ => moment(text).unwrap_or("string"),
        });
    }

    pub fn meet_json(&mut self, value: &Ordered) {
        match (value, &mut *self) {
            (Ordered::Plain(Value::Bool(_)), _) => self.meet_plain("boolean"),
            (Ordered::Plain(Value::Number(number)), _) => {
                self.meet_plain(if number.is_f64() { "double" } else { "bigint" })
            }
            (Ordered::Plain(Value::String(text)), _) => self.meet_plain(moment(text).unwrap_or("string")),
            (Ordered::Plain(_), _) => {}
            (Ordered::Array(items), Self::Array(inner)) => items.iter().for_each(|item| inner.meet_json(item)),
            (Ordered::Object(members), Self::Struct(known)) => {
                members.iter().for_each(|(name, member)| known.entry(name.clone()).or_default().meet_json(member));
            }
            (_, Self::Unknown) => {
                *self = if matches!(value, Ordered::Array(_)) {
                    Self::Array(Box::default())
                } else {
                    Self::Struct(IndexMap::new())
                };
                self.meet_json(value);
            }
            _ => *self = Self::Plain("string"),
        }
    }

    fn meet_plain(&mut self, met: &'static str) {
        *self = Self::Plain(match (&*self, met) {
            (Self::Unknown, _) => met,
            (Self::Plain(known), _) if *known == met => met,
            (Self::Plain("bigint" | "double"), "bigint" | "double") => "double",
            (Self::Plain("date" | "timestamp"), "date" | "timestamp") => "timestamp",
            _ => "string",
        });
    }

    /// Whether its keys are data, which must not become names that everyone may read.
    pub fn is_a_map(&self) -> bool {
        matches!(self, Self::Struct(members) if members.len() > MEMBERS || members.keys().any(|key| kind_of_any(&[key]).is_some()))
    }

    /// Takes in what another file showed.
    pub fn absorb(&mut self, other: Self) {
        match (&mut *self, other) {
            (_, Self::Unknown) => {}
            (Self::Unknown, other) => *self = other,
            (_, Self::Plain(name)) => self.meet_plain(name),
            (Self::Array(own), Self::Array(other)) => own.absorb(*other),
            (Self::Struct(own), Self::Struct(other)) => {
                other.into_iter().for_each(|(name, member)| own.entry(name).or_default().absorb(member))
            }
            _ => *self = Self::Plain("string"),
        }
    }

    pub fn column(&self, name: &str) -> Column {
        self.column_within(name, LEVELS)
    }

    /// Those of a struct.
    pub fn columns(&self) -> Vec<Column> {
        self.fields(LEVELS)
    }

    fn column_within(&self, name: &str, levels: usize) -> Column {
        Typed { nullable: true, ..self.typed(levels) }.column(name, None)
    }

    fn fields(&self, levels: usize) -> Vec<Column> {
        let Self::Struct(members) = self else { return Vec::new() };
        members.iter().filter(|_| levels > 0).map(|(name, inner)| inner.column_within(name, levels - 1)).collect()
    }

    fn typed(&self, levels: usize) -> Typed {
        match self {
            Self::Unknown => Typed::plain("string"),
            Self::Plain(name) => Typed::plain(*name),
            Self::Array(inner) => inner.typed(levels).in_array(),
            Self::Struct(_) if self.is_a_map() => Typed::plain("map"),
            Self::Struct(_) => Typed::record(self.fields(levels)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_takes_the_narrowest_type_that_loses_nothing() {
        let cases: [(&[&str], &str); 9] = [
            (&["1", "-20", "0"], "bigint"),
            (&["1", "0.5"], "double"),
            (&["010", "20"], "string"),
            (&["110105194912310021"], "string"),
            (&["NaN", "inf"], "string"),
            (&["TRUE", "false"], "boolean"),
            (&["2026-03-01", "2026/3/2", "2026年3月3日", "04.03.2026", "3/5/2026"], "date"),
            (&["2026-03-01", "2026-03-01 08:30", "2026-03-01T08:30:00+08:00"], "timestamp"),
            (&["1/2/3"], "string"),
        ];
        for (values, expected) in cases {
            let mut inferred = Inferred::default();
            values.iter().for_each(|value| inferred.meet_text(value));
            assert_eq!(inferred.typed(LEVELS).name, expected, "{values:?}");
        }
    }
}
