//! The settings for signing in through other systems.

use anyhow::{Context, Result};
use clap::Args;
use gazetteer_accounts::Providers;
use gazetteer_sso::{Ldap, Oidc, OidcSettings};

#[derive(Args)]
#[command(next_help_heading = "Single sign-on")]
pub struct SignOn {
    /// The roles that a user of OpenID or LDAP gets at first, with commas between; - gives none
    #[arg(long, default_value = "viewer", value_name = "LIST", value_delimiter = ',')]
    sso_roles: Vec<String>,
    /// The OpenID provider, such as https://id.example.com/realms/staff
    #[arg(long, value_name = "URL")]
    oidc_issuer: Option<String>,
    /// What the provider calls this server
    #[arg(long, value_name = "ID")]
    oidc_client_id: Option<String>,
    /// Its secret, unless it is a public client
    #[arg(long, value_name = "TEXT")]
    oidc_client_secret: Option<String>,
    /// The scopes to ask for, with commas between
    #[arg(long, default_value = "openid,profile,email", value_name = "LIST", value_delimiter = ',')]
    oidc_scopes: Vec<String>,
    /// The claim that holds a user's name
    #[arg(long, default_value = "preferred_username", value_name = "NAME")]
    oidc_name_claim: String,
    /// The claim that holds a user's groups, such as realm_access.roles
    #[arg(long, default_value = "groups", value_name = "NAME")]
    oidc_groups_claim: String,
    /// The audiences of the provider's JWTs that apps may present, with commas between; without it, none
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    oidc_audiences: Vec<String>,
    /// The directory, as ldaps://HOST or ldap://HOST
    #[arg(long, value_name = "URL")]
    ldap_url: Option<String>,
    /// Turns an ldap:// connection to TLS before anything is sent
    #[arg(long)]
    ldap_start_tls: bool,
    /// Whom to search as; without it, anonymously
    #[arg(long, value_name = "DN")]
    ldap_bind_dn: Option<String>,
    /// That one's password
    #[arg(long, value_name = "PASSWORD")]
    ldap_bind_password: Option<String>,
    /// Where users lie, such as ou=people,dc=example,dc=com
    #[arg(long, value_name = "DN")]
    ldap_user_base: Option<String>,
    /// Finds a user; {name} is what was typed
    #[arg(long, default_value = "(uid={name})", value_name = "FILTER")]
    ldap_user_filter: String,
    /// The attribute that holds a user's name
    #[arg(long, default_value = "uid", value_name = "NAME")]
    ldap_name_attribute: String,
    /// Where groups lie; without it, none are read
    #[arg(long, value_name = "DN")]
    ldap_group_base: Option<String>,
    /// Finds a user's groups, whose cn is their name; {dn} and {name} are the user's
    #[arg(long, default_value = "(|(member={dn})(uniqueMember={dn})(memberUid={name}))", value_name = "FILTER")]
    ldap_group_filter: String,
}

impl SignOn {
    pub fn providers(self) -> Result<Providers> {
        let mut providers = Providers {
            first_roles: self.sso_roles.into_iter().filter(|role| role != "-").collect(),
            ..Providers::default()
        };
        if let Some(issuer) = self.oidc_issuer {
            providers.oidc = Some(Oidc::new(OidcSettings {
                issuer,
                client_id: self.oidc_client_id.context("--oidc-issuer needs --oidc-client-id")?,
                client_secret: self.oidc_client_secret,
                scopes: self.oidc_scopes,
                name_claim: self.oidc_name_claim,
                groups_claim: self.oidc_groups_claim,
                audiences: self.oidc_audiences,
            })?);
        }
        if let Some(url) = self.ldap_url {
            anyhow::ensure!(
                self.ldap_user_filter.contains("{name}"),
                "--ldap-user-filter must hold {{name}}, for what was typed"
            );
            let searcher = self.ldap_bind_dn.map(|dn| {
                self.ldap_bind_password
                    .map(|password| (dn, password))
                    .context("--ldap-bind-dn needs --ldap-bind-password")
            });
            providers.ldap = Some(Ldap {
                url,
                start_tls: self.ldap_start_tls,
                searcher: searcher.transpose()?,
                user_base: self.ldap_user_base.context("--ldap-url needs --ldap-user-base")?,
                user_filter: self.ldap_user_filter,
                name_attribute: self.ldap_name_attribute,
                group_base: self.ldap_group_base,
                group_filter: self.ldap_group_filter,
            });
        }
        Ok(providers)
    }
}
