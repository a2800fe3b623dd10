//! What the API stands on.

use std::path::PathBuf;
use std::sync::Arc;

use gazetteer_accounts::Accounts;
use gazetteer_activity::Activity;
use gazetteer_atlas::hooks::Hooks;
use gazetteer_atlas::webhooks::Webhooks;
use gazetteer_catalog::Catalog;
use gazetteer_governance::stewardship::Stewardship;
use gazetteer_hive::Metastore;
use gazetteer_ingest::sources::Sources;
use gazetteer_ingest::{Feeds, Imports};
use gazetteer_operations::Status;

/// Where a browser goes to sign in with the OpenID provider.
pub(crate) const SSO_PATH: &str = "/sign-in/oidc";

pub struct Services {
    pub catalog: Arc<Catalog>,
    pub accounts: Arc<Accounts>,
    pub activity: Activity,
    pub imports: Imports,
    pub feeds: Feeds,
    pub hooks: Arc<Hooks>,
    pub webhooks: Arc<Webhooks>,
    pub sources: Arc<Sources>,
    pub metastore: Arc<Metastore>,
    pub stewardship: Stewardship,
    pub status: Arc<Status>,
    /// Where uploads are kept while they are read. The system's temporary folder is often in memory.
    pub upload_folder: PathBuf,
    /// Where browsers reach the server, without a slash at its end.
    pub public_url: String,
    /// The path in that, which is empty unless a proxy serves us beneath one.
    pub base_path: String,
}
