//! Writes and reads the security log.

use std::sync::Arc;
use std::time::Duration;

use gazetteer_model::{AccountId, Caller, DAY, Guid, Result, SecurityEvent, SecurityEventKind, TenantId, now};
use moka::sync::Cache;

use crate::{Accounts, SecurityFilter, SignedIn};

const CLEAR_EVERY: Duration = Duration::from_secs(3_600);

/// The events of the last minute that are not logged again, so that a client in a loop does not fill the log.
pub(crate) struct Repeats(Cache<(SecurityEventKind, [String; 3]), ()>);

impl Default for Repeats {
    fn default() -> Self {
        Self(Cache::builder().max_capacity(10_000).time_to_live(Duration::from_secs(60)).build())
    }
}

pub(crate) fn event(
    account: AccountId,
    kind: SecurityEventKind,
    actor: &str,
    address: &str,
    detail: &str,
) -> SecurityEvent {
    SecurityEvent {
        id: Guid::now_v7(),
        time: now(),
        account,
        tenant: None,
        kind,
        actor: actor.into(),
        address: address.into(),
        detail: detail.into(),
    }
}

impl Accounts {
    pub(crate) async fn log(&self, by: &SignedIn, kind: SecurityEventKind, detail: &str) -> Result<()> {
        self.store.log_security(&[event(by.user.account, kind, &by.user.name, &by.caller.address, detail)]).await
    }

    pub(crate) async fn log_change(&self, by: &SignedIn, detail: String) -> Result<()> {
        self.log(by, SecurityEventKind::AccessChanged, &detail).await
    }

    /// The answer to the request does not depend on it.
    pub(crate) async fn log_unless_repeated(&self, event: SecurityEvent) {
        let key =
            (event.kind, [&event.actor, &event.address, &event.detail].map(|text| gazetteer_model::excerpt(text)));
        if self.repeats.0.entry(key).or_insert(()).is_fresh()
            && let Err(error) = self.store.log_security(&[event]).await
        {
            tracing::error!(%error, "an event is missing from the security log");
        }
    }

    /// Each door calls it when it answers that something is forbidden.
    pub async fn log_denial(&self, caller: &Caller, detail: String) {
        let tenant = Some(caller.tenant).filter(|tenant| *tenant != TenantId::default());
        self.log_unless_repeated(SecurityEvent { tenant, ..caller.event(SecurityEventKind::Denied, detail) }).await;
    }

    /// Latest first.
    pub async fn security_events(
        &self,
        by: &SignedIn,
        filter: &SecurityFilter,
        before: Option<Guid>,
        most: usize,
    ) -> Result<Vec<SecurityEvent>> {
        by.administers()?;
        self.store.security_events(by.user.account, filter, before.unwrap_or(Guid::max()), most).await
    }

    /// It never ends.
    pub async fn keep_clearing_log(self: Arc<Self>, kept_days: u32) {
        loop {
            if let Err(error) = self.store.remove_security_events_before(now() - i64::from(kept_days) * DAY).await {
                tracing::warn!(%error, "old events of the security log were not cleared");
            }
            tokio::time::sleep(CLEAR_EVERY).await;
        }
    }
}
