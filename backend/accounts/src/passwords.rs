//! Hashes and checks passwords with Argon2id.

use std::sync::Arc;
use std::time::Duration;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use gazetteer_model::{Error, ErrorCode, Fault, Result, say};
use moka::sync::Cache;
use rand::distr::{Alphanumeric, SampleString};
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;

const LENGTH: std::ops::RangeInclusive<usize> = 8..=1_024;
/// Each hash takes 19 MB and a core.
const HASHES_AT_ONCE: usize = 2;

pub(crate) struct Passwords {
    turns: Arc<Semaphore>,
    /// Recent successes, so that a client on Basic authentication pays for one hash and not one a request. The keys
    /// cover the stored hash, so a new password ends them, and a secret that is never stored.
    accepted: Cache<[u8; 32], ()>,
    /// Likewise for what a directory accepted. It may change its mind, so these are kept for a minute.
    vouched_for: Cache<[u8; 32], ()>,
    pepper: [u8; 32],
}

pub(crate) fn random() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), 20)
}

pub(crate) fn check_length(password: &str) -> Result<(), Fault> {
    if LENGTH.contains(&password.chars().count()) {
        return Ok(());
    }
    let message = say!("a password has from {} to {} characters", LENGTH.start(), LENGTH.end());
    Err(Fault::new(ErrorCode::InvalidValue, message).under("password"))
}

impl Passwords {
    pub fn new() -> Self {
        let accepted = Cache::builder().max_capacity(10_000).time_to_live(Duration::from_secs(600)).build();
        Self {
            turns: Arc::new(Semaphore::new(HASHES_AT_ONCE)),
            accepted,
            vouched_for: Cache::builder().max_capacity(10_000).time_to_live(Duration::from_secs(60)).build(),
            pepper: rand::random(),
        }
    }

    fn key(&self, holder: &str, password: &str) -> [u8; 32] {
        Sha256::new()
            .chain_update(self.pepper)
            .chain_update(Sha256::digest(holder))
            .chain_update(password)
            .finalize()
            .into()
    }

    pub fn was_vouched_for(&self, name: &str, password: &str) -> bool {
        self.vouched_for.contains_key(&self.key(name, password))
    }

    pub fn note_vouched_for(&self, name: &str, password: &str) {
        self.vouched_for.insert(self.key(name, password), ());
    }

    async fn in_turn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let turn = self.turns.clone().acquire_owned().await.map_err(|cause| Error::failed("hashing", cause))?;
        // The turn goes with the work, which a hang-up does not stop.
        let holding_turn = move || (work(), turn).0;
        tokio::task::spawn_blocking(holding_turn).await.map_err(|cause| Error::failed("hashing", cause))
    }

    pub async fn hash(&self, password: &str) -> Result<String> {
        let password = password.to_owned();
        let hashed = self.in_turn(move || Argon2::default().hash_password(password.as_bytes())).await?;
        hashed.map(|hash| hash.to_string()).map_err(|cause| Error::failed("hashing", cause.to_string()))
    }

    /// With no stored hash it takes as long as with one, so that timing does not tell which users exist.
    pub async fn verify(&self, password: &str, stored: Option<&str>) -> Result<bool> {
        let Some(stored) = stored else { return self.hash(password).await.map(|_| false) };
        let key = self.key(stored, password);
        if self.accepted.contains_key(&key) {
            return Ok(true);
        }
        let (password, stored) = (password.to_owned(), stored.to_owned());
        let matches = move || {
            PasswordHash::new(&stored)
                .is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
        };
        let right = self.in_turn(matches).await?;
        if right {
            self.accepted.insert(key, ());
        }
        Ok(right)
    }
}
