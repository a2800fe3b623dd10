//! Lineage from SQL, in the catalog: imports of scripts, the SQL that other sources bring, and the impact of a change.

mod brought;
mod clause;
mod explain;
mod family;
mod held;
mod home;
mod impact;
mod import;
mod job_code;
mod job_writes;
mod plan;
mod reading;
mod script_writes;
mod table_writes;

pub use brought::derive_column_lineage;
pub use clause::Clause;
pub use explain::{Derivation, derivations};
use gazetteer_model::Origin;
pub use gazetteer_sql_lineage::{ColumnName, Dialect, Problem, Script, TableKind, TableName};
pub use impact::{Affected, Change, ChangeKind, Exposure, Impact};
pub use reading::{Reading, SqlOptions};

/// All scripts are one source, since several may define one table between them.
fn origin() -> Origin {
    Origin::Source("sql".into())
}
