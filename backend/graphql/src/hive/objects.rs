//! The metastore's objects. Each is read as it is written, so a client changes one by sending it back.

use async_graphql::{Enum, InputObject, SimpleObject};
use gazetteer_formats::hive::Parameters;
use serde::{Deserialize, Serialize};

use crate::scalars::Long;

/// A database of the metastore.
#[derive(Clone, Default, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "HiveDatabaseInput")]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct HiveDatabase {
    /// Of a-z, 0-9 and _.
    pub name: String,
    /// What it holds.
    pub description: Option<String>,
    /// Its directory. Left out, it lies in the warehouse.
    pub location: Option<String>,
    /// The name of its owner.
    pub owner: Option<String>,
    /// What engines note on it.
    #[graphql(default)]
    pub parameters: Parameters,
}

/// A column or a partition key.
#[derive(Clone, Default, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "HiveColumnInput")]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct HiveColumn {
    /// It is kept in lower case.
    pub name: String,
    /// Such as `decimal(9,2)`.
    #[serde(rename = "typeName")]
    pub data_type: String,
    /// What it means.
    pub comment: Option<String>,
}

/// How rows are read and written.
#[derive(Clone, Default, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "HiveSerDeInput")]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct HiveSerDe {
    /// Engines mostly leave it out.
    pub name: Option<String>,
    /// A Java class.
    pub serialization_lib: Option<String>,
    /// Its settings.
    #[graphql(default)]
    pub parameters: Parameters,
}

/// The way in which a column is sorted.
#[derive(Clone, Copy, Default, PartialEq, Eq, Enum, Serialize, Deserialize)]
#[serde(from = "i32", into = "i32")]
pub(crate) enum HiveSortOrder {
    /// Least first.
    #[default]
    Ascending = 1,
    /// Greatest first.
    Descending = 0,
}

impl From<i32> for HiveSortOrder {
    fn from(number: i32) -> Self {
        if number == Self::Descending as i32 { Self::Descending } else { Self::Ascending }
    }
}

impl From<HiveSortOrder> for i32 {
    fn from(order: HiveSortOrder) -> Self {
        order as Self
    }
}

/// A column that each bucket is sorted by.
#[derive(Clone, Default, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "HiveOrderInput")]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct HiveOrder {
    /// Its name.
    pub column: String,
    /// Which way.
    pub order: HiveSortOrder,
}

/// Where and how a table or a partition is stored.
#[derive(Clone, Default, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "HiveStorageInput")]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct HiveStorage {
    /// Without the partition keys.
    #[graphql(default)]
    #[serde(rename = "cols")]
    pub columns: Vec<HiveColumn>,
    /// Its directory. Left out, it stays, or lies within its parent's.
    pub location: Option<String>,
    /// A Java class.
    pub input_format: Option<String>,
    /// A Java class.
    pub output_format: Option<String>,
    /// How rows are read and written.
    #[graphql(default)]
    #[serde(rename = "serdeInfo")]
    pub serde: HiveSerDe,
    /// Whether its files are.
    #[graphql(default)]
    pub compressed: bool,
    /// Zero or less for none.
    #[graphql(default)]
    #[serde(rename = "numBuckets")]
    pub bucket_count: i32,
    /// What chooses a row's bucket.
    #[graphql(default)]
    #[serde(rename = "bucketCols")]
    pub bucket_columns: Vec<String>,
    /// What each bucket is sorted by.
    #[graphql(default)]
    #[serde(rename = "sortCols")]
    pub sort_columns: Vec<HiveOrder>,
    /// What engines note on it.
    #[graphql(default)]
    pub parameters: Parameters,
}

/// All that an engine says of a table or a view.
#[derive(Clone, Default, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "HiveTableDefinitionInput")]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct HiveTableDefinition {
    /// The name of its database.
    #[serde(rename = "dbName")]
    pub database: String,
    /// Of a-z, 0-9 and _.
    #[serde(rename = "tableName")]
    pub name: String,
    /// MANAGED_TABLE, EXTERNAL_TABLE or VIRTUAL_VIEW. Left out, it stays, or is managed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table_type: Option<String>,
    /// The name of its owner.
    pub owner: Option<String>,
    /// Its columns and files.
    #[serde(rename = "sd")]
    pub storage: HiveStorage,
    /// They cannot be changed.
    #[graphql(default)]
    pub partition_keys: Vec<HiveColumn>,
    /// What engines note on it, such as `comment` and `numRows`.
    #[graphql(default)]
    pub parameters: Parameters,
    /// A view's SQL as it was written.
    pub view_original_text: Option<String>,
    /// The same, with its names in full.
    pub view_expanded_text: Option<String>,
}

/// What an engine does with a function's file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Enum, Serialize, Deserialize)]
#[serde(from = "i32", into = "i32")]
pub(crate) enum HiveResourceType {
    /// It puts it on the class path.
    Jar = 1,
    /// It copies it as it is.
    #[default]
    File,
    /// It unpacks it.
    Archive,
}

impl From<i32> for HiveResourceType {
    fn from(number: i32) -> Self {
        [Self::Jar, Self::Archive].into_iter().find(|known| *known as i32 == number).unwrap_or_default()
    }
}

impl From<HiveResourceType> for i32 {
    fn from(kind: HiveResourceType) -> Self {
        kind as Self
    }
}

/// A file that a function needs.
#[derive(Clone, Default, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "HiveResourceInput")]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct HiveResource {
    /// Its kind.
    pub resource_type: HiveResourceType,
    /// Where it lies.
    pub uri: String,
}

/// A permanent function.
#[derive(Clone, Default, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "HiveFunctionInput")]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct HiveFunction {
    /// The name of its database.
    #[serde(rename = "dbName")]
    pub database: String,
    /// Of a-z, 0-9 and _.
    pub name: String,
    /// The Java class that does its work.
    pub class_name: Option<String>,
    /// The name of its owner.
    pub owner: Option<String>,
    /// The files that it needs.
    #[graphql(default)]
    pub resources: Vec<HiveResource>,
}

/// What an ANALYZE found in one column. Null is unknown.
#[derive(Clone, Default, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "HiveColumnStatisticsInput")]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct HiveColumnStatistics {
    /// Its name.
    pub column: String,
    /// The rows in which it is null.
    pub null_count: Option<Long>,
    /// Its different values.
    pub distinct_count: Option<Long>,
    /// Its least value, such as `1.50` or `2026-03-01`. One that is not of the column's type is left out.
    pub minimum: Option<String>,
    /// Its greatest value, written as `minimum` is.
    pub maximum: Option<String>,
    /// Of a text, in bytes.
    pub average_length: Option<f64>,
    /// Of its longest text, in bytes.
    pub maximum_length: Option<Long>,
    /// The rows in which a boolean is true.
    pub true_count: Option<Long>,
    /// The rows in which a boolean is false.
    pub false_count: Option<Long>,
}

/// Names a table of the metastore.
#[derive(InputObject)]
pub(super) struct HiveTableName {
    /// The name of its database.
    pub database: String,
    /// Its own name.
    pub name: String,
}
