//! Other systems' files and messages. Each is parsed once, here, so that its quirks stay out of the core.

pub mod atlas;
pub mod hive;
pub mod json;
pub mod scripts;
pub mod sheet;
pub mod text;
pub mod thrift;
