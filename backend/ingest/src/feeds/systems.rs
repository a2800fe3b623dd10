//! Which of the catalog's systems a feed's platform and host stand for.

use gazetteer_formats::feed::{Kind, Name};
use gazetteer_model::Entity;
use gazetteer_model::systems::{SystemFacts, family, is_a_crawled_metastore};

use crate::sql::home::{Home, Homes};

pub(super) struct System {
    pub home: Home,
    /// None for a Hive cluster, and for one that is new.
    pub entity: Option<Entity>,
    /// For a new one, as the feed spells it.
    pub platform: Option<String>,
    pub facts: SystemFacts,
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

impl Systems {
    pub fn new(homes: &Homes, given: Option<&str>) -> Self {
        let system = |(home, _): (&Home, &Entity)| System {
            home: home.clone(),
            platform: None,
            facts: homes.facts(home),
            entity: homes.system(home).cloned(),
            has_new_name: false,
        };
        Self { all: homes.iter().map(system).collect(), given: given.map(|name| homes.called(name.trim())) }
    }

    /// The map decides. Failing that, it is the one system of the platform that `holds` the table, or else its database.
    pub fn of(&mut self, name: &Name, holds: impl Fn(&Home, &[String]) -> bool) -> usize {
        let (address, all) = (name.system(), &self.all);
        let given = self.given.clone().filter(|_| name.kind == Kind::Table);
        let named = SystemFacts {
            platform: Some(family(&name.platform)),
            environment: name.environment.clone(),
            known_as: Vec::from_iter(name.host.iter().map(|_| address.clone())),
            ..SystemFacts::default()
        };
        let only_holder = |path: &[String]| {
            let mut holders =
                (0..all.len()).filter(|place| all[*place].facts.could_be(&named) && holds(&all[*place].home, path));
            holders.next().filter(|_| holders.next().is_none() && matches!(name.kind, Kind::Table | Kind::Topic))
        };
        // A cluster cannot list hosts, so a system that has given it a database goes on listing this one.
        let has_moved_on = |system: &System| {
            (system.facts.is_a_guess || system.entity.as_ref().is_some_and(is_a_crawled_metastore))
                && !holds(&system.home, &name.path[..1])
                && only_holder(&name.path[..1]).is_some_and(|place| matches!(all[place].home, Home::Cluster(_)))
        };
        let is_mapped = |system: &System| system.facts.known_as.iter().any(|own| same(own, &address));
        let found = match &given {
            Some(given) => all.iter().position(|system| system.home == *given),
            None => (all.iter().position(|system| is_mapped(system) && !has_moved_on(system)))
                .or_else(|| only_holder(&name.path))
                .or_else(|| only_holder(&name.path[..1]))
                .or_else(|| only_holder(without_database(name)?))
                .or_else(|| all.iter().position(|system| same(system.home.name(), &address))),
        };
        let place = found.unwrap_or_else(|| {
            let platform = Some(name.platform.clone()).filter(|platform| !platform.contains(':'));
            self.all.push(System {
                home: given.unwrap_or(Home::System(address.clone())),
                entity: None,
                facts: SystemFacts { platform: platform.as_deref().map(family), known_as: Vec::new(), ..named.clone() },
                platform,
                has_new_name: false,
            });
            self.all.len() - 1
        });
        let system = &mut self.all[place];
        if name.host.is_some() && !is_mapped(system) {
            system.facts.known_as.push(address.clone());
            system.has_new_name = true;
        }
        place
    }
}
