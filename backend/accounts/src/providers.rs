//! Users whom another system vouches for. Each is added to the first account when they first come.

use std::collections::BTreeSet;

use futures_util::future::BoxFuture;
use gazetteer_model::{AccountId, Error, ErrorCode, Fault, Result, SecurityEventKind, now, say};
use gazetteer_sso::{Attempt, Identity, Ldap, Oidc};
use gazetteer_store::{AccountRow, UserRow};
use jsonwebtoken::{Algorithm, Header, Validation};
use serde::{Deserialize, Serialize};

use crate::security_log::event;
use crate::users::{blank_user, check_name};
use crate::{Accounts, Proof, Provider, Session, SignedIn, signing_failed};

#[derive(Default)]
pub struct Providers {
    pub oidc: Option<Oidc>,
    pub ldap: Option<Ldap>,
    /// Those that a new user gets.
    pub first_roles: BTreeSet<String>,
}

/// A browser on its way to the OpenID provider.
pub struct Departure {
    pub url: String,
    /// For it to keep in a cookie, and bring back.
    pub ticket: String,
}

impl Departure {
    pub const SECONDS: i64 = 600;
}

#[derive(Serialize, Deserialize)]
struct Ticket {
    attempt: Attempt,
    next: String,
    exp: i64,
}

fn not_begun_here() -> Error {
    Fault::new(ErrorCode::SignInFailed, say!("this sign-in was not begun here, or too long ago; begin again")).into()
}

impl Accounts {
    pub fn has_oidc(&self) -> bool {
        self.providers.oidc.is_some()
    }

    /// A name that someone else has is refused: no provider can take over a user.
    pub(crate) fn provided_user(
        &self,
        provider: Provider,
        Identity { subject, name, groups }: Identity,
    ) -> BoxFuture<'_, Result<(UserRow, AccountRow)>> {
        Box::pin(async move {
            let mut known = self.store.user_by_subject(provider, &subject).await?;
            if known.is_none() {
                check_name(&name).map_err(|fault| Fault::new(ErrorCode::SignInFailed, fault.message))?;
                let roles = self.providers.first_roles.clone();
                self.store
                    .add_user(&UserRow {
                        provider,
                        subject: subject.clone(),
                        roles,
                        ..blank_user(AccountId::FIRST, &name)
                    })
                    .await?;
                known = self.store.user_by_subject(provider, &subject).await?;
            }
            let taken = || {
                Fault::new(ErrorCode::SignInFailed, say!("another user is called {name} here; ask an administrator"))
            };
            let (mut user, account) = known.ok_or_else(taken)?;
            if let Some(groups) = groups.filter(|groups| *groups != user.provided_groups) {
                self.store.set_provided_groups(user.id, &groups).await?;
                user.provided_groups = groups;
            }
            Ok((user, account))
        })
    }

    async fn admit(&self, identity: Identity, proof: Proof, address: &str) -> Result<SignedIn> {
        match self.provided_user(Provider::Oidc, identity).await? {
            (user, _) if user.disabled => {
                Err(Fault::new(ErrorCode::Unauthenticated, say!("{} is disabled; ask an administrator", user.name))
                    .into())
            }
            found => self.signed_in(found, proof, address).await,
        }
    }

    pub(crate) fn check_provided_token<'a>(
        &'a self,
        oidc: &'a Oidc,
        token: &'a str,
        address: &'a str,
    ) -> BoxFuture<'a, Result<SignedIn>> {
        Box::pin(async move {
            self.admit(oidc.check(token).await?, Proof::Token { scopes: None, catalog: None }, address).await
        })
    }

    /// `next` is given back when they return.
    pub async fn begin_oidc(&self, callback: &str, next: String) -> Result<Departure> {
        let (url, attempt) = self.providers.oidc.as_ref().ok_or_else(not_begun_here)?.begin(callback).await?;
        let ticket = Ticket { attempt, next, exp: now() / 1_000 + Departure::SECONDS };
        Ok(Departure {
            url,
            ticket: jsonwebtoken::encode(&Header::new(Algorithm::HS256), &ticket, &self.signing_key)
                .map_err(signing_failed)?,
        })
    }

    pub async fn finish_oidc(
        &self,
        callback: &str,
        ticket: &str,
        (state, code): (&str, &str),
        address: &str,
    ) -> Result<(Session, String)> {
        let ticket =
            jsonwebtoken::decode::<Ticket>(ticket, &self.checking_key, &Validation::new(Algorithm::HS256)).ok();
        let ticket = ticket.map(|decoded| decoded.claims).filter(|ticket| ticket.attempt.state == state);
        let (oidc, Ticket { attempt, next, .. }) =
            self.providers.oidc.as_ref().zip(ticket).ok_or_else(not_begun_here)?;
        let admitted =
            async { self.admit(oidc.finish(&attempt, code, callback).await?, Proof::Password, address).await }.await;
        if let Err(error @ Error::Refused(_)) = &admitted {
            self.log_unless_repeated(event(
                AccountId::FIRST,
                SecurityEventKind::SignInFailed,
                "",
                address,
                &format!("oidc: {error}"),
            ))
            .await;
        }
        Ok((self.open_session(admitted?, "oidc").await?, next))
    }
}
