//! What an import of scripts or a crawl would write, and the writing of it.

use std::collections::{BTreeSet, HashMap};

use gazetteer_catalog::{Outcome, View};
use gazetteer_model::{
    Batch, EntityKey, EntityRef, EntityWrite, MissingTargets, Operation, Origin, QUALIFIED_NAME, Rename, Result,
    Values, say,
};
use roaring::RoaringBitmap;
use serde_json::Value;

use crate::Counts;
use crate::jobs::Job;

pub(crate) fn name_within(outer: &str, name: &str) -> String {
    format!("{outer}.{}", gazetteer_model::step(name))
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
    /// The share of the groups that are written with it.
    pub progress: f64,
}

pub(crate) type Steps<'a> = Box<dyn Iterator<Item = Step> + Send + 'a>;

impl Plan {
    pub fn steps(&self, size: usize) -> Steps<'_> {
        steps(
            self.deletes.iter().copied().collect(),
            self.renames.clone(),
            (self.groups.iter().cloned(), self.groups.len()),
            size,
        )
    }
}

/// As few batches of about `size` writes as will hold it all. A group is made only when its batch is wanted.
pub(crate) fn steps<'a>(
    deletes: Vec<EntityKey>,
    renames: Vec<Rename>,
    (groups, count): (impl Iterator<Item = Group> + Send + 'a, usize),
    size: usize,
) -> Steps<'a> {
    let delete =
        |doomed: &[EntityKey]| vec![Operation::Delete(doomed.iter().map(|key| EntityRef::Key(*key).into()).collect())];
    let mut deletes = Vec::from_iter(deletes.chunks(size).map(delete));
    let mut first =
        Some(deletes.pop().into_iter().flatten().chain(renames.into_iter().map(Operation::Rename)).collect());
    let (mut groups, mut done) = (groups.peekable(), 0);
    let writing = std::iter::from_fn(move || {
        let (mut operations, mut writes) = (first.take().or_else(|| groups.peek().map(|_| Vec::new()))?, Group::new());
        while let Some(group) = groups.next_if(|group| writes.is_empty() || writes.len() + group.len() <= size) {
            writes.extend(group);
            done += 1;
        }
        let (subjects, writes) = writes.into_iter().unzip();
        operations.push(Operation::Put(writes));
        Some(Step { operations, subjects, progress: f64::from(done) / count.max(1) as f64 })
    });
    Box::new(
        deletes.into_iter().map(|operations| Step { operations, subjects: Vec::new(), progress: 0.0 }).chain(writing),
    )
}

#[derive(Default)]
pub(crate) struct Applied {
    pub written: Vec<EntityKey>,
    pub touched: RoaringBitmap,
    /// By type and qualified name.
    outcomes: HashMap<(String, String), (EntityKey, Outcome)>,
}

impl Applied {
    pub fn key_of(&self, placed: Placed) -> Option<EntityKey> {
        self.outcomes.get(&(placed.type_name, placed.qualified_name)).map(|(key, _)| *key)
    }
}

impl Job {
    /// Reports its progress and its counts. The caller settles the tenant.
    pub async fn apply(&self, steps: Steps<'_>, origin: &Origin, is_rehearsal: bool) -> Result<Applied> {
        let (mut removed, mut applied) = (0, Applied::default());
        for Step { operations, subjects, progress } in steps {
            let batch = Batch { bulk: true, ..Batch::new(self.author(), origin.clone(), operations) };
            let receipt = match is_rehearsal {
                // It does not see what the batches before it would have written.
                true => {
                    self.tenant.rehearse(&self.caller, Batch { missing_targets: MissingTargets::Skip, ..batch }).await?
                }
                false => self.tenant.commit(&self.caller, batch).await?,
            };
            removed += receipt.deleted.len() as u64;
            if let count @ 1.. = receipt.merged {
                let told = say!(
                    "what a feed or a script had made of the same tables was merged into these ({count} entities)"
                );
                self.progress.send_modify(|report| report.warn(told));
            }
            // Renames come before the writes in the receipt.
            for (subject, written) in subjects.into_iter().rev().zip(receipt.written.iter().rev()) {
                let (_, outcome) = applied
                    .outcomes
                    .entry((subject.type_name, subject.qualified_name))
                    .or_insert((written.key, written.outcome));
                if *outcome == Outcome::Unchanged || written.outcome == Outcome::Created {
                    *outcome = written.outcome;
                }
                applied.written.push(written.key);
            }
            applied.touched |= receipt.touched;
            self.progress.send_modify(|report| report.progress = progress);
        }
        let mut counts = Counts { removed, ..Counts::default() };
        applied.outcomes.iter().for_each(|((type_name, _), (_, outcome))| counts.add(type_name.clone(), *outcome));
        self.progress.send_modify(|report| report.counts = counts);
        Ok(applied)
    }
}
