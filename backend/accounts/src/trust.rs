//! Callers whose word is taken for who they are, since the operator trusts their network.

use gazetteer_model::{AccountId, ErrorCode, Fault, Guid, Result, excerpt, say};

use crate::directory::EDITOR;
use crate::{Accounts, Proof, Provider, SignedIn, User};

impl Accounts {
    /// The first account's user of that name, or else an editor who is in no group.
    pub async fn take_on_trust(&self, name: &str, address: &str) -> Result<SignedIn> {
        let refusal = || {
            let message = say!("{} is disabled, or belongs to another account; send an API token", excerpt(name));
            Fault::new(ErrorCode::Unauthenticated, message)
        };
        let proof = Proof::Token { scopes: None, catalog: None };
        match self.store.user_by_name(name).await? {
            Some((user, _)) if user.disabled || user.account != AccountId::FIRST => Err(refusal().into()),
            Some(known) => self.signed_in(known, proof, address).await,
            None => {
                let stranger = User {
                    id: Guid::nil(),
                    account: AccountId::FIRST,
                    name: excerpt(name),
                    roles: [EDITOR.to_owned()].into(),
                    groups: Default::default(),
                    provided_groups: Default::default(),
                    provider: Provider::Local,
                    disabled: false,
                    created_at: 0,
                };
                let account = self.store.account(AccountId::FIRST).await?.ok_or_else(refusal)?;
                Ok(SignedIn::new(stranger, self.directory(account).await?, proof, address))
            }
        }
    }
}
