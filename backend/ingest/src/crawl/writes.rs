//! The writes that state a listing. They are the same at each crawl, and the catalog keeps only the differences.

use std::collections::HashSet;

use gazetteer_model::{EndMode, EntityKey, EntityRef, EntityWrite};
use gazetteer_sources::{Column, Holding, Look, Namespace, Table, TableName};
use serde_json::{Value, json};

use super::cluster_writes;
use super::places::{Places, alias_of};
use crate::plan::{self, Group, Placed, Steps};
use crate::sql::family::Family;

fn within(outer: &Placed, placed: Placed, name: &str, values: Value) -> (Placed, EntityWrite) {
    let write = placed.write(name, values).with_end("container", EndMode::Replace, [outer.reference()]);
    (placed, write)
}

pub(super) fn steps<'a>(places: &'a Places, gone: &[EntityKey], size: usize) -> Steps<'a> {
    let (containers, links) = (container_writes(places), link_writes(places));
    let count = containers.len() + places.tables().count() + links.len();
    let tables = places.tables().map(|(namespace, placed, table)| table_writes(places, namespace, placed, table));
    // Links between tables come last, since they may lead to any.
    plan::steps(gone.to_vec(), Vec::new(), (containers.into_iter().chain(tables).chain(links), count), size)
}

fn container_writes(places: &Places) -> Vec<Group> {
    let (listing, outer) = (places.listing, places.outermost());
    let system = outer[0].write(&listing.system, json!({ "platform": listing.platform, "url": listing.file }));
    let system = EntityWrite { aliases: vec![alias_of(&listing.system)], ..system };
    let database = listing.database.iter().map(|name| within(&outer[0], outer[1].clone(), name, json!({})));
    let namespaces = places.seen().filter_map(|namespace| {
        let name = namespace.name.as_deref()?;
        let (placed, mut values) = (places.container(Some(name)), json!({ "description": namespace.comment }));
        if Family::within(&placed) == Family::Hive {
            return Some(cluster_writes::database_write(placed, name, namespace));
        }
        if let Some(location) = &namespace.location {
            values["parameters"] = json!({ "location": location });
        }
        Some(within(outer.last()?, placed, name, values))
    });
    let system = places.needs_a_system().then(|| (outer[0].clone(), system));
    system.into_iter().chain(database).chain(namespaces).map(|write| vec![write]).collect()
}

fn link_writes(places: &Places) -> Vec<Group> {
    let listed = HashSet::<String>::from_iter(places.tables().map(|(_, placed, _)| placed.qualified_name));
    let far = |name: &TableName| {
        let placed = places.table_in(&places.container(name.namespace.as_deref()), &name.name);
        listed.contains(&placed.qualified_name).then(|| placed.reference())
    };
    let linked = places.tables().filter(|(.., table)| !table.foreign_keys.is_empty() || table.partition_of.is_some());
    let group = |(namespace, placed, table): (&Namespace, Placed, &Table)| {
        let mut write = placed.write(&table.name, json!({}));
        let referenced = Vec::from_iter(table.foreign_keys.iter().map(|key| far(&key.table)));
        for (end, targets) in
            [("references", referenced), ("partitionOf", table.partition_of.iter().map(far).collect())]
        {
            let is_all = namespace.look == Look::Whole && targets.iter().all(Option::is_some);
            write = write.with_end(
                end,
                if is_all { EndMode::Replace } else { EndMode::Add },
                targets.into_iter().flatten(),
            );
        }
        vec![(placed, write)]
    };
    linked.map(group).collect()
}

/// What may be hidden from the source's user is left as it is.
fn table_writes(places: &Places, namespace: &Namespace, placed: Placed, table: &Table) -> Group {
    let (holds, is_whole) = (places.listing.holds, namespace.look == Look::Whole);
    let mode = if table.has_all_columns(namespace, holds) { EndMode::Replace } else { EndMode::Add };
    let container = places.container(namespace.name.as_deref());
    if Family::within(&container) == Family::Hive {
        return cluster_writes::table_writes(places, &container, placed, table, mode);
    }
    let mut values = match holds {
        Holding::Tables => table_values(table, is_whole),
        Holding::Topics if table.format.is_none() => json!({ "partitionCount": table.partitions }),
        Holding::Topics => json!({ "partitionCount": table.partitions, "format": table.format }),
        Holding::Files => json!({
            "path": table.path,
            "format": table.format,
            "sizeInBytes": table.bytes,
            "rowCount": table.rows,
            "partitionCount": table.partitions,
        }),
    };
    values["description"] = json!(table.comment);
    values["parameters"] = json!((!table.properties.is_empty()).then_some(&table.properties));
    let mut group = Group::new();
    let columns = column_writes(places, &placed, &table.columns, mode, &mut group);
    let (placed, mut write) = within(&container, placed, &table.name, values);
    for (end, is_empty) in
        [("references", table.foreign_keys.is_empty()), ("partitionOf", table.partition_of.is_none())]
    {
        if holds == Holding::Tables && is_whole && is_empty {
            write = write.with_end(end, EndMode::Replace, []);
        }
    }
    group.push((placed, write.with_end("columns", mode, columns)));
    group
}

fn table_values(table: &Table, is_whole: bool) -> Value {
    let mut values = json!({ "tableType": table.kind, "rowCount": table.rows, "sizeInBytes": table.bytes });
    if table.definition.is_some() || !table.kind.ends_with("VIEW") {
        values["definition"] = json!(table.definition);
    }
    if is_whole {
        let dotted =
            |name: &TableName| Vec::from_iter(name.namespace.iter().chain([&name.name]).map(String::as_str)).join(".");
        let keys = Vec::from_iter(
            table.foreign_keys.iter().map(|key| json!({ "columns": key.columns, "table": dotted(&key.table) })),
        );
        values["foreignKeys"] = json!((!keys.is_empty()).then_some(keys));
    }
    values
}

fn column_writes(
    places: &Places,
    parent: &Placed,
    columns: &[Column],
    mode: EndMode,
    group: &mut Group,
) -> Vec<EntityRef> {
    let one = |column: &Column| {
        let placed = places.column_in(parent, &column.name);
        let values = json!({
            "dataType": column.data_type,
            "description": column.comment,
            "nullable": column.nullable,
            "primaryKey": column.primary_key.then_some(true),
            "partitionKey": column.partition_key.then_some(true),
            "defaultValue": column.default,
        });
        let fields = column_writes(places, &placed, &column.fields, mode, group);
        group.push((placed.clone(), placed.write(&column.name, values).with_end("columns", mode, fields)));
        placed.reference()
    };
    columns.iter().map(one).collect()
}
