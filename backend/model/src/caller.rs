//! Who is asking, and what their role lets them do.

use crate::{Author, Door, ErrorCode, Fault, say};

/// Each role may do all that those before it may.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum UserRole {
    Viewer,
    Editor,
    Administrator,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Edit,
    Purge,
    ManageTypes,
    ManageUsers,
    ManageSources,
    ManageEvents,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Caller {
    pub name: String,
    pub role: UserRole,
}

impl Caller {
    /// The server, when it acts for itself.
    pub fn server() -> Self {
        Self { name: "gazetteer".into(), role: UserRole::Administrator }
    }

    pub fn may(&self, action: Action) -> Result<(), Fault> {
        let needed = if action == Action::Edit { UserRole::Editor } else { UserRole::Administrator };
        if self.role >= needed {
            return Ok(());
        }
        let action = match action {
            Action::Edit => say!("change entities"),
            Action::Purge => say!("purge entities"),
            Action::ManageTypes => say!("change types"),
            Action::ManageUsers => say!("manage users"),
            Action::ManageSources => say!("manage sources"),
            Action::ManageEvents => say!("manage hooks and webhooks"),
        };
        let message = say!("{} has the role {}; to {action}, ask for the role {needed}", self.name, self.role);
        Err(Fault::new(ErrorCode::Forbidden, message))
    }

    pub fn author(&self, door: Door, reason: Option<String>) -> Author {
        Author { actor: self.name.clone(), door, reason }
    }
}
