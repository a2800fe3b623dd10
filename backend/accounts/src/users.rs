//! Makes and changes users.

use gazetteer_model::{Action, ErrorCode, Fault, Guid, Result, UserRole, excerpt, limits, now, say};
use gazetteer_store::UserRow;

use crate::{Accounts, User, passwords};

pub const FIRST_USER: &str = "admin";

#[derive(Default)]
pub struct UserChange {
    pub role: Option<UserRole>,
    pub disabled: Option<bool>,
    pub password: Option<String>,
}

fn no_such_user(which: impl std::fmt::Display) -> Fault {
    Fault::new(ErrorCode::NotFound, say!("there is no user {which}"))
}

impl Accounts {
    /// On the first start, makes the administrator. Returns the password if it had to make one up.
    pub async fn ensure_first_user(&self, password: Option<&str>) -> Result<Option<String>> {
        if self.store.user_by_name(FIRST_USER).await?.is_some() {
            return Ok(None);
        }
        password.map(passwords::check_length).transpose().map_err(|fault| fault.about("--admin-password"))?;
        let made_up = passwords::random();
        let added = self.add(FIRST_USER, password.unwrap_or(&made_up), UserRole::Administrator).await?;
        Ok((added.is_some() && password.is_none()).then_some(made_up))
    }

    async fn add(&self, name: &str, password: &str, role: UserRole) -> Result<Option<User>> {
        let row = UserRow {
            id: Guid::now_v7(),
            name: name.to_owned(),
            role: role.to_string(),
            password_hash: self.passwords.hash(password).await?,
            disabled: false,
            created_at: now(),
        };
        self.store.add_user(&row).await?.then(|| User::from_row(&row)).transpose()
    }

    pub async fn create_user(&self, by: &User, name: &str, password: &str, role: UserRole) -> Result<User> {
        by.caller().may(Action::ManageUsers)?;
        // Basic authentication ends a name at its first colon.
        let forbidden = |character: char| character == ':' || character.is_control();
        if name.is_empty()
            || name != name.trim()
            || name.chars().count() > limits::NAME_LENGTH
            || name.contains(forbidden)
        {
            let rule = say!("from 1 to {} characters, no colon, and no space at either end", limits::NAME_LENGTH);
            return Err(Fault::new(ErrorCode::InvalidValue, say!("a user's name has {rule}")).under("name").into());
        }
        passwords::check_length(password)?;
        let taken = || Fault::new(ErrorCode::AlreadyExists, say!("there is a user \"{name}\"; choose another name"));
        self.add(name, password, role).await?.ok_or_else(|| taken().under("name").into())
    }

    /// A new password ends the user's sessions.
    pub async fn update_user(&self, by: &User, id: Guid, change: UserChange) -> Result<User> {
        let mut user = self.user(by, id).await?.ok_or_else(|| no_such_user(say!("with id {id}")))?;
        by.caller().may(Action::ManageUsers)?;
        change.password.as_deref().map(passwords::check_length).transpose()?;
        user.role = change.role.unwrap_or(user.role);
        user.disabled = change.disabled.unwrap_or(user.disabled);
        if user.id == by.id && (user.disabled || user.role != by.role) {
            let message = say!("you cannot disable or demote yourself; ask another administrator");
            return Err(Fault::new(ErrorCode::InvalidValue, message).into());
        }
        self.store.set_user_access(id, &user.role.to_string(), user.disabled).await?;
        if let Some(password) = &change.password {
            self.set_password(id, password).await?;
        }
        Ok(user)
    }

    /// Ends the user's sessions.
    pub async fn change_own_password(&self, user: &User, current: &str, new: &str) -> Result<()> {
        passwords::check_length(new)?;
        self.check_password(&user.name, current).await?;
        self.set_password(user.id, new).await
    }

    /// For an operator who has the database: enables the user, and returns a new password.
    pub async fn reset_password(&self, name: &str) -> Result<String> {
        let user =
            self.store.user_by_name(name).await?.ok_or_else(|| no_such_user(format_args!("\"{}\"", excerpt(name))))?;
        let password = passwords::random();
        self.store.set_user_access(user.id, &user.role, false).await?;
        self.set_password(user.id, &password).await?;
        Ok(password)
    }

    async fn set_password(&self, id: Guid, password: &str) -> Result<()> {
        self.store.set_password_hash(id, &self.passwords.hash(password).await?).await
    }

    /// Only administrators see others.
    pub async fn user(&self, by: &User, id: Guid) -> Result<Option<User>> {
        let visible = id == by.id || by.caller().may(Action::ManageUsers).is_ok();
        self.store.user_by_id(id).await?.filter(|_| visible).as_ref().map(User::from_row).transpose()
    }

    /// In the order of their ids, which is that of their creation.
    pub async fn users(&self, by: &User) -> Result<Vec<User>> {
        by.caller().may(Action::ManageUsers)?;
        self.store.users().await?.iter().map(User::from_row).collect()
    }
}
