//! What is known of a column's values.

use serde::{Deserialize, Serialize};

/// Personal data that can be told from its form.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ValueKind {
    Email,
    Phone,
    CardNumber,
    ChineseResidentId,
}

/// It is stored as JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ColumnStatistics {
    /// The rows that were looked at.
    pub rows: Option<u64>,
    pub nulls: Option<u64>,
    /// Null is not counted.
    pub distinct: Option<u64>,
    pub minimum: Option<String>,
    pub maximum: Option<String>,
    pub looks_like: Option<ValueKind>,
}
