//! The Hive Metastore's objects, by the field ids that its versions 2 to 4 share.

use std::collections::BTreeMap;

use crate::thrift_structs;

pub type Parameters = BTreeMap<String, String>;

thrift_structs! {
    /// Each exception that a call declares.
    Refusal { 1 message: String }
    Database { 1 name: String, 2 description: Option<String> }
    FieldSchema { 1 name: String, 2 type_name: String, 3 comment: Option<String> }
    SerDeInfo { 2 serialization_lib: Option<String>, 3 parameters: Parameters }
    StorageDescriptor {
        1 cols: Vec<FieldSchema>,
        2 location: Option<String>,
        3 input_format: Option<String>,
        7 serde_info: SerDeInfo,
    }
    Table {
        1 table_name: String,
        3 owner: Option<String>,
        7 sd: StorageDescriptor,
        8 partition_keys: Vec<FieldSchema>,
        9 parameters: Parameters,
        10 view_original_text: Option<String>,
        11 view_expanded_text: Option<String>,
        12 table_type: String,
    }
    ClientCapabilities { 1 values: Vec<i32> }
    GetTablesRequest { 1 db_name: String, 2 table_names: Vec<String>, 3 capabilities: Option<ClientCapabilities> }
    GetTablesResult { 1 tables: Vec<Table> }
}
