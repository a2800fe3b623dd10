//! Makes and changes users.

use std::collections::BTreeSet;

use gazetteer_model::{AccountId, Action, ErrorCode, Fault, Guid, Result, excerpt, limits, now, say};
use gazetteer_store::UserRow;
use serde_json::json;

use crate::listings::{check_known, demotes_oneself};
use crate::{ADMINISTRATOR, Accounts, Provider, SignedIn, User, passwords};

pub const FIRST_USER: &str = "admin";

/// What is left out stays.
#[derive(Default)]
pub struct UserChange {
    pub roles: Option<BTreeSet<String>>,
    pub groups: Option<BTreeSet<String>>,
    pub disabled: Option<bool>,
    pub password: Option<String>,
}

fn no_such_user(which: impl std::fmt::Display) -> Fault {
    Fault::new(ErrorCode::NotFound, say!("there is no user {which}"))
}

pub(crate) fn check_name(name: &str) -> Result<(), Fault> {
    // Basic authentication ends a name at its first colon.
    if gazetteer_model::check_title(name).is_ok() && !name.contains(':') {
        return Ok(());
    }
    let rule = say!("from 1 to {} characters, no colon, and no space at either end", limits::NAME_LENGTH);
    Err(Fault::new(ErrorCode::InvalidValue, say!("a user's name has {rule}")).under("name"))
}

fn check_is_local(user: &UserRow) -> Result<(), Fault> {
    match user.provider {
        Provider::Local => Ok(()),
        _ => Err(Fault::new(
            ErrorCode::InvalidValue,
            say!("{} signs in through another system; change the password there", user.name),
        )
        .under("password")),
    }
}

pub(crate) fn blank_user(account: AccountId, name: &str) -> UserRow {
    let id = Guid::now_v7();
    UserRow {
        id,
        account,
        name: name.to_owned(),
        roles: BTreeSet::new(),
        groups: BTreeSet::new(),
        provided_groups: BTreeSet::new(),
        provider: Provider::Local,
        subject: id.to_string(),
        password_hash: String::new(),
        disabled: false,
        created_at: now(),
    }
}

impl UserChange {
    fn apply(&mut self, by: &SignedIn, user: &mut UserRow) -> Result<(), Fault> {
        self.roles.iter().try_for_each(|roles| check_known("roles", say!("role"), roles, &by.directory.roles))?;
        self.groups.iter().try_for_each(|groups| check_known("groups", say!("group"), groups, &by.directory.groups))?;
        self.roles.take().into_iter().for_each(|roles| user.roles = roles);
        self.groups.take().into_iter().for_each(|groups| user.groups = groups);
        user.disabled = self.disabled.unwrap_or(user.disabled);
        Ok(())
    }
}

fn described(user: &UserRow) -> String {
    format!("user {}: {}", user.name, json!({ "roles": user.roles, "groups": user.groups, "disabled": user.disabled }))
}

impl Accounts {
    /// On the first start, makes the administrator. Returns the password if it had to make one up.
    pub async fn ensure_first_user(&self, password: Option<&str>) -> Result<Option<String>> {
        if self.store.user_by_name(FIRST_USER).await?.is_some() {
            return Ok(None);
        }
        password.map(passwords::check_length).transpose().map_err(|fault| fault.about("--admin-password"))?;
        let made_up = passwords::random();
        let user = self.local_user(AccountId::FIRST, FIRST_USER, password.unwrap_or(&made_up)).await?;
        let is_added = self.store.add_user(&UserRow { roles: [ADMINISTRATOR.into()].into(), ..user }).await?;
        Ok((is_added && password.is_none()).then_some(made_up))
    }

    /// Checked, and not yet stored.
    pub(crate) async fn local_user(&self, account: AccountId, name: &str, password: &str) -> Result<UserRow> {
        check_name(name).and(passwords::check_length(password))?;
        Ok(UserRow { password_hash: self.passwords.hash(password).await?, ..blank_user(account, name) })
    }

    pub async fn create_user(&self, by: &SignedIn, name: &str, mut first: UserChange) -> Result<User> {
        by.administers()?;
        by.check_is_in_person()?;
        let mut user = self.local_user(by.user.account, name, first.password.as_deref().unwrap_or_default()).await?;
        first.apply(by, &mut user)?;
        if !self.store.add_user(&user).await? {
            return Err(Fault::new(ErrorCode::AlreadyExists, say!("there is a user \"{name}\"; choose another name"))
                .under("name")
                .into());
        }
        self.log_change(by, described(&user)).await.map(|()| user.into())
    }

    pub(crate) async fn user_to_change(&self, by: &SignedIn, id: Guid) -> Result<UserRow> {
        by.administers()?;
        let found =
            self.store.user_by_id(id).await?.map(|(user, _)| user).filter(|user| user.account == by.user.account);
        Ok(found.ok_or_else(|| no_such_user(say!("with id {id}")))?)
    }

    /// A new password ends the user's sessions.
    pub async fn update_user(&self, by: &SignedIn, id: Guid, mut change: UserChange) -> Result<User> {
        let mut user = self.user_to_change(by, id).await?;
        change
            .password
            .as_deref()
            .map(|password| by.check_is_in_person().and(check_is_local(&user)).and(passwords::check_length(password)))
            .transpose()?;
        change.apply(by, &mut user)?;
        let actions = by.directory.actions_of(&by.directory.roles_of(&user.clone().into()));
        if user.id == by.user.id && (user.disabled || !actions.contains(&Action::Administer)) {
            return Err(demotes_oneself().into());
        }
        self.store.set_user_access(&user).await?;
        if let Some(password) = &change.password {
            self.set_password(id, password).await?;
        }
        self.log_change(by, described(&user) + if change.password.is_some() { ", new password" } else { "" })
            .await
            .map(|()| user.into())
    }

    /// Ends the user's sessions.
    pub async fn change_own_password(&self, who: &SignedIn, current: &str, new: &str) -> Result<()> {
        who.check_is_in_person()?;
        passwords::check_length(new)?;
        self.store.user_by_id(who.user.id).await?.iter().try_for_each(|(user, _)| check_is_local(user))?;
        self.check_password(&who.user.name, current, &who.caller.address).await?;
        self.set_password(who.user.id, new).await?;
        self.log_change(who, format!("user {}: new password", who.user.name)).await
    }

    /// For an operator who has the database: enables the user, and returns a new password.
    pub async fn reset_password(&self, name: &str) -> Result<String> {
        let (user, _) =
            self.store.user_by_name(name).await?.ok_or_else(|| no_such_user(format_args!("\"{}\"", excerpt(name))))?;
        check_is_local(&user)?;
        let (password, user) = (passwords::random(), UserRow { disabled: false, ..user });
        self.store.set_user_access(&user).await?;
        self.set_password(user.id, &password).await?;
        let detail = format!("user {}: new password, by reset-password", user.name);
        let event = crate::security_log::event(
            user.account,
            gazetteer_model::SecurityEventKind::AccessChanged,
            "gazetteer",
            "",
            &detail,
        );
        self.store.log_security(&[event]).await.map(|()| password)
    }

    async fn set_password(&self, id: Guid, password: &str) -> Result<()> {
        self.store.set_password_hash(id, &self.passwords.hash(password).await?).await
    }

    /// Only administrators see others.
    pub async fn user(&self, by: &SignedIn, id: Guid) -> Result<Option<User>> {
        let is_seen =
            |user: &UserRow| user.id == by.user.id || (user.account == by.user.account && by.administers().is_ok());
        Ok(self.store.user_by_id(id).await?.map(|(user, _)| user).filter(is_seen).map(User::from))
    }

    pub(crate) async fn user_named(&self, by: &SignedIn, name: &str) -> Result<User> {
        by.caller.administers()?;
        let found =
            self.store.user_by_name(name).await?.map(|(user, _)| user).filter(|user| user.account == by.user.account);
        Ok(found.ok_or_else(|| no_such_user(format_args!("\"{}\"", excerpt(name))))?.into())
    }

    /// In the order of their ids, which is that of their creation.
    pub async fn users(&self, by: &SignedIn) -> Result<Vec<User>> {
        by.administers()?;
        Ok(self.store.users(by.user.account).await?.into_iter().map(User::from).collect())
    }
}
