//! What a hit is worth. Where the words were found decides first; these decide among equals.
//!
//! A score depends on the entity alone, never on the rest of the index, so pages stay in step while others write.

use gazetteer_graph::Snapshot;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::INPUTS;
use gazetteer_model::{Aspect, EntityKey};

// Each step is worth more than all that `standing`, `role_weight` and `usage` can add.
pub(crate) const EXACT_NAME: f32 = 4_000_000.0;
/// For each dotted ending that a pasted name shares with a qualified name.
pub(crate) const SAME_ENDING: f32 = 500_000.0;
pub(crate) const IN_NAME: f32 = 70_000.0;
pub(crate) const STARTS_WORD_OF_NAME: f32 = 60_000.0;
pub(crate) const BY_TERM: f32 = 50_000.0;
pub(crate) const IN_DESCRIPTION: f32 = 40_000.0;
pub(crate) const SOUNDS_LIKE_NAME: f32 = 30_000.0;
pub(crate) const IN_ASPECT: f32 = 30_000.0;
pub(crate) const IN_PATH: f32 = 20_000.0;
pub(crate) const NEARLY_IN_NAME: f32 = 10_000.0;
pub(crate) const NEARLY_IN_DESCRIPTION: f32 = 1.0;

pub(crate) const MOST_USAGE: u32 = 400;
const LONG_NAME: usize = 200;

/// What the entity's own row says of it: its lifecycle, and how little its name has beyond the words found.
pub(crate) fn standing(name: &str, aspects: &[Aspect]) -> u32 {
    let states =
        aspects.iter().filter(|aspect| [Aspect::LIFECYCLE, Aspect::TERM_DETAILS].contains(&aspect.name.as_str()));
    let lifecycle = match states.filter_map(|aspect| aspect.values.get("state")?.as_str()).next() {
        Some("CERTIFIED") => 2_000,
        Some("DEPRECATED") => 0,
        _ => 1_200,
    };
    lifecycle + LONG_NAME.saturating_sub(name.chars().count()) as u32
}

pub(crate) fn role_weight(role: Option<Role>) -> u32 {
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
pub(crate) fn usage(snapshot: &Snapshot, entity: EntityKey) -> u32 {
    let readers = snapshot.graph.edges_along(entity, INPUTS.back()).len();
    ((readers + 1).ilog2() * 40).min(MOST_USAGE)
}
