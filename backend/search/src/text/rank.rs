//! What a hit is worth. Where the words were found decides first; these decide among equals.
//!
//! A score depends on the entity alone, never on the rest of the index, so pages stay in step while others write.

use gazetteer_model::Aspect;
use gazetteer_model::types::Role;

// Each step is worth more than all that [`Standing`] and `usage` can add.
pub(crate) const EXACT_NAME: u32 = 4_000_000;
/// For each dotted ending that a pasted name shares with a qualified name.
pub(crate) const SAME_ENDING: u32 = 500_000;
pub(crate) const IN_NAME: u32 = 70_000;
pub(crate) const STARTS_WORD_OF_NAME: u32 = 60_000;
pub(crate) const BY_TERM: u32 = 50_000;
pub(crate) const IN_DESCRIPTION: u32 = 40_000;
pub(crate) const SOUNDS_LIKE_NAME: u32 = 30_000;
pub(crate) const IN_ASPECT: u32 = 30_000;
pub(crate) const IN_PATH: u32 = 20_000;
pub(crate) const NEARLY_IN_NAME: u32 = 10_000;
pub(crate) const NEARLY_IN_DESCRIPTION: u32 = 1;

const MOST_USAGE: u32 = 400;
const LONG_NAME: usize = 200;

/// What the entity's own row says of it, packed for the index: its points, and its role.
#[derive(Clone, Copy)]
pub(crate) struct Standing(pub u32);

impl Standing {
    /// More than there are roles.
    pub const GROUPS: usize = 64;

    fn pack(role: Option<Role>, points: u32) -> Self {
        Self((role_weight(role) + points) * Self::GROUPS as u32 + role.map_or(0, |role| role as u32 + 1))
    }

    /// By its role, its lifecycle, and how little its name has beyond the words found.
    pub fn new(role: Option<Role>, name: &str, aspects: &[Aspect]) -> Self {
        let states =
            aspects.iter().filter(|aspect| [Aspect::LIFECYCLE, Aspect::TERM_DETAILS].contains(&aspect.name.as_str()));
        let lifecycle = state_weight(states.filter_map(|aspect| aspect.values.get("state")?.as_str()).next());
        Self::pack(role, lifecycle + LONG_NAME.saturating_sub(name.chars().count()) as u32)
    }

    /// For an entity whose document is not at hand.
    pub fn of(role: Option<Role>, state: Option<&str>) -> Self {
        Self::pack(role, state_weight(state))
    }

    pub fn points(self) -> u32 {
        self.0 / Self::GROUPS as u32
    }

    /// The same for all of one role.
    pub fn group(self) -> usize {
        self.0 as usize % Self::GROUPS
    }

    /// Columns are too many to look up.
    pub fn most_usage(self) -> u32 {
        if self.group() == Role::Column as usize + 1 { 0 } else { MOST_USAGE }
    }
}

fn state_weight(state: Option<&str>) -> u32 {
    match state {
        Some("CERTIFIED") => 2_000,
        Some("DEPRECATED") => 0,
        _ => 1_200,
    }
}

fn role_weight(role: Option<Role>) -> u32 {
    match role {
        Some(Role::Table) => 6_500,
        Some(Role::Topic | Role::File | Role::Dashboard | Role::MlModel | Role::Term) => 6_000,
        Some(Role::Job) => 3_500,
        Some(Role::Column) => 3_000,
        Some(role) if role.is_plumbing() => 0,
        _ => 5_000,
    }
}

/// It grows with each doubling of the jobs that read the entity.
pub(crate) fn usage(readers: u32) -> u32 {
    (readers.saturating_add(1).ilog2() * 40).min(MOST_USAGE)
}
