//! What a sheet would change, row by row.

use std::collections::BTreeMap;

use gazetteer_model::{Aspect, EntityWrite, Error, Fault, Result, say};

use crate::{CellChange, Report};

/// What one row does to one entity.
pub(super) struct Step {
    pub row: usize,
    pub type_name: String,
    /// What to call the entity.
    pub subject: String,
    pub write: EntityWrite,
    /// Each as its header, its old text and its new.
    pub cells: Vec<(String, String, String)>,
}

#[derive(Default)]
pub(super) struct Plan {
    steps: Vec<Step>,
    problems: BTreeMap<usize, Vec<Fault>>,
}

impl Step {
    pub fn new(row: usize, type_name: &str, subject: &str, write: EntityWrite) -> Self {
        Self { row, type_name: type_name.to_owned(), subject: subject.to_owned(), write, cells: Vec::new() }
    }
}

impl Plan {
    pub fn add(&mut self, row: usize, step: Result<Step, Fault>) {
        match step {
            Ok(step) => self.steps.push(step),
            Err(fault) => self.problems.entry(row).or_default().push(fault),
        }
    }

    fn changing(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| !step.cells.is_empty())
    }

    pub fn writes(&self) -> Vec<EntityWrite> {
        self.changing().map(|step| step.write.clone()).collect()
    }

    /// Drops the rows whose writes were refused. A fault that is of no one write is the whole sheet's.
    pub fn reject_refused(&mut self, faults: Vec<Fault>) -> Result<()> {
        let rows: Vec<usize> = self.changing().map(|step| step.row).collect();
        for mut fault in faults {
            let Some(row) = fault.path.first().and_then(|index| rows.get(index.parse::<usize>().ok()?)) else {
                return Err(Error::from(fault));
            };
            // People know these by their columns, and not by the aspect that holds them.
            if let Some(plain) = fault.message.strip_prefix(&format!("{}.", Aspect::TERM_DETAILS)) {
                fault.message = plain.to_owned();
            }
            self.problems.entry(*row).or_default().push(fault);
        }
        self.steps.retain(|step| !self.problems.contains_key(&step.row));
        Ok(())
    }

    pub fn tell_problems(&self, report: &mut Report) {
        self.problems.iter().for_each(|(row, faults)| report.reject(&say!("row {row}"), faults.iter().cloned()));
    }

    pub fn tell_changes(&self, report: &mut Report, created: u64) {
        let changing = self.changing().count() as u64;
        (report.counts.created, report.counts.updated) = (created, changing - created);
        report.counts.unchanged = self.steps.len() as u64 - changing;
        let mut steps: Vec<&Step> = self.steps.iter().collect();
        steps.sort_by_key(|step| step.row);
        for Step { row, type_name, subject, cells, .. } in steps {
            *report.counts.by_type.entry(type_name.clone()).or_default() += 1;
            for (column, old, new) in cells.iter().cloned() {
                report.note_cell(CellChange { row: *row, subject: subject.clone(), column, old, new });
            }
        }
    }
}
