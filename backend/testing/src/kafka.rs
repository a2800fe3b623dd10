//! The real broker of `make test-clients`.

use futures_util::FutureExt;
use rdkafka::ClientConfig;
use rdkafka::admin::{AdminClient, AdminOptions, NewTopic, TopicReplication, TopicResult};
use rdkafka::client::DefaultClientContext;
use rdkafka::error::KafkaResult;

pub struct Kafka {
    pub address: String,
    admin: AdminClient<DefaultClientContext>,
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
        let address = crate::peer("KAFKA")?;
        Some(Self {
            admin: ClientConfig::new().set("bootstrap.servers", &address).create().expect("a client is made"),
            address,
        })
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
