//! One crawl of a source, and what it changed.

use async_graphql::{Enum, ID, SimpleObject};
use chrono::{DateTime, Utc};
use gazetteer_ingest::sources::{Run, RunState};
use gazetteer_model as model;

use crate::scalars::time;

/// How far a run has come.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "RunState")]
enum SourceRunState {
    /// It starts at `dueAt`, or when a server has room.
    Waiting,
    /// A server is reading the source, or writing what it found.
    Running,
    /// All was read and written.
    Done,
    /// The schemas in `problems` could not be listed, and are left as they were. The rest was written.
    PartlyFailed,
    /// `failure` says why.
    Failed,
    /// It would have deleted much, and wrote nothing. Run it again with `allowDeletes`.
    NeedsConfirmation,
    /// Someone ended it.
    Cancelled,
}

/// What happened to a table or a column.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::SchemaChangeKind")]
enum SchemaChangeKind {
    /// It is new, or back.
    Added,
    /// The source no longer has it.
    Removed,
    /// It has another data type.
    Retyped,
    /// It has another name.
    Renamed,
}

/// A table or a column that changed, or that differs between a source and the catalog. A table stands for its columns.
#[derive(SimpleObject, Clone)]
pub(crate) struct SchemaChange {
    /// How it differs.
    kind: SchemaChangeKind,
    /// Null for what the catalog does not have yet.
    entity_id: Option<ID>,
    /// Its qualified name.
    qualified_name: String,
    /// A column's type before, or in the catalog.
    old_type: Option<String>,
    /// A column's type afterwards, or at the source.
    new_type: Option<String>,
    /// A renamed column's name, before.
    old_name: Option<String>,
}

impl From<model::SchemaChange> for SchemaChange {
    fn from(
        model::SchemaChange { kind, entity, qualified_name, old_type, new_type, old_name }: model::SchemaChange,
    ) -> Self {
        Self { kind: kind.into(), entity_id: entity.map(Into::into), qualified_name, old_type, new_type, old_name }
    }
}

/// A schema that could not be listed.
#[derive(SimpleObject)]
struct SourceProblem {
    /// Its name.
    schema: String,
    /// Why, and the way out.
    message: String,
}

/// One crawl of a source. Its messages are in the language of whoever last saved the source.
#[derive(SimpleObject)]
pub(super) struct SourceRun {
    /// A GUID that never changes.
    id: ID,
    /// How far it has come.
    state: SourceRunState,
    /// From 1. A run that could not reach its source is tried three more times.
    attempt: u32,
    /// Null for a scheduled run.
    started_by: Option<String>,
    /// When it was to start.
    due_at: DateTime<Utc>,
    /// When a server last took it.
    started_at: Option<DateTime<Utc>>,
    /// When it ended.
    ended_at: Option<DateTime<Utc>>,
    /// Through the writing, from 0 to 1.
    progress: f64,
    /// The tables, views, topics and files that it found.
    table_count: u64,
    /// The entities that are new.
    created: u64,
    /// The entities that are different now.
    updated: u64,
    /// The entities that were just so already.
    unchanged: u64,
    /// The entities that it marked as deleted.
    removed: u64,
    /// The first 100.
    problems: Vec<SourceProblem>,
    /// What it passed over.
    warnings: Vec<String>,
    /// Why it failed, wholly or in part.
    failure: Option<String>,
    /// How many schema changes it found.
    schema_change_count: u64,
    /// The first 1,000 of those, by name.
    schema_changes: Vec<SchemaChange>,
}

impl From<Run> for SourceRun {
    fn from(Run { row, report }: Run) -> Self {
        Self {
            id: row.id.into(),
            state: row.state.into(),
            attempt: row.attempt,
            started_by: row.started_by,
            due_at: time(row.due_at),
            started_at: row.started_at.map(time),
            ended_at: row.ended_at.map(time),
            progress: report.progress,
            table_count: report.tables,
            created: report.created,
            updated: report.updated,
            unchanged: report.unchanged,
            removed: report.removed,
            problems: report.problems.into_iter().map(|(schema, message)| SourceProblem { schema, message }).collect(),
            warnings: report.warnings,
            failure: report.failure,
            schema_change_count: report.change_count,
            schema_changes: report.changes.into_iter().map(Into::into).collect(),
        }
    }
}
