//! A small Hive warehouse for filters and queries.

use crate::governed::*;
use crate::support::*;

fn hive_table(name: &str, owner: Option<&str>, retention: Option<i32>, created: &str, columns: &[&str]) -> Vec<Value> {
    let columns = Vec::from_iter(columns.iter().map(|column| format!("{name}.{column}")));
    let table = asset("hive_table", name)
        .with("owner", owner)
        .with("retention", retention)
        .with("createTime", created)
        .with("temporary", retention == Some(7))
        .linked("db", &[name.split('.').next().unwrap()])
        .linked("columns", &Vec::from_iter(columns.iter().map(String::as_str)));
    [table]
        .into_iter()
        .chain(columns.iter().map(|column| asset("hive_column", column).with("type", "string")))
        .collect()
}

/// `crm.orders` feeds `erp.q1_sales`, `erp.gone` is deleted, and so on: see the data.
pub fn start_warehouse(database: Database) -> Server {
    let server = start(database);
    let level = json!([{ "name": "level", "typeName": "string" }]);
    server.define(json!([
        { "name": "Secret", "category": "#CLASSIFICATION", "attributes": level },
        { "name": "Top Secret", "category": "#CLASSIFICATION", "superTypes": ["Secret"] },
    ]));
    let db = |name: &str, owner: Option<&str>| asset("hive_db", name).with("clusterName", "prod").with("owner", owner);
    server.upsert([db("crm", Some("ana")), db("erp", Some("bo")), db("a", None), db("b", Some("x"))]);
    server.upsert(
        [
            hive_table("crm.orders", Some("ana"), Some(30), "2024-03-01T07:00:00Z", &["id", "card", "Freight"]),
            hive_table("crm.ordinals", Some("ana"), Some(7), "2024-02-01", &["iban", "FREIGHT"]),
            hive_table("erp.q1_sales", Some("bo"), Some(365), "2024-03-01T09:00:00Z", &["card", "freight"]),
            hive_table("erp.gone", None, None, "2023-01-01", &[]),
        ]
        .concat(),
    );
    server.upsert([
        job("copy", &["crm.orders"], &["erp.q1_sales"]),
        job("copy_card", &["crm.orders.card"], &["erp.q1_sales.card"]),
    ]);
    server.upsert([asset("hive_table", "crm.orders")
        .with("description", "Paid out daily")
        .with("parameters", json!({ "spark.sql.format": "orc" }))]);
    server.tag_with("crm.orders.card", json!({ "type": "Secret", "values": { "level": "high" } }));
    server.tag_with("crm.orders", json!({ "type": "Secret", "values": { "level": "high" }, "propagate": false }));
    server.tag_with("crm.ordinals.iban", json!({ "type": "Top Secret", "values": { "level": "low" } }));
    let (sales, other) = (server.glossary("Sales"), server.glossary("Other"));
    let outer = server.category(&sales, &Value::Null, "Customers");
    server.term(&sales, "Churn", json!({ "categories": [server.category(&sales, &outer, "Leaving")] }));
    server.term(&other, "Churn", json!({}));
    server.assign("Churn@Sales", &["crm.orders", "erp.q1_sales.card"]);
    server.assign("Churn@Other", &["crm.ordinals"]);
    server.delete("erp.gone");
    server
}

pub fn csv_text(file: &Value) -> String {
    let bytes = base64::Engine::decode(&base64::engine::general_purpose::STANDARD, file["base64"].as_str().unwrap());
    String::from_utf8(bytes.unwrap()).unwrap()
}
