//! Who may enter which catalog, how much of it, and how often.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use gazetteer_model::{Action, Caller, ErrorCode, Fault, Purpose, Reach, Result, TenantId, excerpt, say};
use gazetteer_store::{AccountRow, UserRow};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use moka::sync::Cache;

use crate::{Accounts, CatalogRow, DEFAULT_CATALOG, Directory, Proof, SignedIn, User};

/// By catalog and limit.
pub(crate) struct Rates(Cache<(TenantId, NonZeroU32), Arc<DefaultDirectRateLimiter>>);

impl Default for Rates {
    fn default() -> Self {
        Self(Cache::builder().time_to_idle(Duration::from_secs(10)).build())
    }
}

impl SignedIn {
    pub(crate) fn new(user: User, directory: Arc<Directory>, proof: Proof, address: &str) -> Self {
        let roles = directory.roles_of(&user);
        let caller = Caller {
            name: user.name.clone(),
            account: user.account,
            tenant: TenantId::default(),
            address: address.to_owned(),
            actions: directory.actions_of(&roles),
            roles,
            groups: &user.groups | &user.provided_groups,
            scopes: if let Proof::Token { scopes, .. } = &proof { scopes.clone() } else { None },
            reach: None,
            purpose: Purpose::Ordinary,
            is_excused: false,
            is_server: false,
        };
        Self { user, proof, directory, caller }
    }

    /// As they are outside any catalog.
    pub fn in_account(&self) -> &Caller {
        &self.caller
    }

    fn only_catalog(&self) -> Option<TenantId> {
        if let Proof::Token { catalog, .. } = self.proof { catalog } else { None }
    }

    /// For what concerns the whole account.
    pub fn administers(&self) -> Result<(), Fault> {
        self.caller.administers()?;
        match self.only_catalog() {
            Some(_) => Err(Fault::new(
                ErrorCode::Forbidden,
                say!("this token is for one catalog, and that concerns the whole account; use another"),
            )),
            None => Ok(()),
        }
    }

    pub fn operates(&self) -> Result<(), Fault> {
        self.administers().and(self.caller.operates())
    }

    /// None if they may not enter it.
    fn caller_in(&self, catalog: &CatalogRow) -> Option<Caller> {
        if self.only_catalog().is_some_and(|only| only != catalog.id) {
            return None;
        }
        let whole = Caller { tenant: catalog.id, ..self.caller.clone() };
        if catalog.is_open || whole.actions.contains(&Action::Administer) {
            return Some(whole);
        }
        let theirs =
            self.directory.workspaces.values().filter(|workspace| {
                workspace.users.contains(&whole.name) || !workspace.groups.is_disjoint(&whole.groups)
            });
        let parts = theirs
            .flat_map(|workspace| &workspace.mappings)
            .filter(|mapping| mapping.catalog == catalog.id)
            .map(|mapping| mapping.part.clone());
        let joined = |a: Option<Reach>, b: Option<Reach>| {
            a.zip(b).map(|(a, b)| Reach { containers: &a.containers | &b.containers, sources: &a.sources | &b.sources })
        };
        parts.reduce(joined).map(|reach| Caller { reach, ..whole })
    }
}

impl Accounts {
    pub(crate) async fn signed_in(
        &self,
        (user, account): (UserRow, AccountRow),
        proof: Proof,
        address: &str,
    ) -> Result<SignedIn> {
        Ok(SignedIn::new(user.into(), self.directory(account).await?, proof, address))
    }

    /// Without a name, their token's catalog, or else the default. One that is closed to them is as one that is not there.
    pub fn find_catalog<'a>(
        &'a self,
        who: &'a SignedIn,
        name: Option<&'a str>,
    ) -> BoxFuture<'a, Result<(CatalogRow, Caller)>> {
        Box::pin(async move {
            let found = match (name, who.only_catalog()) {
                (None, Some(only)) => self.store.catalog(only).await?,
                _ => self.catalog_row(&who.directory.account, name.unwrap_or(DEFAULT_CATALOG)).await?,
            };
            let closed = || {
                let message = say!(
                    "there is no catalog \"{}\" that you may enter; name another, or ask an administrator",
                    excerpt(name.unwrap_or(DEFAULT_CATALOG))
                );
                Fault::new(ErrorCode::Forbidden, message).into()
            };
            found.and_then(|row| who.caller_in(&row).map(|caller| (row, caller))).ok_or_else(closed)
        })
    }

    /// As [`Accounts::find_catalog`], and it counts as one request to that catalog.
    pub async fn enter(&self, who: &SignedIn, name: Option<&str>) -> Result<(CatalogRow, Caller)> {
        let (row, caller) = self.find_catalog(who, name).await?;
        let lowest = [row.limits, who.directory.account.limits]
            .into_iter()
            .filter_map(|limits| NonZeroU32::new(limits.requests?))
            .min();
        if let Some(limit) = lowest
            && self
                .rates
                .0
                .get_with((row.id, limit), || Arc::new(RateLimiter::direct(Quota::per_second(limit))))
                .check()
                .is_err()
        {
            let message = say!("the catalog {} takes {limit} requests a second; wait, and send it again", row.name);
            return Err(Fault::new(ErrorCode::TooManyRequests, message).into());
        }
        Ok((row, caller))
    }

    /// Those that they may enter, oldest first.
    pub async fn catalogs(&self, who: &SignedIn) -> Result<Vec<CatalogRow>> {
        let mut all = self.store.catalogs(who.user.account).await?;
        all.retain(|row| who.caller_in(row).is_some());
        Ok(all)
    }

    /// Another user as they would be in a catalog. None if they could not enter it.
    pub async fn caller_named(&self, by: &SignedIn, name: &str, catalog: &CatalogRow) -> Result<Option<Caller>> {
        let user = self.user_named(by, name).await?;
        Ok(SignedIn::new(user, by.directory.clone(), Proof::Password, "").caller_in(catalog))
    }
}
