//! Writes to a topic, in order.

use futures_util::future::join_all;
use gazetteer_model::{Error, Result};
use rdkafka::producer::{FutureProducer, FutureRecord};

use crate::{Brokers, PART};

pub struct Producer {
    client: FutureProducer,
    topic: String,
}

impl Brokers {
    pub fn producer(&self, topic: &str) -> Result<Producer> {
        let defaults =
            [("enable.idempotence", "true"), ("message.timeout.ms", "10000"), ("partitioner", "murmur2_random")];
        Ok(Producer { client: self.config(&defaults).create().map_err(crate::refused)?, topic: topic.to_owned() })
    }
}

impl Producer {
    /// Each has a key and a payload. On return the brokers have them all; after an error they may have some.
    pub async fn send(&self, records: &[(String, Vec<u8>)]) -> Result<()> {
        let failed = |cause| Error::failed(PART, cause);
        let queue = |(key, payload): &(String, Vec<u8>)| {
            self.client
                .send_result(FutureRecord::to(&self.topic).key(key).payload(payload))
                .map_err(|(cause, _)| failed(cause))
        };
        for delivery in join_all(records.iter().map(queue).collect::<Result<Vec<_>>>()?).await {
            delivery.map_err(|cause| Error::failed(PART, cause))?.map_err(|(cause, _)| failed(cause))?;
        }
        Ok(())
    }
}
