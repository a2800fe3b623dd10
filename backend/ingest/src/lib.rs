//! Imports: long jobs that read a file and write it as many batches.

mod archive;
mod chunks;
mod far_links;
mod jobs;
mod report;

pub use jobs::{Import, Imports, Options};
pub use report::{Counts, Problem, Report, Stage};
