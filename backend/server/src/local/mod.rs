//! The commands that work on the database itself, and need no server.

mod backups;
mod check;

use anyhow::Result;
pub use backups::{back_up, copy, restore};
pub use check::check;
use gazetteer_accounts::{Accounts, Providers};

use crate::cli::Storage;
use crate::output::outln;

pub async fn reset_password(storage: &Storage, name: &str) -> Result<()> {
    let store = storage.open_as_it_is().await?;
    let password = Accounts::open(store.clone(), Providers::default()).await?.reset_password(name).await?;
    outln!("The user {name} has the password {password}");
    Ok(store.close().await?)
}
