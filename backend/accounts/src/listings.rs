//! Changes an account's roles, groups and workspaces.

use std::collections::{BTreeMap, BTreeSet};

use gazetteer_model::{
    Action, ErrorCode, Fault, People, Result, check_description, check_listed, check_title, excerpt, nearest, say,
};
use gazetteer_store::Listing;
use serde::Serialize;
use serde_json::json;

use crate::{Accounts, Directory, Group, Role, SignedIn, Workspace};

/// Of each kind, in one account.
const LISTED: usize = 10_000;

pub(crate) fn check_known<T>(
    field: &str,
    what: &str,
    names: &BTreeSet<String>,
    known: &BTreeMap<String, T>,
) -> Result<(), Fault> {
    check_listed(field, names.len())?;
    match names.iter().find(|name| !known.contains_key(*name)) {
        Some(name) => {
            Err(Fault::unknown_name(ErrorCode::NotFound, what, name, nearest(name, known.keys().map(String::as_str)))
                .under(field))
        }
        None => Ok(()),
    }
}

fn check_room<T>(what: &str, name: &str, all: &BTreeMap<String, T>) -> Result<(), Fault> {
    check_title(name)?;
    match all.len() >= LISTED && !all.contains_key(name) {
        true => Err(Fault::over_limit(what, all.len() + 1, LISTED)),
        false => Ok(()),
    }
}

fn check_unused(name: &str, mut users: impl Iterator<Item = impl AsRef<str>>) -> Result<(), Fault> {
    match users.next() {
        Some(user) => Err(Fault::new(
            ErrorCode::WrongStatus,
            say!("{} still has {}; take it away first", user.as_ref(), excerpt(name)),
        )
        .under("name")),
        None => Ok(()),
    }
}

pub(crate) fn demotes_oneself() -> Fault {
    Fault::new(ErrorCode::InvalidValue, say!("you cannot disable or demote yourself; ask another administrator"))
}

impl SignedIn {
    /// Refuses a change that would leave its own author unable to undo it.
    fn check_still_administers(&self, change: impl FnOnce(&mut Directory)) -> Result<(), Fault> {
        let Directory { account, roles, groups, .. } = &*self.directory;
        let mut after = Directory {
            account: account.clone(),
            roles: roles.clone(),
            groups: groups.clone(),
            workspaces: BTreeMap::new(),
        };
        change(&mut after);
        after
            .actions_of(&after.roles_of(&self.user))
            .contains(&Action::Administer)
            .then_some(())
            .ok_or_else(demotes_oneself)
    }

    fn check_is_custom(&self, role: &str) -> Result<(), Fault> {
        match self.directory.roles.get(role).is_some_and(|role| role.is_built_in) {
            true => Err(Fault::new(ErrorCode::InvalidValue, say!("{role} is built in; make a role of another name"))
                .under("name")),
            false => Ok(()),
        }
    }
}

impl Accounts {
    async fn set_listed(
        &self,
        by: &SignedIn,
        listing: Listing,
        name: &str,
        definition: Option<&impl Serialize>,
    ) -> Result<()> {
        let json = definition.map(|definition| json!(definition).to_string());
        self.store.set_listed(by.user.account, listing, name, json.as_deref()).await?;
        self.log_change(by, format!("{listing} {name}: {}", json.as_deref().unwrap_or("deleted"))).await
    }

    /// Adds it, or replaces the one of that name.
    pub async fn put_role(&self, by: &SignedIn, name: &str, role: &Role) -> Result<()> {
        by.administers()?;
        check_room(say!("the number of roles"), name, &by.directory.roles)
            .and(by.check_is_custom(name))
            .and(check_description(&role.description))?;
        by.check_still_administers(|after| drop(after.roles.insert(name.into(), role.clone())))?;
        self.set_listed(by, Listing::Roles, name, Some(role)).await
    }

    pub async fn delete_role(&self, by: &SignedIn, name: &str) -> Result<()> {
        let users = self.users(by).await?;
        check_known("name", say!("role"), &[name.to_owned()].into(), &by.directory.roles)
            .and(by.check_is_custom(name))?;
        let groups = by.directory.groups.iter().filter(|(_, group)| group.roles.contains(name)).map(|(name, _)| name);
        check_unused(name, users.iter().filter(|user| user.roles.contains(name)).map(|user| &user.name).chain(groups))?;
        self.set_listed(by, Listing::Roles, name, None::<&Role>).await
    }

    /// Adds it, or replaces the one of that name.
    pub async fn put_group(&self, by: &SignedIn, name: &str, group: &Group) -> Result<()> {
        by.administers()?;
        check_room(say!("the number of groups"), name, &by.directory.groups)
            .and(check_description(&group.description))?;
        check_known("roles", say!("role"), &group.roles, &by.directory.roles)?;
        by.check_still_administers(|after| drop(after.groups.insert(name.into(), group.clone())))?;
        self.set_listed(by, Listing::Groups, name, Some(group)).await
    }

    pub async fn delete_group(&self, by: &SignedIn, name: &str) -> Result<()> {
        let users = self.users(by).await?;
        check_known("name", say!("group"), &[name.to_owned()].into(), &by.directory.groups)?;
        let workspaces = by
            .directory
            .workspaces
            .iter()
            .filter(|(_, workspace)| workspace.groups.contains(name))
            .map(|(name, _)| name);
        check_unused(
            name,
            users.iter().filter(|user| user.groups.contains(name)).map(|user| &user.name).chain(workspaces),
        )?;
        by.check_still_administers(|after| drop(after.groups.remove(name)))?;
        self.set_listed(by, Listing::Groups, name, None::<&Group>).await
    }

    /// Adds it, or replaces the one of that name. Its mappings have been checked against their catalogs.
    pub async fn put_workspace(&self, by: &SignedIn, name: &str, mut workspace: Workspace) -> Result<Workspace> {
        by.administers()?;
        check_room(say!("the number of workspaces"), name, &by.directory.workspaces)
            .and(check_description(&workspace.description))?;
        let people = People { users: workspace.users, groups: workspace.groups, roles: BTreeSet::new() };
        People { users: workspace.users, groups: workspace.groups, .. } = self.checked_people(by, people).await?;
        let mut told = json!(workspace);
        let catalogs = self.store.catalogs(by.user.account).await?;
        for (index, mapping) in workspace.mappings.iter().enumerate() {
            let catalog = catalogs.iter().find(|catalog| catalog.id == mapping.catalog);
            told["mappings"][index]["catalog"] = json!(catalog.map(|catalog| &catalog.name));
        }
        self.store.set_listed(by.user.account, Listing::Workspaces, name, Some(&json!(workspace).to_string())).await?;
        self.log_change(by, format!("{} {name}: {told}", Listing::Workspaces)).await.map(|()| workspace)
    }

    pub async fn delete_workspace(&self, by: &SignedIn, name: &str) -> Result<()> {
        by.administers()?;
        check_known("name", say!("workspace"), &[name.to_owned()].into(), &by.directory.workspaces)?;
        self.set_listed(by, Listing::Workspaces, name, None::<&Workspace>).await
    }

    /// All must be known, since a misspelt name would bind nobody. Users' names come back as they are stored.
    pub async fn checked_people(&self, by: &SignedIn, mut people: People) -> Result<People> {
        by.caller.administers()?;
        check_known("groups", say!("group"), &people.groups, &by.directory.groups)?;
        check_known("roles", say!("role"), &people.roles, &by.directory.roles)?;
        check_listed("users", people.users.len())?;
        for name in std::mem::take(&mut people.users) {
            people.users.insert(self.user_named(by, &name).await.map_err(|error| error.at("users"))?.name);
        }
        Ok(people)
    }
}
