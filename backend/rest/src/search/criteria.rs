//! The trees of `entityFilters` and `tagFilters`.

use chrono::{Datelike, Days, Months, NaiveDate, NaiveTime, Utc};
use gazetteer_model::excerpt;
use gazetteer_model::types::{Type, TypeSystem};
use gazetteer_search::{Comparison, Condition, Path, Test};
use serde_json::Value;

use crate::reply::{Refusal, Result, ensure};

fn parts(criteria: &Value) -> &[Value] {
    criteria["criterion"].as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn attribute_names(criteria: &Value) -> Vec<&str> {
    parts(criteria).iter().flat_map(attribute_names).chain(criteria["attributeName"].as_str()).collect()
}

/// Of the attributes of `holders`, or else of that tag.
pub(super) fn condition(
    types: &TypeSystem,
    holders: &[&Type],
    tag: Option<&str>,
    criteria: &Value,
) -> Result<Condition> {
    let text = |name: &str| criteria[name].as_str().filter(|text| !text.is_empty());
    if !parts(criteria).is_empty() || (text("attributeName").is_none() && text("operator").is_none()) {
        let all: Vec<_> =
            parts(criteria).iter().map(|part| condition(types, holders, tag, part)).collect::<Result<_>>()?;
        return Ok(if text("condition") == Some("OR") && !all.is_empty() {
            Condition::Any(all)
        } else {
            Condition::All(all)
        });
    }
    let operator = text("operator")
        .ok_or_else(|| Refusal::new("400-00-103", "a filter lacks its operator"))?
        .to_lowercase()
        .replace('_', "");
    let name = text("attributeName").ok_or_else(|| Refusal::new("400-00-104", "a filter lacks its attributeName"))?;
    let value = match &criteria["attributeValue"] {
        Value::String(text) => text.clone(),
        other => {
            let needs_none = ["isnull", "notnull", "notempty"].contains(&operator.as_str());
            ensure(needs_none || !other.is_null(), "400-00-105", || {
                format!("the filter on {} lacks its attributeValue", excerpt(name))
            })?;
            other.to_string()
        }
    };
    if let Some((key, wanted)) = value.split_once('=').filter(|_| name == "__customAttributes") {
        let has =
            Path::new(types, holders, &[name, key.trim()])?.passing(types, &Test::OneOf(vec![wanted.trim().into()]))?;
        return Ok(has.is(operator != "notcontains"));
    }
    let path = Path::new(types, holders, &Vec::from_iter(tag.into_iter().chain(name.split('.'))))?;
    let passing = |test: Test| Ok::<_, Refusal>(path.passing(types, &test)?);
    let compare = |comparison, bound: Value| Test::Compare(comparison, bound);
    let words = || value.split([',', ' ', '[', ']', '(', ')', '"', '\'']).filter(|word| !word.is_empty());
    let containing = || words().map(|word| passing(Test::Contains(word.into()))).collect::<Result<Vec<_>>>();
    Ok(match operator.as_str() {
        "=" | "eq" => passing(Test::OneOf(vec![value.into()]))?,
        "!=" | "neq" => !passing(Test::OneOf(vec![value.into()]))?,
        "<" | "lt" => passing(compare(Comparison::Less, value.into()))?,
        "<=" | "lte" => passing(compare(Comparison::AtMost, value.into()))?,
        ">=" | "gte" => passing(compare(Comparison::AtLeast, value.into()))?,
        ">" | "gt" => passing(compare(Comparison::Greater, value.into()))?,
        "in" => passing(Test::OneOf(
            words().chain([value.as_str()].into_iter().filter(|whole| whole.contains(' '))).map(Value::from).collect(),
        ))?,
        "like" => passing(Test::Like(value.replace(".*", "*")))?,
        "startswith" | "beginswith" => passing(Test::StartsWith(value))?,
        "endswith" => passing(Test::EndsWith(value))?,
        "contains" => passing(Test::Contains(value))?,
        "notcontains" => !passing(Test::Contains(value))?,
        "containsany" => Condition::Any(containing()?),
        "containsall" => Condition::All(containing()?),
        "isnull" => !passing(Test::IsSet)?,
        "notnull" => passing(Test::IsSet)?,
        "notempty" => Condition::All(vec![
            passing(Test::IsSet)?,
            !passing(Test::OneOf(vec!["".into()])).unwrap_or(!Condition::ALWAYS),
        ]),
        "timerange" => {
            let unknown = || {
                Refusal::new(
                    "400-00-01A",
                    format!("\"{}\" is no range; give fromMs,toMs or such as LAST_7_DAYS", excerpt(&value)),
                )
            };
            let (from, to) = span(&value, Utc::now().date_naive()).ok_or_else(unknown)?;
            passing(Test::Each(vec![
                compare(Comparison::AtLeast, from.into()),
                compare(Comparison::AtMost, to.into()),
            ]))?
        }
        other => return Err(Refusal::new("400-00-01A", format!("there is no operator \"{}\"", excerpt(other)))),
    })
}

/// Its first and last millisecond, in UTC.
fn span(text: &str, today: NaiveDate) -> Option<(i64, i64)> {
    if let Some((from, to)) = text.split_once(',') {
        return from.trim().parse().ok().zip(to.trim().parse().ok());
    }
    let start_of = |months: u32| today.with_day(1)?.with_month0(today.month0() / months * months);
    let length = |unit: &str| {
        ["MONTH", "QUARTER", "YEAR"]
            .into_iter()
            .zip([1, 3, 12])
            .find_map(|(name, months)| (name == unit).then_some(months))
    };
    let (first, after) = match Vec::from_iter(text.split('_'))[..] {
        ["TODAY"] => (today, today.succ_opt()?),
        ["YESTERDAY"] => (today.pred_opt()?, today),
        ["LAST", days, "DAYS"] => {
            (today.succ_opt()?.checked_sub_days(Days::new(days.parse().ok()?))?, today.succ_opt()?)
        }
        ["LAST", months, "MONTHS"] => {
            (start_of(1)?.checked_sub_months(Months::new(months.parse().ok()?))?, start_of(1)?)
        }
        ["THIS", unit] => (start_of(length(unit)?)?, start_of(length(unit)?)? + Months::new(length(unit)?)),
        ["LAST", unit] => (start_of(length(unit)?)? - Months::new(length(unit)?), start_of(length(unit)?)?),
        _ => return None,
    };
    let millis = |day: NaiveDate| day.and_time(NaiveTime::MIN).and_utc().timestamp_millis();
    Some((millis(first), millis(after) - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_range_is_whole_days_or_months() {
        let days = |name| {
            let (from, to) = span(name, NaiveDate::from_ymd_opt(2026, 5, 20).unwrap()).unwrap();
            [from, to].map(|time| gazetteer_model::value::rfc3339(time)[..10].to_owned()).join(" ")
        };
        assert_eq!(
            ["LAST_7_DAYS", "LAST_3_MONTHS", "THIS_QUARTER", "LAST_YEAR"].map(days),
            ["2026-05-14 2026-05-20", "2026-02-01 2026-04-30", "2026-04-01 2026-06-30", "2025-01-01 2025-12-31"]
        );
    }
}
