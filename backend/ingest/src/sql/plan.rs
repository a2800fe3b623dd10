//! What an import of scripts would write.

use std::collections::{BTreeMap, BTreeSet};

use gazetteer_catalog::View;
use gazetteer_model::{EntityKey, EntityRef, EntityWrite, Operation, QUALIFIED_NAME, Rename, Result, Subject, Values};
use serde_json::Value;

use super::Reading;
use super::earlier::Earlier;
use super::table_writes::TableWriter;

/// It fills one batch well within the limit.
const BATCH_WRITES: usize = 20_000;

/// An entity that is there, or that the plan makes.
#[derive(Clone)]
pub(super) struct Placed {
    pub key: Option<EntityKey>,
    pub type_name: String,
    pub qualified_name: String,
}

impl Placed {
    pub fn new(type_name: &str, qualified_name: String) -> Self {
        Self { key: None, type_name: type_name.to_owned(), qualified_name }
    }

    pub fn of(view: &View, entity: &gazetteer_model::Entity) -> Self {
        Self {
            key: Some(entity.key),
            type_name: view.snapshot().types[entity.type_id].name().to_owned(),
            qualified_name: entity.qualified_name().map_or_else(|| entity.guid.to_string(), str::to_owned),
        }
    }

    pub fn reference(&self) -> EntityRef {
        self.key.map_or_else(|| EntityRef::named(&self.type_name, &self.qualified_name), EntityRef::Key)
    }

    /// Only a new entity takes `name`: one that is there keeps its own spelling.
    pub fn write(&self, name: &str, values: Value) -> EntityWrite {
        let mut values = if let Value::Object(values) = values { values } else { Values::new() };
        match self.key {
            Some(key) => EntityWrite { values, ..EntityWrite::existing(EntityRef::Key(key)) },
            None => {
                values.insert(QUALIFIED_NAME.into(), self.qualified_name.as_str().into());
                values.insert("name".into(), name.into());
                EntityWrite::upsert(&self.type_name, values)
            }
        }
    }
}

/// Writes that refer to each other, and so go into one batch.
pub(super) type Group = Vec<(Placed, EntityWrite)>;

#[derive(Default)]
pub(super) struct Plan {
    pub deletes: BTreeSet<EntityKey>,
    pub renames: Vec<Rename>,
    /// Each refers only to itself and those before it.
    pub groups: Vec<Group>,
    /// The queries of the catalog that it writes anew.
    pub restated: BTreeSet<EntityKey>,
    pub warnings: Vec<String>,
}

/// One batch's operations, with what each of its writes is about.
pub(super) struct Step {
    pub operations: Vec<Operation>,
    pub subjects: Vec<Placed>,
}

impl Plan {
    pub async fn of(view: &View, reading: &Reading, folders: &[String], prune: bool) -> Result<Self> {
        let mut plan = Self::default();
        let earlier = Earlier::read(view, reading, folders).await?;
        let placed =
            TableWriter { view, reading, plan: &mut plan, ending: earlier.ending(prune), namespaces: BTreeMap::new() }
                .write_all();
        earlier.write_scripts(view, reading, &placed, &mut plan, prune).await?;
        Ok(plan)
    }

    /// As few batches as will hold it.
    pub fn steps(&self) -> Vec<Step> {
        let doomed = Vec::from_iter(self.deletes.iter().map(|key| Subject::from(EntityRef::Key(*key))));
        let mut batches = Vec::from_iter(
            doomed.chunks(BATCH_WRITES).map(|doomed| (vec![Operation::Delete(doomed.to_vec())], Group::new())),
        );
        let (mut operations, mut writes) = batches.pop().unwrap_or_default();
        operations.extend(self.renames.iter().cloned().map(Operation::Rename));
        for group in &self.groups {
            if !writes.is_empty() && writes.len() + group.len() > BATCH_WRITES {
                batches.push((std::mem::take(&mut operations), std::mem::take(&mut writes)));
            }
            writes.extend(group.iter().cloned());
        }
        batches.push((operations, writes));
        let step = |(mut operations, writes): (Vec<Operation>, Group)| {
            let (subjects, writes) = writes.into_iter().unzip();
            operations.push(Operation::Put(writes));
            Step { operations, subjects }
        };
        batches.into_iter().map(step).collect()
    }
}
