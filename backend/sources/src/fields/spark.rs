//! The schema that Spark keeps in a table's parameters. The metastore's own columns may then be a dummy.

use gazetteer_formats::hive::Parameters;
use serde_json::Value;

use super::Typed;
use crate::Column;

const SCHEMA: &str = "spark.sql.sources.schema";

pub(crate) fn columns(parameters: &Parameters) -> Option<Vec<Column>> {
    let in_parts = || (0..).map_while(|part| parameters.get(&format!("{SCHEMA}.part.{part}"))).cloned().collect();
    let schema: Value = serde_json::from_str(&parameters.get(SCHEMA).cloned().unwrap_or_else(in_parts)).ok()?;
    Some(typed(&schema).fields).filter(|columns| !columns.is_empty())
}

/// Named as Spark's SQL names it.
fn typed(schema: &Value) -> Typed {
    match schema.as_str().or(schema["type"].as_str()).unwrap_or_default() {
        "array" if schema.is_object() => typed(&schema["elementType"]).in_array(),
        "map" if schema.is_object() => typed(&schema["valueType"]).in_map(&typed(&schema["keyType"]).name),
        "udt" if schema.is_object() => typed(&schema["sqlType"]),
        "struct" => {
            let fields = Vec::from_iter(schema["fields"].as_array().into_iter().flatten().map(column));
            let members =
                fields.iter().map(|field| format!("{}:{}", field.name, field.data_type.as_deref().unwrap_or_default()));
            Typed { name: format!("struct<{}>", Vec::from_iter(members).join(",")), ..Typed::record(fields) }
        }
        "byte" => Typed::plain("tinyint"),
        "short" => Typed::plain("smallint"),
        "integer" => Typed::plain("int"),
        "long" => Typed::plain("bigint"),
        name => Typed::plain(name),
    }
}

fn column(field: &Value) -> Column {
    let mut typed = Typed { nullable: field["nullable"] != false, ..typed(&field["type"]) };
    if let Some(declared) = field["metadata"]["__CHAR_VARCHAR_TYPE_STRING"].as_str() {
        typed.name = declared.to_owned();
    }
    typed.column(field["name"].as_str().unwrap_or_default(), field["metadata"]["comment"].as_str())
}
