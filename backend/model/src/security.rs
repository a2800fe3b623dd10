//! What the security log holds.

use crate::{AccountId, Guid, Millis, TenantId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum SecurityEventKind {
    SignIn,
    SignInFailed,
    SignOut,
    Denied,
    PolicyChanged,
    AccessChanged,
    Export,
    Read,
}

#[derive(Debug, Clone)]
pub struct SecurityEvent {
    pub id: Guid,
    pub time: Millis,
    pub account: AccountId,
    /// None for what concerns the whole account.
    pub tenant: Option<TenantId>,
    pub kind: SecurityEventKind,
    pub actor: String,
    pub address: String,
    pub detail: String,
}
