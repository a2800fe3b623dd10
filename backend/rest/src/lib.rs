//! Atlas's REST API, under `/api/atlas`. It only translates. Its messages are in English, as Atlas's are.

mod admin;
mod archives;
mod ask;
mod audit;
mod classifications;
mod entities;
mod entry;
mod glossary;
mod hooks;
mod lineage;
mod marks;
mod mutations;
mod relationships;
mod reply;
mod search;
mod sheets;
mod types;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use gazetteer_accounts::Accounts;
use gazetteer_activity::Activity;
use gazetteer_atlas::hooks::Hooks;
use gazetteer_catalog::Catalog;
use gazetteer_formats::atlas::Assembler;
use gazetteer_ingest::Imports;
use gazetteer_model::TenantId;
use tower_http::normalize_path::NormalizePath;

use crate::reply::Refusal;

const BODY_BYTES: usize = 64 << 20;

/// What the door stands on.
pub struct Services {
    pub catalog: Arc<Catalog>,
    pub accounts: Arc<Accounts>,
    pub activity: Activity,
    pub imports: Imports,
    pub hooks: Arc<Hooks>,
    pub hook_topic: String,
    pub has_lineage_on_demand: bool,
    /// Where archives are kept while they are read or sent.
    pub folder: PathBuf,
}

struct Shared {
    services: Services,
    /// For the split messages that come by the notification route.
    assemblers: Mutex<HashMap<TenantId, Assembler>>,
}

type Routes = Router<Arc<Shared>>;

fn routes() -> Routes {
    let version_2 = [
        ("/types", types::routes()),
        ("/entity", entities::routes().merge(classifications::routes()).merge(marks::routes()).merge(audit::routes())),
        ("/relationship", relationships::routes()),
        ("/lineage", lineage::routes()),
        ("/glossary", glossary::routes()),
        ("/search", search::routes()),
        ("/notification", hooks::routes()),
    ];
    let version_2 = version_2.into_iter().fold(sheets::routes(), |all, (path, routes)| all.nest(path, routes));
    Routes::new()
        .nest("/v2", version_2.merge(admin::index_routes()))
        .nest("/admin", admin::routes().merge(archives::routes()))
}

/// The router's own account of its paths, from which a test learns of each.
#[doc(hidden)]
pub fn outline() -> String {
    format!("{:?}", routes())
}

/// axum refuses a large body in plain text, and names no limit.
async fn with_limit_stated(reply: Response) -> Response {
    let is_plain = reply.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/"));
    match reply.status() {
        StatusCode::PAYLOAD_TOO_LARGE if is_plain => Refusal::too_large(BODY_BYTES).into_response(),
        _ => reply,
    }
}

pub fn router(services: Services) -> Router {
    let shared = Arc::new(Shared { services, assemblers: Mutex::default() });
    let routes = routes()
        .fallback(async || {
            Refusal::new("404-00-000", "there is no such route; docs/atlas.md lists those that are left out")
        })
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(axum::middleware::map_response(with_limit_stated))
        .layer(axum::middleware::from_fn_with_state(shared.clone(), entry::log_denials))
        .with_state(shared);
    // Clients end some paths with a slash.
    Router::new().nest_service("/api/atlas", NormalizePath::trim_trailing_slash(routes))
}
