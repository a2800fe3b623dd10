//! A crawl of a metastore that comes before its hook makes generic databases. Each goes into the hook's when that comes.

use std::collections::HashMap;
use std::sync::Arc;

use gazetteer_catalog::Pending;
use gazetteer_model::systems::{is_a_crawled_metastore, is_one_database};
use gazetteer_model::types::well_known::{GENERIC_SYSTEM, HIVE_DB, MEMBERS};
use gazetteer_model::{Entity, Result};

use crate::guesses::{folded_name, hands_anything_down, merge_out_of};
use crate::keys;

/// A name alone says nothing, since a test cluster has the same.
fn is_the_same(crawled: &Entity, system: &Entity, hooked: &Entity) -> bool {
    let location = crawled.values.get("parameters").and_then(|parameters| parameters["location"].as_str());
    hooked.text("clusterName").is_some_and(|cluster| system.qualified_name() == Some(cluster))
        || location.zip(hooked.text("location")).is_some_and(|(a, b)| is_one_database(&folded_name(hooked), a, b))
}

pub(crate) async fn join(batch: &mut Pending<'_, '_>) -> Result<()> {
    let is_telling = |(old, new): &(Option<&Arc<Entity>>, &Arc<Entity>)| {
        let is_news = |old: &Arc<Entity>| old.shell || old.text("location") != new.text("location");
        new.type_id == HIVE_DB && new.deleted_at.is_none() && !new.is_an_engines() && old.is_none_or(is_news)
    };
    let named = Vec::from_iter(batch.changed().filter(is_telling).map(|(_, new)| new.clone()));
    if named.is_empty() {
        return Ok(());
    }
    let mut crawled = HashMap::<String, Vec<_>>::new();
    for system in batch.entities(&keys(batch.snapshot().live_instances(GENERIC_SYSTEM))).await? {
        if is_a_crawled_metastore(&system) && !hands_anything_down(batch.snapshot(), system.key) {
            let members = Vec::from_iter(batch.snapshot().graph.neighbours(system.key, MEMBERS));
            for database in batch.entities(&members).await? {
                crawled.entry(folded_name(&database)).or_default().push((database, system.clone()));
            }
        }
    }
    for hooked in named {
        let mut alike = crawled.get(&folded_name(&hooked)).into_iter().flatten();
        if let Some((database, system)) = alike.find(|(database, system)| is_the_same(database, system, &hooked)) {
            merge_out_of(batch, system.key, database.key, hooked.key).await?;
        }
    }
    Ok(())
}
