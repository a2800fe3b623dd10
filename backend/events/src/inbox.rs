//! Takes hooks' messages from Kafka.
//!
//! Where each partition stands is stored with the change that its message made, so a record that comes again is known
//! and passed over. The group's own offsets only say where reading starts.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use gazetteer_atlas::hooks::{Hooks, Letter};
use gazetteer_catalog::Tenant;
use gazetteer_formats::atlas::Assembler;
use gazetteer_kafka::{Consumer, Record};
use gazetteer_model::{Caller, Fault, Guid, Millis, Result};

use crate::BackOff;

/// Records and bytes.
pub(crate) const AT_ONCE: (usize, usize) = (2_000, 16 << 20);
const UNPACKED_AT_ONCE: usize = 64 << 20;
/// After so long without a record, searches are promised what has come.
const IDLE: Duration = Duration::from_millis(50);
const WARN_EVERY: Duration = Duration::from_secs(60);
pub(crate) const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// The last offset that was applied, and the latest time of any record up to it.
#[derive(Clone, Copy)]
struct Mark(i64, Millis);

impl Mark {
    fn read(text: &str) -> Self {
        let numbers = text.split_once(' ').and_then(|(offset, time)| offset.parse().ok().zip(time.parse().ok()));
        numbers.map_or(Self(-1, Millis::MIN), |(offset, time)| Self(offset, time))
    }

    /// A topic that was made again starts its offsets again, and the time tells its records from the old ones.
    fn covers(self, other: Self) -> bool {
        other.0 <= self.0 && other.1 <= self.1
    }
}

struct Inbox {
    hooks: Arc<Hooks>,
    tenant: Arc<Tenant>,
    topic: String,
    assemblers: HashMap<i32, Assembler>,
}

/// It never ends.
pub async fn keep_consuming(consumer: Consumer, topic: String, hooks: Arc<Hooks>, tenant: Arc<Tenant>) {
    let mut inbox = Inbox { hooks, tenant, topic, assemblers: HashMap::new() };
    let (mut back_off, mut is_settled) = (BackOff::up_to(LONGEST_WAIT), true);
    let mut warned = HashMap::<String, Instant>::new();
    while inbox.hooks.finish_follow_ups(&inbox.tenant).await.is_err() {
        back_off.wait().await;
    }
    loop {
        // The next owner of a partition reads its waiting parts again.
        inbox.assemblers.retain(|partition, _| consumer.has(*partition));
        inbox.give_up_parts(&mut back_off).await;
        let records = match consumer.take(if is_settled { LONGEST_WAIT } else { IDLE }, AT_ONCE).await {
            Ok(records) => records,
            // The client mends its connections by itself.
            Err(error) => {
                let last = warned.get(&error.to_string());
                if last.is_none_or(|last| last.elapsed() > WARN_EVERY) {
                    tracing::warn!(%error, "hooks' messages cannot be read for now; check --kafka-brokers and --kafka-settings, and that the topic exists");
                    warned.insert(error.to_string(), Instant::now());
                }
                Vec::new()
            }
        };
        if records.is_empty() && !is_settled {
            is_settled = inbox.tenant.settle().await.is_ok();
        }
        let mut by_partition = BTreeMap::<i32, Vec<Record>>::new();
        records.into_iter().for_each(|record| by_partition.entry(record.partition).or_default().push(record));
        for (partition, records) in by_partition {
            let mut records = records.into_iter().peekable();
            while records.peek().is_some() {
                let (mut letters, next) = inbox.next_letters(partition, &mut records);
                while let Err(error) = inbox.apply(&consumer, partition, &mut letters).await {
                    tracing::warn!(%error, "hooks' messages wait, and will be applied again");
                    back_off.wait().await;
                }
                back_off.reset();
                is_settled = false;
                let first_waiting = inbox.assemblers[&partition].first_waiting();
                if let Err(error) = consumer.commit(partition, first_waiting.unwrap_or(next)) {
                    tracing::warn!(%error, "the consumer group was not told its offset");
                }
            }
        }
    }
}

pub(crate) fn letter(
    topic: &str,
    partition: i32,
    (offset, time): (i64, Millis),
    text: Vec<u8>,
    fault: Option<Fault>,
) -> Letter {
    let place = format!("{topic}, partition {partition}, offset {offset}");
    let id = Guid::new_v5(&Guid::NAMESPACE_OID, format!("{place} {time}").as_bytes());
    Letter { id, place, text, fault, mark: String::new() }
}

impl Inbox {
    /// With the offset that follows them. It stops at a size, since each record may unpack to far more than its own.
    fn next_letters(&mut self, partition: i32, records: impl Iterator<Item = Record>) -> (Vec<(Mark, Letter)>, i64) {
        let (assembler, mut letters) = (self.assemblers.entry(partition).or_default(), Vec::new());
        let (mut size, mut next) = (0, 0);
        for Record { offset, time, payload, .. } in records {
            next = offset + 1;
            let (text, fault) = match assembler.take(&payload, offset) {
                Ok(Some(whole)) => (whole, None),
                Ok(None) => continue,
                Err(fault) => (payload, Some(fault)),
            };
            size += text.len();
            letters.push((Mark(offset, time), letter(&self.topic, partition, (offset, time), text, fault)));
            if size >= UNPACKED_AT_ONCE {
                break;
            }
        }
        (letters, next)
    }

    /// Sets aside the split messages whose other parts have not come.
    async fn give_up_parts(&mut self, back_off: &mut BackOff) {
        for (partition, assembler) in &mut self.assemblers {
            for (offset, parts, fault) in assembler.expired() {
                let lost = letter(&self.topic, *partition, (offset, 0), parts, None);
                while self.hooks.set_aside(self.tenant.id(), &lost, fault.clone().into()).await.is_err() {
                    back_off.wait().await;
                }
            }
        }
    }

    /// Leaves out those that have been applied, by this server or another.
    async fn apply(&self, consumer: &Consumer, partition: i32, letters: &mut Vec<(Mark, Letter)>) -> Result<()> {
        let stream = self.hooks.stream(&self.tenant, format!("kafka:{}:{partition}", self.topic)).await?;
        let mut reached = Mark::read(&stream.mark);
        // A clock that ran ahead makes a new topic's records look old. But the old topic never ended before the mark.
        if letters.first().is_some_and(|(own, _)| reached.covers(*own)) && consumer.end_of(partition)? <= reached.0 {
            reached = Mark::read("");
        }
        let count = letters.len();
        letters.retain_mut(|(own, letter)| {
            let is_new = !reached.covers(*own);
            if is_new {
                reached = Mark(own.0, own.1.max(reached.1));
                letter.mark = format!("{} {}", reached.0, reached.1);
            }
            is_new
        });
        if letters.len() < count {
            tracing::warn!(
                stream = stream.name,
                "{} records were applied before, and are passed over",
                count - letters.len()
            );
        }
        let (marks, all): (Vec<_>, Vec<_>) = std::mem::take(letters).into_iter().unzip();
        let applied = self.hooks.apply(&self.tenant, &Caller::server(), Some(stream), &all).await;
        letters.extend(marks.into_iter().zip(all));
        if letters.is_empty() { self.hooks.finish_follow_ups(&self.tenant).await } else { applied }
    }
}
