//! What needs someone's attention. It only reports: nothing here deletes anything.

mod following;
mod notices;
mod reports;
mod retention;
mod suggestions;
mod tag_rules;

use gazetteer_activity::Activity;
use gazetteer_graph::Snapshot;
use gazetteer_model::EntityKey;
use gazetteer_model::types::Role;
use gazetteer_store::Store;
use roaring::RoaringBitmap;

pub use self::notices::{Notice, NoticeKind};
pub use self::reports::ReportKind;
pub use self::retention::{Retention, RetentionStart};
pub use self::suggestions::Suggestion;
pub use self::tag_rules::TagRule;

pub struct Stewardship {
    store: Store,
    activity: Activity,
}

impl Stewardship {
    pub fn new(store: Store) -> Self {
        Self { activity: Activity::new(store.clone()), store }
    }
}

/// The live entities of those roles: all, or those that `within` is or holds.
fn live_with_role(snapshot: &Snapshot, wanted: fn(Role) -> bool, within: Option<EntityKey>) -> RoaringBitmap {
    let all = snapshot.with_role(wanted) & snapshot.graph.live();
    let enter = |key| wanted(Role::Column) || snapshot.role_of(key) != Some(Role::Column);
    match within {
        Some(root) => {
            all & RoaringBitmap::from_iter(snapshot.with_contents([root], enter).into_iter().map(|key| key.0))
        }
        None => all,
    }
}
