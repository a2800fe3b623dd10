//! What an import of scripts or a crawl would write, and the writing of it.

use std::collections::{BTreeMap, BTreeSet};

use gazetteer_catalog::{Outcome, View};
use gazetteer_model::{
    Batch, EntityKey, EntityRef, EntityWrite, MissingTargets, Operation, Origin, QUALIFIED_NAME, Rename, Result,
    Subject, Values,
};
use roaring::RoaringBitmap;
use serde_json::Value;

use crate::Counts;
use crate::jobs::Job;

/// A step that could be taken for several is put in quotes, as in SQL.
pub(crate) fn step(name: &str) -> String {
    if name.contains(['.', '"', '@']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name.to_owned() }
}

pub(crate) fn name_within(outer: &str, name: &str) -> String {
    format!("{outer}.{}", step(name))
}

/// An entity that is there, or that the plan makes.
#[derive(Clone)]
pub(crate) struct Placed {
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
pub(crate) type Group = Vec<(Placed, EntityWrite)>;

#[derive(Default)]
pub(crate) struct Plan {
    pub deletes: BTreeSet<EntityKey>,
    pub renames: Vec<Rename>,
    /// Each refers only to itself and those before it.
    pub groups: Vec<Group>,
    /// The queries of the catalog that it writes anew.
    pub restated: BTreeSet<EntityKey>,
    pub warnings: Vec<String>,
}

/// One batch's operations, with what each of its writes is about.
pub(crate) struct Step {
    pub operations: Vec<Operation>,
    pub subjects: Vec<Placed>,
}

impl Plan {
    /// As few batches of about `size` writes as will hold it.
    pub fn steps(&self, size: usize) -> Vec<Step> {
        let doomed = Vec::from_iter(self.deletes.iter().map(|key| Subject::from(EntityRef::Key(*key))));
        let mut batches =
            Vec::from_iter(doomed.chunks(size).map(|doomed| (vec![Operation::Delete(doomed.to_vec())], Group::new())));
        let (mut operations, mut writes) = batches.pop().unwrap_or_default();
        operations.extend(self.renames.iter().cloned().map(Operation::Rename));
        for group in &self.groups {
            if !writes.is_empty() && writes.len() + group.len() > size {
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

#[derive(Default)]
pub(crate) struct Applied {
    pub written: Vec<EntityKey>,
    pub touched: RoaringBitmap,
}

impl Job {
    /// Reports its progress and its counts. The caller settles the tenant.
    pub async fn apply(&self, steps: Vec<Step>, origin: &Origin, is_rehearsal: bool) -> Result<Applied> {
        let (count, mut outcomes, mut removed, mut applied) = (steps.len(), BTreeMap::new(), 0, Applied::default());
        for (done, Step { operations, subjects }) in steps.into_iter().enumerate() {
            let batch = Batch { bulk: true, ..Batch::new(self.author(), origin.clone(), operations) };
            let receipt = match is_rehearsal {
                // It does not see what the batches before it would have written.
                true => {
                    self.tenant.rehearse(&self.caller, Batch { missing_targets: MissingTargets::Skip, ..batch }).await?
                }
                false => self.tenant.commit(&self.caller, batch).await?,
            };
            removed += receipt.deleted.len() as u64;
            // Renames come before the writes in the receipt.
            for (subject, written) in subjects.into_iter().rev().zip(receipt.written.iter().rev()) {
                let outcome = outcomes.entry((subject.type_name, subject.qualified_name)).or_insert(written.outcome);
                if *outcome == Outcome::Unchanged || written.outcome == Outcome::Created {
                    *outcome = written.outcome;
                }
                applied.written.push(written.key);
            }
            applied.touched |= receipt.touched;
            self.progress.send_modify(|report| report.progress = (done + 1) as f64 / count as f64);
        }
        let mut counts = Counts { removed, ..Counts::default() };
        outcomes.into_iter().for_each(|((type_name, _), outcome)| counts.add(type_name, outcome));
        self.progress.send_modify(|report| report.counts = counts);
        Ok(applied)
    }
}
