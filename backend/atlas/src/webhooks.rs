//! The addresses that are sent notifications, and how each is signed.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gazetteer_catalog::View;
use gazetteer_ingest::sources::is_among_hosts;
use gazetteer_model::{ErrorCode, Fault, Guid, Result, excerpt, say};
use gazetteer_store::Store;
pub use gazetteer_store::WebhookRow;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use url::Url;

use crate::notifications::NotificationKind;

/// How the names of webhooks' streams start.
pub const STREAMS: &str = "webhook:";
const WEBHOOKS: usize = 100;
const URL_LENGTH: usize = 2_000;

pub struct Webhooks {
    store: Store,
    /// An empty list allows none.
    hosts: Vec<String>,
    secret_key: String,
}

pub struct Webhook {
    pub row: WebhookRow,
    /// The writes that it has not yet been told of.
    pub behind: i64,
    pub trouble: Option<String>,
}

fn keyed(key: &[u8], parts: &[&[u8]]) -> Vec<u8> {
    let mut mac = Hmac::<Sha256>::new_from_slice(key).expect("it takes a key of any length");
    parts.iter().for_each(|part| mac.update(part));
    mac.finalize().into_bytes().to_vec()
}

pub fn stream_of(webhook: Guid) -> String {
    format!("{STREAMS}{webhook}")
}

impl Webhooks {
    pub fn new(store: Store, hosts: Vec<String>, secret_key: String) -> Self {
        Self { store, hosts, secret_key }
    }

    pub fn allows_any(&self) -> bool {
        !self.hosts.is_empty()
    }

    /// It is checked at each delivery too.
    pub fn check(&self, url: &str) -> Result<Url, Fault> {
        let is_plain = |url: &Url| ["http", "https"].contains(&url.scheme()) && !url.authority().contains('@');
        let invalid = |message: String| Fault::new(ErrorCode::InvalidValue, message).under("url");
        let parsed = Url::parse(url).ok().filter(|parsed| is_plain(parsed) && url.len() <= URL_LENGTH);
        let url = parsed.ok_or_else(|| {
            invalid(say!("write it as https://host/path, with no user or password, in {URL_LENGTH} characters"))
        })?;
        let (host, port) = (
            url.host_str().unwrap_or_default().trim_matches(['[', ']']),
            url.port_or_known_default().unwrap_or_default(),
        );
        match is_among_hosts(&self.hosts, host, port) {
            true => Ok(url),
            false => Err(invalid(say!(
                "the server may not send to {}:{port}; ask its operator to add that to --webhook-hosts",
                excerpt(host)
            ))),
        }
    }

    fn secret(&self, id: Guid) -> Vec<u8> {
        keyed(self.secret_key.trim().as_bytes(), &[b"webhook", id.as_bytes()])
    }

    /// The header `webhook-signature` of the Standard Webhooks.
    pub fn signature(&self, webhook: Guid, delivery: &str, seconds: i64, body: &[u8]) -> String {
        let signed = keyed(&self.secret(webhook), &[format!("{delivery}.{seconds}.").as_bytes(), body]);
        format!("v1,{}", BASE64_STANDARD.encode(signed))
    }

    /// Oldest first.
    pub async fn all(&self, view: &View) -> Result<Vec<Webhook>> {
        view.caller().administers()?;
        let (head, mut all) = (view.snapshot().position.0, Vec::new());
        for row in self.store.webhooks().await?.into_iter().filter(|row| row.tenant == view.tenant()) {
            let stream = self.store.stream(row.tenant, &stream_of(row.id)).await?;
            let behind =
                stream.as_ref().and_then(|stream| stream.mark.parse().ok()).map_or(0, |mark: i64| (head - mark).max(0));
            all.push(Webhook {
                row,
                behind,
                trouble: stream.map(|stream| stream.trouble).filter(|trouble| !trouble.is_empty()),
            });
        }
        Ok(all)
    }

    /// It is told of what comes after the view. Also returns its secret.
    pub async fn create(&self, view: &View, url: &str, kinds: &[NotificationKind]) -> Result<(Webhook, String)> {
        let count = self.all(view).await?.len() + 1;
        if count > WEBHOOKS {
            return Err(Fault::over_limit(say!("the number of webhooks"), count, WEBHOOKS).into());
        }
        let operations = std::collections::BTreeSet::from_iter(kinds)
            .into_iter()
            .map(|kind| <&str>::from(kind).to_owned())
            .collect();
        let row =
            WebhookRow { tenant: view.tenant(), id: Guid::now_v7(), url: self.check(url.trim())?.into(), operations };
        self.store.begin_stream(row.tenant, &stream_of(row.id), &view.snapshot().position.to_string()).await?;
        self.store.add_webhook(&row).await?;
        let secret = format!("whsec_{}", BASE64_STANDARD.encode(self.secret(row.id)));
        Ok((Webhook { row, behind: 0, trouble: None }, secret))
    }

    pub async fn delete(&self, view: &View, id: Guid) -> Result<()> {
        view.caller().administers()?;
        match self.store.remove_webhook(view.tenant(), id, &stream_of(id)).await? {
            true => Ok(()),
            false => Err(Fault::new(ErrorCode::NotFound, say!("there is no webhook with id {id}")).under("id").into()),
        }
    }
}
