//! OpenLineage's events, DataHub's proposals and dbt's artifacts.

use gazetteer_formats::datahub::Proposal;
use gazetteer_formats::dbt::Artifact;
use gazetteer_formats::feed::{self, News};
use gazetteer_fuzz::feeds::statements_of;
use serde_json::Value;

pub fn take_file(name: &str, bytes: &[u8]) {
    let Ok(file) = feed::read(name, bytes, None) else { return };
    statements_of(&file.events);
    statements_of(&file.proposals);
    statements_of(&file.artifacts);
    let _ = Artifact::check_follows_a_manifest(&file.artifacts, &News::default());
    let _ = Artifact::as_views(&file.artifacts);
}

/// The form of DataHub's OpenAPI, which no file has. Every second one is a patch.
pub fn take_datahub_entities<'a>(lines: impl Iterator<Item = &'a [u8]>) {
    let entities = lines.filter_map(|line| serde_json::from_slice::<Value>(line).ok());
    let proposals =
        entities.enumerate().filter_map(|(place, entity)| Proposal::of_entity(&entity, place % 2 == 1).ok());
    statements_of(&Vec::from_iter(proposals.flatten()));
}
