//! A feed or a script that comes first has to make up a system for its tables. When a crawl or Hive then names their
//! database, they go where they would have gone had that come first.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gazetteer_catalog::Pending;
use gazetteer_graph::Snapshot;
use gazetteer_model::systems::SystemFacts;
use gazetteer_model::types::well_known::{GENERIC_SCHEMA, GENERIC_SYSTEM, HIVE_DB, MEMBERS, SCRIPT_SYSTEM};
use gazetteer_model::types::{Role, Type};
use gazetteer_model::{Entity, EntityKey, Policy, Result};

use crate::keys;

/// Every Hive has one, so its name alone says nothing.
const USUAL_DATABASE: &str = "default";

/// What lies directly in a system, or a Hive database, which lies in none.
struct Outermost {
    key: EntityKey,
    system: Option<EntityKey>,
}

struct Systems {
    facts: HashMap<Option<EntityKey>, SystemFacts>,
    /// By their names in lower case.
    outermost: HashMap<String, Vec<Outermost>>,
}

pub(crate) fn folded_name(entity: &Entity) -> String {
    entity.text("name").unwrap_or_default().to_lowercase()
}

fn system_of(snapshot: &Snapshot, key: EntityKey) -> Option<EntityKey> {
    snapshot.ancestors(key).pop()
}

pub(crate) async fn settle(batch: &mut Pending<'_, '_>) -> Result<()> {
    let (snapshot, is_a_crawl) = (batch.snapshot(), batch.origin().is_a_crawl());
    let is_telling = |new: &&Arc<Entity>| {
        let is_outer = || matches!(snapshot.role_of(new.key), Some(Role::Database | Role::Schema | Role::Topic));
        new.deleted_at.is_none() && (new.type_id == HIVE_DB || (is_a_crawl && is_outer()))
    };
    let made = batch.changed().filter(|(old, _)| old.is_none()).map(|(_, new)| new);
    let made = Vec::from_iter(made.filter(is_telling).cloned());
    let Some(systems) = Systems::read(batch, &made).await? else { return Ok(()) };
    for original in made {
        let own = system_of(batch.snapshot(), original.key);
        let Some((duplicate, guess)) = systems.only_namesake(batch.snapshot(), &original, own) else { continue };
        // Hive tells of a database before it tells of its tables.
        let needs_a_table = match original.type_id == HIVE_DB {
            true => folded_name(&original) == USUAL_DATABASE,
            false => batch.snapshot().role_of(original.key) != Some(Role::Topic),
        };
        if hands_anything_down(batch.snapshot(), guess)
            || (needs_a_table && !share_a_table(batch, [duplicate, original.key]).await?)
        {
            continue;
        }
        if let Some(own) = own.filter(|_| systems.facts[&Some(guess)].has_a_host()) {
            batch.try_merge(guess, own).await?;
        } else {
            merge_out_of(batch, guess, duplicate, original.key).await?;
        }
    }
    Ok(())
}

/// The duplicate's system goes with the last of what it held.
pub(crate) async fn merge_out_of(
    batch: &mut Pending<'_, '_>,
    system: EntityKey,
    duplicate: EntityKey,
    original: EntityKey,
) -> Result<()> {
    if batch.try_merge(duplicate, original).await?
        && batch.snapshot().graph.neighbours(system, MEMBERS).next().is_none()
    {
        batch.delete(system).await?;
    }
    Ok(())
}

impl Systems {
    /// None if no guess could be the home of any that was made.
    async fn read(batch: &mut Pending<'_, '_>, made: &[Arc<Entity>]) -> Result<Option<Self>> {
        if made.is_empty() {
            return Ok(None);
        }
        let snapshot = batch.snapshot().clone();
        let rows = batch.entities(&keys(snapshot.live_instances(GENERIC_SYSTEM))).await?;
        let mut facts = HashMap::from_iter(rows.iter().map(|system| (Some(system.key), SystemFacts::of(system))));
        facts.insert(None, SystemFacts::of_hive_cluster());
        let homes = Vec::from_iter(made.iter().filter_map(|one| facts.get(&system_of(&snapshot, one.key))));
        let rivals = Vec::from_iter(facts.iter().filter(|(_, one)| homes.iter().any(|home| home.could_be(one))));
        if !rivals.iter().any(|(_, one)| one.is_a_guess) {
            return Ok(None);
        }
        let mut outermost = HashMap::<String, Vec<Outermost>>::new();
        for (&system, _) in rivals {
            let members = system.map_or_else(
                || keys(snapshot.live_instances(HIVE_DB)),
                |system| snapshot.graph.neighbours(system, MEMBERS).collect(),
            );
            for member in batch.entities(&members).await? {
                outermost.entry(folded_name(&member)).or_default().push(Outermost { key: member.key, system });
            }
        }
        Ok(Some(Self { facts, outermost }))
    }

    /// With its system, if that is a guess.
    fn only_namesake(
        &self,
        snapshot: &Snapshot,
        original: &Entity,
        own: Option<EntityKey>,
    ) -> Option<(EntityKey, EntityKey)> {
        // Scripts for PostgreSQL name a schema, and no database above it.
        let is_nested = snapshot.parent(original.key) != own;
        let could_be = |other: &&Outermost| {
            other.key != original.key
                && snapshot.graph.is_live(other.key)
                && (!is_nested || snapshot.is_a(other.key, GENERIC_SCHEMA))
                && self.facts.get(&own).is_some_and(|own| own.could_be(&self.facts[&other.system]))
        };
        let mut namesakes = self.outermost.get(&folded_name(original))?.iter().filter(could_be);
        let only = namesakes.next().filter(|_| namesakes.next().is_none())?;
        let facts = &self.facts[&only.system];
        (facts.is_a_guess && !(is_nested && facts.has_a_host())).then_some((only.key, only.system?))
    }
}

async fn share_a_table(batch: &mut Pending<'_, '_>, namespaces: [EntityKey; 2]) -> Result<bool> {
    let snapshot = batch.snapshot();
    let is_a_table = |key: &EntityKey| snapshot.role_of(*key).is_some_and(Role::holds_data);
    let within = |namespace| snapshot.with_contents([namespace], |key| snapshot.role_of(key) != Some(Role::Column));
    let [a, b] = namespaces.map(|namespace| Vec::from_iter(within(namespace).into_iter().filter(is_a_table)));
    let names = HashSet::<String>::from_iter(batch.entities(&a).await?.iter().map(|one| folded_name(one)));
    Ok(batch.entities(&b).await?.iter().any(|table| names.contains(&folded_name(table))))
}

/// Such as an owner or a policy, which its tables would lose by leaving it.
pub fn hands_anything_down(snapshot: &Snapshot, system: EntityKey) -> bool {
    let is_named = |policy: &Arc<Policy>| {
        let is_generic = |name: &String| snapshot.types.by_name(name).is_some_and(Type::is_generic);
        policy.selection.containers.contains(&system) || policy.selection.types.iter().any(is_generic)
    };
    let mut edges = snapshot.graph.edges(system).iter().filter(|edge| edge.live);
    edges.any(|edge| ![MEMBERS, SCRIPT_SYSTEM.back()].contains(&edge.way()))
        || snapshot.policies.values().any(is_named)
        || snapshot.graph.tags().direct().keys_holding(system).next().is_some()
        || snapshot.graph.has_aspects(system)
}
