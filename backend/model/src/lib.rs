//! What a catalog holds and what may be written to it. Nothing here does I/O.

// So that `say!` finds `Language` by the same path here as elsewhere.
extern crate self as gazetteer_model;

mod batch;
mod caller;
mod entity;
mod fault;
mod ids;
mod language;
pub mod limits;
mod names;
mod origin;
mod policy;
mod run;
mod schema_change;
mod security;
mod statistics;
pub mod systems;
pub mod types;
pub mod value;

pub use batch::*;
pub use caller::*;
pub use entity::*;
pub use fault::*;
pub use gazetteer_say::say;
pub use ids::*;
pub use language::*;
pub use names::*;
pub use origin::*;
pub use policy::*;
pub use run::*;
pub use schema_change::*;
pub use security::*;
pub use statistics::*;

/// Attribute values by name, in the canonical form that [`value::Checker`] gives them.
pub type Values = serde_json::Map<String, serde_json::Value>;
