//! Finds entities by their words, and narrows them by what the snapshot knows.

mod filter;
mod index;
mod query;
mod words;

pub use filter::{Facets, Filter};
pub use index::{Index, Searcher};
pub use query::{Hit, Hits, TEXT_LENGTH};
