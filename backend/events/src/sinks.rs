//! Where notifications go: a topic, or webhooks.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use gazetteer_atlas::notifications::NotificationKind;
use gazetteer_atlas::webhooks::{STREAMS, WebhookRow, Webhooks, stream_of};
use gazetteer_catalog::{Catalog, Tenant};
use gazetteer_formats::atlas::{enveloped, records, to_bytes};
use gazetteer_kafka::Producer;
use gazetteer_model::{Caller, Error, Guid, Result, now};
use gazetteer_store::Store;
use serde_json::Value;
use tokio_util::task::AbortOnDropHandle;

use crate::outbox::{Outbox, Sink};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A webhook that has had nothing to send for so long lets go of its tenant.
const IDLE: Duration = Duration::from_secs(60);
const CALL: Duration = Duration::from_secs(10);

impl Sink for Producer {
    const AT_ONCE: usize = 2_000;
    const LONGEST_WAIT: Duration = Duration::from_secs(5);

    fn wants(&self, _: NotificationKind) -> bool {
        true
    }

    /// The key keeps an entity's messages in one partition, and so in order.
    async fn send(&self, _: String, messages: Vec<(Guid, Value)>) -> Result<()> {
        let keyed =
            |(guid, message): (Guid, Value)| records(message).into_iter().map(move |record| (guid.to_string(), record));
        Producer::send(self, &Vec::from_iter(messages.into_iter().flat_map(keyed))).await
    }
}

/// Returns the work of publishing, which never ends. A new topic is told of what comes from now on.
pub async fn publish(
    producer: Producer,
    topic: &str,
    store: Store,
    tenant: Arc<Tenant>,
) -> Result<impl Future<Output = ()> + use<>> {
    let (stream, head) = (format!("kafka:{topic}"), tenant.view(&Caller::server()).await?.snapshot().position);
    store.begin_stream(tenant.id(), &stream, &head.to_string()).await?;
    Ok(Outbox::new(store, tenant, stream, producer).run())
}

struct Receiver {
    webhooks: Arc<Webhooks>,
    http: reqwest::Client,
    row: WebhookRow,
}

impl Sink for Receiver {
    const AT_ONCE: usize = 100;
    const LONGEST_WAIT: Duration = Duration::from_secs(300);

    fn wants(&self, kind: NotificationKind) -> bool {
        self.row.operations.is_empty() || self.row.operations.iter().any(|name| name.parse() == Ok(kind))
    }

    async fn send(&self, delivery: String, messages: Vec<(Guid, Value)>) -> Result<()> {
        let body = to_bytes(&Vec::from_iter(messages.into_iter().map(|(_, message)| enveloped(message))));
        let (id, seconds) = (format!("{}-{delivery}", self.row.id), now() / 1_000);
        let request = (self.http.post(self.webhooks.check(&self.row.url)?))
            .header("content-type", "application/json")
            .header("webhook-signature", self.webhooks.signature(self.row.id, &id, seconds, &body))
            .header("webhook-id", id)
            .header("webhook-timestamp", seconds);
        // Its address may hold a token.
        let status =
            request.body(body).send().await.map_err(|cause| Error::failed("the call", cause.without_url()))?.status();
        if status.is_success() { Ok(()) } else { Err(Error::failed("the call", format!("it answered {status}"))) }
    }
}

/// It never ends.
pub async fn keep_calling_webhooks(webhooks: Arc<Webhooks>, store: Store, catalog: Arc<Catalog>) {
    let mut running = HashMap::<Guid, (AbortOnDropHandle<()>, Instant)>::new();
    loop {
        let look = async {
            let rows = store.webhooks().await?;
            let behind = HashSet::<String>::from_iter(store.streams_behind(STREAMS).await?);
            running.retain(|id, (_, busy_at)| busy_at.elapsed() < IDLE && rows.iter().any(|row| row.id == *id));
            for row in rows.into_iter().filter(|row| behind.contains(&stream_of(row.id))) {
                running.entry(row.id).and_modify(|(_, busy_at)| *busy_at = Instant::now());
                if let std::collections::hash_map::Entry::Vacant(place) = running.entry(row.id) {
                    // A redirect could lead to a host that the operator does not allow.
                    let http =
                        reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).timeout(CALL).build();
                    let (tenant, stream) = (catalog.tenant(row.tenant).await?, stream_of(row.id));
                    let sink = Receiver {
                        webhooks: webhooks.clone(),
                        http: http.map_err(|cause| Error::failed("the call", cause))?,
                        row,
                    };
                    let sending = tokio::spawn(Outbox::new(store.clone(), tenant, stream, sink).run());
                    place.insert((AbortOnDropHandle::new(sending), Instant::now()));
                }
            }
            Ok::<_, Error>(())
        };
        if let Err(error) = look.await {
            tracing::warn!(%error, "the webhooks could not be looked up");
        }
        tokio::time::sleep(LOOK_EVERY).await;
    }
}
