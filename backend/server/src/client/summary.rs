//! An import's report, and how it is told to a person.

use std::time::Duration;

use gazetteer_ingest::LISTING_ENDING;
use gazetteer_model::excerpt;
use indicatif::HumanCount;
use serde::{Deserialize, Serialize};

use super::plain;
use crate::output::outln;

pub(super) const FIELDS: &str =
    "id fileName dryRun stage progress created updated unchanged deleted removed invalid dialect system typesChanged
    byType { typeName count } problems { place code message } warnings { message count } failure { code message }
    schemaChanges { kind qualifiedName oldType newType } changedCells cells { row subject column oldValue newValue }";

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum Stage {
    Checking,
    Writing,
    Done,
    Failed,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Report {
    pub id: String,
    file_name: String,
    dry_run: bool,
    pub stage: Stage,
    pub progress: f64,
    created: u64,
    updated: u64,
    unchanged: u64,
    deleted: u64,
    removed: u64,
    invalid: u64,
    dialect: Option<String>,
    system: Option<String>,
    types_changed: Vec<String>,
    by_type: Vec<TypeCount>,
    problems: Vec<Problem>,
    warnings: Vec<Warning>,
    failure: Option<Problem>,
    changed_cells: u64,
    cells: Vec<Cell>,
    schema_changes: Vec<serde_json::Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cell {
    row: u64,
    subject: String,
    column: String,
    old_value: String,
    new_value: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct TypeCount {
    type_name: String,
    count: u64,
}

#[derive(Serialize, Deserialize)]
struct Problem {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    place: String,
    code: String,
    message: String,
}

#[derive(Serialize, Deserialize)]
struct Warning {
    message: String,
    count: u64,
}

impl Report {
    fn problem_word(&self) -> &str {
        match () {
            () if self.dialect.is_some() => "not understood",
            () if self.file_name.ends_with(LISTING_ENDING) => "not listed",
            () => "invalid",
        }
    }

    pub fn print(&self, took: Duration) {
        for Problem { place, message, .. } in &self.problems {
            eprintln!("{}", plain(&format!("{}: {place}: {message}", self.problem_word())));
        }
        if let Some(failure) = &self.failure {
            return eprintln!("error: {}", plain(&failure.message.replacen(LISTING_ENDING, "", 1)));
        }
        for Warning { message, count } in &self.warnings {
            eprintln!(
                "warning: {}{}",
                plain(message),
                if *count > 1 { format!(" ({count} times)") } else { String::new() }
            );
        }
        for Cell { row, subject, column, old_value, new_value } in self.cells.iter().filter(|_| self.dry_run) {
            outln!(
                "{}",
                plain(&format!("row {row}, {subject}, {column}: {:?} -> {:?}", excerpt(old_value), excerpt(new_value)))
            );
        }
        let [created, updated, unchanged] = [self.created, self.updated, self.unchanged].map(HumanCount);
        let removed = if self.removed > 0 { format!(", {} deleted", HumanCount(self.removed)) } else { String::new() };
        let ending = if self.dry_run { "; a dry run, so nothing was written" } else { "" };
        outln!(
            "{}: {created} new, {updated} updated, {unchanged} unchanged{removed} in {:.1} s{ending}",
            // Scripts are packed only for the journey.
            plain(
                self.file_name
                    .strip_suffix(".zip")
                    .filter(|_| self.dialect.is_some())
                    .unwrap_or(self.file_name.trim_end_matches(LISTING_ENDING))
            ),
            took.as_secs_f64()
        );
        if let Some((dialect, system)) = self.dialect.as_ref().zip(self.system.as_ref()) {
            outln!("Read as {}, into {}", dialect.to_lowercase(), plain(system));
        }
        let line = |count: u64, what: &str| outln!("{:>10}  {}", HumanCount(count).to_string(), plain(what));
        self.by_type.iter().for_each(|counted| line(counted.count, &counted.type_name));
        let notes = [
            (self.deleted, "of them marked as deleted"),
            (self.removed, "deleted, as dropped or no longer stated"),
            (self.invalid, if self.dialect.is_some() { "not understood" } else { "left out as invalid" }),
            (self.changed_cells, "changed cells"),
        ];
        notes.into_iter().filter(|(count, _)| *count > 0).for_each(|(count, what)| line(count, what));
        if !self.types_changed.is_empty() {
            line(
                self.types_changed.len() as u64,
                &format!("types added or extended: {}", self.types_changed.join(", ")),
            );
        }
    }
}
