//! The GraphQL door. Resolvers only translate: the rules live in the crates below.

#![expect(clippy::too_many_arguments, reason = "a resolver has one for each argument of its field")]
#![recursion_limit = "256"]

mod access;
mod arguments;
mod bulk;
mod business;
mod context;
mod effect;
mod entity;
mod errors;
mod events;
mod figures;
mod glossary;
mod history;
mod hive;
mod http;
mod impact;
mod imports;
mod limits;
mod lineage;
mod map;
mod merging;
mod node;
mod paging;
mod runs;
mod scalars;
mod schema;
mod scope;
mod search;
mod services;
mod sheets;
mod sources;
mod sql;
mod status;
mod stewardship;
mod tags;
mod typed;
mod types;
mod visits;
mod writes;

pub use self::http::{language_of, router};
pub use self::schema::schema_text;
pub use self::services::Services;
