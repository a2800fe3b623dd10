//! The GraphQL door. Resolvers only translate: the rules live in the crates below.

mod accounts;
mod context;
mod entity;
mod errors;
mod http;
mod imports;
mod limits;
mod lineage;
mod node;
mod paging;
mod scope;
mod search;
mod types;
mod writes;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use async_graphql::{EmptySubscription, Json, MergedObject, SDLExportOptions};
use chrono::{DateTime, Utc};
use gazetteer_accounts::Accounts;
use gazetteer_catalog::Catalog;
use gazetteer_ingest::Imports;
use serde_json::Value;

pub use http::router;

/// What the API stands on.
pub struct Services {
    pub catalog: Arc<Catalog>,
    pub accounts: Arc<Accounts>,
    pub imports: Imports,
    /// Where uploads are kept while they are read. The system's temporary folder is often in memory.
    pub upload_folder: PathBuf,
}

/// All that can be read. The fields of one request see the catalog at one moment.
#[derive(MergedObject, Default)]
struct Query(
    entity::EntityQuery,
    search::SearchQuery,
    lineage::LineageQuery,
    types::TypeQuery,
    node::NodeQuery,
    imports::ImportQuery,
    accounts::AccountQuery,
);

/// All that can be changed. Each mutation is all or nothing, and durable when it answers. Mistakes that the caller
/// can mend come back as `userErrors`.
#[derive(MergedObject, Default)]
struct Mutation(writes::EntityMutation, types::TypeMutation, imports::ImportMutation, accounts::AccountMutation);

type Schema = async_graphql::Schema<Query, Mutation, EmptySubscription>;

fn schema() -> Schema {
    Schema::build(Query::default(), Mutation::default(), EmptySubscription)
        .limit_recursive_depth(limits::NESTING)
        .override_output_type_description::<DateTime<Utc>>("A moment in RFC 3339, such as `2026-03-01T08:30:00Z`.")
        .override_output_type_description::<Json<Value>>("Any JSON. In variables, a number keeps all of its digits.")
        .override_output_type_description::<BTreeMap<String, String>>("A JSON object whose values are text.")
        .finish()
}

/// The text of `schema.graphql`.
pub fn schema_text() -> String {
    schema()
        .sdl_with_options(SDLExportOptions::new().prefer_single_line_descriptions().use_space_ident().indent_width(2))
}
