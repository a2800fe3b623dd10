//! Lists a cluster's topics, and reads no message.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use gazetteer_model::{ErrorCode, Fault, say};
use rdkafka::ClientContext;
use rdkafka::config::RDKafkaLogLevel;
use rdkafka::consumer::{BaseConsumer, Consumer, ConsumerContext};
use rdkafka::error::{KafkaError, RDKafkaErrorCode};
use rdkafka::metadata::Metadata;

use crate::Brokers;

const ABSENT: &str = "gazetteer-no-such-topic";
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LISTING: Duration = Duration::from_secs(60);

pub struct Topic {
    pub name: String,
    pub partitions: usize,
    pub replicas: usize,
}

pub struct Topics {
    pub topics: Vec<Topic>,
    /// False when the user's rights may hide some.
    pub are_all: bool,
}

/// A failed request only says that it timed out. The cause comes here.
#[derive(Default)]
struct Trouble(Mutex<Option<(Option<RDKafkaErrorCode>, String)>>);

impl ClientContext for Trouble {
    fn log(&self, _: RDKafkaLogLevel, _: &str, _: &str) {}

    fn error(&self, error: KafkaError, reason: &str) {
        let code = error.rdkafka_error_code();
        if code != Some(RDKafkaErrorCode::AllBrokersDown) {
            self.0.lock().expect("nothing panics with it").get_or_insert((code, reason.to_owned()));
        }
    }
}

impl ConsumerContext for Trouble {}

fn unreached(cause: impl std::fmt::Display) -> Fault {
    let message = say!("its broker did not answer ({cause}); check the address, the user and sslmode");
    Fault::new(ErrorCode::Unavailable, message)
}

impl Brokers {
    /// It blocks. Each request has a client of its own, so that it goes to the broker that was named, and not to
    /// those which that broker names.
    pub fn topics(&self, patience: Duration) -> Result<Topics, Fault> {
        // A broker admits that a topic does not exist only to a user whose rights would cover it.
        let absent = self.first_answer(ABSENT, patience)?;
        let denied = Some(RDKafkaErrorCode::TopicAuthorizationFailed);
        let are_all = absent.topics().iter().all(|topic| topic.error().map(Into::into) != denied);
        let all = self.client()?.fetch_metadata(None, LISTING).map_err(unreached)?;
        let topics = all.topics().iter().map(|topic| Topic {
            name: topic.name().to_owned(),
            partitions: topic.partitions().len(),
            replicas: topic.partitions().first().map_or(0, |partition| partition.replicas().len()),
        });
        Ok(Topics { topics: topics.collect(), are_all })
    }

    fn client(&self) -> Result<BaseConsumer<Trouble>, Fault> {
        let made = self.config(&[]).set("allow.auto.create.topics", "false").create_with_context(Trouble::default());
        // The library's own message would repeat the setting's value, which may be the password.
        made.map_err(|_| {
            Fault::new(
                ErrorCode::InvalidValue,
                say!("the Kafka client refuses these settings; give a user with a password"),
            )
        })
    }

    fn first_answer(&self, topic: &str, patience: Duration) -> Result<Metadata, Fault> {
        let (client, deadline, mut wait) = (self.client()?, Instant::now() + patience, FIRST_WAIT);
        loop {
            let error = match client.fetch_metadata(Some(topic), wait) {
                Ok(metadata) => return Ok(metadata),
                Err(error) => error,
            };
            while client.poll(Duration::from_millis(10)).is_some() {}
            wait = (wait * 2).min(deadline.saturating_duration_since(Instant::now()));
            match client.context().0.lock().expect("nothing panics with it").take() {
                Some((Some(RDKafkaErrorCode::Authentication), reason)) => {
                    let message =
                        say!("it refused the sign-in ({reason}); check the user, the password and the mechanism");
                    return Err(Fault::new(ErrorCode::InvalidValue, message));
                }
                Some((_, reason)) => return Err(unreached(reason)),
                None if wait.is_zero() => return Err(unreached(error)),
                None => {}
            }
        }
    }
}
