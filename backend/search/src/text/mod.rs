//! Finds entities by their words, ranks them, and says why.

mod chinese;
mod explain;
mod hits;
mod inside;
mod pasted;
mod rank;
mod scored;
mod texts;
mod typed;
mod words;

pub(crate) use chinese::{initials, readings};
pub use explain::{Match, explain};
pub(crate) use pasted::{bare, endings};
pub(crate) use rank::Standing;
pub use texts::Place;
pub(crate) use texts::texts;
pub(crate) use words::{Word, WordTokenizer, fold, words};
