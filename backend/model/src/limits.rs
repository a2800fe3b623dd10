//! The sizes that the model accepts. `docs/limits.md` lists them for users.

/// Characters in the name of a type, an attribute, an enum element, a label or a source.
pub const NAME_LENGTH: usize = 255;
pub const TYPES: usize = 10_000;
pub const ATTRIBUTES_PER_TYPE: usize = 1_000;
pub const ANCESTORS_PER_TYPE: usize = 64;
/// Levels of arrays, maps and structs in a data type or a value.
pub const NESTING: usize = 32;
/// Digits in a big integer or decimal, and the size of its exponent.
pub const DIGITS: usize = 1_000;
/// Bytes in a unique value or an alias. Hive's hook names a job after all of its inputs, so these get long.
pub const UNIQUE_VALUE_BYTES: usize = 1 << 20;
/// Bytes in one text value.
pub const TEXT_BYTES: usize = 8 << 20;
pub const ALIASES_PER_ENTITY: usize = 100;
pub const PERIODS_PER_TAG: usize = 100;
pub const BLOCKS_PER_LINK: usize = 1_000;
/// Characters in the reason given for a change.
pub const REASON_LENGTH: usize = 2_000;
/// Entities that one batch writes or names.
pub const BATCH_ENTITIES: usize = 50_000;
/// Faults that one refusal lists.
pub const FAULTS: usize = 1_000;

/// Policies in one catalog.
pub const POLICIES: usize = 1_000;
/// Items in one list of a policy, a user, a group or a workspace.
pub const LISTED: usize = 1_000;
