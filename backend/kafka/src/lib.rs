//! The Kafka client. No type of its library leaves this crate.

mod brokers;
mod topics;

pub use brokers::{Brokers, Sasl, Tls};
pub use topics::{Topic, Topics};
