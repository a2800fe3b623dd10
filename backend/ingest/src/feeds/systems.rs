//! Which of the catalog's systems a feed's platform and host stand for.

use gazetteer_formats::feed::{Kind, Name, family};
use gazetteer_model::Entity;
use serde_json::Value;

use crate::sql::home::{Home, Homes};

pub(super) const KNOWN_AS: &str = "knownAs";

pub(super) struct System {
    pub home: Home,
    /// None for a Hive cluster, and for one that is new.
    pub entity: Option<Entity>,
    pub platform: Option<String>,
    pub environment: Option<String>,
    pub known_as: Vec<String>,
    /// It was taken for a host, and should remember that.
    pub has_new_name: bool,
}

#[derive(Default)]
pub(super) struct Systems {
    pub all: Vec<System>,
    /// Where the user says that all tables lie.
    given: Option<Home>,
}

/// Scripts for PostgreSQL give their tables no database.
pub(super) fn without_database(name: &Name) -> Option<&[String]> {
    (name.path.len() == 3 && family(&name.platform) == "postgres").then(|| &name.path[1..])
}

fn same(a: &str, b: &str) -> bool {
    a.trim().trim_end_matches('/').eq_ignore_ascii_case(b)
}

impl System {
    /// DataHub's data sets of the platform dbt do not always say whose tables they are.
    fn could_be(&self, name: &Name) -> bool {
        let is_production = |name: &&String| ["prod", "prd", "production"].iter().any(|word| same(name, word));
        let is_dbt = name.platform == "dbt" || self.platform.as_deref() == Some("dbt");
        (is_dbt || self.platform.as_deref().map(family) == Some(family(&name.platform)))
            && self.environment.as_ref().filter(|own| !is_production(own)).map(|own| own.to_uppercase())
                == name.environment
            && (name.host.is_none() || !self.known_as.iter().any(|own| own.contains("://")))
    }
}

impl Systems {
    pub fn new(homes: &Homes, given: Option<&str>) -> Self {
        let system = |(home, entity): (&Home, &Entity)| {
            let entity = Some(entity).filter(|_| matches!(home, Home::System(_)));
            let text = |name: &str| Some(entity?.text(name)?.to_owned());
            let known_as = entity.and_then(|entity| entity.values.get(KNOWN_AS)?.as_array());
            System {
                home: home.clone(),
                platform: if entity.is_some() { text("platform").or(text("rdbms_type")) } else { Some("hive".into()) },
                environment: text("environment"),
                known_as: known_as.into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect(),
                entity: entity.cloned(),
                has_new_name: false,
            }
        };
        Self { all: homes.iter().map(system).collect(), given: given.map(|name| homes.called(name.trim())) }
    }

    /// The map decides. Failing that, it is the one system of the platform that `holds` the table, or else its database.
    pub fn of(&mut self, name: &Name, holds: impl Fn(&Home, &[String]) -> bool) -> usize {
        let (address, all) = (name.system(), &self.all);
        let given = self.given.clone().filter(|_| name.kind == Kind::Table);
        let only_holder = |path: &[String]| {
            let mut holders =
                (0..all.len()).filter(|place| all[*place].could_be(name) && holds(&all[*place].home, path));
            holders.next().filter(|_| holders.next().is_none() && matches!(name.kind, Kind::Table | Kind::Topic))
        };
        let found = match &given {
            Some(given) => all.iter().position(|system| system.home == *given),
            None => (all.iter().position(|system| system.known_as.iter().any(|own| same(own, &address))))
                .or_else(|| only_holder(&name.path))
                .or_else(|| only_holder(&name.path[..1]))
                .or_else(|| only_holder(without_database(name)?))
                .or_else(|| all.iter().position(|system| same(system.home.name(), &address))),
        };
        let place = found.unwrap_or_else(|| {
            self.all.push(System {
                home: given.unwrap_or(Home::System(address.clone())),
                entity: None,
                platform: Some(name.platform.clone()).filter(|platform| !platform.contains(':')),
                environment: name.environment.clone(),
                known_as: Vec::new(),
                has_new_name: false,
            });
            self.all.len() - 1
        });
        let system = &mut self.all[place];
        if name.host.is_some() && !system.known_as.iter().any(|own| same(own, &address)) {
            system.known_as.push(address);
            system.has_new_name = true;
        }
        place
    }
}
