//! Asks other systems who someone is: an OpenID provider, or an LDAP directory.

mod ldap;
mod oidc;

use std::collections::BTreeSet;

pub use ldap::Ldap;
pub use oidc::{Attempt, Oidc, OidcSettings};

/// Someone whom a provider vouches for.
#[derive(Debug, Clone)]
pub struct Identity {
    /// It stays when their name changes.
    pub subject: String,
    pub name: String,
    /// None when the provider said nothing of groups.
    pub groups: Option<BTreeSet<String>>,
}
