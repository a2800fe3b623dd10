//! A table or a column that came, went or changed. Runs and notices store these as JSON.

use serde::{Deserialize, Serialize};

use crate::Guid;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SchemaChangeKind {
    Added,
    Removed,
    Retyped,
    Renamed,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SchemaChange {
    pub kind: SchemaChangeKind,
    /// None for a column that only the source has.
    pub entity: Option<Guid>,
    pub qualified_name: String,
    pub old_type: Option<String>,
    pub new_type: Option<String>,
    pub old_name: Option<String>,
}
