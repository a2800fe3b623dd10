//! Says what decided whether a caller may do something to an entity.

use gazetteer_graph::Snapshot;
use gazetteer_model::{Action, Effect, EntityKey, Millis, Policy, PolicyId};

use crate::Access;
use crate::select::Selector;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Administrator,
    Role,
    Policy,
    Workspace,
    NothingAllows,
}

#[derive(Debug)]
pub struct Explanation {
    pub is_allowed: bool,
    pub ground: Ground,
    pub policy: Option<PolicyId>,
    /// The policies that mask some of the entity's values.
    pub masked_by: Vec<PolicyId>,
}

/// `access` is of this snapshot, which hides nothing.
pub fn explain(access: &Access, snapshot: &Snapshot, action: Action, entity: EntityKey, now: Millis) -> Explanation {
    let (selector, profile) = (Selector::new(snapshot, now), access.profile());
    let binding = |effect: Effect| {
        profile
            .policies
            .iter()
            .filter_map(|id| Some((*id, &**snapshot.policies.get(id)?)))
            .filter(move |(_, policy)| policy.effect == effect)
    };
    let selects = |policy: &Policy| selector.select(&policy.selection).contains(entity.0);
    let denies = |policy: &Policy| {
        (policy.actions.contains(&action) && selects(policy))
            || (policy.actions.contains(&Action::See)
                && selector.hidden_with(selector.select(&policy.selection)).contains(entity.0))
    };
    let is_allowed = access.may_on(action, entity);
    let (ground, policy) = match is_allowed {
        true if profile.actions.contains(&Action::Administer) => (Ground::Administrator, None),
        true if profile.actions.contains(&action) => (Ground::Role, None),
        // What surrounds the selected entities is seen too, through any policy that lets them see.
        true => {
            let allowing =
                Vec::from_iter(binding(Effect::Allow).filter(|(_, policy)| policy.actions.contains(&action)));
            (
                Ground::Policy,
                allowing.iter().find(|(_, policy)| selects(policy)).or(allowing.first()).map(|(id, _)| *id),
            )
        }
        false => match binding(Effect::Deny).find(|(_, policy)| denies(policy)) {
            Some((id, _)) => (Ground::Policy, Some(id)),
            None if access.inside.is_some() && profile.actions.contains(&action) => (Ground::Workspace, None),
            None => (Ground::NothingAllows, None),
        },
    };
    let masked_by = binding(Effect::Mask).filter(|(_, policy)| selects(policy)).map(|(id, _)| id).collect();
    Explanation { is_allowed, ground, policy, masked_by }
}
