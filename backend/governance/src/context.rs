//! Domains, layers and owners. A container passes them down to whatever in it has none of its own.

use gazetteer_graph::Snapshot;
use gazetteer_model::EntityKey;
use gazetteer_model::types::well_known::{DOMAIN, DOMAIN_ASSETS, LAYER, LAYER_ASSETS, OWNS, SUBDOMAINS};
use gazetteer_model::types::{Role, Way};
use roaring::RoaringBitmap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Assignment {
    Domain,
    Layer,
    Owners,
}

impl Assignment {
    pub const ALL: [Self; 3] = [Self::Domain, Self::Layer, Self::Owners];

    /// From an asset to its domain, layer or owners.
    pub fn way(self) -> Way {
        match self {
            Self::Domain => DOMAIN_ASSETS.back(),
            Self::Layer => LAYER_ASSETS.back(),
            Self::Owners => OWNS.back(),
        }
    }

    pub fn end_name(self) -> &'static str {
        match self {
            Self::Domain => "domain",
            Self::Layer => "layer",
            Self::Owners => "owners",
        }
    }

    pub fn is_on(self, snapshot: &Snapshot, entity: EntityKey) -> bool {
        snapshot.graph.neighbours(entity, self.way()).next().is_some()
    }

    /// The entity itself, or the nearest container that has one.
    pub fn giver(self, snapshot: &Snapshot, entity: EntityKey) -> Option<EntityKey> {
        let above = || snapshot.ancestors(entity).into_iter().find(|container| self.is_on(snapshot, *container));
        self.is_on(snapshot, entity).then_some(entity).or_else(above)
    }

    pub fn of(self, snapshot: &Snapshot, entity: EntityKey) -> Vec<EntityKey> {
        self.giver(snapshot, entity)
            .into_iter()
            .flat_map(|giver| snapshot.graph.neighbours(giver, self.way()))
            .collect()
    }
}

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
    let inherits = |inner: EntityKey| {
        !assignment.is_on(snapshot, inner)
            && !snapshot.role_of(inner).is_some_and(|role| role == Role::Column || role.is_plumbing())
    };
    snapshot.with_contents(assigned, inherits).into_iter().map(|key| key.0).collect()
}
