//! The type system and its values, through the crate's public interface.

mod built_in;
mod evolution;
mod faults;
mod inheritance;
mod limits;
mod links;
mod resolving;
mod support;
mod values;
