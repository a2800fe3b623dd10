//! Attribute values in the index. Each is one term: a hash of its path, and then the value in a form that sorts.

mod check;
mod encoded;
mod scan;
mod walk;

pub(crate) use self::check::CHOICES;
pub use self::check::{Check, Comparison, Test};
pub(crate) use self::encoded::{Encoded, Kind};
pub(crate) use self::scan::{Scan, Visit};
pub use self::walk::Field;
pub(crate) use self::walk::{Address, SYSTEM_ATTRIBUTES, each_term};
