//! The data map: all data assets, in nested groups by domain, layer or system.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gazetteer_graph::lineage::{Direction, next_data_sets};
use gazetteer_graph::{Assignment, Placement, Snapshot};
use gazetteer_model::EntityKey;
use gazetteer_model::types::Role;
use gazetteer_model::types::well_known::{DATA_SET, SUBDOMAINS};
use roaring::{MultiOps, RoaringBitmap};
use rustc_hash::FxHashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    Domain,
    Layer,
    System,
}

/// A group's entity. `None` stands for what has no domain, layer or container.
pub type Step = Option<EntityKey>;

/// The assets by their trail: the groups in which they lie, outermost first.
pub struct DataMap {
    trails: BTreeMap<Vec<Step>, RoaringBitmap>,
}

#[derive(Debug, Clone)]
pub enum Area {
    Group { trail: Vec<Step>, assets: RoaringBitmap },
    Asset(EntityKey),
}

/// The live data sets that people look for by themselves.
pub fn assets(snapshot: &Snapshot) -> RoaringBitmap {
    let is_holder = |role: Role| matches!(role, Role::System | Role::Database | Role::Schema);
    let is_asset =
        |role: Role| matches!(role, Role::Table | Role::Topic | Role::File | Role::Dashboard | Role::MlModel);
    let data_sets = snapshot.live_instances(DATA_SET) - snapshot.with_role(|role| role.is_part() || is_holder(role));
    data_sets | (snapshot.with_role(is_asset) & snapshot.graph.live())
}

impl DataMap {
    pub fn new(snapshot: &Snapshot, placement: &Placement, by: Grouping, assets: &RoaringBitmap) -> Self {
        let mut alike = FxHashMap::<(Step, Step), RoaringBitmap>::default();
        for asset in assets.iter().map(EntityKey) {
            let assigned = |assignment| placement.setting(asset).assigned(assignment).first().copied();
            let group = match by {
                Grouping::Domain => assigned(Assignment::Domain),
                Grouping::Layer => assigned(Assignment::Layer),
                Grouping::System => None,
            };
            alike.entry((group, placement.parent(asset))).or_default().insert(asset.0);
        }
        let mut trails = BTreeMap::<Vec<Step>, RoaringBitmap>::new();
        for ((group, parent), members) in alike {
            // An asset is a leaf, so a chart lies beside its dashboard.
            let containers =
                parent.into_iter().flat_map(|parent| [parent].into_iter().chain(snapshot.ancestors(parent)));
            let mut containers = containers.filter(|container| !assets.contains(container.0));
            let mut inner_first: Vec<Step> = match (by, group) {
                (Grouping::System, _) => containers.map(Some).collect(),
                // Subdomains divide a domain well enough.
                (Grouping::Domain, Some(domain)) => {
                    snapshot.all_along([domain], SUBDOMAINS.back()).into_iter().map(Some).collect()
                }
                _ => containers.next().map(Some).into_iter().chain([group]).collect(),
            };
            inner_first.extend(inner_first.is_empty().then_some(None));
            inner_first.reverse();
            *trails.entry(inner_first).or_default() |= members;
        }
        Self { trails }
    }

    fn under<'a>(&'a self, trail: &'a [Step]) -> impl Iterator<Item = (&'a Vec<Step>, &'a RoaringBitmap)> {
        self.trails.range(trail.to_vec()..).take_while(move |(other, _)| other.starts_with(trail))
    }

    /// It is empty where the trail leads nowhere.
    pub fn group(&self, trail: &[Step]) -> Area {
        Area::Group { trail: trail.to_vec(), assets: self.under(trail).map(|(_, assets)| assets).union() }
    }

    /// Where an asset lies.
    pub fn trail_of(&self, asset: EntityKey) -> Option<&[Step]> {
        self.trails.iter().find(|(_, assets)| assets.contains(asset.0)).map(|(trail, _)| trail.as_slice())
    }

    /// What lies directly in a group: groups, largest first, and then assets, oldest first.
    pub fn areas_in(&self, trail: &[Step]) -> Vec<Area> {
        let mut steps = Vec::from_iter(self.under(trail).filter_map(|(inner, _)| inner.get(..=trail.len())));
        steps.dedup();
        let mut areas = Vec::from_iter(steps.into_iter().map(|inner| self.group(inner)));
        areas.sort_by_key(|area| (Reverse(area.size()), area.step()));
        areas.extend(self.trails.get(trail).into_iter().flatten().map(|key| Area::Asset(EntityKey(key))));
        areas
    }
}

impl Area {
    pub fn size(&self) -> u64 {
        match self {
            Self::Group { assets, .. } => assets.len(),
            Self::Asset(_) => 1,
        }
    }

    pub fn assets(&self) -> RoaringBitmap {
        match self {
            Self::Group { assets, .. } => assets.clone(),
            Self::Asset(asset) => RoaringBitmap::from([asset.0]),
        }
    }

    pub fn step(&self) -> Step {
        match self {
            Self::Group { trail, .. } => trail.last().copied().flatten(),
            Self::Asset(asset) => Some(*asset),
        }
    }
}

/// For each two of the areas, by their places, how many times an asset of one feeds an asset of the other.
pub fn flows(snapshot: &Snapshot, areas: &[Area]) -> BTreeMap<(usize, usize), u64> {
    let members = areas
        .iter()
        .enumerate()
        .flat_map(|(place, area)| area.assets().into_iter().map(move |asset| (EntityKey(asset), place)));
    let places = FxHashMap::<EntityKey, usize>::from_iter(members);
    let mut flows = BTreeMap::new();
    for (asset, from) in &places {
        let fed = next_data_sets(snapshot, *asset, Direction::Downstream);
        for to in fed.iter().filter_map(|next| places.get(next)).filter(|to| *to != from) {
            *flows.entry((*from, *to)).or_default() += 1;
        }
    }
    flows
}
