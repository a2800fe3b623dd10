//! The writes for places, for the assets in them and for their columns.

use gazetteer_model::{EndMode, EntityRef, EntityWrite};
use serde_json::json;

use super::column::Column;
use super::company::{Asset, Company, HIVE_CLUSTER};
use super::files::{Place, PlaceKind};
use super::writes::entity;

pub fn writes(company: &Company) -> Vec<EntityWrite> {
    let mut writes: Vec<EntityWrite> = company.places.iter().filter_map(place_write).collect();
    for asset in company.assets.values() {
        writes.push(asset_write(&company.places[asset.place], asset));
        writes.extend(asset.columns.iter().enumerate().map(|(position, column)| column_write(asset, position, column)));
    }
    writes
}

fn place_write(place: &Place) -> Option<EntityWrite> {
    let mut values = json!({ "displayName": place.title, "description": place.about });
    if place.kind == PlaceKind::Hive {
        values["clusterName"] = HIVE_CLUSTER.into();
        values["location"] = format!("hdfs://lake/warehouse/{}.db", place.path).into();
    }
    let mut write = entity(place.type_name()?, &place.qualified_name(), place.name(), values);
    write.values.extend(place.attributes.clone());
    Some(match place.path.rsplit_once('.') {
        Some((outer, _)) => {
            write.with_end("container", EndMode::Replace, [EntityRef::named("generic_container", outer)])
        }
        None => write,
    })
}

fn asset_write(place: &Place, asset: &Asset) -> EntityWrite {
    let entry = &asset.entry;
    let mut values = match asset.kind {
        PlaceKind::System | PlaceKind::Database | PlaceKind::Schema => {
            json!({ "tableType": "TABLE", "rowCount": entry.rows })
        }
        PlaceKind::Hive => {
            let lies_in_lake = entry.from.is_none() && !entry.reads.is_empty();
            json!({
                "tableType": if lies_in_lake { "EXTERNAL_TABLE" } else { "MANAGED_TABLE" },
                "parameters": entry.rows.map(|rows| json!({ "numRows": rows.to_string() })),
            })
        }
        PlaceKind::Kafka => json!({ "topic": entry.name, "uri": entry.name }),
        PlaceKind::Lake => {
            json!({ "path": format!("hdfs://{}{}", place.path, entry.name), "clusterName": HIVE_CLUSTER, "isFile": false })
        }
        PlaceKind::Dashboard | PlaceKind::Models => json!({}),
    };
    let (described_in, parent_end) =
        if asset.kind == PlaceKind::Hive { ("comment", "db") } else { ("description", "container") };
    values[described_in] = json!(entry.about);
    values["displayName"] = json!(entry.title);

    let mut write = entity(asset.type_name(), &asset.qualified_name, &entry.name, values);
    write.values.extend(entry.attributes.clone());
    if let Some(parent) = place.reference() {
        write = write.with_end(parent_end, EndMode::Replace, [parent]);
    }
    for (end, is_partition_key) in [("columns", false), ("partitionKeys", true)] {
        let columns = asset.columns.iter().filter(|column| column.is_partition_key == is_partition_key);
        let columns: Vec<EntityRef> = columns.map(|column| asset.column_reference(&column.name)).collect();
        if !columns.is_empty() {
            write = write.with_end(end, EndMode::Replace, columns);
        }
    }
    write
}

fn column_write(asset: &Asset, position: usize, column: &Column) -> EntityWrite {
    let qualified_name = asset.column_qualified_name(&column.name);
    if asset.kind == PlaceKind::Hive {
        let values = json!({ "type": column.data_type, "comment": column.about, "position": position });
        return entity("hive_column", &qualified_name, &column.name, values);
    }
    let values = json!({
        "dataType": column.data_type,
        "description": column.about,
        "primaryKey": column.is_key,
        "nullable": column.is_nullable,
    });
    entity("generic_column", &qualified_name, &column.name, values)
}
