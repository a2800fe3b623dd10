//! What a caller may see and do in one snapshot, as sets of entities. Nothing here does I/O.

mod access;
mod check;
mod explain;
mod masking;
mod select;

pub use access::{Access, Profile};
pub use check::check;
pub use explain::{Explanation, Ground, explain};
