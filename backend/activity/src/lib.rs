//! What people and their systems do without changing the catalog. None of it is in the log.

mod runs;
mod saved_searches;
mod usage;
mod visits;

use gazetteer_model::{Result, TenantId};
use gazetteer_store::Store;

pub use gazetteer_store::{SavedSearchRow as SavedSearch, SubjectRow, Usage};
pub use runs::FeedNews;
pub use saved_searches::{SavedSearchChange, atlas_definition, atlas_form};
pub use usage::{Sighting, Use};
pub use visits::KEPT_DAYS;

#[derive(Clone)]
pub struct Activity {
    store: Store,
}

impl Activity {
    pub fn new(store: Store) -> Self {
        Self { store }
    }

    /// As [`Store::feed_turn`].
    pub async fn feed_turn(&self, tenant: TenantId) -> Result<impl Send + use<>> {
        self.store.feed_turn(tenant).await
    }
}
