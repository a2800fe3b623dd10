//! What lies between the socket and the doors.

mod admission;
mod arrival;
mod body;
mod listen;
mod metrics;
pub mod origins;
mod probes;
mod refusal;
pub mod web;

pub use admission::Gate;
pub use arrival::public_url;
pub use listen::Listener;
