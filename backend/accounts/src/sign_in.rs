//! Checks names and passwords, and slows down those who guess.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use futures_util::future::BoxFuture;
use gazetteer_model::{AccountId, ErrorCode, Fault, Result, SecurityEventKind, excerpt, say};
use gazetteer_store::{AccountRow, UserRow};
use moka::sync::Cache;

use crate::security_log::event;
use crate::{Accounts, Proof, Provider, SignedIn};

/// Failures are counted from the first, for this long.
const MINUTES: u64 = 5;
const FOR_ONE_NAME: u32 = 10;
const FOR_ALL_NAMES: u32 = 100;

/// By address, and by name or for all names. Nobody can shut a user out from another address.
pub(crate) struct Throttle(Cache<(String, Option<String>), Arc<AtomicU32>>);

impl Default for Throttle {
    fn default() -> Self {
        Self(Cache::builder().max_capacity(100_000).time_to_live(Duration::from_secs(MINUTES * 60)).build())
    }
}

impl Throttle {
    fn counts(name: &str, address: &str) -> [((String, Option<String>), u32); 2] {
        [((address.into(), Some(excerpt(name).to_lowercase())), FOR_ONE_NAME), ((address.into(), None), FOR_ALL_NAMES)]
    }

    fn check(&self, name: &str, address: &str) -> Result<(), Fault> {
        match Self::counts(name, address)
            .iter()
            .any(|(key, most)| self.0.get(key).is_some_and(|count| count.load(Ordering::Relaxed) >= *most))
        {
            true => Err(Fault::new(
                ErrorCode::TooManyRequests,
                say!("too many sign-ins have failed; wait {MINUTES} minutes"),
            )),
            false => Ok(()),
        }
    }

    fn count(&self, name: &str, address: &str) {
        for (key, _) in Self::counts(name, address) {
            self.0.get_with(key, Arc::default).fetch_add(1, Ordering::Relaxed);
        }
    }
}

impl Accounts {
    pub fn check_password<'a>(
        &'a self,
        name: &'a str,
        password: &'a str,
        address: &'a str,
    ) -> BoxFuture<'a, Result<SignedIn>> {
        Box::pin(async move {
            self.throttle.check(name, address)?;
            let known = self.store.user_by_name(name).await?;
            let account = known.as_ref().map_or(AccountId::FIRST, |(user, _)| user.account);
            let found = self.vouched_for(known, name, password).await;
            // Guesses that were sent all at once have passed the first check.
            self.throttle.check(name, address)?;
            match found?.filter(|(user, account)| !user.disabled && !account.disabled) {
                Some(found) => self.signed_in(found, Proof::Password, address).await,
                None => {
                    self.throttle.count(name, address);
                    self.store
                        .log_security(&[event(
                            account,
                            SecurityEventKind::SignInFailed,
                            &excerpt(name),
                            address,
                            "password",
                        )])
                        .await?;
                    Err(Fault::new(ErrorCode::SignInFailed, say!("the name or the password is wrong")).into())
                }
            }
        })
    }

    async fn vouched_for(
        &self,
        known: Option<(UserRow, AccountRow)>,
        name: &str,
        password: &str,
    ) -> Result<Option<(UserRow, AccountRow)>> {
        let provider = known.as_ref().map_or(Provider::Ldap, |(user, _)| user.provider);
        let Some(ldap) = self.providers.ldap.as_ref().filter(|_| provider == Provider::Ldap) else {
            let hash =
                known.as_ref().filter(|_| provider == Provider::Local).map(|(user, _)| user.password_hash.as_str());
            let is_right = self.passwords.verify(password, hash).await?;
            return Ok(known.filter(|_| is_right));
        };
        if known.is_some() && self.passwords.was_vouched_for(name, password) {
            return Ok(known);
        }
        let Some(identity) = ldap.check(name, password).await? else { return Ok(None) };
        let found = self.provided_user(Provider::Ldap, identity).await?;
        self.passwords.note_vouched_for(name, password);
        Ok(Some(found))
    }
}
