//! What operators watch.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tokio_util::sync::CancellationToken;

/// What all tenants of a server share.
#[derive(Default)]
pub(crate) struct Tally {
    commits: AtomicU64,
    failed_commits: AtomicU64,
    /// The database no longer has the history that a tenant in memory was made from.
    pub diverged: CancellationToken,
}

impl Tally {
    pub fn count_commit(&self, has_failed: bool) {
        if has_failed { &self.failed_commits } else { &self.commits }.fetch_add(1, Relaxed);
    }

    pub fn vitals(&self) -> Vitals {
        Vitals {
            commits: self.commits.load(Relaxed),
            failed_commits: self.failed_commits.load(Relaxed),
            ..Vitals::default()
        }
    }
}

/// Of this server since its start, over all catalogs that are in memory.
#[derive(Debug, Clone, Copy, Default)]
pub struct Vitals {
    pub loaded_catalogs: u64,
    pub waiting_writes: u64,
    /// Writes that are not searchable yet.
    pub index_lag: u64,
    pub commits: u64,
    pub failed_commits: u64,
}
