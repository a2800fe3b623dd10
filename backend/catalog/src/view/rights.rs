//! What a view's caller may do, and the few ways past what it hides.

use std::sync::Arc;

use gazetteer_graph::{Masks, Snapshot};
use gazetteer_model::types::well_known::{DATA_SET, PROCESS};
use gazetteer_model::{
    Action, Actions, Caller, Entity, EntityKey, ErrorCode, Fault, Guid, Origin, Provenance, Purpose, Result,
    SecurityEventKind, Stamps, Values, now, say,
};
use gazetteer_policy::{Explanation, Profile, explain};
use roaring::RoaringBitmap;

use super::View;
use crate::off_thread;
use crate::sight::Sight;

impl View {
    /// Whether they may do it to anything at all.
    pub fn may(&self, action: Action) -> Result<(), Fault> {
        self.may_any(&[action])
    }

    /// The refusal names the first.
    pub fn may_any(&self, actions: &[Action]) -> Result<(), Fault> {
        actions
            .iter()
            .any(|action| self.sight.access.may(*action))
            .then_some(())
            .ok_or_else(|| self.caller.refusal(actions[0]))
    }

    pub fn may_on(&self, action: Action, entity: EntityKey) -> Result<(), Fault> {
        self.may(action)?;
        match entity != EntityKey::NONE && self.sight.access.may_on(action, entity) {
            true => Ok(()),
            false => Err(Fault::new(
                ErrorCode::Forbidden,
                say!("{} may not {} here; ask an administrator", self.caller.name, action.phrase()),
            )),
        }
    }

    /// For a source's write that is in no batch. As in a batch, the right to ingest stands in for the deed's, unless a
    /// policy denies that.
    pub fn may_ingest(&self, deed: Action, entity: EntityKey) -> Result<(), Fault> {
        self.may_on(if self.sight.access.denies(deed, entity) { deed } else { Action::Ingest }, entity)
    }

    pub fn allowed_actions(&self) -> Actions {
        Action::all().into_iter().filter(|action| self.sight.access.may(*action)).collect()
    }

    pub fn hides(&self, entity: EntityKey) -> bool {
        self.hidden().contains(entity.0)
    }

    pub fn hidden(&self) -> &RoaringBitmap {
        &self.sight.access.hidden
    }

    /// Nothing at all is hidden or masked.
    pub fn sees_everything(&self) -> bool {
        self.hidden().is_empty() && self.masks().is_empty()
    }

    pub fn masks(&self) -> &Masks {
        &self.sight.access.masks
    }

    /// For what shows an entity from outside the catalog, where nothing is hidden or masked.
    pub fn require_all_of(&self, entity: EntityKey) -> Result<(), Fault> {
        let is_concealed = |key: EntityKey| self.hides(key) || self.masks().on(key).next().is_some();
        match self.sight.whole.with_contents([entity], |_| true).into_iter().any(is_concealed) {
            true => Err(Fault::new(
                ErrorCode::Forbidden,
                say!("a part of it is hidden or masked for you; ask someone who sees all of it"),
            )),
            false => Ok(()),
        }
    }

    /// With what is hidden, for a walk through it. Nothing but the walk's shape may be shown.
    pub fn unveiled(&self) -> &Arc<Snapshot> {
        &self.sight.whole
    }

    /// What lineage shows in place of a hidden entity. Its id is always the same, and finds nothing.
    pub fn stand_in(&self, hidden: EntityKey) -> Entity {
        Entity {
            key: EntityKey::NONE,
            guid: Guid::new_v5(&self.shared.epoch, &hidden.0.to_be_bytes()),
            type_id: if self.unveiled().is_a(hidden, PROCESS) { PROCESS } else { DATA_SET },
            deleted_at: None,
            carrying: false,
            last_tags: Vec::new(),
            version: 1,
            shell: false,
            values: Values::new(),
            aliases: Vec::new(),
            merged_into: None,
            stamps: Stamps::new("", 0),
            provenance: Provenance::new(&Origin::People),
        }
    }

    /// The same position with nothing concealed, for the server to work out what follows from a write.
    #[must_use]
    pub fn served(&self) -> Self {
        let (caller, whole) = (self.caller.served(), self.sight.whole.clone());
        Self {
            shared: self.shared.clone(),
            sight: Sight::plain(Profile::of(&caller, &whole), whole),
            caller: Arc::new(caller),
        }
    }

    /// Also hides what they may not export, and logs that they export `what`.
    pub async fn for_export(&self, what: &str) -> Result<Self> {
        self.may(Action::Export)?;
        self.shared.store.log_security(&[self.caller.event(SecurityEventKind::Export, what)]).await?;
        Self::new(self.shared.clone(), &self.caller.with_purpose(Purpose::Export), self.sight.whole.clone()).await
    }

    /// What decides it for `other`, who may be the view's own caller.
    pub async fn explain(&self, other: &Caller, action: Action, entity: EntityKey) -> Result<Explanation> {
        let Sight { access, whole, .. } = self.shared.sight(other, self.sight.whole.clone()).await?;
        off_thread(move || Ok(explain(&access, &whole, action, entity, now()))).await
    }
}
