//! Takes OpenLineage's events from Kafka. One that comes again changes nothing, so the group's offsets are all that is kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use gazetteer_atlas::hooks::Hooks;
use gazetteer_atlas::is_passing;
use gazetteer_catalog::Tenant;
use gazetteer_formats::openlineage::Event;
use gazetteer_ingest::Feeds;
use gazetteer_kafka::{Consumer, Record};
use gazetteer_model::{Caller, Error, Result};

use crate::BackOff;
use crate::inbox::{AT_ONCE, LONGEST_WAIT, letter};

struct Inbox {
    topic: String,
    feeds: Feeds,
    /// It keeps the dead letters.
    hooks: Arc<Hooks>,
    tenant: Arc<Tenant>,
}

/// It never ends.
pub async fn keep_consuming_lineage(
    consumer: Consumer,
    topic: String,
    feeds: Feeds,
    hooks: Arc<Hooks>,
    tenant: Arc<Tenant>,
) {
    let (inbox, mut back_off) = (Inbox { topic, feeds, hooks, tenant }, BackOff::up_to(LONGEST_WAIT));
    loop {
        let records = match consumer.take(LONGEST_WAIT, AT_ONCE).await {
            Ok(records) => records,
            Err(error) => {
                tracing::warn!(%error, "OpenLineage's events cannot be read for now; check --kafka-brokers and --kafka-settings, and that the topic exists");
                back_off.wait().await;
                continue;
            }
        };
        while let Err(error) = inbox.apply(&records).await {
            tracing::warn!(%error, "OpenLineage's events wait, and will be applied again");
            back_off.wait().await;
        }
        back_off.reset();
        for (partition, next) in BTreeMap::from_iter(records.iter().map(|record| (record.partition, record.offset + 1)))
        {
            if let Err(error) = consumer.commit(partition, next) {
                tracing::warn!(%error, "the consumer group was not told its offset");
            }
        }
    }
}

impl Inbox {
    /// On return each is durable, as a change or as a dead letter.
    async fn apply(&self, records: &[Record]) -> Result<()> {
        let mut good = Vec::new();
        for record in records {
            match Event::parse(&record.payload) {
                Ok(event) => good.push((record, event)),
                Err(fault) => self.set_aside(record, fault.into()).await?,
            }
        }
        match self.take(good.iter().map(|(_, event)| event.clone()).collect()).await {
            Err(error) if !is_passing(&error) => {}
            outcome => return outcome,
        }
        for (record, event) in good {
            match self.take(vec![event]).await {
                Err(error) if !is_passing(&error) => self.set_aside(record, error).await?,
                outcome => outcome?,
            }
        }
        Ok(())
    }

    async fn take(&self, events: Vec<Event>) -> Result<()> {
        self.feeds.take(self.tenant.clone(), &Caller::server(), events).await
    }

    async fn set_aside(&self, record: &Record, why: Error) -> Result<()> {
        let dead = letter(&self.topic, record.partition, (record.offset, record.time), record.payload.clone(), None);
        self.hooks.set_aside(self.tenant.id(), &dead, why).await
    }
}
