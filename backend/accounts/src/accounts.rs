//! Makes and limits accounts. It is the work of those who run the server.

use gazetteer_model::{AccountId, ErrorCode, Fault, Result, check_title, excerpt, say};
use serde_json::json;

use crate::listings::demotes_oneself;
use crate::{ADMINISTRATOR, AccountRow, Accounts, SignedIn};

impl Accounts {
    /// Oldest first.
    pub async fn accounts(&self, by: &SignedIn) -> Result<Vec<AccountRow>> {
        by.operates()?;
        self.store.accounts().await
    }

    /// With a default catalog, and one administrator.
    pub async fn create_account(
        &self,
        by: &SignedIn,
        name: &str,
        administrator: &str,
        password: &str,
    ) -> Result<AccountRow> {
        by.operates()?;
        by.check_is_in_person()?;
        check_title(name)?;
        let mut user = self
            .local_user(AccountId::FIRST, administrator, password)
            .await
            .map_err(|error| error.under("administrator"))?;
        user.roles.insert(ADMINISTRATOR.into());
        let taken = || {
            Fault::new(
                ErrorCode::AlreadyExists,
                say!("there is an account \"{name}\" or a user \"{administrator}\"; choose another name"),
            )
        };
        let id = self.store.add_account(name, user).await?.ok_or_else(taken)?;
        self.log_change(by, format!("account {name}: made, with {administrator}")).await?;
        Ok(self.store.account(id).await?.ok_or_else(taken)?)
    }

    pub async fn update_account(
        &self,
        by: &SignedIn,
        name: &str,
        change: impl FnOnce(&mut AccountRow),
    ) -> Result<AccountRow> {
        let unknown = || {
            Fault::new(ErrorCode::NotFound, say!("there is no account \"{}\"; check the spelling", excerpt(name)))
                .under("name")
        };
        let mut row = self.accounts(by).await?.into_iter().find(|row| row.name == name).ok_or_else(unknown)?;
        change(&mut row);
        if row.id == by.user.account && row.disabled {
            return Err(demotes_oneself().into());
        }
        self.store.update_account(&row).await?;
        let now = json!({
            "disabled": row.disabled,
            "catalogLimit": row.catalog_limit,
            "entityLimit": row.limits.entities,
            "requestLimit": row.limits.requests,
        });
        self.log_change(by, format!("account {name}: {now}")).await.map(|()| row)
    }
}
