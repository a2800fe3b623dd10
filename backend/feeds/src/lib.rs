//! The routes that OpenLineage's clients and DataHub's REST sink call. It only translates, and answers in English.

mod datahub;
mod openlineage;
mod sender;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use gazetteer_accounts::Accounts;
use gazetteer_catalog::Catalog;
use gazetteer_ingest::Feeds;
use tower_http::decompression::RequestDecompressionLayer;

/// Once unpacked. DataHub's sink sends 15 MiB at most.
const BODY_BYTES: usize = 32 << 20;
const RECORDS: usize = 10_000;

pub struct Services {
    pub catalog: Arc<Catalog>,
    pub accounts: Arc<Accounts>,
    pub feeds: Feeds,
}

type Routes = Router<Arc<Services>>;

fn routes() -> Routes {
    openlineage::routes().nest("/datahub", datahub::routes())
}

/// The router's own account of its paths, from which a test learns of each.
#[doc(hidden)]
pub fn outline() -> String {
    format!("{:?}", routes())
}

pub fn router(services: Services) -> Router {
    routes()
        .route_layer(DefaultBodyLimit::max(BODY_BYTES))
        .route_layer(RequestDecompressionLayer::new())
        .with_state(Arc::new(services))
}
