//! A listing's databases and tables as entities of Hive's types, for a crawl that shares them with a hook.

use std::collections::HashSet;

use gazetteer_hive::values;
use gazetteer_model::{EndMode, EntityWrite, QUALIFIED_NAME};
use gazetteer_sources::{Column, Namespace, Table};
use serde_json::json;

use super::places::Places;
use crate::plan::{Group, Placed};

pub(super) fn database_write(placed: Placed, name: &str, namespace: &Namespace) -> (Placed, EntityWrite) {
    let cluster = placed.qualified_name.rsplit_once('@').unwrap_or_default().1;
    let values = json!({ "clusterName": cluster, "description": namespace.comment, "location": namespace.location });
    let write = placed.write(name, values);
    (placed, write)
}

pub(super) fn table_writes(places: &Places, database: &Placed, placed: Placed, table: &Table, mode: EndMode) -> Group {
    let (mut group, mut seen, mut ends) = (Group::new(), HashSet::new(), [Vec::new(), Vec::new()]);
    let is_new = |column: &&Column| !column.name.trim().is_empty() && seen.insert(column.name.to_lowercase());
    for (place, column) in table.columns.iter().filter(is_new).enumerate() {
        let own = places.column_in(&placed, &column.name);
        ends[usize::from(column.partition_key)].push(own.reference());
        group.push((own.clone(), own.write(&column.name, values::of_column(column, place))));
    }
    let [columns, keys] = ends;
    let values = table.of_hive.as_deref().map_or_else(|| json!({ "comment": table.comment }), values::of_table);
    let mut write = (placed.write(&table.name, values))
        .with_end("db", EndMode::Replace, [database.reference()])
        .with_end("columns", mode, columns)
        .with_end("partitionKeys", mode, keys);
    if let Some(original) = &table.of_hive {
        let storage = Placed::new("hive_storagedesc", format!("{}_storage", placed.qualified_name));
        let mut values = values::of_storage(&original.sd).as_object().cloned().unwrap_or_default();
        values.insert(QUALIFIED_NAME.into(), storage.qualified_name.as_str().into());
        write = write.with_end("sd", EndMode::Replace, [storage.reference()]);
        group.push((storage, EntityWrite::upsert("hive_storagedesc", values)));
    }
    group.push((placed, write));
    group
}
