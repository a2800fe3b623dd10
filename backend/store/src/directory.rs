//! Accounts, with their roles, groups and workspaces.

use gazetteer_model::{AccountId, Result};

use crate::Store;
use crate::catalogs::Limits;
use crate::cell::{Cell, Row};
use crate::database::Transaction;
use crate::sql::Sql;

pub(crate) const ACCOUNT: &str =
    "a.id, a.name, a.version, a.disabled, a.catalog_limit, a.entity_limit, a.request_limit";

#[derive(Debug, Clone)]
pub struct AccountRow {
    pub id: AccountId,
    pub name: String,
    /// It rises with each change to the account's roles, groups, workspaces or catalogs.
    pub version: i64,
    pub disabled: bool,
    pub catalog_limit: Option<u32>,
    /// For each of its catalogs.
    pub limits: Limits,
}

#[derive(Debug, Clone, Copy, strum::Display)]
pub enum Listing {
    #[strum(serialize = "account_role")]
    Roles,
    #[strum(serialize = "account_group")]
    Groups,
    #[strum(serialize = "workspace")]
    Workspaces,
}

pub(crate) fn account(row: &mut Row) -> Result<AccountRow> {
    Ok(AccountRow {
        id: AccountId(row.u32()?),
        name: row.get()?,
        version: row.get()?,
        disabled: row.flag()?,
        catalog_limit: row.limit()?,
        limits: Limits::read(row)?,
    })
}

/// A transaction that has raised an account's version. Dropping it writes nothing.
pub(crate) struct AccountChange(Transaction);

impl AccountChange {
    pub fn sql(&self) -> Sql<'_> {
        self.0.sql()
    }

    pub async fn commit(self) -> Result<()> {
        self.0.commit().await
    }
}

impl Store {
    pub(crate) async fn change_account(&self, account: AccountId) -> Result<AccountChange> {
        let change = AccountChange(self.writers.begin().await?);
        change.sql().execute("UPDATE account SET version = version + 1 WHERE id = $1", [Cell::int(account)]).await?;
        Ok(change)
    }

    /// Oldest first.
    pub async fn accounts(&self) -> Result<Vec<AccountRow>> {
        self.read().query(&format!("SELECT {ACCOUNT} FROM account a ORDER BY id"), [], account).await
    }

    pub async fn account(&self, id: AccountId) -> Result<Option<AccountRow>> {
        Ok(self
            .read()
            .query(&format!("SELECT {ACCOUNT} FROM account a WHERE id = $1"), [Cell::int(id)], account)
            .await?
            .pop())
    }

    pub async fn update_account(&self, row: &AccountRow) -> Result<()> {
        let sql = "UPDATE account SET version = version + 1, disabled = $2, catalog_limit = $3, entity_limit = $4, request_limit = $5 WHERE id = $1";
        let cells = [Cell::int(row.id), Cell::int(row.disabled), Cell::int(row.catalog_limit.unwrap_or(0))];
        self.write().execute(sql, cells.into_iter().chain(row.limits.cells())).await.map(drop)
    }

    /// Each name with its definition.
    pub async fn listed(&self, account: AccountId, listing: Listing) -> Result<Vec<(String, String)>> {
        let sql = format!("SELECT name, definition FROM {listing} WHERE account = $1");
        self.read().query(&sql, [Cell::int(account)], |row| Ok((row.get()?, row.get()?))).await
    }

    /// Without a definition, it is taken off the list.
    pub async fn set_listed(
        &self,
        account: AccountId,
        listing: Listing,
        name: &str,
        definition: Option<&str>,
    ) -> Result<()> {
        let sql = match definition {
            Some(_) => format!(
                "INSERT INTO {listing} (account, name, definition) VALUES ($1, $2, $3) ON CONFLICT (account, name) DO UPDATE SET definition = $3"
            ),
            None => format!("DELETE FROM {listing} WHERE account = $1 AND name = $2"),
        };
        let change = self.change_account(account).await?;
        change
            .sql()
            .execute(&sql, [Cell::int(account), name.into()].into_iter().chain(definition.map(Cell::from)))
            .await?;
        change.commit().await
    }
}
