//! Other systems' files and messages. Each is parsed once, here, so that its quirks stay out of the core.

pub mod atlas;
pub mod datahub;
pub mod dbt;
pub mod feed;
pub mod hive;
pub mod json;
pub mod json_size;
pub mod openlineage;
pub mod scripts;
pub mod sheet;
pub mod text;
pub mod thrift;
mod yaml;
