//! Who signed in, who was refused, and who changed access, exported or read what is watched.

use futures_util::future::BoxFuture;
use gazetteer_model::{AccountId, Guid, Millis, Result, SecurityEvent, SecurityEventKind, TenantId};

use crate::Store;
use crate::cell::{Cell, Row, damaged};

const EVENT: &str = "account, id, time, tenant, kind, actor, address, detail";
/// Characters that are kept of each text.
const KEPT: usize = 4_000;

/// An event must meet all that is given.
#[derive(Debug, Default)]
pub struct SecurityFilter {
    pub kind: Option<SecurityEventKind>,
    pub actor: Option<String>,
    /// A part of its detail, in the same letter case.
    pub text: Option<String>,
    pub since: Option<Millis>,
    pub until: Option<Millis>,
}

impl Store {
    pub fn log_security<'a>(&'a self, events: &'a [SecurityEvent]) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let row = |event: &SecurityEvent| {
                let own = [
                    Cell::int(event.account),
                    event.id.into(),
                    event.time.into(),
                    Cell::int(event.tenant.unwrap_or_default()),
                    <&str>::from(event.kind).into(),
                ];
                let texts = [&event.actor, &event.address, &event.detail]
                    .map(|text| String::from_iter(text.chars().take(KEPT)).as_str().into());
                own.into_iter().chain(texts).collect()
            };
            self.write().insert("security_event", EVENT, events.iter().map(row).collect()).await
        })
    }

    /// Latest first.
    pub async fn security_events(
        &self,
        account: AccountId,
        filter: &SecurityFilter,
        before: Guid,
        most: usize,
    ) -> Result<Vec<SecurityEvent>> {
        let place = if self.is_shared() { "strpos" } else { "instr" };
        let sql = format!(
            "SELECT {EVENT} FROM security_event WHERE account = $1 AND id < $2 AND ($3 = '' OR kind = $3) AND ($4 = '' OR actor = $4) \
             AND ($5 = '' OR {place}(detail, $5) > 0) AND time >= $6 AND time <= $7 ORDER BY id DESC LIMIT {most}"
        );
        let [actor, text] = [&filter.actor, &filter.text].map(|given| given.as_deref().unwrap_or_default().into());
        let cells = [
            Cell::int(account),
            before.into(),
            filter.kind.map_or("", <&str>::from).into(),
            actor,
            text,
            filter.since.unwrap_or(0).into(),
            filter.until.unwrap_or(Millis::MAX).into(),
        ];
        let read = |row: &mut Row| {
            Ok(SecurityEvent {
                account: AccountId(row.u32()?),
                id: row.guid()?,
                time: row.get()?,
                tenant: row.limit()?.map(TenantId),
                kind: row.get::<String>()?.parse().map_err(damaged)?,
                actor: row.get()?,
                address: row.get()?,
                detail: row.get()?,
            })
        };
        self.read().query(&sql, cells, read).await
    }

    pub async fn remove_security_events_before(&self, time: Millis) -> Result<()> {
        self.write().execute("DELETE FROM security_event WHERE time < $1", [time.into()]).await.map(drop)
    }
}
