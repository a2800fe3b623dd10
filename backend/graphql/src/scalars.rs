//! Numbers and times, as the schema gives them.

use async_graphql::{InputValueError, InputValueResult, Scalar, ScalarType, Value};
use chrono::{DateTime, Utc};
use gazetteer_model::Millis;
use serde::{Deserialize, Serialize};

/// For figures that can outgrow GraphQL's `Int`, which typed clients read into 32 bits.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Long(pub i64);

/// A whole number of 64 bits with a sign, written as a JSON number.
#[Scalar]
impl ScalarType for Long {
    fn parse(value: Value) -> InputValueResult<Self> {
        let whole = if let Value::Number(number) = &value { number.as_i64() } else { None };
        whole.map(Self).ok_or_else(|| InputValueError::expected_type(value))
    }

    fn is_valid(value: &Value) -> bool {
        <i64 as ScalarType>::is_valid(value)
    }

    fn to_value(&self) -> Value {
        Value::Number(self.0.into())
    }
}

impl From<u64> for Long {
    fn from(count: u64) -> Self {
        Self(count.try_into().unwrap_or(i64::MAX))
    }
}

pub(crate) fn time(millis: Millis) -> DateTime<Utc> {
    DateTime::from_timestamp_millis(millis).unwrap_or_default()
}
