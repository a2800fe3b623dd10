//! The Kafka client. No type of its library leaves this crate.

mod brokers;
mod consumer;
mod producer;
mod topics;

use gazetteer_model::Error;
use rdkafka::error::KafkaError;

pub use brokers::{Brokers, Sasl, Tls};
pub use consumer::{Consumer, Record};
pub use producer::Producer;
pub use topics::{Topic, Topics};

const PART: &str = "Kafka";

/// The library's own message would repeat a setting's value, which may be a password.
fn refused(error: KafkaError) -> Error {
    match error {
        KafkaError::ClientConfig(.., name, _) => {
            Error::failed(PART, format!("its client does not take the setting {name}, or not with that value"))
        }
        other => Error::failed(PART, other),
    }
}
