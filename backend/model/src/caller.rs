//! Who is asking, and what their role lets them do.

use crate::{Author, Door, ErrorCode, Fault};

/// Each role may do all that those before it may.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum UserRole {
    Viewer,
    Editor,
    Administrator,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Action {
    #[strum(serialize = "change entities")]
    Edit,
    #[strum(serialize = "purge entities")]
    Purge,
    #[strum(serialize = "change types")]
    ManageTypes,
    #[strum(serialize = "manage users")]
    ManageUsers,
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
        let message = format!("{} has the role {}; to {action}, ask for the role {needed}", self.name, self.role);
        Err(Fault::new(ErrorCode::Forbidden, message))
    }

    pub fn author(&self, door: Door, reason: Option<String>) -> Author {
        Author { actor: self.name.clone(), door, reason }
    }
}
