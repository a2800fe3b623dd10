//! What Atlas's reads, writes and messages mean in our catalog. The REST door and the door for events share it.

mod deletion;
pub mod export;
mod follow_up;
pub mod hooks;
pub mod notifications;
pub mod replication;
pub mod shown;
pub mod webhooks;
pub mod writes;

use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::{CATEGORY, GLOSSARY, SQL_COLUMN_JOB, SQL_QUERY, SQL_SCRIPT, TERM};
use gazetteer_model::{EntityKey, Error, ErrorCode, TypeId};
use roaring::{MultiOps, RoaringBitmap};

pub use self::deletion::deletion;
pub use self::follow_up::follow_up;

/// We work these out from SQL, and Atlas would have none of them.
const DERIVED: [TypeId; 3] = [SQL_SCRIPT, SQL_QUERY, SQL_COLUMN_JOB];
/// Atlas removes these for good when they are deleted.
const GLOSSARY_OBJECTS: [TypeId; 3] = [GLOSSARY, TERM, CATEGORY];

pub fn is_of_a_glossary(snapshot: &Snapshot, entity: EntityKey) -> bool {
    GLOSSARY_OBJECTS.iter().any(|type_id| snapshot.is_a(entity, *type_id))
}

fn is_derived(snapshot: &Snapshot, entity: EntityKey) -> bool {
    snapshot.graph.type_of(entity).is_none_or(|type_id| DERIVED.contains(&type_id))
}

/// Whether Atlas's clients know of it.
pub fn is_shown(snapshot: &Snapshot, entity: EntityKey) -> bool {
    !is_derived(snapshot, entity) && (snapshot.graph.is_live(entity) || !is_of_a_glossary(snapshot, entity))
}

/// With the deleted objects of glossaries, of which a copy must hear.
fn all_stated(snapshot: &Snapshot) -> RoaringBitmap {
    snapshot.graph.all() - DERIVED.map(|id| snapshot.instances(&snapshot.types[id])).union()
}

pub fn all_shown(snapshot: &Snapshot) -> RoaringBitmap {
    let of = |types: [TypeId; 3]| types.map(|id| snapshot.instances(&snapshot.types[id])).union();
    (snapshot.graph.live() | (snapshot.graph.deleted() - of(GLOSSARY_OBJECTS))) - of(DERIVED)
}

/// Whether the same write may well be applied later.
pub fn is_passing(error: &Error) -> bool {
    match error {
        Error::Failed { part, .. } => *part == gazetteer_store::PART,
        Error::Refused(faults) => {
            faults.iter().any(|fault| [ErrorCode::Unavailable, ErrorCode::VersionConflict].contains(&fault.code))
        }
    }
}
