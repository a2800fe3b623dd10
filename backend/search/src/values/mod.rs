//! Attribute values in the index. Each is one term: a hash of its path, and then the value in a form that sorts.

mod check;
mod encoded;
mod scan;
mod walk;

pub(crate) use check::CHOICES;
pub use check::{Check, Comparison, Test};
pub(crate) use encoded::{Encoded, Kind};
pub(crate) use scan::{Scan, Visit};
pub use walk::Field;
pub(crate) use walk::{Address, SYSTEM_ATTRIBUTES, each_term};
