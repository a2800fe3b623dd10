//! A crawl of a metastore that a hook reports too. It then writes the hook's entities, and makes none of its own.

use std::collections::{BTreeSet, HashMap, HashSet};

use gazetteer_catalog::View;
use gazetteer_governance::hands_anything_down;
use gazetteer_model::systems::{HIVE, is_one_database, is_one_location};
use gazetteer_model::types::well_known::HIVE_DB;
use gazetteer_model::{Entity, EntityKey, Origin, Result};
use gazetteer_sources::Listing;

use super::stated_name;
use crate::plan::Placed;
use crate::sql::home::Home;

pub(super) struct Cluster {
    name: String,
    /// The databases that the crawl has stated there, by its names for them.
    own: HashMap<String, Placed>,
    /// Those of its other databases that belong there too.
    joining: HashSet<String>,
}

fn qualified_name(database: &str, cluster: &str) -> String {
    format!("{}@{cluster}", database.to_lowercase())
}

impl Cluster {
    /// The one in which the crawl has written before, or else that has the source's name, or else one of its databases.
    pub async fn find(view: &View, listing: &Listing, system: Option<&Entity>) -> Result<Option<Self>> {
        if listing.platform != HIVE {
            return Ok(None);
        }
        let (snapshot, origin) = (view.snapshot(), Origin::crawl(&listing.system));
        let all = view.entities(&Vec::from_iter(snapshot.live_instances(HIVE_DB).iter().map(EntityKey))).await?;
        let cluster_of = |database: &Entity| Home::by_suffix(database).name().to_owned();
        let only = |fits: &dyn Fn(&Entity) -> bool| {
            let hooked = all.iter().filter(|database| !database.is_an_engines() && fits(database));
            let mut names = BTreeSet::from_iter(hooked.map(cluster_of));
            names.pop_first().filter(|_| names.is_empty())
        };
        let listed = listing.namespaces.iter().filter_map(|one| Some((one.name.as_deref()?, one.location.as_deref())));
        let locations = HashMap::<_, _>::from_iter(listed);
        let is_listed = |database: &Entity| {
            let name = database.text("name").unwrap_or_default();
            let both = locations.get(name).copied().flatten().zip(database.text("location"));
            both.is_some_and(|(a, b)| is_one_database(name, a, b))
        };
        let own = Vec::from_iter(all.iter().filter_map(|database| Some((stated_name(database, &origin)?, database))));
        let name = (own.first().map(|(_, database)| cluster_of(database)))
            .or_else(|| only(&|database| cluster_of(database) == listing.system))
            .or_else(|| only(&is_listed));
        let Some(name) = name else { return Ok(None) };

        let members = system.iter().flat_map(|system| snapshot.child_edges(system.key)).map(|edge| edge.other);
        let members = view.entities(&Vec::from_iter(members)).await?;
        let made_before =
            HashSet::<String>::from_iter(members.iter().filter_map(|member| stated_name(member, &origin)));
        let hooked = HashMap::<_, _>::from_iter(all.iter().filter_map(|one| Some((one.qualified_name()?, one))));
        let is_another = |database: &str, location: Option<&str>| {
            hooked.get(&*qualified_name(database, &name)).is_some_and(|there| {
                let lies_elsewhere = location.zip(there.text("location")).is_some_and(|(a, b)| !is_one_location(a, b));
                there.is_an_engines() || (lies_elsewhere && name != listing.system)
            })
        };
        // Outside the system, a database would escape its policies, tags and owners.
        let may_leave = system.is_none_or(|system| !hands_anything_down(view.unveiled(), system.key));
        let joining = locations.iter().filter(|(database, location)| {
            may_leave && !made_before.contains(**database) && !is_another(database, **location)
        });
        Ok(Some(Self {
            joining: joining.map(|(database, _)| (*database).to_owned()).collect(),
            own: own.into_iter().map(|(name, database)| (name, Placed::of(view, database))).collect(),
            name,
        }))
    }

    pub fn own_databases(&self) -> impl Iterator<Item = EntityKey> {
        self.own.values().filter_map(|database| database.key)
    }

    /// None for one that lies in the crawl's own system.
    pub fn database(&self, name: &str) -> Option<Placed> {
        let new = || Placed::new("hive_db", qualified_name(name, &self.name));
        self.own.get(name).cloned().or_else(|| self.joining.contains(name).then(new))
    }
}
