//! Finds entities by GUID, unique value or alias, for readers and the writer alike.

use std::collections::HashMap;
use std::sync::Arc;

use gazetteer_graph::Snapshot;
use gazetteer_model::types::{Category, Type, TypeSystem};
use gazetteer_model::value::Checker;
use gazetteer_model::{Entity, EntityKey, EntityRef, ErrorCode, Fault, Guid, Name, Result, say};
use gazetteer_store::Rows;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::journal::Journal;

/// Entities that hold, or once held, a GUID or a name. Each is checked when it is used, so none is ever taken out.
#[derive(Default)]
struct Candidates {
    read: bool,
    keys: SmallVec<[EntityKey; 2]>,
}

impl Candidates {
    fn add(&mut self, key: EntityKey) {
        if !self.keys.contains(&key) {
            self.keys.push(key);
        }
    }
}

#[derive(Default)]
pub(crate) struct Known {
    pub entities: Journal<EntityKey, Entity>,
    guids: HashMap<Guid, Candidates>,
    names: HashMap<Name, Candidates>,
}

/// The name that a reference looks for, and the type that it asks for.
fn name_in<'a>(types: &'a TypeSystem, reference: &EntityRef) -> Result<Option<(Name, Option<&'a Type>)>, Fault> {
    Ok(match reference {
        EntityRef::Id(_) | EntityRef::Key(_) | EntityRef::Placeholder(_) => None,
        EntityRef::Alias(alias) => Some((Name::alias(alias), None)),
        EntityRef::Unique { type_name: None, attribute, value } => Some((Name::unique(attribute, value), None)),
        EntityRef::Unique { type_name: Some(type_name), attribute, value } => {
            let of_type = types.require(type_name, Category::Entity)?;
            let declared = of_type.attribute(attribute)?;
            if !declared.definition.unique {
                let message = say!("{type_name}.{attribute} is not unique, so it names no entity; use the id");
                return Err(Fault::new(ErrorCode::InvalidValue, message));
            }
            Some((Name::unique(attribute, &Checker::new(types).value(declared, value.clone())?), Some(of_type)))
        }
    })
}

impl Known {
    /// Reads all that [`Known::find`] needs for these references, in a few statements.
    pub async fn read<'a>(
        &mut self,
        rows: &Rows<'_>,
        types: &TypeSystem,
        references: impl IntoIterator<Item = &'a EntityRef>,
    ) -> Result<()> {
        let (mut guids, mut keys, mut names) = (Vec::new(), Vec::new(), Vec::new());
        for reference in references {
            match reference {
                EntityRef::Id(guid) => guids.push(*guid),
                EntityRef::Key(key) => keys.push(*key),
                named => names.extend(name_in(types, named).ok().flatten().map(|(name, _)| name)),
            }
        }
        self.read_guids(rows, guids).await?;
        self.read_entities(rows, keys).await?;
        self.read_names(rows, names).await
    }

    pub async fn read_guids(&mut self, rows: &Rows<'_>, guids: impl IntoIterator<Item = Guid>) -> Result<()> {
        let unread = |guid: &Guid| !std::mem::replace(&mut self.guids.entry(*guid).or_default().read, true);
        let unread: Vec<Guid> = guids.into_iter().filter(unread).collect();
        let mut survivors = Vec::new();
        for entity in rows.entities_by_guid(unread).await? {
            self.guids.entry(entity.guid).or_default().add(entity.key);
            survivors.extend(entity.merged_into);
            self.entities.learn(entity.key, entity);
        }
        self.read_entities(rows, survivors).await
    }

    pub async fn read_names(&mut self, rows: &Rows<'_>, mut names: Vec<Name>) -> Result<()> {
        names.retain(|name| match self.names.get_mut(name) {
            Some(candidates) => !std::mem::replace(&mut candidates.read, true),
            None => self.names.insert(name.clone(), Candidates { read: true, keys: SmallVec::new() }).is_none(),
        });
        let mut holders = Vec::new();
        for (holder, name) in rows.holders(&names).await? {
            self.names.entry(name).or_default().add(holder);
            holders.push(holder);
        }
        self.read_entities(rows, holders.clone()).await?;
        let survivors = holders.iter().filter_map(|key| self.entities.get(key)?.merged_into).collect();
        self.read_entities(rows, survivors).await
    }

    /// The rows that lead to one of the entities.
    pub async fn read_merged_into(&mut self, rows: &Rows<'_>, keys: &[EntityKey]) -> Result<Vec<EntityKey>> {
        for entity in rows.entities_merged_into(keys).await? {
            self.entities.learn(entity.key, entity);
        }
        let keys = FxHashSet::from_iter(keys);
        let leading = self.entities.values().filter(|one| one.merged_into.is_some_and(|key| keys.contains(&key)));
        let mut found = Vec::from_iter(leading.map(|entity| entity.key));
        found.sort_unstable();
        Ok(found)
    }

    /// For each of these names that no live entity holds, reads the deleted one of each type that last did.
    pub async fn read_last_bearers(
        &mut self,
        rows: &Rows<'_>,
        snapshot: &Snapshot,
        mut names: Vec<Name>,
    ) -> Result<()> {
        names.retain(|name| self.holders(snapshot, name).next().is_none());
        let mut past = rows.past_holders(&names).await?;
        past.retain(|(key, ..)| snapshot.graph.deleted().contains(key.0));
        past.sort_unstable_by_key(|(.., ended)| *ended);
        let last: HashMap<_, _> =
            past.into_iter().map(|(key, name, _)| ((name, snapshot.graph.type_of(key)), key)).collect();
        let keys = last.values().copied().collect();
        last.into_iter().for_each(|((name, _), key)| self.names.entry(name).or_default().add(key));
        self.read_entities(rows, keys).await
    }

    pub fn candidates(&self, name: &Name) -> SmallVec<[EntityKey; 2]> {
        self.names.get(name).map(|candidates| candidates.keys.clone()).unwrap_or_default()
    }

    pub async fn read_entities(&mut self, rows: &Rows<'_>, mut keys: Vec<EntityKey>) -> Result<()> {
        keys.retain(|key| self.entities.get(key).is_none());
        rows.entities(&keys).await?.into_iter().for_each(|entity| self.entities.learn(entity.key, entity));
        Ok(())
    }

    pub fn put(&mut self, entity: Entity, types: &TypeSystem) {
        self.guids.entry(entity.guid).or_default().add(entity.key);
        for name in Name::all_of(&entity, &types[entity.type_id]) {
            self.names.entry(name).or_default().add(entity.key);
        }
        self.entities.set(entity.key, Some(entity));
    }

    pub fn by_guid(&self, snapshot: &Snapshot, guid: Guid) -> Option<EntityKey> {
        let candidates = self.guids.get(&guid)?.keys.iter().filter_map(|key| self.entities.get(key));
        let mut keys =
            candidates.filter(|found| found.guid == guid).map(|found| found.merged_into.unwrap_or(found.key));
        keys.find(|key| snapshot.graph.type_of(*key).is_some())
    }

    /// The row that keeps this GUID alive for an entity that has another.
    pub fn second_name_of(&self, survivor: EntityKey, guid: Guid) -> Option<EntityKey> {
        let mut candidates = self.guids.get(&guid)?.keys.iter().filter_map(|key| self.entities.get(key));
        candidates.find(|found| found.guid == guid && found.merged_into == Some(survivor)).map(|found| found.key)
    }

    pub fn holders<'a>(&'a self, snapshot: &'a Snapshot, name: &'a Name) -> impl Iterator<Item = &'a Entity> + Clone {
        let candidates = self.names.get(name).into_iter().flat_map(|candidates| &candidates.keys);
        let holds =
            move |found: &&Entity| snapshot.type_of(found.key).is_some_and(|of_type| name.is_held_by(found, of_type));
        candidates.filter_map(|key| self.entities.get(key)).map(Arc::as_ref).filter(holds)
    }

    /// The entities, live or deleted, into which bearers of the name were merged.
    pub fn survivors<'a>(&'a self, snapshot: &'a Snapshot, name: &'a Name) -> impl Iterator<Item = &'a Entity> {
        let candidates = self.names.get(name).into_iter().flat_map(|candidates| &candidates.keys);
        candidates.filter_map(move |key| {
            let bearer = self.entities.get(key)?;
            let survivor = self.entities.get(&bearer.merged_into?)?;
            snapshot.type_of(survivor.key)?;
            name.is_of(bearer, snapshot.types.get(bearer.type_id)?).then_some(&**survivor)
        })
    }

    /// The holder that is of exactly that type, or else the only one that is of a subtype, or else a survivor.
    pub fn by_name(
        &self,
        snapshot: &Snapshot,
        name: &Name,
        of_type: Option<&Type>,
    ) -> Result<Option<EntityKey>, Fault> {
        let fits = |found: &&Entity| of_type.is_none_or(|wanted| snapshot.types[found.type_id].is_a(wanted.id));
        let holders = self.holders(snapshot, name).filter(fits);
        let exact = holders.clone().find(|found| of_type.is_some_and(|wanted| wanted.id == found.type_id));
        if exact.is_none() && holders.clone().count() > 1 {
            let types: Vec<&str> = holders.map(|found| snapshot.types[found.type_id].name()).collect();
            let message = say!("entities of the types {} have {name}; name one of those types", types.join(" and "));
            return Err(Fault::new(ErrorCode::Ambiguous, message));
        }
        let found = exact.or_else(|| holders.clone().next());
        let survivor = || self.survivors(snapshot, name).filter(fits).find(|found| found.deleted_at.is_none());
        Ok(found.map(|found| found.key).or_else(|| Some(survivor()?.key)))
    }

    /// Knows no placeholders.
    pub fn find(&self, snapshot: &Snapshot, reference: &EntityRef) -> Result<Option<EntityKey>, Fault> {
        match (reference, name_in(&snapshot.types, reference)?) {
            (EntityRef::Id(guid), _) => Ok(self.by_guid(snapshot, *guid)),
            (EntityRef::Key(key), _) => {
                Ok(snapshot.graph.type_of(*key).and(self.entities.get(key)).map(|found| found.key))
            }
            (_, Some((name, of_type))) => self.by_name(snapshot, &name, of_type),
            (_, None) => Ok(None),
        }
    }
}
