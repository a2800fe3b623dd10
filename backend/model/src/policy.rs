//! A policy: whom it binds, which entities it selects, and what it does to them. It is stored as JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Actions, Caller, EntityKey, ErrorCode, Fault, PolicyId, limits, say};

pub type Policies = BTreeMap<PolicyId, Arc<Policy>>;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Allow,
    #[default]
    Deny,
    Mask,
    /// Reads go to the security log.
    Log,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Policy {
    pub name: String,
    pub description: String,
    pub is_disabled: bool,
    pub effect: Effect,
    /// Those that it allows or denies.
    pub actions: Actions,
    /// Those that it masks: an attribute, `Group.attribute`, or one of the names below.
    pub attributes: BTreeSet<String>,
    /// If it names nobody, everyone.
    pub applies_to: People,
    pub except: People,
    pub selection: Selection,
}

/// By name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct People {
    pub users: BTreeSet<String>,
    pub groups: BTreeSet<String>,
    pub roles: BTreeSet<String>,
}

/// An entity must meet each list that is not empty, by any of its items, itself or through what it lies in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// By name, so that the policy holds for a type that is deleted and defined again.
    pub types: BTreeSet<String>,
    pub tags: BTreeSet<String>,
    pub containers: BTreeSet<EntityKey>,
    pub domains: BTreeSet<EntityKey>,
    pub owners: BTreeSet<EntityKey>,
    pub terms: BTreeSet<EntityKey>,
}

impl Policy {
    /// Whichever attributes hold a type's SQL.
    pub const CODE: &str = "$code";
    pub const DESCRIPTION: &str = "$description";
    /// A column's least and greatest value.
    pub const STATISTICS: &str = "$statistics";

    pub fn binds(&self, caller: &Caller) -> bool {
        !self.is_disabled
            && (self.applies_to == People::default() || self.applies_to.include(caller))
            && !self.except.include(caller)
    }
}

impl People {
    pub fn include(&self, caller: &Caller) -> bool {
        self.users.contains(&caller.name)
            || !self.groups.is_disjoint(&caller.groups)
            || !self.roles.is_disjoint(&caller.roles)
    }
}

impl Selection {
    pub fn is_everything(&self) -> bool {
        *self == Self::default()
    }

    pub fn entities_mut(&mut self) -> [&mut BTreeSet<EntityKey>; 4] {
        [&mut self.containers, &mut self.domains, &mut self.owners, &mut self.terms]
    }
}

/// For the names of policies, roles, groups, workspaces and accounts.
pub fn check_title(name: &str) -> Result<(), Fault> {
    if name == name.trim()
        && (1..=limits::NAME_LENGTH).contains(&name.chars().count())
        && !name.contains(char::is_control)
    {
        return Ok(());
    }
    let message = say!("a name is one line of 1 to {} characters, with no space at either end", limits::NAME_LENGTH);
    Err(Fault::new(ErrorCode::InvalidValue, message).under("name"))
}

pub fn check_description(text: &str) -> Result<(), Fault> {
    match text.chars().count() {
        length if length > limits::REASON_LENGTH => {
            Err(Fault::over_limit(say!("the description's length"), length, limits::REASON_LENGTH).under("description"))
        }
        _ => Ok(()),
    }
}

pub fn check_listed(field: &str, count: usize) -> Result<(), Fault> {
    match count > limits::LISTED {
        true => {
            Err(Fault::over_limit(say!("the number of items in {field}").as_str(), count, limits::LISTED).under(field))
        }
        false => Ok(()),
    }
}
