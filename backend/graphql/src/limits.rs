//! What one request may ask for. `docs/limits.md` lists these for users.

use gazetteer_model::{ErrorCode, Fault, say};

pub(crate) const BODY_BYTES: usize = 32 << 20;
pub(crate) const ANONYMOUS_BODY_BYTES: usize = 16 << 10;
pub(crate) const UPLOAD_BYTES: usize = 8 << 30;
pub(crate) const QUERY_BYTES: usize = 1 << 20;
/// Levels of brackets of any kind, and of fields and fragments together.
pub(crate) const NESTING: usize = 64;
/// Levels of fields. The usual introspection query has 15.
pub(crate) const DEPTH: usize = 20;
/// Fields in a query, with its fragments written out.
pub(crate) const FIELDS: usize = 5_000;
pub(crate) const ANONYMOUS_FIELDS: usize = 50;
/// About the number of values in an answer.
pub(crate) const COST: usize = 500_000;
pub(crate) const BYTES_PER_COST: usize = 256;
/// What a search or a walk costs before its answer is counted.
pub(crate) const SCAN_COST: usize = 2_500;
/// What a small walk costs before what it meets is counted.
pub(crate) const WALK_COST: usize = 20;
/// What it costs to see the catalog at an earlier time, or to read all tables' names.
pub(crate) const PAST_COST: usize = 25_000;
/// For looking at every asset.
pub(crate) const REPORT_COST: usize = 25_000;
/// For a statement that is not shared with other resolvers.
pub(crate) const QUERY_COST: usize = 100;
pub(crate) const CONNECTION_COST: usize = 100_000;
pub(crate) const SQL_COST: usize = 100_000;
pub(crate) const SHEET_COST: usize = 200_000;
/// An object whose fields cannot be counted where its list is made.
pub(crate) const OBJECT_COST: usize = 10;
/// Edges that can be looked through for the cost of one value.
pub(crate) const EDGES_PER_COST: usize = 100;
pub(crate) const PATTERN_LENGTH: usize = 1_000;
pub(crate) const SUBSCRIPTIONS: usize = 1_000;
pub(crate) const SOCKET_MESSAGE_BYTES: usize = 64 << 10;
pub(crate) const PAGE: usize = 1_000;
/// Entities in a list of the typed schema.
pub(crate) const TYPED_LIST: usize = 10_000;
pub(crate) const CATALOGS_SEARCHED: usize = 20;
pub(crate) const MEASURES: usize = 10;
pub(crate) const VIEWS: usize = 100;
pub(crate) const SUGGESTIONS: usize = 20;
pub(crate) const LINEAGE_NODES: usize = 10_000;
pub(crate) const LINEAGE_DEPTH: usize = 1_000;

pub(crate) fn too_costly() -> Fault {
    let message = say!("the answer would hold more than {COST} values; ask for smaller pages or fewer fields");
    Fault::new(ErrorCode::LimitExceeded, message)
}

/// A number from an argument, within its bounds.
pub(crate) fn bounded(argument: &str, given: i32, least: usize, most: usize) -> Result<usize, Fault> {
    match usize::try_from(given) {
        Ok(given) if given > most => Err(Fault::over_limit(argument, given, most)),
        Ok(given) if given >= least => Ok(given),
        _ => Err(Fault::new(ErrorCode::InvalidValue, say!("{argument} is {given}; give {least} or more"))),
    }
}
