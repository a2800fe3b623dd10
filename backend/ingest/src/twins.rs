//! Assets that two sources have probably named twice, for people to merge.

use std::collections::{BTreeMap, HashSet};

use gazetteer_catalog::{SearchView, View};
use gazetteer_model::systems::is_a_crawled_metastore;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::HIVE_DB;
use gazetteer_model::{Entity, EntityKey, Result};

use crate::sql::held::{Located, locate};
use crate::sql::home::Homes;

/// They read the tables of other platforms, and call them their own.
const GUESTS: [&str; 7] = ["athena", "databricks", "dbt", "glue", "iceberg", "impala", "trino"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Twins {
    pub duplicate: EntityKey,
    pub original: EntityKey,
}

struct Judge<'a> {
    view: &'a View,
    homes: Homes,
}

fn has_twins(role: Role) -> bool {
    role.holds_data() || role.is_like(Role::Database)
}

fn folded(name: &str) -> String {
    name.to_lowercase()
}

/// At most `count` pairs in which the entity is one.
pub async fn of_entity(index: &SearchView, entity: &Entity, count: usize) -> Result<Vec<Twins>> {
    let (view, snapshot) = (&index.view, index.view.snapshot());
    let role = snapshot.role_of(entity.key).filter(|_| snapshot.graph.is_live(entity.key));
    if role == Some(Role::System) {
        let mut all = of_catalog(view, usize::MAX).await?;
        all.retain(|twins| [twins.duplicate, twins.original].contains(&entity.key));
        all.truncate(count);
        return Ok(all);
    }
    let Some((role, name)) = role.filter(|role| has_twins(*role)).zip(entity.text("name")) else {
        return Ok(Vec::new());
    };
    let (names, within) = ([name.to_owned()], snapshot.with_role(|other| other.is_like(role)) & snapshot.graph.live());
    let namesakes = index.find(move |finder| finder.with_names(&names, &within)).await?;
    if namesakes.len() < 2 {
        return Ok(Vec::new());
    }
    let (judge, mut found) = (Judge::new(view).await?, Vec::new());
    let all = locate(view, namesakes.iter().map(EntityKey).collect()).await?;
    let Some(own) = all.iter().find(|one| one.entity.key == entity.key) else { return Ok(found) };
    for other in &all {
        if found.len() < count && other.entity.key != entity.key {
            found.extend(judge.twins(own, other).await?);
        }
    }
    Ok(found)
}

/// At most `count` pairs of systems, databases and schemas, and none that lies within another pair.
pub async fn of_catalog(view: &View, count: usize) -> Result<Vec<Twins>> {
    let snapshot = view.snapshot();
    let namespaces = snapshot.with_role(|role| role.is_like(Role::Database)) & snapshot.graph.live();
    let mut namesakes = BTreeMap::<String, Vec<Located>>::new();
    for one in locate(view, namespaces.iter().map(EntityKey).collect()).await? {
        namesakes.entry(folded(one.name.last())).or_default().push(one);
    }
    let (judge, mut found) = (Judge::new(view).await?, Vec::new());
    for mut alike in namesakes.into_values() {
        while let Some(ref a) = alike.pop() {
            for b in &alike {
                let Some(twins) = judge.twins(a, b).await? else { continue };
                let systems = judge.systems_of(if twins.duplicate == a.entity.key { [a, b] } else { [b, a] });
                found.extend(Some(systems.unwrap_or(twins)).filter(|twins| !found.contains(twins)));
            }
        }
    }
    let pairs = HashSet::<_>::from_iter(found.iter().map(|twins| (twins.duplicate, twins.original)));
    found.retain(|twins| {
        let mut outer = snapshot.ancestors(twins.duplicate).into_iter().zip(snapshot.ancestors(twins.original));
        !outer.any(|outer| pairs.contains(&outer))
    });
    found.truncate(count);
    Ok(found)
}

impl<'a> Judge<'a> {
    async fn new(view: &'a View) -> Result<Self> {
        Ok(Self { view, homes: Homes::read(view).await? })
    }

    /// Its own system has named it, and knows what it holds. A metastore's crawl gives way to its hook.
    fn is_first_hand(&self, one: &Located, beside: &Located) -> bool {
        let gives_way =
            beside.entity.type_id == HIVE_DB && self.homes.system(&one.home).is_some_and(is_a_crawled_metastore);
        (one.entity.is_crawled() && !gives_way) || !self.view.snapshot().types[one.entity.type_id].is_generic()
    }

    async fn twins(&self, a: &Located, b: &Located) -> Result<Option<Twins>> {
        let mut steps = a.name.0.iter().rev().zip(b.name.0.iter().rev());
        if (self.is_first_hand(a, b) && self.is_first_hand(b, a)) || steps.any(|(a, b)| folded(a) != folded(b)) {
            return Ok(None);
        }
        let facts = [a, b].map(|one| self.homes.facts(&one.home));
        let is_a_guest =
            facts.each_ref().map(|facts| facts.platform.as_deref().is_none_or(|own| GUESTS.contains(&own)));
        let could_be = facts[0].platform == facts[1].platform || is_a_guest.contains(&true);
        if !could_be || facts[0].environment != facts[1].environment || !(a.is_table || self.overlap([a, b]).await?) {
            return Ok(None);
        }
        let mut both = [(a, b, is_a_guest[0]), (b, a, is_a_guest[1])];
        both.sort_by_key(|(one, other, is_a_guest)| (!self.is_first_hand(one, other), *is_a_guest, one.entity.key));
        Ok(Some(Twins { original: both[0].0.entity.key, duplicate: both[1].0.entity.key }))
    }

    /// Whether they hold something of one name.
    async fn overlap(&self, namespaces: [&Located; 2]) -> Result<bool> {
        let mut names = Vec::new();
        for namespace in namespaces {
            let members = self.view.snapshot().child_edges(namespace.entity.key);
            let members = self.view.entities(&Vec::from_iter(members.iter().map(|edge| edge.other))).await?;
            names.push(HashSet::<String>::from_iter(members.iter().filter_map(|one| one.text("name")).map(folded)));
        }
        Ok(!names[0].is_disjoint(&names[1]))
    }

    /// Where a database has a twin on another host, so has all that the host will name.
    fn systems_of(&self, [duplicate, original]: [&Located; 2]) -> Option<Twins> {
        let (made, meant) = (self.homes.facts(&duplicate.home), self.homes.facts(&original.home));
        let is_whole = made.has_a_host() && made.platform == meant.platform && duplicate.name.0.len() == 1;
        let twins = Twins {
            duplicate: self.homes.system(&duplicate.home)?.key,
            original: self.homes.system(&original.home)?.key,
        };
        (is_whole && original.name.0.len() == 1 && twins.duplicate != twins.original).then_some(twins)
    }
}
