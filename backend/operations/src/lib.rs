//! What keeps a running server in order: its status, its fellow replicas and the length of history.

mod history;
mod status;

pub use gazetteer_catalog::Vitals;
pub use gazetteer_store::{ReplicaRow as Replica, format_version};
pub use history::forget_history;
pub use status::{Status, resident_bytes};
