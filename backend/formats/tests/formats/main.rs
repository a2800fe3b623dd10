//! Other systems' formats, through the crate's public interface.

mod atlas_models;
mod built_in_types;
mod odd_feeds;
mod typedefs;
