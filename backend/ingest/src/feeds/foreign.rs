//! The aspects and facets that the model has no place for.

use gazetteer_catalog::View;
use gazetteer_formats::datahub::Proposal;
use gazetteer_formats::feed::{Facts, Message};
use gazetteer_formats::openlineage::Event;
use gazetteer_model::{EntityKey, Error, Result};
use serde_json::Value;

use super::Feeds;

pub struct ForeignAspect {
    pub source: String,
    pub name: String,
    pub value: Value,
}

impl Feeds {
    /// They are free-form, and may hold any name, query or sample. So no policy can screen them, and one who is kept
    /// from anything gets none.
    pub async fn foreign_aspects(&self, view: &View, entity: EntityKey) -> Result<Vec<ForeignAspect>> {
        let mut all = Vec::new();
        if !view.sees_everything() {
            return Ok(all);
        }
        for row in self.activity.feed_subjects_of(view.tenant(), &[entity]).await? {
            let facts: Facts =
                serde_json::from_str(&row.facts).map_err(|cause| Error::failed("reading a stored row", cause))?;
            let is_foreign = |name: &str| {
                (row.source == Proposal::SOURCE && Proposal::is_foreign(name))
                    || (row.source == Event::SOURCE && Event::is_foreign(name))
            };
            let foreign = facts.starting_with("").filter(|(name, _)| is_foreign(name));
            all.extend(foreign.map(|(name, value)| ForeignAspect {
                source: row.source.clone(),
                name: name.to_owned(),
                value: value.clone(),
            }));
        }
        Ok(all)
    }
}
