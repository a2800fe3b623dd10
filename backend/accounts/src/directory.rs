//! An account's roles, groups and workspaces, kept in memory for as long as its version stays.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use gazetteer_model::{AccountId, Action, Actions, Error, Reach, Result, TenantId};
use gazetteer_store::{AccountRow, Listing};
use moka::sync::Cache;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Accounts, CatalogRow, User};

pub(crate) const EDITOR: &str = "editor";
pub const ADMINISTRATOR: &str = "administrator";
const KEPT_FOR: Duration = Duration::from_secs(600);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Role {
    pub description: String,
    pub actions: Actions,
    #[serde(skip)]
    pub is_built_in: bool,
}

/// Its members are those who name it, or whose provider does.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Group {
    pub description: String,
    pub roles: BTreeSet<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Workspace {
    pub description: String,
    pub users: BTreeSet<String>,
    pub groups: BTreeSet<String>,
    pub mappings: Vec<Mapping>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mapping {
    pub catalog: TenantId,
    /// None for all of it.
    pub part: Option<Reach>,
}

/// Each by name.
pub struct Directory {
    pub account: AccountRow,
    pub roles: BTreeMap<String, Role>,
    pub groups: BTreeMap<String, Group>,
    pub workspaces: BTreeMap<String, Workspace>,
}

/// By account and version.
pub(crate) struct Directories {
    whole: Cache<(AccountId, i64), Arc<Directory>>,
    catalogs: Cache<(AccountId, i64, String), Option<CatalogRow>>,
}

impl Default for Directories {
    fn default() -> Self {
        Self {
            whole: Cache::builder().max_capacity(1_000).time_to_idle(KEPT_FOR).build(),
            catalogs: Cache::builder().max_capacity(1_000).time_to_idle(KEPT_FOR).build(),
        }
    }
}

fn built_in_roles() -> impl Iterator<Item = (String, Role)> {
    use Action::*;
    let roles: [(&str, Actions); 5] = [
        ("viewer", [See, Export].into()),
        (EDITOR, [See, Export, Edit, Tag, Delete, Ingest].into()),
        ("steward", [See, Export, Edit, Tag, Delete, Ingest, ManageGlossary, ManageTypes].into()),
        (ADMINISTRATOR, Action::all()),
        ("ingest", [Ingest].into()),
    ];
    roles
        .into_iter()
        .map(|(name, actions)| (name.to_owned(), Role { description: String::new(), actions, is_built_in: true }))
}

impl Directory {
    /// With those that their groups give.
    pub fn roles_of(&self, user: &User) -> BTreeSet<String> {
        let groups = user.groups.union(&user.provided_groups).filter_map(|name| self.groups.get(name));
        groups.flat_map(|group| &group.roles).chain(&user.roles).cloned().collect()
    }

    pub fn actions_of(&self, roles: &BTreeSet<String>) -> Actions {
        let actions: Actions =
            roles.iter().filter_map(|name| self.roles.get(name)).flat_map(|role| &role.actions).copied().collect();
        if actions.contains(&Action::Administer) { Action::all() } else { actions }
    }

    /// Whether their roles let them administer the first account, and so the server.
    pub fn is_operator(&self, user: &User) -> bool {
        user.account == AccountId::FIRST && self.actions_of(&self.roles_of(user)).contains(&Action::Administer)
    }
}

impl Accounts {
    /// It is no older than the row.
    pub(crate) async fn directory(&self, account: AccountRow) -> Result<Arc<Directory>> {
        let key = (account.id, account.version);
        if let Some(kept) = self.directories.whole.get(&key) {
            return Ok(kept);
        }
        let mut roles = self.read_listing(account.id, Listing::Roles).await?;
        roles.extend(built_in_roles());
        let (groups, workspaces) = (
            self.read_listing(account.id, Listing::Groups).await?,
            self.read_listing(account.id, Listing::Workspaces).await?,
        );
        let directory = Arc::new(Directory { account, roles, groups, workspaces });
        self.directories.whole.insert(key, directory.clone());
        Ok(directory)
    }

    async fn read_listing<T: DeserializeOwned>(
        &self,
        account: AccountId,
        listing: Listing,
    ) -> Result<BTreeMap<String, T>> {
        let read = |(name, json): (String, String)| {
            Ok((name, serde_json::from_str(&json).map_err(|cause| Error::failed("reading an account", cause))?))
        };
        self.store.listed(account, listing).await?.into_iter().map(read).collect()
    }

    pub(crate) async fn catalog_row(&self, account: &AccountRow, name: &str) -> Result<Option<CatalogRow>> {
        if name.len() > crate::catalogs::NAME_LENGTH {
            return Ok(None);
        }
        let key = (account.id, account.version, name.to_lowercase());
        if let Some(kept) = self.directories.catalogs.get(&key) {
            return Ok(kept);
        }
        let found = self.store.catalog_named(account.id, &key.2).await?;
        self.directories.catalogs.insert(key, found.clone());
        Ok(found)
    }
}
