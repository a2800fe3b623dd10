//! Imports: jobs that read a file and write it to the catalog. And the sheets that go out, to come back edited.

mod archive;
mod chunks;
mod far_links;
mod jobs;
pub mod listing;
mod report;
mod sheets;
pub mod sql;

pub use jobs::{Import, Imports, Options};
pub use report::{CellChange, Counts, Problem, Report, Stage};
pub use sheets::export as export_sheet;
