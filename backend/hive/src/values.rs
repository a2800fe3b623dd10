//! What an engine wrote, as the attributes of the `hive_*` types. Qualified names are left to the caller.

use gazetteer_formats::hive::{Parameters, StorageDescriptor, Table, sql_of_view};
use gazetteer_sources::Column;
use serde_json::{Value, json};

/// Engines repeat a table's comment, columns and place in parameters with such names, where no policy would conceal them.
const REPEATS: [&str; 10] =
    ["comment", "column", "schema", "spark.sql.", "view.", "location", "path", "partition", "sort", "bucket"];
/// Storage handlers and connectors keep what they sign in with under such names.
const SECRETS: [&str; 7] = ["password", "secret", "token", "credential", "jaas", "access.key", "account.key"];

pub(crate) fn shown(parameters: &Parameters) -> Parameters {
    let mut shown = parameters.clone();
    shown.retain(|name, _| !REPEATS.iter().chain(&SECRETS).any(|part| name.to_lowercase().contains(part)));
    shown
}

pub fn of_table(table: &Table) -> Value {
    let time = |seconds: i32| (seconds > 0).then(|| i64::from(seconds) * 1_000);
    json!({
        "name": table.table_name,
        "owner": table.owner,
        "createTime": time(table.create_time),
        "lastAccessTime": time(table.last_access_time),
        "comment": table.parameters.get("comment"),
        "retention": table.retention,
        "parameters": shown(&table.parameters),
        "viewOriginalText": sql_of_view(&table.view_original_text),
        "viewExpandedText": sql_of_view(&table.view_expanded_text),
        "tableType": table.table_type,
    })
}

pub fn of_storage(sd: &StorageDescriptor) -> Value {
    let serde = &sd.serde_info;
    json!({
        "location": sd.location,
        "inputFormat": sd.input_format,
        "outputFormat": sd.output_format,
        "compressed": sd.compressed,
        "numBuckets": sd.num_buckets,
        "serdeInfo": { "name": serde.name, "serializationLib": serde.serialization_lib, "parameters": shown(&serde.parameters) },
        "bucketCols": sd.bucket_cols,
        "sortCols": Value::from_iter(sd.sort_cols.iter().map(|order| json!({ "col": order.column, "order": order.order }))),
        "parameters": shown(&sd.parameters),
        "storedAsSubDirectories": sd.stored_as_sub_directories,
    })
}

pub fn of_column(column: &Column, place: usize) -> Value {
    json!({ "name": column.name, "type": column.data_type, "comment": column.comment, "position": place })
}
