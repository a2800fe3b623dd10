//! Who is asking, in which catalog, and what their roles let them do before policies are weighed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::{AccountId, Author, Door, ErrorCode, Fault, Guid, SecurityEvent, SecurityEventKind, TenantId, now, say};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    See,
    Edit,
    Tag,
    Delete,
    Ingest,
    Export,
    ManageGlossary,
    ManageTypes,
    /// Only a role can give it. No policy binds those who have it.
    Administer,
}

pub type Actions = BTreeSet<Action>;

impl Action {
    pub fn all() -> Actions {
        Self::iter().collect()
    }

    /// It completes "may not".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::See => say!("read the catalog"),
            Self::Edit => say!("change entities"),
            Self::Tag => say!("change tags and terms"),
            Self::Delete => say!("delete or restore entities"),
            Self::Ingest => say!("import or write as a source"),
            Self::Export => say!("export"),
            Self::ManageGlossary => say!("change the glossary"),
            Self::ManageTypes => say!("change types"),
            Self::Administer => say!("administer"),
        }
    }
}

/// The part of a shared catalog that a caller's workspaces map onto.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reach {
    pub containers: BTreeSet<Guid>,
    pub sources: BTreeSet<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Ordinary,
    /// To write what a source states. The right to ingest stands in for those to edit, tag and delete.
    Ingest,
    /// What may not be exported is hidden.
    Export,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Caller {
    pub name: String,
    pub account: AccountId,
    pub tenant: TenantId,
    /// Where the request came from. Empty for the server's own work.
    pub address: String,
    /// Their own, and their groups'.
    pub roles: BTreeSet<String>,
    pub groups: BTreeSet<String>,
    /// What those roles give.
    pub actions: Actions,
    /// All that their token is good for.
    pub scopes: Option<Actions>,
    /// None for the whole catalog.
    pub reach: Option<Reach>,
    pub purpose: Purpose,
    /// Their rights have been weighed already. What they see is unchanged.
    pub is_excused: bool,
    /// The server is at work: no policy binds it, and its reads are not logged.
    pub is_server: bool,
}

impl Caller {
    /// The server, when it acts for itself.
    pub fn server() -> Self {
        Self {
            name: "gazetteer".into(),
            account: AccountId::FIRST,
            tenant: TenantId::FIRST,
            address: String::new(),
            roles: BTreeSet::new(),
            groups: BTreeSet::new(),
            actions: Action::all(),
            scopes: None,
            reach: None,
            purpose: Purpose::Ordinary,
            is_excused: false,
            is_server: true,
        }
    }

    /// The server, when it works out what follows from this caller's write.
    #[must_use]
    pub fn served(&self) -> Self {
        Self { name: self.name.clone(), account: self.account, tenant: self.tenant, ..Self::server() }
    }

    #[must_use]
    pub fn excused(&self) -> Self {
        Self { is_excused: true, ..self.clone() }
    }

    #[must_use]
    pub fn with_purpose(&self, purpose: Purpose) -> Self {
        Self { purpose, ..self.clone() }
    }

    pub fn is_in_scope(&self, action: Action) -> bool {
        self.scopes.as_ref().is_none_or(|scopes| scopes.contains(&action))
    }

    pub fn administers(&self) -> Result<(), Fault> {
        match self.actions.contains(&Action::Administer) && self.is_in_scope(Action::Administer) {
            true => Ok(()),
            false => Err(self.refusal(Action::Administer)),
        }
    }

    /// An administrator of the first account answers for the server itself.
    pub fn operates(&self) -> Result<(), Fault> {
        self.administers()?;
        match self.account == AccountId::FIRST {
            true => Ok(()),
            false => {
                Err(Fault::new(ErrorCode::Forbidden, say!("only those who run this server may do that; ask them")))
            }
        }
    }

    pub fn refusal(&self, action: Action) -> Fault {
        let message = match self.is_in_scope(action) {
            true => say!("{} may not {}; ask an administrator", self.name, action.phrase()),
            false => say!("this token may not {}; make one with that scope", action.phrase()),
        };
        Fault::new(ErrorCode::Forbidden, message)
    }

    pub fn author(&self, door: Door, reason: Option<String>) -> Author {
        Author { actor: self.name.clone(), door, reason }
    }

    pub fn event(&self, kind: SecurityEventKind, detail: impl Into<String>) -> SecurityEvent {
        SecurityEvent {
            id: Guid::now_v7(),
            time: now(),
            account: self.account,
            tenant: Some(self.tenant),
            kind,
            actor: self.name.clone(),
            address: self.address.clone(),
            detail: detail.into(),
        }
    }
}
