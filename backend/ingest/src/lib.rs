//! Imports and crawls: jobs that read a file or a source and write it to the catalog. And the sheets that go out, to come back edited.

mod archive;
mod crawl;
pub mod csv_lists;
mod feeds;
mod imports;
mod jobs;
mod plan;
mod report;
pub mod served;
mod sheets;
pub mod sources;
pub mod sql;
pub mod twins;

pub use crawl::system_of;
pub use feeds::{Feeds, ForeignAspect};
pub use imports::{Import, Imports};
pub use jobs::{LISTING_ENDING, Options};
pub use report::{CellChange, Counts, Problem, Report, Stage};
pub use sheets::export as export_sheet;
