//! What is kept of a manifest's node, and what that comes to with its entry in the catalog.

use serde::Deserialize;
use serde_json::{Value, json};

use super::subject;
use crate::feed::{Column, Kind, Lineage, Marks, Name, Recall, Statement, as_properties, entries, items, owned, text};

fn name(manifest: &Value, id: &str) -> Option<Name> {
    let node = ["nodes", "sources", "exposures"].into_iter().find_map(|list| manifest[list].get(id))?;
    let own = |key: &str| owned(&node[key]).or_else(|| owned(&node["name"]));
    let (kind, platform, path) = match text(&node["resource_type"])? {
        "exposure" => {
            let kind = if node["type"] == "ml" { Kind::Model } else { Kind::Dashboard };
            (kind, "dbt", [owned(&node["package_name"]), None, Some(own("name")?)])
        }
        resource @ ("model" | "seed" | "snapshot" | "source") => {
            // Spark has no level above the schema, and some of its adapters repeat that.
            let adapter = text(&manifest["metadata"]["adapter_type"]).unwrap_or("dbt");
            let database = owned(&node["database"])
                .filter(|_| node["database"] != node["schema"] || !matches!(adapter, "spark" | "hive" | "mysql"));
            (
                Kind::Table,
                adapter,
                [
                    database,
                    owned(&node["schema"]),
                    Some(own(if resource == "source" { "identifier" } else { "alias" })?),
                ],
            )
        }
        _ => return None,
    };
    Some(Name::new(
        subject(id),
        Recall::Never,
        kind,
        platform,
        path.into_iter().flatten().map(|step| unquoted(&step)).collect(),
    ))
}

fn unquoted(name: &str) -> String {
    Some(name.trim_matches(['"', '`'])).filter(|name| !name.trim().is_empty()).unwrap_or(name).to_owned()
}

/// A test that refers to several nodes is of the one that it is declared on.
fn tested(node: &Value) -> Option<&str> {
    let needs = || items(&node["depends_on"]["nodes"]).filter_map(text);
    let call = text(&node["test_metadata"]["kwargs"]["model"]).unwrap_or_default();
    let is_called =
        |id: &&str| id.rsplit('.').next().is_some_and(|name| call.split(['\'', '"']).any(|word| word == name));
    text(&node["attached_node"]).or_else(|| needs().rfind(is_called)).or_else(|| needs().next_back())
}

fn meta(node: &Value) -> Value {
    entries(&node["source_meta"])
        .chain(entries(&node["config"]["meta"]))
        .chain(entries(&node["meta"]))
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect()
}

fn tags(node: &Value) -> Vec<String> {
    items(&node["tags"]).chain(items(&node["config"]["tags"])).filter_map(owned).collect()
}

fn owners(manifest: &Value, node: &Value, meta: &Value) -> Vec<Name> {
    let group = entries(&manifest["groups"])
        .find(|(_, group)| group["name"] == node["group"])
        .map(|(_, group)| &group["owner"]);
    let stated = [&meta["owner"], &meta["owners"], &node["owner"]].into_iter().chain(group);
    let each = stated.flat_map(|owner| items(owner).chain([owner]));
    let names = each.filter_map(|owner| text(owner).or(text(&owner["name"])).or(text(&owner["email"])));
    names
        .map(|name| name.trim().trim_start_matches('@'))
        .filter(|name| !name.is_empty())
        .map(|name| Name::of_party(Kind::Person, name))
        .collect()
}

/// The same in every version of the manifest. None for what is neither a data set nor a test.
pub(super) fn kept(manifest: &Value, id: &str, node: &Value) -> Option<Value> {
    if node["config"]["enabled"] == false {
        return None;
    }
    if node["resource_type"] == "test" {
        let column = owned(&node["column_name"]).or_else(|| owned(&node["test_metadata"]["kwargs"]["column_name"]));
        return Some(
            json!({ "title": node["name"], "tests": subject(tested(node)?), "column": column, "readsOthers": items(&node["depends_on"]["nodes"]).len() > 1 }),
        );
    }
    let column = |(key, column): (&String, &Value)| json!({ "name": unquoted(key), "type": column["data_type"], "description": column["description"], "tags": tags(column) });
    let meta = meta(node);
    Some(json!({
        "name": name(manifest, id)?,
        "resource": node["resource_type"],
        "materialized": node["config"]["materialized"],
        "checksum": node["checksum"]["checksum"],
        "description": node["description"],
        "label": node["label"],
        "url": node["url"],
        "tags": tags(node),
        "owners": owners(manifest, node, &meta),
        "meta": as_properties(entries(&meta)),
        "columns": Value::from_iter(entries(&node["columns"]).map(column)),
        "inputs": Vec::from_iter(items(&node["depends_on"]["nodes"]).filter_map(|id| name(manifest, text(id)?))),
        "code": text(&node["compiled_code"]).or(text(&node["compiled_sql"])),
        "isSql": node["language"] != "python",
    }))
}

fn columns(node: &Value, catalog: &Value) -> Vec<Column> {
    let column = |name: String, built: &Value, declared: &Value| Column {
        path: vec![name],
        data_type: owned(&built["type"]).or_else(|| owned(&declared["type"])),
        marks: Marks {
            description: Some(owned(&declared["description"]).or_else(|| owned(&built["comment"])).unwrap_or_default()),
            tags: Some(items(&declared["tags"]).filter_map(owned).collect()),
            links: Vec::new(),
        },
        ..Column::default()
    };
    let mut built = Vec::from_iter(entries(&catalog["columns"]).filter(|(name, _)| !name.trim().is_empty()));
    built.sort_by_key(|(_, column)| column["index"].as_i64());
    let declared = items(&node["columns"]).filter_map(|column| Some((owned(&column["name"])?, column)));
    let mut columns = match built.is_empty() {
        true => Vec::from_iter(declared.map(|(name, declared)| column(name, &Value::Null, declared))),
        false => {
            let declared = std::collections::HashMap::<_, _>::from_iter(
                declared.map(|(name, column)| (name.to_lowercase(), column)),
            );
            let one = |(name, built): (&String, &Value)| {
                column(name.clone(), built, declared.get(&name.to_lowercase()).unwrap_or(&&Value::Null))
            };
            built.into_iter().map(one).collect()
        }
    };
    // BigQuery lists the fields of a struct after it, with dots.
    if node["name"]["platform"] == "bigquery" {
        columns.iter_mut().for_each(|column| column.path = crate::feed::name::path_of(Kind::Table, &column.path[0]));
    }
    columns
}

pub(super) fn statement(node: &Value, catalog: &Value) -> Option<Statement> {
    let names = |key: &str| Vec::<Name>::deserialize(&node[key]).unwrap_or_default();
    let mut statement = Statement::new(Name::deserialize(&node["name"]).ok()?);
    statement.marks = Marks {
        description: Some(
            owned(&node["description"]).or_else(|| owned(&catalog["metadata"]["comment"])).unwrap_or_default(),
        ),
        tags: Some(items(&node["tags"]).filter_map(owned).collect()),
        links: vec![("owners", names("owners"))],
    };
    statement.columns = columns(node, catalog);
    statement.has_all_columns = entries(&catalog["columns"]).next().is_some();
    let table_type =
        match text(&node["materialized"]).or(text(&catalog["metadata"]["type"])).map(str::to_lowercase).as_deref() {
            Some("view") => Some("VIEW"),
            Some("materialized_view" | "materialized view") => Some("MATERIALIZED VIEW"),
            Some("ephemeral") => Some("EPHEMERAL"),
            other => other.map(|_| "TABLE"),
        };
    let figure = |names: [&str; 2]| {
        names.into_iter().find_map(|name| catalog["stats"][name]["value"].as_f64()).map(|number| number as i64)
    };
    statement.set("tableType", table_type);
    statement.set("rowCount", figure(["row_count", "num_rows"]));
    statement.set("sizeInBytes", figure(["bytes", "num_bytes"]));
    statement.set("displayName", owned(&node["label"]));
    statement.set("url", owned(&node["url"]));
    statement.set("parameters", node["meta"].clone());
    statement.lineage = (node["resource"] != "source" && node["resource"] != "seed").then(|| Lineage {
        tool: "dbt".into(),
        code: owned(&node["code"]),
        dialect: Some(statement.name.platform.clone()).filter(|_| statement.name.kind == Kind::Table),
        is_its_query: node["isSql"] == true,
        inputs: names("inputs"),
        ..Lineage::default()
    });
    Some(statement)
}
