//! API tokens. Only a hash of each is kept.

use gazetteer_model::{Action, Actions, ErrorCode, Fault, Guid, Millis, Result, TenantId, limits, now, say};
use gazetteer_store::{CredentialKind, CredentialRow};
use sha2::{Digest, Sha256};

use crate::credentials::{TOKEN_PREFIX, new_credential};
use crate::{Accounts, Proof, SignedIn};

const PER_USER: usize = 100;

#[derive(Debug, Clone)]
pub struct ApiToken {
    pub id: Guid,
    pub name: String,
    pub created_at: Millis,
    pub expires_at: Option<Millis>,
    pub scopes: Option<Actions>,
    pub catalog: Option<TenantId>,
}

pub struct NewToken {
    pub name: String,
    pub expires_at: Option<Millis>,
    pub scopes: Option<Actions>,
    pub catalog: Option<String>,
}

impl From<CredentialRow> for ApiToken {
    fn from(CredentialRow { id, name, created_at, expires_at, scopes, tenant, .. }: CredentialRow) -> Self {
        Self { id, name, created_at, expires_at, scopes, catalog: tenant }
    }
}

impl SignedIn {
    /// Or a narrow token that soon expires could make a wide one that never does.
    pub(crate) fn check_is_in_person(&self) -> Result<(), Fault> {
        match self.proof {
            Proof::Token { .. } => Err(Fault::new(
                ErrorCode::Forbidden,
                say!("a token cannot make or change credentials; sign in with a password"),
            )),
            _ => Ok(()),
        }
    }
}

impl Accounts {
    /// The token acts as its maker. Its text is returned this once.
    pub async fn create_api_token(&self, by: &SignedIn, new: NewToken) -> Result<(ApiToken, String)> {
        by.check_is_in_person()?;
        let NewToken { name, expires_at, mut scopes, catalog } = new;
        let invalid = |field: &str, why: String| Err(Fault::new(ErrorCode::InvalidValue, why).under(field).into());
        if name.trim().is_empty() || name.chars().count() > limits::NAME_LENGTH {
            return invalid("name", say!("a token's name has from 1 to {} characters", limits::NAME_LENGTH));
        }
        if expires_at.is_some_and(|time| time <= now()) {
            return invalid("expiresAt", say!("that time has passed; choose a later one, or none").into());
        }
        if scopes.as_ref().is_some_and(Actions::is_empty) {
            return invalid("scopes", say!("name at least one scope, or leave the list out").into());
        }
        // Only a source can work without seeing.
        scopes
            .iter_mut()
            .filter(|scopes| **scopes != [Action::Ingest].into())
            .for_each(|scopes| _ = scopes.insert(Action::See));
        let count = self.api_tokens(by, by.user.id).await?.len() + 1;
        if count > PER_USER {
            return Err(Fault::over_limit(say!("the number of your tokens"), count, PER_USER).into());
        }
        let tenant = match catalog {
            Some(name) => Some(self.find_catalog(by, Some(&name)).await?.0.id),
            None => None,
        };
        let secret = hex::encode(rand::random::<[u8; 24]>());
        let row = CredentialRow {
            secret_hash: Sha256::digest(&secret).to_vec(),
            scopes,
            tenant,
            ..new_credential(by.user.id, CredentialKind::ApiToken, &name, expires_at)
        };
        self.store.add_credential(&row).await?;
        self.log_change(by, format!("token {name}: made, with id {}", row.id)).await?;
        let text = format!("{TOKEN_PREFIX}{}_{secret}", row.id.simple());
        Ok((row.into(), text))
    }

    /// Oldest first. Only administrators see those of others.
    pub async fn api_tokens(&self, by: &SignedIn, holder: Guid) -> Result<Vec<ApiToken>> {
        if holder != by.user.id {
            self.user_to_change(by, holder).await?;
        }
        Ok(self.store.credentials_of(holder, CredentialKind::ApiToken).await?.into_iter().map(ApiToken::from).collect())
    }

    /// Their own, or for an administrator any in the account.
    pub async fn revoke_api_token(&self, by: &SignedIn, id: Guid) -> Result<()> {
        let is_theirs = |(token, holder, _): &(CredentialRow, gazetteer_store::UserRow, _)| {
            token.kind == CredentialKind::ApiToken
                && (holder.id == by.user.id || (holder.account == by.user.account && by.administers().is_ok()))
        };
        let unknown = || Fault::new(ErrorCode::NotFound, say!("you have no token with id {id}")).under("id");
        let (token, holder, _) = self.store.credential_with_holder(id).await?.filter(is_theirs).ok_or_else(unknown)?;
        if by.administers().is_err() {
            by.check_is_in_person()?;
        }
        self.store.remove_credential(id).await?;
        self.log_change(by, format!("token {} of {}: revoked", token.name, holder.name)).await
    }
}
