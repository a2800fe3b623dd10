//! What several targets share.

pub mod feeds;
pub mod json_lines;
pub mod writes;
