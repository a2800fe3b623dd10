//! The writes that state a listing. They are the same at each crawl, and the catalog keeps only the differences.

use std::collections::HashSet;

use gazetteer_model::{EndMode, EntityRef, EntityWrite};
use gazetteer_sources::{Column, Look, Table, TableName};
use serde_json::{Value, json};

use super::places::Places;
use crate::plan::{Group, Placed, Plan};

fn within(outer: &Placed, placed: Placed, name: &str, values: Value) -> (Placed, EntityWrite) {
    let write = placed.write(name, values).with_end("container", EndMode::Replace, [outer.reference()]);
    (placed, write)
}

pub(super) fn plan(places: &Places) -> Plan {
    let (listing, outer) = (places.listing, places.outermost());
    let mut groups = vec![vec![(
        outer[0].clone(),
        outer[0].write(&listing.system, json!({ "platform": listing.platform, "url": listing.file })),
    )]];
    groups.extend(listing.database.iter().map(|name| vec![within(&outer[0], outer[1].clone(), name, json!({}))]));
    let seen = Vec::from_iter(
        listing.namespaces.iter().filter(|namespace| matches!(namespace.look, Look::Whole | Look::Partial)),
    );
    let (mut listed, mut links) = (HashSet::new(), Vec::new());
    for namespace in &seen {
        let holder = places.container(namespace.name.as_deref());
        let own = |name: &String| {
            vec![within(&outer[outer.len() - 1], holder.clone(), name, json!({ "description": namespace.comment }))]
        };
        groups.extend(namespace.name.iter().map(own));
        for table in &namespace.tables {
            let (placed, is_whole) = (places.table_in(&holder, &table.name), namespace.look == Look::Whole);
            listed.insert(placed.qualified_name.clone());
            links.push((placed.clone(), table, is_whole));
            groups.push(table_writes(places, &holder, placed, table, is_whole));
        }
    }
    // Links between tables come last, since they may lead to any.
    let far = |name: &TableName| {
        let placed = places.table_in(&places.container(name.namespace.as_deref()), &name.name);
        listed.contains(&placed.qualified_name).then(|| placed.reference())
    };
    for (placed, table, is_whole) in
        links.into_iter().filter(|(_, table, _)| !table.foreign_keys.is_empty() || table.partition_of.is_some())
    {
        let mut write = placed.write(&table.name, json!({}));
        let referenced = Vec::from_iter(table.foreign_keys.iter().map(|key| far(&key.table)));
        for (end, targets) in
            [("references", referenced), ("partitionOf", table.partition_of.iter().map(far).collect())]
        {
            let mode = if is_whole && targets.iter().all(Option::is_some) { EndMode::Replace } else { EndMode::Add };
            write = write.with_end(end, mode, targets.into_iter().flatten());
        }
        groups.push(vec![(placed, write)]);
    }
    Plan { groups, ..Plan::default() }
}

/// What may be hidden from the source's user is left as it is.
fn table_writes(places: &Places, holder: &Placed, placed: Placed, table: &Table, is_whole: bool) -> Group {
    let mut values = json!({ "tableType": table.kind, "description": table.comment, "rowCount": table.rows, "sizeInBytes": table.bytes });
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
    let (mut group, mode) =
        (Group::new(), if is_whole && !table.columns.is_empty() { EndMode::Replace } else { EndMode::Add });
    let columns = column_writes(places, &placed, &table.columns, mode, &mut group);
    let (placed, mut write) = within(holder, placed, &table.name, values);
    for (end, is_empty) in
        [("references", table.foreign_keys.is_empty()), ("partitionOf", table.partition_of.is_none())]
    {
        if is_whole && is_empty {
            write = write.with_end(end, EndMode::Replace, []);
        }
    }
    group.push((placed, write.with_end("columns", mode, columns)));
    group
}

fn column_writes(
    places: &Places,
    parent: &Placed,
    columns: &[Column],
    mode: EndMode,
    group: &mut Group,
) -> Vec<EntityRef> {
    let one = |column: &Column| {
        let placed = places.within(parent, "generic_column", &column.name);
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
