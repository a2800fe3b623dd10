//! One type for each kind of identifier, so that they cannot be mixed up.

use serde::{Deserialize, Serialize};

/// The public identity of an entity or a link, unique within a tenant.
pub type Guid = uuid::Uuid;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $inner);

        impl From<$name> for i64 {
            fn from(id: $name) -> i64 {
                id.0.into()
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id! {
    /// One catalog: the unit of isolation.
    TenantId(u32)
}
id! {
    /// An entity's dense number within its tenant. Never reused.
    EntityKey(u32)
}
id! {
    /// A link's dense number within its tenant. Never reused.
    LinkKey(u32)
}
id! {
    /// A type's number. Those below [`TypeId::FIRST_CUSTOM`] are built in.
    TypeId(u32)
}
id! {
    /// A kind of link: a relationship type, or a reference attribute that has none.
    LinkTypeId(u32)
}
id! {
    /// A place in a tenant's log. Zero is the empty catalog.
    Position(i64)
}

id! {
    /// A company: the owner of users and catalogs.
    AccountId(u32)
}
id! {
    /// A policy's number within its tenant. Never reused.
    PolicyId(u32)
}

impl AccountId {
    /// That of those who run the server.
    pub const FIRST: Self = Self(1);
}

impl TenantId {
    /// The first account's default catalog.
    pub const FIRST: Self = Self(1);
}

impl EntityKey {
    /// No entity has it.
    pub const NONE: Self = Self(0);
}

impl TypeId {
    pub const FIRST_CUSTOM: Self = Self(10_000);
    pub const LAST: Self = Self((1 << LinkTypeId::TYPE_BITS) - 1);
}

impl LinkTypeId {
    const TYPE_BITS: u32 = 20;

    pub const fn of_relationship(relationship: TypeId) -> Self {
        Self(relationship.0)
    }

    /// Stable, because a type's attributes are only ever appended to.
    pub fn of_attribute(declared_by: TypeId, index: usize) -> Self {
        Self(declared_by.0 | (index as u32 + 1) << Self::TYPE_BITS)
    }
}

impl Position {
    /// Where a version that is still current ends.
    pub const OPEN: Self = Self(i64::MAX);

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}
