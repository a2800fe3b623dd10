//! Follows the log, and hands its notifications to a sink: in order, at least once, and from one server at a time.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use gazetteer_atlas::notifications::{NotificationKind, Stretch};
use gazetteer_catalog::{Tenant, View};
use gazetteer_model::{Caller, Guid, Millis, Position, Result, now};
use gazetteer_store::{Store, StreamRow};
use serde_json::Value;

use crate::BackOff;

/// A server that is silent for so long loses the stream to another. No delivery takes half as long.
const LEASE: Millis = 30_000;

static HOLDER: LazyLock<String> = LazyLock::new(|| Guid::now_v7().to_string());

/// For a server that has stopped sending, so that another need not wait for its leases to run out.
pub async fn hand_over(store: &Store) -> Result<()> {
    store.release_streams(&HOLDER).await
}

pub(crate) trait Sink: Send + Sync {
    const AT_ONCE: usize;
    const LONGEST_WAIT: Duration;

    fn wants(&self, kind: NotificationKind) -> bool;

    /// `delivery` is the same when the same messages are sent again.
    fn send(&self, delivery: String, messages: Vec<(Guid, Value)>) -> impl Future<Output = Result<()>> + Send;
}

pub(crate) struct Outbox<S> {
    store: Store,
    tenant: Arc<Tenant>,
    stream: String,
    sink: S,

    leased_at: Millis,
    /// The catalog as of what has been sent.
    sent: Option<View>,
    /// The stretch that is being sent, and how many of its notifications have been.
    under_way: Option<(Stretch, usize)>,
}

impl<S: Sink> Outbox<S> {
    pub fn new(store: Store, tenant: Arc<Tenant>, stream: String, sink: S) -> Self {
        Self { store, tenant, stream, sink, leased_at: 0, sent: None, under_way: None }
    }

    /// It never ends.
    pub async fn run(mut self) {
        let mut back_off = BackOff::up_to(S::LONGEST_WAIT);
        loop {
            match self.step().await {
                Ok(()) => back_off.reset(),
                Err(error) => {
                    tracing::warn!(%error, stream = self.stream, "notifications wait, and will be sent again");
                    drop(self.note(error.to_string()).await);
                    back_off.wait().await;
                }
            }
        }
    }

    async fn note(&self, trouble: String) -> Result<()> {
        let Some(sent) = &self.sent else { return Ok(()) };
        let row = StreamRow { mark: sent.snapshot().position.to_string(), trouble };
        self.store.move_stream(self.tenant.id(), &self.stream, &HOLDER, &row).await
    }

    async fn stored_mark(&self) -> Result<Option<Position>> {
        Ok(self.store.stream(self.tenant.id(), &self.stream).await?.and_then(|row| row.mark.parse().ok()).map(Position))
    }

    /// False while another server has it. An idle stream takes no lease, and so writes nothing.
    async fn hold(&mut self, head: &View) -> Result<bool> {
        if now() < self.leased_at + LEASE / 2 {
            return Ok(true);
        }
        let is_behind = self.stored_mark().await?.is_some_and(|mark| mark < head.snapshot().position);
        let time = now();
        if !is_behind || !self.store.lease_stream(self.tenant.id(), &self.stream, &HOLDER, (time, time + LEASE)).await?
        {
            return Ok(false);
        }
        let Some(mut mark) = self.stored_mark().await?.filter(|mark| *mark < head.snapshot().position) else {
            return Ok(false);
        };
        let (oldest, _) = head.history_start().await?;
        if mark < oldest {
            tracing::error!(
                stream = self.stream,
                "notifications that are older than the history that is kept were dropped"
            );
            mark = oldest;
            let moved = StreamRow { mark: mark.to_string(), trouble: String::new() };
            self.store.move_stream(self.tenant.id(), &self.stream, &HOLDER, &moved).await?;
        }
        if self.sent.as_ref().is_none_or(|sent| sent.snapshot().position != mark) {
            (self.sent, self.under_way) = (Some(head.at(mark).await?), None);
        }
        self.leased_at = time;
        Ok(true)
    }

    async fn step(&mut self) -> Result<()> {
        let head = self.tenant.view(&Caller::server()).await?;
        if let (true, Some(sent), None) = (self.hold(&head).await?, &self.sent, &self.under_way) {
            let mut stretch = Stretch::after(sent, &head).await?;
            stretch.iter_mut().for_each(|stretch| stretch.notifications.retain(|one| self.sink.wants(one.kind)));
            self.under_way = stretch.map(|stretch| (stretch, 0));
        }
        let Some((stretch, done)) = self.under_way.as_mut().filter(|_| now() < self.leased_at + LEASE / 2) else {
            self.tenant.changed_since(head.snapshot().position).await;
            return Ok(());
        };
        if let Some(next) = stretch.notifications[*done..].chunks(S::AT_ONCE).next() {
            let (delivery, messages) =
                (format!("{}-{done}", stretch.end.snapshot().position), stretch.messages(next).await?);
            if !messages.is_empty() {
                self.sink.send(delivery, messages).await?;
            }
            *done += next.len();
        }
        if *done == stretch.notifications.len() {
            self.sent = self.under_way.take().map(|(stretch, _)| stretch.end);
            self.note(String::new()).await?;
        }
        Ok(())
    }
}
