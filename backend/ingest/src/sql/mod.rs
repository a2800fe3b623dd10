//! Lineage from SQL, in the catalog: imports of scripts, the SQL that other sources bring, and the impact of a change.

mod brought;
mod clause;
mod clues;
mod earlier;
mod explain;
pub(crate) mod family;
pub(crate) mod held;
pub(crate) mod home;
mod impact;
mod import;
mod job_code;
mod job_writes;
mod reading;
mod script_writes;
mod table_writes;

pub use brought::derive_column_lineage;
pub use clause::Clause;
pub use explain::{Derivation, derivations};
use gazetteer_catalog::off_thread;
use gazetteer_model::{Origin, Result};
pub use gazetteer_sql_lineage::{ColumnName, Dialect, Problem, Script, TableKind, TableName};
use gazetteer_sql_lineage::{on_deep_stack, recognise};
pub use impact::{Affected, Change, ChangeKind, Exposure, Impact};
pub use reading::{Reading, SqlOptions};

/// For work that reads SQL.
pub(crate) async fn parsing<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    off_thread(|| on_deep_stack(work)).await
}

pub(crate) fn dialect_of(code: &str, stated: Option<Dialect>) -> Dialect {
    // SQLite takes every kind of quote, and names in any letter case.
    stated.unwrap_or_else(|| recognise(&[Script { path: String::new(), text: code.to_owned() }], Some(Dialect::Sqlite)))
}

/// Well within the limit, and enough that most imports are all or nothing.
pub(crate) const BATCH_WRITES: usize = 20_000;

/// All scripts are one source, since several may define one table between them.
fn origin() -> Origin {
    Origin::Source("sql".into())
}
