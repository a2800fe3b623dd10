//! Domains, layers and owners. A container passes them down to whatever in it has none of its own.

use gazetteer_graph::{Assignment, Snapshot};
use gazetteer_model::EntityKey;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::{DOMAIN, LAYER, SUBDOMAINS};
use roaring::RoaringBitmap;

/// What a domain with its subdomains, a layer, a person or a team has. Columns and plumbing count only where they
/// were assigned themselves.
pub fn assets_of(snapshot: &Snapshot, group: EntityKey) -> RoaringBitmap {
    let assignment = match () {
        () if snapshot.is_a(group, DOMAIN) => Assignment::Domain,
        () if snapshot.is_a(group, LAYER) => Assignment::Layer,
        () => Assignment::Owners,
    };
    let groups = snapshot.all_along([group], SUBDOMAINS);
    let assigned = groups.into_iter().flat_map(|group| snapshot.graph.neighbours(group, assignment.way().back()));
    let inherits =
        |inner: EntityKey| !assignment.is_on(snapshot, inner) && !snapshot.role_of(inner).is_some_and(Role::is_part);
    snapshot.with_contents(assigned, inherits).into_iter().map(|key| key.0).collect()
}
