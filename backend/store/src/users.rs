//! Users, their sessions and tokens, and the keys that replicas share.

use std::collections::BTreeSet;

use gazetteer_model::{AccountId, Actions, Guid, Millis, Result, TenantId};

use crate::Store;
use crate::catalogs::{self, CatalogRow};
use crate::cell::{Cell, Row, damaged};
use crate::codec::{json, to_json};
use crate::directory::{ACCOUNT, AccountRow, account};
use crate::sql::Sql;

const USER: &str = "u.id, u.account, u.name, u.roles, u.member_of, u.provided_groups, u.provider, u.subject, u.password_hash, \
                    u.disabled, u.created_at";
const CREDENTIAL: &str =
    "c.id, c.holder, c.kind, c.name, c.secret_hash, c.created_at, c.expires_at, c.scopes, c.tenant";
const WITH_ACCOUNT: &str = "account_user u JOIN account a ON a.id = u.account";

/// Who checks a user's identity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Provider {
    Local,
    Ldap,
    Oidc,
}

#[derive(Clone)]
pub struct UserRow {
    pub id: Guid,
    pub account: AccountId,
    pub name: String,
    pub roles: BTreeSet<String>,
    pub groups: BTreeSet<String>,
    /// As their provider last stated them.
    pub provided_groups: BTreeSet<String>,
    pub provider: Provider,
    /// What their provider knows them by.
    pub subject: String,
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
    pub scopes: Option<Actions>,
    pub tenant: Option<TenantId>,
}

fn user(row: &mut Row) -> Result<UserRow> {
    Ok(UserRow {
        id: row.guid()?,
        account: AccountId(row.u32()?),
        name: row.get()?,
        roles: json(row)?,
        groups: json(row)?,
        provided_groups: json(row)?,
        provider: row.get::<String>()?.parse().map_err(damaged)?,
        subject: row.get()?,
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
        scopes: json(row)?,
        tenant: row.limit()?.map(TenantId),
    })
}

fn folded(name: &str) -> Cell {
    name.to_lowercase().as_str().into()
}

fn kind_cell(kind: CredentialKind) -> Cell {
    <&str>::from(kind).into()
}

async fn insert_user(sql: &Sql<'_>, new: &UserRow) -> Result<bool> {
    let insert = format!(
        "INSERT INTO account_user ({}, folded_name) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) ON CONFLICT DO NOTHING",
        USER.replace("u.", "")
    );
    let cells = [
        new.id.into(),
        Cell::int(new.account),
        new.name.as_str().into(),
        to_json(&new.roles),
        to_json(&new.groups),
        to_json(&new.provided_groups),
        <&str>::from(new.provider).into(),
        new.subject.as_str().into(),
        new.password_hash.as_str().into(),
        Cell::int(new.disabled),
        new.created_at.into(),
        folded(&new.name),
    ];
    Ok(sql.execute(&insert, cells).await? == 1)
}

impl Store {
    /// With its default catalog and its first user, or not at all: None if either name is taken.
    pub async fn add_account(&self, name: &str, first_user: UserRow) -> Result<Option<AccountId>> {
        let change = self.change_account(AccountId::FIRST).await?;
        let sql = "INSERT INTO account (id, name) VALUES ((SELECT MAX(id) + 1 FROM account), $1) ON CONFLICT DO NOTHING RETURNING id";
        let Some(account) = change.sql().query(sql, [name.into()], |row| row.u32().map(AccountId)).await?.pop() else {
            return Ok(None);
        };
        catalogs::insert(&change.sql(), account, &CatalogRow::first()).await?;
        match insert_user(&change.sql(), &UserRow { account, ..first_user }).await? {
            true => change.commit().await.map(|()| Some(account)),
            false => Ok(None),
        }
    }

    /// False if the name is taken, in any letter case.
    pub async fn add_user(&self, new: &UserRow) -> Result<bool> {
        insert_user(&self.write(), new).await
    }

    /// Stores their roles, their groups and whether they are disabled. That ends a disabled user's sessions for good.
    pub async fn set_user_access(&self, user: &UserRow) -> Result<()> {
        let sql = "UPDATE account_user SET roles = $2, member_of = $3, disabled = $4 WHERE id = $1";
        self.write()
            .execute(sql, [user.id.into(), to_json(&user.roles), to_json(&user.groups), Cell::int(user.disabled)])
            .await?;
        if user.disabled { self.end_sessions(user.id).await } else { Ok(()) }
    }

    pub async fn set_provided_groups(&self, id: Guid, groups: &BTreeSet<String>) -> Result<()> {
        self.write()
            .execute("UPDATE account_user SET provided_groups = $2 WHERE id = $1", [id.into(), to_json(groups)])
            .await
            .map(drop)
    }

    /// Ends the user's sessions too.
    pub async fn set_password_hash(&self, id: Guid, hash: &str) -> Result<()> {
        self.write()
            .execute("UPDATE account_user SET password_hash = $2 WHERE id = $1", [id.into(), hash.into()])
            .await?;
        self.end_sessions(id).await
    }

    async fn end_sessions(&self, id: Guid) -> Result<()> {
        let sessions = "DELETE FROM credential WHERE holder = $1 AND kind = $2";
        self.write().execute(sessions, [id.into(), kind_cell(CredentialKind::Session)]).await.map(drop)
    }

    async fn user_where<const N: usize>(
        &self,
        condition: &str,
        cells: [Cell; N],
    ) -> Result<Option<(UserRow, AccountRow)>> {
        let sql = format!("SELECT {USER}, {ACCOUNT} FROM {WITH_ACCOUNT} WHERE {condition}");
        Ok(self.read().query(&sql, cells, |row| Ok((user(row)?, account(row)?))).await?.pop())
    }

    pub async fn user_by_name(&self, name: &str) -> Result<Option<(UserRow, AccountRow)>> {
        self.user_where("u.folded_name = $1", [folded(name)]).await
    }

    pub async fn user_by_id(&self, id: Guid) -> Result<Option<(UserRow, AccountRow)>> {
        self.user_where("u.id = $1", [id.into()]).await
    }

    pub async fn user_by_subject(&self, provider: Provider, subject: &str) -> Result<Option<(UserRow, AccountRow)>> {
        self.user_where("u.provider = $1 AND u.subject = $2", [<&str>::from(provider).into(), subject.into()]).await
    }

    /// Oldest first.
    pub async fn users(&self, account: AccountId) -> Result<Vec<UserRow>> {
        self.read()
            .query(
                &format!("SELECT {USER} FROM account_user u WHERE account = $1 ORDER BY id"),
                [Cell::int(account)],
                user,
            )
            .await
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
            to_json(&new.scopes),
            Cell::int(new.tenant.unwrap_or_default()),
        ];
        self.write().insert("credential", &CREDENTIAL.replace("c.", ""), vec![cells]).await
    }

    pub async fn credential_with_holder(&self, id: Guid) -> Result<Option<(CredentialRow, UserRow, AccountRow)>> {
        let sql = format!(
            "SELECT {CREDENTIAL}, {USER}, {ACCOUNT} FROM {WITH_ACCOUNT} JOIN credential c ON u.id = c.holder WHERE c.id = $1"
        );
        Ok(self.read().query(&sql, [id.into()], |row| Ok((credential(row)?, user(row)?, account(row)?))).await?.pop())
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
