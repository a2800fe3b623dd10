//! Lets requests in while there is room for them, and counts and logs each.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;
use gazetteer_accounts::address_of;
use gazetteer_operations::Status;
use tokio::sync::Semaphore;
use tower::ServiceExt;
use tracing::Instrument;

use super::body;
use super::metrics::{Load, Metrics};
use super::probes;
use super::refusal::{REQUESTS, Refusal, Wishes};

const REQUEST_ID: &str = "x-request-id";
const ID_BYTES: usize = 128;

pub struct Gate {
    /// Empty while the server starts.
    opened: OnceLock<(Router, Arc<Status>)>,
    places: Arc<Semaphore>,
    bytes: Arc<Semaphore>,
    pub(super) patience: Duration,
    metrics: Metrics,
}

/// A proxy's is kept, so that its log and ours can be joined.
fn id_of(request: &Request) -> HeaderValue {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:=".contains(byte);
    let given = request.headers().get(REQUEST_ID).filter(|id| (1..=ID_BYTES).contains(&id.len()));
    let new = || hex::encode(rand::random::<[u8; 8]>()).try_into().expect("digits are plain text");
    given.filter(|id| id.as_bytes().iter().all(is_plain)).cloned().unwrap_or_else(new)
}

impl Gate {
    /// `patience` is how long a client may stall.
    pub fn new(patience: Duration) -> Self {
        let [places, bytes] = [REQUESTS as usize, body::BYTES_AT_ONCE].map(|room| Arc::new(Semaphore::new(room)));
        Self { opened: OnceLock::new(), places, bytes, patience, metrics: Metrics::default() }
    }

    pub fn open(&self, app: Router, status: Arc<Status>) {
        self.opened.get_or_init(|| (app, status));
    }

    fn status(&self) -> Option<&Status> {
        self.opened.get().map(|(_, status)| &**status)
    }

    fn load(&self) -> Load {
        Load {
            requests: REQUESTS as usize - self.places.available_permits(),
            body_bytes: body::BYTES_AT_ONCE - self.bytes.available_permits(),
        }
    }

    /// Returns when no request is at work, not even one whose client has hung up.
    pub async fn idle(&self) {
        drop(self.places.acquire_many(REQUESTS).await);
    }

    pub(super) async fn pass(&self, request: Request) -> Response {
        let (began, id, method, uri) =
            (Instant::now(), id_of(&request), request.method().clone(), request.uri().clone());
        // At this level it is on whenever anything is logged.
        let span = tracing::error_span!(
            "request",
            id = id.to_str().unwrap_or_default(),
            address = address_of(request.headers())
        );
        let mut response = match probes::answer(uri.path(), self.status(), &self.metrics, self.load()).await {
            Some(response) => response,
            None => {
                let wishes = Wishes::of(request.headers());
                let admitted = self.admit(request).instrument(span.clone()).await;
                let response = admitted.unwrap_or_else(|refusal| refusal.told(&wishes));
                let (status, took) = (response.status().as_u16(), began.elapsed());
                self.metrics.count(uri.path(), status, took);
                // The query is left out, since it may hold a code or a user's text.
                tracing::info!(parent: &span, %method, path = uri.path(), status, millis = took.as_millis() as u64, "answered");
                response
            }
        };
        let is_passing = [StatusCode::TOO_MANY_REQUESTS, StatusCode::SERVICE_UNAVAILABLE].contains(&response.status());
        let headers = response.headers_mut();
        headers.extend(is_passing.then_some((header::RETRY_AFTER, HeaderValue::from_static("1"))));
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        headers.insert(REQUEST_ID, id);
        response
    }

    async fn admit(&self, request: Request) -> Result<Response, Refusal> {
        let (request, share) = body::watched(request, self.bytes.clone(), self.patience);
        let (app, _) = self.opened.get().ok_or(Refusal::Starting)?;
        let place = self.places.clone().try_acquire_owned().map_err(|_| Refusal::NoPlace)?;
        let (is_a_read, answering) = (request.method().is_safe(), app.clone().oneshot(request));
        let work = async move {
            let (Ok(response), _place) = (answering.await, place);
            share.trouble().map_or(Ok(response), Err)
        };
        if is_a_read {
            return work.await;
        }
        // A write has several steps, and holds its memory until the last, whether or not its client waits.
        tokio::spawn(work.in_current_span()).await.unwrap_or_else(|panic| {
            tracing::error!(%panic, "a request failed");
            Err(Refusal::Failed)
        })
    }
}
