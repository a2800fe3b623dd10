//! Opens tenants, gives views of them and commits batches. Only this crate reads or writes entities.

mod catalog;
mod catch_up;
mod check;
pub mod history;
mod indexer;
mod journal;
mod lookup;
mod past;
mod plan;
mod receipt;
mod records;
mod saved;
mod shared;
mod sight;
mod tenant;
mod view;
mod vitals;
mod writer;

use gazetteer_model::{Error, Language, Result};

pub use catalog::Catalog;
pub use check::{Findings, check};
pub use gazetteer_policy::{Explanation, Ground};
pub use plan::{Pending, Rules};
pub use receipt::{Outcome, Receipt, Written};
pub use tenant::Tenant;
pub use view::{SearchView, View};
pub use vitals::Vitals;
pub use writer::Rider;

/// Runs work that would hold up other requests on a thread of its own. A panic in it becomes an error.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let (language, span) = (Language::current(), tracing::Span::current());
    tokio::task::spawn_blocking(move || span.in_scope(|| language.speak_now(work)))
        .await
        .map_err(|cause| Error::failed("a background task", cause))?
}
