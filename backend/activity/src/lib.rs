//! What people do in a catalog without changing it. None of it is in the log.

mod saved_searches;
mod visits;

use gazetteer_store::Store;

pub use gazetteer_store::SavedSearchRow as SavedSearch;
pub use saved_searches::SavedSearchChange;
pub use visits::KEPT_DAYS;

pub struct Activity {
    store: Store,
}

impl Activity {
    pub fn new(store: Store) -> Self {
        Self { store }
    }
}
