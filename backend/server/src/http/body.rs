//! Watches a request's body as it comes: it must keep coming, and all bodies together must fit in memory.

use std::io;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header;
use futures_util::{StreamExt, stream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout, timeout_at};

use super::refusal::Refusal;

/// Parsed and planned, they take several times as much.
pub const BYTES_AT_ONCE: usize = 128 << 20;
/// So that large requests never crowd out ordinary ones.
const FREE_BYTES: usize = 64 << 10;
/// What a byte of a packed body counts as, and the most that one body does.
const PACKING: usize = 20;
const MOST_BYTES: usize = 64 << 20;
/// What a JSON value counts as at least, since a short one takes a hundred times its text once it is built.
const VALUE_BYTES: usize = 20;
const SLOWEST_BYTES_A_SECOND: u64 = 1 << 10;
/// Of a body that was refused unread. A client that is cut off while it sends would not hear why.
const DISCARDED_BYTES: usize = 64 << 20;
const DISCARD_FOR: Duration = Duration::from_secs(5);

/// One request's share of the memory, which it has until this is dropped.
#[derive(Default)]
pub struct Share {
    permits: Mutex<Vec<OwnedSemaphorePermit>>,
    trouble: OnceLock<Refusal>,
}

impl Share {
    pub fn trouble(&self) -> Option<Refusal> {
        self.trouble.get().copied()
    }
}

struct Watch {
    /// None once nothing more is to be read.
    rest: Option<BodyDataStream>,
    share: Arc<Share>,
    room: Arc<Semaphore>,
    patience: Duration,
    /// What each byte counts as.
    weight: usize,
    received: usize,
    values: usize,
    began: Option<Instant>,
    waits_for_leave: bool,
}

pub fn watched(request: Request, room: Arc<Semaphore>, patience: Duration) -> (Request, Arc<Share>) {
    let (share, headers, path) = (Arc::<Share>::default(), request.headers(), request.uri().path());
    if request.body().is_end_stream() {
        return (request, share);
    }
    let weight = match headers.get(header::CONTENT_TYPE) {
        // An upload goes to the disk.
        Some(kind)
            if kind.as_bytes().starts_with(b"multipart/") && (path == "/graphql" || path.contains("/import")) =>
        {
            0
        }
        _ if headers.contains_key(header::CONTENT_ENCODING) => PACKING,
        _ => 1,
    };
    let waits_for_leave = headers.contains_key(header::EXPECT);
    let watch = |body: Body| {
        let (rest, share) = (Some(body.into_data_stream()), share.clone());
        let watch = Watch { rest, share, room, patience, weight, received: 0, values: 0, began: None, waits_for_leave };
        Body::from_stream(stream::unfold(watch, |mut watch| async { Some((watch.next().await?, watch)) }).fuse())
    };
    (request.map(watch), share)
}

impl Watch {
    async fn next(&mut self) -> Option<io::Result<Bytes>> {
        let earned = Duration::from_secs(self.received as u64 / SLOWEST_BYTES_A_SECOND);
        let deadline = Instant::now().min(*self.began.get_or_insert_with(Instant::now) + earned) + self.patience;
        let trouble = match timeout_at(deadline, self.rest.as_mut()?.next()).await {
            Ok(Some(Ok(bytes))) if self.make_room(&bytes) => return Some(Ok(bytes)),
            Ok(Some(Ok(_))) => Refusal::NoRoom,
            Ok(ended) => {
                self.rest = None;
                return ended.map(|broken| broken.map_err(io::Error::other));
            }
            Err(_) => {
                self.rest = None;
                Refusal::Stalled
            }
        };
        self.share.trouble.get_or_init(|| trouble);
        Some(Err(io::ErrorKind::Interrupted.into()))
    }

    fn charged(&self) -> usize {
        (self.received * self.weight).max(self.values * VALUE_BYTES).clamp(FREE_BYTES, MOST_BYTES)
    }

    fn make_room(&mut self, more: &[u8]) -> bool {
        let paid = self.charged();
        self.received += more.len();
        if self.weight > 0 {
            self.values += more.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
        }
        let due = self.charged() - paid;
        let keep = |permit| self.share.permits.lock().expect("nothing panics with it").push(permit);
        due == 0 || self.room.clone().try_acquire_many_owned(due as u32).map(keep).is_ok()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let Some(mut rest) = self.rest.take().filter(|_| self.began.is_some() || !self.waits_for_leave) else { return };
        tokio::spawn(timeout(DISCARD_FOR, async move {
            let mut discarded = 0;
            while let Some(Ok(bytes)) = rest.next().await.filter(|_| discarded < DISCARDED_BYTES) {
                discarded += bytes.len();
            }
        }));
    }
}
