//! Filters and facets. Both come from the snapshot's bitmaps, so changing a tag or a term reindexes nothing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::ASSIGNED_ENTITIES;
use gazetteer_model::types::{Category, Role};
use gazetteer_model::{EntityKey, Error, Result, TypeId};
use roaring::{MultiOps, RoaringBitmap};

/// An entity must meet each list that is not empty, and meets a list by any of its items.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// With their subtypes.
    pub types: Vec<String>,
    pub roles: Vec<Role>,
    /// With their subtypes.
    pub classifications: Vec<String>,
    pub terms: Vec<EntityKey>,
    pub include_deleted: bool,
}

impl Filter {
    pub(crate) fn allowed(&self, snapshot: &Snapshot) -> Result<RoaringBitmap> {
        let (graph, types) = (&snapshot.graph, &snapshot.types);
        let mut allowed = if self.include_deleted { graph.live() | graph.deleted() } else { graph.live().clone() };
        let families = |names: &[String], category: Category| -> Result<Vec<TypeId>> {
            let found: Result<Vec<_>, _> = names.iter().map(|name| types.require(name, category)).collect();
            Ok(found.map_err(Error::from)?.into_iter().flat_map(|named| named.family.clone()).collect())
        };
        if !self.types.is_empty() {
            allowed &= families(&self.types, Category::Entity)?.iter().map(|id| graph.by_type().get(id)).union();
        }
        if !self.roles.is_empty() {
            allowed &= snapshot.with_role(|role| self.roles.contains(&role));
        }
        if self.types.is_empty() && self.roles.is_empty() {
            allowed -= snapshot.with_role(Role::is_plumbing);
        }
        if !self.classifications.is_empty() {
            let tags = families(&self.classifications, Category::Classification)?;
            allowed &= tags.iter().map(|id| graph.tags().holders().get(id)).union();
        }
        if !self.terms.is_empty() {
            let terms = self.terms.iter().filter(|term| self.include_deleted || graph.is_live(**term));
            let assignments = terms.flat_map(|term| graph.edges_along(*term, ASSIGNED_ENTITIES));
            allowed &= assignments.filter(|edge| edge.live).map(|edge| edge.other.0).collect::<RoaringBitmap>();
        }
        Ok(allowed)
    }
}

/// Exact counts among the hits, greatest first.
#[derive(Debug)]
pub struct Facets {
    pub roles: Vec<(String, u64)>,
    pub types: Vec<(String, u64)>,
    pub classifications: Vec<(String, u64)>,
}

impl Facets {
    pub fn count(snapshot: &Snapshot, hits: &RoaringBitmap) -> Self {
        let within = |(id, members): (&TypeId, &RoaringBitmap)| (&snapshot.types[*id], members.intersection_len(hits));
        let types: Vec<_> = snapshot.graph.by_type().iter().map(within).collect();
        // A tag counts for its supertypes too, as it does in the filter.
        let holders = snapshot.graph.tags().holders();
        let held: BTreeSet<TypeId> =
            holders.iter().flat_map(|(id, _)| snapshot.types[*id].lineage.iter().copied()).collect();
        let tags = held
            .iter()
            .map(|id| within((id, &snapshot.types[*id].family.iter().map(|member| holders.get(member)).union())));
        Self {
            roles: ranked(
                types.iter().filter_map(|(found, count)| Some((found.presentation.role?.to_string(), *count))),
            ),
            types: ranked(types.iter().map(|(found, count)| (found.name().to_owned(), *count))),
            classifications: ranked(tags.map(|(found, count)| (found.name().to_owned(), count))),
        }
    }
}

fn ranked(counts: impl Iterator<Item = (String, u64)>) -> Vec<(String, u64)> {
    let mut sums = BTreeMap::<String, u64>::new();
    counts.filter(|(_, count)| *count > 0).for_each(|(value, count)| *sums.entry(value).or_default() += count);
    let mut ranked = Vec::from_iter(sums);
    ranked.sort_by_key(|(_, count)| Reverse(*count));
    ranked
}
