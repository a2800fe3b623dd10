//! Leaves out of changes what is masked, and links to what is hidden.

use std::sync::Arc;

use gazetteer_model::{Entity, EntityKey, Result};

use super::{ChangeKind, Detail};
use crate::View;

impl View {
    /// The entities are not hidden. One whose details are all left out is left out.
    pub(super) async fn shown_changes(
        &self,
        mut changes: Vec<(Arc<Entity>, Vec<Detail>)>,
    ) -> Result<Vec<(Arc<Entity>, Vec<Detail>)>> {
        changes.retain_mut(|(entity, details)| {
            self.mask(entity);
            details.retain_mut(|detail| self.shows(entity.key, detail));
            !details.is_empty()
        });
        self.log_reads(changes.iter().map(|(entity, _)| &**entity).collect()).await?;
        Ok(changes)
    }

    fn shows(&self, entity: EntityKey, detail: &mut Detail) -> bool {
        let (masks, name) = (self.masks(), detail.name.as_deref().unwrap_or_default());
        match detail.kind {
            ChangeKind::Created => {
                detail
                    .new
                    .as_object_mut()
                    .into_iter()
                    .for_each(|values| values.retain(|name, _| !masks.covers_attribute(entity, name)));
                true
            }
            ChangeKind::Updated | ChangeKind::Renamed => !masks.covers_attribute(entity, name),
            ChangeKind::AspectChanged => {
                !name.split_once('.').is_some_and(|(aspect, name)| masks.covers_in_aspect(entity, aspect, name))
            }
            _ => !detail.other.is_some_and(|other| self.hides(other)),
        }
    }
}
