//! Changes to policies. They take a position in the log, so every replica has them before its next read.

use std::collections::BTreeSet;
use std::sync::Arc;

use gazetteer_model::{EntityKey, ErrorCode, Fault, Policy, PolicyId, excerpt, limits, say};
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::draft::Draft;

impl Draft<'_, '_> {
    pub fn put_policy(&mut self, id: Option<PolicyId>, policy: Policy) -> Result<(), Fault> {
        self.caller.administers()?;
        id.map(|id| self.require_policy(id)).transpose()?;
        gazetteer_policy::check(&policy, &self.next).map_err(|fault| fault.under("policy"))?;
        if self.next.policies.iter().any(|(other, found)| Some(*other) != id && found.name == policy.name) {
            let message = say!("there is a policy \"{}\"; choose another name", excerpt(&policy.name));
            return Err(Fault::new(ErrorCode::AlreadyExists, message).under("name").under("policy"));
        }
        if id.is_none() && self.next.policies.len() >= limits::POLICIES {
            return Err(Fault::over_limit(say!("the number of policies"), limits::POLICIES + 1, limits::POLICIES));
        }
        let next = &mut self.counters.next_policy;
        let id = id.unwrap_or_else(|| std::mem::replace(next, PolicyId(next.0 + 1)));
        Arc::make_mut(&mut self.next.policies).insert(id, Arc::new(policy));
        Ok(())
    }

    pub fn delete_policy(&mut self, id: PolicyId) -> Result<(), Fault> {
        self.caller.administers()?;
        self.require_policy(id)?;
        Arc::make_mut(&mut self.next.policies).remove(&id);
        Ok(())
    }

    fn require_policy(&self, id: PolicyId) -> Result<(), Fault> {
        self.next
            .policies
            .get(&id)
            .map(drop)
            .ok_or_else(|| Fault::new(ErrorCode::NotFound, say!("there is no policy with id {id}")).under("id"))
    }

    /// A policy on a table that is dropped and made again must hold for the new one.
    pub fn inherit_policies(&mut self, heirs: &FxHashMap<EntityKey, EntityKey>) {
        self.extend_policies(heirs, |_| true);
    }

    pub fn extend_policies(&mut self, heirs: &FxHashMap<EntityKey, EntityKey>, wanted: fn(&Policy) -> bool) {
        if heirs.is_empty() {
            return;
        }
        for (id, old) in self.next.policies.clone().iter().filter(|(_, policy)| wanted(policy)) {
            let mut policy = Policy::clone(old);
            for named in policy.selection.entities_mut() {
                named.extend(Vec::from_iter(named.iter().filter_map(|key| heirs.get(key).copied())));
            }
            if policy != **old {
                Arc::make_mut(&mut self.next.policies).insert(*id, Arc::new(policy));
            }
        }
    }

    /// A policy that is left with an empty list goes too. It could select nothing again, and would read as selecting all.
    pub fn forget_in_policies(&mut self, purged: &RoaringBitmap) {
        for (id, old) in self.next.policies.clone().iter() {
            let (mut policy, mut is_spent) = (Policy::clone(old), false);
            for named in policy.selection.entities_mut().into_iter().filter(|named| !named.is_empty()) {
                named.retain(|key| !purged.contains(key.0));
                is_spent |= named.is_empty();
            }
            if is_spent {
                Arc::make_mut(&mut self.next.policies).remove(id);
            } else if policy != **old {
                Arc::make_mut(&mut self.next.policies).insert(*id, Arc::new(policy));
            }
        }
    }

    pub fn changed_policies(&self) -> Vec<(PolicyId, Option<Arc<Policy>>)> {
        let (before, after) = (&self.planner.snapshot.policies, &self.next.policies);
        if Arc::ptr_eq(before, after) {
            return Vec::new();
        }
        let ids = BTreeSet::from_iter(before.keys().chain(after.keys()));
        ids.into_iter().filter(|id| before.get(id) != after.get(id)).map(|id| (*id, after.get(id).cloned())).collect()
    }
}
