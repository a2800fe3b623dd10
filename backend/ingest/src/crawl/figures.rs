//! What a crawl measured. It changes often and is not history, so it is kept apart from the entities.

use std::collections::HashMap;

use gazetteer_activity::Sighting;
use gazetteer_model::Result;

use super::places::Places;
use crate::jobs::Job;
use crate::plan::Applied;

impl Job {
    pub(super) async fn record_figures(&self, places: &Places<'_>, applied: &Applied) -> Result<()> {
        let (mut sightings, mut statistics) = (HashMap::new(), HashMap::new());
        for (_, placed, table) in places.tables() {
            let measured = table.columns.iter().filter_map(|column| Some((&column.name, column.statistics.as_ref()?)));

            statistics.extend(
                measured
                    .filter_map(|(name, figures)| Some((applied.key_of(places.column_in(&placed, name))?, figures))),
            );
            let sighting = Sighting {
                written_at: table.written_at,
                writes: table.writes,
                reads: table.reads,
                own_reads: table.own_reads,
            };
            sightings.extend(applied.key_of(placed).map(|key| (key, sighting)));
        }
        self.activity.record_sightings(self.tenant.id(), sightings).await?;
        self.activity.record_statistics(self.tenant.id(), statistics).await
    }
}
