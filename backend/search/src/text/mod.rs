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

pub(crate) use self::chinese::{initials, readings};
pub use self::explain::{Match, explain};
pub(crate) use self::pasted::{bare, endings};
pub(crate) use self::rank::Standing;
pub use self::texts::Place;
pub(crate) use self::texts::texts;
pub(crate) use self::words::{Word, WordTokenizer, fold, words};
