//! Finds a user in a directory, and binds as them to check the password.

use std::time::Duration;

use gazetteer_model::{Error, Result};
use ldap3::{LdapConnAsync, LdapConnSettings, LdapError, Scope, SearchEntry, ldap_escape};

use crate::Identity;

const PATIENCE: Duration = Duration::from_secs(10);
const PART: &str = "the LDAP server";
const INVALID_CREDENTIALS: u32 = 49;

pub struct Ldap {
    pub url: String,
    pub start_tls: bool,
    /// The name and password to search with. Without them, it searches anonymously.
    pub searcher: Option<(String, String)>,
    pub user_base: String,
    /// With `{name}` for what was typed.
    pub user_filter: String,
    pub name_attribute: String,
    /// Without it, no groups are looked for.
    pub group_base: Option<String>,
    /// With `{dn}` and `{name}` for the user's.
    pub group_filter: String,
}

/// Servers spell an attribute's name as their schema does.
fn first_value(entry: &SearchEntry, attribute: &str) -> Option<String> {
    entry.attrs.iter().find(|(name, _)| name.eq_ignore_ascii_case(attribute))?.1.first().cloned()
}

async fn search(
    ldap: &mut ldap3::Ldap,
    base: &str,
    filter: &str,
    attributes: &[&str],
) -> Result<Vec<SearchEntry>, LdapError> {
    let (found, _) = ldap.search(base, Scope::Subtree, filter, attributes).await?.success()?;
    Ok(found.into_iter().filter(|entry| !entry.is_ref()).map(SearchEntry::construct).collect())
}

impl Ldap {
    /// None if the name or the password is wrong.
    pub async fn check(&self, name: &str, password: &str) -> Result<Option<Identity>> {
        // A bind without a password is anonymous, and succeeds.
        if password.is_empty() {
            return Ok(None);
        }
        let answer = tokio::time::timeout(PATIENCE, self.ask(name, password)).await;
        answer.map_err(|cause| Error::failed(PART, cause))?.map_err(|cause| Error::failed(PART, cause))
    }

    async fn ask(&self, name: &str, password: &str) -> Result<Option<Identity>, LdapError> {
        let (connection, mut ldap) =
            LdapConnAsync::with_settings(LdapConnSettings::new().set_starttls(self.start_tls), &self.url).await?;
        tokio::spawn(connection.drive());
        if let Some((dn, password)) = &self.searcher {
            ldap.simple_bind(dn, password).await?.success()?;
        }
        let filter = self.user_filter.replace("{name}", &ldap_escape(name));
        let found = search(&mut ldap, &self.user_base, &filter, &[&self.name_attribute]).await?;
        let [user] = &found[..] else { return Ok(None) };
        let name = first_value(user, &self.name_attribute).unwrap_or_else(|| name.to_owned());
        let mut groups = Vec::new();
        if let Some(base) = &self.group_base {
            let parts = self.group_filter.split("{dn}").map(|part| part.replace("{name}", &ldap_escape(&name)));
            groups = search(&mut ldap, base, &Vec::from_iter(parts).join(&ldap_escape(&user.dn)), &["cn"]).await?;
        }
        let bound = ldap.simple_bind(&user.dn, password).await?;
        drop(ldap.unbind().await);
        if bound.rc == INVALID_CREDENTIALS {
            return Ok(None);
        }
        bound.success()?;
        // An entry that moves to another branch is the same person, so it is known by its name and not by its place.
        Ok(Some(Identity {
            subject: name.to_lowercase(),
            name,
            groups: Some(groups.iter().filter_map(|group| first_value(group, "cn")).collect()),
        }))
    }
}
