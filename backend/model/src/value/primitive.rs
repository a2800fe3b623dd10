//! The eleven primitive types.

use bigdecimal::{BigDecimal, ToPrimitive, Zero};
use chrono::{DateTime, NaiveDate, NaiveTime};
use serde_json::{Number, Value};

use super::mismatch;
use crate::types::Primitive;
use crate::{Fault, limits, say};

/// A decimal with more digits than this may have been rounded on its way into a float.
const EXACT_FLOAT_DIGITS: u64 = 15;

pub(super) fn check(kind: Primitive, value: Value) -> Result<Value, Fault> {
    let (checked, expected) = match kind {
        Primitive::String => return text(value),
        Primitive::Byte => return integer(&value, i8::MIN.into(), i8::MAX.into()),
        Primitive::Short => return integer(&value, i16::MIN.into(), i16::MAX.into()),
        Primitive::Int => return integer(&value, i32::MIN.into(), i32::MAX.into()),
        Primitive::Long => return integer(&value, i64::MIN, i64::MAX),
        Primitive::Boolean => (boolean(&value), say!("true or false")),
        Primitive::Float => {
            (float(&value, |number| (number as f32).is_finite()), say!("a number that fits a 32-bit float"))
        }
        Primitive::Double => (float(&value, f64::is_finite), say!("a finite number")),
        Primitive::BigInteger => (
            decimal(&value).filter(BigDecimal::is_integer).map(|whole| whole.with_scale(0).to_plain_string().into()),
            say!("a whole number of at most 1000 digits; send a long one as a string"),
        ),
        Primitive::BigDecimal => (
            decimal(&value).map(|exact| exact.to_plain_string().into()),
            say!("a decimal of at most 1000 digits; send one of more than 15 as a string"),
        ),
        Primitive::Date => (
            millis(&value).map(Value::from),
            say!("a date; write 2026-03-01, 2026-03-01T08:30:00Z or milliseconds since 1970"),
        ),
    };
    checked.ok_or_else(|| mismatch(&value, expected))
}

fn text(value: Value) -> Result<Value, Fault> {
    match value {
        Value::String(text) if text.len() > limits::TEXT_BYTES => {
            Err(Fault::over_limit(say!("its size in bytes"), text.len(), limits::TEXT_BYTES))
        }
        Value::String(_) => Ok(value),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string().into()),
        other => Err(mismatch(&other, "text")),
    }
}

fn boolean(value: &Value) -> Option<Value> {
    value.as_bool().or_else(|| value.as_str()?.trim().to_ascii_lowercase().parse().ok()).map(Value::Bool)
}

fn integer(value: &Value, min: i64, max: i64) -> Result<Value, Fault> {
    (value.as_i64().or_else(|| decimal(value).filter(BigDecimal::is_integer)?.to_i64()))
        .filter(|whole| (min..=max).contains(whole))
        .map(Value::from)
        .ok_or_else(|| mismatch(value, &say!("a whole number from {min} to {max}")))
}

fn float(value: &Value, fits: fn(f64) -> bool) -> Option<Value> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    Number::from_f64(number).filter(|_| fits(number)).map(Value::Number)
}

fn decimal(value: &Value) -> Option<BigDecimal> {
    let parsed: BigDecimal = match value {
        Value::Number(number) => number.to_string().parse().ok()?,
        // Parsing takes time with the square of the length, so that is checked first.
        Value::String(text) if text.len() <= 2 * limits::DIGITS && is_numeral(text.trim()) => {
            text.trim().parse().ok()?
        }
        _ => return None,
    };
    // Digits are counted as they are written out, so that the canonical form is accepted in its turn.
    let scale = parsed.fractional_digit_count();
    let digits = match scale {
        ..0 => parsed.digits().saturating_add(scale.unsigned_abs()),
        _ => parsed.digits().max(scale.unsigned_abs()),
    };
    if digits > limits::DIGITS as u64 || (value.is_f64() && parsed.normalized().digits() > EXACT_FLOAT_DIGITS) {
        return None;
    }
    Some(if parsed.is_zero() && scale < 0 { BigDecimal::zero() } else { parsed })
}

/// `BigDecimal` by itself also reads `1_0` and `.-5`.
fn is_numeral(text: &str) -> bool {
    text.parse::<f64>().is_ok()
}

/// A date in any form that a date attribute takes.
pub fn millis(value: &Value) -> Option<crate::Millis> {
    let millis = value.as_i64().or_else(|| {
        let text = value.as_str()?.trim();
        let day = || Some(text.parse::<NaiveDate>().ok()?.and_time(NaiveTime::MIN).and_utc().timestamp_millis());
        // Four to ten digits are likelier a year, a date such as 20260301, or seconds.
        let digits = text.parse().ok().filter(|_| !(4..=10).contains(&text.len()));
        digits.or_else(|| Some(DateTime::parse_from_rfc3339(text).ok()?.timestamp_millis())).or_else(day)
    })?;
    DateTime::from_timestamp_millis(millis).map(|_| millis)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Primitive::*;
    use super::*;

    #[test]
    fn values_take_one_canonical_form() {
        let long = "123456789012345678901234567890.1234567890123456789000";
        for (kind, given, canonical) in [
            (Boolean, json!("TRUE"), json!(true)),
            (Byte, json!("-128"), json!(-128)),
            (Int, json!(7.0), json!(7)),
            (Long, json!("9223372036854775807"), json!(i64::MAX)),
            (Float, json!("1.5"), json!(1.5)),
            (Double, json!(2), json!(2.0)),
            (BigInteger, json!(u64::MAX), json!("18446744073709551615")),
            (BigInteger, json!("1e30"), json!("1000000000000000000000000000000")),
            (BigDecimal, json!(long), json!(long)),
            (BigDecimal, json!(12.5), json!("12.5")),
            (Date, json!("2026-03-01"), json!(1_772_323_200_000_i64)),
            (Date, json!("2026-03-01T08:00:00+08:00"), json!(1_772_323_200_000_i64)),
            (Date, json!("-1"), json!(-1)),
            (String, json!(12), json!("12")),
        ] {
            assert_eq!(check(kind, given.clone()), Ok(canonical), "{kind} {given}");
        }
    }

    #[test]
    fn a_value_that_would_lose_something_is_refused() {
        for (kind, given) in [
            (Boolean, json!(1)),
            (Byte, json!(128)),
            (Int, json!(1.5)),
            (Long, json!("9223372036854775808")),
            (Float, json!(1e39)),
            (Double, json!("NaN")),
            (BigInteger, json!("1.5")),
            (BigInteger, json!("1e999999999")),
            (BigDecimal, json!(0.123_456_789_012_345_68)),
            (BigDecimal, json!("9".repeat(1001))),
            (Date, json!("01/03/2026")),
            (Date, json!("20260301")),
            (Date, json!(i64::MAX)),
            (String, json!({"a": 1})),
        ] {
            assert!(check(kind, given.clone()).is_err(), "{kind} {given}");
        }
    }
}
