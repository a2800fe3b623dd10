//! What an import has done so far. It is stored as JSON for a day.

use std::collections::BTreeMap;
use std::sync::Arc;

use gazetteer_catalog::Outcome;
use gazetteer_model::{ErrorCode, Fault, Guid, SchemaChange};
use gazetteer_sql_lineage::Dialect;
use serde::{Deserialize, Serialize};

/// Problems, and kinds of warning, that a report lists.
const LISTED: usize = 100;
const CELLS_LISTED: usize = 10_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// Reading all of the file, and writing nothing.
    #[default]
    Checking,
    Writing,
    Done,
    Failed,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Counts {
    pub created: u64,
    pub updated: u64,
    pub unchanged: u64,
    /// Of those above, the ones that the file marks as deleted.
    pub deleted: u64,
    /// Entities of the catalog that the file drops, or no longer states.
    pub removed: u64,
    pub by_type: BTreeMap<String, u64>,
}

impl Counts {
    pub(crate) fn add(&mut self, type_name: String, outcome: Outcome) {
        *match outcome {
            Outcome::Created => &mut self.created,
            Outcome::Updated => &mut self.updated,
            Outcome::Unchanged => &mut self.unchanged,
        } += 1;
        *self.by_type.entry(type_name).or_default() += 1;
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Problem {
    pub place: String,
    pub code: ErrorCode,
    pub message: String,
}

/// A cell of a sheet that differs from the catalog.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CellChange {
    pub row: usize,
    pub subject: String,
    pub column: String,
    pub old: String,
    pub new: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub stage: Stage,
    /// Through the present stage, from 0 to 1.
    pub progress: f64,
    pub counts: Counts,
    /// For scripts: their dialect, and the system that their tables lie in.
    pub read_as: Option<(Dialect, String)>,
    pub types_changed: Vec<String>,
    /// Records and entities that could not be taken.
    pub invalid: u64,
    pub problems: Vec<Problem>,
    /// Each with the number of times that it arose.
    pub warnings: BTreeMap<String, u64>,
    pub cells: Vec<CellChange>,
    /// Listed or not.
    pub changed_cells: u64,
    /// The first of those that a crawl made.
    pub schema_changes: Vec<SchemaChange>,
    pub schema_change_count: u64,
    /// Those that an archive brought, once it is written.
    #[serde(skip)]
    pub entities: Arc<Vec<Guid>>,
    /// It was told not to write.
    pub is_aborted: bool,
    /// Why it stopped.
    pub failure: Option<Fault>,
}

impl Report {
    pub fn is_finished(&self) -> bool {
        matches!(self.stage, Stage::Done | Stage::Failed)
    }

    /// Counts one thing as invalid, for all of its faults.
    pub(crate) fn reject(&mut self, place: &str, faults: impl IntoIterator<Item = Fault>) {
        self.invalid += 1;
        let room = LISTED.saturating_sub(self.problems.len());
        let problem = |fault: Fault| Problem { place: place.to_owned(), code: fault.code, message: fault.message };
        self.problems.extend(faults.into_iter().take(room).map(problem));
    }

    pub(crate) fn note_cell(&mut self, cell: CellChange) {
        self.changed_cells += 1;
        self.cells.extend((self.cells.len() < CELLS_LISTED).then_some(cell));
    }

    pub(crate) fn warn(&mut self, warning: String) {
        if self.warnings.len() < LISTED || self.warnings.contains_key(&warning) {
            *self.warnings.entry(warning).or_default() += 1;
        }
    }
}
