//! Reads a topic as a member of a consumer group.

use std::time::Duration;

use futures_util::FutureExt;
use gazetteer_model::{Error, Millis, Result};
use rdkafka::consumer::{CommitMode, Consumer as _, StreamConsumer};
use rdkafka::message::BorrowedMessage;
use rdkafka::{Message, Offset, TopicPartitionList};

use crate::{Brokers, PART};

pub struct Record {
    pub partition: i32,
    pub offset: i64,
    /// As its producer or its broker stamped it.
    pub time: Millis,
    pub payload: Vec<u8>,
}

pub struct Consumer {
    client: StreamConsumer,
    topic: String,
}

impl Brokers {
    /// A group that has read nothing starts at the beginning.
    pub fn consumer(&self, group: &str, topic: &str) -> Result<Consumer> {
        let defaults = [
            ("auto.offset.reset", "earliest"),
            ("allow.auto.create.topics", "true"),
            // How long a server that was killed keeps its partitions.
            ("session.timeout.ms", "10000"),
            ("topic.metadata.refresh.interval.ms", "10000"),
            ("fetch.queue.backoff.ms", "50"),
        ];
        let made = self.config(&defaults).set("group.id", group).set("enable.auto.commit", "false").create();
        let client: StreamConsumer = made.map_err(crate::refused)?;
        client.subscribe(&[topic]).map_err(crate::refused)?;
        Ok(Consumer { client, topic: topic.to_owned() })
    }
}

impl Consumer {
    /// Waits for one record, and takes those that are there with it. Empty if none came in time.
    pub async fn take(&self, patience: Duration, (most, most_bytes): (usize, usize)) -> Result<Vec<Record>> {
        let record = |message: BorrowedMessage| Record {
            partition: message.partition(),
            offset: message.offset(),
            time: message.timestamp().to_millis().unwrap_or_default(),
            payload: message.payload().unwrap_or_default().to_vec(),
        };
        let Ok(first) = tokio::time::timeout(patience, self.client.recv()).await else { return Ok(Vec::new()) };
        let mut records = vec![record(first.map_err(|cause| Error::failed(PART, cause))?)];
        let mut bytes = records[0].payload.len();
        while records.len() < most
            && bytes < most_bytes
            && let Some(Ok(message)) = self.client.recv().now_or_never()
        {
            bytes += message.payload_len();
            records.push(record(message));
        }
        Ok(records)
    }

    /// Whether the group has given it that partition.
    pub fn has(&self, partition: i32) -> bool {
        self.client.assignment().is_ok_and(|own| own.find_partition(&self.topic, partition).is_some())
    }

    /// The offset that the next record will get. It blocks while it asks.
    pub fn end_of(&self, partition: i32) -> Result<i64> {
        let asked = || self.client.fetch_watermarks(&self.topic, partition, Duration::from_secs(10));
        tokio::task::block_in_place(asked).map(|(_, end)| end).map_err(|cause| Error::failed(PART, cause))
    }

    /// Tells the group where reading should go on. It does not wait for the answer.
    pub fn commit(&self, partition: i32, next: i64) -> Result<()> {
        let mut offsets = TopicPartitionList::new();
        let listed = offsets.add_partition_offset(&self.topic, partition, Offset::Offset(next));
        listed
            .and_then(|()| self.client.commit(&offsets, CommitMode::Async))
            .map_err(|cause| Error::failed(PART, cause))
    }
}
