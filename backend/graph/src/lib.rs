//! A tenant's shape in memory: which entities there are, of what type, and how they are linked.
//! Values stay in the database. Nothing here does I/O.

mod bitmaps;
mod graph;
pub mod lineage;
mod masks;
mod paged;
mod placement;
mod snapshot;
pub mod tags;

pub use graph::{Edge, Graph};
pub use masks::{Masked, Masks};
pub use placement::{Assignment, Placement, Setting};
pub use snapshot::Snapshot;
