//! Tags. Atlas shows a propagated one once for each of its sources.

use gazetteer_formats::atlas::{Unset, show_period, show_typed};
use gazetteer_graph::tags::{FlowKey, sources_of};
use gazetteer_model::{EntityKey, Result};
use serde_json::{Value, json};

use super::{Shown, status_name};

impl Shown<'_> {
    /// Works out the holders' tags, and returns their sources.
    pub(super) fn trace_tags(&mut self, holders: &[EntityKey]) -> Vec<EntityKey> {
        let (snapshot, mut sources) = (self.snapshot(), Vec::new());
        for &holder in holders {
            let mut copies = Vec::from_iter(snapshot.graph.tags().held_by(holder).flat_map(|held| {
                // A tag is shown even if its sources are hidden.
                let sources = Some(sources_of(snapshot, holder, &held.flow)).filter(|sources| !sources.is_empty());
                sources.unwrap_or(vec![EntityKey::NONE]).into_iter().map(move |source| (held.flow.clone(), source))
            }));
            copies.sort_by_key(|(flow, source)| (*source != holder, flow.tag, *source));
            sources.extend(copies.iter().map(|(_, source)| *source));
            self.tags.insert(holder, copies);
        }
        sources
    }

    pub async fn load_tags(&mut self, holders: &[EntityKey]) -> Result<()> {
        let sources = self.trace_tags(holders);
        self.load_rows(sources).await
    }

    /// Its own first, each with its source.
    pub fn copies(&self, holder: EntityKey) -> impl Iterator<Item = (&FlowKey, EntityKey)> {
        self.tags.get(&holder).into_iter().flatten().map(|(flow, source)| (&**flow, *source))
    }

    pub fn tags(&self, holder: EntityKey) -> Vec<Value> {
        self.copies(holder).map(|(flow, source)| self.tag(flow, source)).collect()
    }

    pub(super) fn tag_names(&self, holder: EntityKey) -> Vec<&str> {
        let snapshot = self.snapshot();
        match self.tags.contains_key(&holder) {
            true => self.copies(holder).map(|(flow, _)| snapshot.types[flow.tag].name()).collect(),
            false => snapshot.graph.tags().held_by(holder).map(|held| snapshot.types[held.flow.tag].name()).collect(),
        }
    }

    pub fn tag(&self, flow: &FlowKey, source: EntityKey) -> Value {
        let (types, source) = (&self.snapshot().types, self.row(source));
        let mut tag = show_typed(types, &types[flow.tag], &flow.values(), self.unset(Unset::Null));
        tag["entityGuid"] = json!(source.map(|source| source.guid));
        tag["entityStatus"] = json!(source.map(|source| status_name(source.status())));
        tag["propagate"] = flow.options.propagate.into();
        tag["removePropagationsOnEntityDelete"] = (!flow.options.keep).into();
        if !flow.options.validity.is_empty() {
            tag["validityPeriods"] = flow.options.validity.iter().map(show_period).collect();
        }
        tag
    }
}
