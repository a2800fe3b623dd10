//! Finds entities by their words, and narrows them by what the snapshot knows.

mod chinese;
mod explain;
mod filter;
mod index;
mod pasted;
mod query;
mod rank;
mod text_query;
mod texts;
mod words;

pub use explain::{Match, explain};
pub use filter::{Facets, Filter};
pub use index::{Index, Searcher};
pub use query::{Hit, Hits, TEXT_LENGTH, Wanted};
pub use texts::Place;
