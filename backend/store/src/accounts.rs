//! Users, their sessions and tokens, and the keys that replicas share.

use gazetteer_model::{Guid, Millis, Result};

use crate::Store;
use crate::sql::{Cell, Row, damaged};

const USER: &str = "u.id, u.name, u.role, u.password_hash, u.disabled, u.created_at";
const CREDENTIAL: &str = "c.id, c.holder, c.kind, c.name, c.secret_hash, c.created_at, c.expires_at";

#[derive(Clone)]
pub struct UserRow {
    pub id: Guid,
    pub name: String,
    pub role: String,
    pub password_hash: String,
    pub disabled: bool,
    pub created_at: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum CredentialKind {
    Session,
    ApiToken,
}

#[derive(Clone)]
pub struct CredentialRow {
    pub id: Guid,
    pub holder: Guid,
    pub kind: CredentialKind,
    pub name: String,
    pub secret_hash: Vec<u8>,
    pub created_at: Millis,
    pub expires_at: Option<Millis>,
}

fn user(row: &mut Row) -> Result<UserRow> {
    Ok(UserRow {
        id: row.guid()?,
        name: row.get()?,
        role: row.get()?,
        password_hash: row.get()?,
        disabled: row.flag()?,
        created_at: row.get()?,
    })
}

fn credential(row: &mut Row) -> Result<CredentialRow> {
    Ok(CredentialRow {
        id: row.guid()?,
        holder: row.guid()?,
        kind: row.get::<String>()?.parse().map_err(damaged)?,
        name: row.get()?,
        secret_hash: row.get()?,
        created_at: row.get()?,
        expires_at: Some(row.get()?).filter(|time| *time > 0),
    })
}

fn folded(name: &str) -> Cell {
    name.to_lowercase().as_str().into()
}

fn kind_cell(kind: CredentialKind) -> Cell {
    <&str>::from(kind).into()
}

impl Store {
    /// False if the name is taken, in any letter case.
    pub async fn add_user(&self, new: &UserRow) -> Result<bool> {
        let sql = "INSERT INTO account_user (id, account, name, folded_name, role, password_hash, disabled, created_at) \
                   VALUES ($1, 1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING";
        let cells = [
            new.id.into(),
            new.name.as_str().into(),
            folded(&new.name),
            new.role.as_str().into(),
            new.password_hash.as_str().into(),
            Cell::int(new.disabled),
            new.created_at.into(),
        ];
        Ok(self.write().execute(sql, cells).await? == 1)
    }

    pub async fn set_user_access(&self, id: Guid, role: &str, disabled: bool) -> Result<()> {
        let sql = "UPDATE account_user SET role = $2, disabled = $3 WHERE id = $1";
        self.write().execute(sql, [id.into(), role.into(), Cell::int(disabled)]).await.map(drop)
    }

    /// Ends the user's sessions too.
    pub async fn set_password_hash(&self, id: Guid, hash: &str) -> Result<()> {
        self.write()
            .execute("UPDATE account_user SET password_hash = $2 WHERE id = $1", [id.into(), hash.into()])
            .await?;
        let sessions = "DELETE FROM credential WHERE holder = $1 AND kind = $2";
        self.write().execute(sessions, [id.into(), kind_cell(CredentialKind::Session)]).await.map(drop)
    }

    pub async fn user_by_name(&self, name: &str) -> Result<Option<UserRow>> {
        let sql = format!("SELECT {USER} FROM account_user u WHERE folded_name = $1");
        Ok(self.read().query(&sql, [folded(name)], user).await?.pop())
    }

    pub async fn user_by_id(&self, id: Guid) -> Result<Option<UserRow>> {
        Ok(self
            .read()
            .query(&format!("SELECT {USER} FROM account_user u WHERE id = $1"), [id.into()], user)
            .await?
            .pop())
    }

    /// Oldest first.
    pub async fn users(&self) -> Result<Vec<UserRow>> {
        self.read().query(&format!("SELECT {USER} FROM account_user u ORDER BY id"), [], user).await
    }

    /// Clears away the holder's expired sessions too.
    pub async fn add_credential(&self, new: &CredentialRow) -> Result<()> {
        let expired = "DELETE FROM credential WHERE holder = $1 AND kind = $2 AND expires_at < $3";
        self.write()
            .execute(expired, [new.holder.into(), kind_cell(CredentialKind::Session), new.created_at.into()])
            .await?;
        let cells = vec![
            new.id.into(),
            new.holder.into(),
            kind_cell(new.kind),
            new.name.as_str().into(),
            Cell::Bytes(new.secret_hash.clone()),
            new.created_at.into(),
            new.expires_at.unwrap_or(0).into(),
        ];
        self.write().insert("credential", &CREDENTIAL.replace("c.", ""), vec![cells]).await
    }

    pub async fn credential_with_holder(&self, id: Guid) -> Result<Option<(CredentialRow, UserRow)>> {
        let sql = format!(
            "SELECT {CREDENTIAL}, {USER} FROM credential c JOIN account_user u ON u.id = c.holder WHERE c.id = $1"
        );
        Ok(self.read().query(&sql, [id.into()], |row| Ok((credential(row)?, user(row)?))).await?.pop())
    }

    /// Oldest first.
    pub async fn credentials_of(&self, holder: Guid, kind: CredentialKind) -> Result<Vec<CredentialRow>> {
        let sql = format!("SELECT {CREDENTIAL} FROM credential c WHERE holder = $1 AND kind = $2 ORDER BY id");
        self.read().query(&sql, [holder.into(), kind_cell(kind)], credential).await
    }

    /// False if it was not there.
    pub async fn remove_credential(&self, id: Guid) -> Result<bool> {
        Ok(self.write().execute("DELETE FROM credential WHERE id = $1", [id.into()]).await? == 1)
    }

    /// The secret of that name. The first caller's `fresh` value becomes it.
    pub async fn secret(&self, name: &str, fresh: Vec<u8>) -> Result<Vec<u8>> {
        let insert = "INSERT INTO secret (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.write().execute(insert, [name.into(), Cell::Bytes(fresh)]).await?;
        let mut found = self.read().query("SELECT value FROM secret WHERE name = $1", [name.into()], Row::get).await?;
        found.pop().ok_or_else(|| damaged(format!("the secret {name} is missing")))
    }
}
