//! The Hive Metastore's objects, by the field ids that its versions 2 to 4 share.

use std::collections::BTreeMap;

use base64::prelude::*;
use serde::{Deserialize, Serialize};

use crate::thrift::{Binary, Only, Opaque};
use crate::thrift_structs;

pub type Parameters = BTreeMap<String, String>;

/// Declares structs that are also JSON.
macro_rules! stored_structs {
    ($($name:ident $fields:tt)*) => {
        thrift_structs! { $(#[derive(Serialize, Deserialize)] #[serde(default, rename_all = "camelCase")] $name $fields)* }
    };
}

stored_structs! {
    Database {
        1 name: String,
        2 description: Option<String>,
        3 location: Option<String>,
        4 parameters: Parameters,
        6 owner: Option<String>,
        7 owner_type: Option<i32>,
        8 catalog: Option<String>,
        9 create_time: Option<i32>,
        10 managed_location: Option<String>,
    }
    FieldSchema { 1 name: String, 2 type_name: String, 3 comment: Option<String> }
    SerDeInfo {
        1 name: Option<String>,
        2 serialization_lib: Option<String>,
        3 parameters: Parameters,
        4 description: Option<String>,
        5 serializer_class: Option<String>,
        6 deserializer_class: Option<String>,
        7 serde_type: Option<i32>,
    }
    Order { 1 column: String, 2 order: i32 }
    StorageDescriptor {
        1 cols: Vec<FieldSchema>,
        2 location: Option<String>,
        3 input_format: Option<String>,
        4 output_format: Option<String>,
        5 compressed: bool,
        6 num_buckets: i32,
        7 serde_info: SerDeInfo,
        8 bucket_cols: Vec<String>,
        9 sort_cols: Vec<Order>,
        10 parameters: Parameters,
        11 skewed_info: Option<Opaque>,
        12 stored_as_sub_directories: bool,
    }
    Table {
        1 table_name: String,
        2 db_name: String,
        3 owner: Option<String>,
        4 create_time: i32,
        5 last_access_time: i32,
        6 retention: i32,
        7 sd: StorageDescriptor,
        8 partition_keys: Vec<FieldSchema>,
        9 parameters: Parameters,
        10 view_original_text: Option<String>,
        11 view_expanded_text: Option<String>,
        12 table_type: String,
        15 rewrite_enabled: bool,
        16 creation_metadata: Option<Opaque>,
        17 catalog: Option<String>,
        18 owner_type: Option<i32>,
        25 id: Option<i64>,
    }
    Function {
        1 name: String,
        2 db_name: String,
        3 class_name: Option<String>,
        4 owner: Option<String>,
        5 owner_type: Option<i32>,
        6 create_time: i32,
        7 function_type: Option<i32>,
        8 resources: Vec<ResourceUri>,
        9 catalog: Option<String>,
    }
    ResourceUri { 1 resource_type: i32, 2 uri: String }
    PrimaryKey {
        1 db_name: String,
        2 table_name: String,
        3 column: String,
        4 place: i32,
        5 name: Option<String>,
        6 is_enabled: bool,
        7 is_validated: bool,
        8 is_relied_on: bool,
        9 catalog: Option<String>,
    }
    NotNull {
        1 catalog: Option<String>,
        2 db_name: String,
        3 table_name: String,
        4 column: String,
        5 name: Option<String>,
        6 is_enabled: bool,
        7 is_validated: bool,
        8 is_relied_on: bool,
    }
    LockComponent {
        1 lock_type: i32,
        3 db_name: String,
        4 table_name: Option<String>,
        5 partition_name: Option<String>,
    }
    LockRequest {
        1 components: Vec<LockComponent>,
        2 transaction: i64,
        3 user: String,
        4 host: String,
        5 agent: Option<String>,
    }
}

thrift_structs! {
    /// Each exception that a call declares.
    Refusal { 1 message: String }
    Partition {
        1 values: Vec<String>,
        2 db_name: String,
        3 table_name: String,
        4 create_time: i32,
        5 last_access_time: i32,
        6 sd: Option<StorageDescriptor>,
        7 parameters: Parameters,
        9 catalog: Option<String>,
    }
    ClientCapabilities { 1 values: Vec<i32> }
    GetTablesRequest { 1 db_name: String, 2 table_names: Vec<String>, 3 capabilities: Option<ClientCapabilities> }
    GetTablesResult { 1 tables: Vec<Table> }

    ColumnStatistics { 1 subject: StatisticsSubject, 2 columns: Vec<ColumnFigures>, 4 engine: Option<String> }
    StatisticsSubject {
        1 is_of_table: bool,
        2 db_name: String,
        3 table_name: String,
        4 partition_name: Option<String>,
        5 analyzed_at: Option<i64>,
        6 catalog: Option<String>,
    }
    ColumnFigures { 1 name: String, 2 type_name: String, 3 data: StatisticsData }
    /// A union. Dates count days since 1970, and timestamps seconds.
    StatisticsData {
        1 boolean: Option<BooleanFigures>,
        2 long: Option<RangeFigures<i64>>,
        3 double: Option<RangeFigures<f64>>,
        4 string: Option<StringFigures>,
        5 binary: Option<BinaryFigures>,
        6 decimal: Option<RangeFigures<Decimal>>,
        7 date: Option<RangeFigures<Only<i64>>>,
        8 timestamp: Option<RangeFigures<Only<i64>>>,
    }
    BooleanFigures { 1 trues: i64, 2 falses: i64, 3 nulls: i64 }
    RangeFigures<T> { 1 low: Option<T>, 2 high: Option<T>, 3 nulls: i64, 4 distinct: i64, 5 sketch: Option<Binary> }
    StringFigures { 1 longest: i64, 2 average: f64, 3 nulls: i64, 4 distinct: i64, 5 sketch: Option<Binary> }
    BinaryFigures { 1 longest: i64, 2 average: f64, 3 nulls: i64 }
    /// `unscaled` is big-endian and signed.
    Decimal { 1 unscaled: Binary, 3 scale: i16 }
}

/// Trino keeps a view as a comment, which holds JSON in Base64.
pub fn sql_of_view(text: &Option<String>) -> Option<String> {
    let text = text.as_deref().filter(|text| !text.is_empty())?;
    let Some(comment) = text.strip_prefix("/* Presto ") else { return Some(text.to_owned()) };
    let encoded = comment.split_once(": ")?.1.strip_suffix(" */")?;
    let view: serde_json::Value = serde_json::from_slice(&BASE64_STANDARD.decode(encoded).ok()?).ok()?;
    view["originalSql"].as_str().map(str::to_owned)
}
