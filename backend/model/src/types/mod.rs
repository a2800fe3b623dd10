//! The type system: definitions as users write them, and the checked form that they resolve to.

mod builtin;
mod data_type;
mod definition;
mod ends;
mod evolve;
mod extend;
mod presentation;
mod resolve;
mod resolver;
mod shape;
mod system;

pub use builtin::well_known;
pub use data_type::*;
pub use definition::*;
pub use evolve::{TypeChange, Usage};
pub use system::*;
