//! Makes, changes and deletes an account's catalogs.

use gazetteer_model::{ErrorCode, Fault, Result, check_description, excerpt, say};
use serde_json::json;

use crate::{Accounts, CatalogRow, DEFAULT_CATALOG, SignedIn};

pub(crate) const NAME_LENGTH: usize = 63;

/// It stands in addresses, headers and engines' settings.
fn check_name(name: &str) -> Result<(), Fault> {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_-".contains(&byte);
    if (1..=NAME_LENGTH).contains(&name.len()) && name.bytes().all(is_plain) {
        return Ok(());
    }
    let message =
        say!("a catalog's name has 1 to {NAME_LENGTH} of a-z, 0-9, _ and -; put other words in its description");
    Err(Fault::new(ErrorCode::InvalidValue, message).under("name"))
}

fn described(row: &CatalogRow) -> String {
    let now = json!({ "isOpen": row.is_open, "entityLimit": row.limits.entities, "requestLimit": row.limits.requests });
    format!("catalog {}: {now}", row.name)
}

impl Accounts {
    /// The row's own id is not used.
    pub async fn create_catalog(&self, by: &SignedIn, new: CatalogRow) -> Result<CatalogRow> {
        by.administers()?;
        check_name(&new.name).and(check_description(&new.description))?;
        if let Some(limit) = by.directory.account.catalog_limit
            && self.store.catalog_count(by.user.account).await? >= limit
        {
            return Err(Fault::over_limit(say!("the number of catalogs"), limit as usize + 1, limit as usize).into());
        }
        let taken = || {
            Fault::new(ErrorCode::AlreadyExists, say!("there is a catalog \"{}\"; choose another name", new.name))
                .under("name")
        };
        let id = self.store.add_catalog(by.user.account, &new).await?.ok_or_else(taken)?;
        self.log_change(by, described(&new)).await.map(|()| CatalogRow { id, ..new })
    }

    pub async fn require_catalog(&self, by: &SignedIn, name: &str) -> Result<CatalogRow> {
        by.administers()?;
        let unknown = || {
            Fault::new(ErrorCode::NotFound, say!("there is no catalog \"{}\"; check the spelling", excerpt(name)))
                .under("name")
                .into()
        };
        self.store.catalog_named(by.user.account, &name.to_lowercase()).await?.ok_or_else(unknown)
    }

    pub async fn update_catalog(
        &self,
        by: &SignedIn,
        name: &str,
        change: impl FnOnce(&mut CatalogRow),
    ) -> Result<CatalogRow> {
        let mut row = self.require_catalog(by, name).await?;
        change(&mut row);
        check_description(&row.description)?;
        self.store.update_catalog(by.user.account, &row).await?;
        self.log_change(by, described(&row)).await.map(|()| row)
    }

    /// Erases it for good. `confirmation` repeats its name.
    pub async fn delete_catalog(&self, by: &SignedIn, name: &str, confirmation: &str) -> Result<CatalogRow> {
        let row = self.require_catalog(by, name).await?;
        if row.name == DEFAULT_CATALOG {
            return Err(Fault::new(
                ErrorCode::InvalidValue,
                say!("every account keeps its default catalog; close it instead"),
            )
            .under("name")
            .into());
        }
        if confirmation != row.name {
            let message =
                say!("this erases all of {} and its history for good; give its name again to confirm", row.name);
            return Err(Fault::new(ErrorCode::ConfirmationNeeded, message).under("confirmation").into());
        }
        self.store.remove_catalog(by.user.account, row.id).await?;
        self.log_change(by, format!("catalog {}: deleted", row.name)).await.map(|()| row)
    }
}
