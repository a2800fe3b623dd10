//! Where in the catalog a script's names lie.

use std::collections::BTreeMap;

use gazetteer_catalog::View;
use gazetteer_model::systems::SystemFacts;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::HIVE_DB;
use gazetteer_model::{Entity, EntityKey, ErrorCode, Fault, Result, nearest, say};
use gazetteer_sql_lineage::Dialect;

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Home {
    /// By its qualified name.
    System(String),
    /// Atlas's types have no entity above a database. Their qualified names end in `@` and this.
    Cluster(String),
}

impl Home {
    pub fn name(&self) -> &str {
        let (Self::System(name) | Self::Cluster(name)) = self;
        name
    }

    pub fn of_system(system: &Entity) -> Self {
        Self::System(system.qualified_name().unwrap_or_default().to_owned())
    }

    pub fn by_suffix(entity: &Entity) -> Self {
        Self::Cluster(entity.qualified_name().and_then(|name| name.rsplit_once('@')).unwrap_or_default().1.to_owned())
    }
}

/// All that the catalog has.
pub(crate) struct Homes(BTreeMap<Home, Entity>);

impl Homes {
    pub async fn read(view: &View) -> Result<Self> {
        let snapshot = view.snapshot();
        let systems = snapshot.with_role(|role| role == Role::System) & snapshot.graph.live();
        let keys = Vec::from_iter((&systems | snapshot.live_instances(HIVE_DB)).iter().map(EntityKey));
        let home = |entity: Entity| match systems.contains(entity.key.0) {
            true => (Home::of_system(&entity), entity),
            false => (Home::by_suffix(&entity), entity),
        };
        Ok(Self(view.entities(&keys).await?.into_iter().map(home).collect()))
    }

    /// Each with its system, or with one of its databases.
    pub fn iter(&self) -> impl Iterator<Item = (&Home, &Entity)> {
        self.0.iter()
    }

    /// One that is not there will be made.
    pub fn called(&self, name: &str) -> Home {
        let is_meant = |home: &&Home| home.name().to_lowercase() == name.to_lowercase();
        let found = self.0.keys().find(|home| home.name() == name).or_else(|| self.0.keys().find(is_meant));
        found.cloned().unwrap_or_else(|| Home::System(name.to_owned()))
    }

    pub fn require(&self, home: &Home) -> Result<(), Fault> {
        let nearest = nearest(home.name(), self.0.keys().map(Home::name));
        self.0
            .get(home)
            .map(drop)
            .ok_or_else(|| Fault::unknown_name(ErrorCode::NotFound, say!("system"), home.name(), nearest))
    }

    pub fn system(&self, home: &Home) -> Option<&Entity> {
        self.0.get(home).filter(|_| matches!(home, Home::System(_)))
    }

    pub fn facts(&self, home: &Home) -> SystemFacts {
        match self.0.get(home) {
            Some(system) if matches!(home, Home::System(_)) => SystemFacts::of(system),
            Some(_) => SystemFacts::of_hive_cluster(),
            None => SystemFacts::default(),
        }
    }

    pub fn dialect(&self, home: &Home) -> Option<Dialect> {
        match home {
            Home::Cluster(_) => Some(Dialect::Hive),
            Home::System(_) => {
                ["platform", "rdbms_type"].iter().find_map(|name| self.0.get(home)?.text(name)?.parse().ok())
            }
        }
    }
}
