//! The requests that several scenarios make.

use gazetteer_testing::Server;
use serde_json::{Value, json};

pub const CALLS: usize = 200;
/// A prime step spreads the calls over the catalog, so that few find their rows in a cache.
pub const STRIDE: usize = 7_919;

pub const TABLE: &str = "query ($name: String) { entity(qualifiedName: $name) {
    id name description parent { name } columns { nodes { id name dataType description classifications { typeName } } } } }";
pub const LINEAGE: &str = "query ($id: ID!, $direction: Direction) {
    lineage(id: $id, direction: $direction, depth: 10) { nodes { id name typeName } edges { from to } truncated } }";
pub const UPDATE: &str = "mutation ($name: String, $values: JSON) {
    entityUpdate(entity: { qualifiedName: $name }, change: { attributes: $values }) { userErrors { message } } }";

pub fn id_of(server: &Server, qualified_name: &str) -> Value {
    server.ask("query ($name: String) { entity(qualifiedName: $name) { id } }", json!({ "name": qualified_name }))["id"]
        .take()
}
