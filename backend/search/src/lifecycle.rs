//! Whether entities are certified, drafts or deprecated.

use gazetteer_model::{Aspect, Fault, Result};
use roaring::RoaringBitmap;

use crate::condition::text_is;
use crate::values::Address;
use crate::{Condition, Finder};

/// A term keeps its state apart.
pub(crate) fn lifecycle(states: &[impl AsRef<str>]) -> Result<Condition, Fault> {
    let by_aspect = [Aspect::LIFECYCLE, Aspect::TERM_DETAILS]
        .map(|aspect| text_is(Address::ASPECTS.then(aspect).then("state"), states));
    by_aspect.into_iter().collect::<Result<_, _>>().map(Condition::Any)
}

impl Finder<'_> {
    /// Divides the entities by their state.
    pub(crate) fn by_lifecycle(&self, entities: &RoaringBitmap) -> Result<Vec<(Option<&'static str>, RoaringBitmap)>> {
        let with = |aspect: &str| self.snapshot.graph.with_aspect().get(&aspect.to_owned()) & entities;
        let (stated, mut rest, mut parts) =
            (with(Aspect::LIFECYCLE) | with(Aspect::TERM_DETAILS), entities.clone(), Vec::new());
        for state in ["CERTIFIED", "DRAFT", "DEPRECATED"] {
            let holders = self.meeting(&lifecycle(&[state])?, &stated)? & &rest;
            rest -= &holders;
            parts.push((Some(state), holders));
        }
        parts.push((None, rest));
        Ok(parts)
    }
}
