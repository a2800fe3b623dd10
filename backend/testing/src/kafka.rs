//! The real broker of `make test-clients`.

use futures_util::FutureExt;
use rdkafka::admin::{AdminClient, AdminOptions, NewTopic, TopicReplication, TopicResult};
use rdkafka::client::DefaultClientContext;
use rdkafka::consumer::{BaseConsumer, Consumer};
use rdkafka::error::KafkaResult;
use rdkafka::producer::{BaseProducer, BaseRecord, Producer};
use rdkafka::{ClientConfig, Message};

const PATIENCE: std::time::Duration = std::time::Duration::from_secs(120);

pub struct Kafka {
    pub address: String,
    admin: AdminClient<DefaultClientContext>,
}

fn config(address: &str) -> ClientConfig {
    ClientConfig::from_iter([("bootstrap.servers".to_owned(), address.to_owned())])
}

fn until<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let mut answers = (0..6_000).filter_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        ask()
    });
    answers.next().expect("the broker does it within a minute")
}

fn done(request: impl Future<Output = KafkaResult<Vec<TopicResult>>>) {
    let mut request = std::pin::pin!(request);
    let results = until(|| request.as_mut().now_or_never()).expect("the broker answers");
    assert!(results.iter().all(Result::is_ok), "{results:?}");
}

impl Kafka {
    pub fn shared() -> Option<Self> {
        crate::peer("KAFKA").map(Self::at)
    }

    pub(crate) fn at(address: String) -> Self {
        Self { admin: config(&address).create().expect("a client is made"), address }
    }

    /// Without keys, as hooks send them. Returns when the broker has them all.
    pub fn send(&self, topic: &str, records: impl IntoIterator<Item = String>) {
        self.send_stamped(topic, None, records);
    }

    /// By a clock that shows that time.
    pub fn send_stamped(&self, topic: &str, time: Option<i64>, records: impl IntoIterator<Item = String>) {
        let producer: BaseProducer = config(&self.address).create().expect("a client is made");
        for record in records {
            producer
                .send(BaseRecord { timestamp: time, ..BaseRecord::<(), _>::to(topic).payload(&record) })
                .map_err(|(cause, _)| cause)
                .expect("the queue has room");
        }
        producer.flush(PATIENCE).expect("the broker takes them");
    }

    /// From the start, until `is_last` says so of a record's key and text.
    pub fn read_until(&self, topic: &str, mut is_last: impl FnMut(&str, &str) -> bool) {
        let mut config = config(&self.address);
        config
            .set("group.id", uuid::Uuid::now_v7().to_string())
            .set("auto.offset.reset", "earliest")
            .set("fetch.queue.backoff.ms", "10");
        let consumer: BaseConsumer = config.create().expect("a client is made");
        consumer.subscribe(&[topic]).expect("it subscribes");
        let text = |bytes: Option<&[u8]>| String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned();
        // A poll also comes back empty when it has served a rebalance.
        let next = || (0..PATIENCE.as_secs()).find_map(|_| consumer.poll(std::time::Duration::from_secs(1))?.ok());
        let mut records = std::iter::from_fn(next);
        assert!(records.any(|record| is_last(&text(record.key()), &text(record.payload()))), "no more records came");
    }

    /// Returns when the broker lists it.
    pub fn create(&self, topic: &str, partitions: i32) {
        done(
            self.admin
                .create_topics(&[NewTopic::new(topic, partitions, TopicReplication::Fixed(1))], &AdminOptions::new()),
        );
        until(|| self.has(topic).then_some(()));
    }

    pub fn delete(&self, topic: &str) {
        done(self.admin.delete_topics(&[topic], &AdminOptions::new()));
        until(|| (!self.has(topic)).then_some(()));
    }

    pub fn has(&self, topic: &str) -> bool {
        let all =
            self.admin.inner().fetch_metadata(None, std::time::Duration::from_secs(30)).expect("the broker answers");
        all.topics().iter().any(|one| one.name() == topic)
    }
}
