//! Weighs roles, workspaces and policies. A denial wins.

use std::collections::BTreeMap;

use gazetteer_graph::{Masks, Snapshot};
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::{SCRIPT_ALTERATIONS, SCRIPT_QUERIES, SCRIPT_TABLES, SQL_SCRIPT};
use gazetteer_model::{Action, Actions, Caller, Effect, EntityKey, Millis, Policy, PolicyId, Purpose, Reach};
use roaring::RoaringBitmap;

use crate::select::Selector;

/// All of a caller that their access depends on, so that those who are alike can share it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Profile {
    pub(crate) actions: Actions,
    scopes: Option<Actions>,
    /// Those that bind them.
    pub(crate) policies: Vec<PolicyId>,
    pub reach: Option<Reach>,
    purpose: Purpose,
}

impl Profile {
    pub fn of(caller: &Caller, snapshot: &Snapshot) -> Self {
        let is_bound = !caller.actions.contains(&Action::Administer);
        let binds =
            |policy: &Policy| !caller.is_server && (is_bound || policy.effect == Effect::Log) && policy.binds(caller);
        Self {
            actions: caller.actions.clone(),
            scopes: caller.scopes.clone(),
            policies: snapshot.policies.iter().filter(|(_, policy)| binds(policy)).map(|(id, _)| *id).collect(),
            reach: caller.reach.clone(),
            purpose: caller.purpose,
        }
    }

    /// Without the policies that have no say in a write, since this is worked out for each batch.
    pub fn for_writing(caller: &Caller, snapshot: &Snapshot) -> Self {
        let mut profile = Self::of(caller, snapshot);
        let lets_see = |id: &PolicyId| {
            snapshot.policies[id].effect == Effect::Allow && snapshot.policies[id].actions.contains(&Action::See)
        };
        let sees = profile.actions.contains(&Action::See) || profile.policies.iter().any(lets_see);
        profile.policies.retain(|id| {
            let Policy { effect, actions, .. } = &*snapshot.policies[id];
            (sees && *effect == Effect::Mask)
                || actions.iter().any(|action| sees || ![Action::See, Action::Export].contains(action))
        });
        profile
    }

    /// Whether their roles say all, so that no entity has to be looked at.
    pub fn is_plain(&self) -> bool {
        self.policies.is_empty() && self.reach.is_none() && (self.purpose == Purpose::Ingest || self.has(Action::See))
    }

    fn has(&self, action: Action) -> bool {
        self.actions.contains(&action) && self.is_in_scope(action)
    }

    fn is_in_scope(&self, action: Action) -> bool {
        self.scopes.as_ref().is_none_or(|scopes| scopes.contains(&action))
    }
}

/// Where one action is allowed and denied. `None` stands for everywhere.
#[derive(Debug)]
struct Right {
    is_given: bool,
    allowed: Option<RoaringBitmap>,
    denied: Option<RoaringBitmap>,
}

impl Right {
    fn new(by_role: bool) -> Self {
        Self { is_given: by_role, allowed: (!by_role).then(RoaringBitmap::new), denied: Some(RoaringBitmap::new()) }
    }

    fn is_anywhere(&self) -> bool {
        self.is_given && self.denied.is_some()
    }

    fn denies(&self, entity: EntityKey) -> bool {
        self.denied.as_ref().is_none_or(|denied| denied.contains(entity.0))
    }
}

#[derive(Debug)]
pub struct Access {
    profile: Profile,
    rights: BTreeMap<Action, Right>,
    /// Where their workspaces let them work. None for everywhere.
    pub(crate) inside: Option<RoaringBitmap>,
    pub hidden: RoaringBitmap,
    pub masks: Masks,
    /// Those whose reads are logged.
    pub watched: RoaringBitmap,
    /// At this time a tag's validity changes it.
    pub good_until: Millis,
}

impl Access {
    /// `roots` are the containers of the profile's reach.
    pub fn new(profile: Profile, snapshot: &Snapshot, roots: Option<&RoaringBitmap>, now: Millis) -> Self {
        let rights =
            Action::all().into_iter().map(|action| (action, Right::new(profile.actions.contains(&action)))).collect();
        let mut access = Self {
            profile,
            rights,
            inside: None,
            hidden: RoaringBitmap::new(),
            masks: Masks::default(),
            watched: RoaringBitmap::new(),
            good_until: Millis::MAX,
        };
        if !access.profile.is_plain() {
            let selector = Selector::new(snapshot, now);
            access.inside = roots.map(|roots| with_surroundings(&selector, selector.with_contents(roots.clone())));
            access.weigh_policies(&selector);
            access.hide(&selector);
            access.good_until = selector.good_until.get();
        }
        access
    }

    fn weigh_policies(&mut self, selector: &Selector) {
        for policy in self.profile.policies.iter().filter_map(|id| selector.snapshot.policies.get(id)) {
            let selected = selector.select(&policy.selection);
            match policy.effect {
                Effect::Log => self.watched |= selected,
                Effect::Mask => {
                    policy.attributes.iter().for_each(|name| selector.mask(&mut self.masks, name, &selected))
                }
                Effect::Allow | Effect::Deny => {
                    for (_, right) in self.rights.iter_mut().filter(|(action, _)| policy.actions.contains(action)) {
                        right.is_given |= policy.effect == Effect::Allow;
                        let place = if policy.effect == Effect::Allow { &mut right.allowed } else { &mut right.denied };
                        *place = place
                            .take()
                            .filter(|_| !policy.selection.is_everything())
                            .map(|earlier| earlier | &selected);
                    }
                }
            }
        }
    }

    fn hide(&mut self, selector: &Selector) {
        let weighed = match self.profile.purpose {
            // A source that may read nothing has nothing to learn, and must keep hidden tables current too.
            Purpose::Ingest if !self.rights[&Action::See].is_given => Vec::new(),
            Purpose::Ingest => vec![Action::See],
            _ if !self.may(Action::See) => return self.hidden = selector.snapshot.graph.all(),
            Purpose::Ordinary => vec![Action::See],
            Purpose::Export => vec![Action::See, Action::Export],
        };
        let is_blind = weighed.is_empty();
        let (mut shown, mut denied) = (self.inside.clone(), RoaringBitmap::new());
        for right in weighed.iter().map(|action| &self.rights[action]) {
            denied |= right.denied.clone().unwrap_or_else(|| selector.snapshot.graph.all());
            let allowed = right.allowed.clone().map(|allowed| with_surroundings(selector, allowed));
            shown = shown.into_iter().chain(allowed).reduce(|a, b| a & b);
        }
        self.hidden = selector.hidden_with(denied);
        if let Some(shown) = shown {
            let all = selector.snapshot.graph.all();
            let shown = &shown - selector.jobs_touching(&(&all - selector.with_containers(shown.clone())));
            self.hidden |= all - selector.with_containers(shown);
        }
        if is_blind {
            self.masks = Masks::default();
        } else if !self.hidden.is_empty() {
            selector.mask_what_names(&mut self.masks, &self.hidden);
        }
        // A duplicate repeats its original's values, and has lost the tags and links that policies go by.
        if !self.hidden.is_empty() || !self.masks.is_empty() {
            self.hidden |= selector.snapshot.graph.merged();
        }
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Whether they may do it to anything at all.
    pub fn may(&self, action: Action) -> bool {
        self.profile.is_in_scope(action) && self.rights[&action].is_anywhere()
    }

    /// Whether they may do it to everything.
    pub fn may_everywhere(&self, action: Action) -> bool {
        let Right { allowed, denied, .. } = &self.rights[&action];
        self.may(action)
            && allowed.is_none()
            && denied.as_ref().is_some_and(RoaringBitmap::is_empty)
            && self.inside.is_none()
            && self.hidden.is_empty()
    }

    /// Whether it is hidden is not asked.
    pub fn grants(&self, action: Action, entity: EntityKey) -> bool {
        let right = &self.rights[&action];
        let within = [&right.allowed, &self.inside].into_iter().flatten().all(|set| set.contains(entity.0));
        self.may(action) && within && !right.denies(entity)
    }

    pub fn denies(&self, action: Action, entity: EntityKey) -> bool {
        self.rights[&action].denies(entity)
    }

    pub fn may_on(&self, action: Action, entity: EntityKey) -> bool {
        !self.hidden.contains(entity.0)
            && if action == Action::See { self.may(action) } else { self.grants(action, entity) }
    }

    /// Whether their workspaces give them only a part of the catalog.
    pub fn is_confined(&self) -> bool {
        self.inside.is_some()
    }

    /// A source that reads nothing has nothing to gain, and must be free to change lineage.
    fn denials(&self) -> impl Iterator<Item = (&Action, &RoaringBitmap)> {
        let rights = self.rights.iter().filter(|_| self.rights[&Action::See].is_given);
        rights
            .filter(|(action, right)| right.is_given && **action != Action::See)
            .filter_map(|(action, right)| Some((action, right.denied.as_ref()?)))
    }

    /// Whether anything is hidden, masked or denied, now or when a tag's validity next changes.
    pub fn restricts(&self) -> bool {
        !self.hidden.is_empty()
            || !self.masks.is_empty()
            || self.denials().any(|(_, denied)| !denied.is_empty())
            || self.good_until < Millis::MAX
    }

    /// Whether something that this conceals or denies is open in `after`.
    pub fn is_undone_by(&self, after: &Self) -> bool {
        let none = RoaringBitmap::new();
        let is_unmasked = |(masked, entities): (_, &RoaringBitmap)| {
            !(entities - after.masks.get(masked).unwrap_or(&none)).is_subset(&after.hidden)
        };
        let is_lifted = |(action, denied): (&Action, &RoaringBitmap)| {
            after.rights[action].denied.as_ref().is_some_and(|still| !(denied - still).is_subset(&after.hidden))
        };
        !self.hidden.is_subset(&after.hidden) || self.masks.iter().any(is_unmasked) || self.denials().any(is_lifted)
    }
}

/// With the jobs and scripts that touch them, and the terms, domains and people that describe any data.
fn with_surroundings(selector: &Selector, data: RoaringBitmap) -> RoaringBitmap {
    let (snapshot, touched) = (selector.snapshot, selector.jobs_touching(&data) | data);
    let is_theirs = |script: &u32| {
        let ways = [SCRIPT_TABLES, SCRIPT_ALTERATIONS, SCRIPT_QUERIES].into_iter();
        ways.flat_map(|way| snapshot.graph.edges_along(EntityKey(*script), way))
            .any(|edge| touched.contains(edge.other.0))
    };
    let scripts = RoaringBitmap::from_iter(snapshot.instances(&snapshot.types[SQL_SCRIPT]).iter().filter(is_theirs));
    snapshot.with_role(Role::is_vocabulary) | scripts | touched
}
